"""A live hint for the terminal. Where the chances would not fit on the board, they are listed under it."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from bot.board.position import SYMBOLS, Tile, cells_of
from bot.board.rules import Cell
from bot.report.analysis.board import examined_board
from bot.report.analysis.hint_steps import HintStep
from bot.report.drawing import board_text as text
from bot.report.words import percent
from bot.solver.examination import Examination
from bot.support.language import _, cell_name, counting_note, ngettext

HINTS_KEY = _("S safe, M mine, X wrong flag, two digits: chance of a mine in %")
_NARROW_KEY = _("S safe, M mine, X wrong flag, G best guess")
_GUESS = text.Label("G", "bold reverse")
_CHANCES_LISTED = 4


def hint_lines(examination: Examination, columns: int) -> Iterator[Text]:
    """The board, what to do, and the key."""
    if not examination.position.opened.any():
        yield Text(_("Hints begin after the first click."))
        return
    board = examined_board(examination)
    fits = max(map(len, board.plain.splitlines())) < columns  # with room for a bracket at the right edge
    board = board if fits else _narrow_board(examination)
    board.no_wrap, board.overflow = True, "crop"  # a wrapped board would be unreadable
    yield board
    yield Text(_verdict(examination))
    if not (fits or examination.analysis.safe):
        yield Text(_lowest_chances(examination))
    yield Text(HINTS_KEY if fits else _NARROW_KEY)


def step_lines(examination: Examination, steps: Sequence[HintStep], columns: int) -> Iterator[Text]:
    """The steps so far. Only the one that names the cell comes with the whole board."""
    if steps[-1].cell:
        yield from hint_lines(examination, columns)
    for number, step in enumerate(steps, 1):
        yield Text(f"{number}. {step.text}")
    if len(steps) > 1:
        yield Text(counting_note(), "dim")


def _verdict(examination: Examination) -> str:
    if count := len(examination.analysis.safe):
        return ngettext("{count} cell is safe.", "{count} cells are safe.", count).format(count=count)
    if advice := examination.advice:
        verdict = _("No safe cell is proven. The best guess is {cell}, which is {safety} safe.")
        return verdict.format(cell=advice.cell, safety=percent(advice.safety))
    return _("No safe cell is proven.")


def _lowest_chances(examination: Examination) -> str:
    chance = examination.analysis.probability.item
    cells = sorted(cells_of(~examination.position.opened), key=chance)[:_CHANCES_LISTED]
    listed = ", ".join(f"{cell_name(cell)} {percent(chance(cell), 0)}" for cell in cells)
    return _("Least likely mines: {cells}").format(cells=listed)


def _narrow_board(examination: Examination) -> Text:
    """One character a cell, under column numbers that are read downwards."""
    position = examination.position
    columns = [f"{col + 1:{len(str(position.width))}}" for col in range(position.width)]
    margin = len(str(position.height))
    lines = [Text(" " * (margin + 2) + " ".join(digits), "dim") for digits in zip(*columns, strict=True)]
    for row in range(position.height):
        labels = (Text(*_narrow_label(examination, (row, col))) for col in range(position.width))
        lines.append(Text.assemble((f"{row + 1:{margin}}  ", "dim"), Text(" ").join(labels)))
    return Text("\n").join(lines)


def _narrow_label(examination: Examination, cell: Cell) -> text.Label:
    analysis, tile = examination.analysis, examination.position.tiles.item(cell)
    if examination.advice and cell == examination.advice.cell:
        return _GUESS
    if cell in analysis.safe:
        return text.WRONG_FLAG if tile == Tile.FLAG else text.SAFE
    if cell in analysis.mined:
        return text.MINED
    if tile == Tile.COVERED:
        return text.risk_label(analysis.probability.item(cell))._replace(text=SYMBOLS[tile])
    return text.tile_label(tile)
