"""Clearing a cell of notes or of a wrong entry, while its lines, tile and shading stay."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.draw.canvas import Stamp
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Colour

FAINTEST_INK = 14
"""Levels of 255 from the paper, below which a difference is compression or shading."""
GRAIN_FACTOR = 4
"""Times the paper's typical unevenness, above which a difference is ink and not texture."""
CROWDED = 0.3
"""Share of a cell that notes on discs or squares may take, and thin ones never do."""
LINE_ZONE = 0.16
"""Share of the cell, from each edge, in which grid lines and frames lie."""
CLEAR_OF_LINES = 0.085
"""Share of the cell, from each edge, that few lines reach past and every note does."""
LINE_COVER = 0.8
"""Share of a row of pixels that a line fills and a row of notes does not."""
SLIVER = 0.07
"""Share of the cell. A thinner mark against its edge is part of a line, not a note."""
OVERHANG = 0.28
"""The same among pictures, where such a mark is the stem or leaf of the picture next door."""
HALO = 0.03
"""Share of the cell around ink that holds its soft edge and JPEG ringing."""
PICTURE_RIM = (0.06, 0.12)
"""Shares of the cell from its edge: past the lines, and short of a picture."""


def paper_colour(patch: Pixels) -> Colour:
    """The colour behind whatever is written in the cell."""
    return _median(_sample(patch))


def usual_ink(patches: Sequence[Pixels]) -> Colour | None:
    """That of the notes in these cells, if they are heavy enough to crowd out a cell's paper."""
    if not patches:
        return None
    samples = np.array([_sample(patch).reshape(-1, 3) for patch in patches], np.int16)
    papers = np.sort(samples, axis=1, kind="stable")[:, None, samples.shape[1] // 2]
    is_ink = np.abs(samples - papers).max(axis=2) > GRAIN_FACTOR * FAINTEST_INK
    if is_ink.mean(axis=1).max() < CROWDED:
        return None
    # In a cell with few notes there is no doubt which is the paper.
    inks = samples[is_ink & (is_ink.mean(axis=1, keepdims=True) < CROWDED)]
    return _median(inks) if len(inks) else None


def paper_beneath(patch: Pixels, ink: Colour | None) -> Colour:
    """The cell's paper, though notes in `ink` may cover most of it."""
    pixels = _sample(patch).reshape(-1, 3)
    if ink:
        apart = np.abs(pixels - np.array(ink)).max(axis=1)
        if (apart < 2 * FAINTEST_INK).mean() > CROWDED and apart.max() > 4 * FAINTEST_INK:
            return _median(pixels[apart > 0.8 * apart.max()])
    return _median(pixels)


def is_alike(first: Colour, second: Colour) -> bool:
    return max(abs(one - other) for one, other in zip(first, second, strict=True)) <= FAINTEST_INK


def has_symbol(patch: Pixels, paper: Colour) -> bool:
    """Whether there is ink where a symbol would stand."""
    height, width = patch.shape[:2]
    return bool(ink_mask(patch, paper)[height // 4 : -height // 4, width // 4 : -width // 4].any())


def rim_colour(patch: Pixels) -> Colour:
    """The colour of the tile around a picture."""
    height, width = patch.shape[:2]
    rim = np.zeros((height, width), bool)
    for share, inside in zip(PICTURE_RIM, (True, False), strict=True):
        top, left = round(share * height), round(share * width)
        rim[top : height - top, left : width - left] = inside
    return _median(patch[rim] if rim.any() else _sample(patch))


def ink_mask(patch: Pixels, paper: Colour) -> Pixels:
    """1 where the cell differs from its paper by more than the paper's own grain."""
    unevenness = np.sort(np.abs(_sample(patch) - np.array(paper)).max(axis=2), axis=None)
    limit = max(FAINTEST_INK, GRAIN_FACTOR * int(unevenness[len(unevenness) // 3]))
    return np.equal(_matches(patch, paper, limit), 0).astype(np.uint8)


def wipe_writing(
    patch: Pixels, paper: Colour, spared: Pixels | None = None, *, among_pictures: bool = False
) -> Stamp | None:
    """What covers the writing in an upright cell outside `spared`; None if there is none."""
    height, width = patch.shape[:2]
    if _matches(_inside(patch), paper, FAINTEST_INK).all():
        return None
    marked = ink_mask(patch, paper)
    unspared = marked if spared is None else (marked > spared).view(np.uint8)
    if not _inside(unspared).any():
        return None

    rows, columns = _between_lines(marked, axis=1), _between_lines(marked, axis=0)
    marked = marked[rows, columns]
    writing = _writing(unspared[rows, columns], among_pictures)
    if not writing.any():
        return None
    reach = 2 * round(1 + HALO * min(width, height)) + 1
    brush = np.ones((reach, reach), np.uint8)
    cover = cv2.dilate(writing, brush) > marked - writing
    rgba = np.zeros((height, width, 4), np.uint8)
    shading = _spread(patch[rows, columns], cv2.dilate(marked, brush) == 0, paper)
    rgba[rows, columns] = cv2.merge([shading, cover * np.uint8(255)])
    return Stamp(rgba).sparing(spared)


def _matches(patch: Pixels, colour: Colour, limit: int) -> Pixels:
    centre = np.array(colour, float)
    return np.asarray(cv2.inRange(patch, centre - limit, centre + limit), np.uint8)


def _inside(patch: Pixels) -> Pixels:
    height, width = patch.shape[:2]
    top, left = round(CLEAR_OF_LINES * height), round(CLEAR_OF_LINES * width)
    return patch[top : height - top, left : width - left]


def _sample(patch: Pixels) -> Pixels:
    step = max(1, len(patch) // 16)
    return _inside(patch)[::step, ::step]


def _median(pixels: NDArray[np.integer[Any]]) -> Colour:
    ordered = np.sort(pixels.reshape(-1, 3), axis=0, kind="stable")
    red, green, blue = ordered[len(ordered) // 2].tolist()
    return red, green, blue


def _between_lines(marked: Pixels, axis: int) -> slice:
    """The span inside the innermost lines that run along `axis`."""
    cover = cv2.reduce(marked, axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel()
    length = len(cover)
    zone = round(LINE_ZONE * length)
    lines = (cover > LINE_COVER * marked.shape[axis]).nonzero()[0].tolist()
    start = max((at + 2 for at in lines if at < zone), default=1)
    stop = min((at - 1 for at in lines if at >= length - zone), default=length - 1)
    return slice(start, stop)


def _writing(marked: Pixels, among_pictures: bool) -> Pixels:
    """The marks less the tile's own: its rounded corners, an outline, slivers of a slanted line."""
    height, width = marked.shape
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marked, ltype=cv2.CV_16U)
    corners = (labels[0, 0], labels[0, -1], labels[-1, 0], labels[-1, -1])
    # A note may sit in one corner or two, but a tile is rounded all round.
    rounded = corners if sum(map(bool, corners)) >= 3 else ()
    thin = OVERHANG if among_pictures else SLIVER
    top, left = (round(max(LINE_ZONE, thin) * side) for side in marked.shape)
    middle = np.s_[top : height - top, left : width - left]
    # A diagonal line or a scribbled cross is as large as an outline, but runs through the centre.
    central = labels[height * 2 // 5 : height * 3 // 5, width * 2 // 5 : width * 3 // 5]
    writing = marked.copy()
    for label, (x, y, wide, high, _) in enumerate(stats.tolist()[1:], 1):
        sliver = (wide < thin * width and (x == 0 or x + wide == width)) or (
            high < thin * height and (y == 0 or y + high == height)
        )
        outline = wide > LINE_COVER * width and high > LINE_COVER * height
        if sliver or ((outline or label in rounded) and label not in central):
            box = np.s_[y : y + high, x : x + wide]
            writing[box][labels[box] == label] = 0
    writing[middle] = marked[middle]
    return writing


def _spread(patch: Pixels, clean: NDArray[np.bool_], paper: Colour) -> Pixels:
    """The clean pixels' shading, carried smoothly across the rest."""
    weighted = cv2.cvtColor(patch, cv2.COLOR_RGB2RGBA)
    weighted = cv2.bitwise_and(weighted, weighted, mask=clean.view(np.uint8))
    sampled = cv2.resize(weighted, (32, 32), interpolation=cv2.INTER_NEAREST).astype(np.float32)
    coarse = cv2.resize(sampled, (8, 8), interpolation=cv2.INTER_AREA)
    # A trace of the paper's colour decides where nothing clean is near.
    sums = np.asarray(cv2.GaussianBlur(coarse, (5, 5), 0), float) + 0.01 * np.array([*paper, 255])
    shading = cv2.convertScaleAbs(sums[..., :3] / sums[..., 3:], alpha=255)
    return np.asarray(cv2.resize(shading, patch.shape[1::-1]), np.uint8)
