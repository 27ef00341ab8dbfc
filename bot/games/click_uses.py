"""Where a game's clicks went."""

from collections import Counter

from bot.board.position import Mask, Tile, count_around
from bot.board.record import Action, GameRecord, Result
from bot.board.rules import Cell, Choice, neighbours
from bot.games.history import History
from bot.games.review.reviewed_game import ReviewedGame


class ClickUse(Choice):
    OPEN = "open"  # it cleared 3BV, or opened a number that she then chorded on
    CHORD = "chord"
    FLAG = "flag"  # a chord used it
    WASTED_FLAG = "wasted_flag"  # put down or lifted, and no chord used it
    EMPTY_CHORD = "empty_chord"
    FREE_CELL = "free_cell"  # it opened only cells that an opening would have given
    NO_EFFECT = "no_effect"  # any other click that changed nothing
    FATAL = "fatal"


WASTED_CLICKS = ClickUse.WASTED_FLAG, ClickUse.EMPTY_CHORD, ClickUse.FREE_CELL, ClickUse.NO_EFFECT


def move_uses(game: ReviewedGame) -> list[ClickUse]:
    """One for each move."""
    record, history, free = game.record, History(game.record), _free_cells(game)
    uses, flagged_by, free_by = list[ClickUse](), dict[Cell, int](), dict[Cell, int]()
    for index, (cell, action, *_when) in enumerate(record.moves):
        if action is Action.FLAG:
            uses.append(ClickUse.WASTED_FLAG)
            flagged_by[cell] = index
            continue
        opened = history.changed[index]
        is_free = len(opened) > 0 and free.flat[opened].all()
        uses.append(ClickUse.FREE_CELL if is_free else ClickUse(action.value))
        if action is Action.OPEN and is_free:
            free_by[cell] = index
        elif action is Action.CHORD:
            tiles = history.position(index).tiles
            for near in neighbours(cell, *tiles.shape):
                if tiles.item(near) == Tile.FLAG and near in flagged_by:
                    uses[flagged_by[near]] = ClickUse.FLAG
            if cell in free_by and not is_free:
                uses[free_by[cell]] = ClickUse.OPEN
    opening = [index for index, move in enumerate(record.moves) if move.action is not Action.FLAG]
    if record.result is Result.LOST and opening:
        uses[opening[-1]] = ClickUse.FATAL
    return uses


def clicks_by_cause(record: GameRecord, uses: list[ClickUse]) -> dict[ClickUse, int]:
    """They add up to the game's clicks."""
    counts = Counter(uses)
    counts[ClickUse.EMPTY_CHORD] = sum(click.action is Action.CHORD for click in record.idle_clicks)
    counts[ClickUse.NO_EFFECT] = record.lost_clicks - counts[ClickUse.EMPTY_CHORD]
    return {use: counts[use] for use in ClickUse}


def _free_cells(game: ReviewedGame) -> Mask:
    """The numbers on the rims of the openings, as far as those are known."""
    layout = game.layout
    zeros: Mask = (layout.numbers == 0) & ~layout.mined if layout else game.record.final.tiles == 0
    return ~zeros & (count_around(zeros) > 0)
