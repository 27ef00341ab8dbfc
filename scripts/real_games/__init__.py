"""Checks of sweepbot on games that other people wrote, against those games' own records."""
