"""A font that can draw Chinese, for pictures and plots. Without one their words are in English."""

import logging
from contextlib import suppress
from functools import cache

from PIL import ImageFont

from bot.support.language import Message, _

# Pillow looks for these in the system's font folders. They come with Windows, macOS and most Linux desktops.
CHINESE_FONT_FILES = (
    "msyh.ttc",
    "simhei.ttf",
    "simsun.ttc",
    "Hiragino Sans GB.ttc",
    "STHeiti Medium.ttc",
    "NotoSansCJK-Regular.ttc",
    "NotoSansCJK-VF.ttc",
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
)
PAST_ASCII = "\x80"
_FIRST_CHINESE = "\u2e80"  # the blocks of East Asian scripts and their punctuation start here


def needs_chinese_font(text: str) -> bool:
    return max(text, default="") >= _FIRST_CHINESE


@cache
def chinese_font_file() -> str | None:
    for name in CHINESE_FONT_FILES:
        with suppress(OSError):
            return str(ImageFont.truetype(name).path)
    logging.getLogger(__name__).info(
        _("Pictures are labelled in English, since no Chinese font was found. Install Noto Sans CJK.")
    )
    return None


def drawable(text: str, first_missing: str = _FIRST_CHINESE) -> str:
    """`text`, or failing a Chinese font its English. In a name, what the usual font lacks becomes `?`."""
    if max(text, default="") < first_missing or chinese_font_file():
        return text
    english = text.wordings.en if isinstance(text, Message) else text
    return "".join(each if each < first_missing else "?" for each in english)


def font_for(text: str, size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font has only ASCII."""
    return _font(None if text.isascii() else chinese_font_file(), size)


@cache
def _font(file: str | None, size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(file, size) if file else ImageFont.load_default(size)
