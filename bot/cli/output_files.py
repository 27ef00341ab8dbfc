"""Names for what a command writes about each of its inputs."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bot.errors import FileError
from bot.language import _


def output_for(out: Path, source: Path, sources: Sequence[Path]) -> Path:
    """`out` itself for a single input, and a numbered name beside it for each of several. Never an input.

    >>> output_for(Path("out.gif"), Path("b.mbf"), [Path("a.mbf"), Path("b.mbf")]).name
    'out-2-b.gif'
    """
    if len(sources) > 1:
        out = out.parent / f"{out.stem}-{sources.index(source) + 1}-{source.stem}{out.suffix}"
    for other in sources:
        with suppress(OSError, ValueError):  # one of the two does not exist
            if out.samefile(other):
                raise FileError(
                    _("Writing {file} would destroy an input. Choose another name for the output.").format(
                        file=out
                    )
                )
    return out
