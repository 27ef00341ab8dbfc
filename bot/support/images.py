"""Pictures in and out: files, folders and the clipboard, as BGR arrays."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from bot.support.errors import BadInputError, FileError
from bot.support.language import _
from bot.support.paths import MEGABYTE, read_file, write_file

Pixels = NDArray[np.uint8]  # height x width x BGR (or BGRA, where a function says so)

MAX_PIXELS = 100_000_000
MAX_FILE_BYTES = 400 * MEGABYTE  # the largest picture, as an uncompressed BMP
FORMAT_OF_SUFFIX = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".jfif": "JPEG",
    ".bmp": "BMP",
    ".webp": "WEBP",
    ".gif": "GIF",
    ".tif": "TIFF",
    ".tiff": "TIFF",
    ".avif": "AVIF",
}
_NOT_READ = {"EPS", "WMF"}  # these are programs, which Pillow would have Ghostscript or Windows run
_WEAKLY_MARKED = {"PCX", "TGA"}  # a board in a binary notation can start like one of these
_PROFILED_MODES = "RGB", "CMYK", "L"
_TEXT_SAMPLE = 512  # bytes
_STRIP_ROWS = 256


def load_image(path: Path | str) -> Pixels:
    """The picture in a file, whatever its name says; the first frame of an animation."""
    return decode_image(read_file(Path(path), MAX_FILE_BYTES), str(path))


def decode_image(content: bytes, name: str, max_pixels: int = MAX_PIXELS) -> Pixels:
    """Decode a file's content. A picture that is too large is refused by its header alone."""
    with _decoding(name), _open(io.BytesIO(content)) as picture:
        _check_size(picture.width, picture.height, name, max_pixels)
        if ExifTags.Base.Orientation in picture.getexif():
            ImageOps.exif_transpose(picture, in_place=True)
        return _to_bgr(picture)


def image_format(suffix: str) -> str:
    """The format that a name's ending asks for. With no ending it is PNG."""
    if suffix and suffix.lower() not in FORMAT_OF_SUFFIX:
        raise FileError(
            _("Cannot write a picture of type {suffix!r}. End the name in .png or .jpg.").format(
                suffix=suffix
            )
        )
    return FORMAT_OF_SUFFIX.get(suffix.lower(), "PNG")


def encode_image(image: Pixels, suffix: str = ".png") -> bytes:
    content = io.BytesIO()
    Image.fromarray(image[:, :, 2::-1]).save(content, image_format(suffix))
    return content.getvalue()


def save_image(path: Path | str, image: Pixels) -> None:
    """Write BGR or BGRA pixels to a file of sweepbot's own, in the format that the name ends in."""
    write_file(Path(path), encode_image(image, Path(path).suffix))


def as_bgr(array: object) -> Pixels:
    """Check a caller's array of grey, BGR or BGRA pixels, and give it three channels."""
    if isinstance(array, np.ndarray) and array.dtype == np.uint8 and array.size:
        image = array[:, :, None] if array.ndim == 2 else array
        if image.ndim == 3 and image.shape[2] in (1, 3, 4):
            _check_size(image.shape[1], image.shape[0], _("The array"), MAX_PIXELS)
            return image.repeat(3, axis=2) if image.shape[2] == 1 else image[:, :, :3]
    raise BadInputError(_("That is no picture. Give a path, or a uint8 array of height x width x 3 (BGR)."))


def load_clipboard() -> Pixels:
    """The picture on the clipboard, or the first picture among the files copied to it."""
    with _decoding(_("The clipboard")):
        content = _grab_clipboard()
        if isinstance(content, Image.Image):
            _check_size(content.width, content.height, _("The clipboard"), MAX_PIXELS)
            return _to_bgr(content)
    for name in content or []:
        if is_image(Path(name)):
            return load_image(name)
    raise BadInputError(
        _("The clipboard holds no picture and no text. Copy a screenshot first (Win+Shift+S on Windows).")
    )


def _grab_clipboard() -> Image.Image | list[str] | None:
    from PIL import ImageGrab

    try:
        return ImageGrab.grabclipboard()
    except (NotImplementedError, ChildProcessError) as error:
        raise FileError(
            _("Cannot reach the clipboard. On Linux it takes a display, and xclip or wl-paste: install one.")
        ) from error


def is_image(path: Path) -> bool:
    """Whether the file is a picture, by its content. One that is neither picture nor text goes by name."""
    with suppress(OSError, ValueError):
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                start = file.read(_TEXT_SAMPLE)
                with suppress(BadInputError), _decoding(path.name), _open(file) as picture:
                    if picture.format not in _WEAKLY_MARKED or picture.format == path.suffix[1:].upper():
                        return True
            if start and start.isascii() and b"\0" not in start:
                return False
    return _is_named_as_image(path)


def expand_folders(paths: Iterable[Path]) -> Iterator[Path]:
    """Each path, with a folder replaced by the pictures in it, by name.

    A folder without pictures stays, so that reading it fails like any other bad file.
    """
    for path in paths:
        try:
            pictures = sorted(
                file
                for file in path.iterdir()
                if file.is_file() and (_is_named_as_image(file) or is_image(file))
            )
        except (OSError, ValueError):
            pictures = []
        yield from pictures or [path]


def _is_named_as_image(path: Path) -> bool:
    return path.suffix.lower() in FORMAT_OF_SUFFIX


def _open(file: IO[bytes]) -> Image.Image:
    try:
        return Image.open(file, formats=["PNG", "JPEG"])
    except UnidentifiedImageError:
        Image.init()  # loading every other decoder takes a tenth of a second
        return Image.open(file, formats=[kind for kind in Image.ID if kind not in _NOT_READ])


@contextmanager
def _decoding(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (BadInputError, FileError):
        raise
    except Image.DecompressionBombError as error:
        raise _too_large(name, MAX_PIXELS) from error
    except Exception as error:  # a damaged file can raise nearly anything inside a decoder
        raise BadInputError(
            _("{name} is damaged, or is no picture. Save the screenshot again as PNG or JPEG.").format(
                name=name
            )
        ) from error


def _check_size(width: int, height: int, name: str, max_pixels: int) -> None:
    if width * height > max_pixels:
        raise _too_large(name, max_pixels)


def _too_large(name: str, max_pixels: int) -> BadInputError:
    return BadInputError(
        _("{name} is over the limit of {limit:g} megapixels. Crop it to the board.").format(
            name=name, limit=max_pixels / 1e6
        )
    )


def _profile_transform(picture: Image.Image) -> ImageCms.ImageCmsTransform | None:
    """From the picture's colour profile to sRGB, in which games are drawn. A damaged one is ignored."""
    if profile := picture.info.get("icc_profile"):
        for mode in _PROFILED_MODES:
            with suppress(ImageCms.PyCMSError):
                return ImageCms.buildTransform(
                    io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB"
                )
    return None


def _to_bgr(picture: Image.Image) -> Pixels:
    """Convert strip by strip, so that a large picture is never held more than twice."""
    image = np.empty((picture.height, picture.width, 3), np.uint8)
    # Some screen grabbers leave the alpha channel all zero, and mean nothing by it.
    unused_alpha = picture.mode == "RGBA" and picture.getchannel("A").getbbox() is None
    to_srgb = _profile_transform(picture)
    for top in range(0, picture.height, _STRIP_ROWS):
        strip = picture.crop((0, top, picture.width, min(top + _STRIP_ROWS, picture.height)))
        if strip.mode.startswith("I;16"):
            strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
        if strip.has_transparency_data and not unused_alpha:
            strip = Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip.convert("RGBA"))
        if to_srgb:
            strip = to_srgb.apply(strip.convert(to_srgb.input_mode))
        raw = strip.convert("RGB").tobytes("raw", "BGR")
        image[top : top + _STRIP_ROWS] = np.frombuffer(raw, np.uint8).reshape(strip.height, -1, 3)
    return image
