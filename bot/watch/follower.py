"""Cutting the stream of observations into games."""

from collections.abc import Callable

import numpy as np

from bot.board.position import Position, Tile, Tiles, cells_of
from bot.board.record import Result
from bot.board.rules import Cell, Rule, Status
from bot.support.language import _
from bot.watch.frames import Observation, lasting
from bot.watch.watched_game import MOST_MISREAD, WatchedGame

LINGER_SECONDS = 0.3  # an ending must last this long, as mines may still be appearing
FLAGGING_SECONDS = 3.0  # and a win with mines unflagged this long: some games go on until all are
BLINK_SECONDS = 1.0  # after a longer gap between two frames, much may have happened unseen


class Follower:
    """Takes each new observation of one board, and hands on each game as it ends."""

    def __init__(self, on_game: Callable[[WatchedGame], None]) -> None:
        self.rule = Rule.SAFE
        self._on_game = on_game
        self._game: WatchedGame | None = None
        self._previous: Tiles | None = None  # the last frame of the game before
        self._last_frame = self._still_since = 0.0

    @property
    def position(self) -> Position | None:
        """The game being played, as last seen. An assumed total proves nothing, so it is left out."""
        game = self._game
        if game is None or game.result:
            return None
        position = game.proven_position
        return position if position.total.is_seen else position.with_mines(position.total.dropped())

    def see(self, observation: Observation) -> None:
        if self._game:
            self._game.take_back_what_has_gone(observation)
        if self._game and not self._game.goes_on_in(observation):
            self.stop(_("the player started another game"))
        if self._game and self._game.under_way:
            self._game.extend(observation)
        else:
            self._begin(observation)
        self._last_frame = self._still_since = observation.time

    def mark_hinted(self) -> None:
        if self._game and self._game.under_way:
            self._game.hinted = True

    def lose_view(self, now: float, pointed: tuple[Cell, ...]) -> None:
        """The board cannot be read at all."""
        if self._game:
            self._game.lose_view(now, pointed)

    def wait(self, now: float, button_down: bool = False) -> None:
        """Nothing has changed on the board."""
        if (game := self._game) and game.result:
            if button_down and game.result is Result.WON:  # the last cell may only be held down
                self._still_since = now
            if now - self._still_since >= (
                FLAGGING_SECONDS if game.may_need_flags or game.may_be_taken_back else LINGER_SECONDS
            ):
                self.stop()
        self._last_frame = now

    def stop(self, reason: str | None = None) -> None:
        """End the game here. `reason` counts only if it was neither won nor lost."""
        game, self._game = self._game, None
        if game and game.under_way:
            self._previous = game.position.tiles
            game.end(reason)
            self._on_game(game)

    def _begin(self, observation: Observation) -> None:
        tiles = observation.reading.position.tiles
        blank = np.full_like(tiles, Tile.COVERED)
        trusted = observation.trusted(blank)
        if not lasting(trusted).any():
            if observation.readable:
                self._game = WatchedGame(
                    observation, np.where(trusted == Tile.FLAG, trusted, blank), self.rule
                )
            return
        if self._game is None and self._can_join(observation):
            self._game = WatchedGame(
                observation, blank if self._is_fresh_start(observation) else tiles, self.rule
            )
        if self._game:
            self._game.extend(observation)

    def _can_join(self, observation: Observation) -> bool:
        reading = observation.reading
        if observation.onsets and self._shows_the_last_game(reading.position):
            return False  # its ending is still being drawn
        return reading.status is Status.PLAYING and len(reading.doubtful) <= MOST_MISREAD

    def _shows_the_last_game(self, position: Position) -> bool:
        previous = self._previous
        if previous is None or previous.shape != position.tiles.shape:
            return False
        in_both = position.opened & (previous < Tile.COVERED)
        return bool(in_both.any() and (position.tiles == previous)[in_both].all())

    def _is_fresh_start(self, observation: Observation) -> bool:
        """Whether a restart and the first click fell between two frames. If not, we join the game midway."""
        previous, tiles = self._previous, observation.reading.position.tiles
        if (
            previous is None
            or previous.shape != tiles.shape
            or observation.time - self._last_frame > BLINK_SECONDS
        ):
            return False
        # What the old board showed too may be left from its wiping, unless it has just been clicked.
        return any(
            tiles[cell] != previous[cell] or cell in observation.pointed for cell in cells_of(lasting(tiles))
        )
