"""The strengths, and the working memory that a guess is chosen in."""

from enum import IntEnum
from math import inf
from typing import NamedTuple

from bot.board.rules import Rule, Strength
from bot.solver.endgame.setup import EndgameSetup
from bot.solver.field import NO_SPOT, Field, spot_at
from bot.solver.guess.dead_groups import DeadGroup
from bot.solver.guess.lookahead import Search
from bot.solver.guess.risk_snapshot import RiskSnapshot
from bot.solver.guess.value import learned_model, rule_of_thumb
from bot.support.compiling.kernels import Record, as_int, kernel


class Effort(NamedTuple):
    """How hard to think. Every limit is on work and none on time, so that results repeat."""

    window: float  # a candidate's promise must be at least this share of the best one's
    width: int  # the most candidates
    learned_value: bool = True
    free_guesses: bool = True  # dead guesses go first
    endgame_layouts: int = 0  # the most that the exact search takes on
    endgame_work: int = 0
    margin: float = 0.0  # candidates whose score is within this share of the best are searched deeper,
    least_chance: float = inf  # along the lines that are at least this likely,
    deeper_width: int = 0  # with this many candidates


EFFORTS = {
    Strength.FAST: Effort(window=0.95, width=4, learned_value=False),
    Strength.STRONG: Effort(
        window=0.85,
        width=16,
        endgame_layouts=1000,
        endgame_work=300_000,
        margin=0.007,
        least_chance=0.3,
        deeper_width=3,
    ),
    Strength.MAX: Effort(
        window=0.8,
        width=24,
        endgame_layouts=10_000,
        endgame_work=4_000_000,
        margin=0.03,
        least_chance=0.15,
        deeper_width=4,
    ),
}


class GuessMethod(IntEnum):
    """How a guess was chosen."""

    SAFEST, LOOKAHEAD, FREE, REGION, ENDGAME = range(5)


class ChosenGuess(Record):
    spot: int
    method: int
    safety: float
    win_chance: float  # only if the method is ENDGAME


class Guesser(Record):
    xp_rule: bool
    width: int
    learned_value: bool
    free_guesses: bool
    endgame_layouts: int
    endgame_work: int
    guess: ChosenGuess
    snapshot: RiskSnapshot
    search: Search
    dead: DeadGroup
    setup: EndgameSetup


def guesser_for(rule: Rule, effort: Effort) -> Guesser:
    """This thread's guesser, set to a rule and an effort."""
    guesser = Guesser.scratch()
    guesser.xp_rule = rule is Rule.XP
    set_effort(guesser, effort)
    return guesser


def set_effort(guesser: Guesser, effort: Effort) -> None:
    search = guesser.search
    for name, setting in effort._asdict().items():
        setattr(guesser if name in Guesser.__annotations__ else search, name, setting)
    search.rule_of_thumb, search.model = rule_of_thumb(), learned_model()


@kernel
def doubled_spot(field: Field, guesser: Guesser) -> int:
    """Under `xp`, a layout with a mine at the top left is dealt twice as often: as it is, or by a move."""
    return spot_at(field, as_int(0), as_int(0)) if guesser.xp_rule else NO_SPOT
