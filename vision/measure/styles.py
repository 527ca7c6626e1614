"""Measuring how each symbol is drawn: its ink, its weight and the shade behind it."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.colour import magnitudes
from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Grid, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.digits import Glyphs
from gridglance.vision.reading import Styles

PATCH_SIDE = 48
PATCH_SPAN = 1.4  # digit heights
WIDEST_PATCH = 0.88  # of a cell, to keep the lines out
SMALL_LETTER = 0.87  # of a digit's height
OTHER_COLOUR = 30  # grey levels from any blend of a digit's ink and its paper
CORE_SHARE = 0.85  # of the strongest contrast: the pixels that are wholly ink


def measure_digits(
    image: Pixels, grid: Grid, glyphs: Glyphs, filled: list[int], widest: int
) -> tuple[Styles, Floats]:
    """Also returns each filled cell's ink coverage. `widest` is the most characters in a symbol."""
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
    papers = np.median(patches[:, ::4, ::4].reshape(len(patches), -1, 3), axis=1).astype(np.float32)

    offsets = patches[filled] - papers[filled, None, None]
    steps = np.abs(np.linspace(-1, 1, PATCH_SIDE))
    # Near the patch's corners lie discs and frames, which are not the digit's ink.
    focus = np.hypot(steps[:, None], steps) < 0.9
    contrast = magnitudes(offsets) * focus
    strongest = np.sort(contrast.reshape(len(filled), -1), axis=1)[:, -PATCH_SIDE // 2]
    core = (contrast >= CORE_SHARE * strongest[:, None, None]).astype(np.float32)
    strokes = np.einsum("nyx,nyxc->nc", core, offsets) / core.sum(axis=(1, 2))[:, None]
    along = strokes / (np.square(strokes).sum(axis=1, keepdims=True) + 1)
    coverage = np.einsum("nyxc,nc->nyx", offsets, along).clip(0, 1)

    clean = ((coverage - 0.15) / 0.7).clip(0, 1) * focus
    pixel = span * (width / height, 1) / PATCH_SIDE / digit
    edges = np.hypot(np.gradient(clean, axis=2) * pixel[1], np.gradient(clean, axis=1) * pixel[0])
    inks, weights = papers.copy(), np.zeros(len(papers), np.float32)
    inks[filled] += strokes
    measured = 2 * clean.sum(axis=(1, 2)) * pixel.prod() / (edges.sum(axis=(1, 2)) + 1e-3)
    # The measure is thrown by frames and blur, the network by a digit's shape: they err apart.
    weights[filled] = np.sqrt(measured * glyphs.weights[filled])
    unexplained = offsets[:, ::2, ::2] - coverage[:, ::2, ::2, None] * strokes[:, None, None]
    spoilt = glyphs.covered.copy()
    spoilt[filled] += (np.abs(unexplained).max(axis=3) > OTHER_COLOUR).mean(axis=(1, 2))
    return Styles(
        inks, papers, weights, glyphs.heights, glyphs.by_hand, spoilt.clip(0, 1)
    ), coverage


def as_written(
    alphabet: tuple[str, ...], cells: list[int], coverage: dict[int, Floats]
) -> tuple[str, ...]:
    """The alphabet in small letters if the board uses them: a, c and e are then short."""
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
