"""The report of `replay`, and the lines on a finished game."""
