from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board.layout import Layout
from bot.board.position import SYMBOLS, Position
from bot.board.rules import Side
from bot.formats.jsminesweeper import to_link
from bot.formats.known_mines import layout_in_text
from bot.formats.notations import parse_board
from bot.formats.text import decode, parse_position, position_text, read_text
from bot.support.errors import SweepbotError
from tests.needs import FIXTURES

SAMPLES = FIXTURES / "formats"
POSITION = parse_position(read_text(SAMPLES / "position.mine"))
LAYOUT = Layout.from_rows((SAMPLES / "layout.txt").read_text(encoding="utf-8").split())
BOTH = ["lost-jsminesweeper.mine", "hill-java.mine", "metasweeper.board"]
WITHOUT_TOTAL = ["emoji.txt", "array.txt", "x-is-covered.txt"]
BOARD_FILE = "rows: 2\ncolumns: 2\nmines: 1\n"


def resaved(name):
    """The sample as editors save it, and as people post it."""
    text = (SAMPLES / name).read_text(encoding="utf-8")
    for each in text, text.replace("\n", " \r\n\r\n"), f"Where next? 求助\n```\n{text}\n```\nThank you all\n":
        for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gb18030":
            yield decode(each.encode(encoding))


@pytest.mark.parametrize("name", ["position.mine", "analysis-link.txt", *BOTH, *WITHOUT_TOTAL])
def test_each_notation_gives_the_position(name):
    for text in resaved(name):
        assert parse_board(text).position == POSITION.with_mines(None if name in WITHOUT_TOTAL else 10), text


@pytest.mark.parametrize("name", ["layout.txt", "board-link.txt", *BOTH])
def test_each_notation_gives_the_board(name):
    for text in resaved(name):
        assert layout_in_text(text) == LAYOUT, text


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (".1x\n.1x", ["01.", "01."]),
        ("01x\n01X", ["01.", "01."]),
        (".1*x\n.12x\n..1x", ["01F.", "012.", "001."]),
        ("1x.\n!1.", ["1X.", "!1."]),
        ("1X.\n*1.", ["1X.", "*1."]),
        ("1U\nF?", ["1.", "F?"]),
        ("1UU\nX@U", ["1..", "!*."]),
        ("3x1x2\nm2M", [".2F"]),
        ("Hmm\n1...1\n1...1", ["1...1", "1...1"]),
        ("2x2x1\n1?\n??", ["1?", "??"]),
        ("2x2x1\n1?\n..", ["1?", ".."]),
        ("1⬜\n🚩❓\n💥💣\n❌2⃣", ["1.", "F?", "!*", "X2"]),
        ("[[ 1 10]\n [11 12]]", ["1.", "F."]),
        ("board = [[1, -1], [1, 1]];", ["1*", "11"]),
        ("[[1, -1], [10, 10]]", ["1.", ".."]),
        (f"{BOARD_FILE}[view]\n#1\n1X", ["X1", "1!"]),
        (f"{BOARD_FILE}[view]\n❌1️⃣\n1️⃣💥", ["X1", "1!"]),
        (f"{BOARD_FILE}[real]\n11\n1*", ["11", "1*"]),
        ("From https://example.org/?b=1\n1.\n..", ["1.", ".."]),
        ("See [this](https://example.org/?board=3x2x1&analysis=adacaaabb2ScS).", ["1F.", "11."]),
        ("03 02 00 01 02 00", ["..*", "..."]),
        ("RawVF_Version: Rev5\nWidth: 2\nHeight: 1\nMines: 1\nBoard:\n0*\nEvents:\n", [".*"]),
        ("?analysis=acacaaabbOc", ["1.", "11"]),
        ("1.\n\n..\n\n..\n\n..", ["1.", "..", "..", ".."]),
        ("2x4\n1.\n..\n\n..\n..", ["1.", "..", "..", ".."]),
    ],
)
def test_what_each_character_means(text, rows):
    assert parse_board(text).position.rows == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((SAMPLES / "two-boards.txt").read_text(encoding="utf-8"), "Line 5 .* one board or two"),
        ("1.\n\n..\n\n\n1.\n\n..", "one board or two"),
        (".1x\n.11", "several ways"),
        ("[[1, -1], [-1, -1]]", "a mine or a covered cell"),
        ("[[1, 13]]", "'13' is no cell"),
        ("[[1, 10], [10]]", "Make them equal"),
        ("[[1, 10]]\n[[1, 10]]", "several arrays"),
        (f"{BOARD_FILE}[view]\n1U", "2 rows, but"),
        (f"{BOARD_FILE}[view]\n1U\nUU\n[view]\n1U\nUU", "several boards"),
        ("https://example.org/board.png", "downloads nothing"),
        ("https://example.org/?analysis=aiaiaaakdlV", "cut short"),
        ("https://example.org/?analysis=aiaiaaak" + "V" * 99, "cut short"),
        ("https://example.org/?b=88", "cut short"),
        ("?b=32&m=gg ?b=32&m=g0", "several links"),
        ("1.\n..\n# doubtful: (2, 0)", "not on the board"),
        ("1.\n..\n# open sides: up", "Choose from top"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(text, message):
    with pytest.raises(SweepbotError, match=message):
        parse_board(text)


def test_a_guess_at_the_notation_is_told():
    assert ".=blank,X=covered" in parse_board(".1x\n.1x").note


@pytest.mark.parametrize(
    ("level", "width", "height"), [("1", 9, 9), ("2", 16, 16), ("3", 30, 16), ("1209", 12, 9)]
)
def test_a_board_link_names_its_size(level, width, height):
    layout = layout_in_text(f"https://example.org/?b={level}&m=g{'0' * ((width * height - 1) // 5)}")
    assert (layout.mined.shape, layout.spec.mines, layout.mined[0, 0]) == ((height, width), 1, True)


def test_our_link_is_the_one_that_jsminesweeper_writes():
    assert to_link(POSITION) == (SAMPLES / "analysis-link.txt").read_text(encoding="utf-8").strip()


def boards(symbols):
    return st.integers(1, 12).flatmap(
        lambda width: st.lists(st.text(symbols, min_size=width, max_size=width), min_size=1, max_size=6)
    )


@given(boards("0123478..FF"))
def test_any_position_survives_a_link(rows):
    position = Position.from_rows(["." + rows[0][1:], *rows[1:]], 1)
    assert parse_board(to_link(position)).position == position


@pytest.mark.parametrize(
    ("position", "message"),
    [(POSITION.with_mines(None), "--mines"), (POSITION.with_open_sides(["top"]), "--whole")],
)
def test_a_link_never_claims_more_than_was_seen(position, message):
    with pytest.raises(SweepbotError, match=message):
        to_link(position)


@given(boards(SYMBOLS), st.sets(st.sampled_from(Side)), st.booleans())
def test_doubts_and_open_sides_survive_being_printed(rows, sides, in_doubt):
    tiles = Position.from_rows([*rows, "!" * len(rows[0])]).tiles
    position = Position(tiles, 1, [(0, 0), (1, 0)] * in_doubt, sides)
    read = parse_board(position_text(position)).position
    assert (read, read.doubtful, read.open_sides) == (position, position.doubtful, position.open_sides)


@given(
    st.sampled_from(sorted(file for file in SAMPLES.iterdir() if file.suffix in (".txt", ".mine", ".board"))),
    st.integers(0, 250),
    st.integers(0, 9),
    st.text("01xmU[]?&\n", max_size=3),
)
def test_a_damaged_sample_gives_a_board_or_an_error(file, start, length, put):
    text = file.read_text(encoding="utf-8")
    with suppress(SweepbotError):
        board = parse_board(text[:start] + put + text[start + length :])
        assert board.position.tiles.shape == board.revealed.tiles.shape
