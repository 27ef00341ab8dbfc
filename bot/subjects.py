"""What a user hands over to be analysed: a file, a picture, a text, a link or a replay."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from bot.board.formats.notations import parse_board
from bot.board.formats.replays import MAX_REPLAY_BYTES, SUFFIXES, replays_in
from bot.board.formats.shared_board import SharedBoard
from bot.board.formats.text import read_text
from bot.board.known_mines import BOARD_SUFFIXES, layout_in_text, layout_shown, read_layout, read_layouts
from bot.board.layout import Layout
from bot.board.position import Position
from bot.board.record import Result
from bot.board.replay import Replay
from bot.board.rules import Cell, Rule, Side, Status, Strength
from bot.board.total import MineTotal, TotalSource
from bot.geometry import Box
from bot.images import Pixels, is_image, load_image
from bot.journal.playback import Playback
from bot.language import _
from bot.paths import read_file
from bot.render.board_picture import captioned, enlarged, with_cell_painted
from bot.render.examination import examined_picture
from bot.render.report_text import caveats, open_sides_lines, sides_text, total_text
from bot.render.why_text import Why
from bot.review.mouse import play_back
from bot.solver.examination import Examination, examine

Content = Path | str | Pixels  # a file, a text or link, or a picture


@dataclass(frozen=True)
class Subject:
    """A position with what came with it. Each edit gives a new one."""

    position: Position
    over: bool = False
    screenshot: tuple[Pixels, Box] | None = None  # with the box of its cells
    counter: int | None = None
    edges_seen: frozenset[Side] = frozenset()  # a screenshot's other closed sides rest on the user's word
    note: str | None = None  # how it was read, where that is not obvious

    def examined(self, rule: Rule = Rule.SAFE, strength: Strength = Strength.STRONG) -> Examination:
        return examine(self.position, (), rule, strength, self.over)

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
        shot = self.screenshot and (with_cell_painted(*self.screenshot, corrected, cell), self.screenshot[1])
        return replace(self, over=False, screenshot=shot)._showing(corrected)

    def notes(self, examination: Examination) -> list[str]:
        """What the answer rests on: the total, the sides and any doubts."""
        lines = [total_text(examination), *self._sides_lines(examination), *caveats(examination)]
        return [self.note, *lines] if self.note else lines

    def picture(
        self, examination: Examination, letters: dict[Cell, str] | None = None, why: Why | None = None
    ) -> Pixels:
        """The picture to save or copy. That of a part of a board says so in words too."""
        if not self.position.open_sides:
            return examined_picture(examination, letters, self.screenshot, why)
        picture = examined_picture(examination, letters, self.screenshot and enlarged(*self.screenshot), why)
        lines = list(self._sides_lines(examination))
        if examination.analysis.safe_if_assumed or examination.analysis.mined_if_assumed:
            lines.append(_("A cell in a dashed frame is certain only if this is the whole board."))
        return captioned(picture, *lines)

    def _sides_lines(self, examination: Examination) -> Iterator[str]:
        yield from open_sides_lines(examination)
        closed = [side for side in Side if self.screenshot and side not in self.position.open_sides]
        if seen := [side for side in closed if side in self.edges_seen]:
            yield _("Closed, since the board's edge is in view: {sides}.").format(sides=sides_text(seen))
        if told := [side for side in closed if side not in self.edges_seen]:
            yield _("Closed, since you said that the board ends there: {sides}.").format(
                sides=sides_text(told)
            )

    def _showing(self, position: Position) -> Self:
        """With the total decided anew, since the counter's rests on the flags, the doubts and the sides."""
        old = position.total
        if old.source is not TotalSource.GIVEN:
            total = MineTotal.decide(
                position.width,
                position.height,
                counter=None if position.open_sides else self.counter,
                flags=int(position.flagged.sum()),
                doubts=bool(position.doubtful),
                usual=old.count if old.source is TotalSource.ASSUMED else None,
            )
            position = position.with_mines(total)
        return replace(self, position=position)


def from_content(content: Content, mines: int | None = None, whole: bool = False) -> Subject:
    """`whole`, like `mines`, says that it shows the whole board."""
    if isinstance(content, Path):
        return from_file(content, mines, whole)
    return (
        from_text(content, mines, whole) if isinstance(content, str) else from_picture(content, mines, whole)
    )


def from_file(file: Path, mines: int | None = None, whole: bool = False) -> Subject:
    if is_image(file):
        return from_picture(load_image(file), mines, whole)
    if (suffix := file.suffix.lower()) in SUFFIXES:
        return _from_board(
            _last_position(replays_in(read_file(file, MAX_REPLAY_BYTES), suffix)[0]), mines, whole
        )
    if suffix in BOARD_SUFFIXES:
        return _from_board(SharedBoard.of_mines(read_layout(file).mined), mines, whole)
    return from_text(read_text(file), mines, whole)


def from_text(text: str, mines: int | None = None, whole: bool = False) -> Subject:
    """A position or a link, in any notation."""
    return _from_board(parse_board(text), mines, whole)


def from_picture(image: Pixels, mines: int | None = None, whole: bool = False) -> Subject:
    from bot.screenshot import read_screenshot  # a text needs no OpenCV
    from bot.vision.reading import SideEvidence

    reading = read_screenshot(image, mines, whole)
    seen = frozenset(side for side, why in reading.closed_sides.items() if why is SideEvidence.EDGE_SEEN)
    over = reading.status in (Status.WON, Status.LOST)
    return Subject(reading.position, over, (image, reading.grid), reading.counter, seen)


def layouts_in(content: Content, mines: int | None = None) -> list[Layout]:
    """The mines of whatever shows them all. Only a set of replays holds several boards."""
    if isinstance(content, str):
        return [layout_in_text(content, mines)]
    if isinstance(content, Path) and not is_image(content):
        return read_layouts(content, mines)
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
