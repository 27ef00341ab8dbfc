"""A game's review as one web page that needs nothing else. The game goes in as data, never as markup."""

import io
import json
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template

import numpy as np
from PIL import Image

from bot.board.position import SYMBOLS, Position
from bot.board.rules import Cell
from bot.games.history import History
from bot.games.win_chances import win_chances
from bot.report.drawing.board_picture import paint, to_pillow
from bot.report.drawing.marks import Mark, mark_image
from bot.report.game.lessons import lessons
from bot.report.game.review import MOMENT_COLOURS, MOMENT_KINDS, GameReview, chance_marks
from bot.report.game.summary import count_text, result_text, setting_text
from bot.support.language import _, counting_note, language, sentences

_FILES = Path(__file__).with_name("web_files")
_SPRITE_PIXELS = 48
_MOST_CELL_MOVES = 2_000_000  # a longer game's chances would make a file of many megabytes


class _Sprites:
    """The tiles and then each mark that is used, in one strip."""

    def __init__(self) -> None:
        self._places: dict[Mark, int] = {}

    def placed(self, marks: Mapping[Cell, Mark], width: int) -> list[int]:
        """A cell's flat index and its sprite, for one cell after another."""
        return [
            number
            for (row, col), mark in marks.items()
            for number in (
                int(row * width + col),
                self._places.setdefault(mark, len(SYMBOLS) + len(self._places)),
            )
        ]

    def address(self) -> str:
        side = _SPRITE_PIXELS
        strip = Image.new("RGBA", (side * (len(SYMBOLS) + len(self._places)), side))
        for tile in range(len(SYMBOLS)):
            strip.paste(to_pillow(paint(Position([[tile]]), pitch=side)), (tile * side, 0))
        for mark, place in self._places.items():
            strip.paste(mark_image(mark, side, side), (place * side, 0))
        strip.save(content := io.BytesIO(), "PNG")
        return f"data:image/png;base64,{b64encode(content.getvalue()).decode()}"


def web_page(review: GameReview) -> bytes:
    page, style, script = (
        (_FILES / f"review.{ending}").read_text(encoding="utf-8") for ending in ("html", "css", "js")
    )
    data = json.dumps(_game_data(review), separators=(",", ":")).replace("<", "\\u003c")
    title = escape(setting_text(review.game.record))
    filled = Template(page).substitute(
        language=language(), title=title, style=style, data=data, script=script
    )
    return filled.encode()


def _game_data(review: GameReview) -> dict[str, object]:
    game, record, sprites = review.game, review.game.record, _Sprites()
    history, width = History(record), record.start.width
    taught = {lesson.guess.move: lesson for lesson in lessons(game)}
    review.weigh(taught.values())
    has_chances = history.count * record.start.tiles.size <= _MOST_CELL_MOVES
    moves = []
    for index, move in enumerate(record.moves):
        chances, others = chance_marks(history.position(index)) if has_chances else ({}, "")
        moves.append(
            {
                "at": history.time_of(index),
                "cell": list(map(int, move.cell)),
                "changes": np.column_stack([history.changed[index], history.shown[index]]).ravel().tolist(),
                "title": review.move_title(index),
                "text": review.move_text(index, taught.get(index)),
                "marks": sprites.placed(review.move_marks(index, taught.get(index)), width),
                "chances": sprites.placed(chances, width),
                "others": others,
            }
        )
    return {
        "width": width,
        "height": record.start.height,
        "seconds": history.seconds,
        "start": history.start.ravel().tolist(),
        "final": record.final.tiles.ravel().tolist(),
        "moves": moves,
        "end": {"title": review.move_title(history.count), "text": "\n".join(review.lead)},
        "hasChances": has_chances,
        "pointer": history.pointer.tolist(),
        "winning": win_chances(game),
        "moments": [moment._asdict() for moment in review.moments],
        "listed": [moment._asdict() for moment in review.listed_moments()],
        "cleared": history.cleared.round(5).tolist(),
        "costliest": [moment._asdict() for moment in review.costliest],
        "kinds": {
            kind: {"name": MOMENT_KINDS[kind], "colour": each} for kind, each in MOMENT_COLOURS.items()
        },
        "rows": {
            "seconds": review.seconds_rows(),
            "clicks": review.click_rows(),
            "rivals": review.rival_rows(),
            "figures": review.figure_rows(),
        },
        "sprites": sprites.address(),
        "words": _words(review),
    }


def _words(review: GameReview) -> dict[str, str]:
    game = review.game
    return {
        "setting": setting_text(game.record),
        "result": sentences(result_text(game), count_text(game)),
        "lead": sentences(*review.lead[:1]),
        "play": _("Play or pause"),
        "back": _("Previous move"),
        "forward": _("Next move"),
        "previous": _("Previous moment"),
        "next": _("Next moment"),
        "speed": _("Speed"),
        "chances": _("Chances"),
        "pointer": _("Pointer"),
        "winning": _("Chance of winning"),
        "cleared": _("Cleared"),
        "moments": _("Moments"),
        "seconds": _("Where the seconds went"),
        "clicks": _("Where the clicks went"),
        "rivals": _("Clicks for this board"),
        "figures": _("Figures"),
        "help": sentences(
            _("Space plays. The arrow keys step by moves, and Page Up and Page Down by moments."),
            counting_note(),
        ),
    }
