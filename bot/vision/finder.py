"""Finding the boards in a picture."""

from bot.geometry import Box
from bot.images import Pixels
from bot.vision.check.wholeness import fault_of, same_board
from bot.vision.grid.lines import Grid, find_grids
from bot.vision.match.fitting import Fit, fit_skin
from bot.vision.reader import BoardReader
from bot.vision.reading import CutOffError, NoBoardError, UnknownSkinError, VisionError
from bot.vision.skins import all_skins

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
        if fault := fault_of(image, fit):
            partial.append((fit, fault))
        else:
            whole.append(fit)
    boards = [
        BoardReader(image, fit)
        for fit in whole
        if not any(same_board(fit, part) for part, fault in partial if not isinstance(fault, CutOffError))
    ]
    if boards:
        return sorted(
            boards,
            key=lambda board: (not board.has_counter, -board.lattice.cells, -board.grid.area, board.grid),
        )
    if partial:
        raise max(partial, key=lambda entry: entry[0].lattice.box.area)[1]
    raise _no_board(unread)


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
        f"No Minesweeper board of a known look was found. If the {lattice.size} grid at "
        f"{lattice.box.x},{lattice.box.y} is one, run `sweepbot learn NAME` to learn its look."
    )
