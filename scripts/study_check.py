"""Measure the study's speed, and the minimum guess counts of random expert boards.

python -m scripts.study_check [BOARDS]
"""

import sys
import time
from collections import Counter

import numpy as np

from bot.board.rates import Rate
from bot.board.rules import Level
from bot.lab.batches import Running, run_batches
from bot.lab.rating import rate_layout
from bot.lab.study import Experiment, plan, uniform_layout
from bot.lab.study_rules import StudyMethod

SPEC, SEED = Level.EXPERT.spec, 1
SPEED_BOARDS = 10_000
TIME_LIMIT = 10.0


def measure_speed() -> None:
    experiment = Experiment(SPEC, StudyMethod())
    total = run_batches(plan([experiment], SPEED_BOARDS, SEED), Running(jobs=1)).totals[experiment.name]
    print(f"study, complete: {total.games / total.cpu_seconds:,.0f} expert boards a CPU second")


def measure_minimum(boards: int) -> None:
    rng, ratings, seconds = np.random.default_rng(SEED), [], []
    for _ in range(boards):
        started = time.process_time()
        ratings.append(rate_layout(uniform_layout(SPEC, rng), TIME_LIMIT))
        seconds.append(time.process_time() - started)
    print(f"Exact within {TIME_LIMIT:g} s: {Rate(sum(each.minimum.exact for each in ratings), boards)}")
    print(
        "CPU seconds a rating: median {:.3f}, 95% {:.2f}, 99% {:.2f}".format(
            *np.percentile(seconds, [50, 95, 99])
        )
    )
    unbeaten = sum(len(each.guesses) == each.minimum.at_least for each in ratings)
    print(f"The article's count is the minimum: {Rate(unbeaten, boards)}")
    for name, counts in {
        "article": [len(each.guesses) for each in ratings],
        "minimum": [len(each.minimum.guesses) for each in ratings],
        "dead": [len(each.dead_groups) for each in ratings],
    }.items():
        shares = "  ".join(f"{count}: {some / boards:.1%}" for count, some in sorted(Counter(counts).items()))
        print(f"{name}: mean {np.mean(counts):.2f} (SD {np.std(counts):.2f})  {shares}")


if __name__ == "__main__":
    measure_speed()
    measure_minimum(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
