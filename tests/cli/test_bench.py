import pytest

from tests.command import json_lines, sweepbot

TIMED = {"games_per_second", "games_per_cpu_second"}


def bench(*arguments):
    result = sweepbot("bench", "--json", *arguments)
    assert result.returncode == 0, result.stderr
    return json_lines(result)


def test_a_seed_gives_the_same_result_on_any_number_of_cores():
    runs = [bench("--games", 2000, "--seed", 3, "--strength", "fast", "--jobs", jobs)[0] for jobs in (1, 2)]
    one, two = ({name: run[name] for name in run.keys() - TIMED} for run in runs)
    assert one == two
    assert one["win_rate"] == one["wins"] / one["games"] == pytest.approx(0.40, abs=0.035)
    assert one["interval"][0] < one["win_rate"] < one["interval"][1]
    assert 3 < one["mean_guesses"] < 4
    assert runs[0]["games_per_second"] > 0


def test_two_strengths_over_a_range_of_mine_counts_with_a_plot(tmp_path):
    plot = tmp_path / "胜率.png"
    lines = bench("--size", "8x8", "--mines", "8-12:4", "--games", 500, "--compare", "fast", "--plot", plot)
    assert [(line["mines"], line["strength"]) for line in lines] == [
        (8, "strong"),
        (8, "fast"),
        (12, "strong"),
        (12, "fast"),
    ]
    assert lines[3]["gain"] == pytest.approx(lines[3]["win_rate"] - lines[2]["win_rate"])
    assert lines[0]["win_rate"] > lines[2]["win_rate"]
    assert plot.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "arguments",
    [
        ["--estimate", "--rule", "xp"],
        ["--compare", "strong"],
        ["--size", "3x3", "--mines", "9"],
        ["--games", "0"],
    ],
)
def test_wrong_usage_exits_with_2(arguments):
    assert sweepbot("bench", *arguments).returncode == 2
