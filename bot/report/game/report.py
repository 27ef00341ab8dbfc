"""One game, guess by guess."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from rich.console import RenderableType

from bot.games.review.reviewed_game import ReviewedGame
from bot.report.base import Fields, Report
from bot.report.drawing.animation import encode_gif
from bot.report.drawing.board_text import board_text
from bot.report.game.animation import game_frames
from bot.report.game.fields import game_details, game_fields
from bot.report.game.lessons import TEXT_KEY, lessons
from bot.report.game.summary import count_text, loss_text, result_text, setting_text
from bot.report.words import printable
from bot.support.language import _


@dataclass(frozen=True)
class GameReport(Report):
    game: ReviewedGame
    log_id: int | None = None
    file: Path | None = None

    def json(self) -> Iterable[Fields]:
        origin: Fields = {"id": self.log_id} | ({"file": str(self.file)} if self.file else {})
        taught = [lesson.fields() for lesson in lessons(self.game)]
        yield origin | game_fields(self.game) | game_details(self.game) | {"lessons": taught}

    def text(self) -> Iterable[RenderableType]:
        game = self.game
        name = self.file.name if self.file else _("Game {id}").format(id=self.log_id)
        yield f"{printable(name)}: {setting_text(game.record)}"
        yield f"{TEXT_KEY}\n" if game.guesses else ""
        for lesson in lessons(game):
            yield f"{lesson.title}\n{lesson.text}".strip()
            yield board_text(lesson.guess.position, lesson.labels(), lesson.guess.cell)
            yield ""
        yield "\n".join(filter(None, (result_text(game), count_text(game), loss_text(game))))
        yield board_text(game.record.final)

    def gif(self) -> bytes:
        return encode_gif(game_frames(self.game))


@dataclass(frozen=True)
class ForgottenReport(Report):
    games: dict[int, ReviewedGame]

    def json(self) -> Iterable[Fields]:
        for game_id, game in self.games.items():
            yield {"id": game_id, "started": game.record.started, "player": game.record.player} | game_fields(
                game
            )

    def text(self) -> Iterable[str]:
        for game_id, game in self.games.items():
            text = _("Forgot game {id}: {setting}. {result}")
            yield text.format(id=game_id, setting=setting_text(game.record), result=result_text(game))
