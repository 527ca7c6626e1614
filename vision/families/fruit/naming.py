"""Naming the four fruits by their usual colours and shapes."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.pictures import Pictures, stretched

# For apple, grape, banana and melon: each usual hue and its spread in degrees, and how usual it is.
TEMPLATES = (
    ((2, 16, 1.0), (90, 25, 0.35)),
    ((275, 35, 1.0), (325, 20, 0.9), (85, 25, 0.15)),
    ((49, 10, 1.0),),
    ((88, 28, 1.0), (30, 12, 0.6), (55, 12, 0.4)),
)
# A fruit's usual share of the circle about it: a yellow melon is still rounder than a banana.
ROUNDNESS = (0.8, 0.65, 0.42, 0.78)
ROUNDNESS_WEIGHT = 1.0
NIGHT_LIGHT = 1.6  # the board's brightest red over its brightest blue, from which it is tinted
MOST_COPIES = 3  # the plainest, which are enough to name a fruit by


@cache
def _templates() -> Floats:
    hues = np.arange(360)
    bumps = [
        [
            usual * np.exp(-0.5 * (((hues - hue + 180) % 360 - 180) / spread) ** 2)
            for hue, spread, usual in fruit
        ]
        for fruit in TEMPLATES
    ]
    return np.array([np.max(fruit, axis=0) for fruit in bumps], np.float32)


def _roundness(mask: Floats) -> float:
    shape = np.argwhere(mask >= mask.max() / 2)
    _, radius = cv2.minEnclosingCircle(shape.astype(np.float32))
    return len(shape) / (np.pi * (radius + 0.5) ** 2)


def fruit_fits(pictures: Pictures, group: list[int]) -> Floats:
    """How well one group matches each fruit."""
    group = sorted(group, key=lambda cell: -pictures.plain[cell])[:MOST_COPIES]
    views = pictures.views[group]
    red, blue = (int(pictures.views[:, ::4, ::4, channel].max()) for channel in (0, 2))
    if red > NIGHT_LIGHT * blue:
        views = stretched(views, pictures.levels)
    pixels = views.reshape(1, -1, 3).astype(np.float32)
    hue, saturation, value = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV))[0].T
    weights = pictures.outlines[group].ravel() ** 4 * saturation * value
    histogram = np.bincount(hue.astype(int) % 360, weights, 360) / (weights.sum() + 1e-6)
    roundness = np.median([_roundness(mask) for mask in pictures.outlines[group]])
    return np.asarray(
        _templates() @ histogram - ROUNDNESS_WEIGHT * abs(roundness - np.array(ROUNDNESS))
    )
