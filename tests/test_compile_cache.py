import os
import subprocess
import sys

from tests.needs import ROOT

PROGRAM = "from bot.compiled import scramble; print(scramble(1), len(scramble.stats.cache_hits))"
COMPILED, LOADED = "-7995527694508729151 0", "-7995527694508729151 1"


def run(cache, first=""):
    env = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    done = subprocess.run([sys.executable, "-c", first + PROGRAM], cwd=ROOT, env=env, capture_output=True)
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
    (current,) = tmp_path.glob("*/*")
    outdated = current.rename(current.with_name(current.name[:7] + "0" * 12))
    unused, in_use, foreign = tmp_path / ("a" * 12), tmp_path / ("b" * 12), tmp_path / "another program's"
    for folder in unused, in_use, foreign:
        folder.mkdir()
    for folder in unused, foreign:
        os.utime(folder, (0, 0))
    run(tmp_path)
    assert [each.exists() for each in (outdated, unused, in_use, foreign)] == [False, False, True, True]
