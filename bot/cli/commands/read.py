"""`sweepbot read`: screenshots to positions."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Json
from bot.cli.output import for_each_file, show, show_json, tell

if TYPE_CHECKING:
    from bot.vision.reading import Reading


def read(
    images: Annotated[
        list[Path], typer.Argument(metavar="IMAGE...", help="Screenshots, or folders of them.")
    ],
    as_json: Json = False,
) -> None:
    """Turn screenshots into positions, as text that analyze takes."""
    from bot.images import expand_folders
    from bot.screenshot import read_screenshot

    report = _print_fields if as_json else _print_text
    for_each_file(expand_folders(images), lambda file: report(file, read_screenshot(file)), as_json)


def _print_fields(file: Path, reading: "Reading") -> None:
    show_json(
        {
            "file": str(file),
            "rows": reading.position.rows,
            "grid": reading.grid,
            "status": reading.status,
            "counter": reading.counter,
            "skin": reading.skin,
            "doubtful": reading.doubtful,
        }
    )


def _print_text(file: Path, reading: "Reading") -> None:
    position = reading.position
    counter = "no counter" if reading.counter is None else f"counter {reading.counter}"
    tell(f"{file}: {position.width}x{position.height}, {reading.status}, {counter}, skin {reading.skin}")
    if reading.total_source == "counter":
        show(f"{position.width}x{position.height}x{position.mines}")
    show(str(position))
    if reading.doubtful:
        tell(f"Doubtful cells (row, column): {', '.join(map(str, reading.doubtful))}", style="yellow")
