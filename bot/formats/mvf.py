"""Minesweeper Clone's .mvf replays, in all versions. ms-toollib reads only those of 0.97.

A replay is a list of the mouse's states. From 0.97 on, the bits of each are shuffled by a key in the file.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from io import BytesIO
from math import cos, sin, sqrt
from typing import Any, NamedTuple

import numpy as np

from bot.board.layout import Layout
from bot.board.record import Mode
from bot.board.replay import MouseEvent, MouseEvents, Replay, mouse_events
from bot.formats.text_encoding import decode_name

PROGRAM = "Minesweeper Clone"

_MAGIC, _BARE_MAGIC = b"\x11\x4d", b"\0\0"
_YEAR_DIGIT = 27  # the place of the last digit of the program's year
_KNOWN_BOARD_MODE, _CHEAT_MODE = 3, 4
_PRESSES = MouseEvent.LEFT_DOWN, MouseEvent.RIGHT_DOWN, MouseEvent.MIDDLE_DOWN
_RELEASES = MouseEvent.LEFT_UP, MouseEvent.RIGHT_UP, MouseEvent.MIDDLE_UP


class _State(NamedTuple):
    seconds: float
    buttons: tuple[int, int, int]  # left, right and middle: 1 if down
    x: int
    y: int


def read_mvf(content: bytes) -> Replay:
    if content.startswith(_BARE_MAGIC):
        return _read_shuffled(BytesIO(content[7:]), is_097=True)
    if not content.startswith(_MAGIC):
        return _read_early(content)
    is_097 = {"5": True, "8": True, "6": False, "7": False}[chr(content[_YEAR_DIGIT])]
    return _read_shuffled(BytesIO(content[74 if is_097 else 71 :]), is_097)


def _read_shuffled(file: BytesIO, is_097: bool) -> Replay:
    """Versions 0.97, 2006 and 2007."""
    month, day, year, hour, minute, second, mode = _take(file, "BBHBBBxB")
    (question_marks,) = _take(file, "13xB" if is_097 else "3xB")  # after the score
    layout = _read_layout(file, first=1)
    player = decode_name(file.read(*_take(file, "B")))
    key, count = _take(file, "H3s")
    events = _events(list(_unshuffled(file, key, int.from_bytes(count), is_097)))
    replay = Replay(layout=layout, events=events, program=PROGRAM, player=player)
    replay.question_marks = bool(question_marks)
    if mode >= _KNOWN_BOARD_MODE:
        replay.mode = Mode.CHEAT if mode >= _CHEAT_MODE else Mode.KNOWN_BOARD
    with suppress(ValueError):
        replay.date = datetime(year, month, day or 1, hour, minute, second)  # 2007 may save the day as 0
    return replay


def _unshuffled(file: BytesIO, key: int, count: int, is_097: bool) -> Iterator[_State]:
    size = 5 if is_097 else 6
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    numbers = cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d)
    digits = "".join(f"{round(abs(number) * 10**8):08}"[:8] for number in numbers[:size])
    order = sorted(range(len(digits)), key=digits.__getitem__)
    shuffled = np.frombuffer(file.read(count * size), np.uint8).reshape(count, size)
    bits = np.unpackbits(shuffled, axis=1, bitorder="little")[:, order]

    def field(start: int, length: int) -> Any:
        return bits[:, start : start + length] @ (1 << np.arange(length, dtype=np.int64))

    if is_097:
        y, x, seconds = field(3, 9), field(12, 9), field(21, 7) / 100 + field(28, 10)
    else:
        y, x, seconds = field(3, 11) - 32, field(14, 11) - 32, field(25, 22) / 1000
    buttons = map(tuple, bits[:, [2, 0, 1]].tolist())
    return map(_State, seconds.tolist(), buttons, x.tolist(), y.tolist())


def _read_early(content: bytes) -> Replay:
    """Up to 0.96: the board, the states, the score, and from 0.76 a name of 100 bytes, then a checksum."""
    file = BytesIO(content)
    layout = _read_layout(file, first=0)
    (question_marks,) = _take(file, "Bx")
    has_long_checksum = not (content[-1:].isdigit() or content[-22:-21].isdigit())
    name_end = -22 if has_long_checksum else -10
    name_start = name_end - 100 if has_long_checksum or content[-13:-10] == b"   " else name_end
    whole, hundredths = struct.unpack(">HB", content[name_start - 3 : name_start])
    score, states, recorded = whole + hundredths / 100, list[_State](), content[file.tell() : name_start - 3]
    for whole, hundredths, down, x, y in struct.iter_unpack(">BBBHHx", recorded[: len(recorded) // 8 * 8]):
        state = _State(whole + hundredths / 100, (down & 1, down >> 2 & 1, down >> 1 & 1), x, y)
        if not (states[-1].seconds if states else 0) <= state.seconds <= score:
            break  # the rest is padding
        states.append(state)
    states.append(states[-1]._replace(buttons=(0, 0, 0)))  # the last release is not recorded
    return Replay(
        layout=layout,
        events=_events(states),
        program=PROGRAM,
        player=decode_name(content[name_start:name_end]),
        question_marks=bool(question_marks),
    )


def _read_layout(file: BytesIO, first: int) -> Layout:
    """`first` is the number of the first row and column."""
    width, height, mines = _take(file, "BBH")
    cols, rows = np.frombuffer(file.read(2 * mines), np.uint8).reshape(mines, 2).T.astype(int) - first
    mined = np.zeros((height, width), np.bool_)
    mined.flat[np.ravel_multi_index((rows, cols), mined.shape)] = True
    if not 0 < mined.sum() == mines:
        raise ValueError("the mines do not match their total")
    return Layout(mined)


def _events(states: list[_State]) -> MouseEvents:
    events, before = list[tuple[int, MouseEvent, int, int]](), (0, 0, 0)
    for seconds, buttons, x, y in states:
        pressed = [kind for kind, old, new in zip(_PRESSES, before, buttons, strict=True) if new > old]
        released = [kind for kind, old, new in zip(_RELEASES, before, buttons, strict=True) if new < old]
        events += [(round(1000 * seconds), kind, x, y) for kind in pressed + released or [MouseEvent.MOVED]]
        before = buttons
    return mouse_events(events)


def _take(file: BytesIO, fields: str) -> tuple[Any, ...]:
    return struct.unpack(f">{fields}", file.read(struct.calcsize(f">{fields}")))
