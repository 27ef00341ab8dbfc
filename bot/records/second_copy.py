"""Starting a second copy of a game for the bot, so that the person's own never sees its results.

A game holds its best times in memory until it exits. The bot's would replace those that she has just set,
and keep her next from counting, and no file or registry value could bring either back.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bot.records.places import ARBITER_AUTOSAVE, ARBITER_SETTINGS, Places, ScoringGame

_DWORD = 4
_XP_LEVELS = {1: (9, 9, 10), 2: (16, 16, 40), 3: (30, 16, 99)}
_ARBITER_NEEDS = "*.lng", "*.bmp", "*.cur", "_counter_template.txt"


def can_copy(places: Places) -> bool:
    several_can_run = ScoringGame.XP, ScoringGame.ARBITER, ScoringGame.MINESWEEPER_X
    return sys.platform == "win32" and places.game in several_can_run


@contextmanager
def starting_copy(places: Places, level: int, folder: Path) -> Iterator[int]:
    """Gives its process id. Leave once its window is up: until then the registry asks for `level`."""
    program = Path(places.program)
    with ExitStack() as stack:
        if places.game == ScoringGame.ARBITER:
            program = _copy_arbiter(program, level, folder)
        elif places.game == ScoringGame.XP and places.times:
            wanted = dict(zip(("Width", "Height", "Mines"), _XP_LEVELS[level], strict=True))
            wanted["Difficulty"] = level - 1
            stack.callback(places.times.write, places.times.read(wanted))
            places.times.write({name: [value, _DWORD] for name, value in wanted.items()})
        nothing = subprocess.DEVNULL
        yield subprocess.Popen(
            [program], cwd=program.parent, stdin=nothing, stdout=nothing, stderr=nothing
        ).pid


def _copy_arbiter(program: Path, level: int, folder: Path) -> Path:
    """With her looks and settings, but no history, and nothing that leads back to her folders."""
    folder.mkdir()
    for pattern in _ARBITER_NEEDS:
        for file in program.parent.glob(pattern):
            shutil.copyfile(file, folder / file.name)
    changes = {
        "doStartUpMode": level - 1,
        "HiScorePath": "",
        "doProhibitMultInstances": 0,
        "doHighPriority": 0,
    }
    changes["doHistoryLog"] = 0  # her names stay: Arbiter drops all its settings if one is edited
    settings = program.with_name(ARBITER_SETTINGS).read_bytes().decode("latin-1")
    for name, value in changes.items():
        settings = re.sub(rf"(?m)^{name}=[^\r\n]*", f"{name}={value}", settings)
    (folder / ARBITER_SETTINGS).write_bytes(settings.encode("latin-1"))
    (folder / ARBITER_AUTOSAVE).touch()
    return Path(shutil.copyfile(program, folder / program.name))
