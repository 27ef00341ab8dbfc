"""The model in torch, its training, and its export for OpenCV. Nothing else in the project needs torch."""

import time
from collections import defaultdict, deque
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from bot.board.position import Tile, Tiles
from bot.support.images import Pixels
from bot.vision.grid.lattice import TILE
from bot.vision.model.network import CLASSES, HEADS, KEY, NO_CELL, STAGES, VALUE, planes_of
from scripts.tile_model.glyphs import TRAINING
from scripts.tile_model.samples import UNTOLD, WINDOWS, Sample, sample, sheet

WIDTH = 96
_CELLS = 900  # in a step
_KEPT = 600  # windows of each size that wait for a second use
_MOMENTUM, _DECAY = 0.9, 0.03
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
            state = stage(_compared(state).contiguous(memory_format=torch.channels_last))
        return glyphs, state


def _compared(output: Tensor) -> Tensor:
    *parts, state = output.split([HEADS * KEY, HEADS * KEY, HEADS * VALUE, WIDTH], 1)
    query, key, value = (part.flatten(2).unflatten(1, (HEADS, -1)) for part in parts)
    weights = (query.mT @ key + (key**2).sum(2, keepdim=True) * -0.5).softmax(3)
    found = torch.cat([value @ weights.mT, weights.detach().amax(3)[:, :, None]], 2)
    return torch.cat([state, found.reshape(len(state), -1, *state.shape[2:])], 1)


def _losses(model: Model, batch: list[Sample]) -> Tensor:
    """For each window: of the tiles, the glyphs alone, the marks and the offsets."""
    planes = np.array([planes_of(each.pixels) for each in batch])
    tiles, marked, offsets = (torch.from_numpy(np.array(part)) for part in list(zip(*batch, strict=True))[1:])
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
    return torch.stack([part.mean((1, 2)) for part in parts], 1)


def _glyph_loss(model: Model, pixels: Pixels, tiles: Tiles) -> Tensor:
    cells, planes = model.stages[0], torch.from_numpy(planes_of(pixels)[None]).permute(0, 3, 1, 2)
    return cross_entropy(cells.glyph(cells.describe(planes)), torch.from_numpy(tiles[None]).long())


def train(minutes: float, seed: int, folder: Path, top_rate: float) -> None:
    """For so much CPU time. It goes on from the weights in the folder, if there are any."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    model, rng = _loaded(folder).to(memory_format=torch.channels_last), np.random.default_rng(seed)
    kernels = {each: torch.zeros_like(each) for each in model.parameters() if each.ndim == 4}
    biases = torch.optim.Adam([each for each in model.parameters() if each.ndim == 1], foreach=True)
    hard: dict[tuple[int, int], deque[Sample]] = defaultdict(lambda: deque(maxlen=_KEPT))
    began, step, recent = time.process_time(), 0, list[Tensor]()
    while (done := (time.process_time() - began) / 60 / minutes) < 1:
        window = WINDOWS[rng.integers(len(WINDOWS))]
        count = round(_CELLS / window[0] / window[1])
        # Drawing takes a third of the time, and most windows teach little, so the hard ones come again.
        if fresh := rng.random() < 0.6 or len(hard[window]) < 10 * count:
            seeds = rng.integers(1 << 32, 1 << 62, count).tolist()  # the low ones are for measuring
            batch = [sample(each, window, TRAINING) for each in seeds]
        else:
            batch = [hard[window][index] for index in rng.integers(len(hard[window]), size=count)]
        losses = _losses(model, batch)
        if fresh:
            hard[window].extend(batch[index] for index in losses.sum(1).argsort()[count // 2 :])
            recent.append(losses.detach().mean(0))
        model.zero_grad()
        (losses.sum(1).mean() + 0.15 * _glyph_loss(model, *sheet(rng, TRAINING))).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        biases.param_groups[0]["lr"] = rate = top_rate * min((step := step + 1) / 50, 1, 1.2 * (1.005 - done))
        biases.step()
        _muon_step(kernels, rate)
        if len(recent) == 200:
            means = torch.stack(recent).mean(0).numpy().round(3)
            print(f"{done:.0%}, step {step}: tile, glyph, mark, offset {means}", flush=True)
            recent.clear()
            export(model, folder)
    export(model, folder)


@torch.no_grad()
def _muon_step(kernels: dict[nn.Parameter, Tensor], rate: float) -> None:
    """torch's own Muon works in bfloat16, which is slow on most processors. Each kernel has its momentum."""
    for kernel, momentum in kernels.items():
        momentum.lerp_(kernel.grad, 1 - _MOMENTUM)
        update = kernel.grad.lerp(momentum, _MOMENTUM).reshape(len(kernel), -1)
        tall = len(update) > update.shape[1]
        update = (update.T if tall else update) / (update.norm() + 1e-7)
        for _ in range(3):  # towards the nearest orthogonal matrix
            gram = update @ update.T
            update = torch.addmm(
                update, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), update, beta=3.4445
            )
        step = 0.2 * rate * update.shape[1] ** 0.5
        kernel.mul_(1 - rate * _DECAY).sub_((update.T if tall else update).reshape(kernel.shape), alpha=step)


def _loaded(folder: Path) -> Model:
    model = Model()
    for name, stage in zip(STAGES, model.stages, strict=True):
        if (file := folder / f"{name}.onnx").exists():
            weights = onnx.load(file).graph.initializer
            stage.load_state_dict(
                {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in weights}
            )
    return model


def export(model: Model, folder: Path) -> None:
    inputs = torch.zeros(1, 4, 3 * TILE, 3 * TILE), *[torch.zeros(1, WIDTH + _FOUND, 3, 3)] * 2
    for name, stage, example in zip(STAGES, model.eval().stages, inputs, strict=True):
        torch.onnx.export(
            stage,
            example,
            folder / f"{name}.onnx",
            input_names=["planes"],
            dynamic_axes={"planes": {2: "height", 3: "width"}},
            opset_version=13,
            dynamo=False,
        )
