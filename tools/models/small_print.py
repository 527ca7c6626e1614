"""Train the small-print network: at each point of a cell, a small digit and its role."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from gridglance.vision.image.grid import Floats
from gridglance.vision.image.sampling import cut_cells, shrink
from gridglance.vision.nets.small_print import ROLES, SIDE, STRIDE, print_input, widened
from tools.drawing.camera import as_jpeg, decoded
from tools.drawing.families.sudoku.sheet import Printed
from tools.drawing.rng import Rng
from tools.models.dataset import Dataset
from tools.models.evaluation import Head, network_in, pooled
from tools.models.fitting import Residual, as_batch, block, doubled, fit
from tools.models.marked import Marked, marked_screens
from tools.models.recipe import Recipe

BATCH = 32
CELLS_PER_SCREEN = 24
SCREENS_PER_DEAL = 240
POINTS = SIDE // STRIDE
SMALLEST = 5.8  # pixels high; anything smaller is unreadable and would teach guessing
OWN, NEAR = 0.62, 1.3  # points from a digit's centre: where it must be named, and where it may be
UNASKED = -100


class SmallPrintNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            block(3, 16, 2, kernel=4), block(16, 32, 2, kernel=4), Residual(32)
        )
        self.wide = nn.Sequential(
            block(32, 48, 2), Residual(48), Residual(48, dilation=2), block(48, 32, kernel=1)
        )
        self.both = nn.Sequential(block(32, 48), block(48, 48, kernel=1))
        self.head = nn.Conv2d(48, len(ROLES) + 10, 1)
        self.head.bias.data[0] = 4

    def forward(self, planes: Tensor) -> Tensor:
        fine = self.fine(planes)
        return self.head(self.both(fine + doubled(self.wide(fine))))


def _truth(items: list[Printed], places: Floats) -> np.ndarray:
    """(2, points, points): each point's role and digit. `places` are shares of the cut."""
    truth = np.zeros((2, POINTS, POINTS), np.int64)
    truth[1] = UNASKED
    if items:
        away = np.abs(np.arange(POINTS) + 0.5 - places[:, :, None] * POINTS)
        distances = np.maximum(away[:, 0, None, :], away[:, 1, :, None] * 0.8)
        nearest, distance = distances.argmin(axis=0), distances.min(axis=0)
        roles = np.array([ROLES.index(item.role) for item in items])
        digits = np.array([int(i.character) if i.character.isdigit() else UNASKED for i in items])
        truth[0] = np.where(distance < OWN, roles[nearest], UNASKED * (distance < NEAR))
        truth[1] = np.where(distance < (OWN + NEAR) / 2, digits[nearest], UNASKED)
    return truth


def cells_of(rng: Rng, screen: Marked) -> tuple[Floats, np.ndarray]:
    image, quads = screen.opened(rng)
    by_cell: list[list[Printed]] = [[] for _ in quads]
    for item in screen.printed:
        by_cell[item.cell].append(item)
    probabilities = np.array([1 if items else 0.1 for items in by_cell])
    count = min(CELLS_PER_SCREEN, 3 + sum(map(bool, by_cell)), len(probabilities))
    chosen = rng.arrays.choice(
        len(probabilities), count, replace=False, p=probabilities / probabilities.sum()
    )
    cuts = widened(quads[chosen], rng.arrays.uniform(0.95, 1.06, (count, 1, 2)))
    cuts += rng.arrays.normal(0, 0.01 * np.ptp(quads[0]), (count, 1, 2)).clip(-1, 1)

    truths = []
    for cell, cut in zip(chosen, cuts, strict=True):
        own, items = screen.quads[cell], by_cell[cell]
        centres = np.array([item.centre for item in items]).reshape(-1, 2)
        spots = own.mean(axis=0) + (centres - 0.5) @ (own[[1, 3]] - own[0])
        places = (spots - cut.mean(axis=0)) @ np.linalg.inv(cut[[1, 3]] - cut[0]) + 0.5
        truths.append(_truth(items, places))
    if screen.printed and rng.chance(0.25):
        small = shrink(image, min(rng.uniform(SMALLEST, 9) / _print_pixels(screen), 1))
        cuts = cuts * np.divide(small.shape[1::-1], image.shape[1::-1])
        image = decoded(as_jpeg(small, rng.randint(70, 95))) if rng.chance(0.4) else small
    return print_input(cut_cells(image, cuts.astype(np.float32), SIDE)), np.stack(truths)


def _print_pixels(screen: Marked) -> float:
    pitch = np.linalg.norm(screen.quads[0, 3] - screen.quads[0, 0])
    return float(pitch * np.quantile([item.height for item in screen.printed], 0.1))


def _is_legible(screen: Marked) -> bool:
    is_photo = screen.quads[0, 0, 1] != screen.quads[0, 1, 1]
    return not screen.cluttered and _print_pixels(screen) >= SMALLEST * (1.6 if is_photo else 1)


def generate(data: Dataset) -> list[Marked]:
    return [
        screen
        for number, screen in enumerate(marked_screens(data))
        if (
            _is_legible(screen) if screen.printed else "kakuro" not in screen.strange and number % 2
        )
    ]


def train(recipe: Recipe) -> None:
    screens, rng, net, deal = generate(recipe.training), recipe.rng(), SmallPrintNet(), []

    def losses() -> dict[str, Tensor]:
        if not deal:
            cut = [cells_of(rng, screen) for screen in rng.choices(screens, k=SCREENS_PER_DEAL)]
            planes, truths = (np.concatenate(part) for part in zip(*cut, strict=True))
            order = rng.arrays.permutation(len(planes))[: len(planes) // BATCH * BATCH]
            deal.extend((planes[rows], truths[rows]) for rows in order.reshape(-1, BATCH))
        planes, truths = deal.pop()
        output = net(as_batch(planes)).permute(0, 2, 3, 1).flatten(1, 2)
        roles, digits = output[..., : len(ROLES)].log_softmax(2), output[..., len(ROLES) :]
        true_roles, true_digits = torch.from_numpy(truths).flatten(2).unbind(1)
        asked = true_digits >= 0
        # The reader takes each digit's best point in each role, so that is scored too.
        present = torch.zeros(BATCH, 3, 10, dtype=torch.bool)
        where = (asked & (true_roles > 0)).nonzero(as_tuple=True)
        present[where[0], true_roles[where] - 1, true_digits[where]] = True
        top = (-roles[..., 0]).topk(40, dim=1).indices[..., None]
        joint = (
            roles.take_along_dim(top, 1)[..., 1:4, None]
            + digits.take_along_dim(top, 1).log_softmax(2)[:, :, None]
        )
        best = joint.amax(dim=1).clamp(-12, -1e-4)
        misses = -torch.where(present, best, torch.log1p(-best.exp()))
        return {
            "role": 12 * nn.functional.nll_loss(roles.flatten(0, 1), true_roles.flatten()),
            "digit": cross_entropy(digits[asked], true_digits[asked]),
            "cell": 0.25 * misses.sum() / BATCH,
        }

    fit(net, losses, torch.zeros(2, 3, SIDE, SIDE), recipe)


def evaluate(file: Path, data: Dataset) -> dict[str, Head]:
    run, rng = network_in(file), data.rng("small-print")

    def heads(screen: Marked) -> dict[str, Head]:
        planes, truths = cells_of(rng, screen)
        points = run(planes).transpose(0, 2, 3, 1)
        return {
            "role": Head.of_classes(points[..., : len(ROLES)], truths[:, 0]),
            "digit": Head.of_classes(points[..., len(ROLES) :], truths[:, 1]),
        }

    return pooled(map(heads, generate(data)))
