"""Seeing through what lies on a digit, by its plain copies elsewhere on the board."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.colour import magnitudes
from gridglance.vision.image.grid import Floats, Grid, Pixels
from gridglance.vision.measure.digits import Glyphs, recut
from gridglance.vision.measure.template_matches import edges_shown, edges_within, slopes_of
from gridglance.vision.nets.pictures import MARGIN, OWN, VIEW_SIDE, cut_views
from gridglance.vision.nets.runner import softmax

TOUCHED = 0.05  # the probability of a cover from which a cell is compared
BEYOND_DOUBT = 0.995  # the probability of a symbol that shows through a cover all the same
PLAIN = 0.99  # the probability that a model needs
MOST_COMPARED = 20  # cells
EASY_HEIGHT = 0.6  # of a view's cell: smaller digits are enlarged to this
GLYPH_BOX = 0.45, 0.62  # of a digit's height: from its middle to its side, and to its top
CELL_INSIDE = 0.42  # cells from the centre: further out lie the lines
STRONG_EDGE = 0.3  # of a model's steepest
# In shares of a usual digit's edges. Clutter reaches the first by chance; a symbol that has no
# model is taken to trail the best by the second.
BY_CHANCE, WITHOUT_MODEL = 0.2, 0.1
SAME_PAPER = 6  # grey levels
SHARPNESS = 20  # log-odds for a whole digit's edges
NETWORKS_SAY = 0.03  # its share of the result, in case a model is itself misread
OPEN_MIND = 0.01  # the probability that the network leaves to each symbol of a touched cell


def seen_through(
    image: Pixels, grid: Grid, glyphs: Glyphs, probabilities: Floats, covered: Floats, widest: int
) -> Floats:
    """`probabilities`, revised for touched cells. `widest` is the most characters in a symbol."""
    suspicion = covered + 1 - probabilities.max(axis=1)
    order = np.argsort(-suspicion)[:MOST_COMPARED]
    is_open = (covered > TOUCHED) & (probabilities[:, 1:].max(axis=1) < BEYOND_DOUBT)
    cells = order[(is_open & (glyphs.by_hand * glyphs.written < 0.5))[order]]
    models = _models(glyphs, probabilities, covered)
    if not len(cells) or len(models) < grid.size / 2:
        return probabilities
    zoom = min(glyphs.usual_height / EASY_HEIGHT, 1)
    quads = recut(grid.quads[[*models.values(), *cells]], zoom, *(glyphs.usual_centre - 0.5))
    slopes = slopes_of(views := cut_views(image, quads))
    bare = _bare(views[len(models) :], views[: len(models)])
    own, seen = slopes[: len(models)], slopes[len(models) :]
    edges = [
        _edges(each, glyphs, cell, widest, zoom)
        for each, cell in zip(own, models.values(), strict=True)
    ]
    # Counts, not shares: a 1 under a banner's edge would else beat the half of an 8 that shows.
    counts = np.array([edges_shown(seen, *model, bare) for model in zip(own, edges, strict=True)]).T
    counts = counts / max(float(np.median([len(each) for each in edges])), 1)
    best = counts.max(axis=1, keepdims=True)
    shown = np.repeat(best - WITHOUT_MODEL, probabilities.shape[1], axis=1)
    shown[:, list(models)], shown[:, 0] = counts, BY_CHANCE
    revised = softmax(np.log(probabilities[cells] + OPEN_MIND) + SHARPNESS * shown)
    # A digit in another style shows none of the models' edges, so they never say "empty".
    is_telling = revised[:, 0] < np.minimum(probabilities[cells, 0] + OPEN_MIND, 0.5)
    probabilities = probabilities.copy()
    probabilities[cells[is_telling]] += (1 - NETWORKS_SAY) * (revised - probabilities[cells])[
        is_telling
    ]
    return probabilities


def smudged(depth: Floats, empty: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Empty cells with much of a digit's ink in a soft heap, as under frosted glass."""
    if empty.all():
        return ~empty
    third = depth.shape[1] // 3
    inks = np.abs(depth[:, third:-third, third:-third].mean(axis=(1, 2)))
    inner = depth[:, third // 2 : -third // 2, third // 2 : -third // 2]
    slopes = np.abs(np.diff(inner, axis=2)).max(axis=(1, 2))
    ink, slope = np.median(inks[~empty]), np.median(slopes[~empty])
    return np.asarray(empty & (inks > ink / 4) & (slopes < slope / 4) & (slopes > 1))


def _models(glyphs: Glyphs, probabilities: Floats, covered: Floats) -> dict[int, int]:
    """Symbol -> its plainest copy, in the commonest style if may be."""
    plain = (
        (probabilities[:, 1:].max(axis=1) > PLAIN) & (covered < TOUCHED) & (glyphs.by_hand < 0.5)
    )
    cells = np.flatnonzero(plain)
    if not len(cells):
        return {}
    styles = np.log(np.column_stack([glyphs.heights, glyphs.weights])[cells])
    oddness = np.abs(styles - np.median(styles, axis=0)).sum(axis=1) + covered[cells]
    return {
        int(probabilities[cell].argmax()): cell for cell in cells[np.argsort(-oddness)].tolist()
    }


def _bare(views: Pixels, plain: Pixels) -> Floats:
    """Where the views show paper like that of the plain ones, and so neither ink nor a cover."""
    column = np.vstack(list(views))
    papers = np.unique(np.median(plain[:, OWN, OWN][:, ::3, ::3], axis=(1, 2)), axis=0)
    is_paper = np.max([cv2.inRange(column, p - SAME_PAPER, p + SAME_PAPER) for p in papers], axis=0)
    return np.asarray(is_paper.reshape(views.shape[:3]) / 255)


def _edges(model: Floats, glyphs: Glyphs, cell: int, widest: int, zoom: float) -> NDArray[np.int_]:
    steps = ((np.arange(VIEW_SIDE) + 0.5) / VIEW_SIDE - 0.5) * (1 + 2 * MARGIN) * zoom
    reaches = np.multiply(GLYPH_BOX, (widest, 1)) * glyphs.heights[cell]
    across, down = (
        (abs(steps + usual - own) < reach) & (abs(steps + usual - 0.5) < CELL_INSIDE)
        for usual, own, reach in zip(
            glyphs.usual_centre, glyphs.centres[cell], reaches, strict=True
        )
    )
    strength = magnitudes(model) * np.outer(down, across)
    return edges_within(model, strength > STRONG_EDGE * strength.max())
