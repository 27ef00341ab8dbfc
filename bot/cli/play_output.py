"""What `play`, `demo` and `learn` print as their sessions run."""

import sys
from pathlib import Path

from bot.board.position import Position
from bot.board.record import Result
from bot.cli.output import show, show_json, tell
from bot.live.devices import Devices
from bot.live.events import GameFinished, PlayEnded, SessionEvent
from bot.play.options import PlayOptions
from bot.play.session import PlaySession
from bot.report.events import sentence
from bot.report.game.fields import game_fields
from bot.report.game.summary import count_text, result_text
from bot.report.words import printable
from bot.support.language import _, sentences


def tell_event(event: SessionEvent) -> None:
    if text := sentence(event):
        tell(printable(text))  # a window's title is another program's text


def run_player(
    devices: Devices, options: PlayOptions, log_file: Path | None, as_json: bool
) -> Position | None:
    """Play and print, and return the last board. Exits with status 1 if a game was aborted."""

    def report(event: SessionEvent) -> None:
        match event:
            case GameFinished(game) if as_json:
                show_json(game_fields(game))
            case GameFinished(game, number):
                text = _("Game {number}: {result}").format(number=number, result=result_text(game))
                show(sentences(text, count_text(game)))
            case PlayEnded() if not as_json:
                show(str(sentence(event)))
            case _:
                tell_event(event)

    session = PlaySession(options, report, log_file)
    session.run(devices)
    if session.results[Result.ABORTED]:
        sys.exit(1)
    return session.last_board
