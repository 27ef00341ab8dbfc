"""A game's window as the player knows it: how fast it takes clicks, how it chords, and if it is a game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.board.position import Position, cells_of
from bot.board.record import Action, Result
from bot.desktop.base import Button, Handle
from bot.live.found_board import FoundBoard
from bot.live.frames import polls
from bot.live.game_window import GameWindow
from bot.live.guarded_input import GuardedInput
from bot.live.known_games import is_browser, is_viewer
from bot.live.locator import BoardLocator
from bot.live.pace import NoEffectError, Pace
from bot.live.page_changes import new_button
from bot.live.skin_store import keep_digits
from bot.live.window_position import DisturbedError
from bot.play.chords import Chords
from bot.play.panel_ending import PanelEndings
from bot.play.plan import Click
from bot.support.geometry import Box, Point
from bot.support.images import Pixels
from bot.support.language import _

_BUTTON_OF = {Action.OPEN: Button.PRIMARY, Action.FLAG: Button.SECONDARY}
_BUTTON_STILL_SECONDS, _MENU_SECONDS = 0.3, 2.0
_MENU_REACH, _MENU_EDGE = 20, 3  # pixels
_CLICKS_ON_A_PICTURE = 2  # the first may only give the window the keyboard


class PictureError(NoEffectError):
    """The board is no live game."""


class _FlagTried(NamedTuple):
    point: Point
    windows: set[Handle]  # that were in front then
    known: Position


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
        self.takes_flags: bool | None = None  # False where a right click opens a menu
        self.has_tried_the_counter = self.deals_after_alert = False
        self.endings = PanelEndings()
        self.results_by_words: dict[bytes, set[Result]] = {}  # of the games that an alert has ended
        self._flag_tried: _FlagTried | None = None
        self._pictures: list[Pixels] = []  # of the window, as the game began and once it was under way

    def note_going(self, is_new: bool) -> None:
        """What the page shows now has not come with the game's end."""
        self._pictures = [] if is_new else self._pictures
        if len(self._pictures) < 2 and (is_browser(self.board.window) or self.is_unfamiliar):
            self._pictures.append(self.frames.grab(self._in_view))

    @property
    def _in_view(self) -> Box:
        return self.board.location.box.intersection(self.locator.screen.bounds())

    def new_button(self) -> Point | None:
        """The button that has come up as the game ended, once it stands still."""
        if not (self._pictures and self.has_answered and self.has_same_title()):
            return None
        box = self._in_view
        cells, seen = self.board.cells.moved(-box.x, -box.y), set()
        for pause in _BUTTON_STILL_SECONDS, 0:
            self.board.location.check_in_view(self.desktop, self.board.grid)
            if (button := new_button(self.frames.grab(box), self._pictures, cells)) is None:
                return None
            seen.add(Point(button.x + box.x, button.y + box.y))
            self.stop.pause(pause)
        return seen.pop() if len(seen) == 1 else None

    def recover(self, trouble: DisturbedError) -> None:
        if not self.close_own_menu():
            super().recover(trouble)

    def close_own_menu(self) -> bool:
        """If our right click has opened one, by a click on an opened cell beside it. Says whether it had."""
        if self._flag_tried is None or self.takes_flags:
            return False
        (point, earlier, known), desktop, game = self._flag_tried, self.desktop, self.board.window
        new = filter(None, map(desktop.box_of, set(desktop.windows_above(game.handle)) - earlier))
        menu = next((box for box in new if box.grown(_MENU_REACH).contains(point)), None)
        if menu is None or self.dialogs.front() or not is_browser(game):
            return False
        self.takes_flags, self._flag_tried = False, None
        cells = sorted(cells_of(known.opened), key=known.tiles.item)
        points = *map(self.board.cells.centre_of, cells), *self._spots_beside_the_cells()
        if beside := next((each for each in points if not menu.grown(_MENU_EDGE).contains(each)), None):
            self.click([(beside, Button.PRIMARY)])
        any(
            self.desktop.window_at(menu.centre) == game.handle
            for _waited in polls(self.stop.pause, _MENU_SECONDS)
        )
        return True

    def click_cells(self, clicks: list[Click], known: Position) -> Iterator[Click]:
        """Send them at the desktop's pace, yielding each once it is sent."""
        pace, cells = self.pace, self.board.cells
        flag = next((click for click in clicks if click.action is Action.FLAG), None)
        if flag and self.takes_flags is None and is_browser(self.board.window):
            clicks = clicks[:1]  # a menu would take the rest
            above = set(self.desktop.windows_above(self.board.window.handle))
            self._flag_tried = _FlagTried(cells.centre_of(flag.cell), above, known)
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
        self.check_is_alive()
        return super().click(aims, hold)

    def check_is_alive(self) -> None:
        if self.clicks_sent >= _CLICKS_ON_A_PICTURE and not self.has_answered:
            problem = _(
                "Clicks have no effect on the board in {title!r}, so it is a picture, "
                "or a game that is frozen."
            )
            raise PictureError(problem.format(title=self.board.window.title))
