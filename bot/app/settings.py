"""What the app remembers, in `app.json` in the data folder. A value that makes no sense is a default."""

import json
from contextlib import suppress
from typing import Any, TypeVar

from bot.support.errors import SweepbotError
from bot.support.language import LANGUAGES, _
from bot.support.paths import MEGABYTE, data_folder, keep_copy, read_file, write_file

VERSION = 1

Value = TypeVar("Value", bool, int, str)


class Settings:
    def __init__(self) -> None:
        self._path = data_folder() / "app.json"
        self._values = self._stored() or {}
        self._changed: dict[str, Any] = {}

    def get(self, name: str, default: Value) -> Value:
        value = self._values.get(name)
        return value if isinstance(value, type(default)) else default

    def set(self, name: str, value: bool | int | str) -> None:
        self._values[name] = self._changed[name] = value

    def recover(self) -> str | None:
        """Put a damaged file aside, and say so."""
        if self._stored() is not None:
            return None
        try:
            kept = keep_copy(self._path)
            self._write({})
        except SweepbotError as error:
            return str(error)
        return _("The settings were damaged, so the defaults are in use. The file is kept as {file}").format(
            file=kept
        )

    def save(self) -> None:
        """Write what changed over what is there now. A file that would lose by it is first kept."""
        with suppress(SweepbotError):  # a read-only folder must not keep the window from closing
            stored = self._stored()
            ours = self._changed | {"version": VERSION}
            if (
                stored is None
                or stored.get("version", VERSION) != VERSION
                or any(type(stored[name]) is not type(ours[name]) for name in stored.keys() & ours)
            ):
                keep_copy(self._path)
            self._write(stored or {})

    def _write(self, stored: dict[str, Any]) -> None:
        write_file(self._path, json.dumps(stored | self._changed | {"version": VERSION}, indent=2).encode())

    def _stored(self) -> dict[str, Any] | None:
        """None if the file is there but cannot be understood."""
        try:
            values = json.loads(read_file(self._path, MEGABYTE))
        except (SweepbotError, ValueError, RecursionError) as error:
            return {} if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError) else None
        return values if isinstance(values, dict) else None


def saved_language() -> str | None:
    """The language that was chosen in the app, if one was."""
    chosen = Settings().get("language", "")
    return chosen if chosen in LANGUAGES else None
