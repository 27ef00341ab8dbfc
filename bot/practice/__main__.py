"""`python -m bot.practice --help` lists the built-in game's options and faults."""

import sys

from bot.practice.setup import Setup
from bot.support.errors import SweepbotError
from bot.support.language import _


def main() -> None:
    setup = Setup.from_arguments(sys.argv[1:])
    try:
        import tkinter

        from bot.practice.window import PracticeWindow
    except ImportError as error:
        cure = _("The game's window needs tkinter ({error}). Install it (python3-tk on Debian).")
        sys.exit(f"Error: {cure.format(error=error)}")
    try:
        PracticeWindow(setup).run()
    except (SweepbotError, OSError, tkinter.TclError) as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
