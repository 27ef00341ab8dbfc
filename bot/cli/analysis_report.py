"""What `analyze` found, as JSON fields and as text."""

import math
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from bot.board.position import Position
from bot.board.rules import Cell, Rule, Strength, Style
from bot.cli.output import show, table, tell
from bot.language import _, sentences
from bot.render import explanation_text
from bot.render.clicks_text import clicks_lines
from bot.render.examination import examined_board
from bot.render.report_text import findings_lines, move_reasons, move_text
from bot.render.text import LEGEND
from bot.render.why_text import dead_group_text, why
from bot.render.words import cells_text, percent, printable
from bot.solver.clicking import plan_steps
from bot.solver.count.frontier_layouts import FrontierLayouts, TooManyLayoutsError
from bot.solver.explain.dead_guesses import dead_groups
from bot.solver.explain.steps import Step, explain
from bot.solver.moves import Candidate
from bot.solver.open_sides import is_in_view
from bot.subjects import Subject

MOST_CLICK_STEPS = 5


def _layouts_of(position: Position) -> FrontierLayouts | None:
    try:
        return FrontierLayouts(position)
    except TooManyLayoutsError as error:
        tell(str(error), "yellow")
        return None


class Report:
    """`most_layouts` is None if the layouts are not wanted."""

    def __init__(
        self,
        subject: Subject,
        rule: Rule,
        strength: Strength,
        explained: bool,
        most_layouts: int | None,
        asked_about: Cell | None = None,
        style: Style = Style.PLAIN,
    ) -> None:
        self.examination = subject.examined(rule, strength)
        self._subject = subject
        self.why = None if asked_about is None else why(self.examination, asked_about)
        self._wants_layouts, self._most_layouts = most_layouts is not None, most_layouts or 0
        position = self.examination.position
        self._steps = explain(position, self.examination.analysis) if explained else None
        self._dead_groups = [sorted(group) for group in dead_groups(position)] if explained else []
        self._layouts = None if most_layouts is None else _layouts_of(position)
        most_steps = 0 if subject.over else MOST_CLICK_STEPS
        self._clicks = plan_steps(position, most_steps) if style is Style.EFFICIENT else None
        self.letters = explanation_text.letter_cells(self._steps or [])
        sys.set_int_max_str_digits(0)  # a large board's layouts run to more digits than Python prints

    def fields(self) -> dict[str, object]:
        analysis, advice = self.examination.analysis, self.examination.advice
        fields: dict[str, object] = {
            "rows": self._subject.position.rows,
            "mines": analysis.total.count,
            "mines_source": analysis.total.source,
            "doubtful": sorted(self.examination.doubtful),
            "open_sides": self._subject.position.open_sides,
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
            "notes": self._subject.notes(self.examination),
        }
        if self._steps is not None:
            fields["explanation"] = [self._step_fields(step) for step in self._steps]
            fields["letters"] = {letter: cell for cell, letter in self.letters.items()}
            fields["dead_groups"] = self._dead_groups
        if self._clicks is not None:
            fields["next_clicks"] = [step._asdict() | {"saved": step.saved} for step in self._clicks]
        if found := self.why:
            fields["why"] = found._asdict() | {"clues": sorted(found.clues), "cells": sorted(found.cells)}
        if self._wants_layouts:
            fields |= dict.fromkeys(("frontier", "layouts", "layout_count", "board_layout_count"))
        if layouts := self._layouts:
            fields |= {"frontier": layouts.cells, "layouts": list(layouts.first(self._most_layouts))}
            fields |= {"layout_count": layouts.count, "board_layout_count": layouts.board_count}
        return fields

    def _step_fields(self, step: Step) -> dict[str, object]:
        position = self.examination.position
        safe, mined = (
            [cell for cell in cells if is_in_view(position, cell)] for cells in (step.safe, step.mined)
        )
        fields = {"stage": step.stage, "clues": list(step.equations), "safe": safe, "mined": mined}
        lettered = explanation_text.shows_equations(step)
        return fields | {
            name: [explanation_text.equation_text(row, self.letters) for row in rows if lettered]
            for name, rows in (("equations", step.equations.values()), ("reduced", step.reduced))
        }

    def show(self, name: str) -> None:
        """What was asked about leads. Without a question the board does, and the move comes last."""
        examination, position = self.examination, self._subject.position
        show(f"{printable(name)}: {position.width}x{position.height}")
        if self.why:
            _show_reasons(self.why.verdict, self.why.reasons)
        if self._steps is not None:
            _show_reasons(move_text(examination), move_reasons(examination))
        show(examined_board(examination))
        show("\n".join([*self._key_lines(), *self._subject.notes(examination), *self._option_lines()]))
        show("\n" + "\n".join(findings_lines(examination)))
        if self._steps is None:
            show(move_text(examination))
        if examination.advice and examination.advice.candidates:
            _show_candidates(examination.advice.candidates)
        if self._clicks is not None:
            show("\n" + "\n".join(clicks_lines(self._clicks)))
        if self._steps is not None:
            self._show_explanation(self._steps)
        if self._layouts:
            self._show_layouts(self._layouts)

    def _key_lines(self) -> Iterator[str]:
        analysis = self.examination.analysis
        yield LEGEND
        assumes = analysis.taken_as_whole and (analysis.safe_if_assumed or analysis.mined_if_assumed)
        yield sentences(
            _("Cells are (row, column), counted from 0."),
            _("s and m are certain only if the assumption is right.") if assumes else None,
            _("?? was not read clearly.") if self.examination.doubtful else None,
            _("~ may lie beyond the picture.") if self.examination.position.open_sides else None,
        )

    def _option_lines(self) -> Iterator[str]:
        analysis = self.examination.analysis
        if self.examination.position.open_sides:
            if analysis.may_be_whole:
                yield _("If this is the whole board, add --whole, or give its mine total with --mines.")
        elif not analysis.total.is_seen:
            yield _("If you know the mine total, give it with --mines.")

    def _show_explanation(self, steps: list[Step]) -> None:
        position = self.examination.position
        show()
        show(
            _("Every certain cell, step by step:")
            if steps
            else _("No cell is certain, so there is no proof.")
        )
        if self.letters:
            show(explanation_text.lettered_board(position, steps, self.letters))
        if steps:
            show("\n".join(explanation_text.step_lines(position, steps, self.letters)))
        for group in self._dead_groups:
            show(dead_group_text(group))

    def _show_layouts(self, layouts: FrontierLayouts) -> None:
        show()
        text = _("Covered cells next to a number: {cells:,}. Ways to place mines on them: {count:,}")
        show(text.format(cells=len(layouts.cells), count=layouts.count))
        if layouts.board_count is not None:
            show(_("Ways to place the mines on the whole board: {count:,}").format(count=layouts.board_count))
        for number, mines in enumerate(layouts.first(self._most_layouts), 1):
            unproven = [cell for cell in mines if cell not in self.examination.analysis.mined]
            text = (
                _("Mines besides the proven ones: {cells}")
                if unproven
                else _("No mines but the proven ones.")
            )
            show(f"{number:>3}. {text.format(cells=cells_text(unproven, len(unproven)))}")
        if 0 < self._most_layouts < layouts.count:
            show("     " + _("Ways not listed: {count:,}").format(count=layouts.count - self._most_layouts))


def _show_reasons(verdict: str, reasons: list[str]) -> None:
    show("\n".join([verdict, *(f"  {reason}" for reason in reasons), ""]))


def _show_candidates(candidates: Iterable[Candidate]) -> None:
    compared = table(_("Best guesses"), _("Safe"), _("Score"))
    for candidate in candidates:
        compared.add_row(str(candidate.cell), percent(candidate.safety, 2), f"{candidate.score:.4f}")
    show(compared)
