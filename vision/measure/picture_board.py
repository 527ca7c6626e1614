"""A grid read as pictures."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.colour import widest_channel
from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.clusters import SEVERAL, Cluster, Fits, find_clusters
from gridglance.vision.measure.covered_pictures import SAME_COLOUR, exactness, see_through
from gridglance.vision.measure.grouping import (
    MIDDLE,
    SPOILT_TWINS,
    SURELY_DIFFERENT,
    SURELY_SAME,
    TWINS,
    Breaks,
    among_the_others,
    without_unruly,
)
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.occlusion import occlusion
from gridglance.vision.measure.pictures import Pictures, measure_pictures, see_pictures
from gridglance.vision.measure.sprites import cut_artwork
from gridglance.vision.nets.runner import sigmoid, softmax
from gridglance.vision.reading import TRUSTED, Symbols

# Log-odds for each unit of distance by which one cluster is nearer than another: for a board whose
# groups are loose or a cell with something on it, and for a board whose groups are tight.
SHARPNESS = 20, 90
CONFIRMED = 2  # log-odds from which a cluster binds the solver and lends its picture to the answer
WARINESS = 2.2  # how many times over a sign of a cover counts on an empty cell
UNCONFIRMED = 0.6  # the probability that the cells of any other cluster hide something
ODD_COPY = 0.25  # the probability that a lone picture is that of a fairly near cluster


def pictures_of(cells: Measurements) -> Pictures:
    return cells.measure(_see)


def picture_board(
    cells: Measurements,
    expected: int | None,
    fits: Fits | None = None,
    breaks: Breaks | None = None,
) -> Symbols:
    """Named by `fits`, or else numbered as they appear. Any beyond `expected` are outliers."""
    pictures = pictures_of(cells)
    if expected and breaks:
        pictures = without_unruly(pictures, expected, breaks)
    clusters = find_clusters(cells, pictures, expected, fits)
    count = max(expected or 1, *(cluster.symbol for cluster in clusters), 1)
    distances = _distances(pictures, clusters, count)
    nearest = distances.min(axis=1)
    looseness = np.average(nearest, weights=pictures.plain * (nearest < TWINS) + 1e-6)
    sharpness = np.clip(pictures.plain / (looseness + 1e-3), *SHARPNESS)
    # A picture that is near no cluster is clutter, which may lie on one.
    strange = sigmoid(SHARPNESS[0] * (nearest - SPOILT_TWINS))
    filled = pictures.filled * (1 - strange * (nearest > TWINS))
    probabilities = np.column_stack(
        [1 - filled, filled[:, None] * softmax(-sharpness[:, None] * distances)]
    )
    outliers = pictures.filled - filled
    stamps = _stamps(pictures, strange > 0.5)
    hidden = 1 - (1 - pictures.hidden) * (1 - outliers * ~stamps)

    # To doubt an empty cell costs the solver nothing, so less suspicion is enough.
    hidden = np.where(probabilities[:, 0] > 0.5, 1 - (1 - hidden) ** WARINESS, hidden)
    see_through(pictures, _models(pictures, clusters), probabilities, hidden)
    _doubt_lone_pictures(clusters, distances, probabilities)

    shown = probabilities.argmax(axis=1)
    groups = [np.flatnonzero(shown == cluster.symbol).tolist() for cluster in clusters]
    sources = {}
    for cluster, group in zip(clusters, groups, strict=True):
        if cluster.belief < CONFIRMED:
            hidden[cluster.cells] = hidden[cluster.cells].clip(UNCONFIRMED)
        elif cluster.symbol <= (expected or 0):
            sources[cluster.symbol] = [
                c for c in group if probabilities[c].max() > TRUSTED and hidden[c] < 0.5
            ]
    styles, artwork = measure_pictures(pictures, groups), cut_artwork(cells, pictures, sources)
    hidden[_blots(pictures, styles.papers) & (probabilities[:, 0] > 0.5) & ~stamps] = 1
    hidden = occlusion(cells, hidden, probabilities[:, 0], styles.papers)
    return Symbols(probabilities, hidden, outliers * (1 - pictures.marked), styles, artwork)


def _see(cells: Measurements) -> Pictures:
    pictures = see_pictures(cells.image, cells.grid.quads)
    if cells.candidate.covered is not None:
        # Close up, the icon on a banner is a plain picture. The finder sees the banner.
        np.maximum(pictures.marked, cells.candidate.covered.ravel(), out=pictures.marked)
    return among_the_others(pictures)


def _models(pictures: Pictures, clusters: list[Cluster]) -> dict[int, int]:
    """Symbol -> its plainest copy."""
    return {
        cluster.symbol: max(cluster.cells, key=lambda cell: pictures.plain[cell])
        for cluster in clusters
        if cluster.belief > CONFIRMED and len(cluster.cells) > 1
    }


def _doubt_lone_pictures(clusters: list[Cluster], distances: Floats, probabilities: Floats) -> None:
    """A highlight can set one copy well apart, where the puzzle has a symbol to spare for it."""
    for cluster in clusters:
        if len(cluster.cells) == 1:
            cell, own = cluster.cells[0], cluster.symbol
            others = distances[cell] + np.eye(distances.shape[1])[own - 1] * 2
            if TWINS <= others.min() < SPOILT_TWINS:
                probabilities[cell, others.argmin() + 1] += ODD_COPY * probabilities[cell, own]
                probabilities[cell, own] *= 1 - ODD_COPY


def _stamps(pictures: Pictures, strange: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """What is no symbol, yet the very same in several cells, is the game's own mark or tile."""
    plain = np.flatnonzero(strange & (pictures.plain > 0.5)).tolist()
    others = pictures.embedding[plain if plain and exactness(pictures, plain) == 1 else []]
    return np.asarray((1 - pictures.embedding @ others.T < SURELY_SAME).sum(axis=1) >= SEVERAL)


def _blots(pictures: Pictures, papers: Floats) -> NDArray[np.bool_]:
    """Something solid, as a pointer is and a pen's mark is not, lies on a cell's middle."""
    middles = pictures.views[:, MIDDLE, MIDDLE].astype(np.float32)
    grounds = pictures.usual[MIDDLE, MIDDLE], papers[:, None, None]
    apart = np.minimum(*(widest_channel(middles - ground) for ground in grounds))
    solid = cv2.erode(np.vstack(list(apart > 3 * SAME_COLOUR)).astype(np.uint8), np.ones((7, 7)))
    return np.asarray(solid.reshape(len(middles), -1).mean(axis=1) > 0.15)


def _distances(pictures: Pictures, clusters: list[Cluster], count: int) -> Floats:
    """(cells, symbols): from each cell's picture to each symbol's."""
    distances = np.full((len(pictures.filled), count), SURELY_DIFFERENT + SPOILT_TWINS / 2)
    for cluster in clusters:
        distances[:, cluster.symbol - 1] = 1 - pictures.embedding @ cluster.centre
    for cluster in clusters:
        if len(cluster.cells) == 1:
            # A lone picture always matches itself, yet it may be an odd copy of a near cluster.
            own = cluster.cells[0], cluster.symbol - 1
            rival = np.delete(distances[own[0]], own[1]).min(initial=1)
            if rival < TWINS:
                distances[own] = max(distances[own], 0.95 * rival)
    return distances
