"""Scoring a model's outputs against the truth, and fitting its temperature."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats

SURE = 0.99
COLDEST, HOTTEST = 0.2, 5


@dataclass(frozen=True, eq=False)
class Head:
    """One kind of output. Both arrays are (examples, classes), and the truth is a distribution."""

    logits: Floats
    truth: Floats
    sets_temperature: bool = True

    @classmethod
    def of_classes(cls, logits: Floats, classes: NDArray[np.integer]) -> Head:
        """The last axis of `logits` runs over the classes. A negative class is not asked for."""
        asked = classes >= 0
        return cls(logits[asked], np.eye(logits.shape[-1], dtype=np.float32)[classes[asked]])

    @classmethod
    def yes_or_no(cls, logits: Floats, truth: Floats) -> Head:
        """The truth may lie between 0 and 1. NaN is not asked for."""
        asked = ~np.isnan(truth)
        logits, truth = logits[asked], truth[asked]
        return cls(np.stack([0 * logits, logits], 1), np.stack([1 - truth, truth], 1))

    def only_scored(self) -> Head:
        return replace(self, sets_temperature=False)

    def log_probabilities(self, temperature: float) -> Floats:
        cooled = (self.logits - self.logits.max(axis=1, keepdims=True)) / np.float64(temperature)
        return cooled - np.log(np.exp(cooled).sum(axis=1, keepdims=True))

    def total_loss(self, temperature: float) -> float:
        return float(-(self.truth * self.log_probabilities(temperature)).sum())


def pooled(parts: Iterable[dict[str, Head]]) -> dict[str, Head]:
    """Several batches' heads as one batch's."""
    batches = list(parts)
    return {
        name: replace(
            head,
            logits=np.concatenate([batch[name].logits for batch in batches]),
            truth=np.concatenate([batch[name].truth for batch in batches]),
        )
        for name, head in batches[0].items()
    }


def fit_temperature(heads: list[Head]) -> float:
    """The divisor of the logits under which the truth is likeliest. The loss has one minimum."""
    low, high = np.log([COLDEST, HOTTEST])
    while high - low > 0.002:
        thirds = np.linspace(low, high, 4)[1:3]
        colder, hotter = (sum(head.total_loss(np.exp(t)) for head in heads) for t in thirds)
        low, high = (low, thirds[1]) if colder < hotter else (thirds[0], high)
    return round(float(np.exp((low + high) / 2)), 2)


def _scores(head: Head, temperature: float) -> dict[str, float | None]:
    right = head.logits.argmax(axis=1) == head.truth.argmax(axis=1)
    sure = head.log_probabilities(temperature).max(axis=1) >= np.log(SURE)
    scores = {
        "right": right.mean(),
        "sure": sure.mean(),
        "right_when_sure": right[sure].mean() if sure.any() else None,
        "loss": head.total_loss(temperature) / len(right),
        "own_temperature": fit_temperature([head]),
    }
    rounded = {name: score and round(float(score), 5) for name, score in scores.items()}
    return {"examples": len(right)} | rounded


def report(heads: dict[str, Head]) -> dict[str, object]:
    """The model's temperature, and each head's scores at it; at 1 for those only scored."""
    setting = [head for head in heads.values() if head.sets_temperature]
    temperature = fit_temperature(setting) if setting else 1
    scores = {
        name: _scores(head, temperature if head.sets_temperature else 1)
        for name, head in heads.items()
        if len(head.logits)
    }
    return {"temperature": temperature, "scores": scores}


def network_in(file: Path) -> Callable[[Floats], Floats]:
    """Run by OpenCV, as the product runs it, and with no temperature."""
    network = cv2.dnn.readNetFromONNX(np.fromfile(file, np.uint8))

    def run(batch: Floats) -> Floats:
        network.setInput(np.ascontiguousarray(batch, np.float32))
        return np.array(network.forward())

    return run
