"""Working out what each cluster of an unknown skin means, from its shape and from the rules.

Shape proposes and the rules dispose. Clusters of one kind are labelled together, and a label is sure only
if no other comes near it.
"""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from bot.board.position import Mask, Tile, Tiles, count_around
from bot.vision.check.consistency import contradictions, single_clues
from bot.vision.grid.lattice import Floats, Indices
from bot.vision.unknown.appearance import PLAINLY, Appearance
from bot.vision.unknown.grounds import Grounds, blank_cells, is_usual_size
from bot.vision.unknown.shapes import TILE_OF_SHAPE, Shape, softmax
from bot.vision.unknown.tile_clusters import UNSEEN, Clusters

OPEN = -1  # in place of a tile, for a cluster whose meaning is not settled
DIGITS = range(1, 9)
_GAP = UNSEEN - 1  # in place of a cluster, between two boards
_MAX_BLANK_KINDS, _MAX_INKED_KINDS = 4, 40  # the commonest are weighed; the rest stay unsure
_SAME_KIND, _SAME_GLYPH, _SAME_INK = 0.75, 0.93, 0.9  # correlations
_FEW = 3  # cells; fewer may be a pointer's doing
_FAULT_SHARE = 0.04  # of a kind's cells; a pointer or a stray line spoils a few
_SURE = 0.95
# Evidence, as logarithms of odds.
_FAULT, _OUT_OF_PLACE, _TAKEN, _LEAST_LIKELY = 5.0, 5.0, 6.0, -9.0
_FIT, _MOST_FOR_FIT = 1.0, 4.0
_CELLS_PER_FAULT = 8


class Meanings(NamedTuple):
    """For each cluster, the likeliest tile, and whether there is evidence for it."""

    tiles: Tiles
    sure: Mask

    @property
    def settled(self) -> Tiles:
        """OPEN where unsure, and once more at the end, for UNSEEN to index."""
        return np.append(np.where(self.sure, self.tiles, OPEN), OPEN).astype(np.int8)


def decipher(cells: Appearance, boards: Sequence[Clusters], known: Mapping[int, int] = {}) -> Meanings:
    """What each cluster shows on these boards, given those that are `known` already."""
    return _Decipherer(cells, _side_by_side(boards), known).run()


class _Decipherer:
    def __init__(self, cells: Appearance, clusters: Clusters, known: Mapping[int, int]) -> None:
        self._cells, self._clusters, self._known = cells, clusters, known
        count = len(cells.face)
        self._counts = np.bincount(clusters[clusters >= 0], minlength=count)
        self._blank = blank_cells(cells, self._counts)
        self._usual_size = is_usual_size(cells, self._counts)
        self._grounds = Grounds(cells, clusters, self._blank)
        # Two more entries, which the negative clusters index. A gap holds no mine, like a wrong flag.
        self._tiles: Tiles = np.array([*[OPEN] * count, Tile.WRONG_FLAG, OPEN], np.int8)
        self._sure = np.zeros(count, np.bool_)
        self._settle(list(known), list(known.values()))
        self._unknown = ~self._sure & (self._counts > 0)

    def run(self) -> Meanings:
        kinds = self._inked_kinds()
        for kind in kinds:
            chances = self._chances(kind)
            if chances.max() > PLAINLY and chances.argmax() <= Shape.FLAG:
                self._tiles[kind] = TILE_OF_SHAPE[chances.argmax()]
        self._settle_blanks()
        self._settle_pattern(kinds)
        # The first round's labels narrow down the second's.
        for kind in [kind for kind in kinds if not self._sure[kind].any()][:_MAX_INKED_KINDS] * 2:
            self._settle_inked(kind)
        self._settle_loss()
        self._settle_odd_flag(kinds)
        tiles = self._tiles[:-2]
        return Meanings(np.where(tiles == OPEN, np.int8(Tile.COVERED), tiles), self._sure)

    def _settle(self, clusters: Indices | list[int], tiles: int | list[int]) -> None:
        self._tiles[clusters], self._sure[clusters] = tiles, True

    def _those(self, *tiles: int) -> Indices:
        return np.flatnonzero(np.isin(self._tiles[:-2], tiles))

    def _count(self, clusters: Indices) -> int:
        return int(self._counts[clusters].sum())

    # Blank cells

    def _settle_blanks(self) -> None:
        """Choose one kind for the zeros and one for the covered cells. Others must resemble one of them."""
        kinds = self._grounds.kinds(np.flatnonzero(self._blank & (self._unknown | self._sure)))
        for kind in kinds:
            if len(given := set(self._tiles[kind].tolist()) - {OPEN}) == 1:
                self._settle(kind, given.pop())
        kinds = sorted((kind[~self._sure[kind]] for kind in kinds), key=self._count, reverse=True)
        nothing = np.array([], np.intp)
        pairs = permutations([nothing, nothing, *[kind for kind in kinds if len(kind)][:_MAX_BLANK_KINDS]], 2)
        ranked = sorted(((self._merit(*pair), *pair) for pair in pairs), key=lambda entry: -entry[0])
        merit, zeros, covered = ranked[0]
        if not any(other == merit and len(swapped) and swapped is covered for other, swapped, _ in ranked):
            self._settle(zeros, 0)
            self._settle(covered, Tile.COVERED)
        self._settle_other_blanks()

    def _merit(self, zeros: Indices, covered: Indices) -> float:
        """How many cells it explains to read these kinds so, less a price for each fault."""
        trial = self._tiles.copy()
        trial[zeros], trial[covered] = 0, Tile.COVERED
        zero_gap, covered_gap = (self._gap_to_digits(kind) for kind in (zeros, covered))
        if len(zeros) and zero_gap > 2 and self._count(zeros) < _FEW:
            return -np.inf  # a covered cell under the pointer is just as lonely
        if covered_gap < 1 and covered_gap < zero_gap:
            return -np.inf  # on paper, as in a sudoku, blanks and digits share one ground
        like_digits = len(zeros) > 0 and zero_gap < min(covered_gap, 2)
        # Blanks that the digits can spare are zeros; with no digits, the game has not begun.
        spared = len(zeros) > 0 if np.isfinite(min(zero_gap, covered_gap)) else len(covered) > 0
        explained = self._count(zeros) + self._count(covered)
        return explained - _CELLS_PER_FAULT * self._faults(trial) + like_digits / 2 + spared / 4

    def _gap_to_digits(self, kind: Indices) -> float:
        """How far most digits' ground is from this kind's."""
        digits = self._those(*DIGITS)
        gaps = np.repeat(self._grounds.gap_beside_ink(digits, kind), self._counts[digits])
        return float(np.median(gaps)) if len(gaps) else np.inf

    def _settle_other_blanks(self) -> None:
        """A rim depends on the cells beside it, so the right face and the right neighbours will do."""
        others = np.flatnonzero(self._blank & self._unknown & ~self._sure)
        classes = {tile: self._those(tile) for tile in (0, Tile.COVERED)}
        gaps = {tile: self._grounds.gaps(others, members) for tile, members in classes.items()}
        whole = {tile: gap.max(axis=0).min(axis=1, initial=np.inf) for tile, gap in gaps.items()}
        inner = {tile: gap[:2].max(axis=0).min(axis=1, initial=np.inf) for tile, gap in gaps.items()}
        for tile, rival in permutations(classes):
            apart = ~np.isin(others, self._clusters[self._beside(classes[rival])])
            clear = (inner[tile] < 1.5) & (
                (inner[rival] > 2 * inner[tile] + 1) | (whole[rival] > 2 * whole[tile])
            )
            self._tiles[others[apart & (whole[tile] < whole[rival])]] = tile
            self._settle(others[apart & clear], tile)

    def _settle_pattern(self, kinds: list[Indices]) -> None:
        """Where no blank is covered, the commonest picture is, unless it lies just where the mines must."""
        pictures = [kind for kind in kinds if self._tiles[kind[0]] == OPEN]
        if pictures and not len(self._those(Tile.COVERED)):
            as_covered, as_mines = (self._faults_as(pictures[0], tile) for tile in (Tile.COVERED, Tile.MINE))
            if as_covered < as_mines or not len(self._those(*DIGITS)):
                self._settle(pictures[0], Tile.COVERED)

    # Cells with ink

    def _inked_kinds(self) -> list[Indices]:
        """Clusters of one shape and ink. Kinds, and the clusters in each, come commonest first."""
        cells, kinds = self._cells, []
        left = np.flatnonzero(~self._blank & self._unknown)
        left = left[np.argsort(-self._counts[left], kind="stable")]
        inks = cells.ink / (np.linalg.norm(cells.ink, axis=1, keepdims=True) + 1e-6)
        shapes = cells.chances.argmax(axis=1)
        while len(left):
            needed = np.where(shapes[left] == shapes[left[0]], _SAME_KIND, _SAME_GLYPH)
            alike = (cells.glyph[left] @ cells.glyph[left[0]] > needed) & (
                inks[left] @ inks[left[0]] > _SAME_INK
            )
            alike &= self._usual_size[left] == self._usual_size[left[0]]
            alike[0] = True
            kinds.append(left[alike])
            left = left[~alike]
        return sorted(kinds, key=self._count, reverse=True)

    def _chances(self, kind: Indices) -> Floats:
        return softmax(np.average(np.log(self._cells.chances[kind]), axis=0, weights=self._counts[kind]))

    def _settle_inked(self, kind: Indices) -> None:
        self._tiles[kind], self._sure[kind] = OPEN, False
        belief = softmax(self._evidence(kind))
        shape, cells = int(belief.argmax()), self._cells
        self._tiles[kind] = TILE_OF_SHAPE[int(belief[: Shape.OTHER].argmax())]
        if shape != Shape.OTHER and belief[shape] > _SURE:
            typical = cells.glyph[kind] @ cells.glyph[kind[0]] > _SAME_GLYPH
            self._sure[kind] = typical | (cells.chances[kind, shape] > PLAINLY)
        elif shape == Shape.OTHER and self._tiles[kind[0]] > Tile.FLAG:
            self._tiles[kind] = Tile.FLAG

    def _evidence(self, kind: Indices) -> Floats:
        """For each shape, from the model, from the rules, and from what the other kinds are."""
        evidence = np.maximum(np.log(self._chances(kind)), _LEAST_LIKELY)
        count, first = self._count(kind), kind[:1]
        numbers = self._count(kind[np.isin(kind, self._clusters[self._beside(self._those(0))])]) >= _FEW
        opened = np.concatenate(
            [self._those(0), np.intersect1d(self._those(*DIGITS), np.flatnonzero(self._sure))]
        )
        to_opened, to_covered = (
            self._grounds.gap_beside_ink(first, those)[0] for those in (opened, self._those(Tile.COVERED))
        )
        if to_covered < min(2, to_opened / 2):
            evidence[: Shape.FLAG] -= _OUT_OF_PLACE
        if to_opened < min(2, to_covered / 2) and np.isfinite(to_covered):
            evidence[[Shape.FLAG, Shape.QUESTION]] -= _OUT_OF_PLACE / 2
        if not self._usual_size[kind[0]]:
            evidence[: Shape.FLAG] -= _OUT_OF_PLACE
        # Something else would seldom obey the rules time after time.
        evidence[: Shape.FLAG] += min(_FIT * (count - 1), _MOST_FOR_FIT)
        before = self._faults(self._tiles)
        for shape, tile in enumerate(TILE_OF_SHAPE):
            if evidence[shape] > _LEAST_LIKELY or numbers:
                faults = self._faults_as(kind, tile) - before - int(_FAULT_SHARE * count)
                evidence[shape] -= _FAULT * max(faults, 0) + _TAKEN * self._is_taken(tile, kind)
        return evidence

    def _is_taken(self, tile: int, kind: Indices) -> bool:
        """Whether more cells of quite another shape are this tile already. Mines do come in several."""
        others = self._those(tile)
        if tile == Tile.MINE or self._count(others[self._sure[others]]) <= self._count(kind):
            return False
        return bool((self._cells.glyph[others] @ self._cells.glyph[kind[0]]).max() < _SAME_GLYPH)

    def _settle_loss(self) -> None:
        """Some games mark cells with a dot or a cross, so a loss needs more evidence than a shape."""
        mines, crosses, flags = (
            np.setdiff1d(self._those(tile), list(self._known)).astype(np.intp)
            for tile in (Tile.MINE, Tile.WRONG_FLAG, Tile.FLAG)
        )
        sure = mines[self._sure[mines]]
        uncovered = self._grounds.gap_beside_ink(sure, self._those(Tile.COVERED)) > 2
        remote = np.isin(self._clusters, sure) & ~self._beside(self._those(*DIGITS))
        if not (len(sure) and (uncovered.any() or remote.any() or self._sure[flags].any())):
            self._tiles[[*mines, *crosses]], self._sure[[*mines, *crosses]] = Tile.FLAG, False
            return
        # The mine that went off is the only one shown, or has a colour of its own.
        colours = np.hstack([self._cells.face, self._cells.face + self._cells.ink])[mines]
        usual = np.median(np.repeat(colours, self._counts[mines], axis=0), axis=0)
        odd = mines[np.abs(colours - usual).max(axis=1) > 30] if self._count(mines) > 1 else mines
        self._tiles[odd] = Tile.EXPLODED
        self._sure[odd] &= self._count(odd) == 1

    def _settle_odd_flag(self, kinds: list[Indices]) -> None:
        """Where mines have a shape of their own, an icon that lies on proven mines is the flag."""
        if not self._sure[self._those(Tile.MINE)].any() or self._sure[self._those(Tile.FLAG)].any():
            return
        tiles = self._tiles[self._clusters]
        certain = single_clues(tiles, tiles == OPEN)[1]
        for kind in kinds:
            cells = np.isin(self._clusters, kind)
            if self._tiles[kind[0]] == Tile.FLAG and certain[cells].sum() >= max(_FEW, cells.sum() / 3):
                self._settle(kind, Tile.FLAG)

    # The rules

    def _beside(self, clusters: Indices) -> Mask:
        return count_around(np.isin(self._clusters, clusters)) > 0

    def _faults_as(self, kind: Indices, tile: int) -> int:
        trial = self._tiles.copy()
        trial[kind] = tile
        return self._faults(trial)

    def _faults(self, meaning: Tiles) -> int:
        """Numbers that fit no layout, and closed cells that a 0 would have opened."""
        tiles = meaning[self._clusters]
        unopened = (tiles >= Tile.COVERED) & (tiles < Tile.WRONG_FLAG) & (count_around(tiles == 0) > 0)
        return int(np.count_nonzero(contradictions(tiles, tiles == OPEN) | unopened))


def _side_by_side(boards: Sequence[Clusters]) -> Clusters:
    """All boards as one, with gaps between them."""
    height = max(len(board) for board in boards)
    return np.hstack(
        [np.pad(board, [(0, height - len(board)), (0, 1)], constant_values=_GAP) for board in boards]
    )
