"""Reading cells as digits with the built-in network."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from gridglance.vision.image.features import (
    CELL_SIDE,
    CLUTTER,
    EMPTY,
    GLYPHS,
    PICTURE,
    TEXT,
    USUAL_WEIGHT,
    board_contrast,
    digit_input,
)
from gridglance.vision.image.grid import Floats, Grid, Pixels
from gridglance.vision.image.networks import run, sigmoid, softmax
from gridglance.vision.image.sampling import cut_cells

LETTERS = "ABCDEFGHIJKLMNOP"

BLANK_RANGE = 8  # grey levels; a cell this flat is empty without asking the network
CERTAIN = 0.998  # a cell below this probability is read again from other cuts
OTHER_CUTS = ((0.88, 0.0, 0.0), (1.04, 0.04, 0.03), (0.97, -0.04, -0.03))  # zoom, x, y in cells
OFF_CENTRE = 0.12  # cells
EASY_HEIGHT = 0.4  # of the cut: smaller digits are enlarged for the second look,
CLOSEST_CUT = 0.65  # but from no less of the cell than this

# Of the board's usual digit height: pencil notes stay below 0.6, and entries above 0.75.
NOTE_HEIGHT = 0.68
SMALL_ENTRY_HEIGHT = 0.57
FEW_NOTES = 4
OLD_STYLE_SHORT = ("0", "1", "2", "10", "11", "12")
OLD_STYLE_HEIGHTS = 0.62, 0.9
NOTE_HEIGHT_BLUR = 0.025
OTHER_ALPHABET_COST = 6  # log-likelihood by which an alphabet must beat plain numbers
# Weight of "not one of this board's symbols", spread over those as doubt.
STRANGER_WEIGHT = 0.25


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
    ranges: Floats
    """Grey levels from the darkest to the lightest of each cell's middle."""
    contrast: float

    @property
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

    @property
    def turn(self) -> int:
        return int((self.written @ np.log(self.turns + 0.01)).argmax())

    @property
    def usual_centre(self) -> Floats:
        centres = self.centres[self.written > 0.5]
        return np.asarray(np.median(centres, axis=0)) if len(centres) else np.full(2, 0.5)

    @property
    def usual_height(self) -> float:
        """Above the median, since lone pencil notes may be many."""
        heights = self.heights[self.written > 0.5]
        return float(np.quantile(heights, 0.7)) if len(heights) else 0.5


def see_glyphs(image: Pixels, quads: Floats) -> Glyphs:
    glyphs = _first_look(image, quads)
    offset = glyphs.usual_centre - 0.5
    if np.abs(offset).max() > OFF_CENTRE:
        # Digits set against a cell's edge look like pencil notes until the cut follows them.
        quads = recut(quads, 1, *offset)
        moved = _first_look(image, quads)
        # The moved cut takes in a grid line, which makes an empty cell look cluttered.
        blank = np.maximum(glyphs.written, moved.written)[:, None] < 0.5
        chances = np.where(blank, glyphs.chances, moved.chances)
        glyphs = replace(moved, chances=chances, centres=moved.centres + offset)
    return _second_look(image, quads, glyphs)


def _first_look(image: Pixels, quads: Floats) -> Glyphs:
    cells = cut_cells(image, quads, CELL_SIDE)
    contrast, rim = board_contrast(cells), CELL_SIDE // 6
    inner = cells[:, rim:-rim, rim:-rim].transpose(0, 3, 1, 2).reshape(len(cells), 3, -1)
    ranges = np.ptp(inner, axis=2).max(axis=1).astype(np.float32)
    output = np.zeros((len(cells), len(GLYPHS) + 8), np.float32)
    output[:, GLYPHS.index(EMPTY)] = 30
    if (marked := ranges > BLANK_RANGE).any():
        output[marked] = run("digits", digit_input(cells[marked], contrast))
    logits, turns, place = np.split(output, [len(GLYPHS), len(GLYPHS) + 4], axis=1)
    heights, weights = np.exp(place[:, 2]), np.exp(place[:, 3]) * USUAL_WEIGHT
    return Glyphs(
        softmax(logits), softmax(turns), place[:, :2] + 0.5, heights, weights, ranges, contrast
    )


def _second_look(image: Pixels, quads: Floats, glyphs: Glyphs) -> Glyphs:
    """Pool the first reading of unsure cells with those of other cuts, closer for small type."""
    sureness = glyphs.chances.max(axis=1)
    again = np.argsort(sureness)[: min(int((sureness < CERTAIN).sum()), len(quads) // 3)]
    if not len(again):
        return glyphs
    closer = float(np.clip(glyphs.usual_height / EASY_HEIGHT, CLOSEST_CUT, 1))
    # Enlarged pencil notes would pass for digits.
    written = glyphs.written[again, None, None] > 0.5
    unsure = np.where(written, recut(quads[again], closer, 0, 0), quads[again])
    cuts = [recut(unsure, *cut) for cut in OTHER_CUTS]
    cells = cut_cells(image, np.concatenate(cuts), CELL_SIDE)
    logits = run("digits", digit_input(cells, glyphs.contrast))[:, : len(GLYPHS)]
    chances = glyphs.chances.copy()
    pooled = np.log(chances[again] + 1e-12) + logits.reshape(len(cuts), len(again), -1).sum(axis=0)
    chances[again] = softmax(pooled / (len(cuts) + 1))
    return replace(glyphs, chances=chances)


def recut(quads: Floats, zoom: float, x: float, y: float) -> Floats:
    """Cells scaled about their centres, and moved by x and y cells."""
    centres = quads.mean(axis=1, keepdims=True)
    across, down = quads[:, 1:2] - quads[:, :1], quads[:, 3:] - quads[:, :1]
    return np.asarray(centres + (quads - centres) * zoom + across * x + down * y)


def has_clues_around(image: Pixels, grid: Grid) -> bool:
    """Whether numbers stand on three sides or more, as about Towers. Margins just count up."""
    table, size = grid.quads.reshape(grid.size, grid.size, 4, 2), grid.size
    sides = (table[0], 0, -1), (table[-1], 0, 1), (table[:, 0], -1, 0), (table[:, -1], 1, 0)
    ring = np.concatenate([recut(cells, 1, x, y) for cells, x, y in sides])
    numbers = _first_look(image, ring).chances[:, [GLYPHS.index(str(n + 1)) for n in range(size)]]
    clues = (numbers.max(axis=1) > 0.8) & (numbers.argmax(axis=1) != np.arange(len(ring)) % size)
    return bool((clues.reshape(4, size).sum(axis=1) >= 2).sum() >= 3)


def _sizes(glyphs: Glyphs) -> Floats:
    """Heights over the usual one, allowing for fonts such as Georgia with a short 0, 1 and 2."""
    sizes = glyphs.heights / glyphs.usual_height
    short = glyphs.chances[:, [GLYPHS.index(label) for label in OLD_STYLE_SHORT]].sum(axis=1) > 0.5
    # A proper puzzle gives a 1 or a 2, so the tallest of them is no note.
    tallest = sizes[short].max(initial=0)
    if OLD_STYLE_HEIGHTS[0] < tallest < OLD_STYLE_HEIGHTS[1]:
        sizes[short] /= tallest
    return sizes


def _full_size(glyphs: Glyphs) -> Floats:
    """The probability that a cell's glyph is no pencil note: a lone note is just a small digit."""
    sizes, written = _sizes(glyphs), glyphs.written > 0.5
    inked = glyphs.ranges > np.median(glyphs.ranges[written]) / 4 if written.any() else written
    # Many middling digits, and not one cell of other notes, are entries in a smaller type.
    small_entries = (written & (sizes < 0.8)).sum() > FEW_NOTES and not (inked & ~written).any()
    line = SMALL_ENTRY_HEIGHT if small_entries else NOTE_HEIGHT
    # Entries sit where givens do, so the further a glyph strays, the taller it must be.
    stray = (np.abs(glyphs.centres - glyphs.usual_centre).max(axis=1) - OFF_CENTRE).clip(0)
    return sigmoid((sizes - line - stray) / NOTE_HEIGHT_BLUR)


def choose_alphabet(glyphs: Glyphs, size: int) -> tuple[str, ...]:
    numbers = tuple(str(number) for number in range(1, size + 1))
    costs = {numbers: 0, tuple(LETTERS[:size]): OTHER_ALPHABET_COST * 2}
    if size > 9:
        costs[(*numbers[:9], *LETTERS[: size - 9])] = OTHER_ALPHABET_COST
        costs[("0", *numbers[:9], *LETTERS[: size - 10])] = OTHER_ALPHABET_COST * 2
    weights = glyphs.written * _full_size(glyphs)

    def likelihood(alphabet: tuple[str, ...]) -> float:
        within = glyphs.chances[:, [GLYPHS.index(label) for label in alphabet]].sum(axis=1)
        return float(weights @ np.log(within + 1e-3)) - costs[alphabet]

    return max(costs, key=likelihood)


def symbol_odds(glyphs: Glyphs, alphabet: tuple[str, ...]) -> tuple[Floats, Floats]:
    """(cells, symbols + 1) probabilities, empty first; and each cell's of holding neither."""
    odds = glyphs.chances[:, [GLYPHS.index(label) for label in (EMPTY, *alphabet)]]
    notes = glyphs.written * (1 - _full_size(glyphs))
    odds[:, 1:] *= _full_size(glyphs)[:, None]
    odds[:, 0] += notes
    zeros = glyphs.chances[:, GLYPHS.index("0")] * _full_size(glyphs)
    if "0" not in alphabet and zeros.sum() > len(alphabet):
        # Some programs write 0 in every empty cell.
        odds[:, 0] += zeros
    strange = (1 - odds.sum(axis=1)).clip(0, 1)
    # A letter among numbers is mostly a look-alike, B for 8, and no reason for much doubt.
    letters = [GLYPHS.index(letter) for letter in LETTERS if letter not in alphabet]
    look_alikes = glyphs.chances[:, letters].sum(axis=1) * _full_size(glyphs)
    odds += (strange - 0.9 * look_alikes).clip(0)[:, None] * STRANGER_WEIGHT / odds.shape[1]
    return odds / odds.sum(axis=1, keepdims=True), strange
