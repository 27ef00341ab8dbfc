"""A game's window as the player knows it: how fast it takes clicks, how it chords, and if it is a game."""

from collections.abc import Iterator, Sequence

from bot.board.record import Action
from bot.desktop.base import Button
from bot.live.found_board import FoundBoard
from bot.live.game_window import GameWindow
from bot.live.guarded_input import GuardedInput
from bot.live.known_games import is_viewer
from bot.live.locator import BoardLocator
from bot.live.pace import NoEffectError, Pace
from bot.live.skin_store import keep_digits
from bot.play.chords import Chords
from bot.play.plan import Click
from bot.support.geometry import Point
from bot.support.language import _

_BUTTON_OF = {Action.OPEN: Button.PRIMARY, Action.FLAG: Button.SECONDARY}
_CLICKS_ON_A_PICTURE = 2  # the first may only give the window the keyboard


class PictureError(NoEffectError):
    """The board is no live game."""


class PlayedWindow(GameWindow):
    def __init__(
        self, locator: BoardLocator, board: FoundBoard, guarded: GuardedInput, speed: float | None
    ) -> None:
        if is_viewer(board.window):
            problem = _("The board in {title!r} is a picture, not a game. Nothing was clicked there.")
            raise PictureError(problem.format(title=board.window.title))
        locator.desktop.check_reachable(board.window)
        super().__init__(locator, board, guarded)
        board.reader.on_new_tiles = keep_digits
        self.pace, self.chords = Pace(speed), Chords(board, self.report)
        self.wins_by_flags: bool | None = None  # whether a game goes on until every mine is flagged

    def click_cells(self, clicks: list[Click]) -> Iterator[Click]:
        """Send them at the desktop's pace, yielding each once it is sent."""
        pace, cells = self.pace, self.board.cells
        aims = [
            (cells.centre_of(cell), _BUTTON_OF.get(action) or self.chords.button)
            for cell, action, _guess in clicks
        ]
        while aims:
            sent = self.click(aims[:1] if pace.gap else aims, pace.hold)
            yield from clicks[:sent]
            clicks, aims = clicks[sent:], aims[sent:]
            if pace.gap:
                self.stop.pause(pace.gap)

    def click(self, aims: Sequence[tuple[Point, Button]], hold: float = 0.0) -> int:
        if self.clicks_sent >= _CLICKS_ON_A_PICTURE and not self.has_answered:
            problem = _(
                "Clicks have no effect on the board in {title!r}, so it is a picture, "
                "or a game that is frozen."
            )
            raise PictureError(problem.format(title=self.board.window.title))
        return super().click(aims, hold)
