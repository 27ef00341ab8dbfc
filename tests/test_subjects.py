import numpy as np

from bot import subjects
from bot.board.position import Position, Tile
from bot.board.total import TotalSource
from bot.geometry import Box
from bot.render.board_picture import paint
from bot.subjects import Subject


def test_a_correction_clears_the_doubt_and_lets_the_counter_count():
    position = Position(Position.from_rows(["1..", "..."]).tiles, doubtful=[(0, 1)])
    picture = paint(position, pitch=16)
    subject = Subject(position, screenshot=(picture, Box(0, 0, 48, 32)), counter=0)
    assert subject.examined().analysis.safe == set()
    corrected = subject.with_tile((0, 1), Tile.FLAG)
    assert (corrected.position.mines, corrected.position.total.source) == (1, TotalSource.COUNTER)
    assert corrected.examined().analysis.safe == {(0, 2), (1, 2)}
    assert np.array_equal(corrected.screenshot[0], paint(corrected.position, pitch=16))
    assert corrected.with_open_sides(["right"]).position.mines is None


def test_only_the_users_word_closes_an_open_side():
    text = "3x2x1\n11.\n...\n# open sides: left"
    assert subjects.from_text(text).examined().analysis.safe == set()
    for closed in subjects.from_text(text, whole=True), subjects.from_text(text, mines=1):
        assert closed.examined().analysis.safe == {(0, 2), (1, 2)}


def test_the_notes_and_the_picture_tell_of_each_side():
    position = Position.from_rows(["11.", "..."]).with_open_sides(["left"])
    picture = paint(position.with_open_sides(()), pitch=16)
    subject = Subject(
        position, screenshot=(picture, Box(0, 0, 48, 32)), edges_seen=frozenset({"top", "right"})
    )
    notes = " ".join(subject.notes(subject.examined()))
    for words in "may go on: left.", "edge is in view: top, right.", "the board ends there: bottom.":
        assert words in notes
    assert len(subject.picture(subject.examined())) > len(picture)
