import pytest

import bot
from bot.board.position import Position
from bot.board.rules import Strength
from bot.solver.moves import advise
from tests.solver.obvious import scattered

EXPERT_START = Position.covered(30, 16, 99)


@pytest.mark.parametrize(
    ("position", "rule", "cell"),
    [
        (EXPERT_START, "safe", (15, 29)),
        (EXPERT_START, "xp", (15, 29)),
        (EXPERT_START, "opening", (12, 26)),
        (Position.covered(9, 9, 10), "opening", (6, 6)),
        (Position.covered(30, 1), "opening", (0, 27)),
    ],
)
def test_the_first_click_suits_the_rule(position, rule, cell):
    advice = advise(position, rule)
    assert (advice.cell, advice.guess) == (cell, False)


@pytest.mark.parametrize("strength", Strength)
def test_a_safe_cell_goes_before_any_guess(strength):
    position = Position.from_rows(["1.......", "1.......", "........"], mines=6)
    advice = advise(position, strength=strength)
    assert advice.cell in bot.analyze(position).safe
    assert not advice.guess


def expert_corner(*rows):
    return Position.from_rows([row.ljust(30, ".") for row in rows + ("",) * (16 - len(rows))], mines=99)


@pytest.mark.parametrize("strength", Strength)
def test_a_dead_guess_goes_first_and_under_xp_spares_the_top_left(strength):
    position = expert_corner("..", "14", "03", "25")
    plain, under_xp = advise(position, "safe", strength), advise(position, "xp", strength)
    assert (plain.cell, plain.safety) == ((0, 0), 0.5)
    assert "is safer" in plain.reason
    assert (under_xp.cell, under_xp.safety) == ((0, 1), pytest.approx(2 / 3))


@pytest.mark.parametrize("strength", Strength)
def test_under_xp_the_top_left_corner_is_no_longer_a_good_guess(strength):
    tiles = EXPERT_START.tiles.copy()
    tiles[15, 29] = tiles[15, 0] = tiles[0, 29] = 2
    position = Position(tiles, 99)
    assert bot.best_move(position, "safe", strength) == (0, 0)
    assert bot.best_move(position, "xp", strength) != (0, 0)


@pytest.mark.parametrize("strength", Strength)
def test_the_candidates_come_best_first_and_the_answer_repeats(strength):
    position = expert_corner("1", "", "", "...1")
    advice = advise(position, strength=strength)
    scores = [candidate.score for candidate in advice.candidates]
    assert len(scores) > 1
    assert scores[0] == pytest.approx(max(scores))
    assert advice.candidates[0].cell == advice.cell
    assert advice.safety == pytest.approx(1 - bot.mine_probabilities(position)[advice.cell])
    advise(expert_corner("2"), "xp", "fast")
    assert advise(position, strength=strength) == advice


@pytest.mark.parametrize("rows", [["!1", ".."], ["F1", "11"]])
@pytest.mark.parametrize("mines", [1, None])
def test_a_finished_game_has_no_move(rows, mines):
    position = Position.from_rows(rows, mines)
    assert advise(position) is None
    with pytest.raises(bot.SweepbotError, match="game is over"):
        bot.best_move(position)


def test_without_a_total_it_still_guesses_well():
    assert bot.best_move(expert_corner("2").with_mines(None)) in {(0, 29), (15, 0), (15, 29)}


def test_past_the_work_limit_it_still_has_a_move():
    position, layout = scattered(40, 40, opened_share=0.4)
    tiles = position.tiles.copy()
    for _ in range(3):
        advice = advise(Position(tiles, layout.spec.mines), strength="max")
        assert advice.guess or not layout.mined[advice.cell]
        tiles[advice.cell] = layout.numbers[advice.cell]
