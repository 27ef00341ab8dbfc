"""Playing a game's moves again without its mines: a later position tells what each cell showed."""

from collections import Counter
from collections.abc import Container

from bot.board.position import LARGEST_NUMBER, Position, Tile, Tiles
from bot.board.record import Action, GameRecord, Move
from bot.board.rules import Cell, neighbours


def clicked_cells(tiles: Tiles, move: Move) -> list[Cell]:
    """The cells that a move opens by itself, before any opening spreads from them."""
    if move.action is Action.FLAG:
        return []
    if move.action is Action.OPEN:
        return [move.cell] if tiles.item(move.cell) > LARGEST_NUMBER else []
    return [near for near in neighbours(move.cell, *tiles.shape) if tiles.item(near) == Tile.COVERED]


def uncover(tiles: Tiles, cells: list[Cell], later: Tiles, held: Container[Cell] = ()) -> None:
    """Open `cells` in `tiles`, and the openings among them, as far as `later` shows them open.

    An opening sweeps flags away in some games and goes round them in others. Here it goes round the
    flags on the `held` cells.
    """
    pending = list(cells)
    while pending:
        cell = pending.pop()
        number = later.item(cell)
        if number > LARGEST_NUMBER or tiles.item(cell) <= LARGEST_NUMBER:
            continue
        tiles[cell] = number
        if number == 0:
            around = neighbours(cell, *tiles.shape)
            pending.extend(near for near in around if near not in held or tiles.item(near) != Tile.FLAG)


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
        self._flag_clicks_left = Counter(move.cell for move in record.moves if move.action is Action.FLAG)

    @property
    def position(self) -> Position:
        return Position(self.tiles, self._record.start.mines)

    def play(self, move: Move) -> None:
        if move.action is Action.FLAG:
            self._flag_clicks_left[move.cell] -= 1
            if not self._flag_clicks_left[move.cell]:
                del self._flag_clicks_left[move.cell]
            toggle_flag(self.tiles, move.cell)
        else:
            # A flag that is lifted later on cannot have been swept away.
            cells = clicked_cells(self.tiles, move)
            uncover(self.tiles, cells, self._record.final.tiles, held=self._flag_clicks_left)
