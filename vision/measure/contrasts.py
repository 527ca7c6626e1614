"""A board's edges judged only against one another, for looks that the network has never met.

These find walls on any board at all, so they count only where something else bears them out.
Each gives maps like those of `Walls`.
"""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import Floats
from gridglance.vision.nets.preprocess import Ink

APART = 4.0  # log odds
NOISE = 2.0  # grey levels between cells of one colour, or on an edge with no line
GREY, HUE_REACH = 3, 20  # levels of chroma: too faint to have a hue, and what every hue counts as
LINE_REACH = 2  # samples on each side of an edge that its line may take up


def parted(maps: Floats) -> Floats:
    """Each direction's values, shifted and scaled to put their two clusters at -APART and APART."""
    scaled = maps.copy()
    for plane, values in zip(scaled, (maps[0, :, :-1], maps[1, :-1]), strict=True):
        low, high = np.quantile(values, [0.25, 0.85])
        plane[:] = (plane - (low + high) / 2) * 2 * APART / max(high - low, 1)
    return scaled


def by_colour(ink: Ink) -> Floats:
    return _by_steps(ink.grounds)


def by_hue(ink: Ink) -> Floats:
    """For glossy or shaded tiles, whose lightness varies more within a colour than between two."""
    chroma = ink.grounds[:, 1:] - 128
    return _by_steps(HUE_REACH * chroma / (np.linalg.norm(chroma, axis=1, keepdims=True) + GREY))


def _by_steps(colours: Floats) -> Floats:
    size = round(len(colours) ** 0.5)
    table = colours.reshape(size, size, -1)
    steps = np.stack([np.linalg.norm(table - np.roll(table, -1, axis), axis=2) for axis in (1, 0)])
    return parted(np.log(steps + NOISE))


def by_weight(ink: Ink) -> Floats:
    """By how much ink lies on the line itself, along most of its length."""
    size, side = round(len(ink.depth) ** 0.5), ink.depth.shape[1]
    table, middle = ink.depth.reshape(size, size, side, side), slice(side // 4, -side // 4)
    weights = []
    for axis, cells in ((1, table), (0, table.swapaxes(2, 3))):
        near, far = cells[..., middle, -LINE_REACH:], cells[..., middle, :LINE_REACH]
        across = (near + np.roll(far, -1, axis)).mean(axis=3) / 2
        weights.append(np.quantile(across, 0.3, axis=2).clip(0))
    return parted(np.log(np.stack(weights) + NOISE))
