from itertools import count

from bot.board.layout import Layout
from bot.board.record import Action, Mode, Result
from bot.games.log.game_log import GameLog
from bot.games.review.guesses import review
from bot.practice.recorded_game import RecordedGame
from scripts.plain_solver import clears

LAYOUT = Layout.from_rows(["*.*", "...", "..."])


def lost_game():
    played = RecordedGame(LAYOUT.spec, Mode.STANDARD, count().__next__)
    played.act((0, 2), Action.FLAG)
    played.deal(LAYOUT)
    for cell, action in ((2, 0), Action.OPEN), ((1, 1), Action.CHORD), ((0, 0), Action.OPEN):
        played.act(cell, action)
    return played


def test_a_game_is_logged_with_its_clicks_its_mode_and_its_hints():
    played = lost_game()
    played.hinted, played.mode = True, Mode.NO_GUESS
    with GameLog() as log:
        game = log.game(log.add(review(played.record("Ada"), LAYOUT)))
    record = game.record
    assert (record.result, record.mode, record.source, record.hinted) == ("lost", "no_guess", "app", True)
    assert (record.clicks, len(record.moves), game.loss) == (4, 3, "proven_mine")
    assert record.seconds == played.seconds > 0


def test_a_retry_plays_on_from_just_before_the_mistake():
    game = review(lost_game().record("Ada"), LAYOUT)
    again = RecordedGame.retry(game, game.guesses[-1].move)
    assert again.position.rows == ["..F", "121", "000"] and not again.is_running
    again.act((0, 1), Action.OPEN)
    record = again.record("Ada")
    assert (record.result, record.mode, record.joined_midway) == (Result.WON, Mode.KNOWN_BOARD, True)
    assert review(record, LAYOUT).guesses == []


def test_a_no_guess_game_needs_none_from_wherever_she_starts():
    played = RecordedGame(Layout.from_rows(["*.*......"] * 8).spec, Mode.NO_GUESS)
    assert all(clears(played.layout_for(cell).rows, cell) for cell in [(0, 8), (3, 3), (7, 2)])
