"""Nothing is lost: kills, full disks, two writers, and files that are not ours."""

import pickle
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from bot.games.log.database import VERSION, LogError
from bot.games.log.game_log import GameLog
from bot.games.review.guesses import review
from tests.needs import ROOT
from tests.sample_games import recorded, scripted_game

# Adds one game again and again, and prints each id as soon as `add` has returned it.
WRITER = """
import os, pickle, sys
from pathlib import Path
from bot.support.errors import SweepbotError
from bot.games.log.game_log import GameLog
path, count = Path(sys.argv[1]), int(sys.argv[2])
game = pickle.loads(path.with_suffix(".pickle").read_bytes())
print("ready", flush=True)
sys.stdin.readline()
{before}
try:
    with GameLog(path) as log:
        for _ in range(count):
            print(log.add(game), flush=True)
except SweepbotError as error:
    sys.exit(str(error))
"""
# With a cache of one page, half of the game is in the file itself when the writer dies.
DIE_HALF_WAY = """
insert = GameLog._insert
def die(log, table, row):
    if table != "guesses":
        return insert(log, table, row)
    log._connection.execute("PRAGMA cache_size = 1")
    log._connection.execute("UPDATE replays SET moves = zeroblob(100000)")
    os._exit(9)
GameLog._insert = die
"""


@pytest.fixture(scope="module")
def game():
    return next(game for seed in range(99) if (game := review(recorded(*scripted_game(seed)))).guesses)


@pytest.fixture
def path(tmp_path, game):
    (tmp_path / "日志 #1%.pickle").write_bytes(pickle.dumps(game))
    return tmp_path / "日志 #1%.sqlite"


def fill(path, game, count):
    with GameLog(path) as log:
        for _ in range(count):
            log.add(game)


def start_writers(path, count, writers=1, before=""):
    """They all begin at the same moment."""
    command = [sys.executable, "-c", WRITER.format(before=before), str(path), str(count)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    processes = [
        subprocess.Popen(command, cwd=ROOT, text=True, errors="replace", **pipes) for _ in range(writers)
    ]
    for process in processes:
        assert process.stdout.readline() == "ready\n"
    for process in processes:
        print(file=process.stdin, flush=True)
    return processes


def whole_games(path, game):
    with GameLog(path, writing=False) as log:
        ids = [game_id for (game_id,) in log.query("SELECT id FROM games ORDER BY id")]
        assert all(log.game(game_id) == game for game_id in ids)
        assert log.query("SELECT count(*) FROM replays") == [(len(ids),)]
    return ids


def test_a_killed_writer_loses_no_game_that_it_had_finished(path, game):
    for round_number in range(5):
        [writer] = start_writers(path, 10**6)
        first = writer.stdout.readline()
        time.sleep(0.003 * round_number)
        writer.kill()
        acknowledged = [int(word) for word in (first + writer.stdout.read()).split()]
        writer.communicate()
        assert whole_games(path, game)[: acknowledged[-1]] == list(range(1, acknowledged[-1] + 1))


def test_a_game_that_was_half_written_is_rolled_back_by_the_next_reader(path, game):
    fill(path, game, 3)
    before = path.read_bytes()
    [writer] = start_writers(path, 1, before=DIE_HALF_WAY)
    writer.communicate()
    assert writer.returncode == 9 and path.read_bytes() != before
    assert whole_games(path, game) == [1, 2, 3]


@pytest.mark.skipif(not hasattr(signal, "SIGXFSZ"), reason="needs a limit on file size")
@pytest.mark.parametrize("limit", [1000, 100_000])
def test_a_full_disk_is_a_clear_error_and_keeps_every_earlier_game(path, game, limit):
    cap = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))"
    [writer] = start_writers(path, 10**6, before=cap)
    output, errors = writer.communicate()
    assert "disk may be full" in errors and "Traceback" not in errors
    acknowledged = [int(word) for word in output.split()]
    assert bool(acknowledged) == (limit > 1000)
    assert whole_games(path, game) == acknowledged
    fill(path, game, 1)
    assert len(whole_games(path, game)) == len(acknowledged) + 1


def test_writers_share_a_log_from_its_creation_on(path, game):
    outputs = [writer.communicate() for writer in start_writers(path, 40, writers=3)]
    assert [errors for _, errors in outputs] == [""] * 3
    ids = sorted(int(word) for output, _ in outputs for word in output.split())
    assert ids == whole_games(path, game) == list(range(1, 121))


def test_opening_the_log_again_keeps_the_lock_of_a_write_under_way(path, game):
    fill(path, game, 1)
    intruder = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with GameLog(path) as log, log.transaction():
        log.add(game)
        with GameLog(path, writing=False):
            pass
        result = subprocess.run([sys.executable, "-c", intruder, path], capture_output=True, text=True)
    assert "database is locked" in result.stderr


def test_a_writer_that_died_with_only_the_header_written_is_rolled_back(path, game):
    fill(path, game, 3)
    size = path.stat().st_size
    [writer] = start_writers(path, 1, before=DIE_HALF_WAY)
    writer.communicate()
    overwrite(path, 28, (10 * size).to_bytes(4, "big"))  # the page count, as a commit would begin
    assert whole_games(path, game) == [1, 2, 3]


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def overwrite(path, start, content):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(content)


def make_foreign(path):
    path.unlink()
    run_sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE games (name); PRAGMA user_version = 1")


@pytest.mark.parametrize("writing", [True, False])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b"my notes"), "not a sweepbot log"),
        (lambda path: path.write_bytes(path.read_bytes()[:50]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "damaged"),
        (lambda path: overwrite(path, 100, b"\xff" * 500), "damaged"),
        (lambda path: overwrite(path, 4096 * 4, b"\xff" * 4096), "damaged"),
        (lambda path: run_sql(path, "DROP TABLE guesses"), "damaged"),
        (make_foreign, "another program's database"),
        (lambda path: run_sql(path, f"PRAGMA user_version = {VERSION + 1}"), "newer sweepbot"),
    ],
    ids=["text", "cut header", "cut short", "bad schema", "bad page", "no table", "foreign", "newer"],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_untouched(path, game, spoil, message, writing):
    fill(path, game, 10)
    spoil(path)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(LogError, match=message):
        GameLog(path, writing=writing)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


@pytest.mark.parametrize(
    "change",
    ["replays SET moves = x'00'", "replays SET final = '1'", "guesses SET row = 99", "games SET rule = 5"],
)
def test_a_game_with_a_spoiled_value_is_a_clear_error(path, game, change):
    fill(path, game, 1)
    run_sql(path, f"UPDATE {change}")
    with GameLog(path, writing=False) as log, pytest.raises(LogError, match="damaged"):
        log.game(1)


def test_reading_makes_and_changes_no_file(path, home):
    path.touch()
    for name in None, path:
        with GameLog(name, writing=False) as log:
            assert log.query("SELECT * FROM games") == []
    assert not home.exists() and path.stat().st_size == 0


def test_a_place_that_cannot_hold_a_log_is_a_clear_error(path):
    with pytest.raises(LogError, match="no log at"):
        GameLog(path, writing=False)
    with pytest.raises(LogError, match="not a file"):
        GameLog(path.parent)
    with pytest.raises(LogError, match="Cannot open"):
        GameLog(path.with_suffix(".pickle") / "games.sqlite")
