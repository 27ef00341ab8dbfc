from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board.position import SYMBOLS, Position
from bot.formats.text import MAX_TEXT_BYTES, decode, parse_position, read_text
from bot.support.errors import SweepbotError

ROWS = ["01F..", "02X?.", "01..."]
PLAIN = "\n".join(ROWS)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk", "big5"]
)
def test_every_encoding_gives_the_same_position(encoding):
    text = f"高手的局面\r\n5x3x4\r\n{PLAIN}\r\n"
    assert parse_position(decode(text.encode(encoding))) == Position.from_rows(ROWS, 4)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "gbk", "cp1252"])
@pytest.mark.parametrize("title", ["", "Ma dernière partie\n", "高手的局面\n"])
@pytest.mark.parametrize("rows", [ROWS, ["1."], ["..", "11", "00"], ["." * 30] * 16, ["0001F." * 5] * 16])
def test_plain_and_full_width_boards_read_alike_in_every_encoding(encoding, title, rows):
    plain = "\r\n".join(rows) + "\r\n"
    wide = plain.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)})
    for text in plain, wide, "\n".join(map("，".join, rows)), "\n".join(map("\xa0".join, rows)):
        with suppress(UnicodeEncodeError):
            assert parse_position(decode((title + text).encode(encoding))).rows == rows, text


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.lower(),
        PLAIN.replace(".", "H"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", "  \n\n\t\n"),
        PLAIN.replace("...", "…"),
        PLAIN.replace("1", "１"),
        PLAIN + "\n\x1a",
        f"Hard one\n========\n{PLAIN}\n\nWhere next?",
        f"Game 2\n{PLAIN}",
        f"2024-01-05 game\n{PLAIN}",
        f"# saved by me\n5 X 3\n{PLAIN}",
        f"```text\n{PLAIN}\n```",
        "\n".join("   " + row for row in ROWS),
        "\n".join("," + ",".join(f'"{cell}"' for cell in row) + ",," for row in ROWS) + "\n,,,,,,,",
        *("\n".join(gap.join(row) for row in ROWS) for gap in (" ", "\t", ",", ", ", ";", "，", "\xa0")),
    ],
)
def test_ways_of_saving_give_the_same_position(text):
    assert parse_position(text) == Position.from_rows(ROWS)


@pytest.mark.parametrize("header", ["5x3x4", "5X3X4", "5×3×4", "5x3/4", "5x3x4,,,,", "5x3x4\nA title"])
def test_the_header_gives_the_total(header):
    assert parse_position(f"{header}\n{PLAIN}") == Position.from_rows(ROWS, 4)


def test_a_row_with_wrong_flags_is_no_header():
    assert parse_position("1X2X1\n*.!..").rows == ["1X2X1", "*.!.."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no board here"),
        ("Just some words", "no board here"),
        ("3x3x1", "no board here|Line 1"),
        ("1.9\n...", "Line 1, column 3: '9' is no cell"),
        ("...\n\n1 . O", "Line 3, column 5: 'O' is no cell"),
        ("OO1.\n..1.", "Line 1, column 1"),
        ("unknown,1,.\n1,1,.", "Line 1, column 1"),
        ("##1\n111", "Line 1, column 1"),
        ("1.. <- look here\n1..", "Line 1, column 5"),
        ("...\nsome words\n...", "Line 2, column 1"),
        ("1..\n1.\n...", "Line 2, column 3: this row has 2 cells, but line 1 has 3"),
        ("1,,.\n1,.,.", "Line 1, column 3: a cell is empty"),
        (",1,.\n1,.,", "Line 2, column 1: this row starts in another column"),
        ("1,10\n1,10", "Line 1, column 3: '10' is not one cell"),
        ("1. 1.\n1. 1.", "Line 1, column 1"),
        (f"3x5x4\n{PLAIN}", "Line 1, column 1: this says 3x5, but the board below is 5 wide and 3 high"),
        (f"5x4x4\n{PLAIN}", "no row is missing"),
        (f"5x3x16\n{PLAIN}", "cannot hold 16"),
        pytest.param("." * 256, "column 256: a row has at most 255", id="wide"),
        pytest.param(".\n" * 256, "outside the limits", id="high"),
        pytest.param(".\n" * 100_000, "too long for a board", id="long"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(text, message):
    with pytest.raises(SweepbotError, match=message):
        parse_position(text)


def test_the_largest_board_is_read_and_a_larger_file_is_not(tmp_path):
    path = tmp_path / "局面.csv"
    path.write_text((",".join(['"."'] * 255) + "\r\n") * 255, encoding="utf-32")
    assert parse_position(read_text(path)) == Position.covered(255, 255)
    path.write_bytes(b"." * (MAX_TEXT_BYTES + 1))
    with pytest.raises(SweepbotError, match="limit of 2 MB"):
        parse_position(read_text(path))


@given(st.data(), st.integers(1, 7), st.sampled_from(["", " ", "\t", ","]), st.booleans())
def test_any_position_survives_being_written_with_its_header(data, width, gap, lower):
    rows = data.draw(st.lists(st.text(SYMBOLS, min_size=width, max_size=width), min_size=1, max_size=5))
    text = "\n".join([f"{width}x{len(rows)}x1", *map(gap.join, rows)])
    assert parse_position(text.lower() if lower else text) == Position.from_rows(rows, 1)


@given(st.binary(max_size=40) | st.text('01.FxXa9 ,"\t\n#', max_size=40).map(str.encode))
def test_any_bytes_give_a_position_or_a_printable_error(content):
    try:
        message = str(parse_position(decode(content))).replace("\n", "")
    except SweepbotError as error:
        message = str(error)
    assert message.isascii()
    assert message.isprintable()
