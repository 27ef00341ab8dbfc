"""Working out what each look of an unknown skin means, from its shape and from the rules.

Shape proposes and the rules dispose. A look that the two together leave open stays unlearned.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, combinations

import numpy as np
from numpy.typing import NDArray

from bot.board.position import Mask, Tile, Tiles, count_around
from bot.vision.check.consistency import contradictions
from bot.vision.grid.lattice import Floats
from bot.vision.match.features import SHAPE, Features
from bot.vision.match.numerals import (
    BLANK_CONTRAST,
    DIGITS,
    MARKS,
    PLAINLY,
    RESEMBLES,
    RIVAL,
    as_digits,
    likeness,
)
from bot.vision.unknown.tile_clusters import UNSEEN, Looks

OPEN = -1  # in place of a tile, for a look whose meaning is not settled
_GAP = UNSEEN - 1  # in place of a look, between two boards
_FENCED = 0.7  # the share of numbers around zeros; flags and unread digits make up the rest
_MAX_FAMILIES = 5  # of blank looks, whose meanings are tried in every combination
_GLOSS_SHARE, _MOST_GLOSS = 0.35, 14.0
_SAME_FACE, _SAME_RIM, _SAME_PATTERN = 4, 18, 0.85
_CONTACT = 0.1  # looks touch if this share of the rarer one's cells do
_FAULT_SHARE = 0.04  # of a look's cells; a pointer or a stray line spoils a few
_SYMMETRY = 0.65  # mines have this much, both left to right and top to bottom; flags have not
_FEWEST_FOR_RULES = 3  # cells of a look, if only the rules speak for it


def decipher(features: Features, boards: Sequence[Looks]) -> Tiles:
    """The tile that each look shows, or OPEN."""
    decipherer = _Decipherer(features, boards, {})
    decipherer.settle_numbers()
    decipherer.settle_icons()
    return decipherer.settle_numbers()  # the icons have narrowed what the numbers can be


def decipher_numbers(features: Features, boards: Sequence[Looks], known: Mapping[int, int]) -> Tiles:
    """The same for blanks and digits alone, given the looks that are `known` already."""
    return _Decipherer(features, boards, known).settle_numbers()


class _Decipherer:
    def __init__(self, features: Features, boards: Sequence[Looks], known: Mapping[int, int]) -> None:
        self._features, self._looks = features, _side_by_side(boards)
        count = len(features.face)
        self._counts = np.bincount(self._looks[self._looks >= 0], minlength=count)
        self._likeness = likeness(features)
        self._digits = as_digits(self._likeness)
        self._blank = _blanks(features.contrast, self._digits.max(axis=1) > PLAINLY)
        # Two more entries, which the negative looks index: cells out of view, and the gaps between boards.
        self._meaning = np.full(count + 2, OPEN, np.int8)
        # A blurred 1 can be more like a flag, so for fencing in zeros it only has to be no mine.
        digit, mine = self._likeness[:, : len(DIGITS)].max(axis=1), self._likeness[:, MARKS.index(Tile.MINE)]
        self._post = np.append((digit > np.maximum(mine, RESEMBLES)) & ~self._blank, [False, False])
        self._covered_known = Tile.COVERED in known.values()
        self._meaning[list(known)] = list(known.values())

    def settle_numbers(self) -> Tiles:
        self._settle_blanks()
        self._settle_digits()
        return self._meaning[:-2]

    def _open_looks(self, among: Mask) -> list[int]:
        """The commonest first."""
        looks = np.flatnonzero(among & (self._meaning[:-2] == OPEN) & (self._counts > 0))
        return sorted(looks.tolist(), key=lambda look: -self._counts[look])

    def _settle_blanks(self) -> None:
        """A zero never touches a covered cell, so blanks that touch are of one kind."""
        guess, doubted, unsettled = self._guess_digits(), [], self._open_looks(self._blank)
        while looks := self._open_looks(self._blank):
            family = self._touching(looks[0])
            new = [look for look in family if self._meaning[look] == OPEN]
            settled = set(self._meaning[family].tolist()) & {0, Tile.COVERED}
            self._meaning[new] = settled.pop() if len(settled) == 1 else Tile.COVERED
            if len(new) == len(family) and self._fenced(np.isin(self._looks, family), guess[self._looks]):
                doubted.append(new)
        self._choose_zeros(doubted)
        for look in unsettled:
            self._follow_double(look)

    def _follow_double(self, look: int) -> None:
        """A blank means what the commonest blank that it could be mistaken for means."""
        faces, rims = self._features.face, self._features.rim
        same_face = np.abs(faces - faces[look]).max(axis=1) < _SAME_FACE
        doubles = self._blank & same_face & (np.abs(rims - rims[look]).mean(axis=1) < _SAME_RIM)
        self._meaning[look] = self._meaning[(self._counts * doubles).argmax()]

    def _choose_zeros(self, families: list[list[int]]) -> None:
        """Of the families that may be zeros, take as many as leave the numbers room for their mines."""
        guess, count = self._guess_digits(), len(families[:_MAX_FAMILIES])
        ways = [way for size in range(count, -1, -1) for way in combinations(families[:count], size)]
        faults = []
        for way in ways:
            trial = guess.copy()
            trial[list(chain(*way))] = 0
            faults.append(self._faults(trial))
        # The digits are only guessed as yet, so a few faults prove nothing.
        slack = _FAULT_SHARE * np.isin(guess[self._looks], DIGITS).sum()
        chosen = next(way for way, found in zip(ways, faults, strict=True) if found <= min(faults) + slack)
        self._meaning[list(chain(*chosen))] = 0
        for family in families[count:]:
            self._meaning[family] = OPEN

    def _guess_digits(self) -> Tiles:
        guess = self._meaning.copy()
        plain = (self._digits.max(axis=1) > RESEMBLES) & ~self._blank & (guess[:-2] == OPEN)
        plain &= ~np.array([self._questioning(look) for look in range(len(plain))])
        guess[:-2][plain] = self._digits[plain].argmax(axis=1) + 1
        return guess

    def _fenced(self, cells: Mask, tiles: Tiles) -> bool:
        """Whether numbers lie all around these cells, as they do around zeros."""
        fence = (count_around(cells) > 0) & ~cells & (self._looks >= 0)
        # Once the covered tile is known, the numbers need not look like digits.
        posts = tiles < Tile.COVERED if self._covered_known else self._post[self._looks]
        return bool((fence & posts).sum() > _FENCED * fence.sum())

    def _touching(self, first: int) -> list[int]:
        """The blank looks that this one touches, those that they touch, and so on."""
        family = [first]
        while True:
            near = self._looks[(count_around(np.isin(self._looks, family)) > 0) & (self._looks >= 0)]
            rarer = np.minimum(self._counts, self._counts[family].sum())
            touched = self._blank & (np.bincount(near, minlength=len(rarer)) > _CONTACT * rarer)
            grown = sorted({*family, *np.flatnonzero(touched).tolist()})
            if len(grown) == len(family):
                return family
            family = grown

    def _settle_digits(self) -> None:
        for look in self._open_looks(~self._blank):
            fitting = self._by_shape(look)
            if len(fitting) != 1 and self._beside_zero(look) and self._counts[look] >= _FEWEST_FOR_RULES:
                fitting = [digit for digit in DIGITS if self._fits(look, digit)]
            if len(fitting) == 1:
                self._meaning[look] = fitting[0]

    def _by_shape(self, look: int) -> list[int]:
        """The digits that the look resembles, and that the rules allow."""
        scores, number = self._digits[look], self._beside_zero(look)
        common = number or self._counts[look] >= _FEWEST_FOR_RULES  # an icon would seldom fit so often
        if scores.max() < (RESEMBLES if common else PLAINLY) or (self._questioning(look) and not number):
            return []
        fitting = [
            digit for digit in DIGITS if scores[digit - 1] > scores.max() - RIVAL and self._fits(look, digit)
        ]
        return fitting if len(fitting) < 2 else [digit for digit in fitting if not self._taken(digit, look)]

    def _questioning(self, look: int) -> bool:
        scores = self._likeness[look]
        return bool(scores[MARKS.index(Tile.QUESTION)] > max(scores.max() - RIVAL / 2, PLAINLY))

    def settle_icons(self) -> None:
        """What is left is no number, so it lies on a closed cell."""
        icons = [look for look in self._open_looks(~self._blank) if not self._may_be_number(look)]
        pattern = icons[0] if icons and Tile.COVERED not in self._meaning else None
        if pattern is not None and np.isin(self._meaning, DIGITS).any() and self._fits(pattern, Tile.MINE):
            pattern = None  # a won game has no covered tile left, only flags
        for look in icons:
            if (
                pattern is not None
                and self._features.shape[look] @ self._features.shape[pattern] > _SAME_PATTERN
            ):
                self._meaning[look] = Tile.COVERED
            elif self._questioning(look):
                self._meaning[look] = Tile.QUESTION
            elif self._symmetry(look) > _SYMMETRY and not self._flag_like(look):
                self._meaning[look] = self._kind_of_mine(look)
            elif self._counts[look] > 1 or self._flag_like(look):  # a lone one may be the pointer
                self._meaning[look] = Tile.FLAG

    def _kind_of_mine(self, look: int) -> int:
        if not self._fits(look, Tile.MINE):
            return (
                Tile.WRONG_FLAG if self._fits(look, Tile.WRONG_FLAG) and Tile.MINE in self._meaning else OPEN
            )
        usual = np.flatnonzero(self._meaning[:-2] == Tile.MINE)
        rare = len(usual) and self._counts[look] * 4 < self._counts[usual[0]]
        faces = self._features.face
        return (
            Tile.EXPLODED if rare and np.abs(faces[usual] - faces[look]).max(axis=1).min() > 30 else Tile.MINE
        )

    def _symmetry(self, look: int) -> float:
        shape = self._features.shape[look].reshape(SHAPE, SHAPE)
        return float(min((shape * shape[::-1]).sum(), (shape * shape[:, ::-1]).sum()))

    def _may_be_number(self, look: int) -> bool:
        return bool(self._beside_zero(look) and not self._flag_like(look)) or bool(self._by_shape(look))

    def _flag_like(self, look: int) -> bool:
        flag, mine = (self._likeness[look, MARKS.index(tile)] for tile in (Tile.FLAG, Tile.MINE))
        return bool(flag > max(mine, RESEMBLES))

    def _beside_zero(self, look: int) -> bool:
        """Whether the look often touches a zero, as only numbers do."""
        touching = (self._looks == look) & (count_around(self._meaning[self._looks] == 0) > 0)
        return bool(touching.sum() > max(0.15 * self._counts[look], 1))

    def _taken(self, digit: int, look: int) -> bool:
        """Whether a look of quite another shape is this digit already."""
        others = self._features.shape[self._meaning[:-2] == digit] @ self._features.shape[look]
        return bool(len(others) and others.max() < 0.93)

    def _fits(self, look: int, tile: int) -> bool:
        trial = self._meaning.copy()
        trial[look] = tile
        return self._faults(trial) - self._faults(self._meaning) <= _FAULT_SHARE * int(self._counts[look])

    def _faults(self, meaning: Tiles) -> int:
        tiles = meaning[self._looks]
        gap = self._looks == _GAP
        return int(
            contradictions(np.where(gap, np.int8(Tile.WRONG_FLAG), tiles), (tiles == OPEN) & ~gap).sum()
        )


def _blanks(contrast: Floats, digit_shaped: Mask) -> Mask:
    """Gloss and texture are no ink, as long as they are much fainter than the digits."""
    limit = _GLOSS_SHARE * np.median(contrast[digit_shaped]) if digit_shaped.any() else _MOST_GLOSS
    return np.asarray((contrast <= np.clip(limit, BLANK_CONTRAST, _MOST_GLOSS)) & ~digit_shaped)


def _side_by_side(boards: Sequence[Looks]) -> NDArray[np.intp]:
    """All boards as one, with gaps that hold no mines between them."""
    height = max(len(board) for board in boards)
    return np.hstack(
        [np.pad(board, [(0, height - len(board)), (0, 1)], constant_values=_GAP) for board in boards]
    )
