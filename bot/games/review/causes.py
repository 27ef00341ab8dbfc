"""What a player can learn from: the proof that a needless guess missed, and how a game was lost."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from bot.board.layout import Layout
from bot.board.patterns import Pattern, PatternFinder
from bot.board.position import Position, Tiles, cells_of
from bot.board.record import Action, GameRecord, Result
from bot.board.rules import Cell, Strength
from bot.games.review.playing_on import OUT_OF_REACH, play_on, steps_from
from bot.games.review.reviewed_game import Guess, GuessKind, Loss, Outcome
from bot.solver.analysis import mine_probabilities
from bot.solver.moves import advise

IN_SIGHT = 2  # cells from the click: the player was looking there
POOR_BY = 0.05  # of safety

Risks = NDArray[np.float64]


def missed_proof(tiles: Tiles, click: Cell, risks: Risks) -> tuple[Cell | None, Pattern]:
    """The pattern that proves the click a mine, or else the nearest step towards it, and the cell it clears.

    With no such step only the mine count ties the click to the safe cells.
    """
    finder = PatternFinder(tiles)

    def longer_proof(proves: Callable[[Risks], bool]) -> Pattern:
        return Pattern.CHAIN if proves(mine_probabilities(Position(tiles))) else Pattern.MINE_COUNT

    if risks.item(click) == 1:
        match = finder.proving_mine(click)
        return None, match.pattern if match else longer_proof(lambda alone: alone.item(click) == 1)
    steps = np.where(risks == 0, steps_from(click, risks), OUT_OF_REACH)
    if (fewest := int(steps.min())) == OUT_OF_REACH:
        return None, Pattern.MINE_COUNT
    near = sorted(cells_of(steps <= max(fewest, IN_SIGHT)), key=steps.item)
    if match := finder.easiest(near):
        return match.safe, match.pattern
    return near[0], longer_proof(lambda alone: alone.item(near[0]) == 0)


def true_numbers(record: GameRecord, layout: Layout | None) -> Tiles:
    """What each safe cell shows when opened, as far as that is known."""
    seen = record.final.with_doubts_covered()
    return np.where(seen.opened | layout.mined, seen.tiles, layout.numbers) if layout else seen.tiles.copy()


def given_away_by_choice(guess: Guess, record: GameRecord, layout: Layout | None) -> float:
    """For a guess that had to come: the share of the chance of winning that a clearly better one would keep.

    A risk that the solver itself would take is not poor: it gives up safety for what a cell may tell.
    An early guess is set against what playing on would have left, in its own part of the board.
    """
    if guess.dead or guess.best_safety - guess.safety < POOR_BY:
        return 0.0
    position, safety, best = guess.position, guess.safety, guess.best_safety
    if guess.kind is GuessKind.EARLY:
        position = Position(play_on(position, true_numbers(record, layout), [guess.cell])[1], position.total)
        risks = mine_probabilities(position)
        if not 0 < risks.item(guess.cell) < 1:
            return 0.0  # the order of the clicks was not seen
        safety = max(safety, 1 - risks.item(guess.cell))
        best = 1 - float(np.nanmin(risks[steps_from(guess.cell, risks) < OUT_OF_REACH]))
    if best - safety < POOR_BY:
        return 0.0
    advice = advise(position, record.rule, record.strength or Strength.STRONG, compare=False)
    best = min(best, advice.safety) if advice and advice.guess else 0.0
    return 1 - safety / best if best - safety >= POOR_BY else 0.0


def cause_of_loss(record: GameRecord, guesses: list[Guess]) -> Loss | None:
    if record.result is not Result.LOST:
        return None
    if not guesses or guesses[-1].outcome is not Outcome.MINE:
        was_first_click = not record.joined_midway and not record.final.opened.any()
        return Loss.BAD_LUCK if was_first_click else Loss.UNKNOWN
    guess = guesses[-1]
    if record.moves[guess.move].action is Action.CHORD:
        return Loss.WRONG_FLAG
    if guess.safety == 0:
        return Loss.PROVEN_MINE
    if guess.needless:
        return Loss.NEEDLESS_GUESS
    return Loss.POOR_GUESS if guess.given_away else Loss.BAD_LUCK
