"""The clicks of one game: which were sent, and which of them have yet to show an effect."""

from collections.abc import Collection
from time import perf_counter
from typing import NamedTuple

from bot.board.position import LARGEST_NUMBER, Position, Tile
from bot.board.record import Action, GameRecord, Move
from bot.board.rules import Cell, Status, neighbours
from bot.live.pace import Pace
from bot.play.chords import Chords
from bot.play.plan import Click

# A second right click undoes the first, and a chord that seems lost makes us try another way: so no haste.
_MARKING_PATIENCE = 0.4


class SentClick(NamedTuple):
    move: Move
    targets: dict[Cell, int]  # the cells that it must change, with the tiles that they showed

    def shows_in(self, position: Position) -> bool:
        return all(position.tiles.item(cell) != tile for cell, tile in self.targets.items())


class PendingClicks:
    """Keeps the moves in `record`. A click is awaited until patience ends, and overdue from then on."""

    def __init__(self, record: GameRecord, pace: Pace, chords: Chords) -> None:
        self._record, self._pace, self._chords = record, pace, chords
        self._began = 0.0
        self._awaited: list[SentClick] = []
        self._overdue: list[SentClick] = []
        self.guess: Cell | None = None  # the one unshown cell that was not proven

    @property
    def awaited(self) -> set[Cell]:
        return {sent.move.cell for sent in self._awaited}

    @property
    def unshown(self) -> list[Cell]:
        return [cell for sent in self._awaited + self._overdue for cell in sent.targets]

    @property
    def opening(self) -> list[Cell]:
        opens = (sent for sent in self._awaited + self._overdue if sent.move.action is not Action.FLAG)
        return [cell for sent in opens for cell in sent.targets]

    @property
    def gamble(self) -> Cell | None:
        """The unshown click that may have hit a mine. Not every game spares the first."""
        first = next(iter(self.opening), None) if self._record.final.status is Status.READY else None
        return self.guess or first

    @property
    def patience(self) -> float:
        marking = any(sent.move.action is not Action.OPEN for sent in self._awaited)
        return max(self._pace.patience, _MARKING_PATIENCE if marking else 0)

    @property
    def due_in(self) -> float:
        """Seconds until the first awaited click is likely to show."""
        if not self._awaited:
            return 0.0
        return self._began + self._awaited[0].move.seconds + self._pace.soonest - perf_counter()

    def sent(self, click: Click) -> None:
        record = self._record
        self._began = self._began or perf_counter()
        record.seconds = perf_counter() - self._began
        sent = SentClick(Move(click.cell, click.action, record.seconds), self._targets(click))
        for earlier in [each for each in self._overdue if each.targets.keys() & sent.targets.keys()]:
            self._write_off(earlier)
        record.moves.append(sent.move)
        self._awaited.append(sent)
        if click.guess:
            self.guess = click.cell

    def all_show_in(self, position: Position) -> bool:
        return all(sent.shows_in(position) for sent in self._awaited)

    def any_shows_in(self, position: Position) -> bool:
        return not self._awaited or any(sent.shows_in(position) for sent in self._awaited)

    def strike_off(self, position: Position, out_of_patience: bool) -> bool:
        """Forget the clicks that show, and teach the pace and the chords. Says whether any did."""
        now = perf_counter() - self._began
        shown, self._awaited = _parted(self._awaited, position)
        late, self._overdue = _parted(self._overdue, position)
        lost: list[SentClick] = []
        if out_of_patience:
            lost, self._awaited = self._awaited, []
            self._overdue += lost
        if self.guess and position.tiles.item(self.guess) <= LARGEST_NUMBER:
            self.guess = None
        if late:
            self._pace.note_late(len(late), now - late[-1].move.seconds)
        if any(map(_is_chord, shown)):
            self._chords.note(worked=True)
        elif lost and all(map(_is_chord, lost)):  # its flags are in place, so the way of chording is to blame
            self._chords.note(worked=False)
            lost = []
        if settled := shown + lost:
            self._pace.note(len(settled), len(lost), now - settled[0].move.seconds)
        return bool(shown or late)

    def pass_over(self, cells: Collection[Cell]) -> None:
        """These cannot be read, so the clicks on them will never show."""
        for clicks in self._awaited, self._overdue:
            clicks[:] = [sent for sent in clicks if sent.move.cell not in cells]

    def write_off_flags(self) -> None:
        """They went to a menu."""
        self._overdue += [sent for sent in self._awaited if sent.move.action is Action.FLAG]
        self._awaited = [sent for sent in self._awaited if sent.move.action is not Action.FLAG]
        for sent in [each for each in self._overdue if each.move.action is Action.FLAG]:
            self._write_off(sent)

    def write_off_overdue(self) -> None:
        while self._overdue:
            self._write_off(self._overdue[0])

    def _write_off(self, sent: SentClick) -> None:
        self._overdue.remove(sent)
        self._record.moves.remove(sent.move)
        self._record.lost_clicks += 1

    def _targets(self, click: Click) -> dict[Cell, int]:
        tiles = self._record.final.tiles
        if click.action is not Action.CHORD:
            return {click.cell: tiles.item(click.cell)}
        around = set(neighbours(click.cell, *tiles.shape)) - self.awaited  # which are its own flags
        return {cell: Tile.COVERED for cell in around if tiles.item(cell) == Tile.COVERED}


def _parted(clicks: list[SentClick], position: Position) -> tuple[list[SentClick], list[SentClick]]:
    """Those that show, and the rest."""
    parts: tuple[list[SentClick], list[SentClick]] = [], []
    for sent in clicks:
        parts[not sent.shows_in(position)].append(sent)
    return parts


def _is_chord(sent: SentClick) -> bool:
    return sent.move.action is Action.CHORD
