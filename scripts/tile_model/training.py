"""The model in torch, its training, and its export for OpenCV. Nothing else in the project needs torch."""

import time
from collections import deque
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from bot.board.position import Tile
from bot.vision.grid.lattice import TILE
from bot.vision.model.network import CLASSES, FOLDER, HEADS, KEY, NO_CELL, STAGES, VALUE, planes_of
from scripts.tile_model.glyphs import TRAINING
from scripts.tile_model.samples import UNTOLD, WINDOWS, Sample, sample

WIDTH = 96
_BATCH, _USES, _KEPT = 8, 3, 700  # windows a step, steps a new batch, and batches in memory
_FOUND = HEADS * (VALUE + 1)
_ALIKE = 2 * KEY  # two heads ask for the very cells that are like their own


class Neighbours(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Conv2d(WIDTH, 64, 3, padding=1), nn.ReLU(), nn.Conv2d(64, WIDTH, 1))

    def forward(self, state: Tensor) -> Tensor:
        return state + self.layers(state)


class Asking(nn.Module):
    """Queries, keys, values and the state, as `network._compared` takes them."""

    def __init__(self) -> None:
        super().__init__()
        sizes = HEADS * KEY - _ALIKE, _ALIKE, HEADS * KEY - _ALIKE, HEADS * VALUE
        self.parts = nn.ModuleList(nn.Conv2d(WIDTH, size, 1) for size in sizes)

    def forward(self, state: Tensor) -> Tensor:
        query, alike, key, value = (part(state) for part in self.parts)
        return torch.cat([alike, query, alike, key, value, state], 1)


class Cells(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        shapes = (4, 16, 4, 2, 1), (16, 32, 4, 2, 1), (32, 32, 3, 1, 1), (32, 64, 2, 2, 0), (64, 128, 3, 3, 0)
        layers = [layer for shape in shapes for layer in (nn.Conv2d(*shape), nn.ReLU(inplace=True))]
        for layer in layers[::2]:
            nn.init.kaiming_normal_(layer.weight)
        self.describe = nn.Sequential(*layers, nn.Conv2d(128, WIDTH, 1))
        self.glyph = nn.Sequential(nn.ReLU(), nn.Conv2d(WIDTH, CLASSES, 1))
        self.ask = nn.Sequential(Neighbours(), Asking())

    def forward(self, planes: Tensor) -> Tensor:
        state = self.describe(planes)
        return torch.cat([self.glyph(state), self.ask(state)], 1)


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        answer = nn.Sequential(nn.Conv2d(WIDTH, 128, 1), nn.ReLU(), nn.Conv2d(128, CLASSES + 3, 1))
        later = [
            nn.Sequential(nn.Conv2d(WIDTH + _FOUND, WIDTH, 1), Neighbours(), Neighbours(), last)
            for last in (Asking(), answer)
        ]
        self.stages = nn.ModuleList([Cells(), *later])

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        glyphs, state = self.stages[0](planes).tensor_split([CLASSES], 1)
        for stage in self.stages[1:]:
            with torch.autocast("cpu", enabled=False):
                state = _compared(state.float())
            state = stage(state.contiguous(memory_format=torch.channels_last))
        return glyphs.float(), state.float()


def _compared(output: Tensor) -> Tensor:
    *parts, state = output.split([HEADS * KEY, HEADS * KEY, HEADS * VALUE, WIDTH], 1)
    query, key, value = (part.flatten(2).unflatten(1, (HEADS, -1)) for part in parts)
    weights = (query.mT @ key + (key**2).sum(2, keepdim=True) * -0.5).softmax(3)
    found = torch.cat([value @ weights.mT, weights.detach().amax(3)[:, :, None]], 2)
    return torch.cat([state, found.reshape(len(state), -1, *state.shape[2:])], 1)


def _losses(model: Model, batch: list[Sample]) -> Tensor:
    planes = np.array([planes_of(each.pixels) for each in batch])
    tiles, marked, offsets = (torch.from_numpy(np.array(part)) for part in list(zip(*batch, strict=True))[1:])
    with torch.autocast("cpu", torch.bfloat16):
        glyphs, scores = model(torch.from_numpy(planes).permute(0, 3, 1, 2))
    tiles, cells, told = tiles.long(), tiles != NO_CELL, marked != UNTOLD
    alone = torch.where(tiles == Tile.COVERED, 0, tiles)
    mark = binary_cross_entropy_with_logits(scores[:, CLASSES], marked.float(), reduction="none")
    slip = smooth_l1_loss(scores[:, CLASSES + 1 :], 10 * offsets, reduction="none", beta=0.3).mean(1)
    # Rare tiles would hardly be learned otherwise.
    weights = torch.where(tiles == NO_CELL, 0.6, torch.where((alone > 3) & (marked == 0), 1.5, 1.0))
    parts = (
        cross_entropy(scores[:, :CLASSES], tiles, reduction="none") * weights,
        0.5 * cross_entropy(glyphs, alone, reduction="none") * (marked == 0),
        2 * mark * told,
        0.15 * slip * cells,
    )
    return torch.stack([part.mean() for part in parts])


def train(minutes: float, seed: int, checkpoint: Path) -> None:
    """It goes on from the `checkpoint`, if there is one."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    model, rng = Model().to(memory_format=torch.channels_last), np.random.default_rng(seed)
    if checkpoint.exists():
        model.load_state_dict(torch.load(checkpoint))
    # Muon takes matrices, so it gets views of the kernels.
    kernels = [each for each in model.parameters() if each.ndim == 4]
    matrices = [nn.Parameter(each.data.permute(0, 2, 3, 1).view(len(each), -1)) for each in kernels]
    optimizers = (
        torch.optim.Muon(
            matrices, weight_decay=0.03, momentum=0.9, ns_steps=3, adjust_lr_fn="match_rms_adamw"
        ),
        torch.optim.Adam([each for each in model.parameters() if each.ndim == 1], foreach=True),
    )
    batches: deque[list[Sample]] = deque(maxlen=_KEPT)
    began, step, recent = time.monotonic(), 0, torch.zeros(4)
    while (done := (time.monotonic() - began) / 60 / minutes) < 1:
        if fresh := step % _USES == 0 or step < 100:
            window = WINDOWS[rng.integers(len(WINDOWS))]
            seeds = rng.integers(1 << 32, 1 << 62, _BATCH).tolist()  # the low ones are for measuring
            batches.append([sample(each, window, TRAINING) for each in seeds])
        losses = _losses(model, batches[-1 if fresh else rng.integers(len(batches))])
        model.zero_grad()
        losses.sum().backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        for matrix, kernel in zip(matrices, kernels, strict=True):
            matrix.grad = kernel.grad.permute(0, 2, 3, 1).reshape(matrix.shape)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = 0.003 * min((step + 1) / 50, 1, 1.4 * (1.005 - done))
            optimizer.step()
        step, recent = step + 1, recent + losses.detach()
        if step % 200 == 0:
            print(
                f"{done:.0%}, step {step}: tile, glyph, mark, offset {(recent / 200).numpy().round(3)}",
                flush=True,
            )
            recent.zero_()
            torch.save(model.state_dict(), checkpoint)
    torch.save(model.state_dict(), checkpoint)
    export(model)


def export(model: Model) -> None:
    inputs = torch.zeros(1, 4, 3 * TILE, 3 * TILE), *[torch.zeros(1, WIDTH + _FOUND, 3, 3)] * 2
    for name, stage, example in zip(STAGES, model.eval().stages, inputs, strict=True):
        torch.onnx.export(
            stage,
            example,
            FOLDER / f"{name}.onnx",
            input_names=["planes"],
            dynamic_axes={"planes": {2: "height", 3: "width"}},
            opset_version=13,
            dynamo=False,
        )
