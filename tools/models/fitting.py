"""What the trainings share: layers, the choice of examples, the optimiser and the loop."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from gridglance.vision.image.grid import Floats, Pixels
from tools.drawing.rng import Rng
from tools.models.recipe import Recipe
from tools.models.shipped import export, restore

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
"""Where the models of plain weights are fitted."""
REPORTS = 25
AVERAGE_EVERY = 10  # steps


def block(
    before: int, after: int, stride: int = 1, kernel: int = 3, dilation: int = 1
) -> nn.Module:
    padding = dilation * (kernel - 1) // 2
    convolution = nn.Conv2d(before, after, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.body = block(width, width, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.body(features)


def doubled(features: Tensor) -> Tensor:
    return nn.functional.interpolate(features, scale_factor=2.0)


def as_batch(planes: Floats) -> Tensor:
    return torch.from_numpy(planes).contiguous(memory_format=torch.channels_last)


def recoloured(rng: Rng, image: Pixels) -> Pixels:
    """Swap the colour channels and perhaps invert: neither changes what a board says."""
    image = np.ascontiguousarray(image[..., rng.sample(range(3), 3)])
    return 255 - image if rng.chance(0.3) else image


class HardExampleSampler:
    """Picks examples, and more often those that the network last did badly on."""

    # Odds against an average example's. Without a ceiling, unreadable ones would take over.
    RAREST, COMMONEST = 0.4, 4

    def __init__(self, rng: Rng, count: int, worth: Floats | float = 1) -> None:
        """`worth` scales each example's odds throughout."""
        self.rng, self.losses, self.worth = rng, np.full(count, np.nan), worth

    def pick(self, count: int) -> NDArray[np.int_]:
        met = self.losses[~np.isnan(self.losses)]
        probabilities = np.nan_to_num(
            self.losses / (met.mean() if len(met) else 1), nan=self.COMMONEST
        )
        probabilities = probabilities.clip(self.RAREST, self.COMMONEST) * self.worth
        return self.rng.arrays.choice(
            len(probabilities), count, p=probabilities / probabilities.sum()
        )

    def record(self, examples: NDArray[np.int_], losses: Floats) -> None:
        """An example may be listed many times; its mean loss is blended with its last."""
        seen, places = np.unique(examples, return_inverse=True)
        means = np.bincount(places, losses) / np.bincount(places)
        self.losses[seen] = np.nanmean([self.losses[seen], means / means.mean()], axis=0)


class Muon(torch.optim.Optimizer):
    """Momentum with orthogonalised updates, which needs far fewer steps than Adam.

    PyTorch's own takes no convolutions and works in bfloat16, which most CPUs emulate slowly.
    """

    def __init__(self, weights: list[Tensor], rate: float) -> None:
        super().__init__(weights, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weight in self.param_groups[0]["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.08)
            update = weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1)
            update /= update.norm() + 1e-7
            for _ in range(4):
                gram = update @ update.T
                update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
            weight.mul_(1 - rate * 0.03).sub_(update.view(weight.shape), alpha=rate)


@contextmanager
def _precision(net: nn.Module, recipe: Recipe) -> Iterator[None]:
    """The heads' outputs are widened again, since NumPy has no bfloat16."""
    with torch.autocast("cpu", enabled=recipe.bfloat16), ExitStack() as hooks:
        for name, layer in net.named_children():
            if name.startswith("head"):
                hooks.enter_context(layer.register_forward_hook(lambda *call: call[-1].float()))
        yield


def fit(
    net: nn.Module, losses: Callable[[], dict[str, Tensor]], example: Tensor, recipe: Recipe
) -> None:
    """Minimise the sum of `losses`, which draws a new batch each time, and export the network.

    Each report leaves a candidate that can be evaluated meanwhile.
    """
    if recipe.parent:
        restore(net, recipe.parent_file(), losses)
    net.to(memory_format=torch.channels_last)
    layers = [layer for layer in net.modules() if isinstance(layer, nn.Conv2d | nn.BatchNorm2d)]
    for layer in layers[: 2 * recipe.freeze]:
        layer.requires_grad_(False).eval()
    learning = {name: weight for name, weight in net.named_parameters() if weight.requires_grad}
    hidden = {n: w for n, w in learning.items() if w.ndim > 1 and not n.startswith("head")}
    others = [weight for name, weight in learning.items() if name not in hidden]
    rates = {
        Muon([*hidden.values()], 0): 0.012 * recipe.rate,
        torch.optim.AdamW(others, weight_decay=0): 3e-3 * recipe.rate**0.5,
    }
    # An average of late weights is nearly as good as if the steps had already died down.
    averaged = AveragedModel(net, multi_avg_fn=get_ema_multi_avg_fn(0.95), use_buffers=True)
    history = []
    for step in range(1, recipe.steps + 1):
        done = (step - 1) / recipe.steps
        with _precision(net, recipe):
            parts = losses()
        net.zero_grad()
        sum(parts.values()).backward()
        for optimiser, rate in rates.items():
            optimiser.param_groups[0]["lr"] = rate * min(step / 60, 1, 1.4 * (1 - done) + 0.01)
            optimiser.step()
        if step % AVERAGE_EVERY == 1:
            averaged.update_parameters(net)
        history.append([part.item() for part in parts.values()])
        if step % math.ceil(recipe.steps / REPORTS) == 0:
            means = zip(parts, np.mean(history, axis=0), strict=True)
            report = ", ".join(f"{name} {mean:.4f}" for name, mean in means)
            print(
                f"step {step} of {recipe.steps}, {time.process_time():.0f} s: {report}", flush=True
            )
            history.clear()
            export(averaged.module, example, recipe.candidate)
    export(net, example, recipe.candidate)
