import csv
import sqlite3
from contextlib import closing
from datetime import date, datetime

import pytest
from PIL import Image

from bot.board.record import Source
from bot.board.rules import Level
from bot.games.log.game_log import GameLog
from bot.games.log.selection import Selection, select
from bot.games.review.guesses import review
from tests.command import json_lines, sweepbot
from tests.sample_games import COIN_TOSS, recorded, scripted_game

WIN, LOSS, GIVEN_UP = [(2, 0), (0, 1)], [(2, 0), (0, 0)], [(2, 0)]
ODD_NAMES = ["=1+1", "+a", "-a", "@a", " =a", "\t1", "a;=1", "＝a"]
MARKUP = "[red]$\\frac$\x1b[2J"


def on(day, hour=12):
    return datetime(2026, 3, day, hour).timestamp()


@pytest.fixture
def log(home):
    records = [
        recorded(COIN_TOSS, WIN, started=on(1, 0), player="张三"),
        recorded(COIN_TOSS, LOSS, started=on(2, 23), player="张三"),
        recorded(COIN_TOSS, GIVEN_UP, started=on(3, 0), player=MARKUP, reason='a,"b"\nc'),
        recorded(COIN_TOSS, WIN, started=on(3), player=MARKUP),
        recorded(COIN_TOSS, WIN, started=on(4), demo=True),
    ]
    with GameLog() as log:
        for record in records:
            log.add(review(record))
        yield log


def test_json_is_one_line_about_the_real_games(log):
    [line] = json_lines(sweepbot("stats", "--json"))
    assert [line[name] for name in ("games", "won", "lost", "aborted", "mean_guesses")] == [4, 2, 1, 1, 1]
    assert line["interval"][0] < line["win_rate"] == 2 / 3 < line["interval"][1]
    assert [(group["player"], group["luck"]) for group in line["groups"]] == [(MARKUP, 0.5), ("张三", 0)]


def test_filters(log):
    log.add(review(recorded(*scripted_game(0), started=on(9))))

    def ids(**filters):
        return [game_id for (game_id,) in select(log, Selection(**filters), ["id"])]

    assert ids(since=date(2026, 3, 1), until=date(2026, 3, 2)) == [1, 2]
    assert ids(since=date(2026, 3, 3)) == [3, 4, 6]
    assert ids(since=date.min, until=date.max) == ids() == [1, 2, 3, 4, 6]
    assert (ids(player="张三"), ids(player="%"), ids(level=Level.BEGINNER), ids(demo=True)) == (
        [1, 2],
        [],
        [6],
        [5],
    )
    listed = sweepbot("stats", "--json", "--list", 5, "--player", "张三", "--since", "2026/3/2")
    assert [line["id"] for line in json_lines(listed)] == [2]


def test_the_tables_survive_any_pipe_and_any_name(log):
    result = sweepbot("stats", "--full", env={"PYTHONIOENCODING": "cp1252", "COLUMNS": 120})
    assert result.returncode == 0
    assert "50.00% (9.45 to 90.55)" in result.stdout and "cuts a game's count short" in result.stdout
    assert "[red]" in result.stdout and "\x1b" not in result.stdout


def test_the_report_opens_with_one_screen_however_many_groups(log):
    for number in range(40):
        log.add(review(recorded(COIN_TOSS, LOSS if number % 2 else WIN, player=f"player {number}")))
    lines = sweepbot("stats", env={"COLUMNS": 80}).stdout.splitlines()
    assert len(lines) < 24 and "not shown: 34" in " ".join(lines)


def test_players_are_listed_merged_for_good_and_split(log):
    merged = json_lines(sweepbot("players", "merge", MARKUP, "张三", "Ada", "--json"))
    assert [(line["player"], line["games"]) for line in merged] == [("Ada", 4)]
    assert (
        log.game(log.add(review(recorded(COIN_TOSS, WIN, player="张三", source=Source.IMPORT)))).record.player
        == "Ada"
    )
    assert sweepbot("players", "merge", "Ada", "nobody", "Eve").returncode == 1
    split = json_lines(sweepbot("players", "split", "张三", "--json"))
    assert [(line["player"], line["games"]) for line in split] == [("张三", 3), ("Ada", 2)]


def test_csv_keeps_chinese_and_never_starts_a_formula(log, tmp_path):
    for name in ODD_NAMES:
        log.add(review(recorded(COIN_TOSS, WIN, player=name)))
    assert sweepbot("stats", "--csv", tmp_path / "局.csv").returncode == 0
    assert (tmp_path / "局.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    with (tmp_path / "局.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[0]["player"], rows[0]["started"], rows[1]["luck"]) == (
        "张三",
        "2026-03-01 00:00:00",
        "-0.5000",
    )
    assert rows[2]["reason"] == r'a,"b"\nc'
    assert [row["player"] for row in rows[4:]] == [
        "a;'=1" if ";" in name else "'" + name.replace("\t", r"\t") for name in ODD_NAMES
    ]


def test_plot_is_drawn_without_a_warning(log, tmp_path):
    result = sweepbot("stats", "--json", "--plot", tmp_path / "plot.png")
    assert (result.returncode, "Warning" in result.stderr) == (0, False)
    with Image.open(tmp_path / "plot.png") as picture:
        assert picture.size == (1320, 880)  # a row for each of the two players


def test_an_output_never_replaces_the_log(log):
    before = log.path.read_bytes()
    assert sweepbot("stats", "--csv", log.path).returncode == 2
    assert log.path.read_bytes() == before


def test_no_log_yet_is_no_error_but_a_named_one_must_exist(tmp_path):
    assert json_lines(sweepbot("stats", "--json"))[0]["games"] == 0
    missing = sweepbot("stats", "--log", tmp_path / "typo.sqlite")
    assert (missing.returncode, "no log at" in missing.stderr) == (1, True)


def test_a_spoiled_value_is_a_clear_error(log):
    with closing(sqlite3.connect(log.path)) as connection, connection:
        connection.execute("UPDATE games SET guesses = 'many'")
    result = sweepbot("stats")
    assert (result.returncode, "is damaged" in result.stderr) == (1, True)
