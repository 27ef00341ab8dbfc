"""Where a game's clicks went, and how few the efficient style needs on its board."""

from collections import Counter

import numpy as np

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Mask, Tile, count_around
from bot.board.record import Action, GameRecord, Move, Result
from bot.board.rules import Cell, Choice, Style, neighbours
from bot.games.history import History
from bot.games.review.reviewed_game import ReviewedGame
from bot.solver.analysis import mine_probabilities
from bot.solver.next_clicks import next_clicks

MOST_CELLS_PLANNED = 1000  # past this, planning a game takes many seconds


class ClickUse(Choice):
    OPEN = "open"  # it cleared 3BV, or opened a number that she then chorded on
    CHORD = "chord"
    FLAG = "flag"  # a chord used it
    WASTED_FLAG = "wasted_flag"  # put down or lifted, and no chord used it
    EMPTY_CHORD = "empty_chord"
    FREE_CELL = "free_cell"  # it opened only cells that an opening would have given
    NO_EFFECT = "no_effect"  # any other click that changed nothing
    FATAL = "fatal"


WASTED_CLICKS = ClickUse.WASTED_FLAG, ClickUse.EMPTY_CHORD, ClickUse.FREE_CELL, ClickUse.NO_EFFECT


def move_uses(game: ReviewedGame) -> list[ClickUse]:
    """One for each move."""
    record, history, free = game.record, History(game.record), _free_cells(game)
    uses, flagged_by, free_by = list[ClickUse](), dict[Cell, int](), dict[Cell, int]()
    for index, (cell, action, *_when) in enumerate(record.moves):
        if action is Action.FLAG:
            uses.append(ClickUse.WASTED_FLAG)
            flagged_by[cell] = index
            continue
        opened = history.changed[index]
        is_free = len(opened) > 0 and free.flat[opened].all()
        uses.append(ClickUse.FREE_CELL if is_free else ClickUse(action.value))
        if action is Action.OPEN and is_free:
            free_by[cell] = index
        elif action is Action.CHORD:
            tiles = history.position(index).tiles
            for near in neighbours(cell, *tiles.shape):
                if tiles.item(near) == Tile.FLAG and near in flagged_by:
                    uses[flagged_by[near]] = ClickUse.FLAG
            if cell in free_by and not is_free:
                uses[free_by[cell]] = ClickUse.OPEN
    opening = [index for index, move in enumerate(record.moves) if move.action is not Action.FLAG]
    if record.result is Result.LOST and opening:
        uses[opening[-1]] = ClickUse.FATAL
    return uses


def clicks_by_cause(record: GameRecord, uses: list[ClickUse]) -> dict[ClickUse, int]:
    """They add up to the game's clicks."""
    counts = Counter(uses)
    counts[ClickUse.EMPTY_CHORD] = sum(click.action is Action.CHORD for click in record.idle_clicks)
    counts[ClickUse.NO_EFFECT] = record.lost_clicks - counts[ClickUse.EMPTY_CHORD]
    return {use: counts[use] for use in ClickUse}


def efficient_moves(game: ReviewedGame) -> list[Move] | None:
    """The efficient style's whole game from her first click. It sees no mines, but its guesses are spared."""
    record, layout = game.record, game.layout
    first = next((move.cell for move in record.moves if move.action is Action.OPEN), None)
    if not (layout and first) or record.joined_midway or layout.spec.cells > MOST_CELLS_PLANNED:
        return None
    if layout.mined[first]:
        return None
    board, moves, presses = Game(layout), list[Move](), [(Action.OPEN, first)]
    while presses:
        for action, cell in presses:
            is_fatal = action is Action.OPEN and layout.mined[cell]
            moves.append(Move(_safest_clear_cell(board) if is_fatal else cell, action))
            _make(board, moves[-1])
        presses = [] if board.over else next_clicks(board.position, Style.EFFICIENT, record.rule)
    return moves


def record_of(layout: Layout, moves: list[Move]) -> GameRecord:
    """Of moves that clear the board."""
    board = Game(layout)
    start = board.position
    for move in moves:
        _make(board, move)
    return GameRecord(start=start, final=board.position, moves=moves, result=Result.WON)


def _make(board: Game, move: Move) -> None:
    acts = {Action.OPEN: board.open, Action.FLAG: board.toggle_flag, Action.CHORD: board.chord}
    acts[move.action](move.cell)


def _safest_clear_cell(board: Game) -> Cell:
    risks = np.where(board.layout.mined, np.nan, mine_probabilities(board.position))
    return divmod(int(np.nanargmin(risks)), board.layout.spec.width)


def _free_cells(game: ReviewedGame) -> Mask:
    """The numbers on the rims of the openings, as far as those are known."""
    layout = game.layout
    zeros: Mask = (layout.numbers == 0) & ~layout.mined if layout else game.record.final.tiles == 0
    return ~zeros & (count_around(zeros) > 0)
