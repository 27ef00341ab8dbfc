"""An explanation in words, with a letter for each cell of its equations."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase

from rich.text import Text

from bot.board.position import Position, cells_of
from bot.board.rules import Cell
from bot.report.analysis.why import MOST_REASONS, count_reasons, step_text, verdict_text
from bot.report.drawing.board_text import Label, board_text
from bot.report.words import cells_text
from bot.solver.explain.contradictions import clue_text
from bot.solver.explain.steps import Equation, ProofStage, Step
from bot.support.language import _, ngettext

MOST_EQUATIONS = 16  # a step with more only names its clues
_ALPHABET = ascii_uppercase.replace("I", "").replace("O", "")  # too like 1 and 0

Letters = Mapping[Cell, str]

_HEADINGS = {
    ProofStage.SUBTRACTION: _(
        "Subtraction. Cells that only the first number touches make up the difference:"
    ),
    ProofStage.RREF: _("RREF: solving the numbers together, as equations. Each letter is 0 or 1:"),
    ProofStage.ENUMERATION: _("Enumeration. Every way to place mines that fits these numbers agrees:"),
    ProofStage.UNTRACED: _("Proven by enumeration, in a position too tangled to trace each cell's numbers:"),
}


def worth_telling(position: Position, steps: Sequence[Step]) -> list[Step]:
    """Not those that only bear out flags, nor a long way to a count that alone finds safe cells."""
    if len(steps) <= MOST_REASONS:
        return list(steps)
    if steps[-1].undecided and not any(step.safe for step in steps[:-1]):
        return [steps[-1]]
    flags = set(cells_of(position.flagged))
    return [step for step in steps if step.safe or not flags.issuperset(step.mined)]


def lettered_cells(steps: Iterable[Step]) -> list[Cell]:
    equations = [each for step in steps if shows_equations(step) for each in step.equations.values()]
    return sorted({cell for equation in equations for cell in equation.terms})


def letter_cells(cells: Iterable[Cell]) -> dict[Cell, str]:
    """A, B, ... Z, AA, AB, ... A cell that comes again keeps its first letter."""
    names = ("".join(name) for length in count(1) for name in product(_ALPHABET, repeat=length))
    return dict(zip(dict.fromkeys(cells), names, strict=False))


def shows_equations(step: Step) -> bool:
    return step.stage is not ProofStage.SINGLE and len(step.equations) <= MOST_EQUATIONS


def equation_text(equation: Equation, letters: Letters) -> str:
    """
    >>> equation_text(Equation({(0, 0): 1, (0, 1): -2}, -2), {(0, 0): "A", (0, 1): "B"})
    'A - 2B = -2'
    """
    terms = [
        f"{'+' if value > 0 else '-'} {abs(value) if abs(value) > 1 else ''}{letters[cell]}"
        for cell, value in equation.terms.items()
    ]
    return f"{' '.join(terms).removeprefix('+ ')} = {equation.right_side}"


def lettered_board(position: Position, steps: Sequence[Step], letters: Letters) -> Text:
    """Flags would pass for letters, so proven mines show as * and the other covered cells as dots."""
    labels = dict.fromkeys(cells_of(position.flagged), Label("."))
    labels |= {cell: Label("*") for step in steps for cell in step.mined}
    labels |= {cell: Label(letter, "bold black on cyan") for cell, letter in letters.items()}
    return board_text(position, labels)


def step_lines(position: Position, steps: Sequence[Step], letters: Letters) -> Iterator[str]:
    for number, step in enumerate(steps, 1):
        if step.stage is ProofStage.SINGLE:
            yield f"{number:>3}. {step_text(position, step, letters)}"
        elif step.stage is ProofStage.TOTAL:
            first, *rest = count_reasons(position, step)[0]
            yield from [f"{number:>3}. {first}", *(f"     {line}" for line in rest)]
        else:
            yield f"{number:>3}. {_HEADINGS[step.stage]}"
            yield from (
                f"     {line}" for line in [*_workings(position, step, letters), verdict_text(step, letters)]
            )


def _workings(position: Position, step: Step, letters: Letters) -> Iterator[str]:
    if not shows_equations(step):
        yield "  " + _("The numbers used: {cells}").format(cells=cells_text(step.equations))
        return
    texts = {clue: equation_text(equation, letters) for clue, equation in step.equations.items()}
    width = max(map(len, texts.values()), default=0)
    for clue, text in texts.items():
        found = position.tiles.item(clue) - step.equations[clue].right_side
        source = clue_text(position, clue)
        if found:
            source = ngettext(
                "the {number} at {clue}, less {count} proven mine",
                "the {number} at {clue}, less {count} proven mines",
                found,
            ).format(number=position.tiles[clue], clue=clue, count=found)
        yield f"  {text:>{width}}    {source}"
    for row in step.reduced:
        yield _("Together they give {equation}, which can be met in one way only.").format(
            equation=equation_text(row, letters)
        )
