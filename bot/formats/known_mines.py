"""Layouts from whatever shows every mine: a board file, a replay, a text layout or a finished game."""

from pathlib import Path

from bot.board.layout import Layout
from bot.board.position import Mask, Position, Tile, cells_of, count_around
from bot.formats.legend import Legend
from bot.formats.mbf import from_mbf
from bot.formats.mgb import from_mgb
from bot.formats.notations import parse_board
from bot.formats.replays import MAX_REPLAY_BYTES, SUFFIXES, replays_in
from bot.formats.text import read_text
from bot.support.errors import BadInputError
from bot.support.language import _, joined, ngettext, sentences
from bot.support.paths import MEGABYTE, read_file

BOARD_SUFFIXES = (".mbf", ".abf", ".mgb")
MAX_BOARD_BYTES = MEGABYTE


def read_layouts(path: Path, mines: int | None = None, legend: Legend | None = None) -> list[Layout]:
    """Any file but a picture. Only a set of replays holds several. `mines` is the total for a text."""
    suffix = path.suffix.lower()
    if suffix in BOARD_SUFFIXES:
        return [(from_mgb if suffix == ".mgb" else from_mbf)(read_file(path, MAX_BOARD_BYTES))]
    if suffix in SUFFIXES:
        return [replay.layout for replay in replays_in(read_file(path, MAX_REPLAY_BYTES), suffix)]
    return [layout_in_text(read_text(path), mines, legend)]


def layout_in_text(text: str, mines: int | None = None, legend: Legend | None = None) -> Layout:
    position = parse_board(text, legend).revealed
    return layout_shown(position if mines is None else position.with_mines(mines).with_open_sides(()))


def layout_shown(position: Position) -> Layout:
    """The mines of a finished game, checked against its numbers and its total.

    >>> layout_shown(Position.from_rows(["!2F", "X2."]))
    Layout.from_rows(['*.*', '...'])
    """
    if position.doubtful:
        problem = _(
            "The reading of {cells} is in doubt. Take a clearer screenshot, "
            "or correct the text that `sweepbot read` prints and rate that."
        )
        raise BadInputError(problem.format(cells=joined(sorted(position.doubtful), " ")))
    if position.open_sides:
        raise BadInputError(
            _("This may be only a part of a board. Show all its edges, or give its mine total with --mines.")
        )
    mined = _mines_in(position)
    if mined is None:
        raise BadInputError(
            _(
                "Not all mines are known here. Give a finished game, or a text with * for each mine "
                "and . for every other cell."
            )
        )
    if misfits := cells_of(position.opened & (count_around(mined) != position.tiles)):
        problem = _(
            "The number at {cell} does not fit the mines around it. "
            "Give a finished game that shows every mine."
        )
        raise BadInputError(problem.format(cell=misfits[0]))
    if position.mines not in (None, shown := int(mined.sum())):
        problem = ngettext(
            "This board shows {shown} mine, but its total is {mines}.",
            "This board shows {shown} mines, but its total is {mines}.",
            shown,
        )
        advice = _("Give a finished game that shows every mine, or correct the total with --mines.")
        raise BadInputError(sentences(problem.format(shown=shown, mines=position.mines), advice))
    return Layout(mined)


def _mines_in(position: Position) -> Mask | None:
    marked: Mask = position.shown_mines | (position.tiles == Tile.FLAG)
    unopened = ~position.opened
    if position.mines == unopened.sum():
        return unopened
    if position.shown_mines.any() or position.mines == marked.sum():
        return marked
    # Without a total, a win is told by numbers that every unopened neighbour is needed to satisfy.
    all_satisfied = (count_around(unopened) == position.tiles)[position.opened].all()
    all_accounted_for = (marked | (count_around(position.opened) > 0))[unopened].all()
    return unopened if position.mines is None and all_satisfied and all_accounted_for else None
