"""Make the model in bot/vision/model.

python -m scripts.tile_model train [--minutes M] [--rate R] [--seed S] [--folder F]    needs torch and onnx
python -m scripts.tile_model calibrate [--count N]

Both need these packages of Debian's: fonts-{dejavu,liberation,roboto-unhinted,open-sans,freefont-ttf,
comic-neue,cantarell,firacode,quicksand,urw-base35,play,jura,comfortaa,hack,dseg,league-spartan,sil-andika,
oxygen,symbola,noto-color-emoji,font-awesome,material-design-icons-iconfont}
"""

import argparse
import json
from pathlib import Path

import cv2
import numpy as np

from bot.board.position import Mask
from bot.support.geometry import Box
from bot.vision.grid.lattice import TILE, Axis, Floats, Lattice
from bot.vision.model.network import FOLDER, NO_CELL, Calibration, Chances, calibration, chances_of, softmax
from bot.vision.unknown.labelling import labels_of
from scripts.tile_model.glyphs import TRAINING
from scripts.tile_model.samples import Sample, sample

_WRONG_TILE, _MISSED_MARK = 5, 2  # what a picture with one costs, in pictures with needless doubts
_WINDOW = 13, 14


def calibrate(count: int) -> Calibration:
    """On pictures whose seeds training never uses."""
    samples = [each for seed in range(count) if ((each := sample(seed, _WINDOW, TRAINING)).marked == 0).any()]
    seen = [chances_of(each.pixels) for each in samples]
    tiles, marks = (np.array([getattr(each, part) for each in samples]) for part in ("tiles", "marked"))
    scores = calibration().temperature * np.log([each.tiles for each in seen])[marks == 0, :NO_CELL]
    temperature = min(
        np.linspace(0.6, 2, 29).tolist(),
        key=lambda trial: -np.log(softmax(scores / trial)[np.arange(len(scores)), tiles[marks == 0]]).mean(),
    )
    chances = np.array([_with_the_rules(*pair, temperature) for pair in zip(samples, seen, strict=True)])
    best, wrong, plain = chances.max(axis=3), chances.argmax(axis=3) != tiles, marks == 0
    for low, high in (0, 0.7), (0.7, 0.9), (0.9, 0.99), (0.99, 1):
        band = plain & (best > low) & (best <= high)
        print(f"{band.sum()} cells at {best[band].mean():.2%} are {1 - wrong[band].mean():.2%} right")
    clean = 1 - np.array([each.marked for each in seen])
    return Calibration(
        round(temperature, 2),
        _threshold(best, wrong & plain, ~wrong & plain, _WRONG_TILE),
        round(1 - _threshold(clean, (marks == 1) & wrong, plain, _MISSED_MARK), 3),
    )


def _with_the_rules(truth: Sample, seen: Chances, temperature: float) -> Floats:
    """Each cell's chances as the reader has them in the end."""
    box = Box(*cv2.boundingRect((truth.tiles != NO_CELL).view(np.uint8)))
    lattice = Lattice(*(Axis(0, TILE, cells) for cells in _WINDOW[::-1])).part(box)
    seen = seen._replace(tiles=softmax(np.log(seen.tiles) * calibration().temperature / temperature))
    chances = np.zeros((*_WINDOW, NO_CELL), np.float32)
    labels = labels_of(seen.part(box.slices), truth.pixels, lattice)
    chances[box.slices] = labels.chances * ~labels.marked[..., None]  # a marked cell is in doubt anyway
    return chances


def _threshold(chances: Floats, wrong: Mask, right: Mask, price: float) -> float:
    """The chance to believe from, if a wrong belief costs `price` needless doubts. A picture counts once."""
    trials = 1 - np.geomspace(0.002, 0.5, 50)
    errors = ((chances * wrong).max(axis=(1, 2)) >= trials[:, None]).sum(axis=1)
    doubts = (np.where(right, chances, 1).min(axis=(1, 2)) < trials[:, None]).sum(axis=1)
    # A smooth curve, since few pictures decide where the least cost lies.
    places = np.arange(len(trials))
    best = np.polyval(np.polyfit(places, price * errors + doubts, 3), places).argmin()
    print(f"From {trials[best]:.3f}: {errors[best]} of {len(chances)} pictures wrong, {doubts[best]} doubted")
    return round(float(trials[best]), 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    jobs = parser.add_subparsers(dest="job", required=True)
    training = jobs.add_parser("train")
    training.add_argument("--folder", type=Path, default=FOLDER)
    training.add_argument("--minutes", type=float, default=30)
    training.add_argument("--rate", type=float, default=0.002)
    training.add_argument("--seed", type=int, default=0)
    jobs.add_parser("calibrate").add_argument("--count", type=int, default=400)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    if options.job == "train":
        from scripts.tile_model.training import train

        train(options.minutes, options.seed, options.folder, options.rate)
    else:
        fitted = json.dumps(calibrate(options.count)._asdict())
        (FOLDER / "calibration.json").write_text(fitted + "\n")
        print(fitted)


if __name__ == "__main__":
    main()
