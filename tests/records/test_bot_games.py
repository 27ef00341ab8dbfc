"""The bot's games are not lost to a busy log, and never come back as a person's."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.board.record import Source
from bot.games.importer.replay_review import review_file
from bot.games.importer.session import ImportSession, ImportSettings
from bot.games.log.game_log import GameLog
from bot.games.review.guesses import review
from bot.live.stop import Stopped
from bot.play.patient_log import PatientLog
from scripts.replay_writing import evf, pointer_events
from tests import needs
from tests.sample_games import recorded, scripted_game

REPLAY = needs.FIXTURES / "replays/arbiter-no-guess.avf"


def as_the_bots(hours=0, seconds=0):
    [game] = review_file(REPLAY)
    record = game.record
    changes = {"started": record.started + 3600 * hours, "seconds": record.seconds + seconds}
    return replace(game, record=replace(record, source=Source.PLAY, **changes))


def stop():
    raise Stopped("stopped")


def played(game):
    with closing(PatientLog(None, print, stop)) as log:
        return log.add(game)


def imported(replay=REPLAY):
    session = ImportSession(ImportSettings([replay], jobs=1), print)
    session.run()
    return session.added, session.known, session.by_bot


def test_a_replay_of_the_bots_is_known_in_another_zone_and_after_forget():
    game_id = played(as_the_bots(hours=8))
    assert imported() == (0, 1, 0)
    with GameLog() as log:
        log.forget([game_id])
    assert imported() == (0, 0, 1)


def test_a_replay_of_a_game_that_the_bot_gave_up_is_the_bots(tmp_path):
    layout, moves = next(game for seed in range(99) if len((game := scripted_game(seed))[1]) > 25)
    (replay := tmp_path / "given-up.evf").write_bytes(evf(layout, pointer_events(moves[:20])))
    game = review(recorded(layout, moves[:20]))
    assert game.layout is None
    game.record.moves[-1] = game.record.moves[-1]._replace(seconds=0.5)  # as quick as the replay
    played(game)
    assert imported(replay) == (0, 0, 1)


def test_her_own_game_on_a_board_of_the_bots_is_imported():
    played(as_the_bots(hours=8, seconds=500))
    assert imported() == (1, 0, 0)


def test_a_game_that_met_a_busy_log_is_logged_once_by_the_next_run():
    game = as_the_bots()
    with GameLog() as log, closing(sqlite3.connect(log.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Stopped):
            played(game)
    for _run in range(2):
        PatientLog(None, print, stop).close()
    with GameLog() as log:
        assert (log.latest_id(), log.game().record.moves) == (1, game.record.moves)
