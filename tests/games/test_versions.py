"""Logs of every released version open whole."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.games.log.game_log import GameLog
from bot.games.log.schema import VERSION
from tests import needs
from tests.command import sweepbot

KILLED_IN_THE_MIDDLE = """
import os, pathlib, sys
from bot.games.log import game_log as log
from bot.games.log import schema
run = schema._run
def dying(connection, *statements):
    connection.execute("PRAGMA cache_size = 1")  # so that changed pages reach the file
    run(connection, *statements[:3])
    os._exit(9)
schema._run = dying
log.GameLog(pathlib.Path(sys.argv[1]))
"""


def sample(version, folder):
    return folder / shutil.copy(needs.FIXTURES / "logs" / f"version-{version}.sqlite", folder)


def version_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def answers(path):
    commands = ["stats"], ["stats", "--demo"], *(["replay", number] for number in range(1, 7))
    results = [sweepbot(*command, "--json", "--log", path) for command in commands]
    assert all(result.returncode == 0 for result in results)
    return [result.stdout for result in results]


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_each_version_has_a_sample_whose_games_all_open(version, tmp_path):
    path = sample(version, tmp_path)
    with GameLog(path, writing=False) as log:
        games = [log.game(number + 1) for number in range(log.latest_id())]
    assert (len(games), version_of(path)) == ({1: 6, 2: 10}[version], version)


def test_the_upgrade_changes_no_answer_and_a_kill_in_its_middle_loses_nothing(tmp_path):
    path = sample(1, tmp_path)
    before = answers(path)
    assert subprocess.run([sys.executable, "-c", KILLED_IN_THE_MIDDLE, path], cwd=needs.ROOT).returncode == 9
    assert version_of(path) == 1
    with GameLog(path):
        pass
    assert version_of(path) == VERSION
    assert answers(path) == before
