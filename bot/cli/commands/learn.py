"""`sweepbot learn`: a new skin, from screenshots or from playing its game."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Mines
from bot.cli.output import report_error, show, table
from bot.cli.play_options import (
    InputOption,
    Region,
    RestartAt,
    RestartKey,
    parse_region,
    parse_restart_at,
    parse_restart_key,
)
from bot.desktop.base import Input
from bot.errors import SweepbotError
from bot.language import _

if TYPE_CHECKING:
    from bot.images import Pixels
    from bot.learn.self_check import LearnedSkin


def learn(
    name: Annotated[str, typer.Argument(metavar="NAME", help=_("What to call the skin."))],
    images: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[IMAGE]...", help=_("Screenshots of the game. With none, it is played on screen.")
        ),
    ] = None,
    mines: Mines = None,
    region: Region = None,
    restart_key: RestartKey = None,
    restart_at: RestartAt = None,
    method: InputOption = Input.AUTO,
) -> None:
    """Learn the look of a game that sweepbot cannot read. Then play, read and analyze know it."""
    from bot.skin_store import save_skin
    from bot.vision.skins import check_name

    box, button = parse_region(region), parse_restart_at(restart_at)
    if button and images:
        raise typer.BadParameter(
            _("This needs the game on screen, so give no pictures."), param_hint="--restart-at"
        )
    parse_restart_key(restart_key)
    check_name(name)
    bad_files: list[Path] = []
    if images:
        from bot.learn.from_pictures import learn_from_pictures

        skin = replace(
            learn_from_pictures(name, _load(images, bad_files), box, mines), restart_key=restart_key
        )
    else:
        from bot.cli.playing import tell_event
        from bot.learn.session import LearnOptions, LearnSession
        from bot.live.devices import real_devices

        with real_devices(method) as devices:
            skin = LearnSession(name, LearnOptions(box, restart_key, mines, button), tell_event).run(devices)
    _report(skin, save_skin(skin))
    if bad_files:
        raise typer.Exit(1)


def _load(paths: list[Path], bad_files: list[Path]) -> Iterator["Pixels"]:
    from bot.images import expand_folders, load_image

    for path in expand_folders(paths):
        try:
            yield load_image(path)
        except SweepbotError as error:
            report_error(error)
            bad_files.append(path)


def _report(skin: "LearnedSkin", folder: Path) -> None:
    from bot.images import save_image
    from bot.learn.sheet import TILE_NAMES, draw_sheet
    from bot.skin_store import SHEET_FILE

    sheet = table(_("Tile"), _("Pictures"), title=_("Learned the skin {name}").format(name=skin.name))
    for tile, label in enumerate(TILE_NAMES):
        sheet.add_row(label, str((skin.tiles == tile).sum() or _("not seen")))
    show(sheet)
    save_image(folder / SHEET_FILE, draw_sheet(skin, skin.unnamed))
    for doubt in skin.doubts:
        show(doubt)
    show(_("Saved in {folder}. Its sheet.png shows each tile beside its meaning.").format(folder=folder))
    show(_("A number or a flag that was not seen is read by its shape, and learned when `play` meets it."))
