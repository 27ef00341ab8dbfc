"""Where both programs of the download start: the app, and the command line."""

import ctypes
import faulthandler
import multiprocessing
import os
import runpy
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

APP = Path(sys.executable).with_name("sweepbot-app.exe")
OWN_MODULES = "bot.practice", "bot.records"  # sweepbot starts these as it would with Python
ERROR_FILE = "app-errors.txt"


def main() -> None:
    os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")  # one cache for every processor
    # PyInstaller gives matplotlib a new folder each time, so every plot would index the fonts again.
    os.environ["MPLCONFIGDIR"] = str(platformdirs.user_cache_path("sweepbot", False) / "matplotlib")
    if sys.stderr is None:
        _keep_errors()
    multiprocessing.freeze_support()
    if len(sys.argv) > 2 and sys.argv[1] == "-m" and (module := sys.argv[2]) in OWN_MODULES:
        del sys.argv[1:3]
        runpy.run_module(module, run_name="__main__")
    elif APP.samefile(sys.executable):
        from bot.app.start import main as open_app

        open_app()
    elif len(sys.argv) == 1 and _has_console_to_itself():
        os.startfile(APP)
    else:
        from bot.cli.main import main as run_command

        run_command()


def _keep_errors() -> None:
    """The app has no console, so its tracebacks go to a file in the data folder."""
    from bot.support.paths import data_folder

    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        sys.stderr = (data_folder() / ERROR_FILE).open("a", 1, "utf-8", "backslashreplace")
        faulthandler.enable()


def _has_console_to_itself() -> bool:
    """So it was double-clicked, and its help would only flash by."""
    return bool(ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 2)(), 2) == 1)


if __name__ == "__main__":
    main()
