"""Layouts from whatever shows every mine: a board file, a replay, a text layout or a finished game."""

from pathlib import Path

from bot.board.formats.mbf import from_mbf
from bot.board.formats.replays import MAX_REPLAY_BYTES, SUFFIXES, from_replay
from bot.board.formats.text import read_position
from bot.board.layout import Layout
from bot.board.position import Mask, Position, Tile, cells_of, count_around
from bot.errors import BadInputError
from bot.paths import MEGABYTE, read_file

BOARD_SUFFIXES = (".mbf", ".abf")
MAX_BOARD_BYTES = MEGABYTE


def read_layout(path: Path, mines: int | None = None) -> Layout:
    """Any file but a picture. `mines` is the total for a text that states none."""
    suffix = path.suffix.lower()
    if suffix in BOARD_SUFFIXES:
        return from_mbf(read_file(path, MAX_BOARD_BYTES))
    if suffix in SUFFIXES:
        return from_replay(read_file(path, MAX_REPLAY_BYTES), suffix)
    position = read_position(path)
    return layout_shown(position if mines is None else position.with_mines(mines))


def layout_shown(position: Position) -> Layout:
    """The mines of a finished game, checked against its numbers and its total.

    >>> layout_shown(Position.from_rows(["!2F", "X2."]))
    Layout.from_rows(['*.*', '...'])
    """
    mined = _mines_in(position)
    if mined is None:
        raise BadInputError(
            "Not all mines are known here. Give a finished game, or a text with * for each mine "
            "and . for every other cell."
        )
    if misfits := cells_of(position.opened & (count_around(mined) != position.tiles)):
        raise BadInputError(
            f"The number at {misfits[0]} does not fit the mines around it. "
            "Give a finished game that shows every mine."
        )
    if position.mines not in (None, shown := int(mined.sum())):
        raise BadInputError(
            f"This board shows {shown} mines, but its total is {position.mines}. "
            "Give a finished game that shows every mine, or correct the total with --mines."
        )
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
