"""One game: read, think, click, until it is over. Only a guess waits for the clicks before it to show."""

from contextlib import suppress
from dataclasses import replace

from bot.board.position import Position, Tile, cells_of
from bot.board.record import Action, GameRecord, Result
from bot.board.rules import Cell, Rule, Status, Style
from bot.board.total import MineTotal, TotalSource
from bot.language import _
from bot.live.events import Guessed, PositionSeen
from bot.live.frame_checks import shows_an_answer
from bot.live.trusted_reader import BoardChangedError, Expectation, UnreadableError
from bot.live.window_position import COVERED, DisturbedError
from bot.play.board_session import BoardSession
from bot.play.game_total import GameTotal
from bot.play.options import Options
from bot.play.pending_clicks import PendingClicks
from bot.play.plan import Click, one_burst, plan, proven_clicks, thrifty_clicks
from bot.play.verdict import Verdict, judge, may_be_over, verdict_of
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.vision.reading import Reading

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
            style=options.style,
        )
        self._total = GameTotal(self.record, options.mines, previous, session.report)
        self._clicks = PendingClicks(self.record, session.pace, session.chords)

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

    def _take(self, position: Position) -> None:
        self.record.final = Position(position.tiles, self.record.start.total)
        self._session.report(PositionSeen(self.record.final, self._session.board.grid))

    def _expectation(self, every_click: bool) -> Expectation:
        clicks = self._clicks
        shows_in = clicks.all_show_in if every_click else clicks.any_shows_in
        return Expectation(
            met=lambda reading: shows_in(reading.position),
            patience=clicks.patience,
            mines=self._total.for_reading,
            known=self._known,
            clicked=clicks.unshown,
            guess=clicks.guess,
        )

    def _read(self) -> None:
        session = self._session
        expected = self._expectation(every_click=self._options.style is Style.EFFICIENT)
        reading = session.read(expected)
        if reading.status in (Status.WON, Status.LOST):
            self._finish(reading, expected)
            return
        out_of_patience = not expected.met(reading)
        if out_of_patience and session.dialogs.front():  # one that stands beside the board can still block it
            raise DisturbedError(COVERED)
        if self._clicks.strike_off(reading.position, out_of_patience):
            session.note_answer()
        self._total.follow(reading.position, reading.status)
        self._take(reading.position)
        self._if_over = None
        if not self._clicks.unshown:
            session.dialogs.note_game_going()

    def _think(self) -> list[Click]:
        """The clicks to send now. There may be none while others are on their way."""
        position, options, awaited = self._known, self._options, self._clicks.awaited
        longest, chords = self._session.pace.burst, self._session.chords.possible
        if options.style is Style.EFFICIENT or (options.speed and not options.flags):
            total = position.total if self._total.is_sure else _as_assumed(position.total)
            if clicks := thrifty_clicks(position.with_mines(total), options.style, chords):
                return clicks[:longest]
        clicks = proven_clicks(position if self._total.is_sure else position.with_mines(None), options.flags)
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
            if clicks or self._total.is_counted or self._known.mines is None:
                return clicks
        self._total.drop()
        return plan(self._known, self._rule, options.strength, options.flags)

    def _click(self, clicks: list[Click]) -> None:
        for click in self._session.click_cells(clicks):
            repeated = click.cell == self._clicks.guess
            self._clicks.sent(click)
            if click.guess and not repeated:
                self._session.report(Guessed(click.guess))

    def _finish(self, reading: Reading, expected: Expectation) -> None:
        if self.record.moves:
            self._session.note_answer()
        known, opening = self._known, self._clicks.opening
        self._end(verdict_of(reading, known, opening))
        if self.record.result is Result.WON:
            self._total.count_after_win()
            self._flag_last_mines()
        elif not self._shows_all_mines(reading):
            patience = max(expected.patience, _MINES_SHOW_SECONDS)
            later = self._session.read(replace(expected, met=self._shows_all_mines, patience=patience))
            if (verdict := verdict_of(later, known, opening)).result is Result.LOST:
                self._end(verdict)

    def _shows_all_mines(self, reading: Reading) -> bool:
        position = reading.position
        return int((position.shown_mines | (position.tiles == Tile.FLAG)).sum()) == self._known.mines

    def _end(self, verdict: Verdict) -> None:
        self.record.result = verdict.result
        self._take(verdict.final)
        self._session.dialogs.note_game_ending()

    def _flag_last_mines(self) -> None:
        """Some games go on until every mine has its flag. Once in a run, a single flag finds that out."""
        session, clicks = self._session, self._clicks
        clicks.strike_off(self._known, out_of_patience=False)
        if session.wins_by_flags is None and not self._may_want_flags():
            return
        with suppress(BoardChangedError):  # any click on a finished board may deal the next
            while session.wins_by_flags is not False and (bare := _bare_cells(self._known)):
                longest = session.pace.burst if session.wins_by_flags else 1
                self._click([Click(cell, Action.FLAG) for cell in bare[:longest]])
                session.wins_by_flags = bool(session.wins_by_flags)
                expected = replace(self._expectation(every_click=True), mines=self._known.mines)
                reading = session.read(expected)
                if not clicks.strike_off(reading.position, out_of_patience=True):
                    clicks.write_off_overdue()
                    return
                session.wins_by_flags = True
                self._take(reading.position)

    def _may_want_flags(self) -> bool:
        """Whether a cleared board shows no sign that the game is over, after time enough for one."""
        session = self._session
        if not _bare_cells(self._known) or session.reader.face_is_new():
            return False
        session.stop.pause(_DIALOG_SETTLES_SECONDS)
        session.await_pop_up()
        self._take(session.read(Expectation(mines=self._known.mines, known=self._known)).position)
        return not (session.reader.face_is_new() or session.dialogs.front())

    def _recover(self, trouble: DisturbedError) -> None:
        """The trouble may be the game's way of saying that it is over."""
        session, clicks = self._session, self._clicks
        if not self._going_on:
            return
        ending = may_be_over(self._known, clicks.opening, clicks.guess)
        if ending and not self._if_over:
            session.dialogs.note_game_ending()
            session.stop.pause(_DIALOG_SETTLES_SECONDS)
        dialog = session.dialogs.front()
        if ending and (dialog or isinstance(trouble, UnreadableError)):
            # Under a browser's own dialog the page stands still, from before the last click.
            is_stale = dialog is not None and dialog.window.handle == session.board.window.handle
            self._weigh_ending(is_stale, is_final=not dialog and session.has_pop_up())
        if self._going_on and not (dialog and session.close_dialogs()):
            session.recover(trouble)
            if (session.board.reader.height, session.board.reader.width) != self._known.tiles.shape:
                raise BoardChangedError(_("The board has changed size in the middle of a game."))

    def _weigh_ending(self, is_stale: bool, is_final: bool) -> None:
        """`is_final`: what hides the board will stay until the next game, so no more will be seen."""
        if self._if_over is None:
            partial = None if is_stale else self._session.read_partly(self._total.for_reading)
            self._if_over = judge(self._known, self._clicks.opening, self._clicks.guess, partial)
            if partial and shows_an_answer(partial, self._known):
                self._session.note_answer()
        if self._if_over.result is Result.WON and not self._session.takes_keys:
            return  # a click on a picture can open a dialog too
        if self._if_over.certain or (is_final and self._if_over.result is not Result.ABORTED):
            self._end(self._if_over)
        elif is_final and self._clicks.guess:
            raise BoardChangedError(_("A pop-up hides whether the last guess won or lost."))


def _as_assumed(total: MineTotal) -> MineTotal:
    """Such a total guides the order of the clicks, and proves none of them."""
    return total if total.count is None else MineTotal(total.count, TotalSource.ASSUMED)


def _bare_cells(position: Position) -> list[Cell]:
    return cells_of((position.tiles == Tile.COVERED) | (position.tiles == Tile.QUESTION))
