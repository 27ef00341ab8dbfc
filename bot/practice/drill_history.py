"""Every answer to a drill, a JSON line each in the data folder. Lines are only ever added."""

import os
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from filelock import FileLock

from bot.board.patterns import Pattern
from bot.board.position import Position
from bot.practice.drill import Drill, Origin
from bot.support.errors import SweepbotError
from bot.support.paths import MEGABYTE, data_folder, explaining_write_errors, read_file

FILE_NAME = "drills.jsonl"
_MOST_BYTES = 256 * MEGABYTE  # a million answers
_LOCK_SECONDS = 5


class DrillAnswer(msgspec.Struct, frozen=True):
    version: Literal[1]
    time: Annotated[float, msgspec.Meta(ge=1e6, le=3e10)]  # Unix time, within what Windows can convert
    player: str | None  # None if the drills were everyone's
    right: bool
    seconds: Annotated[float, msgspec.Meta(ge=0)]
    pattern: Pattern | None
    origin: Origin
    rows: tuple[str, ...]
    open_sides: tuple[str, ...]
    mines: int | None

    @classmethod
    def to(cls, drill: Drill, time: float, player: str | None, right: bool, seconds: float) -> "DrillAnswer":
        shown = drill.position
        return cls(
            1,
            round(time, 3),
            player,
            right,
            round(seconds, 3),
            drill.pattern,
            drill.origin,
            tuple(shown.rows),
            shown.open_sides,
            shown.mines,
        )

    def drill(self) -> Drill:
        return Drill(Position.from_rows(self.rows, self.mines, open_sides=self.open_sides), self.origin)


def read_answers(player: str | None = None) -> list[DrillAnswer]:
    """The oldest first. A line that is damaged, or of a later version, is passed over and left as it is."""
    path, answers = data_folder() / FILE_NAME, []
    for line in read_file(path, _MOST_BYTES).splitlines() if path.exists() else ():
        with suppress(ValueError, RecursionError, msgspec.MsgspecError, SweepbotError):
            answers.append(msgspec.json.decode(line, type=DrillAnswer))
    hers = [answer for answer in answers if player is None or answer.player in (None, player)]
    return sorted(hers, key=lambda answer: answer.time)


def add_answer(answer: DrillAnswer) -> None:
    path = data_folder() / FILE_NAME
    with explaining_write_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock", _LOCK_SECONDS), path.open("a+b") as file:
            file.seek(max(file.tell() - 1, 0))
            was_cut_short = file.read(1) not in (b"", b"\n")
            file.seek(0, os.SEEK_END)
            file.write(b"\n" * was_cut_short + msgspec.json.encode(answer) + b"\n")
