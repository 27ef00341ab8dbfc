"""One game: look, think, click, until it is over."""

from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from bot.board.position import Position, Tile
from bot.board.record import GameRecord, Result
from bot.board.rules import Rule, Status
from bot.live.frames import BoardChangedError, Expectation, UnreadableError
from bot.live.total import TotalTracker
from bot.live.window_position import DisturbedError
from bot.play.board_session import BoardSession
from bot.play.options import Options
from bot.play.pending_clicks import PendingClicks
from bot.play.plan import Click, one_burst, plan, proven_clicks
from bot.play.verdict import Verdict, judge
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.vision.reading import Reading

_RESULT_OF = {Status.WON: Result.WON, Status.LOST: Result.LOST}
_MINES_SHOW_SECONDS = 0.15
_DIALOG_SETTLES_SECONDS = 0.3


class LiveGame:
    """Plays on from `first`, a trusted reading. `record` is true at every moment, however the game ends."""

    def __init__(
        self, seat: BoardSession, options: Options, first: Reading, previous: GameRecord | None
    ) -> None:
        self._seat, self._options = seat, options
        self._rule = options.rule or seat.target.rule
        self._if_over: Verdict | None = None  # how it ended, should the board be gone after a dialog
        self.record = GameRecord(
            start=first.position,
            final=first.position,
            demo=options.demo,
            skin=first.skin,
            mines_source=first.total_source,
            rule=self._rule or Rule.SAFE,
            strength=options.strength,
        )
        self._total = TotalTracker(self.record, options.mines, previous)
        self._clicks = PendingClicks(self.record, seat.pace)

    @property
    def lost_without_guessing(self) -> bool:
        record = self.record
        at_the_first_click = len(record.moves) == 1 and not record.joined_midway
        return record.result is Result.LOST and self._clicks.guess is None and not at_the_first_click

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

    def _look(self) -> None:
        clicks = self._clicks
        expected = Expectation(
            met=lambda reading: clicks.all_show_in(reading.position),
            patience=clicks.patience,
            mines=self._total.for_reading,
            known=self._known,
            clicked=clicks.unshown,
            guess=clicks.guess,
            last_clicked=clicks.last_clicked,
        )
        began = perf_counter()
        reading = self._seat.look(expected)
        if reading.status in _RESULT_OF:
            self._finish(reading, expected)
            return
        answered = clicks.close_burst(reading.position, waited=perf_counter() - began)
        self._total.follow(reading)
        self.record.final, self._if_over = reading.position.with_mines(self.record.start.mines), None
        if not answered:
            self._seat.dialogs.dismiss()  # one that stands beside the board can still block it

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

    def _click(self, clicks: list[Click]) -> None:
        if not clicks:  # every cell that is left is a proven mine
            self.record.result = Result.WON
            return
        burst = one_burst(clicks, self._known, self._seat.pace.burst, inherited=self.record.start)
        for click in self._seat.click_cells(burst):
            self._clicks.sent(click)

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
        if not (self._going_on and self._clicks.unshown) or self._if_over:
            return
        if isinstance(trouble, UnreadableError) or self._seat.dialogs.front():
            self._seat.stop.pause(_DIALOG_SETTLES_SECONDS)
            glimpse = self._seat.glimpse(self._total.for_reading)
            self._if_over = judge(self._known, self._clicks.opening, self._clicks.guess, glimpse)
            if self._if_over.certain:
                self._end(self._if_over)

    def _recover(self, trouble: DisturbedError) -> None:
        self._seat.recover(trouble)
        reader = self._seat.target.reader
        if (reader.height, reader.width) != self._known.tiles.shape:
            raise BoardChangedError("The board has changed size in the middle of a game.")
