"""From a replay's bytes to a reviewed game."""

from pathlib import Path

from bot.board.formats.replays import isolated, read_replay
from bot.board.replay import Replay, play_back
from bot.errors import BadInputError
from bot.importer.files import BadFile, saved_games
from bot.isolation import IsolatedProcess
from bot.journal.imports import ImportedGame, hash_of
from bot.journal.reviewed import ReviewedGame
from bot.language import _
from bot.review.judging import review


def review_file(path: Path) -> list[ReviewedGame]:
    """The games of a replay file, none of them logged. A set holds several."""
    games = []
    with IsolatedProcess() as process:
        for saved in saved_games(path):
            if isinstance(saved, BadFile):
                raise saved.error
            games.append(_reviewed(isolated(process, read_replay, saved.content, saved.suffix), saved.saved))
    if not games:
        raise BadInputError(_("{path} holds no replay. Give a replay file.").format(path=path))
    return games


def review_for_log(content: bytes, suffix: str, saved: float) -> ImportedGame:
    """A worker process's whole job."""
    replay = read_replay(content, suffix)
    return ImportedGame(_reviewed(replay, saved), hash_of(content), replay.date)


def _reviewed(replay: Replay, saved: float) -> ReviewedGame:
    return review(play_back(replay, saved), replay.layout)
