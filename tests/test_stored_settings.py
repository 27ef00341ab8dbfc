"""What the app and `play` keep in the data folder opens in every later release."""

import shutil
from types import SimpleNamespace

import pytest

from bot.app.settings import Settings, saved_language
from bot.desktop.base import Button, Window
from bot.live.look_store import load_looks
from bot.play.chords import Chords
from bot.play.restart_store import keep_shown_button, shown_button
from tests import needs


@pytest.fixture(autouse=True)
def _samples(home):
    home.mkdir()
    for name in "app", "chords", "restarts":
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


def test_a_restart_button_that_the_user_showed_is_remembered():
    reader = SimpleNamespace(lattice=SimpleNamespace(size="9x9"))
    first, second = (
        SimpleNamespace(window=Window(1, title, "Chromium"), reader=reader, pitch=24)
        for title in ("Mines 12", "Another")
    )
    keep_shown_button(second, (1.0, 2.0))
    assert (shown_button(first), shown_button(second)) == ((4.5, -1.5), (1.0, 2.0))


def test_a_kept_look_is_read_and_a_damaged_one_holds_nothing(home):
    sample = needs.FIXTURES / "settings" / "look-1.json"
    looks = load_looks(sample)
    assert (looks.mines, [look.tile for look in looks.meaning(0, 1, 2)]) == (11, [0, 1, 2])
    (home / "cut.json").write_bytes(sample.read_bytes().replace(b"[0,1,2]", b"[0,1]"))
    assert load_looks(home / "cut.json").meaning(0, 1) == load_looks(home / "none.json").meaning(0, 1) == []
