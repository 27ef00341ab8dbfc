"""Playing a replay back: from what the mouse did to the game's moves.

The programs agree on the buttons. The left one opens as it is let go, and the right one flags as it is
pressed. Letting go of one while both are down is a chord, and so is the middle button. Clicks are counted as
ranking sites count them, those that changed nothing included.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.layout import Layout
from bot.board.measures import measure
from bot.board.position import LARGEST_NUMBER, Position, Tile, Tiles
from bot.board.record import Action, GameRecord, Mode, Move, Result, Source
from bot.board.replay import NO_NAME, PITCH, UNFINISHED, GameSummary, MouseEvent, MouseEvents, Replay
from bot.board.total import MineTotal, TotalSource
from bot.games.review.played_board import COVERED, FLAG, QUESTION, PlayedBoard, around, open_cell, set_up
from bot.support.compiling.kernels import Array, Record, kernel
from bot.support.errors import BadInputError
from bot.support.language import _, in_english

PLAUSIBLE_YEARS = range(1990, 2999)
LONGEST_GAME_SECONDS = 10**7

_NO_MOVE, _OPEN, _FLAG, _CHORD = range(4)  # negated for a click that changed nothing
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


class _Played(NamedTuple):
    actions: NDArray[np.int64]  # one for each event
    tiles: Tiles


class PlayedReplay(NamedTuple):
    record: GameRecord
    pointer: NDArray[np.float64]  # the record's, unrounded


def play_back(replay: Replay, saved: float) -> GameRecord:
    """The game's record. `saved` is when its file was written, and stands in for a missing date."""
    return judgeable(play_or_sum_up(replay, saved)).record


def judgeable(played: PlayedReplay | GameSummary) -> PlayedReplay:
    if isinstance(played, GameSummary):
        raise BadInputError(
            _(
                "This game was played under rules of its own, so its clicks cannot be judged. "
                "`sweepbot import` logs its result and its time."
            )
        )
    return played


def play_or_sum_up(replay: Replay, saved: float) -> PlayedReplay | GameSummary:
    """A summary where the classic rules do not explain the game."""
    spec, played = replay.layout.spec, _played(replay, replay.layout)
    opens = np.flatnonzero(played.actions == _OPEN)
    if not (len(opens) or replay.own_rules):
        raise BadInputError(_("No cell is opened in this replay, so there is no game to review."))
    first = int(opens[:1].sum())
    moved = [
        (end, layout) for end, layout in replay.earlier_layouts if end > first and layout != replay.layout
    ]
    total = MineTotal(spec.mines, TotalSource.GIVEN)
    if any(layout.spec != spec for end, layout in moved):
        total = MineTotal(spec.mines, TotalSource.ASSUMED)
    result, final = _ending(played.tiles, replay.layout)
    moves, idle_clicks = _clicks(replay, played.actions, first)
    seconds = replay.seconds or 0
    if not 0 < seconds < LONGEST_GAME_SECONDS:
        seconds = moves[-1].seconds if moves else 0
    date = replay.date if replay.date and replay.date.year in PLAUSIBLE_YEARS else None
    pointer = _pointer(replay, played.actions, first)
    record = GameRecord(
        start=Position.covered(spec.width, spec.height, total),
        final=Position(final, total),
        moves=moves,
        result=result,
        reason=in_english(UNFINISHED) if result is Result.ABORTED else None,
        seconds=round(seconds, 3),
        lost_clicks=len(idle_clicks),
        idle_clicks=idle_clicks,
        pointer=np.floor(pointer).clip(-(2**30), 2**30 - 1).astype(np.int32),
        started=date.timestamp() if date else saved,
        dated=date is not None,
        player=replay.player.strip("\0 ") or NO_NAME,
        skin=replay.program,
        rule=replay.rule,
        source=Source.IMPORT,
        hinted=replay.hinted,
        mode=Mode.FORGIVING if moved and replay.mode is Mode.STANDARD else replay.mode,
    )
    return PlayedReplay(record, pointer) if _is_explained(replay, record, moved) else _summary(replay, record)


def _is_explained(replay: Replay, record: GameRecord, moved: list[tuple[int, Layout]]) -> bool:
    """Mines that move leave the open numbers as they are, so the last board gives all that the player saw."""
    for end, layout in moved:
        if not np.array_equal(_played(replay, layout, end).tiles, _played(replay, replay.layout, end).tiles):
            return False
    if record.result is Result.WON:
        return True
    if replay.says_won and record.mode is Mode.STANDARD and not replay.own_rules:
        raise BadInputError(
            _("This replay says that it is won, but its clicks do not clear the board. It may be damaged.")
        )
    only_opens = all(click.action is Action.OPEN for click in record.moves + record.idle_clicks)
    return not replay.says_won and (not replay.own_rules or (only_opens and record.result is Result.LOST))


def _summary(replay: Replay, record: GameRecord) -> GameSummary:
    result = Result.WON if replay.says_won else Result.LOST if replay.says_lost else record.result
    bbbv = measure(replay.layout).bbbv
    return GameSummary(
        spec=replay.layout.spec,
        result=result,
        mode=Mode.OTHER if record.mode is Mode.STANDARD else record.mode,
        started=record.started,
        seconds=record.seconds,
        clicks=record.clicks,
        bbbv=bbbv,
        bbbv_done=bbbv if result is Result.WON else None,
        program=record.skin,
        player=record.player,
        dated=record.dated,
        hinted=record.hinted,
    )


def _played(replay: Replay, layout: Layout, end: int | None = None) -> _Played:
    """The events before `end`, on this layout."""
    mouse, events = _Mouse.scratch(), replay.events[:end]
    is_button = events[:, 1] != MouseEvent.MOVED.value
    buttons = np.ascontiguousarray(events[is_button] // [1, 1, replay.pitch, replay.pitch])
    later = np.where(layout.mined, _MINE, layout.numbers)
    tiles = set_up(mouse.board, np.full_like(later, COVERED), later, held=1)
    found, actions = np.zeros(len(buttons), np.int64), np.zeros(len(events), np.int64)
    _follow(mouse, buttons, found, layout.spec.mines, replay.question_marks, replay.left_chords)
    actions[is_button] = found
    return _Played(actions, np.where(tiles == QUESTION, COVERED, tiles))


def _clicks(replay: Replay, actions: NDArray[np.int64], first: int) -> tuple[list[Move], list[Move]]:
    """Those that changed the board, and those that did not. `first` is the event that starts the clock."""
    spec, events, kinds = replay.layout.spec, replay.events[actions != _NO_MOVE], actions[actions != _NO_MOVE]
    rows = (events[:, 3] // replay.pitch).clip(0, spec.height - 1).tolist()
    cols = (events[:, 2] // replay.pitch).clip(0, spec.width - 1).tolist()
    seconds = ((events[:, 0] - replay.events[first : first + 1, 0].sum()).clip(0) / 1000).tolist()
    moves, idle = list[Move](), list[Move]()
    for row, col, kind, time in zip(rows, cols, kinds.tolist(), seconds, strict=True):
        (moves if kind > 0 else idle).append(Move((row, col), _ACTIONS[abs(kind)], time))
    return moves, idle


def _pointer(replay: Replay, actions: NDArray[np.int64], first: int) -> NDArray[np.float64]:
    """From the first click to the last, in 16ths of a cell."""
    last = int(np.flatnonzero(actions)[-1:].sum())
    time, _button, x, y = replay.events[first : last + 1].T
    return np.column_stack([time - time[:1], x * PITCH / replay.pitch, y * PITCH / replay.pitch])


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
) -> None:
    """Writes each event's click into `actions`. Its places are in cells."""
    board = mouse.board
    mouse.question_marks, mouse.left_chords, mouse.flags = marks, left_chords, 0
    mouse.lost = mouse.right = mouse.middle = mouse.shift = mouse.left_spent = mouse.right_idle = False
    mouse.left = True  # some recordings begin with the clock, as the left button is let go
    begun, counted_from, last_mark = False, 0, 0
    for index in range(len(events)):
        button = events[index, 1]
        if not begun and button != MouseEvent.EARLY_FLAG:
            begun, mouse.left = True, button == MouseEvent.LEFT_UP
        was_idle = mouse.right_idle and mouse.left
        actions[index] = _take(mouse, button, events[index, 3], events[index, 2])
        if was_idle and not mouse.right_idle:  # that press was half of this chord
            actions[last_mark] = _NO_MOVE
        last_mark = index if actions[index] == -_FLAG else last_mark
        if mouse.lost or board.opened_count == board.height * board.width - mines:
            break
        if not (board.opened_count or mouse.flags):  # nothing counts while the board is blank
            actions[counted_from : index + 1] = _NO_MOVE
            mouse.right_idle, counted_from = False, index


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
            action = _OPEN if _open(mouse, row, col) else -_OPEN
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
    mouse.right_idle = False
    return _chord(mouse, row, col)


@kernel
def _chord(mouse: _Mouse, row: int, col: int) -> int:
    board, flags, action = mouse.board, 0, -_CHORD
    if _tile(board, row, col) < 0:
        return _NO_MOVE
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
    tile = _tile(mouse.board, row, col)
    if tile <= LARGEST_NUMBER:
        return -_FLAG
    after_flag = QUESTION if mouse.question_marks else COVERED
    mouse.board.tiles[row, col] = FLAG if tile == COVERED else after_flag if tile == FLAG else COVERED
    mouse.flags += (tile == COVERED) - (tile == FLAG)
    return -_FLAG if tile == QUESTION else _FLAG


@kernel
def _tile(board: PlayedBoard, row: int, col: int) -> int:
    """-1 off the board."""
    return int(board.tiles[row, col]) if 0 <= row < board.height and 0 <= col < board.width else -1
