"""Three games for the browser, each from a copy of its repository, and how each tells its true result."""

import sys
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from tests.browser import browser_window
from tests.command import json_lines, sweepbot
from tests.windows import Stage


class WebGame(NamedTuple):
    page: str  # inside the repository
    script: str  # chooses expert, and calls `report` with "won" or "lost" as each game ends


WEB_GAMES = {
    "urluur/minesweeper-js": WebGame(
        "index.html",
        """setDifficulty(difficulty_presets.expert);
        const click = clickButton;
        clickButton = (x, y) => {
            const was = playing;
            click(x, y);
            if (was && !playing) report(grid[x][y].isMine ? "lost" : "won");
        }""",
    ),
    "DavidNHill/JSMinesweeper": WebGame(
        "index.html",
        """for (const id of ["showhints", "autoplay"]) document.getElementById(id).checked = false;
        document.getElementById("overlay").value = "none";
        apply();
        for (const [name, result] of [["setGameWon", "won"], ["setGameLost", "lost"]]) {
            const end = Board.prototype[name];
            Board.prototype[name] = function () { if (!this.gameover) report(result); end.call(this) };
        }""",
    ),
    "1j01/98": WebGame(
        "programs/minesweeper/index.html",
        """minesweeper_.new_game(30, 16, 99);
        for (const [name, result] of [["win", "won"], ["lose", "lost"]]) {
            const end = minesweeper.prototype[name];
            minesweeper.prototype[name] = function () { if (!this.game_over) report(result); end.call(this) };
        }""",
    ),
}


def check_web(
    stage: Stage, game: WebGame, folder: Path, games: int, zoom: float
) -> list[tuple[object, object]]:
    stage.openbox()
    with browser_window(stage, folder / game.page, game.script, zoom, root=folder) as reports:
        result = sweepbot("play", "--games", games, "--json", timeout=60 * games)
    print(result.stderr, file=sys.stderr)
    return list(zip_longest(reports, (line["result"] for line in json_lines(result))))
