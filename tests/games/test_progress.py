"""The standard figures against ms-toollib's, personal bests and trends."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from bot.board.measures import measure
from bot.board.record import Action, Mode, Move
from bot.formats.replays import read_replay
from bot.games.figures import figures_of
from bot.games.importer.replay_review import _reviewed
from bot.games.log.game_log import GameLog
from bot.games.log.selection import Selection
from bot.games.progress import Flagging, wins_of
from bot.games.review.guesses import review
from bot.games.review.replay_moves import judgeable, play_or_sum_up
from bot.report.game.review import GameReview
from bot.report.stats.plot import log_figure
from bot.report.stats.report import StatsReport
from scripts.log_check.person import Habits
from scripts.replay_writing import evf, pointer_events
from tests import needs
from tests.sample_games import COIN_TOSS, recorded, scripted_game

THEIR_NAMES = "bbbv_s", "ioe", "corr", "thrp", "rqp", "qg", "stnb", "path", "etime"


def check_against_toollib(content, suffix):
    video = getattr(needs.module("ms_toollib"), f"{suffix[1:].title()}Video")(raw_data=content)
    video.parse()
    video.analyse()
    video.current_time = 1e8
    replay = read_replay(content, suffix)
    game = _reviewed(replay, judgeable(play_or_sum_up(replay, 0)))
    ours = [figure or 0 for figure in figures_of(game)]
    assert ours == pytest.approx([getattr(video, name) for name in THEIR_NAMES], rel=1e-6)
    accounts = GameReview(game)
    assert sum(accounts.seconds.values()) == pytest.approx(video.rtime)
    assert sum(accounts.clicks.values()) == video.cl


def test_the_figures_of_real_replays_are_ms_toollib_s():
    files = [file for folder in ("boards", "replays") for file in needs.shared(folder).rglob("*.[ae]vf")]
    assert len(files) >= 8
    for file in files:
        if file.name != "shift-click.avf":  # the library aborts on it
            check_against_toollib(file.read_bytes(), file.suffix)


@pytest.mark.parametrize("seed", range(20))
def test_the_figures_of_sloppy_games_are_ms_toollib_s(seed):
    layout, moves = scripted_game(seed, habits=Habits(rash_flag=0.15, lift_flag=0.1, give_up=0))
    pitch = 16 + 7 * (seed % 3)
    content = evf(layout, pointer_events(moves, 3, pitch), pitch=pitch)
    stated_bbbv = measure(layout).bbbv.to_bytes(2)  # the library estimates the time from the header's
    check_against_toollib(content[:10] + stated_bbbv + content[12:], ".evf")


def test_bests_keep_flags_modes_and_hints_apart_and_the_trend_is_a_rolling_median():
    win = recorded(COIN_TOSS, [(2, 0), (0, 1)], player="Ada")
    flagged = recorded(COIN_TOSS, [(2, 0), Move((0, 0), Action.FLAG), (0, 1)], player="Ada")
    records = [replace(win, seconds=each) for each in (9, 8, 70, 4, 5, 6)] + [replace(flagged, seconds=7)]
    records += replace(win, mode=Mode.CHEAT), replace(win, hinted=True), recorded(COIN_TOSS, [(2, 0), (0, 0)])
    with GameLog() as log:
        for started, record in enumerate(records):
            log.add(review(replace(record, started=started + 1e9)))
        plain, hinted = wins_of(log, Selection())
    bests = {each.flagging: each.figures["seconds"][:2] for each in plain.bests()}
    assert (bests, hinted.hinted) == ({Flagging.FLAGS: (7, 7), Flagging.NO_FLAGS: (4, 4)}, True)
    assert np.array_equal(plain.trend("seconds").medians, [8, 6, 6])
    assert plain.trend("path").window == 0


def test_the_busiest_group_is_plotted_first():
    with GameLog() as log:
        for started, player in enumerate(["Ada", "Zoe", "Zoe"]):
            log.add(review(recorded(COIN_TOSS, [(2, 0), (0, 1)], player=player, started=started + 1e9)))
        figure = log_figure(StatsReport(log, Selection()).groups)
    assert [axes.get_title("left").split()[1] for axes in figure.axes] == ["Zoe", "Zoe", "Ada", "Ada"]


def test_stats_loads_no_compiler_until_it_has_a_game_to_time():
    code = "import sys, bot.report.stats.report; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=needs.ROOT, check=False).returncode == 0
