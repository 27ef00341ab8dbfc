"""From a replay's bytes to a reviewed game."""

from pathlib import Path

from bot.board.formats.replays import isolated, read_replay
from bot.board.layout import Layout
from bot.board.replay import Button, Replay, mouse_events
from bot.errors import BadInputError
from bot.importer.files import BadFile, saved_games
from bot.isolation import IsolatedProcess
from bot.journal.imports import ImportedGame, prepared
from bot.journal.reviewed import ReviewedGame
from bot.language import _
from bot.review import judging
from bot.review.mouse import play_back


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


def review_for_log(content: bytes, suffix: str, saved: float, player: str | None) -> ImportedGame:
    """A worker process's whole job. `player` replaces the replay's own."""
    replay = read_replay(content, suffix)
    replay.player = player or replay.player
    return prepared(_reviewed(replay, saved), content, replay.date)


def warm_up() -> None:
    """Compile, or load, all that reviewing a replay needs."""
    judging.warm_up()
    play_back(Replay(layout=Layout([[False, True]]), events=mouse_events([(0, Button.LEFT_UP, 0, 0)])), 0)


def _reviewed(replay: Replay, saved: float) -> ReviewedGame:
    return judging.review(play_back(replay, saved), replay.layout)
