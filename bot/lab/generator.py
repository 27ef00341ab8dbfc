"""Boards that can be cleared from their start cell with no guess."""

import hashlib
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from numbers import Integral

from bot.board.layout import Layout
from bot.board.measures import measure
from bot.board.rules import BoardSpec, Cell, Choice, neighbours
from bot.lab.no_guess import NOT_FOUND, Dealer, find_board, set_up
from bot.lab.study_rules import Deduction
from bot.solver.count.enumeration import Count
from bot.solver.deduce.rref import Matrix
from bot.solver.field import NO_TOTAL, as_grid
from bot.support.compiling.kernels import compiled_if_slow
from bot.support.errors import BadInputError
from bot.support.language import _

# A unit of work takes about two nanoseconds. A board smaller than expert gets its share of each limit.
_EXPERT_CELLS = 480
_GLANCE_WORK = 10_000_000  # even drawing is hopeless if this gets no board half cleared
_TRIAL_WORK, _TRIAL_BOARDS = 250_000_000, 2  # it is used if it finds so many with so much
_MOST_WORK = 800_000_000  # for one board by one method
_STAGES = list(Deduction)


class DealMethod(Choice):
    EVEN = "even"  # each board that qualifies is as likely as any other
    REPAIRED = "repaired"


@dataclass(frozen=True)
class GeneratedBoard:
    layout: Layout
    start: Cell  # always a 0
    needs: Deduction  # the first of the study's stages that clears it
    method: DealMethod

    @property
    def rows(self) -> list[str]:
        return self.layout.rows

    @property
    def bbbv(self) -> int:
        return measure(self.layout).bbbv


@dataclass(frozen=True)
class BoardRequest:
    spec: BoardSpec
    start: Cell
    deduce: Deduction = Deduction.COMPLETE  # this stage clears the board
    needs: Deduction = Deduction.SINGLE  # and none before this one does
    use_total: bool = False

    def __post_init__(self) -> None:
        spec, (row, col) = self.spec, self.start
        if not (0 <= row < spec.height and 0 <= col < spec.width):
            problem = _("The start is not on the board. Give from 0,0 to {last_row},{last_col}.")
            raise BadInputError(problem.format(last_row=spec.height - 1, last_col=spec.width - 1))
        most = spec.cells - 1 - len(list(neighbours(self.start, spec.height, spec.width)))
        if spec.mines > most:
            problem = _("{mines} mines leave no room for an opening at the start. Give at most {most}.")
            raise BadInputError(problem.format(mines=spec.mines, most=most))
        if _STAGES.index(self.needs) > _STAGES.index(self.deduce):
            problem = _("A board cannot need {needs} if {deduce} must clear it. Change one of the two.")
            raise BadInputError(problem.format(needs=self.needs, deduce=self.deduce))

    @classmethod
    def of(
        cls, spec: BoardSpec, start: Cell | None, deduce: str | None, needs: str | None, use_total: bool
    ) -> "BoardRequest":
        """`needs` without `deduce` asks for that very stage."""
        hardest = Deduction(deduce or needs or Deduction.COMPLETE)
        # A board file has no room for a start. This one is found without counting, and `play` begins there.
        corner = spec.height - 1, spec.width - 1
        return cls(spec, start or corner, hardest, Deduction(needs or Deduction.SINGLE), use_total)


@compiled_if_slow
def generate(
    width: int,
    height: int,
    mines: int,
    start: Cell | None = None,
    seed: int | None = None,
    *,
    deduce: str | None = None,
    needs: str | None = None,
    use_total: bool = False,
) -> GeneratedBoard:
    """A board that needs no guess after a first click on `start`, by default the bottom right corner.

    >>> board = generate(9, 9, 10, start=(4, 4), seed=1)
    >>> "".join(board.rows).count("*"), board.start, board.method.value
    (10, (4, 4), 'even')
    """
    is_cell = isinstance(start, tuple | list) and len(start) == 2
    numbers = [mines, 0 if seed is None else seed, *(start if start and is_cell else ())]
    if not (is_cell or start is None) or not all(isinstance(each, Integral) for each in numbers):
        raise BadInputError(_("Give whole numbers for the mines and the seed, and (row, col) for the start."))
    cell = (int(start[0]), int(start[1])) if start else None
    request = BoardRequest.of(BoardSpec(width, height, mines), cell, deduce, needs, use_total)
    return next(boards(request, seed))


def boards(request: BoardRequest, seed: int | None = None) -> Iterator[GeneratedBoard]:
    """Without end. Each depends only on the request, the seed and its place."""
    seed = secrets.randbits(64) if seed is None else int(seed)
    methods = list(DealMethod) if _is_even_quick(request) else [DealMethod.REPAIRED]
    for place in count():
        for method in methods:
            dealer = _dealer(request, f"{seed} {place}", _MOST_WORK)
            if (stage := _find(dealer, method)) != NOT_FOUND:
                layout = Layout(as_grid(dealer.covered, dealer.mined))
                yield GeneratedBoard(layout, request.start, _STAGES[stage], method)
                break
        else:
            raise _none_found(request)


def warm_up() -> None:
    generate(4, 4, 1, seed=0)


@lru_cache(maxsize=1024)
def _is_even_quick(request: BoardRequest) -> bool:
    dealer = _dealer(request, "trial", _GLANCE_WORK)
    dealer.fewest_left = safe_cells = request.spec.cells - request.spec.mines
    _find(dealer, DealMethod.EVEN)
    if dealer.fewest_left > safe_cells / 2:
        return False
    dealer.work_left = _share_of(_TRIAL_WORK, request.spec)
    return all(_find(dealer, DealMethod.EVEN) != NOT_FOUND for _board in range(_TRIAL_BOARDS))


def _dealer(request: BoardRequest, seed: str, work: int) -> Dealer:
    dealer, spec = Dealer.scratch(), request.spec
    total = spec.mines if request.use_total else NO_TOTAL
    set_up(dealer, int(spec.width), int(spec.height), int(total), *request.start)
    dealer.mines, dealer.work_left = spec.mines, _share_of(work, spec)
    dealer.least, dealer.most = _STAGES.index(request.needs), _STAGES.index(request.deduce)
    dealer.random = int.from_bytes(hashlib.sha256(seed.encode()).digest()[:8], signed=True)
    return dealer


def _share_of(work: int, spec: BoardSpec) -> int:
    return work * min(spec.cells, _EXPERT_CELLS) // _EXPERT_CELLS


def _find(dealer: Dealer, method: DealMethod) -> int:
    return find_board(dealer, Matrix.scratch(), Count.scratch(), method is DealMethod.REPAIRED)


def _none_found(request: BoardRequest) -> BadInputError:
    if request.needs is Deduction.SINGLE:
        problem = _("No {board} board that needs no guess was found. Ask for fewer mines.")
    else:
        problem = _(
            "No {board} board that needs {needs} was found. Ask for another stage, size or mine total."
        )
    return BadInputError(problem.format(board=request.spec, needs=request.needs))
