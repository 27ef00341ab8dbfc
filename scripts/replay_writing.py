"""Writes games as replay files, for tests and benchmarks."""

import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from bot.board.layout import Layout
from bot.board.measures import measure
from bot.board.record import Action, Move

PITCH = 16
BUTTONS = {Action.OPEN: "lc lr", Action.FLAG: "rc rr", Action.CHORD: "lc rc lr rr"}
_RMV_CUSTOM, _RMV_WIN = 3, 16
_EVF_CODES = dict(
    zip(("mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"), range(1, 13), strict=True)
)


class PointerEvent(NamedTuple):
    milliseconds: int
    kind: str
    x: int
    y: int


def pointer_events(moves: Iterable[Move], travel: int = 0, pitch: int = PITCH) -> Iterator[PointerEvent]:
    """An event every 10 ms. The pointer takes `travel` of them to reach each cell."""
    time = x = y = 0
    for move in moves:
        to_y, to_x = (pitch * index + pitch // 2 for index in move.cell)
        for left in range(travel, 0, -1):
            x, y, time = x + (to_x - x) // left, y + (to_y - y) // left, time + 10
            yield PointerEvent(time, "mv", x, y)
        for kind in BUTTONS[move.action].split():
            x, y, time = to_x, to_y, time + 10
            yield PointerEvent(time, kind, x, y)


def evf(
    layout: Layout,
    events: Iterable[PointerEvent],
    player: str = "Ada",
    started: float = 1_700_000_000,
    pitch: int = PITCH,
    question_marks: bool = False,
    mode: int = 0,
) -> bytes:
    """Version 3 of Metasweeper's format."""
    spec, events = layout.spec, list(events)
    header = struct.pack(
        ">BBBBBHBHH", 3, 0, question_marks << 7, spec.height, spec.width, spec.mines, pitch, mode, 0
    )
    time = str(round(started * 10**6))
    texts = "".join(f"{text}\0" for text in ("script", player, "", "", time, time, "", ""))
    body = b"".join(struct.pack(">IHH", _EVF_CODES[kind] << 24 | at, x, y) for at, kind, x, y in events)
    mines = np.packbits(layout.mined).tobytes()
    return header + events[-1].milliseconds.to_bytes(3) + texts.encode() + mines + body + b"\xff"


def rmv(
    layout: Layout,
    events: Iterable[PointerEvent],
    player: str = "Ada",
    started: int = 1_700_000_000,
    mode: int = 0,
) -> bytes:
    """Version 2 of Viennasweeper's format, for a won game. It has no board events."""
    spec, events, name = layout.spec, list(events), player.encode()
    mines = np.argwhere(layout.mined)[:, ::-1].astype(np.uint8).tobytes()
    sections = (
        b"script",
        struct.pack(">HB", 1, len(name)) + name,
        struct.pack(">IBBH", started, spec.width, spec.height, spec.mines) + mines,
        b"",  # flags put down before the start
        struct.pack("<BBBBHB", 0, 0, mode, _RMV_CUSTOM, measure(layout).bbbv, PITCH),
        b"\0\0",  # no extension properties
        b"".join(struct.pack(">IBhh", _EVF_CODES[kind] << 24 | at, 0, x, y) for at, kind, x, y in events)
        + struct.pack(">I", _RMV_WIN << 24 | events[-1].milliseconds),
        b"",  # the checksum
    )
    header, sizes = struct.Struct(">4sHBBI6HIH"), list(map(len, sections))
    return header.pack(b"*rmv", 2, 1, 5, header.size + sum(sizes), *sizes) + b"".join(sections)


def rawvf(layout: Layout, events: Iterable[PointerEvent], **header: object) -> str:
    spec = layout.spec
    header = {
        "RawVF_Version": "Rev6",
        "Width": spec.width,
        "Height": spec.height,
        "Mines": spec.mines,
    } | header
    lines = [f"{name}: {value}" for name, value in header.items()]
    lines += "Board:", *(row.replace(".", "0") for row in layout.rows), "Events:"
    lines += (
        f"{at / 1000:.3f} {kind} {x // PITCH + 1} {y // PITCH + 1} ({x} {y})" for at, kind, x, y in events
    )
    return "\n".join(lines) + "\n"
