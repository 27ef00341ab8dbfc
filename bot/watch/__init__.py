"""Following a person's games from the screen alone: pixels to frames, frames to games, games to clicks."""
