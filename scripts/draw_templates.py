"""Draws everything in templates/. Run it as `python -m scripts.draw_templates [FOLDER]`."""

import json
import sys
from pathlib import Path

import numpy as np

from bot.board.position import SYMBOLS
from bot.support.images import save_image
from bot.support.paths import TEMPLATES, write_file
from bot.vision.skins import SKIN_FILE, VERSION
from scripts.art import classic, desktops, modern, ports
from scripts.art.canvas import Drawings

RED_ON_THE_LEFT = {"corner": "top left", "ink": "red"}
WINDOWS_7 = {
    "rule": "opening",
    "restart_key": "f2",
    "counter": {"corner": "bottom right", "ink": "white"},
}
GOOGLE = {
    "rule": "opening",
    "counter": {"corner": "top left", "ink": "labelled"},
    "totals": {"10x8": 10, "18x14": 40, "24x20": 99},
}
GNOME = {"rule": "opening", "restart_key": "ctrl+r", "totals": {"8x8": 10}}


def draw_skin(folder: Path, sheets: dict[str, Drawings], **facts: object) -> None:
    symbols = {}
    for name, drawings in sheets.items():
        tiles, canvases = zip(*drawings, strict=True)
        # The classic tiles are also what the built-in game is painted with, at their own size.
        scale = 1 if folder.name == "classic" else 3
        save_image(folder / name, np.hstack([canvas.pixels(scale) for canvas in canvases]))
        symbols[name] = "".join(SYMBOLS[tile] for tile in tiles)
    description = json.dumps({"version": VERSION, "sheets": symbols, **facts}, indent=2)
    write_file(folder / SKIN_FILE, f"{description}\n".encode())


def draw_templates(root: Path) -> None:
    for name, palette in ("classic", classic.LIGHT), ("classic-dark", classic.DARK):
        sheets = {"tiles.png": classic.tiles(palette), "variants.png": classic.web_tiles(palette)}
        if palette is classic.LIGHT:  # one skin, because a new board does not show which digits will come
            sheets["wide.png"] = classic.wide_tiles()
            sheets["small.png"] = classic.small_digits()
        draw_skin(root / name, sheets, counter=RED_ON_THE_LEFT, face=True, restart_key="f2")
    save_image(root / "classic" / "counter.png", classic.counter())
    save_image(root / "classic" / "faces.png", classic.faces())
    for name, window in ("gnome-light", desktops.GNOME_LIGHT), ("gnome-dark", desktops.GNOME_DARK):
        draw_skin(root / name, {"tiles.png": desktops.gnome(window)}, **GNOME)
    draw_skin(root / "kmines-oxygen", {"tiles.png": desktops.kmines()}, rule="opening", restart_key="ctrl+n")
    for name, shades, lines in (
        ("win7", modern.WIN7_BLUE, (0.85,)),
        ("win7-green", modern.WIN7_GREEN, (0.85, 0.3)),
    ):
        draw_skin(root / name, {"tiles.png": modern.win7(*shades, lines)}, **WINDOWS_7)
    draw_skin(root / "win10", {"tiles.png": modern.win10()}, rule="opening")
    draw_skin(root / "google", {"tiles.png": modern.google()}, **GOOGLE)
    draw_skin(root / "tatham", {"tiles.png": ports.tatham()}, rule="opening", restart_key="n")
    draw_skin(
        root / "winemine",
        {"tiles.png": ports.winemine()},
        counter={"corner": "top right", "ink": "green"},
        face=True,
        rule="safe",
        restart_key="f2",
    )


if __name__ == "__main__":
    draw_templates(Path(sys.argv[1]) if sys.argv[1:] else TEMPLATES)
