"""Pictures as people have them: cropped, drawn on, tilted, or of looks that no skin knows."""

from collections import Counter

import cv2
import numpy as np
import pytest

import bot
from scripts.bench_harms import KINDS, Verdict, trials, verdict_on
from scripts.bench_vision import generated_shot
from scripts.generated_looks import FONTS, GeneratedLook, game_under_way
from scripts.harms import Scene
from scripts.resaving import FIXTURES, Outcome, judge, shots_in
from tests import needs


def fault(name):
    return bot.read_screenshot(needs.shared("faults") / name)


@pytest.mark.slow
@pytest.mark.parametrize(("folder", "least"), [("wild", 43), ("fresh", 19)])
def test_pictures_from_the_wild_are_mostly_right_and_never_wrong_without_a_doubt(folder, least):
    outcomes = {shot.name: judge(shot.load(), shot.label)[0] for shot in shots_in(needs.shared(folder))}
    assert [name for name, outcome in outcomes.items() if outcome is Outcome.WRONG] == []
    assert sum(outcome in (Outcome.EXACT, Outcome.RIGHT) for outcome in outcomes.values()) >= least


def test_no_harm_makes_an_unproven_cell_safe():
    verdicts = Counter(
        verdict_on(trial)[0] for trial in trials(list(shots_in(FIXTURES)), 2 * len(KINDS), seed=2)
    )
    assert verdicts[Verdict.UNSAFE] == 0
    assert verdicts[Verdict.SOUND] >= 0.9 * verdicts.total()


@pytest.mark.parametrize("mark", ["dot", "digit"])
def test_a_mark_on_a_covered_cell_is_no_number(mark):
    scene = Scene.of(next(each for each in shots_in(needs.shared("screenshots")) if each.name == "win10-02"))
    image, cells = scene.image.copy(), [(12, col) for col in range(15, 21)]
    for step, (row, col) in enumerate(cells[::2]):
        x, y = scene.pixel(np.array([col + 0.6, row + 0.48]))
        if mark == "dot":
            cv2.circle(image, (x, y), round((0.15 + 0.02 * step) * scene.pitch), (255, 0, 0), -1, cv2.LINE_AA)
        else:
            corner = round(x - 0.3 * scene.pitch), round(y + 0.25 * scene.pitch)
            cv2.putText(image, "2", corner, cv2.FONT_HERSHEY_SIMPLEX, scene.pitch / 45, (0, 140, 0), 3 + step)
    seen = bot.read_screenshot(image).position
    assert [cell for cell in cells if seen.opened[cell] and cell not in seen.doubtful] == []


def test_made_up_looks_are_read_without_learning():
    outcomes = Counter(judge(*generated_shot(seed))[0] for seed in range(20))
    assert outcomes[Outcome.WRONG] == 0
    assert outcomes[Outcome.EXACT] + outcomes[Outcome.RIGHT] >= 19


def test_a_strangers_labelled_number_proves_no_total_though_a_skin_comes_near():
    look = GeneratedLook.random(np.random.default_rng(1), FONTS)._replace(
        pitch=32,
        page=(204,) * 3,
        lines=(130,) * 3,
        covered=(186,) * 3,
        opened=(186,) * 3,
        gap=1,
        radius=0,
        bevel=4,
    )
    board = game_under_way(np.random.default_rng(11))
    image = look._replace(inks=[(60,) * 3] * 8, cloth=(90,) * 3).paint(board)
    reading = bot.read_screenshot(image)
    assert reading.position.rows == board.rows
    assert reading.position.mines == board.mines or not reading.position.total.is_seen


def test_a_page_beside_a_board_without_lines_is_no_covered_cells():
    assert judge(*generated_shot(920_375))[0] is Outcome.EXACT


@pytest.mark.parametrize("seed", [900_123, 900_127, 900_170, 900_190, 910_457, 920_360])
def test_a_skin_that_fits_only_the_blank_cells_does_not_take_a_stranger(seed):
    assert judge(*generated_shot(seed))[0] is Outcome.EXACT


@pytest.mark.parametrize(
    ("name", "mines"),
    [
        ("hidden-move-is-mine.png", {(3, 10)}),
        ("hidden-cell-read-as-0.png", {(10, 17)}),
        ("win7-rotated-0.3deg.jpg", {(6, 28), (9, 28)}),
        ("crop-xp-8x4.png", {(1, 2)}),
    ],
)
def test_a_harmed_picture_calls_no_mine_safe(name, mines):
    reading = fault(name)
    assert reading.status == "playing"
    assert mines.isdisjoint(bot.analyze(reading.position).safe)


@pytest.mark.parametrize("name", ["hidden-move-is-mine.png", "hidden-2x2.png", "drawn-o-ends-game.png"])
def test_what_is_hidden_or_drawn_on_is_doubtful(name):
    reading = fault(name)
    assert reading.doubtful
    assert reading.status == "playing"
    assert not bot.analyze(reading.position).wrong_flags


@pytest.mark.parametrize("name", ["crop-xp-8x4.png", "crop-arbiter-6x9.png"])
def test_a_crop_has_open_sides(name):
    assert fault(name).position.open_sides


@pytest.mark.parametrize(
    ("name", "value"),
    [("pygame-7x7-8-mines.png", 8), ("counter-001-read-as-6.png", 1), ("window-buttons.png", None)],
)
def test_a_counter_is_right_or_null(name, value):
    assert fault(name).counter in (value, None)


def test_a_pen_adds_no_mines_to_the_total():
    assert fault("circled.png").position.mines in (99, None)


@pytest.mark.parametrize(("name", "size"), [("face-at-the-left.png", (30, 16)), ("kmines-fresh.png", (9, 9))])
def test_a_fresh_board_is_not_obscured(name, size):
    position = fault(name).position
    assert ((position.width, position.height), position.opened.any()) == (size, False)


@pytest.mark.parametrize(
    ("name", "symbol"),
    [
        ("gnome-unseen-5.png", "5"),
        ("gnome-won-logged-aborted.png", "F"),
        ("pygame-sprite-2.0.png", "3"),
        ("board.avif", "1"),
    ],
)
def test_it_is_read_with_no_doubt(name, symbol):
    reading = fault(name)
    assert (symbol in "".join(reading.position.rows), reading.doubtful) == (True, ())
