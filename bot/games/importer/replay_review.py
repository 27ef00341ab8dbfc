"""From a replay's bytes to a reviewed game."""

from dataclasses import replace
from pathlib import Path

from bot.board.layout import Layout
from bot.board.replay import GameSummary, MouseEvent, Replay, mouse_events
from bot.formats.replays import read_replay, read_replays
from bot.games.figures import path_length
from bot.games.importer.files import BadFile, ListedGame, SavedGame, saved_games
from bot.games.log.imports import ImportedGame, prepared
from bot.games.log.rows import hash_of
from bot.games.review import guesses as review_guesses
from bot.games.review.replay_moves import PlayedReplay, judgeable, play_back, play_or_sum_up
from bot.games.review.reviewed_game import ReviewedGame
from bot.support.errors import BadInputError
from bot.support.language import _


def review_file(path: Path) -> list[ReviewedGame]:
    """The games of a replay file, none of them logged. A set holds several."""
    games = []
    for saved in saved_games(path):
        if isinstance(saved, BadFile):
            raise saved.error
        if isinstance(saved, SavedGame):
            games.append(saved)
    if not games:
        raise BadInputError(_("{path} holds no replay. Give a replay file.").format(path=path))
    replays = read_replays((game.content, game.suffix) for game in games)
    return [
        _reviewed(replay, judgeable(play_or_sum_up(replay, game.saved)))
        for replay, game in zip(replays, games, strict=True)
    ]


def review_for_log(content: bytes, suffix: str, saved: float, player: str | None) -> ImportedGame:
    """A worker process's whole job. `player` replaces the replay's own."""
    replay = read_replay(content, suffix)
    replay.player = player or replay.player
    played = play_or_sum_up(replay, saved)
    return prepared(
        played if isinstance(played, GameSummary) else _reviewed(replay, played), content, replay.date
    )


def line_for_log(line: ListedGame, player: str | None) -> ImportedGame:
    def identity(game: GameSummary) -> bytes:
        return (
            f"{game.started:.2f} {game.seconds} {game.spec} {game.bbbv} {game.clicks} {game.result}".encode()
        )

    summary = replace(line.summary, player=player or line.summary.player)
    return prepared(summary, identity(summary), None)._replace(history=hash_of(identity(line.first)))


def warm_up() -> None:
    """Compile, or load, all that reviewing a replay needs."""
    review_guesses.warm_up()
    play_back(Replay(layout=Layout([[False, True]]), events=mouse_events([(0, MouseEvent.LEFT_UP, 0, 0)])), 0)


def _reviewed(replay: Replay, played: PlayedReplay) -> ReviewedGame:
    spec = replay.layout.spec
    game = review_guesses.review(played.record, replay.layout)
    return replace(game, path=path_length(played.pointer, spec.width, spec.height))
