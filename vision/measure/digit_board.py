"""A grid read as numbers or letters."""

from __future__ import annotations

from importlib.util import find_spec

import numpy as np

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.alphabets import choose_alphabet, numbers, symbol_probabilities
from gridglance.vision.measure.covered_digits import BEYOND_DOUBT, seen_through, smudged
from gridglance.vision.measure.digits import Glyphs, see_glyphs
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.occlusion import blotted, occlusion
from gridglance.vision.measure.styles import as_written, measure_digits
from gridglance.vision.measure.walls import board_ink
from gridglance.vision.nets.digits import CLUTTER, PICTURE
from gridglance.vision.options import Engine
from gridglance.vision.reading import CONCEIVABLE, TRUSTED, Lettering, Symbols

TOUCHED = 0.1  # the probability of a cover from which it explains a doubt


def glyphs_of(cells: Measurements) -> Glyphs:
    return cells.measure(_see)


def upright(cells: Measurements) -> Measurements:
    """The grid turned as its writing stands. A few glyphs cannot say which way is up."""
    glyphs = glyphs_of(cells)
    return cells.turned(glyphs.turn) if glyphs.written.sum() > 4 else cells


def digit_board(cells: Measurements) -> Symbols:
    """With as many symbols as the grid has rows."""
    return cells.measure(_read)


def plain_lettering(count: int) -> Lettering:
    """Numbers from 1, for a board that no screenshot shows."""
    return Lettering(numbers(count), 0.48 if count <= 9 else 0.44, (0.5, 0.5), 0.15, {})


def _see(cells: Measurements) -> Glyphs:
    return see_glyphs(cells.image, cells.grid.quads)


def _read(cells: Measurements) -> Symbols:
    glyphs = glyphs_of(cells)
    alphabet = choose_alphabet(glyphs, cells.grid.size)
    probabilities, outliers = symbol_probabilities(glyphs, alphabet)
    hidden, widest = suspicion_of(cells, probabilities), max(map(len, alphabet))
    by_itself, probabilities = (
        probabilities,
        seen_through(cells.image, cells.grid, glyphs, probabilities, _covered(cells), widest),
    )
    # What only its copies show of a digit binds the solver no more than a covered one.
    hidden = np.maximum(hidden, probabilities.argmax(axis=1) != by_itself.argmax(axis=1))
    marked = np.flatnonzero(probabilities[:, 0] < 1 - CONCEIVABLE).tolist() or [0]
    styles, coverage = measure_digits(cells, glyphs, marked, widest)
    inked = dict(zip(marked, coverage, strict=True))
    probabilities = _with_tesseract(probabilities, inked, alphabet, cells.read_options.ocr)

    filled = np.flatnonzero(probabilities.argmax(axis=1)).tolist() or marked
    x, y = np.median(glyphs.centres[filled], axis=0).tolist()
    inks = styles.inks.clip(0, 255).round().astype(int).tolist()
    look = Lettering(
        as_written(alphabet, probabilities.argmax(axis=1).tolist(), inked),
        float(np.median(glyphs.heights[filled]))
        if glyphs.written.max() > 0.5
        else glyphs.usual_height,
        (x, y),
        float(np.median(styles.weights[filled])),
        {cell: (inks[cell][0], inks[cell][1], inks[cell][2]) for cell in filled},
    )
    # Foreign text that resembles no symbol is some badge or button, or else another game.
    foreign, outliers = outliers * (probabilities.max(axis=1) < 0.5), outliers * (1 - hidden)
    is_empty = probabilities[:, 0] > 0.5
    hidden[smudged(board_ink(cells).depth, is_empty) | blotted(cells, styles.papers, is_empty)] = 1
    hidden = occlusion(cells, np.maximum(hidden, foreign), probabilities[:, 0], styles.papers)
    return Symbols(probabilities, hidden, outliers, styles, look)


def suspicion_of(cells: Measurements, probabilities: Floats) -> Floats:
    """A cell is unknown if something lies on it, and no symbol shows beyond doubt all the same."""
    covered = _covered(cells)
    # The less sure the reading, the less of a cover it takes.
    covered = np.where(probabilities.max(axis=1) < TRUSTED, covered / (covered + TOUCHED), covered)
    return np.asarray(covered * (probabilities[:, 1:].max(axis=1) < BEYOND_DOUBT))


def _covered(cells: Measurements) -> Floats:
    """The probability of a cover, as the cell by itself or the finder sees it."""
    glyphs, from_afar = glyphs_of(cells), cells.candidate.covered
    covered = np.maximum(glyphs.covered, glyphs.chance_of(PICTURE, CLUTTER))
    return np.asarray(covered + (1 - covered) * (0 if from_afar is None else from_afar.ravel()))


def _with_tesseract(
    probabilities: Floats, coverage: dict[int, Floats], alphabet: tuple[str, ...], ocr: Engine
) -> Floats:
    if ocr == "builtin":
        return probabilities
    filled = {cell: ink for cell, ink in coverage.items() if probabilities[cell, 0] < 0.5}
    if ocr == "auto":
        filled = {
            c: ink
            for c, ink in filled.items()
            if probabilities[c, 1:].max() < TRUSTED * probabilities[c, 1:].sum()
        }
        # The phone has no Tesseract, nor its wrapper.
        if not filled or len(filled) > len(probabilities) // 8 or not find_spec("pytesseract"):
            return probabilities
    from gridglance.vision.measure import tesseract

    if ocr == "auto":
        return tesseract.second_opinion(probabilities, filled, alphabet)
    return tesseract.own_reading(probabilities, filled, alphabet)
