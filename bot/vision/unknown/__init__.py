"""Working out the tiles of a game that no skin knows."""
