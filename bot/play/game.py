"""One game: read, think, click, until it is over."""

from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from bot.board.position import Position, Tile
from bot.board.record import GameRecord, Result
from bot.board.rules import Rule, Status
from bot.board.total import MineTotal, TotalSource
from bot.live.events import Guessed, Notice, PositionSeen, Topic
from bot.live.total import counter_holds, total_at_end, total_at_start
from bot.live.trusted_reader import BoardChangedError, Expectation, UnreadableError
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
        self, session: BoardSession, options: Options, first: Reading, previous: Position | None
    ) -> None:
        self._session, self._options = session, options
        self._rule = options.rule or session.board.rule
        self._if_over: Verdict | None = None  # how it ended, should the board be gone after a dialog
        self.record = GameRecord(
            start=first.position,
            final=first.position,
            demo=options.demo,
            skin=first.skin,
            rule=self._rule or Rule.SAFE,
            strength=options.strength,
        )
        self._set_total(total := total_at_start(first.position, previous))
        # Just after a restart the counter may lag, so it is read again when the first click shows.
        under_way = self.record.joined_midway or bool(first.position.flagged.any())
        self._total_settled = under_way and first.position.total.is_seen
        if total.dropped_counter is not None and (previous is None or previous.total.dropped_counter is None):
            session.report(Notice(Topic.COUNTER_DROPPED, total.dropped_counter))
        elif previous is None and not total.is_seen:
            session.report(Notice(Topic.TOTAL_ASSUMED if total.count else Topic.TOTAL_UNKNOWN, total.count))
        self._clicks = PendingClicks(self.record, session.pace)

    @property
    def lost_without_guessing(self) -> bool:
        record = self.record
        at_the_first_click = len(record.moves) == 1 and not record.joined_midway
        return record.result is Result.LOST and self._clicks.guess is None and not at_the_first_click

    def play(self) -> None:
        while self._going_on:
            try:
                self._read()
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

    @property
    def _is_counted(self) -> bool:
        """Whether the total comes from the game's own counter. Any other is more likely wrong."""
        return self._known.total.source is TotalSource.COUNTER

    @property
    def _mines_for_reading(self) -> int | None:
        """Once settled the counter is not read again, since it and a new flag may be drawn apart."""
        return self._known.mines if self._total_settled and self._is_counted else self._options.mines

    def _set_total(self, total: MineTotal) -> None:
        record = self.record
        record.start, record.final = record.start.with_mines(total), record.final.with_mines(total)
        record.mines_source = total.source

    def _take(self, position: Position) -> None:
        self.record.final = Position(position.tiles, self.record.start.total)
        self._session.report(PositionSeen(self.record.final, self._session.board.grid))

    def _read(self) -> None:
        clicks = self._clicks
        expected = Expectation(
            met=lambda reading: clicks.all_show_in(reading.position),
            patience=clicks.patience,
            mines=self._mines_for_reading,
            known=self._known,
            clicked=clicks.unshown,
            guess=clicks.guess,
            last_clicked=clicks.last_clicked,
        )
        began = perf_counter()
        reading = self._session.read(expected)
        if reading.status in _RESULT_OF:
            self._finish(reading, expected)
            return
        answered = clicks.close_burst(reading.position, waited=perf_counter() - began)
        if not self._total_settled and reading.status is Status.PLAYING:
            if holds := counter_holds(reading.position, self._known):
                self._set_total(reading.position.total)
            self._total_settled = holds or self._is_counted
        self._take(reading.position)
        self._if_over = None
        if not answered:
            self._session.dialogs.dismiss()  # one that stands beside the board can still block it

    def _think(self) -> list[Click]:
        position, options = self._known, self._options
        if position.mines is None:
            return plan(position, self._rule, options.strength, options.flags)
        if not self._is_counted and (clicks := proven_clicks(position.with_mines(None), options.flags)):
            return clicks  # these hold even if the total is wrong
        with suppress(ImpossiblePositionError):
            if (clicks := plan(position, self._rule, options.strength, options.flags)) or self._is_counted:
                return clicks
        proven_clicks(position.with_mines(None), flags=True)  # raises if the numbers are at fault instead
        topic = Topic.COUNTER_DROPPED if self._is_counted else Topic.TOTAL_DROPPED
        self._session.report(Notice(topic, position.mines))
        self._set_total(position.total.dropped() if self._is_counted else MineTotal())
        self._total_settled = True
        return self._think()

    def _click(self, clicks: list[Click]) -> None:
        if not clicks:  # every cell that is left is a proven mine
            self.record.result = Result.WON
            return
        burst = one_burst(clicks, self._known, self._session.pace.burst, inherited=self.record.start)
        for click in self._session.click_cells(burst):
            repeated = click.cell == self._clicks.guess
            self._clicks.sent(click)
            if click.guess and not repeated:
                self._session.report(Guessed(click.guess))

    def _finish(self, reading: Reading, expected: Expectation) -> None:
        self._end(Verdict(_RESULT_OF[reading.status], True, reading.position))
        if reading.status is Status.WON:
            left = int((~reading.position.opened).sum())
            if self._is_counted and left != self._known.mines:
                self._session.report(Notice(Topic.COUNTER_DROPPED, self._known.mines))
            self._set_total(total_at_end(self._known.total, left, TotalSource.LEFT_BY_WIN))
        elif not self._shows_all_mines(reading):
            patience = max(expected.patience, _MINES_SHOW_SECONDS)
            later = self._session.read(replace(expected, met=self._shows_all_mines, patience=patience))
            if later.status is Status.LOST:
                self._end(Verdict(Result.LOST, True, later.position))

    def _shows_all_mines(self, reading: Reading) -> bool:
        position = reading.position
        return int((position.shown_mines | (position.tiles == Tile.FLAG)).sum()) == self._known.mines

    def _end(self, verdict: Verdict) -> None:
        self.record.result = verdict.result
        self._take(verdict.final)

    def _weigh_ending(self, trouble: DisturbedError) -> None:
        """The trouble may be the game's way of saying that it is over."""
        if not (self._going_on and self._clicks.unshown) or self._if_over:
            return
        if isinstance(trouble, UnreadableError) or self._session.dialogs.front():
            self._session.stop.pause(_DIALOG_SETTLES_SECONDS)
            partial = self._session.read_partly(self._mines_for_reading)
            self._if_over = judge(self._known, self._clicks.opening, self._clicks.guess, partial)
            if self._if_over.certain:
                self._end(self._if_over)

    def _recover(self, trouble: DisturbedError) -> None:
        self._session.recover(trouble)
        reader = self._session.board.reader
        if (reader.height, reader.width) != self._known.tiles.shape:
            raise BoardChangedError("The board has changed size in the middle of a game.")
