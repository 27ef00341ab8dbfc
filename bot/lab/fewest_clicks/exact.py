"""The best set of chords for certain, by dynamic programming, on boards small enough for that.

The chords are decided in a sweep. All that the rest needs to know of those decided is which of its mines
and lone cells they have dealt with, and which later chords each of their chains would open.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from bot.board.rules import Cell
from bot.lab.fewest_clicks.choices import ChordChoices

_MOST_CHORDS = 110
_MOST_STATES = 12_000  # in the whole sweep
_RIVALS = 6  # the cheapest states, against which the others are tested

_Chains = tuple[int, ...]  # for each, a bit for each later chord that it opens
_Ways = dict[int, tuple[int, int]]  # by the items dealt with: the presses added to the 3BV, and the chords


def best_chords(choices: ChordChoices) -> set[Cell] | None:
    """None past the work limit."""
    if len(choices.chords) > _MOST_CHORDS:
        return None
    by_rows, by_columns = sorted(choices.chords), sorted(choices.chords, key=lambda cell: cell[::-1])
    order = min(by_rows, by_columns, key=lambda order: _breadth(choices, order))
    chords = [choices.chords[cell] for cell in order]
    bit_of = {cell: 1 << place for place, cell in enumerate(order)}
    item_bits: dict[Cell, int] = {}
    mines = [_as_bits(chord.mines, item_bits) for chord in chords]
    lone = [_as_bits(chord.lone, item_bits) for chord in chords]
    every_mine = _union(mines)
    borders = (
        sum(bit_of[cell] for cell in order if opening in choices.chords[cell].openings)
        for opening in range(len(choices.openings))
    )
    states: dict[_Chains, _Ways] = {tuple(sorted(filter(None, borders))): {0: (0, 0)}}
    work = 0
    for place, chord in enumerate(chords):
        bit, later = 1 << place, -2 << place
        live = _union(mines[place + 1 :] + lone[place + 1 :])
        following: dict[_Chains, _Ways] = {}
        for chains, ways in states.items():
            joined = [chain for chain in chains if chain & bit]
            reach = _union([*joined, *(bit_of[near] for near in chord.links)])
            left = following.setdefault(_cut(chains, later), {})
            taken = following.setdefault(
                _cut([reach, *(each for each in chains if not each & bit)], later), {}
            )
            for done, (cost, chosen) in ways.items():
                _offer(left, done & live, cost, chosen)
                change = (mines[place] & ~done).bit_count() - (lone[place] & ~done).bit_count()
                now_done = (done | mines[place] | lone[place]) & live
                _offer(taken, now_done, cost + 2 - len(joined) + change, chosen | bit)
        states = {chains: _unbeaten(ways, every_mine) for chains, ways in following.items()}
        work += sum(map(len, following.values()))
        if work > _MOST_STATES:
            return None
    _, chosen = states[()][0]
    return {cell for cell in order if chosen & bit_of[cell]}


def _breadth(choices: ChordChoices, order: list[Cell]) -> int:
    """A rough count of a sweep's states, from the links that cross each of its cuts."""
    reached: set[Cell] = set()
    total = 0
    for place, cell in enumerate(order):
        reached |= choices.chords[cell].links
        total += 1 << len(reached.intersection(order[place + 1 :]))
    return total


def _as_bits(cells: Iterable[Cell], bits: dict[Cell, int]) -> int:
    return sum(bits.setdefault(cell, 1 << len(bits)) for cell in cells)


def _union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def _cut(chains: Iterable[int], later: int) -> _Chains:
    return tuple(sorted([chain & later for chain in chains if chain & later]))


def _offer(ways: _Ways, done: int, cost: int, chosen: int) -> None:
    if done not in ways or cost < ways[done][0]:
        ways[done] = cost, chosen


def _unbeaten(ways: _Ways, mines: int) -> _Ways:
    """A flag that is down, or a lone cell that is still to be credited, is worth a press at most."""
    kept: _Ways = {}
    rivals: list[tuple[int, int]] = []
    for done, way in sorted(ways.items(), key=lambda item: item[1]):
        assets = done ^ ~mines
        for cost, lacking in rivals:
            if cost + (assets & lacking).bit_count() <= way[0]:
                break
        else:
            kept[done] = way
            if len(rivals) < _RIVALS:
                rivals.append((way[0], ~assets))
    return kept
