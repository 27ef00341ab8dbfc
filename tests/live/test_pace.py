import pytest

from bot.live.frames import PolledFrame
from bot.live.pace import FIRST_BURST, LONGEST_BURST, NoEffectError, Pace
from bot.live.trusted_reader import _rest


def test_a_good_desktop_gets_full_speed():
    pace = Pace()
    for _ in range(100):
        pace.note(sent=10, lost=0, seconds=0.002)
    assert (pace.gap, pace.hold, pace.burst) == (0, 0, LONGEST_BURST)
    assert pace.patience < 0.1


def test_the_wait_for_a_slow_game_does_not_creep():
    pace, lag, look, reading = Pace(), 0.033, 0.0005, 0.002
    for _ in range(100):
        waited = look
        while waited < lag:
            waited += look + _rest(pace.soonest, PolledFrame(None, None, waited, waited))
        pace.note(sent=1, lost=0, seconds=waited + reading)
    assert waited < lag + 2 * look


def test_it_slows_until_clicks_arrive_and_recovers_afterwards():
    pace, losses = Pace(), []
    for _ in range(200):
        losses.append(7 if pace.gap < 0.005 else 0)  # as under a window manager that needs 5 ms a click
        pace.note(sent=10, lost=losses[-1], seconds=0.01)
    assert sum(losses[20:]) / (10 * 180) < 0.15
    for _ in range(200):
        pace.note(sent=10, lost=0, seconds=0.01)
    assert pace.gap == 0


def test_bursts_grow_only_while_every_click_shows():
    pace, bursts = Pace(), []
    for lost in *[0] * 10, 1, 0:
        pace.note(sent=10, lost=lost, seconds=0.01)
        bursts.append(pace.burst)
    assert [bursts[0], *bursts[-3:]] == [FIRST_BURST, LONGEST_BURST, 1, FIRST_BURST]


def test_a_slow_game_earns_patience():
    pace = Pace()
    pace.note(sent=10, lost=0, seconds=0.35)
    assert pace.patience > 0.7


@pytest.mark.parametrize("latency", [0.001, 0.2, 2.0])
@pytest.mark.parametrize("last_to_show", range(LONGEST_BURST))
def test_a_frozen_game_is_left_within_20_clicks_and_15_seconds(latency, last_to_show):
    pace = Pace()
    for _ in range(100):
        pace.note(sent=10, lost=0, seconds=latency)
    clicks, seconds, shown = 0, 0, last_to_show
    with pytest.raises(NoEffectError):
        while clicks < 100:
            clicks, seconds = clicks + pace.burst - shown, seconds + pace.patience
            pace.note(pace.burst, pace.burst - shown, pace.patience)
            shown = 0
    assert clicks <= 20
    assert 3 < seconds < 12
