"""The files that a command writes: their names, and telling the user of them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.inputs import CLIPBOARD, Input
from bot.cli.output import tell
from bot.support.errors import FileError
from bot.support.language import _
from bot.support.outputs import check_output, is_own_output, kept_text, write_output

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def save_output(out: Path, kind: str, content: bytes, inputs: Iterable[Input | None] = ()) -> None:
    kept = write_output(out, kind, content, _files_among(inputs))
    tell(_("Wrote {file}").format(file=out))
    if kept:
        tell(kept_text(kept), style="yellow")


def check_option(out: Path, kind: str, inputs: Iterable[Input | None] = ()) -> None:
    """Refuse before the work what `save_output` would refuse after it."""
    try:
        check_output(out, kind, _files_among(inputs))
    except FileError as error:
        raise click.BadParameter(str(error)) from error


def check_plot(out: Path | None, inputs: Iterable[Input | None] = ()) -> None:
    if out:
        from bot.report.drawing.plots import plot_format

        check_option(out, plot_format(out), inputs)


def save_plot(out: Path, figure: "Figure", inputs: Iterable[Input | None] = ()) -> None:
    from bot.report.drawing.plots import encode_figure, plot_format

    save_output(out, kind := plot_format(out), encode_figure(figure, kind), inputs)


def without_earlier_outputs(sources: list[Input], named: Sequence[str], out: Path | None) -> list[Input]:
    """A folder of inputs may hold what the same command wrote there before."""
    if out is None:
        return sources
    given = set(map(Path, named))
    return [
        each
        for each in sources
        if not isinstance(each, Path)
        or each in given
        or not (each.name.startswith(out.stem) and each.suffix == out.suffix and is_own_output(each))
    ] or sources


def output_for(out: Path, source: Input, sources: Sequence[Input], game: int | None = None) -> Path:
    """`out` itself for a single input, and a numbered name beside it for each of several.

    `game` is the number of one game among several in a source.

    >>> output_for(Path("out.gif"), Path("b.mbf"), [Path("a.mbf"), Path("b.mbf")]).name
    'out-2-b.gif'
    """
    if len(sources) > 1:
        name = f"-{source.stem}" if isinstance(source, Path) else "-clipboard" * (source == CLIPBOARD)
        out = out.parent / f"{out.stem}-{sources.index(source) + 1}{name}{out.suffix}"
    if game is not None:
        out = out.parent / f"{out.stem}-{game}{out.suffix}"
    return out


def _files_among(inputs: Iterable[Input | None]) -> list[Path]:
    return [each for each in inputs if isinstance(each, Path)]
