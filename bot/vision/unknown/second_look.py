"""The model's word on the cells that a skin matches loosely. Even a pen mark has a nearest template."""

import numpy as np

from bot.board.position import Mask, Tile, Tiles
from bot.support.images import Pixels
from bot.vision.check.consistency import FEWEST_KIN
from bot.vision.grid.lattice import TILE, Floats, Indices, Lattice
from bot.vision.match.features import INSET
from bot.vision.match.fitting import Fit
from bot.vision.match.templates import MATCH, RARITY
from bot.vision.model.close_up import digit_evidence
from bot.vision.unknown.board import costs_of
from bot.vision.unknown.labelling import DIGITS, Labels, label_cells

_COPY_COST = 0.9  # no dab of a pen gets down to this


def with_second_look(image: Pixels, fit: Fit, doubts: Mask) -> Fit:
    """Each such cell is read by the skin and the model together: a cost counts as a logarithm of odds."""
    costs, tiles = fit.costs - RARITY, fit.costs.argmin(axis=2).astype(np.int8)
    is_its_game = bool(fit.counter or fit.skin.learned)  # a flat skin resembles many games
    if not (loose := doubts | ~(fit.lined & _close_matches(costs, tiles) & is_its_game)).any():
        return fit
    odds = np.maximum(MATCH - costs, 0)
    odds[..., [0, Tile.COVERED]] /= 1 if is_its_game else 2
    odds[..., Tile.FLAG :] += MATCH / 2 * (costs[..., Tile.FLAG :] < _COPY_COST)  # the skin's very icon
    labels = label_cells(image, fit.lattice, odds)
    labels = labels._replace(marked=_marks(labels, costs, is_its_game))
    labels.marked.flat[_drawn_digits(image, fit.lattice, labels.tiles, costs)] = True
    loose &= ~(doubts & labels.marked & (_cost_as(costs, tiles) < _COPY_COST))  # the skin guesses better
    # Games differ in how they show the mine that went off and a wrong flag, and the skin knows its own.
    lost = (tiles >= Tile.MINE) & (labels.tiles >= Tile.MINE) & ~labels.marked & ~doubts
    loose &= ~(lost & (lost.sum() >= FEWEST_KIN))
    return fit._replace(
        costs=np.where(loose[..., None], costs_of(labels), fit.costs), strange=fit.strange & ~labels.sure
    )


def with_flags_checked(image: Pixels, fit: Fit) -> Fit:
    """For a screen, whose doubts pass. A mark that is taken for a flag would spoil the total for good."""
    is_poor = (fit.costs.argmin(axis=2) == Tile.FLAG) & (fit.costs[..., Tile.FLAG] > _COPY_COST)
    return with_second_look(image, fit, np.zeros_like(is_poor)) if (is_poor & ~fit.unmatched).any() else fit


def _drawn_digits(image: Pixels, lattice: Lattice, tiles: Tiles, costs: Floats) -> Indices:
    """One that the skin does not match needs more than its colour: a digit's shape, on an opened cell."""
    if not len(odd := np.flatnonzero((digits := np.isin(tiles, DIGITS)) & (_cost_as(costs, tiles) >= MATCH))):
        return odd
    is_drawn = digit_evidence(lattice.tiles(image, odd, 2 * TILE)).argmax(axis=1) != tiles.flat[odd]
    if Tile.COVERED in tiles:
        grounds = lattice.tiles(image)[:, :, [*range(INSET), *range(-INSET, 0)]].astype(np.float32)
        closed, opened = (
            np.abs(grounds[odd] - np.median(grounds[kind.ravel()], axis=0)).mean(axis=(1, 2, 3))
            for kind in (tiles == Tile.COVERED, digits)
        )
        is_drawn |= 2 * closed < opened
    return np.asarray(odd[is_drawn])


def _cost_as(costs: Floats, tiles: Tiles) -> Floats:
    return np.take_along_axis(costs, tiles[..., None], 2)[..., 0]


def _close_matches(costs: Floats, tiles: Tiles) -> Mask:
    """Re-saving makes all the cells of one number match a little worse. Alike icons may be alike marks."""
    cost, usual = _cost_as(costs, tiles), np.zeros(len(RARITY))
    for tile in np.flatnonzero(np.bincount(tiles.ravel())[: Tile.FLAG] >= FEWEST_KIN):
        usual[tile] = np.median(cost[tiles == tile])
    return np.asarray(cost < np.minimum(usual[tiles] + _COPY_COST, MATCH / 2))


def _marks(labels: Labels, costs: Floats, is_its_game: bool) -> Mask:
    """A poor flag or mine is a mark, unless there are many. The skin's icon is none, nor a likely ?."""
    tiles = labels.tiles
    cost, flags = _cost_as(costs, tiles), tiles == Tile.FLAG
    has_their_flag = 2 * (cost[flags] < _COPY_COST).sum() >= flags.sum()
    has_their_flag |= is_its_game and flags.sum() < FEWEST_KIN  # so few may be pointers
    is_its_icon = (tiles > Tile.COVERED) & (cost < np.where(tiles == Tile.QUESTION, MATCH / 2, _COPY_COST))
    mines = tiles >= Tile.MINE
    suspect = (flags & has_their_flag) | (mines & (mines.sum() < FEWEST_KIN))
    return np.asarray((labels.marked & ~is_its_icon) | (suspect & (cost > MATCH / 2)))
