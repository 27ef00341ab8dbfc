"""Why one cell is safe, is a mine or has its chance, in a player's words."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.board.position import Position, cells_of, count_around
from bot.board.rules import Cell, neighbours
from bot.report.words import cells_text, percent
from bot.solver.count.enumeration import ASSUMED_DENSITY
from bot.solver.examination import Examination
from bot.solver.explain.dead_guesses import dead_groups
from bot.solver.explain.mine_count import CountProof, count_proof
from bot.solver.explain.one_cell import Proof, clues_around, prove
from bot.solver.explain.steps import ProofStage, Step
from bot.solver.open_sides import at_open_side, is_in_view
from bot.support.errors import BadInputError
from bot.support.language import _, counting_note, joined, ngettext, sentences

MOST_REASONS = 6


class Why(NamedTuple):
    cell: Cell
    verdict: str  # one sentence
    reasons: list[str]  # each a sentence or two, in the order in which they follow
    clues: set[Cell]  # the numbers that it rests on
    cells: set[Cell]  # the other covered cells that the reasons speak of


def why(examination: Examination, cell: Cell) -> Why:
    """
    >>> from bot.solver.examination import examine
    >>> found = why(examine(Position.from_rows(["121", "..."])), (1, 0))
    >>> found.verdict, sorted(found.clues)
    ('R2C1 is a mine.', [(0, 1), (0, 2)])
    """
    position = examination.position
    if not is_in_view(position, cell):
        problem = _("There is no cell {cell}. The board runs from {first} to {last}.")
        last = position.height - 1, position.width - 1
        raise BadInputError(sentences(problem.format(cell=cell, first=(0, 0), last=last), counting_note()))
    if cell in examination.doubtful:
        verdict = _("{cell} was not read clearly, so nothing rests on it.")
        return Why(cell, verdict.format(cell=cell), [], set(), set())
    if position.shown_mines[cell]:
        return Why(cell, _("{cell} shows a mine.").format(cell=cell), [], set(), set())
    if position.opened[cell]:
        verdict = _("{cell} is already open.").format(cell=cell)
        return Why(cell, verdict, [_need_text(examination, cell)], {cell}, _undecided(examination, cell))
    proof = prove(position, examination.analysis, cell)
    if proof and (examination.analysis.taken_as_whole or not proof.assumed):
        return _why_certain(examination, cell, proof)
    return _why_uncertain(examination, cell, proof)


def step_text(position: Position, step: Step, letters: Mapping[Cell, str] | None = None) -> str:
    """One step of a proof."""
    clues = list(step.equations)
    text: str
    if step.stage is ProofStage.SINGLE:
        text = (
            _("The {number} at {clue} already has all its mines.")
            if step.safe
            else _("The {number} at {clue} needs every covered cell that it has left.")
        ).format(number=position.tiles[clues[0]], clue=clues[0])
    elif step.stage is ProofStage.SUBTRACTION:
        text = _subtraction_text(position, step)
    elif step.stage is ProofStage.TOTAL:
        return sentences(*count_reasons(position, step)[0])
    elif step.stage is ProofStage.UNTRACED:
        text = _("Every way to place the mines agrees, but the position is too tangled for a short proof.")
    else:
        text = _("Every way to place mines that fits the numbers at {clues} agrees.")
        text = text.format(clues=cells_text(clues))
    return sentences(text, verdict_text(step, letters or {}))


def count_reasons(position: Position, step: Step, cell: Cell | None = None) -> tuple[list[str], list[Cell]]:
    """A proof from the mine total, of one cell or of all, and the numbers that it names."""
    undecided, mines = step.undecided, position.mines
    assert undecided
    assert mines is not None
    opening = (
        _("Count the mines: {proven} of the {mines} are proven, which leaves {left} for {cells} cells.")
        if undecided.mines < mines
        else _("Count the mines: there are {mines} in all, for {cells} cells.")
    ).format(proven=mines - undecided.mines, mines=mines, left=undecided.mines, cells=len(undecided.cells))
    proof = count_proof(undecided, cell)
    if proof is None:
        text = _("Every way to place just that many that fits the numbers at {clues} agrees.")
        clues = list(step.equations)
        return [opening, sentences(text.format(clues=cells_text(clues)), verdict_text(step, {}))], clues
    others = [cell] if cell and cell in proof.others else proof.others
    all_taken = proof.mines == undecided.mines
    direct = step._replace(safe=others if all_taken else [], mined=[] if all_taken else others)
    reasons: list[str] = [opening, sentences(_sum_text(proof, undecided.mines), verdict_text(direct, {}))]
    safe, mined = (
        [each for each in cells if each not in others and cell in (None, each)]
        for cells in (step.safe, step.mined)
    )
    if safe or mined:
        rest = verdict_text(step._replace(safe=safe, mined=mined), {})
        reasons.append(sentences(_("The numbers then settle more."), rest))
    return reasons, proof.clues


def _sum_text(proof: CountProof, left: int) -> str:
    text: str
    if not proof.clues:
        text = _("So each of them is a mine.") if left else _("So each of them is safe.")
    elif proof.mines == left:
        text = ngettext(
            "The number at {clues} needs {need} more, which is all that are left, "
            "so every other cell is safe.",
            "The numbers at {clues} share no cell and need {need} more, which is all that are left, "
            "so every other cell is safe.",
            len(proof.clues),
        )
    else:
        text = ngettext(
            "The number at {clues} takes only {need} more, so the rest fill every other cell.",
            "The numbers at {clues} take only {need} more, so the rest fill every other cell.",
            len(proof.clues),
        )
    return text.format(clues=cells_text(proof.clues), need=proof.mines)


def last_steps(reasons: list[str]) -> list[str]:
    """A long proof, cut to its end."""
    if len(reasons) <= MOST_REASONS:
        return reasons
    kept = reasons[1 - MOST_REASONS :]
    return [_("Steps left out before these: {count}.").format(count=len(reasons) - len(kept)), *kept]


def verdict_text(step: Step, letters: Mapping[Cell, str]) -> str:
    """What a step proves. A cell that has a letter gets it in front."""
    safe, mined = (
        cells_text([joined((letters[cell], cell), ":") if cell in letters else cell for cell in cells])
        for cells in (step.safe, step.mined)
    )
    return sentences(
        safe and _("Safe: {cells}.").format(cells=safe),
        mined and ngettext("Mine: {cells}.", "Mines: {cells}.", len(step.mined)).format(cells=mined),
    )


def _subtraction_text(position: Position, step: Step) -> str:
    (clue, more), (other, fewer) = step.equations.items()
    if more.right_side == fewer.right_side:
        text = _(
            "The {number} at {clue} can only get its mines from cells that the {other_number} at {other} "
            "touches too, and that gives the {other_number} all that it needs."
        )
    else:
        text = _(
            "The {number} at {clue} still needs {need}, and the cells that it shares with the {other_number} "
            "at {other} hold at most {most}. So its other cells are mines, "
            "and the shared ones give the {other_number} all that it needs."
        )
    numbers = {"number": position.tiles[clue], "other_number": position.tiles[other]}
    return text.format(clue=clue, other=other, need=more.right_side, most=fewer.right_side, **numbers)


def _why_certain(examination: Examination, cell: Cell, proof: Proof) -> Why:
    position, last = examination.position, proof.steps[-1]
    if last.undecided:
        counted, clues = count_reasons(position, last, cell)
        touched = {each for clue in clues for each in last.undecided.equations[clue].terms}
        return Why(cell, _certain_text(position, cell, proof), counted, set(clues), touched - {cell})
    reasons = [step_text(position, step) for step in proof.steps]
    cells = {each for step in proof.steps for each in step.safe + step.mined}
    cells |= {each for step in proof.steps for equation in step.equations.values() for each in equation.terms}
    if any(not is_in_view(position, each) for step in proof.steps for each in step.safe + step.mined):
        reasons.append(_("A row or column that is not on the board lies just beyond an open side."))
    in_view = {each for each in cells if is_in_view(position, each)}
    return Why(cell, _certain_text(position, cell, proof), reasons, set(proof.clues), in_view - {cell})


def _certain_text(position: Position, cell: Cell, proof: Proof) -> str:
    if not proof.assumed:
        text = _("{cell} is a mine.") if proof.is_mine else _("{cell} is safe.")
    elif not position.open_sides:
        text = (
            _("{cell} is a mine if the mine total is {mines}.")
            if proof.is_mine
            else _("{cell} is safe if the mine total is {mines}.")
        )
    elif not any(step.stage in (ProofStage.TOTAL, ProofStage.UNTRACED) for step in proof.steps):
        text = (
            _("{cell} is a mine if this is the whole board.")
            if proof.is_mine
            else _("{cell} is safe if this is the whole board.")
        )
    elif proof.is_mine:
        text = _("{cell} is a mine if this is the whole board and its mine total is {mines}.")
    else:
        text = _("{cell} is safe if this is the whole board and its mine total is {mines}.")
    return text.format(cell=cell, mines=position.mines)


def _why_uncertain(examination: Examination, cell: Cell, if_whole: Proof | None) -> Why:
    position, analysis = examination.position, examination.analysis
    verdict = _("{cell} has a {chance} chance of being a mine.")
    clues = clues_around(position, cell)
    clue_by_cells = {
        frozenset(_undecided(examination, clue)): clue for clue in clues
    }  # alike ones are told once
    reasons = [_need_text(examination, clue) for clue in clue_by_cells.values()]
    cells = set[Cell]().union(*clue_by_cells)
    if clues:
        reasons.append(_("The chance is the share of all ways to place the mines that put one here."))
    reasons += _total_texts(examination, touches_clue=bool(clues))
    for group in dead_groups(position) if clues else []:
        if cell in group:
            reasons.append(dead_group_text(sorted(group)))
            cells |= group
    if if_whole:
        reasons.append(_certain_text(position, cell, if_whole))
    verdict = verdict.format(cell=cell, chance=percent(analysis.probability.item(cell)))
    return Why(cell, verdict, reasons, set(clues), cells - {cell})


def dead_group_text(group: list[Cell]) -> str:
    return _(
        "A true 50/50: the mines in {cells} can lie in two ways, and no other click will tell which."
    ).format(cells=cells_text(group))


def _total_texts(examination: Examination, touches_clue: bool) -> Iterator[str]:
    position, analysis = examination.position, examination.analysis
    if not touches_clue:
        yield _("No number touches it.")
    if position.mines is None or not analysis.taken_as_whole:
        yield _("With no mine total to go by, {share} of all cells are taken to be mines.").format(
            share=percent(ASSUMED_DENSITY, 0)
        )
    elif not touches_clue:
        inside = cells_of(~position.opened & ~position.shown_mines & (count_around(position.opened) == 0))
        yield _("The mines that the numbers leave over are spread evenly. Cells like it: {count}.").format(
            count=len(inside)
        )


def _undecided(examination: Examination, clue: Cell) -> set[Cell]:
    risk = examination.analysis.probability
    return {near for near in neighbours(clue, *risk.shape) if 0 < risk[near] < 1}


def _need_text(examination: Examination, clue: Cell) -> str:
    position, risk = examination.position, examination.analysis.probability
    number, cells = position.tiles.item(clue), _undecided(examination, clue)
    need = number - sum(risk.item(near) == 1 for near in neighbours(clue, *risk.shape))
    if not need:
        text = _("The {number} at {clue} already has all its mines.")
    elif at_open_side(position)[clue]:
        text = _("The {number} at {clue} still needs {need}, which may lie beyond the open side.")
    else:
        text = _("The {number} at {clue} still needs {need} among {cells}.")
    return text.format(number=number, clue=clue, need=need, cells=cells_text(sorted(cells)))
