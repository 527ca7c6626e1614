"""A grid read as pictures."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.board import Cells
from gridglance.vision.measure.covered_pictures import exactness, see_through
from gridglance.vision.measure.grouping import (
    SPOILT_TWINS,
    SURELY_DIFFERENT,
    SURELY_SAME,
    TWINS,
    Breaks,
    among_the_others,
    without_unruly,
)
from gridglance.vision.measure.kinds import SEVERAL, Fits, Kind, find_kinds
from gridglance.vision.measure.pictures import Pictures, measure_pictures, see_pictures
from gridglance.vision.measure.sprites import cut_artwork
from gridglance.vision.nets.runner import sigmoid, softmax
from gridglance.vision.reading import TRUSTED, Symbols

# Log-odds for each unit of distance by which one kind is nearer than another: for a board whose
# groups are loose or a cell with something on it, and for a board whose groups are tight.
SHARPNESS = 20, 90
CONFIRMED = 2  # log-odds from which a kind binds the solver and lends its picture to the answer
WARINESS = 2.2  # how many times over a sign of a cover counts on an empty cell
UNCONFIRMED = 0.6  # the probability that the cells of any other kind hide something


def pictures_of(cells: Cells) -> Pictures:
    return cells.measure(_see)


def pictured(
    cells: Cells, expected: int | None, fits: Fits | None = None, breaks: Breaks | None = None
) -> Symbols:
    """Named by `fits`, or else numbered as they first appear.

    The odds are wider than `expected` symbols where the board shows more kinds than that.
    """
    pictures = pictures_of(cells)
    if expected and breaks:
        pictures = without_unruly(pictures, expected, breaks)
    kinds = find_kinds(cells, pictures, expected, fits)
    count = max(expected or 1, *(kind.symbol for kind in kinds), 1)
    distances = _distances(pictures, kinds, count)
    nearest = distances.min(axis=1)
    looseness = np.average(nearest, weights=pictures.plain * (nearest < TWINS) + 1e-6)
    sharpness = np.clip(pictures.plain / (looseness + 1e-3), *SHARPNESS)
    # A picture that is near no kind is clutter, which may lie on one.
    strange = sigmoid(SHARPNESS[0] * (nearest - SPOILT_TWINS))
    filled = pictures.filled * (1 - strange * (nearest > TWINS))
    probabilities = np.column_stack(
        [1 - filled, filled[:, None] * softmax(-sharpness[:, None] * distances)]
    )
    strangers = (pictures.filled - filled) * ~_stamps(pictures, strange > 0.5)
    hidden = 1 - (1 - pictures.hidden) * (1 - strangers)

    # To doubt an empty cell costs the solver nothing, so less suspicion is enough.
    hidden = np.where(probabilities[:, 0] > 0.5, 1 - (1 - hidden) ** WARINESS, hidden)
    see_through(pictures, _models(pictures, kinds), probabilities, hidden)

    shown = probabilities.argmax(axis=1)
    groups = [np.flatnonzero(shown == kind.symbol).tolist() for kind in kinds]
    sources = {}
    for kind, group in zip(kinds, groups, strict=True):
        if kind.belief < CONFIRMED:
            hidden[kind.cells] = hidden[kind.cells].clip(UNCONFIRMED)
        elif kind.symbol <= (expected or 0):
            sure = [c for c in group if probabilities[c].max() > TRUSTED and hidden[c] < 0.5]
            sources[kind.symbol] = [c for c in sure if cells.told.get(c) in (None, kind.symbol)]
    styles, artwork = measure_pictures(pictures, groups), cut_artwork(cells, pictures, sources)
    return Symbols(probabilities, hidden, strangers * (1 - pictures.marked), styles, artwork)


def _see(cells: Cells) -> Pictures:
    return among_the_others(see_pictures(cells.image, cells.grid.quads))


def _models(pictures: Pictures, kinds: list[Kind]) -> dict[int, int]:
    """Symbol -> its plainest copy."""
    return {
        kind.symbol: max(kind.cells, key=lambda cell: pictures.plain[cell])
        for kind in kinds
        if kind.belief > CONFIRMED and len(kind.cells) > 1
    }


def _stamps(pictures: Pictures, strange: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """What is no symbol, yet the very same in several cells, is the game's own mark or tile."""
    plain = np.flatnonzero(strange & (pictures.plain > 0.5)).tolist()
    others = pictures.embedding[plain if plain and exactness(pictures, plain) == 1 else []]
    return np.asarray((1 - pictures.embedding @ others.T < SURELY_SAME).sum(axis=1) >= SEVERAL)


def _distances(pictures: Pictures, kinds: list[Kind], count: int) -> Floats:
    """(cells, symbols): from each cell's picture to each symbol's."""
    distances = np.full((len(pictures.filled), count), SURELY_DIFFERENT + SPOILT_TWINS / 2)
    for kind in kinds:
        distances[:, kind.symbol - 1] = 1 - pictures.embedding @ kind.centre
    for kind in kinds:
        if len(kind.cells) == 1:
            # A lone picture always matches itself, yet it may be an odd copy of a near kind.
            own = kind.cells[0], kind.symbol - 1
            rival = np.delete(distances[own[0]], own[1]).min(initial=1)
            if rival < TWINS:
                distances[own] = max(distances[own], 0.95 * rival)
    return distances
