import pytest

from bot.desktop.keys import parse_keystroke
from bot.support.errors import BadInputError


@pytest.mark.parametrize(
    ("text", "keystroke"),
    [("N", ("n",)), (" Control + n ", ("ctrl", "n")), ("ctrl-shift-F12", ("ctrl", "shift", "f12"))],
)
def test_keys_as_people_write_them(text, keystroke):
    assert parse_keystroke(text) == keystroke


@pytest.mark.parametrize("text", ["", "+", "ctrl", "n+ctrl", "f13", "雷", "Esc", "ctrl+escape"])
def test_no_other_key_can_be_sent(text):
    with pytest.raises(BadInputError):
        parse_keystroke(text)
