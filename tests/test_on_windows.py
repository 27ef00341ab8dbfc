"""The product on Windows Python, under Wine. These run in order, on one display and one Wine prefix."""

import json

import pytest

from tests.command import json_lines
from tests.windows import open_stage

pytestmark = [pytest.mark.wine, pytest.mark.slow]

# What differs by system: paths, encodings, SQLite, pictures, ctypes, and the player. Compiling is slow here.
FAST_TESTS = [
    "tests/board/test_layout.py",
    "tests/board/test_position.py",
    "tests/formats/test_text_format.py",
    "tests/cli/test_import.py::test_following_waits_for_a_half_written_file",
    "tests/desktop",
    "tests/games/test_log.py",
    "tests/play/test_session.py",
    "tests/live/test_known_games.py",
    "tests/live/test_stop.py",
    "tests/practice/test_controls.py",
    "tests/support/test_paths.py",
]
QUICKLY = "--strength", "fast", "--json"


@pytest.fixture(scope="module")
def shared_stage(tmp_path_factory):
    with open_stage(tmp_path_factory.mktemp("wine")) as stage:
        yield stage


@pytest.fixture(scope="module")
def wine(shared_stage):
    return shared_stage.wine()


@pytest.fixture
def game():
    """Takes a game's process, and ends it with the test."""
    started = []
    yield started.append
    for process in started:
        process.kill()
        process.wait()


def test_the_fast_tests_pass(wine):
    quick = "not window and not slow"
    result = wine.python("-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", quick, *FAST_TESTS)
    assert result.returncode == 0, result.stdout + result.stderr


def test_doctor_passes(wine):
    result = wine.python("-m", "bot", "doctor")
    assert result.returncode == 0, result.stdout + result.stderr
    assert "SendInput puts the pointer" in result.stdout
    assert "physical pixels on every monitor" in result.stdout


def test_the_demo_plays_a_real_window_through_pyautogui(wine):
    result = wine.python("-m", "bot", "demo", "--level", "beginner", "--input", "pyautogui", *QUICKLY)
    assert result.returncode == 0, result.stderr
    assert "in memory" not in result.stderr
    assert json_lines(result)[0]["result"] in ("won", "lost")


def test_pygame_minesweeper_is_played_until_escape(wine, shared_stage, game):
    game(wine.start_python("-m", "minesweeper", "expert"))
    with wine.running("-m", "bot", "play", "--games", 1000, "--wait", 240, *QUICKLY) as player:
        lines = [player.stdout.readline() for _ in range(3)]
        shared_stage.xdotool("key", "Escape")
        _, said = player.communicate(timeout=240)
    assert all(line and json.loads(line)["result"] != "aborted" for line in lines), said
    assert "taken as safe" not in said
    assert (player.returncode, "Stopped by Escape" in said) == (130, True), said


def test_winemines_best_time_dialogs_are_closed(wine, game):
    game(wine.winemine(9, 9, 10))
    result = wine.python("-m", "bot", "play", "--games", 4, "--wait", 240, *QUICKLY)
    assert result.returncode == 0, result.stderr
    assert len(json_lines(result)) == 4
