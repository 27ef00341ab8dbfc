import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.measures import measure
from bot.board.position import Position, cells_of
from bot.board.record import Move
from bot.board.rules import BoardSpec, Rule
from bot.formats.known_mines import layout_shown, read_layouts
from bot.formats.mbf import from_mbf, to_mbf
from bot.formats.mgb import from_mgb
from bot.support.errors import SweepbotError
from scripts.replay_writing import evf, pointer_events, rmv
from tests import needs


def dealt(width, height, mines, seed=0):
    return Layout.deal(BoardSpec(width, height, mines), Rule.SAFE, (0, 0), np.random.default_rng(seed))


def test_real_boards_and_replays_give_their_known_values():
    folder = needs.shared("boards")
    expected = json.loads((folder / "expected.json").read_bytes())
    assert len(expected) == 7
    for name, known in expected.items():
        layout = read_layouts(folder / name)[0]
        assert layout.spec == BoardSpec(known["width"], known["height"], known["mines"])
        assert measure(layout).bbbv == known["3bv"]


@pytest.mark.parametrize("suffix", [".avf", ".evf", ".mvf", ".RMV"])
@pytest.mark.parametrize("content", [b"", b"\x04\0\0\0\0\x03" + b"\xff" * 99], ids=["empty", "garbled"])
def test_a_bad_replay_is_an_error_and_not_the_end_of_the_process(tmp_path, monkeypatch, suffix, content):
    monkeypatch.chdir(tmp_path)
    path = (tmp_path / "game").with_suffix(suffix)
    path.write_bytes(content)
    with pytest.raises(SweepbotError, match="damaged"):
        read_layouts(path)[0]
    assert list(tmp_path.iterdir()) == [path]


def test_a_library_that_cannot_load_is_not_blamed_on_the_replay(tmp_path, monkeypatch):
    (tmp_path / "ms_toollib.py").write_text("raise ImportError('DLL load failed')", encoding="utf-8")
    (tmp_path / "game.avf").write_bytes(b"")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SweepbotError, match="ms-toollib cannot be loaded"):
        read_layouts(tmp_path / "game.avf")[0]


@pytest.mark.parametrize(("suffix", "write"), [(".evf", evf), (".rmv", rmv)])
def test_a_replay_of_our_own_gives_its_board(tmp_path, suffix, write):
    layout, path = dealt(9, 7, 10), (tmp_path / "game").with_suffix(suffix)
    path.write_bytes(write(layout, pointer_events(map(Move, cells_of(~layout.mined)))))
    assert read_layouts(path) == [layout]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"type": "split-cell"}, "split cells"),
        ({"reach": 24}, "another reach"),
        ({"mine_coords": [[1, 1], [1, 1]]}, "several mines"),
        ({"mine_coords": [[-1, 0]]}, "no minegauler board"),
        ({"x_size": "3"}, "no minegauler board"),
    ],
)
def test_a_minegauler_board_is_read_only_if_it_is_ordinary(change, cause):
    board = {"x_size": 3, "y_size": 2, "mine_coords": [[2, 0]]}
    assert from_mgb(json.dumps(board).encode()).rows == ["..*", "..."]
    with pytest.raises(SweepbotError, match=cause):
        from_mgb(json.dumps(board | change).encode())


def test_a_replay_converted_to_evf_gives_the_same_board(tmp_path):
    original = needs.FIXTURES / "replays/arbiter-no-guess.avf"
    replay = needs.module("ms_toollib").AvfVideo(raw_data=list(original.read_bytes()))
    replay.parse()
    replay.analyse()
    replay.generate_evf_v4_raw_data()
    (tmp_path / "game.evf").write_bytes(bytes(replay.raw_data))
    assert read_layouts(tmp_path / "game.evf")[0] == read_layouts(original)[0]


@pytest.mark.parametrize("layout", [dealt(30, 16, 99), dealt(255, 255, 60_000), dealt(1, 1, 0)], ids=range(3))
def test_a_board_file_survives_a_round_trip_also_as_hex(layout):
    assert from_mbf(to_mbf(layout)) == layout
    assert from_mbf(to_mbf(layout).hex(" ").upper().encode() + b"\r\n") == layout


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ([3, 3], "cut short"),
        ([3, 3, 0, 2, 0, 0], "takes 8 bytes, but this has 6"),
        ([3, 3, 0, 0, 0, 0], "takes 4 bytes, but this has 6"),
        ([3, 2, 0, 1, 0, 2], "R3C1 lies outside"),
        ([3, 3, 0, 2, 1, 1, 1, 1], "listed twice"),
        ([0, 3, 0, 0], "outside the limits"),
        ([1, 1, 0, 1, 0, 0], "cannot hold"),
    ],
)
def test_a_bad_board_file_names_its_fault(content, cause):
    with pytest.raises(SweepbotError, match=cause):
        from_mbf(bytes(content))


@given(st.integers(0, 999), st.booleans(), st.booleans())
def test_a_finished_game_gives_its_layout(seed, won, with_total):
    game = Game(dealt(6, 5, 7, seed))
    game.open((0, 0))
    game.toggle_flag(cells_of(~game.position.opened)[-1] if not won else (0, 0))
    for cell in cells_of(game.layout.mined != won):
        game.open(cell)
    assert layout_shown(game.position if with_total else game.position.with_mines(None)) == game.layout


@pytest.mark.parametrize(
    ("rows", "mines"), [(["*..", "..."], None), ([".10", "110"], None), ([".10", "110"], 1)]
)
def test_text_layouts_and_wins_without_flags_are_read(rows, mines):
    assert layout_shown(Position.from_rows(rows, mines)).rows == ["*..", "..."]


@pytest.mark.parametrize(
    ("rows", "mines", "cause"),
    [
        (["..."], None, "Not all mines"),
        (["X.."], None, "Not all mines"),
        ([".1."], 1, "Not all mines"),
        (["01F.."], None, "Not all mines"),
        (["!2.."], None, "R1C2 does not fit"),
        (["!1.."], 2, "shows 1 mine, but its total is 2"),
    ],
)
def test_a_game_that_hides_mines_is_refused(rows, mines, cause):
    with pytest.raises(SweepbotError, match=cause):
        layout_shown(Position.from_rows(rows, mines))
