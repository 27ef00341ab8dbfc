"""From readings to a reviewed game, with scripted players on the plain game and no screen."""

from dataclasses import replace

import numpy as np
import pytest

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position, Tile, cells_of
from bot.board.record import Action, Move, Result
from bot.board.rules import Status, neighbours
from bot.board.total import MineTotal, TotalSource
from bot.games.review.guesses import review
from bot.vision.reading import Reading
from bot.watch.follower import Follower
from bot.watch.frames import Observation
from scripts.log_check.person import Habits
from scripts.log_check.referee import apply, verdict_of
from tests.sample_games import COIN_TOSS, recorded, scripted_game

CAREFUL = Habits(needless_guess=0, rash_flag=0, give_up=0, second_sight=1)


class Stage:
    """Shows a follower one frame after another."""

    def __init__(self):
        self.time = 0.0
        self.ended = []
        self.follower = Follower(self.ended.append)

    def show(self, position, pointed=(), after=0.1, **fields):
        if isinstance(position, str):
            position = Position.from_rows(position, MineTotal(1, TotalSource.COUNTER))
        self.time += after
        counter = position.mines - int(position.flagged.sum()) if position.total.is_seen else None
        doubted = position.with_doubts(fields.pop("doubtful", ()))
        reading = Reading(doubted, None, position.status, counter, "classic")
        self.follower.see(Observation(self.time, replace(reading, **fields), tuple(pointed)))

    def play(self, layout, moves, pointer=True, pressing=False, half_drawn=False, every=1, ready=True):
        game = Game(layout)
        if ready:
            self.show(game.position)
        for number, move in enumerate(moves, 1):
            pointed = [move.cell] if pointer else []
            before = game.position
            if pressing and move.action is not Action.FLAG:
                self.show(held_down(before, move), pointed)
            apply(game, move)
            if half_drawn:
                self.show(first_half_drawn(before, game.position), pointed)
            if number % every == 0 or number == len(moves):
                self.show(game.position, pointed, after=0.01 if half_drawn else 0.1)

    def games(self):
        self.follower.stop("the test ended")
        return [review(record) for game in self.ended if (record := game.record("Ada"))]


def held_down(position, move):
    tiles = position.tiles.copy()
    for cell in [move.cell] if move.action is Action.OPEN else neighbours(move.cell, *tiles.shape):
        if tiles[cell] == Tile.COVERED:
            tiles[cell] = 0
    return Position(tiles, position.mines)


def first_half_drawn(before, after):
    tiles, changed = before.tiles.copy(), cells_of(before.tiles != after.tiles)
    for cell in changed[: len(changed) // 2]:
        tiles[cell] = after.tiles[cell]
    return Position(tiles, before.mines)


def watched(layout, moves, **how):
    stage = Stage()
    stage.play(layout, moves, **how)
    [game] = stage.games()
    return game


def true_verdict(layout, moves):
    """The review is held against the referee in its own tests, and is much quicker."""
    return verdict_of(review(recorded(layout, moves)))


GAMES = 20


@pytest.mark.parametrize("how", [{}, {"pressing": True}, {"half_drawn": True}], ids=str)
def test_with_the_pointer_in_view_every_count_is_right(how):
    for seed in range(GAMES):
        layout, moves = scripted_game(seed)
        game = watched(layout, moves, **how)
        assert verdict_of(game) == true_verdict(layout, moves), seed
        if not how:
            assert [move[:2] for move in game.record.moves[1:]] == [move[:2] for move in moves[1:]], seed


@pytest.mark.parametrize("every", [1, 2, 5, 1000])
@pytest.mark.parametrize("pointer", [False, True])
def test_a_forced_guess_is_never_called_needless(every, pointer):
    for seed in range(GAMES):
        layout, moves = scripted_game(seed, habits=CAREFUL)
        game = watched(layout, moves, pointer=pointer, every=every)
        assert (game.record.result, game.needless_guesses, game.layout) == (Result.WON, 0, layout), seed


@pytest.mark.parametrize("every", [1, 3])
def test_without_the_pointer_the_player_is_never_made_to_look_worse(every):
    found = made = 0
    for seed in range(GAMES):
        layout, moves = scripted_game(seed)
        truth, seen = (
            true_verdict(layout, moves),
            verdict_of(watched(layout, moves, pointer=False, every=every)),
        )
        assert seen.result == truth.result, seed
        assert seen.guesses <= truth.guesses and seen.needless_guesses <= truth.needless_guesses, seed
        found, made = found + seen.needless_guesses, made + truth.needless_guesses
    assert found > made / 2


@pytest.mark.parametrize("ready", [True, False], ids=["seen", "missed"])
def test_restarts_part_the_games_whether_or_not_the_empty_board_is_seen(ready):
    stage = Stage()
    played = [scripted_game(seed, habits=Habits(give_up=0.03)) for seed in range(20)]
    # A lone number that the next game happens to share leaves no trace of the restart.
    played = [(layout, moves) for layout, moves in played if len(moves) > 1]
    for index, (layout, moves) in enumerate(played):
        stage.play(layout, moves, ready=ready or index == 0)
    games = stage.games()
    assert [verdict_of(game) for game in games] == [true_verdict(*game) for game in played]
    assert {game.record.result for game in games} == set(Result)
    assert not any(game.record.joined_midway for game in games)


def test_a_half_wiped_board_is_not_a_game():
    stage = Stage()
    layout, moves = scripted_game(1, habits=CAREFUL)
    stage.play(layout, moves[:-1])
    blank = Game(layout).position
    stage.show(first_half_drawn(recorded(layout, moves[:-1]).final, blank))
    stage.show(blank)
    [game] = stage.games()
    assert (game.record.reason, game.record.clicks) == ("the player started another game", len(moves) - 1)


@pytest.mark.parametrize("unplayed", [0, 1], ids=["won", "given up"])
def test_a_wipe_that_begins_with_the_zeros_leaves_the_game_as_it_was(unplayed):
    stage = Stage()
    layout, moves = scripted_game(1, habits=CAREFUL)
    moves = moves[: len(moves) - unplayed]
    stage.play(layout, moves)
    final = recorded(layout, moves).final
    stage.show(Position(np.where(final.tiles == 0, Tile.COVERED, final.tiles), final.mines))
    [game] = stage.games()
    assert (game.record.final, verdict_of(game)) == (final, true_verdict(layout, moves))


def test_the_rim_of_an_opening_that_fades_in_is_not_taken_for_guesses():
    stage = Stage()
    for frame in ".. .. ..", ".1 .. ..":
        stage.show(frame)
    stage.show(".1 11 ??", doubtful=((2, 0), (2, 1)))
    stage.show("F1 11 00")
    [game] = stage.games()
    assert [move.cell for move in game.record.moves] == [(0, 1), (2, 0)]


def test_a_game_found_under_way_is_joined_and_one_found_over_is_left_out():
    stage = Stage()
    for frame in "!* 22 00", ".. .. ..":
        stage.show(Position.from_rows(frame, 2))
    assert stage.games() == []
    stage = Stage()
    for frame in ".. 11 00", "F1 11 00":
        stage.show(frame)
    [game] = stage.games()
    assert game.record.joined_midway
    assert verdict_of(game) == ("won", 1, 1, 0)


@pytest.mark.parametrize(("held", "then"), [("0. 11 00", "!. 11 00"), (".0 11 00", "!. 11 00")])
def test_a_tile_held_down_on_the_last_guess_is_no_win(held, then):
    stage = Stage()
    for frame in ".. .. ..", ".. 11 00", held:
        stage.show(frame)
    stage.follower.wait(stage.time + 5)
    stage.show(then)
    assert [verdict_of(game) for game in stage.games()] == [("lost", 1, 1, 0)]


def test_a_game_is_handed_on_once_its_end_has_stood_for_a_moment():
    stage = Stage()
    stage.play(Layout.from_rows(COIN_TOSS), [Move((2, 0)), Move((0, 1))])
    stage.follower.wait(stage.time + 0.05)
    assert not stage.ended
    stage.follower.wait(stage.time + 1)
    [game] = stage.ended
    assert game.record("Ada").seconds == pytest.approx(0.1)


def test_a_doubtful_cell_is_taken_to_be_as_it_was():
    stage = Stage()
    for frame in ".. .. ..", ".. 11 00":
        stage.show(frame)
    stage.show("!3 11 00", doubtful=((0, 0), (0, 1)))
    stage.follower.wait(stage.time + 5)
    stage.show("F1 11 00")
    assert [verdict_of(game) for game in stage.games()] == [("won", 1, 1, 0)]


def test_a_loss_that_does_not_mark_the_fatal_mine_is_still_a_guess():
    stage = Stage()
    for frame in ".. .. ..", ".. 11 00":
        stage.show(frame)
    stage.show("*. 11 00", status=Status.LOST)
    [game] = stage.games()
    assert [(guess.cell, guess.outcome) for guess in game.guesses] == [((0, 0), "mine")]


def test_numbers_that_fit_no_layout_abort_the_game():
    stage = Stage()
    for frame in "... ... ...", "... ... ..1", "... ... .71", "1.. ... .71":
        stage.show(frame)
    [game] = stage.games()
    assert game.record.result is Result.ABORTED
    assert "fit no layout" in game.record.reason


def test_an_opening_that_sweeps_a_flag_away_takes_no_click_for_it():
    stage = Stage()
    for frame in ".....", "1....", "1..F.", "1.100":
        stage.show(frame, pointed=[(0, 4)] if frame == "1.100" else [(0, 0)])
    [game] = stage.games()
    assert [move[:2] for move in game.record.moves] == [((0, 0), "open"), ((0, 3), "flag"), ((0, 4), "open")]
    assert np.array_equal(game.layout.mined, [[False, True, False, False, False]])


def test_a_win_behind_a_dialog_is_timed_from_when_the_dialog_opened():
    stage = Stage()
    for frame in ".. .. ..", ".. 11 00":
        stage.show(frame)
    stage.follower.lose_view(stage.time + 1, ())
    stage.show("F1 11 00", after=30)
    [game] = stage.games()
    assert (game.record.result, game.record.seconds) == (Result.WON, pytest.approx(1))


@pytest.mark.parametrize(
    ("beside_the_dialog", "verdict"), [("F", ("won", 1, 1, 0)), (".", ("aborted", 0, 0, 0))]
)
def test_a_win_that_never_comes_into_view_is_told_by_the_flags_around_the_dialog(beside_the_dialog, verdict):
    stage = Stage()
    game = Game(Layout.from_rows(["*.", "..", "..", "..", "**"]))
    ready = game.position
    stage.show(ready)
    game.open((2, 0))
    stage.show(game.position, pointed=[(2, 0)])
    behind = Position.from_rows([*game.position.rows[:-1], beside_the_dialog * 2], 3)
    stage.show(behind, pointed=[(0, 1)], doubtful=((0, 0), (0, 1), (1, 0), (1, 1)))
    stage.show(ready)
    assert [verdict_of(game) for game in stage.games()] == [verdict]


@pytest.mark.parametrize("end", ["F1 11 00", "!. 11 00"])
def test_an_assumed_total_gives_no_hints_and_yields_to_what_the_end_shows(end):
    stage = Stage()
    for frame in ".. .. ..", ".. 11 00":
        stage.show(Position.from_rows(frame, MineTotal(2, TotalSource.ASSUMED)))
    assert stage.follower.position == Position.from_rows(".. 11 00", None)
    stage.show(end)
    [game] = stage.games()
    source = "cells left by the win" if game.record.result == "won" else "shown at the end"
    assert (game.record.start.mines, game.record.start.total.source, game.bbbv) == (1, source, 2)


def test_a_later_clean_reading_supplies_the_total():
    stage = Stage()
    stage.show(Position.from_rows(".. .. .."))
    stage.show(".. 11 00")
    assert stage.follower.position.total == MineTotal(1, TotalSource.COUNTER)


@pytest.mark.parametrize("seed", [258, 830], ids=["an opening", "a chord"])
def test_clicks_that_hide_behind_the_one_under_the_pointer_may_have_proven_it(seed):
    layout, moves = scripted_game(seed)
    assert watched(layout, moves, every=3).needless_guesses == true_verdict(layout, moves).needless_guesses
