"""Positions, boards and replays in files: a module for each notation and format."""
