"""The chance of winning through a game, for a player who opens all proven cells and guesses as sweepbot does.

Proven cells cost nothing, so they are taken as open. The chance then changes only at a guess.
"""

from contextlib import suppress
from math import ceil, dist, isclose

import numpy as np

from bot.board.playback import clicked_cells
from bot.board.position import LARGEST_NUMBER, Position, Tiles, cells_of
from bot.board.record import Action, GameRecord
from bot.board.rules import Cell, Status
from bot.games.review.reviewed_game import Outcome, ReviewedGame
from bot.solver.analysis import mine_probabilities
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.solver.moves import advise

_MOST_ESTIMATES = 60  # in one game
_MOST_COIN_TOSSES = 12  # one after another, in one estimate


def win_chances(game: ReviewedGame) -> list[tuple[int, float]]:
    """A move's index and the chance after it, from the first click on. Exact in endgames, else estimated."""
    record, chances = game.record, list[tuple[int, float]]()
    first = next((index for index, move in enumerate(record.moves) if move.action is not Action.FLAG), None)
    if first is None or record.start.mines is None:
        return []
    truth = record.final.tiles
    if game.layout:
        truth = np.where(game.layout.mined, LARGEST_NUMBER + 1, game.layout.numbers)
    clicks = {first: [] if record.joined_midway else [record.moves[first].cell]}
    for guess in game.guesses:
        if guess.outcome is Outcome.SAFE:
            clicks[guess.move] = clicked_cells(guess.position.tiles, record.moves[guess.move])
    position, stride = record.start, ceil(len(clicks) / _MOST_ESTIMATES)
    with suppress(ImpossiblePositionError):  # a misread game's curve ends where its numbers disagree
        for count, (index, cells) in enumerate(clicks.items()):
            position = _played_on(position, cells, truth)
            if count % stride == 0 or count == len(clicks) - 1:
                chances.append((index, _chance(position, truth, record)))
    if game.loss:
        last = max(index for index, move in enumerate(record.moves) if move.action is not Action.FLAG)
        chances = [*(each for each in chances if each[0] < last), (last, 0.0)]
    return chances


def _played_on(position: Position, cells: list[Cell], truth: Tiles) -> Position:
    tiles, opening = position.tiles.copy(), np.zeros(truth.shape, bool)
    for cell in cells:
        opening[cell] = True
    while True:
        np.copyto(tiles, truth, "unsafe", opening & (truth <= LARGEST_NUMBER))
        position = Position(tiles, position.total)
        opening = (mine_probabilities(position) == 0) & (truth <= LARGEST_NUMBER)
        if not opening.any():
            return position


def _chance(position: Position, truth: Tiles, record: GameRecord) -> float:
    survived = 1.0
    for _toss in range(_MOST_COIN_TOSSES):
        advice = None if position.status is Status.WON else advise(position, record.rule)
        if advice is None:
            break
        if advice.win_chance is not None:
            return survived * advice.win_chance
        if advice.candidates and advice.candidates[0].score < advice.safety:
            return survived * advice.candidates[0].score
        # The solver took this guess without looking ahead, as it could not be put off.
        survived *= advice.safety
        if (cell := _clear_twin(position, advice.cell, truth)) is None:
            break
        position = _played_on(position, [cell], truth)
    return survived


def _clear_twin(position: Position, cell: Cell, truth: Tiles) -> Cell | None:
    """The cell itself if it is no mine, or else the other side of its coin toss."""
    risks, clear = mine_probabilities(position), cells_of(~position.opened & (truth <= LARGEST_NUMBER))
    return min(
        clear, key=lambda each: (not isclose(risks[each], risks[cell]), dist(each, cell)), default=None
    )
