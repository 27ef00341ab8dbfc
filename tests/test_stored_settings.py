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


@pytest.mark.parametrize("content", [b'{"page": 3, "theme"', b"[1]", b"\xff\0"])
def test_damaged_settings_are_kept_and_told_of_once(home, content):
    (home / "app.json").write_bytes(content)
    assert saved_language() is None and not (home / "replaced").exists()
    settings = Settings()
    notice = settings.recover()
    settings.save()
    (kept,) = home.glob("replaced/*/app.json")
    assert kept.read_bytes() == content and str(kept) in notice
    assert Settings().recover() is None


@pytest.mark.parametrize("content", [b"{", b'{"version": 2, "page": 1}', b'{"version": 1, "page": "two"}'])
def test_settings_that_saving_would_spoil_are_first_kept(home, content):
    settings = Settings()
    (home / "app.json").write_bytes(content)
    settings.set("page", 2)
    settings.save()
    assert [file.read_bytes() for file in home.glob("replaced/*/*")] == [content]
    assert Settings().get("page", 0) == 2


def test_two_windows_keep_each_others_choices(home):
    first, second = Settings(), Settings()
    first.set("theme", "light")
    second.set("page", 1)
    first.save()
    second.save()
    assert (Settings().get("theme", ""), Settings().get("page", 0)) == ("light", 1)
    assert not (home / "replaced").exists()


def test_each_games_way_to_chord_is_remembered():
    assert chords_of("Minesweeper Arbiter ", "TMain").button is Button.BOTH
    assert not chords_of("Minesweeper", "pygame").possible
    assert chords_of("Mines", "other").possible
