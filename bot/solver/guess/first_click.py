"""Where to begin."""

import json
from functools import cache, partial
from pathlib import Path

import numpy as np

from bot.board.rules import BoardSpec, Cell, Rule, Strength, neighbours
from bot.solver.endgame.regions import TINY_BOARD, UNLIMITED_WORK, solve_listed
from bot.solver.field import Field, clear, settle, spot_at
from bot.solver.guess.coin_tosses import find_coin_tosses
from bot.solver.guess.guesser import EFFORTS, Effort, guesser_for

TABLE = Path(__file__).with_name("first_clicks.json")  # cells from the corner, by `scripts.first_clicks`
_WIDE_BOARD, _DENSE_BOARD = 12, 0.18  # past both, the table's openings are best started one cell further in


@cache
def first_click(width: int, height: int, mines: int | None, rule: Rule, effort: Effort) -> Cell:
    """A corner opens most often. It is the bottom right, since XP moves mines to the top left.

    Where the first click always opens, a larger opening is worth more, so it moves inwards.
    """
    if width * height <= TINY_BOARD and mines and mines < width * height and effort.endgame_layouts:
        cells = list(np.ndindex(height, width))[::-1]
        if rule is not Rule.XP:  # the other quarters mirror this one
            cells = [(row, col) for row, col in cells if 2 * row >= height - 1 and 2 * col >= width - 1]
        return max(cells, key=partial(chance_after_first_click, BoardSpec(width, height, mines), rule))
    far_in = min(width, height) >= _WIDE_BOARD and (mines is None or mines >= _DENSE_BOARD * width * height)
    usual = 0 if rule is not Rule.OPENING else 3 if far_in else 2
    inset: int = json.loads(TABLE.read_bytes()).get(f"{rule} {width}x{height}/{mines}", usual)
    return max(height - 1 - inset, height // 2), max(width - 1 - inset, width // 2)


def chance_after_first_click(spec: BoardSpec, rule: Rule, cell: Cell) -> float:
    """The exact chance of winning a small board with best play."""
    field, guesser = Field.scratch(), guesser_for(rule, EFFORTS[Strength.STRONG])
    spared = [cell, *neighbours(cell, spec.height, spec.width)]
    if rule is not Rule.OPENING or spec.cells - len(spared) < spec.mines:
        spared = [cell]
    clear(field, spec.width, spec.height, spec.mines)
    for row, col in spared:
        settle(field, spot_at(field, row, col), False)
    find_coin_tosses(field, guesser.snapshot.tosses)
    game = guesser.setup.game
    game.cell_count, game.work_left = spec.cells, UNLIMITED_WORK
    game.spots[: spec.cells] = [spot_at(field, row, col) for row, col in np.ndindex(spec.height, spec.width)]
    return solve_listed(field, guesser, spec.mines)
