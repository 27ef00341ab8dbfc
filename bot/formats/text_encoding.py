"""Names in files that do not say how they are encoded."""

from contextlib import suppress


def decode_name(content: bytes) -> str:
    """A name is too short to be told by statistics, so this goes by ms-toollib's rule for the other replays.

    >>> decode_name("张三".encode("gbk")), decode_name("René".encode("cp1252"))
    ('张三', 'René')
    """
    for encoding in "utf-8", "gb18030":
        with suppress(UnicodeDecodeError):
            return content.decode(encoding)
    return content.decode("cp1252", "replace")
