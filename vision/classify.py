"""What a grid is, by its look alone: one small fitted network over the board's summary."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.summary import Facts, summary
from gridglance.vision.nets.runner import calibrated, plain_weights, softmax

NO_BOARD, OTHER_GAME, OTHER_RULES = "no board", "other game", "other rules"
"""The classes that are not ours. The others are a family and one of its styles: "name/style"."""


def classify(cells: Measurements) -> dict[str, float]:
    """Class -> its probability."""
    weights = plain_weights("classifier")
    probabilities = softmax(
        calibrated("classifier", logits_of(weights, [cells.measure(summary)])[0])
    )
    return dict(zip(weights["classes"].tolist(), probabilities.tolist(), strict=True))


def logits_of(weights: Mapping[str, Any], summaries: Sequence[Facts]) -> Floats:
    inputs = np.array([[facts[name] for name in weights["facts"]] for facts in summaries], "f4")
    state = (inputs @ weights["in"] + weights["in bias"]).clip(0)
    return np.asarray(state @ weights["out"] + weights["out bias"])
