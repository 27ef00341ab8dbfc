"""What a user hands over to be analysed: a file, a picture, a text, a link or a replay."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from bot.board.layout import Layout
from bot.board.playback import Playback
from bot.board.position import Position, Tile, cells_of
from bot.board.record import Result
from bot.board.replay import Replay
from bot.board.rules import Cell, Side, Status
from bot.board.total_tracker import TotalTracker
from bot.formats.known_mines import BOARD_SUFFIXES, layout_in_text, layout_shown, read_layouts
from bot.formats.legend import Legend
from bot.formats.notations import parse_board
from bot.formats.replays import MAX_REPLAY_BYTES, SUFFIXES, replays_in
from bot.formats.shared_board import SharedBoard
from bot.formats.text import read_text
from bot.games.review.replay_moves import play_back
from bot.support.geometry import CellMap
from bot.support.images import Pixels, is_image, load_image
from bot.support.language import _
from bot.support.paths import read_file

Content = Path | str | Pixels  # a file, a text or link, or a picture


@dataclass(frozen=True)
class Subject:
    """A position with what came with it. Each edit gives a new one."""

    position: Position
    over: bool = False
    screenshot: tuple[Pixels, CellMap] | None = None
    corrected: frozenset[Cell] = frozenset()  # the cells that no longer show what the screenshot does
    counter: int | None = None
    edges_seen: frozenset[Side] = frozenset()  # a screenshot's other closed sides rest on the user's word
    note: str | None = None  # how it was read, where that is not obvious
    mines_hit: tuple[Cell, ...] = ()  # by the next click, in a replay that was lost
    tried: frozenset[Cell] = frozenset()  # they show a number that the user is trying out

    def without_total(self) -> Self:
        return replace(self, position=self.position.with_mines(None))

    def with_mines(self, mines: int | None) -> Self:
        """A total says that this is the whole board. None goes back to the counter, or to the usual total."""
        position = self.position.with_mines(mines)
        return self._showing(position if mines is None else position.with_open_sides(()))

    def with_open_sides(self, sides: Iterable[str]) -> Self:
        return self._showing(self.position.with_open_sides(sides))

    def with_tile(self, cell: Cell, tile: int) -> Self:
        """Correct one cell, which is then in doubt no more."""
        old, tiles = self.position, self.position.tiles.copy()
        tiles[cell] = tile
        corrected = Position(tiles, old.total, old.doubtful - {cell}, old.open_sides)
        edited = replace(self, over=False, corrected=self.corrected | {cell}, mines_hit=())
        return replace(edited, tried=self.tried - {cell})._showing(corrected)

    def trying(self, cell: Cell, number: int) -> Self:
        """As if the cell had been opened. That leaves the mine total as it is."""
        opened = self.with_tile(cell, number)
        position = opened.position.with_mines(self.position.total)
        return replace(opened, position=position, tried=self.tried | {cell})

    def _showing(self, position: Position) -> Self:
        """A screenshot's total is decided anew, since its counter's rests on the flags, doubts and sides."""
        if self.screenshot or position.mines is None:
            position = position.with_mines(TotalTracker(position.total).see(position, self.counter))
        return replace(self, position=position)


def from_content(
    content: Content, mines: int | None = None, whole: bool = False, legend: Legend | None = None
) -> Subject:
    """`whole`, like `mines`, says that it shows the whole board. `legend` is for a text."""
    if isinstance(content, Path):
        return from_file(content, mines, whole, legend)
    if isinstance(content, str):
        return from_text(content, mines, whole, legend)
    return from_picture(content, mines, whole)


def from_file(
    file: Path, mines: int | None = None, whole: bool = False, legend: Legend | None = None
) -> Subject:
    if is_image(file):
        return from_picture(load_image(file), mines, whole)
    if (suffix := file.suffix.lower()) in SUFFIXES:
        board = _last_position(replays_in(read_file(file, MAX_REPLAY_BYTES), suffix)[0])
        hit = cells_of(board.revealed.tiles == Tile.EXPLODED)
        return replace(_from_board(board, mines, whole), mines_hit=tuple(hit))
    if suffix in BOARD_SUFFIXES:
        return _from_board(SharedBoard.of_mines(read_layouts(file)[0].mined), mines, whole)
    return from_text(read_text(file), mines, whole, legend)


def from_text(
    text: str, mines: int | None = None, whole: bool = False, legend: Legend | None = None
) -> Subject:
    """A position or a link, in any notation."""
    return _from_board(parse_board(text, legend), mines, whole)


def from_picture(image: Pixels, mines: int | None = None, whole: bool = False) -> Subject:
    from bot.vision.reading import SideEvidence
    from bot.vision.screenshot import read_screenshot  # a text needs no OpenCV

    reading = read_screenshot(image, mines, whole)
    seen = frozenset(side for side, why in reading.closed_sides.items() if why is SideEvidence.EDGE_SEEN)
    over = reading.status in (Status.WON, Status.LOST)
    counter = reading.counter if reading.counts_left else None
    return Subject(reading.position, over, (image, reading.cells), counter=counter, edges_seen=seen)


def layouts_in(content: Content, mines: int | None = None, legend: Legend | None = None) -> list[Layout]:
    """The mines of whatever shows them all. Only a set of replays holds several boards."""
    if isinstance(content, str):
        return [layout_in_text(content, mines, legend)]
    if isinstance(content, Path) and not is_image(content):
        return read_layouts(content, mines, legend)
    return [layout_shown(from_content(content, mines).position)]


def _last_position(replay: Replay) -> SharedBoard:
    """The last position that was still in play."""
    record = play_back(replay, saved=0)
    if record.result is Result.ABORTED:
        return SharedBoard(record.final, record.final, _("This is where the replay ends."))
    playback = Playback(record)
    for move in record.moves[:-1]:
        playback.play(move)
    note = _("This is the replay just before its last click, which was on {cell}.")
    return SharedBoard(playback.position, record.final, note.format(cell=record.moves[-1].cell))


def _from_board(board: SharedBoard, mines: int | None, whole: bool) -> Subject:
    subject = Subject(board.position, note=board.note)
    return (
        subject.with_open_sides(() if whole else board.position.open_sides)
        if mines is None
        else subject.with_mines(mines)
    )
