"""Records in files: noting them before the bot plays, and taking out what it added."""

import os
import re
import shutil
from dataclasses import dataclass, field
from enum import StrEnum, auto
from hashlib import sha256
from pathlib import Path

from bot.support.paths import write_file

# Arbiter's checksum, in ENCRYPT, covers the names in PLAYER too, so the three go together.
_SCORE_SECTION = re.compile(rb"(?ms)^\[(?:RECORDS|PLAYER|ENCRYPT|KHighscore[^\]]*)\].*?(?=^\[|\Z)")


class FileKind(StrEnum):
    HISTORY = auto()  # grows by a game at a time
    REPLAY = auto()  # a new file for each game
    BEST_REPLAY = auto()  # replaced by a better game's
    SETTINGS = auto()  # text, of which some sections hold the best scores
    OPAQUE = auto()  # can only be put back whole


@dataclass
class GameFiles:
    """The files of one kind in one folder. `saved` is a folder of ours, for their copies."""

    folder: str
    pattern: str
    kind: FileKind
    before: list[str] = field(default_factory=list)
    after: dict[str, tuple[int, str]] = field(default_factory=dict)  # size and hash as the bot left them

    def note_before(self, saved: Path) -> None:
        self.before = self._names()
        if self.kind != FileKind.REPLAY:
            for name in self.before:
                write_file(saved / name, Path(self.folder, name).read_bytes())

    def note_after(self) -> None:
        if self.kind == FileKind.REPLAY:
            self.after = dict.fromkeys(set(self._names()).difference(self.before), (0, ""))
        else:
            self.after = {name: _stamp(Path(self.folder, name).read_bytes()) for name in self._names()}

    def put_back(self, saved: Path, taken_out: Path, has_won: bool) -> None:
        """Whatever is replaced or removed is first kept in `taken_out`."""
        for name in self._names():
            path = Path(self.folder, name)
            if self.kind == FileKind.REPLAY:
                if name in self.after:
                    taken_out.mkdir(parents=True, exist_ok=True)
                    shutil.move(path, taken_out / name)
                continue
            now = path.read_bytes()
            wanted = self._without_bot(name, (saved / name).read_bytes() if name in self.before else b"", now)
            if wanted != now and (has_won or self.kind != FileKind.SETTINGS):
                write_file(taken_out / name, now)
                mode = path.stat().st_mode
                path.chmod(mode | 0o200)  # Windows will not replace a read-only file
                if wanted or name in self.before:
                    write_file(path, wanted)
                    path.chmod(mode)
                else:
                    path.unlink()

    def _without_bot(self, name: str, before: bytes, now: bytes) -> bytes:
        if self.kind == FileKind.OPAQUE:
            return before
        if self.kind == FileKind.SETTINGS:
            return _with_scores_of(before, now)
        size, digest = self.after.get(name, (0, ""))
        is_as_left = _stamp(now[:size]) == (size, digest)
        if self.kind == FileKind.BEST_REPLAY:
            return before if is_as_left and len(now) == size else now
        return before + now[size:] if is_as_left and now.startswith(before) else now

    def _names(self) -> list[str]:
        return sorted(path.name for path in Path(self.folder).glob(self.pattern) if os.path.isfile(path))  # noqa: PTH113


def _stamp(content: bytes) -> tuple[int, str]:
    return len(content), sha256(content).hexdigest()


def _with_scores_of(before: bytes, now: bytes) -> bytes:
    r"""
    >>> _with_scores_of(b"[A]\nx=1\n[RECORDS]\nt=33\n", b"[A]\nx=2\n[RECORDS]\nt=2\n[KHighscore_Easy]\nt=1\n")
    b'[A]\nx=2\n[RECORDS]\nt=33\n'
    """
    earlier = {section.partition(b"]")[0]: section for section in _SCORE_SECTION.findall(before)}
    return _SCORE_SECTION.sub(lambda section: earlier.get(section[0].partition(b"]")[0], b""), now)
