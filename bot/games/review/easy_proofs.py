"""Going through a game's moves, past the many clicks that one number, or two together, prove safe.

A proof lasts, so one field is kept up to date from the first move to the last.
"""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from bot.board.position import LARGEST_NUMBER, Tile, Tiles
from bot.board.record import Action, GameRecord
from bot.board.rules import MAX_SIDE, Cell
from bot.games.review.played_board import COVERED, FLAG, QUESTION, PlayedBoard, around, open_cell, set_up
from bot.solver.deduce.single_clues import apply_single_clues
from bot.solver.deduce.subtraction import subtract_once
from bot.solver.field import MINE, NO_SPOT, NO_TOTAL, UNKNOWN, Field, load_tiles, reveal, settle, spot_at
from bot.support.compiling.kernels import Array, Record, as_bool, as_int, kernel

_CODES = {action: code for code, action in enumerate(Action)}
_OPEN, _FLAG = _CODES[Action.OPEN], _CODES[Action.FLAG]
_EXPLODED = Tile.EXPLODED.value


class _Walk(Record):
    board: PlayedBoard
    field: Field
    under_way: bool  # the first click has been made
    misread: bool  # the numbers contradict each other, so the field proves nothing
    clicked: Annotated[
        Array, np.uint8, MAX_SIDE, MAX_SIDE
    ]  # a click that never showed leaves its cell covered
    cell_count: int
    cells: Annotated[Array, np.int64, 8, 2]  # those that the move in hand opens by itself


def hard_clicks(record: GameRecord) -> Iterator[tuple[int, list[Cell], Tiles]]:
    """For each other click after the first: its index among the moves, its cells, and the tiles before it."""
    moves = np.array([(_CODES[move.action], *move.cell) for move in record.moves], np.int64).reshape(-1, 3)
    start, walk = record.start.tiles, _Walk.scratch()
    flag_clicks = np.zeros(start.shape, np.int32)  # a flag that is lifted later cannot have been swept away
    np.add.at(flag_clicks, tuple(moves[moves[:, 0] == _FLAG, 1:].T), 1)
    tiles = set_up(walk.board, np.where(start == QUESTION, COVERED, start), record.final.tiles, flag_clicks)
    load_tiles(walk.field, start, NO_TOTAL)
    walk.under_way, walk.misread = record.joined_midway, False
    walk.clicked[: len(start)] = False
    cells, index = walk.cells, -1
    while (found := _next_hard_click(walk, moves, index))[1]:
        index, count = found
        yield index, list(map(tuple, cells[:count].tolist())), tiles


@kernel
def _next_hard_click(walk: _Walk, moves: Array, last: int) -> tuple[int, int]:
    """Plays on from the `last` one. Returns the next one's index and cell count, which is 0 at the end."""
    for index in range(max(last, 0), len(moves)):
        action, row, col = moves[index, 0], moves[index, 1], moves[index, 2]
        if action == _FLAG:
            _toggle_flag(walk.board, row, col)
            continue
        _list_cells(walk, row, col, action == _OPEN)
        if index > last and walk.under_way and not _are_proven(walk):
            return index, walk.cell_count
        if not _open_cells(walk):
            break
    return len(moves), 0


@kernel
def _toggle_flag(board: PlayedBoard, row: int, col: int) -> None:
    board.held[row, col] -= 1
    if board.tiles[row, col] > LARGEST_NUMBER:
        board.tiles[row, col] = COVERED if board.tiles[row, col] == FLAG else FLAG


@kernel
def _list_cells(walk: _Walk, row: int, col: int, is_plain_click: bool) -> None:
    walk.cell_count = 0
    rows, cols = around(walk.board, row, col)
    for near_row in rows:
        for near_col in cols:
            tile, is_centre = walk.board.tiles[near_row, near_col], near_row == row and near_col == col
            opens = (
                (is_centre and tile > LARGEST_NUMBER)
                if is_plain_click
                else (tile == COVERED and not is_centre)
            )
            if opens and not walk.clicked[near_row, near_col]:
                walk.cells[walk.cell_count, 0], walk.cells[walk.cell_count, 1] = near_row, near_col
                walk.cell_count += 1


@kernel
def _are_proven(walk: _Walk) -> bool:
    field = walk.field
    for index in range(walk.cell_count):
        spot = spot_at(field, walk.cells[index, 0], walk.cells[index, 1])
        while not walk.misread:
            walk.misread = not apply_single_clues(field)
            if field.state[spot] != UNKNOWN or not subtract_once(field, as_int(NO_SPOT))[0]:
                break
        if walk.misread or field.state[spot] in (UNKNOWN, MINE):
            return False
    return True


@kernel
def _open_cells(walk: _Walk) -> bool:
    """False if one of them ends the game."""
    board, field, first = walk.board, walk.field, walk.board.opened_count
    for index in range(walk.cell_count):
        row, col = walk.cells[index, 0], walk.cells[index, 1]
        if board.later[row, col] == _EXPLODED:
            return False
        walk.under_way = walk.clicked[row, col] = True
        open_cell(board, row, col)
    for index in range(first, board.opened_count):
        row, col = board.opened[index, 0], board.opened[index, 1]
        spot = spot_at(field, row, col)
        walk.misread |= field.state[spot] == MINE
        if field.state[spot] == UNKNOWN:
            settle(field, spot, as_bool(False))
        reveal(field, spot, as_int(board.tiles[row, col]))
    return True
