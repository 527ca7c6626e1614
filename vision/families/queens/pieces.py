"""Which cells hold a queen, and which the player's cross."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gridglance.vision.image.grid import Floats
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.digit_board import glyphs_of
from gridglance.vision.measure.digits import LETTERS
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.tokens import Tokens
from gridglance.vision.nets.pictures import widened
from gridglance.vision.nets.tokens import Token

PLAIN_QUEEN = 0.05  # the weight of a disc or a letter by itself, in favour of a queen
SHAPE_SIDE, LINES = 14, 0.12  # pixels; and the share of a cell, on each side, that is left out
FEWEST_LETTERS = 3  # different ones: a queen and a cross may be two
SAME_SHAPE = 0.85  # correlation
# A shape is the cross if it has so many copies, and more than this for each row that it is in.
FEWEST_CROSSES, CROWDED = 5, 1.5


def without_letters(cells: Measurements, seen: Tokens) -> Tokens:
    """For those who cannot tell colours apart, some apps name the region in every free cell."""
    glyphs = glyphs_of(cells)
    letters = glyphs.chances[glyphs.chance_of(*LETTERS) > 0.5].argmax(axis=1)
    if len(set(letters)) < FEWEST_LETTERS:
        return seen
    # A cross may pass for a letter, and a C or an O for a piece, but not with both networks.
    written = (glyphs.written * (1 - seen.probabilities[:, Token.CROSS]))[:, None]
    nothing = np.eye(len(Token))[Token.NOTHING]
    return replace(seen, probabilities=seen.probabilities * (1 - written) + nothing * written)


def queen_probabilities(cells: Measurements, seen: Tokens) -> Floats:
    """Each cell's probability of one. The copies of a shape are all queens, or all crosses."""
    probabilities, marked = (
        _by_shape(seen),
        np.flatnonzero(seen.probabilities[:, Token.NOTHING] < 0.5),
    )
    if len(marked) < 2:
        return probabilities
    shapes = _shapes(cells, cells.grid.quads[marked])
    pooled = probabilities.copy()
    for cell, is_copy in zip(marked, shapes @ shapes.T > SAME_SHAPE, strict=True):
        copies = np.union1d(marked[is_copy], [cell])
        rows = len(set(copies // cells.grid.size))
        is_cross = len(copies) >= FEWEST_CROSSES and len(copies) > CROWDED * rows
        # Too many plain crowns are a player's slips, or a picture board; not crosses.
        is_crown = (
            seen.probabilities[copies, Token.PICTURE].mean() > 0.9
            and len(copies) <= 2 * cells.grid.size
        )
        pooled[cell] = 0 if is_cross and not is_crown else np.median(probabilities[copies])
        # Crosses seldom stand one to a row and column, so that settles a shape that leans that way.
        columns = len(set(copies % cells.grid.size))
        if pooled[cell] > 0.5 and FEWEST_CROSSES <= len(copies) == rows == columns:
            pooled[cell] = 1
    return pooled


def _by_shape(seen: Tokens) -> Floats:
    """A disc or a letter is a queen or a mark as the rest leans."""
    either = seen.probabilities[:, [Token.SUN, Token.TEXT]].sum(axis=1)
    queens = seen.probabilities[:, [Token.MOON, Token.PICTURE]].sum(axis=1)
    leaning = queens + PLAIN_QUEEN * either
    return np.asarray(
        queens + either * leaning / (leaning + seen.probabilities[:, Token.CROSS] + 1e-9)
    )


def _shapes(cells: Measurements, quads: Floats) -> Floats:
    """Unit vectors of how far each pixel lies from its cell's ground."""
    patches = cut_cells(cells.image, widened(quads, -LINES), SHAPE_SIDE).astype(np.float32)
    ground = np.median(patches[:, [0, -1]], axis=(1, 2), keepdims=True)
    ink = np.linalg.norm(patches - ground, axis=3).reshape(len(quads), -1)
    ink -= ink.mean(axis=1, keepdims=True)
    return np.asarray(ink / (np.linalg.norm(ink, axis=1, keepdims=True) + 1e-6))
