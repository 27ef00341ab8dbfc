"""The whole loop, from pixels to clicks, on the built-in game in memory."""

import subprocess
import sys
from pathlib import Path
from threading import Thread
from time import perf_counter

import pytest

from bot.board.position import Tile
from bot.board.record import Action
from bot.board.rules import Rule
from bot.games.log.game_log import GameLog
from bot.live import pace, trusted_reader
from bot.live.events import BoardFound, GameFinished, Guessed, PlayEnded, PositionSeen
from bot.live.locator import BoardLostError
from bot.live.pace import NoEffectError
from bot.live.stop import Stopped
from bot.practice.controls import GameControls
from bot.practice.memory import MemoryMachine
from bot.solver.moves import best_move
from bot.support.errors import BadInputError, SweepbotError
from bot.support.geometry import Box
from bot.support.images import load_image
from tests import needs
from tests.live.machines import Run

# No guess is needed once the bottom right is open.
OPEN_FIELD = ["*.*......", *["........."] * 3, "....*....", *["........."] * 4]
# It must guess, and by then it has met more than one mine.
WALLED_CORNER = ["*.*......", "..*......", "***......", *["........."] * 6]
SMALL = {"width": 9, "height": 9, "mines": 3}


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(trusted_reader, "_STILL_SECONDS", 0.05)
    monkeypatch.setattr(pace, "_MOST_PATIENCE", 0.02)


def test_the_record_is_what_the_game_received(tmp_path):
    run = Run(tmp_path, width=30, height=16, mines=99).play(games=12)
    run.assert_true_and_clean()
    assert set(run.results) == {"won", "lost"}
    reviews = [event.game for event in run.reported(GameFinished)]
    for record, reviewed, game in zip(run.records, reviews, run.truth.games, strict=True):
        assert [move.cell for move in record.moves] == [click.cell for click in game.clicks]
        assert {move.action for move in record.moves} == {Action.OPEN}
        assert (record.start.mines, record.start.total.source, record.skin) == (99, "counter", "classic")
        assert reviewed.layout == game.layout
        assert reviewed.needless_guesses == 0
        assert all(guess.cell == best_move(guess.position, strength="fast") for guess in reviewed.guesses)


def test_events_give_the_board_each_position_each_guess_and_each_logged_game(tmp_path):
    run = Run(tmp_path, mines=55).play(games=3)
    [found], finished = run.reported(BoardFound), run.reported(GameFinished)
    assert found.box == run.controls.painter.grid.moved(run.machine.box.x, run.machine.box.y)
    assert {record.final for record in run.records} < {seen.position for seen in run.reported(PositionSeen)}
    guessed = [event.advice.cell for event in run.reported(Guessed) if event.advice.reason]
    assert guessed == [guess.cell for event in finished for guess in event.game.guesses] != []
    with GameLog(tmp_path / "log.sqlite") as log:
        assert [log.game(event.log_id).record.result for event in finished] == run.results
    assert isinstance(run.events[-1], PlayEnded)


def test_a_call_from_another_thread_stops_it_and_the_game_is_logged(tmp_path):
    class StoppedMidway(MemoryMachine):
        def press(self, point, button):
            super().press(point, button)
            stopper = Thread(target=run.session.stop)
            stopper.start()
            stopper.join()

    run = Run(tmp_path, StoppedMidway, mines=60)
    with pytest.raises(Stopped):
        run.play(games=5)
    assert (run.results, len(run.truth.games[0].clicks)) == (["aborted"], 1)


@pytest.mark.parametrize(("counter", "rows"), [(999, OPEN_FIELD), (1, OPEN_FIELD), (1, WALLED_CORNER)])
def test_a_counter_that_cannot_be_the_total_is_dropped_with_a_notice(tmp_path, monkeypatch, counter, rows):
    monkeypatch.setattr(GameControls, "counter", counter)
    run = Run(tmp_path, **SMALL)
    run.deal(rows, opened=[(8, 8)])
    [record] = run.play().records
    assert record.result != "aborted"
    assert record.start.mines == ("".join(rows).count("*") if record.result == "won" else None)
    assert sum(f"counter gives {counter}," in notice for notice in run.notices) == 1


def test_the_last_game_stays_on_screen_and_the_next_run_restarts_it_uncounted(tmp_path):
    run = Run(tmp_path).play()
    assert run.controls.game.over
    run.play().assert_true_and_clean()
    assert len(run.records) == 2


def test_no_click_follows_the_winning_one(tmp_path):
    class Watchful(MemoryMachine):
        def press(self, point, button):
            assert not (self.controls.game.over and self.controls.painter.cell_at(self._in_window(point)))
            super().press(point, button)

    assert Run(tmp_path, Watchful, mines=40).play(games=15).results.count("won") > 5


def test_flags_go_only_on_mines(tmp_path):
    run = Run(tmp_path).play(games=3, flags=True)
    run.assert_true_and_clean()
    flags = [game.layout.mined[c.cell] for game in run.truth.games for c in game.clicks if c.action == "flag"]
    assert flags
    assert all(flags)


def test_it_joins_a_game_and_lifts_wrong_flags(tmp_path, impatient):
    run = Run(tmp_path, **SMALL)
    run.deal(OPEN_FIELD, flagged=[(0, 1), (7, 2), (4, 4)], opened=[(8, 8)])
    [record] = run.play().records
    assert (record.result, record.joined_midway, record.start.mines) == ("won", True, 3)
    assert {move.cell for move in record.moves if move.action is Action.FLAG} == {(0, 1), (7, 2)}


@pytest.mark.parametrize(
    ("title", "given", "rule"),
    [
        ("anything", None, "safe"),
        ("扫雷", None, "xp"),
        ("Pygame - Minesweeper", None, "opening"),
        ("Minesweeper Arbiter ", None, "safe"),
        ("扫雷", Rule.OPENING, "opening"),
    ],
)
def test_the_first_click_suits_the_rule(tmp_path, title, given, rule):
    run = Run(tmp_path, title=title).play(rule=given)
    row, col = run.records[0].moves[0].cell
    assert run.records[0].rule == rule
    assert ({row, col} <= {0, 15}) == (rule != "opening")
    assert (row, col) != (0, 0) or "Arbiter" in title


def test_the_restart_key_is_used_when_given(tmp_path):
    class Faceless(MemoryMachine):
        def press(self, point, button):
            assert self.controls.painter.cell_at(self._in_window(point)), "a click on the face"
            super().press(point, button)

    Run(tmp_path, Faceless).play(games=2, restart_key=("f2",)).assert_true_and_clean()


def test_a_wrong_restart_key_ends_the_run_with_advice(tmp_path, impatient):
    run = Run(tmp_path)
    with pytest.raises(NoEffectError, match="will not restart"):
        run.play(games=2, restart_key=("f3",))
    assert len(run.records) == 1


def test_a_given_total_that_is_wrong_costs_no_game(tmp_path):
    run = Run(tmp_path, **SMALL)
    run.deal(OPEN_FIELD, opened=[(8, 8)])
    [record] = run.play(mines=2).records
    assert (record.result, record.start.mines) == ("won", 3)


def test_a_counter_that_has_lost_count_of_a_flag_proves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(GameControls, "counter", 9)
    run = Run(tmp_path, width=9, height=9, mines=10)
    # With 9 mines in all, the corner that no number touches would pass for safe.
    run.deal(["**.......", "**.......", *["........."] * 5, "......*..", "***...**."], opened=[(4, 4)])
    run.play().assert_true_and_clean()
    assert run.records[0].start.mines != 9
    assert any("counter gives 9" in notice for notice in run.notices)


def test_a_tile_stuck_down_is_clicked_again_and_never_taken_for_a_zero(tmp_path, impatient):
    class LosesReleases(MemoryMachine):
        releases = 0

        def release(self, point, button):
            self.releases += 1
            if self.releases in (1, 2, 4):
                self._pointer = self._pointer._replace(pressed=False)
            else:
                super().release(point, button)

    run = Run(tmp_path, LosesReleases).play()
    run.assert_true_and_clean()
    assert run.records[0].lost_clicks >= 2


def test_a_game_that_samples_the_button_is_given_longer_presses(tmp_path, impatient):
    class IgnoresTaps(MemoryMachine):
        def click(self, point, button):
            self.move(point)

    run = Run(tmp_path, IgnoresTaps, **SMALL)
    run.deal(OPEN_FIELD, opened=[(8, 8)])
    assert run.play().results == ["won"]


def test_a_screen_that_lags_is_waited_for_and_not_clicked_twice_over(tmp_path, monkeypatch):
    monkeypatch.setattr(pace, "_FIRST_LATENCY", 0.001)

    class Lags(MemoryMachine):
        """Each click reaches the game a tenth of a second late."""

        queue = ()

        def click(self, point, button):
            self.move(point)
            self.queue = (*self.queue, (perf_counter() + 0.1, point, button))

        def press(self, point, button):
            self.click(point, button)

        def release(self, point, button):
            pass

        def grab(self, box):
            while self.queue and self.queue[0][0] < perf_counter():
                (_, point, button), *self.queue = self.queue
                super().press(point, button)
                super().release(point, button)
            return super().grab(box)

    run = Run(tmp_path, Lags, mines=35).play()
    run.assert_true_and_clean()
    assert run.records[0].lost_clicks <= 6 < len(run.records[0].moves)


def test_dead_clicks_end_the_run_within_twenty_and_save_the_frame(tmp_path, impatient):
    class Freezes(MemoryMachine):
        clicks = 0

        def press(self, point, button):
            self.clicks += 1
            if self.clicks <= 15:
                super().press(point, button)

    run = Run(tmp_path, Freezes)
    with pytest.raises(NoEffectError, match="the game is frozen"):
        run.play(games=5)
    assert run.machine.clicks - 15 <= 20
    assert run.results == ["aborted"]
    assert "no effect" in run.records[0].reason
    assert load_image(Path(run.notices[-2].partition("saved as ")[2])).shape[1] == run.machine.box.width


@pytest.mark.parametrize(
    ("meddle", "reason"),
    [
        (lambda controls: controls.restart(), "restarted"),
        (
            lambda controls: controls.game.tiles.__setitem__(controls.game.tiles == 0, Tile.COVERED),
            "has changed",
        ),
    ],
)
def test_a_board_that_changes_is_aborted_and_the_next_is_played(tmp_path, impatient, meddle, reason):
    class Meddled(MemoryMachine):
        meddled = False

        def grab(self, box):
            if len(getattr(self, "clicked", ())) > 8 and not self.meddled:
                self.meddled = True
                meddle(self.controls)
            return super().grab(box)

        def press(self, point, button):
            self.clicked = [*getattr(self, "clicked", ()), point]
            super().press(point, button)

    run = Run(tmp_path, Meddled).play(games=2)
    assert run.results == ["aborted", run.truth.games[-1].status]
    assert reason in run.records[0].reason


def test_a_board_at_negative_coordinates_is_played(tmp_path):
    Run(tmp_path, x=-1700, y=-300).play(games=2).assert_true_and_clean()


def test_a_board_at_the_edge_of_the_screen_is_refused(tmp_path):
    class Clipped(MemoryMachine):
        def bounds(self):
            return self.box._replace(width=self.controls.painter.grid.x + 9 * 16)

    run = Run(tmp_path, Clipped)
    with pytest.raises(BoardLostError, match="screen"):
        run.play(wait=0)
    assert run.truth.games == []


def test_a_region_off_the_desktop_is_refused(tmp_path):
    with pytest.raises(BadInputError, match="outside the desktop"):
        Run(tmp_path).play(region=Box(5000, 0, 100, 100))


def test_a_grid_of_an_unknown_look_in_an_unnamed_window_is_left_alone(tmp_path):
    class Unknown(MemoryMachine):
        def grab(self, box):
            pixels = super().grab(box)
            pixels[:] = 40, 10, 90, 255
            pixels[40:281, 40:281] = 200, 30, 200, 255
            pixels[40:281:24, 40:281] = pixels[40:281, 40:281:24] = 255
            return pixels

    with pytest.raises(BoardLostError, match="not named as a game, give --region"):
        Run(tmp_path, Unknown, title="Untitled").play(wait=0)


def test_a_window_that_the_system_shields_is_never_clicked(tmp_path):
    class Shielded(MemoryMachine):
        def check_reachable(self, window):
            raise SweepbotError("administrator")

    run = Run(tmp_path, Shielded)
    with pytest.raises(SweepbotError, match="administrator"):
        run.play()
    assert run.truth.games == []


def test_speed_spaces_the_clicks(tmp_path):
    run = Run(tmp_path, **SMALL).play(speed=25, games=2)
    times = [click.time for game in run.truth.games for click in game.clicks]
    assert (times[-1] - times[0]) / (len(times) - 1) > 0.9 / 25


@pytest.mark.slow
@pytest.mark.parametrize("strength", ["fast", "strong"])
def test_nothing_compiles_once_a_game_has_begun(tmp_path, strength):
    script = f"""
import pathlib, numba
from bot.play.session import compile_player
from bot.games.review.guesses import review
from tests.live.machines import Run
compile_player({strength!r})
def refuse(dispatcher, *_):
    raise AssertionError(dispatcher)
numba.core.dispatcher.Dispatcher._compile_for_args = refuse
for setup in dict(mines=45), dict(width=9, height=9, mines=10):
    run = Run(pathlib.Path({str(tmp_path)!r}), **setup).play(games=5, strength={strength!r})
    for record in run.play(games=2, strength={strength!r}, flags=True, mines=setup["mines"]).records:
        review(record)
"""
    result = subprocess.run([sys.executable, "-c", script], cwd=needs.ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
