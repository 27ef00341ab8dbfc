from unittest.mock import Mock

import pytest

from bot.board.position import Position, cells_of
from bot.play.hidden_ending import HiddenEnding
from bot.play.verdict import judge
from bot.vision.reading import Reading


def glimpse(rows):
    """A question mark stands for a cell under the dialog."""
    position = Position.from_rows(rows)
    hidden = tuple(cells_of(position.tiles == Position.from_rows("?").tiles[0, 0]))
    status = Position.from_rows(rows.replace("?", ".")).status
    return Reading(position.with_doubts(hidden), None, status, None, "classic")


KNOWN = Position.from_rows(".. 11 00 11 1.", mines=2)  # a coin toss on top, and a proven mine below


@pytest.mark.parametrize(
    ("seen", "result", "certain"),
    [
        ("?? ?? 00 11 1*", "lost", True),
        ("!. 11 00 ?? ??", "lost", True),
        ("1. 11 00 ?? ??", "won", True),
        ("?? ?? 00 11 1.", "won", False),  # a loss would have shown that mine
        ("?? ?? 00 11 1F", "won", False),
        ("?? ?? ?? ?? ??", "aborted", False),
    ],
)
def test_a_last_guess_is_judged_by_what_is_still_in_view(seen, result, certain):
    verdict = judge(KNOWN, [(0, 0)], (0, 0), glimpse(seen))
    assert (verdict.result, verdict.certain) == (result, certain)


def test_proven_clicks_that_clear_the_board_win_unseen():
    verdict = judge(Position.from_rows(".1. .1.", mines=1), [(0, 0), (1, 0), (0, 2)], None, None)
    assert (verdict.result, verdict.certain) == ("won", True)


def test_a_dialog_in_the_middle_of_a_game_is_no_win():
    known = Position.from_rows("1..... ......", mines=1)
    assert judge(known, [(0, 2)], None, glimpse("1.?... ..?...")).result == "aborted"


def test_a_guess_that_could_not_have_won_has_lost():
    known = Position.from_rows("1..... ......", mines=3)
    assert judge(known, [(0, 1)], (0, 1), glimpse("??.... ??....")).result == "lost"


@pytest.mark.parametrize("assumed", [1, 3])
def test_an_assumed_total_makes_no_win_certain_and_rules_none_out(assumed):
    known = Position.from_rows(".1.2.", mines=assumed, source="assumed")
    for rows, opened in (known, [(0, 0)]), (Position.from_rows(".1.2.."), [(0, 0), (0, 5)]):
        verdict = judge(rows, opened, None, None)
        assert (verdict.result, verdict.certain) == ("won", False)


def test_with_no_total_a_guess_that_leaves_safe_cells_has_lost():
    known = Position.from_rows("1. ..")
    assert judge(known, [(1, 1)], (1, 1), None).result == "lost"


@pytest.mark.parametrize(("rows", "last", "is_won"), [("01..", (0, 3), False), ("1.1.", (0, 3), True)])
def test_under_an_alert_a_win_that_needs_the_total_waits_for_the_board(rows, last, is_won):
    window, clicks = Mock(board=Mock(learner=None)), Mock(opening=[last], guess=None)
    verdict = HiddenEnding(window, clicks).weigh(Position.from_rows([rows], 1), 1, True, False)
    assert (verdict and verdict.result) == ("won" if is_won else None)
