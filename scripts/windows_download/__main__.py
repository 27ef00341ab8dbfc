"""Builds dist/sweepbot-windows.zip. Run it with Windows Python, from the project's folder:

    python -m pip install ".[app]" pyinstaller -c scripts/windows_download/constraints.txt
    python -m scripts.windows_download

Under Wine, `.ci/windows-python FOLDER` provides all that:

    xvfb-run FOLDER/enter wine FOLDER/python/python.exe -m scripts.windows_download </dev/null 2>&1 | cat
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bot.support.compiling.compile_cache import SHIPPED

ROOT = Path(__file__).resolve().parents[2]
BUILD, DIST = ROOT / "build", ROOT / "dist"
PROGRAM = DIST / "sweepbot"
MOST_MEGABYTES = 200
# Between them these call every kernel, and they try the program as it will be shipped.
EXERCISES = (
    "analyze fixtures/screenshots/winemine-playing.png --explain --layouts 1 --style efficient",
    "bench --games 20 --seed 1 --jobs 1",
    "bench --games 20 --seed 1 --jobs 1 --estimate",
    "bench --games 20 --seed 1 --jobs 2 --style efficient",
    "bench --games 4 --seed 1 --jobs 1 --style efficient --strength max",
    "generate --seed 1 --needs complete",
    "generate --seed 1 --size 30x16 --mines 200",
    "rate fixtures/replays/arbiter-no-guess.avf",
    "replay fixtures/replays/arbiter-eleven-guesses.avf",
    "demo --games 2 --json",
    "study --games 20 --seed 1 --jobs 1",
)


def main() -> None:
    if sys.platform != "win32":
        sys.exit(__doc__)
    spec = Path(__file__).with_name("sweepbot.spec")
    options = "--noconfirm", "--log-level", "WARN", "--workpath", BUILD, "--distpath", DIST
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, spec], cwd=ROOT, check=True)
    add_compiled_kernels()
    archive = Path(shutil.make_archive(str(DIST / "sweepbot-windows"), "zip", DIST, PROGRAM.name))
    megabytes = archive.stat().st_size / 1e6
    print(f"Wrote {archive}, {megabytes:.0f} MB.")
    if megabytes >= MOST_MEGABYTES:
        sys.exit(f"That is over the limit of {MOST_MEGABYTES} MB.")


def add_compiled_kernels() -> None:
    """The cache stays in `build/`, so the next build compiles only what has changed."""
    cache, began = BUILD / "kernels", time.time()
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"NUMBA_CACHE_DIR": str(cache), "SWEEPBOT_HOME": home}
        for exercise in EXERCISES:
            print(f"sweepbot {exercise}", flush=True)
            command = PROGRAM / "sweepbot.exe", *exercise.split()
            subprocess.run(
                command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL, check=True, timeout=900
            )
    shipped = PROGRAM / "_internal" / SHIPPED.relative_to(ROOT)
    for folder in cache.iterdir():
        if folder.stat().st_mtime >= began:  # using a module's cache marks its folder
            shutil.copytree(folder, shipped / folder.name, ignore=shutil.ignore_patterns("*.lock"))


if __name__ == "__main__":
    main()
