"""The log's tables, and how those of earlier versions become them."""

import sqlite3

VERSION = 3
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
    guesses INTEGER,
    guesses_without_total INTEGER,
    needless_guesses INTEGER,
    dead_guesses INTEGER,
    luck REAL,
    luck_variance REAL,
    bbbv INTEGER,
    bbbv_done INTEGER,
    bbbv_per_second REAL,
    ioe REAL,
    source TEXT NOT NULL,
    hinted INTEGER,
    style TEXT,
    loss TEXT,
    missed_patterns TEXT,
    early_guesses INTEGER,
    mode TEXT,
    dated INTEGER NOT NULL DEFAULT 1,
    signed TEXT,
    flags INTEGER,
    effective_clicks INTEGER,
    path REAL
)"""
_SINCE_VERSION_1 = (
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
)
_SINCE_VERSION_3 = (
    "ALTER TABLE guesses ADD early INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE guesses ADD pattern TEXT",
    "ALTER TABLE guesses ADD given_away REAL NOT NULL DEFAULT 0",
    "ALTER TABLE replays ADD layout_hash BLOB",
    "ALTER TABLE replays ADD idle_clicks BLOB",
    "ALTER TABLE replays ADD pointer BLOB",
    """CREATE TABLE imports (
        file_hash BLOB PRIMARY KEY,
        date INTEGER,
        history BLOB,
        game INTEGER NOT NULL REFERENCES games
    ) WITHOUT ROWID""",
    "CREATE TABLE aliases (name TEXT PRIMARY KEY, player TEXT NOT NULL) WITHOUT ROWID",
    "CREATE INDEX imports_by_game ON imports (game)",
    "CREATE INDEX imports_by_history ON imports (history) WHERE history NOT NULL",
    "CREATE INDEX replays_by_layout ON replays (layout_hash)",
    "CREATE INDEX games_seen_live ON games (started) WHERE source != 'import'",
    "CREATE INDEX games_by_length ON games (seconds, started)",
    f"PRAGMA user_version = {VERSION}",
)

# In version 1 only sweepbot had a strength, and it never chorded. Hints were not recorded.
_ADDED_BY_VERSION_2 = """,
    CASE WHEN strength IS NULL THEN 'watch' ELSE 'play' END AS source,
    CASE WHEN strength NOT NULL THEN 0 END AS hinted,
    CASE WHEN strength NOT NULL THEN 'plain' END AS style,
    CASE WHEN result = 'lost' THEN 'unknown' END,
    NULL"""
# Version 2 took a cheat mode for hints, and kept no other mode. Arbiter's replays have none.
_ADDED_BY_VERSION_3 = """,
    0,
    CASE WHEN source != 'import' OR skin = 'Arbiter' THEN 'standard' WHEN hinted THEN 'cheat' END,
    1, player, NULL, NULL, NULL"""


def create(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    _run(connection, _GAMES.format(name="games"), *_SINCE_VERSION_1, *_SINCE_VERSION_3)


def reshape(connection: sqlite3.Connection, version: int) -> None:
    """Call it inside a transaction, and judge the games again before that ends."""
    as_version_2 = f"SELECT *{_ADDED_BY_VERSION_2 if version == 1 else ''} FROM games"
    _run(
        connection,
        _GAMES.format(name="upgraded"),
        f"INSERT INTO upgraded SELECT *{_ADDED_BY_VERSION_3} FROM ({as_version_2})",
    )
    if version == 2:
        _run(
            connection,
            "DELETE FROM sqlite_sequence WHERE name = 'upgraded'",
            "UPDATE sqlite_sequence SET name = 'upgraded' WHERE name = 'games'",
            # Each file is to be read once more, for what version 2 missed in it. Its date is kept.
            "CREATE TABLE dates AS SELECT DISTINCT date, game FROM imports JOIN games ON game = id"
            " WHERE source = 'import'",
            "DROP TABLE imports",
        )
    _run(connection, "DROP TABLE games", "ALTER TABLE upgraded RENAME TO games", *_SINCE_VERSION_3)
    if version == 2:
        _run(
            connection,
            "INSERT INTO imports SELECT randomblob(16), date, NULL, game FROM dates",
            "UPDATE games SET dated = 0 WHERE id IN (SELECT game FROM dates WHERE date IS NULL)"
            " AND id NOT IN (SELECT game FROM dates WHERE date NOT NULL)",
            "DROP TABLE dates",
        )


def _run(connection: sqlite3.Connection, *statements: str) -> None:
    for statement in statements:
        connection.execute(statement)
