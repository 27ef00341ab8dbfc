"""Looks one number ahead: for each that a safe cell may show, what it would prove, and which chords it allows.

A cell counts as decided if all the samples with that number agree on it. That only ranks safe steps.
"""

from typing import Annotated

import numpy as np

from bot.solver.clicks.prospects import MOST_ROUNDS, Prospects
from bot.solver.clicks.samples import EVERY_SAMPLE, SAMPLES
from bot.solver.count.enumeration import Count, risk_at
from bot.solver.count.frontier import INTERIOR
from bot.solver.field import MAX_SPOTS, OPEN, SAFE, UNKNOWN, Field, cell_at, spot_at
from bot.support.compiling.kernels import Array, Record, as_int, count_bits, kernel

_REACH = 3
_WINDOW = (2 * _REACH + 3) ** 2
_RAREST = 0.04  # the few samples of a rarer number would agree by chance


class Outlook(Record):
    # Means over the numbers of a safe cell:
    proves_safe: float
    proves_mines: float
    progress: float  # the chance that it proves a cell safe
    own_chord: float  # the premium, plus 1, of a chord on it that is then allowed
    open_chord: float  # of the best such chord on a number that is open already
    covered_chord: float  # and on another cell
    best_chord: float  # the best premium of them all
    # For any cell:
    soon: float  # the chances that a chord on it is allowed after one click, summed over the clicks


class Supposed(Record):
    """What one number would change about a chord on one cell."""

    decided: int  # of its unknown neighbours
    premium: float
    proven_safe: bool


class Outcomes(Record):
    cells: Annotated[Array, Outlook, MAX_SPOTS]
    showing: Annotated[Array, int, MOST_ROUNDS, 9]  # the samples with so many unproven mines around the cell
    watched_count: int
    watched: Annotated[Array, np.int32, _WINDOW]
    touched_count: int
    touched: Annotated[Array, np.int32, _WINDOW]
    supposed: Annotated[Array, Supposed, MAX_SPOTS]


@kernel
def foresee_outcomes(field: Field, count: Count, prospects: Prospects, outcomes: Outcomes) -> None:
    """Fill in `outcomes.cells`, from the samples that `prospects` has kept."""
    for spot in range(field.spots):
        cell = outcomes.cells[spot]
        cell.proves_safe = cell.proves_mines = cell.progress = cell.soon = 0.0
        cell.own_chord = cell.open_chord = cell.covered_chord = cell.best_chord = 0.0
        outcomes.supposed[spot].decided, outcomes.supposed[spot].proven_safe = 0, False
    for spot in range(field.spots):
        if field.state[spot] == SAFE and field.unknown_around[spot]:
            _watch_around(field, count, outcomes, spot)
            _split_samples(field, prospects, outcomes, spot)
            for mines in range(count_bits(field.unknown_around[spot]) + 1):
                samples = 0
                for turn in range(prospects.rounds):
                    samples += count_bits(outcomes.showing[turn, mines])
                chance = samples / (SAMPLES * prospects.rounds)
                if chance >= _RAREST:
                    _suppose(field, count, prospects, outcomes, spot, mines, chance)
                    _weigh_chords(field, prospects, outcomes, spot, mines == field.need[spot], chance)


@kernel
def _watch_around(field: Field, count: Count, outcomes: Outcomes, spot: int) -> None:
    row, col = cell_at(field, spot)
    outcomes.watched_count = 0
    for near_row in range(max(row - _REACH, 0), min(row + _REACH + 1, field.height)):
        for near_col in range(max(col - _REACH, 0), min(col + _REACH + 1, field.width)):
            near = spot_at(field, near_row, near_col)
            beside = max(abs(near_row - row), abs(near_col - col)) == 1
            outcomes.watched[outcomes.watched_count] = near
            is_linked = beside | (count.frontier.group_of[near] != INTERIOR)
            outcomes.watched_count += (field.state[near] == UNKNOWN) & is_linked


@kernel
def _split_samples(field: Field, prospects: Prospects, outcomes: Outcomes, spot: int) -> None:
    for turn in range(prospects.rounds):
        outcomes.showing[turn, 0], most = EVERY_SAMPLE, 0
        for direction in range(8):
            if field.unknown_around[spot] >> direction & 1:
                mined, rising = prospects.mined[turn, spot + field.steps[direction]], 0
                most += 1
                for mines in range(most):
                    held = outcomes.showing[turn, mines]
                    outcomes.showing[turn, mines], rising = held & ~mined | rising, held & mined
                outcomes.showing[turn, most] = rising


@kernel
def _suppose(
    field: Field, count: Count, prospects: Prospects, outcomes: Outcomes, spot: int, mines: int, chance: float
) -> None:
    """List the cells beside those that the number decides."""
    outlook, safe = outcomes.cells[spot], 0
    outcomes.touched_count = 0
    for index in range(outcomes.watched_count):
        near, mined, clear = as_int(outcomes.watched[index]), 0, 0
        for turn in range(prospects.rounds):
            mined |= outcomes.showing[turn, mines] & prospects.mined[turn, near]
            clear |= outcomes.showing[turn, mines] & ~prospects.mined[turn, near]
            if mined and clear:
                break
        if mined and clear:
            continue
        cell = prospects.cells[near]
        asset = -1.0 if mined else min(cell.lone / (1 - risk_at(count, near)), 1.0)
        safe += mined == 0
        outlook.proves_mines += chance * (mined != 0)
        for direction in range(9):
            centre = near + field.steps[direction] if direction < 8 else near
            supposed = outcomes.supposed[centre]
            if not (supposed.decided or supposed.proven_safe):
                outcomes.touched[outcomes.touched_count], supposed.premium = centre, 0.0
                outcomes.touched_count += 1
            if direction < 8:
                supposed.decided += 1
                supposed.premium += asset - cell.asset
            elif not mined:
                supposed.proven_safe = True
            elif not supposed.decided:
                outcomes.touched_count -= 1
    outlook.proves_safe += chance * min(safe, 6)
    outlook.progress += chance * (safe > 0)


@kernel
def _weigh_chords(
    field: Field, prospects: Prospects, outcomes: Outcomes, spot: int, is_zero: bool, chance: float
) -> None:
    own = on_open = on_covered = 0.0
    for index in range(outcomes.touched_count):
        centre = as_int(outcomes.touched[index])
        supposed, state = outcomes.supposed[centre], field.state[centre]
        is_safe = state in (OPEN, SAFE) or supposed.proven_safe
        if is_safe and not is_zero and supposed.decided == count_bits(field.unknown_around[centre]):
            worth = prospects.cells[centre].premium + supposed.premium + 1
            outcomes.cells[centre].soon += chance
            if centre == spot:
                own = max(own, worth)
            else:
                if abs(centre - spot) <= 1 or abs(abs(centre - spot) - field.steps[6]) <= 1:
                    worth -= prospects.cells[spot].lone  # the click has opened that cell
                if state == OPEN:
                    on_open = max(on_open, worth)
                else:
                    on_covered = max(on_covered, worth)
        supposed.decided, supposed.proven_safe = 0, False
    outlook = outcomes.cells[spot]
    outlook.own_chord += chance * own
    outlook.open_chord += chance * on_open
    outlook.covered_chord += chance * on_covered
    outlook.best_chord += chance * max(own - 1, on_open - 1, on_covered - 1.5, 0.0)
