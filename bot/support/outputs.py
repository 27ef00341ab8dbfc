"""Writing a file that a user named, without costing them one that they had."""

import hashlib
import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from bot.support.errors import FileError
from bot.support.language import _, sentences
from bot.support.paths import (
    KEPT_FOLDER,
    LOG_NAME,
    MEGABYTE,
    data_folder,
    explaining_write_errors,
    keep_copy,
    read_file,
    write_file,
)

VERSION = 1
_WRITTEN_FOLDER = "written"
_STORED = re.compile(  # in the data folder
    rf"{re.escape(LOG_NAME)}(-\w+)?|app\.json|chords\.json|drills\.jsonl|"
    rf"skins|checkpoints|records|waiting-games|{KEPT_FOLDER}|{_WRITTEN_FOLDER}",
    re.IGNORECASE,
)
_SAMPLE_BYTES = 4096
_STARTS = {
    "PNG": rb"\x89PNG\r\n",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{4}\0{4}",
    "WEBP": rb"RIFF.{4}WEBP",
    "TIFF": rb"II\*\0|MM\0\*",
    "AVIF": rb".{4}ftypavi[fs]",
    "PDF": rb"%PDF-",
    "SVG": rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg",
    "HTML": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype\s+)?html",
    "CSV": rb"\xef\xbb\xbfid,started,",
}


def write_output(path: Path, kind: str, content: bytes, inputs: Iterable[Path] = ()) -> Path | None:
    """Replace the file in one step. One that sweepbot did not write is first kept: returns where."""
    check_output(path, kind, inputs)
    digest = hashlib.sha256(content).hexdigest()
    with explaining_write_errors(path):
        at_stake = path.is_file() and path.stat().st_size and _digest(path) not in (digest, _written(path))
    kept = keep_copy(path) if at_stake else None
    write_file(path, content)
    with suppress(FileError, OSError):  # without the receipt, the next run keeps one copy too many
        if path.is_file():
            write_file(_receipt(path), json.dumps({"version": VERSION, "sha256": digest}).encode())
    return kept


def check_output(path: Path, kind: str, inputs: Iterable[Path] = ()) -> None:
    """Refuse an input, what sweepbot stores, and a file of another kind than `kind`, such as "GIF"."""
    with explaining_write_errors(path):
        if path.exists() and not (path.is_file() or path.is_dir()):
            return  # a pipe or a device
        if _is_stored(path):
            problem = _("{file} is sweepbot's game log or another part of its data.")
        elif any(_is_same(path, each) for each in inputs):
            problem = _("Writing {file} would destroy an input.")
        elif path.is_dir():
            problem = _("{file} is a folder.")
        elif path.exists() and not _is_of_kind(path, kind):
            problem = _("{file} is there already, and is no {kind} file.")
        elif path.exists() and not os.access(path, os.W_OK):
            problem = _("{file} is read-only.")
        else:
            return
    raise FileError(sentences(problem.format(file=path, kind=kind), _("Choose another name for the output.")))


def is_own_output(path: Path) -> bool:
    """Whether sweepbot wrote this file, and nobody has changed it since."""
    with suppress(OSError, ValueError):
        return (written := _written(path)) is not None and written == _digest(path)
    return False


def kept_text(kept: Path) -> str:
    return _("The file that had this name is kept as {file}").format(file=kept)


def _is_stored(path: Path) -> bool:
    place, home = Path(os.path.realpath(path)), Path(os.path.realpath(data_folder()))
    inside = place.relative_to(home).parts if place.is_relative_to(home) else ()
    return bool(inside and _STORED.fullmatch(inside[0])) or _is_same(path, home / LOG_NAME)


def _is_same(path: Path, other: Path) -> bool:
    with suppress(OSError, ValueError):  # one of the two does not exist
        return path.samefile(other)
    return False


def _is_of_kind(path: Path, kind: str) -> bool:
    """By its content. An empty file is of every kind."""
    with path.open("rb") as file:
        start = file.read(_SAMPLE_BYTES)
    if found := next((name for name, mark in _STARTS.items() if re.match(mark, start, re.DOTALL)), None):
        return found == kind
    if kind == "MBF" and start:
        return path.stat().st_size == 4 + 2 * int.from_bytes(start[2:4])  # the header counts the mines
    # Only its name tells a spreadsheet from other text.
    return not start or (kind == "CSV" and path.suffix.lower() == ".csv" and b"\0" not in start)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _receipt(path: Path) -> Path:
    place = os.fsencode(os.path.normcase(os.path.realpath(path)))
    return data_folder() / _WRITTEN_FOLDER / f"{hashlib.sha256(place).hexdigest()[:32]}.json"


def _written(path: Path) -> str | None:
    """The digest of what sweepbot last wrote there."""
    with suppress(FileError, ValueError, LookupError, TypeError, RecursionError):
        receipt = json.loads(read_file(_receipt(path), MEGABYTE))
        return str(receipt["sha256"]) if receipt["version"] == VERSION else None
    return None
