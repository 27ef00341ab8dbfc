"""A person's records in Arbiter and WineMine, before and after a default `play`."""

import re
import subprocess
import time
from functools import partial
from pathlib import Path

from bot.live.devices import real_devices
from bot.play.options import PlayOptions
from bot.play.session import PlaySession
from bot.records.run_note import waiting_runs
from bot.vision.finder import find_boards
from scripts.real_games.arbiter import Arbiter, Comparison
from tests.command import command_line
from tests.windows import Stage, wait_for
from tests.wine import Wine, windows_path

_WINEMINE_KEY = r"HKCU\Software\Microsoft\WinMine"
_WRITTEN_AT_EXIT = "arbiter.dat", "diagnostics", "_debug_protocol_last.txt"
_SLOW_ENOUGH_TO_BEAT = 20  # clicks a second


def check_winemine(stage: Stage, games: int, kill: bool, from_linux: bool) -> list[Comparison]:
    stage.openbox()
    wine = stage.wine()
    values = {
        "Difficulty": 1,
        "Width": 16,
        "Height": 16,
        "Mines": 40,
        "Time1": 41,
        "Time2": 141,
        "Time3": 341,
    }
    for name, value in (values | {"Xpos": 100, "Ypos": 100}).items():
        wine.start("reg", "add", _WINEMINE_KEY, "/v", name, "/t", "REG_DWORD", "/d", value, "/f").wait()
    for level in 1, 2, 3:
        wine.start("reg", "add", _WINEMINE_KEY, "/v", f"Name{level}", "/d", "小明", "/f").wait()

    def records() -> list[str]:
        file = stage.folder / "records.reg"
        wine.start("reg", "export", _WINEMINE_KEY, windows_path(file), "/y").wait()
        return sorted(re.findall(r'"(?:Time|Name)\d"=.*', file.read_text("utf-16")))

    before = records()
    if from_linux:
        wine.shut_down()  # so that Wine's file holds them, and its server ends with the game
    game = wine.start("winemine")
    wait_for(lambda: find_boards(stage.screenshot()), "WineMine")
    _play(wine, games, kill, from_linux)
    _close(stage, "WineMine")
    game.wait(60)
    wait_for(lambda: not waiting_runs(), "the records to be put back")
    return list(zip(before, records(), strict=True))


def check_arbiter(stage: Stage, original: Path, games: int, kill: bool, from_linux: bool) -> list[Comparison]:
    """Her records are those of a slow run with `--keep-records`, in the same sitting."""
    game = Arbiter(stage, original)
    slow_win = PlayOptions(games=100, until_won=True, speed=_SLOW_ENOUGH_TO_BEAT, keep_records=True)
    with real_devices() as devices:
        PlaySession(slow_win, lambda _event: None, stage.folder / "hers.sqlite").run(devices)

    def files() -> dict[str, bytes]:
        paths = (
            path for path in game.folder.rglob("*") if path.is_file() and path.name not in _WRITTEN_AT_EXIT
        )
        scores = b"".join(re.findall(rb"(?m)^hs.*", (game.folder / "arbiter.dat").read_bytes()))
        return {str(path.relative_to(game.folder)): path.read_bytes() for path in paths} | {"scores": scores}

    for _window in range(3):  # a record's windows may open after the run has ended
        time.sleep(2)
        if not find_boards(stage.screenshot()):
            game.close_record_window()
    before = files()
    _play(game.wine, games, kill, from_linux)
    _close(stage, "Minesweeper Arbiter")
    wait_for(lambda: not waiting_runs(), "the records to be put back")
    time.sleep(3)
    after = files()
    print("Her files:", *sorted(before))
    return [((name, True), (name, before.get(name) == after.get(name))) for name in before | after]


def _play(wine: Wine, games: int, kill: bool, from_linux: bool) -> None:
    """With `kill`, the player is killed in the game after its second win."""
    arguments = "play", "--json", "--games", games
    pipe = subprocess.PIPE
    linux = partial(subprocess.Popen, command_line(*arguments), stdout=pipe, stderr=pipe, text=True)
    with linux() if from_linux else wine.running("-m", "bot", *arguments) as player:
        assert player.stdout
        assert player.stderr
        played = won = 0
        for line in player.stdout:
            played, won = played + 1, won + ('"won"' in line)
            if kill and won == 2:
                time.sleep(0.5)
                player.kill()
                break
        else:
            print(player.stderr.read())
    print(f"{played} games, {won} won")
    if not kill and played < games:
        raise RuntimeError("The run ended early.")
    if not won:
        raise RuntimeError("The bot won no game, so nothing was put to the test.")


def _close(stage: Stage, title: str) -> None:
    """As she would, with any dialog that the run has left open."""
    time.sleep(3)
    for _attempt in range(5):
        try:
            stage.xdotool("search", "--onlyvisible", "--name", f"^{title}")
        except subprocess.CalledProcessError:
            return
        stage.xdotool("search", "--onlyvisible", "--name", f"^{title}", "windowactivate", "sleep", 1)
        stage.xdotool("key", "Return", "sleep", 1, "key", "alt+F4", "sleep", 2)
