"""Re-reading a board while it changes: whatever happens, no cell may be wrong without a doubt."""

import cv2
import numpy as np
import pytest

from bot.board.position import Position, Tile, cells_of
from bot.board.rules import Level
from bot.support.images import load_image
from bot.vision.finder import find_boards
from bot.vision.grid.lattice import Axis, Lattice
from bot.vision.grid.lines import Grid
from bot.vision.match.uneven import to_its_ends
from bot.vision.reading import ObscuredError
from scripts.resaving import scaled
from tests import needs
from tests.vision.painting import paint, position, pygame_art, with_every_digit

EXPERT = Level.EXPERT.spec
MARGIN = 24
POINTER = np.array([(0, 0), (0, 16), (4, 12), (7, 18), (9, 17), (6, 11), (11, 11)])


@pytest.fixture(scope="module")
def art():
    return pygame_art()


def fixture(name):
    return load_image(needs.FIXTURES / "screenshots" / f"{name}.png")


def read(reader, image):
    return reader.read(image[reader.area.slices])


def surely_wrong(reading, *truths):
    wrong = np.logical_and.reduce([reading.position.tiles != truth.tiles for truth in truths])
    return sorted(set(cells_of(wrong)) - set(reading.doubtful))


def changed(board, cells, tile):
    tiles = board.tiles.copy()
    tiles[cells] = tile
    return Position(tiles)


@pytest.mark.parametrize("scale", [1, 1.25, 2.3])
def test_one_reader_follows_a_whole_game_and_the_next(art, scale):
    games = [position(seed, EXPERT, clicks, lose=clicks > 90) for seed in (1, 2) for clicks in (0, 40, 120)]
    (reader,) = find_boards(scaled(paint(Position.covered(30, 16), art), scale))
    for board in games:
        reading = read(reader, cv2.cvtColor(scaled(paint(board, art), scale), cv2.COLOR_BGR2BGRA))
        assert (reading.position.rows, reading.status, reading.doubtful) == (board.rows, board.status, ())


@pytest.mark.parametrize("game", ["pygame", "winemine"])
def test_the_counter_is_followed_and_the_face_is_found(game):
    for first in "ready", "lost":
        (reader,) = find_boards(fixture(f"{game}-{first}"))
        assert abs(reader.face.x - reader.grid.centre.x) <= 2
        assert 15 < reader.grid.y - reader.face.y < 35
        totals = {
            read(reader, fixture(f"{game}-{state}")).position.mines
            for state in ("ready", "playing", "lost", "won")
        }
        assert totals == {{"pygame": 55, "winemine": 36}[game]}


def test_two_boards_on_one_screen_are_both_found():
    screen = np.full((700, 1100, 3), 70, np.uint8)
    for name, left in ("pygame-playing", 20), ("pygame-ready", 564):
        window = fixture(name)
        screen[50 : 50 + window.shape[0], left : left + window.shape[1]] = window
    assert sorted(read(reader, screen).status for reader in find_boards(screen)) == ["playing", "ready"]


def test_a_tile_held_down_is_doubtful(art):
    board = position(1, EXPERT)
    (reader,) = find_boards(paint(board, art))
    for cell in cells_of(board.tiles == Tile.COVERED)[::3]:
        reading = read(reader, paint(changed(board, cell, 0), art))
        assert cell in reading.doubtful


def test_a_lifted_wrong_flag_leaves_the_zeros_around_it_sound(art):
    board = changed(with_every_digit(), (2, 14), Tile.COVERED)
    image = paint(board, art)
    assert read(find_boards(image)[0], image).doubtful == ()


@pytest.mark.parametrize("share", [0.2, 0.4, 0.5, 0.6, 0.8])
@pytest.mark.parametrize("manner", ["fading", "torn"])
def test_half_drawn_tiles_are_the_old_tile_the_new_one_or_doubtful(art, share, manner):
    board = with_every_digit()
    (reader,) = find_boards(paint(board, art))
    for cell in cells_of((board.tiles > 0) & board.opened)[::2]:
        before = changed(board, cell, Tile.COVERED)
        old, new = paint(before, art), paint(board, art)
        torn = np.vstack(
            [new[: MARGIN + round(16 * (cell[0] + share))], old[MARGIN + round(16 * (cell[0] + share)) :]]
        )
        image = torn if manner == "torn" else cv2.addWeighted(new, share, old, 1 - share, 0)
        assert surely_wrong(read(reader, image), before, board) == []


def test_a_pointer_makes_cells_doubtful_and_never_wrong(art):
    board, rng = position(3, EXPERT), np.random.default_rng(0)
    (reader,) = find_boards(paint(board, art))
    doubts = 0
    for _ in range(80):
        image, outline = (
            paint(board, art),
            [(POINTER + MARGIN + rng.integers(0, (470, 245))).astype(np.int32)],
        )
        reading = read(
            reader, cv2.polylines(cv2.fillPoly(image, outline, (255, 255, 255)), outline, True, (0, 0, 0))
        )
        assert surely_wrong(reading, board) == []
        doubts += bool(reading.doubtful)
    assert doubts > 20


@pytest.mark.parametrize("shift", [(0, 3), (5, 0), (8, 8), (0, 16), (-16, 0), (48, 0), (32, -64)])
def test_a_moved_window_is_never_read_wrongly(shift):
    screen = np.pad(fixture("pygame-playing"), [(80, 80), (80, 80), (0, 0)])
    (reader,) = find_boards(screen)
    with pytest.raises(ObscuredError):
        read(reader, np.roll(screen, shift, axis=(0, 1)))


def test_a_board_that_grows_in_place_is_not_taken_for_the_old_one(art):
    (reader,) = find_boards(paint(Position.covered(9, 9), art, paper=(192, 192, 192)))
    with pytest.raises(ObscuredError):
        read(reader, paint(Position.covered(16, 16), art, paper=(192, 192, 192)))


@pytest.mark.parametrize("grey", [192, 240])
def test_cells_under_a_dialog_are_doubtful_and_the_rest_are_read(grey):
    image = fixture("pygame-won")
    (reader,) = find_boards(image)
    truth = read(reader, image).position
    reading = read(reader, cv2.rectangle(image, (150, 120), (330, 400), (grey,) * 3, cv2.FILLED))
    assert surely_wrong(reading, truth) == []
    assert (10, 14) in reading.doubtful
    assert (0, 0) not in reading.doubtful


def test_columns_of_uneven_width_are_read(art):
    """As on a zoomed page, where a column grows by a fraction of a pixel once a cell in it is open."""
    board = position(3, EXPERT)
    even = scaled(paint(board, art), 1.66)
    xs, ys = np.meshgrid(*(np.arange(size, dtype=np.float32) for size in even.shape[1::-1]))
    bent = cv2.remap(
        even, xs + 9 * np.abs(2 * xs / xs.max() - 1) - 4.5, ys, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
    )
    (reader,) = find_boards(bent)
    reading = read(reader, bent)
    assert (reading.position.rows, len(reading.doubtful) <= 1) == (board.rows, True)


def with_wider_opened_columns(art, opened, turns=0):
    """The covered columns set the pitch, so the last opened one lies far from its place."""
    tiles = np.full((16, 30), Tile.COVERED, np.int8)
    tiles[:, -opened:] = 0
    tiles[:, -opened] = [2, *[3] * 14, 2]
    board = Position(np.rot90(tiles, turns))
    even = scaled(paint(board, art), 1.66)
    lines = 1.66 * (MARGIN + len(art[0]) * np.arange(31))
    shifts = np.cumsum([0, *(0.75 * board.opened[0])])
    xs, ys = np.meshgrid(*(np.arange(size, dtype=np.float32) for size in even.shape[1::-1]))
    return board, cv2.remap(
        even, xs - np.float32(np.interp(xs, lines + shifts, shifts)), ys, cv2.INTER_LINEAR
    )


@pytest.mark.parametrize("opened", [4, 7, 8, 15])
@pytest.mark.parametrize("turns", [0, 2])
def test_wider_columns_at_one_end_do_not_cut_the_board_off(art, opened, turns):
    board, bent = with_wider_opened_columns(art, opened, turns)
    (reader,) = find_boards(bent)
    assert read(reader, bent).position.rows == board.rows


def test_a_grid_is_followed_to_columns_that_have_drifted_off_it(art):
    _, bent = with_wider_opened_columns(art, 12)
    across = Axis(1.66 * MARGIN, 1.66 * len(art[0]), 24)
    short = Grid(Lattice(across, across.part(0, 16)), np.ones((16, 24), np.bool_))
    assert to_its_ends(bent, short)[0].lattice.shape == (16, 30)
