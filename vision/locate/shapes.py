"""Boards that the finder never learnt: boxes that stand apart, discs on a path, bare numbers."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.colour import magnitudes
from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Pixels
from gridglance.vision.image.sampling import shrink
from gridglance.vision.locate.lattice import TURN, Lattice
from gridglance.vision.locate.windows import SIZES, best_windows
from gridglance.vision.reading import GridCandidate

VIEW_SIDE = 800  # pixels, squared
SMALLEST_SHAPE = 16  # pixels of that view; a number may be half as high
DISC_FILL = 0.7, 0.84  # of its bounding box; a box fills more
ALIKE = 0.12  # share by which the sides of like shapes differ, and their centres leave the lattice
SHAPE_PITCHES, WORD_PITCHES = (1.1, 2.3), (2.5, 14)  # times the height of one
FEWEST_SHAPES, MOST_SHAPES = 4, 400
PAINTED, RULED = 45, 8  # RGB distance of a path from its ground, and grey levels of a line
WHOLE = 0.85  # of a board's cells: so many must be present


def among_shapes(image: Pixels) -> Iterator[GridCandidate]:
    """Upright grids on which many things of one size stand, the largest things first."""
    view = shrink(image, VIEW_SIDE / (image.shape[0] * image.shape[1]) ** 0.5)
    edges = np.asarray(cv2.dilate(cv2.Canny(view, 25, 60), np.ones((2, 2), np.uint8)), np.uint8)
    scale = np.divide(image.shape[1::-1], view.shape[1::-1])
    for things, pitches in (_shapes(edges), SHAPE_PITCHES), (_words(edges), WORD_PITCHES):
        left = things = things[np.argsort(-things[:, 2])[:MOST_SHAPES]]
        placed = None
        while len(left) >= FEWEST_SHAPES:
            is_alike = np.abs(np.log(left[:, 2, None] / left[:, 2])) < ALIKE
            own = is_alike[(is_alike.sum(axis=1) * left[:, 2] ** 2).argmax()]
            if found := _placed(view, left[own], things, pitches):
                corners, size = placed = found
                yield GridCandidate.between(corners * scale, size)
            left = left[~own]
        if placed:
            return


def _shapes(edges: Pixels) -> Floats:
    """Squares and discs: rows of x, y, height, and the share of its bounding box that one fills."""
    found = []
    for contour in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        if min(width, height) > max(SMALLEST_SHAPE, (1 - ALIKE) * max(width, height)):
            fill = cv2.contourArea(contour) / (width - 1) / (height - 1)
            found.append((left + (width - 1) / 2, top + (height - 1) / 2, height, fill))
    return np.array([each for each in found if each[3] > DISC_FILL[0]]).reshape(-1, 4)


def _words(edges: Pixels) -> Floats:
    """Runs of a character or two, in the same rows."""
    runs = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((1, SMALLEST_SHAPE // 2 + 1), np.uint8))
    left, top, width, height, _ = cv2.connectedComponentsWithStats(runs)[2][1:].T
    words = np.column_stack([left + width / 2, top + height / 2, height, np.ones(len(left))])
    return np.asarray(words[(height > SMALLEST_SHAPE / 2) & (width < 2 * height)])


def _placed(
    view: Pixels, alike: Floats, things: Floats, reach: tuple[float, float]
) -> tuple[Floats, int] | None:
    """The corners and the size of the board that `alike` stand on, if they fill one."""
    height, fill = np.median(alike[:, 2:], axis=0)
    fitted = _lattice_through(alike[:, :2], height * np.geomspace(*reach, 400))
    if fitted is None:
        return None
    centres, pitch = fitted
    # A frame about a box leaves a smaller square within it.
    near = things[np.abs(np.log(things[:, 2] / height)) < 3 * ALIKE, :2]
    offsets = np.abs(centres[:, :, None] - near) / pitch
    is_present = is_taken = offsets.max(axis=3).min(axis=2) < ALIKE
    if fill < DISC_FILL[1]:
        is_present = is_taken | _is_ruled_or_painted(view, centres, pitch)
    presence, blank = is_present.astype(np.float32), np.zeros(is_present.shape, np.float32)
    windows = best_windows(Lattice(centres, presence, np.stack([blank] * 2), blank, blank), blank)
    if not windows or presence[window := windows[0][0]].mean() < WHOLE:
        return None
    size = len(presence[window])
    # Any table, such as a calendar, holds a square of cells.
    if is_taken.sum() - is_taken[window].sum() > size / 2:
        return None
    return centres[window][0, 0] + (UNIT_SQUARE * size - 0.5) * pitch, size


def _lattice_through(points: Floats, pitches: Floats) -> tuple[Floats, Floats] | None:
    """Centres (rows, columns, 2) that reach well past the points, and the step across and down."""
    waves = np.exp(1j * TURN * points / pitches[:, None, None]).mean(axis=1)
    # Half the pitch fits as well as the pitch, so of near equals the longest wins.
    best = (np.abs(waves).min(axis=1) * pitches**ALIKE).argmax()
    places = points / pitches[best] - np.angle(waves[best]) / TURN
    is_on = np.abs(places - places.round()).max(axis=1) < ALIKE
    steps, points = places[is_on].round().astype(int), points[is_on]
    if len(steps) < FEWEST_SHAPES or not all(0 < n < SIZES.stop for n in np.ptp(steps, axis=0)):
        return None
    spare = SIZES.stop // 3
    steps += spare - steps.min(axis=0)
    pitch, origin = np.transpose([np.polyfit(steps[:, k], points[:, k], 1) for k in (0, 1)])
    table = np.indices(tuple(steps.max(axis=0)[::-1] + spare + 1))[::-1].transpose(1, 2, 0)
    return (table * pitch + origin).astype(np.float32), pitch


def _is_ruled_or_painted(view: Pixels, centres: Floats, pitch: Floats) -> NDArray[np.bool_]:
    """Cells with lines on two sides or more, and those whose middle is unlike their corners."""

    def at(plane: Pixels, offsets: Floats) -> Floats:
        spots = (centres + offset * pitch.astype(np.float32) for offset in offsets.astype("f4"))
        return np.array([cv2.remap(plane, own, None, cv2.INTER_NEAREST) for own in spots], "f4")

    corners = UNIT_SQUARE - 0.5
    is_painted = magnitudes(at(view, corners * 0.82) - at(view, 0 * corners[:1])) > PAINTED
    reach = np.ones((round(ALIKE * pitch[0]) | 1,) * 2, np.uint8)
    lines = cv2.morphologyEx(cv2.cvtColor(view, cv2.COLOR_RGB2GRAY), cv2.MORPH_GRADIENT, reach)
    sides = np.linspace(corners, np.roll(corners, 1, axis=0), 9, axis=1)[:, 2:-2]
    ruled = sum(at(np.asarray(lines), side).min(axis=0) > RULED for side in sides)
    room = np.minimum(centres, view.shape[1::-1] - centres) / pitch
    return np.asarray(((ruled >= 2) | (is_painted.sum(axis=0) >= 3)) & (room.min(axis=2) > 0.4))
