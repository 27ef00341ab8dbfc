"""From a replay's bytes to a reviewed game."""

from pathlib import Path

from bot.board.layout import Layout
from bot.board.replay import MouseEvent, Replay, mouse_events
from bot.formats.replays import read_replay, read_replays
from bot.games.importer.files import BadFile, saved_games
from bot.games.log.imports import ImportedGame, prepared
from bot.games.review import guesses as review_guesses
from bot.games.review.replay_moves import play_back
from bot.games.review.reviewed_game import ReviewedGame
from bot.support.errors import BadInputError
from bot.support.language import _


def review_file(path: Path) -> list[ReviewedGame]:
    """The games of a replay file, none of them logged. A set holds several."""
    games = []
    for saved in saved_games(path):
        if isinstance(saved, BadFile):
            raise saved.error
        games.append(saved)
    if not games:
        raise BadInputError(_("{path} holds no replay. Give a replay file.").format(path=path))
    replays = read_replays((game.content, game.suffix) for game in games)
    return [_reviewed(replay, game.saved) for replay, game in zip(replays, games, strict=True)]


def review_for_log(content: bytes, suffix: str, saved: float, player: str | None) -> ImportedGame:
    """A worker process's whole job. `player` replaces the replay's own."""
    replay = read_replay(content, suffix)
    replay.player = player or replay.player
    return prepared(_reviewed(replay, saved), content, replay.date)


def warm_up() -> None:
    """Compile, or load, all that reviewing a replay needs."""
    review_guesses.warm_up()
    play_back(Replay(layout=Layout([[False, True]]), events=mouse_events([(0, MouseEvent.LEFT_UP, 0, 0)])), 0)


def _reviewed(replay: Replay, saved: float) -> ReviewedGame:
    return review_guesses.review(play_back(replay, saved), replay.layout)
