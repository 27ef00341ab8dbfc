"""One game: read, think, click, until it is over. Only a guess waits for the clicks before it to show."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from bot.board.position import Position, Tile, cells_of, count_around
from bot.board.record import Action, GameRecord, Result
from bot.board.rules import Cell, Rule, Status, Style
from bot.board.total import MineTotal, TotalSource
from bot.board.total_tracker import TotalTracker
from bot.formats.known_mines import layout_shown
from bot.live.events import Guessed, Notice, PositionSeen, Topic
from bot.live.frame_checks import has_undone_clicks
from bot.live.pace import NoEffectError, Pace
from bot.live.trusted_reader import BoardChangedError, Expectation, UnreadableError
from bot.live.window_position import COVERED, DisturbedError
from bot.play.hidden_ending import DIALOG_SETTLES_SECONDS, HiddenEnding
from bot.play.options import PlayOptions
from bot.play.pending_clicks import PendingClicks
from bot.play.plan import Click, guess_beside, one_burst, plan, proven_clicks, thrifty_clicks
from bot.play.played_window import PlayedWindow
from bot.play.verdict import Verdict, may_be_over, verdict_of
from bot.solver.analysis import mine_probabilities
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.support.errors import BadInputError
from bot.support.language import _
from bot.vision.reading import Reading

_MINES_SHOW_SECONDS = 0.15
_MINES_STAY_SECONDS, _FLAG_SHOWS_SECONDS = 0.8, 1.5


class LiveGame:
    """Plays on from `first`, a trusted reading. `record` is true at every moment, however the game ends."""

    def __init__(
        self, window: PlayedWindow, options: PlayOptions, first: Reading, previous: Position | None
    ) -> None:
        self._window, self._options = window, options
        self._rule = options.rule or window.board.rule
        self._unread: frozenset[Cell] = frozenset()  # they count as covered, and get no click
        self._unread_guess: Cell | None = None  # it may be a mine, until the game answers another click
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
        self._hidden = HiddenEnding(window, self._clicks)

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
            except NoEffectError:
                if not self._ends_in_silence():
                    raise
            except BoardChangedError:
                if (verdict := self._hidden.once_dealt_anew()) is None:
                    raise
                self._window.deals_after_alert |= self._hidden.had_alert
                self._end(verdict)  # closing the dialog has dealt the next game

    @property
    def _going_on(self) -> bool:
        return self.record.result is Result.ABORTED

    @property
    def _known(self) -> Position:
        return self.record.final

    @property
    def _opening(self) -> list[Cell]:
        """The clicked cells that have yet to show a number."""
        return [*self._clicks.opening, *filter(None, [self._unread_guess])]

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
        if learner := self._window.board.learner:
            flags = Counter(move.cell for move in self.record.moves if move.action is Action.FLAG)
            unproven = clicks.gamble or self._unread_guess
            flagged = [cell for cell, count in flags.items() if count % 2]
            learner.note_clicks(self._opening, unproven, flagged)
        shows_in = clicks.all_show_in if every_click else clicks.any_shows_in
        return Expectation(
            met=lambda reading: shows_in(reading.position),
            patience=clicks.patience,
            due_in=clicks.due_in,
            mines=self._mines_for_reading,
            known=self._known,
            clicked=clicks.unshown,
            guess=clicks.guess,
            gambles=list(filter(None, [clicks.gamble, self._unread_guess])),
            unread=self._unread,
        )

    def _read(self) -> None:
        window = self._window
        expected = self._expectation(every_click=self._options.style is Style.EFFICIENT)
        reading = window.read(expected)
        if reading.status in (Status.WON, Status.LOST):
            self._finish(reading, expected)
            return
        self._play_round(reading.position)
        window.pace.is_single |= has_undone_clicks(reading.position, self._known)
        out_of_patience = not expected.met(reading)
        if out_of_patience and window.dialogs.front():  # one that stands beside the board can still block it
            raise DisturbedError(COVERED)
        if self._hidden.had_alert and reading.status is Status.READY and window.deals_after_alert:
            raise BoardChangedError(_("The game was restarted by someone else."))  # lost at the first click
        if self._clicks.strike_off(reading.position, out_of_patience):
            window.note_answer()
            self._unread_guess = self._unread_guess if self._unread_guess in reading.doubtful else None
        if reading.position.flagged.sum() > self._known.flagged.sum():
            window.takes_flags = True
        elif out_of_patience and window.close_own_menu():
            self._clicks.write_off_flags()
        self._set_total(self._tracker.see(reading.position, reading.counter))
        self._take(reading.position)
        self._hidden.forget()
        if self.record.moves and not self._clicks.unshown:  # until then, the last game's dialog may yet come
            window.dialogs.note_game_going()
            window.note_going(is_new=False)

    def _play_round(self, position: Position) -> None:
        clicks = self._clicks
        self._unread = (
            frozenset(cell for cell in self._unread if not position.opened[cell]) | position.doubtful
        )
        if clicks.gamble in position.doubtful:
            self._unread_guess, clicks.guess = clicks.gamble, None
        clicks.pass_over(position.doubtful)

    def _ends_in_silence(self) -> bool:
        """A board that no longer answers has been lost by a guess that showed no number, or is cleared."""
        known, tiles = self._known, self._known.tiles.copy()
        if not (self._going_on and self._window.has_answered):
            return False
        if self._unread_guess and self._window.board.learner:
            tiles[self._unread_guess] = Tile.EXPLODED
            verdict = Verdict(Result.LOST, True, Position(tiles, known.total))
        elif known.opened.any() and not known.total.is_seen and _lacks_only_mines(known):
            verdict = Verdict(Result.WON, True, known)
        else:
            return False
        self._clicks.write_off_overdue()
        self._window.pace = Pace(self._options.speed)
        self._end(verdict)
        return True

    def _think(self) -> list[Click]:
        """The clicks to send now. There may be none while others are on their way."""
        position, options, awaited = self._known, self._options, self._clicks.awaited
        longest, chords = self._window.pace.burst, self._window.chords.possible
        if options.style is Style.EFFICIENT or (options.speed and not options.flags):
            total = position.total if self._tracker.is_confirmed else _as_assumed(position.total)
            is_thrifty = not self._unread and self._window.takes_flags is not False
            if is_thrifty and (
                clicks := thrifty_clicks(position.with_mines(total), options.style, options.strength, chords)
            ):
                return clicks[:longest]
        clicks = proven_clicks(
            position if self._tracker.is_confirmed else position.with_mines(None), self._flags
        )
        clicks = [click for click in clicks if click.cell not in awaited | self._unread]
        if not (clicks or awaited or self._tries_the_counter()):
            clicks = [click for click in self._think_with_total() if click.cell not in self._unread]
            if self._unread and not clicks:
                clicks = guess_beside(self._known, self._unread)
            if not clicks:  # every cell that is left is a proven mine
                self._end(Verdict(Result.WON, True, self._with_unread_filled_in()))
                self._flag_last_mines()
        return clicks and one_burst(clicks, self._known, longest, self.record.start, len(awaited))

    def _tries_the_counter(self) -> bool:
        """Once in a run, before a guess, a flag on a proven mine shows which number counts the mines."""
        window, known = self._window, self._known
        learner = window.board.learner
        if not (learner and learner.wants_a_flag) or known.total.is_seen or window.has_tried_the_counter:
            return False
        mines = cells_of((mine_probabilities(known.with_mines(None)) == 1) & (known.tiles == Tile.COVERED))
        if not mines or window.takes_flags is False or self._unread:
            return False
        window.has_tried_the_counter = True
        if reading := self._flag(mines[-1:], self._mines_for_reading):
            self._tracker.see(reading.position, reading.counter)
        return True

    def _flag(self, cells: list[Cell], mines: int | None) -> Reading | None:
        """None if no flag shows."""
        window, clicks = self._window, self._clicks
        self._click([Click(cell, Action.FLAG) for cell in cells])
        expected = replace(self._expectation(every_click=True), mines=mines)
        if window.is_unfamiliar:
            expected = replace(expected, patience=max(expected.patience, _FLAG_SHOWS_SECONDS))
        reading = window.read(expected)
        if not clicks.strike_off(reading.position, out_of_patience=True):
            window.close_own_menu()
            clicks.write_off_overdue()
            return None
        window.takes_flags = True
        self._take(reading.position)
        return reading

    @property
    def _flags(self) -> bool:
        return self._options.flags and self._window.takes_flags is not False

    def _with_unread_filled_in(self) -> Position:
        """With all else settled, the mines give the number of each unread cell that we know to be open."""
        known, tiles = self._known, self._known.tiles.copy()
        if not self._unread:
            return known
        risks, clicked = mine_probabilities(known), {move.cell for move in self.record.moves}
        for cell in self._unread:
            if risks[cell] == 0 and (cell in clicked or count_around(known.tiles == 0)[cell]):
                tiles[cell] = count_around(risks == 1)[cell]
            elif risks[cell] < 1 or cell in clicked:
                raise BoardChangedError(
                    _("Cell {cell} cannot be read, and the result hangs on it.").format(cell=cell)
                )
        return Position(tiles, known.total)

    def _think_with_total(self) -> list[Click]:
        """The numbers alone fit and prove nothing, so any contradiction is the total's."""
        options = self._options
        with suppress(ImpossiblePositionError):
            clicks = plan(self._known, self._rule, options.strength, self._flags)
            if clicks or self._tracker.is_counted or self._known.mines is None:
                return clicks
        topic = Topic.COUNTER_DROPPED if self._tracker.is_counted else Topic.TOTAL_DROPPED
        self._window.report(Notice(topic, self._known.mines))
        self._tracker.drop()
        self._set_total(self._tracker.total)
        return plan(self._known, self._rule, options.strength, self._flags)

    def _click(self, clicks: list[Click]) -> None:
        for click in self._window.click_cells(clicks, self._known):
            repeated = click.cell == self._clicks.guess
            self._clicks.sent(click)
            if click.guess and not repeated:
                self._window.report(Guessed(click.guess))

    def _finish(self, reading: Reading, expected: Expectation) -> None:
        is_unproven = self._window.board.learner and not self._window.takes_keys
        if is_unproven and not reading.position.opened.any() and reading.position.shown_mines.sum() < 2:
            raise BoardChangedError(_("The first click left a mark, and nothing shows that it is a mine."))
        if self.record.moves:
            self._window.note_answer()
        known, opening = self._known, self._opening
        self._end(verdict_of(reading, known, opening))
        if self.record.result is Result.WON:
            left = int((~self._known.opened).sum())
            if self._tracker.is_counted and left != self._known.mines:
                self._window.report(Notice(Topic.COUNTER_DROPPED, self._known.mines))
            self._set_total(self._tracker.see_end(left, TotalSource.LEFT_BY_WIN))
            self._flag_last_mines()
        elif not self._shows_all_mines(reading):
            patience = max(expected.patience, _MINES_SHOW_SECONDS)
            if learner := self._window.board.learner:  # it reads a loss at the first mine
                self._window.stop.pause(_MINES_STAY_SECONDS)
            later = self._window.read(replace(expected, met=self._shows_all_mines, patience=patience))
            if (verdict := verdict_of(later, known, opening)).result is Result.LOST:
                self._end(verdict)
                self._count_the_mines(later, reading)
            elif learner and _goes_on(later.position, known, opening):  # a stalled animation passed for mines
                learner.looks.forget()
                self.record.result = Result.ABORTED
                self._take(known)

    def _count_the_mines(self, lost: Reading, earlier: Reading) -> None:
        """For the next game. There is no count while they come one by one, or if only one shows."""
        least = 1 if self._known.mines is None else self._known.mines  # an assumed total may be too low
        is_whole = lost.position == earlier.position and lost.position.shown_mines.sum() > least
        if is_whole and not self._known.total.is_seen:
            with suppress(BadInputError):
                self._set_total(
                    self._tracker.see_end(layout_shown(lost.position).spec.mines, TotalSource.SHOWN)
                )

    def _shows_all_mines(self, reading: Reading) -> bool:
        position = reading.position
        return int((position.shown_mines | (position.tiles == Tile.FLAG)).sum()) == self._known.mines

    def _end(self, verdict: Verdict) -> None:
        self.record.result = verdict.result
        self._take(verdict.final)
        self._hidden.note_result(verdict.result)
        self._window.dialogs.note_game_ending()

    def _flag_last_mines(self) -> None:
        """Some games go on until every mine has its flag. Once in a run, a single flag finds that out."""
        window, clicks = self._window, self._clicks
        clicks.strike_off(self._known, out_of_patience=False)
        is_unsure = window.wins_by_flags is None or (window.wins_by_flags and window.is_unfamiliar)
        if window.takes_flags is False or (is_unsure and not self._may_want_flags()):
            return
        with suppress(BoardChangedError):  # any click on a finished board may deal the next
            fewest = self._known.tiles.size
            # A lit cell may pass for a flag, so each round must leave fewer than any before.
            while window.wins_by_flags is not False and 0 < len(bare := _bare_cells(self._known)) < fewest:
                fewest, longest = len(bare), window.pace.burst if window.wins_by_flags else 1
                window.wins_by_flags = bool(window.wins_by_flags)
                if not self._flag(bare[:longest], self._known.mines):
                    return
                window.wins_by_flags = True

    def _may_want_flags(self) -> bool:
        """Whether a cleared board shows no sign that the game is over, after time enough for one."""
        window = self._window

        def shows_an_end() -> bool:
            return window.reader.face_is_new() and not window.is_unfamiliar  # a stranger's face may blink

        if not _bare_cells(self._known) or shows_an_end():
            return False
        window.stop.pause(DIALOG_SETTLES_SECONDS)
        window.await_pop_up()
        self._take(window.read(Expectation(mines=self._known.mines, known=self._known)).position)
        return not (shows_an_end() or window.dialogs.front())

    def _recover(self, trouble: DisturbedError) -> None:
        """The trouble may be the game's way of saying that it is over."""
        window, clicks = self._window, self._clicks
        if window.close_own_menu():
            clicks.write_off_flags()
            return
        if not self._going_on:
            return
        ending = may_be_over(self._known, clicks.opening, clicks.guess)
        if ending and not self._hidden.if_over:
            window.dialogs.note_game_ending()
            window.stop.pause(DIALOG_SETTLES_SECONDS)
        dialog = window.dialogs.front()
        if ending and (dialog or isinstance(trouble, UnreadableError)):
            is_stale = dialog is not None and dialog.window.handle == window.board.window.handle
            is_final = not dialog and window.has_pop_up(self._known)
            if verdict := self._hidden.weigh(self._known, self._mines_for_reading, is_stale, is_final):
                self._end(verdict)
        if self._going_on and not (dialog and window.close_dialogs()):
            window.recover(trouble)
            if (window.board.reader.height, window.board.reader.width) != self._known.tiles.shape:
                raise BoardChangedError(_("The board has changed size in the middle of a game."))


def _known_total(first: Position, previous: Position | None) -> MineTotal:
    """The last game's total is a better assumption than the usual one."""
    same_board = previous and previous.mines and previous.tiles.shape == first.tiles.shape
    if previous and same_board and first.total.source is not TotalSource.GIVEN:
        return _as_assumed(previous.total)
    return first.total


def _as_assumed(total: MineTotal) -> MineTotal:
    """Such a total guides the order of the clicks, and proves none of them."""
    return total if total.count is None else MineTotal(total.count, TotalSource.ASSUMED)


def _goes_on(position: Position, known: Position, clicked: list[Cell]) -> bool:
    """Whether the clicked cells have all opened, in the game that was `known`."""
    is_the_same = (position.tiles == known.tiles)[known.opened].all()
    return bool(clicked and is_the_same and all(position.opened[cell] for cell in clicked))


def _lacks_only_mines(position: Position) -> bool:
    closed = ~position.opened
    return bool(((count_around(closed) == position.tiles) | closed).all())


def _bare_cells(position: Position) -> list[Cell]:
    return cells_of((position.tiles == Tile.COVERED) | (position.tiles == Tile.QUESTION))
