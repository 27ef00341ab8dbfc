"""Each game is logged once and under its mode, whichever files tell of it."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest

from bot.board.position import Position, Tile
from bot.board.record import Result, Source
from bot.formats.history import read_history
from bot.formats.known_mines import read_layouts
from bot.formats.replays import games_in, read_replay
from bot.games.importer.files import BadFile, saved_games
from bot.games.importer.replay_review import line_for_log, review_for_log
from bot.games.importer.session import GameImported, ImportSession, ImportSettings
from bot.games.log.game_log import GameLog
from bot.games.log.imports import add_new, id_of_game
from bot.games.log.players import name_histories
from bot.games.log.rows import game_from
from bot.games.log.selection import Selection, games_by_id, latest
from bot.games.review.guesses import review
from bot.report.game.fields import imported_fields
from scripts.replay_writing import evf, pointer_events, rmv
from tests import needs
from tests.sample_games import scripted_game

CASES = needs.FIXTURES / "replay-cases"
EXPECTED = list(map(json.loads, (CASES / "expected.jsonl").read_bytes().splitlines()))
WON_SEED = 1
ALL_GAMES = (
    "Mode,Event,Year,Month,Day,Hour,Minute,Second,Level,Width,Height,Mines,Time,Solved 3BV,3BV,"
    "Left Clicks,Right Clicks,Double Clicks\n"
)


def take(log, content, suffix=".rawvf", saved=0.0):
    """As `import` does, without its worker processes. Gives each game's row, and whether it was new."""
    return [once(log, review_for_log(*game, saved, None)) for game in games_in(content, suffix)]


def take_table(log, path):
    return [once(log, line_for_log(line, None)) for line in saved_games(path)]


def once(log, imported):
    known = id_of_game(log, imported)
    game_id = known or add_new(log, imported)
    return games_by_id(log, [game_id])[game_id] | {"new": not known}


def case(name):
    return (CASES / name).read_bytes()


def reviewed(content):
    game, replay, guesses = review_for_log(content, ".rawvf", 0, None).rows
    return game_from(game | replay, guesses)


def logged(log, *fields):
    return [tuple(game[name] for name in fields) for game in latest(log, Selection(mode=None), 99)]


@pytest.fixture
def log():
    with GameLog() as log:
        yield log


def test_the_cases_give_what_is_expected():
    events, cases = [], [each for each in EXPECTED if "import" in each]
    ImportSession(ImportSettings([CASES / each["file"] for each in cases], jobs=1), events.append).run()
    assert not [event for event in events if isinstance(event, BadFile)]
    lines = [imported_fields(event) for event in events if isinstance(event, GameImported)]
    wanted = [game | {"new": True} for each in cases for game in each["import"]]
    assert [{name: line[name] for name in each} for line, each in zip(lines, wanted, strict=True)] == wanted
    assert str(read_layouts(CASES / "board.mgb")[0].spec) == "9x7/10"


def test_only_standard_games_are_chosen_by_default(log):
    for path in CASES.glob("mode-*"):
        take(log, path.read_bytes(), path.suffix)
    assert [
        len(latest(log, each, 99)) for each in (Selection(), Selection(mode="no_guess"), Selection(mode=None))
    ] == [1, 2, 7]


@pytest.mark.parametrize("order", [1, -1])
def test_a_cut_off_copy_gives_way_to_the_whole_game(log, order):
    for content in [case("truncated.rawvf")[:-4], case("truncated.rawvf"), case("whole.rawvf")][::order]:
        take(log, content)
    assert logged(log, "id", "result", "clicks") == [(1, "won", 17)]


@pytest.mark.parametrize("order", ["cd", "dc"])
def test_a_second_game_on_a_watched_board_is_a_game_of_its_own(tmp_path, order):
    with GameLog(tmp_path / shutil.copy(CASES / "same-board-watched.sqlite", tmp_path)) as log:
        for name in order:
            take(log, case(f"same-board-{name}.rawvf"))
        assert logged(log, "source", "clicks") == [("watch", 22), ("import", 24)]


@pytest.mark.parametrize("late", [0, 40])
def test_a_watched_game_whose_mines_stayed_hidden_is_joined_by_its_replay(log, late):
    record = reviewed(case("blunder.rawvf")).record
    hidden = Position(np.where(record.final.tiles == Tile.MINE, Tile.COVERED, record.final.tiles), 10)
    seen = replace(record, final=hidden, source=Source.WATCH, player="Ada", started=record.started + late)
    assert log.game(log.add(review(seen))).layout is None
    [game] = take(log, case("blunder.rawvf"))
    assert [game[name] for name in ("new", "player", "3bv", "needless_guesses")] == [False, "Ada", 18, 1]


def test_a_replay_with_no_date_says_so_until_a_copy_brings_one(log):
    [game] = take(log, case("whole.rawvf").replace(b"Timestamp", b"Other"), saved=5.0)
    assert (game["started"], game["dated"]) == (5, False)
    [game] = take(log, case("whole.rawvf"))
    assert (game["new"], game["dated"], game["started"] > 5) == (False, True, True)


def test_importing_again_fills_in_a_mode_that_the_log_could_not_tell(log):
    take(log, case("mode-upk.evf"), ".evf")
    with closing(sqlite3.connect(log.path)) as connection, connection:  # as the upgrade leaves it
        connection.executescript(
            "UPDATE games SET mode = NULL; UPDATE imports SET file_hash = randomblob(16)"
        )
    take(log, case("mode-upk.evf"), ".evf")
    assert logged(log, "id", "mode") == [(1, "known_board")]


@pytest.mark.parametrize("table_first", [True, False])
def test_a_history_table_joins_its_replays_and_takes_their_player(log, tmp_path, table_first):
    game = reviewed(case("same-board-c.rawvf"))
    end = datetime.fromtimestamp(game.record.started + game.record.seconds)
    (table := tmp_path / "textstats.csv").write_text(
        f"{ALL_GAMES}classic,win,{end:%Y,%m,%d,%H,%M,%S},BEG,8,8,10,16.44,19,19,22,0,0\n"
        "classic,blast,2025,3,9,12,0,0,BEG,8,8,10,2.5,4,20,5,0,0\n"
        "upk,win,2025,3,9,12,1,0,BEG,8,8,10,3.5,20,20,25,0,0\n",
        encoding="ascii",
    )
    steps = [lambda: take_table(log, table), lambda: take(log, case("same-board-c.rawvf"))]
    for step in steps[:: 1 if table_first else -1] * 2:
        step()
    name_histories(log)
    assert logged(log, "player", "result", "guesses", "mode") == [
        ("Player A", "won", 0, "standard"),
        ("Player A", "lost", None, "standard"),
        ("Player A", "won", None, "known_board"),
    ]


def test_a_table_is_read_as_a_spreadsheet_saves_it_and_a_bad_line_is_named():
    plain = case("arbiter-history.csv").decode()
    saved = "My games\n" + plain.replace(",", ";").replace(".", ",") + ";;;\n1;2\n"
    *games, error = read_history(saved.encode("utf-16"))
    assert games == list(read_history(plain.encode()))
    assert "Line 9" in str(error)


def test_mines_may_move_after_the_click_is_written(log):
    before, board = case("mines-move.rawvf").replace(b"\r", b"").rsplit(b"Board:", 1)
    grid, release = board.split(b"Events:")
    [game] = take(log, before.replace(b"lucky", b"classic") + release + b"Board:" + grid)
    assert (game["result"], game["guesses"], game["mode"]) == ("won", 1, "forgiving")


def test_a_win_under_rules_of_its_own_is_a_win_with_no_verdicts(log):
    [game] = take(log, case("blunder.rawvf").replace(b"lost", b"won").replace(b"classic", b"cheat"))
    assert (game["result"], game["guesses"], game["mode"]) == ("won", None, "cheat")


@pytest.mark.parametrize(
    ("mode", "ours"), [(0, "standard"), (1, "known_board"), (7, "forgiving"), (11, "other")]
)
def test_an_rmv_gives_the_same_game_as_an_evf(log, mode, ours):
    layout, moves = scripted_game(WON_SEED)
    events = list(pointer_events(moves, travel=2))
    [game] = take(log, rmv(layout, events, "张三", mode=mode), ".rmv")
    assert [game[name] for name in ("result", "player", "clicks", "mode")] == [
        Result.WON,
        "张三",
        len(moves),
        ours,
    ]
    assert not take(log, evf(layout, events, mode=mode), ".evf")[0]["new"]


def test_the_pointer_and_the_clicks_that_did_nothing_are_kept(log):
    layout, moves = scripted_game(WON_SEED)
    content = evf(layout, pointer_events([moves[0], *moves], travel=2, pitch=32), pitch=32)
    record = log.game(take(log, content, ".evf")[0]["id"]).record
    assert [click.cell for click in record.idle_clicks] == [moves[0].cell]
    assert record.pointer[0].tolist() == [0, 16 * moves[0].cell[1] + 8, 16 * moves[0].cell[0] + 8]
    assert read_replay(content, ".evf").pitch == 32
