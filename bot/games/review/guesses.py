"""Judging a recorded game: which moves were guesses, how good they were, and where the mines lay."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import isclose

import numpy as np
from numpy.typing import NDArray

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.measures import bbbv_left, measure
from bot.board.position import LARGEST_NUMBER, Position, Tile, Tiles, cells_of
from bot.board.record import Action, GameRecord, Move, Result, Source
from bot.board.rules import Cell
from bot.board.total import MineTotal
from bot.board.total_tracker import TotalTracker
from bot.formats.known_mines import layout_shown
from bot.games.review.causes import cause_of_loss, given_away_by_choice, missed_proof, true_numbers
from bot.games.review.easy_proofs import hard_clicks
from bot.games.review.playing_on import play_on
from bot.games.review.reviewed_game import Guess, GuessKind, Outcome, ReviewedGame
from bot.solver import moves as solver_moves
from bot.solver.analysis import analyze, mine_probabilities
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.solver.explain.dead_guesses import dead_groups
from bot.support.errors import BadInputError


class Proofs:
    """What is provably safe as one game goes on. A proof lasts, so most clicks need no solving."""

    def __init__(self, mines: int | MineTotal | None) -> None:
        self._mines = mines
        self._safe: set[Cell] = set()

    def cover(self, cells: list[Cell], tiles: Tiles) -> bool:
        """Whether all of `cells` are provably safe."""
        return self._safe.issuperset(cells) or self.safe_cells(tiles).issuperset(cells)

    def safe_cells(self, tiles: Tiles) -> set[Cell]:
        """Every covered cell that is provably safe."""
        self._safe = set(cells_of(mine_probabilities(Position(tiles, self._mines)) == 0))
        return self._safe


def review(record: GameRecord, layout: Layout | None = None) -> ReviewedGame:
    """Never fails, so that no game is kept out of the log for having been misread.

    A replay gives the `layout`. It tells only what playing on would have shown.
    """
    layout = layout or _shown_layout(record)
    if layout and record.result is Result.WON:
        record = replace(record, final=_cleared(record.final, layout))
    game = _judge(record, layout, TotalTracker(record.start.total))
    if layout is None:
        return game
    bbbv = measure(layout).bbbv
    at_start = bbbv_left(layout, record.start.opened) if record.joined_midway else bbbv
    at_end = 0 if record.result is Result.WON else bbbv_left(layout, record.final.opened)
    return replace(game, layout=layout, bbbv=bbbv, bbbv_done=at_start - at_end)


def warm_up() -> None:
    """Compile and import all that a review needs, so that the first one is as quick as the rest."""
    game = Game(Layout.from_rows(["*...", "...."]))
    start, moves = game.position, [Move((1, 0)), Move((0, 1)), Move((1, 3))]
    for move in moves:
        game.open(move.cell)
    review(GameRecord(start=start, final=game.position, moves=moves), game.layout)
    solver_moves.warm_up()


def _judge(record: GameRecord, layout: Layout | None, tracker: TotalTracker) -> ReviewedGame:
    by_numbers, truth = Proofs(None), true_numbers(record, layout)
    guesses, without_total = list[Guess](), 0
    try:
        for index, cells, tiles in hard_clicks(record):
            position = Position(tiles, tracker.total)
            risks = mine_probabilities(position)
            if any(map(risks.item, cells)):
                guess = _guess(record, index, cells, position, risks, truth)
                if guess.outcome is Outcome.MINE and not guess.needless:
                    guess = guess._replace(given_away=given_away_by_choice(guess, record, layout))
                guesses.append(guess)
                without_total += 1
            else:
                without_total += not by_numbers.cover(cells, tiles)
    except ImpossiblePositionError:
        if tracker.drop():
            return _judge(record, layout, tracker)
    if record.source is Source.WATCH:
        guesses = _with_benefit_of_doubt(record, guesses)
    return ReviewedGame(
        record=record,
        guesses=guesses,
        guesses_without_total=without_total,
        loss=cause_of_loss(record, guesses),
    )


def _guess(
    record: GameRecord,
    index: int,
    cells: list[Cell],
    position: Position,
    risks: NDArray[np.float64],
    truth: Tiles,
) -> Guess:
    """A chord is one guess, rated by the riskiest of the cells that it opens."""
    cell = max(cells, key=risks.item)
    safest = divmod(int(np.fmin(risks, 2).argmin()), position.width)  # opened cells are nan
    risk, has_safe_cell = risks.item(cell), risks.item(safest) == 0
    order_known = record.moves[index].order_known
    best = cell if isclose(risk, risks.item(safest)) or (has_safe_cell and not order_known) else safest
    guess = Guess(
        move=index,
        position=position,
        cell=cell,
        safety=1 - risk,
        best_cell=best,
        best_safety=1 - risks.item(best),
        kind=GuessKind.EARLY if has_safe_cell or risk == 1 else GuessKind.FORCED,
        dead=isclose(risk, 0.5, rel_tol=1e-6) and any(cell in group for group in dead_groups(position)),
        outcome=_outcome(record, index, cells),
    )
    if guess.kind is GuessKind.FORCED or not order_known:
        return guess
    unproven = list(filter(risks.item, cells))
    settled = [cell] if risk == 1 else play_on(position, truth, unproven)[0]
    # What looks like a chord on screen may have been clicks, of which the first proved the rest.
    if not settled or (record.source is Source.WATCH and risk < 1 and settled != unproven):
        return guess
    avoidable = max(settled, key=risks.item)
    step, pattern = missed_proof(position.tiles, avoidable, risks)
    return guess._replace(
        kind=GuessKind.NEEDLESS, best_cell=step or best, pattern=pattern, given_away=risks.item(avoidable)
    )


def _with_benefit_of_doubt(record: GameRecord, guesses: list[Guess]) -> list[Guess]:
    """Of the guesses between two frames, one that was due may have come first, and proven the others."""
    in_doubt = {record.moves[guess.move].seconds for guess in guesses if not guess.needless}
    return [
        guess._replace(kind=GuessKind.EARLY, pattern=None, given_away=0.0)
        if guess.needless and record.moves[guess.move].seconds in in_doubt
        else guess
        for guess in guesses
    ]


def _outcome(record: GameRecord, index: int, cells: list[Cell]) -> Outcome:
    shown = [record.final.tiles.item(cell) for cell in cells]
    if record.result is Result.WON or max(shown) <= LARGEST_NUMBER:
        return Outcome.SAFE
    if record.result is Result.ABORTED:
        return Outcome.UNSEEN
    was_last = all(move.action is Action.FLAG for move in record.moves[index + 1 :])
    return Outcome.MINE if was_last or Tile.EXPLODED in shown else Outcome.SAFE


def _shown_layout(record: GameRecord) -> Layout | None:
    """The mines, if the end of the game shows them all and they fit the numbers and the total."""
    with suppress(ImpossiblePositionError):
        for tiles in _endings(record):
            with suppress(BadInputError):
                return layout_shown(Position(tiles, record.start.mines))
    return None


def _endings(record: GameRecord) -> Iterator[Tiles]:
    """The last position, and then ways to fill in what a game leaves unshown."""
    tiles = record.final.tiles
    if record.result is Result.LOST:
        yield tiles
        yield np.where(tiles == Tile.QUESTION, Tile.MINE, tiles)
    if record.result is Result.WON:
        yield tiles
        # A dialog may have hidden the effect of the last clicks.
        maybe_mined = analyze(record.final.with_mines(record.start.total)).probability > 0
        for move in record.moves:
            maybe_mined[move.cell] &= move.action is not Action.OPEN
        yield np.where(maybe_mined, Tile.MINE, np.where(record.final.opened, tiles, Tile.COVERED))


def _cleared(final: Position, layout: Layout) -> Position:
    return Position(np.where(layout.mined, final.tiles, layout.numbers), final.total)
