"""Which program a window belongs to."""

from pathlib import Path, PureWindowsPath

import psutil

from bot.desktop.base import Window


def program_of(window: Window) -> Path | None:
    """The file that the window's process runs, or None if the system will not say.

    For a Windows program under Wine, that is its `.exe`, by this system's path, and not Wine's loader.
    """
    if window.process is None:
        return None
    try:
        process = psutil.Process(window.process)
        program = Path(process.exe())
        if psutil.LINUX and program.name.startswith("wine") and (command := process.cmdline()):
            name = PureWindowsPath(command[0]).name.lower()
            mapped = (Path(part.path) for part in process.memory_maps())
            return next((path for path in mapped if path.name.lower() == name), program)
    except (psutil.Error, OSError, ValueError, OverflowError):  # on X11 a window can state any number
        return None
    return program if program.name else None
