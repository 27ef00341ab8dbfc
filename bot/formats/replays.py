"""Replay files: which reader takes which, and the sets that hold several games."""

import struct
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from typing import TypeVar

from bot.board.replay import Replay
from bot.formats.mvf import read_mvf
from bot.formats.rawvf import rawvf_games, read_rawvf
from bot.formats.toollib import READER_OF, read_with_toollib
from bot.support.errors import BadInputError, SweepbotError
from bot.support.isolation import CALL_DIED, isolated_processes
from bot.support.language import _
from bot.support.paths import MEGABYTE

Result = TypeVar("Result")

SET_SUFFIX = ".evfs"
SUFFIXES = (".avf", ".evf", SET_SUFFIX, ".rmv", ".mvf", ".rawvf")
MAX_REPLAY_BYTES = 16 * MEGABYTE
MAX_SECONDS = 120  # for one game, a process's start included

_SET_HEADER = struct.Struct(">BH")  # the version, and the length of each game's checksum
_GAME_LENGTH = struct.Struct(">I")


def games_in(content: bytes, suffix: str) -> Iterator[tuple[bytes, str]]:
    """The content and the suffix of each game in a file. A damaged set gives those before the damage."""
    if suffix == ".rawvf":
        yield from ((game, suffix) for game in rawvf_games(content))
        return
    if suffix != SET_SUFFIX:
        yield content, suffix
        return
    try:
        version, checksum_length = _SET_HEADER.unpack_from(content)
        place = _SET_HEADER.size
        while version == 0:
            place = content.index(0, place) + 1  # past the game's name
            (length,) = _GAME_LENGTH.unpack_from(content, place)
            start = place + _GAME_LENGTH.size
            place = start + length + checksum_length
            if place > len(content):
                break
            yield content[start : start + length], ".evf"
            if place == len(content):
                return
    except (struct.error, ValueError) as error:
        raise unreadable(suffix) from error
    raise unreadable(suffix)


def read_replay(content: bytes, suffix: str) -> Replay:
    """One game. ms-toollib aborts its whole process on a damaged file, so run this in isolation."""
    try:
        if suffix in READER_OF:
            return read_with_toollib(content, suffix)
        return read_mvf(content) if suffix == ".mvf" else read_rawvf(content)
    except SweepbotError:
        raise
    except (ValueError, LookupError, ArithmeticError, RuntimeError, OSError, struct.error) as error:
        raise unreadable(suffix) from error


def outcome_of(call: Future[Result], suffix: str) -> Result:
    """Of an isolated call that reads a replay. If its process died, the replay is to blame."""
    try:
        return call.result()
    except CALL_DIED as error:
        raise unreadable(suffix) from error


def read_replays(games: Iterable[tuple[bytes, str]]) -> list[Replay]:
    """From each game's content and suffix."""
    with isolated_processes() as pool:
        return [
            outcome_of(pool.schedule(read_replay, list(game), timeout=MAX_SECONDS), game[1]) for game in games
        ]


def replays_in(content: bytes, suffix: str) -> list[Replay]:
    """Every game of a file. `suffix` is one of `SUFFIXES`."""
    return read_replays(games_in(content, suffix))


def unreadable(suffix: str) -> BadInputError:
    return BadInputError(
        _(
            "This is no {suffix} replay that can be read: it is damaged, or of an unknown version. "
            "Open it in its game and save it again."
        ).format(suffix=suffix)
    )
