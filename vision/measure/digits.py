"""Reading cells as digits with the built-in network."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.nets.digits import (
    BY_HAND,
    CELL_SIDE,
    CLUTTER,
    COVERED,
    DIGIT_OUTPUTS,
    EMPTY,
    GLYPHS,
    INSIDE,
    PICTURE,
    PLACE,
    TEXT,
    TURNS,
    USUAL_WEIGHT,
    WEIGHT,
    board_contrast,
    digit_input,
)
from gridglance.vision.nets.preprocess import distinct
from gridglance.vision.nets.runner import calibrated, run, sigmoid, softmax

LETTERS = "ABCDEFGHIJKLMNOP"

BLANK_RANGE = 8  # grey levels; a cell this flat is empty without asking the network
# If so many of the boldest cells are all pictures, those within these grey levels get one look.
SAMPLED, ROUGHLY_ALIKE = 8, 14
CERTAIN = 0.99  # a cell below this probability is read again from other cuts
OTHER_CUTS = ((0.88, 0.0, 0.0), (1.04, 0.04, 0.03), (0.97, -0.04, -0.03))  # zoom, x, y in cells
PLAINLY_PICTURED = 5  # pictures for each glyph: no second look would make such a board writing
OFF_CENTRE = 0.12  # cells
TALLEST_NOTE = 0.3  # cells
EASY_HEIGHT = 0.4  # of the cut: smaller digits are enlarged for the second look,
CLOSEST_CUT = 0.65  # but from no less of the cell than this


@dataclass(frozen=True, eq=False)
class Glyphs:
    """What the network makes of each cell by itself."""

    chances: Floats
    """(cells, len(GLYPHS))."""
    turns: Floats
    """(cells, 4): the probability of each clockwise quarter turn."""
    centres: Floats
    """(cells, 2), as shares of the cell."""
    heights: Floats
    weights: Floats
    """Stroke width over digit height, of the font rather than of this one glyph."""
    covered: Floats
    """The probability that something lies over much of the place where a symbol would stand."""
    by_hand: Floats
    """The probability that a glyph was written with a pen."""
    ranges: Floats
    """Grey levels from the darkest to the lightest of each cell's middle."""
    contrast: float

    def chance_of(self, *labels: str) -> Floats:
        return np.asarray(self.chances[:, [GLYPHS.index(label) for label in labels]].sum(axis=1))

    @cached_property
    def written(self) -> Floats:
        """The probability that each cell holds a number or a letter."""
        return np.asarray(self.chances[:, TEXT].sum(axis=1))

    @property
    def clutter(self) -> Floats:
        return self.chances[:, GLYPHS.index(CLUTTER)]

    @property
    def shows_pictures(self) -> bool:
        pictured = self.chances[:, GLYPHS.index(PICTURE)] + self.clutter / 2
        return bool(pictured.sum() > self.written.sum())

    @cached_property
    def turn(self) -> int:
        return int((self.written @ np.log(self.turns + 0.01)).argmax())

    @cached_property
    def usual_centre(self) -> Floats:
        centres = self.centres[self.written > 0.5]
        return np.asarray(np.median(centres, axis=0)) if len(centres) else np.full(2, 0.5)

    @cached_property
    def usual_height(self) -> float:
        """Above the median, since lone pencil notes may be many."""
        heights = self.heights[self.written > 0.5]
        if not len(heights):
            return 0.5
        usual, tall = np.quantile(heights, 0.7), np.quantile(heights, 0.85, method="higher")
        # Where markings stand in for givens, they may be nearly all.
        return float(tall if usual < min(TALLEST_NOTE, float(tall) / 2) else usual)


def see_glyphs(image: Pixels, quads: Floats) -> Glyphs:
    glyphs = first_look(image, quads)
    if glyphs.chance_of(PICTURE).sum() > PLAINLY_PICTURED * (glyphs.written.sum() + 1):
        return glyphs
    offset = glyphs.usual_centre - 0.5
    if np.abs(offset).max() > OFF_CENTRE:
        # Digits set against a cell's edge look like pencil notes until the cut follows them.
        quads = recut(quads, 1, *offset)
        moved = first_look(image, quads)
        # The moved cut takes in a grid line, which makes an empty cell look cluttered.
        blank = np.maximum(glyphs.written, moved.written)[:, None] < 0.5
        chances = np.where(blank, glyphs.chances, moved.chances)
        glyphs = replace(moved, chances=chances, centres=moved.centres + offset)
    return _second_look(image, quads, glyphs)


def first_look(image: Pixels, quads: Floats) -> Glyphs:
    cells = cut_cells(image, quads, CELL_SIDE)
    contrast, rim = board_contrast(cells), CELL_SIDE // 6
    inner = cells[:, rim:-rim, rim:-rim].transpose(0, 3, 1, 2).reshape(len(cells), 3, -1)
    ranges = np.ptp(inner, axis=2).max(axis=1).astype(np.float32)
    output = np.zeros((len(cells), DIGIT_OUTPUTS), np.float32)
    output[:, [GLYPHS.index(EMPTY), COVERED]] = 30, -30
    marked = np.flatnonzero(ranges > BLANK_RANGE)
    boldest, others = np.split(marked[np.argsort(-ranges[marked])], [SAMPLED])
    if len(boldest):
        output[boldest] = run("digits", digit_input(cells[boldest], contrast))
    if len(others):
        asked = copies = np.arange(len(others))
        if (output[boldest, : len(GLYPHS)].argmax(axis=1) == GLYPHS.index(PICTURE)).all():
            asked, copies = distinct(cells[others, INSIDE, INSIDE], ROUGHLY_ALIKE)
        output[others] = run("digits", digit_input(cells[others[asked]], contrast))[copies]
    return Glyphs(
        chances=softmax(calibrated("digits", output[:, : len(GLYPHS)])),
        turns=softmax(output[:, TURNS]),
        centres=output[:, PLACE][:, :2] + 0.5,
        heights=np.exp(output[:, PLACE][:, 2]),
        weights=np.exp(output[:, WEIGHT]) * USUAL_WEIGHT,
        covered=sigmoid(output[:, COVERED]),
        by_hand=sigmoid(output[:, BY_HAND]),
        ranges=ranges,
        contrast=contrast,
    )


def _second_look(image: Pixels, quads: Floats, glyphs: Glyphs) -> Glyphs:
    """Pool the first reading of unsure cells with those of other cuts, centred and closer."""
    sureness = glyphs.chances.max(axis=1)
    again = np.argsort(sureness)[: min(int((sureness < CERTAIN).sum()), len(quads) // 3)]
    if not len(again):
        return glyphs
    closer = float(np.clip(glyphs.usual_height / EASY_HEIGHT, CLOSEST_CUT, 1))
    # Enlarged pencil notes would pass for digits.
    written = glyphs.written[again, None, None] > 0.5
    x, y = (glyphs.centres[again] - glyphs.usual_centre).T[..., None, None]
    unsure = np.where(written, recut(quads[again], closer, x, y), quads[again])
    cuts = [recut(unsure, *cut) for cut in OTHER_CUTS]
    cells = cut_cells(image, np.concatenate(cuts), CELL_SIDE)
    logits = calibrated(
        "digits", run("digits", digit_input(cells, glyphs.contrast))[:, : len(GLYPHS)]
    )
    chances = glyphs.chances.copy()
    pooled = np.log(chances[again] + 1e-12) + logits.reshape(len(cuts), len(again), -1).sum(axis=0)
    chances[again] = softmax(pooled / (len(cuts) + 1))
    return replace(glyphs, chances=chances)


def recut(quads: Floats, zoom: float, x: float | Floats, y: float | Floats) -> Floats:
    """Cells scaled about their centres, and moved by x and y cells."""
    centres = quads.mean(axis=1, keepdims=True)
    across, down = quads[:, 1:2] - quads[:, :1], quads[:, 3:] - quads[:, :1]
    return np.asarray(centres + (quads - centres) * zoom + across * x + down * y)
