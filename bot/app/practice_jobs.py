"""What the Practice page asks of the solver and the log, each on a job's thread."""

from contextlib import closing, suppress
from dataclasses import replace
from datetime import date

from bot.app.context import Context
from bot.app.jobs import Cancelled, Job
from bot.board.layout import Layout
from bot.board.position import Position
from bot.board.record import BOT, GameRecord
from bot.board.rules import Cell
from bot.games.log.database import distrusting_values
from bot.games.log.game_log import GameLog
from bot.games.log.selection import players_and_levels
from bot.games.review.guesses import review
from bot.games.review.reviewed_game import ReviewedGame
from bot.live.waiting_log import WaitingLog
from bot.practice.drill import Drill
from bot.practice.drill_session import DrillSession
from bot.practice.progress import Week, weekly_progress
from bot.report.analysis.hint_steps import HintStep, hint_steps
from bot.solver.examination import Examination, examine


def log_game(job: Job, context: Context, record: GameRecord, layout: Layout) -> tuple[ReviewedGame, int]:
    with suppress(Cancelled):  # the game is logged even as the window closes
        context.solver.wait(job)
    game = review(record, layout)
    with closing(WaitingLog(None, lambda _notice: None)) as log:
        return game, log.add(game)


def hint(job: Job, context: Context, position: Position, near: Cell | None) -> list[HintStep]:
    context.solver.wait(job)
    return list(hint_steps(examine(position), near))


def next_drill(
    job: Job, context: Context, session: DrillSession | None, player: str | None
) -> tuple[DrillSession, Drill]:
    context.solver.wait(job)
    session = session or DrillSession(player)
    drill = session.next_drill()
    assert drill.analysis.exact  # worked out here, so that the window need not
    return session, drill


def explain_drill(drill: Drill, answer: Cell | None) -> HintStep:
    """The proof of the cell that she chose if that is safe, and else of the easiest."""
    analysis = drill.analysis
    if answer and answer in analysis.safe:
        analysis = replace(analysis, safe={answer})
    return list(hint_steps(Examination(drill.position, frozenset(), analysis, None), answer))[-1]


def progress(job: Job, context: Context, player: str | None) -> list[Week]:
    context.solver.wait(job)
    return weekly_progress(player, date.today())


def people() -> list[str]:
    with GameLog(writing=False) as log, distrusting_values(log.path):
        return [player for player in players_and_levels(log)[0] if player != BOT]
