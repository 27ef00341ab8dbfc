"""Where things live on disk, and reading and writing a user's files with errors that they can act on."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from bot.support.errors import FileError
from bot.support.language import _

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the templates inside the package; a checkout keeps them beside it.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"

MEGABYTE = 1 << 20
LOG_NAME = "games.sqlite"
KEPT_FOLDER = "replaced"


def data_folder() -> Path:
    """Home of the game log, learned skins and saved frames. It may not exist yet."""
    if override := os.environ.get("SWEEPBOT_HOME"):
        return Path(override).expanduser()
    folder = platformdirs.user_data_path("sweepbot", False)
    if sys.platform == "win32":
        # The Microsoft Store's Python redirects it, and only a folder that exists tells its real place.
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            folder = folder.resolve()
    return folder


def read_file(path: Path, max_bytes: int) -> bytes:
    """A whole file, refused unread past `max_bytes`."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # Pipes and devices report no size, so the read is capped as well.
            content = b"" if size > max_bytes else file.read(size or max_bytes + 1)
    except (OSError, ValueError) as error:
        raise FileError(
            _("Cannot read {file}: {cause}. Check the file's name and place.").format(
                file=path, cause=_cause(error)
            )
        ) from error
    if max(size, len(content)) > max_bytes:
        raise FileError(
            _(
                "{file} is larger than the limit of {most:g} MB for its kind. "
                "Check that it is the file you meant."
            ).format(file=path, most=max_bytes / MEGABYTE)
        )
    return content


def write_file(path: Path, content: bytes) -> None:
    """Write all of `content` or leave what was there untouched. A user's outputs go through `outputs`."""
    with explaining_write_errors(path):
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a pipe or a device must be written to, never replaced
            return
        target = Path(os.path.realpath(path))  # a link stays a link
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".sweepbot-{os.urandom(6).hex()}.part")
        try:
            draft.write_bytes(content)
            _flush(draft)
            with suppress(OSError):  # it is new, or the disk has no permissions
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink(missing_ok=True)


def keep_copy(path: Path) -> Path:
    """Copy a file or a folder that is about to be replaced into the data folder, and say where it is."""
    kept = new_kept_folder(path) / path.name
    with _explaining_keep_errors(path):
        (shutil.copytree if path.is_dir() else shutil.copy2)(path, kept)
        for file in [kept, *kept.rglob("*")]:
            with suppress(PermissionError, IsADirectoryError):
                _flush(file)
    return kept


def new_kept_folder(original: Path) -> Path:
    """An empty folder, named after the time, for what `original` is about to lose."""
    with _explaining_keep_errors(original):
        (parent := data_folder() / KEPT_FOLDER).mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M%S-"), dir=parent))


@contextmanager
def explaining_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise FileError(
            _("Cannot write {file}: {cause}. Close it if it is open, or choose another place.").format(
                file=path, cause=_cause(error)
            )
        ) from error


@contextmanager
def _explaining_keep_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(
            _(
                "{file} was left as it is, since no copy of it can be kept in {folder}: {cause}. "
                "Check that the folder can be written to and has room."
            ).format(file=path, folder=data_folder(), cause=_cause(error))
        ) from error


def _flush(path: Path) -> None:
    """Or a power cut could keep the renaming and lose the content."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _cause(error: Exception) -> str:
    """The system's own words are English, so the common causes have ours."""
    causes: dict[type[Exception], str] = {
        FileNotFoundError: _("no such file or directory"),
        PermissionError: _("permission denied"),
        IsADirectoryError: _("it is a folder"),
        NotADirectoryError: _("a part of its path is no folder"),
    }
    return causes.get(type(error)) or str(getattr(error, "strerror", None) or error).lower()
