import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from tests.needs import ROOT
from tests.windows import wait_for

PROGRAM = (
    "from bot.support.compiling.kernels import scramble; print(scramble(1), len(scramble.stats.cache_hits))"
)
COMPILED, LOADED = "-7995527694508729151 0", "-7995527694508729151 1"


def run(cache, first="", then=PROGRAM):
    env = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    done = subprocess.run([sys.executable, "-c", first + then], cwd=ROOT, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip()


def test_a_cache_that_is_cut_short_is_made_again(tmp_path):
    assert run(tmp_path) == COMPILED
    for kind in "*.nbc", "*.nbi":
        (file,) = tmp_path.rglob(kind)
        file.write_bytes(file.read_bytes()[:40])
        assert run(tmp_path) == COMPILED
    assert run(tmp_path) == LOADED


def test_a_full_disk_costs_only_the_cache(tmp_path):
    full = "import os\ndef full(*_): raise OSError(28, 'No space left')\nos.replace = full\n"
    assert run(tmp_path, full) == COMPILED
    assert not list(tmp_path.rglob("*.nbc"))


def test_old_caches_are_cleared_away_and_nothing_else(tmp_path):
    run(tmp_path)
    (current,) = tmp_path.iterdir()
    shutil.rmtree(current)
    versions = [tmp_path / (current.name[:6] + digit * 12) for digit in "12345"]
    unused, in_use, foreign = tmp_path / ("a" * 12), tmp_path / ("b" * 18), tmp_path / "another program's"
    hours = dict(zip(versions, range(1, 6), strict=True)) | {unused: 1000, in_use: 1, foreign: 1000}
    for folder, age in hours.items():
        folder.mkdir()
        os.utime(folder, (time.time() - 3600 * age,) * 2)
    run(tmp_path)
    assert set(tmp_path.iterdir()) == {current, *versions[:3], in_use, foreign}


def test_a_cache_that_cannot_be_made_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert run(tmp_path / "file" / "cache") == COMPILED


def test_workers_that_start_together_compile_once(tmp_path):
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(run, [tmp_path] * 3)) == [COMPILED, LOADED, LOADED]


def test_shipped_kernels_are_used_until_they_are_damaged(tmp_path):
    shipped = tmp_path / "shipped"
    assert run(shipped) == COMPILED
    ship = "import bot.support.compiling.compile_cache as c, pathlib\n"
    ship += f"c.SHIPPED = pathlib.Path({str(shipped)!r})\n"
    assert run(tmp_path / "own", ship) == LOADED
    next(shipped.rglob("*.nbc")).write_bytes(b"damaged")
    assert [run(tmp_path / "own", ship) for _ in range(2)] == [COMPILED, LOADED]


COMPILER = """
from bot.support.compiling import background_compile
from bot.support.compiling.kernels import scramble
background_compile.run("compiler", lambda: scramble(1))
"""
NOT_WAITING = "from bot.support.compiling import background_compile as b; b.allow('compiler')\n"


def test_a_first_run_answers_in_plain_python_and_leaves_a_compiler_behind(tmp_path, monkeypatch):
    (tmp_path / "compiler.py").write_text(COMPILER, encoding="ascii")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    never = "import numba; numba.core.dispatcher.Dispatcher.compile = None\n"
    assert run(tmp_path / "cache", NOT_WAITING + never) == COMPILED
    wait_for(lambda: list(tmp_path.rglob("*.done")), "the compiler")
    assert run(tmp_path / "cache", NOT_WAITING) == LOADED


def test_a_first_run_answers_where_no_cache_can_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert run(tmp_path / "file" / "cache", NOT_WAITING) == COMPILED


def test_a_head_start_spares_the_import_of_numba_until_it_is_used_up(tmp_path):
    start = "import sys, bot.support.compiling.background_compile as b; b.head_start = 60\n"
    start += "from bot.support.compiling.kernels import scramble\n"
    program = "print(scramble(1), 'numba' in sys.modules, end=' '); b.head_start = 0\n"
    assert run(tmp_path, start + program * 2, "").split()[1::2] == ["False", "True"]
