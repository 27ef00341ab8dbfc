"""The built-in game's own account of what it received, against which a player can be checked."""

import json
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bot.board.layout import Layout
from bot.board.record import Action
from bot.board.rules import Cell, Status


class Recorder:
    """Appends one JSON line for each event, at once. With no path it keeps nothing."""

    def __init__(self, path: str) -> None:
        self._file = Path(path).open("a", encoding="utf-8", buffering=1) if path else None  # noqa: SIM115

    def note(self, event: str, **facts: object) -> None:
        if self._file:
            self._file.write(json.dumps({"event": event, "time": time.time(), **facts}) + "\n")

    def stray(self, what: str) -> None:
        self.note("stray", what=what)


class ReceivedClick(NamedTuple):
    cell: Cell
    action: Action
    time: float  # on the clock of `time.time`


@dataclass
class PlayedGame:
    clicks: list[ReceivedClick] = field(default_factory=list)
    status: Status = Status.PLAYING
    layout: Layout | None = None  # known once the game is over


@dataclass
class InputRecord:
    games: list[PlayedGame] = field(default_factory=list)  # those that were clicked on
    strays: list[str] = field(default_factory=list)
    staged: list[str] = field(default_factory=list)  # the faults that really happened


def read_record(path: Path) -> InputRecord:
    record, game = InputRecord(), PlayedGame()
    *whole_lines, _being_written = path.read_text(encoding="utf-8").split("\n")
    for line in whole_lines:
        match json.loads(line):
            case {"event": "new"}:
                game = PlayedGame()
            case {"event": "click", "cell": [row, col], "action": action, "time": when}:
                if not game.clicks:
                    record.games.append(game)
                game.clicks.append(ReceivedClick((row, col), Action(action), when))
            case {"event": "end", "status": status, "mines": rows}:
                game.status, game.layout = Status(status), Layout.from_rows(rows)
            case {"event": "stray", "what": what}:
                record.strays.append(what)
            case {"event": "staged", "fault": fault}:
                record.staged.append(fault)
    return record
