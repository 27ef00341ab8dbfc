"""Made-up looks of Minesweeper: how each tile is drawn. Colours are BGR from 0 to 1."""

from colorsys import hls_to_rgb
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from bot.board.position import Tile, Tiles
from bot.support.images import Pixels
from bot.support.paths import TEMPLATES
from bot.vision.grid.lattice import Floats
from bot.vision.match.features import LUMA
from bot.vision.skins import SKIN_FILE, Skin, load_skin
from scripts.tile_model import glyphs
from scripts.tile_model.glyphs import BLACK, RED, WHITE, inked, pick

_USUAL_INKS = np.array(
    [(1, 1, 1), (2, 0, 0), (0, 1, 0), (0, 0, 2), (1, 0, 0), (0, 0, 1), (1, 1, 0), (0, 0, 0), (1, 1, 1)],
    np.float32,
) * np.float32(0.5)


def colour(rng: Generator, *unlike: Floats, by: float = 0.1, vivid: bool = False) -> Floats:
    """Grey or coloured, and as the eye sees it `by` so much from each of `unlike`."""
    while True:
        light, saturation = rng.uniform(0.03, 1.1), rng.random() * pick((0, 0.2, 1, 1), rng)
        if vivid:
            light, saturation = rng.uniform(0.15, 0.8), rng.uniform(0.5, 1)
        chosen = np.array(hls_to_rgb(rng.random(), min(light, 1), saturation), np.float32)
        if all(gap(chosen, other) >= by for other in unlike):
            return chosen
        by *= 0.97


def gap(one: Floats, other: Floats) -> float:
    return float(0.65 * abs((one - other) @ LUMA) + 0.35 * np.abs(one - other).max())


def shade(face: Floats, by: float) -> Floats:
    """Lighter or darker, whichever way there is room."""
    return np.clip(face + (by if 0 <= face @ LUMA + by <= 1 else -by), 0, 1)


@dataclass(frozen=True)
class Ground:
    """A tile without its glyph. Lengths are in pixels."""

    face: Floats
    lines: Floats
    gap: int = 0
    radius: float = 0
    bevel: float = 0
    relief: tuple[float, float] = (0.8, 0.4)  # how light and how dark the bevel is
    sunken: bool = False
    soft: bool = False
    outline: Floats | None = None
    slope: tuple[float, float, float] = (0, 0, 0)  # of the light: across, down and outwards
    grain: float = 0
    dashed: bool = False
    gloss: float = 0  # a band of light across it, as buttons have
    dither: int = 0  # the side of its black and white dots

    def drawn(self, side: int) -> Floats:
        half = (side - self.gap) / 2
        x = np.arange(side, dtype=np.float32) + 0.5 - (self.gap + 1) // 2 - half
        y, radius = x[:, None], min(self.radius, half)
        dx, dy = np.abs(x) - half + radius, np.abs(y) - half + radius
        depth = radius - np.hypot(dx.clip(0), dy.clip(0)) - np.minimum(np.maximum(dx, dy), 0)
        light = (self.slope[0] * x + self.slope[1] * y + self.slope[2] * (x * x + y * y) / half) / half
        if self.grain:
            rng = np.random.default_rng(side)
            noise = rng.standard_normal((side // rng.integers(1, 5),) * 2, np.float32)
            light = light + self.grain * cv2.resize(noise, (side, side), interpolation=cv2.INTER_NEAREST)
        if self.dither:
            dots = np.arange(side) // self.dither
            light = light + (dots + dots[:, None]) % 2 - 0.5
        if self.gloss:
            light = light + self.gloss * (np.exp(-((3 * y / half + 1) ** 2)) if side % 2 else y < 0)
        pixels = self.face + light[..., None]
        if self.bevel:
            share = ((self.bevel + 0.5 - depth) / (self.bevel if self.soft else 1)).clip(0, 1)
            lit = (x + y < 0) != self.sunken
            pixels += (share * np.where(lit, *self.relief))[..., None] * (lit[..., None] - pixels)
        if self.outline is not None:
            pixels += (1.5 + side // 30 - depth).clip(0, 1)[..., None] * (self.outline - pixels)
        outside = (0.5 - depth).clip(0, 1)
        if self.dashed:
            outside *= np.minimum(np.abs(x), np.abs(y)) < 0.6 * half
        return np.asarray(pixels + outside[..., None] * (self.lines - pixels), np.float32)


class Look:
    """One game's tiles, at a pitch of whole pixels."""

    def __init__(self, rng: Generator, fonts: str, pitch: int) -> None:
        self._rng, self.pitch, self.font = rng, pitch, glyphs.any_font(fonts, rng)
        self._chequer, self._fringed, self._merged = 0.0, False, False
        self._emblem: Floats | None = None  # on every covered tile
        common = (self._bevelled,) * 6 + (self._flat,) * 9 + (self._ruled, self._chequered, self._unlined) * 2
        style = pick((*common, self._typed), rng)
        self.covered, self.opened = style()
        if self._chance(0.18):  # as thin lines around large cells look
            fade = rng.uniform(0.3, 0.7)
            self.covered, self.opened = (
                replace(each, lines=each.lines + fade * (each.face - each.lines))
                for each in (self.covered, self.opened)
            )
        faces = self.covered.face, self.opened.face
        self.page = self.covered.lines if rng.random() < 0.45 else colour(rng, *faces, by=0.05)
        if rng.random() < 0.1 and self.opened.gap and gap(self.opened.lines, self.opened.face) > 0.05:
            self.page = pick(faces, rng) if self.covered.gap else self.page
        self._choose_digits()
        self._grounds = {id(each): each.drawn(pitch) for each in (self.covered, self.opened)}
        self._cloth = BLACK if self.covered.dither else self._ink(RED, self.covered.face, 0.65)
        self._flag = glyphs.flag(rng, self.font, self._cloth, self._pole())
        self._mine_ground = pick((self.opened,) * 4 + (self.covered, self._recoloured(self.opened)) * 2, rng)
        if self._chance(0.15):
            self._mine_ground = replace(self.opened, face=self._ink(RED, self.covered.face, 1))
        pen = pick((BLACK, BLACK, BLACK, WHITE, RED), rng)
        self._mine = glyphs.mine(rng, self.font, self._ink(pen, self._mine_ground.face, 0.8))
        self._icon = rng.uniform(min(max(0.3, 7 / pitch), 0.8), 0.92)
        if self._chance(0.12):
            rim = pick((BLACK, BLACK, WHITE), rng), int(rng.integers(2, 6))
            self._flag, self._mine = (glyphs.outlined(each, *rim) for each in (self._flag, self._mine))
        if self._emblem is None and self._chance(0.07):
            ink = shade(self.covered.face, rng.uniform(-0.25, 0.25))
            self._emblem = pick(
                (inked(glyphs.symbol(pick("■□◆▣●▦", rng)), ink), glyphs.ball(ink, rng.uniform(0.2, 0.6))), rng
            )

    def _chance(self, share: float) -> bool:
        return bool(self._rng.random() < share)

    def _slope(self, share: float) -> tuple[float, float, float]:
        across, down, out = self._rng.uniform(-0.11, 0.11, 3) * (self._rng.random(3) < (0.3, 0.7, 0.4))
        return (float(across), float(down), float(out)) if self._chance(share) else (0, 0, 0)

    def _bevelled(self) -> tuple[Ground, Ground]:
        rng = self._rng
        face = WHITE * rng.uniform(0.68, 0.93) if self._chance(0.55) else colour(rng) * 0.75 + 0.15
        lines = face * rng.uniform(0.3, 0.85) if self._chance(0.8) else colour(rng, face)
        other = pick((face, face, shade(face, rng.uniform(-0.2, 0.2)), colour(rng, lines)), rng)
        covered = Ground(
            face,
            lines,
            gap=pick((0, 0, 0, 1, 1, 2), rng),
            radius=self.pitch * rng.uniform(0, 0.15) * self._chance(0.2),
            bevel=max(1, self.pitch * rng.uniform(0.04, 0.17)),
            relief=(rng.uniform(0.35, 1), rng.uniform(0.2, 0.7)),
            soft=self._chance(0.3),
            slope=self._slope(0.25),
            gloss=rng.uniform(0.05, 0.2) * self._chance(0.08),
        )
        opened = Ground(
            other, lines, max(covered.gap, pick((1, 1, 1 + self.pitch // 20), rng)), covered.radius
        )
        if self._chance(0.1):  # in black and white
            dots = int(rng.integers(1, 2 + self.pitch // 22))
            return replace(covered, face=WHITE / 2, relief=(1, 1), dither=dots), Ground(WHITE, BLACK, 1)
        if self._chance(0.18):
            opened = replace(
                covered, face=other, sunken=True, bevel=max(1, covered.bevel * rng.uniform(0.3, 1))
            )
        elif gap(face, other) > 0.06 and self._chance(0.2):  # buttons that only change their colour
            opened = replace(covered, face=other)
        return covered, opened

    def _flat(self) -> tuple[Ground, Ground]:
        rng = self._rng
        face = colour(rng)
        near = shade(face, rng.uniform(0.05, 0.3) * pick((1, 1, -1), rng))
        other = near if self._chance(0.45) else colour(rng, face)
        lines = colour(rng, face, other, by=0.06) if self._chance(0.7) else shade(face, -0.12)
        wide = pick((1, 1, 1, 2, 2, max(1, round(self.pitch * rng.uniform(0.04, 0.25)))), rng)
        wide = min(wide, self.pitch // 5)
        radius = self.pitch * pick((0, 0, 0, rng.uniform(0.05, 0.25), rng.uniform(0.05, 0.55)), rng)
        covered = Ground(face, lines, wide, radius, slope=self._slope(0.3), grain=0.05 * self._chance(0.07))
        covered = replace(covered, gloss=rng.uniform(0.05, 0.2) * self._chance(0.1))
        opened = Ground(other, lines, wide, radius * self._chance(0.85), slope=self._slope(0.15))
        if self._chance(0.2):
            edge = rng.uniform(-0.3, 0.2)
            covered = replace(covered, outline=shade(face, edge))
            opened = replace(opened, outline=shade(other, edge)) if self._chance(0.6) else opened
        if self._chance(0.15):
            covered = replace(covered, bevel=self.pitch / 9, relief=(0, 0.3), soft=self._chance(0.5))
        return covered, replace(opened, lines=shade(other, -0.1)) if self._chance(0.1) else opened

    def _ruled(self) -> tuple[Ground, Ground]:
        """Two greys and dark lines, as a first program has them."""
        rng = self._rng
        face = WHITE * rng.uniform(0.3, 1)
        lines, wide = WHITE * pick((0, 0, rng.uniform(0, 0.5)), rng), pick((1, 1, 2, 3), rng)
        other = shade(face, rng.uniform(0.06, 0.4) * pick((1, 1, -1), rng))
        return Ground(face, lines, min(wide, self.pitch // 6)), Ground(
            other, lines, min(wide, self.pitch // 6)
        )

    def _typed(self) -> tuple[Ground, Ground]:
        """In a terminal, where a character stands for a covered cell."""
        rng = self._rng
        paper = pick((BLACK, WHITE, colour(rng) * 0.25), rng)
        mask = pick((glyphs.symbol(pick("■■□▒▓", rng)), glyphs.text_mask(self.font, "#")), rng)
        self._emblem = inked(mask, colour(rng, paper, by=0.3))
        ground = Ground(paper, colour(rng, paper, by=0.2), 1) if self._chance(0.4) else Ground(paper, paper)
        return ground, replace(ground)

    def _chequered(self) -> tuple[Ground, Ground]:
        face = colour(self._rng) * 0.85 + 0.08
        other = colour(self._rng, face, by=0.1) * 0.85 + 0.08
        self._chequer, self._fringed = self._rng.uniform(0.015, 0.06), self._chance(0.5)
        return Ground(face, shade(face, -0.25)), Ground(other, other)

    def _unlined(self) -> tuple[Ground, Ground]:
        """Opened cells show only the page, or faint lines on it."""
        covered, opened = self._flat()
        page = opened.face
        faint = Ground(page, shade(page, self._rng.uniform(0.03, 0.12)), 1, dashed=self._chance(0.5))
        if self._chance(0.35):  # covered cells run together
            self._merged = self._chance(0.6)
            covered = replace(
                faint, face=covered.face, lines=shade(covered.face, -0.04), gap=int(self._chance(0.5))
            )
            return covered, faint
        return replace(covered, lines=page), faint if self._chance(0.4) else Ground(page, page)

    def _ink(self, usual: Floats, face: Floats, share: float) -> Floats:
        ink = (usual + self._rng.uniform(-0.2, 0.2, 3) * self._chance(0.6)).clip(0, 1).astype(np.float32)
        if self._chance(share) and gap(ink, face) > 0.14:
            return ink
        return colour(self._rng, face, by=self._rng.uniform(0.15, 0.45), vivid=self._chance(0.5))

    def _pole(self) -> Floats:
        if self._chance(0.25):  # of metal, and hardly there
            return shade(self.covered.face, self._rng.uniform(0.05, 0.25) * pick((-1, -1, 1), self._rng))
        return self._cloth if self._chance(0.35) else self._ink(BLACK, self.covered.face, 0.8)

    def _recoloured(self, ground: Ground) -> Ground:
        return replace(ground, face=colour(self._rng, self.covered.face, self.opened.face, by=0.15))

    def _choose_digits(self) -> None:
        rng, face = self._rng, self.opened.face
        self._beds = [self.opened] * 9
        if self._chance(0.1):
            self._beds[1:] = [
                replace(self.opened, face=face + (colour(rng, vivid=True) - face) * 0.3) for _ in range(8)
            ]
        elif self._chance(0.08):
            self._beds[1:] = [pick((self._recoloured(self.opened), self.covered), rng)] * 8
        self._badge = self._chance(0.05)
        usual = pick((0, 1, 1), rng)
        self._inks = [
            self._ink(ink, bed.face, usual) for ink, bed in zip(_USUAL_INKS, self._beds, strict=True)
        ]
        if self._chance(0.15):  # the usual colours, in another order
            self._inks[1:] = [
                self._ink(_USUAL_INKS[n], self._beds[1].face, 1) for n in rng.permutation(8) + 1
            ]
        elif self._chance(0.3):
            self._inks[1:] = [self._ink(pick((BLACK, WHITE), rng), self._beds[1].face, 0.8)] * 8
        self._height = rng.uniform(
            min(max(0.22, 7 / self.pitch), 0.7), 0.8 - self.opened.gap / self.pitch / 2 + 0.03
        )
        self._width = pick((1, 1, 1, rng.uniform(0.8, 1.25), rng.uniform(1, 1.6)), rng)
        self._offset = rng.normal(0, 0.035, 2) * pick((0.3, 1, 1, 2), rng)
        if self._chance(0.04):  # drawn from the cell's corner
            self._offset = -rng.uniform(0.05, 0.25, 2)
        self._type = pick((56,) * 9 + (9, 11, 13), rng), pick((0, 0, 0, 1, 2), rng)
        self._blocky = int(rng.integers(5, 14)) * self._chance(0.06)
        self._zero = pick(("",) * 14 + ("0", "0", "."), rng)
        self._bare_one, self._shadow, self._stroked = (self._chance(share) for share in (0.04, 0.1, 0.05))

    def _ground(self, ground: Ground) -> Floats:
        drawn = self._grounds.get(id(ground))
        return ground.drawn(self.pitch) if drawn is None else drawn.copy()

    def _put(self, tile: Floats, glyph: Floats, height: float, wider: float = 1, shift: float = 0) -> Floats:
        side = self.pitch
        tall = height * side
        wide = min(tall * wider * glyph.shape[1] / glyph.shape[0], 0.86 * side)
        size = max(round(wide), 1), max(min(round(tall), side), 1)
        small = cv2.resize(np.asarray(cv2.blur(glyph, (2, 2))), size, interpolation=cv2.INTER_AREA)
        x, y = (
            min(max(round((side - length) / 2 + side * offset + shift), 0), side - length)
            for length, offset in zip(size, self._offset, strict=True)
        )
        part = tile[y : y + size[1], x : x + size[0]]
        part += small[..., 3:] * (small[..., :3] - part)
        return tile

    def _number(self, digit: int) -> Floats:
        tile, ink, height = self._ground(self._beds[digit]), self._inks[digit], self._height
        if digit == 0 and self._zero != "0":
            return self._put(tile, inked(glyphs.symbol("●"), ink), 0.13) if self._zero else tile
        mask = glyphs.text_mask(self.font, str(digit), *self._type)
        mask = glyphs.blocky_digit(digit, self._blocky) if self._blocky else mask
        mask = np.ones((40, 8), np.float32) if digit == 1 and self._bare_one else mask
        if self._badge:
            self._put(tile, inked(glyphs.symbol("●" if self._width == 1 else "■"), ink), 0.88)
            ink, height = WHITE if ink @ LUMA < 0.65 else BLACK, min(height, 0.58)
        elif self._shadow:
            self._put(tile, inked(mask * 0.7, BLACK if ink @ LUMA > 0.3 else WHITE), height, self._width, 1)
        elif self._stroked:
            rim = BLACK if ink @ LUMA > 0.3 else WHITE
            return self._put(tile, glyphs.outlined(inked(mask, ink), rim, 3), height, self._width)
        return self._put(tile, inked(mask, ink), height, self._width)

    def _tile(self, tile: int) -> Floats:
        rng = self._rng
        match tile:
            case Tile.COVERED:
                if self._emblem is not None:
                    return self._put(self._ground(self.covered), self._emblem, rng.uniform(0.45, 0.95))
                return self._ground(self.covered)
            case Tile.FLAG:
                if self._chance(0.06):
                    return self._ground(
                        replace(
                            self.covered,
                            face=colour(rng, self.covered.face, self.opened.face, by=0.2, vivid=True),
                        )
                    )
                ground = pick(
                    (self.covered,) * 8 + (self._recoloured(self.covered),) * 2 + (self.opened,), rng
                )
                ground = ground if gap(ground.face, self._cloth) > 0.18 else self.covered
                return self._put(self._ground(ground), self._flag, self._icon)
            case Tile.QUESTION:
                mark = inked(
                    glyphs.text_mask(self.font, "?", *self._type), self._ink(BLACK, self.covered.face, 0.5)
                )
                ground = self._recoloured(self.covered) if self._chance(0.2) else self.covered
                return self._put(self._ground(ground), mark, max(self._height, 0.45))
            case Tile.MINE:
                if self._chance(0.07):
                    return self._ground(
                        replace(self.opened, face=self._ink(pick((BLACK, RED), rng), self.covered.face, 1))
                    )
                return self._put(self._ground(self._mine_ground), self._mine, self._icon)
            case Tile.EXPLODED:
                if self._chance(0.15):
                    blast = glyphs.emoji("💥") if self._chance(0.5) else inked(self._mine[..., 3], RED)
                    return self._put(self._ground(self._mine_ground), blast, self._icon)
                ground = replace(self.opened, face=self._ink(RED, self._mine_ground.face, 0.9))
                return self._put(self._ground(ground), self._mine, self._icon)
            case Tile.WRONG_FLAG:
                if self._chance(0.1):
                    flushed = replace(self.covered, face=self.covered.face + 0.4 * (RED - self.covered.face))
                    return self._put(self._ground(flushed), self._flag, self._icon)
                ground, icon = pick(((self.opened, self._mine), (self.covered, self._flag)), rng)
                under = self._ground(ground)
                under = self._put(under, icon, self._icon) if self._chance(0.8) else under
                return self._put(
                    under, glyphs.cross(rng, self._ink(RED, ground.face, 0.8)), rng.uniform(0.55, 0.9)
                )
        return self._number(tile)

    def paint(self, tiles: Tiles) -> Pixels:
        rng, side = self._rng, self.pitch
        shown, index = np.unique(tiles, return_inverse=True)
        art = np.array([self._tile(tile) for tile in shown.tolist()])
        if self._chequer:
            index = index.reshape(tiles.shape) + len(art) * (np.indices(tiles.shape).sum(axis=0) % 2)
            art = np.concatenate([art, art - self._chequer])
        elif self._chance(0.05):  # each cell has a shade of its own
            index = index.reshape(tiles.shape) + len(art) * rng.integers(4, size=tiles.shape)
            art = np.concatenate([art + step for step in np.linspace(-1, 1, 4) * rng.uniform(0.01, 0.04)])
        pixels = mosaic((art.clip(0, 1) * 255 + 0.5).astype(np.uint8)[index.reshape(tiles.shape)])
        if self._merged:  # into shapes with round corners
            closed = (tiles >= Tile.COVERED).view(np.uint8).repeat(side, axis=0).repeat(side, axis=1)
            disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side // 2 | 1,) * 2)
            core = cv2.erode(closed, np.ones((len(disc) + 2,) * 2, np.uint8), borderValue=0)
            pixels[cv2.dilate(core, disc) < closed] = 255 * self.opened.face
        if self._fringed:
            closed = (tiles >= Tile.COVERED).view(np.uint8).repeat(side, axis=0).repeat(side, axis=1)
            reach = np.ones((1 + 2 * max(side // 12, 1),) * 2, np.uint8)
            fringe = pick((cv2.dilate, cv2.erode), rng)(closed, reach) != closed
            pixels[fringe] = 255 * shade(self.covered.face, -rng.uniform(0.08, 0.35))
        return pixels


def mosaic(cells: Pixels) -> Pixels:
    rows, cols, side = cells.shape[:3]
    return np.ascontiguousarray(cells.swapaxes(1, 2).reshape(rows * side, cols * side, 3))


def painted_in_a_skin(tiles: Tiles, pitch: int, rng: Generator) -> Pixels:
    """In one of the built-in looks, the classic one most often."""
    skin = pick(_built_in(), rng)
    skin = next(each for each in _built_in() if each.name == "classic") if rng.random() < 0.45 else skin
    choices = [np.flatnonzero(skin.tiles == tile) for tile in range(max(Tile) + 1)]
    chosen = np.array([pick(each.tolist() or [0], rng) for each in choices])
    size = tiles.shape[1] * pitch, tiles.shape[0] * pitch
    return np.asarray(cv2.resize(mosaic(skin.pictures[chosen[tiles]]), size, interpolation=cv2.INTER_CUBIC))


@cache
def _built_in() -> list[Skin]:
    skins = [load_skin(file.parent) for file in sorted(TEMPLATES.glob(f"*/{SKIN_FILE}"))]
    return [skin for skin in skins if len(set(skin.tiles.tolist())) > max(Tile) and skin.name != "google"]
