"""Where a game's seconds went. The pause before each move goes to what that move needed."""

from collections.abc import Iterator
from contextlib import suppress
from math import dist, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.patterns import Pattern, PatternFinder
from bot.board.position import LARGEST_NUMBER, Mask, Position, Tiles, count_around
from bot.board.record import Action, Move
from bot.board.rules import Cell, Choice
from bot.games.figures import known_mines
from bot.games.history import History
from bot.games.review.reviewed_game import ReviewedGame

NOTICEABLE_SECONDS = 0.1
COSTLIEST = 3
_FEWEST_FOR_A_SLOPE = 3  # of the near moves, and of the far ones

MoveIndices = NDArray[np.int64]


class Delay(Choice):
    """What takes time besides the patterns."""

    GUESS = "guess"  # a flag that nothing proved is one too
    MOUSE = "mouse"
    OTHER = "other"  # lifting a flag, and any time after the last move


Cause = Pattern | Delay


class Pause(NamedTuple):
    move: int  # the index of the one that ended it
    cause: Cause
    seconds: float  # without the mouse's
    mouse_seconds: float
    lost: float  # `seconds`, less what she takes over an easy cell in this game
    numbers: tuple[Cell, ...] = ()  # the pattern's

    @property
    def whole_seconds(self) -> float:
        return self.seconds + self.mouse_seconds


def pauses_of(game: ReviewedGame) -> list[Pause]:
    """One for each move after the first."""
    moves = game.record.moves
    if len(moves) < 2:
        return []
    found = list(_causes(game))
    times = np.maximum.accumulate([move.seconds for move in moves]).clip(0, game.record.seconds)
    gaps = np.diff(times)
    reach = np.array([sqrt(dist(move.cell, last.cell)) for move, last in zip(moves[1:], moves, strict=False)])
    easy = np.array([cause is Pattern.SINGLE for cause, _numbers in found])
    easy |= not easy.any()
    mouse = np.minimum(_mouse_slope(reach[easy], gaps[easy]) * reach, gaps)
    thought = gaps - mouse
    lost = thought - np.median(thought[easy])
    figures = np.column_stack([thought, mouse, lost]).tolist()
    return [
        Pause(index, cause, seconds, travel, over, numbers)
        for index, ((cause, numbers), (seconds, travel, over)) in enumerate(
            zip(found, figures, strict=True), 1
        )
    ]


def seconds_by_cause(game: ReviewedGame, pauses: list[Pause]) -> dict[Cause, float]:
    """They add up to the game's time."""
    seconds: dict[Cause, float] = dict.fromkeys([*Pattern, *Delay], 0.0)
    for pause in pauses:
        seconds[pause.cause] += pause.seconds
        seconds[Delay.MOUSE] += pause.mouse_seconds
    seconds[Delay.OTHER] += max(game.record.seconds - sum(seconds.values()), 0)
    return seconds


def costliest(pauses: list[Pause], most: int = COSTLIEST) -> list[Pause]:
    """The worst first. One that is hardly longer than usual is none of them."""
    long = [pause for pause in pauses if pause.lost >= max(NOTICEABLE_SECONDS, pause.whole_seconds / 3)]
    return sorted(long, key=lambda pause: -pause.lost)[:most]


def _mouse_slope(reach: NDArray[np.float64], gaps: NDArray[np.float64]) -> float:
    """Pointing takes time by the root of the distance. Medians give the rate, so no long thought bends it."""
    middle = np.median(reach)
    far = reach > middle if (reach > middle).sum() >= _FEWEST_FOR_A_SLOPE else reach >= middle
    if min(far.sum(), (~far).sum()) < _FEWEST_FOR_A_SLOPE:
        return 0.0
    slope = (np.median(gaps[far]) - np.median(gaps[~far])) / (np.median(reach[far]) - np.median(reach[~far]))
    return max(float(slope), 0.0)


def _causes(game: ReviewedGame) -> Iterator[tuple[Cause, tuple[Cell, ...]]]:
    history, guessed = History(game.record), {guess.move for guess in game.guesses}
    known_after, safe_after = _single_clue_proofs(game, history)
    for index, move in enumerate(game.record.moves[1:], 1):
        is_flag = move.action is Action.FLAG
        if index in guessed:
            yield Delay.GUESS, ()
        elif is_flag and history.position(index).flagged.item(move.cell):
            yield Delay.OTHER, ()
        elif move.action is Action.CHORD or (known_after if is_flag else safe_after).item(move.cell) < index:
            yield Pattern.SINGLE, ()
        else:
            yield _harder_cause(history.position(index), move, known_after < index)


def _single_clue_proofs(game: ReviewedGame, history: History) -> tuple[MoveIndices, MoveIndices]:
    """For each cell, the move after which it was a plain or a flagged mine; and after which it was safe.

    Only single numbers are asked. That settles most moves, for all of the game at once.
    """
    never, opened_by, tiles = history.count, history.opened_by, game.record.final.tiles
    numbers = np.minimum(tiles, LARGEST_NUMBER).astype(int)

    def once(count: MoveIndices, after: MoveIndices, beyond: int) -> MoveIndices:
        """The move after which a cell was open, and `count` of its neighbours had had theirs."""
        ranked = np.sort(np.concatenate([np.full((1, *tiles.shape), -1), _around(after, beyond)]), axis=0)
        last: MoveIndices = np.take_along_axis(ranked, count[None], 0)[0]
        return np.maximum(last, opened_by)

    mine_after = _around(once(LARGEST_NUMBER - numbers, opened_by, -1), never).min(axis=0)
    mine_after[opened_by < never] = never
    mined = known_mines(game)
    for index, move in enumerate(game.record.moves):
        if move.action is Action.FLAG and mined.item(move.cell):
            mine_after[move.cell] = min(mine_after.item(move.cell), index)
    return mine_after, _around(once(numbers, mine_after, never), never).min(axis=0)


def _around(grid: MoveIndices, beyond: int) -> MoveIndices:
    """Eight grids: each cell's neighbour in one direction."""
    padded, (height, width) = np.pad(grid, 1, constant_values=beyond), grid.shape
    shifts = [(row, col) for row in range(3) for col in range(3) if (row, col) != (1, 1)]
    return np.stack([padded[row : row + height, col : col + width] for row, col in shifts])


def _harder_cause(position: Position, move: Move, known: Mask) -> tuple[Cause, tuple[Cell, ...]]:
    is_flag = move.action is Action.FLAG
    for mines in (None, known) if position.flagged.any() else (None,):
        finder = _FinderWithFlags(position.tiles, mines)
        if match := finder.proving_mine(move.cell) if is_flag else finder.easiest([move.cell]):
            return match.pattern, (*match.numbers, *filter(None, [match.finisher]))
    # Loading the solver would double the time of a `stats` that has no game to time.
    from bot.solver.analysis import mine_probabilities
    from bot.solver.explain.contradictions import ImpossiblePositionError

    with suppress(ImpossiblePositionError):
        for pattern, seen in (Pattern.CHAIN, position.with_mines(None)), (Pattern.MINE_COUNT, position):
            if mine_probabilities(seen).item(move.cell) == is_flag:
                return pattern, ()
    return Delay.GUESS if is_flag else Delay.OTHER, ()


class _FinderWithFlags(PatternFinder):
    """It takes the mines that she has flagged as plain ones."""

    def __init__(self, tiles: Tiles, known: Mask | None) -> None:
        super().__init__(tiles)
        if known is not None:
            self._unknown, self._needs = self._unknown & ~known, tiles - count_around(known)
