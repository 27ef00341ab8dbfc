"""What `play`, `demo` and `learn` print as their sessions run."""

from pathlib import Path

import typer

from bot.board.position import Position
from bot.board.record import Action, Result
from bot.board.rules import Status
from bot.cli.output import show, show_json, tell
from bot.language import _, sentences
from bot.live.devices import Devices
from bot.live.events import GameFinished, PlayEnded, SessionEvent
from bot.live.wording import sentence
from bot.play.dry_run import next_moves
from bot.play.options import Options
from bot.play.plan import Click
from bot.play.session import PlaySession
from bot.render.log_text import count_text, result_text
from bot.render.text import MINED, SAFE, WRONG_FLAG, board_text
from bot.render.words import printable

_LABELS = {Action.OPEN: SAFE, Action.FLAG: MINED}


def tell_event(event: SessionEvent) -> None:
    if text := sentence(event):
        tell(printable(text))  # a window's title is another program's text


def run_player(devices: Devices, options: Options, log_file: Path | None, as_json: bool) -> Position | None:
    """Play and print, and return the last board. Exits with status 1 if a game was aborted."""

    def report(event: SessionEvent) -> None:
        match event:
            case GameFinished(game) if as_json:
                show_json(game.summary())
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
        raise typer.Exit(1)
    return session.last_board


def show_next_moves(options: Options, as_json: bool) -> None:
    board, reading, clicks = next_moves(options, tell_event)
    position = reading.position
    if as_json:
        moves = [
            {"cell": cell, "action": action, "guess": bool(guess), "point": board.cell_centre(cell)}
            for cell, action, guess in clicks
        ]
        size = {"width": position.width, "height": position.height, "mines": position.mines}
        show_json({"dry_run": True, "status": reading.status, **size, "rows": position.rows, "moves": moves})
        return
    proven = [click for click in clicks if not click.guess and reading.status is not Status.READY]
    labels = {click.cell: _LABELS[click.action] for click in proven if click.action in _LABELS}
    labels |= {cell: WRONG_FLAG for cell in labels if position.flagged[cell]}
    show(board_text(position, labels, clicks[0].cell if clicks else None))
    for click in clicks:
        x, y = board.cell_centre(click.cell)
        show(_would_do(click, position).format(cell=click.cell, x=x, y=y))
    if not clicks:
        is_won = reading.status is not Status.LOST
        ending = _("This game is won.") if is_won else _("This game is lost.")
        show(sentences(ending, _("Would start a new one.")))
    tell(_("A dry run: nothing was clicked."))


def _would_do(click: Click, position: Position) -> str:
    if click.action is Action.CHORD:
        return _("Would chord on {cell} at {x},{y}.")
    if click.action is Action.OPEN:
        return (
            _("Would open {cell} at {x},{y}, as a guess.")
            if click.guess
            else _("Would open {cell} at {x},{y}.")
        )
    if position.flagged[click.cell]:
        return _("Would lift the flag on {cell} at {x},{y}.")
    return _("Would flag {cell} at {x},{y}.")
