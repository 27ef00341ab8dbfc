"""The fewest presses of a board whose mines are known."""

import numpy as np
import pytest

from bot.board.layout import Layout
from bot.board.measures import zini
from bot.board.position import cells_of
from bot.board.rules import BoardSpec, Level, neighbours
from bot.lab.efficiency import efficient_path
from bot.lab.fewest_clicks.annealing import good_chords
from bot.lab.fewest_clicks.choices import chord_choices
from bot.lab.fewest_clicks.path import best_path, presses_for
from bot.lab.study import uniform_layout
from scripts.best_clicks_check import wins


def layouts(spec, count):
    rng = np.random.default_rng(4)
    return [uniform_layout(spec, rng) for _ in range(count)]


def fewest_by_trying_all(layout):
    """Breadth first, over what is opened and flagged."""
    safe, mines = frozenset(cells_of(~layout.mined)), frozenset(cells_of(layout.mined))
    around = {cell: set(neighbours(cell, *layout.mined.shape)) for cell in safe}
    shows = {cell: {cell} for cell in safe}
    for cell in [*safe] * len(safe):
        shows[cell] = shows[cell].union(*(around[each] for each in shows[cell] if not layout.numbers[each]))
    states, presses = {frozenset()}, 0
    while not any(safe <= state for state in states):
        following = {state | shows.get(cell, {cell}) for state in states for cell in (safe | mines) - state}
        for state in states:
            ready = (cell for cell in state & safe if around[cell] & mines <= state)
            following |= {state.union(*(shows[near] for near in around[cell] & safe)) for cell in ready}
        states, presses = following, presses + 1
    return presses


@pytest.mark.parametrize(
    "spec", [BoardSpec(4, 4, 3), BoardSpec(5, 3, 3), BoardSpec(6, 2, 2), BoardSpec(7, 1, 2)]
)
def test_no_sequence_of_presses_is_shorter(spec):
    for layout in layouts(spec, 10):
        path = best_path(layout)
        assert path.exact
        assert wins(layout, path.presses)
        assert len(path.presses) == fewest_by_trying_all(layout)


def test_annealing_finds_what_is_proven_best():
    for layout in layouts(BoardSpec(10, 10, 18), 15):
        choices, path = chord_choices(layout), best_path(layout)
        assert path.exact
        assert len(presses_for(layout, choices, good_chords(choices))) == len(path.presses)


def test_an_expert_path_wins_beats_zini_and_claims_no_proof():
    [layout] = layouts(Level.EXPERT.spec, 1)
    path = best_path(layout)
    assert wins(layout, path.presses)
    assert len(path.presses) < zini(layout)
    assert not path.exact


@pytest.mark.parametrize("rows", [["*."], ["**", "*."], ["...", "...", "..*"]])
def test_boards_of_one_click(rows):
    assert len(best_path(Layout.from_rows(rows)).presses) == 1


def test_the_efficient_style_wins_from_any_start_once_it_is_spared_its_bad_guesses():
    spared = 0
    for layout in layouts(BoardSpec(9, 9, 24), 6):
        start = cells_of(~layout.mined)[20]
        path = efficient_path(layout, start)
        assert path.presses[0] == ("open", start)
        assert wins(layout, path.presses)
        assert all(layout.mined[cell] for cell in path.spared)
        assert len(path.presses) >= len(best_path(layout).presses)
        spared += len(path.spared)
    assert spared
