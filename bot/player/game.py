"""One game: look, think, click, until it is over."""

from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from bot.board.position import Position, Tile
from bot.board.record import Action, GameRecord, Move, Result
from bot.board.rules import Cell, Rule, Status
from bot.player.options import Options
from bot.player.place import DisturbedError
from bot.player.plan import Click, one_burst, plan, proven_clicks
from bot.player.seat import Seat
from bot.player.sight import BoardChangedError, Expectation, UnreadableError
from bot.player.total import Total
from bot.player.verdict import Verdict, judge
from bot.solver.faults import ImpossiblePositionError
from bot.vision.reading import Reading

_RESULT_OF = {Status.WON: Result.WON, Status.LOST: Result.LOST}
_FLAG_PATIENCE = 0.4
_MINES_SHOW_SECONDS = 0.15
_DIALOG_SETTLES_SECONDS = 0.3


class LiveGame:
    """Plays on from `first`, a trusted reading. `record` is true at every moment, however the game ends."""

    def __init__(self, seat: Seat, options: Options, first: Reading, previous: GameRecord | None) -> None:
        self._seat, self._options = seat, options
        self._rule = options.rule or seat.target.rule
        self._in_flight: list[Click] = []  # sent since the last look
        self._unshown: dict[Cell, Move] = {}  # sent, and not yet seen to have had an effect
        self._guess: Cell | None = None  # the guess among those
        self._if_over: Verdict | None = None
        self._began = 0.0
        self.record = GameRecord(
            start=first.position,
            final=first.position,
            demo=options.demo,
            skin=first.skin,
            mines_source=first.total_source,
            rule=self._rule or Rule.SAFE,
            strength=options.strength,
        )
        self._total = Total(self.record, options.mines, previous)

    @property
    def lost_without_guessing(self) -> bool:
        record = self.record
        at_the_first_click = len(record.moves) == 1 and not record.joined_midway
        return record.result is Result.LOST and self._guess is None and not at_the_first_click

    def play(self) -> None:
        while self._going_on:
            try:
                self._look()
                if self._going_on:
                    self._click(self._think())
            except DisturbedError as trouble:
                self._weigh_ending(trouble)
                if self._going_on:
                    self._recover(trouble)
            except BoardChangedError:
                if self._if_over is None or self._if_over.result is Result.ABORTED:
                    raise
                self._end(self._if_over)  # closing the dialog has dealt the next game

    @property
    def _going_on(self) -> bool:
        return self.record.result is Result.ABORTED

    @property
    def _known(self) -> Position:
        return self.record.final

    # Look

    def _look(self) -> None:
        expected = Expectation(
            met=lambda reading: not self._missing_from(reading),
            patience=self._patience(),
            mines=self._total.for_reading,
            known=self._known,
            clicked=self._unshown,
            guess=self._guess,
            last_clicked=self._in_flight[-1].cell if self._in_flight else None,
        )
        began = perf_counter()
        reading = self._seat.look(expected)
        if reading.status in _RESULT_OF:
            self._finish(reading, expected)
            return
        sent, lost = len(self._in_flight), len(self._missing_from(reading))
        self._note_late_clicks(reading)
        self._learn_from(reading)
        if sent:
            self._seat.pace.note(sent, lost, perf_counter() - began)
        if sent and lost == sent:
            self._seat.dialogs.dismiss()  # one that stands beside the board can still block it

    def _note_late_clicks(self, reading: Reading) -> None:
        given_up = self._unshown.keys() - {click.cell for click in self._in_flight}
        if late := [self._unshown[cell].seconds for cell in given_up if self._shows(reading, cell)]:
            self._seat.pace.note_late(len(late), perf_counter() - self._began - max(late))

    def _patience(self) -> float:
        """A second right click undoes the first, so a flag is given longer before it counts as lost."""
        flagging = any(click.action is Action.FLAG for click in self._in_flight)
        return max(self._seat.pace.patience, _FLAG_PATIENCE if flagging else 0)

    def _missing_from(self, reading: Reading) -> list[Click]:
        return [click for click in self._in_flight if not self._shows(reading, click.cell)]

    def _shows(self, reading: Reading, cell: Cell) -> bool:
        return bool(reading.position.tiles.item(cell) != self._known.tiles.item(cell))

    def _learn_from(self, reading: Reading) -> None:
        self._unshown = {cell: move for cell, move in self._unshown.items() if not self._shows(reading, cell)}
        self._guess = self._guess if self._guess in self._unshown else None
        self._in_flight, self._if_over = [], None
        self._total.follow(reading)
        self.record.final = reading.position.with_mines(self.record.start.mines)

    # Think

    def _think(self) -> list[Click]:
        position, options = self._known, self._options
        if self._total.is_counted or position.mines is None:
            return plan(position, self._rule, options.strength, options.flags)
        if clicks := proven_clicks(position.with_mines(None), options.flags):
            return clicks  # these hold even if the total is wrong
        with suppress(ImpossiblePositionError):
            if clicks := plan(position, self._rule, options.strength, options.flags):
                return clicks
        self._seat.tell(f"This board does not have {position.mines} mines; going on without the total.")
        self._total.drop()
        return self._think()

    # Click

    def _click(self, clicks: list[Click]) -> None:
        if not clicks:  # every cell that is left is a proven mine
            self.record.result = Result.WON
            return
        for click in self._seat.click_cells(one_burst(clicks, self._seat.pace.burst, self.record.start)):
            self._note(click)

    def _note(self, click: Click) -> None:
        record = self.record
        self._began = self._began or perf_counter()
        record.seconds = perf_counter() - self._began
        if lost := self._unshown.get(click.cell):
            record.moves.remove(lost)
            record.lost_clicks += 1
        record.moves.append(move := Move(click.cell, click.action, record.seconds))
        self._unshown[click.cell] = move
        self._in_flight.append(click)
        self._guess = click.cell if click.guess else self._guess

    # The end, and trouble

    def _finish(self, reading: Reading, expected: Expectation) -> None:
        self._end(Verdict(_RESULT_OF[reading.status], True, reading.position))
        if reading.status is Status.WON:
            self._total.count_after_win(reading.position)
        elif not self._shows_all_mines(reading):
            patience = max(expected.patience, _MINES_SHOW_SECONDS)
            later = self._seat.look(replace(expected, met=self._shows_all_mines, patience=patience))
            if later.status is Status.LOST:
                self._end(Verdict(Result.LOST, True, later.position))

    def _shows_all_mines(self, reading: Reading) -> bool:
        position = reading.position
        return int((position.shown_mines | (position.tiles == Tile.FLAG)).sum()) == self._known.mines

    def _end(self, verdict: Verdict) -> None:
        self.record.result = verdict.result
        self.record.final = verdict.final.with_mines(self.record.start.mines)

    def _weigh_ending(self, trouble: DisturbedError) -> None:
        """The trouble may be the game's way of saying that it is over."""
        if not (self._going_on and self._unshown) or self._if_over:
            return
        if isinstance(trouble, UnreadableError) or self._seat.dialogs.front():
            self._seat.stop.pause(_DIALOG_SETTLES_SECONDS)
            opened = [cell for cell, move in self._unshown.items() if move.action is Action.OPEN]
            self._if_over = judge(
                self._known, opened, self._guess, self._seat.glimpse(self._total.for_reading)
            )
            if self._if_over.certain:
                self._end(self._if_over)

    def _recover(self, trouble: DisturbedError) -> None:
        self._seat.recover(trouble)
        reader = self._seat.target.reader
        if (reader.height, reader.width) != self._known.tiles.shape:
            raise BoardChangedError("The board has changed size in the middle of a game.")
