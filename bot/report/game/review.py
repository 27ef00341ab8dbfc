"""A game's review as the app, the terminal and the web page all show it."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from bot.board.measures import zini
from bot.board.patterns import Pattern
from bot.board.position import Position, Tile, Tiles, cells_of, count_around
from bot.board.record import Action
from bot.board.rules import Cell, Choice
from bot.games.click_uses import WASTED_CLICKS, ClickUse, clicks_by_cause, move_uses
from bot.games.figures import figures_of
from bot.games.history import History
from bot.games.pauses import COSTLIEST, Pause, costliest, pauses_of, seconds_by_cause
from bot.games.review.reviewed_game import AVOIDABLE_LOSSES, GuessKind, Outcome, ReviewedGame
from bot.lab.efficiency import efficient_path
from bot.report.analysis.board import risk_mark
from bot.report.base import Fields
from bot.report.drawing.marks import BLUE, LIT, MOVE, ORANGE, PURPLE, RED, Mark
from bot.report.game.account_names import CAUSES, CLICK_USES, FIGURES, pause_text
from bot.report.game.lessons import Lesson
from bot.report.game.summary import lead_lines, odds_text
from bot.report.words import percent
from bot.solver.analysis import mine_probabilities
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.support.language import _

_MOST_PAUSES_MARKED = 10
_MOST_CELLS_PLANNED = 1000  # past this, planning a game takes many seconds
_LONG_SECONDS = 1.0  # over her pace


class MomentKind(Choice):
    GUESS = "guess"
    EARLY = "early"
    MISTAKE = "mistake"
    PAUSE = "pause"


MOMENT_KINDS = {
    MomentKind.GUESS: _("Forced guess"),
    MomentKind.EARLY: _("Early guess"),
    MomentKind.MISTAKE: _("Mistake"),
    MomentKind.PAUSE: _("Long pause"),
}
MOMENT_COLOURS = dict(zip(MomentKind, (ORANGE, BLUE, RED, PURPLE), strict=True))
_ACTIONS = {
    Action.OPEN: _("Opens {cell}."),
    Action.FLAG: _("Flags {cell}."),
    Action.CHORD: _("Chords on {cell}."),
}
_WASTES = {
    ClickUse.WASTED_FLAG: _("No chord used this flag."),
    ClickUse.FREE_CELL: _("An opening would have given this for free."),
}


class Moment(NamedTuple):
    """A move that is marked on the timeline."""

    move: int
    kind: MomentKind
    seconds: float  # a pause's length
    given_away: float  # the share of the chance of winning, by a mistake
    line: str


class Row(NamedTuple):
    """Of a small table, which may be drawn with bars."""

    name: str
    text: str
    amount: float = 0.0
    wasted: bool = False
    meaning: str = ""


class GameReview:
    """Making one takes some milliseconds. `efficient` takes longer, and waits until it is asked for."""

    def __init__(self, game: ReviewedGame) -> None:
        self.game, self.figures = game, figures_of(game)
        self.pauses, self.uses = pauses_of(game), move_uses(game)
        self.seconds, self.clicks = (
            seconds_by_cause(game, self.pauses),
            clicks_by_cause(game.record, self.uses),
        )
        self.lead = lead_lines(game)  # what mattered most
        self.zini = zini(game.layout) if game.layout else None
        long = costliest(self.pauses, _MOST_PAUSES_MARKED)
        long[COSTLIEST:] = [pause for pause in long[COSTLIEST:] if pause.lost >= _LONG_SECONDS]
        self._long = {pause.move: pause for pause in long}
        self.costliest, self.moments = list(map(_pause_moment, long[:COSTLIEST])), self._moments({})

    @cached_property
    def efficient(self) -> list[tuple[Action, Cell]] | None:
        """The efficient style's presses from her first click."""
        record, layout = self.game.record, self.game.layout
        first = next((move.cell for move in record.moves if move.action is Action.OPEN), None)
        if not (layout and first) or record.joined_midway or layout.spec.cells > _MOST_CELLS_PLANNED:
            return None
        return None if layout.mined[first] else efficient_path(layout, first).presses

    @cached_property
    def _shown(self) -> list[Tiles]:
        return History(self.game.record).shown

    def weigh(self, lessons: Iterable[Lesson]) -> None:
        """A poor guess that was survived is known for a mistake only once its lesson has weighed it."""
        costs = {each.guess.move: each.given_away for each in lessons}
        self.moments, self.lead = self._moments(costs), lead_lines(self.game, list(costs.values()))

    def fields(self) -> Fields:
        """What it adds to `replay --json`."""
        figures = self.figures._asdict()
        del figures["bbbv_per_second"]
        return figures | {
            "seconds_by_cause": {str(cause): round(each, 6) for cause, each in self.seconds.items()},
            "clicks_by_cause": {str(use): count for use, count in self.clicks.items()},
            "costliest_moments": [
                {"move": pause.move, "cause": pause.cause, "seconds": round(pause.whole_seconds, 3)}
                for pause in costliest(self.pauses)
            ],
            "zini": self.zini,
            "efficient_clicks": len(self.efficient) if self.efficient else None,
        }

    def listed_moments(self) -> list[Moment]:
        """One for each move: a guess stands for the pause before it too."""
        return list({moment.move: moment for moment in self.moments}.values())

    def seconds_rows(self) -> list[Row]:
        shown = [(cause, seconds) for cause, seconds in self.seconds.items() if seconds >= 0.005]
        shown.sort(key=lambda each: -each[1])
        return [Row(CAUSES[cause], f"{seconds:.2f}", seconds) for cause, seconds in shown]

    def click_rows(self) -> list[Row]:
        shown = [(use, count) for use, count in self.clicks.items() if count]
        return [Row(CLICK_USES[use], str(count), count, use in WASTED_CLICKS) for use, count in shown]

    def rival_rows(self) -> list[Row]:
        """Her clicks beside what the board needs."""
        is_whole = self.game.bbbv_done == self.game.bbbv
        counts = [
            (_("This game") if is_whole else _("This game, unfinished"), self.game.record.clicks, ""),
            ("3BV", self.game.bbbv, _("The fewest clicks without chords")),
            (
                _("Efficient style"),
                self.efficient and len(self.efficient),
                _("sweepbot from the same first click. It sees no mines, but no guess is fatal to it"),
            ),
            ("ZiNi", self.zini, _("The clicks of a greedy player who knows the mines")),
        ]
        return [Row(name, str(count), count, meaning=meaning) for name, count, meaning in counts if count]

    def figure_rows(self) -> list[Row]:
        figures = self.figures._asdict()
        if self.game.bbbv_done == self.game.bbbv:
            figures["estimated_seconds"] = None
        return [
            Row(name, format(figures[field], style), meaning=meaning)
            for field, (name, style, meaning) in FIGURES.items()
            if figures[field] is not None
        ]

    def move_title(self, index: int) -> str:
        moves = self.game.record.moves
        if index >= len(moves):
            return _("The end of the game")
        title = _("Move {number} of {count}, at {seconds:.2f} s")
        return title.format(number=index + 1, count=len(moves), seconds=moves[index].seconds)

    def move_text(self, index: int, lesson: Lesson | None) -> str:
        """A line for each thing that there is to say."""
        pause = self._long.get(index)
        told = [lesson.title, lesson.text] if lesson else [self.action_text(index)]
        return "\n".join(filter(None, [*told, pause and pause_text(pause), _WASTES.get(self.uses[index])]))

    def action_text(self, index: int) -> str:
        move = self.game.record.moves[index]
        is_lifted = move.action is Action.FLAG and Tile.FLAG not in self._shown[index]
        return (_("Unflags {cell}.") if is_lifted else _ACTIONS[move.action]).format(cell=move.cell)

    def move_marks(self, index: int, lesson: Lesson | None) -> dict[Cell, Mark]:
        if lesson:
            return lesson.marks()
        cell = self.game.record.moves[index].cell
        return pause_marks(self.pauses[index - 1], cell) if index else {cell: MOVE}

    def _moments(self, costs: dict[int, float]) -> list[Moment]:
        moments = list(map(_pause_moment, self._long.values()))
        for guess in self.game.guesses:
            cost = costs.get(guess.move, guess.given_away)
            is_blamed = guess.outcome is Outcome.MINE and self.game.loss in AVOIDABLE_LOSSES
            kind = MomentKind.EARLY if guess.kind is GuessKind.EARLY else MomentKind.GUESS
            kind = MomentKind.MISTAKE if guess.needless or cost or is_blamed else kind
            name = _("Needless guess") if guess.needless else MOMENT_KINDS[kind]
            line = _("{kind}: {detail}").format(kind=name, detail=odds_text(guess))
            moments.append(Moment(guess.move, kind, 0.0, cost, line))
        return sorted(moments, key=lambda moment: moment.move)


def pause_marks(pause: Pause, clicked: Cell) -> dict[Cell, Mark]:
    return dict.fromkeys(pause.numbers, LIT) | {clicked: MOVE}


def chance_marks(position: Position) -> tuple[dict[Cell, Mark], str]:
    """The chances beside the numbers, and in words the one that all other cells share."""
    try:
        risks = mine_probabilities(position)
    except ImpossiblePositionError:
        return {}, ""
    covered, flagged = ~position.opened, position.flagged
    inside = covered & (count_around(position.opened) == 0)
    marks = {cell: risk_mark(risks.item(cell), flagged.item(cell)) for cell in cells_of(covered & ~inside)}
    if not (inside.any() and position.opened.any() and position.mines):
        return marks, ""
    return marks, _("Other cells: {chance} mine").format(chance=percent(risks[inside].item(0)))


def _pause_moment(pause: Pause) -> Moment:
    cause = _("finding an easy cell") if pause.cause is Pattern.SINGLE else CAUSES[pause.cause]
    line = _("Pause of {seconds:.2f} s: {cause}").format(seconds=pause.whole_seconds, cause=cause)
    return Moment(pause.move, MomentKind.PAUSE, pause.whole_seconds, 0.0, line)
