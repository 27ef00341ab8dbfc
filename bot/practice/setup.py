"""How the built-in game is set up, and which faults it stages."""

from argparse import ArgumentParser
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from bot.board.rules import BoardSpec, Rule

NEVER = 0


def _option(default: object, meaning: str) -> Any:
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True)
class Setup:
    """Each field is an option of `python -m bot.practice`.

    >>> setup = Setup(scale=1.5, win_dialogs=True, rule=Rule.XP)
    >>> Setup.from_arguments(setup.arguments()) == setup
    True
    """

    width: int = _option(30, "cells across")
    height: int = _option(16, "cells down")
    mines: int = _option(99, "the mine total")
    rule: Rule = field(default=Rule.SAFE, metadata={"help": "the first-click rule"})
    seed: int = _option(0, "the same seed and first clicks give the same boards")
    x: int = _option(120, "the window's left edge")
    y: int = _option(120, "the window's top edge")
    title: str = _option("sweepbot practice", "the window's title")
    on_top: bool = _option(False, "keep the window in front of all others")
    record: str = _option("", "a file for every click, result and stray event, as JSON lines")
    backdrop: bool = _option(False, "fill the screen behind with another program, which reports strays too")
    tied: bool = _option(False, "quit when standard input closes")

    scale: float = _option(1.0, "stretch and blur the window, as Windows does above 100 percent")
    redraw_seconds: float = _option(0.0, "draw each change up to this late, half a tile at a time")
    lag_seconds: float = _option(0.0, "take each click this late")
    lose_clicks: float = _option(0.0, "the share of clicks to drop")
    move_after: int = _option(NEVER, "move the window after this many clicks")
    resize_after: int = _option(NEVER, "enlarge the window after this many clicks")
    cover_after: int = _option(NEVER, "have another program cover the board after this many clicks")
    cover_seconds: float = _option(1.0, "how long the cover stays")
    freeze_after: int = _option(NEVER, "ignore every click after this many")
    close_after: int = _option(NEVER, "close the window after this many clicks")
    win_dialogs: bool = _option(False, "a win opens two dialogs in turn")
    stuck_dialog: bool = _option(False, "the first dialog closes only by a click on its button")
    windows7: bool = _option(False, "tiles fade and glow; no face; a dialog with Exit ends each game")
    large_dialogs: bool = _option(False, "dialogs are modal, and cover all of a beginner's board")
    tip: bool = _option(False, "a dialog covers the board as the game starts")

    look: int = _option(NEVER, "draw it as a web page, in the made-up look of this number")
    animation: bool = _option(False, "tiles glow and shrink away, and mines appear one by one")
    end_panel: bool = _option(False, "with --look: a panel with a button covers each finished game")
    counts_up: bool = _option(False, "with --look: the counter shows the flags placed")
    restart_button: bool = _option(False, "with --look: only a button beside the board restarts it")
    shifts: bool = _option(False, "with --look: the board lies lower while a game is under way")

    @property
    def spec(self) -> BoardSpec:
        return BoardSpec(self.width, self.height, self.mines)

    def arguments(self) -> list[str]:
        return [
            _flag(name) if value is True else f"{_flag(name)}={value}"
            for name, value in asdict(self).items()
            if value is not False
        ]

    @classmethod
    def from_arguments(cls, arguments: list[str]) -> "Setup":
        parser = ArgumentParser(prog="python -m bot.practice", description="sweepbot's built-in game.")
        for option in fields(cls):
            kind: dict[str, Any] = (
                {"action": "store_true"} if option.default is False else {"type": type(option.default)}
            )
            parser.add_argument(_flag(option.name), default=option.default, **kind, **option.metadata)
        return cls(**vars(parser.parse_args(arguments)))


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
