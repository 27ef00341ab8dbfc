"""A long run of `sweepbot play` on a real window, checked against the log and the game's own record.

    python -m scripts.soak practice --games 1000
    python -m scripts.soak pygame --games 50 --openbox
    SWEEPBOT_WINDOWS_PYTHON=FOLDER python -m scripts.soak winemine --games 50 --wine

Options that it does not know go to `play`. It exits with 1 on any abort, stray, or loss on a safe cell.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from bot.board.rates import Rate
from bot.board.record import Result
from bot.games.log.game_log import GameLog
from bot.games.review.reviewed_game import Outcome
from tests import needs
from tests.command import command_line
from tests.windows import open_stage
from tests.wine import windows_path

MEMORY_SAMPLES = 10
WITHOUT_A_DESKTOP = {
    "NO_AT_BRIDGE": "1",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "GSETTINGS_BACKEND": "memory",
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["practice", "pygame", "tatham", "winemine", "gnome", "kmines"])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--openbox", action="store_true", help="under stock openbox")
    parser.add_argument("--wine", action="store_true", help="from Windows Python")
    options, play_options = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder, open_stage(folder) as stage:
        faults = soak(stage, options, play_options)
    print("Faults:", faults)
    sys.exit(any(faults.values()))


def soak(stage: Any, options: Namespace, play_options: list[str]) -> dict[str, int]:
    if options.openbox:
        stage.openbox()
    wine = stage.wine() if options.wine or options.game == "winemine" else None
    practice = start_game(stage, wine, options.game)
    log = stage.folder / "soak.sqlite"
    arguments = ["play", "--keep-records", "--json", "--games", options.games, *play_options, "--log"]
    if wine and options.wine:
        games, memory = run(wine.command("-m", "bot", *arguments, windows_path(log)), wine.env)
    else:
        games, memory = run(command_line(*arguments, log), {})
    report(games, [] if options.wine else memory)
    results = [game["result"] for game in games]
    faults = {
        "games not played": options.games - len(games),
        "aborted": results.count(Result.ABORTED),
        "lost on a safe cell": losses_on_safe_cells(log, len(games)),
    }
    if practice:
        record = practice.record
        true_results = [game.status for game in record.games]
        wrong = sum(ours != true for ours, true in zip(results, true_results, strict=False))
        faults |= {"strays": len(record.strays), "wrong results": wrong + abs(len(games) - len(true_results))}
    return faults


def start_game(stage: Any, wine: Any, name: str) -> Any:
    """Only the built-in game is returned, since only it keeps a record."""
    if name == "practice":
        return stage.practice(backdrop=True)
    if name == "tatham":
        stage.tatham()
    elif name == "gnome":
        stage.start(needs.program("gnome-mines"), "--medium", env=WITHOUT_A_DESKTOP)
    elif name == "kmines":
        stage.start(needs.program("dbus-run-session"), needs.program("kmines"))
    elif name == "winemine":
        wine.winemine()
    elif wine:
        wine.start_python("-m", "minesweeper", "expert")
    else:
        stage.pygame_minesweeper()
    return None


def run(command: list[str], env: dict[str, str]) -> tuple[list[dict[str, Any]], list[float]]:
    """Each game's line, and the player's resident megabytes after it."""
    games: list[dict[str, Any]] = []
    memory = []
    pipe = subprocess.PIPE  # Windows Python will not start on any other kind of stream
    with subprocess.Popen(
        command, env=os.environ | env, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
    ) as player:
        assert player.stdout
        for line in player.stdout:
            if not line.startswith(b"{"):
                print(f"[{len(games)}]", line.decode(errors="replace").rstrip(), flush=True)
                continue
            games.append(json.loads(line))
            pages = int(Path(f"/proc/{player.pid}/statm").read_text(encoding="ascii").split()[1])
            memory.append(pages * os.sysconf("SC_PAGE_SIZE") / 1e6)
    return games, memory


def report(games: list[dict[str, Any]], memory: list[float]) -> None:
    won = [game["seconds"] for game in games if game["result"] == Result.WON]
    print(f"Won {len(won)} of {len(games)}: {Rate(len(won), len(games))}")
    if won:
        print(f"A won game takes {statistics.median(won):.2f} s (median)")
    if memory:
        samples = memory[:: max(len(memory) // MEMORY_SAMPLES, 1)]
        print("Memory along the run, MB:", *(f"{megabytes:.0f}" for megabytes in samples))


def losses_on_safe_cells(path: Path, games: int) -> int:
    with GameLog(path) as log:
        logged = [log.game(number + 1) for number in range(games)]
    lost = [game for game in logged if game.record.result is Result.LOST]
    return sum(not game.guesses or game.guesses[-1].outcome is not Outcome.MINE for game in lost)


if __name__ == "__main__":
    main()
