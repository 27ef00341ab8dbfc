"""A reviewed game under `--json`."""

from bot.board.record import Result
from bot.games.importer.session import GameImported
from bot.games.review.reviewed_game import ReviewedGame
from bot.report.base import Fields

_IMPORTED = """id player started result width height mines guesses guesses_without_total needless_guesses
    dead_guesses clicks seconds joined_midway 3bv loss"""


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
        "dead_guesses": game.dead_guesses,
        "clicks": record.clicks,
        "seconds": round(record.seconds, 3),
        "joined_midway": record.joined_midway,
        "3bv": game.bbbv,
        "loss": game.loss,
    } | ({"reason": record.reason} if record.result is Result.ABORTED else {})


def game_details(game: ReviewedGame) -> Fields:
    """What `replay --json` adds."""
    record = game.record
    return {
        "started": record.started,
        "player": record.player,
        "source": record.source,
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


def imported_fields(event: GameImported) -> Fields:
    """From the log's row, since a game that was there already is not reviewed again."""
    fields = {name: event.game[name] for name in _IMPORTED.split()}
    fields["joined_midway"] = bool(fields["joined_midway"])
    reason = {"reason": event.game["reason"]} if event.game["result"] == Result.ABORTED else {}
    return {"file": event.file, "new": event.new} | fields | reason
