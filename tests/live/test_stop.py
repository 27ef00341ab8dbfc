import signal

import pytest

from bot.live import stop
from bot.live.stop import StopGuard, Stopped
from bot.practice.memory import MemoryMachine
from bot.practice.setup import Setup
from bot.support.geometry import Point


@pytest.fixture
def machine(monkeypatch):
    monkeypatch.setattr(stop, "_REST_SECONDS", 0.01)
    monkeypatch.setattr(stop, "_NUDGE_SECONDS", 60)
    return MemoryMachine(Setup())


def holding(machine, *aims):
    guard = StopGuard(machine)
    guard.take_mouse()
    for aim in aims:
        guard.expect(aim)
        machine.move(aim)
        guard.check()
    return guard


def test_the_bots_own_moves_do_not_stop_it_even_late_or_rounded(machine):
    guard = holding(machine, Point(200, 200), Point(300, 200))
    for point in Point(200, 200), Point(301, 201):
        machine.move(point)
        assert guard.check().point == point


def test_a_knock_is_forgiven_but_a_slow_drag_is_not(machine):
    guard = holding(machine, Point(200, 200))
    machine.move(Point(203, 200))
    guard.check()
    with pytest.raises(Stopped, match="mouse"):
        for x in range(204, 212):
            machine.move(Point(x, 200))
            guard.check()


def test_a_freed_mouse_may_move(machine):
    guard = holding(machine, Point(200, 200))
    guard.free_mouse()
    machine.move(Point(700, 500))
    assert guard.check().point == (700, 500)
    guard.take_mouse()
    assert guard.check().point == (700, 500)


def test_ctrl_c_waits_for_the_next_check(machine):
    guard, before = StopGuard(machine), signal.getsignal(signal.SIGINT)
    with guard.armed():
        signal.raise_signal(signal.SIGINT)
        with pytest.raises(Stopped, match=r"Ctrl\+C"):
            guard.pause(60)
    assert signal.getsignal(signal.SIGINT) is before
