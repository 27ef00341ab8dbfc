"""Brings bot/locale/zh_CN.po up to date with the source: python -m scripts.translations

A new string gets an empty translation, and a reworded one its old translation, marked fuzzy. The tests
fail on either until it has been seen to.
"""

import ast
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from bot.language import CHINESE_CATALOG

PACKAGE = CHINESE_CATALOG.parents[1]
_MARKERS = {"_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def source_strings() -> Catalog:
    strings = Catalog()
    for file in sorted(PACKAGE.rglob("*.py")):
        place = [(file.relative_to(PACKAGE).as_posix(), None)]
        for _line, text, _comments, context in extract_from_file("python", file, _MARKERS):
            strings.add(text, locations=place, context=context)
        if file.parent.name == "commands" and (text := _command_help(file)):
            strings.add(text, locations=place)
    for message in strings:
        message.flags.clear()  # "5% of" is no format
    return strings


def _command_help(file: Path) -> str | None:
    """A command's help is the docstring of the function that is named after its file."""
    nodes = ast.parse(file.read_bytes()).body
    commands = (node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == file.stem)
    return next(map(ast.get_docstring, commands), None)


def chinese() -> Catalog:
    with CHINESE_CATALOG.open("rb") as file:
        return read_po(file)


def is_translated(message: Message) -> bool:
    texts = message.string if message.pluralizable else [message.string]
    return bool(texts and all(texts) and not message.fuzzy)


def main() -> None:
    catalog = chinese()
    catalog.update(source_strings(), update_creation_date=False)
    with CHINESE_CATALOG.open("wb") as file:
        write_po(file, catalog, width=110, ignore_obsolete=True, include_lineno=False)
    todo = [message for message in catalog if message.id and not is_translated(message)]
    print(f"{len(catalog)} strings, of which {len(todo)} need a translation.")


if __name__ == "__main__":
    main()
