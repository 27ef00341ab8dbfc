"""One watched game: its frames as they come, how it stands, and its record once it is over."""

import time
from contextlib import suppress

import numpy as np

from bot.board.known_mines import layout_shown
from bot.board.position import LARGEST_NUMBER, Mask, Position, Tile, Tiles, count_around
from bot.board.record import GameRecord, Move, Result
from bot.board.rules import Cell, Rule, Status
from bot.board.total import TotalSource
from bot.errors import BadInputError
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.watch.clicks import infer_moves
from bot.watch.frames import Frame, Sighting, lasting, settled

MOST_MISREAD = 2  # cells; if more have changed, it is another game
SHOWN = "shown at the end"  # where a total came from
MISREAD = "the numbers that were read fit no layout of mines"


class WatchedGame:
    """Turning frames into moves takes a while, so it is left to `record`."""

    def __init__(self, first: Sighting, start: Tiles, rule: Rule) -> None:
        self._first, self._rule = first.reading, rule
        self._frames = [Frame(first.time, start)]
        self._lasting_zeros: Mask = (start == 0) & (count_around(start == Tile.COVERED) == 0)
        self._hidden_at: Frame | None = None  # when the board went out of sight, if it is
        self._won_out_of_sight = False
        self._started = time.time()
        self._reason: str | None = None
        self.result: Result | None = None

    @property
    def position(self) -> Position:
        return Position(self._frames[-1].tiles, self._first.position.mines)

    @property
    def total_is_sure(self) -> bool:
        return self._first.total_source in (TotalSource.GIVEN, TotalSource.COUNTER)

    @property
    def under_way(self) -> bool:
        return bool(lasting(self._frames[-1].tiles).any())

    def goes_on_in(self, sighting: Sighting) -> bool:
        last = self._frames[-1].tiles
        if last.shape != sighting.reading.position.tiles.shape:
            return False
        tiles = sighting.trusted(last)
        still_a_mine = (last > LARGEST_NUMBER) & (tiles > LARGEST_NUMBER) & lasting(tiles)
        changed = np.count_nonzero(lasting(last) & (tiles != last) & ~still_a_mine)
        return bool(changed <= min(MOST_MISREAD, int(lasting(last).sum()) // 4))

    def lose_sight(self, now: float, pointed: tuple[Cell, ...]) -> None:
        self._hidden_at = self._hidden_at or Frame(now, self._frames[-1].tiles, pointed)

    def extend(self, sighting: Sighting) -> None:
        before = self.position
        tiles = sighting.trusted(before.tiles)
        if (lasting(before.tiles) & ~lasting(tiles)).any():
            return  # a misreading, or the start of a wipe
        tiles = self._with_lasting_zeros(before.tiles, tiles)
        if not self.under_way:
            self._started = time.time()
        self.result = _result(sighting, Position(tiles, before.mines))
        frame = Frame(sighting.time, tiles, sighting.pointed, sighting.reading.doubtful)
        if self.result and self._hidden_at:  # it ended as the dialog opened, not as it closed
            frame = self._hidden_at._replace(tiles=tiles)
        if not np.array_equal(tiles, before.tiles):
            self._frames.append(frame)
        if sighting.readable:
            self._hidden_at, self._won_out_of_sight = None, False
        else:
            self.lose_sight(sighting.time, sighting.pointed)
            self._won_out_of_sight |= _game_has_flagged_the_mines(before.tiles, tiles, ~sighting.doubtful)

    def _with_lasting_zeros(self, before: Tiles, tiles: Tiles) -> Tiles:
        """A restart may be caught with only zeros wiped. Unlike tiles held down, those came with numbers."""
        tiles = np.where(self._lasting_zeros & (tiles == Tile.COVERED), before, tiles)
        if (lasting(tiles) & ~lasting(before)).any():
            self._lasting_zeros |= count_around(tiles == Tile.COVERED) == 0
        self._lasting_zeros &= tiles == 0
        return tiles

    def end(self, reason: str | None) -> None:
        """`reason` counts only if the game is neither won nor lost."""
        self.result = self.result or (Result.WON if self._won_out_of_sight else Result.ABORTED)
        self._reason = reason if self.result is Result.ABORTED else None

    def record(self, player: str) -> GameRecord | None:
        """None if no click was seen."""
        frames = settled(self._frames)
        totals = self._likely_totals(frames[-1].tiles)
        for mines in totals:
            with suppress(ImpossiblePositionError):
                moves = infer_moves(frames, mines, self.result is Result.WON)
                moves += self._hidden_last_click(frames)
                return self._record(frames, moves, mines, player) if moves else None
        self.result, self._reason = Result.ABORTED, MISREAD
        return self._record(frames, [], totals[0], player)

    def _likely_totals(self, final: Tiles) -> list[int | None]:
        """Best first. The player knew the total even where we could not read it."""
        # The last is for a total that fits no layout, which is likelier than a wrong number.
        totals: list[int | None] = [self._first.position.mines, None]
        if self.result is Result.ABORTED or self._hidden_at or self._first.total_source is TotalSource.GIVEN:
            return totals
        if self.result is Result.WON:
            return [int((final > LARGEST_NUMBER).sum()), *totals]
        if not self.total_is_sure:
            with suppress(BadInputError):
                return [layout_shown(Position(final)).spec.mines, *totals]
        return totals

    def _source_of(self, mines: int | None) -> str:
        if mines is None:
            return TotalSource.UNKNOWN
        return self._first.total_source if mines == self._first.position.mines else SHOWN

    def _hidden_last_click(self, frames: list[Frame]) -> list[Move]:
        hidden = self._hidden_at
        if not (self._won_out_of_sight and hidden and len(frames) > 1):
            return []
        cells = [cell for cell in hidden.pointed[:1] if frames[-1].tiles[cell] == Tile.COVERED]
        return [Move(cell, seconds=hidden.time - frames[1].time) for cell in cells]

    def _record(self, frames: list[Frame], moves: list[Move], mines: int | None, player: str) -> GameRecord:
        return GameRecord(
            start=Position(frames[0].tiles, mines),
            final=Position(frames[-1].tiles, mines),
            moves=moves,
            result=self.result or Result.ABORTED,
            reason=self._reason,
            seconds=moves[-1].seconds if moves else 0.0,
            started=self._started,
            player=player,
            skin=self._first.skin,
            mines_source=self._source_of(mines),
            rule=self._rule,
        )


def _result(sighting: Sighting, position: Position) -> Result | None:
    status = sighting.reading.status
    if (position.tiles == Tile.EXPLODED).any() or (status is Status.LOST and position.shown_mines.any()):
        return Result.LOST
    # A tile held down also counts as opened, but then the numbers seldom fit.
    numbers_fit = (count_around(~position.opened) == position.tiles)[position.opened].all()
    return Result.WON if Status.WON in (status, position.status) and numbers_fit else None


def _game_has_flagged_the_mines(before: Tiles, after: Tiles, in_view: Mask) -> bool:
    """The sign of a win around a dialog: several flags at once, and nothing left covered."""
    new_flags = (after == Tile.FLAG) & (before != Tile.FLAG)
    return int(new_flags.sum()) > 1 and not (in_view & (after == Tile.COVERED)).any()
