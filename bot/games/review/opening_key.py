"""Knowing a game by how it began, where its mines never showed."""

from bot.board.playback import clicked_cells, toggle_flag
from bot.board.position import LARGEST_NUMBER
from bot.board.record import Action, GameRecord
from bot.games.review.played_board import PlayedBoard, open_cell, set_up

_TELLING_NUMBERS = 12  # too many for two boards to share by chance


def opening_key(record: GameRecord) -> str | None:
    """The first position that tells its board from all others. None if the game shows none from its start."""
    if record.joined_midway:
        return None
    board = PlayedBoard.scratch()
    tiles = set_up(board, record.start.tiles, record.final.tiles, held=1)
    for move in record.moves:
        if move.action is Action.FLAG:
            toggle_flag(tiles, move.cell)
        for cell in clicked_cells(tiles, move):
            open_cell(board, *cell)
        if ((tiles > 0) & (tiles <= LARGEST_NUMBER)).sum() >= _TELLING_NUMBERS:
            return f"{record.start.width} {tiles.clip(max=LARGEST_NUMBER + 1).tobytes().hex()}"
    return None
