"""The game log and its statistics."""
