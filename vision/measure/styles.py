"""Measuring how each symbol is drawn: its ink, its weight and the shade behind it."""

from __future__ import annotations

import cv2
import numpy as np

from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.digits import Glyphs
from gridglance.vision.measure.grounds import grounds_of
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.walls import board_cuts
from gridglance.vision.reading import Grounds, Styles

PATCH_SIDE = 48
PATCH_SPAN = 1.4  # digit heights
GLYPH_SHARES = 0.6, 0.8  # of that patch, across and down
WIDEST_PATCH = 0.88  # of a cell, to keep the lines out
SMALL_LETTER = 0.87  # of a digit's height
OTHER_COLOUR = 30  # grey levels from any blend of a digit's ink and its paper
CORE_SHARE = 0.85  # of the strongest contrast: the pixels that are wholly ink


def measure_digits(
    cells: Measurements, glyphs: Glyphs, filled: list[int], widest: int
) -> tuple[Styles, Floats]:
    """Also returns each filled cell's ink coverage. `widest` is the most characters in a symbol."""
    image, grid = cells.image, cells.grid
    width, height = grid.cell_size
    digit = glyphs.usual_height
    span = np.minimum(
        np.array([widest**0.7 * height / width, 1]) * digit * PATCH_SPAN, WIDEST_PATCH
    )
    middle = np.median(glyphs.centres[filled], axis=0).clip(span / 2, 1 - span / 2)
    x, y = ((UNIT_SQUARE - 0.5) * span + middle).T[..., None]
    origin = grid.quads[:, :1]
    quads = origin + x * (grid.quads[:, 1:2] - origin) + y * (grid.quads[:, 3:] - origin)
    patches = cut_cells(image, quads.astype(np.float32), PATCH_SIDE)
    samples = np.sort(patches[:, ::4, ::4].reshape(len(patches), -1, 3), axis=1, kind="stable")
    papers = samples[:, samples.shape[1] // 2].astype(np.float32)

    # With a plane for each colour, since NumPy is slow along an axis of three.
    offsets = np.array(np.moveaxis(patches[filled], 3, 1), np.float32, order="C")
    offsets -= papers[filled, :, None, None]
    steps = np.abs(np.linspace(-1, 1, PATCH_SIDE))
    # Near the patch's corners lie discs and frames, which are not the digit's ink.
    focus = np.hypot(steps[:, None], steps) < 0.9
    squares = np.einsum("ncyx,ncyx->nyx", offsets, offsets) * focus
    strongest = np.sort(squares.reshape(len(filled), -1), axis=1)[:, -PATCH_SIDE // 2]
    core = (squares >= CORE_SHARE**2 * strongest[:, None, None]).astype(np.float32)
    strokes = np.einsum("nyx,ncyx->nc", core, offsets) / core.sum(axis=(1, 2))[:, None]
    along = strokes / (np.square(strokes).sum(axis=1, keepdims=True) + 1)
    coverage = np.einsum("ncyx,nc->nyx", offsets, along).clip(0, 1)

    clean = ((coverage - 0.15) / 0.7).clip(0, 1) * focus
    pixel = span * (width / height, 1) / PATCH_SIDE / digit
    column, (wide, high) = clean.reshape(-1, PATCH_SIDE), (pixel / 2).tolist()
    edges = cv2.magnitude(
        cv2.Sobel(column, -1, 1, 0, ksize=1, scale=high),
        cv2.Sobel(column, -1, 0, 1, ksize=1, scale=wide),
    ).reshape(clean.shape)
    inks, weights = papers.copy(), np.zeros(len(papers), np.float32)
    inks[filled] += strokes
    measured = 2 * clean.sum(axis=(1, 2)) * pixel.prod() / (edges.sum(axis=(1, 2)) + 1e-3)
    # The measure is thrown by frames and blur, the network by a digit's shape: they err apart.
    weights[filled] = np.sqrt(measured * glyphs.weights[filled])
    unexplained = offsets[..., ::2, ::2] - coverage[:, None, ::2, ::2] * strokes[..., None, None]
    spoilt = glyphs.covered.copy()
    spoilt[filled] += (np.abs(unexplained).max(axis=1) > OTHER_COLOUR).mean(axis=(1, 2))
    grounds = _grounds(board_cuts(cells), filled, middle, span, papers)
    styles = Styles(
        inks, papers, weights, glyphs.heights, glyphs.by_hand, spoilt.clip(0, 1), grounds
    )
    return styles, coverage


def _grounds(
    cuts: Pixels, filled: list[int], middle: Floats, span: Floats, papers: Floats
) -> Grounds:
    steps = (np.arange(cuts.shape[1]) + 0.5) / cuts.shape[1]
    across, down = np.abs(steps - middle[:, None]) < (span * GLYPH_SHARES / 2)[:, None]
    symbols = np.zeros(cuts.shape[:3], np.float32)
    symbols[filled] = np.outer(down, across)
    return grounds_of(cuts, symbols, papers)


def as_written(
    alphabet: tuple[str, ...], cells: list[int], coverage: dict[int, Floats]
) -> tuple[str, ...]:
    """The alphabet in small letters if the board uses them: a, c and e are then short."""
    if "A" not in alphabet:
        return alphabet
    heights: dict[bool, list[int]] = {True: [], False: []}
    for cell, ink in coverage.items():
        if cells[cell]:
            middle = ink[:, PATCH_SIDE // 4 : -PATCH_SIDE // 4]
            heights[alphabet[cells[cell] - 1] in "ACE"].append(
                int((middle.max(axis=1) > 0.5).sum())
            )
    if all(heights.values()) and np.median(heights[True]) < SMALL_LETTER * np.median(
        heights[False]
    ):
        return tuple(label.lower() for label in alphabet)
    return alphabet
