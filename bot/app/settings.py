"""What the app remembers, in `app.json` in the data folder. A value that makes no sense is a default."""

import json
from contextlib import suppress
from typing import Any, TypeVar

from bot.errors import SweepbotError
from bot.language import LANGUAGES
from bot.paths import MEGABYTE, data_folder, read_file, write_file

VERSION = 1

Value = TypeVar("Value", bool, int, str)


class Settings:
    def __init__(self) -> None:
        self._path = data_folder() / "app.json"
        self._values: dict[str, Any] = {}
        with suppress(SweepbotError, ValueError, TypeError, RecursionError):
            self._values = dict(json.loads(read_file(self._path, MEGABYTE)))

    def get(self, name: str, default: Value) -> Value:
        value = self._values.get(name)
        return value if isinstance(value, type(default)) else default

    def set(self, name: str, value: bool | int | str) -> None:
        self._values[name] = value

    def save(self) -> None:
        with suppress(SweepbotError):  # a read-only folder must not keep the window from closing
            write_file(self._path, json.dumps(self._values | {"version": VERSION}, indent=2).encode())


def saved_language() -> str | None:
    """The language that was chosen in the app, if one was."""
    chosen = Settings().get("language", "")
    return chosen if chosen in LANGUAGES else None
