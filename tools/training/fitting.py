"""What the three trainings share: layers, the optimiser, the loop and the export."""

from __future__ import annotations

import argparse
import io
import time
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from gridglance.vision.grid import Floats, Pixels
from tools.drawing.assets import CHECKOUT
from tools.drawing.dice import Dice
from tools.training.corpus import WORKSHOP

MODELS = CHECKOUT / "vision" / "models"
REPORTS = 25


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


def recoloured(dice: Dice, image: Pixels) -> Pixels:
    """Swap the colour channels and perhaps invert: neither changes what a board says."""
    image = np.ascontiguousarray(image[..., dice.sample(range(3), 3)])
    return 255 - image if dice.chance(0.3) else image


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


@dataclass(frozen=True)
class Plan:
    name: str
    steps: int
    screens: int
    resume: bool = False

    def from_command_line(self) -> Plan:
        parser = argparse.ArgumentParser(description=f"Train vision/models/{self.name}.onnx.")
        parser.add_argument("--steps", type=int, default=self.steps)
        parser.add_argument("--screens", type=int, default=self.screens)
        parser.add_argument("--resume", action="store_true", help="go on from the last weights")
        torch.manual_seed(0)
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        cv2.setNumThreads(1)
        return Plan(self.name, **vars(parser.parse_args()))


def fit(
    net: nn.Module, losses: Callable[[], dict[str, Tensor]], example: Tensor, plan: Plan
) -> None:
    """Minimise the sum of `losses`, which draws a new batch each time, and export the network."""
    checkpoint = WORKSHOP / f"{plan.name}.pt"
    if plan.resume:
        net.load_state_dict(torch.load(checkpoint))
    net.to(memory_format=torch.channels_last)
    hidden = {n: w for n, w in net.named_parameters() if w.ndim > 1 and not n.startswith("head")}
    others = [weight for name, weight in net.named_parameters() if name not in hidden]
    optimisers = [Muon([*hidden.values()], 0.012), torch.optim.AdamW(others, 3e-3, weight_decay=0)]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / 60, 1, 1.4 * (1 - step / plan.steps) + 0.01)
        )
        for optimiser in optimisers
    ]
    history = []
    for step in range(1, plan.steps + 1):
        parts = losses()
        net.zero_grad()
        sum(parts.values()).backward()
        for stepper in (*optimisers, *schedules):
            stepper.step()
        history.append([part.item() for part in parts.values()])
        if step % max(plan.steps // REPORTS, 1) == 0 or step == plan.steps:
            means = zip(parts, np.mean(history, axis=0), strict=True)
            report = ", ".join(f"{name} {mean:.4f}" for name, mean in means)
            print(f"step {step}, {time.process_time():.0f} s: {report}", flush=True)
            history.clear()
            torch.save(net.state_dict(), checkpoint)
    export(net, example, plan.name)


def export(net: nn.Module, example: Tensor, name: str) -> None:
    buffer = io.BytesIO()
    free = {0: "count", 2: "height", 3: "width"} if name == "finder" else {0: "count"}
    torch.onnx.export(
        net, (example,), buffer, input_names=["input"], output_names=["output"],
        dynamic_axes={"input": free}, opset_version=13, dynamo=False,
    )  # fmt: skip
    model = onnx.load_from_string(buffer.getvalue())
    # Half precision halves the file; OpenCV widens the weights again as it loads them.
    for weights in list(model.graph.initializer):
        if weights.data_type == onnx.TensorProto.FLOAT and len(weights.dims) > 1:
            narrow = numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(numpy_helper.from_array(narrow, weights.name))
    MODELS.mkdir(exist_ok=True)
    onnx.save(model, MODELS / f"{name}.onnx")
