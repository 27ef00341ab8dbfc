"""What a picture shows of each side of a board. Part of a board reads like a smaller one."""

from enum import Enum, auto
from typing import NamedTuple

import cv2
import numpy as np

from bot.board.position import Tile, Tiles, count_around
from bot.board.rules import Side, standard_total
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.check.consistency import contradictions_within
from bot.vision.grid.lattice import SIDES, Axis, Floats, beyond, bounds
from bot.vision.grid.lines import widened
from bot.vision.match.features import describe
from bot.vision.match.fitting import Fit

# Depths beyond the last line of cells, in cells.
_STRIP = 0.14, 0.26  # where more cells would show their lines
_FRAME = 0.13, 0.5  # where a frame shows its bands
_PANEL = 3.5  # where a game has its counter and its buttons
_ECHO = 0.5  # the share of the board's own lines that more cells show
_SAME_COLOUR, _PLAIN, _BANDED = 4, 15, 30  # levels
_PATCHY = 0.15  # of a side's length
_SPILL = 3  # a run of this many cells beyond the board is more of it,
_SPILL_SLACK = 0.4  # if they cost no more than this above its own


class EdgeSight(Enum):
    SEEN = auto()  # the board ends here
    UNSEEN = auto()  # the picture does not tell
    CUT = auto()  # the board goes on


class _Margin(NamedTuple):
    """What lies just beyond one side."""

    edge: EdgeSight
    plain: bool = False  # of one colour: a page that the game lies on, or one that lies on the game
    framed: bool = False
    thin: bool = False  # the picture ends too soon to show a frame
    patchy: bool = False  # and what it shows changes along the side
    colour: Floats | None = None
    wide: bool = False  # of one colour for as far as a panel reaches
    narrow: bool = False  # something else begins within a cell

    def is_of(self, colour: Floats) -> bool:
        return bool(self.plain and self.colour is not None and np.abs(self.colour - colour).max() < _PLAIN)

    def mirrors(self, other: "_Margin") -> bool:
        """Whether both are bands of one frame."""
        if self.colour is None or other.colour is None or not self.narrow:
            return False
        return bool(np.abs(self.colour - other.colour).max() < _SAME_COLOUR)


def edges_of(image: Pixels, fit: Fit) -> dict[Side, EdgeSight]:
    page = None if has_usual_size(fit) else _page_colour(image)
    if pasted := page is not None and _pasted_picture(image, page, fit.lattice.box):
        image, fit = image[pasted.slices], fit._replace(lattice=fit.lattice.moved(-pasted.x, -pasted.y))
    views = [(image, *fit.lattice), (image.transpose(1, 0, 2), *fit.lattice[::-1])]
    margins = dict(
        zip(SIDES, (_margin(*view, outward) for view in views for outward in (-1, 1)), strict=True)
    )
    edges = {side: margin.edge for side, margin in margins.items()}
    tiles = np.where(fit.unmatched, Tile.FLAG, fit.costs.argmin(axis=2)).astype(np.int8)
    edges |= dict.fromkeys(_starved_sides(tiles) + _spilled_sides(image, fit), EdgeSight.CUT)
    unseen = [*fit.unsure_sides, *_sides_on_the_page(image, fit, margins, edges)]
    if pasted and page is not None:  # compression can smear a picture's edge far into the page
        unseen += [side for side in SIDES if margins[side].is_of(page)]
    may_go_on = unseen or any(each.patchy or each.edge is EdgeSight.UNSEEN for each in margins.values())
    is_odd_part = may_go_on and not has_usual_size(fit)
    if is_odd_part or EdgeSight.CUT in edges.values():  # in what is plainly a crop, a sliver tells too little
        unseen += [side for side in SIDES if margins[side].thin] + _sides_near_the_page(image, fit)
    edges |= {side: EdgeSight.UNSEEN for side in unseen if edges[side] is EdgeSight.SEEN}
    plain = [side for side in SIDES if margins[side].plain and edges[side] is EdgeSight.SEEN]
    if plain:
        opened = [side for side in SIDES if edges[side] is not EdgeSight.SEEN]
        faults = [contradictions_within(tiles, sides).sum() for sides in (opened, opened + plain)]
        # A page that lies on the game at one side may do so at any other.
        covering = faults[0] > faults[1] or any(margins[side].plain for side in opened)
        framed = [side for side in SIDES if margins[side].framed]
        for side in plain:
            # A frame goes all the way round.
            opposite = SIDES[SIDES.index(side) ^ 1]
            if covering or (
                len(framed) > 1 and opposite in framed and not margins[side].mirrors(margins[opposite])
            ):
                edges[side] = EdgeSight.UNSEEN
    return edges


def has_usual_size(fit: Fit) -> bool:
    return bool(standard_total(*fit.lattice.shape[::-1]) or fit.lattice.size in fit.skin.totals)


def _page_colour(image: Pixels) -> Floats | None:
    rim = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])[:, :3]
    return rim.mean(axis=0, dtype=np.float32) if rim.std(axis=0).max() <= _SAME_COLOUR else None


def _pasted_picture(image: Pixels, page: Floats, board: Box) -> Box | None:
    """The one solid thing on a plain page. Its edge tells no more than a picture's does."""
    drawn = cv2.inRange(image[..., :3], page - _SAME_COLOUR, page + _SAME_COLOUR) == 0
    across, down = drawn.sum(axis=0), drawn.sum(axis=1)
    cols, rows = (np.flatnonzero(2 * counts >= counts.max()).tolist() for counts in (across, down))
    solid = Box(cols[0], rows[0], cols[-1] + 1 - cols[0], rows[-1] + 1 - rows[0]).union(board)
    drawn[solid.grown(_PLAIN).slices] = False  # compression smears its edge
    return None if drawn.any() else solid.intersection(bounds(image))


def _sides_near_the_page(image: Pixels, fit: Fit) -> list[Side]:
    """Where less than a cell lies between the board and a plain page."""
    if (page := _page_colour(image)) is None:
        return []
    ring = image[fit.lattice.box.grown(round(fit.lattice.pitch)).slices][..., :3]
    colours = (np.median(line, axis=0) for line in (ring[:, 0], ring[:, -1], ring[0], ring[-1]))
    return [side for side, colour in zip(SIDES, colours, strict=True) if np.abs(colour - page).max() < _PLAIN]


def _sides_on_the_page(
    image: Pixels, fit: Fit, margins: dict[Side, _Margin], edges: dict[Side, EdgeSight]
) -> list[Side]:
    """Where a plain page touches the cells. The game's own panel goes all round, and holds something."""
    page = _page_colour(image)
    seen = {side: each for side, each in margins.items() if edges[side] is EdgeSight.SEEN}
    colours = {side: each.colour for side, each in seen.items() if each.colour is not None}
    bare = [
        side
        for side, colour in colours.items()
        if seen[side].plain
        and (seen[side].wide or (page is not None and np.abs(colour - page).max() < _SAME_COLOUR))
    ]
    if not bare:
        return []
    near, far = (fit.lattice.box.grown(round(depth * fit.lattice.pitch)) for depth in (_FRAME[1], _PANEL))
    drawn = np.abs(image[far.slices][..., :3] - colours[bare[0]].astype(np.int16)).max(axis=2) > _BANDED
    drawn[near.moved(-max(far.x, 0), -max(far.y, 0)).slices] = False
    all_round = np.ptp(list(colours.values()), axis=0).max() < _PLAIN
    return [] if drawn.sum() > fit.lattice.pitch and (all_round or has_usual_size(fit)) else bare


def _margin(image: Pixels, across: Axis, along: Axis, outward: int) -> _Margin:
    """Beyond the grid's left or right end. The lines between rows run on into more cells, but no frame."""
    top = max(int(along.start), 0)
    rows = along._replace(start=along.start - top)
    end = across.start if outward < 0 else across.end
    room = (end if outward < 0 else image.shape[1] - end) / across.pitch

    def strip(near: float, far: float, back: int = 0) -> Pixels:
        low, high = sorted(end + outward * (min(depth, room) - back) * across.pitch for depth in (near, far))
        return image[top : int(along.end) + 1, max(int(low), 0) : int(high) + 1, :3]

    if room < _STRIP[0] + 0.5 / across.pitch:
        return _Margin(EdgeSight.UNSEEN)
    outer, inner = (_ripple(strip(*_STRIP, back), rows) for back in (0, 1))
    own, further = float(inner @ inner), float(outer @ outer)
    if outer @ inner > _ECHO * max(own, further / 2, 1):
        return _Margin(EdgeSight.CUT, plain=room > 1.4 and _variety(strip(1.2, 1.7)) < _PLAIN)
    if room < 1 and outer @ inner > _ECHO / 2 * max(own, further, 1):  # digits blur the board's own lines
        return _Margin(EdgeSight.UNSEEN)
    if room < _FRAME[1]:
        # So little tells only where cells would have shown lines in it.
        return _Margin(EdgeSight.SEEN if own > max(4 * further, 1) else EdgeSight.UNSEEN, thin=True)
    if room < 1 and _is_patchy(strip(*_FRAME)):  # perhaps a line of cells that the picture's edge cuts
        return _Margin(EdgeSight.SEEN, thin=True, patchy=True)
    variety = _variety(strip(*_FRAME))
    colour = np.median(strip(*_FRAME), axis=(0, 1))
    wide = room > _PANEL and _variety(strip(_FRAME[0], _PANEL)) < _SAME_COLOUR
    narrow = _variety(strip(_FRAME[0], 1)) > _BANDED
    return _Margin(
        EdgeSight.SEEN, variety < _PLAIN, variety > _BANDED, colour=colour, wide=wide, narrow=narrow
    )


def _ripple(strip: Pixels, along: Axis) -> Floats:
    """How the strength of level edges in an upright strip varies within a cell."""
    profile = strip.reshape(len(strip), -1).mean(axis=1, dtype=np.float32)
    steps = np.abs(np.gradient(np.interp(along.spots(16), np.arange(len(profile)), profile).ravel()))
    folded = np.sqrt(np.median(steps.reshape(along.cells, -1), axis=0))
    return np.asarray(folded - folded.mean(), np.float32)


def _variety(strip: Pixels) -> float:
    """How much the colour of an upright strip changes from left to right."""
    return float(np.ptp(np.median(strip[:: len(strip) // 32 + 1], axis=0), axis=0).max())


def _is_patchy(strip: Pixels) -> bool:
    """Whether an upright strip changes along its length, as no frame does."""
    rows = strip.mean(axis=1)
    return bool((np.abs(rows - np.median(rows, axis=0)).max(axis=1) > _BANDED).mean() > _PATCHY)


def _starved_sides(tiles: Tiles) -> list[Side]:
    """A few numbers that lack mines, all on the outermost lines, have them out of sight."""
    starved = (tiles < Tile.COVERED) & (count_around(tiles >= Tile.COVERED.value) < tiles)
    lines = *starved.T[[0, -1]], *starved[[0, -1]]
    inside = starved[1:-1, 1:-1].any()
    return [side for side, line in zip(SIDES, lines, strict=True) if line[1:-1].sum() >= 2 and not inside]


def _spilled_sides(image: Pixels, fit: Fit) -> list[Side]:
    """Where more cells lie beside something that hides a side. An odd size is the reason to look."""
    wide = widened(fit.lattice, _SPILL, image)
    board, outside = wide.cells_of(fit.lattice), np.ones(wide.shape, np.bool_)
    outside[board.slices] = False
    if standard_total(board.width, board.height) or not outside.any():
        return []
    costs = fit.templates.costs(describe(wide.tiles(image, np.flatnonzero(outside))))
    # Frames can pass for zeros, so a run of cells must hold something else too.
    alike, telling = np.zeros_like(outside), np.zeros_like(outside)
    usual = np.quantile(fit.costs.min(axis=2), 0.75)
    alike[outside] = costs.min(axis=1) < usual + _SPILL_SLACK
    telling[outside] = costs.argmin(axis=1) > 0
    runs: tuple[Box, ...] = beyond(board, _SPILL)
    return [
        side
        for side, run, axis in zip(SIDES, runs, (1, 1, 0, 0), strict=True)
        if ((alike[run.slices].sum(axis=axis) == _SPILL) & telling[run.slices].any(axis=axis)).any()
    ]
