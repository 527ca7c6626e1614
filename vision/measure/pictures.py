"""What the picture network sees in each cell, and how the pictures are styled."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.measure.grounds import grounds_of
from gridglance.vision.nets.pictures import (
    EMBEDDING_LENGTH,
    INNER,
    OWN,
    VIEW_SIDE,
    cut_views,
    picture_input,
    usual_view,
)
from gridglance.vision.nets.preprocess import distinct
from gridglance.vision.nets.runner import calibrated, run, sigmoid
from gridglance.vision.reading import Styles

Groups = list[list[int]]

# Shares of a cell's middle that lie outside the image: from nothing lost to a picture lost.
CUT_OFF = 0.25, 0.65
SLACK = 20  # grey levels short of black and white that a board may be and not be dimmed
SAME_VIEW = 3  # grey levels: cells so alike get one look, which spares most blank tiles theirs
MOST_GAIN = 2.5  # more would only raise the noise
MIDDLE = 0.7  # of a cell's side
RIM = 0.15  # of a cell, on each side: measured as its tile only where a picture fills the rest
LEAST_TILE = 0.025  # of a cell's pixels


@dataclass(frozen=True, eq=False)
class Pictures:
    """One row for each cell. `filled`, `hidden` and `marked` are probabilities."""

    views: Pixels
    usual: Pixels
    """The one view that the network was told is usual on this board."""
    levels: Floats
    """(3, 4): the change of colours that undoes a night light or a dimmed screen."""
    filled: Floats
    hidden: Floats
    """Something covers the picture, or enough of the cell to hide one."""
    marked: Floats
    """Something lies on the cell, be it only a pen stroke."""
    outlines: Floats
    """For each pixel of the view, the probability that it is this cell's picture."""
    embedding: Floats
    """Unit vectors. The *distance* of two pictures is 1 less their cosine."""

    @property
    def cells(self) -> Pixels:
        return self.views[:, OWN, OWN]

    @property
    def masks(self) -> Floats:
        return self.outlines[:, OWN, OWN]

    @property
    def plain(self) -> Floats:
        """The probability of a picture with nothing on it."""
        return np.asarray(self.filled * (1 - np.maximum(self.hidden, self.marked)))

    def centre(self, group: list[int]) -> Floats:
        total = (self.plain[group] + 0.05) @ self.embedding[group]
        return np.asarray(total / np.linalg.norm(total))


def see_views(views: Pixels, usual: Pixels, levels: Floats) -> Pictures:
    plain = stretched(views, levels)
    asked, copies = distinct(plain[:, INNER, INNER], SAME_VIEW)
    shown = picture_input(plain[asked], stretched(usual, levels))
    facts, outlines = np.split(run("pictures", shown)[copies], [-(VIEW_SIDE**2)], 1)
    vectors = facts[:, 1 : 1 + EMBEDDING_LENGTH]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    filled, hidden, marked = sigmoid(calibrated("pictures", facts[:, [0, -2, -1]].T))
    outlines = sigmoid(outlines).reshape(views.shape[:3])
    return Pictures(views, usual, levels, filled, hidden, marked, outlines, vectors)


def see_pictures(image: Pixels, quads: Floats) -> Pictures:
    views = cut_views(image, quads)
    pictures = see_views(views, usual_view(views), _levels(views))
    np.maximum(pictures.hidden, _cut_off(image, quads), out=pictures.hidden)
    return pictures


def _levels(views: Pixels) -> Floats:
    low, high = np.quantile(views[:, ::4, ::4].reshape(-1, 3), (0.002, 0.998), axis=0)
    low, high = np.maximum(low - SLACK, 0), np.minimum(high + SLACK, 255)
    gains = np.minimum(255 / (high - low), MOST_GAIN)
    spare = 255 - gains * (high - low)
    return np.asarray(np.c_[np.diag(gains), spare * low / (255 - high + low + 1) - gains * low])


def stretched(pixels: Pixels, levels: Floats) -> Pixels:
    column = cv2.transform(pixels.reshape(-1, VIEW_SIDE, 3), levels)
    return np.asarray(column, np.uint8).reshape(pixels.shape)


def _cut_off(image: Pixels, quads: Floats) -> Floats:
    centres, half = quads.mean(axis=1), np.ptp(quads, axis=1) * MIDDLE / 2
    inside = np.minimum(centres + half, image.shape[1::-1]) - np.maximum(centres - half, 0)
    lost = 1 - (inside.clip(0) / (2 * half + 1e-6)).prod(axis=1)
    return np.asarray(np.interp(lost, CUT_OFF, (0, 1)))


def measure_pictures(pictures: Pictures, groups: Groups) -> Styles:
    """The tile behind each cell, and each picture's colour and size beside others of its kind."""
    filled = pictures.filled > 0.5
    whole = pictures.masks * filled[:, None, None]
    masks, cells = whole[:, ::2, ::2], pictures.cells[:, ::2, ::2]
    cores = np.square(np.square(masks))
    colours = np.einsum("nyx,nyxc->nc", cores, cells) / (cores.sum(axis=(1, 2)) + 1e-3)[:, None]
    areas = masks.sum(axis=(1, 2)) + 1
    grouped = np.zeros(len(areas), bool)
    for group in filter(None, groups):
        colours[group] += 128 - np.median(colours[group], axis=0)
        areas[group] /= np.median(areas[group])
        grouped[group] = True
    colours[~grouped] = 128
    tiles = _tile_colours(pictures.cells, whole)
    grounds = grounds_of(pictures.cells, _with_overhangs(pictures, filled), tiles)
    return Styles(colours, tiles, np.sqrt(areas) * grouped, spoilt=pictures.marked, grounds=grounds)


def _with_overhangs(pictures: Pictures, filled: NDArray[np.bool_]) -> Floats:
    """Where each cell shows its own picture, or the top of the one below."""
    outlines, size = pictures.outlines * filled[:, None, None], round(len(filled) ** 0.5)
    taken = outlines[:, OWN, OWN].copy()
    taken[:-size, -OWN.start :] += outlines[size:, : OWN.start, OWN]
    return np.asarray(taken)


def _tile_colours(cells: Pixels, masks: Floats) -> Floats:
    """The median of the pixels that are clearest of both the picture and the cell's rim."""
    side = cells.shape[1]
    from_middle = np.abs((np.mgrid[:side, :side] + 0.5) / side - 0.5).max(axis=0)
    covered = (masks + np.interp(from_middle, (0.5 - RIM, 0.5), (0, 1))).reshape(len(cells), -1)
    clear = covered <= np.quantile(covered, LEAST_TILE, axis=1, keepdims=True).clip(0.02)
    pixels = cells.reshape(len(cells), -1, 3)
    ordered = np.sort(np.where(clear[..., None], pixels, 255), axis=1, kind="stable")
    return np.asarray(ordered[np.arange(len(cells)), clear.sum(axis=1) // 2], np.float32)
