"""Trains the model that reads numbers near a board: `python -m scripts.train_numbers FOLDER...`.

It needs torch and onnx, and takes about six minutes on one core. The folders hold the fonts of these Debian
packages: cantarell, clear-sans, comic-neue, crosextra-carlito, dejavu, jetbrains-mono, lato, liberation2,
manrope, noto-cjk, noto-color-emoji, noto-mono, open-sans, oxygen, play, quicksand, roboto-unhinted and
urw-base35.
"""

import re
import sys
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import nn

from bot.vision.window.numbers import SYMBOLS, WEIGHTS
from scripts.number_samples import HEIGHT, IGNORED, WIDTH, Sampler

_SAMPLES, _HELD_OUT, _STEPS, _BATCH = 64_000, 512, 9000, 24
_STACKED = 4  # strips to a picture, so that the model sees lines above and below
_UNFIT = re.compile(
    r"Hairline|Thin|Italic|Oblique|Symbol|D05|Z003|Math|Emoji|CJK-Bold",
    re.IGNORECASE,
)


def sampler_of(folders: list[Path], seed: int) -> Sampler:
    files = sorted(file for folder in folders for file in folder.rglob("*.[ot]t[fc]"))
    families = defaultdict(list)
    for file in files:
        if not _UNFIT.search(file.name):
            families[file.parent].append(file)
    named = {file.stem: file for file in files}
    return Sampler(list(families.values()), named["NotoSansCJK-Regular"], named["NotoColorEmoji"], seed)


def network() -> nn.Sequential:
    """For each 4x4 pixels: the classes and the digits' height, of its left half and of its right."""
    convolutions = [
        nn.Conv2d(3, 16, 4, 2, 1),
        nn.Conv2d(16, 16, 3, 1, 1),
        nn.Conv2d(16, 48, 4, 2, 1),
        nn.Conv2d(48, 48, 3, 1, 1),
        nn.Conv2d(48, 64, 3, 1, 1),
        nn.Conv2d(64, 64, (1, 3), 1, (0, 2), dilation=(1, 2)),
    ]
    layers = [
        each for layer in convolutions for each in (layer, nn.BatchNorm2d(layer.out_channels), nn.ReLU())
    ]
    return nn.Sequential(*layers, nn.Conv2d(64, 2 * (len(SYMBOLS) + 1), 1))


def answers(model: nn.Module, strips: torch.Tensor) -> torch.Tensor:
    pictures = strips.reshape(-1, _STACKED * HEIGHT, WIDTH, 3).permute(0, 3, 1, 2) / 128 - 1
    with torch.autocast("cpu", torch.bfloat16):
        out = model(pictures)
    return out.permute(0, 2, 3, 1).float().reshape(len(strips), -1, len(SYMBOLS) + 1)


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    sampler = sampler_of([Path(folder) for folder in sys.argv[1:]], seed=0)
    columns = zip(*(sampler.sample() for _ in range(_SAMPLES)), strict=True)
    strips, classes, heights = (torch.from_numpy(np.array(column)) for column in columns)
    classes, heights = classes.flatten(1), heights.float()
    model = network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, total_steps=_STEPS, pct_start=0.1)
    weights = torch.tensor([0.5 if symbol == " " else 1.0 if symbol.isalpha() else 2.0 for symbol in SYMBOLS])
    for step in range(_STEPS):
        batch = torch.randint(_HELD_OUT, _SAMPLES, (_BATCH,))
        out, wanted = answers(model, strips[batch]), classes[batch]
        loss = nn.functional.cross_entropy(
            out[..., :-1].flatten(0, 1), wanted.flatten(), weights, ignore_index=IGNORED
        )
        loss += 0.3 * (out[..., -1] - heights[batch, None])[wanted > 0].abs().mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 500 == 0:
            print(f"step {step}: loss {loss.item():.3f} after {time.process_time():.0f} s", flush=True)
    model.eval()
    wanted = classes[:_HELD_OUT]
    on_digits = (wanted >= SYMBOLS.index("0")) & (wanted <= SYMBOLS.index("9"))
    right = answers(model, strips[:_HELD_OUT])[..., :-1].argmax(dim=2) == wanted
    print(f"held out: {right[on_digits].float().mean():.4f} of digits, after {time.process_time():.0f} s")
    free = {"strip": {2: "height", 3: "width"}}
    example = (torch.zeros(1, 3, HEIGHT, WIDTH),)
    torch.onnx.export(
        model, example, WEIGHTS, input_names=["strip"], dynamic_axes=free, opset_version=13, dynamo=False
    )


if __name__ == "__main__":
    main()
