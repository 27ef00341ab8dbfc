"""Names in files that do not say how they are encoded."""

import codecs
from contextlib import suppress


def decode_text(content: bytes) -> str:
    """A file that is ASCII but for its names, unless an editor has saved it again."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    return decode_name(content.removeprefix(codecs.BOM_UTF8))


def decode_name(content: bytes) -> str:
    """A name is too short to be told by statistics, so this goes by ms-toollib's rule for the other replays.

    >>> decode_name("张三".encode("gbk")), decode_name("René".encode("cp1252"))
    ('张三', 'René')
    """
    for encoding in "utf-8", "gb18030":
        with suppress(UnicodeDecodeError):
            return content.decode(encoding)
    return content.decode("cp1252", "replace")
