import json
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import bot
from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position
from bot.board.rules import BoardSpec, Rule, Status, neighbours
from bot.solver.guess.first_click import chance_after_first_click
from bot.solver.moves import advise
from tests.needs import shared
from tests.solver.obvious import all_layouts, by_brute_force


def obvious_chances(position, doubled=None):
    """Each cell's chance of winning, by trying every way to play with no cleverness at all."""
    cells, rows = all_layouts(position)
    layouts = frozenset(
        frozenset(cell for cell, mine in zip(cells, row, strict=True) if mine) for row in rows
    )
    around = {cell: set(neighbours(cell, *position.tiles.shape)) for cell in cells}

    def parts(fitting, cell):
        by_number = {}
        for layout in fitting:
            if cell not in layout:
                by_number.setdefault(len(layout & around[cell]), set()).add(layout)
        return [frozenset(part) for part in by_number.values()]

    @cache
    def wins(fitting):
        if len(fitting) == 1:
            return 1 + (doubled in next(iter(fitting)))
        return max(sum(map(wins, after)) for cell in cells if (after := parts(fitting, cell)) != [fitting])

    total = sum(1 + (doubled in layout) for layout in layouts)
    return {cell: sum(map(wins, parts(layouts, cell))) / total for cell in cells}


def opened_until_stuck(position, rng):
    cells, rows = all_layouts(position)
    mined = np.zeros(position.tiles.shape, bool)
    mined[tuple(np.array(cells).T)] = rows[rng.integers(len(rows))]
    tiles = position.tiles.copy()
    while safe := [
        cell for cell, mine in by_brute_force(Position(tiles, position.mines)).items() if not mine
    ]:
        for cell in safe:
            tiles[cell] = Layout(mined).numbers[cell]
    return Position(tiles, position.mines)


def random_endgames(count):
    rng = np.random.default_rng(5)
    while count:
        layout = Layout(rng.permutation(18).reshape(3, 6) < rng.integers(4, 7))
        covered = layout.mined | (rng.random((3, 6)) < 0.5)
        if covered.sum() <= 13:
            position = Position(np.where(covered, 9, layout.numbers), layout.spec.mines)
            position = opened_until_stuck(position, rng)
            if position.status is Status.PLAYING:
                count -= 1
                yield position


@pytest.mark.parametrize(("rule", "doubled"), [("safe", None), ("xp", (0, 0))])
def test_the_search_agrees_with_trying_everything(rule, doubled):
    for position in random_endgames(80):
        chances, advice = obvious_chances(position, doubled), advise(position, rule)
        assert advice.win_chance == pytest.approx(max(chances.values())), position
        assert chances[advice.cell] == pytest.approx(advice.win_chance), position
        for candidate in advice.candidates:
            assert candidate.score == pytest.approx(chances[candidate.cell]), position


def small_boards():
    lines = shared("positions/optimal-small-boards.jsonl").read_text(encoding="utf-8").splitlines()
    return [(BoardSpec(row["width"], row["height"], row["mines"]), row) for row in map(json.loads, lines)]


@pytest.mark.slow
def test_every_first_click_of_the_reference_boards():
    for spec, row in small_boards():
        for click, wins in row["wins_by_first_click"].items():
            chance = chance_after_first_click(spec, Rule.SAFE, tuple(map(int, click.split(","))))
            assert chance * row["layouts"] == pytest.approx(wins), (spec, click)


@pytest.mark.slow
def test_strong_wins_the_optimum_over_all_layouts_of_tiny_boards():
    move_for = cache(bot.best_move)
    for spec, row in small_boards():
        if spec.cells > 16:
            continue
        start = Position.covered(spec.width, spec.height, spec.mines)
        first, wins = move_for(start), 0
        for mines in combinations(sorted(set(np.ndindex(spec.height, spec.width)) - {first}), spec.mines):
            game = Game(Layout([[(r, c) in mines for c in range(spec.width)] for r in range(spec.height)]))
            while not game.over:
                game.open(move_for(game.position))
            wins += game.status is Status.WON
        assert wins == row["best_wins"], spec
