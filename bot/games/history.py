"""Every position of a recorded game, each at hand in any order."""

import numpy as np
from numpy.typing import NDArray

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.playback import Playback
from bot.board.position import LARGEST_NUMBER, Position, Tiles
from bot.board.record import Action, GameRecord, Move, Result
from bot.board.rules import Cell
from bot.games.figures import POINTER_PITCH

UNTIMED_MOVE_SECONDS = 0.3  # for moves that came with no clock


class History:
    """An index counts the moves that have been made: 0 is the start, and `count` the end."""

    def __init__(self, record: GameRecord) -> None:
        self.record, self.count = record, len(record.moves)
        playback = Playback(record)
        self.start = playback.tiles.copy()
        tiles, before = playback.tiles.ravel(), self.start.flatten()
        # The move that opened each cell: -1 if it was open at the start, and `count` if it never was.
        self.opened_by = np.where(self.start <= LARGEST_NUMBER, -1, self.count)
        self.changed: list[NDArray[np.intp]] = []  # by move: flat indices of the cells
        self.shown: list[Tiles] = []  # and what those then showed
        for index, move in enumerate(record.moves):
            playback.play(move)
            cells = np.flatnonzero(tiles != before)
            before[cells] = shown = tiles[cells]
            self.opened_by.flat[cells[shown <= LARGEST_NUMBER]] = index
            self.changed.append(cells)
            self.shown.append(shown)
        self._tiles, self._index = self.start.copy(), 0

        opened = np.bincount(self.opened_by.ravel() + 1, minlength=self.count + 2)[:-1].cumsum()
        # By index: the share of the safe cells that are open.
        self.cleared = (opened / max(self.start.size - (record.start.mines or 0), 1)).clip(0, 1)
        times = np.maximum.accumulate([move.seconds for move in record.moves], dtype=float)
        self.times = times if times.any() else UNTIMED_MOVE_SECONDS * np.arange(self.count)
        self.seconds = max(record.seconds, float(self.times.max(initial=0)))
        pointer = np.empty((0, 3), np.int32) if record.pointer is None else record.pointer
        # Recorders put a pointer that has left the board on its last pixel, or past that.
        last_pixel = POINTER_PITCH * np.array([record.start.width, record.start.height]) - 1
        self.pointer = pointer[(pointer[:, 1:] < last_pixel).any(axis=1)]

    def position(self, index: int) -> Position:
        """Quickest for indices in rising order. Use it from one thread only."""
        if index >= self.count:
            return self.record.final
        if index < self._index:
            self._tiles, self._index = self.start.copy(), 0
        for move in range(self._index, index):
            self._tiles.flat[self.changed[move]] = self.shown[move]
        self._index = index
        return Position(self._tiles, self.record.start.total)

    def time_of(self, index: int) -> float:
        """When the move with this index was made, or else the game ended."""
        return float(self.times[index]) if index < self.count else self.seconds

    def index_at(self, seconds: float) -> int:
        return int(self.times.searchsorted(seconds, "right"))


def winning_history(layout: Layout, presses: list[tuple[Action, Cell]]) -> History:
    """Of presses that clear the board."""
    game = Game(layout)
    start, acts = (
        game.position,
        {Action.OPEN: game.open, Action.FLAG: game.toggle_flag, Action.CHORD: game.chord},
    )
    for action, cell in presses:
        acts[action](cell)
    moves = [Move(cell, action) for action, cell in presses]
    return History(GameRecord(start=start, final=game.position, moves=moves, result=Result(game.status)))
