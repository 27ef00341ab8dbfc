"""A replay, whatever its format: where the mines were, and what the mouse did."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from bot.board.layout import Layout
from bot.board.record import Mode, Result
from bot.board.rules import BoardSpec, Rule
from bot.support.language import _

UNFINISHED = _("the replay ends before the game does")

NO_NAME = "unknown"  # the player of a game that names none
PITCH = 16  # of a cell in pixels, unless a replay says otherwise

# A row an event: milliseconds, `MouseEvent`, and x and y in pixels, which may be off the board.
MouseEvents = NDArray[np.int64]


class MouseEvent(IntEnum):
    """What the mouse did. Up to 12, these are the codes of .evf files."""

    MOVED = 1
    LEFT_DOWN = 2
    LEFT_UP = 3
    RIGHT_DOWN = 4
    RIGHT_UP = 5
    MIDDLE_DOWN = 6
    MIDDLE_UP = 7
    EARLY_FLAG = 8  # a flag that stood before the recording began
    BOTH_DOWN = 9
    LEFT_CHANGED = 10
    RIGHT_CHANGED = 11
    MIDDLE_CHANGED = 12
    SHIFT_LEFT_DOWN = 13  # the left button then chords
    MARKS_SWITCHED = 14  # question marks were turned on or off


# The words that RAWVF and ms-toollib use.
BUTTON_OF = dict(
    zip(
        ["mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m", "sc", "mt"],
        MouseEvent,
        strict=True,
    )
)


def mouse_events(rows: Sequence[tuple[int, MouseEvent, int, int]]) -> MouseEvents:
    return np.array(rows, np.int64).reshape(-1, 4)


@dataclass(kw_only=True)
class Replay:
    layout: Layout  # where mines move, the last
    events: MouseEvents
    earlier_layouts: list[tuple[int, Layout]] = field(
        default_factory=list
    )  # each with the event that ends it
    pitch: int = PITCH
    mode: Mode = Mode.STANDARD
    program: str = ""
    player: str = ""
    date: datetime | None = None  # without a zone, it is what the player's clock showed
    seconds: float | None = None  # the game's time, as the file gives it
    says_won: bool = False
    says_lost: bool = False
    question_marks: bool = False  # a right click turns a flag into one
    left_chords: bool = False  # a left click on a number chords
    own_rules: bool = False  # clicks do more than they do in the classic game
    hinted: bool = False
    rule: Rule = Rule.SAFE


@dataclass(kw_only=True)
class GameSummary:
    """A game with no moves to judge: a line of a history table, or a replay under rules of its own."""

    spec: BoardSpec
    result: Result
    mode: Mode
    started: float
    seconds: float
    clicks: int
    bbbv: int
    bbbv_done: int | None
    program: str
    player: str = NO_NAME
    dated: bool = True
    hinted: bool = False
    flags: int | None = None
    effective_clicks: int | None = None
    path: float | None = None
