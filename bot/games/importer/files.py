"""Finding the replays and history tables in files, folders and zips. A zip is read in memory."""

import os
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from bot.board.replay import GameSummary
from bot.formats.history import HEAD_BYTES, HISTORY_SUFFIX, MAX_HISTORY_BYTES, is_history, read_history
from bot.formats.known_mines import BOARD_SUFFIXES
from bot.formats.replays import MAX_REPLAY_BYTES, SUFFIXES, games_in
from bot.formats.text_encoding import decode_name
from bot.support.errors import FileError, SweepbotError
from bot.support.language import _
from bot.support.paths import MEGABYTE, read_file

ZIP_SUFFIX = ".zip"
MAX_ZIP_ENTRIES = 500_000
MAX_ZIP_BYTES = 16_000 * MEGABYTE  # of its replays, unpacked

_UTF8_NAME = 0x800  # a flag of a zip's entry
_BOUNDED_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED  # Python lets the others swell without limit
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError)


class SavedGame(NamedTuple):
    """One game's bytes, yet to be read."""

    file: str  # within a zip, the zip's path and then the entry's
    content: bytes
    suffix: str
    saved: float  # when the file was written


class ListedGame(NamedTuple):
    """A line of a history table."""

    file: str
    summary: GameSummary
    first: GameSummary  # tells the table from others, however it grows


class BadFile(NamedTuple):
    file: str
    error: SweepbotError


def is_replay(path: PurePath) -> bool:
    """By its name. macOS leaves a `._` file of its own beside each one that it copies."""
    return path.suffix.lower() in SUFFIXES and not path.name.startswith("._")


def files_under(paths: Iterable[Path]) -> Iterator[Path]:
    """For a folder, the replays and zips at any depth, by name. Any other path is given back."""
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (it never raises)
            yield path
            continue
        unreadable: list[OSError] = []
        for folder, subfolders, names in os.walk(path, onerror=unreadable.append):
            subfolders.sort()
            files = (Path(folder, name) for name in sorted(names))
            yield from (file for file in files if is_replay(file) or _is_zip(file) or _is_history(file))
        yield from (Path(error.filename) for error in unreadable)


def count_replay_files(file: Path) -> int:
    """How many names `saved_games` will give."""
    if _is_zip(file):
        with suppress(SweepbotError, *_ZIP_FAULTS), zipfile.ZipFile(file) as archive:
            return len(_replay_entries(archive))
    return 1


def saved_games(file: Path) -> Iterator[SavedGame | ListedGame | BadFile]:
    """The games of a replay or a zip. What cannot be read comes as a `BadFile`, and the rest go on."""
    try:
        saved = file.stat().st_mtime
        if _is_zip(file):
            yield from _games_in_zip(file)
        elif file.is_dir():
            os.listdir(file)  # noqa: PTH208 (`files_under` could not, and this says why)
        elif is_replay(file):
            yield from _split(str(file), read_file(file, MAX_REPLAY_BYTES), saved)
        elif _is_table(file):
            yield from _listed(str(file), read_file(file, MAX_HISTORY_BYTES))
        elif file.suffix.lower() in BOARD_SUFFIXES:
            raise FileError(_("This is a board with no game on it. `sweepbot rate` takes it."))
        else:
            raise FileError(
                _(
                    "This is not a replay. Give a folder, a zip, or a file that ends in one of {suffixes}."
                ).format(suffixes=", ".join([*SUFFIXES, HISTORY_SUFFIX]))
            )
    except SweepbotError as error:
        yield BadFile(str(file), error)
    except (OSError, ValueError) as error:
        message = _("Cannot read {path}: {cause}. Check the file's name and place.")
        cause = str(getattr(error, "strerror", None) or error).lower()
        yield BadFile(str(file), FileError(message.format(path=file, cause=cause)))


def _is_zip(path: PurePath) -> bool:
    return path.suffix.lower() == ZIP_SUFFIX and not path.name.startswith("._")


def _is_table(path: PurePath) -> bool:
    return path.suffix.lower() == HISTORY_SUFFIX and not path.name.startswith("._")


def _is_history(file: Path) -> bool:
    """A folder may hold any other table too."""
    if _is_table(file) and os.path.isfile(file):  # noqa: PTH113 (it never raises)
        with suppress(OSError), file.open("rb") as opened:
            return is_history(opened.read(HEAD_BYTES))
    return False


def _listed(name: str, content: bytes) -> Iterator[ListedGame | BadFile]:
    first = None
    for line in read_history(content):
        if isinstance(line, GameSummary):
            first = first or line
            yield ListedGame(name, line, first)
        else:
            yield BadFile(name, line)


def _split(name: str, content: bytes, saved: float) -> Iterator[SavedGame]:
    for game, suffix in games_in(content, PurePath(name).suffix.lower()):
        yield SavedGame(name, game, suffix, saved)


def _games_in_zip(file: Path) -> Iterator[SavedGame | ListedGame | BadFile]:
    try:
        archive = zipfile.ZipFile(file)
    except _ZIP_FAULTS as error:
        raise _cannot_unpack() from error
    with archive:
        for entry in _replay_entries(archive):
            name = f"{file}/{_entry_name(entry)}"
            try:
                if _is_table(PurePath(name)):
                    yield from _listed(name, _unpacked(archive, entry, MAX_HISTORY_BYTES))
                else:
                    saved = time.mktime((*entry.date_time, 0, 0, -1))
                    yield from _split(name, _unpacked(archive, entry, MAX_REPLAY_BYTES), saved)
            except SweepbotError as error:
                yield BadFile(name, error)


def _replay_entries(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Zips among them are listed too, so that they are not passed over in silence."""
    names = ((entry, PurePath(entry.filename)) for entry in archive.infolist() if not entry.is_dir())
    entries = [
        entry
        for entry, name in names
        if is_replay(name) or _is_zip(name) or (_is_table(name) and _holds_history(archive, entry))
    ]
    size = sum(min(entry.file_size, MAX_REPLAY_BYTES) for entry in entries)
    if len(entries) > MAX_ZIP_ENTRIES or size > MAX_ZIP_BYTES:
        raise FileError(
            _("A zip may hold {count:,} replays, of {size:,} MB in all. Split this one up.").format(
                count=MAX_ZIP_ENTRIES, size=MAX_ZIP_BYTES // MEGABYTE
            )
        )
    return entries


def _holds_history(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bool:
    if entry.compress_type in _BOUNDED_METHODS:
        with suppress(*_ZIP_FAULTS), archive.open(entry) as packed:
            return is_history(packed.read(HEAD_BYTES))
    return False


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most: int) -> bytes:
    if _is_zip(PurePath(entry.filename)):
        raise FileError(_("This is a zip inside a zip. Unpack the outer one, and import its folder."))
    if entry.file_size > most:
        raise FileError(
            _("This is larger than the limit of {size} MB for a replay, and was not unpacked.").format(
                size=most // MEGABYTE
            )
        )
    if entry.compress_type not in _BOUNDED_METHODS:
        raise _cannot_unpack()
    try:
        with archive.open(entry) as packed:
            return packed.read(most)
    except _ZIP_FAULTS as error:
        raise _cannot_unpack() from error


def _entry_name(entry: zipfile.ZipInfo) -> str:
    """Windows writes names in its own code page, and Python reads them all as code page 437."""
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeEncodeError):
            return decode_name(entry.filename.encode("cp437"))
    return entry.filename


def _cannot_unpack() -> FileError:
    return FileError(
        _(
            "This zip is damaged, has a password, or is packed in an unusual way. "
            "Unpack it, and import its folder."
        )
    )
