import numpy as np
import pytest

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import cells_of
from bot.board.rates import Rate
from bot.board.rules import BoardSpec, Rule
from bot.games.review.guesses import review
from bot.games.statistics import GAME, Statistics, by_level_and_player
from bot.report.stats.report import statistics_fields
from tests.sample_games import recorded

PLAIN = dict.fromkeys(GAME.names, 0) | {
    "level": "expert",
    "player": "bot",
    "bbbv_per_second": None,
    "ioe": None,
    "mode": "standard",
    "style": None,
    "source": "watch",
}


def row(result, guesses=0, **fields):
    values = (
        PLAIN | {"result": str(result), "guesses": guesses, "guesses_without_total": guesses + 1} | fields
    )
    return tuple(values.values())


def statistics_of(rows):
    return Statistics(np.array(rows, GAME))


def test_aborted_games_are_counted_and_stay_out_of_the_rest():
    games = [row("won"), row("won", 2), row("lost", 1), row("aborted", 9, luck=5, needless_guesses=9)]
    summary = statistics_fields(statistics_of(games))
    assert [summary[name] for name in ("games", "won", "lost", "aborted")] == [4, 2, 1, 1]
    assert (summary["win_rate"], summary["interval"]) == (2 / 3, Rate(2, 3).interval)
    assert (summary["mean_guesses"], summary["no_guess_rate"]) == (1, 1 / 3)
    assert summary["guesses_in_wins"] == {"histogram": [1, 0, 1], "mean": 1, "mean_without_total": 2}
    assert summary["guesses_in_losses"]["histogram"] == [0, 1]
    assert (summary["luck"], summary["needless_guesses"]) == (0, 0)


def test_a_game_joined_midway_sets_no_record_and_is_no_no_guess_game():
    games = [
        row("won", seconds=1, joined_midway=True),
        *(row("won", 1, seconds=each) for each in (30, 40, 90)),
    ]
    statistics = statistics_of(games)
    assert (statistics.win_rate, statistics.no_guess_rate) == (Rate(4, 4), Rate(0, 3))
    assert statistics.times[:2] == (30, 40)


def test_saved_wins_get_no_rate_and_no_luck_until_a_table_brings_the_losses():
    saved = {"source": "import", "luck_variance": 0.2, "seconds": 30}
    games = [row("won", 1, luck=0.4, **saved)] * 23 + [row("lost", 1, luck=-0.6, **saved)]
    summary = statistics_fields(statistics_of(games))
    assert (summary["wins_only"], summary["best_seconds"], summary["guesses_in_wins"]["mean"]) == (
        True,
        30,
        1,
    )
    assert {summary[name] for name in ("win_rate", "interval", "luck", "no_guess_rate", "mean_guesses")} == {
        None
    }
    summary = statistics_fields(statistics_of(games + [row("lost", np.nan, source="import")] * 22))
    assert (summary["wins_only"], summary["win_rate"], summary["luck"]) == (False, 0.5, None)


def test_imported_games_with_their_share_of_losses_are_a_fair_sample():
    saved = {"source": "import", "luck_variance": 0.09}
    games = [row("won", 1, luck=0.1, **saved)] * 28 + [row("lost", 1, luck=-0.9, **saved)] * 2
    assert statistics_of(games).win_rate == Rate(28, 30)


def test_modes_hints_and_styles_are_kept_apart_and_only_standard_games_have_luck():
    kinds = {}, {"mode": "forgiving"}, {"hinted": True}, {"style": "plain"}, {"style": "efficient"}
    groups = by_level_and_player(np.array([row("won", **kind) for kind in kinds], GAME))
    assert [group.statistics.luck for group in groups] == [0, 0, 0, 0, None]


def test_no_games_give_no_figures():
    summary = statistics_fields(statistics_of([]))
    assert (summary["games"], summary["win_rate"], summary["mean_guesses"]) == (0, None, None)


def test_groups_go_by_level_and_then_player():
    games = [
        row("won", level="5x5/?"),
        row("won", player="zoe"),
        row("won"),
        row("won", level="beginner"),
        row("lost", level="beginner"),
    ]
    groups = [
        (group.level, group.player, group.statistics.games)
        for group in by_level_and_player(np.array(games, GAME))
    ]
    assert groups == [("beginner", "bot", 2), ("expert", "bot", 1), ("expert", "zoe", 1), ("5x5/?", "bot", 1)]


def test_the_win_rate_over_time_covers_every_game_once_in_order():
    games = [row("won" if time >= 10 else "lost", started=time) for time in reversed(range(21))]
    assert statistics_of(games).over_time() == [(5, Rate(1, 11)), (15.5, Rate(10, 10))]


def test_luck_is_nil_over_all_the_layouts_that_could_have_been_dealt():
    """A player who clicks from the last cell backwards, on every layout of a small board."""
    rng, spec = np.random.default_rng(0), BoardSpec(4, 2, 2)
    layouts = {Layout.deal(spec, Rule.SAFE, (0, 0), rng) for _ in range(400)}
    assert len(layouts) == 21
    rows = []
    for layout in layouts:
        game, moves = Game(layout), []
        while not game.over:
            moves.append(max(cells_of(~game.position.opened)) if moves else (0, 0))
            game.open(moves[-1])
        reviewed = review(recorded(layout, moves))
        rows.append(row(reviewed.record.result, luck=reviewed.luck))
    statistics = statistics_of(rows)
    assert 0 < statistics.won < 21
    assert statistics.expected_wins == pytest.approx(statistics.won)
    assert statistics_of([each for each in rows if "won" in each]).luck > 0
