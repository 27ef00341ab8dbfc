"""Trains the model that reads numbers near a board: `python -m scripts.train_numbers`.

It needs torch, onnx, fonts-noto-cjk and the fonts of `scripts.tile_model`, and takes 22 minutes on one core.
"""

import re
import time

import numpy as np
import torch
from torch import nn

from bot.vision.window.numbers import SYMBOLS, WEIGHTS
from scripts.number_samples import HEIGHT, IGNORED, WIDTH, Sampler
from scripts.tile_model.glyphs import FONTS, TRAINING, families

_SAMPLES, _HELD_OUT, _STEPS, _BATCH = 150_000, 512, 24_000, 24
_STACKED = 4  # strips to a picture, so that the model sees lines above and below
_UNFIT = re.compile(r"Italic|Oblique|DSEG", re.IGNORECASE)


def new_sampler() -> Sampler:
    upright = [[file for file in family if not _UNFIT.search(file.name)] for family in families(TRAINING)]
    chinese, emoji = (
        next(FONTS.rglob(f"{name}.tt[cf]")) for name in ("NotoSansCJK-Regular", "NotoColorEmoji")
    )
    return Sampler(list(filter(None, upright)), chinese, emoji, seed=0)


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
    return model(pictures).permute(0, 2, 3, 1).reshape(len(strips), -1, len(SYMBOLS) + 1)


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    sampler = new_sampler()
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
