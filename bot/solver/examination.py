"""All that the solver has to say about a position, when parts of it cannot be trusted."""

from dataclasses import dataclass

from bot.board.position import Position
from bot.board.rules import Cell, Rule, Strength
from bot.solver.analysis import Analysis, analyze
from bot.solver.moves import Advice, advise


@dataclass(frozen=True)
class Examination:
    position: Position  # as analysed: with its doubtful cells covered, and the total that was used
    doubtful: frozenset[Cell]
    analysis: Analysis  # no doubtful cell is among its certain ones
    advice: Advice | None  # None if there is nothing to click
    as_read: Position | None = None  # with the best reading of each doubtful cell


def examine(
    position: Position,
    rule: Rule = Rule.SAFE,
    strength: Strength = Strength.STRONG,
    over: bool = False,
) -> Examination:
    """`over` says that the game has ended, even if its tiles do not show it. No move is then sought."""
    as_read = position
    analysis = analyze(as_read)
    position = as_read.with_doubts_covered().with_mines(analysis.total)
    advice = None if over else advise(position, rule, strength)
    return Examination(position, position.doubtful, analysis, advice, as_read)
