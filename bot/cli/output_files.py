"""Names for what a command writes about each of its inputs."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bot.cli.inputs import CLIPBOARD, Input
from bot.errors import FileError
from bot.language import _


def output_for(out: Path, source: Input, sources: Sequence[Input], game: int | None = None) -> Path:
    """`out` itself for a single input, and a numbered name beside it for each of several. Never an input.

    `game` is the number of one game among several in a source.

    >>> output_for(Path("out.gif"), Path("b.mbf"), [Path("a.mbf"), Path("b.mbf")]).name
    'out-2-b.gif'
    """
    if len(sources) > 1:
        name = f"-{source.stem}" if isinstance(source, Path) else "-clipboard" * (source == CLIPBOARD)
        out = out.parent / f"{out.stem}-{sources.index(source) + 1}{name}{out.suffix}"
    if game is not None:
        out = out.parent / f"{out.stem}-{game}{out.suffix}"
    for other in sources:
        with suppress(OSError, ValueError):  # one of the two does not exist
            if out.samefile(other):
                raise FileError(
                    _("Writing {file} would destroy an input. Choose another name for the output.").format(
                        file=out
                    )
                )
    return out
