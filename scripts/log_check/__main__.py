"""Check the log against a game's own record, in a real window on a private Xvfb.

python -m scripts.log_check play --games 200
python -m scripts.log_check watch --games 200 --level beginner --pygame
    python -m scripts.log_check idle
"""

import tempfile
from collections import Counter
from pathlib import Path

import typer

from bot.board.rules import Level
from scripts.log_check.referee import Verdict
from scripts.log_check.runs import check_play, check_watch, idle_share
from scripts.log_check.windows import Practice, Pygame
from tests.windows import open_stage

IDLE_SECONDS = 20


def main(
    command: str = typer.Argument(help="play, watch or idle"),
    games: int = 200,
    level: Level = Level.EXPERT,
    pygame: bool = False,
    seed: int = 0,
    clicks_a_second: float = 10,
    keep: Path | None = None,
) -> None:
    if command not in ("play", "watch", "idle"):
        raise typer.BadParameter("Choose play, watch or idle.")
    with tempfile.TemporaryDirectory() as folder, open_stage(keep or folder) as stage:
        window = (Pygame if pygame else Practice)(stage, level.spec, seed)
        if command == "idle":
            print(f"An idle watch uses {idle_share(stage, IDLE_SECONDS):.1%} of a core.")
            return
        if command == "play":
            comparisons = check_play(stage, window, games)
        else:
            comparisons = check_watch(stage, window, games, seed, clicks_a_second)
    for number, comparison in enumerate(comparisons, 1):
        if not comparison.agrees:
            print(f"game {number}: {comparison}")
    print(dict(Counter(comparison.truth.result for comparison in comparisons)))
    for name in Verdict._fields[1:]:
        print(f"{name}: {sum(getattr(comparison.truth, name) for comparison in comparisons)}")
    agreeing = sum(comparison.agrees for comparison in comparisons)
    print(f"The log agrees with the game's record in {agreeing} of {games} games.")
    raise typer.Exit(agreeing != games)


if __name__ == "__main__":
    typer.run(main)
