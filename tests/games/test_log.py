import shutil
from dataclasses import replace

import pytest

from bot.board.layout import Layout
from bot.board.record import Action, Move
from bot.board.rules import Rule, Strength
from bot.games.log.game_log import GameLog, logged_layout
from bot.games.log.selection import Selection, select
from bot.games.review.guesses import review
from bot.report.game.fields import game_fields
from bot.support.errors import BadInputError
from tests.needs import FIXTURES
from tests.sample_games import COIN_TOSS, recorded, scripted_game


def test_a_game_comes_back_as_it_went_in(home):
    facts = {
        "player": "李'); DROP TABLE games;--",
        "skin": "classic",
        "rule": Rule.XP,
    }
    games = [review(recorded(*scripted_game(seed), **facts)) for seed in range(12)]
    games.append(
        review(recorded(*scripted_game(3), join_at=2, strength=Strength.FAST, demo=True, lost_clicks=2))
    )
    games.append(review(recorded(COIN_TOSS, [Move((2, 0), order_known=False), Move((0, 0), Action.FLAG)])))
    with GameLog() as log:
        ids = [log.add(game) for game in games]
    with GameLog(home / "games.sqlite", writing=False) as log:
        assert [log.game(game_id) for game_id in ids] == games
        assert log.game() == games[-1]


def test_a_name_that_is_not_text_is_still_logged():
    with GameLog() as log:
        log.add(review(recorded(COIN_TOSS, [(2, 0)], player="a\udcff")))
        assert list(select(log, Selection(player="a\udcff"), ["id"])) == [(1,)]


def test_a_logged_layout_is_there_once_the_mines_have_shown():
    lost = review(recorded(COIN_TOSS, [(2, 0), (0, 0)]))
    with GameLog() as log:
        log.add(lost)
        log.add(replace(lost, layout=None))
    assert logged_layout(1) == Layout.from_rows(COIN_TOSS)
    with pytest.raises(BadInputError, match="without showing its mines"):
        logged_layout(2)
    for absent in 0, 3, -1, 10**30:
        with pytest.raises(BadInputError, match="has no game"):
            logged_layout(absent)


def test_the_version_1_sample_opens_and_takes_more_games(tmp_path):
    path = shutil.copy(FIXTURES / "logs" / "version-1.sqlite", tmp_path / "old.sqlite")
    with GameLog(path) as log:
        games = [log.game(game_id) for game_id in range(1, 7)]
        assert log.add(games[0]) == 7
    assert [(game.record.player, game.record.result, len(game.guesses)) for game in games] == [
        ("张三", "won", 2),
        ("张三", "lost", 5),
        ("bot", "won", 5),
        ("Ada", "aborted", 5),
        ("Ada", "won", 2),
        ("bot", "lost", 15),
    ]
    for game in games:
        again = review(game.record)
        assert (game_fields(again), again.layout) == (game_fields(game), game.layout)
