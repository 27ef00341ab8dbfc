"""A stand-in process with the files of a real game. `scripts.real_games records` runs the real ones."""

import shutil
import subprocess
import sys

import pytest

from bot.board.position import Position
from bot.board.record import GameRecord, Result
from bot.desktop.base import Window
from bot.records import keeper, places, waiter
from bot.records.best_times import BestTimes, Win
from bot.records.keeper import RecordKeeper
from bot.records.run_note import RunNote, records_folder, waiting_runs
from tests import needs
from tests.windows import wait_for

SETTINGS = b"[GLOBALS]\r\nposMainX=%d\r\n[RECORDS]\r\nhsExpTime=%b\r\n[ENCRYPT]\r\ncsO=%b\r\n"
WINE_FILE = (
    'WINE REGISTRY Version 2\n\n[Software\\\\Microsoft\\\\WinMine] 1\n#time=1\n"Name1"="%s"\n"Name2"="%s"\n'
    '"Time1"=dword:%08x\n"Time2"=dword:%08x\n\n[Other] 1\n"Time1"=dword:00000001\n'
)
KILLED_PLAYER = """
import os, pathlib, sys
from bot.desktop.base import Window
from bot.records import keeper, places
folder = pathlib.Path(sys.argv[1])
places.program_of = lambda window: folder / "ms_arbiter.exe"
with keeper.RecordKeeper(Window(1, process=int(sys.argv[2]))) as kept, kept.playing():
    (folder / "stats.dat").write_bytes(b"hers,bot,")
    (folder / "bot.avf").touch()
    os._exit(9)
"""


@pytest.fixture
def game():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process
        process.kill()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "扫雷"
    (folder / "replays").mkdir(parents=True)
    (folder / "arbiter.dat").write_bytes(SETTINGS % (1, b"33,43", b"7"))
    (folder / "_autosave_template.txt").write_bytes(b"mode=3\r\n<time>\r\nPATH=replays\r\n")
    (folder / "stats.dat").write_bytes(b"hers,")
    (folder / "replays/hers.avf").write_bytes(b"replay")
    monkeypatch.setattr(places, "program_of", lambda window: folder / "ms_arbiter.exe")
    for module in keeper, waiter:
        monkeypatch.setattr(module, "start_waiter", lambda: None)
    return folder


def close(game):
    game.kill()
    game.wait()


def add(path, content):
    path.write_bytes(path.read_bytes() + content)


def bot_wins(game, folder, replay):
    board = Position.from_rows(["1."])
    record = GameRecord(start=board, final=board, result=Result.WON)
    with RecordKeeper(Window(1, process=game.pid)) as kept, kept.playing(record):
        add(folder / "stats.dat", b"bot,")
        (folder / replay).write_bytes(b"the bot's")


def test_her_games_before_between_and_after_two_runs_stay(game, folder):
    bot_wins(game, folder, "replays/bot.avf")
    add(folder / "stats.dat", b"between,")
    bot_wins(game, folder, "HI-SCORE bot.avf")
    add(folder / "stats.dat", b"after,")
    (folder / "replays/later.avf").touch()
    (folder / "arbiter.dat").write_bytes(SETTINGS % (2, b"2,84", b"9"))
    assert len(waiting_runs()) == 2
    close(game)
    waiter.recover()
    assert (folder / "stats.dat").read_bytes() == b"hers,between,after,"
    assert (folder / "arbiter.dat").read_bytes() == SETTINGS % (2, b"33,43", b"7")
    assert sorted(path.name for path in folder.rglob("*.avf")) == ["hers.avf", "later.avf"]
    assert len(list(records_folder().rglob("*bot.avf"))) == 2
    assert not waiting_runs()


def test_a_killed_players_results_are_taken_out_once_the_game_closes(game, folder):
    player = subprocess.run([sys.executable, "-c", KILLED_PLAYER, folder, str(game.pid)], cwd=needs.ROOT)
    assert player.returncode == 9
    assert (folder / "bot.avf").exists()
    close(game)
    wait_for(lambda: not waiting_runs(), "the waiter")
    assert (folder / "stats.dat").read_bytes() == b"hers,"
    assert not (folder / "bot.avf").exists()


@pytest.mark.parametrize(
    ("at_exit", "kept"),
    [
        (("bot", "Ann", 1, 90), ("Ann", "Ann", 41, 90)),
        (("bot", "Bea", 2, 80), ("Ann", "Bea", 41, 80)),  # she set a record at another level
        (("Bea", "Ann", 35, 90), ("Bea", "Ann", 35, 90)),  # no game of the bot's took so long
    ],
)
def test_only_the_bots_best_times_are_put_back(tmp_path, at_exit, kept):
    file, times = tmp_path / "user.reg", BestTimes(r"Software\Microsoft\winmine", str(tmp_path))
    file.write_text(WINE_FILE % ("Ann", "Ann", 41, 90), "ascii")
    before = times.read()
    file.write_text(WINE_FILE % at_exit, "ascii")
    times.put_back(before, [Win(1, 0, 2.3)])
    assert sorted(file.read_text("ascii").splitlines()) == sorted((WINE_FILE % kept).splitlines())


def test_a_stored_note_opens(tmp_path):
    shutil.copy(needs.FIXTURES / "settings/records-note-v1.json", tmp_path / "note.json")
    note = RunNote.load(tmp_path)
    assert (note.times_before["Time1"], note.wins) == ([41, 4], [Win(1, 0, 2.3)])
    note.save(tmp_path)
    assert RunNote.load(tmp_path) == note
