"""Where both programs of the download start: the app, and the command line."""

import ctypes
import multiprocessing
import os
import runpy
import sys
from pathlib import Path

import platformdirs

APP = Path(sys.executable).with_name("sweepbot-app.exe")
GAME_MODULE = "bot.practice"


def main() -> None:
    os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")  # one cache for every processor
    # PyInstaller gives matplotlib a new folder each time, so every plot would index the fonts again.
    os.environ["MPLCONFIGDIR"] = str(platformdirs.user_cache_path("sweepbot", False) / "matplotlib")
    multiprocessing.freeze_support()
    if sys.argv[1:3] == ["-m", GAME_MODULE]:  # the demo starts its game as it would with Python
        del sys.argv[1:3]
        runpy.run_module(GAME_MODULE, run_name="__main__")
    elif APP.samefile(sys.executable):
        from bot.app.start import main as open_app

        open_app()
    elif len(sys.argv) == 1 and _has_console_to_itself():
        os.startfile(APP)
    else:
        from bot.cli.main import main as run_command

        run_command()


def _has_console_to_itself() -> bool:
    """So it was double-clicked, and its help would only flash by."""
    return bool(ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 2)(), 2) == 1)


if __name__ == "__main__":
    main()
