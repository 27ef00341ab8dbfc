"""Real screenshots, as they are and as people re-save them."""

import cv2
import numpy as np
import pytest

import bot
from bot.board.position import Position
from bot.board.rules import BoardSpec
from bot.support.images import load_image, save_image
from bot.vision.check.consistency import contradictions
from bot.vision.finder import require_boards
from bot.vision.grid.lattice import SIDES
from bot.vision.reading import CutOffError, NoBoardError, ObscuredError, SideEvidence, VisionError
from scripts.resaving import RESAVINGS, Outcome, judge, scaled, shots_in
from tests import needs
from tests.vision.painting import paint, position, pygame_art, with_every_digit

OURS = {shot.name: shot for shot in shots_in(needs.FIXTURES / "screenshots")}
READABLE = [name for name, shot in OURS.items() if shot.is_readable]
GREY = (192, 192, 192)


def shared_shots():
    return {shot.name: shot for shot in shots_in(needs.shared("screenshots"))}


def faults(shots, resaving="as it is"):
    images = ((shot, RESAVINGS[resaving].apply(shot)) for shot in shots)
    verdicts = {shot.name: judge(image, shot.label) for shot, image in images if image is not None}
    assert verdicts
    return {name: verdict for name, verdict in verdicts.items() if verdict[0] is not Outcome.EXACT}


@pytest.mark.parametrize("name", READABLE)
def test_our_own_screenshots_are_read_exactly(name):
    label, reading = OURS[name].label, bot.read_screenshot(OURS[name].file)
    assert not contradictions(Position.from_rows(label["rows"]).tiles).any()
    assert reading.position.rows == label["rows"]
    assert (reading.status, reading.counter, reading.doubtful) == (label["status"], label["counter"], ())
    assert list(reading.grid) == label["grid"]


@pytest.mark.slow
def test_every_shared_screenshot_is_read_exactly():
    shots = [shot for shot in shared_shots().values() if shot.label["rows"]]
    assert len(shots) == 49
    assert faults(shots) == {}


def test_the_grid_is_placed_to_within_two_pixels():
    for shot in map(
        shared_shots().get, ["xp-04", "online-04", "online-07", "win7-02", "win10-02", "google-02"]
    ):
        assert list(bot.read_screenshot(shot.file).grid) == pytest.approx(shot.label["grid"], abs=2), (
            shot.name
        )


@pytest.mark.parametrize(("resaving", "half"), [("pitch 12", 0), ("130%, warm, JPEG 75", 1)])
def test_classic_screenshots_stay_exact_when_re_saved(resaving, half):
    shots = [shot for shot in shared_shots().values() if shot.look == "classic"][half::2]
    assert faults([shot for shot in shots if shot.name not in ("online-04", "online-05")], resaving) == {}


@pytest.mark.parametrize("resaving", ["125%", "JPEG 70", "night light", "HDR"])
def test_other_looks_are_never_wrong_without_a_doubt_when_re_saved(resaving):
    shots = [
        *map(shared_shots().get, ["win7-10", "win7-16", "win10-02", "google-01", "google-02", "online-12"])
    ]
    outcomes = {
        outcome
        for outcome, _ in faults([*shots, OURS["winemine-lost"], OURS["tatham-lost"]], resaving).values()
    }
    assert outcomes <= {Outcome.RIGHT, Outcome.DOUBTED}


def test_pictures_of_other_things_are_refused():
    others = [shot for shot in shared_shots().values() if shot.label["rows"] is None]
    assert len(others) == 5
    for shot in others:
        with pytest.raises(NoBoardError):
            bot.read_screenshot(shot.file)


def test_boards_under_a_dialog_are_reported_as_obscured():
    files = sorted(needs.shared("screenshots/dialogs").glob("*.png"))
    assert len(files) == 3
    for file in files:
        with pytest.raises(ObscuredError, match="obscured"):
            bot.read_screenshot(file)


@pytest.mark.parametrize("name", ["pygame-playing", "pygame-ready", "tatham-playing", "winemine-won"])
@pytest.mark.parametrize("cells", [(3.3, 2.6, 11.5, 9.4), (10.5, -1, 40, 20), (-1, 11.4, 40, 20)])
@pytest.mark.parametrize("colour", [GREY, (240, 240, 240)])
def test_a_plain_window_over_part_of_a_board_obscures_it(name, cells, colour):
    shot, image = OURS[name], OURS[name].load()
    corners = (np.reshape(cells, (2, 2)) * shot.pitch + shot.label["grid"][:2]).astype(int).tolist()
    with pytest.raises(ObscuredError, match="obscured"):
        bot.read_screenshot(cv2.rectangle(image, *corners, colour, cv2.FILLED))


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("cut", [7, 32, 41])
def test_a_board_past_the_edge_of_the_picture_is_open_there(side, cut):
    shot = OURS["pygame-playing"]
    x, y, width, height = shot.label["grid"]
    image = shot.load()
    crops = image[:, x + cut :], image[:, : x + width - cut], image[y + cut :], image[: y + height - cut]
    crop = crops[SIDES.index(side)]
    reading = bot.read_screenshot(crop)
    assert (reading.position.open_sides, reading.doubtful) == ((side,), ())
    assert not reading.position.total.is_seen
    given = bot.read_screenshot(crop, whole=cut < 32, mines=None if cut < 32 else 50)
    assert given.position.open_sides == ()
    assert given.closed_sides == reading.closed_sides | {side: SideEvidence.GIVEN}
    if cut % shot.pitch:
        with pytest.raises(CutOffError, match="cut off"):
            require_boards(crop)


@pytest.mark.parametrize("inset", [0, 2])
def test_a_crop_to_the_cells_is_read_with_an_assumed_total(inset):
    shot = OURS["pygame-playing"]
    x, y, width, height = shot.label["grid"]
    reading = bot.read_screenshot(shot.load()[y + inset : y + height - inset, x + inset : x + width - inset])
    assert reading.position.rows == shot.label["rows"]
    assert (reading.counter, reading.position.mines, reading.position.total.source) == (None, 99, "assumed")


def test_the_total_is_the_counter_plus_the_flags_unless_it_is_given():
    file = OURS["winemine-negative"].file
    assert (bot.read_screenshot(file).counter, bot.read_screenshot(file).position.mines) == (-7, 36)
    assert bot.read_screenshot(file, mines=50).position.mines == 50


@pytest.mark.parametrize("pitch", [12, 16, 23.3, 64, 160])
def test_every_digit_is_read_at_any_pitch(pitch):
    board = with_every_digit()
    reading = bot.read_screenshot(scaled(paint(board, pygame_art(), paper=GREY), pitch / 16))
    assert (reading.position.rows, reading.doubtful, reading.position.mines) == (board.rows, (), None)


@pytest.mark.parametrize("size", [(3, 3), (5, 4), (30, 3), (100, 60)])
def test_boards_of_any_size(size):
    for board in (
        Position.covered(*size),
        position(1, BoardSpec(*size, size[0] * size[1] // 6), clicks=3, flags=0),
    ):
        assert bot.read_screenshot(paint(board, pygame_art(), paper=GREY)).position.rows == board.rows


def test_a_board_past_the_size_limit_is_refused():
    covered = np.tile(pygame_art()[9], (5, 256, 1))
    with pytest.raises(VisionError, match="limit of 255x255"):
        bot.read_screenshot(covered)


def test_a_chinese_file_name_a_string_and_bgra_pixels_all_work(tmp_path):
    image = OURS["pygame-lost"].load()
    save_image(tmp_path / "扫雷 1.bmp", image)
    expected = bot.read_screenshot(load_image(tmp_path / "扫雷 1.bmp"))
    assert bot.read_screenshot(str(tmp_path / "扫雷 1.bmp")) == expected
    assert bot.read_screenshot(cv2.cvtColor(image, cv2.COLOR_BGR2BGRA)) == expected


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 900, 3), (900, 21, 3), (64, 64), (300, 300, 4)])
def test_noise_of_any_shape_has_no_board(shape):
    with pytest.raises(NoBoardError):
        bot.read_screenshot(np.random.default_rng(0).integers(0, 256, shape, np.uint8))


@pytest.mark.parametrize("source", [None, [[1]], np.zeros((9, 9, 3)), np.zeros((0, 9, 3), np.uint8)])
def test_what_is_no_picture_is_a_users_error(source):
    with pytest.raises(bot.SweepbotError, match="no picture"):
        bot.read_screenshot(source)


@pytest.mark.parametrize("page", [0, 240])
@pytest.mark.parametrize("sliver", [0, 0.2, 0.6])
@pytest.mark.parametrize("name", ["gnome-playing", "winemine-playing", "kmines-playing"])
def test_a_crop_of_an_odd_size_has_no_edge_where_it_was_cut(name, sliver, page):
    shot = OURS[name]
    (x, y, _width, _height), pitch = shot.label["grid"], shot.pitch
    crop = shot.load()[
        y + round((1 - sliver) * pitch) : y + round((6 + sliver) * pitch), x : x + round(7 * pitch)
    ]
    for image in crop, np.pad(crop, [(21, 21), (21, 21), (0, 0)], constant_values=page):
        assert {"top", "bottom", "right"} <= set(bot.read_screenshot(image).position.open_sides)


def test_a_counter_is_read_however_large():
    shot = OURS["pygame-playing"]
    x, y = shot.label["grid"][:2]
    assert bot.read_screenshot(scaled(shot.load()[: y + 80, : x + 128], 10)).counter == shot.label["counter"]
