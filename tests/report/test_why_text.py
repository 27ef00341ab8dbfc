import pytest

from bot.board.position import Position
from bot.board.total import MineTotal, TotalSource
from bot.report.analysis.findings import total_text
from bot.report.analysis.why import why
from bot.solver.examination import examine
from bot.support.errors import SweepbotError

ASSUMED_ONE = MineTotal(1, TotalSource.ASSUMED)


@pytest.mark.parametrize(
    ("rows", "mines", "sides", "cell", "verdict", "reason", "clues"),
    [
        (["1.1."], None, [], (0, 3), "is safe.", "The 1 at R1C3 already has all", {(0, 0), (0, 2)}),
        (["11.", "..."], None, [], (1, 2), "is safe.", "can only get its mines", {(0, 0), (0, 1)}),
        (["12..", "...."], 3, [], (1, 3), "50.0% chance", "No number touches it", set()),
        (["121", "..."], None, [], (1, 0), "is a mine.", "hold at most 1", {(0, 1), (0, 2)}),
        ([".1.."], 1, [], (0, 3), "is safe.", "Count the mines", {(0, 1)}),
        (
            [".1.."],
            ASSUMED_ONE,
            [],
            (0, 3),
            "is safe if the mine total is 1",
            "Count",
            {(0, 1)},
        ),
        (["..", "11", "00"], 1, [], (0, 0), "50.0% chance", "A true 50/50", {(1, 0), (1, 1)}),
        (["1.."], None, ["left"], (0, 1), "50.0% chance", "is a mine if this is the whole board", {(0, 0)}),
        (["1.", ".."], 1, [], (0, 0), "already open", "still needs 1 among R1C2 R2C1 R2C2", {(0, 0)}),
    ],
)
def test_each_kind_of_cell_gets_its_reason(rows, mines, sides, cell, verdict, reason, clues):
    found = why(examine(Position.from_rows(rows, mines).with_open_sides(sides), over=True), cell)
    assert verdict in found.verdict
    assert reason in " ".join(found.reasons)
    assert found.clues == clues


def test_a_doubtful_cell_is_not_explained_as_its_best_reading():
    assert (
        "not read clearly" in why(examine(Position.from_rows(["0.."]).with_doubts([(0, 1)])), (0, 1)).verdict
    )


def test_a_cell_off_the_board_is_an_error():
    with pytest.raises(SweepbotError, match="from R1C1 to R1C3"):
        why(examine(Position.from_rows(["1.."])), (0, 3))


@pytest.mark.parametrize(("mines", "why"), [(10, "usual for this size"), (12, "not confirmed")])
def test_only_a_usual_total_is_called_usual(mines, why):
    position = Position.covered(9, 9).with_mines(MineTotal(mines, TotalSource.ASSUMED))
    assert why in total_text(examine(position))
