"""What `sweepbot watch` prints: hints as a game goes on, and a review when it is over."""

from collections import Counter

from rich.live import Live
from rich.text import Text

from bot.board.position import Position
from bot.board.record import Result
from bot.cli.output import console, show, show_json, tell
from bot.live.events import GameFinished, Hinted, SessionEvent
from bot.live.wording import sentence
from bot.render.examination import examined_board
from bot.render.log_text import review_lines
from bot.render.words import printable
from bot.solver.analysis import Analysis
from bot.solver.examination import Examination

HINTS_NOTICE = "Hints show here: keep this window beside the game. Ranking sites take hints as cheating."
HINTS_KEY = "S safe, M mine, X wrong flag, two digits: chance of a mine in %"


class WatchReport:
    """Hints go to standard error. A terminal shows one at a time, in place."""

    def __init__(self, as_json: bool, hints: bool) -> None:
        self._as_json = as_json
        self.results: Counter[Result] = Counter()
        self._console = console(stderr=True)
        self._live: Live | None = None
        if hints:
            tell(HINTS_NOTICE)

    def __call__(self, event: SessionEvent) -> None:
        match event:
            case Hinted(position, analysis):
                self._show_hint(_hint_text(position, analysis))
            case GameFinished(game, _, int(log_id)):
                self.results[game.record.result] += 1
                self._clear_hint()
                if self._as_json:
                    show_json(game.summary() | {"id": log_id})
                else:
                    show(f"Game {log_id}: " + "\n".join(review_lines(game)))
            case _ if text := sentence(event):
                self._clear_hint()
                tell(printable(text))

    def close(self) -> None:
        self._clear_hint()
        if self.results:
            tell(f"Logged: {', '.join(f'{self.results[each]} {each}' for each in Result)}.")

    def _show_hint(self, text: Text) -> None:
        if not self._console.is_terminal:
            self._console.print(text, soft_wrap=True)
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
        self._live.update(text, refresh=True)

    def _clear_hint(self) -> None:
        live, self._live = self._live, None
        if live:
            live.stop()


def _hint_text(position: Position, analysis: Analysis) -> Text:
    if not position.opened.any():
        return Text("Hints begin after the first click.")
    board = examined_board(Examination(position, frozenset(), analysis, advice=None))
    verdict = f"Safe cells: {len(analysis.safe)}." if analysis.safe else "No safe cell is proven: guess."
    text = Text("\n").join([board, Text(f"{verdict} {HINTS_KEY}")])
    text.no_wrap, text.overflow = True, "crop"  # a wrapped board would be unreadable
    return text
