from bot.analysis import subject as subjects
from bot.analysis.subject import Subject
from bot.board.position import Position, Tile
from bot.board.total import TotalSource
from bot.report.analysis.report import AnalysisReport
from bot.report.drawing.board_picture import paint
from bot.support.geometry import CellMap


def test_a_correction_clears_the_doubt_and_lets_the_counter_count():
    position = Position(Position.from_rows(["1...", "11.."]).tiles, doubtful=[(0, 1)])
    picture = paint(position, pitch=16)
    subject = Subject(position, screenshot=(picture, CellMap(2, 4, 0, 16, 16j)), counter=0)
    assert AnalysisReport.of(subject).examination.analysis.safe == {(0, 2), (1, 2)}
    corrected = subject.with_tile((0, 1), Tile.FLAG)
    assert (corrected.position.mines, corrected.position.total.source) == (1, TotalSource.COUNTER)
    assert AnalysisReport.of(corrected).examination.analysis.safe == {(0, 2), (1, 2), (0, 3), (1, 3)}
    assert corrected.corrected == {(0, 1)}
    assert corrected.with_open_sides(["right"]).position.mines is None


def test_only_the_users_word_closes_an_open_side():
    text = "3x2x1\n11.\n...\n# open sides: left"
    assert AnalysisReport.of(subjects.from_text(text)).examination.analysis.safe == set()
    for closed in subjects.from_text(text, whole=True), subjects.from_text(text, mines=1):
        assert AnalysisReport.of(closed).examination.analysis.safe == {(0, 2), (1, 2)}


def test_the_notes_and_the_picture_tell_of_each_side():
    position = Position.from_rows(["11.", "..."]).with_open_sides(["left"])
    picture = paint(position.with_open_sides(()), pitch=16)
    subject = Subject(
        position, screenshot=(picture, CellMap(2, 3, 0, 16, 16j)), edges_seen=frozenset({"top", "right"})
    )
    notes = " ".join(AnalysisReport.of(subject).notes())
    for words in "may go on: left.", "edge is in view: top, right.", "the board ends there: bottom.":
        assert words in notes
    assert len(AnalysisReport.of(subject).picture()) > len(picture)
