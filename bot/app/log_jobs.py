"""What the Games page asks of the log, each on a job's thread."""

import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bot.app.context import Context
from bot.app.jobs import Job
from bot.board.position import Position
from bot.board.rules import Cell
from bot.games.importer.replay_review import review_file
from bot.games.importer.session import ImportEvent, ImportSession, ImportSettings
from bot.games.log.database import distrusting_values
from bot.games.log.game_log import GameLog
from bot.games.log.selection import Selection, count_games, games_by_id, players_and_levels, sorted_ids
from bot.games.log.spreadsheet import encode_csv
from bot.games.progress import Wins, wins_of
from bot.games.review.reviewed_game import ReviewedGame
from bot.games.time_lost import TimeLost, example_of, time_lost_by_group
from bot.report.stats.game_list import GAME_COLUMNS
from bot.report.stats.report import StatsReport
from bot.report.stats.tables import headline


class GameList:
    """The chosen games in order. Only their ids are held; rows are read as they come into view."""

    def __init__(self, selection: Selection, field: str, descending: bool) -> None:
        self._log, self._turn = GameLog(writing=False), threading.Lock()
        weakref.finalize(self, self._log.__exit__)
        with distrusting_values(self._log.path):
            self.ids = sorted_ids(self._log, selection, field, descending)
            self.players, self.levels = players_and_levels(self._log, selection.demo)
            self.demo_games = count_games(self._log, demo=True)

    def rows(self, start: int, count: int) -> dict[int, list[str]]:
        """The text of each column, by game."""
        with self._turn, distrusting_values(self._log.path):
            games = games_by_id(self._log, self.ids[start : start + count])
            return {game_id: [each.text(game) for each in GAME_COLUMNS] for game_id, game in games.items()}


class SlowSpots(NamedTuple):
    group: tuple[str, str]  # the level and the player
    lost: TimeLost
    examples: list[tuple[Position, Cell]]  # one for each spot


@contextmanager
def reading_log() -> Iterator[GameLog]:
    with GameLog(writing=False) as log, distrusting_values(log.path):
        yield log


def summary(selection: Selection) -> str:
    with reading_log() as log:
        return headline(StatsReport(log, selection).whole)


def wins(selection: Selection) -> list[Wins]:
    with reading_log() as log:
        return wins_of(log, selection)


def slow_spots(job: Job, context: Context, selection: Selection) -> SlowSpots | None:
    """Of the level and the person with the most games."""
    context.solver.wait(job)
    with reading_log() as log:
        for group, lost in time_lost_by_group(log, selection).items():
            return SlowSpots(group, lost, [example_of(log, spot) for spot in lost.spots])
    return None


def export(selection: Selection) -> bytes:
    with reading_log() as log:
        return encode_csv(log, selection)


def forget(game_ids: Sequence[int]) -> None:
    with GameLog() as log:
        log.forget(game_ids)


def import_replays(
    job: Job, context: Context, paths: list[Path], listener: Callable[[ImportEvent], None]
) -> str:
    """Returns what was done, in words, even if it was cancelled midway."""
    context.solver.wait(job)
    session = ImportSession(ImportSettings(paths), lambda event: job.tell(listener, event))
    job.on_cancel(session.stop)
    session.run()
    return session.tally()


def follow_folder(job: Job, context: Context, folder: Path, listener: Callable[[ImportEvent], None]) -> None:
    """Until the job is cancelled. One worker is enough, and leaves the other cores to her game."""
    context.solver.wait(job)
    session = ImportSession(ImportSettings([folder], follow=True, jobs=1), partial(job.tell, listener))
    job.on_cancel(session.stop)
    session.run()


def reviewed_game(job: Job, context: Context, game: int | Path | ReviewedGame) -> ReviewedGame:
    """From the log, or the first in a replay file, which is not logged."""
    context.solver.wait(job)
    if isinstance(game, ReviewedGame):
        return game
    if isinstance(game, Path):
        return review_file(game)[0]
    with GameLog(writing=False) as log:
        return log.game(game)
