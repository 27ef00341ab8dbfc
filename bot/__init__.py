"""sweepbot: reads, solves and plays Minesweeper.

The names in `__all__` are the public API. They load on first use, so that `sweepbot --help`
does not wait for numba and OpenCV.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from bot.errors import SweepbotError
from bot.old_names import OldNameFinder, old_attribute

if TYPE_CHECKING:
    from bot.board.position import Position
    from bot.screenshot import read_screenshot
    from bot.solver.analysis import analyze, mine_probabilities
    from bot.solver.clicking import next_clicks
    from bot.solver.moves import advise, best_move

__version__ = "0.1.0"
__all__ = [
    "Position",
    "SweepbotError",
    "advise",
    "analyze",
    "best_move",
    "mine_probabilities",
    "next_clicks",
    "read_screenshot",
]

_MODULE_OF = {
    "Position": "bot.board.position",
    "analyze": "bot.solver.analysis",
    "mine_probabilities": "bot.solver.analysis",
    "advise": "bot.solver.moves",
    "best_move": "bot.solver.moves",
    "next_clicks": "bot.solver.clicking",
    "read_screenshot": "bot.screenshot",
}
sys.meta_path.insert(0, OldNameFinder())


def __getattr__(name: str) -> Any:
    if name == "solver":  # so that `bot.solver.moves.advise` needs no import of its own
        import_module("bot.solver.moves")
        return sys.modules["bot.solver"]
    if name not in _MODULE_OF:
        return old_attribute("bot", name)
    globals()[name] = value = getattr(import_module(_MODULE_OF[name]), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
