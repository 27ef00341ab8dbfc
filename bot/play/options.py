"""What the user can ask of the player."""

from dataclasses import dataclass

from bot.board.rules import Rule, Strength, Style
from bot.desktop.keys import Keystroke
from bot.support.geometry import Box, Point

WAIT_SECONDS = 30.0


@dataclass(frozen=True, kw_only=True)
class PlayOptions:
    games: int = 1
    mines: int | None = None
    region: Box | None = None
    rule: Rule | None = None  # None: the game's own
    strength: Strength = Strength.STRONG
    style: Style = Style.PLAIN
    flags: bool = False
    restart_key: Keystroke | None = None
    restart_at: Point | None = None  # the button for a new game, on the desktop
    speed: float | None = None  # clicks a second
    wait: float = WAIT_SECONDS  # for a board to appear, or to come back
    demo: bool = False
    until_won: bool = False  # `games` is then the most
    keep_records: bool = False  # let the game keep the bot's results
