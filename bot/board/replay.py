"""A replay, whatever its format: the mines and what the mouse did. Playing it back gives the game's moves.

The programs agree on the buttons. The left one opens as it is let go, and the right one flags as it is
pressed. Letting go of one while both are down is a chord, and so is the middle button. Clicks are counted as
ranking sites count them, those that changed nothing included.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import LARGEST_NUMBER, Position, Tile
from bot.board.record import Action, GameRecord, Move, Result, Source
from bot.board.rules import Cell, Rule, Status
from bot.board.total import TotalSource
from bot.errors import BadInputError
from bot.language import _, in_english

NO_NAME = "unknown"  # the player of a replay that names none
UNFINISHED = _("the replay ends before the game does")
PLAUSIBLE_YEARS = range(1990, 2999)
LONGEST_GAME_SECONDS = 10**7


class Button(StrEnum):
    """What the mouse did, in the words that the formats share."""

    LEFT_DOWN = "lc"
    LEFT_UP = "lr"
    RIGHT_DOWN = "rc"
    RIGHT_UP = "rr"
    MIDDLE_DOWN = "mc"
    MIDDLE_UP = "mr"
    BOTH_DOWN = "cc"
    SHIFT_LEFT_DOWN = "sc"  # the left button then chords
    EARLY_FLAG = "pf"  # a flag that stood before the recording began
    MARKS_SWITCHED = "mt"  # question marks were turned on or off


class MouseEvent(NamedTuple):
    seconds: float
    button: str  # one of `Button`, or a button's letter alone
    cell: Cell  # may be off the board


@dataclass(kw_only=True)
class Replay:
    layout: Layout
    events: list[MouseEvent]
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


def play_back(replay: Replay, saved: float) -> GameRecord:
    """The game's record. `saved` is when its file was written, and stands in for a missing date."""
    if replay.own_rules:
        raise BadInputError(
            _("This game was played with chords that set off others, which cannot be reviewed.")
        )
    player = _Player(replay)
    for event in replay.events:
        player.take(event)
        if player.game.over:
            break
    game, spec = player.game, replay.layout.spec
    if game.status is Status.READY:
        raise BadInputError(_("No cell is opened in this replay, so there is no game to review."))
    if replay.says_won and not game.over:
        raise BadInputError(
            _("This replay says that it is won, but its clicks do not clear the board. It may be damaged.")
        )
    first = next(move.seconds for move in player.moves if move.action is Action.OPEN)
    moves = [move._replace(seconds=round(max(move.seconds - first, 0), 3)) for move in player.moves]
    has_time = replay.seconds and 0 < replay.seconds < LONGEST_GAME_SECONDS
    return GameRecord(
        start=Position.covered(spec.width, spec.height, spec.mines),
        final=game.position,
        moves=moves,
        result=Result(game.status) if game.over else Result.ABORTED,
        reason=None if game.over else in_english(UNFINISHED),
        seconds=round(replay.seconds or 0, 3) if has_time else moves[-1].seconds,
        lost_clicks=player.clicks - len(moves),
        started=replay.date.timestamp() if replay.date and replay.date.year in PLAUSIBLE_YEARS else saved,
        player=replay.player.strip("\0 ") or NO_NAME,
        skin=replay.program,
        mines_source=TotalSource.GIVEN,
        rule=replay.rule,
        source=Source.IMPORT,
        hinted=replay.hinted,
    )


class _Player:
    """Follows the buttons, and keeps as moves the clicks that change the board."""

    def __init__(self, replay: Replay) -> None:
        self.game = Game(replay.layout)
        self.moves: list[Move] = []
        self.clicks = 0
        self._question_marks, self._left_chords = replay.question_marks, replay.left_chords
        self._questioned: set[Cell] = set()  # to the game they are covered cells like any other
        # Some recordings begin with the clock, as the left button is let go.
        first = next((event.button for event in replay.events if event.button != Button.EARLY_FLAG), None)
        self._left, self._right, self._middle = first == Button.LEFT_UP, False, False
        self._shift = False
        self._left_spent = False  # it is still down after a chord, and letting it go does nothing
        self._right_idle = False  # it went down to no effect, which is no click if a chord follows

    def take(self, event: MouseEvent) -> None:
        match self._spelled_out(event.button):
            case Button.LEFT_DOWN:
                self._left = True
            case Button.LEFT_UP:
                self._release_left(event)
            case Button.RIGHT_DOWN:
                self._press_right(event)
            case Button.RIGHT_UP:
                self._release_right(event)
            case Button.MIDDLE_DOWN:
                self._middle = True
            case Button.MIDDLE_UP:
                self._middle = False
                self._chord(event)
            case Button.BOTH_DOWN:
                self._left = self._right = True
            case Button.SHIFT_LEFT_DOWN:
                self._left = self._shift = True
            case Button.EARLY_FLAG:
                self._mark(event)
            case Button.MARKS_SWITCHED:
                self._question_marks = not self._question_marks
        if self.game.status is Status.READY and not (self.game.tiles == Tile.FLAG.value).any():
            self.moves, self.clicks, self._right_idle = [], 0, False  # nothing counts on a blank board

    def _spelled_out(self, button: str) -> str:
        """`l`, `r` and `m` say only that a button has changed."""
        if len(button) > 1:
            return button
        is_down = {"l": self._left, "r": self._right, "m": self._middle}[button]
        return button + ("r" if is_down else "c")

    def _release_left(self, event: MouseEvent) -> None:
        if self._left and (self._right or self._shift):
            self._chord(event)
        elif self._left and not self._left_spent:
            self._click(event)
        self._left = self._left_spent = self._shift = False

    def _press_right(self, event: MouseEvent) -> None:
        if not (self._left or self._right):
            self._right_idle = not self._mark(event)
        self._right = True

    def _release_right(self, event: MouseEvent) -> None:
        if self._left and self._right:
            self._chord(event)
            self._left_spent = True
        self._right = self._right_idle = False

    def _click(self, event: MouseEvent) -> None:
        tile = self._tile(event.cell)
        if self._left_chords and tile is not None and tile <= LARGEST_NUMBER:
            self._chord(event)
            return
        self.clicks += 1
        if tile == Tile.COVERED:
            self.game.open(event.cell)
            self.moves.append(Move(event.cell, Action.OPEN, event.seconds))

    def _chord(self, event: MouseEvent) -> None:
        self.clicks -= self._right_idle and self._left
        self._right_idle &= not self._left
        if self._tile(event.cell) is not None:
            self.clicks += 1
            before = self.game.tiles.tobytes()
            self.game.chord(event.cell)
            if self.game.tiles.tobytes() != before:
                self.moves.append(Move(event.cell, Action.CHORD, event.seconds))

    def _mark(self, event: MouseEvent) -> bool:
        """A right click. False if the cell takes no mark."""
        self.clicks += 1
        cell, tile = event.cell, self._tile(event.cell)
        if tile is None or tile <= LARGEST_NUMBER:
            return False
        if cell in self._questioned:
            self._questioned.remove(cell)
            return True
        if self._question_marks and tile == Tile.FLAG:
            self._questioned.add(cell)
        self.game.toggle_flag(cell)
        self.moves.append(Move(cell, Action.FLAG, event.seconds))
        return True

    def _tile(self, cell: Cell) -> int | None:
        """None off the board."""
        (row, col), (height, width) = cell, self.game.tiles.shape
        return self.game.tiles.item(cell) if 0 <= row < height and 0 <= col < width else None
