"""Finding the boards in a picture."""

from bot.board.rules import MAX_SIDE
from bot.geometry import Box
from bot.images import Pixels
from bot.vision.fitting import Fit, fit_skin
from bot.vision.grids import Grid, find_grids
from bot.vision.lattice import Lattice, bounds
from bot.vision.reader import BoardReader
from bot.vision.reading import CutOffError, NoBoardError, ObscuredError, UnknownSkinError, VisionError
from bot.vision.skins import all_skins
from bot.vision.surroundings import hidden_cells, open_sides
from bot.vision.templates import MATCH

_LIKELY_SIDE = 5  # a smaller grid that no skin reads is not worth a mention
_LIKELY_LINED = 0.9


def find_boards(image: Pixels) -> list[BoardReader]:
    """Every board that is wholly in view and of a known look: those with a counter first, then by size."""
    try:
        return require_boards(image)
    except VisionError:
        return []


def require_boards(image: Pixels) -> list[BoardReader]:
    """As `find_boards`, but where there is none, raises the VisionError that says why."""
    skins = all_skins()
    taken: list[Box] = []
    whole: list[Fit] = []
    partial: list[tuple[Fit, VisionError]] = []
    unread: list[Grid] = []
    for grid in find_grids(image, taken):
        fit = fit_skin(image, grid, skins)
        if fit is None:
            unread.append(grid)
            continue
        taken.append(fit.lattice.box)
        if fault := _fault(image, fit):
            partial.append((fit, fault))
        else:
            whole.append(fit)
    boards = [
        BoardReader(image, fit) for fit in whole if not any(_same_board(fit, part) for part, _ in partial)
    ]
    if boards:
        return sorted(
            boards,
            key=lambda board: (not board.has_counter, -board.lattice.cells, -board.grid.area, board.grid),
        )
    if partial:
        raise max(partial, key=lambda entry: entry[0].lattice.box.area)[1]
    raise _no_board(unread)


def _fault(image: Pixels, fit: Fit) -> VisionError | None:
    """Why this is not a whole board, if it is not."""
    if max(fit.lattice.shape) > MAX_SIDE:
        return VisionError(
            f"The board is larger than the limit of {MAX_SIDE}x{MAX_SIDE} cells. Use a smaller one."
        )
    strange = fit.costs.min(axis=2) >= MATCH
    sides = open_sides(image, fit.lattice, fit.costs.argmin(axis=2).astype("int8"), fit.skin.face)
    if hidden_cells(strange).any() or any(side.intersection(bounds(image)) == side for side in sides):
        return ObscuredError(
            "The board is obscured by a dialog or another window. Close or move it, and try again.",
            fit.lattice.box,
        )
    if sides:
        return CutOffError(
            "The board is cut off by the picture's edge. Take a screenshot of the whole game.",
            fit.lattice.box,
        )
    return None


def _same_board(one: Fit, other: Fit) -> bool:
    """Whether two pieces lie on one lattice, level with each other: a dialog has parted them."""

    def in_step(first: Lattice, second: Lattice) -> bool:
        steps = [(b.start - a.start) / a.pitch for a, b in zip(first, second, strict=True)]
        return all(abs(step - round(step)) < 0.2 for step in steps) and min(map(abs, steps)) < 1.2

    same_pitch = abs(one.lattice.pitch / other.lattice.pitch - 1) < 0.02
    return one.skin is other.skin and same_pitch and in_step(one.lattice, other.lattice)


def _no_board(unread: list[Grid]) -> NoBoardError:
    likely = [
        grid for grid in unread if min(grid.lined.shape) >= _LIKELY_SIDE and grid.lined.mean() > _LIKELY_LINED
    ]
    if not likely:
        return NoBoardError(
            "No Minesweeper board was found. Show the whole board, with cells of 12 to 160 pixels."
        )
    lattice = max(likely, key=lambda grid: grid.lattice.cells).lattice
    return UnknownSkinError(
        f"No Minesweeper board of a known look was found. If the {lattice.x.cells}x{lattice.y.cells} grid at "
        f"{lattice.box.x},{lattice.box.y} is one, run `sweepbot learn NAME` to learn its look."
    )
