"""The Chinese translation is whole, and nothing but people's text changes with it."""

import gettext
import io
import re
from string import Formatter

import pytest

from bot.support.language import CATALOGS, DOMAIN
from bot.support.language import CHINESE as CHINESE_NAME
from scripts.translations import chinese, compiled, is_translated, source_strings
from tests import needs
from tests.command import sweepbot

PICTURE = needs.FIXTURES / "screenshots" / "winemine-playing.png"
LOG = needs.FIXTURES / "logs" / "version-2.sqlite"
COMMANDS = [
    "analyze",
    "app",
    "bench",
    "demo",
    "doctor",
    "forget",
    "import",
    "learn",
    "play",
    "rate",
    "read",
    "replay",
    "stats",
    "study",
    "watch",
]
CHINESE = {"LANG": "zh_CN.UTF-8", "LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "", "SWEEPBOT_LANG": ""}
ENGLISH_SENTENCE = re.compile(r"\b[A-Za-z][a-z]* [a-z]+ [a-z]+\b")
COMMAND_LINE = re.compile(r"`.*?`|sweepbot [a-z]+")


def placeholders(text):
    return {tuple(field) for _text, *field in Formatter().parse(text) if field[0] is not None}


def messages():
    return [message for message in chinese() if message.id]


def test_every_string_is_translated():
    done = {(message.id, message.context) for message in messages() if is_translated(message)}
    assert {(message.id, message.context) for message in source_strings() if message.id} == done


def test_the_compiled_catalog_is_up_to_date():
    shipped = gettext.translation(DOMAIN, CATALOGS, [CHINESE_NAME])._catalog
    fresh = gettext.GNUTranslations(io.BytesIO(compiled(chinese())))._catalog
    assert shipped | {"": ""} == fresh | {"": ""}


def test_translations_keep_their_placeholders():
    for message in messages():
        english, text = (
            (message.id[1], *message.string) if message.pluralizable else (message.id, message.string)
        )
        assert placeholders(text) == placeholders(english), english


def test_every_translation_survives_gbk():
    text = "".join("".join(message.string) for message in messages())
    assert text.encode("gbk").decode("gbk") == text


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        *([command, "--help"] for command in COMMANDS),
        ["bnech"],
        ["bench", "--games", "many"],
        ["bench", "--level", "hard"],
        ["bench", "--gaems"],
        ["analyze", "missing.png"],
        ["analyze", PICTURE, "--explain", "--layouts", 2, "--style", "efficient"],
        ["bench", "--games", 20, "--jobs", 1],
        ["study", "--games", 20, "--jobs", 1],
        ["stats", "--log", LOG],
        ["replay", "--log", LOG],
    ],
    ids=lambda arguments: " ".join(word for word in arguments if isinstance(word, str)),
)
def test_no_english_sentence_is_printed_in_chinese(arguments):
    result = sweepbot(*arguments, env=CHINESE)
    text = result.stdout + result.stderr
    assert re.search("[一-鿿]", text)
    assert ENGLISH_SENTENCE.findall(COMMAND_LINE.sub("", text)) == []


def test_json_is_the_same_in_both_languages():
    in_chinese, in_english = (sweepbot("--lang", name, "analyze", PICTURE, "--json") for name in ("zh", "en"))
    assert in_chinese.stdout == in_english.stdout != ""
