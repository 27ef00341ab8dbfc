"""Single clues: what one number proves alone. The field lists the clues that are ready for it."""

from bot.solver.field import Field, settle
from bot.support.compiling.kernels import as_int, count_bits, kernel, lowest_bit


@kernel
def apply_single_clues(field: Field) -> bool:
    """Settle around each clue that needs no mines, or all its cells. False if a clue cannot be met."""
    while field.decisive_count:
        field.decisive_count -= 1
        clue = field.decisive[field.decisive_count]
        need, around = field.need[clue], as_int(field.unknown_around[clue])
        if need < 0 or need > count_bits(around):
            return False
        while around:
            settle(field, clue + field.steps[lowest_bit(around)], need > 0)
            around &= around - 1
    return True
