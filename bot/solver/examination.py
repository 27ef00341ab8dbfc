"""All that the solver has to say about a position, when parts of it cannot be trusted."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.board.position import Position, Tile, cells_of
from bot.board.rules import Cell, Rule, Status, Strength
from bot.solver.analysis import Analysis, analyze
from bot.solver.moves import Advice, advise


@dataclass(frozen=True)
class Examination:
    position: Position  # as analysed: a doubtful cell counts as covered, so that it proves nothing
    doubtful: frozenset[Cell]
    analysis: Analysis  # no doubtful cell is among its certain ones
    advice: Advice | None  # None if there is nothing to click


def examine(
    position: Position, doubtful: Collection[Cell], rule: Rule, strength: Strength, over: bool = False
) -> Examination:
    """`over` says that the game has ended, even if its tiles do not show it."""
    doubts, tiles = frozenset(doubtful), position.tiles.copy()
    for cell in doubts:
        tiles[cell] = Tile.COVERED
    trusted = Position(tiles, position.mines)
    analysis = analyze(trusted)
    analysis = replace(analysis, safe=analysis.safe - doubts, mined=analysis.mined - doubts)
    advice = None if over else advise(trusted, rule, strength)
    may_have_started = bool(doubts) and trusted.status is Status.READY  # so the first click may be a mine
    if advice is not None and (advice.cell in doubts or may_have_started):
        advice = _safest_beside(doubts, analysis)
    elif advice is not None:
        advice = replace(
            advice, candidates=tuple(each for each in advice.candidates if each.cell not in doubts)
        )
    return Examination(trusted, doubts, analysis, advice)


def _safest_beside(doubts: frozenset[Cell], analysis: Analysis) -> Advice | None:
    risk = analysis.probability
    cells = [cell for cell in cells_of(risk < 1) if cell not in doubts]
    if not cells:
        return None
    cell = min(cells, key=risk.item)
    reason = "It is proven safe." if cell in analysis.safe else "It is the safest cell that was read clearly."
    return Advice(cell, cell not in analysis.safe, 1 - risk.item(cell), reason)
