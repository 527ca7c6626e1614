"""Clearing a cell of notes or of a wrong entry, while its lines, tile and shading stay."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import lru_cache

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
MOAT = 0.05
"""Share of the cell, from each edge, where there is often neither a line nor a note."""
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


def paper_beneath(patch: Pixels, known: Callable[[], Collection[Colour]]) -> Colour:
    """The cell's paper, though notes on discs or buttons may cover most of it.

    It then shows round their edge, in one of the `known` colours of the board's other cells.
    """
    usual, (height, width) = paper_colour(patch), patch.shape[:2]
    middle = patch[height // 5 : height - height // 5, width // 5 : width - width // 5]
    if (
        np.count_nonzero(_matches(middle, usual, FAINTEST_INK))
        > (1 - CROWDED) * middle[..., 0].size
    ):
        return usual
    rim = _rim(patch, CLEAR_OF_LINES / 2, CLEAR_OF_LINES)[None]
    shares = {paper: _matches(rim, paper, FAINTEST_INK // 2).mean() / 255 for paper in known()}
    best = max(shares, key=shares.__getitem__, default=usual)
    return best if shares.get(best, 0) > CROWDED / 2 and not is_alike(best, usual) else usual


def is_alike(first: Colour, second: Colour) -> bool:
    return max(abs(one - other) for one, other in zip(first, second, strict=True)) <= FAINTEST_INK


def has_symbol(patch: Pixels, paper: Colour) -> bool:
    """Whether there is ink where a symbol would stand."""
    height, width = patch.shape[:2]
    return bool(ink_mask(patch, paper)[height // 4 : -height // 4, width // 4 : -width // 4].any())


def rim_colour(patch: Pixels) -> Colour:
    """The colour of the tile around a picture."""
    return _median(_rim(patch, *PICTURE_RIM))


def ink_mask(patch: Pixels, paper: Colour) -> Pixels:
    """1 where the cell differs from its paper by more than the paper's own grain."""
    red, green, blue = cv2.split(cv2.absdiff(_sample(patch), np.array([*paper, 0], float)))
    unevenness = np.sort(cv2.max(cv2.max(red, green), blue), axis=None, kind="stable")
    # Notes may leave less of the paper than the third that the grain is measured on.
    is_crowded = unevenness[len(unevenness) // 2] > FAINTEST_INK
    limit = max(
        FAINTEST_INK, GRAIN_FACTOR * int(unevenness[len(unevenness) // (3 + 9 * is_crowded)])
    )
    return np.equal(_matches(patch, paper, limit), 0).astype(np.uint8)


def wipe_writing(
    patch: Pixels, paper: Colour, spared: Pixels | None = None, *, among_pictures: bool = False
) -> Stamp | None:
    """What covers the writing in an upright cell outside `spared`; None if there is none."""
    height, width = patch.shape[:2]
    if _matches(_inside(patch), paper, FAINTEST_INK).all():
        return None
    if (
        spared is None
        and np.abs(_rim(patch, MOAT, MOAT) - np.array(paper)).max() < FAINTEST_INK / 4
    ):
        # As on most screenshots: flat paper all round the writing, so no line can be harmed.
        return _blank(paper, width, height)
    marked = ink_mask(patch, paper)
    unspared = marked if spared is None else (marked > spared).view(np.uint8)
    if not _inside(unspared).any():
        return None

    ninths = cv2.resize(255 * _inside(unspared), (3, 3), interpolation=cv2.INTER_AREA)
    is_heavy = bool(ninths.max() > 2 * CROWDED * 255) and not among_pictures
    rows, columns = (_between_lines(marked, axis, is_heavy) for axis in (1, 0))
    marked = marked[rows, columns]
    writing = _writing(unspared[rows, columns], among_pictures, is_heavy)
    if not writing.any():
        return None
    reach = 2 * round(1 + HALO * min(width, height)) + 1
    brush = np.ones((reach, reach), np.uint8)
    cover = cv2.dilate(writing, brush) > marked - writing
    rgba = np.zeros((height, width, 4), np.uint8)
    shading = _spread(patch[rows, columns], cv2.dilate(marked, brush) == 0, paper)
    rgba[rows, columns] = cv2.merge([shading, cover.view(np.uint8) * np.uint8(255)])
    return Stamp(rgba).sparing(spared)


@lru_cache(maxsize=4)
def _blank(paper: Colour, width: int, height: int) -> Stamp:
    rgba = np.zeros((height, width, 4), np.uint8)
    top, left = round(MOAT * height), round(MOAT * width)
    rgba[top : height - top, left : width - left] = (*paper, 255)
    return Stamp(rgba)


def _matches(patch: Pixels, colour: Colour, limit: int) -> Pixels:
    centre = np.array(colour, float)
    return np.asarray(cv2.inRange(patch, centre - limit, centre + limit), np.uint8)


def _inside(patch: Pixels) -> Pixels:
    height, width = patch.shape[:2]
    top, left = round(CLEAR_OF_LINES * height), round(CLEAR_OF_LINES * width)
    return patch[top : height - top, left : width - left]


def _rim(patch: Pixels, start: float, end: float) -> Pixels:
    """The pixels between two shares of the cell from its edge."""
    height, width = patch.shape[:2]
    top, left = round(start * height), round(start * width)
    ring = patch[top : height - top, left : width - left]
    deep, wide = max(1, round(end * height) - top), max(1, round(end * width) - left)
    sides = ring[:deep, ::2], ring[-deep:, ::2], ring[::2, :wide], ring[::2, -wide:]
    return np.concatenate([side.reshape(-1, 3) for side in sides])


def _sample(patch: Pixels) -> Pixels:
    step = max(1, len(patch) // 16)
    return _inside(patch)[::step, ::step]


def _median(pixels: Pixels) -> Colour:
    ordered = np.sort(pixels.reshape(-1, 3), axis=0, kind="stable")
    red, green, blue = ordered[len(ordered) // 2].tolist()
    return red, green, blue


def _between_lines(marked: Pixels, axis: int, is_heavy: bool) -> slice:
    """The span inside the innermost lines that run along `axis`."""
    cover = cv2.reduce(marked, axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel()
    length = len(cover)
    zone = round(LINE_ZONE * length)
    lines = (cover > LINE_COVER * marked.shape[axis]).nonzero()[0].tolist()
    if is_heavy:
        # A row of discs fills most of a row of pixels, but only a line runs on from the edge.
        is_whole = cover >= marked.shape[axis] - 1
        return slice(_thickness(is_whole[:zone]), length - _thickness(is_whole[::-1][:zone]))
    start = max((at + 2 for at in lines if at < zone), default=1)
    stop = min((at - 1 for at in lines if at >= length - zone), default=length - 1)
    return slice(start, stop)


def _thickness(is_whole: NDArray[np.bool_]) -> int:
    """Of the first line met from the edge. One that fills the whole zone is a row of notes."""
    if is_whole[-1:].all():
        return len(is_whole) // 4
    start = int(is_whole.argmax())
    return max(1, start + int(is_whole[start:].argmin()))


def _writing(marked: Pixels, among_pictures: bool, is_heavy: bool) -> Pixels:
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
    central = np.unique(labels[middle] if is_heavy else central)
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
    sampled, mask = (
        cv2.resize(each, (32, 32), interpolation=cv2.INTER_NEAREST)
        for each in (patch, clean.view(np.uint8))
    )
    sampled = cv2.cvtColor(sampled, cv2.COLOR_RGB2RGBA)
    weighted = cv2.bitwise_and(sampled, sampled, mask=mask).astype(np.float32)
    coarse = cv2.resize(weighted, (8, 8), interpolation=cv2.INTER_AREA)
    # A trace of the paper's colour decides where nothing clean is near.
    sums = np.asarray(cv2.GaussianBlur(coarse, (5, 5), 0), float) + 0.01 * np.array([*paper, 255])
    shading = cv2.convertScaleAbs(sums[..., :3] / sums[..., 3:], alpha=255)
    return np.asarray(cv2.resize(shading, patch.shape[1::-1]), np.uint8)
