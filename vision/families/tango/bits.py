"""Telling 0 from 1 by the hole. The digit network has seldom met a 0 by itself."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.digit_board import glyphs_of, plain_lettering
from gridglance.vision.measure.lifting import SIDE, Lifted, lift
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.occlusion import occlusion
from gridglance.vision.measure.styles import measure_digits
from gridglance.vision.nets.runner import sigmoid, softmax
from gridglance.vision.reading import Symbols

GROUND, TALLEST = 0.42, 0.85  # cells: the radius of a cell's own colour, and a digit's height
NOTE_HEIGHT = 0.65  # of the usual digit's
SHAPE_SIDE = 16  # pixels
ALIKE = 0.65  # correlation with a digit's usual shape, which its bolder copies keep


def zeros_and_ones(cells: Measurements) -> Symbols:
    count, lifted = cells.grid.size**2, lift(cells, GROUND, TALLEST)
    probabilities, outliers = np.eye(3)[[0] * count], np.zeros(count)
    height = float(np.median([own.box[3] for own in lifted.values()] or [SIDE // 2]))
    lifted = {cell: own for cell, own in lifted.items() if own.box[3] > NOTE_HEIGHT * height}
    glyphs, filled = glyphs_of(cells), list(lifted)
    if filled:
        shapes = np.array([_shape(own) for own in lifted.values()])
        is_zero = np.array([_has_hole(own) for own in lifted.values()])
        usual = [np.median(shapes[k], 0) if k.any() else 0 * shapes[0] for k in (is_zero, ~is_zero)]
        likeness = shapes @ np.transpose([own / (np.linalg.norm(own) + 1e-6) for own in usual])
        outliers[filled] = sigmoid(25 * (ALIKE - likeness.max(axis=1)))
        probabilities[filled] = np.pad(softmax(15 * likeness), ((0, 0), (1, 0)))
        # A shape that is like neither digit may be either, or none.
        probabilities += outliers[:, None] * (1 / 3 - probabilities)
    styles, _ = measure_digits(cells, glyphs, filled or [0], 1)
    suspicion = np.maximum(outliers, glyphs.covered * probabilities[:, 0])
    inks = styles.inks.clip(0, 255).astype(int).tolist()
    look = replace(
        plain_lettering(2),
        labels=("0", "1"),
        height=height / SIDE,
        inks={cell: tuple(inks[cell]) for cell in filled},
    )
    hidden = occlusion(cells, suspicion, probabilities[:, 0])
    return Symbols(probabilities, hidden, outliers, styles, look)


def _shape(digit: Lifted) -> Floats:
    """A unit vector of the square about it."""
    left, top, width, height = digit.box
    side = round(height * 1.2)
    square = cv2.getRectSubPix(digit.ink, (side, side), (left + width / 2, top + height / 2))
    small = cv2.resize(square, (SHAPE_SIDE, SHAPE_SIDE), interpolation=cv2.INTER_AREA)
    shape = cv2.GaussianBlur(small.astype(np.float32), (0, 0), 1).ravel()
    return np.asarray((shape - shape.mean()) / (np.linalg.norm(shape - shape.mean()) + 1e-6))


def _has_hole(digit: Lifted) -> bool:
    """Most of its middle rows cross two strokes or more, even where hairlines leave it open."""
    _, top, _, height = digit.box
    rows = digit.ink[top + height // 3 : top + height * 3 // 4] > 127
    return bool(np.median((rows[:, 1:] & ~rows[:, :-1]).sum(axis=1)) > 1)
