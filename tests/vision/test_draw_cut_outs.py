"""Pictures cut from a screen, to draw the answer with."""

import cv2
import numpy as np
import pytest

from gridglance.vision.image.grid import UNIT_SQUARE, Grid
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.picture_board import pictures_of
from gridglance.vision.measure.sprites import cut_artwork
from gridglance.vision.reading import GridCandidate

PITCH = 80
EVEN = Grid.from_corners(40 + 6 * PITCH * UNIT_SQUARE, 6)
COPIES = [7, 10, 20, 28]


def cut_out(paint, tile=(255, 255, 255), grid=EVEN):
    """The cut-out's solid part, over just its own cell."""
    image = np.full((560, 560, 3), tile, np.uint8)
    for cell in COPIES:
        paint(image, *EVEN.quads[cell].mean(axis=0).astype(int).tolist())
    cells = Measurements(image, GridCandidate(grid, np.ones((6, 6)), np.zeros((2, 6, 5)), 0))
    look = cut_artwork(cells, pictures_of(cells), {1: COPIES})
    solid = (look.sprites[1][..., 3] > 127).astype(np.uint8)
    edge = round(look.margin * PITCH)
    return cv2.resize(solid, (PITCH + 2 * edge,) * 2), edge


def test_a_white_stalk_on_a_white_tile_is_kept():
    def mushroom(image, x, y):
        cv2.rectangle(image, (x - 6, y + 6), (x + 6, y + 33), (0, 0, 0), 2)
        cv2.ellipse(image, (x, y + 8), (32, 38), 0, 180, 360, (225, 30, 40), -1)

    solid, edge = cut_out(mushroom)
    assert solid[edge + 52 : edge + 70, edge + 36 : edge + 44].all()


def test_a_sign_beside_every_copy_is_left_behind():
    def signed_sun(image, x, y):
        cv2.circle(image, (x, y), 19, (255, 175, 30), -1, cv2.LINE_AA)
        at = x, y - PITCH // 2
        cv2.drawMarker(image, at, (130, 95, 50), cv2.MARKER_TILTED_CROSS, 12, 2, cv2.LINE_AA)

    solid, _ = cut_out(signed_sun)
    assert cv2.connectedComponents(solid)[0] - 1 == 1


def test_a_picture_is_not_skewed_by_the_guessed_cells_of_a_board_with_no_lines():
    def square(image, x, y):
        image[y - 26 : y + 26, x - 26 : x + 26] = (40, 200, 110)

    quads = EVEN.quads.copy()
    quads[COPIES] += np.float32([[12, -5], [14, 4], [-8, 6], [-10, -4]])
    solid, _ = cut_out(square, (30, 50, 35), Grid(quads))
    _, _, wide, high = cv2.boundingRect(solid)
    assert (wide, high) == pytest.approx((52, 52), abs=3)
    assert solid.sum() > 0.93 * wide * high
