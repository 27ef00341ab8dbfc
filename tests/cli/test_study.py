import json
import os
import signal
import subprocess
import sys

import click
import pytest
from PIL import Image

from bot.board.rules import Level
from bot.cli.batch_options import board_specs
from tests import needs
from tests.command import json_lines, sweepbot
from tests.windows import wait_for

SMALL = "study", "--size", "8x8", "--seed", 3


def test_a_seed_gives_the_same_result_whatever_the_jobs():
    arguments = "study", "--games", 600, "--seed", 3, "--json"
    (alone,), (shared,) = (json_lines(sweepbot(*arguments, "--jobs", jobs)) for jobs in (1, 2))
    assert alone == shared
    assert sum(alone["histogram"]) == alone["games"] == 600
    assert alone["interval"][0] < alone["no_guess_rate"] == alone["histogram"][0] / 600 < alone["interval"][1]
    assert alone["mean_guesses"] == pytest.approx(2.74, abs=0.3)


def test_compare_sets_the_four_side_by_side_and_plots_them(tmp_path):
    result = sweepbot(*SMALL, "--games", 100, "--compare", "--jobs", 1, "--plot", tmp_path / "plot.png")
    assert ["Guesses", "single", "subtraction", "rref", "complete"] in map(
        str.split, result.stdout.splitlines()
    )
    assert "where RREF was stuck" in result.stdout
    with Image.open(tmp_path / "plot.png") as plot:
        assert plot.width > plot.height


def test_a_range_of_mine_counts_gives_a_line_each_and_a_curve(tmp_path):
    plot = tmp_path / "curve.svg"
    lines = json_lines(
        sweepbot(*SMALL, "--games", 100, "--mines", "4-20:8", "--jobs", 1, "--json", "--plot", plot)
    )
    assert [line["mines"] for line in lines] == [4, 12, 20]
    assert lines[0]["mean_guesses"] < lines[1]["mean_guesses"] < lines[2]["mean_guesses"]
    assert "Mean guesses" in plot.read_text(encoding="utf-8")


@pytest.mark.parametrize("mines", ["", "x", "20-10", "10-20:0", "-3", "480", "1-999999999"])
def test_a_bad_range_is_wrong_usage(mines):
    with pytest.raises(click.BadParameter):
        board_specs(Level.EXPERT, None, mines)


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot send Ctrl+C to one process there")
def test_ctrl_c_reports_what_there_is_and_exits_with_130(home):
    eager = "import bot.lab.checkpoint as c, bot.cli.main as a; c.SECONDS_BETWEEN_SAVES = 0; a.main()"
    command = [sys.executable, "-c", eager, "study", "--games", "10000000", "--jobs", "2", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=needs.ROOT, start_new_session=True, **pipes) as process:
        try:
            wait_for(lambda: list(home.rglob("*.json")), "the first chunk")
        finally:
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does: to the workers too
        output, errors = process.communicate(timeout=120)
    assert process.returncode == 130
    assert f"Stopped after {json.loads(output)['games']:,} of 10,000,000" in errors
    assert "Traceback" not in errors
