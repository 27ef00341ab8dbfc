"""What `analyze` found, as JSON fields and as text."""

import math
import sys
from dataclasses import asdict

from bot.board.position import Position
from bot.board.rules import Rule, Strength
from bot.board.total import TotalSource
from bot.cli.output import show, tell
from bot.render import explanation_text
from bot.render.examination import examined_board, findings_lines
from bot.render.text import LEGEND
from bot.render.words import cells_text
from bot.solver.count.enumeration import ASSUMED_DENSITY
from bot.solver.count.frontier_layouts import FrontierLayouts, TooManyLayoutsError
from bot.solver.examination import examine
from bot.solver.explain.steps import Step, explain
from bot.solver.guess.dead_groups import dead_groups
from bot.subjects import Subject

_TOTAL_TEXTS = {
    TotalSource.GIVEN: "{} mines",
    TotalSource.COUNTER: "{} mines (the counter plus the flags)",
    TotalSource.ASSUMED: "{} mines assumed, as at the standard level of this size (--mines sets another)",
    TotalSource.UNKNOWN: f"no mine total, so chances assume {ASSUMED_DENSITY:.0%} mines (--mines sets it)",
}


def _layouts_of(position: Position) -> FrontierLayouts | None:
    try:
        return FrontierLayouts(position)
    except TooManyLayoutsError as error:
        tell(str(error), "yellow")
        return None


class Report:
    """`most_layouts` is None if the layouts are not wanted."""

    def __init__(
        self, subject: Subject, rule: Rule, strength: Strength, explained: bool, most_layouts: int | None
    ) -> None:
        doubtful = subject.position.doubtful
        self.examination = examine(subject.position, doubtful, rule, strength, subject.over)
        self._subject = subject
        if (dropped := self.examination.analysis.total.dropped_counter) is not None:
            tell(f"The counter gives {dropped} mines, which cannot be right, so it is left out.", "yellow")
        self._wants_layouts, self._most_layouts = most_layouts is not None, most_layouts or 0
        position = self.examination.position
        self._steps = explain(position, self.examination.analysis) if explained else None
        self._dead_groups = [sorted(group) for group in dead_groups(position)] if explained else []
        self._layouts = None if most_layouts is None else _layouts_of(position)
        self.letters = explanation_text.letter_cells(self._steps or [])
        sys.set_int_max_str_digits(0)  # a large board's layouts run to more digits than Python prints

    def fields(self) -> dict[str, object]:
        analysis, advice = self.examination.analysis, self.examination.advice
        fields: dict[str, object] = {
            "rows": self._subject.position.rows,
            "mines": analysis.total.count,
            "mines_source": analysis.total.source,
            "doubtful": sorted(self.examination.doubtful),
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
        }
        if self._steps is not None:
            fields["explanation"] = [self._step_fields(step) for step in self._steps]
            fields["letters"] = {letter: cell for cell, letter in self.letters.items()}
            fields["dead_groups"] = self._dead_groups
        if self._wants_layouts:
            fields |= dict.fromkeys(("frontier", "layouts", "layout_count", "board_layout_count"))
        if layouts := self._layouts:
            fields |= {"frontier": layouts.cells, "layouts": list(layouts.first(self._most_layouts))}
            fields |= {"layout_count": layouts.count, "board_layout_count": layouts.board_count}
        return fields

    def _step_fields(self, step: Step) -> dict[str, object]:
        fields = {"stage": step.stage, "clues": list(step.equations), "safe": step.safe, "mined": step.mined}
        lettered = explanation_text.shows_equations(step)
        return fields | {
            name: [explanation_text.equation_text(row, self.letters) for row in rows if lettered]
            for name, rows in (("equations", step.equations.values()), ("reduced", step.reduced))
        }

    def show(self, name: str) -> None:
        position, total = self._subject.position, self.examination.analysis.total
        show(f"{name}: {position.width}x{position.height}, {_TOTAL_TEXTS[total.source].format(total.count)}")
        show(examined_board(self.examination))
        show(f"{LEGEND}. Cells are (row, column).")
        if doubtful := sorted(position.doubtful):
            show(f"Not read clearly (??), so nothing rests on them: {cells_text(doubtful)}")
        show("\n".join(findings_lines(self.examination)))
        if self._steps is not None:
            self._show_explanation(self._steps)
        if self._layouts:
            self._show_layouts(self._layouts)

    def _show_explanation(self, steps: list[Step]) -> None:
        position = self.examination.position
        show("\nWhy:" if steps else "\nNo cell is certain, so there is no proof to explain.")
        if self.letters:
            show(explanation_text.lettered_board(position, steps, self.letters))
        if steps:
            show("\n".join(explanation_text.step_lines(position, steps, self.letters)))
        for group in self._dead_groups:
            show(f"Dead guess: {cells_text(group)} can lie in two ways, and no other click will tell which.")

    def _show_layouts(self, layouts: FrontierLayouts) -> None:
        show(f"\nLayouts of the {len(layouts.cells):,} frontier cells: {layouts.count:,}")
        show(f"Layouts of the whole board: {layouts.board_count:,}")
        for number, mines in enumerate(layouts.first(self._most_layouts), 1):
            unproven = [cell for cell in mines if cell not in self.examination.analysis.mined]
            more = f"{len(mines) - len(unproven)} proven" if len(unproven) < len(mines) else ""
            listed = " and ".join(filter(None, [cells_text(unproven, len(unproven)), more]))
            show(f"{number:>3}. Mines: {listed or 'none'}")
        if 0 < self._most_layouts < layouts.count:
            show(f"     and {layouts.count - self._most_layouts:,} more")
