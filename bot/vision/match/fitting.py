"""Fitting a skin to a grid: which skin, under what tint, and exactly where."""

from typing import NamedTuple

import numpy as np

from bot.board.position import Mask
from bot.board.rules import Side
from bot.support.images import Pixels
from bot.vision.grid.lattice import TILE, Axis, Floats, Indices, Lattice
from bot.vision.grid.lines import Grid, widened
from bot.vision.match.extent import board_extent, grown_extent, is_convincing
from bot.vision.match.features import LUMA, Features, describe
from bot.vision.match.stamps import read_under_stamps
from bot.vision.match.templates import MATCH, Templates
from bot.vision.match.tints import Tint, likeliest_tints
from bot.vision.skins import Skin
from bot.vision.window.counter import Counter

_SAMPLE = 40  # cells that choose the skin
_MAX_MISFIT = 4.2  # their mean cost, at most
_MAX_RIVALS, _RIVAL_MARGIN, _COUNTER_BONUS = 3, 2.0, 2.0
_LEARNED_BONUS = 0.3  # in a near tie, the skin that the user has taught wins
_UNLINED_SLACK = 1.2  # a cell without lines around it has to match about as well as the rest
_BORDERLESS_REACH = 30  # cells
_TINTS_TRIED, _SAME_FACE = 5, 40
_MAX_SHIFT = 3  # of TILE


class Fit(NamedTuple):
    """A skin on a lattice, with each cell's cost as each tile."""

    skin: Skin
    templates: Templates  # tinted like the picture
    lattice: Lattice
    costs: Floats  # rows x cols x tiles
    strange: Mask  # the cells that are none of the skin's
    lined: Mask  # those with lines around them
    counter: Counter | None
    unsure_sides: tuple[Side, ...] = ()  # where the model cannot tell cells from margin

    @property
    def unmatched(self) -> Mask:
        return np.asarray(self.costs.min(axis=2) >= MATCH)


def fit_skin(image: Pixels, grid: Grid, skins: list[Skin]) -> Fit | None:
    """The skin that reads the grid, on as much of the grid as is a board; None if there is none."""
    sample = np.random.default_rng(0).permutation(np.flatnonzero(grid.lined))[:_SAMPLE]
    tiles = grid.lattice.tiles(image, sample)
    cells = describe(tiles)
    rivals = []
    for tint, skin in _shortlist(cells, skins):
        nearest = skin.templates.pictures[_tinted_costs(cells, skin, tint).argmin(axis=1)]
        lattice = _trued(grid.lattice, sample, tiles, tint.apply(nearest))
        costs = _tinted_costs(describe(lattice.tiles(image, sample)), skin, tint)
        if (misfit := _mean_cost(costs) + tint.oddness - _LEARNED_BONUS * skin.learned) < _MAX_MISFIT:
            counter = skin.counter.find(image, lattice) if skin.counter else None
            # Washed-out classic tiles look like Tatham's, but the counter gives them away.
            rivals.append((misfit - _COUNTER_BONUS * bool(counter), skin, tint, lattice, counter))
    rivals.sort(key=lambda rival: rival[0])
    return next(filter(None, (_fit_whole(image, grid.lined, *rival[1:]) for rival in rivals)), None)


def _tinted_costs(cells: Features, skin: Skin, tint: Tint) -> Floats:
    """Nearly those of tinted templates, which take long to make."""
    templates = skin.templates
    return templates.form_costs(cells) + templates.face_costs(cells, tint.apply(templates.features.face))


def _shortlist(cells: Features, skins: list[Skin]) -> list[tuple[Tint, Skin]]:
    """The skins that come nearest to the cells, each with the tint that brings it nearest."""
    forms = [(skin.templates.form_costs(cells), skin) for skin in skins]
    apart = np.abs(cells.face[:, None] - cells.face).sum(axis=2).clip(max=_SAME_FACE)
    commonest = cells.face[apart.sum(axis=1).argmin()]
    limit, trials = _MAX_MISFIT, []
    for form, skin in sorted(forms, key=lambda entry: _mean_cost(entry[0])):
        if (slack := limit - _mean_cost(form)) > 0:
            tints = likeliest_tints(skin.templates.plain_faces, commonest, slack)[:_TINTS_TRIED]
            misfit, tint = _best_tint(cells, skin.templates, form, tints)
            trials.append((misfit, tint, skin))
            limit = min(limit, misfit + _RIVAL_MARGIN)
    trials.sort(key=lambda trial: trial[0])
    return [(tint, skin) for misfit, tint, skin in trials[:_MAX_RIVALS] if misfit < limit]


def _mean_cost(costs: Floats) -> float:
    return float(np.minimum(costs.min(axis=1), MATCH).mean())


def _fit_whole(
    image: Pixels, lined: Mask, skin: Skin, tint: Tint, lattice: Lattice, counter: Counter | None
) -> Fit | None:
    templates = skin.templates.tinted(tint)
    costs = _matched(image, templates, lattice)
    board = board_extent(costs, lined)
    if board and templates.borderless:
        wide = widened(lattice, _BORDERLESS_REACH, image)
        costs, lined = _matched(image, templates, wide), np.ones(wide.shape, np.bool_)
        board, lattice = grown_extent(costs, wide.cells_of(lattice.part(board))), wide
    if board is None or not is_convincing(costs[board.slices], lined[board.slices]):
        return None
    read_under_stamps(costs[board.slices], lattice.part(board), image, templates)
    best, lined = costs.min(axis=2)[board.slices], lined[board.slices]
    strange = (best >= MATCH) | (~lined & (best > np.median(best[lined]) + _UNLINED_SLACK))
    if skin.counter and board.area < lattice.cells:
        counter = skin.counter.find(image, lattice.part(board))
    return Fit(skin, templates, lattice.part(board), costs[board.slices], strange, lined, counter)


def _matched(image: Pixels, templates: Templates, lattice: Lattice) -> Floats:
    """The cells' costs. What the picture's edge cuts off a cell is taken from a template."""
    pictures = lattice.tiles(image)
    in_view = lattice.in_view(image, np.arange(lattice.cells))
    if len(cut := np.flatnonzero(~in_view.all(axis=(1, 2)))):
        pictures[cut] = templates.completed(pictures[cut], in_view[cut])
    distinct, index = _distinct(pictures)
    return templates.match(distinct)[index].reshape(*lattice.shape, -1)


def _distinct(tiles: Pixels) -> tuple[Pixels, Indices]:
    """The different tiles, and for each tile its index among them."""
    firsts: dict[bytes, int] = {}
    owners = [firsts.setdefault(tile.tobytes(), number) for number, tile in enumerate(tiles)]
    kept, index = np.unique(owners, return_inverse=True)
    return tiles[kept], index


def _best_tint(cells: Features, templates: Templates, form: Floats, tints: list[Tint]) -> tuple[float, Tint]:
    """The best of the tints, refined; and the mean cost of the cells under it."""
    faces = templates.features.face

    def trial(tint: Tint) -> tuple[float, Tint, Floats]:
        costs = form + templates.face_costs(cells, tint.apply(faces))
        return _mean_cost(costs) + tint.oddness, tint, faces[costs.argmin(axis=1)]

    misfit, tint, nearest = min(map(trial, [Tint(), *tints]), key=lambda each: each[0])
    while (
        misfit < _MAX_MISFIT + 1 and (refined := trial(tint.refitted(nearest, cells.face)))[0] < misfit - 0.02
    ):
        misfit, tint, nearest = refined
    return misfit, tint


def _trued(lattice: Lattice, sample: Indices, seen: Pixels, drawn: Floats) -> Lattice:
    """Move and stretch the lattice until the rims of the sampled cells lie where the skin has them."""
    rows, cols = np.divmod(sample, lattice.x.cells)
    seen_grey, drawn_grey = seen @ LUMA, drawn @ LUMA
    return Lattice(
        _trued_axis(lattice.x, cols, seen_grey.mean(axis=1), drawn_grey.mean(axis=1)).snapped(),
        _trued_axis(lattice.y, rows, seen_grey.mean(axis=2), drawn_grey.mean(axis=2)).snapped(),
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
