"""Fitting a skin to a grid: which skin, under what tint, and exactly where."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from bot.board.position import Mask, Tile
from bot.geometry import Box
from bot.images import Pixels
from bot.vision.consistency import contradictions
from bot.vision.features import LUMA, Features, describe
from bot.vision.grids import MIN_SIDE, Grid, blocks
from bot.vision.lattice import TILE, Axis, Floats, Indices, Lattice
from bot.vision.skins import Skin
from bot.vision.templates import MATCH, NO_TINT, Templates

_SAMPLE = 48  # cells that choose the skin
_MAX_MISFIT = 5.0  # their mean cost, at most, before the lattice is trued
_CLOSE_COST, _MAX_BLANK_COST, _MAX_INKED_COST = 0.9, 1.7, 4.5  # medians, afterwards
_MAX_BROKEN = 0.2  # the share of numbers that may fit no layout
_POINTER_CELLS = 4
_SMALL_BOARD = 36  # cells; chance matches are this small, so such a board must match closely
_MAX_RIVALS, _RIVAL_MARGIN, _COUNTER_BONUS = 3, 1.5, 1.5
_BLANK_SPREAD, _INKED_SPREAD = 1.5, 3.0  # how far above the usual cost a good match lies
_MIN_GOOD = 0.17  # the share of good matches in a board's outermost lines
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
    sample = np.random.default_rng(0).permutation(np.flatnonzero(grid.lined))[:_SAMPLE]
    tiles = grid.lattice.tiles(image, sample)
    cells = describe(tiles)
    trials = sorted(
        ((*_best_tint(cells, skin.templates), skin) for skin in skins), key=lambda trial: trial[0]
    )
    rivals = []
    for misfit, tint, skin in trials[:_MAX_RIVALS]:
        if misfit < min(_MAX_MISFIT, trials[0][0] + _RIVAL_MARGIN):
            templates = skin.templates.tinted(tint)
            nearest = templates.pictures[templates.each_cost(cells).argmin(axis=1)]
            lattice = _trued(grid.lattice, sample, tiles, nearest)
            costs = templates.costs(describe(lattice.tiles(image, sample))).min(axis=1)
            rivals.append((float(costs.clip(max=MATCH).mean()) + _oddness(tint), skin, templates, lattice))
    if len(rivals) > 1:
        # Washed-out classic tiles look like Tatham's, but the counter gives them away.
        rivals.sort(key=lambda rival: rival[0] - _COUNTER_BONUS * _has_counter(image, rival[1], rival[3]))
    return _fit_whole(image, grid.lined, *rivals[0][1:]) if rivals else None


def _has_counter(image: Pixels, skin: Skin, lattice: Lattice) -> bool:
    return skin.counter is not None and skin.counter.find(image, lattice) is not None


def _fit_whole(image: Pixels, lined: Mask, skin: Skin, templates: Templates, lattice: Lattice) -> Fit | None:
    distinct, index = _distinct(lattice.tiles(image))
    costs = templates.match(distinct)[index].reshape(*lattice.shape, -1)
    board = _extent(costs, lined)
    if board is None or not _convincing(costs[board.slices], lined[board.slices]):
        return None
    return Fit(skin, templates, lattice.part(board), costs[board.slices])


def _convincing(costs: Floats, lined: Mask) -> bool:
    """Whether this is the skin's own game. Tables, puzzles and other games can come near a skin too."""
    best, tiles = costs.min(axis=2), costs.argmin(axis=2).astype(np.int8)
    busy = (tiles != 0) & (tiles != Tile.COVERED)
    blank, inked = best[lined & ~busy], best[lined & busy]
    if len(blank) > _POINTER_CELLS and np.median(blank) > _MAX_BLANK_COST:
        return False
    if len(inked) > _POINTER_CELLS and np.median(inked) > _MAX_INKED_COST:
        return False
    broken = contradictions(tiles, ~lined | (best >= MATCH)).sum()
    if best.size < _SMALL_BOARD:
        return bool(best.max() < _MAX_INKED_COST and np.median(best) < _CLOSE_COST and not broken)
    if len(inked) > _POINTER_CELLS and np.median(inked) < _MAX_BLANK_COST:
        return True  # these are the skin's digits, whatever they say
    return bool(broken <= max(_MAX_BROKEN * (tiles < Tile.COVERED).sum(), _POINTER_CELLS))


def _distinct(tiles: Pixels) -> tuple[Pixels, Indices]:
    """The different tiles, and for each tile its index among them."""
    firsts: dict[bytes, int] = {}
    owners = [firsts.setdefault(tile.tobytes(), number) for number, tile in enumerate(tiles)]
    kept, index = np.unique(owners, return_inverse=True)
    return tiles[kept], index


def _extent(costs: Floats, lined: Mask) -> Box | None:
    """The part of the grid that the skin's tiles span. Frames and neighbours drop out; dialogs stay in."""
    best, tiles = costs.min(axis=2), costs.argmin(axis=2)
    matched = (best < MATCH) & lined
    parts = blocks(matched)
    if not parts:
        return None
    board = reduce(Box.union, parts)
    # A frame can pass for a line of tiles, but never as well as the board's own lines do.
    blank = (tiles == 0) | (tiles == Tile.COVERED)
    usual = [np.median(best[matched & kind]) if (matched & kind).any() else 0 for kind in (blank, ~blank)]
    good = matched & (best < np.where(blank, usual[0] + _BLANK_SPREAD, usual[1] + _INKED_SPREAD))
    rows, cols = (np.flatnonzero(good[board.slices].mean(axis=axis) > _MIN_GOOD) for axis in (1, 0))
    if min(len(rows), len(cols)) < MIN_SIDE:
        return None
    board = Box(*map(int, (board.x + cols[0], board.y + rows[0], np.ptp(cols) + 1, np.ptp(rows) + 1)))
    # A grid of nothing but blanks is a table or a wall, never a game.
    return board if tiles[board.slices].any() else None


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
    for _ in range(2):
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
