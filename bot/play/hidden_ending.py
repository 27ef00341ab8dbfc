"""How a game has ended, when a dialog or a page's panel hides what its last clicks did."""

from bot.board.position import Position
from bot.board.record import Result
from bot.live.frame_checks import shows_a_mine, shows_an_answer
from bot.live.trusted_reader import BoardChangedError
from bot.play.panel_ending import Glimpse
from bot.play.pending_clicks import PendingClicks
from bot.play.played_window import PlayedWindow
from bot.play.verdict import Verdict, judge
from bot.solver.analysis import analyze
from bot.support.language import _

DIALOG_SETTLES_SECONDS = 0.3


class HiddenEnding:
    """What has been made out since one game's board was last read."""

    def __init__(self, window: PlayedWindow, clicks: PendingClicks) -> None:
        self._window, self._clicks = window, clicks
        self.if_over: Verdict | None = None  # how it ended, should the board be gone after a dialog
        self.had_alert = False
        self._words: bytes | None = None  # of that alert

    def forget(self) -> None:
        self.if_over, self.had_alert, self._words = None, False, None

    def note_result(self, result: Result) -> None:
        if self._words:
            self._window.results_by_words.setdefault(self._words, set()).add(result)

    def once_dealt_anew(self) -> Verdict | None:
        """A last guess may have won or lost. The page's alert tells, if it has said the same before."""
        if self.if_over is None or self.if_over.result is not Result.ABORTED:
            return self.if_over
        results = self._window.results_by_words.get(self._words or b"", set())
        return self.if_over._replace(result=min(results)) if len(results) == 1 else None

    def weigh(self, known: Position, mines: int | None, is_stale: bool, is_final: bool) -> Verdict | None:
        """The verdict, if the game is known to be over.

        `is_stale`: under a browser's own dialog the page stands still, from before the last click.
        `is_final`: what hides the board will stay until the next game, so no more will be seen.
        """
        window = self._window
        if is_stale and not self.had_alert:
            self.had_alert, self._words = True, window.dialogs.alert_words()
        self.if_over = verdict = self.if_over or self._first_verdict(known, mines, is_stale)
        if verdict.result is Result.WON and not window.takes_keys:
            return None  # a click on a picture can open a dialog too
        if is_final and (learner := window.board.learner):
            glimpse = Glimpse.of(*learner.colours_then_and_now(window.frames.grab()))
            self.if_over = verdict = self._round_the_panel(verdict, known, glimpse)
        # On a stranger's page anything may have come up, so a loss there needs a mine.
        is_enough = (Result.WON,) if window.is_unfamiliar else (Result.WON, Result.LOST)
        if verdict.certain or (is_final and verdict.result in is_enough):
            return verdict
        if is_final and self._clicks.guess:
            window.check_is_alive()
            raise BoardChangedError(_("A pop-up hides whether the last guess won or lost."))
        return None

    def _first_verdict(self, known: Position, mines: int | None, is_stale: bool) -> Verdict:
        window, clicks = self._window, self._clicks
        partial = window.read_partly(mines) if not is_stale or window.board.learner else None
        if is_stale and not (partial and shows_a_mine(partial)):
            partial = None
        if partial and shows_an_answer(partial, known):
            window.note_answer()
        verdict = judge(known, clicks.opening, clicks.guess, partial)
        if is_stale and verdict.result is Result.WON:
            # A page may deal fewer mines than its counter says. The board tells once the alert is closed.
            by_numbers = analyze(known.with_mines(None)).safe.issuperset(clicks.opening)
            return verdict._replace(certain=verdict.certain and by_numbers)
        return verdict

    def _round_the_panel(self, verdict: Verdict, known: Position, glimpse: Glimpse) -> Verdict:
        gamble, endings = self._clicks.gamble, self._window.endings
        if gamble and not verdict.certain:
            may_win = judge(known, self._clicks.opening, gamble, None).result is not Result.LOST
            if plain := endings.verdict(known, gamble, may_win, glimpse):
                verdict = plain
                self._window.note_answer()
        if verdict.certain or verdict.result is Result.WON:
            endings.note(verdict.result, known, glimpse)
        return verdict
