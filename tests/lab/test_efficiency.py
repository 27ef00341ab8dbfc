"""Counting clicks in simulated games."""

from bot.board.rules import Style
from tests import needs
from tests.command import json_lines, sweepbot


def bench(*options):
    return json_lines(sweepbot("bench", "--games", 100, "--seed", 3, "--jobs", 1, "--json", *options))[0]


def test_the_efficient_style_wins_the_same_games_in_far_fewer_clicks():
    plain, efficient = (bench("--style", style) for style in Style)
    assert plain["wins"] == efficient["wins"] == bench()["wins"]
    assert plain["mean_ioe"] > 0.8
    assert efficient["mean_ioe"] > 1.15
    low, high = efficient["clicks_interval"]
    assert low < efficient["mean_clicks"] < high < plain["mean_clicks"]


def test_rate_gives_a_zini_below_the_3bv():
    [line] = json_lines(sweepbot("rate", needs.FIXTURES / "replays" / "arbiter-no-guess.avf", "--json"))
    assert 169 / 2 < line["zini"] < line["3bv"] == 169
