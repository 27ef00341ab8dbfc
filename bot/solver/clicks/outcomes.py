"""Looks one number ahead: what each that a safe cell may show would prove, and which chords it allows.

A cell counts as decided if all the samples with that number agree on it. That only ranks safe steps.
"""

from typing import Annotated

import numpy as np

from bot.solver.clicks.prospects import MOST_ROUNDS, Prospects
from bot.solver.clicks.samples import EVERY_SAMPLE, SAMPLES
from bot.solver.count.enumeration import Count
from bot.solver.count.frontier import INTERIOR
from bot.solver.field import MAX_SPOTS, MINE, OPEN, SAFE, UNKNOWN, Field, cell_at, spot_at
from bot.support.compiling.kernels import Array, Record, as_int, as_unsigned, count_bits, kernel

_REACH = 3
_WINDOW = (2 * _REACH + 3) ** 2 + 1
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
    cheap_chord: float  # the same if flags cost half, as they do when two chords share them
    proves_lone: float
    best_zero: float  # the highest chance of a 0 among the cells that it proves
    best_click: float  # and of a 0 or a lone cell
    sameness: float  # the chance that two layouts give it the same number
    allows: Annotated[Array, float, 8]  # by direction, its own part of that neighbour's `awaited`
    # For any cell, sums over all the clicks:
    soon: float  # the chance that a chord on it is allowed after the click
    awaited: float  # that chance, times the chord's premium plus 1


class Supposed(Record):
    """What one number would prove at one cell."""

    decided: int  # of its unknown neighbours
    proven_safe: bool


class Outcomes(Record):
    cells: Annotated[Array, Outlook, MAX_SPOTS]
    showing: Annotated[Array, int, MOST_ROUNDS, 9]  # the samples with so many unproven mines around the cell
    mines: int  # the number being supposed, less the proven mines
    samples: int  # that show it
    watched_count: int
    watched: Annotated[Array, np.int32, _WINDOW]
    touched_count: int
    touched: Annotated[Array, np.int32, _WINDOW]
    supposed: Annotated[Array, Supposed, MAX_SPOTS]  # all zeros between numbers


@kernel
def foresee_outcomes(field: Field, count: Count, prospects: Prospects, outcomes: Outcomes) -> None:
    """Fill in `outcomes.cells`, from the samples that `prospects` has kept."""
    for spot in range(field.spots):
        outcomes.cells[spot].soon = outcomes.cells[spot].awaited = 0.0
    for spot in range(field.spots):
        if field.state[spot] != SAFE:
            continue
        _clear(outcomes.cells[spot])
        if field.unknown_around[spot]:
            _watch_around(field, count, outcomes, spot)
            _split_samples(field, prospects, outcomes, spot)
            for mines in range(count_bits(field.unknown_around[spot]) + 1):
                outcomes.mines, outcomes.samples = mines, 0
                for turn in range(prospects.rounds):
                    outcomes.samples += count_bits(outcomes.showing[turn, mines])
                chance = outcomes.samples / (SAMPLES * prospects.rounds)
                outcomes.cells[spot].sameness += chance * chance
                if chance >= _RAREST:
                    _suppose(field, prospects, outcomes, spot, chance)
                    _weigh_chords(field, prospects, outcomes, spot, chance)


@kernel
def _clear(outlook: Outlook) -> None:
    outlook.proves_safe = outlook.proves_mines = outlook.proves_lone = outlook.progress = 0.0
    outlook.own_chord = outlook.open_chord = outlook.covered_chord = outlook.best_chord = 0.0
    outlook.cheap_chord = outlook.best_zero = outlook.best_click = outlook.sameness = 0.0
    for direction in range(8):
        outlook.allows[direction] = 0.0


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
def _share(prospects: Prospects, outcomes: Outcomes, words: Array, spot: int) -> float:
    """Of the samples with the supposed number, those whose bit is set at a spot."""
    found = 0
    for turn in range(prospects.rounds):
        found += count_bits(
            outcomes.showing[turn, as_unsigned(outcomes.mines)] & words[turn, as_unsigned(spot)]
        )
    return found / outcomes.samples


@kernel
def _suppose(field: Field, prospects: Prospects, outcomes: Outcomes, spot: int, chance: float) -> None:
    """List the cells beside those that the number decides."""
    outlook, safe, best_zero, best_click = outcomes.cells[spot], 0, 0.0, 0.0
    outcomes.touched_count = 0
    for index in range(outcomes.watched_count):
        near, mined, clear = as_int(outcomes.watched[index]), 0, 0
        for turn in range(prospects.rounds):
            mined |= outcomes.showing[turn, outcomes.mines] & prospects.mined[turn, near]
            clear |= outcomes.showing[turn, outcomes.mines] & ~prospects.mined[turn, near]
            if mined and clear:
                break
        if mined and clear:
            continue
        for direction in range(8):
            _touch(outcomes, near + field.steps[direction]).decided += 1
        if mined:
            outlook.proves_mines += chance
            continue
        _touch(outcomes, near).proven_safe = True
        lone = _share(prospects, outcomes, prospects.lones, near)
        zero = _share(prospects, outcomes, prospects.zeros, near)
        safe, best_zero, best_click = safe + 1, max(best_zero, zero), max(best_click, zero + lone)
        outlook.proves_lone += chance * lone
    outlook.proves_safe += chance * min(safe, 6)
    outlook.progress += chance * (safe > 0)
    outlook.best_zero += chance * best_zero
    outlook.best_click += chance * best_click


@kernel
def _touch(outcomes: Outcomes, spot: int) -> Supposed:
    supposed: Supposed = outcomes.supposed[as_unsigned(spot)]
    outcomes.touched[outcomes.touched_count] = spot
    outcomes.touched_count += (supposed.decided == 0) & (not supposed.proven_safe)
    return supposed


@kernel
def _weigh_chords(field: Field, prospects: Prospects, outcomes: Outcomes, spot: int, chance: float) -> None:
    outlook, is_zero = outcomes.cells[spot], outcomes.mines == field.need[spot]
    own = on_open = on_covered = cheap = 0.0
    for index in range(outcomes.touched_count):
        centre = as_int(outcomes.touched[index])
        supposed, state = outcomes.supposed[centre], field.state[centre]
        is_safe = state in (OPEN, SAFE) or supposed.proven_safe
        if is_safe and not is_zero and supposed.decided == count_bits(field.unknown_around[centre]):
            gain, flags = _chord_after(field, prospects, outcomes, spot, centre)
            worth = max(gain - flags, 0.0)
            outcomes.cells[centre].soon += chance
            outcomes.cells[centre].awaited += chance * worth
            for direction in range(8):
                outlook.allows[direction] += chance * worth * (centre == spot + field.steps[direction])
            if centre == spot:
                own = max(own, worth)
            elif state == OPEN:
                on_open = max(on_open, worth)
            else:
                waste = _share(prospects, outcomes, prospects.by_zeros, centre)  # of the click that opens it
                on_covered, gain = max(on_covered, worth - waste), gain - waste
            cheap = max(cheap, gain - flags / 2 - 1)
    for index in range(outcomes.touched_count):
        supposed = outcomes.supposed[outcomes.touched[index]]
        supposed.decided, supposed.proven_safe = 0, False
    outlook.own_chord += chance * own
    outlook.open_chord += chance * on_open
    outlook.covered_chord += chance * on_covered
    outlook.best_chord += chance * max(own - 1, on_open - 1, on_covered - 1, 0.0)
    outlook.cheap_chord += chance * cheap


@kernel
def _chord_after(
    field: Field, prospects: Prospects, outcomes: Outcomes, spot: int, centre: int
) -> tuple[float, float]:
    """The 3BV that a chord would clear once `spot` shows the supposed number, and the flags that it needs."""
    gain, flags = _share(prospects, outcomes, prospects.by_zeros, centre), 0.0
    for direction in range(8):
        near = centre + field.steps[direction]
        state = field.state[near]
        if state == MINE:
            flags += prospects.flagged[near] == 0
        elif state == UNKNOWN and not outcomes.supposed[near].proven_safe:
            flags += 1
        elif state in (UNKNOWN, SAFE) and near != spot:
            gain += _share(prospects, outcomes, prospects.lones, near)
    return gain, flags
