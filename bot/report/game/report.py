"""One game, guess by guess."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from rich.console import RenderableType

from bot.games.review.reviewed_game import ReviewedGame
from bot.report.base import Fields, Report
from bot.report.drawing.animation import encode_gif
from bot.report.drawing.board_text import board_text
from bot.report.game.animation import game_frames
from bot.report.game.fields import game_details, game_fields
from bot.report.game.lessons import TEXT_KEY, lessons
from bot.report.game.review import GameReview, Row
from bot.report.game.summary import count_text, lead_lines, result_text, setting_text
from bot.report.game.web_page import web_page
from bot.report.words import printable
from bot.support.language import _, joined


@dataclass(frozen=True)
class GameReport(Report):
    game: ReviewedGame
    log_id: int | None = None
    file: Path | None = None

    @cached_property
    def review(self) -> GameReview:
        return GameReview(self.game)

    def json(self) -> Iterable[Fields]:
        origin: Fields = {"id": self.log_id} | ({"file": str(self.file)} if self.file else {})
        taught = [lesson.fields() for lesson in lessons(self.game)]
        details = game_details(self.game) | self.review.fields()
        yield origin | game_fields(self.game) | details | {"lessons": taught}

    def text(self) -> Iterable[RenderableType]:
        game = self.game
        name = self.file.name if self.file else _("Game {id}").format(id=self.log_id)
        yield f"{printable(name)}: {setting_text(game.record)}"
        taught = lessons(game)
        yield from lead_lines(game, [lesson.given_away for lesson in taught])
        yield f"\n{TEXT_KEY}\n" if game.guesses else ""
        for lesson in taught:
            yield f"{lesson.title}\n{lesson.text}".strip()
            yield board_text(lesson.guess.position, lesson.labels(), lesson.guess.cell)
            yield ""
        yield f"{result_text(game)}\n{count_text(game)}"
        yield board_text(game.record.final)
        yield from self._accounts()

    def gif(self) -> bytes:
        return encode_gif(game_frames(self.game))

    def html(self) -> bytes:
        return web_page(self.review)

    def _accounts(self) -> Iterable[str]:
        review = self.review
        yield ""
        yield from _line(_("Figures"), review.figure_rows())
        yield from _line(_("Where the seconds went"), review.seconds_rows())
        for moment in review.costliest:
            told = f"{review.action_text(moment.move)} {moment.line}"
            yield "  " + _("{kind}: {detail}").format(kind=review.move_title(moment.move), detail=told)
        yield from _line(_("Where the clicks went"), review.click_rows())
        yield from _line(_("Clicks for this board"), review.rival_rows())


def _line(title: str, rows: list[Row]) -> Iterable[str]:
    if rows:
        yield _("{kind}: {detail}").format(
            kind=title, detail=joined(f"{row.name} {row.text}" for row in rows)
        )
