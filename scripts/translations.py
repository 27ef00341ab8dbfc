"""Brings the Chinese catalog up to date with the source: python -m scripts.translations

A new string gets an empty translation, and a reworded one its old translation, marked fuzzy. The tests
fail on either until it has been seen to. Run it again after translating, to compile the catalog.
"""

import io
import re
from pathlib import Path

import click
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bot.support.language import CATALOGS, CHINESE, DOMAIN

PACKAGE = CATALOGS.parents[1]
CHINESE_CATALOG = CATALOGS / CHINESE / "LC_MESSAGES" / f"{DOMAIN}.po"
# How those of click's own sentences begin that a user of sweepbot can meet.
_CLICK_WORDS = re.compile(
    r"(Options|Commands|Positional arguments|Usage:|Missing (argument|option|command\.))$|Got unexpected"
    r"|default:|Did you mean|Error: \{|Try |Invalid value|No such|Option \{|Show this"
    r"|\{value\} is not in|\{value!r\} (is not (a valid )?\{|does not match)"
)
_MARKERS = {"_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def source_strings() -> Catalog:
    strings = Catalog()
    for file in sorted(PACKAGE.rglob("*.py")):
        place = [(file.relative_to(PACKAGE).as_posix(), None)]
        for _line, text, _comments, context in extract_from_file("python", file, _MARKERS):
            strings.add(text, locations=place, context=context)
    for file in sorted(Path(click.__file__).parent.glob("*.py")):
        for _line, text, _comments, _context in extract_from_file("python", file, _MARKERS):
            if _CLICK_WORDS.match(text if isinstance(text, str) else text[0]):
                strings.add(text, locations=[("click", None)])
    for message in strings:
        message.flags.clear()  # "5% of" is no format
    return strings


def chinese() -> Catalog:
    with CHINESE_CATALOG.open("rb") as file:
        return read_po(file)


def is_translated(message: Message) -> bool:
    texts = message.string if message.pluralizable else [message.string]
    return bool(texts and all(texts) and not message.fuzzy)


def compiled(catalog: Catalog) -> bytes:
    write_mo(content := io.BytesIO(), catalog)
    return content.getvalue()


def main() -> None:
    catalog = chinese()
    catalog.update(source_strings(), update_creation_date=False)
    with CHINESE_CATALOG.open("wb") as file:
        write_po(file, catalog, width=110, ignore_obsolete=True, include_lineno=False)
    CHINESE_CATALOG.with_suffix(".mo").write_bytes(compiled(catalog))
    todo = [message for message in catalog if message.id and not is_translated(message)]
    print(f"{len(catalog)} strings, of which {len(todo)} need a translation.")


if __name__ == "__main__":
    main()
