"""The clicks of one game: which were sent, and which of them have yet to show an effect."""

from time import perf_counter

from bot.board.position import Position
from bot.board.record import Action, GameRecord, Move
from bot.board.rules import Cell
from bot.live.pace import Pace
from bot.play.plan import Click

_FLAG_PATIENCE = 0.4  # a second right click undoes the first, so it is not sent in haste


class PendingClicks:
    """Keeps the moves in `record`. An effect is a tile that differs from `record.final`."""

    def __init__(self, record: GameRecord, pace: Pace) -> None:
        self._record, self._pace = record, pace
        self._burst: list[Click] = []  # sent since the last reading
        self._began = 0.0
        self.unshown: dict[Cell, Move] = {}
        self.guess: Cell | None = None  # the one among those that was not proven

    @property
    def last_clicked(self) -> Cell | None:
        return self._burst[-1].cell if self._burst else None

    @property
    def opening(self) -> list[Cell]:
        return [cell for cell, move in self.unshown.items() if move.action is Action.OPEN]

    @property
    def patience(self) -> float:
        flagging = any(click.action is Action.FLAG for click in self._burst)
        return max(self._pace.patience, _FLAG_PATIENCE if flagging else 0)

    def sent(self, click: Click) -> None:
        record = self._record
        self._began = self._began or perf_counter()
        record.seconds = perf_counter() - self._began
        if lost := self.unshown.get(click.cell):
            record.moves.remove(lost)
            record.lost_clicks += 1
        record.moves.append(move := Move(click.cell, click.action, record.seconds))
        self.unshown[click.cell] = move
        self._burst.append(click)
        if click.guess:
            self.guess = click.cell

    def all_show_in(self, position: Position) -> bool:
        return all(self._shows(position, click.cell) for click in self._burst)

    def close_burst(self, position: Position, waited: float) -> bool:
        """Strike off what shows, and teach the pace. False if clicks were sent and none of them shows."""
        burst, self._burst = {click.cell for click in self._burst}, []
        shown = {cell: self.unshown.pop(cell) for cell in list(self.unshown) if self._shows(position, cell)}
        if self.guess in shown:
            self.guess = None
        if late := [move.seconds for cell, move in shown.items() if cell not in burst]:
            self._pace.note_late(len(late), perf_counter() - self._began - max(late))
        if burst:
            self._pace.note(len(burst), len(burst - shown.keys()), waited)
        return bool(shown) or not burst

    def _shows(self, position: Position, cell: Cell) -> bool:
        return bool(position.tiles.item(cell) != self._record.final.tiles.item(cell))
