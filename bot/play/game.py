"""One game: read, think, click, until it is over. Only a guess waits for the clicks before it to show."""

from contextlib import suppress
from dataclasses import replace

from bot.board.position import Position, Tile, cells_of
from bot.board.record import Action, GameRecord, Result
from bot.board.rules import Cell, Rule, Status, Style
from bot.board.total import MineTotal, TotalSource
from bot.board.total_tracker import TotalTracker
from bot.live.events import Guessed, Notice, PositionSeen, Topic
from bot.live.frame_checks import shows_an_answer
from bot.live.trusted_reader import BoardChangedError, Expectation, UnreadableError
from bot.live.window_position import COVERED, DisturbedError
from bot.play.options import PlayOptions
from bot.play.pending_clicks import PendingClicks
from bot.play.plan import Click, one_burst, plan, proven_clicks, thrifty_clicks
from bot.play.played_window import PlayedWindow
from bot.play.verdict import Verdict, judge, may_be_over, verdict_of
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.support.language import _
from bot.vision.reading import Reading

_MINES_SHOW_SECONDS = 0.15
_DIALOG_SETTLES_SECONDS = 0.3


class LiveGame:
    """Plays on from `first`, a trusted reading. `record` is true at every moment, however the game ends."""

    def __init__(
        self, window: PlayedWindow, options: PlayOptions, first: Reading, previous: Position | None
    ) -> None:
        self._window, self._options = window, options
        self._rule = options.rule or window.board.rule
        self._if_over: Verdict | None = None  # how it ended, should the board be gone after a dialog
        self.record = GameRecord(
            start=first.position,
            final=first.position,
            demo=options.demo,
            skin=first.skin,
            rule=self._rule or Rule.SAFE,
            strength=options.strength,
            style=options.style,
        )
        self._tracker = TotalTracker(_known_total(first.position, previous))
        self._set_total(total := self._tracker.see(first.position, first.counter))
        if total.dropped_counter is not None and (previous is None or previous.total.dropped_counter is None):
            window.report(Notice(Topic.COUNTER_DROPPED, total.dropped_counter))
        elif previous is None and not total.is_seen:
            window.report(Notice(Topic.TOTAL_ASSUMED if total.count else Topic.TOTAL_UNKNOWN, total.count))
        self._clicks = PendingClicks(self.record, window.pace, window.chords)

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
    def _mines_for_reading(self) -> int | None:
        tracker = self._tracker
        return tracker.total.count if tracker.is_settled and tracker.is_counted else self._options.mines

    def _set_total(self, total: MineTotal) -> None:
        record = self.record
        if total is not record.start.total:
            record.start, record.final = record.start.with_mines(total), record.final.with_mines(total)

    def _take(self, position: Position) -> None:
        self.record.final = Position(position.tiles, self.record.start.total)
        self._window.report(PositionSeen(self.record.final, self._window.board.cells))

    def _expectation(self, every_click: bool) -> Expectation:
        clicks = self._clicks
        shows_in = clicks.all_show_in if every_click else clicks.any_shows_in
        return Expectation(
            met=lambda reading: shows_in(reading.position),
            patience=clicks.patience,
            mines=self._mines_for_reading,
            known=self._known,
            clicked=clicks.unshown,
            guess=clicks.guess,
        )

    def _read(self) -> None:
        window = self._window
        expected = self._expectation(every_click=self._options.style is Style.EFFICIENT)
        reading = window.read(expected)
        if reading.status in (Status.WON, Status.LOST):
            self._finish(reading, expected)
            return
        out_of_patience = not expected.met(reading)
        if out_of_patience and window.dialogs.front():  # one that stands beside the board can still block it
            raise DisturbedError(COVERED)
        if self._clicks.strike_off(reading.position, out_of_patience):
            window.note_answer()
        self._set_total(self._tracker.see(reading.position, reading.counter))
        self._take(reading.position)
        self._if_over = None
        if not self._clicks.unshown:
            window.dialogs.note_game_going()

    def _think(self) -> list[Click]:
        """The clicks to send now. There may be none while others are on their way."""
        position, options, awaited = self._known, self._options, self._clicks.awaited
        longest, chords = self._window.pace.burst, self._window.chords.possible
        if options.style is Style.EFFICIENT or (options.speed and not options.flags):
            total = position.total if self._tracker.is_confirmed else _as_assumed(position.total)
            if clicks := thrifty_clicks(position.with_mines(total), options.style, options.strength, chords):
                return clicks[:longest]
        clicks = proven_clicks(
            position if self._tracker.is_confirmed else position.with_mines(None), options.flags
        )
        clicks = [click for click in clicks if click.cell not in awaited]
        if not (clicks or awaited):
            clicks = self._think_with_total()
            if not clicks:  # every cell that is left is a proven mine
                self._end(Verdict(Result.WON, True, position))
                self._flag_last_mines()
        return clicks and one_burst(clicks, self._known, longest, self.record.start, len(awaited))

    def _think_with_total(self) -> list[Click]:
        """The numbers alone fit and prove nothing, so any contradiction is the total's."""
        options = self._options
        with suppress(ImpossiblePositionError):
            clicks = plan(self._known, self._rule, options.strength, options.flags)
            if clicks or self._tracker.is_counted or self._known.mines is None:
                return clicks
        topic = Topic.COUNTER_DROPPED if self._tracker.is_counted else Topic.TOTAL_DROPPED
        self._window.report(Notice(topic, self._known.mines))
        self._tracker.drop()
        self._set_total(self._tracker.total)
        return plan(self._known, self._rule, options.strength, options.flags)

    def _click(self, clicks: list[Click]) -> None:
        for click in self._window.click_cells(clicks):
            repeated = click.cell == self._clicks.guess
            self._clicks.sent(click)
            if click.guess and not repeated:
                self._window.report(Guessed(click.guess))

    def _finish(self, reading: Reading, expected: Expectation) -> None:
        if self.record.moves:
            self._window.note_answer()
        known, opening = self._known, self._clicks.opening
        self._end(verdict_of(reading, known, opening))
        if self.record.result is Result.WON:
            left = int((~self._known.opened).sum())
            if self._tracker.is_counted and left != self._known.mines:
                self._window.report(Notice(Topic.COUNTER_DROPPED, self._known.mines))
            self._set_total(self._tracker.see_end(left, TotalSource.LEFT_BY_WIN))
            self._flag_last_mines()
        elif not self._shows_all_mines(reading):
            patience = max(expected.patience, _MINES_SHOW_SECONDS)
            later = self._window.read(replace(expected, met=self._shows_all_mines, patience=patience))
            if (verdict := verdict_of(later, known, opening)).result is Result.LOST:
                self._end(verdict)

    def _shows_all_mines(self, reading: Reading) -> bool:
        position = reading.position
        return int((position.shown_mines | (position.tiles == Tile.FLAG)).sum()) == self._known.mines

    def _end(self, verdict: Verdict) -> None:
        self.record.result = verdict.result
        self._take(verdict.final)
        self._window.dialogs.note_game_ending()

    def _flag_last_mines(self) -> None:
        """Some games go on until every mine has its flag. Once in a run, a single flag finds that out."""
        window, clicks = self._window, self._clicks
        clicks.strike_off(self._known, out_of_patience=False)
        if window.wins_by_flags is None and not self._may_want_flags():
            return
        with suppress(BoardChangedError):  # any click on a finished board may deal the next
            while window.wins_by_flags is not False and (bare := _bare_cells(self._known)):
                longest = window.pace.burst if window.wins_by_flags else 1
                self._click([Click(cell, Action.FLAG) for cell in bare[:longest]])
                window.wins_by_flags = bool(window.wins_by_flags)
                expected = replace(self._expectation(every_click=True), mines=self._known.mines)
                reading = window.read(expected)
                if not clicks.strike_off(reading.position, out_of_patience=True):
                    clicks.write_off_overdue()
                    return
                window.wins_by_flags = True
                self._take(reading.position)

    def _may_want_flags(self) -> bool:
        """Whether a cleared board shows no sign that the game is over, after time enough for one."""
        window = self._window
        if not _bare_cells(self._known) or window.reader.face_is_new():
            return False
        window.stop.pause(_DIALOG_SETTLES_SECONDS)
        window.await_pop_up()
        self._take(window.read(Expectation(mines=self._known.mines, known=self._known)).position)
        return not (window.reader.face_is_new() or window.dialogs.front())

    def _recover(self, trouble: DisturbedError) -> None:
        """The trouble may be the game's way of saying that it is over."""
        window, clicks = self._window, self._clicks
        if not self._going_on:
            return
        ending = may_be_over(self._known, clicks.opening, clicks.guess)
        if ending and not self._if_over:
            window.dialogs.note_game_ending()
            window.stop.pause(_DIALOG_SETTLES_SECONDS)
        dialog = window.dialogs.front()
        if ending and (dialog or isinstance(trouble, UnreadableError)):
            # Under a browser's own dialog the page stands still, from before the last click.
            is_stale = dialog is not None and dialog.window.handle == window.board.window.handle
            self._weigh_ending(is_stale, is_final=not dialog and window.has_pop_up())
        if self._going_on and not (dialog and window.close_dialogs()):
            window.recover(trouble)
            if (window.board.reader.height, window.board.reader.width) != self._known.tiles.shape:
                raise BoardChangedError(_("The board has changed size in the middle of a game."))

    def _weigh_ending(self, is_stale: bool, is_final: bool) -> None:
        """`is_final`: what hides the board will stay until the next game, so no more will be seen."""
        if self._if_over is None:
            partial = None if is_stale else self._window.read_partly(self._mines_for_reading)
            self._if_over = judge(self._known, self._clicks.opening, self._clicks.guess, partial)
            if partial and shows_an_answer(partial, self._known):
                self._window.note_answer()
        if self._if_over.result is Result.WON and not self._window.takes_keys:
            return  # a click on a picture can open a dialog too
        if self._if_over.certain or (is_final and self._if_over.result is not Result.ABORTED):
            self._end(self._if_over)
        elif is_final and self._clicks.guess:
            raise BoardChangedError(_("A pop-up hides whether the last guess won or lost."))


def _known_total(first: Position, previous: Position | None) -> MineTotal:
    """The last game's total is a better assumption than the usual one."""
    same_board = previous and previous.mines and previous.tiles.shape == first.tiles.shape
    if previous and same_board and first.total.source is not TotalSource.GIVEN:
        return _as_assumed(previous.total)
    return first.total


def _as_assumed(total: MineTotal) -> MineTotal:
    """Such a total guides the order of the clicks, and proves none of them."""
    return total if total.count is None else MineTotal(total.count, TotalSource.ASSUMED)


def _bare_cells(position: Position) -> list[Cell]:
    return cells_of((position.tiles == Tile.COVERED) | (position.tiles == Tile.QUESTION))
