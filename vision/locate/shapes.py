"""Boards without lines: boxes that stand apart, or discs on a path. The finder learnt neither."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from gridglance.vision.image.colour import magnitudes
from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Pixels
from gridglance.vision.image.sampling import shrink
from gridglance.vision.locate.lattice import Lattice
from gridglance.vision.locate.windows import SIZES, best_windows
from gridglance.vision.reading import GridCandidate

VIEW_SIDE = 800  # pixels, squared
SMALLEST_SHAPE = 16  # pixels of that view
FULLEST_DISC, EMPTIEST_DISC = 0.84, 0.7  # of its bounding box
ALIKE = 0.12  # share by which the sides of like shapes differ, and their centres leave the lattice
PITCHES = 1.1, 2.3  # times a shape's side
FEWEST_SHAPES, MOST_SHAPES = 4, 400
PAINTED = 50  # RGB distance from the ground, at which a cell between discs is on their path
WHOLE = 0.85  # of a board's cells: so many must be present


def among_shapes(image: Pixels) -> Iterator[GridCandidate]:
    """Upright grids on which many shapes of one size stand, the largest shapes first."""
    view = shrink(image, VIEW_SIDE / (image.shape[0] * image.shape[1]) ** 0.5)
    shapes, scale = _shapes(view), np.divide(image.shape[1::-1], view.shape[1::-1])
    everything = shapes
    while len(shapes) >= FEWEST_SHAPES:
        is_alike = np.abs(np.log(shapes[:, 2, None] / shapes[:, 2])) < ALIKE
        own = is_alike[(is_alike.sum(axis=1) * shapes[:, 2] ** 2).argmax()]
        if own.sum() >= FEWEST_SHAPES and (placed := _placed(view, shapes[own], everything)):
            corners, size = placed
            yield GridCandidate.between(corners * scale, size)
        shapes = shapes[~own]


def _shapes(view: Pixels) -> Floats:
    """Rows of x, y, side, and the share of its bounding box that a square or a disc fills."""
    edges = cv2.dilate(cv2.Canny(view, 25, 60), np.ones((2, 2), np.uint8))
    found = []
    for contour in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        if min(width, height) > max(SMALLEST_SHAPE, (1 - ALIKE) * max(width, height)):
            fill = cv2.contourArea(contour) / (width - 1) / (height - 1)
            found.append((left + (width - 1) / 2, top + (height - 1) / 2, width, fill))
    shapes = np.array([each for each in found if each[3] > EMPTIEST_DISC]).reshape(-1, 4)
    return shapes[np.argsort(-shapes[:, 2])[:MOST_SHAPES]]


def _placed(view: Pixels, shapes: Floats, others: Floats) -> tuple[Floats, int] | None:
    centres, (side, fill) = shapes[:, :2], np.median(shapes[:, 2:], axis=0)
    pitches = side * np.geomspace(*PITCHES, 300)
    waves = np.exp(2j * np.pi * centres / pitches[:, None, None]).mean(axis=1)
    best = np.abs(waves).min(axis=1).argmax()
    places = centres / pitches[best] - np.angle(waves[best]) / (2 * np.pi)
    is_on = np.abs(places - places.round()).max(axis=1) < ALIKE
    steps, centres = places[is_on].round().astype(int), centres[is_on]
    if is_on.sum() < FEWEST_SHAPES or not np.ptp(steps, axis=0).all():
        return None
    steps += SIZES.stop // 2 - steps.min(axis=0)
    pitch, origin = np.transpose([np.polyfit(steps[:, k], centres[:, k], 1) for k in (0, 1)])
    shape = tuple(steps.max(axis=0)[::-1] + SIZES.stop // 2)
    lattice = (np.indices(shape)[::-1].transpose(1, 2, 0) * pitch + origin).astype(np.float32)
    presence = np.zeros(shape, np.float32)
    if fill < FULLEST_DISC:
        presence[:] = _is_painted(view, lattice, (centres + pitch / 2).astype(np.float32))
    # A frame about a box leaves a smaller square within it.
    others = others[np.abs(np.log(others[:, 2] / side)) < 3 * ALIKE, :2]
    presence[(np.abs(lattice[:, :, None] - others) < ALIKE * pitch).all(axis=3).any(axis=2)] = 1
    blank = np.zeros_like(presence)
    windows = best_windows(Lattice(lattice, presence, np.stack([blank] * 2), blank, blank), blank)
    if not windows or presence[windows[0]].mean() < WHOLE:
        return None
    size = len(presence[windows[0]])
    return lattice[windows[0]][0, 0] + (UNIT_SQUARE * size - 0.5) * pitch, size


def _is_painted(view: Pixels, lattice: Floats, between: Floats) -> Floats:
    """Whether each cell's centre differs from the ground, which shows where four cells meet."""
    ground = np.median(cv2.remap(view, between[None], None, cv2.INTER_NEAREST)[0], axis=0)
    colours = cv2.remap(view, lattice, None, cv2.INTER_NEAREST, borderValue=ground.tolist())
    return np.asarray(magnitudes(colours - ground) > PAINTED)
