"""The learned model of tiles."""
