"""Where the command starts: it chooses the language, and turns errors into exit statuses."""

import errno
import gc
import io
import os
import sys
from contextlib import suppress
from typing import NoReturn

from bot.app.settings import saved_language
from bot.support.compiling import background_compile
from bot.support.errors import SweepbotError
from bot.support.language import LANGUAGES, choose_language, translate_libraries
from bot.support.paths import data_folder

# These never wait for the compiler. Most of `analyze`'s jobs take less time than loading numba would.
_HEAD_STARTS = {"analyze": 0.5, "app": 0, "demo": 0}
_OBJECTS_PER_COLLECTION = 100_000  # at the usual 700, a tenth of a start goes to collecting nothing


def main() -> None:
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    choose_language(_take_language(sys.argv), saved_language())
    translate_libraries()
    from bot.cli.output import make_streams_safe, show_notices

    make_streams_safe()
    show_notices()
    command = "".join(sys.argv[1:2])
    if command in _HEAD_STARTS and not getattr(sys, "frozen", False):  # the download comes compiled
        background_compile.allow("bot.cli.compile_solver")
        background_compile.head_start = _HEAD_STARTS[command]
    try:
        run()
    finally:
        gc.freeze()  # or the interpreter spends a third of a second on numba's objects as it exits


def run() -> NoReturn:
    """The command in `sys.argv`. It sets nothing up in the process."""
    import click

    from bot.cli.group import sweepbot
    from bot.cli.output import STOPPED_BY_USER, report_error, tell
    from bot.support.dependencies import load_failure

    try:
        _put_records_back()
        sys.exit(sweepbot(prog_name="sweepbot", standalone_mode=False))
    except click.ClickException as error:
        error.show(shown := io.StringIO())
        tell(shown.getvalue().rstrip())
        sys.exit(error.exit_code)
    except SweepbotError as error:
        report_error(error)
    except (KeyboardInterrupt, click.Abort):
        sys.exit(STOPPED_BY_USER)
    except (ImportError, OSError) as error:
        if failure := load_failure(error):
            report_error(failure)
        elif isinstance(error, OSError) and error.errno in (errno.EPIPE, errno.EINVAL):
            # The pipe is closed, for which Windows may say EINVAL. Python flushes it once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            raise
    sys.exit(1)


def _put_records_back() -> None:
    """Those of a run that a shutdown cut short. Most starts have none, and skip the import."""
    with suppress(OSError):
        if any((data_folder() / "records" / "runs").iterdir()):
            from bot.records.waiter import recover

            recover()


def _take_language(words: list[str]) -> str | None:
    """Remove `--lang` from anywhere on the line, since help texts are translated as they are imported.

    A wrong value is moved to the front, for click to refuse.
    """
    for place, word in enumerate(words[: words.index("--")] if "--" in words else words):
        option, equals, value = word.partition("=")
        if option == "--lang":
            end = place + (1 if equals else 2)
            value = value if equals else "".join(words[place + 1 : end])
            del words[place:end]
            if value in LANGUAGES:
                return value
            words.insert(1, f"--lang={value}")
            break
    return None
