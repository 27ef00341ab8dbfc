"""Pixels to positions: find the lattice, match its cells against a skin, read the counter."""
