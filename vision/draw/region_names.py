"""The names of the colours in which a board shows its regions."""

from __future__ import annotations

import numpy as np

from gridglance.solver.model.colours import colour_names
from gridglance.solver.model.rules import Rules
from gridglance.vision.draw.colours import REGION_COLOURS
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Reading

INSETS = (0.3, 0.4)
"""How far from a cell's corners towards its middle it is sampled: past the lines, and short of
what stands in it."""


def region_names(image: Pixels, reading: Reading) -> tuple[str, ...]:
    """For region 1, 2, ... of a screenshot. Regions that are alike in colour get no name."""
    if reading.rules is None or not reading.rules.markings.regions:
        return ()
    quads = reading.grid.quads
    inwards = quads.mean(axis=1, keepdims=True) - quads
    points = np.concatenate([quads + inset * inwards for inset in INSETS], axis=1)
    points = np.clip(points, 0, (image.shape[1] - 1, image.shape[0] - 1)).astype(np.intp)
    samples = image[points[..., 1], points[..., 0]]
    medians = (
        np.median(samples[list(cells)], axis=(0, 1)).astype(int).tolist()
        for cells in reading.rules.markings.region_cells
    )
    return colour_names([(red, green, blue) for red, green, blue in medians])


def clean_region_names(rules: Rules) -> tuple[str, ...]:
    """For a board that we draw, on which only regions that hold one piece each are coloured."""
    count = len(rules.markings.region_cells) if rules.leaves_blanks else 0
    return colour_names(REGION_COLOURS[:count])
