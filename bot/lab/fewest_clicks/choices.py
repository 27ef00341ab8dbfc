"""The chords that are worth weighing on a board, and what each needs and gives."""

from typing import NamedTuple

from bot.board.layout import Layout
from bot.board.measures import connected_groups
from bot.board.position import cells_of, count_around
from bot.board.rules import Cell, neighbours


class ChordChoice(NamedTuple):
    mines: frozenset[Cell]
    lone: frozenset[Cell]  # itself too, if it is lone: the click on it then counts as its chain's
    openings: frozenset[int]  # from 0
    links: set[Cell]  # the choices beside it, but for those that an opening already joins it to


class ChordChoices(NamedTuple):
    chords: dict[Cell, ChordChoice]
    openings: list[Cell]  # a zero of each
    lone: list[Cell]


def chord_choices(layout: Layout) -> ChordChoices:
    """Some way with the fewest presses uses only these."""
    zeros = (layout.numbers == 0) & ~layout.mined
    numbered = ~zeros & ~layout.mined
    labels, count = connected_groups(zeros)
    opening_of = {cell: labels.item(cell) - 1 for cell in cells_of(zeros)}
    mines, lone = set(cells_of(layout.mined)), set(cells_of(numbered & (count_around(zeros) == 0)))
    chords = {}
    for cell in cells_of(numbered):
        around = frozenset(neighbours(cell, *zeros.shape))
        openings = frozenset(opening_of[near] for near in around if near in opening_of)
        chords[cell] = ChordChoice(around & mines, (around | {cell}) & lone, openings, set(around))
    for chord in chords.values():
        apart = [
            near for near in chord.links if near in chords and not chords[near].openings & chord.openings
        ]
        chord.links.intersection_update(apart)
    _drop_useless(chords)
    zero_of = {opening: cell for cell, opening in opening_of.items()}
    return ChordChoices(chords, [zero_of[opening] for opening in range(count)], sorted(lone))


def _drop_useless(chords: dict[Cell, ChordChoice]) -> None:
    waiting = dict.fromkeys(chords)
    while waiting:
        cell, _ = waiting.popitem()
        if _never_pays(chords, cell) or _has_a_better(chords, cell):
            for near in sorted(chords.pop(cell).links):
                chords[near].links.remove(cell)
                waiting[near] = None


def _never_pays(chords: dict[Cell, ChordChoice], cell: Cell) -> bool:
    """It saves at most its lone cells and the chains that it joins, and costs a chord and a chain."""
    chord = chords[cell]
    return len(chord.lone) + len(chord.openings) + len(chord.links) <= 2


def _has_a_better(chords: dict[Cell, ChordChoice], cell: Cell) -> bool:
    """Whether a neighbour needs no other flag, and opens and joins all that this one does."""
    chord = chords[cell]
    for near in neighbours(cell, cell[0] + 2, cell[1] + 2):
        other = chords.get(near)
        if (
            other
            and other.mines <= chord.mines
            and other.lone >= chord.lone
            and other.openings >= chord.openings
            and all(chords[link].openings & other.openings for link in chord.links - other.links - {near})
        ):
            return True
    return False
