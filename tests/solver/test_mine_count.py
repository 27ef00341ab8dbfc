from hypothesis import given

from bot.analysis.subject import from_file
from bot.board.position import Position
from bot.report.analysis.report import AnalysisReport
from bot.report.analysis.why import why
from bot.solver.analysis import analyze
from bot.solver.examination import examine
from bot.solver.explain.mine_count import count_proof
from bot.solver.explain.steps import explain
from tests import needs
from tests.solver.obvious import small_positions


@given(small_positions())
def test_a_count_adds_up_and_proves_what_it_says(position):
    analysis = analyze(position)
    for step in explain(position, analysis):
        if (left := step.undecided) and (proof := count_proof(left)):
            touched = [cell for clue in proof.clues for cell in left.equations[clue].terms]
            assert sorted(touched + proof.others) == sorted(left.cells)
            assert left.mines - proof.mines in (0, len(proof.others))
            assert set(proof.others) <= (analysis.safe if proof.mines == left.mines else analysis.mined)


def test_the_mines_that_the_numbers_cannot_take_fill_the_rest():
    assert why(examine(Position.from_rows([".1..."], 3)), (0, 4)).reasons == [
        "Count the mines: there are 3 in all, for 4 cells.",
        "The number at R1C2 takes only 1 more, so the rest fill every other cell. Mine: R1C5.",
    ]


def test_a_count_on_a_full_board_takes_a_few_sentences():
    report = AnalysisReport.of(from_file(needs.shared("faults/count-proof.txt")))
    for cell in [(7, 0), (8, 0), (10, 0), (11, 0), (14, 0)]:
        opening, adding = why(report.examination, cell).reasons
        assert "leaves 3 for 9 cells" in opening
        assert "need 3 more" in adding
    assert "\n".join(map(str, report.with_proofs().text())).count("\n") < 40
