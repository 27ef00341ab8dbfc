"""What the cells that have changed since a board was fresh mean: by their looks, the rules and the clicks.

A cell is a number only if its shape and the rules agree. It is a 0 if nothing closed touches it, or if it
long shows the numbers' ground. Any other look is a mark.
Marks lose a game only if one lies where a click went, and more shows it to be a mine.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board.position import LARGEST_NUMBER, Mask, Tile, Tiles, cells_of, count_around
from bot.board.rules import Cell
from bot.live.looks import INSIDE, SURE, UNMET, Looks
from bot.vision.check.consistency import contradictions
from bot.vision.grid.lattice import Floats, Indices

NUMBER_SECONDS = 0.12  # a look that stands this long is no frame of an animation
MARK_SECONDS = 0.4
ODD_SECONDS = 0.9  # for a digit on a new ground, which may be a tile in flight on a slow page
SURPRISE_SECONDS = 2.0  # for a mine that nothing led us to expect

_USUAL = np.array([0, 1, 1, 0.8, 0.5, 0.3, 0.15, 0.05, 0.02])  # how much each number's rarity counts
_DIGIT_LIKE, _NO_DIGIT = 0.5, 0.05
_SAME_GLYPH, _SAME_FACE = 0.8, 25  # a correlation, and levels
_SAME_GROUND, _FAINTEST_MINE = 6, 40  # levels; a tile in flight over covered ones is fainter
_FEWEST_MINES = 3
_TOGETHER_SECONDS, _RESTLESS_SECONDS = 0.15, 1.5


class Changes(NamedTuple):
    """One frame, with an entry for each cell."""

    covered: Mask  # it looks as it did on the fresh board
    looks: Indices
    ages: NDArray[np.float64]  # seconds for which it has looked so
    shaken: Mask  # that holds only for its colour, so it is read as no number
    changed_for: NDArray[np.float64]  # and for which it has not looked covered
    numbers: Tiles  # as settled earlier in this game; covered elsewhere
    clicked: Mask  # a click to open it has gone there
    unproven: Mask  # and it may have been a mine
    inherited: Mask  # it was open already as the reader came to this game
    flagged: Mask | None  # None: a person plays, whose clicks are known only roughly
    covered_face: Floats
    pointer: Cell | None

    @property
    def restless(self) -> Mask:
        return ~self.covered & (self.changed_for > _RESTLESS_SECONDS) & (self.ages < MARK_SECONDS)


class Meaning(NamedTuple):
    tiles: Tiles
    doubtful: Mask


def meaning_of(changes: Changes, looks: Looks) -> Meaning:
    return _Interpreter(changes, looks).run()


def _is_near(face: Floats, others: list[Floats], levels: int = _SAME_FACE) -> bool:
    return any(np.abs(face - other).max() <= levels for other in others)


class _Interpreter:
    def __init__(self, changes: Changes, looks: Looks) -> None:
        self._seen, self._looks = changes, looks
        self._tiles: Tiles = np.where(changes.covered, np.int8(Tile.COVERED), changes.numbers)
        self._was_open: Mask = self._tiles <= LARGEST_NUMBER
        self._open_question: Mask = ~changes.covered  # what is left to explain

    def run(self) -> Meaning:
        seen = self._seen
        for number in np.unique(seen.looks[self._open_question & (seen.looks != UNMET)]).tolist():
            self._recall(number)
        self._spoiled = self._open_question & self._was_open
        self._open_question &= ~self._was_open
        for name in self._name_digit, self._name_zero, self._name_digit:  # zeros prove their neighbours open
            for number in self._unexplained_looks():
                name(number, (seen.looks == number) & self._open_question & ~seen.shaken)
        self._name_marks()
        tiles, unknown = self._tiles, self._open_question
        closed = (tiles == Tile.COVERED) & ~unknown
        doubtful = (
            self._spoiled | unknown | ((tiles == 0) & (count_around(closed) > 0) & ~self._stands_open())
        )
        is_new = (tiles <= LARGEST_NUMBER) & ~self._was_open
        is_unbacked = (count_around(unknown | self._spoiled) > 0) & (count_around(is_new) == 0)
        doubtful |= is_new & (tiles == 0) & is_unbacked  # a mine, on a board that has faded
        if not (tiles >= Tile.MINE).any():
            doubtful |= contradictions(tiles, unknown)
        if not ((tiles > 0) & (tiles != Tile.COVERED)).any():  # a blank page is no opening
            doubtful |= tiles == 0
        return Meaning(tiles, doubtful)

    def _stands_open(self) -> Mask:
        """The blanks that are no tiles held down. Some games leave cells covered beside a 0."""
        seen = self._seen
        is_alone = count_around(~seen.covered & ~self._was_open) == 0
        stands = seen.ages > np.where(seen.clicked & is_alone, SURPRISE_SECONDS, MARK_SECONDS)
        if seen.pointer:
            stands[seen.pointer] = False
        return np.asarray((stands | self._was_open) & (seen.flagged is not None))

    def _recall(self, number: int) -> None:
        """Opened cells may be lit or dimmed, as long as they show the same."""
        look, cells = self._looks[number], (self._seen.looks == number) & self._open_question
        shown = look.tile
        if shown is None:
            shown = int(look.digits.argmax()) if look.digits.sum() > _DIGIT_LIKE or not look.is_inked else -1
        self._open_question &= ~(cells & self._was_open & (self._tiles == shown))
        if look.tile is not None and look.tile <= LARGEST_NUMBER:
            self._name(cells & ~self._was_open, look.tile)

    def _name(self, cells: Mask, tile: int) -> None:
        self._tiles[cells] = tile
        self._open_question &= ~cells

    def _unexplained_looks(self) -> list[int]:
        """The plainest digits first."""
        seen = self._seen
        steady = self._open_question & (seen.looks != UNMET) & (seen.ages > NUMBER_SECONDS) & ~seen.shaken
        numbers = [each for each in np.unique(seen.looks[steady]).tolist() if self._looks[each].tile is None]
        return sorted(numbers, key=lambda number: -self._looks[number].digits.max())

    def _faults_as(self, cells: Mask, tile: int) -> int:
        trial = np.where(cells, np.int8(tile), self._tiles)
        return int(contradictions(trial, self._open_question & ~cells).sum())

    def _fits(self, cells: Mask, tile: int) -> bool:
        faults = self._faults_as(cells, tile)
        return not faults or faults <= contradictions(self._tiles, self._open_question).sum()

    # Numbers

    def _name_digit(self, number: int, cells: Mask) -> None:
        seen, look = self._seen, self._looks[number]
        if not look.is_inked or (seen.flagged is not None and self._is_unasked(cells)):
            return
        grounds = [each.face for each in self._looks.meaning(*range(1, LARGEST_NUMBER + 1))]
        if (
            _is_near(look.face, [seen.covered_face])
            and not _is_near(look.face, grounds)
            and seen.ages[cells].max() < ODD_SECONDS
        ):
            return
        is_open = (cells & ((count_around(self._tiles == 0) > 0) | (seen.clicked & ~seen.unproven))).any()
        is_open = is_open and seen.ages[cells].max() > MARK_SECONDS
        if look.digits.sum() < _DIGIT_LIKE and not is_open:
            return
        odds = look.digits * _USUAL
        best = int(odds.argmax())
        if look.digits[best] >= SURE and odds[best] > SURE * odds.sum() and self._fits(cells, best):
            self._name(cells, best)
            return
        fitting = np.array([digit > 0 and self._fits(cells, digit) for digit in range(len(odds))])
        best = int((odds * fitting + 1e-9 * fitting).argmax())
        by_shape = look.digits[best] > (_NO_DIGIT if is_open else _DIGIT_LIKE)
        if fitting[best] and (
            (by_shape and odds[best] > SURE * odds[fitting].sum()) or (is_open and fitting.sum() == 1)
        ):
            self._name(cells, best)

    def _is_unasked(self, cells: Mask) -> bool:
        """Whether several of them lie where no click went, and no opening could have reached."""
        seen = self._seen
        assert seen.flagged is not None
        may_be_zero = ~seen.covered & (count_around(seen.covered) == 0)
        reached = seen.clicked | seen.inherited | (count_around(may_be_zero) > 0)
        return bool((cells & seen.flagged).any() or (cells & ~reached).sum() > 1)

    def _name_zero(self, number: int, cells: Mask) -> None:
        seen, look = self._seen, self._looks[number]
        closed = seen.covered if seen.flagged is None else seen.covered | seen.flagged
        if look.digits.max() > SURE or (cells & closed).any():
            return
        if (beside := cells & (count_around(closed) > 0)).any():
            digits = np.unique(seen.looks[(self._tiles > 0) & (self._tiles <= LARGEST_NUMBER)]).tolist()
            is_ground = _is_near(
                look.face, [self._looks[each].face for each in digits if each != UNMET], _SAME_GROUND
            )
            if look.is_inked or not (is_ground and self._stands_open()[beside].all()):
                return
        may_be_inked = seen.covered.any() and all(each.is_inked for each in self._looks.meaning(0))
        if (may_be_inked or not look.is_inked) and self._fits(cells, 0):
            self._name(cells, 0)

    # Marks

    def _name_marks(self) -> None:
        seen = self._seen
        met = self._open_question & (seen.looks != UNMET)
        if (lit := seen.pointer) and met[lit] and not self._looks[seen.looks[lit]].is_inked:
            met[lit] = seen.flagged is None and self._alike(met)[lit]  # a person's pointer stays on her mine
        flags, mines = (self._where(met, tile) for tile in (Tile.FLAG, Tile.MINE))
        marks = met & (flags | mines | (seen.ages > MARK_SECONDS))
        if seen.flagged is not None:
            flags = seen.flagged & marks
        else:
            for cell in cells_of(met & (seen.ages > NUMBER_SECONDS)):
                flags[cell] |= self._looks[seen.looks[cell]].flag > SURE and self._lies_as_flags_do(cell)
        self._name(flags, Tile.FLAG)
        marks &= ~flags & ~seen.inherited
        for number in np.unique(seen.looks[marks]).tolist():  # a number is no mine, however it came there
            digits, cells = self._looks[number].digits, marks & (seen.looks == number)
            if digits.max() > SURE and self._fits(cells, int(digits.argmax())):
                marks &= ~cells
        if not marks.any():
            return
        alike = self._alike(marks) | (mines & marks)
        hidden = self._under_a_cover(marks & ~alike)
        marks &= ~hidden
        hit = next(
            (cell for cell in cells_of(marks & seen.clicked) if self._went_off(cell, marks, alike)), None
        )
        if not (hit or self._has_opened) and alike.any() and seen.flagged is not None:  # the mine may throb
            hit = next(iter(cells_of(seen.restless & seen.unproven & self._open_question)), None)
        if hit:
            self._name(marks & alike, Tile.MINE)
            self._tiles[hit], self._open_question[hit] = Tile.EXPLODED, False
        elif self._are_the_last_mines(marks) and (seen.flagged is None or not (marks & seen.clicked).any()):
            self._name(marks, Tile.FLAG)
        elif (hidden & seen.unproven).any() and alike.any() and self._shows_a_safe_cell(alike):
            self._name(alike, Tile.MINE)
        elif seen.flagged is None:
            self._name_a_persons_marks(marks, alike)

    @property
    def _has_opened(self) -> bool:
        """Whether the bot's last click has opened cells, other than all of them as some losses do."""
        seen = self._seen
        is_new = (self._tiles <= LARGEST_NUMBER) & ~self._was_open
        return bool(seen.flagged is not None and is_new.any() and seen.covered.any())

    def _lies_as_flags_do(self, cell: Cell) -> bool:
        """Once a game's flag is known, a mark on another ground is none."""
        grounds = [each.face for each in self._looks.meaning(Tile.FLAG)]
        face = self._looks[self._seen.looks[cell]].face
        return not grounds or _is_near(face, [*grounds, self._seen.covered_face])

    def _where(self, cells: Mask, tile: int) -> Mask:
        numbers = [each for each in set(self._seen.looks[cells].tolist()) if self._looks[each].tile == tile]
        return np.asarray(cells & np.isin(self._seen.looks, numbers))

    def _alike(self, marks: Mask) -> Mask:
        """Those that are scattered over the board in one look, or in one shape, as mines are."""
        seen, alike = self._seen, np.zeros_like(marks)
        marks = marks & (count_around(self._tiles == 0) == 0)
        numbers = np.unique(seen.looks[marks])
        looks = [self._looks[number] for number in numbers.tolist()]
        for number, look in zip(numbers, looks, strict=True):
            kin = [look.glyph @ other.glyph > _SAME_GLYPH for other in looks]
            cells = marks & np.isin(seen.looks, [number, *numbers[np.array(kin, np.bool_)]])
            is_scattered = (
                np.median(count_around(cells)[cells]) < 4 and not (seen.looks[self._spoiled] == number).any()
            )
            pieces = cv2.connectedComponents(cells.view(np.uint8))[0] - 1
            is_plain = np.abs(look.picture[INSIDE[1:]] - seen.covered_face).max() > _FAINTEST_MINE
            if (
                cells.sum() >= _FEWEST_MINES
                and pieces > 1
                and is_scattered
                and is_plain
                and self._fits(cells, Tile.MINE)
            ):
                alike |= cells
        return alike

    def _under_a_cover(self, marks: Mask) -> Mask:
        """Whatever spoils opened cells too is drawn over the board."""
        spoiled = self._spoiled & (self._seen.ages > MARK_SECONDS)
        parts = cv2.connectedComponents((marks | spoiled).view(np.uint8))[1]
        return np.asarray(marks & np.isin(parts, parts[spoiled]))

    def _went_off(self, cell: Cell, marks: Mask, alike: Mask) -> bool:
        seen, look = self._seen, self._looks[self._seen.looks[cell]]
        is_long_there = seen.ages[cell] > SURPRISE_SECONDS
        if not is_long_there and (not seen.unproven[cell] or self._has_opened):
            return False
        # Beside a pop-up, numbers and covered cells may only have been dimmed.
        if self._spoiled.any() and (not seen.unproven[cell] or look.digits.sum() > _DIGIT_LIKE):
            return False
        if look.tile == Tile.MINE or (look.mine > SURE and look.flag < SURE):
            return True
        if seen.flagged is None:
            return bool(self._came_unasked(alike)[cell] and not self._may_be_won(marks))
        if alike.any():
            return bool(alike[cell] or look.is_inked or not count_around(marks & ~alike)[cell])
        faces = [other.face for other in self._looks.meaning(*range(LARGEST_NUMBER + 1))]
        is_foreign = faces and not _is_near(look.face, [*faces, seen.covered_face])
        is_alone = not count_around(self._open_question | self._spoiled)[cell]
        return bool(is_foreign and is_alone and look.is_inked and look.digits.sum() < _NO_DIGIT)

    def _shows_a_safe_cell(self, mines: Mask) -> bool:
        """A game that marks its mines as it is won leaves no other cell covered."""
        return bool(self._seen.covered.any() and self._came_together(mines).any())

    def _are_the_last_mines(self, marks: Mask) -> bool:
        """Many games mark the mines as they are won."""
        closed = self._tiles > LARGEST_NUMBER
        content = ((count_around(closed) == self._tiles) | closed).all()
        return bool(
            content and not closed.all() and not self._spoiled.any() and (marks == self._open_question).all()
        )

    def _may_be_won(self, marks: Mask) -> bool:
        """Whether no number has more closed neighbours than mines, if the unread cells are open."""
        closed = (self._tiles > LARGEST_NUMBER) & (marks | ~self._open_question)
        numbers = self._tiles <= LARGEST_NUMBER
        return bool(numbers.any() and not (numbers & (count_around(closed) > self._tiles)).any())

    def _came_together(self, marks: Mask) -> Mask:
        """No person plants several flags at once."""
        ages = self._seen.changed_for[marks]
        together = marks.copy()
        together[marks] = (np.abs(ages[:, None] - ages) < _TOGETHER_SECONDS).sum(axis=1) >= _FEWEST_MINES
        return together

    def _came_unasked(self, marks: Mask) -> Mask:
        """Nor do her flags come where the pointer has not been."""
        seen = self._seen
        usual = [seen.covered_face, *(each.face for each in self._looks.meaning(*range(LARGEST_NUMBER + 1)))]
        foreign = [
            cell for cell in cells_of(marks) if not _is_near(self._looks[seen.looks[cell]].face, usual)
        ]
        came = self._came_together(marks)
        if seen.clicked.any() and sum(not seen.clicked[cell] for cell in foreign) >= _FEWEST_MINES - 1:
            came[tuple(zip(*foreign, strict=True))] = True
        return came

    def _name_a_persons_marks(self, marks: Mask, alike: Mask) -> None:
        together = self._came_unasked(marks & alike)
        may_be_won = self._may_be_won(marks)
        for cell in cells_of(marks):
            look = self._looks[self._seen.looks[cell]]
            may_be_flag = count_around(marks)[cell] < _FEWEST_MINES and self._lies_as_flags_do(cell)
            if not may_be_won and (look.tile == Tile.MINE or look.mine > SURE or together[cell]):
                self._tiles[cell], self._open_question[cell] = Tile.MINE, False
            elif look.is_inked and may_be_flag and look.digits.sum() < _NO_DIGIT and self._seen.clicked[cell]:
                self._tiles[cell], self._open_question[cell] = Tile.FLAG, False
