"""pygame-minesweeper, unchanged but for keeping a record like the built-in game's.

python -m scripts.log_check.recorded_pygame RECORD SEED expert
"""

import random
import sys
from typing import Any

from minesweeper import core
from minesweeper.__main__ import main

from bot.practice.record import Recorder


def keep_record(recorder: Recorder) -> None:
    open_tile, reset = core.Board.tile_open, core.Board.game_reset

    def tile_open(board: Any, row: int, col: int) -> Any:
        opened = open_tile(board, row, col)
        if opened:
            mines = [
                "".join("*" if tile.type == tile.mine else "." for tile in line) for line in board._board
            ]
            recorder.note("click", cell=(row, col), action="open")
            # Noted at every click, so that a game which is given up has its mines on record too.
            status = "lost" if board.is_game_over else "won" if board.is_game_finished else "playing"
            recorder.note("end", status=status, mines=mines)
        return opened

    def game_reset(board: Any) -> None:
        reset(board)
        recorder.note("new")

    core.Board.tile_open, core.Board.game_reset = tile_open, game_reset


if __name__ == "__main__":
    keep_record(Recorder(sys.argv.pop(1)))
    random.seed(sys.argv.pop(1))
    main()
