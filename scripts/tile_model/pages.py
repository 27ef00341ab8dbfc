"""Whole pictures: a game in some state, in its window, among other things; and grids that are no game."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from bot.board.position import Mask, Tile, Tiles, count_around
from bot.support.images import Pixels
from bot.vision.grid.lattice import Floats
from scripts.harms import Scene
from scripts.tile_model import glyphs
from scripts.tile_model.glyphs import BLACK, RED, WHITE, pick
from scripts.tile_model.looks import Ground, Look, colour, mosaic, painted_in_a_skin, shade

MARGIN = 4  # cells
_WORDS = (
    "Mines: 10",
    "New game",
    "00:42",
    "010",
    "Flags 3/40",
    "Time 17",
    "Easy",
    "1",
    "2",
    "3",
    "Score",
    "099",
)


def game(rows: int, cols: int, rng: Generator, stage: str) -> Tiles:
    """`stage` is ready, early, playing, won or lost."""
    if stage == "ready":
        return np.full((rows, cols), Tile.COVERED, np.int8)
    mined = rng.random((rows, cols)) < pick((0.07, 0.1, 0.13, 0.16, 0.2, 0.22, 0.28), rng)
    for _ in range(rng.integers(4) * (stage != "early")):  # high numbers are too rare otherwise
        y, x = rng.integers(rows - 2), rng.integers(cols - 2)
        if rng.random() < 0.5:
            mined[y : y + 3, x : x + 3] = rng.random((3, 3)) < 0.85
            mined[y + 1, x + 1] = False
    numbers = count_around(mined)
    field = cv2.GaussianBlur(rng.random((rows, cols)), (0, 0), rng.uniform(0.6, 3))
    share = {"early": rng.uniform(0.005, 0.06), "won": 1}.get(stage, rng.uniform(0.1, 0.97))
    opened = (field <= np.quantile(field, share)) & ~mined
    openings = cv2.connectedComponents(((numbers == 0) & ~mined).view(np.uint8))[1]
    zeros = np.isin(openings, openings[opened]) & (openings > 0)
    reach = cv2.MORPH_CROSS if rng.random() < 0.06 else cv2.MORPH_RECT  # some games forget the corners
    opened |= cv2.dilate(zeros.view(np.uint8), cv2.getStructuringElement(reach, (3, 3))) > 0
    tiles = np.where(opened, numbers, Tile.COVERED).astype(np.int8)
    frontier: Mask = ~opened & (count_around(opened) > 0)
    flagged = frontier & (rng.random(tiles.shape) < np.where(mined, 1, 0.03) * pick((0, 0.2, 0.6, 0.95), rng))
    tiles[flagged] = Tile.FLAG
    if rng.random() < 0.08:
        tiles[~opened & (rng.random(tiles.shape) < 0.02)] = Tile.FLAG
    if stage == "playing" and rng.random() < 0.35:
        tiles[frontier & (rng.random(tiles.shape) < rng.uniform(0.03, 0.25))] = Tile.QUESTION
    if stage == "lost" and (mined & ~flagged).any():
        if rng.random() < 0.2:
            tiles[~mined] = numbers[~mined]
        elif rng.random() < 0.7:
            tiles[frontier & ~mined & (flagged | (rng.random(tiles.shape) < 0.04))] = Tile.WRONG_FLAG
        if all_shown := rng.random() < 0.75:
            tiles[mined & (~flagged | (rng.random() < 0.3))] = Tile.MINE
        if rng.random() < 0.75 or not all_shown:
            near = mined & ~flagged & (frontier | (rng.random(tiles.shape) < 0.2))
            tiles.flat[rng.choice(np.flatnonzero(near if near.any() else mined))] = Tile.EXPLODED
    return tiles


def game_window(tiles: Tiles, pitch: int, rng: Generator, fonts: str, skins: float = 0) -> Scene:
    """`skins` is the share that are drawn in a built-in look."""
    if rng.random() < skins:
        page, font = WHITE * 0.75 if rng.random() < 0.5 else colour(rng), glyphs.any_font(fonts, rng)
        cells = painted_in_a_skin(tiles, pitch, rng)
    else:
        look = Look(rng, fonts, pitch)
        lone = np.count_nonzero(np.isin(tiles, (Tile.MINE, Tile.EXPLODED))) == 1 and rng.random() < 0.4
        page, font = look.page, look.font
        cells = look.paint(np.where(lone & (tiles == Tile.EXPLODED), np.int8(Tile.MINE), tiles))
    if rng.random() < 0.1:  # the light falls off across the board
        corners = rng.integers(
            0, pick((45, 45, 90), rng), (pick((2, 4), rng), 2, pick((1, 3), rng)), np.uint8
        )
        light = cv2.resize(corners * np.ones(3, np.uint8), cells.shape[1::-1])
        cells = np.asarray(cv2.subtract(cells, light))
    return _on_a_page(cells, pitch, page, font, rng)


def with_a_banner(scene: Scene, rng: Generator, fonts: str) -> Scene:
    """Words across the board, as a game's end or a caption puts them."""
    image, words = scene.image.copy(), pick(("You win!", "GAME OVER", "CHEAT", "Paused", "Try again"), rng)
    glyph = glyphs.inked(glyphs.text_mask(glyphs.any_font(fonts, rng), words), colour(rng))
    _stamp(image, glyph, *scene.pixel(rng.uniform(0, scene.size)), scene.pitch * rng.uniform(0.4, 1.3))
    return replace(scene, image=image)


def with_hints(scene: Scene, tiles: Tiles, rng: Generator, fonts: str) -> Scene:
    """What a solver draws on many cells: crosses, ticks, dots or odds, in the middle or in a corner."""
    image, font = scene.image.copy(), glyphs.any_font(fonts, rng)
    for _ in range(rng.integers(1, 3)):
        ink, kind = pick((RED, colour(rng, vivid=True)), rng), pick((0, 1, 2, 3, 3, 4), rng)
        masks = glyphs.cross(rng, ink)[..., 3], glyphs.text_mask(font, "x"), glyphs.symbol(pick("✓✔○", rng))
        mask = (*masks, glyphs.symbol("●"), glyphs.text_mask(font, pick(("12", "50%", "7"), rng)))[kind]
        cells, size = tiles == Tile.COVERED, rng.uniform(0.3, 0.65 if kind < 3 else 0.4)
        place = rng.normal(0.5, 0.04, 2)
        if kind > 2 and rng.random() < 0.7:
            place, size = 0.5 + rng.uniform(0.2, 0.4) * rng.choice([-1, -1, 1], 2), rng.uniform(0.2, 0.4)
            cells |= (tiles > 0) & (rng.random() < 0.5)
        chosen = rng.random(tiles.shape) < rng.uniform(0.02, 0.5)
        if rng.random() < 0.5:  # only where the numbers say something
            chosen = (rng.random(tiles.shape) < rng.uniform(0.3, 1)) & (
                count_around(tiles < Tile.COVERED) > 0
            )
        if rng.random() < 0.3:  # or only on the mines that they prove
            chosen = count_around(count_around(tiles >= Tile.COVERED) == tiles) > 0
        for cell in np.argwhere(cells & chosen):
            _stamp(image, glyphs.inked(mask, ink), *scene.pixel(cell[::-1] + place), size * scene.pitch)
    return replace(scene, image=image)


def other_grid(rows: int, cols: int, pitch: int, rng: Generator, fonts: str) -> Scene:
    """A spreadsheet, a sudoku, a calendar, a word game or a wall of icons."""
    font, kind = glyphs.any_font(fonts, rng), rng.integers(5)
    paper = WHITE * rng.uniform(0.97, 1) if kind < 2 or rng.random() < 0.4 else colour(rng)
    ground = Ground(paper, shade(paper, -rng.uniform(0.08, 0.3 if kind == 0 else 0.9)), 1)
    ground = replace(ground, gap=pitch // 8, radius=pitch / 8) if kind > 1 and rng.random() < 0.5 else ground
    cells = np.tile((ground.drawn(pitch).clip(0, 1) * 255).astype(np.uint8), (rows, cols, 1, 1, 1))
    if kind > 2:
        palette = np.array([colour(rng) for _ in range(6)])[rng.integers(6, size=(rows, cols))]
        cells = (cells * palette[:, :, None, None]).astype(np.uint8)
    image, ink = mosaic(cells), colour(rng, paper, by=0.5)
    filled = (pick((0, 0, 0.1), rng), rng.uniform(0.3, 0.6), 0.9, pick((0, 0.9), rng), 0.8)[kind]
    for row, col in np.argwhere(rng.random((rows, cols)) < filled).tolist():
        text = (
            str(rng.integers(10, 99)),
            str(rng.integers(1, 10)),
            str(row * cols % 23 + col + 6),
            pick("AEHKRSTWN", rng),
        )
        glyph = glyphs.inked(glyphs.text_mask(font, text[kind % 4]), ink)
        glyph = glyphs.emoji(pick("🍎📁🎵🐱🚗🌲🔔📷", rng)) if kind == 4 else glyph
        _stamp(image, glyph, (col + 0.5) * pitch, (row + 0.5) * pitch, 0.5 * pitch)
    if kind == 0 and rng.random() < 0.7:
        for headers in image[:pitch], image[:, :pitch]:
            headers[:] = headers * 0.92
        for place in range(1, max(rows, cols)):
            for text, x, y in (chr(64 + place), place, 0), (str(place), 0, place):
                _stamp(
                    image,
                    glyphs.inked(glyphs.text_mask(font, text), BLACK),
                    (x + 0.5) * pitch,
                    (y + 0.5) * pitch,
                    0.4 * pitch,
                )
    return _on_a_page(image, pitch, paper if rng.random() < 0.6 else colour(rng), font, rng)


def _on_a_page(cells: Pixels, pitch: int, page: Floats, font: Path, rng: Generator) -> Scene:
    height, width = cells.shape[:2]
    margin = MARGIN * pitch
    image = np.empty((height + 2 * margin, width + 2 * margin, 3), np.uint8)

    def band(out: list[int], fill: Floats) -> None:
        corners = (
            (margin - out[0], margin - out[1]),
            (margin + width + out[2] - 1, margin + height + out[3] - 1),
        )
        cv2.rectangle(image, *corners, (255 * fill).tolist(), cv2.FILLED)

    def clutter(count: int, under: Floats) -> None:
        for _ in range(count):
            x, y = rng.uniform(0, image.shape[1]), rng.uniform(0, image.shape[0])
            depth = rng.uniform(0.7, 2.5) * pitch
            y = pick((y, margin - depth, margin - depth, margin + height + depth), rng)
            fill = under
            if rng.random() < 0.5:
                fill, half = colour(rng), pitch * rng.uniform(0.4, (2.5, 0.8))
                corners = [(np.array([x, y]) + sign * half).astype(int).tolist() for sign in (-1, 1)]
                cv2.rectangle(image, *corners, (255 * fill).tolist(), cv2.FILLED)
                cv2.rectangle(image, *corners, (255 * shade(fill, rng.uniform(-0.4, 0.4))).tolist(), 2)
            ink = RED if rng.random() < 0.15 else colour(rng, fill, by=0.3)
            glyph = glyphs.inked(glyphs.text_mask(font, pick(_WORDS, rng)), ink)
            glyph = glyphs.emoji(pick("🙂🙂🚩💣⏰", rng)) if rng.random() < 0.2 else glyph
            _stamp(image, glyph, x, y, pitch * rng.uniform(0.3, 1))

    desktop = colour(rng) if rng.random() < 0.6 else page
    band([margin] * 4, desktop)
    if rng.random() < 0.2:
        blots = rng.integers(0, 256, (*rng.integers(2, 30, 2), 3), np.uint8)
        image = np.asarray(cv2.resize(blots, image.shape[1::-1]))
    clutter(rng.integers(5), desktop)
    side = int(pitch * pick((0, rng.uniform(0.1, 1), rng.uniform(0.5, 3)), rng))
    band([side, int(pitch * rng.uniform(1, 4)), side, side + pitch * rng.integers(2)], page)
    if rng.random() < 0.3:
        band([side, int(pitch * rng.uniform(1, 2.5)), side, -height - rng.integers(pitch // 2)], colour(rng))
    clutter(rng.integers(7), page)
    if rng.random() < 0.15:  # row and column numbers
        ink = colour(rng, page, by=0.3)
        for place in range(max(height, width) // pitch):
            glyph, along = (
                glyphs.inked(glyphs.text_mask(font, str(place + 1)), ink),
                margin + (place + 0.5) * pitch,
            )
            for x, y, limit in (along, margin - pitch / 2, width), (margin - pitch / 2, along, height):
                if place * pitch < limit:
                    _stamp(image, glyph, x, y, 0.4 * pitch)
    for out in sorted(
        rng.integers(1, max(3, pitch * 2 // 3), pick((0, 0, 1, 1, 2, 3), rng)).tolist(), reverse=True
    ):
        fill = pick((colour(rng), shade(page, -0.25), page), rng)
        band([out] * 4, fill)
        if rng.random() < 0.3:
            band([0, 0, out, out], shade(fill, 0.4))
    image[margin:-margin, margin:-margin] = cells
    placing = np.array([[pitch, 0, margin], [0, pitch, margin], [0, 0, 1]], np.float64)
    return Scene(image, np.array([width, height]) // pitch, placing)


def _stamp(image: Pixels, glyph: Floats, x: float, y: float, height: float) -> None:
    size = max(round(height * glyph.shape[1] / glyph.shape[0]), 1), max(round(height), 1)
    left, top = max(round(x - size[0] / 2), 0), max(round(y - size[1] / 2), 0)
    part = image[top : top + size[1], left : left + size[0]]
    small = cv2.resize(glyph, size, interpolation=cv2.INTER_AREA)[: part.shape[0], : part.shape[1]]
    part[:] = part + small[..., 3:] * (255 * small[..., :3].clip(0, 1) - part)
