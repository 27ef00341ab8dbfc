"""Looks that no skin knows, and cells that a skin cannot explain: what the learned model reads."""

import cv2
import numpy as np
import pytest

import bot
from bot.board.position import Position, Tile, cells_of, count_around
from bot.board.rules import BoardSpec, Side
from bot.learn.from_pictures import learn_from_pictures, looks_like_a_game
from bot.support.images import load_image
from bot.vision.check.consistency import beside
from bot.vision.grid.lattice import Axis, Lattice
from bot.vision.model.network import FOLDER
from bot.vision.reading import NoBoardError
from bot.vision.skins import all_skins
from bot.vision.unknown.labelling import label_cells
from scripts.bench_harms import unknown_look, unknown_look_on_a_page
from scripts.harms import Scene, confetti, resave
from scripts.resaving import scaled
from tests import needs
from tests.vision.painting import LOOKS, paint, position, pygame_art

SMALL = BoardSpec(9, 9, 14)
WHITE = (255, 255, 255)


def lattice_of(board, pitch, margin=24):
    return Lattice(Axis(margin, pitch, board.width), Axis(margin, pitch, board.height))


def test_the_weights_are_under_three_megabytes():
    assert 0 < sum(file.stat().st_size for file in FOLDER.glob("*.onnx")) < 3_000_000


@pytest.mark.parametrize("name", ["pastel", "terminal", "night"])
def test_a_known_lattice_is_labelled_from_the_first_click_on(name):
    for board in (
        Position.covered(9, 9),
        position(1, SMALL, clicks=0, flags=0),
        position(2, SMALL, 9, flags=3),
    ):
        labels = label_cells(paint(board, LOOKS[name].art()), lattice_of(board, LOOKS[name].pitch))
        assert Position(labels.tiles).rows == board.rows
        assert labels.sure.mean() > 0.9


@pytest.mark.parametrize("swap", [False, True])
def test_zeros_are_told_from_covered_cells_whichever_is_brighter(swap):
    shades = ["#707070", "#a8a8a8"][:: -1 if swap else 1]
    look, board = LOOKS["ink"]._replace(covered=shades[0], opened=shades[1]), position(3)
    assert bot.read_screenshot(paint(board, look.art())).position.rows == board.rows


@pytest.mark.parametrize(("across", "down"), [(8, 8), (30, 39), (39, 30), (400, 400)])
def test_cells_may_be_tiny_huge_or_oblong(across, down):
    board = position(2, BoardSpec(6, 6, 7) if across > 100 else SMALL, clicks=4, flags=0)
    image = paint(board, pygame_art(), paper=(192, 192, 192))
    image = cv2.resize(image, None, None, across / 16, down / 16, cv2.INTER_AREA)
    reading = bot.read_screenshot(image)
    assert reading.position.rows == board.rows
    assert reading.grid.width == pytest.approx(across * board.width, rel=0.02)


def test_oblong_cells_without_lines_keep_their_columns():
    rng = np.random.default_rng([304, 134])
    rng.integers(2)
    scene, truth = unknown_look(rng)
    assert bot.read_screenshot(scene.image).position.rows == truth.rows


def test_a_page_that_compression_has_smeared_is_no_edge():
    rng = np.random.default_rng([307, 1648])
    rng.integers(2)
    scene, _truth = unknown_look_on_a_page(rng)
    rng.random()
    assert len(bot.read_screenshot(resave(scene, rng).image).position.open_sides) == 4


def test_a_board_of_four_by_four():
    board = Position.from_rows(["001.", "012.", "01..", "01.."])
    assert bot.read_screenshot(scaled(paint(board, LOOKS["pastel"].art()), 2)).position.rows == board.rows


def test_a_highlighter_hides_nothing():
    board = position(2, SMALL, clicks=9, flags=0)
    image = paint(board, pygame_art(), paper=(192, 192, 192))
    marked = cv2.rectangle(image.copy(), (24, 72), (24 + 5 * 16, 87), (0, 220, 255), cv2.FILLED)
    assert bot.read_screenshot(cv2.addWeighted(marked, 0.35, image, 0.65, 0)).position.rows == board.rows


@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 0, 0)], ids=["mine", "digit"])
def test_a_pen_dot_is_no_mine_and_no_digit(colour):
    board, art = position(2), next(skin for skin in all_skins() if skin.name == "win10").pictures
    image = np.pad(np.vstack([np.hstack(art[row]) for row in board.tiles]), [(48,), (48,), (0,)])
    cells = cells_of((board.tiles == Tile.COVERED) & beside(board.opened))
    for radius, cell in zip(range(3, 9), cells, strict=False):
        middle = [62 + 24 * n for n in cell[::-1]]
        seen = bot.read_screenshot(cv2.circle(image.copy(), middle, radius, colour, -1, cv2.LINE_AA)).position
        assert seen.tiles[cell] == Tile.COVERED or cell in seen.doubtful


def test_a_pen_dot_is_no_flag():
    board = position(2)
    image, cell = paint(board, pygame_art()), cells_of(board.tiles == Tile.COVERED)[5]
    seen = bot.read_screenshot(
        cv2.circle(image, [32 + 16 * n for n in cell[::-1]], 3, (0, 0, 255), -1)
    ).position
    assert seen.tiles[cell] == Tile.COVERED or cell in seen.doubtful


@pytest.mark.parametrize("art", [pygame_art, LOOKS["pastel"].art], ids=["known", "unknown"])
def test_a_plain_page_is_no_edge_but_a_frame_is(art):
    board = position(2)
    assert set(bot.read_screenshot(paint(board, art(), 60, WHITE)).position.open_sides) == set(Side)
    framed = np.pad(paint(board, art(), 7, (60, 60, 60)), [(60, 60), (60, 60), (0, 0)], constant_values=255)
    assert bot.read_screenshot(framed).position.open_sides == ()


@pytest.mark.parametrize("name", ["crop-on-page.png", "crop-on-page-unknown-look.png"])
def test_a_crop_on_a_page_has_four_open_sides(name):
    assert len(bot.read_screenshot(needs.shared("faults") / name).position.open_sides) == 4


def test_a_grey_picture_of_a_game_without_lines_is_never_misread():
    shot = needs.shared("screenshots") / "google-01.png"
    truth = bot.read_screenshot(shot).position
    seen = bot.read_screenshot(cv2.cvtColor(load_image(shot), cv2.COLOR_BGR2GRAY)).position
    assert set(cells_of(seen.tiles != truth.tiles)) <= seen.doubtful


def test_an_empty_spreadsheet_is_no_game():
    sheet = np.full((340, 400, 3), 255, np.uint8)
    sheet[::20], sheet[:, ::20] = 208, 208
    assert not looks_like_a_game(sheet, Lattice(Axis(0, 20, 20), Axis(0, 20, 17)))
    with pytest.raises(NoBoardError):
        learn_from_pictures("new", [load_image(needs.shared("faults") / "spreadsheet.png")], None, None)


def assert_exact(image, board):
    reading = bot.read_screenshot(image)
    assert (reading.position.rows, reading.doubtful) == (board.rows, ())


def test_small_and_faint_digits():
    look = LOOKS["pastel"]._replace(pitch=48, size=0.3, inks="#a0b8f0 #90d890 #f0a8a8 #c0a0e0", font="cmss10")
    assert_exact(paint(position(2), look.art()), position(2))


def test_digits_too_small_to_tell_apart_are_refused():
    image = paint(position(2), LOOKS["pastel"]._replace(size=0.4).art())
    with pytest.raises(NoBoardError):
        bot.read_screenshot(scaled(image, 0.3))


@pytest.mark.parametrize("mark", ["dot", "digit"])
def test_zeros_may_be_written(mark):
    art = [tile.copy() for tile in LOOKS["pastel"].art()]
    if mark == "dot":
        cv2.circle(art[0], (15, 15), 2, (90, 90, 90), cv2.FILLED, cv2.LINE_AA)
    else:
        art[0] = LOOKS["pastel"]._replace(numerals="0" * 8).art()[1]
    assert_exact(paint(position(2), art), position(2))


def test_flags_may_be_plain_colours():
    art = LOOKS["pastel"].art()
    art[Tile.FLAG] = LOOKS["pastel"]._replace(covered="#e02020").art()[Tile.COVERED]
    assert_exact(paint(position(2), art), position(2))


def test_a_game_whose_zeros_do_not_open_their_corners():
    tiles = position(2, flags=0).tiles.copy()
    corners = (count_around(tiles == 0) > 0) & ~beside(tiles == 0)
    tiles[corners] = Tile.COVERED
    assert corners.sum() > 3
    assert_exact(paint(Position(tiles), LOOKS["ink"].art()), Position(tiles))


def test_a_solvers_grid_of_odds_is_not_the_game():
    board = position(2, SMALL, clicks=9, flags=0)
    odds = np.full((420, 420, 3), 255, np.uint8)
    odds[::35], odds[:, ::35] = 0, 0
    for (row, col), chance in np.ndenumerate(np.random.default_rng(0).integers(10, 99, (12, 12))):
        cv2.putText(odds, str(chance), (35 * col + 7, 35 * row + 23), cv2.FONT_HERSHEY_SIMPLEX, 0.5, 0)
    game = paint(board, LOOKS["pastel"].art(), margin=75)
    assert_exact(np.hstack([odds, game]), board)


@pytest.mark.parametrize("art", [pygame_art, LOOKS["pastel"].art], ids=["known", "unknown"])
def test_confetti_is_never_misread(art):
    board = position(2)
    image, pitch = paint(board, art()), len(art()[0])
    placing = np.array([[pitch, 0, 24], [0, pitch, 24], [0, 0, 1]])
    scene = confetti(Scene(image, np.array([board.width, board.height]), placing), np.random.default_rng(1))
    seen = bot.read_screenshot(scene.image).position
    assert set(cells_of(seen.tiles != board.tiles)) <= seen.doubtful


@pytest.mark.parametrize("name", ["phone-60.png", "other-70.png"])
def test_a_frame_with_one_plain_side_is_still_a_frame(name):
    assert bot.read_screenshot(needs.shared("fresh") / name).position.open_sides == ()


def test_a_tinted_blank_is_no_faint_digit():
    image = load_image(needs.shared("screenshots") / "google-01.png")
    truth = bot.read_screenshot(image)
    x, y, width, _height = truth.grid
    pitch = width // truth.position.width
    for row, col in (2, 2), (2, 5), (5, 2), (5, 5):
        image[y + row * pitch :, x + col * pitch :][:pitch, :pitch] = 90, 175, 185
    seen = bot.read_screenshot(image).position
    assert set(cells_of(seen.tiles != truth.position.tiles)) <= seen.doubtful


@pytest.mark.parametrize("name", ["pastel", "night"])
def test_a_board_with_no_lines_reaches_as_far_as_its_blanks(name):
    look, board = LOOKS[name], position(5, BoardSpec(20, 14, 50), clicks=3, flags=0)
    art = [cv2.resize(each[5:-5, 5:-5], (30, 30), interpolation=cv2.INTER_AREA) for each in look.art()]
    reading = bot.read_screenshot(paint(board, art, paper=(40, 140, 200)))
    assert reading.position.tiles.shape == board.tiles.shape
