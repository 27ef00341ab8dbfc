"""The window's pages. They show what sessions and queries give them, and hold no game logic."""
