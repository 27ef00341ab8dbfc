"""Bringing an older log up to date: its games are judged again, from their moves."""

import logging
import sqlite3
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing
from itertools import chain, count
from pathlib import Path

from bot.games.log import schema
from bot.games.log.rows import SPOILED, Row, game_from, insert, layout_hash, update, verdict_rows
from bot.support.errors import SweepbotError
from bot.support.language import _

BATCH = 100  # games
FEWEST_FOR_WORKERS = 2000  # for fewer games, starting them takes longer than they save
PROGRESS_LINES = 20

Verdicts = tuple[Row, list[Row]]
Judged = list[tuple[int, Verdicts | None]]  # by game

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
    connection.create_function("layout_hash", 1, lambda layout: layout_hash(layout and str(layout)))
    connection.execute("UPDATE replays SET layout_hash = layout_hash(layout)")
    ids = [game_id for (game_id,) in connection.execute("SELECT id FROM games ORDER BY id")]
    batches = (_stored(connection, ids[start : start + BATCH]) for start in range(0, len(ids), BATCH))
    step = max(len(ids) // PROGRESS_LINES, BATCH)
    judged = map(_judged, batches) if len(ids) < FEWEST_FOR_WORKERS else _judged_by_workers(batches)
    for done, (game_id, verdicts) in enumerate(chain.from_iterable(judged), 1):
        if verdicts:
            _store(connection, game_id, verdicts)
        if not quietly and (done % step == 0 or done == len(ids)):
            _notices.info(_("Games judged again: {done:,} of {count:,}.").format(done=done, count=len(ids)))


def _stored(connection: sqlite3.Connection, ids: list[int]) -> list[Row]:
    sql = "SELECT * FROM games LEFT JOIN replays ON game = id WHERE id BETWEEN ? AND ?"
    cursor = connection.execute(sql, [ids[0], ids[-1]])
    return [dict(sqlite3.Row(cursor, row)) for row in cursor.fetchall()]


def _judged(rows: list[Row]) -> Judged:
    from bot.games.review.guesses import review  # the solver takes a while to load

    judged: Judged = []
    for row in rows:
        try:
            stored = game_from(row, [])
            judged.append((row["id"], verdict_rows(review(stored.record, stored.layout))))
        except (SweepbotError, *SPOILED):  # it keeps its old verdicts, and must not stop the rest
            judged.append((row["id"], None))
    return judged


def _judged_by_workers(batches: Iterator[list[Row]]) -> Iterator[Judged]:
    """In order, and only a little ahead, so that memory stays flat."""
    from joblib import cpu_count

    from bot.desktop.memory import workers_that_fit
    from bot.games.review.guesses import warm_up
    from bot.support.isolation import isolated_processes

    warm_up()
    cores, started = workers_that_fit(cpu_count()), deque[Future[Judged]]()
    with isolated_processes(cores) as workers:
        for batch in batches:
            started.append(workers.schedule(_judged, [batch]))
            if len(started) > 2 * cores:
                yield started.popleft().result()
        yield from (call.result() for call in started)


def _store(connection: sqlite3.Connection, game_id: int, verdicts: Verdicts) -> None:
    update(connection, game_id, verdicts[0])
    connection.execute("DELETE FROM guesses WHERE game = ?", [game_id])
    for guess in verdicts[1]:
        insert(connection, "guesses", {"game": game_id} | guess)
