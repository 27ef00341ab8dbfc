"""The replays that ms-toollib reads: Arbiter's .avf, Metasweeper's .evf and Viennasweeper's .rmv."""

import re
import struct
from datetime import UTC, datetime, timedelta
from math import ceil
from typing import Any

import numpy as np

from bot.board.layout import Layout
from bot.board.replay import BUTTON_OF, MouseEvent, MouseEvents, Replay
from bot.board.rules import Rule
from bot.formats.modes import mode_numbered
from bot.support.dependencies import load_failure

READER_OF = {".avf": "AvfVideo", ".evf": "EvfVideo", ".rmv": "RmvVideo"}

_WINDOWS_7_MODE = 4
_AVF_PRESS, _AVF_SHIFT_PRESS, _AVF_EVENT_BYTES = 3, 11, 8
_RECURSIVE_MODES = range(11, 17)  # a chord or a flag sets off further chords
_EVENT = np.dtype([("code_and_time", ">u4"), ("x", ">u2"), ("y", ">u2")])
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def read_with_toollib(content: bytes, suffix: str) -> Replay:
    try:
        import ms_toollib
    except ImportError as error:
        raise load_failure(error) or error from error
    content, shifted = _without_shift(content) if suffix == ".avf" else (content, [])
    video = getattr(ms_toollib, READER_OF[suffix])(raw_data=content)
    video.parse()
    layout = Layout(np.array(video.board) < 0)
    if layout.spec.mines != video.mine_num:
        raise ValueError("the mines do not match their total")
    events = _events(video, layout)
    if shifted:
        events[np.flatnonzero(events[:, 1] == MouseEvent.LEFT_DOWN)[shifted], 1] = MouseEvent.SHIFT_LEFT_DOWN
    return Replay(
        layout=layout,
        events=events,
        pitch=video.pix_size,
        mode=mode_numbered(video.mode),
        program=video.software,
        player=video.player_identifier,
        date=_date(
            _start_time(video, content, suffix), has_zone=suffix != ".avf" and video.software != "Arbiter"
        ),
        seconds=video.rtime,
        says_won=video.is_completed,
        question_marks=_has_question_marks(content, suffix),
        own_rules=video.mode in _RECURSIVE_MODES,
        rule=Rule.OPENING if suffix == ".evf" and video.mode == _WINDOWS_7_MODE else Rule.SAFE,
    )


def _without_shift(content: bytes) -> tuple[bytes, list[int]]:
    """The library aborts on a left press with Shift. Gives an .avf with plain ones, and which they are."""
    header = re.search(rb"\[[0-3]\|[^\]]*\].*?(?=.[\0\1]\x01)", content, re.DOTALL)
    if not header:
        return content, []
    count = (len(content) - header.end()) // _AVF_EVENT_BYTES
    plain = np.frombuffer(content, np.uint8).copy()
    events = plain[header.end() :][: count * _AVF_EVENT_BYTES].reshape(count, _AVF_EVENT_BYTES)
    kinds = events[: np.argmax(np.append(events[:, 2] | events[:, 6], 0) == 0), 0]  # no time ends the list
    shifted = np.flatnonzero(kinds[np.isin(kinds, (_AVF_PRESS, _AVF_SHIFT_PRESS))] == _AVF_SHIFT_PRESS)
    kinds[kinds == _AVF_SHIFT_PRESS] = _AVF_PRESS
    return plain.tobytes(), shifted.tolist()


def _events(video: Any, layout: Layout) -> MouseEvents:
    """The library's event objects take longer than a review, so it is made to write them as .evf 0."""
    video.generate_evf_v0_raw_data()
    content, last_texts = (
        bytes(video.raw_data),
        f"\0{video.start_time}\0{video.end_time}\0{video.country}\0".encode(),
    )
    start = content.index(last_texts) + len(last_texts) + ceil(layout.spec.cells / 8)
    packed = np.frombuffer(content, _EVENT, (len(content) - start) // _EVENT.itemsize, start)
    codes, times = np.divmod(packed["code_and_time"], 1 << 24)
    events = np.stack([times, codes, packed["x"], packed["y"]], 1, dtype=np.int64)
    events = events[: np.argmax(np.append(codes, 0) == 0)]  # a checksum may follow
    if events[:, 1].max(initial=0) > max(MouseEvent):  # that version lacks some codes
        named = (entry.event.unwrap_mouse().mouse for entry in video.events if entry.event.is_mouse())
        events[:, 1] = [BUTTON_OF[name] for name in named]
    return events


def _start_time(video: Any, content: bytes, suffix: str) -> int:
    """Before version 4, an .evf has it as text, which the library reads only for programs that it knows."""
    is_text = suffix == ".evf" and content[0] < 4
    text = (
        re.match(rb"(?:[^\0]*\0){4}(\d{16})\0", content[16 if content[0] == 3 else 15 :]) if is_text else None
    )
    return int(text[1] if text else video.start_time)


def _date(microseconds: int, has_zone: bool) -> datetime | None:
    """Arbiter writes what the player's clock shows, and the library takes that for UTC."""
    if not 0 < microseconds < 10**17:
        return None
    return (_EPOCH + timedelta(microseconds=microseconds)).replace(tzinfo=UTC if has_zone else None)


def _has_question_marks(content: bytes, suffix: str) -> bool:
    """The library does not tell, so the one byte is read here."""
    if suffix == ".evf":
        return content[0] >= 3 and content[2] >= 0x80
    if suffix == ".avf":
        setting = re.search(rb"([\x11\x7f]).\[[0-3]\|", content, re.DOTALL)
        return setting is not None and setting[1] == b"\x11"
    # The header gives the size of each section. The setting is the first byte after these.
    header = struct.Struct(">10x5H8x" if content[5] == 1 else ">12x4H10x")
    return content[header.size + sum(header.unpack_from(content))] == 1
