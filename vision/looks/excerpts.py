"""The parts of a screenshot that a look keeps: a sheet of cells, and a blur of their setting."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Grid, Pixels
from gridglance.vision.image.sampling import cut_cells, project, view_of
from gridglance.vision.nets.pictures import cut_views, widened

# The file format fixes these.
EXAMPLE_SIDE = 84  # pixels
EXAMPLE_MARGIN = 0.25  # of a cell, on each side
SURROUNDINGS_SIDE = 36  # pixels
SURROUNDINGS_MARGIN = 0.4  # of the board, on each side


def sheet_of(image: Pixels, quads: Floats) -> Pixels:
    return np.vstack(list(cut_cells(image, widened(quads, EXAMPLE_MARGIN), EXAMPLE_SIDE)))


def views_in(sheet: Pixels, examples: Sequence[int] | None = None) -> Pixels:
    """Of all the sheet's examples, or of some."""
    if examples is not None:
        sheet = np.vstack([sheet[EXAMPLE_SIDE * row :][:EXAMPLE_SIDE] for row in examples])
    own = (UNIT_SQUARE + EXAMPLE_MARGIN) / (1 + 2 * EXAMPLE_MARGIN)
    squares = [np.add(own, (0, row)) for row in range(len(sheet) // EXAMPLE_SIDE)]
    return cut_views(sheet, np.array(squares, np.float32) * EXAMPLE_SIDE)


def surroundings_of(image: Pixels, grid: Grid) -> Pixels:
    """A blur of the screen round the board, as RGBA: clear on the board and outside the image."""
    side, outer = SURROUNDINGS_SIDE, widened(UNIT_SQUARE, SURROUNDINGS_MARGIN)
    to_image = np.asarray(cv2.getPerspectiveTransform(UNIT_SQUARE, grid.corners), np.float32)
    to_board = np.asarray(cv2.getPerspectiveTransform(UNIT_SQUARE * side, outer), np.float32)
    on_board = project(np.mgrid[:side, :side].T + 0.5, to_board)
    places = project(on_board, to_image)
    # A pixel's width of slack keeps the board's own cells and the image's edge out of the blur.
    slack = (1 + 2 * SURROUNDINGS_MARGIN) / side
    edge = slack * grid.area**0.5
    shown = ((places > edge) & (places < np.array(image.shape[1::-1]) - edge)).all(axis=2)
    shown &= np.abs(on_board - 0.5).max(axis=2) > 0.5 + slack
    colours = view_of(image, to_image @ to_board, side)
    rgba = np.dstack([colours, np.full((side, side), 255, np.uint8)])
    return np.asarray(rgba * shown[..., None])
