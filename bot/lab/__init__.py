"""Simulation: win rates, guess-count studies and board ratings."""
