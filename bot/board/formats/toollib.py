"""The replays that ms-toollib reads: Arbiter's .avf, Metasweeper's .evf and Viennasweeper's .rmv."""

import re
import struct
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np

from bot.board.layout import Layout
from bot.board.replay import Button, MouseEvent, Replay
from bot.board.rules import Rule
from bot.dependencies import load_failure

READER_OF = {".avf": "AvfVideo", ".evf": "EvfVideo", ".rmv": "RmvVideo"}

_CHEAT_MODE, _WINDOWS_7_MODE = 2, 4
_RECURSIVE_MODES = range(11, 17)  # a chord or a flag sets off further chords
_BUTTONS = {*Button, "l", "r", "m"}
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def read_with_toollib(content: bytes, suffix: str) -> Replay:
    try:
        import ms_toollib
    except ImportError as error:
        raise load_failure(error) or error from error
    video = getattr(ms_toollib, READER_OF[suffix])(raw_data=content)
    video.parse()
    layout = Layout(np.array(video.board) < 0)
    if layout.spec.mines != video.mine_num:
        raise ValueError("the mines do not match their total")
    return Replay(
        layout=layout,
        events=_events(video),
        program=video.software,
        player=video.player_identifier,
        date=_date(video.start_time, has_zone=suffix != ".avf" and video.software != "Arbiter"),
        seconds=video.rtime,
        says_won=video.is_completed,
        question_marks=_has_question_marks(content, suffix),
        own_rules=video.mode in _RECURSIVE_MODES,
        hinted=video.mode == _CHEAT_MODE,
        rule=Rule.OPENING if suffix == ".evf" and video.mode == _WINDOWS_7_MODE else Rule.SAFE,
    )


def _events(video: Any) -> list[MouseEvent]:
    events, pitch = [], video.pix_size
    for entry in video.events:
        event = entry.event
        if event.is_mouse() and (mouse := event.unwrap_mouse()).mouse in _BUTTONS:
            events.append(MouseEvent(entry.time, mouse.mouse, (mouse.y // pitch, mouse.x // pitch)))
    return events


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
