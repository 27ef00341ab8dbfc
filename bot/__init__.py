"""sweepbot: reads, solves and plays Minesweeper.

The names in `__all__` are the public API. They load on first use, so that `sweepbot --help`
does not wait for numba and OpenCV.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bot.support.errors import SweepbotError

if TYPE_CHECKING:
    from bot.board.position import Position
    from bot.lab.generator import generate
    from bot.solver.analysis import analyze, mine_probabilities
    from bot.solver.moves import advise, best_move
    from bot.solver.next_clicks import next_clicks
    from bot.vision.screenshot import read_screenshot

__version__ = "0.1.0"
__all__ = [
    "Position",
    "SweepbotError",
    "advise",
    "analyze",
    "best_move",
    "generate",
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
    "generate": "bot.lab.generator",
    "next_clicks": "bot.solver.next_clicks",
    "read_screenshot": "bot.vision.screenshot",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(_MODULE_OF[name]), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
