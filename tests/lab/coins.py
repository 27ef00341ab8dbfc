"""A cheap stand-in for games, in a module that worker processes can import."""

import time


def toss(chance, rng, games, seconds=0.0):
    time.sleep(seconds)
    drawn = rng.random(games)
    return {"heads": (drawn < chance).sum(), "drawn": drawn.sum()}
