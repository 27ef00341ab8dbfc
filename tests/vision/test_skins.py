import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bot
from bot.live.skin_store import save_skin
from bot.support.images import load_image
from bot.support.paths import TEMPLATES
from bot.vision.skins import SKIN_FILE, SkinError, all_skins, check_name, load_skin
from scripts.draw_templates import draw_templates
from tests import needs
from tests.vision.painting import LOOKS, paint, position

VERSION_1 = needs.FIXTURES / "skins" / "v1" / "pastel"
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", ".", "0.", "tiles.png", "../x", "red"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["tiles.png", "ink", "fonts", "9x9"]), inner)
    ),
)


@pytest.fixture
def stored(home):
    return shutil.copytree(VERSION_1, home / "skins" / "pastel")


def rewrite(folder, **facts):
    file = folder / SKIN_FILE
    file.write_text(json.dumps(json.loads(file.read_bytes()) | facts), encoding="utf-8")


def test_a_skin_stored_by_the_first_release_still_reads_its_game(stored):
    reading = bot.read_screenshot(paint(position(9), LOOKS["pastel"].art()))
    assert (reading.skin, reading.position.rows) == ("pastel", position(9).rows)
    assert (load_skin(stored).restart_key, load_skin(stored).rule) == ("ctrl+r", "opening")


def test_saving_keeps_everything_and_leaves_no_old_sheet(stored):
    skin = load_skin(stored)
    again = load_skin(save_skin(replace(skin, pictures=skin.pictures[::-1], tiles=skin.tiles[::-1])))
    assert np.array_equal(again.pictures[::-1], skin.pictures)
    assert (again.totals, again.rule, again.learned) == (skin.totals, skin.rule, True)
    assert len(list(stored.glob("*.png"))) == 1


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"version": 2}, "newer sweepbot"),
        ({"version": "1"}, "version`"),
        ({"sheets": {"../../secret.png": "."}}, "no plain file name"),
        ({"sheets": {"missing.png": "."}}, "Cannot read"),
        ({"sheets": {}}, "covered tile"),
        ({"rule": "lucky"}, "'lucky' - at"),
    ],
)
def test_a_damaged_skin_names_its_fault_and_is_passed_over(stored, facts, cause, caplog):
    rewrite(stored, **facts)
    with pytest.raises(SkinError, match=cause):
        load_skin(stored)
    assert "pastel" not in [skin.name for skin in all_skins() + all_skins()]
    [warning] = caplog.messages
    assert cause in warning


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"\xff\xfe{", b"[" * 100_000, b'{"version": 1' + b"0" * 5000 + b"}"]
)
def test_a_skin_file_that_is_no_description(stored, content):
    (stored / SKIN_FILE).write_bytes(content)
    with pytest.raises(SkinError):
        load_skin(stored)


@given(st.sampled_from(["version", "sheets", "counter", "totals", "rule", "face", "restart_key"]), JSON)
def test_any_value_in_a_skin_gives_a_skin_or_a_clear_error(tmp_path_factory, name, value):
    folder = shutil.copytree(TEMPLATES / "classic", tmp_path_factory.mktemp("skin") / "odd")
    rewrite(folder, **{name: value})
    try:
        assert len(load_skin(folder).tiles)
    except SkinError as error:
        assert "odd" in str(error)


@pytest.mark.parametrize("name", ["", "..", "a/b", "a\\b", "nul", "COM1.x", "trailing.", "Classic", "x" * 65])
def test_names_that_cannot_be_folders_or_are_taken(name):
    with pytest.raises(SkinError):
        check_name(name)


def test_the_templates_are_what_the_script_draws(tmp_path):
    draw_templates(tmp_path)
    files = sorted(file.relative_to(TEMPLATES) for file in TEMPLATES.rglob("*.*"))
    assert files == sorted(file.relative_to(tmp_path) for file in tmp_path.rglob("*.*"))
    for file in files:
        if file.suffix == ".png":  # versions of Pillow round edges differently
            assert (
                np.abs(load_image(tmp_path / file).astype(int) - load_image(TEMPLATES / file)).mean() < 1
            ), file
        else:
            assert json.loads((tmp_path / file).read_bytes()) == json.loads((TEMPLATES / file).read_bytes())
