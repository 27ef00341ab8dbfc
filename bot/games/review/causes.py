"""What a player can learn from: the proof that a needless guess passed by, and how a game was lost."""

from collections.abc import Callable, Collection

from bot.board.patterns import Pattern, PatternFinder
from bot.board.position import Tiles
from bot.board.record import Action, GameRecord, Result
from bot.board.rules import Cell, Strength
from bot.games.review.reviewed_game import Guess, Loss, Outcome
from bot.solver.moves import advise

IN_SIGHT = 2  # cells from the click: the player was looking there
POOR_BY = 0.05  # of safety


def missed_proof(
    tiles: Tiles, click: Cell, safe: Collection[Cell], by_numbers: Callable[[Tiles], Collection[Cell]]
) -> tuple[Cell, Pattern]:
    """The safe cell to point out: the easiest beside the click, or else on the board.

    `by_numbers` gives those of the `safe` cells that need no mine total.
    """

    def distance(cell: Cell) -> int:
        return max(abs(cell[0] - click[0]), abs(cell[1] - click[1]))

    cells, finder = sorted(safe, key=distance), PatternFinder(tiles)
    if match := finder.easiest([cell for cell in cells if distance(cell) <= IN_SIGHT]) or finder.easiest(
        cells
    ):
        return match.safe, match.pattern
    if chained := by_numbers(tiles):
        return min(sorted(chained), key=distance), Pattern.CHAIN
    return cells[0], Pattern.MINE_COUNT


def cause_of_loss(record: GameRecord, guesses: list[Guess]) -> Loss | None:
    if record.result is not Result.LOST:
        return None
    if not guesses or guesses[-1].outcome is not Outcome.MINE:
        was_first_click = not record.joined_midway and not record.final.opened.any()
        return Loss.BAD_LUCK if was_first_click else Loss.UNKNOWN
    guess = guesses[-1]
    if record.moves[guess.move].action is Action.CHORD:
        return Loss.WRONG_FLAG
    if guess.safety == 0:
        return Loss.PROVEN_MINE
    if guess.needless:
        return Loss.NEEDLESS_GUESS
    return Loss.POOR_GUESS if _is_poor(guess, record) else Loss.BAD_LUCK


def _is_poor(guess: Guess, record: GameRecord) -> bool:
    """A risk that the solver itself would take is not poor: it gives up safety for what a cell may tell."""
    if guess.dead or guess.best_safety - guess.safety < POOR_BY:
        return False
    advice = advise(guess.position, record.rule, record.strength or Strength.STRONG, compare=False)
    return advice is not None and advice.safety - guess.safety >= POOR_BY
