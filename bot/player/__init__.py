"""Playing and watching a game on the screen: look, think, click."""
