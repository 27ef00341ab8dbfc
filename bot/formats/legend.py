"""What a typed position's characters mean, where they are not sweepbot's own.

Puzzle sites use the same few characters in other senses, and to mistake one would call mines safe. So each
meaning of the characters is tried, and a reading is taken only if the rules leave just one.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import product

import numpy as np

from bot.board.position import Mask, Position, Tile, count_around
from bot.formats.grid import DELIMITERS, OWN_SYMBOLS, TextGrid, foreign_marks, parse_grid
from bot.formats.shared_board import SharedBoard
from bot.support.errors import BadInputError
from bot.support.language import _, joined

Legend = Mapping[str, str]  # each character's meaning, one of MEANINGS

MEANINGS = "covered", "blank", "flag", "mine"
_SYMBOL_OF = {"covered": ".", "blank": "0", "flag": "F", "mine": "F", "question": "?"}
# Any other character may have any meaning.
_MAY_MEAN = {
    "F": ("flag",),
    "H": ("covered",),
    ".": ("covered", "blank"),
    "?": ("covered", "question"),
    "!": ("flag", "mine"),
    "*": ("covered", "mine"),
    "X": ("covered", "flag", "mine"),
}
_FEW_QUESTIONS = 8  # a player marks no more
_ROOM_FOR_MINES = 25  # so many cells are seldom without one
_MOST_MARKS = len(_SYMBOL_OF)
_ENTRY = re.compile(rf"\s*([^\s{DELIMITERS}])\s*=\s*(\w+)\s*(?:[,;]|$)")


def parse_legend(text: str) -> Legend:
    """
    >>> parse_legend("x=covered, !=flag")
    {'x': 'covered', '!': 'flag'}
    """
    plain = unicodedata.normalize("NFKC", text).replace("\ufe0f", "")
    entries = [(mark, meaning.lower()) for mark, meaning in _ENTRY.findall(plain)]
    legend = dict(entries)
    if not entries or _ENTRY.sub("", plain) or len(legend) < len(entries) or {*legend.values()} - {*MEANINGS}:
        problem = _(
            '{text!r} is no legend. Write it like "x=covered,!=flag": each character once, as {meanings}.'
        )
        raise BadInputError(problem.format(text=text, meanings=joined(MEANINGS)))
    return legend


def read_typed(text: str, legend: Legend | None = None) -> SharedBoard:
    """
    >>> read_typed(".1x\\n.1x").position.rows
    ['01.', '01.']
    >>> read_typed("1ab\\n1bb", {"a": "flag"}).position.rows
    ['1F.', '1..']
    """
    given = {mark.swapcase(): meaning for mark, meaning in (legend or {}).items()} | dict(legend or {})
    text = text.replace("\ufe0f", "")
    symbols = OWN_SYMBOLS + "".join(given)
    grid = parse_grid(text, symbols + foreign_marks(text, symbols))
    grid = grid._replace(rows=[_folded(row, given) for row in grid.rows])
    used = set("".join(grid.rows))
    marks = sorted(used - set("012345678") - given.keys())
    are_ours = set(marks) <= set(OWN_SYMBOLS)
    is_mixed = {".", "H"} <= used  # nobody writes covered cells in two ways
    if not given and are_ours and (grid.has_notes or (not is_mixed and could_be_ours(grid.position()))):
        return SharedBoard.showing(grid.position())
    given = {mark: given[mark] for mark in sorted(used & given.keys())}
    choices = {_position(grid, each): each for each in _legends(grid, marks, given)}
    fitting = [position for position, each in choices.items() if not marks or _fits(grid, each, given)]
    if len(fitting) == 1:
        note = _("Its characters are read as {legend}. If you meant otherwise, say so with --legend.")
        told = note.format(legend=_written(choices[fitting[0]])) if marks else None
        return _board(grid, choices[fitting[0]], given)._replace(note=told)
    if fitting:
        problem = _("This text can be read in several ways. Say which you mean: {choices}")
        options = (f'--legend "{_written(choices[position])}"' for position in fitting)
        raise BadInputError(problem.format(choices=joined(options)))
    if are_ours and ("X" not in marks or _has_covered(grid.position()) or given):
        return _board(grid, given, given)
    problem = _(
        "No meaning of {marks} fits the numbers. Check the text, or say what they mean, "
        'like --legend "x=covered,!=flag".'
    )
    raise BadInputError(problem.format(marks=" ".join(marks[: 2 * _MOST_MARKS])))


def _folded(row: str, given: Legend) -> str:
    return "".join(mark.upper() if mark.isascii() and mark not in given else mark for mark in row)


def _written(legend: Legend) -> str:
    return ",".join(f"{mark}={meaning}" for mark, meaning in legend.items() if meaning in MEANINGS)


def _where(grid: TextGrid, marks: str) -> Mask:
    return np.isin(np.array(grid.rows).view("U1").reshape(len(grid.rows), -1), list(marks))


def _position(grid: TextGrid, legend: Legend) -> Position:
    return grid.position("".join(legend), "".join(_SYMBOL_OF[meaning] for meaning in legend.values()))


def _board(grid: TextGrid, legend: Legend, given: Legend) -> SharedBoard:
    """Only the user's word makes the mines all of the board's. Without numbers, a blank is any safe cell."""
    shown = {mark: _SYMBOL_OF[meaning] for mark, meaning in legend.items()}
    if mines := [mark for mark, meaning in given.items() if meaning == "mine"]:
        if not _where(grid, "12345678").any():
            shown = {mark: symbol.replace("0", ".") for mark, symbol in ({"0": "0"} | shown).items()}
        shown |= dict.fromkeys(mines, "*")
    return SharedBoard(_position(grid, legend), grid.position("".join(shown), "".join(shown.values())))


def _legends(grid: TextGrid, marks: list[str], given: Legend) -> Iterator[Legend]:
    """Those in which the marks differ in meaning, from each other and from what is given."""
    taken = {*given.values(), *(["blank"] if _where(grid, "0").any() and "0" not in given else [])}
    if _where(grid, "?").sum() > _FEW_QUESTIONS:
        taken.add("question")
    options = [_MAY_MEAN.get(mark, MEANINGS) for mark in marks]
    for meanings in product(*options) if len(marks) <= _MOST_MARKS else ():
        is_distinct = len(set(meanings) - taken) == len(marks)
        if is_distinct and ("covered" in {*meanings, *taken} or "mine" in taken or not marks):
            yield {**given, **dict(zip(marks, meanings, strict=True))}


def _fits(grid: TextGrid, legend: Legend, given: Legend) -> bool:
    """Whether a game in play could look so. A blank opens its neighbours, and flags heed the numbers."""
    position = _position(grid, legend)
    opened, tiles = position.opened, position.tiles
    blanks, flags = (
        _where(
            grid, "".join(mark for mark in legend.keys() - given.keys() - {"F"} if legend[mark] in meanings)
        )
        for meanings in (("blank",), ("flag", "mine"))
    )
    around = count_around(~opened)
    return bool(
        not around[blanks].any()
        and ((count_around(flags) <= tiles) & (tiles <= around))[opened & _is_inside(position)].all()
        and (position.mines is None or flags.sum() <= position.mines <= (~opened).sum())
    )


def _is_inside(position: Position) -> Mask:
    """The cells whose neighbours are all on the board as given."""
    inside = np.full(position.tiles.shape, not position.open_sides)
    inside[1:-1, 1:-1] = True
    return inside


def _has_covered(position: Position) -> bool:
    """Whether its covered cells cannot be opened blanks, written as dots."""
    covered = position.tiles == Tile.COVERED
    return bool((count_around(~position.opened & ~covered)[covered] | (position.tiles == 0).any()).any())


def could_be_ours(position: Position) -> bool:
    """Whether a real game could look like this, which was read with the documented meanings."""
    tiles, opened, shown = position.tiles, position.opened, position.shown_mines
    covered, questions, crosses, hits = (
        tiles == tile for tile in (Tile.COVERED, Tile.QUESTION, Tile.WRONG_FLAG, Tile.EXPLODED)
    )
    if _has_covered(position):
        is_crowded = questions.sum() > max(covered.sum(), _FEW_QUESTIONS)
    else:  # another character may be the covered one
        is_crowded = questions.any() and (questions | covered).sum() > _FEW_QUESTIONS
        is_crowded |= (count_around(crosses) > tiles)[opened].any()
    if is_crowded or (count_around(shown) > tiles)[opened].any():
        return False
    if not shown.any():
        return not crosses.any()
    # A lost game shows the mine that was hit, and perhaps others; or else all of them.
    clues, marked = opened & _is_inside(position), shown | (tiles == Tile.FLAG)
    if hits.sum() == 1 or (hits.any() and (shown & ~hits).any()):
        return bool((count_around(~opened & ~crosses) >= tiles)[clues].all())
    inner = ~opened & (count_around(opened) == 0)
    is_all = (
        marked.sum() >= position.mines
        if position.mines
        else marked[inner].any() or inner.sum() < _ROOM_FOR_MINES
    )
    return bool(is_all and (count_around(marked) >= tiles)[clues].all())
