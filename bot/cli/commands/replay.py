"""`sweepbot replay`: go through a logged game or a replay file."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.log_options import LogFile
from bot.cli.options import Json
from bot.cli.output import show, show_json
from bot.cli.output_files import check_option, save_output
from bot.language import _

if TYPE_CHECKING:
    from bot.journal.reviewed import ReviewedGame
    from bot.render.log_lessons import Lesson


def replay(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[ID|FILE]",
            help=_("An id as `stats --list` shows it, or a replay file. Default: the latest game."),
        ),
    ] = None,
    log: LogFile = None,
    gif: Annotated[
        Path | None, typer.Option(metavar="OUT", help=_("Animate it, with the guesses marked."))
    ] = None,
    as_json: Json = False,
) -> None:
    """Go through a logged game or a replay file: each guess, and what it teaches."""
    if game is None or re.fullmatch(r"[+-]?\d{1,99}", game):
        _replay_logged(None if game is None else int(game), log, gif, as_json)
    else:
        _replay_file(Path(game), gif, as_json)


def _replay_logged(game_id: int | None, log: Path | None, gif: Path | None, as_json: bool) -> None:
    from bot.journal.log import GameLog

    with GameLog(log, writing=False) as opened:
        if gif:
            check_option(gif, "GIF", [opened.path])
        game_id = opened.latest_id() if game_id is None else game_id
        game = opened.game(game_id)
    _present(game, _("Game {id}").format(id=game_id), {"id": game_id} if as_json else None)
    if gif:
        _animate(game, gif, opened.path)


def _replay_file(file: Path, gif: Path | None, as_json: bool) -> None:
    from bot.cli.output import for_each_file
    from bot.importer.reviewing import review_file

    def present_all(file: Path) -> None:
        games = review_file(file)
        for number, game in enumerate(games, 1):
            out = gif.with_stem(f"{gif.stem}-{number}") if gif and len(games) > 1 else gif
            fields: dict[str, object] | None = {"id": None, "file": str(file)} if as_json else None
            _present(game, file.name, fields)
            if out:
                _animate(game, out, file)

    for_each_file([file], present_all, as_json)


def _present(game: "ReviewedGame", name: str, json_fields: dict[str, object] | None) -> None:
    from bot.render.log_lessons import lessons

    if json_fields:
        taught = [lesson.summary() for lesson in lessons(game)]
        show_json(json_fields | game.summary() | game.details() | {"lessons": taught})
    else:
        _show_game(name, game, lessons(game))


def _animate(game: "ReviewedGame", out: Path, source: Path) -> None:
    from bot.render.animation import encode_gif
    from bot.render.log_animation import game_frames

    save_output(out, "GIF", encode_gif(game_frames(game)), [source])


def _show_game(name: str, game: "ReviewedGame", lessons: list["Lesson"]) -> None:
    from bot.render.log_lessons import TEXT_KEY
    from bot.render.log_text import count_text, loss_text, result_text, setting_text
    from bot.render.text import board_text
    from bot.render.words import printable

    show(f"{printable(name)}: {setting_text(game.record)}")
    show(f"{TEXT_KEY}\n" if lessons else "")
    for lesson in lessons:
        show(f"{lesson.title}\n{lesson.text}".strip())
        show(board_text(lesson.guess.position, lesson.labels(), lesson.guess.cell))
        show()
    show("\n".join(filter(None, (result_text(game), count_text(game), loss_text(game)))))
    show(board_text(game.record.final))
