import pickle

import pytest

import bot
from bot.board.position import game_status
from bot.board.rules import Rule
from bot.board.total import MineTotal, TotalSource


def test_rows_survive_a_round_trip():
    rows = ["01234", "5678.", "F?*!X"]
    assert bot.Position.from_rows(rows).rows == rows


@pytest.mark.parametrize(
    ("rows", "mines", "cause"),
    [
        ([], None, "one string for each row"),
        (["..", "."], None, "Row 1 has 1 cells"),
        ([".9"], None, "R1C2 holds '9'"),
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


@pytest.mark.parametrize(
    ("rows", "mines", "source", "status"),
    [
        (["F.", ".."], 1, "counter", "ready"),
        (["01.", "01."], 1, "counter", "playing"),
        (["01.", "011"], None, "unknown", "won"),
        (["2..", "2.."], 2, "counter", "playing"),  # two cells that no number speaks of
        (["2FF", "2FF"], None, "unknown", "won"),
        (["2FF", "2FF"], 3, "counter", "playing"),  # one flag is wrong
        (["1.", ".."], 3, "assumed", "playing"),  # the assumed total fits by chance
        (["1*", ".."], 1, "counter", "lost"),
        (["1*", "11"], 1, "counter", "won"),
        (["1!", "11"], 1, "counter", "lost"),
    ],
)
def test_the_status_of_a_game_on_screen(rows, mines, source, status):
    position = bot.Position.from_rows(rows, MineTotal(mines, TotalSource(source)))
    assert game_status(position, on_screen=True) == status


def test_nothing_in_a_position_can_be_changed():
    position = bot.Position.from_rows(["1."], 1)
    for name in "tiles", "mines", "total", "doubtful":
        with pytest.raises(AttributeError):
            setattr(position, name, None)
        with pytest.raises(AttributeError):
            delattr(position, name)
    for copy in position, pickle.loads(pickle.dumps(position)):
        assert copy == position
        with pytest.raises(ValueError, match="WRITEABLE"):
            copy.tiles.flags.writeable = True


@pytest.mark.parametrize(
    "call",
    [
        lambda: bot.Position(None),
        lambda: bot.Position([[1, 2], [3]]),
        lambda: bot.Position([[265]]),
        lambda: bot.Position([[1.5]]),
        lambda: bot.Position([["a"]]),
        lambda: bot.Position.from_rows(5),
        lambda: bot.Position.from_rows(["1."], "1"),
        lambda: bot.Position.covered("9", 9),
        lambda: bot.read_screenshot(None),
        lambda: bot.read_screenshot("board.png", mines=[1]),
    ],
)
def test_a_wrong_argument_is_our_own_error(call):
    with pytest.raises(bot.SweepbotError):
        call()
