"""The vocabulary: what is seen, where the mines are, the rules, and their file formats."""
