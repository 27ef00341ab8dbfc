"""Playing a game's moves again without its mines: a later position tells what each cell showed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bot.board.position import LARGEST_NUMBER, Position, Tile, Tiles
from bot.board.record import Action, GameRecord, Move
from bot.board.rules import Cell, neighbours

_FLAG = Tile.FLAG.value


def clicked_cells(tiles: Tiles, move: Move) -> list[Cell]:
    """The cells that a move opens by itself, before any opening spreads from them."""
    if move.action is Action.FLAG:
        return []
    if move.action is Action.OPEN:
        return [move.cell] if tiles.item(move.cell) > LARGEST_NUMBER else []
    return [near for near in neighbours(move.cell, *tiles.shape) if tiles.item(near) == Tile.COVERED]


@dataclass
class BoardInPlay:
    height: int
    width: int
    tiles: Tiles
    later: Tiles  # a cell opens only if this has its number
    held: NDArray[np.int32]  # an opening goes round a flag where this is not 0, and sweeps any other away
    opened: NDArray[np.int64]  # the cells, in the order of their opening
    opened_count: int = 0


def open_cell(board: BoardInPlay, row: int, col: int) -> None:
    """Open a cell, and the opening that spreads from it. The review compiles this too, for its own record."""
    done, reach = board.opened_count, 0
    while True:
        for near_row in range(max(row - reach, 0), min(row + reach + 1, board.height)):
            for near_col in range(max(col - reach, 0), min(col + reach + 1, board.width)):
                tile = board.tiles[near_row, near_col]
                if tile <= LARGEST_NUMBER or board.later[near_row, near_col] > LARGEST_NUMBER:
                    continue
                if not (reach and tile == _FLAG and board.held[near_row, near_col]):
                    board.tiles[near_row, near_col] = board.later[near_row, near_col]
                    board.opened[board.opened_count, 0] = near_row
                    board.opened[board.opened_count, 1] = near_col
                    board.opened_count += 1
        while done < board.opened_count and board.tiles[board.opened[done, 0], board.opened[done, 1]]:
            done += 1
        if done == board.opened_count:
            return
        row, col, reach = board.opened[done, 0], board.opened[done, 1], 1
        done += 1


def uncover(tiles: Tiles, cells: list[Cell], later: Tiles, held: NDArray[np.int32] | int = 0) -> int:
    """Open `cells` in `tiles`, as far as `later` shows them open. Returns how many cells that opened."""
    height, width = tiles.shape
    around = np.full(tiles.shape, held, np.int32)
    board = BoardInPlay(height, width, tiles, later, around, np.empty((tiles.size, 2), np.int64))
    for cell in cells:
        open_cell(board, *cell)
    return board.opened_count


def toggle_flag(tiles: Tiles, cell: Cell) -> None:
    if tiles.item(cell) > LARGEST_NUMBER:
        tiles[cell] = Tile.COVERED if tiles.item(cell) == Tile.FLAG else Tile.FLAG


def position_before(record: GameRecord, index: int) -> Position:
    """What the player saw before the move with this index. Past the last move, the end of the game."""
    if index >= len(record.moves):
        return record.final
    playback = Playback(record)
    for move in record.moves[:index]:
        playback.play(move)
    return playback.position


class Playback:
    """A recorded game, one move after another."""

    def __init__(self, record: GameRecord) -> None:
        self._record = record
        self.tiles = record.start.tiles.copy()
        self.tiles[self.tiles == Tile.QUESTION] = Tile.COVERED
        self._flag_clicks_left = np.zeros(self.tiles.shape, np.int32)
        for move in record.moves:
            self._flag_clicks_left[move.cell] += move.action is Action.FLAG

    @property
    def position(self) -> Position:
        return Position(self.tiles, self._record.start.total)

    def play(self, move: Move) -> None:
        if move.action is Action.FLAG:
            self._flag_clicks_left[move.cell] -= 1
            toggle_flag(self.tiles, move.cell)
        else:
            # A flag that is lifted later on cannot have been swept away.
            cells = clicked_cells(self.tiles, move)
            uncover(self.tiles, cells, self._record.final.tiles, held=self._flag_clicks_left)
