"""`sweepbot learn`: a new skin, from screenshots or from playing its game."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.help import command
from bot.cli.options import (
    MINES,
    PATH,
)
from bot.cli.output import report_error, show
from bot.cli.play_options import INPUT, REGION, RESTART_AT, RESTART_KEY
from bot.desktop.base import Input
from bot.desktop.keys import Keystroke
from bot.support.errors import SweepbotError
from bot.support.geometry import Box, Point
from bot.support.language import _

if TYPE_CHECKING:
    from bot.support.images import Pixels


@command(_("Learn the look of a game that sweepbot cannot read. Then play, read and analyze know it."))
@click.argument("name", help=_("What to call the skin."))
@click.argument(
    "images",
    nargs=-1,
    type=PATH,
    metavar="[IMAGE]...",
    help=_("Screenshots of the game. With none, it is played on screen."),
)
@MINES
@REGION
@RESTART_KEY
@RESTART_AT
@INPUT
def learn(
    name: str,
    images: Sequence[Path],
    mines: int | None,
    region: Box | None,
    restart_key: Keystroke | None,
    restart_at: Point | None,
    method: Input,
) -> None:
    if restart_at and images:
        raise click.BadParameter(
            _("This needs the game on screen, so give no pictures."), param_hint="--restart-at"
        )
    from bot.cli.play_output import tell_event
    from bot.learn.from_pictures import learn_from_pictures
    from bot.learn.session import LearnOptions, LearnSession
    from bot.live.devices import real_devices
    from bot.live.skin_store import SHEET_FILE, save_skin
    from bot.report.skin import draw_sheet, skin_text
    from bot.support.images import save_image
    from bot.vision.skins import check_name

    check_name(name)
    key, bad_files = "+".join(restart_key) if restart_key else None, list[Path]()
    if images:
        skin = replace(learn_from_pictures(name, _load(images, bad_files), region, mines), restart_key=key)
    else:
        with real_devices(method) as devices:
            skin = LearnSession(name, LearnOptions(region, key, mines, restart_at), tell_event).run(devices)
    folder = save_skin(skin)
    save_image(folder / SHEET_FILE, draw_sheet(skin, skin.unnamed))
    for part in skin_text(skin, folder):
        show(part)
    if bad_files:
        sys.exit(1)


def _load(paths: Sequence[Path], bad_files: list[Path]) -> Iterator["Pixels"]:
    from bot.support.images import expand_folders, load_image

    for path in expand_folders(paths):
        try:
            yield load_image(path)
        except SweepbotError as error:
            report_error(error)
            bad_files.append(path)
