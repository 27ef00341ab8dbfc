"""A slow and obvious solver that shares no code with sweepbot's. It never uses the mine total."""

from collections.abc import Callable, Sequence
from functools import cache

Cell = tuple[int, int]
Clues = dict[Cell, tuple[frozenset[Cell], int]]  # by number: its undecided cells, and the mines among them
Verdict = dict[Cell, bool]  # whether each is a mine


def clears(rows: Sequence[str], start: Cell) -> bool:
    """Whether opening only proven cells, from `start`, opens every safe one."""
    around = _neighbours(len(rows), len(rows[0]))
    mines = {cell for cell in around if rows[cell[0]][cell[1]] == "*"}
    known: Verdict = {}
    clues: Clues = {}
    verdict = {start: False}
    while verdict:
        for cell, is_mine in verdict.items():
            if is_mine != (cell in mines):
                return False
            known[cell] = is_mine
            for near in around[cell]:
                if near in clues:
                    cells, need = clues.pop(near)
                    if len(cells) > 1:
                        clues[near] = cells - {cell}, need - is_mine
            if not is_mine and (cells := frozenset(near for near in around[cell] if near not in known)):
                shown = len(mines & around[cell])
                clues[cell] = cells, shown - sum(known.get(near, False) for near in around[cell])
        if list(known.values()).count(False) == len(around) - len(mines):
            return True
        verdict = _by_one_number(clues) or _by_two_numbers(clues) or _by_search(clues)
    return False


def safe_cells(rows: Sequence[str]) -> set[Cell]:
    """All that a position's numbers prove safe. Any character but a digit is a covered cell."""
    around = _neighbours(len(rows), len(rows[0]))
    covered = {(row, col) for row, col in around if not rows[row][col].isdigit()}
    clues = {cell: (around[cell] & covered, int(rows[cell[0]][cell[1]])) for cell in around.keys() - covered}
    fit = _fitter(clues)
    return {cell for cells, _ in clues.values() for cell in cells if fit({cell: True}, [cell]) is None}


@cache
def _neighbours(height: int, width: int) -> dict[Cell, frozenset[Cell]]:
    cells = {(row, col) for row in range(height) for col in range(width)}
    steps = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
    return {(r, c): frozenset({(r + down, c + right) for down, right in steps} & cells) for r, c in cells}


def _by_one_number(clues: Clues) -> Verdict:
    return {cell: need > 0 for cells, need in clues.values() if need in (0, len(cells)) for cell in cells}


def _by_two_numbers(clues: Clues) -> Verdict:
    verdict: Verdict = {}
    for cells, need in clues.values():
        for others, other_need in clues.values():
            if not cells.isdisjoint(others) and need - other_need == len(cells - others):
                verdict |= dict.fromkeys(cells - others, True) | dict.fromkeys(others - cells, False)
    return verdict


def _by_search(clues: Clues) -> Verdict:
    """A cell is proven if no way to meet the numbers gives it the other value."""
    fit, possible, verdict = _fitter(clues), set[tuple[Cell, bool]](), {}
    for cell in {cell for cells, _ in clues.values() for cell in cells}:
        for is_mine in False, True:
            if (cell, is_mine) not in possible:
                if way := fit({cell: is_mine}, [cell]):
                    possible.update(way.items())
                else:
                    verdict[cell] = not is_mine
    return verdict


def _fitter(clues: Clues) -> Callable[[Verdict, list[Cell]], Verdict | None]:
    """Its function extends `chosen`, whose newest cells are `fresh`, to meet all numbers linked to them."""
    touching: dict[Cell, list[tuple[frozenset[Cell], int]]] = {}
    for clue in clues.values():
        for cell in clue[0]:
            touching.setdefault(cell, []).append(clue)

    def fit(chosen: Verdict, fresh: list[Cell]) -> Verdict | None:
        for cell in fresh:  # it grows
            for cells, need in touching[cell]:
                free = [each for each in cells if each not in chosen]
                left = need - sum(chosen.get(each, False) for each in cells)
                if not 0 <= left <= len(free):
                    return None
                if left in (0, len(free)):
                    chosen |= dict.fromkeys(free, left > 0)
                    fresh += free
        linked = (each for cell in chosen for cells, _ in touching[cell] for each in cells)
        choice = next((each for each in linked if each not in chosen), None)
        if choice is None:
            return chosen
        return fit(chosen | {choice: False}, [choice]) or fit(chosen | {choice: True}, [choice])

    return fit
