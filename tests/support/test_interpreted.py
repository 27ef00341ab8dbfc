"""A kernel gives the same result, to the last bit, as plain Python and compiled."""

import math
import random
import sys
from contextlib import ExitStack, contextmanager
from functools import partial
from unittest.mock import Mock

import pytest
from numba.core.dispatcher import Dispatcher

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position
from bot.board.record import GameRecord, Move, Result
from bot.board.rules import Rule, Status, Strength, Style
from bot.games.review.guesses import review
from bot.report.game.fields import game_fields
from bot.solver.analysis import analyze
from bot.solver.explain.dead_guesses import dead_groups
from bot.solver.explain.steps import explain
from bot.solver.moves import advise
from bot.solver.next_clicks import proven_presses
from bot.support.compiling import background_compile, interpreted
from bot.support.compiling import kernels as compiled


@contextmanager
def as_plain_python(monkeypatch):
    """A kernel that is loaded never asks how to run, so each is replaced where it is called."""
    with monkeypatch.context() as patch:
        for module in [module for name, module in sys.modules.items() if name.startswith("bot.")]:
            for name, value in list(vars(module).items()):
                if isinstance(value, Dispatcher):
                    stand_in = partial(interpreted.run, value.py_func)
                    stand_in.py_func = value.py_func
                    patch.setattr(module, name, stand_in)
        yield


def played(width, height, mines, seed):
    """A game's record, and its positions that need a guess with a few that do not."""
    mined, rng = set(random.Random(seed).sample(range(1, width * height), mines)), random.Random(seed)
    rows = ["".join(".*"[row * width + col in mined] for col in range(width)) for row in range(height)]
    game, moves, positions = Game(Layout.from_rows(rows)), [], []
    start, cells = game.position, [(0, 0)]
    while True:
        for cell in cells:
            if not (game.over or game.position.opened[cell]):
                game.open(cell)
                moves.append(Move(cell))
        if game.over:
            result = Result.WON if game.position.status is Status.WON else Result.LOST
            return GameRecord(start=start, final=game.position, moves=moves, result=result), positions
        safe = sorted(analyze(game.position).safe)
        if not safe or rng.random() < 0.1:
            positions.append(game.position)
        cells = safe or [advise(game.position).cell]


def answers(position, rule, strength):
    analysis = analyze(position)
    return (
        analysis.probability.tobytes(),
        advise(position, rule, strength),
        [proven_presses(position, style) for style in Style],
        [(step.stage, step.safe, step.mined) for step in explain(position, analysis)],
        list(dead_groups(position)),
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("board", [(30, 16, 99), (9, 9, 20), (16, 16, 20), (5, 4, 6)])
def test_plain_python_gives_what_compiled_code_gives(monkeypatch, board, seed):
    record, positions = played(*board, seed)
    positions += [position.with_mines(None) for position in positions[:1]]
    settings = list(Rule)[seed % len(Rule)], Strength.FAST if seed == 2 else Strength.STRONG

    def results():
        return [answers(position, *settings) for position in positions], game_fields(review(record))

    expected = results()
    with as_plain_python(monkeypatch):
        assert results() == expected


@pytest.mark.parametrize("bits", [0, 1, -1, 2**63 - 1, -(2**63)])
def test_a_hash_wraps_round(bits):
    assert interpreted.run(compiled.scramble.py_func, bits) == compiled.scramble(bits)


def edges(zero):
    return 1 / zero, -1 / zero, math.floor(zero) // 0


def test_a_division_by_zero_is_no_error():
    assert interpreted.run(edges, 0.0) == (math.inf, -math.inf, 0)


def test_a_job_that_is_too_slow_starts_again_compiled(monkeypatch):
    position = Position.from_rows(["1..", "...", "..."], mines=3)
    expected = advise(position)
    monkeypatch.setattr(compiled, "_PATIENCE_SECONDS", -1)
    with ExitStack() as plain:
        plain.enter_context(as_plain_python(monkeypatch))
        give_up = Mock(side_effect=lambda _: plain.close())
        monkeypatch.setattr(background_compile, "allow", give_up)
        assert advise(position) == expected
    give_up.assert_called_once_with(None)
