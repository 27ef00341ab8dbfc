"""Stage 2: which tile each cell shows."""
