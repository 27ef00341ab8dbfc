"""Fuzz a file reader with atheris: any input must give a result or a SweepbotError, and quickly.

    pip install atheris
    python -m scripts.fuzz text -max_total_time=120

Further arguments go to libFuzzer. A finding is saved as crash-* or timeout-* in the working folder.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import atheris
import numpy as np

with atheris.instrument_imports(include=["bot.board", "bot.support.images", "bot.vision"]):
    from bot.board.layout import Layout
    from bot.board.position import Position, Tile
    from bot.formats.jsminesweeper import to_link
    from bot.formats.known_mines import layout_shown
    from bot.formats.mbf import from_mbf, to_mbf
    from bot.formats.notations import parse_board
    from bot.formats.text import decode, parse_position
    from bot.report.drawing.board_picture import paint
    from bot.support.errors import SweepbotError
    from bot.support.images import FORMAT_OF_SUFFIX, Pixels, decode_image, encode_image
    from bot.support.paths import TEMPLATES
    from bot.vision.screenshot import read_screenshot
    from bot.vision.skins import SKIN_FILE, load_skin

SAMPLES = Path(__file__).parent.parent / "fixtures" / "formats"
FUZZED_PIXELS = 1_000_000  # larger pictures only slow the search down
LIMITS = ["-timeout=10", "-rss_limit_mb=2048"]


class Target(NamedTuple):
    read: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]


def read_text(content: bytes) -> None:
    position = parse_position(decode(content))
    header = f"{position.width}x{position.height}" + ("" if position.mines is None else f"x{position.mines}")
    try:
        assert parse_position(f"{header}\n{position}") == position
    except SweepbotError as error:
        raise AssertionError("a position's own text was refused") from error
    layout_shown(position)


def text_seeds() -> list[bytes]:
    texts = "标题\r\n3x2x1\r\n1.H\r\n1F?\r\n", '"1",*,.\n1,1,.,,\n\nA note', "!\t2\tF\nX\t2\t."
    return [text.encode(encoding) for text in texts for encoding in ("utf-8", "utf-16", "gbk")]


def read_notation(content: bytes) -> None:
    board = parse_board(content.decode(errors="replace"))
    assert board.position.tiles.shape == board.revealed.tiles.shape
    with suppress(SweepbotError):
        layout_shown(board.revealed)
    link, seen = to_link(board.position), board.position.with_doubts_covered()
    try:
        linked = parse_board(link).position
    except SweepbotError as error:
        raise AssertionError("a position's own link was refused") from error
    assert np.array_equal(linked.tiles.clip(max=Tile.COVERED), seen.tiles.clip(max=Tile.COVERED))


def notation_seeds() -> list[bytes]:
    more = (
        b"02 01 00 01 01 00",
        b"1U\nX@",
        b"[[1, -1], [1, 1]]",
        b"2x2x1\n1.\n..\n# open sides: top\n# doubtful: (0, 1)",
    )
    return [*more, *(file.read_bytes() for file in sorted(SAMPLES.iterdir()))]


def read_mbf(content: bytes) -> None:
    layout = from_mbf(content)
    assert from_mbf(to_mbf(layout)) == layout


def mbf_seeds() -> list[bytes]:
    content = to_mbf(Layout.from_rows(["*..", ".*."]))
    return [content, content.hex(" ").encode("ascii")]


def read_image(content: bytes) -> None:
    read_screenshot(decode_image(content, "The input", FUZZED_PIXELS))


def image_seeds() -> list[bytes]:
    picture = paint(Position.from_rows(["01..", "02F.", "01..", "01.."]), pitch=16)
    return [encode_image(picture, suffix) for suffix in FORMAT_OF_SUFFIX]


def read_pixels(content: bytes) -> None:
    """A board, resized, cropped and painted over as the input says: mere bytes seldom make a grid."""
    data = atheris.FuzzedDataProvider(content)
    shape = data.ConsumeIntInRange(1, 10), data.ConsumeIntInRange(1, 10)
    tiles = np.reshape(data.ConsumeIntListInRange(shape[0] * shape[1], 0, max(Tile)), shape)
    picture = np.pad(paint(Position(tiles), pitch=data.ConsumeIntInRange(4, 40)), ((9, 9), (9, 9), (0, 0)))
    for _ in range(data.ConsumeIntInRange(0, 3)):
        picture[_fuzzed_box(data, picture)] = data.ConsumeIntListInRange(3, 0, 255)
    read_screenshot(picture[_fuzzed_box(data, picture)] if data.ConsumeBool() else picture)


def _fuzzed_box(data: atheris.FuzzedDataProvider, picture: Pixels) -> tuple[slice, ...]:
    return tuple(slice(*sorted(data.ConsumeIntListInRange(2, 0, side))) for side in picture.shape[:2])


def read_skin(content: bytes) -> None:
    with tempfile.TemporaryDirectory() as parent:
        folder = shutil.copytree(TEMPLATES / "classic", Path(parent, "fuzzed"))
        (folder / SKIN_FILE).write_bytes(content)
        assert load_skin(folder).templates


def skin_seeds() -> list[bytes]:
    return [file.read_bytes() for file in TEMPLATES.glob(f"*/{SKIN_FILE}")]


TARGETS = {
    "text": Target(read_text, text_seeds),
    "notation": Target(read_notation, notation_seeds),
    "mbf": Target(read_mbf, mbf_seeds),
    "image": Target(read_image, image_seeds),
    "pixels": Target(read_pixels, lambda: [bytes([9]) * 200, bytes(range(200))]),
    "skin": Target(read_skin, skin_seeds),
}


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nReaders: {', '.join(TARGETS)}")
    target = TARGETS[sys.argv[1]]

    def try_one(content: bytes) -> None:
        with suppress(SweepbotError):
            target.read(content)

    corpus = (
        Path(tempfile.gettempdir()) / f"sweepbot-fuzz-{sys.argv[1]}"
    )  # kept, for the next run to build on
    corpus.mkdir(exist_ok=True)
    for index, seed in enumerate(target.seeds()):
        (corpus / f"seed-{index}").write_bytes(seed)
    atheris.Setup([sys.argv[0], str(corpus), *LIMITS, *sys.argv[2:]], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
