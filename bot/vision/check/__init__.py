"""Stage 3: whether a reading fits the rules, and is of a whole board."""
