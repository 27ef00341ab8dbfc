"""Reviewing the replays that a player has on disk, and logging each game once."""
