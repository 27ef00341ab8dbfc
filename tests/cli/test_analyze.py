import shutil
import subprocess

import pytest

from bot.board.position import Position
from bot.report.drawing.board_picture import paint
from bot.support.images import load_image, save_image
from bot.vision import screenshot
from tests import needs
from tests.command import command_line, json_lines, sweepbot
from tests.solver.obvious import ARTICLE, RREF_MISSES, scattered
from tests.windows import wait_for

COIN_TOSS = "2x3x1\n..\n11\n00"
LOST_REPLAY = """RawVF_Version: Rev5
Width: 4
Height: 1
Mines: 1
Board:
0*00
Events:
0.000 lc 1 1 (8 8)
0.000 lr 1 1 (8 8)
1.000 lc 2 1 (24 8)
1.100 lr 2 1 (24 8)
"""
BEGINNER = ["01.......", "01.......", *["........."] * 7]


def saved(folder, **texts):
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(str(text), encoding="utf-8")
    return [folder / f"{name}.txt" for name in texts]


def test_each_file_gets_its_line_and_a_bad_one_stops_nothing(tmp_path):
    files = saved(
        tmp_path,
        flags="3x3x2\n121\nF.F\nF..",
        typo="1.\n.9",
        impossible="..\n14",
        toss=COIN_TOSS,
        won="2x1x1\n1.",
        beginner="\n".join(BEGINNER),
        crowded="\n".join(["." * 9, ".8..8....", *["." * 9] * 7]),
        tangled=scattered(60, 40, 0.4)[0],
    )
    result = sweepbot("analyze", *files, tmp_path / "missing.png", "--json", "--layouts", 1)
    flags, typo, impossible, toss, won, beginner, crowded, tangled, missing = json_lines(result)
    assert result.returncode == 1
    assert (flags["file"], flags["rows"], flags["mines"]) == (str(files[0]), ["121", "F.F", "F.."], 2)
    assert (flags["mined"], flags["wrong_flags"]) == ([[1, 0], [1, 2]], [[2, 0]])
    assert flags["move"] in flags["safe"] == [[1, 1], [2, 0], [2, 1], [2, 2]]
    assert (flags["guess"], flags["exact"]) == (False, True)
    assert "Line 2, column 2" in typo["error"]
    assert "the 4 at (1, 1)" in impossible["error"]
    assert toss["probability"] == [[0.5, 0.5], [None, None], [None, None]]
    assert (toss["guess"], toss["win_chance"], toss["candidates"][0]["cell"]) == (True, 0.5, toss["move"])
    assert (toss["layout_count"], len(toss["layouts"]), toss["frontier"]) == (2, 1, [[0, 0], [0, 1]])
    assert (won["move"], won["guess"]) == (None, False)
    assert (beginner["mines"], beginner["mines_source"]) == (10, "assumed")
    assert (crowded["mines"], len(crowded["mined"])) == (None, 16)  # the standard total cannot be right
    assert (tangled["exact"], tangled["layout_count"]) == (False, None)
    assert set(missing) == {"file", "error"}


def test_an_explanation_reads_well_in_a_gbk_pipe_without_colour(tmp_path):
    article = f"{ARTICLE}\n# total is: unknown"  # so that its stars are mines, and not flags
    files = saved(tmp_path, article=article, misses=RREF_MISSES, toss=COIN_TOSS, total="4x1x1\n.1..")
    env = {"PYTHONIOENCODING": "gbk", "NO_COLOR": "1"}
    result = sweepbot("analyze", *files, "--explain", "--layouts", 2, "--png", tmp_path / "out.png", env=env)
    assert result.returncode == 0
    assert result.stdout.isascii()
    assert "\x1b" not in result.stdout
    for words in (
        "G + H = 1    the 3 at R3C3, less 2 proven mines",
        "Together they give A - D + E - J - K = -3",
        "Safe: A:R1C1 E:R2C1. Mines: D:R1C4 J:R4C1 K:R5C1.",
        "Enumeration. Every way",
        "A true 50/50: the mines in R1C1 R1C2",
        "Count the mines",
        "next to a number: 6. Ways to place mines on them: 3",
        "Chance of winning with best play: 50.00%",
    ):
        assert words in result.stdout
    assert len(list(tmp_path.glob("out-*.png"))) == len(files)


def test_a_folder_of_real_screenshots_is_solved_and_drawn_on(tmp_path):
    source = needs.shared("screenshots/vienna-01.png")
    (folder := tmp_path / "截图").mkdir()
    shutil.copy(source, folder / "一.png")
    (line,) = json_lines(sweepbot("analyze", folder, "--json", "--explain", "--png", tmp_path / "out.png"))
    assert line["safe"] == [[1, 22], [1, 23], [2, 23], [3, 23], [5, 20], [5, 23]]
    assert sorted(cell for step in line["explanation"] for cell in step["safe"]) == line["safe"]
    assert (line["mines"], line["mines_source"]) == (99, "counter")
    changed = (load_image(tmp_path / "out.png") != load_image(source)).any(axis=2)
    assert 0 < changed[screenshot.read_screenshot(source).grid.slices].sum() == changed.sum()


def test_the_picture_never_replaces_its_input(tmp_path):
    save_image(path := tmp_path / "board.png", paint(Position.from_rows(BEGINNER), pitch=16))
    before = path.read_bytes()
    result = sweepbot("analyze", path, "--png", path)
    assert (result.returncode, path.read_bytes()) == (1, before)
    assert "would destroy an input" in result.stderr


def test_the_total_can_be_set_or_ignored(tmp_path):
    (file,) = saved(tmp_path, board="4x1x1\n.1..")
    assert json_lines(sweepbot("analyze", file, "--json", "--mines", 2))[0]["mined"] == [[0, 3]]
    (ignored,) = json_lines(sweepbot("analyze", file, "--json", "--ignore-total"))
    assert (ignored["mines"], ignored["safe"]) == (None, [])


def test_a_closed_pipe_is_no_crash(tmp_path):
    command = command_line("analyze", *saved(tmp_path, board=RREF_MISSES))
    with subprocess.Popen(command, cwd=needs.ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"Error" not in process.stderr.read()


def test_an_assumed_total_proves_nothing(tmp_path):
    rows = ["........", "..8.....", "........", "........", ".....2..", *["........"] * 3]
    (file,) = saved(tmp_path, board="\n".join(rows))
    (assumed,) = json_lines(sweepbot("analyze", file, "--json", "--explain"))
    (given,) = json_lines(sweepbot("analyze", file, "--json", "--mines", 10))
    assert (assumed["safe"], assumed["mines_source"], len(assumed["mined"])) == ([], "assumed", 8)
    assert not any(step["safe"] for step in assumed["explanation"])
    assert assumed["move"] in assumed["safe_if_assumed"] == given["safe"]
    assert (len(given["safe"]), given["safe_if_assumed"]) == (46, [])


def test_links_replays_and_standard_input_are_taken_like_files(tmp_path):
    samples = needs.FIXTURES / "formats"
    link, emoji = (
        (samples / name).read_text(encoding="utf-8") for name in ("analysis-link.txt", "emoji.txt")
    )
    (replay := tmp_path / "game.rawvf").write_text(LOST_REPLAY, encoding="utf-8")
    inputs = samples / "position.mine", link.strip(), "-", replay
    result = sweepbot("analyze", *inputs, "--json", "--png", tmp_path / "out.png", typed=emoji)
    plain, linked, typed, replayed = json_lines(result)
    assert linked == plain | {"file": link.strip()}
    assert (typed["file"], typed["rows"], typed["safe"]) == ("-", plain["rows"], plain["safe"])
    assert (replayed["rows"], replayed["safe"]) == (["1..."], [[0, 2], [0, 3]])
    assert len(list(tmp_path.glob("out-*.png"))) == len(inputs)


def test_a_part_of_a_board_says_what_more_would_follow_if_it_were_whole(tmp_path):
    (file,) = saved(tmp_path, part="11.\n...\n# open sides: left")
    (line,) = json_lines(sweepbot("analyze", file, "--json", "--explain", "--layouts", 1, "--why", "0,2"))
    assert (line["open_sides"], line["safe"], line["guess"]) == (["left"], [], True)
    assert line["safe_if_assumed"] == [[0, 2], [1, 2]]
    assert line["why"]["reasons"][-1] == "(0, 2) is safe if this is the whole board."
    text = sweepbot("analyze", file).stdout
    for words in (
        "~  1  1",
        "may go on: left.",
        "Safe only if this is the whole board: R1C3 R2C3",
        "--whole",
    ):
        assert words in text


def test_the_move_and_its_reason_lead_and_the_clicks_say_what_they_save(tmp_path):
    (file,) = saved(tmp_path, board="1...1\n1.2.1\n1...1")
    lines = sweepbot("analyze", file, "--explain", "--style", "efficient").stdout.splitlines()
    assert lines[1] == "Move: R1C2. It is proven safe."
    assert lines[lines.index("") - 1].endswith("Safe: R1C2.")
    assert any("Flag R2C2 R2C4, then chord on R2C3." in line and "saves 3 clicks" in line for line in lines)


@pytest.mark.window
@pytest.mark.parametrize("kind", ["image/png", "UTF8_STRING"])
def test_the_clipboard_is_read(stage, tmp_path, kind):
    save_image(picture := tmp_path / "board.png", paint(Position.from_rows(BEGINNER), pitch=16))
    (text,) = saved(tmp_path, board="\n".join(BEGINNER).replace(".", "⬜"))
    xclip = [needs.program("xclip"), "-selection", "clipboard"]
    stage.start(*xclip, "-quiet", "-t", kind, picture if kind == "image/png" else text)
    wait_for(lambda: subprocess.run([*xclip, "-o", "-t", "TARGETS"], capture_output=True).stdout, "xclip")
    (line,) = json_lines(sweepbot("analyze", "--clipboard", "--json"))
    assert (line["file"], line["rows"]) == ("clipboard", BEGINNER)
