"""Cut cells as planes that do not depend on an app's colours. Every network starts from these."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats, Pixels

DARK = 120  # grey level below which a ground takes light ink


class Ink(NamedTuple):
    """How far each pixel of a cell is from its ground."""

    depth: Floats
    """(cells, side, side) in grey levels: positive for dark on light and for light on dark."""
    hue: Floats
    """(cells, side, side): the difference in colour alone."""
    grounds: Floats
    """(cells, 3) in YCrCb."""


def centred(cuts: Pixels, inside: slice) -> tuple[Floats, Floats]:
    """(cuts, 3, side, side) less the mean colour of their `inside`, and the contrast there."""
    planes = np.ascontiguousarray(cuts.transpose(0, 3, 1, 2)).astype(np.float32)
    inner = planes[:, :, inside, inside]
    planes -= inner.mean(axis=(2, 3), keepdims=True)
    return planes, np.sqrt(np.square(inner).mean(axis=(1, 2, 3)))


def distinct(cuts: Pixels, reach: float) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Some cuts that stand for all, and which of them stands for each.

    Their thumbnails are within `reach` grey levels, as a root mean square.
    """
    small = cv2.resize(np.vstack(list(cuts)), (10, 10 * len(cuts)), interpolation=cv2.INTER_AREA)
    flat = small.reshape(len(cuts), -1) - small.reshape(len(cuts), -1).mean(axis=0)
    squares = np.einsum("ij,ij->i", flat, flat)
    alike = squares[:, None] + squares - 2 * flat @ flat.T < reach**2 * flat.shape[1]
    return np.unique(alike.argmax(axis=1), return_inverse=True)


def ink_of(cuts: Pixels) -> Ink:
    count, side = cuts.shape[:2]
    colours = cv2.cvtColor(cuts.reshape(-1, side, 3), cv2.COLOR_RGB2YCrCb)
    planes = np.stack(cv2.split(colours)).reshape(3, count, side, side)
    inner = slice(side // 7, -(side // 7), side // 12)
    samples = np.sort(planes[:, :, inner, inner].reshape(3, count, -1), kind="stable")
    grounds = samples[:, :, samples.shape[2] // 2].astype(np.float32)
    depth, red, blue = planes - grounds[:, :, None, None]
    if np.median(grounds[0]) >= DARK:
        depth *= -1
    return Ink(depth, np.abs(red) + np.abs(blue), grounds.T)


def softened(levels: Floats, knee: float) -> Floats:
    """Evens out faint and bold ink, yet keeps them in order."""
    return np.asarray(levels / np.sqrt((np.abs(levels) + knee) * 64), np.float32)
