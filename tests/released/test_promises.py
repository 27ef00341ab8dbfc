"""What the released user docs show still works. `commands.json` holds the released options and fields."""

import inspect
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import bot
from bot.cli import group
from tests.command import json_lines, sweepbot
from tests.needs import FIXTURES, ROOT

COMMANDS = json.loads(Path(__file__).with_name("commands.json").read_text(encoding="utf-8"))
REQUIRED = inspect.Parameter.empty
MOVE_ARGUMENTS = {"position": REQUIRED, "rule": "safe", "strength": "strong"}


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (bot.Position, {"tiles": REQUIRED, "mines": None}),
        (bot.Position.from_rows, {"rows": REQUIRED, "mines": None}),
        (bot.analyze, {"position": REQUIRED}),
        (bot.mine_probabilities, {"position": REQUIRED}),
        (bot.best_move, MOVE_ARGUMENTS),
        (bot.advise, MOVE_ARGUMENTS | {"compare": True}),
        (bot.read_screenshot, {"source": REQUIRED, "mines": None}),
    ],
)
def test_arguments_keep_their_names_places_and_defaults(function, arguments):
    now = [(name, each.default) for name, each in inspect.signature(function).parameters.items()]
    assert now[: len(arguments)] == list(arguments.items())
    assert all(default is not REQUIRED for _, default in now[len(arguments) :])


def test_the_functions_return_what_they_did():
    released = {"Position", "SweepbotError", "analyze", "best_move", "mine_probabilities", "read_screenshot"}
    assert released <= set(bot.__all__)
    position = bot.Position.from_rows(["121", ".FF"], mines=2)
    assert (position.rows, position.width, position.height, position.mines) == (["121", ".FF"], 3, 2, 2)
    assert (position.status, position.tiles.tolist()) == ("playing", [[1, 2, 1], [9, 10, 10]])
    found = bot.analyze(position)
    assert (found.safe, found.mined, found.wrong_flags) == ({(1, 1)}, {(1, 0), (1, 2)}, {(1, 1)})
    assert found.exact is True
    for probability in found.probability, bot.mine_probabilities(position):
        np.testing.assert_array_equal(probability, [[np.nan] * 3, [1, 0, 1]])
    assert bot.best_move(position) == (1, 1)
    advice = bot.advise(bot.Position.from_rows(["..", "11", "00"], mines=1))
    assert (advice.guess, advice.safety, advice.win_chance) == (True, 0.5, 0.5)
    assert isinstance(advice.reason, str)
    choice = advice.candidates[0]
    assert (choice.cell, choice.safety, choice.score) == (advice.cell, 0.5, 0.5)
    assert bot.advise(bot.Position.from_rows(["1!"])) is None


def test_a_reading_holds_what_it_did():
    label = json.loads((FIXTURES / "screenshots/winemine-playing.json").read_text(encoding="utf-8"))
    reading = bot.read_screenshot(FIXTURES / "screenshots/winemine-playing.png")
    assert (reading.position.rows, list(reading.grid)) == (label["rows"], label["grid"])
    assert (reading.status, reading.counter) == ("playing", label["counter"])
    assert (reading.skin, reading.doubtful) == ("winemine", ())


@pytest.mark.parametrize("command", COMMANDS["flags"])
def test_flags_keep_their_defaults_and_choices(command):
    now = {flag: each for each in group.sweepbot.commands[command].params for flag in each.opts}
    for flag, (default, *choices) in COMMANDS["flags"][command].items():
        if (command, flag) != ("demo", "--games"):  # a bare demo plays until it wins
            assert now[flag].to_info_dict()["default"] == default, flag
        assert set(choices) <= set(getattr(now[flag].type, "choices", ())), flag


@pytest.mark.slow
@pytest.mark.parametrize("line", COMMANDS["fields"], ids=lambda line: line.split()[0])
def test_json_keeps_its_fields(line, tmp_path, monkeypatch):
    log = shutil.copy(FIXTURES / "logs/version-1.sqlite", tmp_path)
    monkeypatch.chdir(ROOT)
    words = [log if word == "LOG" else word for word in line.split()]
    lines = json_lines(sweepbot(*words, "--json", env={"DISPLAY": None}))
    assert set(COMMANDS["fields"][line].split()) <= {field for each in lines for field in each}
