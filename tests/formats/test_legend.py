"""Typed positions in other sites' characters are read right, or the choices are named."""

import json
import random
import re

import pytest

import bot
from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position, cells_of
from bot.formats.known_mines import layout_in_text
from bot.formats.legend import parse_legend
from bot.formats.notations import parse_board
from bot.support.errors import SweepbotError
from tests import needs

# A covered cell, a blank and a flag.
NOTATIONS = [
    "x0!",
    "?.F",
    "?0*",
    "-0F",
    "#0F",
    "x.*",
    "#.!",
    "*.F",
    "?-!",
    ".0*",
    ".0!",
    "-.P",
    "■□⚑",
    "u_m",
    "H.F",
]


@pytest.mark.parametrize(
    "name",
    ["bang-is-flag", "question-is-covered", "star-is-known-mine", "dash-is-covered", "hash-is-covered"],
)
def test_texts_from_puzzle_sites(name):
    file = needs.shared(f"faults/{name}.txt")
    right = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
    position = parse_board(file.read_text(encoding="utf-8")).position
    assert position == Position.from_rows(right["rows"], right["mines"])
    assert bot.analyze(position).safe == set(map(tuple, right["true_safe"]))


def game_under_way(seed):
    rng = random.Random(seed)
    mines = rng.sample([(row, col) for row in range(9) for col in range(9) if max(row, col) > 2], 14)
    game = Game(
        Layout.from_rows(["".join(".*"[(row, col) in mines] for col in range(9)) for row in range(9)])
    )
    game.open((0, 0))
    for cell in mines[:6]:
        game.toggle_flag(cell)
    return game


@pytest.mark.parametrize("marks", NOTATIONS)
def test_a_game_is_read_right_or_its_legend_is_among_the_choices(marks):
    unasked = 0
    for seed in range(12):
        position = game_under_way(seed).position
        text = f"{position.mines}\n" + str(position).translate(str.maketrans(".0F", marks))
        try:
            readings = [parse_board(text).position]
            unasked += 1
        except SweepbotError as error:
            legends = re.findall('--legend "(.*?)"', str(error))
            readings = [parse_board(text, parse_legend(legend)).position for legend in legends]
        assert position in readings, text
    assert unasked >= 10


@pytest.mark.parametrize("seed", range(12))
def test_a_lost_game_keeps_the_documented_meanings(seed):
    game = game_under_way(seed)
    game.toggle_flag(cells_of(~game.position.opened & ~game.layout.mined)[0])
    game.open(cells_of(game.layout.mined & ~game.position.flagged)[0])
    assert parse_board(str(game.position)).position.rows == game.position.rows


@pytest.mark.parametrize(
    ("text", "legend", "rows"),
    [
        (".1x\n.11", "x=covered", ["01.", "011"]),
        (".1x\n.11", "X=flag,.=covered", [".1F", ".11"]),
        ("1!.\n11.", "!=flag", ["1F.", "11."]),
        ("1==\n1Ｐ=", "==covered，p＝Flag", ["1..", "1F."]),
        ("1aA\n1AA", "a=mine,A=covered", ["1F.", "1.."]),
        ("19\n11", "9=covered", ["1.", "11"]),
    ],
)
def test_a_legend_settles_it(text, legend, rows):
    assert parse_board(text, parse_legend(legend)).position.rows == rows


@pytest.mark.parametrize("text", ["ox\noo", "1x\n11", "0x\n00"])
def test_a_legend_gives_a_layout(text):
    assert layout_in_text(text, legend=parse_legend("x=mine,o=blank")).rows == [".*", ".."]


@pytest.mark.parametrize(
    "text", ["", "x", "x=hidden", "xy=flag", "x=flag,x=covered", "x=flag junk", ",=flag"]
)
def test_a_bad_legend_is_refused(text):
    with pytest.raises(SweepbotError, match="is no legend"):
        parse_legend(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("01!x\n01!x\n01xx", "No meaning of ! X fits"),  # a flag too many
        ("-----\n01F..\n02...\n01...", "Line 1, column 1"),
        ("01F..\n02.o.\n01...", "Line 2, column 4"),
        ("111\n1..1\n....", "this row has 4 cells"),
    ],
)
def test_a_slip_is_no_notation(text, message):
    with pytest.raises(SweepbotError, match=message):
        parse_board(text)
