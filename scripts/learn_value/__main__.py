"""Makes bot/solver/guess/value.json in rounds. Each plays with the present weights, and fits new ones.

    python -m scripts.learn_value outcomes --rounds 4 --games 400000
    python -m scripts.learn_value search --rounds 2 --games 230000

`outcomes` learns the chance of winning from how games go on, and can start from no weights.
`search` then sharpens the differences between rival guesses, which are all that a choice rests on.
A round of it takes about 40 CPU minutes, and its samples 4 GB, which fitting copies.
"""

from collections.abc import Callable
from pathlib import Path

import joblib
import numpy as np
import typer

from bot.solver.guess.value import WEIGHTS_FILE
from bot.support.compiling.kernels import Array
from scripts.learn_value import comparisons, outcomes
from scripts.learn_value.correction import corrected
from scripts.learn_value.fitting import fit
from scripts.learn_value.network import save
from scripts.learn_value.rivals import Rivals

PARTS = 20  # of a round's games, so that the weights do not depend on the number of cores

Play = Callable[[int, Path, np.random.Generator], tuple[Array, Array]]

app = typer.Typer()


def play_round(play: Play, games: int, weights: Path, rng: np.random.Generator) -> tuple[Array, Array]:
    parts = joblib.Parallel(-1)(
        joblib.delayed(play)(games // PARTS, weights, part_rng) for part_rng in rng.spawn(PARTS)
    )
    positions, facts = map(np.concatenate, zip(*parts, strict=True))
    print(f"Fitting to {len(facts):,} positions", flush=True)
    return positions, facts


@app.command("outcomes")
def from_outcomes(rounds: int = 4, games: int = 400_000, seed: int = 1, weights: Path = WEIGHTS_FILE) -> None:
    rng = np.random.default_rng(seed)
    for _ in range(rounds):
        save(fit(outcomes.Outcomes(*play_round(outcomes.play, games, weights, rng)), rng), weights)


@app.command("search")
def from_search(rounds: int = 2, games: int = 230_000, seed: int = 3, weights: Path = WEIGHTS_FILE) -> None:
    rng, played = np.random.default_rng(seed), []
    for _ in range(rounds):
        played.append(Rivals(*play_round(comparisons.play, games, weights, rng)))
        save(corrected(fit(played[-1], rng), played), weights)  # a search dates, but games played do not


if __name__ == "__main__":
    app()
