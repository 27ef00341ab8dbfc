"""The mine total of a game whose counter has no known place: one of the numbers around its new board.

A number proves nothing until a flag moves it, or until it is the total that this game is known to have.
"""

from typing import NamedTuple

from bot.board.total import MineTotal, TotalSource
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.grid.lattice import Lattice, bounds
from bot.vision.window.numbers import numbers_in_room, numbers_near

_DENSITIES = 0.03, 0.4
_MOST_FOLLOWED = 3


class _Candidate(NamedTuple):
    room: Box
    total: int
    rises: bool  # as in 0/40
    labelled: bool


class PageCounter:
    """`image` shows the board with no flag on it. Boxes are those of that picture."""

    def __init__(self, image: Pixels, lattice: Lattice) -> None:
        found = [
            _Candidate(each.room.intersection(bounds(image)), total, not each.value, each.labelled)
            for each in numbers_near(image, lattice.box, lattice.pitch)
            if _DENSITIES[0] < (total := each.out_of or each.value) / lattice.cells < _DENSITIES[1]
            and each.value in (0, total)
        ]
        self._candidates = sorted(found, key=lambda each: not each.labelled)[:_MOST_FOLLOWED]
        self.rooms = [each.room for each in self._candidates]
        self._moved: int | None = None  # the total by the one that a flag has moved
        self._values: dict[Box, tuple[bytes, int | None]] = {}

    def total(self, usual: int | None) -> MineTotal:
        totals = {each.total for each in self._candidates}
        if seen := self._moved or (usual in totals and usual):
            return MineTotal(seen, TotalSource.COUNTER)
        likely = {each.total for each in self._candidates if each.labelled} or totals
        count = likely.pop() if len(likely) == 1 else usual
        return MineTotal(count, TotalSource.ASSUMED) if count else MineTotal()

    def wants_a_flag(self, usual: int | None) -> bool:
        return bool(self._candidates) and not self.total(usual).is_seen

    def see(self, pixels: Pixels, area: Box, flags: int) -> None:
        """`pixels` are those of `area`, and leave no doubt of the flags."""
        for each in list(self._candidates):
            value = self._value_in(pixels[each.room.moved(-area.x, -area.y).slices], each.room)
            if value == (flags if each.rises else each.total - flags):
                self._moved = each.total if flags else self._moved
            elif value is not None and not flags:  # a clock, or the level has changed
                self._candidates.remove(each)
                self._moved = None

    def _value_in(self, pixels: Pixels, room: Box) -> int | None:
        key = pixels.tobytes()
        if self._values.get(room, (b"",))[0] != key:
            numbers = numbers_in_room(pixels)
            self._values[room] = key, numbers[0].value if len(numbers) == 1 else None
        return self._values[room][1]
