"""An explanation in words, with a letter for each cell of its equations."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase

from rich.text import Text

from bot.board.position import Position, cells_of
from bot.board.rules import Cell
from bot.render.text import Label, board_text
from bot.render.words import cells_text
from bot.solver.explain.steps import Equation, ProofStage, Step

MOST_EQUATIONS = 16  # a step with more only names its clues
_ALPHABET = ascii_uppercase.replace("I", "").replace("O", "")  # too like 1 and 0

Letters = Mapping[Cell, str]

_HEADINGS = {
    ProofStage.SUBTRACTION: "Subtraction. Cells that only the first clue touches make up the difference:",
    ProofStage.RREF: "RREF. Each letter is 0 or 1:",
    ProofStage.ENUMERATION: "Enumeration. RREF is stuck, but all layouts that fit these clues agree:",
    ProofStage.TOTAL: "The mine total is needed. All layouts of {mines} mines agree:",
    ProofStage.UNTRACED: "Proven by enumeration, in a position too tangled to trace each cell's clues:",
}


def letter_cells(steps: Sequence[Step]) -> dict[Cell, str]:
    """A, B, ... Z, AA, AB, ... in reading order."""
    equations = [each for step in steps if shows_equations(step) for each in step.equations.values()]
    names = ("".join(name) for length in count(1) for name in product(_ALPHABET, repeat=length))
    return dict(zip(sorted({cell for equation in equations for cell in equation.terms}), names, strict=False))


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
            (clue,) = step.equations
            why = "has all its mines" if step.safe else "needs every cell it has left"
            yield f"{number:>3}. Single clue: {_clue_text(position, clue)} {why}. {_verdict(step, letters)}"
        else:
            yield f"{number:>3}. {_HEADINGS[step.stage].format(mines=position.mines)}"
            yield from (
                f"     {line}" for line in [*_workings(position, step, letters), _verdict(step, letters)]
            )


def _workings(position: Position, step: Step, letters: Letters) -> Iterator[str]:
    if not shows_equations(step):
        yield f"  from the clues at {cells_text(step.equations)}"
        return
    texts = {clue: equation_text(equation, letters) for clue, equation in step.equations.items()}
    width = max(map(len, texts.values()), default=0)
    for clue, text in texts.items():
        found = position.tiles.item(clue) - step.equations[clue].right_side
        less = f", less {found} proven" if found else ""
        yield f"  {text:>{width}}    {_clue_text(position, clue)}{less}"
    for row in step.reduced:
        yield f"Reduced row: {equation_text(row, letters)}, which can be met in one way only."


def _clue_text(position: Position, clue: Cell) -> str:
    return f"the {position.tiles[clue]} at {clue}"


def _verdict(step: Step, letters: Letters) -> str:
    def named(cells: list[Cell]) -> str:
        return " ".join(f"{letters.get(cell, '')}{cell}" for cell in cells)

    return " ".join(
        f"{kind}: {named(cells)}." for kind, cells in (("Safe", step.safe), ("Mine", step.mined)) if cells
    )
