"""A board for the terminal: ASCII that reads well without colour, and better with it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from rich.text import Text

from bot.board.position import SYMBOLS, Position, Tile
from bot.board.rules import Cell, Side
from bot.support.language import _


class Label(NamedTuple):
    """What to print in place of a cell's tile, and in which rich style."""

    text: str
    style: str = ""


SAFE = Label("S", "bold black on green")
MINED = Label("M", "bold white on red")
SAFE_IF_ASSUMED = Label("s", "green")
MINED_IF_ASSUMED = Label("m", "red")
WRONG_FLAG = Label("X", "bold black on green")
DOUBTFUL = Label("??", "bold black on yellow")
BEYOND = Label("~", "dim")  # a cell beyond an open side
LEGEND = _("S safe, M mine, X wrong flag, two digits: chance of a mine in %, [ ] the move.")

_NUMBER_STYLES = "dim bright_blue green bright_red blue red cyan magenta bright_black"
_TILE_STYLES = dict(enumerate(_NUMBER_STYLES.split())) | {
    Tile.FLAG: "bold yellow",
    Tile.MINE: "bold",
    Tile.EXPLODED: "bold white on red",
    Tile.WRONG_FLAG: "bold magenta",
}
_RISK_STYLES = ((15, "bright_green"), (35, "bright_yellow"), (65, "dark_orange"), (100, "bright_red"))


def risk_label(probability: float) -> Label:
    """An uncertain cell's chance of a mine. Always two digits, and never rounded to a certainty.

    >>> [risk_label(probability).text for probability in (0.001, 0.07, 0.999)]
    ['01', '07', '99']
    """
    percent = min(max(round(100 * probability), 1), 99)
    colour = next(style for limit, style in _RISK_STYLES if percent < limit)
    return Label(f"{percent:02}", f"{colour} on grey19")


def board_text(
    position: Position,
    labels: Mapping[Cell, Label] | None = None,
    move: Cell | None = None,
    reach: int | None = None,
) -> Text:
    """The board with its row and column numbers, from 1. `labels` replace tiles, and `move` gets brackets.

    An open side gets one more row or column, for what may lie beyond it. With a `reach`, only cells
    that near the move are shown.

    >>> print(board_text(Position.from_rows(["1..", "1.."]), {(0, 2): SAFE}, move=(0, 2)))
        1  2  3
    1   1  . [S]
    2   1  .  .
    """
    labels = labels or {}
    top, bottom, left, right = (side in position.open_sides for side in Side)
    rows, cols = range(-top, position.height + bottom), range(-left, position.width + right)
    if move and reach:
        rows, cols = (
            range(max(span.start, at - reach), min(span.stop, at + reach + 1))
            for span, at in zip((rows, cols), move, strict=True)
        )
    width = max(2, len(str(cols[-1] + 1)), *(len(label.text) for label in labels.values()))
    margin = len(str(rows[-1] + 1))
    tiles = {cell: tile_label(int(tile)) for cell, tile in np.ndenumerate(position.tiles)}
    lines = [Text(" " * (margin + 1) + "".join(f" {col + 1:>{width}}" for col in cols), "dim")]
    for row in rows:
        cells = [labels.get((row, col)) or tiles.get((row, col), BEYOND) for col in cols]
        bracketed = cols.index(move[1]) if move is not None and move[0] == row else None
        lines.append(Text.assemble((f"{row + 1:>{margin}} ", "dim"), _row_text(cells, width, bracketed)))
    return Text("\n").join(lines)


def clue_labels(position: Position, clues: Iterable[Cell]) -> dict[Cell, Label]:
    """For the numbers that a proof rests on."""
    return {cell: Label(f"{position.tiles[cell]}'", "bold white on blue") for cell in clues}


def tile_label(tile: int) -> Label:
    return Label(SYMBOLS[tile], _TILE_STYLES.get(tile, ""))


def _row_text(cells: list[Label], width: int, bracketed: int | None) -> Text:
    """Brackets take the place of the spaces around their cell, so that the columns stay in line."""
    line = Text()
    for col, (text, style) in enumerate(cells):
        if col == bracketed:
            text, style = f"[{text}]", f"{style} bold reverse"
        right_edge = (col + 1) * (width + 1) + (col == bracketed)
        line.append(" " * (right_edge - len(line) - len(text)))
        line.append(text, style)
    return line
