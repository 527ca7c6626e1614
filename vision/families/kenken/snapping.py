"""Setting the grid on the board's lines. Within a cage that has none, the finder only guesses."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Grid
from gridglance.vision.image.sampling import project, view_of
from gridglance.vision.measure.measurements import Measurements

PITCH, REACH = 48, 8  # pixels of the view: a cell, and how far a side of the board may move
BETTER = 1.05  # times as much line under an even grid, or the finder's stays, as on bent paper


def snapped(cells: Measurements) -> Measurements:
    size, side = cells.grid.size, cells.grid.size * PITCH
    frame = UNIT_SQUARE * side + 2 * REACH
    to_image = np.asarray(cv2.getPerspectiveTransform(frame, cells.grid.corners), np.float32)
    view = view_of(cells.image, to_image, side + 4 * REACH)
    grey = cv2.cvtColor(view, cv2.COLOR_RGB2GRAY)
    # Blurred, a line's two edges make one ridge along its middle.
    slopes = (np.abs(cv2.Sobel(grey, cv2.CV_32F, *way)) for way in ((1, 0), (0, 1)))
    lines = [np.asarray(cv2.GaussianBlur(own, (0, 0), REACH / 4), np.float32) for own in slopes]
    (left, right), (top, bottom) = (_ends(lines[k].mean(axis=k), size) for k in (0, 1))
    even = Grid.from_corners([[left, top], [right, top], [right, bottom], [left, bottom]], size)
    found = project(cells.grid.quads, np.linalg.inv(to_image))
    if _line_under(even.quads, lines) < BETTER * _line_under(found, lines):
        return cells
    candidate = replace(cells.candidate, grid=Grid(project(even.quads, to_image)))
    return Measurements(cells.image, candidate, cells.read_options)


def _ends(profile: Floats, size: int) -> Floats:
    """The first and last of the evenly spaced places whose inner ones meet most line."""
    moves = np.mgrid[-REACH : REACH + 1, -REACH : REACH + 1].reshape(2, -1).T
    ends = moves + 2 * REACH + (0, size * PITCH)
    places = np.linspace(ends[:, 0], ends[:, 1], size + 1)[1:-1]
    return np.asarray(ends[np.interp(places - 0.5, range(len(profile)), profile).sum(0).argmax()])


def _line_under(quads: Floats, lines: list[Floats]) -> float:
    """At the middles of the cells' upright sides, and of their level ones."""
    middles = (quads + np.roll(quads, 1, axis=1)) / 2 - 0.5
    sides = (np.ascontiguousarray(middles[:, k::2], np.float32) for k in (0, 1))
    pairs = zip(lines, sides, strict=True)
    return sum(float(cv2.remap(own, at, None, cv2.INTER_LINEAR).sum()) for own, at in pairs)
