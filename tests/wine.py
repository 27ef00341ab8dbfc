"""Windows Python and WineMine under Wine. A prefix serves one display at a time."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from bot.paths import data_folder
from tests import needs

FOLDER_VARIABLE = "SWEEPBOT_WINDOWS_PYTHON"
SLOWEST_BEST_TIME = 999
TIMEOUT = 900  # seconds


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, stage):
        folder = Path(os.environ.get(FOLDER_VARIABLE, ""))
        if not (folder / "python" / "python.exe").exists():
            needs.missing(f"{FOLDER_VARIABLE} names no folder that .ci/windows-python built")
        self._stage, self._wine = stage, needs.program("wine")
        self._python = folder / "python" / "python.exe"
        self._env = {
            "WINEPREFIX": str(folder.resolve() / "prefix"),
            "WINEDEBUG": "-all",
            # Wine's own C runtime lacks functions that numpy imports.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "PYTHONPATH": windows_path(needs.ROOT),
            "PYTHONPYCACHEPREFIX": windows_path(folder.resolve() / "bytecode"),
            "NUMBA_CACHE_DIR": windows_path(folder.resolve() / "compiled"),
            "SDL_AUDIODRIVER": "dummy",
            "SDL_VIDEO_WINDOW_POS": "100,100",
        }
        # Wine's services outlive the program that starts them, and would hold its pipes open.
        stage.start(needs.program("wineserver"), "--persistent", env=self.env).wait()
        stage.start(self._wine, "wineboot", env=self.env).wait()

    @property
    def env(self):
        return self._env | {"SWEEPBOT_HOME": windows_path(data_folder())}

    def command(self, *arguments):
        """Windows Python's command line. Its standard streams must be pipes or the null device."""
        return [self._wine, str(self._python), *map(str, arguments)]

    @contextmanager
    def running(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        text = {"encoding": "cp1252", "errors": "replace"}
        command, env = self.command(*arguments), os.environ | self.env
        with subprocess.Popen(command, env=env, cwd=needs.ROOT, **pipes, **text) as process:
            try:
                yield process
            finally:
                process.kill()

    def python(self, *arguments):
        with self.running(*arguments) as process:
            stdout, stderr = process.communicate(timeout=TIMEOUT)
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def start_python(self, *arguments):
        return self._stage.start(*self.command(*arguments), env=self.env)

    def winemine(self, width=30, height=16, mines=99):
        """WineMine with best times that any win beats, so that a first win opens its two dialogs."""
        level = {(9, 9, 10): 0, (16, 16, 40): 1, (30, 16, 99): 2}[width, height, mines]
        values = {"Width": width, "Height": height, "Mines": mines, "Difficulty": level, "Mark": 0}
        values |= {"Xpos": 100, "Ypos": 100} | {f"Time{number}": SLOWEST_BEST_TIME for number in (1, 2, 3)}
        lines = ["REGEDIT4", r"[HKEY_CURRENT_USER\Software\Microsoft\WinMine]"]
        lines += [f'"{name}"=dword:{value:08x}' for name, value in values.items()]
        settings = self._stage.folder / "winemine.reg"
        settings.write_text("\n".join([*lines, ""]), encoding="ascii")
        self._stage.start(self._wine, "reg", "import", settings, env=self.env).wait()
        return self._stage.start(self._wine, "winemine", env=self.env)

    def shut_down(self):
        """End the programs of this prefix, and no others."""
        for option in "--kill", "--wait":
            subprocess.run([needs.program("wineserver"), option], env=os.environ | self.env, check=False)
