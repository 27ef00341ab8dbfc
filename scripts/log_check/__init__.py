"""Checks the game log against a game's own record of its mines and clicks."""
