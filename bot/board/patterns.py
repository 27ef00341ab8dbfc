"""The patterns that players know by name, and finding one that proves a cell safe.

A mine is *plain* when some number touches no more covered cells than it shows. Players take plain mines
off the numbers around them, and read patterns in what those numbers still need. Flags count for nothing.

    a b c d      The 2 needs one mine more than the 1, and only it touches d.
    - 1 2 -      So d is a mine, and a is safe: the 1-2 pattern.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from bot.board.position import LARGEST_NUMBER, Tiles, count_around
from bot.board.rules import Cell, Choice, neighbours


class Pattern(Choice):
    """From the easiest."""

    SINGLE = "single"  # a number that has all its mines
    ONE_ONE = "1-1"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO = "1-2"
    REDUCTION = "reduction"  # one of those three, once plain mines are taken off its numbers
    PAIR = "pair"  # any other two numbers
    CHAIN = "chain"  # more numbers than that
    MINE_COUNT = "mine_count"


_RANKS = {pattern: rank for rank, pattern in enumerate(Pattern)}
_NAMED = {(1, 1): Pattern.ONE_ONE, (1, 2): Pattern.ONE_TWO, (1, 2, 1): Pattern.ONE_TWO_ONE}


class PatternMatch(NamedTuple):
    pattern: Pattern
    safe: Cell
    numbers: tuple[Cell, ...]  # the pattern itself
    needs: tuple[int, ...]  # each one's number less its plain mines
    finisher: Cell | None = None  # a further number, which the pattern's mines satisfy


class PatternFinder:
    """
    >>> from bot.board.position import Position
    >>> PatternFinder(Position.from_rows(["121", "..."]).tiles).easiest([(1, 1)])[:3]
    (<Pattern.ONE_TWO_ONE: '1-2-1'>, (1, 1), ((0, 0), (0, 1), (0, 2)))
    """

    def __init__(self, tiles: Tiles) -> None:
        self._tiles = tiles
        covered = tiles > LARGEST_NUMBER
        self._full = ~covered & (count_around(covered) == tiles)
        self._plain_mines = covered & (count_around(self._full) > 0)
        self._unknown = covered & ~self._plain_mines
        self._needs = tiles - count_around(self._plain_mines)
        self._cells, self._overlapping = cache(self._unknown_around), cache(self._numbers_that_overlap)

    def easiest(self, cells: Sequence[Cell]) -> PatternMatch | None:
        """For the first of `cells` among those that are easiest to prove. None if all need a longer proof."""
        clues = []
        for cell in cells:
            for clue in self._numbers_around(cell):
                if self._needs.item(clue) == 0:
                    return PatternMatch(Pattern.SINGLE, cell, (clue,), (0,))
                clues.append((cell, clue))
        matches = (match for cell, clue in clues for match in self._by_two_numbers(cell, clue))
        return min(matches, key=lambda match: (_RANKS[match.pattern], bool(match.finisher)), default=None)

    def proving_mine(self, cell: Cell) -> PatternMatch | None:
        """The easiest that makes `cell` a mine, with that in place of a safe one. None past two numbers."""
        if full := [near for near in self._numbers_around(cell) if self._full.item(near)]:
            return PatternMatch(Pattern.SINGLE, cell, (full[0],), (0,))
        matches = (
            self._named(cell, smaller, larger)
            for larger in self._numbers_around(cell)
            for smaller in self._overlapping(larger)
            if cell not in self._cells(smaller) and self._exceeds(larger, smaller)
        )
        return min(matches, key=lambda match: _RANKS[match.pattern], default=None)

    def all_numbers(self, match: PatternMatch) -> list[Cell]:
        """The match's own numbers, and for each plain mine beside them one that shows it."""
        numbers = [*match.numbers, *filter(None, [match.finisher])]
        for mine in self.plain_mines(match):
            showing = [near for near in self._numbers_around(mine) if self._full.item(near)]
            if not set(showing) & set(numbers):
                numbers.append(showing[0])
        return numbers

    def plain_mines(self, match: PatternMatch) -> list[Cell]:
        """Those that the match takes off its numbers."""
        numbers = *match.numbers, *filter(None, [match.finisher])
        return sorted(
            {near for clue in numbers for near in self._around(clue) if self._plain_mines.item(near)}
        )

    def _by_two_numbers(self, cell: Cell, clue: Cell) -> Iterator[PatternMatch]:
        """Each way in which two numbers leave `clue` no mine for `cell`."""
        for larger in self._overlapping(clue):
            if cell not in self._cells(larger) and self._exceeds(larger, clue):
                yield self._named(cell, clue, larger)
            yield from self._by_their_mines(cell, clue, larger)

    def _by_their_mines(self, cell: Cell, clue: Cell, larger: Cell) -> Iterator[PatternMatch]:
        if self._needs.item(larger) <= self._needs.item(clue):
            return  # a short cut: it must exceed another number by all that `clue` needs
        for smaller in self._overlapping(larger):
            mines = (self._cells(larger) - self._cells(smaller)) & self._cells(clue)
            if len(mines) == self._needs.item(clue) and cell not in mines and self._exceeds(larger, smaller):
                match = self._named(cell, smaller, larger)
                yield match if clue in match.numbers else match._replace(finisher=clue)

    def _exceeds(self, larger: Cell, smaller: Cell) -> bool:
        """Whether the cells that only `larger` touches must all be mines, and those of `smaller` safe."""
        more = self._needs.item(larger) - self._needs.item(smaller)
        return bool(more == len(self._cells(larger) - self._cells(smaller)))

    def _named(self, cell: Cell, smaller: Cell, larger: Cell) -> PatternMatch:
        numbers: tuple[Cell, ...] = smaller, larger
        opposite = 2 * larger[0] - smaller[0], 2 * larger[1] - smaller[1]
        in_line = abs(larger[0] - smaller[0]) + abs(larger[1] - smaller[1]) == 1
        if in_line and opposite in self._overlapping(larger) and self._exceeds(larger, opposite):
            three = tuple(sorted((smaller, larger, opposite)))
            numbers = three if tuple(map(self._needs.item, three)) in _NAMED else numbers
        needs = tuple(map(self._needs.item, numbers))
        pattern = _NAMED.get(needs, Pattern.PAIR)
        if needs in _NAMED and needs != tuple(map(self._tiles.item, numbers)):
            pattern = Pattern.REDUCTION
        return PatternMatch(pattern, cell, numbers, needs)

    def _numbers_that_overlap(self, clue: Cell) -> list[Cell]:
        return sorted({near for cell in self._cells(clue) for near in self._numbers_around(cell)} - {clue})

    def _unknown_around(self, clue: Cell) -> frozenset[Cell]:
        return frozenset(filter(self._unknown.item, self._around(clue)))

    def _numbers_around(self, cell: Cell) -> list[Cell]:
        return [near for near in self._around(cell) if self._tiles.item(near) <= LARGEST_NUMBER]

    def _around(self, cell: Cell) -> tuple[Cell, ...]:
        return _neighbours(cell, self._tiles.shape)


@lru_cache(maxsize=4096)
def _neighbours(cell: Cell, shape: tuple[int, int]) -> tuple[Cell, ...]:
    return tuple(neighbours(cell, *shape))
