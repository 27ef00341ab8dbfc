import numpy as np
import pytest

import bot
from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position, cells_of
from bot.board.record import Action
from bot.board.rules import BoardSpec, Rule, Status, neighbours
from bot.board.total import MineTotal, TotalSource
from bot.solver.next_clicks import plan_steps, proven_presses

SPEC = BoardSpec(12, 9, 18)
ONE_CHORD = ["1...1", "1.2.1", "1...1"]  # the 2 opens six cells


def dealt(seed, spec=SPEC):
    first = bot.best_move(Position.covered(spec.width, spec.height, spec.mines), "opening")
    return Game(Layout.deal(spec, Rule.OPENING, first, np.random.default_rng(seed)))


def press(game, action, cell):
    {"open": game.open, "flag": game.toggle_flag, "chord": game.chord}[action](cell)


def check_proven(position, presses):
    """Follow the presses on paper: each must rest on what `analyze` proves."""
    analysis, flags = bot.analyze(position), set(cells_of(position.flagged))
    for action, cell in presses:
        if action == "flag":
            assert cell in (analysis.safe if cell in flags else analysis.mined)
            flags ^= {cell}
        elif action == "open":
            assert cell in analysis.safe - flags
        else:
            around = {near for near in neighbours(cell, *position.tiles.shape) if not position.opened[near]}
            assert around & flags <= analysis.mined
            assert len(around & flags) == position.tiles[cell]
            assert set() < around - flags <= analysis.safe


def guesses_of(game, style, chords=True, meddle=lambda game: None):
    guesses = []
    while not game.over:
        meddle(game)
        position = game.position
        presses = bot.next_clicks(position, style, "opening", "fast", chords=chords)
        if bot.analyze(position).safe:
            check_proven(position, presses)
        else:
            guesses.append(presses[-1])
        assert chords or {action for action, _ in presses} == {"open"}
        for action, cell in presses:
            press(game, action, cell)
    return guesses


@pytest.mark.parametrize("seed", range(8))
def test_every_style_presses_only_what_is_proven_and_guesses_alike(seed):
    plain = guesses_of(dealt(seed), "plain")
    assert guesses_of(dealt(seed), "efficient") == plain
    assert guesses_of(dealt(seed), "efficient", chords=False) == plain


@pytest.mark.parametrize("style", ["plain", "efficient"])
@pytest.mark.parametrize("seed", range(6))
def test_flags_left_at_random_change_no_guess_and_lead_to_no_bad_chord(seed, style):
    rng = np.random.default_rng(seed)

    def meddle(game):
        if game.status is Status.PLAYING:
            game.toggle_flag(tuple(rng.integers(game.tiles.shape).tolist()))

    assert guesses_of(dealt(seed), style, meddle=meddle) == guesses_of(dealt(seed), style)


def test_a_flag_that_is_down_is_not_planted_again():
    assert bot.next_clicks(Position.from_rows(["1...1", "1F2F1", "1...1"])) == [("chord", (1, 2))]


@pytest.mark.parametrize(
    "position",
    [
        Position.from_rows(["1F..1", "1F2.1", "1...1"]),
        Position.from_rows(["1...1", "1?2.1", "1...1"]),
        Position.from_rows(["1.?.1", "1.2.1", "1...1"]),
        Position(Position.from_rows(ONE_CHORD).tiles, doubtful=[(2, 3)]),
        Position(Position.from_rows(ONE_CHORD).tiles, doubtful=[(1, 1)]),
    ],
)
def test_no_chord_beside_a_wrong_flag_a_question_mark_or_a_doubt(position):
    presses = [press for step in plan_steps(position, 20) for press in step.presses]
    assert presses
    assert (Action.CHORD, (1, 2)) not in presses
    assert not position.doubtful & {cell for _, cell in presses + proven_presses(position, "plain")}


def test_no_chord_on_an_open_side():
    position = Position.from_rows(["01F2F10", "01...10", "0000000"])
    assert bot.next_clicks(position) == [("chord", (0, 3))]
    assert Action.CHORD not in dict(bot.next_clicks(position.with_open_sides(["top"])))


@pytest.mark.parametrize("style", ["plain", "efficient"])
def test_what_rests_on_an_assumed_total_is_only_ever_one_click(style):
    position = Position.from_rows(["1...", "....", "...."], MineTotal(1, TotalSource.ASSUMED))
    assert proven_presses(position, style) == []
    assert bot.next_clicks(position, style) == [("open", bot.best_move(position))]


def test_steps_tell_what_they_save_and_never_overlap():
    steps = plan_steps(Position.from_rows(ONE_CHORD), 20)
    assert (len(steps[0].opens), steps[0].saved) == (6, 3)
    opened = [cell for step in steps for cell in step.opens]
    assert sorted(opened) == sorted(bot.analyze(Position.from_rows(ONE_CHORD)).safe)


def test_the_plain_style_lets_the_neighbours_of_a_likely_zero_wait():
    presses = bot.next_clicks(Position.from_rows(["1...", "111.", "...."]), "plain")
    assert presses[0] == ("open", (2, 0))
    assert ("open", (2, 1)) not in presses


def test_a_finished_game_needs_no_press():
    for rows in (["1F"], ["1!", ".."]):
        assert bot.next_clicks(Position.from_rows(rows, mines=1)) == []


def test_bad_arguments_are_refused_even_where_they_would_not_matter():
    position = Position.from_rows(ONE_CHORD)
    for arguments in ([ONE_CHORD], [position, "quick"], [position, "plain", "kind"]):
        with pytest.raises(bot.SweepbotError):
            bot.next_clicks(*arguments)
