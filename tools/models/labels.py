"""Train the label network, which reads a target and its operator along a strip."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, ctc_loss

from gridglance.vision.image.grid import Pixels
from gridglance.vision.nets.labels import CHARACTERS, STRIP_HEIGHT, label_input
from tools.models.dataset import Dataset
from tools.models.evaluation import Head, network_in, pooled
from tools.models.fitting import Residual, as_batch, block, fit
from tools.models.label_strips import WIDTH, strips_of
from tools.models.recipe import Recipe

BATCH = 48


class LabelNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            block(1, 16, 2, kernel=4),
            _flatter(16, 32, 3, 2), Residual(32),
            _flatter(32, 48, 3, 2),
            _flatter(48, 64, 3, 3), _flatter(64, 64, 1, 1),
        )  # fmt: skip
        self.head = nn.Conv2d(64, len(CHARACTERS), 1)

    def forward(self, planes: Tensor) -> Tensor:
        return self.head(self.body(planes))


def _flatter(before: int, after: int, rows: int, stride: int) -> nn.Module:
    """Strides down the strip only, since narrow digits need every output along it."""
    padding = int(stride == 2), 1
    convolution = nn.Conv2d(before, after, (rows, 3), (stride, 1), padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def generate(data: Dataset) -> list[tuple[Pixels, NDArray[np.int8]]]:
    return list(data.stored("labels", strips_of))


def train(recipe: Recipe) -> None:
    examples, rng, net = generate(recipe.training), recipe.rng(), LabelNet()
    planes = np.concatenate([label_input(strips).astype(np.float16) for strips, _ in examples])
    classes = np.concatenate([own for _, own in examples])
    del examples

    def losses() -> dict[str, Tensor]:
        chosen = rng.arrays.integers(len(planes), size=BATCH)
        gains = rng.arrays.uniform(0.6, 1.1, (BATCH, 1, 1, 1)).astype(np.float32)
        output = net(as_batch(planes[chosen] * gains))[:, :, 0]
        truth = torch.from_numpy(classes[chosen]).long()
        steps = output.permute(2, 0, 1).log_softmax(2)
        lengths = [len(steps)] * BATCH, (truth > 0).sum(1).tolist()
        # The characters' known places spare CTC its slow start.
        return {
            "places": cross_entropy(output, truth),
            "text": ctc_loss(steps, truth[truth > 0], *lengths, zero_infinity=True),
        }

    fit(net, losses, torch.zeros(2, 1, STRIP_HEIGHT, WIDTH), recipe)


def evaluate(file: Path, data: Dataset) -> dict[str, Head]:
    run = network_in(file)

    def heads(strips: Pixels, classes: NDArray[np.int8]) -> dict[str, Head]:
        logits = run(label_input(strips))[:, :, 0].swapaxes(1, 2)
        return {"character": Head.of_classes(logits[classes > 0], classes[classes > 0].astype(int))}

    return pooled(heads(*each) for each in generate(data))
