"""Windows Python and Windows games under Wine 10. A prefix serves one display at a time."""

import os
import subprocess
import tempfile
import zlib
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from bot.support.paths import data_folder
from tests import needs

FOLDER_VARIABLE = "SWEEPBOT_WINDOWS_PYTHON"
SLOWEST_BEST_TIME = 999
DEFAULT_DPI = 96
TIMEOUT = 900  # seconds


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def prefix_lock():
    """Held while a display uses the prefix, so that parallel tests take turns."""
    name = zlib.crc32(os.fsencode(os.environ.get(FOLDER_VARIABLE, "")))
    return FileLock(Path(tempfile.gettempdir(), f"sweepbot-wine-{name}.lock"))


class Wine:
    def __init__(self, stage, scale=1):
        """Above a `scale` of 1, old programs are stretched as Windows stretches them."""
        folder = Path(os.environ.get(FOLDER_VARIABLE, "")).resolve()
        self._stage, self._enter, self._python = stage, folder / "enter", folder / "python" / "python.exe"
        if not (self._enter.exists() and self._python.exists()):
            needs.missing(f"{FOLDER_VARIABLE} names no folder that .ci/windows-python built")
        self._env = {
            "PYTHONPATH": windows_path(needs.ROOT),
            "SDL_AUDIODRIVER": "dummy",
            "SDL_VIDEO_WINDOW_POS": "100,100",
        }
        self._set_registry(r"Control Panel\Desktop", {"LogPixels": round(DEFAULT_DPI * scale)})
        self.shut_down()  # the scale is read as Wine starts
        # Wine's services outlive the program that starts them, and would hold its pipes open.
        stage.start(self._enter, "wineserver", "--persistent").wait()
        self.start("wineboot").wait()

    @property
    def env(self):
        return self._env | {"SWEEPBOT_HOME": windows_path(data_folder())}

    def command(self, *arguments):
        """Windows Python's command line. Its standard streams must be pipes or the null device."""
        return list(map(str, (self._enter, "wine", self._python, *arguments)))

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

    def start(self, *command):
        return self._stage.start(self._enter, "wine", *command, env=self.env)

    def start_python(self, *arguments):
        return self.start(self._python, *arguments)

    def winemine(self, width=30, height=16, mines=99):
        """WineMine with best times that any win beats, so that a first win opens its two dialogs."""
        level = {(9, 9, 10): 0, (16, 16, 40): 1, (30, 16, 99): 2}[width, height, mines]
        values = {"Width": width, "Height": height, "Mines": mines, "Difficulty": level, "Mark": 0}
        values |= {"Xpos": 100, "Ypos": 100} | {f"Time{number}": SLOWEST_BEST_TIME for number in (1, 2, 3)}
        self._set_registry(r"Software\Microsoft\WinMine", values)
        return self.start("winemine")

    def shut_down(self):
        """End the programs of this prefix, and no others."""
        for option in "--kill", "--wait":
            subprocess.run([self._enter, "wineserver", option], check=False)

    def _set_registry(self, key, numbers):
        lines = ["REGEDIT4", rf"[HKEY_CURRENT_USER\{key}]"]
        lines += [f'"{name}"=dword:{value:08x}' for name, value in numbers.items()]
        settings = self._stage.folder / "settings.reg"
        settings.write_text("\n".join([*lines, ""]), encoding="ascii")
        self.start("reg", "import", settings).wait()
