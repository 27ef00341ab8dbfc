"""Cutting the stream of sightings into games."""

from collections.abc import Callable

import numpy as np

from bot.board.position import Position, Tile, Tiles, cells_of
from bot.board.record import Result
from bot.board.rules import Cell, Rule, Status
from bot.watch.frames import Sighting, lasting
from bot.watch.watched_game import MOST_MISREAD, WatchedGame

LINGER_SECONDS = 0.3  # an ending must last this long, as mines may still be appearing
BLINK_SECONDS = 1.0  # after a longer gap between two looks, much may have happened unseen


class Follower:
    """Takes each new sighting of one board, and hands on each game as it ends."""

    def __init__(self, on_game: Callable[[WatchedGame], None]) -> None:
        self.rule = Rule.SAFE
        self._on_game = on_game
        self._game: WatchedGame | None = None
        self._previous: Tiles | None = None  # the last frame of the game before
        self._last_look = self._still_since = 0.0

    @property
    def position(self) -> Position | None:
        """The game being played, as last seen. An assumed total proves nothing, so it is left out."""
        game = self._game
        if game is None or game.result:
            return None
        return game.position if game.total_is_sure else game.position.with_mines(None)

    def see(self, sighting: Sighting) -> None:
        if self._game and not self._game.goes_on_in(sighting):
            self.stop("the player started another game")
        if self._game and self._game.under_way:
            self._game.extend(sighting)
        else:
            self._begin(sighting)
        self._last_look = self._still_since = sighting.time

    def lose_sight(self, now: float, pointed: tuple[Cell, ...]) -> None:
        """The board cannot be read at all."""
        if self._game:
            self._game.lose_sight(now, pointed)

    def wait(self, now: float, button_down: bool = False) -> None:
        """Nothing has changed on the board."""
        result = self._game.result if self._game else None
        if button_down and result is Result.WON:  # the last cell may only be held down
            self._still_since = now
        if result and now - self._still_since >= LINGER_SECONDS:
            self.stop()
        self._last_look = now

    def stop(self, reason: str | None = None) -> None:
        """End the game here. `reason` counts only if it was neither won nor lost."""
        game, self._game = self._game, None
        if game and game.under_way:
            self._previous = game.position.tiles
            game.end(reason)
            self._on_game(game)

    def _begin(self, sighting: Sighting) -> None:
        tiles = sighting.reading.position.tiles
        blank = np.full_like(tiles, Tile.COVERED)
        trusted = sighting.trusted(blank)
        if not lasting(trusted).any():
            if sighting.readable:
                self._game = WatchedGame(sighting, np.where(trusted == Tile.FLAG, trusted, blank), self.rule)
            return
        if self._game is None and self._can_join(sighting):
            self._game = WatchedGame(sighting, blank if self._is_fresh_start(sighting) else tiles, self.rule)
        if self._game:
            self._game.extend(sighting)

    def _can_join(self, sighting: Sighting) -> bool:
        reading = sighting.reading
        return reading.status is Status.PLAYING and len(reading.doubtful) <= MOST_MISREAD

    def _is_fresh_start(self, sighting: Sighting) -> bool:
        """Whether a restart and the first click fell between two frames. If not, we join the game midway."""
        previous, tiles = self._previous, sighting.reading.position.tiles
        if (
            previous is None
            or previous.shape != tiles.shape
            or sighting.time - self._last_look > BLINK_SECONDS
        ):
            return False
        # What the old board showed too may be left from its wiping, unless it has just been clicked.
        return any(
            tiles[cell] != previous[cell] or cell in sighting.pointed for cell in cells_of(lasting(tiles))
        )
