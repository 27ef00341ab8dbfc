"""Large, dense and tangled positions, where floats and work limits run out."""

from itertools import pairwise

import numpy as np
import pytest

from bot.board.layout import Layout
from bot.board.position import Position, Tile, cells_of, count_around
from bot.board.rules import neighbours
from bot.solver.analysis import analyze, mine_probabilities, safe_cells
from bot.solver.count.enumeration import Count, count_layouts
from bot.solver.field import Field, as_grid, load
from bot.solver.moves import advise
from tests.needs import SHARED


def fault(name):
    if not (path := SHARED / "faults" / name).exists():
        pytest.skip("../shared is not here")
    return path.read_text(encoding="utf-8").split()


def check(position, mined):
    """Every way in proves the same cells, and the layout bears them out."""
    analysis, to_play = analyze(position), safe_cells(position)
    assert not any(mined[cell] for cell in analysis.safe)
    assert all(mined[cell] for cell in analysis.mined)
    covered = analysis.probability[~position.opened]
    assert ((covered >= 0) & (covered <= 1)).all()
    assert set(to_play) <= analysis.safe
    assert bool(to_play) == bool(analysis.safe)
    return analysis


def dealt(mined, opened, shown=False):
    layout = Layout(mined)
    tiles = np.where(opened & ~mined, layout.numbers, np.where(shown & mined, Tile.MINE, Tile.COVERED))
    return Position(tiles, layout.spec.mines)


@pytest.mark.parametrize("seed", range(12))
def test_scattered_clues_prove_nothing_false(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(20, 60), rng.integers(20, 60)
    mined = rng.random(shape) < rng.uniform(0.2, 0.7)
    position = dealt(mined, rng.random(shape) < rng.uniform(0.2, 0.8))
    check(position if seed % 2 else position.with_mines(None), mined)


@pytest.mark.parametrize("seed", range(6))
def test_long_chains_of_clues_prove_nothing_false(seed):
    """Narrow enough to be counted, with more layouts than a float holds."""
    rng = np.random.default_rng(seed)
    mined = rng.random((rng.integers(30, 120), 255)) < rng.uniform(0.3, 0.6)
    opened = np.zeros_like(mined)
    opened[1::4, 1::2] = opened[3::8, -2] = opened[7::8, 1] = True
    mined &= ~opened
    position = dealt(mined, opened)
    check(position if seed % 2 else position.with_mines(None), mined)


def winding_chain(lanes=7):
    """Clues in a chain, each pair sharing up to three covered cells, and its mines.

    The shared cells hold 2, 0, 2... mines. Only the last clue rules out 1, 1, 1..., which has 10^400 ways.
    """
    clues = []
    for lane in range(lanes):
        cols = list(range(1, 255, 2))[:: -1 if lane % 2 else 1]
        clues += [(4 * lane + 1, col) for col in cols] + [(4 * lane + 3, cols[-1])]
    opened = np.zeros((4 * lanes + 1, 255), bool)
    opened[tuple(np.transpose(clues))] = True
    mined, covered, touching = ~opened, np.zeros_like(opened), count_around(opened)
    links = [[(0, 0), (1, 0), (2, 0)]]
    for pair in pairwise(clues):
        first, second = (set(neighbours(clue, *opened.shape)) for clue in pair)
        links.append(sorted(cell for cell in first & second if touching[cell] == 2))
    for index, link in enumerate(links):
        for place, cell in enumerate(link):
            covered[cell], mined[cell] = True, index % 2 == 0 and place < 2
    return dealt(mined, opened, shown=~covered), mined


def test_a_branch_that_overflows_and_then_dies_weighs_nothing():
    position, mined = winding_chain()
    field, count = load(Field.scratch(), position), Count.scratch()
    assert count_layouts(field, count)
    assert count.exact
    risks = count.risk[as_grid(field, count.frontier.group_of)]
    assert (risks[mined] > 0).all()
    assert not np.isnan(risks).any()
    check(position, mined)


def test_the_position_that_once_overflowed():
    position = Position.from_rows(fault("overflow.txt"))
    mined = np.array([[symbol == "*" for symbol in row] for row in fault("overflow-mines.txt")])
    check(position, mined)
    check(position.with_mines(int(mined.sum())), mined)


def test_every_way_in_proves_the_same_cells_of_a_tangled_position():
    header, *rows = fault("tangled.txt")
    position = Position.from_rows(rows, int(header.split("x")[2]))
    analysis, advice = analyze(position), advise(position)
    assert len(analysis.safe | analysis.mined) >= 12
    assert set(cells_of(mine_probabilities(position) == 0)) == analysis.safe
    assert analysis.safe >= set(safe_cells(position)) != set()
    assert advice.cell in analysis.safe
    assert not advice.guess
