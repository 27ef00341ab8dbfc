import pytest

import bot
from bot.board.rules import Rule


def test_rows_survive_a_round_trip():
    rows = ["01234", "5678.", "F?*!X"]
    assert bot.Position.from_rows(rows).rows == rows


@pytest.mark.parametrize(
    ("rows", "mines", "cause"),
    [
        ([], None, "one string for each row"),
        (["..", "."], None, "Row 1 has 1 cells"),
        ([".9"], None, r"\(0, 1\) holds '9'"),
        ([".."], 3, "cannot hold 3"),
        ([".."], -1, "cannot hold -1"),
        ([".."], "1", "cannot hold '1'"),
        (["." * 256], None, "outside the limits"),
    ],
)
def test_bad_positions_name_their_cause(rows, mines, cause):
    with pytest.raises(bot.SweepbotError, match=cause):
        bot.Position.from_rows(rows, mines)


@pytest.mark.parametrize(
    ("row", "mines", "status"),
    [
        ("F..", 1, "ready"),
        (".1.", 1, "playing"),
        (".10", None, "playing"),
        (".10", 1, "won"),
        ("*10", None, "won"),
        ("*1.", 1, "lost"),
        ("!1.", 1, "lost"),
    ],
)
def test_status_follows_from_the_tiles(row, mines, status):
    assert bot.Position.from_rows([row], mines).status == status


def test_a_misspelt_name_lists_the_choices():
    with pytest.raises(bot.SweepbotError, match="safe, opening, xp"):
        Rule("win7")
