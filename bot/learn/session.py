"""Learning a skin by playing its game on screen, with no labels from the user."""

from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import mode
from time import perf_counter

import numpy as np

from bot.board.position import Tile
from bot.board.rules import Rule
from bot.learn.cluster_labels import ClusterLabels
from bot.learn.from_pictures import likely_boards, looks_like_a_game
from bot.learn.restarts import Restarts
from bot.learn.self_check import LearnedSkin, LearningError, skin_of
from bot.learn.trial_game import TrialGame
from bot.learn.trial_window import TrialWindow
from bot.live.devices import Devices
from bot.live.events import BoardFound, Notice, Reporter, Topic, TrialFinished
from bot.live.found_board import FoundBoard
from bot.live.guarded_input import GuardedInput
from bot.live.known_games import is_viewer
from bot.live.locator import BoardLocator, BoardLostError
from bot.live.restart import button_offset
from bot.live.session import Session
from bot.live.stop import StopGuard
from bot.live.window_picture import without_own_windows
from bot.live.window_position import DisturbedError, window_position_at
from bot.records.keeper import RecordKeeper
from bot.support.geometry import Box, Point
from bot.support.language import _, sentences
from bot.vision.finder import find_boards
from bot.vision.reader import BoardReader
from bot.vision.reading import NoBoardError
from bot.vision.unknown.board import fit_unread

_SEARCH_SECONDS = 15.0
_ENOUGH_SECONDS, _LAST_GAME_SECONDS, _LAST_CLICK_SECONDS = 30.0, 55.0, 62.0  # from the start
_ESSENTIAL = {0, 1, 2, 3, Tile.COVERED}  # further digits are read by their shape when they come
_WORTH_HAVING = {4, Tile.FLAG}
_GAMES_FOR_RULE = 5  # first clicks that must all open an area before that is taken for a promise
_MOST_GAMES = 12
_NOT_FOUND = _("No board was found on screen. Start a new game, bring all of it to the front, and try again.")


@dataclass(frozen=True)
class LearnOptions:
    """What the user has said about the game."""

    region: Box | None = None
    restart_key: str | None = None
    mines: int | None = None
    restart_at: Point | None = None  # the button for a new game, on the desktop


class LearnSession(Session):
    """As many trial games as it takes, with a restart after each."""

    def __init__(self, name: str, options: LearnOptions, report: Reporter) -> None:
        super().__init__(report)
        self._name, self._options = name, options
        self._rng = np.random.default_rng(0)

    def run(self, devices: Devices) -> LearnedSkin:
        """Play the game on screen until its tiles are known, for about a minute at most."""
        self._began, stop = perf_counter(), StopGuard(devices.desktop, self._stop_asked)
        locator = BoardLocator(devices.screen, devices.desktop, self._report, stop.pause, _SEARCH_SECONDS)
        with stop.armed():
            self._report(Notice(Topic.HOW_TO_STOP))
            try:
                board = locator.keep_trying(lambda: _find_game(devices, self._options.region))
            except BoardLostError as error:
                raise NoBoardError(_NOT_FOUND) from error
            self._report(BoardFound(board.grid, board.reader.lattice.size))
            key, at = self._options.restart_key, self._options.restart_at
            self._button = at and button_offset(at, board.location.box, board.grid, board.reader.width)
            stop.take_mouse()
            self._window = TrialWindow(locator, board, GuardedInput(devices.desktop, devices.actuator, stop))
            self._labels = ClusterLabels(self._window.tile_clusters)
            self._restarts = Restarts(self._window, self._labels, key, at)
            try:
                with RecordKeeper(board.window) as keeper, keeper.playing():
                    self._play_trials()
            except DisturbedError as trouble:
                with suppress(LearningError):
                    skin = self._skin()
                    self._report(Notice(Topic.LEARNING_CUT_SHORT, trouble))
                    return skin
                raise LearningError(
                    sentences(trouble, _("Leave the game in view, and try again."))
                ) from trouble
        return self._skin()

    def _play_trials(self) -> None:
        self._window.wait()
        for game in range(1, _MOST_GAMES + 1):
            if not (self._trial() or (game == 1 and self._was_over() and self._trial())):
                raise LearningError(
                    _(
                        "Clicks have no effect on that board, so it is a picture or a finished game. "
                        "Start a new game, and try again."
                    )
                )
            tiles = set(self._labels.meaning().tolist())
            self._report(TrialFinished(game, tuple(number for number in range(9) if number in tiles)))
            if not self._restarts.new_game(has_answered=True):
                self._report(Notice(Topic.NO_RESTART))
                return
            enough = tiles >= _ESSENTIAL and bool(tiles & {Tile.MINE, Tile.EXPLODED})
            openings = self._labels.openings
            knows_rule = len(openings) >= _GAMES_FOR_RULE or not all(openings)
            if enough and knows_rule and self._labels.totals and tiles >= _WORTH_HAVING:
                return
            if self._spent > (_ENOUGH_SECONDS if enough else _LAST_GAME_SECONDS):
                return

    def _was_over(self) -> bool:
        """Whether the game that was there to begin with had ended, and could be restarted."""
        return not self._restarts.is_new() and self._restarts.new_game(has_answered=False)

    def _trial(self) -> bool:
        return TrialGame(self._window, self._labels, self._rng).play(
            lambda: self._spent < _LAST_CLICK_SECONDS
        )

    def _skin(self) -> LearnedSkin:
        labels = self._labels
        if not labels.boards:
            raise LearningError(_("No game was played far enough to learn from. Try again."))
        skin = skin_of(self._name, self._window.tile_clusters, labels.meaning()[:-1], labels.boards)
        total = self._options.mines or (mode(labels.totals) if labels.totals else None)
        opens = len(labels.openings) >= _GAMES_FOR_RULE and all(labels.openings)
        return replace(
            skin,
            rule=Rule.OPENING if opens else None,
            restart_key=self._restarts.key or self._options.restart_key,
            restart_buttons={self._window.lattice.size: self._button} if self._button else {},
            face=self._restarts.by_face,
            totals={self._window.lattice.size: total} if total else {},
        )

    @property
    def _spent(self) -> float:
        return perf_counter() - self._began


def _find_game(devices: Devices, region: Box | None) -> FoundBoard:
    """A grid that behaves like a board and is in full view. One that no skin reads goes first."""
    bounds = devices.screen.bounds()
    image = without_own_windows(devices.screen.grab(bounds), bounds, devices.desktop)
    readable = [board.grid for board in find_boards(image)]
    lattices = [grid.lattice for grid in likely_boards(image, region and region.moved(-bounds.x, -bounds.y))]
    for local in sorted(
        lattices, key=lambda lattice: any(box.contains(lattice.box.centre) for box in readable)
    ):
        lattice = local.moved(bounds.x, bounds.y)
        location = window_position_at(devices.desktop, lattice.box.centre)
        if not location or is_viewer(location.window):
            continue
        if looks_like_a_game(image, local) and not location.covers(devices.desktop, lattice.box):
            return FoundBoard(
                BoardReader(image, fit_unread(image, local)), Point(bounds.x, bounds.y), location
            )
    raise NoBoardError
