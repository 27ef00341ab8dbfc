"""A scripted person plays teumal's copy of Google's game, while `watch` looks on."""

import json
import time
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.record import Move
from bot.games.log.game_log import GameLog
from bot.support.geometry import Box, CellMap
from scripts.log_check.person import Habits, play
from scripts.log_check.referee import Verdict, judge, verdict_of
from scripts.log_check.runs import ScriptedMouse, watching
from scripts.real_games.web import WebGame
from tests.browser import browser_window
from tests.windows import PATIENCE, Stage, wait_for

HABITS = Habits(chord=0, rash_flag=0, give_up=0, needless_guess=0.04)
_LOOKING_SECONDS = 2.5  # at a game that has ended
_TELL_THE_BOARD = """;
    const upTo = count => [...Array(count).keys()];
    const tell = () => {
        const {x, y, width, height} = cvs[0].getBoundingClientRect(), edge = (outerWidth - innerWidth) / 2;
        const left = screenX + edge + x, top = screenY + outerHeight - innerHeight - edge + y;
        report(JSON.stringify({
            box: [left, top, width, height].map(Math.round),
            mines: upTo(level.r).map(row => upTo(level.c).map(col => +!!isBomb(row, col))),
        }))
    };
    addEventListener("mouseup", tell, {once: true});
    setTimeout(tell, 1000)"""


def check_web_person(
    stage: Stage, game: WebGame, folder: Path, games: int, rate: float, seed: int
) -> list[tuple[object, object]]:
    stage.openbox()
    log, rng = stage.folder / "watch.sqlite", np.random.default_rng(seed)
    with (
        browser_window(stage, folder / game.page, game.script + _TELL_THE_BOARD, root=folder) as reports,
        watching("--games", games, "--log", log) as watch,
    ):
        truths = [_play_one(stage, reports, ScriptedMouse(stage, rate, seed), rng) for _ in range(games)]
        watch.communicate(timeout=PATIENCE)
    with GameLog(log, writing=False) as logged:
        return list(
            zip_longest(truths, [verdict_of(logged.game(each + 1)) for each in range(logged.latest_id())])
        )


def _play_one(stage: Stage, reports: list[str], mouse: ScriptedMouse, rng: np.random.Generator) -> Verdict:
    def told() -> dict[str, Any]:
        board = wait_for(lambda: next((each for each in reports if each.startswith("{")), None), "the board")
        reports.clear()
        return dict(json.loads(board))

    board = told()
    cells = CellMap.filling(Box(*board["box"]), *np.shape(board["mines"]))
    row, col = rng.integers(np.shape(board["mines"])).tolist()
    mouse.click(cells.centre_of((row, col)))
    game, moves = Game(Layout(np.array(told()["mines"]))), [Move((row, col))]
    game.open((row, col))
    time.sleep(1)  # the first opening takes a person a moment
    for move in play(game, HABITS, rng):
        mouse.click(cells.centre_of(move.cell), move.action)
        moves.append(move)
    time.sleep(_LOOKING_SECONDS)
    stage.xdotool("key", "F5")
    return judge(game.layout, moves)
