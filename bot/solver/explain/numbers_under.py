"""What a covered cell may turn out to show."""

from math import exp, log
from typing import NamedTuple

from bot.board.position import LARGEST_NUMBER, cells_of
from bot.board.rules import Cell
from bot.solver.count.enumeration import ASSUMED_DENSITY, Count, count_layouts, settle_certain
from bot.solver.deduce.single_clues import apply_single_clues
from bot.solver.examination import Examination
from bot.solver.field import MINE, NO_TOTAL, SAFE, Field, as_grid, load_tiles
from bot.solver.open_sides import Padded, as_whole, is_in_view
from bot.support.compiling.kernels import compiled_if_slow


class HiddenNumber(NamedTuple):
    number: int
    chance: float  # those of a cell add up to its safety
    proves: int  # cells that are then safe and were not before, by the total that the chances use


@compiled_if_slow
def numbers_under(examination: Examination, cell: Cell) -> list[HiddenNumber]:
    """Empty for an opened cell or a mine, and if the position is too tangled to count.

    >>> from bot.board.position import Position
    >>> from bot.solver.examination import examine
    >>> found = numbers_under(examine(Position.from_rows(["..."], mines=1), over=True), (0, 0))
    >>> [(number, round(chance, 2), proves) for number, chance, proves in found]
    [(0, 0.33, 1), (1, 0.33, 1)]
    """
    position, analysis = examination.position, examination.analysis
    safety = 1 - analysis.probability.item(cell)
    if not (safety > 0 and analysis.exact) or cell in examination.doubtful:
        return []
    padded = Padded(as_whole(position) if analysis.taken_as_whole else position)
    mines, known = padded.position.mines, analysis.safe | analysis.safe_if_assumed
    logs, proves = dict[int, float](), dict[int, int]()
    for number in range(LARGEST_NUMBER + 1):
        tiles, field, count = padded.position.tiles.copy(), Field.scratch(), Count.scratch()
        tiles[padded.shifted(cell)] = number
        tiles.flags.writeable = False  # as a position's are, so that one compiled kernel serves both
        load_tiles(field, tiles, NO_TOTAL if mines is None else mines)
        if not (apply_single_clues(field) and count_layouts(field, count)):
            continue
        if not count.exact:
            return []
        logs[number] = float(count.log_layouts)
        if mines is None:  # each mine then has a weight, and the count leaves out those that are settled
            settled = int((as_grid(field, field.state) == MINE).sum())
            logs[number] += settled * log(ASSUMED_DENSITY / (1 - ASSUMED_DENSITY))
        settle_certain(field, count)
        safe = set(map(padded.original, cells_of(as_grid(field, field.state) == SAFE)))
        proves[number] = sum(is_in_view(position, each) for each in safe - known)
    weights = {number: exp(each - max(logs.values())) for number, each in logs.items()}
    whole = sum(weights.values())
    return [HiddenNumber(number, safety * each / whole, proves[number]) for number, each in weights.items()]
