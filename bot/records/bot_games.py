"""The boards that the bot has played, kept apart from any log, so that its replays are always known."""

from collections import defaultdict
from contextlib import suppress
from hashlib import blake2b
from math import inf

from bot.support.paths import data_folder

_HEADER = "# sweepbot boards 1\n"
_CLOCKS_AGREE_SECONDS = 2


class BotGames:
    """A game is known by its mines and its length. Dates are no help: a replay's has no time zone."""

    def __init__(self) -> None:
        self._path = data_folder() / "records" / "boards.txt"
        self._seconds: defaultdict[str, list[float]] = defaultdict(list)
        self._read_to = 0

    def add(self, layout: str, seconds: float | None) -> None:
        """`layout` is its rows, or else its `opening_key`. A game that the bot joined has no known length."""
        with suppress(OSError):  # the log's own error tells of a full disk
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="ascii") as file:
                line = f"{_key(layout)} {inf if seconds is None else seconds:.2f}\n"
                file.write(line if file.tell() else _HEADER + line)

    def has(self, layout: str, seconds: float) -> bool:
        self._read_on()
        return any(each == inf or same_length(each, seconds) for each in self._seconds.get(_key(layout), ()))

    def _read_on(self) -> None:
        with suppress(OSError), self._path.open("rb") as file:
            file.seek(self._read_to)
            for line in file:
                if line.endswith(b"\n"):
                    self._read_to += len(line)
                    with suppress(ValueError):
                        key, seconds = line.decode("ascii").split()
                        self._seconds[key].append(float(seconds))


def same_length(ours: float, theirs: float) -> bool:
    """She may play a board of the bot's again, and that game is hers."""
    return abs(ours - theirs) <= _CLOCKS_AGREE_SECONDS + ours / 10


def _key(layout: str) -> str:
    return blake2b(layout.encode(), digest_size=10).hexdigest()
