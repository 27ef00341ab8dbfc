import shutil
from datetime import date
from itertools import islice

import numpy as np
import pytest

from bot.board.layout import Layout
from bot.board.patterns import Pattern
from bot.board.position import Position, cells_of
from bot.board.record import Action, Mode
from bot.games.log.game_log import GameLog
from bot.games.review.guesses import review
from bot.lab.generator import generate
from bot.practice.drill import TURNS, Drill, Origin, drill_for, easiest_safe_cell, turned
from bot.practice.drill_history import FILE_NAME, read_answers
from bot.practice.drill_session import DrillSession
from bot.practice.drill_sources import generated_drill, own_drills
from bot.practice.progress import weekly_progress
from bot.practice.recorded_game import RecordedGame
from bot.solver.analysis import analyze
from scripts.plain_solver import safe_cells
from tests.needs import FIXTURES
from tests.sample_games import recorded, scripted_game

DAY = 86_400


class Clock:
    now = 1_790_000_000.0

    def __call__(self):
        return self.now


def proven_by_sight(position):
    """By the independent solver, with a covered ring beyond each open side."""
    top, bottom, left, right = (side in position.open_sides for side in ("top", "bottom", "left", "right"))
    rows = ["." * left + row + "." * right for row in position.rows]
    ring = ["." * len(rows[0])]
    safe = {(row - top, col - left) for row, col in safe_cells(ring * top + rows + ring * bottom)}
    return safe & set(np.ndindex(position.tiles.shape))


def log_slow_game(seed):
    """She never errs, but takes five seconds wherever no single number helps."""
    board, clock = generate(16, 16, 50, seed=seed, needs="subtraction"), Clock()
    played = RecordedGame(board.layout.spec, Mode.NO_GUESS, clock)
    played.deal(board.layout)
    played.act(board.start, Action.OPEN)
    while not played.game.over:
        cell, pattern = easiest_safe_cell(played.position, analyze(played.position).safe)
        clock.now += 0.5 if pattern is Pattern.SINGLE else 5
        played.act(cell, Action.OPEN)
    with GameLog() as log:
        log.add(review(played.record("Ada"), board.layout))


def test_every_answer_is_proven_by_what_the_drill_shows():
    with GameLog() as log:
        for seed in range(25):
            log.add(review(recorded(*scripted_game(seed), player="Ada")))
    rng, own = np.random.default_rng(1), list(islice(own_drills("Ada"), 30))
    generated = [generated_drill(rng, has_safe_cell=bool(count % 2)) for count in range(20)]
    assert len(own) > 5 and [bool(drill.pattern) for drill in generated] == [False, True] * 10
    for drill in own + generated:
        shown = Drill(turned(drill.position, int(rng.integers(TURNS))), drill.origin)
        assert shown.key == drill.key and shown.analysis.mined >= set(cells_of(shown.position.flagged))
        if shown.position.mines is None:
            safe = proven_by_sight(shown.position)
            assert {cell for cell in np.ndindex(shown.position.tiles.shape) if shown.is_right(cell)} == safe
            assert shown.is_right(None) == (not safe)


def test_a_drill_that_needs_the_total_shows_it_and_the_whole_board():
    position = Position.from_rows(["1F.........", "..........."], mines=1)
    drill = drill_for(position, [(1, 10)], Origin.MISTAKE)
    assert (drill.pattern, drill.position.mines, drill.position.width) == (Pattern.MINE_COUNT, 1, 11)
    assert not drill.position.flagged.any()


def test_her_mistake_comes_first_and_soon_again_if_she_gets_it_wrong():
    layout, clock = Layout.from_rows(["*.*.", "....", "...."]), Clock()
    played = RecordedGame(layout.spec, Mode.STANDARD)
    played.deal(layout)
    for cell in (2, 0), (0, 0):
        played.act(cell, Action.OPEN)
    with GameLog() as log:
        log.add(review(played.record("Ada"), layout))
    session = DrillSession(None, 1, clock)
    mistake, other = session.next_drill(), session.next_drill()
    assert (mistake.origin, other.origin) == (Origin.MISTAKE, Origin.GENERATED)
    assert DrillSession("Bo", 1, clock).next_drill().origin is Origin.GENERATED
    session.record(mistake, False, 5)
    session.record(other, True, 5)
    clock.now += 120
    later = DrillSession(None, 1, clock)
    assert [drill.key for drill in later.due] == [mistake.key]
    again = later.next_drill()
    assert again.key == mistake.key and again.position != mistake.position
    clock.now += 30 * DAY
    assert len(later.due) == 2


def test_slow_patterns_become_drills_and_show_week_by_week():
    log_slow_game(1)
    session = DrillSession("Ada", 1)
    drill = session.next_drill()
    assert drill.origin is Origin.SLOW
    session.record(drill, True, 2.5)
    *earlier, week = weekly_progress("Ada", date.today())
    assert week.drills == {drill.pattern: (2.5, 1)} and not any(each.games or each.drills for each in earlier)
    assert week.games.pop(Pattern.SINGLE).seconds == pytest.approx(0.5, abs=0.1)
    assert max(each.seconds for each in week.games.values()) == pytest.approx(5, abs=0.1)


def test_a_version_1_history_opens_and_lines_that_cannot_be_read_are_left_alone(home):
    home.mkdir()
    path = shutil.copy(FIXTURES / "settings" / "drills-1.jsonl", home / FILE_NAME)
    assert [(each.right, each.pattern) for each in read_answers()] == [(False, "1-2-1"), (True, None)]
    path.write_bytes(before := path.read_bytes() + b'{"version": 2}\n\xff\n{"version": 1, "ti')
    session = DrillSession(None, 1, Clock())
    drill = session.next_drill()
    assert drill.origin is Origin.MISTAKE
    session.record(drill, True, 1)
    assert path.read_bytes().startswith(before) and len(read_answers()) == 3
