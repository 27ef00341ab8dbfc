"""What `sweepbot watch` prints: hints as a game goes on, and a review when it is over."""

import threading
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from rich.console import Group
from rich.live import Live
from rich.text import Text

from bot.board.position import Position
from bot.board.record import Result
from bot.cli.output import console, show, show_json, tell
from bot.games.review.reviewed_game import ReviewedGame
from bot.live.events import GameFinished, Hinted, HintWithdrawn, PositionSeen, SessionEvent
from bot.report.analysis.hint import hint_lines, step_lines
from bot.report.analysis.hint_steps import HintStep, hint_steps
from bot.report.events import sentence
from bot.report.game.fields import game_fields
from bot.report.game.summary import review_lines
from bot.report.words import printable
from bot.solver.examination import Examination
from bot.support.language import _
from bot.watch.session import tune_process

STEP_SECONDS = 3
HINTS_NOTICE = _("Hints show here: keep this window beside the game.")


class WatchOutput:
    """Hints go to standard error. A terminal shows one at a time, in place.

    A hint goes a step further for every `step_seconds` in which no cell opens.
    """

    def __init__(self, as_json: bool, hints: bool, step_seconds: float | None = None) -> None:
        self._as_json, self._hints = as_json, hints
        self.results: Counter[Result] = Counter()
        self._console = console(stderr=True)
        self._live: Live | None = None
        self._printing = threading.Lock()  # events come from three threads
        self._step_seconds = (
            STEP_SECONDS * self._console.is_terminal if step_seconds is None else step_seconds
        )
        self._stepper = ThreadPoolExecutor(1)  # a proof may take long, and the watch must not wait for it
        self._withdrawn = threading.Event()  # of the hint in hand
        self._stuck_at: Position | None = None
        self._steps_shown = 0
        if hints:
            tell(HINTS_NOTICE)

    def __call__(self, event: SessionEvent) -> None:
        tune_process(event)
        match event:
            case Hinted(position, analysis, advice=advice) if self._hints:
                self._begin_hint(Examination(position, position.doubtful, analysis, advice))
            case HintWithdrawn():
                self._withdrawn.set()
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
        self._withdrawn.set()
        self._stepper.shutdown()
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

    def _begin_hint(self, examination: Examination) -> None:
        self._withdrawn.set()
        self._withdrawn = threading.Event()
        if examination.analysis.safe:
            self._stepper.submit(self._show_steps, examination, self._withdrawn)
        else:  # there is nothing to work out
            with self._printing:
                self._show_hint(hint_lines(examination, self._console.width))

    def _show_steps(self, examination: Examination, withdrawn: threading.Event) -> None:
        before, self._stuck_at = self._stuck_at, examination.position
        if not (before and np.array_equal(before.opened, examination.position.opened)):
            self._steps_shown = 0  # a flag does not take the hint back to its first step
        steps: list[HintStep] = []
        for step in () if withdrawn.is_set() else hint_steps(examination):
            steps.append(step)
            if step.cell or (self._step_seconds and len(steps) >= self._steps_shown):
                with self._printing:
                    if withdrawn.is_set():
                        return
                    self._show_hint(step_lines(examination, steps, self._console.width))
                self._steps_shown = len(steps)
                if step.cell or withdrawn.wait(self._step_seconds):
                    return

    def _show_hint(self, lines: Iterable[Text]) -> None:
        hint = Group(*lines)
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
