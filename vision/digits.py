"""Reading cells as digits with the built-in network."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gridglance.vision.features import (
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
from gridglance.vision.grid import Floats, Grid, Pixels
from gridglance.vision.networks import run, sigmoid, softmax
from gridglance.vision.sampling import cut_cells

LETTERS = "ABCDEFGHIJKLMNOP"

BLANK_RANGE = 8  # grey levels; a cell this flat is empty without asking the network
CERTAIN = 0.998  # a cell below this probability is read again from other cuts
OTHER_CUTS = ((0.88, 0.0, 0.0), (1.04, 0.04, 0.03), (0.97, -0.04, -0.03))  # zoom, x, y in cells
MOST_SECOND_LOOKS = 24

# Of the board's usual digit height: pencil notes stay below 0.6, and entries above 0.75.
NOTE_HEIGHT = 0.67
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
    def usual_height(self) -> float:
        """Above the median, since lone pencil notes may be many."""
        heights = self.heights[self.written > 0.5]
        return float(np.quantile(heights, 0.7)) if len(heights) else 0.5


def see_glyphs(image: Pixels, grid: Grid) -> Glyphs:
    cells = cut_cells(image, grid.quads, CELL_SIDE)
    contrast, rim = board_contrast(cells), CELL_SIDE // 6
    inner = cells[:, rim:-rim, rim:-rim].transpose(0, 3, 1, 2).reshape(len(cells), 3, -1)
    marked = np.ptp(inner, axis=2).max(axis=1) > BLANK_RANGE
    output = np.zeros((len(cells), len(GLYPHS) + 8), np.float32)
    output[:, GLYPHS.index(EMPTY)] = 30
    if marked.any():
        output[marked] = run("digits", digit_input(cells[marked], contrast))
    logits, turns, place = np.split(output, [len(GLYPHS), len(GLYPHS) + 4], axis=1)

    sureness = softmax(logits).max(axis=1)
    again = np.argsort(sureness)[: min(int((sureness < CERTAIN).sum()), MOST_SECOND_LOOKS)]
    if len(again):
        quads = np.concatenate([recut(grid.quads[again], *cut) for cut in OTHER_CUTS])
        others = run("digits", digit_input(cut_cells(image, quads, CELL_SIDE), contrast))
        logits[again] += others[:, : len(GLYPHS)].reshape(-1, len(again), len(GLYPHS)).sum(axis=0)
        logits[again] /= len(OTHER_CUTS) + 1
    heights, weights = np.exp(place[:, 2]), np.exp(place[:, 3]) * USUAL_WEIGHT
    return Glyphs(softmax(logits), softmax(turns), place[:, :2] + 0.5, heights, weights)


def recut(quads: Floats, zoom: float, x: float, y: float) -> Floats:
    centres = quads.mean(axis=1, keepdims=True)
    across, down = quads[:, 1:2] - quads[:, :1], quads[:, 3:] - quads[:, :1]
    return np.asarray(centres + (quads - centres) * zoom + across * x + down * y)


def _full_size(glyphs: Glyphs) -> Floats:
    """The probability that a cell's glyph is no pencil note: a lone note is just a small digit."""
    return sigmoid((glyphs.heights / glyphs.usual_height - NOTE_HEIGHT) / NOTE_HEIGHT_BLUR)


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
