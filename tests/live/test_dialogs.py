"""Which window is the game's dialog, in a program whose windows all have one hidden owner."""

from types import SimpleNamespace

import pytest

from bot.desktop.base import Window
from bot.live import dialogs
from bot.practice.memory import MemoryMachine
from bot.practice.setup import Setup
from bot.support.geometry import Box

GAME, OTHER, HIDDEN = 1, 2, 3
OVER, BESIDE = Box(150, 150, 200, 100), Box(900, 150, 200, 100)


class TwoWindows(MemoryMachine):
    """The game keeps the keyboard."""

    other = owner = None

    def windows_above(self, window):
        return [OTHER] if self.other else []

    def box_of(self, window):
        return self.other if window == OTHER else self.box

    def window_at(self, point):
        return OTHER if self.other and self.other.contains(point) else GAME

    def describe(self, window):
        return Window(window, owner={GAME: HIDDEN, OTHER: self.owner}.get(window))


@pytest.mark.parametrize(
    ("box", "owner", "is_known", "has_ended", "is_dialog"),
    [
        (OVER, HIDDEN, True, True, True),
        (BESIDE, HIDDEN, True, True, False),
        (OVER, None, True, True, False),
        (OVER, HIDDEN, False, True, False),
        (OVER, HIDDEN, True, False, False),
    ],
)
def test_one_that_does_not_take_the_keyboard(monkeypatch, box, owner, is_known, has_ended, is_dialog):
    monkeypatch.setattr(dialogs, "is_game_program", lambda _window: is_known)
    desktop = TwoWindows(Setup())
    locator = SimpleNamespace(screen=desktop, desktop=desktop, report=print)
    watched = dialogs.Dialogs(locator, SimpleNamespace(stop=None), desktop.describe(GAME))
    if has_ended:
        watched.note_game_ending()
    desktop.other, desktop.owner = box, owner
    assert bool(watched.front()) == is_dialog
