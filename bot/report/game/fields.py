"""A reviewed game under `--json`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from bot.board.record import Result
from bot.games.review.reviewed_game import ReviewedGame
from bot.report.base import Fields

if TYPE_CHECKING:
    from bot.games.importer.session import GameImported

_IMPORTED = """id player started result width height mines guesses guesses_without_total needless_guesses
    dead_guesses clicks seconds joined_midway 3bv loss early_guesses mode dated"""


def game_fields(game: ReviewedGame) -> Fields:
    """What every command gives of a game."""
    record = game.record
    return {
        "result": record.result,
        "width": record.start.width,
        "height": record.start.height,
        "mines": record.start.mines,
        "guesses": len(game.guesses),
        "guesses_without_total": game.guesses_without_total,
        "needless_guesses": game.needless_guesses,
        "early_guesses": game.early_guesses,
        "dead_guesses": game.dead_guesses,
        "clicks": record.clicks,
        "seconds": round(record.seconds, 3),
        "joined_midway": record.joined_midway,
        "3bv": game.bbbv,
        "loss": game.loss,
        "mode": record.mode,
    } | ({"reason": record.reason} if record.result is Result.ABORTED else {})


def game_details(game: ReviewedGame) -> Fields:
    """What `replay --json` adds."""
    record = game.record
    return {
        "started": record.started,
        "player": record.player,
        "source": record.source,
        "dated": record.dated,
        "hinted": record.hinted,
        "3bv_per_second": game.bbbv_per_second,
        "ioe": game.ioe,
        "start": record.start.rows,
        "final": record.final.rows,
        "layout": game.layout.rows if game.layout else None,
        "moves": [move._asdict() for move in record.moves],
        "guess_list": [
            guess._asdict() | {"position": guess.position.rows, "needless": guess.needless}
            for guess in game.guesses
        ],
    }


def imported_fields(event: "GameImported") -> Fields:
    """From the log's row, since a game that was there already is not reviewed again."""
    return {"file": event.file, "new": event.new} | logged_fields(event.game)


def logged_fields(game: Mapping[str, Any]) -> Fields:
    """`game` is one of `games_by_id`."""
    fields = {name: game[name] for name in _IMPORTED.split()}
    reason = {"reason": game["reason"]} if game["result"] == Result.ABORTED else {}
    return fields | {name: bool(game[name]) for name in ("joined_midway", "dated")} | reason
