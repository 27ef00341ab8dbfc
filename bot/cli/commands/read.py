"""`sweepbot read`: screenshots to positions."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.board.rules import Status
from bot.cli.options import Json, Mines, Whole
from bot.cli.output import for_each_file, show, show_json, tell
from bot.language import _, joined, pgettext

if TYPE_CHECKING:
    from bot.vision.reading import Reading

Images = Annotated[list[Path], typer.Argument(metavar="IMAGE...", help=_("Screenshots, or folders of them."))]
Link = Annotated[bool, typer.Option("--link", help=_("Print a JSMinesweeper link, to pass the position on."))]

_STATUS_WORDS = {
    Status.READY: pgettext("game", "not started"),
    Status.PLAYING: pgettext("game", "playing"),
    Status.WON: pgettext("game", "won"),
    Status.LOST: pgettext("game", "lost"),
}


def read(
    images: Images, mines: Mines = None, whole: Whole = False, link: Link = False, as_json: Json = False
) -> None:
    """Turn screenshots into positions, as text that analyze takes."""
    from bot.board.formats.jsminesweeper import to_link
    from bot.board.formats.text import position_text
    from bot.images import expand_folders
    from bot.screenshot import read_screenshot

    def handle(file: Path) -> None:
        reading = read_screenshot(file, mines, whole)
        text = (to_link if link else position_text)(reading.position)
        if as_json:
            show_json({"file": str(file)} | _fields(reading) | ({"link": text} if link else {}))
        else:
            _tell_about(file, reading)
            show(text)
        if link and not reading.position.total.is_seen:
            note = _(
                "The link's mine total, {mines}, is only the usual one for this size. --mines sets another."
            )
            tell(note.format(mines=reading.position.mines), style="yellow")

    for_each_file(expand_folders(images), handle, as_json)


def _fields(reading: "Reading") -> dict[str, object]:
    return {
        "rows": reading.position.rows,
        "grid": reading.grid,
        "status": reading.status,
        "counter": reading.counter,
        "skin": reading.skin,
        "doubtful": reading.doubtful,
        "open_sides": reading.position.open_sides,
    }


def _tell_about(file: Path, reading: "Reading") -> None:
    from bot.render.report_text import doubts_text, open_sides_text
    from bot.render.words import printable

    position, counter = reading.position, reading.counter
    facts = [
        f"{position.width}x{position.height}",
        _STATUS_WORDS[reading.status],
        _("no counter") if counter is None else _("counter {number}").format(number=counter),
        _("skin {name}").format(name=reading.skin),
    ]
    tell(printable(f"{file}: {joined(facts)}"))
    if reading.doubtful:
        tell(doubts_text(reading.doubtful), style="yellow")
    if position.open_sides:
        tell(open_sides_text(position.open_sides), style="yellow")
