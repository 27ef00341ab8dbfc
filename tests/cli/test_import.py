"""`import`, `forget` and `replay FILE`, on replays that real programs saved."""

import json
import os
import shutil
import zipfile

import pytest

from tests import needs
from tests.command import json_lines, sweepbot
from tests.windows import Running, wait_for

REPLAYS = needs.FIXTURES / "replays"
WON, LOST = REPLAYS / "arbiter-no-guess.avf", REPLAYS / "needless-guess.evf"


def imported(*arguments, status=0):
    result = sweepbot("import", *arguments, "--json", "--jobs", 1)
    assert result.returncode == status, result.stderr
    return json_lines(result)


def logged():
    return json_lines(sweepbot("stats", "--json"))[0]["games"]


@pytest.mark.parametrize("shared", [False, True])
def test_replays_give_their_results_clicks_and_guesses(shared):
    folder = needs.shared("replays") if shared else REPLAYS
    expected = list(map(json.loads, (folder / "expected.jsonl").read_bytes().splitlines()))
    lines = imported(*(folder / each.pop("file") for each in expected))
    assert [
        {name: line[name] for name in each} for line, each in zip(lines, expected, strict=True)
    ] == expected


def test_a_game_is_logged_once_under_any_name_and_from_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "录像.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(WON, "deep/HI-SCORE 高级.AVF")
        archive.write(LOST, LOST.name)
    assert [line["new"] for line in imported(WON, tmp_path / "录像.zip")] == [True, False, True]
    assert [line["new"] for line in imported(tmp_path)] == [False, False]
    assert logged() == 2


def test_bad_files_get_their_messages_and_the_rest_go_on(tmp_path):
    (tmp_path / "a-half.avf").write_bytes(WON.read_bytes()[:300])
    (tmp_path / "b-empty.rmv").touch()
    (tmp_path / "c-no.zip").write_bytes(b"PK")
    shutil.copy(LOST, tmp_path)
    result = sweepbot("import", tmp_path, tmp_path / "missing.avf", "--jobs", 2)
    assert result.returncode == 1
    assert all(name in result.stderr for name in ("a-half.avf", "b-empty.rmv", "c-no.zip", "missing.avf"))
    assert logged() == 1


def test_a_name_replaces_the_replays_own():
    assert imported(WON, "--player", "张三")[0]["player"] == "张三"


def test_following_waits_for_a_half_written_file(tmp_path):
    folder = tmp_path / "replays"
    folder.mkdir()
    (folder / WON.name).write_bytes(WON.read_bytes()[:3000])
    run = Running(("import", folder, "--follow", "--json", "--jobs", 1), tmp_path)

    def is_following():
        os.utime(folder / WON.name)  # it is still being written, however long the command takes to start
        return b"Waiting for new replays" in (tmp_path / "stderr").read_bytes()

    try:
        wait_for(is_following, "the first pass")
        shutil.copy(WON, folder)
        wait_for((tmp_path / "stdout").read_bytes, "the game")
        run.interrupt()
        result = run.finish()
    finally:
        run.close()
    assert [line["result"] for line in json_lines(result)] == ["won"]
    assert "could not be read" not in result.stderr


def test_a_forgotten_game_is_named_and_can_be_imported_again():
    first, second = imported(WON, LOST)
    result = sweepbot("forget", first["id"])
    assert f"Forgot game {first['id']}" in result.stdout + result.stderr
    assert logged() == 1
    [again] = imported(WON)
    assert (again["new"], again["id"] > second["id"]) == (True, True)


def test_forgetting_an_unknown_id_forgets_nothing():
    [game] = imported(WON)
    assert sweepbot("forget", game["id"], 99).returncode == 1
    assert logged() == 1


def test_a_replay_file_is_reviewed_and_not_logged():
    review = " ".join(sweepbot("replay", LOST).stdout.split())
    assert "The 1-1 pattern at R4C2 R4C1" in review
    assert "Lost to a needless guess" in review
    assert logged() == 0
