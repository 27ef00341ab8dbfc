"""Why one cell is safe, is a mine or has its chance, by the few numbers that matter to it."""

from dataclasses import dataclass

from bot.board.position import Position, cells_of, count_around
from bot.board.rules import Cell, neighbours
from bot.solver.analysis import Analysis
from bot.solver.explain.some_clues import ClueTrials, fewest
from bot.solver.explain.steps import ProofStage, Step, steps_from
from bot.solver.open_sides import Padded, as_whole

_MAX_WORK = 20_000_000  # past it the proof is right, but not the shortest


@dataclass(frozen=True)
class Proof:
    """Steps that each rest on those before. The last one proves the cell."""

    steps: list[Step]
    is_mine: bool
    assumed: bool  # it needs an assumed total, or the open sides to be true edges

    @property
    def clues(self) -> list[Cell]:
        return sorted({clue for step in self.steps for clue in step.equations})


def prove(position: Position, analysis: Analysis, cell: Cell) -> Proof | None:
    """None if the cell is not certain, even by assumption.

    >>> from bot.solver.analysis import analyze
    >>> position = Position.from_rows(["11100", "....."]).with_open_sides(["right"])
    >>> proof = prove(position, analyze(position), (1, 2))
    >>> proof.is_mine, proof.clues
    (False, [(0, 3)])
    """
    assumed = cell in analysis.safe_if_assumed or cell in analysis.mined_if_assumed
    if not (assumed or cell in analysis.safe or cell in analysis.mined):
        return None
    is_mine = cell in analysis.mined or cell in analysis.mined_if_assumed
    position = position.with_doubts_covered().with_mines(analysis.total)
    if assumed:
        position = as_whole(position).with_mines(position.mines)
    elif not position.total.is_seen:
        position = position.with_mines(None)
    steps = []
    for step in steps_from(position, _fewest_clues(position, cell)):
        steps.append(step)
        if cell in step.safe or cell in step.mined:
            return Proof(_needed_for(cell, steps), is_mine, assumed)
    untraced = Step(ProofStage.UNTRACED, [] if is_mine else [cell], [cell] if is_mine else [], {}, [])
    return Proof([untraced], is_mine, assumed)


def clues_around(position: Position, cell: Cell) -> list[Cell]:
    opened = position.opened
    return [near for near in neighbours(cell, position.height, position.width) if opened[near]]


def _fewest_clues(position: Position, cell: Cell) -> list[Cell]:
    """Those that prove the cell by the simplest means. The furthest clues are left out first."""
    padded = Padded(position)
    (row, col), opened = padded.shifted(cell), padded.position.opened
    clues = cells_of(opened & (count_around(~opened) > 0))
    clues.sort(key=lambda clue: (clue[0] - row) ** 2 + (clue[1] - col) ** 2, reverse=True)
    trials = ClueTrials(padded.position.with_mines(None))
    means = trials.prove_singly, trials.prove_in_pairs, trials.prove_by_counting
    # A proof from the total keeps them all, as it starts from every mine that they prove.
    if proves := next((each for each in means if each(clues, (row, col))), None):
        clues = fewest(clues, lambda kept: proves(kept, (row, col)), lambda: trials.work > _MAX_WORK)
    return list(map(padded.original, clues))


def _needed_for(cell: Cell, steps: list[Step]) -> list[Step]:
    """Going backwards, keep of each step the cells that a later step's clues touch."""
    kept, needed = list[Step](), {cell}
    for step in reversed(steps):
        uses_all = any(later.stage is ProofStage.TOTAL for later in kept)
        safe, mined = (
            [each for each in cells if uses_all or each in needed] for cells in (step.safe, step.mined)
        )
        if safe or mined:
            kept.append(step._replace(safe=safe, mined=mined))
            needed |= {
                (r + down, c + right)
                for r, c in step.equations
                for down in (-1, 0, 1)
                for right in (-1, 0, 1)
            }
    return kept[::-1]
