"""Whether a reading shows a finished drawing of the game that we have been playing."""

from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto

from bot.board.position import LARGEST_NUMBER, Position, cells_of, unfinished_zeros
from bot.board.rules import Cell, Status, neighbours
from bot.vision.reading import Reading

_NUMBERS_OF_ONE_GAME = 2  # another game seldom has as many in the same places, and none that differs


class Flaw(Enum):
    UNREADABLE = auto()  # some cell is in doubt
    CHANGED = auto()  # an opened cell shows something else now
    UNFINISHED = auto()  # a tile is still pressed down, or an opening is half drawn


def flaw_in(reading: Reading | None, known: Position | None, guess: Cell | None = None) -> Flaw | None:
    """`known` is the last trusted position of this game, and `guess` an unproven cell clicked since."""
    if reading is None or reading.doubtful:
        return Flaw.UNREADABLE
    if reading.status is Status.LOST:
        return None
    tiles = reading.position.tiles
    if known is not None and (known.opened & (tiles != known.tiles)).any():
        return Flaw.CHANGED
    blanks = unfinished_zeros(tiles, ~reading.position.opened)
    if (blanks if known is None else blanks & ~known.opened).any() or _is_lone_blank(
        reading.position, known, guess
    ):
        return Flaw.UNFINISHED
    return None


def without_pressed_tiles(reading: Reading, known: Position | None, clicked: Collection[Cell]) -> Reading:
    """What to believe of an unfinished drawing that has stood still for long.

    A blank that we clicked is a tile stuck down, and the numbers that it contradicts are as they were.
    Any other blank is a true 0, beside a flag or a lifted one.
    """
    if known is None:
        return reading
    tiles = reading.position.tiles.copy()
    blanks = unfinished_zeros(tiles)
    stuck = [cell for cell in clicked if blanks[cell]]
    if not stuck:
        return reading
    for cell in stuck:
        tiles[cell] = known.tiles[cell]
    doubtful = [cell for cell in reading.doubtful if tiles[cell] != known.tiles[cell]]
    position = Position(tiles, reading.position.total, doubtful)
    return replace(reading, position=position, status=position.status)


def drawn_part(
    reading: Reading, known: Position, clicked: Collection[Cell], guess: Cell | None
) -> Reading | None:
    """A frame with the clicked cells that are still being drawn put back, unless more than that is amiss."""
    tiles = reading.position.tiles
    if reading.status is not Status.PLAYING:
        return None
    blanks = unfinished_zeros(tiles, ~reading.position.opened)
    if undrawn := [cell for cell in clicked if blanks.item(cell) or cell in reading.position.doubtful]:
        tiles = tiles.copy()
        for cell in undrawn:
            tiles[cell] = known.tiles[cell]
        # A pressed tile looks like a 0, which casts doubt on the numbers around it.
        doubtful = tuple(cell for cell in reading.doubtful if cell not in undrawn and not known.opened[cell])
        reading = replace(reading, position=Position(tiles, reading.position.total, doubtful))
    if guess is not None and tiles.item(guess) > LARGEST_NUMBER:
        return None  # whatever else has changed may be a lost game showing its numbers
    return None if flaw_in(reading, known, guess) else reading


def shows_an_answer(reading: Reading, known: Position) -> bool:
    """Whether the board has changed as only a game does, going by the cells that are not in doubt."""
    changed = set(cells_of(reading.position.tiles != known.tiles)).difference(reading.doubtful)
    return bool(changed) and not any(known.opened[cell] for cell in changed)


def has_undone_clicks(position: Position, known: Position | None) -> bool:
    """Whether opened cells are covered again in the same game, as on a page that trips over quick clicks.

    >>> known = Position.from_rows(["0122."])
    >>> [has_undone_clicks(Position.from_rows([row]), known) for row in (".12..", ".13..", ".....")]
    [True, False, False]
    """
    if known is None:
        return False
    changed = known.opened & (position.tiles != known.tiles)
    kept = known.opened & ~changed & (known.tiles > 0)
    return bool(
        changed.any() and kept.sum() >= _NUMBERS_OF_ONE_GAME and not (changed & position.opened).any()
    )


def shows_a_mine(reading: Reading) -> bool:
    """Whether a mine shows for certain, whatever else is in doubt."""
    return not set(cells_of(reading.position.shown_mines)) <= set(reading.doubtful)


def _is_lone_blank(position: Position, known: Position | None, guess: Cell | None) -> bool:
    """A guess among opened cells has no neighbours to open, so only time tells a 0 from a pressed mine."""
    if guess is None or known is None or position.tiles[guess] != 0:
        return False
    return all(known.opened[near] for near in neighbours(guess, *known.tiles.shape))
