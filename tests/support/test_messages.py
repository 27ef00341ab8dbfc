"""A message names cells for people and for programs, and follows a change of language."""

import pickle
import pkgutil
import re
from importlib import import_module

import pytest

import bot.report
from bot.report.words import cells_text
from bot.support.errors import BadInputError
from bot.support.language import _, change_language, in_english, sentences


@pytest.fixture
def _back_to_english(monkeypatch):
    monkeypatch.setenv("SWEEPBOT_LANG", "en")
    yield
    change_language("en")


def test_prose_counts_from_1_and_json_from_0():
    inner = BadInputError(_("Safe: {cells}.").format(cells=cells_text([(0, 1), (2, 3)])))
    message = pickle.loads(pickle.dumps(sentences(_("Move: {cell}.").format(cell=(0, 1)), inner)))
    assert message == "Move: R1C2. Safe: R1C2 R3C4."
    assert in_english({"text": message}) == {"text": "Move: (0, 1). Safe: (0, 1) (2, 3)."}


@pytest.mark.usefixtures("_back_to_english")
def test_a_change_of_language_reaches_messages_that_were_made_before():
    made = _("Move: {cell}.").format(cell=(0, 1))
    found = pkgutil.walk_packages(bot.report.__path__, "bot.report.")
    modules = [import_module(each.name) for each in found] + [import_module("bot.solver.moves")]

    def constants():
        return repr([value for each in modules for name, value in vars(each).items() if name.isupper()])

    english = constants()
    change_language("zh")
    assert "1行2列" in str(made)
    assert "It is the safest cell." in english
    assert re.findall(r"It is the safest cell|'top'\)?, <Side|two digits", constants()) == []
    change_language("en")
    assert constants() == english
