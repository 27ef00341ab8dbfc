"""Whether and how a game chords. Each way is tried on a chord that is proven safe, so none is a risk."""

import json
import re
import sys
from contextlib import suppress
from pathlib import Path

from bot.desktop.base import Button, Window
from bot.live.events import Notice, Reporter, Topic
from bot.live.found_board import FoundBoard
from bot.live.known_games import is_arbiter, is_browser
from bot.support.errors import SweepbotError
from bot.support.paths import MEGABYTE, data_folder, keep_copy, read_file, write_file

_VERSION = 1
_ROUNDS = 2  # any one click can get lost
_MISSES_ALLOWED = 3  # of a way that has worked


class Chords:
    """What is found out is kept in the data folder, by the game's skin and window."""

    def __init__(self, board: FoundBoard, report: Reporter) -> None:
        window, self._report = board.window, report
        self._game = " | ".join([board.reader.skin.name, window.kind, re.sub(r"\d+", "#", window.title)])
        self._ways, self._worked = _ways_for(window), False
        self._to_try = self._ways * _ROUNDS
        self._stored = _load()
        if self._game in self._stored:
            self._believe(self._stored[self._game])

    @property
    def possible(self) -> bool:
        return bool(self._to_try)

    @property
    def button(self) -> Button:
        """The way to chord now."""
        return self._to_try[0]

    def tell_if_impossible(self) -> None:
        if not self.possible:
            self._report(Notice(Topic.NO_CHORDS, _file()))

    def note(self, worked: bool) -> None:
        """How the last chord went."""
        if worked:
            self._worked = True
            self._believe(self.button)
            self._keep(self.button)
            return
        del self._to_try[0]
        self.tell_if_impossible()
        if not (self.possible or self._worked):  # a game that chorded a moment ago is more likely frozen
            self._keep(None)

    def _believe(self, way: Button | None) -> None:
        self._to_try = [way] * _MISSES_ALLOWED + self._ways * _ROUNDS if way else []

    def _keep(self, way: Button | None) -> None:
        if (self._game, way) not in self._stored.items():
            self._stored = _load() | {self._game: way}
            games = {game: way and way.value for game, way in self._stored.items()}
            with suppress(SweepbotError):  # it only costs the next run a few clicks
                if _file().exists() and not _load():
                    keep_copy(_file())
                write_file(_file(), json.dumps({"version": _VERSION, "games": games}, indent=2).encode())


def _ways_for(window: Window) -> list[Button]:
    """The most harmless first. On Windows the middle button makes a browser scroll after the pointer."""
    if is_arbiter(window):
        return [Button.BOTH]
    scrolls = is_browser(window) and sys.platform == "win32"
    return [Button.PRIMARY, Button.BOTH] if scrolls else [Button.PRIMARY, Button.BOTH, Button.MIDDLE]


def _file() -> Path:
    return data_folder() / "chords.json"


def _load() -> dict[str, Button | None]:
    """A missing or damaged file reads as an empty one, and is kept before it is replaced."""
    try:
        stored = json.loads(read_file(_file(), MEGABYTE))
        games = stored["games"] if stored["version"] == _VERSION else {}
        return {game: None if way is None else Button(way) for game, way in games.items()}
    except (SweepbotError, ValueError, LookupError, TypeError, AttributeError):
        return {}
