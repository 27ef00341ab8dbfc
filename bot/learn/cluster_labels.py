"""What playing a game of unknown skin has shown about its clusters of alike tiles."""

import numpy as np

from bot.board.position import Mask, Tile, Tiles, count_around, unfinished_zeros
from bot.board.rules import Cell
from bot.vision.check.consistency import contradictions
from bot.vision.match.features import describe
from bot.vision.model.network import calibration
from bot.vision.unknown.labelling import DIGITS, OPEN, decipher
from bot.vision.unknown.tile_clusters import UNSEEN, Clusters, TileClusters

_SAME_SHAPE = 0.9
_SAME_FACE = 8  # levels
_FEWEST_MINES = 3


class ClusterLabels:
    def __init__(self, tile_clusters: TileClusters) -> None:
        self._tile_clusters = tile_clusters
        self._known: dict[int, int] = {}  # clusters whose meaning the game's behaviour has given away
        self._twins: dict[int, int] = {}  # clusters that a cell took on without changing its meaning
        self._opened: set[int] = set()  # clusters that came up in a game that went on
        self.boards: list[Clusters] = []
        self.totals: list[int] = []
        self.openings: list[bool] = []  # whether each first click opened more than its own cell
        self.flags_work = True

    def note(self, clusters: Clusters | int, tile: int) -> None:
        """Settle these clusters, but for those settled before."""
        for cluster in np.unique(clusters).tolist():
            if cluster != UNSEEN:
                self._known.setdefault(cluster, tile)

    def note_covered(self, clusters: Clusters) -> None:
        """Settle the covered clusters at the start of a trial game. The first may be in any state."""
        self.note(clusters[self.meaning(clusters)[clusters] == Tile.COVERED], Tile.COVERED)

    def note_still_covered(self, clusters: Clusters) -> None:
        """A covered cell can look a little different once its neighbours have opened."""
        unknown = np.unique(clusters[~self.covered(clusters) & (clusters != UNSEEN)])
        faces = describe(self._tile_clusters.pictures).face
        plain = faces[self.covered(np.arange(len(faces)))]
        alike = unknown[np.abs(faces[unknown, None] - plain).max(axis=2).min(axis=1) < _SAME_FACE]
        if set(alike.tolist()) - set(self._known):
            self.note(alike[self.meaning(clusters)[alike] == Tile.COVERED], Tile.COVERED)

    def note_opened(self, before: Clusters, after: Clusters) -> None:
        self._opened.update(after[self.covered(before) & ~self.covered(after)].tolist())
        self._opened.discard(UNSEEN)

    def note_twin(self, twin: int, cluster: int) -> None:
        if twin != cluster and UNSEEN not in (twin, cluster):
            self._twins.setdefault(int(twin), int(cluster))

    def covered(self, clusters: Clusters) -> Mask:
        plain = [cluster for cluster, tile in self._known.items() if tile == Tile.COVERED]
        lit = [twin for twin, cluster in self._twins.items() if cluster in plain and twin not in self._known]
        return np.isin(clusters, plain + lit)

    def meaning(self, current: Clusters | None = None) -> Tiles:
        """For each cluster; with OPEN once more at the end, for UNSEEN to index."""
        boards = self.boards if current is None else [*self.boards, current]
        meaning = decipher(self._tile_clusters, boards, self._known, self._opened)
        # What an icon means is for the game to show.
        meaning[np.setdiff1d(np.flatnonzero(meaning > Tile.COVERED), list(self._known))] = OPEN
        for twin, cluster in self._twins.items():
            if meaning[twin] == OPEN:
                meaning[twin] = meaning[cluster]
        return meaning

    def study_loss(self, before: Clusters, after: Clusters, clicked: Cell, flags: dict[Cell, bool]) -> None:
        """Name the clusters that only a lost game has. `flags` says of each flag whether it is on a mine."""
        meaning, was_covered = self.meaning(), self.covered(before)
        new = (after != before) & (after != UNSEEN) & (meaning[after] == OPEN)
        self._note_faded(before[new & ~was_covered], after[new & ~was_covered], meaning)
        revealed = np.unique(after[new & was_covered]).tolist()
        for cluster in revealed:
            tile = self._revealed_as(after == cluster, meaning[before], was_covered, cluster)
            if cluster == after[clicked]:
                self.note(cluster, Tile.EXPLODED if (after == cluster).sum() == 1 else Tile.MINE)
            elif tile is not None:
                self.note(cluster, tile)
        for cell, right in flags.items():
            if new[cell] and after[cell] not in revealed:
                self.note(int(after[cell]), Tile.FLAG if right else Tile.WRONG_FLAG)
        self._count_mines(before, after, flags)

    def _shows(self, *tiles: int) -> Mask:
        """The clusters that plainly show one of these tiles. Any blank shows a 0."""
        return np.asarray(self._tile_clusters.glyphs[:, tiles].max(axis=1) >= calibration().sure)

    def _note_faded(self, olds: Clusters, news: Clusters, meaning: Tiles) -> None:
        """Some games dim the numbers when they end."""
        glyphs, blanks = describe(self._tile_clusters.pictures).shape, self._shows(0)
        for old, new in set(zip(olds.tolist(), news.tolist(), strict=True)):
            blank = meaning[old] == 0 and blanks[new]
            if blank or (meaning[old] in DIGITS and glyphs[old] @ glyphs[new] > _SAME_SHAPE):
                self.note_twin(new, old)

    def _revealed_as(self, cells: Mask, tiles: Tiles, was_covered: Mask, cluster: int) -> int | None:
        """What covered cells turned into at the loss: mines, if the numbers have room for them."""
        blank, digit = self._shows(0)[cluster], self._shows(*DIGITS)[cluster]
        with_mines = np.where(cells, np.int8(Tile.MINE), tiles)
        if blank and cells.sum() > was_covered.sum() / 2:
            return Tile.COVERED if not unfinished_zeros(tiles, cells).any() else None
        if digit or contradictions(with_mines, with_mines == OPEN).any():
            return None
        return Tile.MINE if not blank or cells.sum() >= _FEWEST_MINES else None

    def _count_mines(self, before: Clusters, after: Clusters, flags: dict[Cell, bool]) -> None:
        """With every mine in view, each number can simply be counted, whatever its shape."""
        meaning = self.meaning()
        mines, opened = np.isin(meaning[after], (Tile.MINE, Tile.EXPLODED)), ~self.covered(before)
        for cell, right in flags.items():
            mines[cell], opened[cell] = right, False
        counts = count_around(mines)
        numbers = {
            cluster: set(counts[before == cluster].tolist()) for cluster in set(before[opened].tolist())
        }
        plain = self._shows(*DIGITS)
        agreed = all(
            len(seen) == 1 and (meaning[cluster] in (OPEN, *seen) or not plain[cluster])
            for cluster, seen in numbers.items()
        )
        if agreed and mines.sum() >= _FEWEST_MINES and (after != UNSEEN).all():
            self.totals.append(int(mines.sum()))
            for cluster, (number,) in numbers.items():
                self.note(cluster, number)
