"""Best times in the registry: `Time1` to `Time3`, and `Name1` to `Name3`."""

import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from bot.support.paths import write_file

LEVELS = 1, 2, 3
NO_RECORD = 999
Values = dict[str, Any]  # by name, in the registry's own form; None for one that is not there

_NAMES = [f"{kind}{level}" for level in LEVELS for kind in ("Time", "Name")]


class Win(NamedTuple):
    """A game that the bot won or may have won, and what the game's own clock can have shown."""

    level: int | None  # None: any
    least: float
    most: float


@dataclass
class BestTimes:
    key: str  # under HKEY_CURRENT_USER
    wine_prefix: str | None = None  # for a game under Wine, seen from outside it

    def read(self, names: Iterable[str] = _NAMES) -> Values:
        if self.wine_prefix:
            found = dict(re.findall(r'(?m)^"(\w+)"=(.*)$', self._wine_parts()[1]))
            return {name: found.get(name) for name in names}
        values: Values = dict.fromkeys(names)
        if sys.platform == "win32":
            import winreg

            for name in values:
                with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, self.key) as key:
                    value, kind = winreg.QueryValueEx(key, name)
                    values[name] = [value.hex() if kind == winreg.REG_BINARY else value, kind]
        return values

    def write(self, values: Mapping[str, Any]) -> None:
        if self.wine_prefix:
            head, body, tail = self._wine_parts()
            lines = [line for line in body.splitlines() if line.partition("=")[0].strip('"') not in values]
            lines += [f'"{name}"={value}' for name, value in values.items() if value is not None]
            write_file(self._wine_file, "".join([head, "\n".join(lines), "\n", tail]).encode("latin-1"))
        elif sys.platform == "win32":
            import winreg

            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, self.key) as key:
                for name, stored in values.items():
                    if stored is None:
                        with suppress(FileNotFoundError):
                            winreg.DeleteValue(key, name)
                    else:
                        value, kind = stored
                        value = bytes.fromhex(value) if kind == winreg.REG_BINARY else value
                        winreg.SetValueEx(key, name, 0, kind, value)

    def put_back(self, before: Values, wins: list[Win]) -> None:
        """Each level whose time is now one of the bot's."""
        now = self.read()
        for level in LEVELS:
            time, name = f"Time{level}", f"Name{level}"
            seconds = _seconds(now[time])
            if seconds < _seconds(before[time]) and any(
                win.level in (level, None) and win.least <= seconds <= win.most for win in wins
            ):
                self.write({time: before[time], name: before[name]})

    def is_held(self) -> bool:
        """Wine's server keeps the registry in memory, and writes over its file until it has ended."""
        if self.wine_prefix:
            for process in psutil.process_iter(["name", "status"]):
                with suppress(psutil.Error):
                    if process.info["name"].startswith("wineserver") and (
                        process.info["status"] != psutil.STATUS_ZOMBIE
                        and wine_prefix_of(process) == self.wine_prefix
                    ):
                        return True
        return False

    @property
    def _wine_file(self) -> Path:
        return Path(self.wine_prefix or "", "user.reg")

    def _wine_parts(self) -> tuple[str, str, str]:
        """The file's text before this key's values, the values, and the rest."""
        text, name = self._wine_file.read_text("latin-1"), re.escape(self.key.replace("\\", "\\\\"))
        found = re.search(rf"(?mi)^\[{name}\].*\n((?:.+\n)*)", text)
        return (text[: found.start(1)], found[1], text[found.end(1) :]) if found else (text, "", "")


def wine_prefix_of(process: psutil.Process) -> str:
    return str(Path(process.environ().get("WINEPREFIX") or Path.home() / ".wine").resolve())


def _seconds(stored: Any) -> float:
    """
    >>> _seconds([41, 4]), _seconds("dword:00000029"), _seconds(["33,43", 1]), _seconds(None)
    (41.0, 41, 33.43, 999)
    """
    with suppress(ValueError):
        if isinstance(stored, list):
            return float(str(stored[0]).replace(",", "."))
        if stored:
            return int(stored.removeprefix("dword:"), 16)
    return NO_RECORD
