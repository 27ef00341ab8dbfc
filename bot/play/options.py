"""What the user can ask of the player."""

from dataclasses import dataclass

from bot.board.rules import Rule, Strength
from bot.desktop.keys import Keystroke
from bot.geometry import Box

WAIT_SECONDS = 30.0


@dataclass(frozen=True, kw_only=True)
class Options:
    games: int = 1
    mines: int | None = None
    region: Box | None = None
    rule: Rule | None = None  # None: the game's own
    strength: Strength = Strength.STRONG
    flags: bool = False
    restart_key: Keystroke | None = None
    speed: float | None = None  # clicks a second
    wait: float = WAIT_SECONDS  # for a board to appear, or to come back
    demo: bool = False
