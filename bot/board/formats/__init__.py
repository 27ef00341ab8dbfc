"""A module for each notation in which a board or a position is saved."""
