import json

import pytest

from bot.analysis.subject import Subject, from_file
from bot.board.position import Position
from bot.report.analysis.report import AnalysisReport
from bot.report.drawing.marks import Symbol
from bot.support.language import in_english
from tests import needs
from tests.cli.test_analyze import LOST_REPLAY


def fatal(subject):
    (fields,) = AnalysisReport.of(subject, move=False).json()
    return json.loads(json.dumps(in_english(fields["fatal"])))


@pytest.mark.parametrize(
    ("rows", "known", "verdict", "cell", "safety"),
    [
        ("1!.", {"mines": 1}, "proven_mine", [0, 1], 0),
        ("X1!.", {"mines": 1}, "wrong_flag", [0, 2], 0.5),
        ("F1!.", {"mines": 1}, "wrong_flag", [0, 2], 0.5),  # not every game crosses it out
        ("!2! X.X", {}, "wrong_flag", [0, 0], 0.6),
        ("!1..", {"mines": 1}, "safe_cell_existed", [0, 0], 0.5),
        ("!. 11 00", {"mines": 1}, "forced_guess", [0, 0], 0.5),
        ("!1.*.", {}, "forced_guess", [0, 0], 0.5),  # the mines that are shown give the total
        ("!1..", {}, "unknown", [0, 0], 0.5),
        ("!1..", {"mines": 1, "source": "assumed"}, "unknown", [0, 0], 0.5),
        ("!. 11 00", {"open_sides": ["bottom"]}, "unknown", [0, 0], 0.5),
        ("!. 11 00", {"mines": 1, "doubtful": [(0, 1)]}, "unknown", [0, 0], 0.5),
        ("!1 11 00", {"mines": 1}, "unknown", [0, 0], None),  # the game opened everything
        ("X* 11 00", {"mines": 1}, "unknown", None, None),
    ],
)
def test_the_fatal_click_is_judged_by_what_was_seen_before_it(rows, known, verdict, cell, safety):
    found = fatal(Subject(Position.from_rows(rows, **known)))
    assert (found["verdict"], found["cell"], found["safety"]) == (verdict, cell, pytest.approx(safety))


@pytest.mark.parametrize("rows", ["1..", "1*.", "1F"])
def test_a_game_that_is_not_lost_has_no_fatal_click(rows):
    assert fatal(Subject(Position.from_rows(rows, 1))) is None


def test_a_lost_replay_is_judged_too(tmp_path):
    (file := tmp_path / "game.rawvf").write_text(LOST_REPLAY, encoding="utf-8")
    found = fatal(from_file(file))
    assert (found["verdict"], found["cell"]) == ("proven_mine", [0, 1])


def test_a_real_loss_gets_its_verdict_and_its_wrong_flag_is_no_tick():
    picture = needs.shared("faults/lost-with-wrong-flag.png")
    right = json.loads(picture.with_suffix(".json").read_text(encoding="utf-8"))
    found = fatal(subject := from_file(picture))
    assert (found["verdict"], found["cell"], found["safety"]) == (right["verdict"], right["fatal"], 0)
    assert (found["wrong_flags"], found["safe_before"]) == ([right["wrong_flag"]], right["safe_before"])
    mark = AnalysisReport.of(subject).marks()[tuple(right["wrong_flag"])]
    assert (mark.symbol, mark.badge.symbol) == (None, Symbol.CROSS)
