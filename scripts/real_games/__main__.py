"""Play real games on a private Xvfb, and hold sweepbot's account against each game's own.

    python -m scripts.real_games arbiter FOLDER [--games 100] [--scale 1.5] [--style efficient]
    python -m scripts.real_games arbiter-person FOLDER [--games 50]
    python -m scripts.real_games arbiter-generated FOLDER [--games 10]
    python -m scripts.real_games web urluur/minesweeper-js FOLDER [--games 20] [--zoom 1.25]
    python -m scripts.real_games web-person FOLDER [--games 10] [--rate 2] [--level medium]
    python -m scripts.real_games records [--arbiter FOLDER] [--games 20] [--kill] [--from-linux]

FOLDER is your copy of the game, which is left as it is. Arbiter needs `.ci/windows-python`.
"""

import os
import tempfile
from pathlib import Path
from statistics import median

import typer

from bot.board.rules import Style
from scripts.real_games.arbiter import Arbiter, Comparison, check_generated, check_person, check_play
from scripts.real_games.records import check_arbiter, check_winemine
from scripts.real_games.web import WEB_GAMES, check_web
from scripts.real_games.web_person import check_web_person
from tests.windows import open_stage

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)


@app.command()
def arbiter(folder: Path, games: int = 100, scale: float = 1, style: Style = Style.PLAIN) -> None:
    """`play`, from Windows Python: results, 3BV and clicks against textstats.csv."""
    with tempfile.TemporaryDirectory() as scratch, open_stage(scratch) as stage:
        game = Arbiter(stage, folder, scale)
        agreed = _report("play", check_play(game, games, style))
        won = [row.seconds for row in game.statistics() if row.result == "won"]
    print(f"{len(won)} won, in a median of {median(won or [0]):.2f} s by Arbiter's clock")
    raise typer.Exit(not agreed)


@app.command()
def arbiter_person(folder: Path, games: int = 50, seed: int = 0) -> None:
    """A scripted person plays: `watch` against textstats.csv, and `import` against the referee."""
    with tempfile.TemporaryDirectory() as scratch, open_stage(scratch) as stage:
        watched, imported = check_person(Arbiter(stage, folder), games, seed)
    raise typer.Exit(not all([_report("watch", watched), _report("import", imported)]))


@app.command()
def arbiter_generated(folder: Path, games: int = 10, seed: int = 0) -> None:
    """Arbiter loads boards from `generate`, and `play` wins each with no guess."""
    with tempfile.TemporaryDirectory() as scratch, open_stage(scratch) as stage:
        agreed = _report("generated", check_generated(Arbiter(stage, folder), games, seed))
    raise typer.Exit(not agreed)


@app.command()
def web(name: str, folder: Path, games: int = 20, zoom: float = 1) -> None:
    """`play` in Chromium: results against what the page reports."""
    with tempfile.TemporaryDirectory() as scratch, open_stage(scratch) as stage:
        agreed = _report(name, check_web(stage, WEB_GAMES[name], folder, games, zoom))
    raise typer.Exit(not agreed)


@app.command()
def web_person(folder: Path, games: int = 10, rate: float = 2, level: str = "", seed: int = 0) -> None:
    """A scripted person plays teumal's page at `rate` clicks a second: `watch` against the referee."""
    game = WEB_GAMES[f"teumal/google-minesweeper-replica:{level}".rstrip(":")]
    with tempfile.TemporaryDirectory() as scratch, open_stage(scratch) as stage:
        agreed = _report("watch", check_web_person(stage, game, folder, games, rate, seed))
    raise typer.Exit(not agreed)


@app.command()
def records(
    arbiter: Path | None = None, games: int = 20, kill: bool = False, from_linux: bool = False
) -> None:
    """A default `play` at WineMine or Arbiter: a person's records before it against those after it."""
    with tempfile.TemporaryDirectory() as scratch, open_stage(scratch) as stage:
        if arbiter:
            comparisons = check_arbiter(stage, arbiter, games, kill, from_linux)
        else:
            comparisons = check_winemine(stage, games, kill, from_linux)
    raise typer.Exit(not _report("records", comparisons))


def _report(name: str, comparisons: list[Comparison]) -> bool:
    for number, (theirs, ours) in enumerate(comparisons, 1):
        if theirs != ours:
            print(f"game {number}: {theirs} by the game, but {ours} by sweepbot")
    agreed = sum(theirs == ours for theirs, ours in comparisons)
    print(f"{name}: {agreed} of {len(comparisons)} agree")
    return agreed == len(comparisons) > 0


with tempfile.TemporaryDirectory() as home:
    os.environ["SWEEPBOT_HOME"] = home  # these games stay out of your own log
    app()
