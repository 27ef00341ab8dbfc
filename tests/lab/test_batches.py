import importlib
import json
import shutil
from functools import partial

import pytest

from bot.lab import checkpoint
from bot.lab.batches import Plan, Running, run_batches
from bot.lab.fingerprint import fingerprint
from bot.support.errors import BadInputError, FileError
from bot.support.paths import write_file
from tests.lab.coins import toss
from tests.needs import FIXTURES

PLAN = Plan({"fair": partial(toss, 0.5), "bent": partial(toss, 0.9)}, games=1050, seed=7, chunk_games=100)
ALONE = Running(jobs=1)
RESUMED = Running(jobs=1, resume=True)


def results(outcome):
    return {name: (total.games, dict(total.sums)) for name, total in outcome.totals.items()}


def stop_after(chunks, error=KeyboardInterrupt):
    calls = []

    def on_progress(games):
        calls.append(games)
        if len(calls) == chunks:
            raise error

    return on_progress


def test_the_result_does_not_depend_on_the_jobs():
    progress = []
    alone = run_batches(PLAN, ALONE, progress.append)
    assert results(run_batches(PLAN, Running(jobs=2))) == results(alone)
    assert sum(progress) == 2100
    assert alone.totals["bent"].games == 1050
    assert alone.totals["bent"].sums["heads"] == pytest.approx(945, abs=40)


def test_works_share_their_random_numbers_and_chunks_and_seeds_do_not():
    def drawn(games, seed):
        totals = run_batches(Plan(PLAN.works, games, seed, 100), ALONE).totals
        assert totals["fair"].sums["drawn"] == totals["bent"].sums["drawn"]
        return totals["fair"].sums["drawn"]

    assert drawn(100, seed=1) != drawn(100, seed=2)
    assert drawn(200, seed=1) != 2 * drawn(100, seed=1)


def test_an_interrupted_run_reports_what_it_has_and_resumes_to_the_same_result(home):
    stopped = run_batches(PLAN, ALONE, stop_after(5))
    assert stopped.interrupted
    assert [total.games for total in stopped.totals.values()] == [300, 200]
    progress = []
    resumed = run_batches(PLAN, RESUMED, progress.append)
    assert (progress[0], sum(progress), resumed.interrupted) == (500, 2100, False)
    assert not list(home.rglob("*.json"))
    assert results(resumed) == results(run_batches(PLAN, ALONE))


def test_progress_is_on_disk_while_the_run_goes_on(home, monkeypatch):
    monkeypatch.setattr(checkpoint, "SECONDS_BETWEEN_SAVES", -1)
    saved = []
    run_batches(PLAN, ALONE, lambda _: saved.append(json.loads(next(home.rglob("*.json")).read_bytes())))
    assert [len(state["chunks"]) for state in saved] == list(range(1, 23))


def test_another_plan_does_not_resume_from_it():
    run_batches(PLAN, ALONE, stop_after(5))
    progress = []
    run_batches(Plan(PLAN.works, PLAN.games, 8, PLAN.chunk_games), RESUMED, progress.append)
    assert progress[0] == 0


def test_starting_over_warns_of_the_saved_progress(caplog):
    caplog.set_level("INFO", "bot")
    run_batches(PLAN, ALONE, stop_after(5))
    assert not caplog.text
    run_batches(PLAN, ALONE)
    assert "add --resume" in caplog.text


def test_an_endless_run_is_refused_at_once():
    with pytest.raises(BadInputError, match="at most 50,000,000 games"):
        run_batches(Plan(PLAN.works, 10**15, 0, 100), ALONE)


def test_a_failure_is_raised_and_keeps_the_progress(home):
    with pytest.raises(MemoryError):
        run_batches(PLAN, ALONE, stop_after(2, MemoryError))
    assert len(list(home.rglob("*.json"))) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{", "damaged"),
        (b"[]", "damaged"),
        (b'{"version": 1, "seconds": 1, "chunks": [["fair", 0, 100, {"heads": "x"}, 1]]}', "damaged"),
        (b'{"version": 3}', "newer sweepbot"),
    ],
)
def test_a_bad_checkpoint_is_refused_and_left_alone(home, content, cause):
    run_batches(PLAN, ALONE, stop_after(1))
    (path,) = home.rglob("*.json")
    path.write_bytes(content)
    with pytest.raises(FileError, match=cause):
        run_batches(PLAN, RESUMED)
    assert path.read_bytes() == content


def test_starting_over_and_stopping_early_loses_no_progress():
    run_batches(PLAN, ALONE, stop_after(9))
    run_batches(PLAN, ALONE, stop_after(1))
    progress = []
    run_batches(PLAN, RESUMED, progress.append)
    assert progress[0] == 900


def test_starting_over_keeps_a_checkpoint_that_it_cannot_read(home):
    run_batches(PLAN, ALONE, stop_after(1))
    next(home.rglob("*.json")).write_bytes(b'{"version": 3}')
    run_batches(PLAN, ALONE)
    assert [file.read_bytes() for file in home.glob("replaced/*/*")] == [b'{"version": 3}']


def test_another_solver_neither_resumes_nor_removes_it(caplog, monkeypatch):
    caplog.set_level("INFO", "bot")
    run_batches(PLAN, ALONE, stop_after(5))
    theirs, ours = [], []
    with monkeypatch.context() as patch:
        patch.setattr("bot.lab.batches.fingerprint", lambda _works: "other")
        run_batches(PLAN, RESUMED, theirs.append)
    run_batches(PLAN, RESUMED, ours.append)
    assert (theirs[0], ours[0]) == (0, 500)
    assert "another solver's" in caplog.text


def place_version_1(home):
    (home / "checkpoints").mkdir(parents=True)
    return shutil.copy(FIXTURES / "checkpoint-v1.json", home / "checkpoints" / "b9da225b1d5a5a70.json")


def test_a_version_1_checkpoint_resumes_whole_where_its_games_come_out_the_same(home):
    place_version_1(home)
    progress = []
    resumed = run_batches(PLAN, RESUMED, progress.append)
    assert progress[0] == 300
    assert results(resumed) == results(run_batches(PLAN, ALONE))


def test_a_version_1_checkpoint_of_another_solver_is_kept_and_not_mixed_in(home):
    path = place_version_1(home)
    changed = Plan({**PLAN.works, "bent": partial(toss, 0.7)}, PLAN.games, PLAN.seed, PLAN.chunk_games)
    progress = []
    run_batches(changed, RESUMED, progress.append)
    assert progress[0] == 0
    assert path.read_bytes() == (FIXTURES / "checkpoint-v1.json").read_bytes()


def test_a_version_2_checkpoint_still_opens():
    saved = checkpoint.Checkpoint(PLAN.settings, "0123456789abcdef")
    saved.path.parent.mkdir(parents=True)
    shutil.copy(FIXTURES / "checkpoint-v2.json", saved.path)
    saved.load()
    assert sorted(saved.played) == [("bent", 0), ("fair", 0), ("fair", 1)]


def test_the_fingerprint_follows_code_and_weights_but_not_their_files(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)

    def of(package, helper="risk", note="", limit=1, weights="[1]"):
        files = {
            "__init__.py": "",
            "work.py": f"from {package}.{helper.replace('/', '.')} import LIMIT\n\ndef play(): return LIMIT",
            f"{helper}.py": f'"""{note}"""\n# {note}\nFILE = "value.json"\nLIMIT = {limit}',
            f"{helper}-data/value.json": weights,
        }
        for name, text in files.items():
            write_file(tmp_path / package / name, text.encode())
        importlib.invalidate_caches()
        return fingerprint([importlib.import_module(f"{package}.work").play])

    assert of("first") == of("moved", helper="deeper/chance", note="Reworded.")
    assert len({of("first"), of("edited", limit=2), of("retrained", weights="[2]")}) == 3
