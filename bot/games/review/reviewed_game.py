"""A game whose moves have been judged: what the log keeps."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.board.layout import Layout
from bot.board.patterns import Pattern
from bot.board.position import Position
from bot.board.record import GameRecord
from bot.board.rules import Cell, Choice


class Outcome(Choice):
    SAFE = "safe"
    MINE = "mine"
    UNSEEN = "unseen"  # the game was aborted before the cell showed


class GuessKind(Choice):
    """To *play on* is to open every provably safe cell, again and again until none is left."""

    FORCED = "forced"  # no cell was provably safe
    EARLY = "early"  # some were, but playing on would not have settled this one
    NEEDLESS = "needless"  # playing on would have opened it, or proven it a mine


class Loss(Choice):
    """How a game was lost. The first that applies is the one."""

    WRONG_FLAG = "wrong_flag"  # a chord trusted it
    PROVEN_MINE = "proven_mine"
    NEEDLESS_GUESS = "needless_guess"
    POOR_GUESS = "poor_guess"  # a guess was due, but a clearly better one was there
    BAD_LUCK = "bad_luck"
    UNKNOWN = "unknown"  # the last click was not seen


AVOIDABLE_LOSSES = Loss.WRONG_FLAG, Loss.PROVEN_MINE, Loss.NEEDLESS_GUESS, Loss.POOR_GUESS


class Guess(NamedTuple):
    """A click, after the first, on a cell that the numbers and the mine total did not prove safe."""

    move: int  # its index among the game's moves
    position: Position  # just before it
    cell: Cell
    safety: float
    best_cell: Cell  # the safest on the board; for a needless guess, the safe cell that leads towards it
    best_safety: float
    kind: GuessKind
    dead: bool  # no later click could have told
    outcome: Outcome
    pattern: Pattern | None = None  # of a needless guess: what decides the cell, or the nearest step to that
    # The share of the chance of winning that a needless or a fatal guess threw away. Weighing any other
    # takes the solver's advice, and is left to its lesson.
    given_away: float = 0.0

    @property
    def needless(self) -> bool:
        return self.kind is GuessKind.NEEDLESS


@dataclass(frozen=True, kw_only=True)
class ReviewedGame:
    record: GameRecord
    guesses: list[Guess]
    guesses_without_total: int  # by the stricter definition, in which the mine total proves nothing
    layout: Layout | None = None  # known once the mines show, and so are the next two
    bbbv: int | None = None
    bbbv_done: int | None = None  # the part that the recorded moves cleared
    loss: Loss | None = None  # None unless the game was lost
    path: float | None = None  # the pointer's, measured before its places were rounded

    @property
    def missed_patterns(self) -> list[Pattern]:
        return [guess.pattern for guess in self.guesses if guess.pattern]

    @property
    def needless_guesses(self) -> int:
        return sum(guess.needless for guess in self.guesses)

    @property
    def early_guesses(self) -> int:
        return sum(guess.kind is GuessKind.EARLY for guess in self.guesses)

    @property
    def dead_guesses(self) -> int:
        return sum(guess.dead for guess in self.guesses)

    @property
    def bbbv_per_second(self) -> float | None:
        return self._bbbv_per(self.record.seconds)

    @property
    def ioe(self) -> float | None:
        return self._bbbv_per(self.record.clicks)

    @property
    def luck(self) -> float:
        """The mines that the guesses should have hit, less those that they did.

        Each guess adds 0 on average, wherever the game stops. The product of a game's safeties
        would not do, since a loss leaves out the guesses that were still to come.
        """
        return sum((guess.outcome is Outcome.SAFE) - guess.safety for guess in self._seen_guesses)

    @property
    def luck_variance(self) -> float:
        return sum(guess.safety * (1 - guess.safety) for guess in self._seen_guesses)

    @property
    def _seen_guesses(self) -> list[Guess]:
        return [guess for guess in self.guesses if guess.outcome is not Outcome.UNSEEN]

    def _bbbv_per(self, amount: float) -> float | None:
        return self.bbbv_done / amount if self.bbbv_done is not None and amount > 0 else None
