"""Learning a skin by playing its game on screen, with no labels from the user."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import mode
from time import perf_counter

import numpy as np

from bot.board.position import Tile
from bot.board.rules import Rule
from bot.desktop.keys import parse_keystroke
from bot.geometry import Box
from bot.learn.cluster_labels import ClusterLabels
from bot.learn.from_pictures import LearningError, likely_boards, looks_like_a_game, skin_of
from bot.learn.trial_game import TrialGame
from bot.learn.unknown_board import UnknownBoard
from bot.live.devices import Devices
from bot.live.locator import as_region
from bot.live.stop import HOW_TO_STOP, StopGuard
from bot.live.waiting import Tell, polls
from bot.live.window_position import DisturbedError, WindowPosition, window_position_at
from bot.vision.finder import find_boards
from bot.vision.grid.lattice import Lattice
from bot.vision.reading import NoBoardError
from bot.vision.skins import Skin

_SEARCH_SECONDS, _SEARCH_PAUSE = 15.0, 0.5
_ENOUGH_SECONDS, _LAST_GAME_SECONDS, _LAST_CLICK_SECONDS = 30.0, 55.0, 62.0  # from the start
_USUAL_KEYS = "f2", "n", "r", "ctrl+r", "ctrl+n", "f5"  # Ctrl+N can lead away to a menu, so it comes late
_YELLOW_FACE, _ANY_FACE = _FACES = "the yellow face", "the face"
_ESSENTIAL = {0, 1, 2, 3, 4, Tile.COVERED}
_GAMES_FOR_RULE = 5  # first clicks that must all open an area before that is taken for a promise
_MOST_GAMES = 12


@dataclass(frozen=True)
class Hints:
    """What the user has said about the game."""

    region: Box | None = None
    restart_key: str | None = None
    mines: int | None = None


def learn_by_playing(name: str, rig: Devices, tell: Tell, hints: Hints) -> Skin:
    """Play the game on screen until its tiles are known, for about a minute at most."""
    began, stop = perf_counter(), StopGuard(rig.desktop)
    with stop.armed():
        tell(HOW_TO_STOP)
        place, lattice = _wait_for_game(rig, stop, tell, hints.region)
        tell(f"Learning from the {lattice.size} board (--region={as_region(lattice.box)}).")
        stop.take_mouse()
        course = _Course(UnknownBoard(rig, stop, tell, place, lattice), tell, hints, began)
        try:
            course.run()
        except DisturbedError as trouble:
            with suppress(LearningError):
                skin = course.skin(name)
                tell(f"{trouble} Keeping what was learned until then.")
                return skin
            raise LearningError(f"{trouble} Leave the game in view, and try again.") from trouble
    return course.skin(name)


class _Course:
    """As many lessons as it takes, with a new game before each."""

    def __init__(self, probe: UnknownBoard, tell: Tell, hints: Hints, began: float) -> None:
        self._probe, self._tell, self._hints, self._began = probe, tell, hints, began
        self._notebook = ClusterLabels(probe.album)
        self._restart: str | None = None
        self._rng = np.random.default_rng(0)

    def run(self) -> None:
        self._probe.wait()
        for game in range(1, _MOST_GAMES + 1):
            # The game that is there to begin with may be over.
            if not (self._lesson() or (game == 1 and self._new_game() and self._lesson())):
                raise LearningError(
                    "Clicks have no effect on that board. Start a new game, or point at it with --region."
                )
            tiles = set(self._notebook.meaning().tolist())
            numbers = ", ".join(str(number) for number in range(9) if number in tiles)
            self._tell(f"Game {game}. Numbers known: {numbers or 'none yet'}.")
            if not self._new_game():
                self._tell(
                    "The game will not restart. Give --restart-key to learn from more games, and to play."
                )
                return
            enough = tiles >= _ESSENTIAL and bool(tiles & {Tile.MINE, Tile.EXPLODED})
            if self._spent > (_ENOUGH_SECONDS if enough else _LAST_GAME_SECONDS):
                return

    def _lesson(self) -> bool:
        return TrialGame(self._probe, self._notebook, self._rng).play(
            lambda: self._spent < _LAST_CLICK_SECONDS
        )

    def skin(self, name: str) -> Skin:
        notebook = self._notebook
        if not notebook.boards:
            raise LearningError("No game was played far enough to learn from. Try again.")
        skin = skin_of(name, self._probe.album, notebook.meaning()[:-1], notebook.boards)
        total = self._hints.mines or (mode(notebook.totals) if notebook.totals else None)
        opens = len(notebook.openings) >= _GAMES_FOR_RULE and all(notebook.openings)
        return replace(
            skin,
            rule=Rule.OPENING if opens else None,
            restart_key=self._hints.restart_key if self._restart in _FACES else self._restart,
            face=self._restart in _FACES,
            totals={self._probe.lattice.size: total} if total else {},
        )

    @property
    def _spent(self) -> float:
        return perf_counter() - self._began

    def _is_new(self) -> bool:
        looks = self._probe.looks
        return bool((self._notebook.meaning(looks)[looks] == Tile.COVERED).all())

    def _new_game(self) -> bool:
        if self._probe.close_dialogs() and self._is_new():
            return True
        for way in self._ways_to_restart():
            if way in _FACES:
                self._probe.press_face(yellow=way == _YELLOW_FACE and self._restart is None)
            else:
                self._probe.strike(parse_keystroke(way))
            if not self._is_new() and way in (self._restart, self._hints.restart_key):
                self._probe.wait()
            if self._is_new():
                self._restart = way
                return True
        return False

    def _ways_to_restart(self) -> Iterator[str]:
        chosen = self._restart or self._hints.restart_key
        yield from [chosen, chosen] if chosen else [_YELLOW_FACE, *_USUAL_KEYS, _ANY_FACE]


def _wait_for_game(
    rig: Devices, stop: StopGuard, tell: Tell, region: Box | None
) -> tuple[WindowPosition, Lattice]:
    for turn, _ in enumerate(polls(stop.pause, _SEARCH_SECONDS)):
        if found := _find_game(rig, region):
            return found
        if turn == 0:
            tell(f"No board is in view. Waiting up to {_SEARCH_SECONDS:g} s; the mouse is yours meanwhile.")
        stop.pause(_SEARCH_PAUSE)
    raise NoBoardError(
        "No board was found on screen. Start a new game, bring all of it to the front, and try again."
    )


def _find_game(rig: Devices, region: Box | None) -> tuple[WindowPosition, Lattice] | None:
    """A grid that behaves like a board and is in full view. One that no skin reads goes first."""
    bounds = rig.screen.bounds()
    image = rig.screen.grab(bounds).copy()
    readable = [board.grid for board in find_boards(image)]
    lattices = [grid.lattice for grid in likely_boards(image, region and region.moved(-bounds.x, -bounds.y))]
    for local in sorted(
        lattices, key=lambda lattice: any(box.contains(lattice.box.centre) for box in readable)
    ):
        lattice = local.moved(bounds.x, bounds.y)
        place = window_position_at(rig.desktop, lattice.box.centre)
        if place and looks_like_a_game(image, local) and not place.covers(rig.desktop, lattice.box):
            return place, lattice
    return None
