"""What each cell of an unknown look shows. The model proposes, and the rules must allow it.

Alike cells are labelled together, and a label is sure only if its chance reaches the fitted threshold.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bot.board.position import Mask, Tile, Tiles, count_around
from bot.support.images import Pixels
from bot.vision.check.consistency import FEWEST_KIN, beside, contradictions
from bot.vision.grid.lattice import TILE, Floats, Lattice
from bot.vision.grid.lines import widened
from bot.vision.model.close_up import digit_evidence
from bot.vision.model.network import NO_CELL, Chances, calibration, chances_of, flattened, softmax
from bot.vision.unknown.tile_clusters import UNSEEN, Clusters, TileClusters, first_alike

OPEN = -1  # in place of a tile, for a cell whose meaning is not settled
DIGITS = range(1, 9)
MARGIN = 2  # cells of its surroundings that the model is shown with a board
_FAULT, _UNLIKELY = 4.0, -7.0  # as logarithms: the odds against a broken rule, and a chance not worth a try
_FEW_FAULTS = 0.04  # of many numbers or cells, since some may be misread
_BLANKS = 0, int(Tile.COVERED)
_MOST_WEIGHED = 60
_MANY, _OTHER_SHADE = 0.15, 20  # a share of the cells, and levels


class Labels(NamedTuple):
    """For each cell, or for each cluster."""

    chances: Floats  # of each tile, once the rules have been heard
    marked: Mask  # drawn on or hidden

    @property
    def tiles(self) -> Tiles:
        return np.asarray(self.chances.argmax(axis=-1), np.int8)

    @property
    def sure(self) -> Mask:
        return np.asarray((self.chances.max(axis=-1) >= calibration().sure) & ~self.marked)

    @property
    def settled(self) -> Tiles:
        """OPEN where unsure."""
        return np.where(self.sure, self.tiles, np.int8(OPEN))


def label_cells(image: Pixels, lattice: Lattice, odds: Floats | None = None) -> Labels:
    """The cells of a board whose place is known, in any look and at any stage of a game.

    `odds` are the logarithms of what else speaks for each tile. They take the place of a close look.
    """
    wide = widened(lattice, MARGIN, image)
    if (board := wide.cells_of(lattice)).area < lattice.cells:
        wide, board = lattice, lattice.cells_of(lattice)
    return labels_of(chances_of(flattened(image, wide)).part(board.slices), image, lattice, odds)


def labels_of(chances: Chances, image: Pixels, lattice: Lattice, odds: Floats | None = None) -> Labels:
    """From the model's view of the board on this lattice."""
    pictures = lattice.tiles(image)
    firsts = first_alike(pictures, None if odds is None else odds.argmax(axis=2).ravel())
    kinds = np.unique(firsts, return_inverse=True)[1].reshape(lattice.shape)
    of_its_kind = _means(chances.marked[..., None], kinds, kinds.max() + 1)[kinds, 0]
    marked = np.maximum(chances.marked, of_its_kind) >= calibration().marked
    scores = np.log(chances.tiles)
    scores[..., Tile.QUESTION] -= _FAULT / 2  # they are far rarer in real games than in training
    if odds is not None:
        scores = scores[..., :NO_CELL].clip(_UNLIKELY) + odds
    elif not marked.all():
        side = TILE if lattice.pitch < TILE else 2 * TILE
        scores[~marked] += digit_evidence(lattice.tiles(image, np.flatnonzero(~marked), side))
    own = _evidence(scores, marked)
    # A cell that is plainly something else than its kind has been grouped wrongly, as small digits may be.
    theirs, ours = _means(own, kinds, kinds.max() + 1).argmax(axis=1)[kinds], own.argmax(axis=2)
    stray = np.take_along_axis(own, theirs[..., None], 2)[..., 0] < _UNLIKELY
    apart = stray & np.isin(ours, DIGITS)
    kinds = np.unique(kinds * NO_CELL + ours * apart, return_inverse=True)[1].reshape(lattice.shape)
    together = _weighed(_means(own, kinds, kinds.max() + 1), np.where(marked, UNSEEN, kinds), {})[kinds]
    together[stray & ~apart] = (together + softmax(own))[stray & ~apart] / 2
    covered = (best := together.argmax(axis=2)) == Tile.COVERED
    if odds is None and 0 not in best and _are_two_things(pictures[covered.ravel()]):
        together[covered] /= 2  # one of them is the zeros, which no rule would give away
    labels = Labels(_like_their_middles(Labels(together, marked), pictures), marked)
    _settle_the_mines(labels, kinds)
    flags, mines = labels.tiles == Tile.FLAG, labels.tiles >= Tile.MINE
    if marked.any() and mines.sum() < FEWEST_KIN:  # a dot of the same pen, which would prove cells safe
        marked |= mines
    hints = marked & (labels.tiles >= Tile.COVERED) & (labels.chances[..., Tile.FLAG] > np.exp(_UNLIKELY))
    if (
        hints.sum() >= FEWEST_KIN * max(int((flags & ~marked).sum()), 1)
        and (flags & labels.sure).sum() < FEWEST_KIN
    ):
        # They are a solver's dots or crosses, and what passes for flags is more of them.
        marked |= flags
        labels.chances[flags] = np.arange(NO_CELL) == Tile.COVERED
    return labels


def _like_their_middles(labels: Labels, pictures: Pixels) -> Floats:
    """A frame or a neighbour may show on a cell's rim. Its middle rules out what no sure cell like it is."""
    kinds = first_alike(pictures, rims=False).reshape(labels.marked.shape)
    met = np.zeros((kinds.size, NO_CELL), np.bool_)
    met[kinds[labels.sure], labels.tiles[labels.sure]] = True
    met[:, _BLANKS] = met[:, _BLANKS].any(axis=1, keepdims=True)  # these may differ by their rims alone
    kept = labels.chances * met[kinds]
    share = kept.sum(axis=2, keepdims=True)
    return np.where(share > 0.5, kept / share.clip(0.5), labels.chances)


def _settle_the_mines(labels: Labels, kinds: Clusters) -> None:
    """Those of the commonest kind did not go off, unless there is just one. Among them, one has."""
    chances, marked = labels
    either = chances[..., Tile.MINE] + chances[..., Tile.EXPLODED]
    if not (mines := either > 0.5).any():
        return
    usual = mines & (kinds == np.bincount(kinds[mines]).argmax())
    if usual.sum() > 1 or mines.sum() == 1:
        chances[usual, Tile.MINE : Tile.EXPLODED + 1] = 0
        chances[usual, Tile.MINE if usual.sum() > 1 else Tile.EXPLODED] = either[usual]
    hit = labels.tiles == Tile.EXPLODED
    if hit.sum() == 1 and np.count_nonzero(usual & labels.sure) >= FEWEST_KIN:
        chances[hit], marked[hit] = np.arange(NO_CELL) == Tile.EXPLODED, False


def decipher(
    album: TileClusters,
    boards: Sequence[Clusters],
    known: Mapping[int, int] = {},
    opened: Collection[int] = (),
) -> Tiles:
    """What each cluster shows on these boards, or OPEN. One more OPEN at the end is for UNSEEN.

    The game may have shown what some clusters mean, and that others are numbers.
    """
    seen = [chances_of(_mosaic(album.pictures[board])) for board in boards]
    clusters, count = np.concatenate([board.ravel() for board in boards]), len(album.pictures)
    own = [
        _evidence(
            np.log(each.tiles) + album.digits[board],
            each.marked >= calibration().marked,
        )
        for each, board in zip(seen, boards, strict=True)
    ]
    evidence = _means(np.concatenate([each.reshape(-1, NO_CELL) for each in own]), clusters, count)
    marked = _means(np.concatenate([each.marked.reshape(-1, 1) for each in seen]), clusters, count)[:, 0]
    marked[[*known, *opened]] = 0
    numbers = list(opened)  # they need not look like digits, so the rules may choose any
    evidence[numbers] = np.maximum(evidence[numbers], np.log(album.glyphs[numbers, :NO_CELL])).clip(
        _UNLIKELY + 1
    )
    evidence[numbers, Tile.COVERED :] = -np.inf
    height = max(len(board) for board in boards)
    row = np.hstack(
        [np.pad(each, [(0, height - len(each)), (0, 1)], constant_values=UNSEEN) for each in boards]
    )
    labels = Labels(_weighed(evidence, row, known), marked >= calibration().marked)
    cells = clusters[clusters != UNSEEN]
    _settle_the_mines(each_cell := Labels(labels.chances[cells], labels.marked[cells]), cells)
    meaning = np.append(labels.settled, np.int8(OPEN))
    meaning[cells] = each_cell.settled
    meaning[list(known)] = list(known.values())
    return meaning


def _mosaic(cells: Pixels) -> Pixels:
    return cells.swapaxes(1, 2).reshape(len(cells) * TILE, -1, 3)


def _evidence(scores: Floats, marked: Mask) -> Floats:
    """The logarithm of each tile's chance, given that this is a cell."""
    evidence = np.log(softmax(scores[..., :NO_CELL]))
    tiles = np.where(marked, OPEN, evidence.argmax(axis=2))
    far = (tiles >= Tile.COVERED) & (count_around(np.isin(tiles, DIGITS)) == 0)
    # A loss shows mines away from the numbers too, where nobody plants flags.
    if np.count_nonzero(far & (mines := tiles == Tile.MINE)) >= FEWEST_KIN:
        evidence[mines, Tile.MINE] += _FAULT / 2
    elif mines.sum() >= FEWEST_KIN and not (far & (tiles >= Tile.MINE)).any():
        evidence[mines, Tile.FLAG] += min(_MANY * far.sum(), 3 * _FAULT)
    return np.asarray(np.log(softmax(evidence)), np.float32)


def _are_two_things(blanks: Pixels) -> bool:
    """Whether many of them look nothing like the others, so that they can hardly all mean the same."""
    if len(blanks) < FEWEST_KIN / _MANY:
        return False
    rows = blanks[:, ::2, ::2].reshape(len(blanks), -1).astype(np.float32)
    gaps = np.abs(rows - np.median(rows, axis=0)).mean(axis=1)
    # The shades of a gradient fill the way between, and a checkerboard's squares differ by little.
    near, far = np.quantile(gaps, (0.5, 1 - _MANY))
    between = (gaps > near + (far - near) / 3) & (gaps < far - (far - near) / 3)
    return bool(far > near + _OTHER_SHADE and between.mean() < _FEW_FAULTS)


def _faults(tiles: Tiles) -> int:
    """Numbers that fit no layout, and closed cells that a 0 would have opened. It may be part of a board.

    Once no cell is left covered, a number with too many flags counts too.
    """
    tiles = np.pad(tiles, 1, constant_values=OPEN)
    closed = (tiles >= Tile.COVERED) & (tiles < Tile.WRONG_FLAG)
    broken = contradictions(tiles, tiles == OPEN) | (closed & beside(tiles == 0))
    if Tile.COVERED not in tiles:
        broken |= (tiles > 0) & (count_around(tiles == Tile.FLAG) > tiles)
    return int(np.count_nonzero(broken) + count_around(tiles == 0)[closed].any())


def _means(values: Floats, kinds: Clusters, count: int) -> Floats:
    seen, sums = kinds != UNSEEN, np.zeros((count, values.shape[-1]), np.float32)
    np.add.at(sums, kinds[seen], values[seen])
    return np.asarray(sums / np.bincount(kinds[seen], minlength=count).clip(1)[:, None], np.float32)


def _weighed(evidence: Floats, board: Clusters, known: Mapping[int, int]) -> Floats:
    """Each kind's chances, with a price on each rule that a tile would break."""
    evidence = evidence.copy()
    evidence[list(known)] = np.where(np.arange(NO_CELL) == np.c_[list(known.values())], 0, -np.inf)
    counts = np.bincount(board[board != UNSEEN], minlength=len(evidence))
    chances, meaning = softmax(evidence), np.append(evidence.argmax(axis=1), OPEN).astype(np.int8)
    rivals = (np.log(chances) > _UNLIKELY) & (counts > 0)[:, None]
    unsure = chances.max(axis=1) < calibration().sure
    meaning[:-1][unsure] = OPEN
    order = np.lexsort((-counts, ~unsure))

    def weigh(kind: int) -> float:
        """Returns the faults that are left whatever it is, as a share of its cells."""
        meaning[kind], faults = OPEN, np.zeros(NO_CELL, np.float32)
        excused = _faults(meaning[board]) + int(_FEW_FAULTS * counts[kind])
        for tile in np.flatnonzero(rivals[kind]):
            meaning[kind] = tile
            faults[tile] = max(_faults(meaning[board]) - excused, 0)
        fewest = faults[rivals[kind]].min()
        chances[kind] = softmax(evidence[kind] - _FAULT * (faults - fewest) * rivals[kind])
        meaning[kind] = chances[kind].argmax() if chances[kind].max() >= calibration().sure else OPEN
        return float((fewest - 1) / counts[kind])

    for kind in order[rivals[order].sum(axis=1) > 1][:_MOST_WEIGHED]:
        weigh(kind)
    for kind in order[counts[order] > 1][:_MOST_WEIGHED]:
        if _faults(meaning[board]) <= 1:
            break
        if kind not in known and meaning[kind] not in (Tile.FLAG, Tile.QUESTION) and weigh(kind) > _MANY:
            chances[kind], meaning[kind] = chances[kind] / 2, OPEN  # nothing that it looks like will do
    return chances
