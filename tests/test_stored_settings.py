"""What the app and `play` keep in the data folder opens in every later release."""

import shutil
from types import SimpleNamespace

import pytest

from bot.app.settings import Settings, saved_language
from bot.desktop.base import Button, Window
from bot.play.chords import Chords
from tests import needs


@pytest.fixture(autouse=True)
def _samples(home):
    home.mkdir()
    for name in "app", "chords":
        shutil.copy(needs.FIXTURES / "settings" / f"{name}-1.json", home / f"{name}.json")


def chords_of(title, kind):
    reader = SimpleNamespace(skin=SimpleNamespace(name="classic"))
    return Chords(SimpleNamespace(window=Window(1, title, kind), reader=reader), print)


def test_the_apps_choices_are_read():
    assert (Settings().get("page", 0), Settings().get("theme", ""), saved_language()) == (3, "dark", "zh")


def test_each_games_way_to_chord_is_remembered():
    assert chords_of("Minesweeper Arbiter ", "TMain").button is Button.BOTH
    assert not chords_of("Minesweeper", "pygame").possible
    assert chords_of("Mines", "other").possible
