"""Makes bot/solver/guess/value.json in rounds. Each plays with the present weights, and fits new ones.

    python -m scripts.learn_value outcomes --rounds 4 --games 400000
    python -m scripts.learn_value search --rounds 2 --games 100000

`outcomes` learns the chance of winning from how games go on, and can start from no weights.
`search` then sharpens the differences between rival guesses, which are all that a choice rests on.
"""

import time
from collections.abc import Callable
from pathlib import Path

import joblib
import numpy as np
import typer

from bot.compiled import Array
from bot.solver.guess.value import WEIGHTS_FILE
from scripts.learn_value import comparisons, outcomes
from scripts.learn_value.fitting import Samples, fit, save

PARTS = 20  # of a round's games, so that the weights do not depend on the number of cores

Play = Callable[[int, Path, np.random.Generator], tuple[Array, Array]]

app = typer.Typer()


def learn(
    play: Play, samples: Callable[[Array, Array], Samples], rounds: int, games: int, seed: int, weights: Path
) -> None:
    rng = np.random.default_rng(seed)
    for number in range(1, rounds + 1):
        started = time.perf_counter()
        parts = joblib.Parallel(-1)(
            joblib.delayed(play)(games // PARTS, weights, part_rng) for part_rng in rng.spawn(PARTS)
        )
        features, facts = map(np.concatenate, zip(*parts, strict=True))
        save(fit(samples(features, facts), rng), weights)
        print(f"Round {number}: {len(facts):,} positions, {time.perf_counter() - started:.0f} s", flush=True)


@app.command("outcomes")
def from_outcomes(rounds: int = 4, games: int = 400_000, seed: int = 1, weights: Path = WEIGHTS_FILE) -> None:
    learn(outcomes.play, outcomes.Outcomes, rounds, games, seed, weights)


@app.command("search")
def from_search(rounds: int = 2, games: int = 100_000, seed: int = 3, weights: Path = WEIGHTS_FILE) -> None:
    learn(comparisons.play, comparisons.Comparisons, rounds, games, seed, weights)


if __name__ == "__main__":
    app()
