"""One watched game: its frames as they come, how it stands, and its record once it is over."""

import time
from contextlib import suppress

import numpy as np

from bot.board.position import (
    LARGEST_NUMBER,
    Mask,
    Position,
    Tile,
    Tiles,
    count_around,
    game_status,
    unfinished_zeros,
)
from bot.board.record import GameRecord, Move, Result, Source
from bot.board.rules import Cell, Rule, Status
from bot.board.total import MineTotal, TotalSource
from bot.board.total_tracker import TotalTracker
from bot.formats.known_mines import layout_shown
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.support.errors import BadInputError
from bot.support.language import _
from bot.watch.clicks import infer_moves
from bot.watch.frames import Frame, Observation, lasting, settled
from bot.watch.onsets import in_order_of_onset

MOST_MISREAD = 2  # cells; if more have changed, it is another game
MISREAD = _("the numbers that were read fit no layout of mines")


class WatchedGame:
    """Turning frames into moves takes a while, so it is left to `record`."""

    def __init__(self, first: Observation, start: Tiles, rule: Rule) -> None:
        self._skin, self._rule = first.reading.skin, rule
        self._tracker = TotalTracker(first.reading.position.total)
        self._tracker.see(first.reading.position, first.reading.counter)
        self._frames = [Frame(first.time, start)]
        self._lasting_zeros: Mask = (start == 0) & ~unfinished_zeros(start)
        self._hidden_at: Frame | None = None  # when the board went out of view, if it is
        self._won_out_of_view = False
        self._never_clear = set(first.reading.doubtful)
        self._started = time.time()
        self._reason: str | None = None
        self.result: Result | None = None
        self.hinted = False

    @property
    def position(self) -> Position:
        return Position(self._frames[-1].tiles, self._tracker.total)

    @property
    def proven_position(self) -> Position:
        """What a hint may be built on."""
        return Position(self._frames[-1].tiles, self._tracker.total, self._never_clear)

    @property
    def may_need_flags(self) -> bool:
        """Whether it is won by its numbers, but the game has not marked the mines as most do then."""
        return self.result is Result.WON and Tile.COVERED in self._frames[-1].tiles

    @property
    def under_way(self) -> bool:
        return bool(lasting(self._frames[-1].tiles).any())

    @property
    def may_be_taken_back(self) -> bool:
        return self.result is Result.LOST and self._frames[-1].onsets is not None

    def take_back_what_has_gone(self, observation: Observation) -> None:
        """A reader that is learning can take a stalled animation for mines, or for a number or two."""
        last = self._frames[-1].tiles
        if observation.onsets is None or last.shape != observation.reading.position.tiles.shape:
            return
        tiles, mines = observation.trusted(last), last >= Tile.MINE
        gone = lasting(last) & (tiles != last) & ~(mines & (tiles > Tile.COVERED))
        stays = lasting(last) & ~mines & ~gone & ~observation.doubtful
        misread = (gone & ~mines).sum()
        is_opening = observation.readable and (lasting(tiles) & (tiles < Tile.MINE)).any()
        if gone.any() and (misread <= MOST_MISREAD <= stays.sum() or (is_opening and not misread)):
            gone |= mines & gone[mines].any()
            self.result = None
            for number, frame in enumerate(self._frames):
                wrong = gone & (frame.tiles == last)
                self._frames[number] = frame._replace(
                    tiles=np.where(wrong, np.int8(Tile.COVERED), frame.tiles)
                )

    def goes_on_in(self, observation: Observation) -> bool:
        last = self._frames[-1].tiles
        if last.shape != observation.reading.position.tiles.shape:
            return False
        tiles = observation.trusted(last)
        still_a_mine = (last > LARGEST_NUMBER) & (tiles > LARGEST_NUMBER) & lasting(tiles)
        changed = np.count_nonzero(lasting(last) & (tiles != last) & ~still_a_mine)
        return bool(changed <= min(MOST_MISREAD, int(lasting(last).sum()) // 4))

    def lose_view(self, now: float, pointed: tuple[Cell, ...]) -> None:
        self._hidden_at = self._hidden_at or Frame(now, self._frames[-1].tiles, pointed)

    def extend(self, observation: Observation) -> None:
        before = self.position
        tiles = observation.trusted(before.tiles)
        if (lasting(before.tiles) & ~lasting(tiles)).any():
            return  # a misreading, or the start of a wipe
        tiles = self._with_lasting_zeros(before.tiles, tiles)
        self._never_clear.intersection_update(observation.reading.doubtful)
        if not self.under_way:
            self._started = time.time()
        if observation.reading.status is Status.PLAYING:
            self._tracker.see(observation.reading.position, observation.reading.counter)
        if self.result is not Result.LOST or not (observation.doubtful & (tiles >= Tile.MINE)).any():
            self.result = _result(observation, Position(tiles, self._tracker.total))
        frame = Frame(
            observation.time, tiles, observation.pointed, observation.reading.doubtful, observation.onsets
        )
        if self.result and self._hidden_at:  # it ended as the dialog opened, not as it closed
            frame = self._hidden_at._replace(tiles=tiles, onsets=observation.onsets)
        if not np.array_equal(tiles, before.tiles):
            self._frames.append(frame)
        if observation.readable:
            self._hidden_at, self._won_out_of_view = None, False
        else:
            self.lose_view(observation.time, observation.pointed)
            self._won_out_of_view |= _game_has_flagged_the_mines(before.tiles, tiles, ~observation.doubtful)

    def _with_lasting_zeros(self, before: Tiles, tiles: Tiles) -> Tiles:
        """A restart may be caught with only zeros wiped. Unlike tiles held down, those came with numbers."""
        tiles = np.where(self._lasting_zeros & (tiles == Tile.COVERED), before, tiles)
        if (lasting(tiles) & ~lasting(before)).any():
            self._lasting_zeros |= count_around(tiles == Tile.COVERED) == 0
        self._lasting_zeros &= tiles == 0
        return tiles

    def end(self, reason: str | None) -> None:
        """`reason` counts only if the game is neither won nor lost."""
        self.result = self.result or (Result.WON if self._won_out_of_view else Result.ABORTED)
        self._reason = reason if self.result is Result.ABORTED else None

    def record(self, player: str) -> GameRecord | None:
        """None if no click was seen."""
        frames = settled(in_order_of_onset(self._frames))
        self._count_at_the_end(frames[-1].tiles)
        likeliest = self._tracker.total
        while True:
            with suppress(ImpossiblePositionError):
                total = self._tracker.total
                # As a bare count, since the player knew the total, and one that does not fit must fail.
                moves = infer_moves(frames, total.count, self.result is Result.WON)
                moves += self._hidden_last_click(frames)
                return self._record(frames, moves, total, player) if moves else None
            if not self._tracker.drop():
                self.result, self._reason = Result.ABORTED, MISREAD
                return self._record(frames, [], likeliest, player)

    def _count_at_the_end(self, final: Tiles) -> None:
        """The player knew the total even where we could not read it."""
        if self.result is Result.WON and not self._hidden_at:
            self._tracker.see_end(int((final > LARGEST_NUMBER).sum()), TotalSource.LEFT_BY_WIN)
        elif self.result is Result.LOST and not (self._hidden_at or self._tracker.total.is_seen):
            with suppress(BadInputError):
                self._tracker.see_end(layout_shown(Position(final)).spec.mines, TotalSource.SHOWN)

    def _hidden_last_click(self, frames: list[Frame]) -> list[Move]:
        hidden = self._hidden_at
        if not (self._won_out_of_view and hidden and len(frames) > 1):
            return []
        cells = [cell for cell in hidden.pointed[:1] if frames[-1].tiles[cell] == Tile.COVERED]
        return [Move(cell, seconds=hidden.time - frames[1].time) for cell in cells]

    def _record(self, frames: list[Frame], moves: list[Move], total: MineTotal, player: str) -> GameRecord:
        return GameRecord(
            start=Position(frames[0].tiles, total),
            final=Position(frames[-1].tiles, total),
            moves=moves,
            result=self.result or Result.ABORTED,
            reason=self._reason,
            seconds=moves[-1].seconds if moves else 0.0,
            started=self._started,
            player=player,
            skin=self._skin,
            rule=self._rule,
            source=Source.WATCH,
            hinted=self.hinted,
        )


def _result(observation: Observation, position: Position) -> Result | None:
    status = observation.reading.status
    if (position.tiles == Tile.EXPLODED).any() or (status is Status.LOST and position.shown_mines.any()):
        return Result.LOST
    return Result.WON if game_status(position, on_screen=True) is Status.WON else None


def _game_has_flagged_the_mines(before: Tiles, after: Tiles, in_view: Mask) -> bool:
    """The sign of a win around a dialog: several flags at once, and nothing left covered."""
    new_flags = (after == Tile.FLAG) & (before != Tile.FLAG)
    return int(new_flags.sum()) > 1 and not (in_view & (after == Tile.COVERED)).any()
