"""`sweepbot doctor`: can this machine be played on?"""

import locale
import platform
import sys

from bot import __version__
from bot.cli.help import command
from bot.cli.output import show
from bot.cli.play_options import INPUT
from bot.desktop.base import Input
from bot.support.language import _, language
from bot.support.paths import data_folder


@command(_("Check the libraries, display, capture, mouse and solver, for a bug report. It never clicks."))
@INPUT
def doctor(method: Input) -> None:
    from rich.cells import set_cell_size

    from bot.doctor.checks import check_up
    from bot.report.words import printable

    show(f"sweepbot {__version__}, Python {platform.python_version()}, {platform.platform()}")
    settings = _("Language: {language}. Encoding: {encoding}. Data folder: {folder}")
    show(printable(settings.format(language=language(), encoding=locale.getencoding(), folder=data_folder())))
    healthy = True
    for subject, passed, detail in check_up(method, data_folder() / "frames" / "doctor.png"):
        show(
            set_cell_size(_("ok") if passed else _("FAILED"), 7)
            + set_cell_size(subject, 10)
            + printable(detail)
        )
        healthy &= passed
    if not healthy:
        sys.exit(1)
