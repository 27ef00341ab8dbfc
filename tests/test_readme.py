"""The README's examples run as written, and the docs' links lead somewhere."""

import re
import shlex
import shutil

import pytest

from tests.command import sweepbot
from tests.needs import FIXTURES, ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.window
@pytest.mark.slow
def test_the_examples_run_in_order(stage, tmp_path, monkeypatch):
    examples = re.findall(r"^\$ sweepbot (.*)$", README, re.MULTILINE)
    assert len(examples) >= 5
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    stage.practice()
    monkeypatch.chdir(tmp_path)
    for example in examples:
        result = sweepbot(*shlex.split(example))
        assert result.returncode == 0, f"{example}: {result.stderr}"
        assert result.stdout
        for written in re.findall(r"--(?:png|csv|plot) (\S+)", example):
            assert (tmp_path / written).stat().st_size


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
