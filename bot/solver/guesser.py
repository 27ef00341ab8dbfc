"""The strengths, and the working memory that a guess is chosen in."""

from enum import IntEnum
from typing import NamedTuple

from bot.board.rules import Rule, Strength
from bot.compiled import Record, as_int, kernel
from bot.solver.dead import Group
from bot.solver.features import Survey
from bot.solver.field import NO_SPOT, Field, spot_at
from bot.solver.listing import Listing
from bot.solver.lookahead import Shortlist
from bot.solver.outlook import Outlook
from bot.solver.value import Model, learned_model, rule_of_thumb


class Effort(NamedTuple):
    """How hard to think. Every limit is on work and none on time, so that results repeat."""

    window: float  # a candidate's promise must be at least this share of the best one's
    candidates: int
    learned_value: bool
    free_guesses: bool
    endgame_layouts: int
    endgame_work: int


EFFORTS = {
    Strength.FAST: Effort(0.95, 4, False, True, 0, 0),
    Strength.STRONG: Effort(0.9, 12, True, True, 1000, 300_000),
    Strength.MAX: Effort(0.85, 20, True, True, 5000, 2_000_000),
}


class Method(IntEnum):
    """How a guess was chosen."""

    SAFEST, LOOKAHEAD, FREE, REGION, ENDGAME = range(5)


class Guess(Record):
    spot: int
    method: int
    safety: float
    win_chance: float  # only if the method is ENDGAME


class Guesser(Record):
    xp_rule: bool
    window: float
    candidates: int
    learned_value: bool
    free_guesses: bool
    endgame_layouts: int
    endgame_work: int
    guess: Guess
    rule_of_thumb: Model
    model: Model
    shortlist: Shortlist
    outlook: Outlook
    group: Group
    survey: Survey
    listing: Listing


def guesser_for(rule: Rule, effort: Effort) -> Guesser:
    """This thread's guesser, set to a rule and an effort."""
    guesser = Guesser.scratch()
    guesser.xp_rule = rule is Rule.XP
    for name, setting in effort._asdict().items():
        setattr(guesser, name, setting)
    guesser.rule_of_thumb, guesser.model = rule_of_thumb(), learned_model()
    return guesser


@kernel
def doubled_spot(field: Field, guesser: Guesser) -> int:
    """Under `xp`, a layout with a mine at the top left is dealt twice as often: as it is, or by a move."""
    return spot_at(field, as_int(0), as_int(0)) if guesser.xp_rule else NO_SPOT
