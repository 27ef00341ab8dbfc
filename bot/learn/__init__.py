"""Learning a skin, from screenshots or by playing its game."""
