"""Where things live on disk, and reading and writing a user's files with errors that they can act on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from bot.errors import FileError
from bot.language import _

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates inside the package; a checkout keeps them beside it.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"

MEGABYTE = 1 << 20


def data_folder() -> Path:
    """Home of the game log, learned skins and saved frames. It may not exist yet."""
    override = os.environ.get("SWEEPBOT_HOME")
    return Path(override).expanduser() if override else platformdirs.user_data_path("sweepbot", False)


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
    """Write all of `content` or leave what was there untouched."""
    with _replacing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        if path.exists() and not path.is_file():
            yield path  # a pipe or a device must be written to, never replaced
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(path)
    except (OSError, ValueError) as error:
        raise FileError(
            _("Cannot write {file}: {cause}. Close it if it is open, or choose another place.").format(
                file=path, cause=_cause(error)
            )
        ) from error
    finally:
        with suppress(OSError, ValueError):
            draft.unlink(missing_ok=True)


def _cause(error: Exception) -> str:
    """The system's own words are English, so the common causes have ours."""
    causes: dict[type[Exception], str] = {
        FileNotFoundError: _("no such file or directory"),
        PermissionError: _("permission denied"),
        IsADirectoryError: _("it is a folder"),
        NotADirectoryError: _("a part of its path is no folder"),
    }
    return causes.get(type(error)) or str(getattr(error, "strerror", None) or error).lower()
