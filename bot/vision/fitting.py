"""Fitting a skin to a grid: which skin, under what tint, and exactly where."""

from typing import NamedTuple

import numpy as np

from bot.board.position import Tile
from bot.geometry import Box
from bot.images import Pixels
from bot.vision.features import LUMA, Features, describe
from bot.vision.grids import MIN_SIDE, Grid, blocks
from bot.vision.lattice import TILE, Axis, Floats, Indices, Lattice
from bot.vision.skins import Skin
from bot.vision.templates import MATCH, NO_TINT, Templates, inked

_SAMPLE = 48  # cells that choose the skin
_MAX_MISFIT = 5.0  # their mean cost, at most, before the lattice is trued
_MAX_TYPICAL_COST = 3.2  # and their median afterwards
_MIN_INK_MATCHED = 0.6
_DARK = 24  # a channel darker than this tells nothing about a tint
_MAX_SHIFT = 3  # of TILE


class Fit(NamedTuple):
    """A skin on a lattice, with each cell's cost as each tile."""

    skin: Skin
    templates: Templates  # tinted like the picture
    lattice: Lattice
    costs: Floats  # rows x cols x tiles


def fit_skin(image: Pixels, grid: Grid, skins: list[Skin]) -> Fit | None:
    """The skin that reads the grid, on as much of the grid as is a board; None if there is none."""
    lined = np.flatnonzero(grid.lined)
    sample = np.random.default_rng(0).permutation(lined)[:_SAMPLE]
    tiles = grid.lattice.tiles(image, sample)
    cells = describe(tiles)
    trials = [(*_best_tint(cells, skin.templates), skin) for skin in skins]
    misfit, tint, skin = min(trials, key=lambda trial: trial[0])
    if misfit > _MAX_MISFIT:
        return None
    templates = skin.templates.tinted(tint)
    lattice = _trued(
        grid.lattice, sample, tiles, templates.pictures[templates.each_cost(cells).argmin(axis=1)]
    )
    distinct, index = _distinct(lattice.tiles(image))
    cells = describe(distinct)
    costs = templates.costs(cells)[index].reshape(*lattice.shape, -1)
    board = _extent(costs, grid)
    if board is None:
        return None
    best, busy = (
        costs.min(axis=2)[board.slices],
        (inked(cells) == 1)[index].reshape(lattice.shape)[board.slices],
    )
    seen = grid.lined[board.slices]
    if np.median(best[seen]) > _MAX_TYPICAL_COST:
        return None
    if (best[seen & busy] >= MATCH).sum() > max((1 - _MIN_INK_MATCHED) * (seen & busy).sum(), 6):
        return None
    return Fit(skin, templates, lattice.part(board), costs[board.slices])


def _distinct(tiles: Pixels) -> tuple[Pixels, Indices]:
    """The different tiles, and for each tile its index among them."""
    firsts: dict[bytes, int] = {}
    owners = [firsts.setdefault(tile.tobytes(), number) for number, tile in enumerate(tiles)]
    kept, index = np.unique(owners, return_inverse=True)
    return tiles[kept], index


def _extent(costs: Floats, grid: Grid) -> Box | None:
    """The part of the grid that the skin's tiles span. Frames and neighbours drop out; dialogs stay in."""
    parts = blocks((costs.min(axis=2) < MATCH) & grid.lined)
    if not parts or min(parts[0].width, parts[0].height) < MIN_SIDE:
        return None
    board = parts[0]
    for part in parts:
        board = board.union(part)
    # A grid of nothing but blanks is a table or a wall, never a game.
    return board if (costs[board.slices].argmin(axis=2) >= Tile.COVERED).any() else None


def _best_tint(cells: Features, templates: Templates) -> tuple[float, Floats]:
    """The tint that brings the skin nearest to these cells, and the mean cost that is left."""
    form = templates.form_costs(cells)
    if form.min(axis=1).clip(max=MATCH).mean() > _MAX_MISFIT:
        return np.inf, NO_TINT

    def misfit(tint: Floats) -> float:
        best = (form + templates.colour_costs(cells, tint)).min(axis=1)
        return float(best.clip(max=MATCH).mean()) + _oddness(tint)

    commonest = cells.face[
        np.abs(cells.face[:, None] - cells.face).sum(axis=2).clip(max=40).sum(axis=1).argmin()
    ]
    guesses = [_ratio(commonest[None], face[None]) for face in templates.plain_faces]
    tint = min([NO_TINT, *(guess for guess in guesses if _oddness(guess) < _MAX_MISFIT)], key=misfit)
    nearest = (form + templates.colour_costs(cells, tint)).argmin(axis=1)
    tint = min(tint, _ratio(cells.face, templates.features.face[nearest]), key=misfit)
    return misfit(tint), tint


def _ratio(seen: Floats, drawn: Floats) -> Floats:
    ratios = np.where(drawn > _DARK, seen.clip(min=1) / drawn.clip(min=1), 1)
    return np.asarray(np.median(ratios, axis=0), np.float32)


def _oddness(tint: Floats) -> float:
    """The cost of believing in a tint. Screens are dimmed, washed out and warmed, but seldom cooled."""
    blue, green, red = np.log(tint)
    warmth = red - blue
    return float(
        (red / 0.35) ** 2
        + (warmth / (0.8 if warmth > 0 else 0.15)) ** 2
        + ((red - green - 0.42 * warmth) / 0.12) ** 2
    )


def _trued(lattice: Lattice, sample: Indices, seen: Pixels, drawn: Pixels) -> Lattice:
    """Move and stretch the lattice until the rims of the sampled cells lie where the skin has them."""
    rows, cols = np.divmod(sample, lattice.x.cells)
    seen_grey, drawn_grey = seen @ LUMA, drawn @ LUMA
    return Lattice(
        _trued_axis(lattice.x, cols, seen_grey.mean(axis=1), drawn_grey.mean(axis=1)),
        _trued_axis(lattice.y, rows, seen_grey.mean(axis=2), drawn_grey.mean(axis=2)),
    )


def _trued_axis(axis: Axis, places: Indices, seen: Floats, drawn: Floats) -> Axis:
    rim = np.abs(np.arange(TILE) - (TILE - 1) / 2) > TILE / 2 - 4
    drawn = (drawn - np.median(drawn, axis=1, keepdims=True)) * rim
    seen = seen - np.median(seen, axis=1, keepdims=True)
    if np.abs(drawn).max(axis=1).mean() < 12:
        return axis  # a look without rims
    shifts = np.arange(-_MAX_SHIFT, _MAX_SHIFT + 1)
    agreement = np.stack([(np.roll(seen, -shift, axis=1) * drawn).sum(axis=1) for shift in shifts], axis=1)
    first = places < axis.cells / 2
    if first.all() or not first.any():
        return axis
    low, high = (_peak(agreement[half].sum(axis=0)) * axis.pitch / TILE for half in (first, ~first))
    stretch = (high - low) / (places[~first].mean() - places[first].mean())
    return Axis(axis.start + low - stretch * (places[first].mean() + 0.5), axis.pitch + stretch, axis.cells)


def _peak(values: Floats) -> float:
    """Where a curve sampled around 0 is highest, between its samples."""
    top = int(values[1:-1].argmax()) + 1
    before, at, after = values[top - 1 : top + 2]
    return (
        top
        - len(values) // 2
        + float(np.clip((after - before) / (2 * (2 * at - before - after) + 1e-6), -1, 1))
    )
