"""Ink that no symbol explains: marks on edges, lines through cells, numbers outside the frame."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.digits import first_look, recut
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.walls import board_ink
from gridglance.vision.nets.digits import GLYPHS
from gridglance.vision.nets.preprocess import softened

FAINTEST_LINE = 2.0  # grey levels above the ground on both sides
LINE_REACH = 2  # samples from a line's middle to that ground, across and down


def edge_marks(cells: Measurements) -> Floats:
    """(2, size, size - 1), from 0 to about 1: ink about the middle of each edge, on both its
    sides, that the rest of its line lacks. Notes stand on one side only."""
    ink, size = board_ink(cells), cells.grid.size
    side = ink.depth.shape[1]
    table = softened(np.abs(ink.depth) + ink.hue, 16).reshape(size, size, side, side)
    eighth, marks = side // 8, []
    for lines in (table, table.transpose(1, 0, 3, 2)):
        strips = np.stack([lines[:, :-1, :, -eighth:], lines[:, 1:, :, :eighth]])
        usual = np.median(strips[..., eighth:-eighth, :], axis=-2, keepdims=True)
        changes = np.abs(strips[..., 3 * eighth : -3 * eighth, :] - usual)
        marks.append(changes.mean(axis=(-2, -1)).min(axis=0))
    return np.array(marks)


def slants(cells: Measurements) -> Floats:
    """(2, cells): the share of each cell's falling and rising diagonal that is a ridge of ink."""
    ink = board_ink(cells)
    marks = np.abs(ink.depth) + ink.hue
    return np.array([_ridges(marks), _ridges(marks[:, :, ::-1])])


def _ridges(marks: Floats) -> Floats:
    steps, shares = np.arange(2 * LINE_REACH, marks.shape[1] - 2 * LINE_REACH), []
    # Digits hide the middle of a cell.
    steps = steps[abs(steps - steps.mean()) > len(steps) / 6]
    for slip in range(-LINE_REACH, LINE_REACH + 1):
        left, middle, right = (
            marks[:, steps + away, steps - away + slip] for away in (LINE_REACH, 0, -LINE_REACH)
        )
        shares.append((middle > 1.5 * np.maximum(left, right) + FAINTEST_LINE).mean(axis=1))
    return np.asarray(np.max(shares, axis=0))


def clues_outside(cells: Measurements) -> Floats:
    """(2, 2): how many numbers stand above and below the grid, and to its left and right.

    A side that just counts up is a keypad or a margin, and has none.
    """
    size = cells.grid.size
    table = cells.grid.quads.reshape(size, size, 4, 2)
    sides = (table[0], 0, -1), (table[-1], 0, 1), (table[:, 0], -1, 0), (table[:, -1], 1, 0)
    glyphs = first_look(cells.image, np.concatenate([recut(q, 1, x, y) for q, x, y in sides]))
    names = [GLYPHS[best] for best in glyphs.chances.argmax(axis=1)]
    numbers = np.array([int(name) if name.isdigit() else -1 for name in names]).reshape(4, size)
    numbers[glyphs.written.reshape(4, size) < 0.75] = -1
    steps, counts = np.arange(size), (numbers >= 0).sum(axis=1)
    counted = np.max([(numbers == run).sum(axis=1) for run in (steps, steps + 1, size - steps)], 0)
    return np.asarray((counts * (counts >= 2 * counted)).reshape(2, 2), np.float32)
