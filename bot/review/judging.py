"""Judging a recorded game: which moves were guesses, how good they were, and where the mines lay."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import isclose

import numpy as np

from bot.board.game import Game
from bot.board.known_mines import layout_shown
from bot.board.layout import Layout
from bot.board.measures import bbbv_left, measure
from bot.board.patterns import Pattern
from bot.board.position import LARGEST_NUMBER, Position, Tile, Tiles
from bot.board.record import Action, GameRecord, Move, Result
from bot.board.rules import Cell
from bot.board.total import MineTotal, TotalSource
from bot.errors import BadInputError
from bot.journal.playback import Playback, clicked_cells
from bot.journal.reviewed import Guess, Outcome, ReviewedGame
from bot.review.causes import cause_of_loss, missed_proof
from bot.solver import moves as solver_moves
from bot.solver.analysis import Analysis, analyze
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.solver.explain.dead_guesses import dead_groups


class Proofs:
    """What is provably safe as one game goes on. A proof lasts, so most clicks need no solving."""

    def __init__(self, mines: int | MineTotal | None) -> None:
        self._mines = mines
        self.safe: set[Cell] = set()  # all of them, just after `cover` has failed

    def cover(self, cells: list[Cell], tiles: Tiles) -> bool:
        """Whether all of `cells` are provably safe."""
        return self.safe.issuperset(cells) or self.safe_cells(tiles).issuperset(cells)

    def safe_cells(self, tiles: Tiles) -> set[Cell]:
        """Every covered cell that is provably safe."""
        self.safe = analyze(Position(tiles, self._mines)).safe
        return self.safe


def review(record: GameRecord, layout: Layout | None = None) -> ReviewedGame:
    """Never fails, so that no game is kept out of the log for having been misread.

    A replay gives the `layout`. It is kept with the game, and no judgement rests on it.
    """
    layout = layout or _shown_layout(record)
    if layout and record.result is Result.WON:
        record = replace(record, final=_cleared(record.final, layout))
    mines, source = record.start.mines, record.mines_source or record.start.total.source
    assumed = mines is not None and source == TotalSource.ASSUMED
    game = _judge(record, MineTotal(mines, TotalSource.ASSUMED) if assumed else mines)
    if layout is None:
        return game
    done = bbbv_left(layout, record.start.opened) - bbbv_left(layout, record.final.opened)
    return replace(game, layout=layout, bbbv=measure(layout).bbbv, bbbv_done=done)


def warm_up() -> None:
    """Compile and import all that a review needs, so that the first one is as quick as the rest."""
    game = Game(Layout.from_rows(["*.", "..", ".."]))
    start, moves = game.position, [Move((2, 0)), Move((0, 1))]
    for move in moves:
        game.open(move.cell)
    review(GameRecord(start=start, final=game.position, moves=moves, result=Result.WON))
    solver_moves.warm_up()


def _judge(record: GameRecord, mines: int | MineTotal | None) -> ReviewedGame:
    by_numbers = Proofs(None)
    guesses, missed, without_total = list[Guess](), list[Pattern](), 0
    try:
        for index, cells, tiles in _clicks_after_the_first(record):
            if by_numbers.cover(cells, tiles):
                continue
            analysis = analyze(position := Position(tiles, mines))
            without_total += 1
            if analysis.safe.issuperset(cells):
                continue
            guess = _guess(record, index, cells, position, analysis)
            if guess.needless:
                easiest, pattern = missed_proof(tiles, guess.cell, analysis.safe, by_numbers.safe)
                guess = guess._replace(best_cell=easiest)
                missed.append(pattern)
            guesses.append(guess)
    except ImpossiblePositionError:
        if mines is not None:
            return _judge(record, None)  # a wrong total is likelier than a wrong number
    return ReviewedGame(
        record=record,
        guesses=guesses,
        guesses_without_total=without_total,
        loss=cause_of_loss(record, guesses),
        missed_patterns=missed,
    )


def _clicks_after_the_first(record: GameRecord) -> Iterator[tuple[int, list[Cell], Tiles]]:
    """For each move that opens something: its index, the cells clicked, and the tiles before it."""
    playback = Playback(record)
    under_way = record.joined_midway
    clicked: set[Cell] = set()  # a click whose effect was never seen leaves its cell covered
    for index, move in enumerate(record.moves):
        cells = [cell for cell in clicked_cells(playback.tiles, move) if cell not in clicked]
        if cells and under_way:
            yield index, cells, playback.tiles
        if any(record.final.tiles.item(cell) == Tile.EXPLODED for cell in cells):
            return
        under_way = under_way or bool(cells)
        clicked.update(cells)
        playback.play(move)


def _guess(
    record: GameRecord, index: int, cells: list[Cell], position: Position, analysis: Analysis
) -> Guess:
    """A chord is one guess, rated by the riskiest of the cells that it opens."""
    risks = analysis.probability
    cell = max((cell for cell in cells if cell not in analysis.safe), key=risks.item)
    safest = divmod(int(np.nanargmin(risks)), position.width)
    if not record.moves[index].order_known and analysis.safe:
        safest = cell  # the safe cells may not have been there to see yet
    best = cell if isclose(risks[cell], risks[safest]) else safest
    return Guess(
        move=index,
        position=position.with_mines(analysis.total),
        cell=cell,
        safety=1 - risks.item(cell),
        best_cell=best,
        best_safety=1 - risks.item(best),
        needless=bool(analysis.safe) and record.moves[index].order_known,
        dead=isclose(risks[cell], 0.5, rel_tol=1e-6)
        and any(cell in group for group in dead_groups(position)),
        outcome=_outcome(record, index, cells),
    )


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
        maybe_mined = analyze(record.final.with_mines(record.start.mines)).probability > 0
        for move in record.moves:
            maybe_mined[move.cell] &= move.action is not Action.OPEN
        yield np.where(maybe_mined, Tile.MINE, np.where(record.final.opened, tiles, Tile.COVERED))


def _cleared(final: Position, layout: Layout) -> Position:
    return Position(np.where(layout.mined, final.tiles, layout.numbers), final.total)
