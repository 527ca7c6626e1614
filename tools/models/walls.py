"""Train the wall network: cage lines, region borders and the markings of other rules."""

from __future__ import annotations

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from gridglance.vision.image.grid import Floats
from gridglance.vision.image.sampling import cut_cells, shrink
from gridglance.vision.nets import walls
from gridglance.vision.nets.preprocess import ink_of
from gridglance.vision.nets.walls import OUTPUTS, SIDE, STRANGE, wall_input
from tools.drawing.rng import Rng
from tools.models.dataset import Dataset
from tools.models.evaluation import Head, network_in, pooled
from tools.models.fitting import Residual, as_batch, block, fit
from tools.models.marked import Marked, marked_screens
from tools.models.recipe import Recipe

CELLS_PER_BATCH = 380
WINDOWS = {4: 0.6, 5: 2, 6: 3, 7: 1, 9: 1}  # cells a side; small ones give a batch more looks
POOL = 500  # boards kept ready, since cutting one costs as much as learning from it
FRESH = 2  # of them replaced at each step
TRANSPOSED = [1, 0, 3, 2, *range(4, OUTPUTS)]


class WallNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            block(3, 16, 4, kernel=6), block(16, 32, 2, kernel=4), block(32, 48, 2, kernel=4),
            Residual(48), block(48, 64, 2, kernel=4),
        )  # fmt: skip
        self.body[0][0].padding = (1, 1)
        # Heavy or faint is a matter of the board's other lines, so each cell is told of them all.
        self.summary, self.told = block(64, 32, kernel=1), nn.Conv2d(32, 64, 1)
        self.neighbours = nn.Sequential(Residual(64), Residual(64))
        self.head = nn.Conv2d(64, OUTPUTS, 1)
        self.head.bias.data[walls.FIRST_STRANGE :] = -4

    def forward(self, planes: Tensor) -> Tensor:
        cells = self.body(planes)
        # Pooled last: OpenCV 5 fuses a convolution with the sum after it, and then cannot
        # broadcast, and OpenCV 4 cannot expand to a shape that it learns only when it runs.
        board = nn.functional.adaptive_avg_pool2d(self.told(self.summary(cells)), 1)
        return self.head(self.neighbours(cells + board))


def truth_of(screen: Marked) -> Floats:
    """(OUTPUTS, size, size), and NaN where there is nothing to ask."""
    size = screen.size
    truth = np.zeros((OUTPUTS, size, size), np.float32)
    for planes, owners in ((walls.CAGE_LINES, screen.cages), (walls.BORDERS, screen.regions)):
        right, below = truth[planes]
        table = np.reshape(owners, (size, size))
        right[:, :-1], right[:, -1] = np.diff(table, axis=1) != 0, np.nan
        below[:-1], below[-1] = np.diff(table, axis=0) != 0, np.nan
    flat = truth.reshape(OUTPUTS, -1)
    flat[walls.CAGED] = np.array(screen.cages) >= 0
    operators = walls.FIRST_STRANGE + STRANGE.index("operators")
    for item in screen.printed:
        flat[{"note": walls.NOTES, "operator": operators}.get(item.role, walls.SUM), item.cell] = 1
    for kind, cells in screen.strange.items():
        flat[walls.FIRST_STRANGE + STRANGE.index(kind), sorted(cells)] = 1
    return truth


def example_of(rng: Rng, screen: Marked) -> tuple[Floats, Floats]:
    image, quads = screen.opened(rng)
    if rng.chance(0.15):
        small = shrink(image, rng.uniform(26, 40) / np.ptp(quads[0], axis=0).max())
        image, quads = small, quads * np.float32(np.divide(small.shape[1::-1], image.shape[1::-1]))
    elif rng.chance(0.1):
        # A browser's zoom leaves lines of one weight one pixel wide here and two there.
        zoom = rng.uniform(1.05, 1.4)
        image = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_NEAREST_EXACT)
        quads = quads * zoom
    return wall_input(ink_of(cut_cells(image, quads, SIDE))), truth_of(screen)


def window_of(rng: Rng, planes: Floats, truth: Floats, side: int) -> tuple[Floats, Floats]:
    top, left = (rng.randint(0, truth.shape[1] - side) for _ in range(2))
    planes = planes[:, top * SIDE : (top + side) * SIDE, left * SIDE : (left + side) * SIDE]
    truth = truth[:, top : top + side, left : left + side].copy()
    truth[[0, 2], :, -1] = truth[[1, 3], -1] = np.nan
    if rng.chance(0.4):
        planes, truth = planes.transpose(0, 2, 1), truth[TRANSPOSED].transpose(0, 2, 1)
    return planes * np.float32(rng.spread(0.75, 1.25)), truth


def generate(data: Dataset) -> list[Marked]:
    return marked_screens(data)


def train(recipe: Recipe) -> None:
    screens, rng, net = generate(recipe.training), recipe.rng(), WallNet()
    pool = [example_of(rng, screen) for screen in rng.choices(screens, k=POOL)]

    def losses() -> dict[str, Tensor]:
        pool[:] = pool[FRESH:] + [example_of(rng, s) for s in rng.choices(screens, k=FRESH)]
        side = rng.pick(WINDOWS)
        large = [example for example in pool if example[1].shape[1] >= side]
        chosen = rng.sample(large, round(CELLS_PER_BATCH / side**2))
        planes, truths = zip(*(window_of(rng, *example, side) for example in chosen), strict=True)
        truth = torch.from_numpy(np.stack(truths))
        output = net(as_batch(np.stack(planes)))
        misses = binary_cross_entropy_with_logits(output, truth.nan_to_num(), reduction="none")
        by_plane = (misses * ~truth.isnan()).mean(dim=(0, 2, 3))
        return {
            "cages": by_plane[walls.CAGE_LINES].sum(),
            "borders": by_plane[walls.BORDERS].sum(),
            "cells": 0.5 * by_plane[walls.SUM : walls.FIRST_STRANGE].sum(),
            "strange": by_plane[walls.FIRST_STRANGE :].sum(),
        }

    fit(net, losses, torch.zeros(1, 3, 9 * SIDE, 9 * SIDE), recipe)


def evaluate(file: Path, data: Dataset) -> dict[str, Head]:
    run, rng = network_in(file), data.rng("walls")
    planes_of = {
        "cages": walls.CAGE_LINES,
        "borders": walls.BORDERS,
        "cells": slice(walls.SUM, walls.FIRST_STRANGE),
        "strange": slice(walls.FIRST_STRANGE, None),
    }

    def heads(screen: Marked) -> dict[str, Head]:
        planes, truth = example_of(rng, screen)
        maps = run(planes[None])[0]
        return {name: Head.yes_or_no(maps[at], truth[at]) for name, at in planes_of.items()}

    return pooled(map(heads, generate(data)))
