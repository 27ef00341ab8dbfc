"""What `doctor` checks. The libraries come first, and nothing that needs one is imported before then."""

from collections.abc import Callable, Iterator
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from bot.desktop.base import DesktopError, Input
from bot.support.dependencies import LIBRARIES, LibraryError, loaded_version
from bot.support.errors import SweepbotError
from bot.support.language import _, sentences


class Finding(NamedTuple):
    subject: str
    passed: bool
    detail: str


def check_up(method: Input, picture: Path) -> Iterator[Finding]:
    """Saves the window of the board that it finds, if any, as `picture`."""
    findings = list(_libraries())
    yield from findings
    if all(finding.passed for finding in findings):
        from bot.doctor.desktop_checks import desktop_checks

        try:
            yield from starmap(_run, desktop_checks(method, picture))
        except DesktopError as error:
            yield Finding(_("Display"), False, str(error))
        yield _run(_("Solver"), _solver)


def _run(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, True, check())
    except SweepbotError as error:
        return Finding(subject, False, str(error))


def _libraries() -> Iterator[Finding]:
    loaded = []
    for module, library in LIBRARIES.items():
        try:
            loaded.append(f"{library.package} {loaded_version(module)}")
        except LibraryError as error:
            yield Finding(_("Libraries"), bool(library.only_for), sentences(library.only_for, error))
    yield Finding(_("Libraries"), True, ", ".join(loaded))


def _solver() -> str:
    from bot.board.position import Position
    from bot.solver.analysis import analyze

    if analyze(Position.from_rows(["121", "..."])).safe != {(1, 1)}:
        raise SweepbotError(_("It gives a wrong answer. Please report this, with all that doctor prints."))
    return _("It is compiled, and solves a test position.")
