"""The exact endgame: the most layouts that any way of playing wins, by memoised search.

A layout is an integer with a bit for each covered cell. A position is the set of layouts that fit
it, held as a run `start:stop` of `Endgame.layouts`. The search only ever reorders a run, bringing
the subset that it wants to the front, so it needs no room for copies.
"""

from typing import Annotated

import numpy as np

from bot.support.compiling.kernels import Array, Record, as_int, count_bits, kernel, lowest_bit, scramble

MAX_CELLS = 63
MAX_LAYOUTS = 1 << 17
UNSOLVED = -1.0

_MAX_DEPTH = 3 * MAX_CELLS + 1  # a guess, a number and a split for each cell
_MEMO_SLOTS = 1 << 20
_WORK_PER_POSITION = 8  # besides one for each of its layouts


class Memo(Record):
    key: int
    wins: np.int32  # negated if it is only an upper bound
    search: np.int32


class SearchLevel(Record):
    """Working room for one level of the search."""

    best_cell: int
    part_stops: Annotated[Array, np.int32, 9]
    survivors: Annotated[Array, np.int32, MAX_CELLS]  # by cell, the weight of the layouts where it is safe


class Pair(Record):
    """A coin toss of two cells, as bits."""

    members: int
    witnesses: int


class Endgame(Record):
    cell_count: int
    layout_count: int
    pair_count: int
    spots: Annotated[Array, int, MAX_CELLS]
    around: Annotated[Array, int, MAX_CELLS]  # each cell's neighbours
    mates: Annotated[Array, int, MAX_CELLS]  # the cells that share a clue with it
    pairs: Annotated[Array, Pair, 2 * MAX_CELLS]
    doubled: int  # layouts with a mine on this bit are twice as likely; 0 if there is none
    work_left: int
    search: int  # tells this search's memos from older ones
    memo_slots: int
    levels: Annotated[Array, SearchLevel, _MAX_DEPTH]
    layouts: Annotated[Array, int, MAX_LAYOUTS]
    spare: Annotated[Array, int, MAX_LAYOUTS]
    memos: Annotated[Array, Memo, _MEMO_SLOTS]


@kernel
def solve(game: Endgame) -> float:
    """The chance of winning, or UNSOLVED if `work_left` runs out. Level 0 then holds the best cell."""
    game.search, game.memo_slots = game.search + 1, 256
    while game.memo_slots < min(game.work_left // 64, 16 * game.layout_count, _MEMO_SLOTS):
        game.memo_slots *= 2  # a small table stays in the processor's cache
    if game.work_left > 64 * _MEMO_SLOTS:
        game.memo_slots = _MEMO_SLOTS
    zero, every_cell = as_int(0), (1 << game.cell_count) - 1
    wins = _wins(game, zero, game.layout_count, every_cell, zero, zero)
    return wins / _weight(game, zero, game.layout_count) if game.work_left >= 0 else UNSOLVED


@kernel
def _wins(game: Endgame, start: int, stop: int, covered: int, beat: int, depth: int) -> int:
    """The weight of the layouts that best play wins. If that is at most `beat`, any bound up to `beat`.

    Numba can cache a function that calls itself, but not two that call each other, so the three
    ways to go on all stand here.
    """
    weight, level = _weight(game, start, stop), game.levels[depth]
    game.work_left -= _WORK_PER_POSITION + stop - start
    if stop - start == 1 or weight <= beat or game.work_left < 0:
        return weight
    sometimes, always = _mined_cells(game, start, stop)
    undecided, safe = sometimes & ~always, covered & ~sometimes

    # Open a safe cell whose number is news, and add up the positions that it can lead to.
    while safe:
        cell = lowest_bit(safe)
        safe &= safe - 1
        if _sort_by_number(game, level, start, stop, game.around[cell] & undecided):
            for part_stop in level.part_stops:
                end = as_int(part_stop)
                if end > start and weight > beat:
                    weight -= _weight(game, start, end)
                    weight += _wins(game, start, end, undecided | safe, beat - weight, depth + 1)
                    start = end
            return weight

    key = _key(game, start, stop, undecided | game.doubled)
    memo = game.memos[key & (game.memo_slots - 1)]
    if memo.key == key and memo.search == game.search and (memo.wins > 0 or -memo.wins <= beat):
        return abs(as_int(memo.wins))

    region = _independent_region(game, start, stop, undecided, ~sometimes)
    if region:
        # Each side is solved with the other held as in one sample layout, and their wins multiply.
        sample, sample_weight = game.layouts[start], _weight(game, start, start + 1)
        middle = _bring_forward(game, start, stop, ~region, sample)
        inside = _wins(game, start, middle, region, as_int(0), depth + 1)
        level.best_cell = game.levels[depth + 1].best_cell
        middle = _bring_forward(game, start, stop, region, sample)
        outside = _wins(game, start, middle, undecided & ~region, beat * sample_weight // inside, depth + 1)
        best = inside * outside // sample_weight
    else:
        # Guess, safest first. A cell cannot win more layouts than it survives.
        best, choices = 0, _worth_guessing(game, level, start, stop, undecided, always)
        while choices:
            cell = _safest(level, choices)
            choices &= ~(1 << cell)
            if level.survivors[cell] <= max(best, beat):
                best = max(best, as_int(level.survivors[cell]))
                break
            middle = _bring_forward(game, start, stop, 1 << cell, as_int(0))
            wins = _wins(game, start, middle, undecided, max(best, beat), depth + 1)
            if wins > best:
                best, level.best_cell = wins, cell
    memo.key, memo.search, memo.wins = key, game.search, best if best > beat else -best
    return best


@kernel
def _weight(game: Endgame, start: int, stop: int) -> int:
    weight = stop - start
    if game.doubled:
        for layout in game.layouts[start:stop]:
            weight += layout & game.doubled != 0
    return weight


@kernel
def _mined_cells(game: Endgame, start: int, stop: int) -> tuple[int, int]:
    """The cells that are mines in some of the layouts, and those that are in all."""
    sometimes, always = 0, -1
    for layout in game.layouts[start:stop]:
        sometimes, always = sometimes | layout, always & layout
    return sometimes, always


@kernel
def _key(game: Endgame, start: int, stop: int, cells: int) -> int:
    """A hash of the set that ignores order and decided cells, which no longer affect the game."""
    key = 0
    for layout in game.layouts[start:stop]:
        key += scramble(layout & cells)
    return as_int(key)


@kernel
def _varies(game: Endgame, start: int, stop: int, cells: int, unless_mined: int) -> bool:
    """Whether the number of mines in `cells` differs among the layouts with no mine in `unless_mined`."""
    seen = 0
    for layout in game.layouts[start:stop]:
        seen |= (layout & unless_mined == 0) << count_bits(layout & cells)
        if seen & (seen - 1):
            return True
    return False


@kernel
def _sort_by_number(game: Endgame, level: SearchLevel, start: int, stop: int, around: int) -> bool:
    """Sort the run by the mines in `around`, noting where each part stops. False if all are alike."""
    if not (around and _varies(game, start, stop, around, as_int(0))):
        return False
    places = level.part_stops
    for number in range(9):
        places[number] = 0
    for index in range(start, stop):
        game.spare[index] = game.layouts[index]
        places[count_bits(game.layouts[index] & around)] += 1
    place = start
    for number in range(9):
        places[number], place = place, place + places[number]
    for layout in game.spare[start:stop]:
        number = count_bits(layout & around)
        game.layouts[places[number]] = layout
        places[number] += 1
    return True


@kernel
def _bring_forward(game: Endgame, start: int, stop: int, cells: int, like: int) -> int:
    """Move the layouts that agree with `like` on `cells` to the front. Returns where they stop."""
    for index in range(start, stop):
        layout = game.layouts[index]
        game.layouts[index], game.layouts[start] = game.layouts[start], layout
        start += (layout ^ like) & cells == 0
    return start


@kernel
def _independent_region(game: Endgame, start: int, stop: int, undecided: int, opened: int) -> int:
    """Some of the undecided cells that share no number with the rest and hold a fixed count, or 0."""
    unvisited = undecided
    while unvisited:
        region = pending = unvisited & -unvisited
        while pending:
            cell = lowest_bit(pending)
            linked = game.around[cell] & undecided
            if undecided >> cell & 1:
                linked |= game.around[cell] & opened | game.mates[cell] & undecided
            pending, region = pending & (pending - 1) | linked & ~region, region | linked
        region &= undecided
        if region != undecided and not _varies(game, start, stop, region, as_int(0)):
            return region
        unvisited &= ~region
    return 0


@kernel
def _worth_guessing(
    game: Endgame, level: SearchLevel, start: int, stop: int, undecided: int, always: int
) -> int:
    """The cells to try, with their survivors counted. A free guess is best; a dead cell teaches nothing."""
    level.survivors[:] = _weight(game, start, stop)
    for layout in game.layouts[start:stop]:
        mines, weight = layout & undecided, 1 + (layout & game.doubled != 0)
        while mines:
            level.survivors[lowest_bit(mines)] -= weight
            mines &= mines - 1
    for pair in game.pairs[: game.pair_count]:
        blind = pair.members & ~undecided == 0 and pair.witnesses & ~always == 0
        if blind and not _ever_full(game, start, stop, pair.members):
            return as_int(pair.members & -pair.members)
    living, remaining = 0, undecided
    while remaining:
        cell = lowest_bit(remaining)
        remaining &= remaining - 1
        living |= _varies(game, start, stop, game.around[cell] & undecided, 1 << cell) << cell
    return living if living else undecided if game.doubled else 1 << _safest(level, undecided)


@kernel
def _ever_full(game: Endgame, start: int, stop: int, cells: int) -> bool:
    full = False
    for layout in game.layouts[start:stop]:
        full |= layout & cells == cells
    return full


@kernel
def _safest(level: SearchLevel, cells: int) -> int:
    best = lowest_bit(cells)
    while cells:
        if level.survivors[lowest_bit(cells)] > level.survivors[best]:
            best = lowest_bit(cells)
        cells &= cells - 1
    return best
