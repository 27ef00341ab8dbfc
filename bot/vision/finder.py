"""Finding the boards in a picture."""

from typing import NamedTuple

import numpy as np

from bot.board.rules import Side
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.support.language import _
from bot.vision.check.edges import EdgeSight, edges_of
from bot.vision.check.wholeness import fault_of, obscured, same_board
from bot.vision.grid.lines import Grid, find_grids
from bot.vision.grid.periods import Patch, periodic_patches
from bot.vision.match.fitting import Fit, fit_skin
from bot.vision.match.uneven import nudged, to_its_ends
from bot.vision.reader import BoardReader
from bot.vision.reading import (
    CutOffError,
    NoBoardError,
    ObscuredError,
    SideEvidence,
    UnknownSkinError,
    VisionError,
)
from bot.vision.skins import Skin, all_skins
from bot.vision.unknown.second_look import with_flags_checked

_LIKELY_SIDE = 5  # a smaller grid that no skin reads is not worth a mention
_LIKELY_LINED = 0.9


class Sighting(NamedTuple):
    """A board, or as much of one as is in view."""

    fit: Fit
    edges: dict[Side, EdgeSight]
    obstacle: VisionError | None

    @classmethod
    def of(cls, image: Pixels, fit: Fit) -> "Sighting":
        edges = edges_of(image, fit)
        return cls(fit, edges, fault_of(image, fit, edges))

    @property
    def is_cut(self) -> bool:
        return EdgeSight.CUT in self.edges.values()

    def outranks(self, grid: Grid) -> bool:
        """Whether no board on the grid could come before this one, or be another piece of it."""
        ours, theirs = self.fit.lattice, grid.lattice
        first = self.fit.counter and not self.obstacle and ours.cells > theirs.cells
        return bool(first and abs(ours.pitch - theirs.pitch) > 1)

    def beats(self, other: "Sighting") -> bool:
        """Whether it has more of the board, or far fewer cells that match nothing."""
        ours, theirs = ((each.fit.lattice.cells, not each.is_cut) for each in (self, other))
        if ours != theirs:
            return ours > theirs
        unmatched = [np.count_nonzero(each.fit.unmatched) for each in (self, other)]
        return bool(2 * unmatched[0] < unmatched[1])

    def closed_sides(self, whole: bool) -> dict[Side, SideEvidence]:
        return {
            side: SideEvidence.EDGE_SEEN if edge is EdgeSight.SEEN else SideEvidence.GIVEN
            for side, edge in self.edges.items()
            if whole or edge is EdgeSight.SEEN
        }


def find_boards(image: Pixels) -> list[BoardReader]:
    """Every board that is wholly in view and of a known look: those with a counter first, then by size."""
    try:
        return require_boards(image)
    except VisionError:
        return []


def require_boards(image: Pixels) -> list[BoardReader]:
    """As `find_boards`, but where there is none, raises the VisionError that says why.

    This is for a screen, where the game's window bounds the board: it is whole unless it is seen to go on.
    """
    sightings, unread = sight_boards(image, periodic_patches(image), all_skins())
    if not sightings:
        raise no_board(unread)
    cut_off = _("The board is cut off by the picture's edge. Take a screenshot of the whole game.")
    sightings = [
        each._replace(obstacle=CutOffError(cut_off, each.fit.lattice.box))
        if not each.obstacle and each.is_cut
        else each._replace(fit=with_flags_checked(image, each.fit))
        for each in sightings
    ]
    return readers(image, sightings, whole=True)


def sight_boards(
    image: Pixels, patches: list[Patch], skins: list[Skin], main_only: bool = False
) -> tuple[list[Sighting], list[Grid]]:
    """The boards of these skins, and the grids that none of them reads. A screen and a picture go alike."""
    taken: list[Box] = []
    found: list[Sighting] = []
    unread: list[Grid] = []
    for grid in find_grids(image, taken, patches):
        if main_only and any(each.outranks(grid) for each in found):
            continue
        if sighting := _sight(image, grid, skins):
            taken.append(sighting.fit.lattice.box)
            found.append(sighting)
        else:
            unread.append(grid)
    pieces = [each.fit for each in found if isinstance(each.obstacle, ObscuredError)]
    return [
        each._replace(obstacle=obscured(each.fit))
        if any(same_board(each.fit, piece) for piece in pieces)
        else each
        for each in found
    ], unread


def _sight(image: Pixels, grid: Grid, skins: list[Skin]) -> Sighting | None:
    """Evened out only if that helps. A cell that overhangs its place can pass for the start of another."""
    (grid, views), best = to_its_ends(image, grid), None
    for view in views:
        if fit := fit_skin(view, grid, skins):
            sighting = Sighting.of(view, _with_digits_nudged(view, fit))
            best = sighting if best is None or sighting.beats(best) else best
            skins = [fit.skin]
            if fit.lattice.cells >= grid.lattice.cells and not best.is_cut and not fit.unmatched.any():
                break
    return best


def _with_digits_nudged(image: Pixels, fit: Fit) -> Fit:
    count = fit.lattice.cells
    costs = nudged(image, fit.lattice, fit.templates, np.arange(count), fit.costs.reshape(count, -1))
    return fit._replace(costs=costs.reshape(fit.costs.shape))


def readers(image: Pixels, sightings: list[Sighting], whole: bool) -> list[BoardReader]:
    """Those with a counter first, then by size. If none can be read, the largest one says why."""
    boards = [
        BoardReader(image, each.fit, each.closed_sides(whole)) for each in sightings if not each.obstacle
    ]
    if not boards and (obstacle := max(sightings, key=lambda each: each.fit.lattice.box.area).obstacle):
        raise obstacle
    return sorted(
        boards, key=lambda board: (not board.has_counter, -board.lattice.cells, -board.grid.area, board.grid)
    )


def no_board(unread: list[Grid]) -> NoBoardError:
    likely = [
        grid for grid in unread if min(grid.lined.shape) >= _LIKELY_SIDE and grid.lined.mean() > _LIKELY_LINED
    ]
    if not likely:
        return NoBoardError(
            _("No Minesweeper board was found. Show at least 3x3 cells, of 8 to 400 pixels each.")
        )
    lattice = max(likely, key=lambda grid: grid.lattice.cells).lattice
    return UnknownSkinError(
        _(
            "No Minesweeper board of a known look was found. If the {size} grid at {x},{y} is one, "
            "run `sweepbot learn NAME` to teach sweepbot how that game looks."
        ).format(size=lattice.size, x=lattice.box.x, y=lattice.box.y)
    )
