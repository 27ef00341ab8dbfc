"""Logs of every released version open whole."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.games.log.game_log import GameLog
from bot.games.log.schema import VERSION
from bot.games.review.guesses import review
from tests import needs

KILLED_IN_THE_MIDDLE = """
import os, pathlib, sys
from bot.games.log import game_log as log
from bot.games.log import upgrade
store = upgrade._store
def dying(connection, game_id, verdicts):
    connection.execute("PRAGMA cache_size = 1")  # so that changed pages reach the file
    store(connection, game_id, verdicts)
    if game_id == 4:
        os._exit(9)
upgrade._store = dying
log.GameLog(pathlib.Path(sys.argv[1]))
"""


def sample(version, folder):
    return folder / shutil.copy(needs.FIXTURES / "logs" / f"version-{version}.sqlite", folder)


def version_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def answers(path):
    with GameLog(path, writing=False) as log:
        return log.query("SELECT * FROM games"), [
            log.game(game) for (game,) in log.query("SELECT game FROM replays")
        ]


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_each_version_has_a_sample_whose_games_all_open(version, tmp_path):
    path = sample(version, tmp_path)
    rows, games = answers(path)
    assert (len(rows), version_of(path)) == ({1: 6, 2: 10, 3: 12}[version], version)
    assert [review(game.record, game.layout).guesses for game in games] == [game.guesses for game in games]


@pytest.mark.parametrize("version", [1, 2])
def test_the_upgrade_keeps_the_old_file_and_a_kill_in_its_middle_loses_nothing(version, tmp_path):
    path = sample(version, tmp_path)
    before, old = answers(path), dump(path)
    assert subprocess.run([sys.executable, "-c", KILLED_IN_THE_MIDDLE, path], cwd=needs.ROOT).returncode == 9
    assert (version_of(path), dump(path)) == (version, old)
    with GameLog(path):
        pass
    assert (version_of(path), answers(path)) == (VERSION, before)
    assert dump(tmp_path / f"version-{version}.version-{version}.sqlite") == old


def test_an_id_that_was_forgotten_before_the_upgrade_is_not_used_again(tmp_path):
    path = sample(2, tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE sqlite_sequence SET seq = 50")
    with GameLog(path) as log:
        assert log.add(log.game(1)) == 51
