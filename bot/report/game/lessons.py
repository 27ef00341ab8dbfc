"""What each guess of a game teaches: the words, and the cells that they speak of."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.board.patterns import Pattern, PatternFinder, PatternMatch
from bot.board.position import Position, Tile
from bot.board.record import Action
from bot.board.rules import Cell, Strength, neighbours
from bot.games.review.causes import given_away_by_choice
from bot.games.review.reviewed_game import Guess, GuessKind, Loss, ReviewedGame
from bot.report.drawing import board_text as terminal
from bot.report.drawing.board_text import Label
from bot.report.drawing.marks import GREEN, LIT, MINED, PURPLE, RED, SAFE, YELLOW, Colour, Mark
from bot.report.game.summary import cost_text, guess_text
from bot.report.words import cells_text, percent
from bot.solver.analysis import analyze
from bot.solver.explain.one_cell import prove
from bot.solver.moves import advise
from bot.support.language import _, counting_note, sentences

KEY = _("? is the guess, and green the better cell. Ringed numbers prove it, with the mines that are marked.")
TEXT_KEY = sentences(
    counting_note(),
    _("[ ] the guess, S the safe cell, 1' a number that proves it, M a known mine, B the best guess."),
)

_BY_PATTERN = {
    Pattern.SINGLE: _("The number at {numbers} already has all its mines, so {cell} is safe."),
    Pattern.ONE_ONE: _(
        "The 1-1 pattern at {numbers}: the cells that the two share hold the mine of both, so {cell} is safe."
    ),
    Pattern.ONE_TWO: _(
        "The 1-2 pattern at {numbers}: the cells that the two share hold only one mine, so the 2's other "
        "cell is a mine. That leaves none for {cell}."
    ),
    Pattern.ONE_TWO_ONE: _(
        "The 1-2-1 pattern at {numbers}: the 2 has one mine beside each 1. That leaves none for {cell}."
    ),
    Pattern.REDUCTION: _(
        "A reduction at {numbers}: take off the mines that are known, and {shown} becomes the {needs} "
        "pattern. That leaves no mine for {cell}."
    ),
    Pattern.PAIR: _(
        "The numbers at {numbers} can both be met in only one way outside the cells that they share. "
        "That leaves no mine for {cell}."
    ),
    Pattern.CHAIN: _("The numbers at {numbers} cannot all be met with a mine at {cell}."),
    Pattern.MINE_COUNT: _(
        "The mine count: with a mine at {cell}, the numbers could not be met by exactly {mines} mines."
    ),
}


class Lesson(NamedTuple):
    guess: Guess  # with the position, the cell, and the index of the move
    title: str
    text: str  # may be empty
    better: Cell | None  # the cell that was safe, or the best guess
    numbers: list[Cell]  # those that prove it safe
    mines: list[Cell]  # those that the proof takes as known
    pattern: Pattern | None  # of a needless guess
    given_away: float = 0.0  # the share of the chance of winning

    def marks(self) -> dict[Cell, Mark]:
        """For `paint`. `KEY` explains them."""
        shown = dict.fromkeys(self.numbers, LIT) | dict.fromkeys(self.mines, MINED)
        if self.better:
            shown[self.better] = SAFE if self.guess.needless else Mark(tint=GREEN)
        colour = guess_colour(self.guess)
        return shown | {self.guess.cell: Mark(colour, colour, "?")}

    def labels(self) -> dict[Cell, Label]:
        """For `board_text`. `TEXT_KEY` explains them."""
        labels = terminal.clue_labels(self.guess.position, self.numbers)
        if self.better:
            labels[self.better] = terminal.SAFE if self.guess.needless else Label("B", terminal.SAFE.style)
        return dict.fromkeys(self.mines, terminal.MINED) | labels

    def fields(self) -> dict[str, object]:
        """Its entry under `--json`."""
        fields = {
            name: getattr(self, name)
            for name in ("text", "better", "numbers", "mines", "pattern", "given_away")
        }
        return {"move": self.guess.move, "cell": self.guess.cell} | fields


def guess_colour(guess: Guess) -> Colour:
    return RED if guess.needless else PURPLE if guess.dead else YELLOW


def lessons(game: ReviewedGame) -> list[Lesson]:
    return [lesson(game, index) for index in range(len(game.guesses))]


def lesson(game: ReviewedGame, index: int) -> Lesson:
    """For the guess with this index. It takes some milliseconds, and up to a second for a long proof."""
    guess = game.guesses[index]
    blank = Lesson(guess, guess_text(index + 1, guess), "", None, [], [], None)
    if guess.needless:
        taught, cost = _missed_proof(blank), guess.given_away
    else:
        taught = blank if guess.kind is GuessKind.EARLY else _best_guess(blank, game)
        cost = given_away_by_choice(guess, game.record, game.layout)
        if cost and guess.kind is GuessKind.EARLY:
            taught = taught._replace(text=_("Playing on would have left a clearly safer guess in this area."))
    move, is_last = game.record.moves[guess.move], index == len(game.guesses) - 1
    text = sentences(
        _("It was opened by a chord on {cell}.").format(cell=move.cell)
        if move.action is Action.CHORD
        else None,
        taught.text,
        _wrong_flags(game, guess) if is_last else None,
        cost_text(cost),
    )
    return taught._replace(text=text, given_away=cost)


def _missed_proof(blank: Lesson) -> Lesson:
    guess = blank.guess
    blank = blank._replace(pattern=guess.pattern)
    if guess.safety == 0:
        numbers = _proving_numbers(guess.position, guess.cell)
        by_numbers = _("It had to be a mine, by the numbers at {numbers}.").format(
            numbers=cells_text(numbers)
        )
        return blank._replace(text=by_numbers if numbers else "", numbers=numbers)
    taught = _safe_cell(blank)
    if guess.pattern is Pattern.MINE_COUNT and taught.pattern is not Pattern.MINE_COUNT:
        return blank._replace(text=_("With the rest of the board cleared, the mine count would have told."))
    return taught


def _safe_cell(blank: Lesson) -> Lesson:
    position, cell = blank.guess.position, blank.guess.best_cell
    finder = PatternFinder(position.tiles)
    if match := finder.easiest([cell]):
        numbers, mines = finder.all_numbers(match), finder.plain_mines(match)
        pattern, text = match.pattern, _match_text(position, match, mines, numbers)
    else:
        numbers, mines = _proving_numbers(position, cell), []
        pattern = Pattern.CHAIN if cell in analyze(position.with_mines(None)).safe else Pattern.MINE_COUNT
        text = _BY_PATTERN[pattern].format(numbers=cells_text(numbers), cell=cell, mines=position.mines)
    return blank._replace(text=text, better=cell, numbers=numbers, mines=mines, pattern=pattern)


def _match_text(position: Position, match: PatternMatch, mines: list[Cell], numbers: list[Cell]) -> str:
    showing = [cell for cell in numbers if cell not in (*match.numbers, match.finisher)]
    known = _("Known mines: {mines}, shown by the numbers at {numbers}.")
    return sentences(
        known.format(mines=cells_text(mines), numbers=cells_text(showing)) if mines else None,
        _BY_PATTERN[match.pattern].format(
            numbers=cells_text(match.numbers),
            cell=match.safe,
            shown=_dashed([position.tiles.item(cell) for cell in match.numbers]),
            needs=_dashed(match.needs),
        ),
        match.finisher and _("The number at {cell} then has all its mines.").format(cell=match.finisher),
    )


def _best_guess(blank: Lesson, game: ReviewedGame) -> Lesson:
    """The solver's choice, which may give up some safety for what the cell can tell."""
    guess, record = blank.guess, game.record
    advice = advise(guess.position, record.rule, record.strength or Strength.STRONG, compare=False)
    if guess.dead or advice is None or not advice.guess:
        return blank
    if advice.cell == guess.cell:
        despite = _("It was the best guess all the same, for what it could reveal.")
        return blank._replace(
            text=_("This was the best guess.") if guess.best_cell == guess.cell else despite
        )
    cost = 100 * (advice.safety - guess.safety)
    if cost >= 0.05:
        text = _("The best guess was {cell}, {chance} safe. This choice cost {cost:.1f} points of safety.")
    else:
        text = _("sweepbot would have guessed {cell}, {chance} safe. This choice cost no safety.")
    return blank._replace(
        text=text.format(cell=advice.cell, chance=percent(advice.safety), cost=cost), better=advice.cell
    )


def _wrong_flags(game: ReviewedGame, guess: Guess) -> str | None:
    """Those that the last click trusted."""
    if game.loss is Loss.WRONG_FLAG:
        tiles = game.record.final.tiles
        around = neighbours(game.record.moves[guess.move].cell, *tiles.shape)
        wrong = [cell for cell in around if tiles[cell] == Tile.WRONG_FLAG]
        return _("Flagged, but no mine: {cells}.").format(cells=cells_text(wrong)) if wrong else None
    return None


def _proving_numbers(position: Position, cell: Cell) -> list[Cell]:
    proof = prove(position, analyze(position), cell)
    return proof.clues if proof else []


def _dashed(numbers: Sequence[int]) -> str:
    return "-".join(map(str, numbers))
