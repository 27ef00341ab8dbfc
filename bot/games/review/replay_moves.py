"""Playing a replay back: from what the mouse did to the game's moves.

The programs agree on the buttons. The left one opens as it is let go, and the right one flags as it is
pressed. Letting go of one while both are down is a chord, and so is the middle button. Clicks are counted as
ranking sites count them, those that changed nothing included.
"""

import numpy as np

from bot.board.layout import Layout
from bot.board.position import LARGEST_NUMBER, Position, Tile, Tiles
from bot.board.record import Action, GameRecord, Move, Result, Source
from bot.board.replay import UNFINISHED, MouseEvent, MouseEvents, Replay
from bot.games.review.played_board import COVERED, FLAG, QUESTION, PlayedBoard, around, open_cell, set_up
from bot.support.compiling.kernels import Array, Record, kernel
from bot.support.errors import BadInputError
from bot.support.language import _, in_english

NO_NAME = "unknown"  # the player of a replay that names none
PLAUSIBLE_YEARS = range(1990, 2999)
LONGEST_GAME_SECONDS = 10**7

_NO_MOVE, _OPEN, _FLAG, _CHORD = range(4)
_ACTIONS = {_OPEN: Action.OPEN, _FLAG: Action.FLAG, _CHORD: Action.CHORD}
_MINE, _EXPLODED = Tile.MINE.value, Tile.EXPLODED.value


class _Mouse(Record):
    board: PlayedBoard
    lost: bool
    question_marks: bool
    left_chords: bool
    left: bool  # whether each is down
    right: bool
    middle: bool
    shift: bool
    left_spent: bool  # it is still down after a chord, and letting it go does nothing
    right_idle: bool  # it went down to no effect, which is no click if a chord follows
    flags: int  # less those that were lifted
    clicks: int


def play_back(replay: Replay, saved: float) -> GameRecord:
    """The game's record. `saved` is when its file was written, and stands in for a missing date."""
    if replay.own_rules:
        raise BadInputError(
            _("This game was played with chords that set off others, which cannot be reviewed.")
        )
    spec = replay.layout.spec
    moves, clicks, tiles = _played(replay)
    if not any(move.action is Action.OPEN for move in moves):
        raise BadInputError(_("No cell is opened in this replay, so there is no game to review."))
    result, final = _ending(tiles, replay.layout)
    if replay.says_won and result is Result.ABORTED:
        raise BadInputError(
            _("This replay says that it is won, but its clicks do not clear the board. It may be damaged.")
        )
    seconds = replay.seconds or 0
    return GameRecord(
        start=Position.covered(spec.width, spec.height, spec.mines),
        final=Position(final, spec.mines),
        moves=moves,
        result=result,
        reason=in_english(UNFINISHED) if result is Result.ABORTED else None,
        seconds=round(seconds, 3) if 0 < seconds < LONGEST_GAME_SECONDS else moves[-1].seconds,
        lost_clicks=clicks - len(moves),
        started=replay.date.timestamp() if replay.date and replay.date.year in PLAUSIBLE_YEARS else saved,
        player=replay.player.strip("\0 ") or NO_NAME,
        skin=replay.program,
        rule=replay.rule,
        source=Source.IMPORT,
        hinted=replay.hinted,
    )


def _played(replay: Replay) -> tuple[list[Move], int, Tiles]:
    """The clicks that changed the board, how many there were in all, and the tiles that they left."""
    layout, mouse = replay.layout, _Mouse.scratch()
    events = np.ascontiguousarray(replay.events[replay.events[:, 1] != MouseEvent.MOVED.value])
    later = np.where(layout.mined, _MINE, layout.numbers)
    tiles = set_up(mouse.board, np.full_like(later, COVERED), later, held=1)
    actions = np.zeros(len(events), np.int64)
    clicks = _follow(mouse, events, actions, layout.spec.mines, replay.question_marks, replay.left_chords)
    start = int(events[actions == _OPEN, 0][:1].sum())  # the first click, if there is one
    moves = [
        Move((row, col), _ACTIONS[action], max(time - start, 0) / 1000)
        for time, button, row, col, action in np.column_stack([events, actions])[actions != _NO_MOVE].tolist()
    ]
    return moves, clicks, np.where(tiles == QUESTION, COVERED, tiles)


def _ending(tiles: Tiles, layout: Layout) -> tuple[Result, Tiles]:
    """As on Windows, a win flags the mines and a loss shows them."""
    if (tiles == _EXPLODED).any():
        tiles = np.where(layout.mined & (tiles == COVERED), _MINE, tiles)
        return Result.LOST, np.where(~layout.mined & (tiles == FLAG), Tile.WRONG_FLAG.value, tiles)
    if ((tiles > LARGEST_NUMBER) == layout.mined).all():
        return Result.WON, np.where(layout.mined, FLAG, tiles)
    return Result.ABORTED, tiles


@kernel
def _follow(
    mouse: _Mouse, events: MouseEvents, actions: Array, mines: int, marks: bool, left_chords: bool
) -> int:
    """Writes each event's move into `actions`, and returns the number of clicks."""
    board = mouse.board
    mouse.question_marks, mouse.left_chords, mouse.flags, mouse.clicks = marks, left_chords, 0, 0
    mouse.lost = mouse.right = mouse.middle = mouse.shift = mouse.left_spent = mouse.right_idle = False
    mouse.left = True  # some recordings begin with the clock, as the left button is let go
    begun, counted_from = False, 0
    for index in range(len(events)):
        button = events[index, 1]
        if not begun and button != MouseEvent.EARLY_FLAG:
            begun, mouse.left = True, button == MouseEvent.LEFT_UP
        actions[index] = _take(mouse, button, events[index, 2], events[index, 3])
        if mouse.lost or board.opened_count == board.height * board.width - mines:
            break
        if not (board.opened_count or mouse.flags):  # nothing counts while the board is blank
            actions[counted_from : index + 1] = _NO_MOVE
            mouse.clicks, mouse.right_idle, counted_from = 0, False, index
    return mouse.clicks


@kernel
def _take(mouse: _Mouse, button: int, row: int, col: int) -> int:
    if button == MouseEvent.LEFT_UP or (button == MouseEvent.LEFT_CHANGED and mouse.left):
        return _release_left(mouse, row, col)
    if button == MouseEvent.RIGHT_UP or (button == MouseEvent.RIGHT_CHANGED and mouse.right):
        return _release_right(mouse, row, col)
    if button == MouseEvent.MIDDLE_UP or (button == MouseEvent.MIDDLE_CHANGED and mouse.middle):
        mouse.middle = False
        return _chord(mouse, row, col)
    if button == MouseEvent.RIGHT_DOWN or button == MouseEvent.RIGHT_CHANGED:
        return _press_right(mouse, row, col)
    if button == MouseEvent.EARLY_FLAG:
        return _mark(mouse, row, col)
    if button == MouseEvent.MARKS_SWITCHED:
        mouse.question_marks = not mouse.question_marks
    elif button == MouseEvent.MIDDLE_DOWN or button == MouseEvent.MIDDLE_CHANGED:
        mouse.middle = True
    else:
        mouse.left = True
        mouse.right |= button == MouseEvent.BOTH_DOWN
        mouse.shift |= button == MouseEvent.SHIFT_LEFT_DOWN
    return _NO_MOVE


@kernel
def _release_left(mouse: _Mouse, row: int, col: int) -> int:
    tile, action = _tile(mouse.board, row, col), _NO_MOVE
    if mouse.left and mouse.right:
        action = _chord_with_both(mouse, row, col)
    elif mouse.left and not mouse.left_spent:
        if mouse.shift or (mouse.left_chords and 0 <= tile <= LARGEST_NUMBER):
            action = _chord(mouse, row, col)
        else:
            mouse.clicks += 1
            action = _OPEN if _open(mouse, row, col) else _NO_MOVE
    mouse.left = mouse.left_spent = mouse.shift = False
    return action


@kernel
def _press_right(mouse: _Mouse, row: int, col: int) -> int:
    is_alone, mouse.right = not (mouse.left or mouse.right), True
    if not is_alone:
        return _NO_MOVE
    mouse.right_idle = _tile(mouse.board, row, col) <= LARGEST_NUMBER
    return _mark(mouse, row, col)


@kernel
def _release_right(mouse: _Mouse, row: int, col: int) -> int:
    action = _NO_MOVE
    if mouse.left and mouse.right:
        action, mouse.left_spent = _chord_with_both(mouse, row, col), True
    mouse.right = mouse.right_idle = False
    return action


@kernel
def _chord_with_both(mouse: _Mouse, row: int, col: int) -> int:
    mouse.clicks -= mouse.right_idle
    mouse.right_idle = False
    return _chord(mouse, row, col)


@kernel
def _chord(mouse: _Mouse, row: int, col: int) -> int:
    board, flags, action = mouse.board, 0, _NO_MOVE
    if _tile(board, row, col) < 0:
        return _NO_MOVE
    mouse.clicks += 1
    rows, cols = around(board, row, col)
    for near_row in rows:
        for near_col in cols:
            flags += board.tiles[near_row, near_col] == FLAG
    if flags == board.tiles[row, col]:
        for near_row in rows:
            for near_col in cols:
                action = _CHORD if _open(mouse, near_row, near_col) else action
    return action


@kernel
def _open(mouse: _Mouse, row: int, col: int) -> bool:
    """False if the cell is open, flagged or off the board."""
    board = mouse.board
    if _tile(board, row, col) not in (COVERED, QUESTION):
        return False
    if board.later[row, col] == _MINE and not mouse.lost:
        board.tiles[row, col], mouse.lost = _EXPLODED, True
    open_cell(board, row, col)
    return True


@kernel
def _mark(mouse: _Mouse, row: int, col: int) -> int:
    """A right click. Only a flag that comes or goes makes it a move."""
    mouse.clicks += 1
    tile = _tile(mouse.board, row, col)
    if tile <= LARGEST_NUMBER:
        return _NO_MOVE
    after_flag = QUESTION if mouse.question_marks else COVERED
    mouse.board.tiles[row, col] = FLAG if tile == COVERED else after_flag if tile == FLAG else COVERED
    mouse.flags += (tile == COVERED) - (tile == FLAG)
    return _NO_MOVE if tile == QUESTION else _FLAG


@kernel
def _tile(board: PlayedBoard, row: int, col: int) -> int:
    """-1 off the board."""
    return int(board.tiles[row, col]) if 0 <= row < board.height and 0 <= col < board.width else -1
