import json

import numpy as np
import pytest
from PIL import Image, ImageSequence

from bot.board.layout import Layout
from bot.games.log.game_log import GameLog
from bot.games.review.guesses import review
from bot.report.drawing.marks import PURPLE, RED
from tests.browser import browser_window
from tests.command import json_lines, sweepbot
from tests.sample_games import COIN_TOSS, recorded
from tests.windows import wait_for


@pytest.fixture(autouse=True)
def two_games(home):
    with GameLog() as log:
        log.add(review(recorded(layout := Layout.from_rows(["*...", "...."]), [(1, 0), (0, 1)]), layout))
        log.add(review(recorded(COIN_TOSS, [(2, 0), (0, 0)])))


def test_it_shows_each_guess_on_its_board():
    text = sweepbot("replay", 1).stdout
    assert "Guess 1 at R1C2: 66.7% safe, survived. Needless: R1C3 was provably safe" in text
    assert "[.]" in text and "Aborted after 0.50 s and 2 clicks: given up." in text


def test_json_has_the_latest_game_move_by_move():
    [game] = json_lines(sweepbot("replay", "--json"))
    assert (game["id"], game["result"], game["layout"]) == (2, "lost", COIN_TOSS)
    assert [move["cell"] for move in game["moves"]] == [[2, 0], [0, 0]]
    assert (game["guess_list"][0]["position"], game["guess_list"][0]["dead"]) == (["..", "11", "00"], True)


@pytest.mark.parametrize(("game_id", "colour"), [(1, RED), (2, PURPLE)])
def test_the_gif_marks_a_guess_from_when_it_is_made(tmp_path, game_id, colour):
    assert sweepbot("replay", game_id, "--gif", tmp_path / "game.gif").returncode == 0
    with Image.open(tmp_path / "game.gif") as gif:
        frames = [np.array(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]
    assert [(np.abs(frame - colour).max(axis=2) < 12).any() for frame in frames] == [False, True, True]


def test_an_unknown_id_says_where_ids_are_found():
    result = sweepbot("replay", 3)
    assert (result.returncode, "stats --list" in result.stderr) == (1, True)


def test_a_name_stays_text_in_the_web_page_and_the_page_steps(tmp_path, stage):
    name = "</script></title><img src=x onerror=report(1)>$data<!--"
    with GameLog() as log:
        log.add(review(recorded(COIN_TOSS, [(2, 0), (0, 0)], player=name)))
    page = tmp_path / "game.html"
    assert sweepbot("replay", "--html", page).returncode == 0
    script = """
        document.getElementById("next").click();
        const texts = ["h1", "#title", "#winning"].map(each => document.querySelector(each).textContent);
        setTimeout(() => report(JSON.stringify([document.images.length, ...texts])), 200)
    """
    # The page forbids connections, and this test's report is one.
    page.write_text(page.read_text("utf-8").replace("default-src 'none'", "default-src 'self'"), "utf-8")
    with browser_window(stage, page, script) as reports:
        wait_for(lambda: reports, "the page's report")
    [(images, heading, title, winning)] = map(json.loads, reports)
    assert (images, name in heading) == (0, True)
    assert (title, winning) == ("Move 2 of 2, at 0.50 s", "Chance of winning 50%")
