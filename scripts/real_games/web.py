"""Games for the browser, each from a copy of its repository, and how each tells its true result.

Nothing but loopback is in reach, so point michaelbutler's page at a copy of jQuery 1.7.2, and muan's at
Twemoji's pictures.
"""

import subprocess
import sys
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from tests.browser import browser_window
from tests.command import command_line, json_lines
from tests.needs import ROOT
from tests.windows import Stage


class WebGame(NamedTuple):
    page: str  # inside the repository
    script: str  # chooses the level, and calls `report` with "won" or "lost" as each game ends


_AFTER = """const after = (owner, name, then) => {
    const own = owner[name];
    owner[name] = function (...given) { const value = own.apply(this, given); then(...given); return value };
};"""
_BY_ALERT = """const say = alert;
    alert = text => { if (/%s/.test(text)) tell("won"); else if (/%s/.test(text)) tell("lost"); say(text) };
    const tell = text => navigator.sendBeacon("/", text);"""


def _teumal(level: str) -> WebGame:
    return WebGame(
        "minesweeper 2nd edition/index.html",
        _AFTER
        + f"""init({level});
        let won = false;
        after(window, "bloomAllBombs", () => won = true);
        after(window, "disableCanvasClick", () => setTimeout(() => report(won ? "won" : "lost")));""",
    )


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
    "teumal/google-minesweeper-replica": _teumal("8, 10, 10, '초급'"),
    "teumal/google-minesweeper-replica:medium": _teumal("14, 18, 40, '중급'"),
    "teumal/google-minesweeper-replica:hard": _teumal("20, 24, 99, '고급'"),
    "juliansalvador727/minesweeper": WebGame(
        "index.html",
        """let told;
        addEventListener("click", () => {
            const cells = grid.flat(), lost = cells.some(cell => cell.mine && cell.revealed);
            if (told === grid || !(lost || cells.every(cell => cell.mine || cell.revealed))) return;
            told = grid;
            report(lost ? "lost" : "won");
        })""",
    ),
    "artyyouth/minesweeper": WebGame("Mine.View.html", _BY_ALERT % ("Awesome", "You lose")),
    "ImKennyYip/Minesweeper": WebGame(
        "index.html",
        """let told = false;
        addEventListener("click", () => {
            if (gameOver && !told) report(tilesClicked == rows * columns - minesCount ? "won" : "lost");
            told = gameOver;
        })""",
    ),
    "michaelbutler/minesweeper": WebGame(
        "index.html",
        _AFTER + """after(minesweeper, "gameOver", () => report("lost"));""" + _BY_ALERT % ("You win", "^$"),
    ),
    "muan/emoji-minesweeper": WebGame(
        "index.html", _AFTER + """after(Game.prototype, "showMessage", () => report(game.result))"""
    ),
}


def check_web(
    stage: Stage, game: WebGame, folder: Path, games: int, zoom: float
) -> list[tuple[object, object]]:
    stage.openbox()
    with browser_window(stage, folder / game.page, game.script, zoom, root=folder) as reports:
        result = subprocess.run(
            command_line("play", "--games", games, "--json"),
            cwd=ROOT,
            capture_output=True,
            encoding="utf-8",
            timeout=60 * games,
        )
    print(result.stderr, file=sys.stderr)
    told = [each for each in reports if each != "loaded"]  # a reload says so again
    return list(zip_longest(told, (line["result"] for line in json_lines(result))))
