"""A position keeps its trust wherever it goes, and every use believes the same of one picture."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bot
from bot.analysis.subject import from_picture
from bot.board.position import Position
from bot.board.record import GameRecord
from bot.board.rules import Side
from bot.board.total import MineTotal, TotalSource
from bot.formats.notations import parse_board
from bot.formats.position_json import position_fields
from bot.formats.text import parse_position, position_text
from bot.games.log.game_log import GameLog
from bot.games.log.rows import game_from, rows_of
from bot.games.review.guesses import review
from bot.games.review.reviewed_game import ReviewedGame
from bot.report.analysis.report import AnalysisReport
from bot.vision.finder import require_boards
from bot.watch.follower import Follower
from bot.watch.frames import Observation
from scripts.resaving import shots_in
from tests import needs
from tests.sample_games import COIN_TOSS, recorded

SHOTS = {shot.name: shot for shot in shots_in(needs.FIXTURES / "screenshots")}
SOURCES = [source for source in TotalSource if source is not TotalSource.UNKNOWN]


@st.composite
def positions(draw):
    height, width = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    rows = draw(
        st.lists(st.text("012345678.F", min_size=width, max_size=width), min_size=height, max_size=height)
    )
    total = draw(st.none() | st.builds(MineTotal, st.integers(0, width * height), st.sampled_from(SOURCES)))
    doubtful = draw(st.sets(st.tuples(st.integers(0, height - 1), st.integers(0, width - 1)), max_size=3))
    return Position.from_rows(rows, total, None, doubtful, draw(st.sets(st.sampled_from(Side))))


def facts(position):
    return position.rows, position.mines, position.total.source, position.doubtful, position.open_sides


@given(positions())
def test_trust_survives_repr_text_json_and_the_log(position):
    rows = rows_of(
        ReviewedGame(record=GameRecord(start=position, final=position), guesses=[], guesses_without_total=0)
    )
    copies = [
        eval(repr(position)),
        parse_position(position_text(position)),
        parse_board(json.dumps(position_fields(position))).position,
        game_from(rows.game | rows.replay, []).record.final,
    ]
    assert [facts(copy) for copy in copies] == [facts(position)] * 4
    assert {*copies} == {position}


def test_positions_that_differ_only_in_trust_are_unequal():
    plain = Position.from_rows(["1.."], 1)
    others = (
        plain.with_doubts([(0, 0)]),
        plain.with_open_sides(["top"]),
        Position.from_rows(["1.."], 1, "assumed"),
    )
    assert len({plain, *others}) == 4


def test_an_assumed_total_comes_back_from_the_log_as_assumed():
    record = recorded(COIN_TOSS, [(2, 0), (0, 1)])
    assumed = MineTotal(record.start.mines, TotalSource.ASSUMED)
    with GameLog() as log:
        game = log.game(log.add(review(replace(record, start=record.start.with_mines(assumed)))))
    assert {game.record.start.total, game.record.final.total, game.guesses[0].position.total} == {assumed}


def test_hints_prove_nothing_from_a_counter_that_has_lost_a_flag():
    reading = bot.read_screenshot(SHOTS["winemine-playing"].file)
    sources, left = [], 40 - int(reading.position.flagged.sum())
    for counter in left, left - 1:
        follower = Follower(lambda _game: None)
        follower.see(Observation(0, replace(reading, counter=counter)))
        sources.append(follower.position.total.is_seen)
    assert sources == [True, False]


@pytest.mark.parametrize("name", ["pygame-playing", "winemine-lost", "tatham-playing", "gnome-playing"])
def test_a_frame_is_read_as_a_picture_is_even_under_a_pen(name):
    image = SHOTS[name].load()
    cells = bot.read_screenshot(image).cells
    cv2.circle(image, cells.centre_of((2, 2)), round(cells.pitch / 5), (0, 0, 255), cv2.FILLED)
    [board] = require_boards(image)
    frame, still = (
        board.read(image[board.area.slices]).position,
        bot.read_screenshot(image, whole=True).position,
    )
    assert frame == (still if board.has_counter else still.with_mines(frame.total))  # a still's 3/10 is read


@pytest.mark.parametrize("degrees", [-2.5, 2.5])
def test_marks_on_a_tilted_picture_lie_on_their_cells(degrees):
    upright = np.pad(SHOTS["pygame-playing"].load(), [(40, 40), (40, 40), (0, 0)], "edge")
    turn = cv2.getRotationMatrix2D((100, 100), degrees, 1)
    tilted = cv2.warpAffine(upright, turn, upright.shape[1::-1], None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
    cells, report = bot.read_screenshot(upright).cells, AnalysisReport.of(from_picture(tilted))
    marked = (report.picture() != tilted).any(axis=2)
    for cell in np.ndindex(cells.rows, cells.cols):
        x, y = (turn @ [*cells.centre_of(cell), 1]).round().astype(int)
        assert np.abs(np.subtract(report.subject.screenshot[1].centre_of(cell), (x, y))).max() <= 2
        assert marked[y - 2 : y + 3, x - 2 : x + 3].any() or cell not in report.examination.analysis.safe
