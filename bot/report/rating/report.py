"""A board's rating, as JSON, text and an animation."""

from collections.abc import Iterable
from dataclasses import dataclass

from rich.cells import set_cell_size

from bot.board.rules import Cell
from bot.lab.rating import Rating
from bot.report.base import Fields, Report
from bot.report.drawing.animation import encode_gif
from bot.report.rating.animation import solve_frames
from bot.report.words import cells_text
from bot.support.language import _, pgettext


@dataclass(frozen=True)
class RatingReport(Report):
    rating: Rating

    def json(self) -> Iterable[Fields]:
        rating = self.rating
        spec, minimum = rating.layout.spec, rating.minimum
        yield {
            "width": spec.width,
            "height": spec.height,
            "mines": spec.mines,
            "3bv": rating.measures.bbbv,
            "zini": rating.zini,
            "openings": rating.measures.openings,
            "islands": rating.measures.islands,
            "guesses": len(rating.guesses),
            "dead_guesses": len(rating.dead_groups),
            "min_guesses": len(minimum.guesses),
            "min_exact": minimum.exact,
            "min_lower_bound": minimum.at_least,
            "start": rating.start,
            "guess_cells": rating.guesses,
            "min_guess_cells": minimum.guesses,
            "dead_groups": [sorted(group) for group in rating.dead_groups.values()],
        }

    def text(self) -> Iterable[str]:
        rating = self.rating
        measures, minimum = rating.measures, rating.minimum
        bounds = _("{low} to {high}: the search met a limit (see --time-limit)").format(
            low=minimum.at_least, high=len(minimum.guesses)
        )
        figures = {
            "3BV": measures.bbbv,
            "ZiNi": "-" if rating.zini is None else rating.zini,
            _("Openings"): measures.openings,
            _("Islands"): measures.islands,
            pgettext("the first cell", "Start"): rating.start,
            _("Guesses"): _counted(rating.guesses),
            _("Dead guesses"): _counted(list(rating.dead_groups)),
            _("Minimum guesses"): _counted(minimum.guesses) if minimum.exact else bounds,
        }
        return [f"  {set_cell_size(name, 17)}{figure}" for name, figure in figures.items()]

    def gif(self) -> bytes:
        rating = self.rating
        return encode_gif(solve_frames(rating.layout, rating.start, rating.guesses, rating.dead_groups))


def _counted(cells: list[Cell]) -> str:
    return _("{count}, at {cells}").format(count=len(cells), cells=cells_text(cells)) if cells else "0"
