"""The log's SQLite file: opening it without harming a file that is not ours."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from bot.games.log import schema
from bot.games.log.rows import SPOILED
from bot.games.log.schema import APPLICATION_ID, VERSION
from bot.games.log.upgrade import keep_old_file, upgrade
from bot.support.errors import FileError
from bot.support.language import _, sentences
from bot.support.paths import MEGABYTE

PATIENCE_SECONDS = 60  # for another bot's write, or a long report
LARGEST_CHECKED_FOR_READING = 64 * MEGABYTE  # checking more would keep `stats` waiting
MOST_UPGRADED_IN_PRIVATE = 200  # games; a reader does not judge more of them again at every start
_SMALLEST_DATABASE = 512  # bytes: one page


class LogError(FileError):
    """The game log cannot be opened, read or added to."""


class LogBusyError(LogError):
    """Another process holds the log. The same call may work later."""


def connect(path: Path, *, writing: bool, patience: float = PATIENCE_SECONDS) -> sqlite3.Connection:
    """Open and check a log. For writing, a missing one is made; for reading, it counts as empty."""
    with explaining_errors(path):
        size = _check_header(path)
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
        # Even a reader asks for write access, to roll back what a killed writer left half done.
        connection = _open(f"{path.absolute()}" if writing or size else ":memory:", patience)
        try:
            if writing or size <= LARGEST_CHECKED_FOR_READING:
                _check_pages(connection, path)
            if not writing and _is_blank(connection):
                connection.close()
                connection = _open(":memory:", patience)
            elif not writing and _is_better_copied(connection, path):
                with closing(connection) as original:
                    original.backup(connection := _open("", patience))
            _prepare(connection, path, writing)
        except BaseException:
            connection.close()
            raise
        return connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """All on disk at the end of the outermost block, or none of it. Other writers wait their turn."""
    if connection.in_transaction:
        yield
        return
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
        raise LogError(
            _("Cannot open the log {path}: {cause}. Choose another file with --log.").format(
                path=path, cause=cause
            )
        ) from error
    except sqlite3.Error as error:
        raise _explained(path, error) from error


@contextmanager
def distrusting_values(path: Path) -> Iterator[None]:
    """For code that decodes rows: SQLite checks its pages, but not the values in them."""
    try:
        yield
    except SPOILED as error:
        raise _damaged(path, _("a game in it cannot be read: {error}").format(error=error)) from error


def _open(name: str, patience: float) -> sqlite3.Connection:
    # `watch` opens the log on one thread and writes on another, never both at once.
    return sqlite3.connect(name, timeout=patience, isolation_level=None, check_same_thread=False)


def _check_header(path: Path) -> int:
    """The file's size. SQLite may repair any database that it opens, unless it is opened as immutable.

    Only SQLite may open the file: closing it in any other way drops all the process's POSIX locks on it.
    """
    if not path.exists():
        return 0
    if not path.is_file():
        raise LogError(
            _("The log {path} is not a file. Give --log a file's name, such as games.sqlite.").format(
                path=path
            )
        )
    if not (size := path.stat().st_size):
        return 0
    no_log = _refused(_("{path} is damaged, or is not a sweepbot log.").format(path=path))
    if size < _SMALLEST_DATABASE:
        raise no_log
    address = f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode=ro&immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as connection:
        try:
            # A file in the middle of a commit is shorter than its header says, which this lets pass.
            connection.execute("PRAGMA writable_schema = ON")
            (application,) = connection.execute("PRAGMA application_id").fetchone()
            (version,) = connection.execute("PRAGMA user_version").fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                raise no_log from error
            raise
    _check_identity(path, application, version)
    return size


def _check_identity(path: Path, application: int, version: int) -> None:
    if application != APPLICATION_ID:
        raise _refused(_("{path} is another program's database, not a sweepbot log.").format(path=path))
    if version > VERSION:
        raise LogError(
            _(
                "{path} is a version {version} log, from a newer sweepbot; this one reads up to version "
                "{known}. It was left untouched. Upgrade sweepbot, or choose another file with --log."
            ).format(path=path, version=version, known=VERSION)
        )
    if version < 1:
        raise _damaged(path, _("it has no version"))


def _check_pages(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise _damaged(path, _("it fails SQLite's check"))


def _is_blank(connection: sqlite3.Connection) -> bool:
    return not connection.execute("SELECT 1 FROM sqlite_master").fetchall()


def _version(connection: sqlite3.Connection, path: Path) -> int:
    application, version = connection.execute(
        "SELECT * FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    _check_identity(path, application, version)
    connection.execute("SELECT 1 FROM games, guesses, replays LIMIT 0")  # no table has gone missing
    return int(version)


def _is_better_copied(connection: sqlite3.Connection, path: Path) -> bool:
    """A reader upgrades a private copy of an older log, if that is quick or the file cannot be written."""
    if _version(connection, path) == VERSION:
        return False
    (games,) = connection.execute("SELECT count(*) FROM games").fetchone()
    return games <= MOST_UPGRADED_IN_PRIVATE or not all(
        os.access(each, os.W_OK) for each in (path, path.parent)
    )


def _prepare(connection: sqlite3.Connection, path: Path, writing: bool) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    if not (writing or _is_blank(connection) or _version(connection, path) < VERSION):
        return
    with transaction(connection):  # another bot may get there first
        if _is_blank(connection):
            schema.create(connection)
            return
        version, is_private = (
            _version(connection, path),
            not connection.execute("PRAGMA database_list").fetchone()[2],
        )
        # A read-only log should fail now, not after the first game.
        connection.execute(f"PRAGMA user_version = {version}")
        if version == VERSION:
            connection.rollback()
            return
        if not is_private:
            keep_old_file(path, version)
        upgrade(connection, version, quietly=is_private)


def _explained(path: Path, error: sqlite3.Error) -> LogError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the low byte is the error's family
    fault = _("Cannot use the log {path}: {error}.").format(path=path, error=error)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        advice = _("Close the program that holds it open, or choose another file with --log.")
        return LogBusyError(sentences(fault, advice))
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        advice = _(
            "The disk may be full. Earlier games are safe. "
            "Free some space, or choose another file with --log."
        )
    elif code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        advice = _("Check that you may write to it and to its folder, or choose another file with --log.")
    else:
        return _damaged(path, str(error))
    return LogError(sentences(fault, advice))


def _damaged(path: Path, detail: str) -> LogError:
    return _refused(_("{path} is damaged ({detail}).").format(path=path, detail=detail))


def _refused(fault: str) -> LogError:
    return LogError(
        sentences(fault, _("It was left untouched. Move it away, or choose another file with --log."))
    )
