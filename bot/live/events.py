"""What a session reports as it runs. Boxes are in the desktop's coordinates."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from bot.board.position import Position
from bot.board.record import Result
from bot.games.review.reviewed_game import ReviewedGame
from bot.solver.analysis import Analysis
from bot.solver.moves import Advice
from bot.support.errors import SweepbotError
from bot.support.geometry import Box, CellMap


class Topic(Enum):
    """What a notice is about. A comment names its detail, if it has one."""

    HOW_TO_STOP = auto()
    STOPPED = auto()  # the `Stopped` that is on its way up
    RECORDS = auto()  # the sentence on what becomes of the game's own records
    DIALOG_STUCK = auto()  # its title
    PICTURE = auto()  # the error that says why the board is no game; another board is tried next
    NO_CHORDS = auto()  # the file that remembers it
    TOTAL_ASSUMED = auto()  # the total
    TOTAL_UNKNOWN = auto()
    TOTAL_DROPPED = auto()  # the total
    COUNTER_DROPPED = auto()  # the total that it gave
    LOST_ON_SAFE_CELL = auto()
    FRAME_SAVED = auto()  # the path
    FRAME_NOT_SAVED = auto()  # the error
    WATCHING = auto()  # the player
    HINTS_FORBIDDEN = auto()
    LOG_BUSY = auto()
    WINDOW_CLOSED = auto()
    NO_RESTART = auto()
    RESTART_ASKED = auto()
    LEARNING_CUT_SHORT = auto()  # the error
    NO_DEMO_WINDOW = auto()  # the error
    DEMO_ON_XVFB = auto()
    DEMO_IN_MEMORY = auto()


@dataclass(frozen=True)
class Notice:
    topic: Topic
    detail: object = None


@dataclass(frozen=True)
class Waiting:
    trouble: SweepbotError
    seconds: float  # at most


@dataclass(frozen=True)
class BoardFound:
    box: Box  # around the cells
    size: str
    skin: str | None = None  # None: it is being learned
    title: str = ""
    chosen: bool = True  # False for a further board, which is left alone
    again: bool = False  # the board that is being played, at a new place


@dataclass(frozen=True)
class PositionSeen:
    position: Position | None  # None: the watcher has no game in view
    cells: CellMap


@dataclass(frozen=True)
class Hinted:
    position: Position
    analysis: Analysis
    cells: CellMap
    advice: Advice | None = None  # the best guess, when no cell is proven safe


@dataclass(frozen=True)
class HintWithdrawn:
    """The last hint may no longer hold, or its board is no longer in view there."""


@dataclass(frozen=True)
class Guessed:
    advice: Advice


@dataclass(frozen=True)
class GameFinished:
    game: ReviewedGame
    number: int  # in this session, from 1
    log_id: int | None  # None: the log could not take it, and that error follows


@dataclass(frozen=True)
class TrialFinished:
    number: int
    numbers_known: tuple[int, ...]


@dataclass(frozen=True)
class PlayEnded:
    results: Counter[Result]
    guesses: int  # in the games won or lost
    seconds: float


GameEvent = PositionSeen | Hinted | HintWithdrawn | Guessed | GameFinished | TrialFinished
SessionEvent = Notice | Waiting | BoardFound | GameEvent | PlayEnded
Reporter = Callable[[SessionEvent], None]
