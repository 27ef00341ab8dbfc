"""Playing a game on the screen: read, think, click."""
