"""Telling whether a replay's game is in the log already, whatever its name and its format."""

from datetime import UTC, datetime
from hashlib import blake2b
from typing import NamedTuple

from bot.journal.log import GameLog
from bot.journal.reviewed import ReviewedGame

CLOCKS_AGREE_SECONDS = 60  # between a replay's date and the time at which sweepbot saw the same game begin


class ImportedGame(NamedTuple):
    game: ReviewedGame
    file_hash: bytes  # of the replay's bytes, so that they need not be reviewed again
    date: datetime | None  # as the replay gives it


def hash_of(content: bytes) -> bytes:
    return blake2b(content, digest_size=16).digest()


def id_of_file(log: GameLog, file_hash: bytes) -> int | None:
    return _first(log, "SELECT game FROM imports WHERE file_hash = ?", file_hash)


def add_once(log: GameLog, imported: ImportedGame) -> tuple[int, bool]:
    """The game's id, and whether it is new to the log."""
    game, file_hash, date = imported
    moves_hash = _hash_of_moves(game)
    # Converters copy a date's digits, whatever its zone, and some leave it out.
    stated = None if date is None else round(1000 * date.replace(tzinfo=date.tzinfo or UTC).timestamp())
    same_moves = "SELECT game FROM imports WHERE moves_hash = ? AND coalesce(date = ?, true)"
    with log.transaction():
        known = (
            id_of_file(log, file_hash) or _first(log, same_moves, moves_hash, stated) or _seen_live(log, game)
        )
        game_id = known or log.add(game)
        log.query(
            "INSERT OR IGNORE INTO imports VALUES (?, ?, ?, ?)", [file_hash, moves_hash, stated, game_id]
        )
    return game_id, known is None


def _hash_of_moves(game: ReviewedGame) -> bytes:
    moves = [(move.action.value, move.cell, round(100 * move.seconds)) for move in game.record.moves]
    return hash_of(f"{_mines(game)} {moves}".encode())


def _seen_live(log: GameLog, game: ReviewedGame) -> int | None:
    """The same board, played or watched at the same time."""
    started = game.record.started
    return _first(
        log,
        "SELECT id FROM games JOIN replays ON game = id"
        " WHERE source != 'import' AND started BETWEEN ? AND ? AND result = ? AND layout = ?",
        started - CLOCKS_AGREE_SECONDS,
        started + CLOCKS_AGREE_SECONDS,
        game.record.result,
        _mines(game),
    )


def _mines(game: ReviewedGame) -> str | None:
    return "\n".join(game.layout.rows) if game.layout else None


def _first(log: GameLog, sql: str, *values: object) -> int | None:
    rows = log.query(f"{sql} LIMIT 1", values)
    return int(rows[0][0]) if rows else None
