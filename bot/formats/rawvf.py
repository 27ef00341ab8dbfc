"""RAWVF, the text form of replays: lines of `Name: value`, the board, and a line for each event.

Width: 3
Board:
00*
Events:
0.000 lc 1 1 (8 8)

`Events:` may be missing. Another `Board:` among the events moves the mines, and `Description:` begins a game.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from bot.board.layout import Layout
from bot.board.record import Mode
from bot.board.replay import BUTTON_OF, PITCH, MouseEvent, Replay, mouse_events
from bot.formats.modes import mode_named
from bot.formats.text_encoding import decode_text
from bot.support.errors import BadInputError
from bot.support.language import _

MOST_BOARDS = 2000  # of one game

# Writers differ in whether columns and rows count from 0 or from 1, so the pixels after them are used.
_MOUSE = re.compile(
    rf"(-?\d{{1,7}}(?:[.,]\d+)?)\s+({'|'.join(BUTTON_OF)})\b(?:[^(]*\(\s*(-?\d{{1,9}})\s+(-?\d{{1,9}})\s*\))?"
)
_GAME_EVENT = re.compile(r"(?:[-\d.,]+\s+)?(won|lost|boom|blast|local_blast|reset)\b")
_GAME_START = re.compile(r"^[ \t]*(?:description|rawvf_version)[ \t]*:", re.IGNORECASE | re.MULTILINE)
_BOARD = re.compile(r"^[ \t]*board:\s*?$", re.IGNORECASE | re.MULTILINE)
_ARBITER_DATE = re.compile(r"(\d+)\.(\d+)\.(\d{4})\.(\d+):(\d+):(\d+)(?::\d(\d{1,3}))?")
_CHEATS = "autoflag", "lawnmower"
_OTHER_CLICKS = "superflag", "elmartechnique", "nonomouse"
_RELEASES = MouseEvent.LEFT_UP, MouseEvent.RIGHT_UP, MouseEvent.MIDDLE_UP

Event = tuple[int, MouseEvent, int, int]


def rawvf_games(content: bytes) -> Iterator[bytes]:
    """Each game of a file. One that is alone keeps its bytes."""
    text, start, searched = "\n".join(decode_text(content).splitlines()), 0, 0
    for found in _GAME_START.finditer(text):
        if _BOARD.search(text, searched, found.start()):
            yield text[start : found.start()].encode()
            start = found.start()
        searched = found.start()
    yield text[start:].encode() if start else content


def read_rawvf(content: bytes) -> Replay:
    """The first game."""
    lines = [line.strip() for line in decode_text(next(rawvf_games(content))).splitlines()]
    board_at = [line.lower() for line in lines].index("board:")
    pairs = (line.partition(":") for line in lines[:board_at])
    header = {name.strip().lower(): value.strip() for name, colon, value in pairs}
    boards, events, happened = _body([line.lower() for line in lines], board_at)
    layouts = [_layout(rows, {} if index else header) for index, (start, rows) in enumerate(boards)]
    pitch, mode = int(header.get("squaresize") or PITCH), header.get("mode", "")
    if not 0 < pitch < 2**16:
        raise ValueError("its cells have no size")
    cheats = any(_is_on(header, name) for name in _CHEATS)
    status = header.get("status", "").lower()
    return Replay(
        layout=layouts[-1],
        events=mouse_events(events),
        earlier_layouts=[(end, layout) for (end, rows), layout in zip(boards[1:], layouts, strict=False)],
        pitch=pitch,
        mode=Mode.CHEAT if cheats else mode_named(mode),
        program=header.get("program", ""),
        player=header.get("player", ""),
        date=_date(header.get("timestamp", "")),
        seconds=_seconds(header.get("time", "")),
        says_won=status == "won" or "won" in happened,
        says_lost=status == "lost" or bool(happened & {"lost", "boom", "blast"}),
        question_marks=_is_on(header, "marks") or _is_on(header, "questionmarks"),
        left_chords=_is_on(header, "superclick"),
        own_rules=cheats
        or any(_is_on(header, name) for name in _OTHER_CLICKS)
        or bool(happened & {"local_blast", "reset"}),
        hinted="hinted" in mode.lower(),
    )


def _body(lines: list[str], start: int) -> tuple[list[tuple[int, list[str]]], list[Event], set[str]]:
    """Each board's first event and rows, the mouse's events, and the words for what else happened."""
    boards, events, happened, in_board = list[tuple[int, list[str]]](), list[Event](), set[str](), False
    for number, line in enumerate(lines[start:], start + 1):
        if mouse := _MOUSE.match(line):
            in_board = False
            if mouse[3] or mouse[2] == "mt":
                x, y = (int(mouse[3]), int(mouse[4])) if mouse[3] else events[-1][2:] if events else (0, 0)
                events.append((round(1000 * float(mouse[1].replace(",", "."))), BUTTON_OF[mouse[2]], x, y))
            elif mouse[2] != "mv" and any(lines[number:]):  # a copy may be cut off in its last line
                problem = _("Line {number} is a click with no place, such as (8 8). Save the replay again.")
                raise BadInputError(problem.format(number=number))
        elif line == "board:":
            # It may be written after the click that moved the mines.
            boards.append((len(events) - bool(events and events[-1][1] in _RELEASES), []))
            in_board = True
            if len(boards) > MOST_BOARDS:
                raise ValueError("it has too many boards")
        elif in_board and not line.strip("*012345678"):
            boards[-1][1].extend(filter(None, [line]))
        else:
            in_board = False
            happened.update(_GAME_EVENT.findall(line)[:1])
    return boards, events, happened


def _layout(rows: list[str], header: dict[str, str]) -> Layout:
    found = {"width": len(rows[0]), "height": len(rows), "mines": sum(row.count("*") for row in rows)}
    is_whole = all(len(row) == len(rows[0]) for row in rows)
    if not is_whole or any(int(header.get(name) or count) != count for name, count in found.items()):
        raise BadInputError(
            _("The rows under `Board:` do not match this replay's Width, Height and Mines. Save it again.")
        )
    return Layout.from_rows(rows)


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
