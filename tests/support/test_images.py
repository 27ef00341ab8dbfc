import io
import struct
import tracemalloc
import zlib
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

from bot.support.errors import BadInputError, FileError, SweepbotError
from bot.support.images import (
    FORMAT_OF_SUFFIX,
    MAX_FILE_BYTES,
    decode_image,
    encode_image,
    expand_folders,
    is_image,
    load_clipboard,
    load_image,
    save_image,
)

PICTURE = np.kron(np.array([[[255, 0, 0], [0, 128, 255]]], np.uint8), np.ones((32, 16, 1), np.uint8))


def encoded(picture, kind="PNG", **options):
    content = io.BytesIO()
    picture.save(content, kind, **options)
    return content.getvalue()


def png_claiming(width, height):
    content = bytearray(encode_image(PICTURE))
    content[16:24] = struct.pack(">II", width, height)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return bytes(content)


@pytest.mark.parametrize("suffix", FORMAT_OF_SUFFIX)
def test_every_format_survives_a_round_trip_under_a_chinese_name(tmp_path, suffix):
    save_image(tmp_path / f"扫雷{suffix.upper()}", PICTURE)
    assert load_image(tmp_path / f"扫雷{suffix.upper()}")[16, [4, 28]] == pytest.approx(
        PICTURE[16, [4, 28]], abs=4
    )


@pytest.mark.parametrize(
    ("picture", "bgr"),
    [
        (Image.new("L", (2, 2), 70), [70, 70, 70]),
        (Image.new("I;16", (2, 2), 70 << 8), [70, 70, 70]),
        (Image.new("1", (2, 2), 1), [255, 255, 255]),
        (Image.new("RGBA", (2, 2), (0, 0, 0, 51)), [204, 204, 204]),
        (
            Image.new("RGBA", (2, 2), (10, 20, 30, 0)),
            [30, 20, 10],
        ),  # an alpha channel that was never filled in
    ],
)
def test_modes_and_alpha(picture, bgr):
    assert decode_image(encoded(picture), "it")[0, 0].tolist() == bgr


def test_a_colour_profile_is_applied_and_a_damaged_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_and_blue_swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    for profile, bgr in (red_and_blue_swapped, [200, 100, 30]), (b"no profile", [30, 100, 200]):
        for mode in "RGB", "RGBA":
            content = encoded(Image.new(mode, (2, 2), (200, 100, 30)), icc_profile=profile)
            assert decode_image(content, "it")[0, 0] == pytest.approx(bgr, abs=2)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("screenshot", encode_image(PICTURE), True),
        ("board.txt", encode_image(PICTURE, ".avif"), True),
        ("board.dat", encoded(Image.new("RGB", (2, 2)), "PPM"), True),
        ("board.tga", encoded(Image.new("RGB", (2, 2)), "TGA"), True),
        ("cut short.png", encode_image(PICTURE)[:20], True),
        ("position.png", b"1..\n", False),
        ("10x5.mbf", bytes([10, 5, 0, 40, *[1, 1, 2, 2] * 20]), False),
        ("program.eps", encoded(Image.new("RGB", (2, 2)), "EPS"), False),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_picture_is_known_by_its_content(tmp_path, name, content, expected):
    (tmp_path / name).write_bytes(content)
    assert is_image(tmp_path / name) is expected


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert decode_image(encoded(Image.new("RGB", (40, 10)), "JPEG", exif=exif), "it").shape == (40, 10, 3)


@pytest.mark.parametrize("side", [10_001, 60_000, 2**31 - 1])
def test_a_picture_over_the_limit_is_refused_by_its_header(side):
    tracemalloc.start()
    with pytest.raises(BadInputError, match="100 megapixels"):
        decode_image(png_claiming(side, side), "it")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000_000


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.bmp").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(FileError, match="larger than the limit"):
        load_image(tmp_path / "huge.bmp")


@pytest.mark.parametrize("content", [b"", b"1..\n", encode_image(PICTURE)[:60], png_claiming(0, 5)])
def test_what_is_no_picture_says_so(content):
    with pytest.raises(BadInputError, match="damaged, or is no picture"):
        decode_image(content, "it")


@given(
    st.sampled_from(sorted(FORMAT_OF_SUFFIX)),
    st.dictionaries(st.integers(0, 90), st.integers(0, 255), max_size=4),
)
def test_a_damaged_header_gives_pixels_or_a_clear_error(suffix, damage):
    content = bytearray(encode_image(PICTURE, suffix).ljust(91))
    for place, value in damage.items():
        content[place] = value
    with suppress(SweepbotError):
        assert decode_image(bytes(content), "it", max_pixels=100_000).shape[2] == 3


def test_folders_give_their_pictures_by_name_and_an_empty_one_stays(tmp_path):
    for name in "b.PNG", "a.jpg", "notes.txt":
        (tmp_path / name).touch()
    (tmp_path / "empty").mkdir()
    found = expand_folders([tmp_path, tmp_path / "empty", tmp_path / "gone.png"])
    assert [path.name for path in found] == ["a.jpg", "b.PNG", "empty", "gone.png"]


def test_the_clipboard_gives_a_picture_or_a_copied_file(tmp_path, monkeypatch):
    save_image(tmp_path / "copied.png", PICTURE)
    for content in Image.fromarray(PICTURE[:, :, ::-1]), ["notes.txt", str(tmp_path / "copied.png")]:
        monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda content=content: content)
        assert np.array_equal(load_clipboard(), PICTURE)
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: None)
    with pytest.raises(BadInputError, match="holds no picture"):
        load_clipboard()
