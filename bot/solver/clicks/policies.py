"""The planner's weights, which `python -m scripts.learn_clicks` finds. New ones need no compiling."""

import json
from functools import cache
from pathlib import Path

from bot.board.rules import Strength
from bot.solver.clicks.planner import Planner, Policy

SAMPLING_ROUNDS = {Strength.FAST: 4, Strength.STRONG: 4, Strength.MAX: 32}  # of 64 layouts each


def weights_file(chords: bool) -> Path:
    return Path(__file__).with_name("with_chords.json" if chords else "without_chords.json")


@cache
def policy_for(chords: bool) -> Policy:
    policy = Policy.new()
    for name, weights in json.loads(weights_file(chords).read_bytes()).items():
        getattr(policy, name)[:] = weights
    return policy


def planner_for(chords: bool, strength: Strength) -> Planner:
    """This thread's planner. Its flags and bars are whatever its last user left."""
    planner = Planner.scratch()
    planner.chords, planner.policy = chords, policy_for(chords)
    planner.forecast.prospects.rounds = SAMPLING_ROUNDS[strength]
    return planner
