"""Learning looks that no built-in skin has, from screenshots with no labels."""

import pytest

import bot
from bot.board.position import SYMBOLS, Position
from bot.images import load_image
from bot.learn.from_pictures import learn_from_pictures
from bot.learn.self_check import LearningError
from bot.skin_store import save_skin
from bot.vision.reading import NoBoardError
from bot.vision.skins import learned_folder, load_skin
from scripts.resaving import Outcome, compressed, judge, scaled, shots_in
from tests import needs
from tests.vision.painting import LOOKS, paint, position, pygame_art, with_every_digit

PAPER = {"borderless": (250, 250, 250)}


def painter(name):
    art = LOOKS[name].art() if name in LOOKS else pygame_art(name)
    return lambda board: paint(board, art, paper=PAPER.get(name, (120, 110, 100)))


def learn(draw, *boards):
    save_skin(learn_from_pictures("new", map(draw, boards), None, None))


def known():
    return {SYMBOLS[tile] for tile in load_skin(learned_folder() / "new").tiles}


def assert_read(image, board):
    reading = bot.read_screenshot(image)
    assert (reading.position.rows, reading.doubtful, reading.skin) == (board.rows, (), "new")


@pytest.mark.parametrize("name", [*LOOKS, "95", "monochrome"])
def test_an_unknown_look_is_learned_then_read(name):
    draw = painter(name)
    learn(draw, position(0), position(1), position(2, lose=True))
    assert known() >= set("012345.F*")
    assert_read(draw(position(5)), position(5))
    assert_read(compressed(scaled(draw(position(7)), 1.3), 80), position(7))
    assert bot.read_screenshot(draw(position(6, lose=True))).status == "lost"
    assert_read(draw(Position.covered(9, 9)), Position.covered(9, 9))


@pytest.mark.parametrize("name", ["pastel", "ink", "terminal"])
def test_digits_first_met_later_are_learned_then(name):
    draw = painter(name)
    learn(draw, position(0))
    assert known().isdisjoint("678")
    assert_read(draw(with_every_digit()), with_every_digit())
    assert known() >= set("678")


def test_mines_that_were_never_seen_are_not_learned_as_digits():
    draw = painter("terminal")
    learn(draw, position(0))
    before, lost = known(), position(6, lose=True)
    label = {"rows": lost.rows, "status": "lost", "counter": None, "look": "terminal"}
    assert bot.read_screenshot(draw(lost)).status == "lost"
    assert judge(draw(lost), label)[0] is not Outcome.REFUSED
    assert known() - before <= set("".join(lost.rows))


def test_gnome_mines_is_learned_from_one_screenshot_and_read_in_another():
    shots = {shot.name: shot for shot in shots_in(needs.FIXTURES / "screenshots")}
    lost, playing = shots["gnome-lost"], shots["gnome-playing"]
    save_skin(learn_from_pictures("gnome", [lost.load()], None, None))
    assert judge(playing.load(), playing.label) == (Outcome.EXACT, "")
    assert judge(lost.load(), lost.label)[0] in (Outcome.EXACT, Outcome.DOUBTED)
    assert set(bot.read_screenshot(lost.load()).doubtful) <= {(10, 12)}  # the pointer lights that cell up


def test_a_new_board_alone_teaches_too_little():
    with pytest.raises(LearningError, match="further along"):
        learn(painter("ink"), Position.covered(9, 9))


def test_chess_sudoku_and_tables_teach_nothing():
    for file in sorted(needs.shared("screenshots").glob("none-*.png")):
        with pytest.raises((NoBoardError, LearningError)):
            learn_from_pictures("new", [load_image(file)], None, None)


def test_a_learned_skin_leaves_the_built_in_ones_their_games():
    learn(painter("faint"), position(0))
    assert bot.read_screenshot(needs.FIXTURES / "screenshots" / "tatham-playing.png").skin == "tatham"
