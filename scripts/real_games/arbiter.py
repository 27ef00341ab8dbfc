"""Minesweeper Arbiter under Wine, set up to record every game."""

import csv
import re
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import gettempdir
from typing import Any, NamedTuple

import numpy as np

from bot.board.record import Move
from bot.board.rules import Level, Status, Style
from bot.formats.known_mines import layout_shown
from bot.games.log.game_log import GameLog
from bot.games.log.selection import games_by_id
from bot.solver.analysis import analyze
from bot.support.images import save_image
from bot.vision.finder import find_boards
from bot.vision.reader import BoardReader
from bot.vision.reading import ObscuredError, Reading
from scripts.log_check.person import Habits, choose
from scripts.log_check.referee import Verdict, judge, verdict_of
from scripts.log_check.runs import ScriptedMouse
from tests.command import json_lines, sweepbot
from tests.windows import Stage, wait_for
from tests.wine import windows_path

Comparison = tuple[object, object]  # the game's account, and sweepbot's

SETTINGS = {
    **dict.fromkeys(("TextHistorySaveWins", "TextHistorySaveBlasts", "TextHistorySaveF2s"), 1),
    **{"doHighPriority": 0, "posMainX": 200, "posMainY": 100, "posCountersX": 20},
}
SAVE_EVERY_REPLAY = "mode=3\r\n<hh>_<min>_<sec>_<time>\r\nPATH=replays\r\n"
HABITS = Habits(needless_guess=0.02, rash_flag=0.005, lift_flag=0.005)
CLICKS_A_SECOND = 10
_LOOK_SECONDS, _LOOKS_BEFORE_ACTING, _MOST_LOOKS = 0.04, 50, 500
RESULTS = {"win": "won", "blast": "lost"}


class Row(NamedTuple):
    result: str
    bbbv: int
    clicks: int
    seconds: float


class Arbiter:
    def __init__(self, stage: Stage, original: Path, scale: float = 1) -> None:
        stage.openbox()  # without a window manager, Wine 10 leaves closed dialogs on the screen
        self.stage, self.wine = stage, stage.wine(scale)
        self.folder = Path(shutil.copytree(original, stage.folder / "arbiter"))
        self.log = stage.folder / "games.sqlite"
        settings = (self.folder / "arbiter.dat").read_bytes().decode("latin-1")
        for name, value in SETTINGS.items():
            settings = re.sub(rf"(?m)^{name}=\w*", f"{name}={value}", settings)
        (self.folder / "arbiter.dat").write_bytes(settings.encode("latin-1"))
        (self.folder / "_autosave_template.txt").write_bytes(SAVE_EVERY_REPLAY.encode())
        self._earlier = len(self._lines())
        self.wine.start(
            "start", "/d", windows_path(self.folder), windows_path(self.folder / "ms_arbiter.exe")
        )
        self.board: BoardReader = wait_for(self._expert_board, "Arbiter")
        self._screen = stage.screen()

    def statistics(self) -> list[Row]:
        return [
            Row(
                RESULTS.get(line["Event"], "aborted"),
                int(line["3BV"]),
                sum(int(line[f"{button} Clicks"]) for button in ("Left", "Right", "Double")),
                float(line["Time"]),
            )
            for line in self._lines()[self._earlier :]
        ]

    def read(self) -> Reading:
        return self.board.read(self._screen.grab(self.board.area), Level.EXPERT.spec.mines)

    def after(self, before: Reading, click: Callable[[], object]) -> Reading:
        """What a click leads to, once that is drawn in full. A record's windows are closed."""
        click()
        for attempt in range(1, _MOST_LOOKS):
            first, _, second = self._read_if_seen(), time.sleep(_LOOK_SECONDS), self._read_if_seen()
            if first and second and before.position.rows != first.position.rows == second.position.rows:
                return second
            if attempt % _LOOKS_BEFORE_ACTING == 0:
                if second:
                    click()  # the window manager has lost it
                else:
                    self.close_record_window()
        save_image(picture := Path(gettempdir(), "arbiter.png"), self.stage.screenshot())
        raise RuntimeError(f"Arbiter does not answer. See {picture}.")

    def close_record_window(self) -> None:
        try:
            self.stage.xdotool("search", "--onlyvisible", "--name", "High Scores", "windowactivate", "--sync")
            self.stage.xdotool("key", "alt+F4")
        except CalledProcessError:  # its dialog comes first
            self.stage.xdotool("key", "Return")

    def _read_if_seen(self) -> Reading | None:
        with suppress(ObscuredError):
            return None if (reading := self.read()).doubtful else reading
        return None

    def start_anew(self, finished: Reading) -> None:
        time.sleep(1)  # a replay's name holds the second
        press_face = partial(self.stage.xdotool, "mousemove", *self.board.face, "click", 1)
        self.after(finished, press_face)

    def load(self, board: Path) -> None:
        """By Game, Load Custom Board. Arbiter must show a new game."""
        xdotool = self.stage.xdotool
        xdotool("mousemove", *self.board.face, "click", 1, "sleep", 1, "key", "ctrl+v", "sleep", 3)
        xdotool("type", "--delay", 15, windows_path(board))
        xdotool("sleep", 1, "key", "Return", "sleep", 2)

    def _lines(self) -> list[dict[str, str]]:
        return list(csv.DictReader((self.folder / "textstats.csv").read_text("latin-1").splitlines()))

    def _expert_board(self) -> BoardReader | None:
        for board in find_boards(self.stage.screenshot()):
            if board.width == Level.EXPERT.spec.width:
                return board
            # The counters may have taken the keyboard.
            self.stage.xdotool("mousemove", *board.face, "click", 1, "sleep", 1, "key", 3, "sleep", 2)
        return None


def check_play(game: Arbiter, games: int, style: Style) -> list[Comparison]:
    options = "--games", games, "--style", style, "--json", "--log", windows_path(game.log)
    with game.wine.running("-m", "bot", "play", "--keep-records", *options) as player:
        print(player.communicate()[1], file=sys.stderr)
    ours = [(line["result"], line["3bv"], line["clicks"]) for line in _logged(game.log)]
    return list(zip_longest((row[:3] for row in game.statistics()), ours))


def check_generated(game: Arbiter, games: int, seed: int) -> list[Comparison]:
    """Arbiter's 3BV shows that it has loaded the board, and `play` must win it with no guess."""
    options = "--count", games, "--seed", seed, "--out", game.stage.folder / "boards", "--json"
    comparisons: list[Comparison] = []
    for board in json_lines(sweepbot("generate", *options)):
        game.load(Path(board["file"]))
        [played] = json_lines(sweepbot("play", "--keep-records", "--json"))
        theirs = [row[:2] for row in game.statistics()[-1:]]
        comparisons.append(((theirs, 0), ([("won", board["3bv"])], played["guesses"])))
    return comparisons


def check_person(game: Arbiter, games: int, seed: int) -> tuple[list[Comparison], list[Comparison]]:
    """What `watch` logged meanwhile, and what `import` makes of the replays."""
    mouse, rng = ScriptedMouse(game.stage, CLICKS_A_SECOND, seed), np.random.default_rng(seed)
    options = "--games", games, "--log", windows_path(game.log)
    with game.wine.running("-m", "bot", "watch", *options) as watcher:
        next(line for line in watcher.stderr if "Watching" in line)
        truths = [_play_one(game, mouse, rng) for _ in range(games)]
        watcher.communicate(timeout=60)
    watched = [(line["result"], line["3bv"]) for line in _logged(game.log)]
    replays = game.stage.folder / "replays.sqlite"
    print(sweepbot("import", game.folder / "replays", "--log", replays).stderr, file=sys.stderr)
    with GameLog(replays, writing=False) as log:
        in_order = sorted(_logged(replays), key=lambda line: line["started"])
        imported = [verdict_of(log.game(line["id"])) for line in in_order]
    statistics = (row[:2] for row in game.statistics())
    return list(zip_longest(statistics, watched)), list(zip_longest(truths, imported))


def _play_one(game: Arbiter, mouse: ScriptedMouse, rng: np.random.Generator) -> Verdict:
    """The person sees only the screen, and shuns all but the safest guesses."""
    moves, reading = [], game.read()
    while reading.status in (Status.READY, Status.PLAYING):
        risk = analyze(reading.position).probability
        move: Move = choose(reading.position, HABITS, rng, risk > risk[risk > 0].min() + 0.03)
        if reading.status is Status.READY:
            move = Move(move.cell)
        moves.append(move)
        reading = game.after(
            reading, partial(mouse.click, game.board.cells.centre_of(move.cell), move.action)
        )
    game.start_anew(reading)
    return judge(layout_shown(reading.position), moves)


def _logged(path: Path) -> list[dict[str, Any]]:
    with GameLog(path, writing=False) as log:
        return list(games_by_id(log, range(1, log.latest_id() + 1)).values())
