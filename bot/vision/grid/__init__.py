"""Stage 1: where the cells lie."""
