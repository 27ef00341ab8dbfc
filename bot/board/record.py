"""What happened in one game on screen: the facts alone, before any of its moves is judged."""

import time
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.position import Position
from bot.board.rules import Cell, Choice, Rule, Status, Strength, Style

BOT = "bot"  # the player's name in the games that sweepbot plays itself


class Result(Choice):
    WON = "won"
    LOST = "lost"
    ABORTED = "aborted"  # given up or lost from sight: neither won nor lost


class Action(Choice):
    OPEN = "open"
    FLAG = "flag"  # puts a flag down, or lifts it
    CHORD = "chord"  # opens the unflagged neighbours of a number


class Source(Choice):
    """How a game came into the log."""

    PLAY = "play"
    WATCH = "watch"
    IMPORT = "import"
    APP = "app"  # a person played it in sweepbot's own window


class Mode(Choice):
    """What the game's rules did for the player. Games of different modes cannot be compared."""

    STANDARD = "standard"
    NO_GUESS = "no_guess"  # the board needs no guess
    FORGIVING = "forgiving"  # mines move away from a guess
    KNOWN_BOARD = "known_board"
    CHEAT = "cheat"
    OTHER = "other"


class Move(NamedTuple):
    cell: Cell
    action: Action = Action.OPEN
    seconds: float = 0.0  # since the game's first click
    order_known: bool = True  # False for a watched click that may have come before its predecessor


@dataclass(kw_only=True)
class GameRecord:
    """Filled in as a game goes on.

    Opened cells never change, so `start`, `final` and `moves` give every position in between.
    """

    start: Position  # before the first move, with the mine total if that is known
    final: Position  # the last good reading; after a win or a loss, the one that shows the mines
    moves: list[Move] = field(default_factory=list)  # in the order in which they reached the game
    result: Result = Result.ABORTED
    reason: str | None = None  # why it was aborted
    seconds: float = 0.0  # from the first click to the last
    lost_clicks: int = 0  # made, but they changed nothing, and so are not among the moves
    started: float = field(default_factory=time.time)
    player: str = BOT
    demo: bool = False
    skin: str = ""
    rule: Rule = Rule.SAFE
    strength: Strength | None = None  # None for a person
    style: Style | None = None  # None for a person
    source: Source = Source.PLAY
    hinted: bool = False  # hints or the overlay were on
    mode: Mode = Mode.STANDARD
    dated: bool = True  # False if `started` is only when its replay's file was written
    # A row for each step of the pointer: milliseconds since the first click, and x and y in 16ths of a cell.
    pointer: NDArray[np.int32] | None = field(default=None, compare=False)
    idle_clicks: list[Move] = field(default_factory=list)  # those of `lost_clicks` whose place is known

    @property
    def clicks(self) -> int:
        return len(self.moves) + self.lost_clicks

    @property
    def joined_midway(self) -> bool:
        return self.start.status is not Status.READY
