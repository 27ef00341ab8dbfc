"""Make the model in bot/vision/model.

python -m scripts.tile_model train [--minutes M] [--seed S] [--folder F]    needs torch and onnx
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
from bot.vision.grid.lattice import Floats
from bot.vision.model.network import FOLDER, NO_CELL, Calibration, calibration, chances_of, softmax
from scripts.tile_model.glyphs import TRAINING
from scripts.tile_model.samples import UNTOLD, sample

_WRONG_TILE, _MISSED_MARK = 50, 4  # what each costs, in needless doubts


def calibrate(count: int) -> Calibration:
    """On pictures whose seeds training never uses."""
    samples = [sample(seed, (13, 14), TRAINING) for seed in range(count)]
    seen = [chances_of(each.pixels) for each in samples]
    tiles, marks = (np.ravel([getattr(each, part) for each in samples]) for part in ("tiles", "marked"))
    scores = calibration().temperature * np.log([each.tiles for each in seen]).reshape(len(tiles), -1)
    plain = marks == 0
    scores, truth = scores[plain, :NO_CELL], tiles[plain]
    temperature = min(
        np.linspace(0.6, 2, 29).tolist(),
        key=lambda trial: -np.log(softmax(scores / trial)[np.arange(len(truth)), truth]).mean(),
    )
    chances = softmax(scores / temperature)
    best, wrong = chances.max(axis=1), chances.argmax(axis=1) != truth
    told = marks != UNTOLD
    marked = np.ravel([each.marked for each in seen])[told]
    fitted = Calibration(
        round(temperature, 2),
        _threshold(best, wrong, _WRONG_TILE),
        round(1 - _threshold(1 - marked, marks[told] == 1, _MISSED_MARK), 3),
    )
    for low, high in (0, 0.7), (0.7, 0.9), (0.9, 0.99), (0.99, 1):
        band = (best > low) & (best <= high)
        print(
            f"{band.sum()} cells at {best[band].mean():.2%} on average are {1 - wrong[band].mean():.2%} right"
        )
    return fitted


def _threshold(chances: Floats, wrong: Mask, price: float) -> float:
    """The chance to believe from, if a wrong belief costs `price` needless doubts."""
    trials = (1 - np.geomspace(0.002, 0.5, 50)).round(3).tolist()
    return float(
        min(trials, key=lambda at: price * (wrong & (chances >= at)).sum() + (~wrong & (chances < at)).sum())
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    jobs = parser.add_subparsers(dest="job", required=True)
    training = jobs.add_parser("train")
    training.add_argument("--folder", type=Path, default=FOLDER)
    training.add_argument("--minutes", type=float, default=30)
    training.add_argument("--seed", type=int, default=0)
    jobs.add_parser("calibrate").add_argument("--count", type=int, default=400)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    if options.job == "train":
        from scripts.tile_model.training import train

        train(options.minutes, options.seed, options.folder)
    else:
        fitted = json.dumps(calibrate(options.count)._asdict())
        (FOLDER / "calibration.json").write_text(fitted + "\n")
        print(fitted)


if __name__ == "__main__":
    main()
