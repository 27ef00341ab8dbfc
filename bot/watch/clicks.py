"""Working out a person's clicks from one frame and the next.

Where the pointer tells which click it was, that is taken. Elsewhere, and while the clicks come faster than
the frames, the player has the benefit of the doubt: all that can be proven safe is opened before anything is
called a guess.

This never makes a forced guess needless. A guess is forced only when every provably safe cell is open.
If the player got that far, the order found here gets there too before its first guess. For further
guesses between the same two frames that argument fails, so their order is marked as unknown.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from bot.board.playback import clicked_cells, toggle_flag, uncover
from bot.board.position import LARGEST_NUMBER, Mask, Position, Tile, Tiles, cells_of, count_around
from bot.board.record import Action, Move
from bot.board.rules import Cell
from bot.games.review.guesses import Proofs
from bot.solver.analysis import mine_probabilities
from bot.watch.frames import Frame

MOST_GUESSES_TRIED = 8  # for each guess that has to be found among several clicks


def infer_moves(frames: list[Frame], mines: int | None, won: bool) -> list[Move]:
    """The moves that lead through these settled frames, timed from the first."""
    proofs = Proofs(mines)
    left_by_win = frames[-1].tiles > LARGEST_NUMBER
    moves, latest = list[Move](), list[Move]()
    for before, after in pairwise(frames):
        step = _Transition(before.tiles, after, mines, proofs)
        if not won:
            step.end_on_one_of(_suspects(before.tiles, after, frames[-1].tiles))
        just_won = won and np.array_equal(after.tiles > LARGEST_NUMBER, left_by_win)
        flags = [] if just_won else step.flag_moves()  # the last flags of a win are the game's own
        latest = flags + step.opening_moves(hurried=len(latest) > 1 or bool(flags))
        moves += [move._replace(seconds=after.time - frames[1].time) for move in latest]
    return moves


class _Transition:
    """The way from one frame to the next. `_tiles` is how far the moves found so far have got."""

    def __init__(self, before: Tiles, after: Frame, mines: int | None, proofs: Proofs) -> None:
        self._tiles = np.where(before == Tile.QUESTION, Tile.COVERED, before).astype(np.int8)
        self._after = after.tiles
        self._pointed = after.pointed
        self._mines = mines
        self._proofs = proofs
        self._fatal: Cell | None = None
        self._order_known = True

    def end_on_one_of(self, mines: list[Cell]) -> None:
        if mines:
            self._fatal = self._safest_first([Move(cell) for cell in mines])[0].cell

    def flag_moves(self) -> list[Move]:
        flagged = np.isin(self._after, (Tile.FLAG, Tile.WRONG_FLAG))
        bare = np.isin(self._after, (Tile.COVERED, Tile.QUESTION))
        toggled = (flagged & (self._tiles == Tile.COVERED)) | (bare & (self._tiles == Tile.FLAG))
        for cell in cells_of(toggled):
            toggle_flag(self._tiles, cell)
        return [Move(cell, Action.FLAG) for cell in cells_of(toggled)]

    def opening_moves(self, hurried: bool) -> list[Move]:
        """If `hurried`, other clicks may hide behind the one under the pointer, and may have proven it."""
        moves: list[Move] = []
        while self._left().any() or self._fatal:
            pointed = self._pointed_move()
            is_sure = pointed and (not (hurried or moves) or self._is_proven(pointed))
            move = (None if is_sure else self._safe_move()) or pointed or self._guess()
            if move.action is Action.OPEN and self._tiles[move.cell] == Tile.FLAG:
                moves.append(Move(move.cell, Action.FLAG))
            moves.append(move._replace(order_known=self._order_known))
            self._play(move)
        return moves

    def _left(self) -> Mask:
        return (self._after <= LARGEST_NUMBER) & (self._tiles > LARGEST_NUMBER)

    def _play(self, move: Move) -> None:
        cells = clicked_cells(self._tiles, move)
        if self._left().any() and self._is_forced_guess(move):
            self._order_known = False
        if self._fatal in cells:
            self._fatal = None
        uncover(self._tiles, cells, self._after)

    def _is_proven(self, move: Move) -> bool:
        return self._proofs.cover(clicked_cells(self._tiles, move), self._tiles)

    def _is_forced_guess(self, move: Move) -> bool:
        under_way = (self._tiles <= LARGEST_NUMBER).any()
        return not under_way or not (self._is_proven(move) or self._proofs.safe_cells(self._tiles))

    def _pointed_move(self) -> Move | None:
        """A click under the pointer that accounts for all that is left."""
        moves = [
            Move(cell, Action.CHORD if self._tiles[cell] <= LARGEST_NUMBER else Action.OPEN)
            for cell in self._pointed
        ]
        fitting = [move for move in moves if self._is_possible(move) and self._finishes(move)]
        alike = [move for move in fitting if move.action is fitting[0].action]
        return self._safest_first(alike)[0] if alike else None

    def _safe_move(self) -> Move | None:
        """Of the provably safe moves, the one that opens most."""
        safe = self._proofs.safe_cells(self._tiles)
        moves = [move for move in self._moves(safe) if safe.issuperset(clicked_cells(self._tiles, move))]
        return min(moves, key=self._left_after, default=None)

    def _guess(self) -> Move:
        """The guess that leaves least unexplained, and of those the safest."""
        left = self._left()
        rims = (count_around(left & (self._after == 0)) > 0) & (self._after > 0)
        moves = self._safest_first(self._moves({*cells_of(left & ~rims), self._fatal}))
        return min(self._one_for_each_effect(moves), key=self._left_after_deducing)

    def _moves(self, cells: set[Cell] | set[Cell | None]) -> list[Move]:
        """The possible clicks on `cells`, and the chords that are more than a click."""
        left = self._left()
        if self._fatal:
            left[self._fatal] = True
        clicks = [Move(cell) for cell in cells_of(left) if cell in cells]
        numbers = cells_of((self._tiles <= LARGEST_NUMBER) & (count_around(left) > 1))
        chords = [Move(cell, Action.CHORD) for cell in numbers]
        return [move for move in clicks + chords if self._is_possible(move)]

    def _is_possible(self, move: Move) -> bool:
        cells = clicked_cells(self._tiles, move)
        if (
            move.action is Action.CHORD
            and count_around(self._tiles == Tile.FLAG)[move.cell] != self._tiles[move.cell]
        ):
            return False
        if self._fatal in cells:  # nothing comes after it
            return all(self._after[cell] != Tile.COVERED for cell in cells) and not self._left_after(move)
        return bool(cells) and all(self._after[cell] <= LARGEST_NUMBER for cell in cells)

    def _finishes(self, move: Move) -> bool:
        return not self._left_after(move) and self._fatal in (None, *clicked_cells(self._tiles, move))

    def _tiles_after(self, move: Move) -> Tiles:
        tiles = self._tiles.copy()
        uncover(tiles, clicked_cells(tiles, move), self._after)
        return tiles

    def _left_after(self, move: Move) -> int:
        return int(np.count_nonzero(self._left() & (self._tiles_after(move) > LARGEST_NUMBER)))

    def _left_after_deducing(self, move: Move) -> int:
        tiles = self._tiles_after(move)
        proofs = Proofs(self._mines)  # what this guess proves must not leak into the real order
        while cells := [cell for cell in proofs.safe_cells(tiles) if self._after[cell] <= LARGEST_NUMBER]:
            uncover(tiles, cells, self._after)
        fatal_left = self._fatal not in (None, *clicked_cells(self._tiles, move))
        return int(np.count_nonzero(self._left() & (tiles > LARGEST_NUMBER))) + fatal_left

    def _one_for_each_effect(self, moves: list[Move]) -> Iterator[Move]:
        """All the zeros of an opening have one effect, so the first of them stands for the rest."""
        effects: set[tuple[bytes, bool]] = set()
        for move in moves:
            effect = self._tiles_after(move).tobytes(), self._fatal in clicked_cells(self._tiles, move)
            if effect not in effects and len(effects) < MOST_GUESSES_TRIED:
                effects.add(effect)
                yield move

    def _safest_first(self, moves: list[Move]) -> list[Move]:
        if len(moves) < 2:
            return moves
        risks = mine_probabilities(Position(self._tiles, self._mines))
        return sorted(moves, key=lambda move: max(map(risks.item, clicked_cells(self._tiles, move))))


def _suspects(before: Tiles, after: Frame, final: Tiles) -> list[Cell]:
    """The mines that may have been clicked between two frames. Most games mark the one that was."""
    mark = Tile.EXPLODED if (final == Tile.EXPLODED).any() else Tile.MINE
    if (before == mark).any():
        return []
    marked = cells_of(after.tiles == mark)
    return [cell for cell in after.pointed if cell in marked][:1] or marked
