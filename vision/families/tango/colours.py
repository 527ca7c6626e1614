"""Cells that show their symbol by colour alone, as a disc or as a whole tile."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.families.tango.shading import unshaded_entries
from gridglance.vision.image.colour import magnitudes
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.occlusion import occlusion
from gridglance.vision.nets.runner import sigmoid, softmax
from gridglance.vision.reading import Artwork, Symbols

SIDE = 48  # samples across a cell
OFFSETS = np.abs((np.arange(SIDE) + 0.5) / SIDE - 0.5)
RADII, SQUARES = np.hypot(OFFSETS[:, None], OFFSETS), np.maximum.outer(OFFSETS, OFFSETS)
FACE = 0.13, 0.24  # cells from the centre: past a badge, and within the smallest disc
TILE = 0.41  # cells from the centre: within the gaps between tiles
DISTINCT = 35  # RGB distance from which two colours are not the same one
FAR = 1000.0  # a level that no colour is near
FEWEST_GIVENS = 0.1  # of the cells


@dataclass(frozen=True, eq=False)
class Counters:
    views: Pixels
    faces: Floats
    """Each cell's colour; on a board of discs, FAR where it has none."""
    radius: float
    """That of the discs in cells, and 0 on a board of tiles."""

    def entries(self, symbols: NDArray[np.int_]) -> frozenset[int] | None:
        """Apps set the givens apart by a badge on them, or by the shade about a disc."""
        filled = symbols > 0
        face = self.radius * 0.7 > RADII if self.radius else SQUARES < TILE - 0.05
        offsets = magnitudes(self.views[:, face] - self.faces[:, None])
        depths = np.quantile(offsets, 0.97, axis=1)
        has_badge = filled & (depths > DISTINCT / 3)
        shares = [has_badge[symbols == symbol].sum() / len(symbols) for symbol in (1, 2)]
        # Compression roughens every tile a little, and a badge stands clear of that.
        plain = depths[filled & ~has_badge]
        is_split = 3 * np.median(plain if len(plain) else 0) < np.median([*depths[has_badge]] or 0)
        if is_split and min(shares) > FEWEST_GIVENS / 3 and sum(shares) > FEWEST_GIVENS:
            return frozenset(np.flatnonzero(filled & ~has_badge).tolist())
        return unshaded_entries(_corners(self.views), filled) if self.radius else None

    def sprite(self, cell: int) -> Pixels:
        depth = self.radius + 1 / SIDE - RADII if self.radius else TILE - SQUARES
        alpha = (255 * (depth * SIDE + 0.5).clip(0, 1)).astype(np.uint8)
        sprite = np.dstack([self.views[cell], alpha])
        return np.asarray(cv2.resize(sprite, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC))


def counters(cells: Measurements) -> Counters:
    views = cut_cells(cells.image, cells.grid.quads, SIDE)
    faces = np.median(views[:, (FACE[0] < RADII) & (FACE[1] > RADII)], axis=1)
    # A median round each circle keeps a disc's outline, and loses a square's.
    radii = np.arange(FACE[1], 0.48, 1 / SIDE)
    rings = np.stack([np.median(views[:, abs(RADII - r) < 0.6 / SIDE], axis=1) for r in radii], 1)
    steps = magnitudes(rings - faces[:, None])
    is_disc = steps.max(axis=1) > DISTINCT
    # A tile's colour reaches its corners; of discs, only those of the paper's colour seem to.
    stands_out = is_disc & (magnitudes(_corners(views) - faces) > DISTINCT)
    if stands_out.mean() < FEWEST_GIVENS / 2 or _are_tiles(faces[~is_disc], faces[is_disc]):
        return Counters(views, faces, 0)
    changes = magnitudes(np.diff(rings[is_disc], axis=1)).mean(axis=0)
    radius = radii[1:][changes >= changes.max() / 2].max()
    return Counters(views, np.where(is_disc[:, None], faces, FAR), float(radius))


def two_colours(cells: Measurements) -> Symbols:
    seen, size = cells.measure(counters), cells.grid.size
    centres = _three_colours(seen.faces)
    kinds = magnitudes(seen.faces[:, None] - centres).argmin(axis=1)
    empty = min(range(3), key=lambda kind: _cost_if_empty(kinds.reshape(size, size), kind, centres))
    # The warmer or lighter one is the sun.
    pair = sorted({0, 1, 2} - {empty}, key=lambda kind: -centres[kind] @ (2, 1, -1))
    centres = centres[[empty, *pair]]
    distances = magnitudes(seen.faces[:, None] - centres)
    apart = np.sort(magnitudes(centres[:, None] - centres), axis=1)[:, 1].clip(max=255)
    symbols = distances.argmin(axis=1)
    outliers = sigmoid(20 * (distances.min(axis=1) / apart[symbols] - 0.5))
    probabilities = softmax(-12 * distances / apart[symbols, None])
    sprites = {s: seen.sprite(int(distances[:, s].argmin())) for s in (1, 2) if s in symbols}
    hidden = occlusion(cells, outliers, probabilities[:, 0])
    return Symbols(probabilities, hidden, outliers, None, Artwork(sprites))


def _corners(views: Pixels) -> Floats:
    return np.asarray(np.median(views[:, (RADII > 0.48) & (SQUARES < TILE)], axis=1))


def _are_tiles(others: Floats, round_ones: Floats) -> bool:
    """Well-rounded tiles pass for discs where they stand out, but not in every cell."""
    gaps = magnitudes(others[:, None] - np.median(others, axis=0)) if len(others) else np.zeros(1)
    return bool((gaps > 2 * DISTINCT).sum() > len(round_ones) / 4)


def _three_colours(faces: Floats) -> Floats:
    """Each in turn is the one that accounts for most cells. One that the board lacks is far off."""
    gaps = magnitudes(faces[:, None] - faces).clip(max=3 * DISTINCT)
    left, centres = np.full(len(faces), 3.0 * DISTINCT), list[Floats]()
    for _ in range(3):
        best = int((np.maximum(left - gaps, 0).sum(axis=1) * (left > DISTINCT)).argmax())
        centres.append(faces[best] if left[best] > DISTINCT else np.full(3, -FAR * len(centres)))
        left = np.minimum(left, gaps[best])
    return np.array(centres)


def _cost_if_empty(kinds: NDArray[np.int_], empty: int, centres: Floats) -> float:
    """The other two would stand about equally often, and seldom three in a row."""
    if centres[empty, 0] == FAR:
        return -np.inf
    lines = np.concatenate([kinds, kinds.T])
    runs = (lines[:, 2:] == lines[:, 1:-1]) & (lines[:, 2:] == lines[:, :-2])
    first, second = np.delete(np.bincount(kinds.ravel(), minlength=3), empty)
    imbalance = (first - second) ** 2 / (2 * (first + second) + 1)
    vividness = np.ptp(centres[empty]) / DISTINCT
    return float((runs & (lines[:, 2:] != empty)).sum() + imbalance + vividness)
