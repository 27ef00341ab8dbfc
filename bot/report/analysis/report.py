"""What `analyze` found, as JSON fields and as text."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Self

from rich.console import RenderableType

from bot.analysis.fatal_click import judge_loss
from bot.analysis.subject import Subject
from bot.board.rules import Cell, Rule, Side, Strength
from bot.formats.position_json import position_fields
from bot.report.analysis import explanation
from bot.report.analysis.board import examined_board, examined_marks, picture_key, with_reasons
from bot.report.analysis.fatal import LossReview, loss_key, review_loss
from bot.report.analysis.findings import (
    caveats,
    findings_lines,
    interior_text,
    move_reasons,
    move_text,
    open_sides_lines,
    sides_text,
    total_text,
)
from bot.report.analysis.guesses import ComparedGuess, compared_guesses, guesses_table, numbers_text
from bot.report.analysis.next_clicks import clicks_lines
from bot.report.analysis.why import Why, dead_group_text, why
from bot.report.base import Fields, Report
from bot.report.drawing.board_picture import captioned, draw_marks, enlarged, paint, with_cells_painted
from bot.report.drawing.board_text import DOUBTFUL, LEGEND, board_text
from bot.report.drawing.marks import PURPLE, Mark
from bot.report.words import cells_text
from bot.solver.count.frontier_layouts import FrontierLayouts, TooManyLayoutsError
from bot.solver.examination import Examination, examine
from bot.solver.explain.dead_guesses import dead_groups
from bot.solver.explain.numbers_under import HiddenNumber, numbers_under
from bot.solver.explain.steps import Step, explain
from bot.solver.next_clicks import ClickStep, plan_steps
from bot.solver.open_sides import is_in_view
from bot.support.images import Pixels
from bot.support.language import _, counting_note, sentences

MOST_CLICK_STEPS = 5
_TRIED = Mark(frame=PURPLE)


@dataclass(frozen=True)
class AnalysisReport(Report):
    """What was not asked for is None."""

    subject: Subject
    examination: Examination
    loss: LossReview | None = None
    guesses: list[ComparedGuess] | None = None
    why: Why | None = None
    numbers: list[HiddenNumber] | None = None  # under the cell of `why`
    steps: list[Step] | None = None
    clicks: list[ClickStep] | None = None
    most_layouts: int | None = None  # to list
    layouts: FrontierLayouts | None = None
    layouts_trouble: str | None = None

    @classmethod
    def of(
        cls, subject: Subject, rule: Rule = Rule.SAFE, strength: Strength = Strength.STRONG, move: bool = True
    ) -> Self:
        examination = examine(subject.position, rule, strength, subject.over or not move)
        fatal = judge_loss(subject, examination)
        return cls(subject, examination, review_loss(fatal) if fatal else None)

    @property
    def shown_loss(self) -> LossReview | None:
        """The loss, if the board shows it. A replay is shown before it."""
        return None if self.subject.mines_hit else self.loss

    @property
    def in_play(self) -> Examination:
        """What reasons are about: in a lost game, what the player saw before the fatal click."""
        return self.shown_loss.click.before if self.shown_loss else self.examination

    def with_guesses(self) -> Self:
        return replace(self, guesses=compared_guesses(self.examination))

    def with_why(self, cell: Cell | None) -> Self:
        found = cell and why(self.in_play, cell)
        numbers = numbers_under(self.examination, cell) if cell and not self.shown_loss else None
        return replace(self, why=found, numbers=numbers)

    def with_proofs(self) -> Self:
        return replace(self, steps=explain(self.in_play.position, self.in_play.analysis))

    def with_clicks(self, strength: Strength) -> Self:
        most = 0 if self.subject.over else MOST_CLICK_STEPS
        return replace(self, clicks=plan_steps(self.examination.position, most, strength))

    def with_layouts(self, most: int) -> Self:
        try:
            return replace(self, most_layouts=most, layouts=FrontierLayouts(self.examination.position))
        except TooManyLayoutsError as error:
            return replace(self, most_layouts=most, layouts_trouble=str(error))

    @cached_property
    def letters(self) -> dict[Cell, str]:
        """Those that the text uses come first."""
        return explanation.letter_cells([*self._told_cells, *explanation.lettered_cells(self.steps or [])])

    @cached_property
    def _told_steps(self) -> list[Step]:
        return explanation.worth_telling(self.in_play.position, self.steps or [])

    @cached_property
    def _told_cells(self) -> list[Cell]:
        return explanation.lettered_cells(step for step in self._told_steps if not step.undecided)

    @property
    def _told_letters(self) -> dict[Cell, str]:
        return {cell: self.letters[cell] for cell in self._told_cells}

    @property
    def dead_groups(self) -> list[list[Cell]]:
        return [sorted(group) for group in dead_groups(self.in_play.position)]

    def warnings(self) -> Iterable[str]:
        return filter(None, [self.layouts_trouble])

    def notes(self) -> list[str]:
        """What the answer rests on: the total, the sides and any doubts."""
        lines = [total_text(self.in_play), *self._sides_lines(), *caveats(self.examination)]
        if self.subject.tried:
            lines.insert(0, _tried_text(self.subject.tried))
        return [self.subject.note, *lines] if self.subject.note else lines

    def marks(self) -> dict[Cell, Mark]:
        if loss := self.shown_loss:
            return with_reasons(loss._replace(clues=set() if self.why else loss.clues).marks(), self.why)
        tried = dict.fromkeys(self.subject.tried, _TRIED)
        return with_reasons(examined_marks(self.examination, self._told_letters) | tried, self.why)

    def headline(self) -> str:
        if self.loss:
            return self.loss.headline
        tried = self.subject.tried
        return sentences(_tried_text(tried) if tried else None, move_text(self.examination))

    def key(self) -> list[tuple[Mark, str]]:
        tried = [(_TRIED, _("Tried out"))] if self.subject.tried else []
        return loss_key() if self.shown_loss else [*picture_key(self.examination), *tried]

    def picture(self) -> Pixels:
        """The picture to save or copy. A verdict, a number tried out and an open side are said in words."""
        subject, shot = self.subject, self.subject.screenshot
        if shot:
            shot = with_cells_painted(*shot, subject.position, subject.corrected), shot[1]
        if (lines := list(self._captions())) and shot:
            shot = enlarged(*shot)
        position = self.examination.as_read or self.examination.position
        picture = draw_marks(*shot, position, self.marks()) if shot else paint(position, self.marks())
        return captioned(picture, *lines) if lines else picture

    def _captions(self) -> Iterator[str]:
        analysis = self.examination.analysis
        if self.loss:
            yield from (self.loss.headline, counting_note())
        if self.subject.tried:
            yield _tried_text(self.subject.tried)
        if self.subject.position.open_sides:
            yield from self._sides_lines()
            if not self.shown_loss and (analysis.safe_if_assumed or analysis.mined_if_assumed):
                yield _("A cell in a dashed frame is certain only if this is the whole board.")

    def _sides_lines(self) -> Iterator[str]:
        yield from open_sides_lines(self.examination)
        closed = [
            side for side in Side if self.subject.screenshot and side not in self.subject.position.open_sides
        ]
        if seen := [side for side in closed if side in self.subject.edges_seen]:
            yield _("Closed, since the board's edge is in view: {sides}.").format(sides=sides_text(seen))
        if told := [side for side in closed if side not in self.subject.edges_seen]:
            yield _("Closed, since you said that the board ends there: {sides}.").format(
                sides=sides_text(told)
            )

    def json(self) -> Iterable[Fields]:
        analysis, advice = self.examination.analysis, self.examination.advice
        fields: dict[str, object] = {
            **position_fields(self.subject.position.with_mines(analysis.total)),
            "safe": sorted(analysis.safe),
            "mined": sorted(analysis.mined),
            "safe_if_assumed": sorted(analysis.safe_if_assumed),
            "mined_if_assumed": sorted(analysis.mined_if_assumed),
            "wrong_flags": sorted(analysis.wrong_flags),
            "probability": [
                [None if math.isnan(p) else p for p in row] for row in analysis.probability.tolist()
            ],
            "exact": analysis.exact,
            "move": advice and advice.cell,
            "guess": bool(advice and advice.guess),
            "reason": advice and advice.reason,
            "candidates": [asdict(candidate) for candidate in advice.candidates] if advice else [],
            "win_chance": advice and advice.win_chance,
            "notes": self.notes(),
            "fatal": self.loss and self.loss.fields(),
        }
        if self.steps is not None:
            fields["explanation"] = [self._step_fields(step) for step in self.steps]
            fields["letters"] = {letter: cell for cell, letter in self.letters.items()}
            fields["dead_groups"] = self.dead_groups
        if self.clicks is not None:
            fields["next_clicks"] = [step._asdict() | {"saved": step.saved} for step in self.clicks]
        if found := self.why:
            fields["why"] = found._asdict() | {"clues": sorted(found.clues), "cells": sorted(found.cells)}
            fields["numbers"] = [each._asdict() for each in self.numbers or []]
        if self.most_layouts is not None:
            fields |= dict.fromkeys(("frontier", "layouts", "layout_count", "board_layout_count"))
        if layouts := self.layouts:
            fields |= {"frontier": layouts.cells, "layouts": list(layouts.first(self.most_layouts or 0))}
            fields |= {"layout_count": layouts.count, "board_layout_count": layouts.board_count}
        yield fields

    def _step_fields(self, step: Step) -> dict[str, object]:
        position = self.examination.position
        safe, mined = (
            [cell for cell in cells if is_in_view(position, cell)] for cells in (step.safe, step.mined)
        )
        fields = {"stage": step.stage, "clues": list(step.equations), "safe": safe, "mined": mined}
        lettered = explanation.shows_equations(step)
        return fields | {
            name: [explanation.equation_text(row, self.letters) for row in rows if lettered]
            for name, rows in (("equations", step.equations.values()), ("reduced", step.reduced))
        }

    def text(self) -> Iterable[RenderableType]:
        """What was asked about leads. Without a question the board does, and the move comes last."""
        if self.why:
            numbers = [numbers_text(self.numbers)] if self.numbers else []
            yield _reasons(self.why.verdict, self.why.reasons + numbers)
        if self.loss:
            yield _reasons(self.loss.headline, self.loss.reasons)
        yield from self._lost_board(self.shown_loss) if self.shown_loss else self._board_and_move()
        if self.steps is not None:
            yield from self._explanation(self.steps)
        if self.layouts:
            yield from self._layouts(self.layouts)

    def _lost_board(self, loss: LossReview) -> Iterator[RenderableType]:
        labels = loss.labels() | dict.fromkeys(self.examination.doubtful, DOUBTFUL)
        yield board_text(self.examination.position, labels, loss.click.cell)
        key = _("[ ] the fatal click, S proven safe before it, * mine, F flag, X wrong flag.")
        yield "\n".join([key, counting_note(), *self.notes(), *self._option_lines()])

    def _board_and_move(self) -> Iterator[RenderableType]:
        examination = self.examination
        if self.steps is not None:
            yield _reasons(move_text(examination), move_reasons(examination))
        yield (examined_board(examination))
        yield ("\n".join([*self._key_lines(), *self.notes(), *self._option_lines()]))
        yield ("\n" + "\n".join(findings_lines(examination)))
        if self.steps is None:
            yield (move_text(examination))
        if examination.advice and self.guesses:
            yield guesses_table(self.guesses, solved=examination.advice.win_chance is not None)
        if self.clicks is not None:
            yield ("\n" + "\n".join(clicks_lines(self.clicks)))

    def _key_lines(self) -> Iterator[str]:
        analysis = self.examination.analysis
        yield LEGEND
        assumes = analysis.taken_as_whole and (analysis.safe_if_assumed or analysis.mined_if_assumed)
        yield sentences(
            counting_note(),
            _("s and m are certain only if the assumption is right.") if assumes else None,
            _("?? was not read clearly.") if self.examination.doubtful else None,
            _("~ may lie beyond the picture.") if self.examination.position.open_sides else None,
        )
        if interior := interior_text(self.examination):
            yield interior

    def _option_lines(self) -> Iterator[str]:
        analysis = self.in_play.analysis
        if self.examination.position.open_sides:
            if analysis.may_be_whole:
                yield _("If this is the whole board, add --whole, or give its mine total with --mines.")
        elif not analysis.total.is_seen:
            yield _("If you know the mine total, give it with --mines.")

    def _explanation(self, steps: list[Step]) -> Iterator[RenderableType]:
        position, told, letters = self.in_play.position, self._told_steps, self._told_letters
        yield ""
        yield (
            _("Every certain cell, step by step:")
            if steps
            else _("No cell is certain, so there is no proof.")
        )
        if letters:
            yield explanation.lettered_board(position, steps, letters)
        if len(told) < len(steps):
            left_out = _("Steps that only prove mines are left out: {count}. --why proves any one of them.")
            yield left_out.format(count=len(steps) - len(told))
        if told:
            yield "\n".join(explanation.step_lines(position, told, letters))
        for group in self.dead_groups:
            yield (dead_group_text(group))

    def _layouts(self, layouts: FrontierLayouts) -> Iterator[str]:
        most = self.most_layouts or 0
        yield ""
        text = _("Covered cells next to a number: {cells:,}. Ways to place mines on them: {count:,}")
        yield (text.format(cells=len(layouts.cells), count=layouts.count))
        if layouts.board_count is not None:
            yield (
                _("Ways to place the mines on the whole board: {count:,}").format(count=layouts.board_count)
            )
        for number, mines in enumerate(layouts.first(most), 1):
            unproven = [cell for cell in mines if cell not in self.examination.analysis.mined]
            text = (
                _("Mines besides the proven ones: {cells}")
                if unproven
                else _("No mines but the proven ones.")
            )
            yield (f"{number:>3}. {text.format(cells=cells_text(unproven, len(unproven)))}")
        if 0 < most < layouts.count:
            yield ("     " + _("Ways not listed: {count:,}").format(count=layouts.count - most))


def _tried_text(cells: Iterable[Cell]) -> str:
    return _("Only tried out, not seen: {cells}.").format(cells=cells_text(sorted(cells)))


def _reasons(verdict: str, reasons: list[str]) -> str:
    return "\n".join([verdict, *(f"  {reason}" for reason in reasons), ""])
