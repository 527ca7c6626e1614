"""A picture of each stage of a reading, to explain a miss."""

from __future__ import annotations

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells, shrink
from gridglance.vision.locate.finder import FinderMaps
from gridglance.vision.nets.finder import FINDER_STRIDE
from gridglance.vision.reading import Lettering, Reading

PICTURE_SIDE = 720  # pixels
TILE = 64
GREEN, BLUE, AMBER, PINK, GREY = (
    (0, 190, 90),
    (20, 110, 255),
    (235, 140, 0),
    (240, 30, 140),
    (40, 40, 40),
)


def stage_pictures(
    image: Pixels, whole: FinderMaps | None, close: FinderMaps | None, reading: Reading | None
) -> dict[str, Pixels]:
    """By the stem of each one's file."""
    stages = {}
    if whole:
        stages["1-search"] = _tinted(whole, [(whole.board * 0.5, GREEN)])
    if close and reading:
        stages["2-lattice"] = _lattice(close)
        stages["3-grid"] = _grid(image, reading)
        stages["4-cells"] = _cells(image, reading)
    return stages


def _tinted(seen: FinderMaps, layers: list[tuple[Floats, tuple[int, int, int]]]) -> Pixels:
    zoom = max(PICTURE_SIDE // max(seen.view.shape), 1)
    picture = np.asarray(cv2.resize(seen.view, None, fx=zoom, fy=zoom), np.float32)
    for strength, colour in layers:
        factor = zoom * FINDER_STRIDE
        share = np.asarray(cv2.resize(strength.astype(np.float32), None, fx=factor, fy=factor))
        picture += (colour - picture) * share[: len(picture), : picture.shape[1], None]
    return picture.astype(np.uint8)


def _lattice(seen: FinderMaps) -> Pixels:
    lines = seen.phases.real.clip(0, 1) ** 3 * seen.board * 0.8
    return _tinted(seen, [(lines.max(axis=0), BLUE), ((lines * seen.walls).max(axis=0), PINK)])


def _grid(image: Pixels, reading: Reading) -> Pixels:
    picture = shrink(image, PICTURE_SIDE / min(image.shape[:2])).copy()
    quads = reading.grid.quads * len(picture) / len(image)
    cv2.polylines(picture, list(quads.round().astype(np.int32)), True, GREEN, 2, cv2.LINE_AA)
    return picture


def _cells(image: Pixels, reading: Reading) -> Pixels:
    """Each cell over its symbol and probability: entries blue, doubtful cells amber."""
    size = reading.grid.size
    tiles = cut_cells(image, reading.grid.quads, TILE)
    tiles = np.pad(tiles, ((0, 0), (2, 22), (4, 4), (0, 0)), constant_values=255)
    for cell, (tile, value) in enumerate(zip(tiles, reading.cells, strict=True)):
        label = str(value or ".")
        if value and isinstance(reading.look, Lettering):
            label = reading.look.labels[value - 1]
        colour = AMBER if cell in reading.doubtful else BLUE if cell in reading.entered else GREY
        caption = f"{label}  {reading.confidence[cell]:.0%}"
        cv2.putText(
            tile, caption, (4, TILE + 17), cv2.FONT_HERSHEY_SIMPLEX, 0.42, colour, 1, cv2.LINE_AA
        )
    return np.vstack([np.hstack(list(row)) for row in tiles.reshape(size, size, *tiles.shape[1:])])
