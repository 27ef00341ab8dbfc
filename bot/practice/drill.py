"""A drill: a small part of a position, whose answer is worked out from that part alone."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.board.patterns import Pattern, PatternFinder
from bot.board.position import Position, Tile, cells_of
from bot.board.rules import Cell, Choice, Side
from bot.solver.analysis import Analysis, analyze
from bot.solver.explain.one_cell import prove
from bot.solver.open_sides import Padded

TURNS = 8  # four quarter turns, each also mirrored
_USUAL_SIDE = 7
_RANKS = {None: -1} | {pattern: rank for rank, pattern in enumerate(Pattern)}
_FLIPPED = {Side.TOP: Side.BOTTOM, Side.BOTTOM: Side.TOP}
_MIRRORED = {Side.LEFT: Side.RIGHT, Side.RIGHT: Side.LEFT}
_TRANSPOSED = {Side.TOP: Side.LEFT, Side.LEFT: Side.TOP, Side.BOTTOM: Side.RIGHT, Side.RIGHT: Side.BOTTOM}


class Origin(Choice):
    MISTAKE = "mistake"
    SLOW = "slow"
    GENERATED = "generated"


@dataclass(frozen=True)
class Drill:
    position: Position  # it has a mine total only if the answer needs one, and is then a whole board
    origin: Origin

    @cached_property
    def analysis(self) -> Analysis:
        return analyze(self.position)

    @cached_property
    def pattern(self) -> Pattern | None:
        """The easiest that gives a safe cell. None if no cell is safe."""
        return easiest_safe_cell(self.position, self.analysis.safe)[1] if self.analysis.safe else None

    @cached_property
    def key(self) -> str:
        """The same however it is turned or flagged."""
        views = (turned(self.position, turn) for turn in range(TURNS))
        return min(f"{view.rows} {view.open_sides} {view.mines}".replace("F", ".") for view in views)

    def is_right(self, answer: Cell | None) -> bool:
        """None says that no cell is safe."""
        return answer in self.analysis.safe if answer else not self.analysis.safe


def turned(position: Position, turn: int) -> Position:
    """
    >>> turned(Position.from_rows(["12", ".."], open_sides=["top"]), 4)
    Position.from_rows(['1.', '2.'], mines=None, open_sides=['left'])
    """
    tiles, sides = position.tiles, list(position.open_sides)
    if turn & 1:
        tiles, sides = tiles[::-1], [_FLIPPED.get(side, side) for side in sides]
    if turn & 2:
        tiles, sides = tiles[:, ::-1], [_MIRRORED.get(side, side) for side in sides]
    if turn & 4:
        tiles, sides = np.ascontiguousarray(tiles.T), [_TRANSPOSED[side] for side in sides]
    return Position(tiles, position.total, open_sides=sides)


def easiest_safe_cell(
    position: Position, safe: Collection[Cell], near: Cell | None = None
) -> tuple[Cell, Pattern]:
    """Of equally easy ones, the nearest to `near`."""
    row, col = near or (0, 0)
    cells = sorted(safe, key=lambda cell: ((cell[0] - row) ** 2 + (cell[1] - col) ** 2, cell))
    padded = Padded(position.with_doubts_covered())
    if match := PatternFinder(padded.position.tiles).easiest(list(map(padded.shifted, cells))):
        return padded.original(match.safe), match.pattern
    by_numbers = analyze(position.with_mines(None)).safe
    chained = [cell for cell in cells if cell in by_numbers]
    return (chained[0], Pattern.CHAIN) if chained else (cells[0], Pattern.MINE_COUNT)


def drill_for(position: Position, cells: Iterable[Cell], origin: Origin) -> Drill:
    """It shows these cells, and the numbers that decide them."""
    position, shown = position.with_doubts_covered(), set(cells)
    plain = position.with_mines(None)
    analysis, finder = analyze(plain), PatternFinder(Padded(plain).position.tiles)
    for cell in sorted(shown):
        if not plain.open_sides and cell in analysis.safe and (match := finder.easiest([cell])):
            shown.update(finder.all_numbers(match))
        elif (proof := prove(plain, analysis, cell)) and not proof.assumed:
            shown.update(proof.clues)
        elif position.total.is_seen and cell in analyze(position).safe:
            return _with_proven_flags(Position(position.tiles, position.mines), origin)
    # More of the board hides the answer better, unless it brings an easier one with it.
    drills = [_with_proven_flags(_part(plain, shown, side), origin) for side in (_USUAL_SIDE, 0)]
    return max(drills, key=lambda drill: _RANKS[drill.pattern]) if drills[1].pattern else drills[0]


def _part(position: Position, cells: Collection[Cell], least_side: int) -> Position:
    rows, cols = zip(*cells, strict=True)
    top, bottom = _span(min(rows) - 1, max(rows) + 2, least_side, position.height)
    left, right = _span(min(cols) - 1, max(cols) + 2, least_side, position.width)
    is_cut = top > 0, bottom < position.height, left > 0, right < position.width
    sides = [side for side, cut in zip(Side, is_cut, strict=True) if cut]
    return Position(position.tiles[top:bottom, left:right], open_sides=[*sides, *position.open_sides])


def _span(start: int, stop: int, least: int, limit: int) -> tuple[int, int]:
    start, stop = max(start, 0), min(stop, limit)
    length = min(max(stop - start, least), limit)
    start = min(max(start - (length - (stop - start)) // 2, 0), limit - length)
    return start, start + length


def _with_proven_flags(position: Position, origin: Origin) -> Drill:
    """A flag that the drill does not prove would be a claim from outside it."""
    tiles = np.where(position.opened, position.tiles, Tile.COVERED)
    mined = analyze(Position(tiles, position.total, open_sides=position.open_sides)).mined
    for cell in mined.intersection(cells_of(position.flagged)):
        tiles[cell] = Tile.FLAG
    return Drill(Position(tiles, position.total, open_sides=position.open_sides), origin)
