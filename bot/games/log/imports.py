"""Telling whether a replay's game is in the log already, whatever its name and its format."""

import zlib
from datetime import UTC, datetime
from hashlib import blake2b
from typing import NamedTuple

from bot.games.log.game_log import GameLog
from bot.games.log.rows import GameRows, rows_of
from bot.games.review.reviewed_game import ReviewedGame

CLOCKS_AGREE_SECONDS = 60  # between a replay's date and the time at which sweepbot saw the same game begin


class ImportedGame(NamedTuple):
    """Ready for the log, so that workers have done nearly all of the work."""

    rows: GameRows
    file_hash: bytes  # of the replay's bytes, so that they need not be reviewed again
    moves_hash: bytes
    date: int | None  # the replay's own, in milliseconds


def prepared(game: ReviewedGame, content: bytes, date: datetime | None) -> ImportedGame:
    """`content` is the replay, and `date` the one in it."""
    rows = rows_of(game)
    moves_hash = hash_of(rows.replay["layout"].encode() + zlib.decompress(rows.replay["moves"]))
    # Converters copy a date's digits, whatever its zone, and some leave it out.
    stated = None if date is None else round(1000 * date.replace(tzinfo=date.tzinfo or UTC).timestamp())
    return ImportedGame(rows, hash_of(content), moves_hash, stated)


def hash_of(content: bytes) -> bytes:
    return blake2b(content, digest_size=16).digest()


def id_of_file(log: GameLog, file_hash: bytes) -> int | None:
    return _first(log, "SELECT game FROM imports WHERE file_hash = ?", file_hash)


def add_once(log: GameLog, imported: ImportedGame) -> tuple[int, bool]:
    """The game's id, and whether it is new to the log."""
    rows, file_hash, moves_hash, date = imported
    same_moves = "SELECT game FROM imports WHERE moves_hash = ? AND coalesce(date = ?, true)"
    with log.transaction():
        known = (
            id_of_file(log, file_hash) or _first(log, same_moves, moves_hash, date) or _seen_live(log, rows)
        )
        game_id = known or log.add_rows(rows)
        log.query("INSERT OR IGNORE INTO imports VALUES (?, ?, ?, ?)", [file_hash, moves_hash, date, game_id])
    return game_id, known is None


def _seen_live(log: GameLog, rows: GameRows) -> int | None:
    """The same board, played or watched at the same time."""
    return _first(
        log,
        "SELECT id FROM games JOIN replays ON game = id"
        " WHERE source != 'import' AND started BETWEEN ? AND ? AND result = ? AND layout = ?",
        rows.game["started"] - CLOCKS_AGREE_SECONDS,
        rows.game["started"] + CLOCKS_AGREE_SECONDS,
        rows.game["result"],
        rows.replay["layout"],
    )


def _first(log: GameLog, sql: str, *values: object) -> int | None:
    rows = log.query(f"{sql} LIMIT 1", values)
    return int(rows[0][0]) if rows else None
