"""One game played to learn from: open cells, try the flag, and lose on purpose to see the mines."""

from collections.abc import Callable

import numpy as np

from bot.board.position import Mask, Tile, cells_of
from bot.board.rules import Cell
from bot.desktop.base import Button
from bot.learn.cluster_labels import ClusterLabels
from bot.learn.trial_window import TrialWindow
from bot.vision.check.consistency import single_clues
from bot.vision.unknown.labelling import OPEN
from bot.vision.unknown.tile_clusters import UNSEEN, Clusters

_BATCH = 40
_MARKS = Tile.FLAG, Tile.QUESTION  # what one right click after another makes of a covered cell
_NUMBERS = range(9)


class TrialGame:
    """A safe cell is kept flagged, which shows a wrong flag and rules out a win."""

    def __init__(self, board: TrialWindow, labels: ClusterLabels, rng: np.random.Generator) -> None:
        self._board, self._labels, self._rng = board, labels, rng
        self._start = board.clusters
        self._flags: dict[Cell, bool] = {}  # whether each is on a mine

    def play(self, has_time: Callable[[], bool]) -> bool:
        """Play a new game, or one that is under way. Say whether it answered the clicks at all."""
        board, labels = self._board, self._labels
        labels.note_covered(self._start)
        covered = cells_of(self._covered)
        if not covered:
            return False
        middle = (len(covered) + self._start.shape[1]) // 2  # of a new board
        first = covered[middle % len(covered)]
        if not labels.boards:
            labels.note_twin(board.hover(first), self._start[first])
        # The first click on a window may only give it the focus.
        if not any(board.try_cells([first]) and self._has_opened(first) for _ in range(2)):
            return False
        if len(covered) == self._start.size:
            labels.openings.append(int((~self._covered).sum()) > 1)
        self._play_out(first, has_time)
        return True

    def _has_opened(self, cell: Cell) -> bool:
        """A game makes alike cells differ. A dialog over a picture hides them, and selection tints them."""
        alike = self._board.clusters[self._start == self._start[cell]]
        seen = alike[alike != UNSEEN]
        return not self._covered[cell] and (len(np.unique(seen)) > 1 or len(alike) == len(seen) == 1)

    def _play_out(self, first: Cell, has_time: Callable[[], bool]) -> None:
        board, labels = self._board, self._labels
        before, clicked = self._start, [first]
        lit, plain = board.hovered[first], board.clusters[first]
        while self._goes_on(before):
            labels.note_twin(lit, plain)
            labels.note_opened(before, board.clusters)
            clicked, before = self._choose(), board.clusters
            if not (clicked and has_time() and board.try_cells(clicked)):
                labels.boards.append(before)
                return
            lit, plain = board.hovered[clicked[-1]], board.clusters[clicked[-1]]
        labels.boards.append(before)
        if len(clicked) == 1:
            board.wait()
            labels.study_loss(before, board.clusters, clicked[0], self._flags)

    @property
    def _covered(self) -> Mask:
        return self._labels.covered(self._board.clusters)

    def _goes_on(self, before: Clusters) -> bool:
        """Cells that open as known numbers say so. Otherwise ask the game: once over, it takes no flags."""
        clusters, labels = self._board.clusters, self._labels
        labels.note_still_covered(clusters)
        if (clusters == UNSEEN).any() or not self._covered.any():
            return False
        opened = clusters[(clusters != before) & ~self._covered]
        tiles = labels.meaning(before)[opened]
        if (tiles >= Tile.MINE).any():
            return False
        if (np.isin(tiles, _NUMBERS) | np.isin(opened, before)).all():
            return True
        if labels.flags_work and self._try_marks(cells_of(self._covered)[0]):
            return True
        if before is self._start and len(opened) == 1:  # no mines have come up, so the game has no flags
            labels.flags_work = False
        return not labels.flags_work and bool(np.isin(labels.meaning(clusters)[opened], _NUMBERS).all())

    def _try_marks(self, cell: Cell) -> bool:
        """Right-click a covered cell until it is plain again, noting what it shows on the way."""
        board = self._board
        for turn, mark in enumerate(_MARKS):
            if not board.try_cells([cell], Button.SECONDARY) or self._covered[cell]:
                return turn > 0
            self._labels.note(board.clusters[cell], mark)
            self._labels.note_twin(board.hovered[cell], board.clusters[cell])
        board.try_cells([cell], Button.SECONDARY)
        return True

    def _choose(self) -> list[Cell]:
        """Safe cells while there are any; then a guess; and at the last a mine."""
        clusters, free = self._board.clusters, self._covered
        tiles = self._labels.meaning(clusters)[clusters]
        # An opened cell whose number is not known yet holds no mine and says nothing, like a wrong flag.
        tiles[tiles == OPEN] = Tile.WRONG_FLAG
        for cell, right in self._flags.items():
            tiles[cell], free[cell] = Tile.MINE if right else Tile.WRONG_FLAG, False
        possible, certain = single_clues(np.where(free, np.int8(Tile.COVERED), tiles))
        safe, mined = cells_of(free & ~possible), cells_of(free & certain)
        for cells, right in (safe, False), (mined, True):
            if len(cells) > 1 and right not in self._flags.values():
                self._flag(cells.pop(0), right)
        guesses = cells_of(free & possible & ~certain)
        if safe or not guesses:
            return safe[:_BATCH] or mined[:1]
        return [guesses[self._rng.integers(len(guesses))]]

    def _flag(self, cell: Cell, right: bool) -> None:
        self._flags[cell] = right
        if self._labels.flags_work and self._board.try_cells([cell], Button.SECONDARY):
            self._labels.note(self._board.clusters[cell], Tile.FLAG)
