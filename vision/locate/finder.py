"""The finder network's view of an image."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import BEYOND_THE_IMAGE
from gridglance.vision.nets.finder import FINDER_MULTIPLE, FINDER_STRIDE, finder_input
from gridglance.vision.nets.runner import calibrated, run, sigmoid

Region = NDArray[np.bool_]

ON_BOARD = 0.4  # probability; a little under even, so that a faint board stays in one piece
SMALLEST_REGION = 16  # map points; a smaller patch is a speck
LONGEST_PIECE = 2048  # pixels of a view that the network takes at once: its memory grows with them
OVERLAP = 128  # pixels more on each side of a piece, so that a cell on a cut has its neighbours


@dataclass(frozen=True, eq=False)
class FinderMaps:
    """Maps with one point for every FINDER_STRIDE pixels of `view`."""

    view: Pixels
    board: Floats
    """(height, width): the probability of lying on a board."""
    phases: NDArray[np.complex64]
    """(2, height, width): waves that turn once a cell, across and down, from 0 on the lines.

    They are as long as the network is sure, up to 1.
    """
    walls: Floats
    """(2, height, width): the probability that the nearest upright or level line parts boxes."""
    covered: Floats
    """(height, width): the probability that something may hide the symbol of the cell there."""

    def regions(self) -> list[Region]:
        """The patches that look like boards, largest first."""
        mask = (self.board > ON_BOARD).astype(np.uint8)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=4)
        areas = np.asarray(stats[1:, cv2.CC_STAT_AREA])
        return [labels == k + 1 for k in np.argsort(-areas) if areas[k] >= SMALLEST_REGION]


def run_finder(view: Pixels) -> FinderMaps:
    below, beside = (-length % FINDER_MULTIPLE for length in view.shape[:2])
    padded = cv2.copyMakeBorder(
        view, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=BEYOND_THE_IMAGE
    )
    maps = _maps(np.asarray(padded))
    maps = maps[:, : -(-view.shape[0] // FINDER_STRIDE), : -(-view.shape[1] // FINDER_STRIDE)]
    phases = maps[1:5:2] + 1j * maps[2:5:2]
    planes = sigmoid(calibrated("finder", maps[[0, 5, 6, 7]]))
    return FinderMaps(view, planes[0], phases, planes[1:3], planes[3])


def _maps(view: Pixels) -> Floats:
    """The network's maps of a padded view; of a long strip, piece by piece."""
    axis = int(view.shape[1] > view.shape[0])
    length, pieces = view.shape[axis], []
    for start in range(0, length, LONGEST_PIECE):
        end, low = min(start + LONGEST_PIECE, length), max(start - OVERLAP, 0)
        piece = view.take(range(low, min(end + OVERLAP, length)), axis)
        maps = run("finder", finder_input(piece)[None])[0]
        own = range((start - low) // FINDER_STRIDE, (end - low) // FINDER_STRIDE)
        pieces.append(maps.take(own, axis + 1))
    return np.concatenate(pieces, axis + 1)


def points_of(region: Region) -> Floats:
    """A region's points as (n, 2) x, y in the view."""
    return ((np.argwhere(region)[:, ::-1] + 0.5) * FINDER_STRIDE).astype(np.float32)


def outline(region: Region) -> Floats:
    """The tightest rectangle about a region, clockwise from its top left, in the view."""
    centre, (width, height), angle = cv2.minAreaRect(points_of(region))
    quarters = round(angle / 90)
    if quarters % 2:
        width, height = height, width
    half = (
        np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        * (width + FINDER_STRIDE, height + FINDER_STRIDE)
        / 2
    )
    turn = np.radians(angle - 90 * quarters)
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    return np.asarray(half @ rotation + centre, np.float32)
