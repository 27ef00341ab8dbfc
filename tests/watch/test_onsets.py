"""Cells that are read late, and out of turn, are put back in the order of their clicks."""

import numpy as np

from bot.board.position import Position
from bot.vision.reading import Reading
from bot.watch.follower import Follower
from bot.watch.frames import Frame, Observation, Onsets
from bot.watch.onsets import in_order_of_onset, onsets_of


def frames(rows, times, pointed):
    onsets = Onsets(np.array([times], float), np.array([pointed], bool))
    return [
        Frame(10 + number, Position.from_rows([row]).tiles, onsets=onsets) for number, row in enumerate(rows)
    ]


def told(rebuilt):
    return [(Position(frame.tiles).rows[0], frame.pointed) for frame in rebuilt[1:]]


def test_an_opening_comes_whole_and_before_the_click_that_it_proved():
    late = frames([".....", "....1", "..1.1", "001.1"], [1.2, 1, 0.9, 0, 2], [0, 1, 0, 0, 1])
    assert told(in_order_of_onset(late)) == [("001..", ((0, 1),)), ("001.1", ((0, 4),))]


def test_the_rim_of_an_opening_is_no_click_even_if_the_pointer_was_missed():
    late = frames([".....", "..1..", "001.."], [1.5, 1.5, 1, 0, 0], [0, 0, 0, 0, 0])
    assert told(in_order_of_onset(late)) == [("001..", ())]


def test_mines_that_follow_the_fatal_click_come_with_it():
    late = frames([".....", "1...*", "1!..*"], [1, 2, 0, 0, 2.1], [1, 1, 0, 0, 0])
    assert told(in_order_of_onset(late)) == [("1....", ((0, 0),)), ("1!..*", ((0, 1),))]


def test_cells_that_open_together_away_from_the_pointer_are_one_step():
    late = frames([".....", ".1...", "11...", "111.."], [2, 1, 2.05, 0, 0], [0, 1, 0, 0, 0])
    assert told(in_order_of_onset(late)) == [(".1...", ((0, 1),)), ("111..", ())]


def test_a_cell_that_the_pointer_crossed_on_its_way_to_an_opening_was_not_clicked():
    since, visits = np.array([[5.0, 5.0, 5.02, 1, 3.0]]), np.array([[5.6, 0, 4.95, 0, 2.98]])
    assert onsets_of(since, visits).pointed.tolist() == [[True, False, False, False, True]]


def test_flags_that_a_loss_blows_away_were_not_taken_off_by_the_player():
    late = frames([".....", "1....", "1F...", "1..!."], [1, 2, 0, 3, 0], [1, 1, 0, 1, 0])
    late[-1] = late[-1]._replace(
        onsets=Onsets(np.array([[1, 3.2, 0, 3, 0]]), np.array([[1, 0, 0, 1, 0]], bool))
    )
    assert [row for row, _ in told(in_order_of_onset(late))] == ["1....", "1F...", "1F.!."]


def test_mines_that_go_again_in_the_same_game_are_no_loss():
    ended, onsets = [], Onsets(np.zeros((2, 5)), np.zeros((2, 5), bool))
    follower = Follower(ended.append)
    for time, rows in enumerate(["..... .....", "1.... 1....", "1.!.* 1....", "1.1.. 1...."]):
        position = Position.from_rows(rows)
        follower.see(Observation(time, Reading(position, None, position.status, None, "unknown"), (), onsets))
        follower.wait(time + 0.9)
    assert (ended, follower.position.rows) == ([], ["1.1..", "1...."])


def test_a_loss_stands_while_confetti_hides_its_mine():
    ended, onsets = [], Onsets(np.zeros((1, 5)), np.zeros((1, 5), bool))
    follower = Follower(ended.append)
    for time, row, doubtful in (0, ".....", ()), (1, "1....", ()), (2, "1.*..", ()), (3, "1....", [(0, 2)]):
        position = Position.from_rows([row], doubtful=doubtful)
        follower.see(Observation(time, Reading(position, None, position.status, None, ""), (), onsets))
    follower.stop()
    assert [game.result for game in ended] == ["lost"]


def test_a_game_whose_ending_is_still_being_drawn_is_not_begun_again():
    ended, onsets = [], Onsets(np.zeros((1, 3)), np.zeros((1, 3), bool))
    follower = Follower(ended.append)
    for time, row, doubtful in (0, "...", ()), (1, "01.", ()), (5, "01.", [(0, 2)]):
        position = Position.from_rows([row], None if doubtful else 1, doubtful=doubtful)
        follower.wait(time)
        follower.see(Observation(time, Reading(position, None, position.status, None, ""), ((0, 1),), onsets))
    follower.stop()
    assert [game.result for game in ended] == ["won"]
