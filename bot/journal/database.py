"""The log's SQLite file: its tables, and opening it without harming a file that is not ours."""

import sqlite3
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.errors import FileError
from bot.paths import MEGABYTE

VERSION = 1
APPLICATION_ID = int.from_bytes(b"Swpb")
PATIENCE_SECONDS = 60  # for another bot's write, or a long report
LARGEST_CHECKED_FOR_READING = 64 * MEGABYTE  # checking more would keep `stats` waiting

SQLITE_MAGIC = b"SQLite format 3\0"
HEADER = struct.Struct(">16s44xi4xi")  # the magic, user_version and application_id

# Statistics read `games` alone, so everything bulky is kept out of it.
TABLES = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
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
        ioe REAL
    )""",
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


class LogError(FileError):
    """The game log cannot be opened, read or added to."""


def connect(path: Path, *, writing: bool) -> sqlite3.Connection:
    """Open and check a log. For writing, a missing one is made; for reading, it counts as empty."""
    with explaining_errors(path):
        size = _check_header(path)
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
        # Even a reader asks for write access, to roll back what a killed writer left half done.
        connection = _open(f"{path.absolute()}" if writing or size else ":memory:")
        try:
            if writing or size <= LARGEST_CHECKED_FOR_READING:
                _check_pages(connection, path)
            if not writing and _is_blank(connection):
                connection.close()
                connection = _open(":memory:")
            _prepare(connection, path, writing)
        except BaseException:
            connection.close()
            raise
        return connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """All on disk at the end of the block, or none of it. Other writers wait their turn."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


@contextmanager
def explaining_errors(path: Path) -> Iterator[None]:
    """Turns the failures of SQLite and of the disk into errors that a user can act on."""
    try:
        yield
    except OSError as error:
        cause = str(error.strerror or error).lower()
        raise LogError(f"Cannot open the log {path}: {cause}. Choose another file with --log.") from error
    except sqlite3.Error as error:
        raise _explained(path, error) from error


@contextmanager
def distrusting_values(path: Path) -> Iterator[None]:
    """For code that decodes rows: SQLite checks its pages, but not the values in them."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, zlib.error) as error:
        raise _damaged(path, f"a game in it cannot be read: {error}") from error


def _open(name: str) -> sqlite3.Connection:
    # `watch` opens the log on one thread and writes on another, never both at once.
    return sqlite3.connect(name, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)


def _check_header(path: Path) -> int:
    """The file's size. The header is read by hand, as SQLite may repair any database that it opens."""
    if not path.exists():
        return 0
    if not path.is_file():
        raise LogError(f"The log {path} is not a file. Give --log a file's name, such as games.sqlite.")
    with path.open("rb") as file:
        header = file.read(HEADER.size)
    if header:
        magic, version, application = HEADER.unpack(header.ljust(HEADER.size, b"\0"))
        if magic != SQLITE_MAGIC or len(header) < HEADER.size:
            raise _refused(path, "is damaged, or is not a sweepbot log")
        _check_identity(path, application, version)
    return path.stat().st_size


def _check_identity(path: Path, application: int, version: int) -> None:
    if application != APPLICATION_ID:
        raise _refused(path, "is another program's database, not a sweepbot log")
    if version > VERSION:
        raise LogError(
            f"{path} is a version {version} log, from a newer sweepbot; this one reads up to version "
            f"{VERSION}. It was left untouched. Upgrade sweepbot, or choose another file with --log."
        )
    if version < 1:
        raise _damaged(path, "it has no version")


def _check_pages(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise _damaged(path, "it fails SQLite's check")


def _is_blank(connection: sqlite3.Connection) -> bool:
    return not connection.execute("SELECT 1 FROM sqlite_master").fetchall()


def _prepare(connection: sqlite3.Connection, path: Path, writing: bool) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    if _is_blank(connection):
        with transaction(connection):
            if _is_blank(connection):  # another bot may have got there first
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {VERSION}")
                for table in TABLES:
                    connection.execute(table)
    identity = connection.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    _check_identity(path, *identity)
    connection.execute("SELECT 1 FROM games, guesses, replays LIMIT 0")  # no table has gone missing
    if writing:
        # A write that is taken back: a read-only log should fail now, not after the first game.
        connection.execute("BEGIN IMMEDIATE")
        connection.execute(f"PRAGMA user_version = {VERSION}")
        connection.rollback()


def _explained(path: Path, error: sqlite3.Error) -> LogError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the low byte is the error's family
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        advice = "The disk may be full. Earlier games are safe. Free some space"
    elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        advice = "Close the program that holds it open"
    elif code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        advice = "Check that you may write to it and to its folder"
    else:
        return _damaged(path, str(error))
    return LogError(f"Cannot use the log {path}: {error}. {advice}, or choose another file with --log.")


def _damaged(path: Path, detail: str) -> LogError:
    return _refused(path, f"is damaged ({detail})")


def _refused(path: Path, fault: str) -> LogError:
    return LogError(
        f"{path} {fault}. It was left untouched. Move it away, or choose another file with --log."
    )
