"""The mines of a recorded game, read by ms-toollib.

That library aborts its whole process on some files, so it gets a process of its own.
"""

import re
import subprocess
import sys
from tempfile import TemporaryDirectory

from bot.board.layout import Layout
from bot.errors import BadInputError, SweepbotError

READER_OF = {".avf": "AvfVideo", ".evf": "EvfVideo", ".mvf": "MvfVideo", ".rmv": "RmvVideo"}
MAX_SECONDS = 20

# Takes the reader's name and the replay, and prints the layout as its last line.
_CHILD = """
import sys, ms_toollib
replay = getattr(ms_toollib, sys.argv[1])(raw_data=list(sys.stdin.buffer.read()))
replay.parse()
rows = ["".join("*" if number < 0 else "." for number in row) for row in replay.board]
assert "".join(rows).count("*") == replay.mine_num and len(set(map(len, rows))) == 1 and rows[0]
print("", " ".join(rows), sep="\\n")
"""


def from_replay(content: bytes, suffix: str) -> Layout:
    """`suffix` is one of `READER_OF`."""
    command = [sys.executable, "-c", _CHILD, READER_OF[suffix]]
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # a crash leaves a crash.log in it
            child = subprocess.run(
                command, input=content, cwd=folder, capture_output=True, timeout=MAX_SECONDS, check=True
            )
    except subprocess.SubprocessError as error:
        if re.search(rb"^(Import|ModuleNotFound)Error", getattr(error, "stderr", None) or b"", re.MULTILINE):
            raise SweepbotError(
                "Replays need the ms-toollib library, which is missing or cannot load here. "
                "Run `pip install ms-toollib`, or save the board from its game as .mbf."
            ) from error
        raise BadInputError(
            f"This is no {suffix} replay that can be read: it is damaged, or of an unknown version. "
            "Open it in its game and save the board as .mbf."
        ) from error
    return Layout.from_rows(child.stdout.splitlines()[-1].decode("ascii").split())
