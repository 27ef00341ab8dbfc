import json

from hypothesis import given

from bot.board.position import Position
from bot.solver.analysis import analyze
from bot.solver.explain import steps as explanation
from bot.solver.explain.steps import ProofStage, explain
from tests import needs
from tests.solver import obvious
from tests.solver.obvious import ARTICLE, RREF_MISSES, small_positions

RULE_OF = {
    ProofStage.SINGLE: obvious.by_single_clues,
    ProofStage.SUBTRACTION: obvious.by_subtraction,
    ProofStage.RREF: obvious.by_rref,
}


def steps_of(position):
    return explain(position, analyze(position))


def check(position):
    """Every step follows from its own equations, which are true, and the steps prove each cell once."""
    analysis, steps, known = analyze(position), steps_of(position), {}
    for step in steps:
        verdict = dict.fromkeys(step.safe, False) | dict.fromkeys(step.mined, True)
        assert verdict
        assert not verdict.keys() & known.keys()
        for (row, col), (terms, right_side) in step.equations.items():
            proven = sum(
                mine for cell, mine in known.items() if max(abs(cell[0] - row), abs(cell[1] - col)) == 1
            )
            assert right_side == position.tiles[row, col] - proven
            assert not terms.keys() & known.keys()
        if step.stage in RULE_OF:
            system = [(set(terms), right_side) for terms, right_side in step.equations.values()]
            assert verdict.items() <= RULE_OF[step.stage](system).items()
        assert {cell for row in step.reduced for cell in row.terms} == (
            verdict.keys() if step.stage == "rref" else set()
        )
        known |= verdict
    assert known == dict.fromkeys(analysis.safe, False) | dict.fromkeys(analysis.mined, True)
    return steps


@given(small_positions())
def test_the_total_is_named_for_exactly_the_cells_that_need_it(position):
    by_total = {
        cell for step in check(position) if step.stage is ProofStage.TOTAL for cell in step.safe + step.mined
    }
    without = obvious.by_brute_force(position.with_mines(None))
    assert by_total == obvious.by_brute_force(position).keys() - without.keys()


def test_real_positions_are_explained_in_full():
    lines = needs.shared("positions/probabilities.jsonl").read_text(encoding="utf-8").splitlines()
    positions = [Position.from_rows(each["rows"], each["mines"]) for each in map(json.loads, lines[::4])]
    stages = {step.stage for position in positions for step in check(position)}
    assert ProofStage.UNTRACED not in stages
    assert len(stages) >= 3


def test_the_articles_example_shows_its_reduced_row():
    (step,) = steps_of(ARTICLE)
    assert list(step.equations) == [(1, 1), (1, 2), (2, 2), (3, 1)]
    assert step.reduced == [({(0, 0): 1, (0, 3): -1, (1, 0): 1, (3, 0): -1, (4, 0): -1}, -3)]


def test_enumeration_names_only_the_clues_that_it_needs():
    (step,) = check(Position.from_rows(["1.....", "..6..1", "1....."]))
    assert (step.stage, step.safe, list(step.equations)) == (
        "enumeration",
        [(1, 0)],
        [(0, 0), (1, 2), (2, 0)],
    )


def test_past_the_work_limit_the_rest_is_listed_untraced(monkeypatch):
    monkeypatch.setattr(explanation, "MAX_WORK", -1)
    assert [step.stage for step in check(RREF_MISSES)] == [ProofStage.UNTRACED]


def test_what_a_lost_game_shows_needs_no_explaining():
    assert steps_of(Position.from_rows(["!1X"])) == []
