import numpy as np
from hypothesis import given

from bot.board.position import Position, cells_of
from bot.solver.analysis import analyze
from bot.solver.explain.one_cell import prove
from bot.solver.explain.steps import ProofStage
from tests.solver.obvious import equations, small_positions


def values_left(position, clues, cell, total):
    """What the cell can be, by brute force over these clues alone."""
    cells = cells_of(~position.opened)
    layouts = np.arange(1 << len(cells))[:, None] >> np.arange(len(cells)) & 1
    for row, col in clues:
        around = [max(abs(row - each[0]), abs(col - each[1])) == 1 for each in cells]
        layouts = layouts[layouts[:, around].sum(axis=1) == position.tiles[row, col]]
    return set(layouts[(layouts.sum(axis=1) == position.mines) | (not total), cells.index(cell)].tolist())


@given(small_positions(most_covered=11))
def test_the_numbers_named_are_enough_to_prove_the_cell(position):
    analysis = analyze(position)
    for cell in cells_of(~position.opened)[:4]:
        proof = prove(position, analysis, cell)
        assert bool(proof) == (cell in analysis.safe | analysis.mined)
        if proof:
            total = any(step.stage is ProofStage.TOTAL for step in proof.steps)
            assert values_left(position, proof.clues, cell, total) == {proof.is_mine}
            assert cell in proof.steps[-1].safe + proof.steps[-1].mined


def test_a_proof_leaves_out_what_it_does_not_need():
    position = Position.from_rows(["1112321", "......."])
    proof = prove(position, analyze(position), (1, 2))
    assert len(proof.clues) <= 2 < len(equations(position))
