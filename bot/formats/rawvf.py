"""RAWVF, the text form of replays: lines of `Name: value`, the board, and a line for each event.

Width: 3
Board:
00*
Events:
0.000 lc 1 1 (8 8)
"""

import codecs
import re
from contextlib import suppress
from datetime import UTC, datetime

from bot.board.layout import Layout
from bot.board.replay import BUTTON_OF, MouseEvent, Replay, mouse_events
from bot.formats.text_encoding import decode_name
from bot.support.errors import BadInputError
from bot.support.language import _

DEFAULT_PITCH = 16

_TIMED = re.compile(rf"(-?\d{{1,7}}(?:[.,]\d+)?)\s+({'|'.join(BUTTON_OF)})\b(.*)")
# Writers differ in whether columns and rows count from 0 or from 1, so the pixels after them are used.
_PIXELS = re.compile(r"\(\s*(-?\d{1,9})\s+(-?\d{1,9})\s*\)")
_ARBITER_DATE = re.compile(r"(\d+)\.(\d+)\.(\d{4})\.(\d+):(\d+):(\d+)(?::\d(\d{1,3}))?")


def read_rawvf(content: bytes) -> Replay:
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16") if is_utf16 else decode_name(content.removeprefix(codecs.BOM_UTF8))
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    titles = [line.lower() for number, line in lines]
    board_at = titles.index("board:")
    events_at = titles.index("events:") if "events:" in titles else len(lines)
    pairs = (line.partition(":") for number, line in lines[:board_at])
    header = {name.strip().lower(): value.strip() for name, colon, value in pairs}
    pitch = int(header.get("squaresize") or DEFAULT_PITCH)
    return Replay(
        layout=_layout([line for number, line in lines[board_at + 1 : events_at]], header),
        events=mouse_events([event for line in lines[events_at + 1 :] if (event := _event(*line, pitch))]),
        program=header.get("program", ""),
        player=header.get("player", ""),
        date=_date(header.get("timestamp", "")),
        seconds=_seconds(header.get("time", "")),
        says_won=header.get("status", "").lower() == "won",
        question_marks=_is_on(header, "marks") or _is_on(header, "questionmarks"),
        left_chords=_is_on(header, "superclick"),
        own_rules=_is_on(header, "superflag"),
        hinted=header.get("mode", "").lower().startswith("cheat"),
    )


def _layout(rows: list[str], header: dict[str, str]) -> Layout:
    found = {"width": len(rows[0]), "height": len(rows), "mines": sum(row.count("*") for row in rows)}
    is_whole = all(re.fullmatch(rf"[*0-8]{{{len(rows[0])}}}", row) for row in rows)
    if not is_whole or any(int(header.get(name) or count) != count for name, count in found.items()):
        raise BadInputError(
            _("The rows under `Board:` do not match this replay's Width, Height and Mines. Save it again.")
        )
    return Layout.from_rows(rows)


def _event(number: int, line: str, pitch: int) -> tuple[int, MouseEvent, int, int] | None:
    """None for a line that tells of anything but the mouse."""
    if not (timed := _TIMED.match(line)):
        return None
    time, button = round(1000 * float(timed[1].replace(",", "."))), BUTTON_OF[timed[2]]
    if button in (MouseEvent.MOVED, MouseEvent.MARKS_SWITCHED):
        return time, button, 0, 0
    if not (pixels := _PIXELS.search(timed[3])):
        raise BadInputError(
            _("Line {number} is a click with no place, such as (8 8). Save the replay again.").format(
                number=number
            )
        )
    return time, button, int(pixels[2]) // pitch, int(pixels[1]) // pitch


def _date(text: str) -> datetime | None:
    """Each program's converter keeps that program's form.

    >>> [str(_date(text)) for text in ("18.10.2022.20:15:35:6606", "2007-03-?? 12:00:00", "1382834716", "?")]
    ['2022-10-18 20:15:35.606000', '2007-03-01 12:00:00', '2013-10-27 00:45:16+00:00', 'None']
    """
    with suppress(ValueError, OverflowError, OSError):
        if parts := _ARBITER_DATE.fullmatch(text):
            day, month, year, hour, minute, second, milliseconds = map(int, parts.groups("0"))
            return datetime(year, month, day, hour, minute, second, 1000 * milliseconds)
        if text.isdecimal():
            return datetime.fromtimestamp(int(text), UTC)
        return datetime.fromisoformat(text.replace("??", "01"))
    return None


def _seconds(text: str) -> float | None:
    with suppress(ValueError):
        return float(text.replace(",", "."))
    return None


def _is_on(header: dict[str, str], name: str) -> bool:
    return header.get(name, "").lower() == "on"
