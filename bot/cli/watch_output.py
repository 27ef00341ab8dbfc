"""What `sweepbot watch` prints: hints as a game goes on, and a review when it is over."""

import threading
from collections import Counter

from rich.console import Group
from rich.live import Live

from bot.board.record import Result
from bot.cli.output import console, show, show_json, tell
from bot.games.review.reviewed_game import ReviewedGame
from bot.live.events import GameFinished, Hinted, PositionSeen, SessionEvent
from bot.report.analysis.hint import hint_lines
from bot.report.events import sentence
from bot.report.game.fields import game_fields
from bot.report.game.summary import review_lines
from bot.report.words import printable
from bot.solver.examination import Examination
from bot.support.language import _
from bot.watch.session import tune_process

HINTS_NOTICE = _("Hints show here: keep this window beside the game.")


class WatchOutput:
    """Hints go to standard error. A terminal shows one at a time, in place."""

    def __init__(self, as_json: bool, hints: bool) -> None:
        self._as_json, self._hints = as_json, hints
        self.results: Counter[Result] = Counter()
        self._console = console(stderr=True)
        self._live: Live | None = None
        self._printing = threading.Lock()  # events come from three threads
        if hints:
            tell(HINTS_NOTICE)

    def __call__(self, event: SessionEvent) -> None:
        tune_process(event)
        match event:
            case Hinted(position, analysis, advice=advice) if self._hints:
                with self._printing:
                    self._show_hint(Examination(position, position.doubtful, analysis, advice))
            case PositionSeen(None) if self._live:
                with self._printing:
                    self._clear_hint()
            case GameFinished(game, log_id=int(log_id)):
                self.results[game.record.result] += 1
                with self._printing:
                    self._clear_hint()
                    self._show_game(game, log_id)
            case _ if text := sentence(event):
                self._tell(text)

    def close(self) -> None:
        self._clear_hint()
        if self.results:
            counts = {result.value: self.results[result] for result in Result}
            tell(_("Logged: {won} won, {lost} lost, {aborted} aborted.").format(**counts))

    def _tell(self, text: str) -> None:
        with self._printing:
            self._clear_hint()
            tell(printable(text))  # a window's title is another program's text

    def _show_game(self, game: ReviewedGame, log_id: int) -> None:
        if self._as_json:
            show_json(game_fields(game) | {"id": log_id})
        else:
            show(_("Game {number}: {review}").format(number=log_id, review="\n".join(review_lines(game))))

    def _show_hint(self, examination: Examination) -> None:
        hint = Group(*hint_lines(examination, self._console.width))
        if not self._console.is_terminal:
            self._console.print(hint)
            return
        if self._live is None:
            self._live = Live(
                console=self._console,
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
        self._live.update(hint, refresh=True)

    def _clear_hint(self) -> None:
        live, self._live = self._live, None
        if live:
            live.stop()
