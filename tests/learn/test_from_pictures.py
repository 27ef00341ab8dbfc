"""Learning looks that no built-in skin has, from screenshots with no labels."""

import json

import pytest

import bot
from bot.board.position import SYMBOLS, Position
from bot.learn.from_pictures import learn_from_pictures
from bot.learn.self_check import LearningError
from bot.live.skin_store import keep_digits, keep_restart_button, save_skin, unused_name
from bot.support.images import load_image
from bot.vision.finder import find_boards
from bot.vision.reading import NoBoardError
from bot.vision.skins import learned_folder, load_skin
from scripts.resaving import Outcome, compressed, judge, scaled, shots_in
from tests import needs
from tests.vision.painting import LOOKS, paint, position, pygame_art, with_every_digit

PAPER = {"borderless": (250, 250, 250)}


def read_as_play_does(image):
    for reader in find_boards(image):
        reader.on_new_tiles = keep_digits
        reader.read(image[reader.area.slices])


def painter(name):
    art = LOOKS[name].art() if name in LOOKS else pygame_art(name)
    return lambda board: paint(board, art, paper=PAPER.get(name, (120, 110, 100)))


def learn(draw, *boards):
    save_skin(learn_from_pictures("new", map(draw, boards), None, None))


def known():
    return {SYMBOLS[tile] for tile in load_skin(learned_folder() / "new").tiles}


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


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
def test_digits_first_met_later_are_read_and_only_stored_when_asked(name, home):
    draw = painter(name)
    learn(draw, position(0))
    before = contents(home)
    assert known().isdisjoint("678")
    assert_read(draw(with_every_digit()), with_every_digit())
    assert contents(home) == before
    read_as_play_does(draw(with_every_digit()))
    assert known() >= set("678")
    assert set(before.values()) <= set(contents(home).values())
    assert_read(draw(with_every_digit()), with_every_digit())


def test_a_pen_mark_that_was_read_does_not_spoil_the_skin():
    learned, spoiling, after = (
        needs.shared("faults") / f"skin-spoiled-{name}.png" for name in ("learn", "spoil", "after")
    )
    save_skin(learn_from_pictures("new", [load_image(learned)], None, None))
    before = bot.read_screenshot(after)
    bot.read_screenshot(spoiling)
    again = bot.read_screenshot(after)
    assert (again.position.rows, again.doubtful) == (before.position.rows, before.doubtful)


def test_learning_a_name_again_keeps_the_earlier_skin(home, caplog):
    caplog.set_level("INFO", "bot")
    assert unused_name("new") == "new"
    learn(painter("ink"), position(0))
    earlier = contents(learned_folder() / "new")
    learn(painter("pastel"), position(0))
    (kept,) = home.glob("replaced/*/new")
    assert contents(kept) == earlier != contents(learned_folder() / "new")
    assert str(kept) in caplog.text
    assert unused_name("new") == "new 2"


def test_a_restart_button_leaves_the_rest_of_a_skin_as_it_was_written():
    learn(painter("ink"), position(0))
    file = learned_folder() / "new" / "skin.json"
    facts = json.loads(file.read_bytes()) | {"learned": False, "note": "mine"}
    file.write_text(json.dumps(facts))
    keep_restart_button(load_skin(file.parent), "9x9", (4.5, -2))
    assert json.loads(file.read_bytes()) == facts | {"restart_buttons": {"9x9": [4.5, -2]}}


def test_mines_that_were_never_seen_are_not_learned_as_digits():
    draw = painter("terminal")
    learn(draw, position(0))
    before, lost = known(), position(6, lose=True)
    label = {"rows": lost.rows, "status": "lost", "counter": None, "look": "terminal"}
    assert bot.read_screenshot(draw(lost)).status == "lost"
    assert judge(draw(lost), label)[0] is not Outcome.REFUSED
    read_as_play_does(draw(lost))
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
