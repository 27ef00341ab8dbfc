"""A board's rating, as JSON, text and an animation."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from rich.cells import set_cell_size

from bot.board.rules import Cell
from bot.lab.rating import Rating
from bot.report.base import Fields, Report
from bot.report.drawing.animation import encode_gif
from bot.report.rating.animation import path_frames, solve_frames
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
            "best_clicks": len(rating.best.presses),
            "best_exact": rating.best.exact,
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
            "best_path": [[action, *cell] for action, cell in rating.best.presses],
        }

    def text(self) -> Iterable[str]:
        rating = self.rating
        measures, minimum = rating.measures, rating.minimum
        bounds = _("{low} to {high}: the search met a limit (see --time-limit)").format(
            low=minimum.at_least, high=len(minimum.guesses)
        )
        clicks = _("{count}, proven") if rating.best.exact else _("{count}, the best found")
        figures = {
            "3BV": measures.bbbv,
            "ZiNi": "-" if rating.zini is None else rating.zini,
            _("Fewest clicks"): clicks.format(count=len(rating.best.presses)),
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
        solve = solve_frames(rating.layout, rating.start, rating.guesses, rating.dead_groups)
        return encode_gif(chain(solve, path_frames(rating.layout, rating.best.presses)))


def _counted(cells: list[Cell]) -> str:
    return _("{count}, at {cells}").format(count=len(cells), cells=cells_text(cells)) if cells else "0"
