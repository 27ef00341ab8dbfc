"""Bringing an older log up to date: its games are judged again, from their moves."""

import logging
import sqlite3
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from bot.games.log import schema
from bot.games.log.rows import SPOILED, game_from, insert, layout_hash, update, verdict_rows
from bot.support.errors import SweepbotError
from bot.support.language import _

TELL_EVERY_SECONDS = 5

_notices = logging.getLogger(__name__)


def keep_old_file(path: Path, version: int) -> None:
    """Copy the log beside itself. Only SQLite may open it, or the locks on it would be lost."""
    draft = path.with_name(f"{path.name}.part")
    names = (f"{path.stem}.version-{version}{f'.{each}' * (each > 1)}{path.suffix}" for each in count(1))
    kept = next(file for file in map(path.with_name, names) if not file.exists())
    try:
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
            source.backup(target)
        draft.replace(kept)
    finally:
        draft.unlink(missing_ok=True)
    _notices.info(
        _("Upgrading the log, in which every guess is judged again. The old one is kept as {file}.").format(
            file=kept
        )
    )


def upgrade(connection: sqlite3.Connection, version: int, quietly: bool) -> None:
    """Call it inside a transaction, so that a kill leaves the log as it was."""
    schema.reshape(connection, version)
    ids = [game_id for (game_id,) in connection.execute("SELECT id FROM games ORDER BY id")]
    told = -float("inf")
    for done, game_id in enumerate(ids, 1):
        with suppress(SweepbotError, *SPOILED):  # it keeps its old verdicts, and must not stop the rest
            _judge_again(connection, game_id)
        if not quietly and (time.monotonic() - told > TELL_EVERY_SECONDS or done == len(ids)):
            told = time.monotonic()
            _notices.info(_("Games judged again: {done:,} of {count:,}.").format(done=done, count=len(ids)))


def _judge_again(connection: sqlite3.Connection, game_id: int) -> None:
    from bot.games.review.guesses import review  # the solver takes a while to load

    cursor = connection.execute("SELECT * FROM games JOIN replays ON game = id WHERE id = ?", [game_id])
    row = dict(sqlite3.Row(cursor, cursor.fetchone()))
    connection.execute(
        "UPDATE replays SET layout_hash = ? WHERE game = ?", [layout_hash(row["layout"]), game_id]
    )
    stored = game_from(row, [])
    verdicts, guesses = verdict_rows(review(stored.record, stored.layout))
    update(connection, game_id, verdicts)
    connection.execute("DELETE FROM guesses WHERE game = ?", [game_id])
    for guess in guesses:
        insert(connection, "guesses", {"game": game_id} | guess)
