"""The order of deduction, cheapest stage first. Every proof about a position comes through here."""

from bot.solver.count.enumeration import Count, count_layouts, settle_certain
from bot.solver.deduce.rref import Matrix, apply_rref
from bot.solver.deduce.single_clues import apply_single_clues
from bot.solver.field import Field
from bot.support.compiling.kernels import kernel


@kernel
def deduce(field: Field, matrix: Matrix, count: Count, until_safe: bool) -> bool:
    """Settle all that can be proven, or stop `until_safe` at a safe cell. False if no layout fits.

    An exact count leaves nothing to prove. After any other, what was settled may let each stage get further.
    """
    while apply_single_clues(field):
        if until_safe and field.safe_count:
            return True
        if not (apply_rref(field, matrix) and apply_single_clues(field)):
            return False
        if until_safe and field.safe_count:
            return True
        if not count_layouts(field, count):
            return False
        if not settle_certain(field, count) or count.exact:
            return True
    return False
