"""Which games keep records, and where."""

import locale
import os
import re
import sys
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path

import psutil

from bot.desktop.base import Window
from bot.desktop.programs import program_of
from bot.records.best_times import BestTimes, wine_prefix_of
from bot.records.game_files import FileKind, GameFiles

ARBITER_SETTINGS, ARBITER_AUTOSAVE = "arbiter.dat", "_autosave_template.txt"
_XP_CLASSES = "minesweeper", "winemine", "扫雷", "踩地雷", "マインスイーパ"
_XP_PROGRAM = re.compile(r"wine?mine", re.I)


class ScoringGame(StrEnum):
    XP = auto()  # and WineMine
    ARBITER = auto()
    MINESWEEPER_X = auto()
    WINDOWS_7 = auto()
    GNOME = auto()
    KMINES = auto()


@dataclass
class Places:
    game: ScoringGame
    program: str
    times: BestTimes | None = None
    files: list[GameFiles] = field(default_factory=list)


def places_of(window: Window) -> Places | None:
    """None for a game that is not known to keep any records."""
    program = program_of(window)
    if program is None:
        return None
    process, name, folder = psutil.Process(window.process), program.name.lower(), program.parent
    if name == "gnome-mines":
        data = _home(process, "XDG_DATA_HOME", ".local/share") / "gnome-mines"
        files = [
            GameFiles(str(data), "history", FileKind.HISTORY),
            GameFiles(str(data / "scores"), "*", FileKind.HISTORY),
        ]
        return Places(ScoringGame.GNOME, str(program), files=files)
    if name == "kmines":
        settings = GameFiles(str(_home(process, "XDG_CONFIG_HOME", ".config")), "kminesrc", FileKind.SETTINGS)
        return Places(ScoringGame.KMINES, str(program), files=[settings])
    if not name.endswith(".exe"):
        return None
    prefix = None if sys.platform == "win32" else wine_prefix_of(process)
    if (folder / ARBITER_SETTINGS).is_file() and "arbiter" in f"{name} {window.title}".lower():
        return Places(ScoringGame.ARBITER, str(program), files=_arbiter_files(folder))
    if re.match(r"minesweeper[ _-]?x(?!p)", name):
        times = BestTimes(r"Software\Brightsoft\Minesweeper X", prefix)
        replays = GameFiles(str(folder), "*.mvr", FileKind.BEST_REPLAY)
        return Places(ScoringGame.MINESWEEPER_X, str(program), times, [replays])
    is_named_so = window.kind.lower() in _XP_CLASSES
    # Windows 7's game has the same class as XP's, and keeps its pictures in this library.
    if is_named_so and (folder / "Minesweeper.dll").is_file() and "LOCALAPPDATA" in os.environ:
        data = Path(os.environ["LOCALAPPDATA"], "Microsoft Games", "Minesweeper")
        settings = GameFiles(str(data), "MinesweeperSettings.xml*", FileKind.OPAQUE)
        return Places(ScoringGame.WINDOWS_7, str(program), files=[settings])
    if is_named_so or _XP_PROGRAM.match(name):
        return Places(ScoringGame.XP, str(program), BestTimes(r"Software\Microsoft\winmine", prefix))
    return None


def _home(process: psutil.Process, variable: str, usual: str) -> Path:
    """By the game's own environment, which may not be ours."""
    environment = process.environ()
    return Path(environment.get(variable) or Path(environment.get("HOME") or Path.home(), usual))


def _arbiter_files(folder: Path) -> list[GameFiles]:
    replay_folders = {folder}
    for path in filter(Path.is_file, (folder / ARBITER_SETTINGS, folder / ARBITER_AUTOSAVE)):
        for named in re.findall(
            r"(?m)^(?:HiScorePath|PATH)=(.*)", path.read_text(locale.getencoding(), "replace")
        ):
            replay_folders.add(folder / named.strip('" ').replace("\\", "/"))
    return [
        GameFiles(str(folder), ARBITER_SETTINGS, FileKind.SETTINGS),
        GameFiles(str(folder), "stats*.dat", FileKind.HISTORY),
        GameFiles(str(folder), "text*.csv", FileKind.HISTORY),
        *(GameFiles(str(each), "*.avf", FileKind.REPLAY) for each in sorted(replay_folders)),
    ]
