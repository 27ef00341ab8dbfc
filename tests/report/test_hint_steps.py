from bot.board.position import Position
from bot.cli.watch_output import WatchOutput
from bot.live.events import Hinted, HintWithdrawn
from bot.report.analysis.hint_steps import hint_steps
from bot.report.drawing.marks import LIT, SAFE
from bot.solver.analysis import analyze
from bot.solver.examination import examine
from bot.support.geometry import CellMap
from tests.windows import wait_for

POSITION = Position.from_rows(["121", "..."])


def test_only_the_last_step_gives_the_cell_away():
    exists, where, numbers, cell = hint_steps(examine(POSITION))
    assert (exists.text, exists.marks) == ("There is a safe cell.", {})
    assert (where.text, where.marks) == ("Look between R1C1 and R2C3.", {})
    assert set(numbers.marks.values()) == {LIT} and "1-2-1" in numbers.text
    assert cell.marks[1, 1] == SAFE and cell.text.startswith("R2C2 is safe.") and cell.pattern == "1-2-1"


def test_the_second_step_dims_all_but_the_place_to_look():
    _exists, where, *_later = hint_steps(examine(Position.from_rows(["01....", "......"])))
    assert where.marks.keys() == {(row, col) for row in range(2) for col in range(2, 6)}


def test_with_no_safe_cell_the_best_guess_follows():
    none, guess = hint_steps(examine(Position.from_rows(["11", ".."], mines=1)))
    assert none.text == "No safe cell is proven." and "50.0% safe" in guess.text


def said_by_watch(capsys, seconds, until):
    output, said = WatchOutput(False, True, seconds), []
    output(Hinted(POSITION, analyze(POSITION), CellMap(2, 3, 0, 16, 16j), None))
    wait_for(lambda: said.append(capsys.readouterr().err) or until in "".join(said), until)
    output(HintWithdrawn())
    output.close()
    return "".join(said) + capsys.readouterr().err


def test_watch_waits_between_the_steps(capsys):
    assert "2. " not in said_by_watch(capsys, 3600, "1. There is a safe cell.")
    said = said_by_watch(capsys, 0.001, "4. R2C2 is safe.")
    assert [said.count(f"\n{step}. ") for step in (1, 2, 3, 4)] == [4, 3, 2, 1]


def test_a_pipe_gets_the_whole_hint_at_once(capsys):
    said = said_by_watch(capsys, None, "4. R2C2 is safe.")
    assert said.count("1. There") == 1 and "M  S  M" in said
