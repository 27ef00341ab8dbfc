"""The planner's weights. They are data, so new ones need no compiling."""

from functools import cache

from bot.solver.clicks.planner import Planner, Policy
from bot.solver.clicks.step_features import StepFeature

SAMPLING_ROUNDS = 4

_RULE_OF_THUMB = {
    StepFeature.FLAGS: -0.7,
    StepFeature.LONE: 1.0,
    StepFeature.OPENING: 1.3,
    StepFeature.FOLLOW_UP: 0.3,
    StepFeature.COVETED: -0.1,
    StepFeature.SILENT: -0.1,
}


@cache
def policy_for(chords: bool) -> Policy:
    policy = Policy.new()
    for feature, weight in _RULE_OF_THUMB.items():
        policy.direct[feature] = weight
    return policy


def planner_for(chords: bool) -> Planner:
    """This thread's planner. Its flags and bars are whatever its last user left."""
    planner = Planner.scratch()
    planner.chords, planner.policy = chords, policy_for(chords)
    planner.prospects.rounds = SAMPLING_ROUNDS
    return planner
