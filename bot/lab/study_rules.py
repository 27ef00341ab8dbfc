"""The choices in the guess-count experiment. Free of numpy, so that the command line starts quickly."""

from dataclasses import dataclass

from bot.board.rules import Choice


class Deduction(Choice):
    """How much the player can prove. Each includes single clues."""

    SINGLE = "single"
    SUBTRACTION = "subtraction"
    RREF = "rref"
    COMPLETE = "complete"


class Start(Choice):
    """The first click, which is not counted. Without an opening, the guess rule makes it."""

    LARGEST_OPENING = "largest-opening"  # the one that reveals the most cells
    RANDOM_OPENING = "random-opening"
    RANDOM_CELL = "random-cell"  # any safe one


class GuessRule(Choice):
    """Which of the really safe cells an all-seeing guess opens."""

    MOST_KNOWN = "most-known"  # the first with the most neighbours that are opened or proven mines
    FIRST = "first"  # in reading order
    RANDOM = "random"


@dataclass(frozen=True)
class StudyMethod:
    """The defaults are the article's start and guess rule."""

    deduction: Deduction = Deduction.COMPLETE
    use_total: bool = False
    start: Start = Start.LARGEST_OPENING
    guess_rule: GuessRule = GuessRule.MOST_KNOWN

    def __str__(self) -> str:
        return f"{self.deduction}{' with the total' * self.use_total}, {self.start}, {self.guess_rule}"
