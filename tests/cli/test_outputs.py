"""No option that writes a file loses one. The options are taken from the command line's own definition."""

import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from bot.cli.group import sweepbot
from bot.games.log.game_log import GameLog
from bot.games.review.guesses import review
from bot.support.errors import SweepbotError
from tests.needs import FIXTURES
from tests.sample_games import COIN_TOSS, recorded

SIMULATED = "--level beginner --games 2 --jobs 1"
# How to run each command that has an option for an output. The words with a dot are its inputs.
ARGUMENTS = {
    "analyze": ["shot.png"],
    "replay": ["game.evf", "1 --log other.sqlite"],
    "rate": ["board.mbf", "--game 1 --log other.sqlite"],
    "stats": ["", "--log other.sqlite"],
    "study": [SIMULATED],
    "bench": [SIMULATED],
}
ENDINGS = {"--png": ".png", "--plot": ".png", "--gif": ".gif", "--csv": ".csv", "--export": ".mbf"}
ENDINGS["--html"] = ".html"
ON_SCREEN = "play", "watch", "demo"  # they open the log as the others do, once they have the screen
FILE_OPTIONS = [
    (name, option.opts[0])
    for name, command in sweepbot.commands.items()
    for option in command.params
    if option.param_type_name == "option"
    and (option.type.name in ("path", "file", "filename") or option.metavar in ("OUT", "FILE", "FOLDER"))
]
OUTPUTS = [
    pytest.param(f"{name} {arguments} {option}", ENDINGS[option], id=f"{name} {arguments} {option}")
    for name, option in FILE_OPTIONS
    if option not in ("--log", "--out")  # `generate` names its own files; see test_generate.py
    for arguments in ARGUMENTS[name]
]


def picture(kind):
    Image.new("RGB", (8, 8), "red").save(content := io.BytesIO(), kind)
    return content.getvalue()


HERS = {
    ".png": picture("PNG"),
    ".gif": picture("GIF"),
    ".csv": b"rent,5\n",
    ".html": b"<!doctype html><p>her page",
    ".mbf": bytes([9, 9, 0, 1, 4, 4]),
}


@pytest.fixture(autouse=True)
def _her_files(tmp_path, home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FIXTURES / "screenshots/winemine-playing.png", "shot.png")
    shutil.copy(FIXTURES / "replays/needless-guess.evf", "game.evf")
    Path("board.mbf").write_bytes(bytes([4, 4, 0, 1, 0, 0]))
    with GameLog() as log:
        log.add(
            review(recorded(COIN_TOSS, [(2, 0), (0, 1)], player="ada\0\x1b[2J\x07\n\x9b\u202e李\u3000明"))
        )
    shutil.copy(home / "games.sqlite", "other.sqlite")


def run(line, *more):
    result = CliRunner().invoke(sweepbot, [*line.split(), *map(str, more)])
    if not isinstance(result.exception, SweepbotError | SystemExit | None):
        raise result.exception
    return result


def everything():
    return {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()}


def kept():
    return [file.read_bytes() for file in Path("home/replaced").glob("*/*")]


def test_the_options_are_found():
    assert {("analyze", "--png"), ("stats", "--csv"), ("forget", "--log")} <= set(FILE_OPTIONS)


@pytest.mark.parametrize(("line", "ending"), OUTPUTS)
def test_an_input_the_log_and_a_file_of_another_kind_are_refused(line, ending, home):
    Path(f"notes{ending}").write_bytes(b"PK\3\4\0\0 her thesis")
    Path(f"picture{ending}").write_bytes(picture("BMP"))
    Path("notes").write_bytes(b"her notes")
    Path(f"log{ending}").hardlink_to(home / "games.sqlite")
    inputs = [word for word in line.split() if "." in word]
    stored = home / "games.sqlite", home / "app.json", home / "skins" / "hers" / f"tiles{ending}"
    foreign = f"notes{ending}", f"picture{ending}", "notes", "other.sqlite", "game.evf"
    before = everything()
    for target in *inputs, *stored, f"log{ending}", *foreign:
        assert run(line, target).exit_code, target
        assert everything() == before, target


@pytest.mark.parametrize(("line", "ending"), OUTPUTS)
def test_her_file_of_the_same_kind_is_kept_and_the_command_can_be_repeated(line, ending):
    (out := Path(f"hers{ending}")).write_bytes(HERS[ending])
    first = run(line, out)
    assert (first.exit_code, kept()) == (0, [HERS[ending]])
    assert "is kept as" in first.stderr
    assert out.read_bytes() != HERS[ending]
    assert (run(line, out).exit_code, kept()) == (0, [HERS[ending]])


def test_an_earlier_output_is_kept_only_if_she_changed_it():
    run("stats --csv games.csv")
    run("stats --level expert --csv games.csv")
    assert not kept()
    Path("games.csv").write_bytes(changed := Path("games.csv").read_bytes() + b"her sums")
    run("stats --csv games.csv")
    assert kept() == [changed]


def test_a_version_1_receipt_still_opens(home):
    run("stats --csv games.csv")
    Path("games.csv").write_bytes(HERS[".csv"])
    shutil.copy(FIXTURES / "settings/written-1.json", next((home / "written").iterdir()))
    assert (run("stats --csv games.csv").exit_code, kept()) == (0, [])


def test_a_file_stays_if_no_copy_of_it_can_be_kept(home):
    (home / "replaced").touch()
    Path("hers.csv").write_bytes(HERS[".csv"])
    assert "left as it is" in str(run("stats --csv hers.csv").exception)
    assert Path("hers.csv").read_bytes() == HERS[".csv"]


@pytest.mark.parametrize("names", ["a", "az"])
def test_writing_into_a_folder_of_inputs_can_be_repeated(names):
    Path("shots").mkdir()
    for name in names:
        shutil.copy("shot.png", f"shots/{name}.png")
    assert run("analyze shots --png shots/out.png").exit_code == 0
    before = everything()
    assert run("analyze shots --png shots/out.png").exit_code == 0
    assert everything() == before


@pytest.mark.parametrize(
    "command", [name for name, option in FILE_OPTIONS if option == "--log" and name not in ON_SCREEN]
)
def test_a_foreign_file_is_never_made_a_log(command):
    with closing(sqlite3.connect("hers.db")) as database:
        database.execute("CREATE TABLE games (name)")
    arguments = {"import": "game.evf", "forget": "1", "rate": "--game 1"}.get(command, "")
    before = everything()
    for target in "hers.db", "shot.png", "game.evf", "board.mbf":
        result = run(f"{command} {arguments} --log {target}")
        assert "sweepbot log" in f"{result.exception} {' '.join(result.stderr.split())}"
        assert everything() == before


def test_commands_that_read_change_nothing():
    before = everything()
    for line in "read shot.png", "analyze shot.png", "stats", "replay", "replay game.evf", "rate --game 1":
        assert run(line).exit_code == 0
    assert everything() == before


def test_a_forgotten_game_is_kept(home):
    with GameLog() as log:
        game = log.game(1)
    assert run("forget 1").exit_code == 0
    with GameLog(next(home.glob("replaced/*/*")), writing=False) as log:
        assert log.game(1) == game


def test_control_characters_reach_neither_the_spreadsheet_nor_the_terminal():
    printed = "".join(
        run(*words).output
        for words in [
            ["stats --csv games.csv"],
            ["stats --list 5"],
            ["replay"],
            ["analyze", "\x1b[2J\x9b.png"],
            ["rate", "\x1b[2J\x9b.mbf"],
            ["forget 1"],
        ]
    )
    sheet = Path("games.csv").read_text(encoding="utf-8-sig")
    assert r"ada\x00\x1b[2J\x07\n\x9b\u202e李" + "\u3000明" in sheet
    assert r"\x1b[2J\x9b.png" in printed
    assert set("\0\x1b\x07\x9b\u202e").isdisjoint(sheet + printed)
