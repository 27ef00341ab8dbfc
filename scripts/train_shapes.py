"""Trains the model of digits' and icons' shapes: `python -m scripts.train_shapes FOLDER`.

Unpack each of PACKAGES, Debian's, into a folder of its name in FOLDER (`apt-get download`, `dpkg -x`).
None of the fonts that `scripts.bench_looks` draws with is among them.
"""

import re
import sys
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from bot.support.images import Pixels
from bot.vision.grid.lattice import Floats, Indices
from bot.vision.unknown.appearance import SIDE, ink_in, softened
from bot.vision.unknown.shapes import GLYPH, SHAPES, WEIGHTS, Shape, activations, glyphs_of, softmax
from scripts.shape_samples import Sampler

PACKAGES = """3270 adf-gillius agave anonymous-pro b612 cabin cantarell clear-sans comfortaa comic-neue
crosextra-caladea crosextra-carlito dosis dseg firacode freefont-ttf go hack inconsolata jetbrains-mono jura
karla lato league-spartan liberation2 manrope mononoki open-sans oxygen pc play quicksand roboto-unhinted
sil-andika tuffy unifont"""
_UNFIT = re.compile(r"Hairline|Thin|ExtraLight|Weather|DSEG14|unifont_|SEGG", re.IGNORECASE)
_SAMPLES, _HELD_OUT, _BATCH, _EPOCHS = 100_000, 5000, 256, 14
_WIDTHS = GLYPH * GLYPH, 160, 64, SHAPES
_SHARES = np.array([0.5, 1.5, 1, 1, 1, 1, 1, 1, 1, 2, 0.7, 1, 0.6, 3])  # by shape


def font_families(folder: Path) -> list[list[Path]]:
    found = (sorted((folder / f"fonts-{package}").rglob("*.[ot]tf")) for package in PACKAGES.split())
    return [[file for file in files if not _UNFIT.search(file.name)] for files in found]


def as_on_screen(mask: Pixels, shape: int, rng: Generator) -> Floats:
    """The mask in a cell of some size: bolder, stretched, in whole pixels or smooth, blurred, noisy."""
    pitch = int(rng.integers(14, 44))
    height = max(rng.uniform(0.28, 0.85) * pitch, 7)
    if shape < Shape.FLAG and rng.random() < 0.25:
        mask = cv2.dilate(np.pad(mask, 3), np.ones(rng.integers(1, (4, 6)), np.uint8))
    stretch = rng.uniform(0.8, 1.5 if shape < Shape.FLAG else 1.2)
    scale = min(height / mask.shape[0], 0.85 * pitch / stretch / mask.shape[1])
    size = max(round(mask.shape[1] * scale * stretch), 1), max(round(mask.shape[0] * scale), 1)
    small = cv2.resize(mask.astype(np.float32), size, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.2:
        small = (small > rng.uniform(0.3, 0.5) * small.max()).astype(np.float32)
    zoom, slant = SIDE / pitch, rng.normal(0, 0.03)
    left, top = (SIDE - np.multiply(size, zoom)) / 2 + rng.normal(0, 0.8, 2)
    place = np.array([[zoom, slant * zoom, left], [0, zoom, top]])
    cell = cv2.warpAffine(small / (small.max() + 1e-6), place, (SIDE, SIDE))
    if rng.random() < 0.4:
        cell = cv2.GaussianBlur(cell, (0, 0), rng.uniform(0.3, 0.06 * height * zoom + 0.3))
    noise = cv2.resize(rng.standard_normal((pitch, pitch), np.float32), (SIDE, SIDE))
    return np.asarray(np.abs(cell + rng.uniform(0, 0.12) * cell.max() * noise), np.float32)


def examples(families: list[list[Path]], rng: Generator) -> tuple[Floats, Indices]:
    sampler = Sampler(families, rng)
    shapes = rng.choice(SHAPES, _SAMPLES, p=_SHARES / _SHARES.sum())
    glyphs = []
    for batch in np.array_split(shapes, _SAMPLES // _BATCH):
        column = np.vstack([as_on_screen(sampler.draw(shape), shape, rng) for shape in batch.tolist()])
        glyphs.append(glyphs_of(ink_in(softened(255 * column))[0])[0])
    return np.concatenate(glyphs), shapes


def train(glyphs: Floats, shapes: Indices, rng: Generator) -> list[Floats]:
    """Gradient descent with momentum, on the cross-entropy."""
    layers = [
        (rng.standard_normal((rows + 1, cols)) / rows**0.5).astype(np.float32)
        for rows, cols in pairwise(_WIDTHS)
    ]
    speeds = [np.zeros_like(layer) for layer in layers]
    batches = np.concatenate([rng.permutation(len(shapes)) for _ in range(_EPOCHS)])
    steps = len(batches) // _BATCH
    for step, batch in enumerate(np.array_split(batches, steps)):
        *inputs, scores = activations(layers, glyphs[batch])
        error = (softmax(scores) - np.eye(SHAPES, dtype=np.float32)[shapes[batch]]) / len(batch)
        for layer, speed, values in zip(layers[::-1], speeds[::-1], inputs[::-1], strict=True):
            speed[:] = 0.9 * speed + np.vstack([values.T @ error, error.sum(axis=0)]) + 5e-4 * layer
            error = (error @ layer[:-1].T) * (values > 0)
            layer -= 0.08 * (1 - step / steps) * speed
    return layers


def main(folder: Path) -> None:
    rng = np.random.default_rng(0)
    glyphs, shapes = examples(font_families(folder), rng)
    layers = train(glyphs[_HELD_OUT:], shapes[_HELD_OUT:], rng)
    np.savez_compressed(WEIGHTS, *(layer.astype(np.float16) for layer in layers))
    right = activations(layers, glyphs[:_HELD_OUT])[-1].argmax(axis=1) == shapes[:_HELD_OUT]
    print(
        "Right, by shape:", *(f"{right[shapes[:_HELD_OUT] == shape].mean():.1%}" for shape in range(SHAPES))
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
