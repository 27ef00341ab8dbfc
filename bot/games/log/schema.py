"""The log's tables, and how those of version 1 become them."""

import json
import sqlite3
import zlib
from contextlib import suppress

VERSION = 2
APPLICATION_ID = int.from_bytes(b"Swpb")

# Statistics read `games` alone, so everything bulky is kept out of it. A forgotten id is never used again.
_GAMES = """CREATE TABLE {name} (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started REAL NOT NULL,
    player TEXT NOT NULL,
    demo INTEGER NOT NULL,
    skin TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    mines INTEGER,
    mines_source TEXT,
    rule TEXT NOT NULL,
    version TEXT NOT NULL,
    strength TEXT,
    result TEXT NOT NULL,
    reason TEXT,
    joined_midway INTEGER NOT NULL,
    seconds REAL NOT NULL,
    clicks INTEGER NOT NULL,
    guesses INTEGER NOT NULL,
    guesses_without_total INTEGER NOT NULL,
    needless_guesses INTEGER NOT NULL,
    dead_guesses INTEGER NOT NULL,
    luck REAL NOT NULL,
    luck_variance REAL NOT NULL,
    bbbv INTEGER,
    bbbv_done INTEGER,
    bbbv_per_second REAL,
    ioe REAL,
    source TEXT NOT NULL,
    hinted INTEGER,
    style TEXT,
    loss TEXT,
    missed_patterns TEXT
)"""
_SINCE_VERSION_2 = (
    """CREATE TABLE imports (
        file_hash BLOB PRIMARY KEY,
        moves_hash BLOB NOT NULL,
        date INTEGER,
        game INTEGER NOT NULL REFERENCES games
    ) WITHOUT ROWID""",
    "CREATE INDEX imports_by_moves ON imports (moves_hash, date)",
    "CREATE INDEX imports_by_game ON imports (game)",
    "CREATE INDEX games_seen_live ON games (started) WHERE source != 'import'",
)
TABLES = (
    _GAMES.format(name="games"),
    """CREATE TABLE guesses (
        game INTEGER NOT NULL REFERENCES games,
        move INTEGER NOT NULL,
        position TEXT NOT NULL,
        row INTEGER NOT NULL,
        col INTEGER NOT NULL,
        safety REAL NOT NULL,
        best_row INTEGER NOT NULL,
        best_col INTEGER NOT NULL,
        best_safety REAL NOT NULL,
        needless INTEGER NOT NULL,
        dead INTEGER NOT NULL,
        outcome TEXT NOT NULL,
        PRIMARY KEY (game, move)
    )""",
    """CREATE TABLE replays (
        game INTEGER PRIMARY KEY REFERENCES games,
        start TEXT NOT NULL,
        final TEXT NOT NULL,
        layout TEXT,
        moves BLOB NOT NULL
    )""",
    *_SINCE_VERSION_2,
)

# In version 1 only sweepbot had a strength, and it never chorded. Hints and patterns were not recorded.
_GAMES_OF_VERSION_1 = """
    SELECT *,
        CASE WHEN strength IS NULL THEN 'watch' ELSE 'play' END AS source,
        CASE WHEN strength NOT NULL THEN 0 END AS hinted,
        CASE WHEN strength NOT NULL THEN 'plain' END AS style,
        CASE
            WHEN result != 'lost' THEN NULL
            WHEN strength NOT NULL AND guesses > 0 AND needless_guesses = 0 THEN 'bad_luck'
            ELSE coalesce((
                SELECT CASE
                    WHEN is_chord(moves, move) THEN 'wrong_flag'
                    WHEN safety = 0 THEN 'proven_mine'
                    WHEN needless THEN 'needless_guess'
                    WHEN dead OR best_safety - safety < 0.05 THEN 'bad_luck'
                    ELSE 'poor_guess'
                END
                FROM main.guesses JOIN main.replays USING (game) WHERE game = id AND outcome = 'mine'
            ), 'unknown')
        END AS loss,
        CASE WHEN needless_guesses = 0 THEN '' END AS missed_patterns
    FROM main.games
"""


def create(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    _run(connection, *TABLES, f"PRAGMA user_version = {VERSION}")


def upgrade_version_1(connection: sqlite3.Connection) -> None:
    """Call it inside a transaction, so that a kill leaves version 1 as it was."""
    connection.create_function("is_chord", 2, _is_chord, deterministic=True)
    _run(
        connection,
        _GAMES.format(name="upgraded"),
        f"INSERT INTO upgraded {_GAMES_OF_VERSION_1}",
        "DROP TABLE games",
        "ALTER TABLE upgraded RENAME TO games",
        *_SINCE_VERSION_2,
        f"PRAGMA user_version = {VERSION}",
    )


def view_version_1(connection: sqlite3.Connection) -> None:
    """Let this connection read version 1 as if it were upgraded. The file stays as it is."""
    connection.create_function("is_chord", 2, _is_chord, deterministic=True)
    _run(connection, "PRAGMA temp_store = MEMORY", f"CREATE TEMP VIEW games AS {_GAMES_OF_VERSION_1}")


def _run(connection: sqlite3.Connection, *statements: str) -> None:
    for statement in statements:
        connection.execute(statement)


def _is_chord(moves: bytes, index: int) -> bool:
    with suppress(ValueError, TypeError, LookupError, zlib.error):  # one spoiled game must not stop the rest
        return bool(json.loads(zlib.decompress(moves))[index][0] == "chord")
    return False
