"""A replay, whatever its format: where the mines were, and what the mouse did."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from bot.board.layout import Layout
from bot.board.rules import Rule
from bot.support.language import _

UNFINISHED = _("the replay ends before the game does")

MouseEvents = NDArray[
    np.int64
]  # a row an event: milliseconds, `MouseEvent`, and a row and column that may be off the board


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
    layout: Layout
    events: MouseEvents
    program: str = ""
    player: str = ""
    date: datetime | None = None  # without a zone, it is what the player's clock showed
    seconds: float | None = None  # the game's time, as the file gives it
    says_won: bool = False
    question_marks: bool = False  # a right click turns a flag into one
    left_chords: bool = False  # a left click on a number chords
    own_rules: bool = False  # clicks do more than they do in the classic game
    hinted: bool = False
    rule: Rule = Rule.SAFE
