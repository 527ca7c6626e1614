"""From glyphs to a board's own symbols: which alphabet it uses, and what is only a note."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.digits import LETTERS, OFF_CENTRE, Glyphs
from gridglance.vision.nets.digits import EMPTY, GLYPHS, TEXT
from gridglance.vision.nets.runner import sigmoid
from gridglance.vision.reading import TRUSTED

OTHER_ALPHABET_COST = 6  # log-likelihood by which an alphabet must beat plain numbers
# Weight of "not one of this board's symbols", spread over those as doubt.
OUTLIER_WEIGHT = 0.25

# Of the board's usual digit height: pencil notes stay below 0.6, and entries above 0.75.
NOTE_HEIGHT = 0.68
SMALL_ENTRY_HEIGHT = 0.57
SMALL = 0.82  # above this, nothing is taken for notes but on account of where it stands
NOTE_HEIGHT_BLUR = 0.025
FEW_NOTES = 4
MOST_CLASHES = 0.4  # of the small digits: entries seldom repeat in a row or column, and notes do
OLD_STYLE_SHORT = ("0", "1", "2", "10", "11", "12")
OLD_STYLE_HEIGHTS = 0.62, 0.9
SAME_PLACE = 0.05  # cells
FEWEST_IN_A_PLACE = 3  # different digits; a note's place mostly goes with its digit

FEWEST_BY_HAND = 5  # digits; so many are no chance likeness of scribbles
HAND_DOUBT = 0.45  # of its log-odds that handwriting loses: real hands vary more than drawn ones
SCRAWL_ODDS = 15  # by which such a board favours a digit, over the network's training


def numbers(count: int) -> tuple[str, ...]:
    return tuple(str(number) for number in range(1, count + 1))


def choose_alphabet(glyphs: Glyphs, size: int) -> tuple[str, ...]:
    costs = {numbers(size): 0, tuple(LETTERS[:size]): OTHER_ALPHABET_COST * 2}
    if size > 9:
        costs[(*numbers(9), *LETTERS[: size - 9])] = OTHER_ALPHABET_COST
        costs[("0", *numbers(9), *LETTERS[: size - 10])] = OTHER_ALPHABET_COST * 2
    weights = glyphs.written * _full_size(glyphs)

    def likelihood(alphabet: tuple[str, ...]) -> float:
        return float(weights @ np.log(glyphs.chance_of(*alphabet) + 1e-3)) - costs[alphabet]

    return max(costs, key=likelihood)


def symbol_probabilities(glyphs: Glyphs, alphabet: tuple[str, ...]) -> tuple[Floats, Floats]:
    """(cells, symbols + 1) probabilities, empty first; and each cell's of holding neither."""
    glyphs = _in_context(glyphs)
    full_size = _full_size(glyphs)
    probabilities = glyphs.chances[:, [GLYPHS.index(label) for label in (EMPTY, *alphabet)]]
    probabilities[:, 1:] *= full_size[:, None]
    probabilities[:, 0] += glyphs.written * (1 - full_size)
    # A number too high for the board is a pair of notes, unless it is printed as a given is.
    pairs = glyphs.chance_of(*(n for n in GLYPHS[TEXT] if len(n) > 1 and n not in alphabet))
    jotted = np.maximum(glyphs.by_hand, sigmoid((SMALL - _sizes(glyphs)) / NOTE_HEIGHT_BLUR))
    probabilities[:, 0] += pairs * full_size * jotted
    zeros = glyphs.chance_of("0") * full_size
    if "0" not in alphabet and zeros.sum() > len(alphabet):
        # Some programs write 0 in every empty cell.
        probabilities[:, 0] += zeros
    look_alikes = glyphs.chance_of(*(label for label in GLYPHS[TEXT] if label not in alphabet))
    strange = (1 - probabilities.sum(axis=1)).clip(0, 1)
    # Other text is mostly a look-alike, B for 8 or 19 for 14, and no reason for much doubt.
    doubt = strange - 0.9 * np.minimum(look_alikes * full_size, strange)
    probabilities += doubt[:, None] * OUTLIER_WEIGHT / probabilities.shape[1]
    probabilities **= 1 - HAND_DOUBT * (glyphs.by_hand * glyphs.written)[:, None]
    return probabilities / probabilities.sum(axis=1, keepdims=True), strange


def _in_context(glyphs: Glyphs) -> Glyphs:
    """Where the player writes digits by hand, a doubtful scrawl is seldom a mere mark."""
    if (glyphs.written * glyphs.by_hand > TRUSTED).sum() < FEWEST_BY_HAND:
        return glyphs
    chances = glyphs.chances.copy()
    chances[:, TEXT] *= 1 + SCRAWL_ODDS * glyphs.by_hand[:, None]
    return replace(glyphs, chances=chances / chances.sum(axis=1, keepdims=True))


def _sizes(glyphs: Glyphs) -> Floats:
    """Heights over the usual one, allowing for fonts such as Georgia with a short 0, 1 and 2."""
    sizes = glyphs.heights / glyphs.usual_height
    short = glyphs.chance_of(*OLD_STYLE_SHORT) > 0.5
    # A proper puzzle gives a 1 or a 2, so the tallest of them is no note.
    tallest = sizes[short].max(initial=0)
    if OLD_STYLE_HEIGHTS[0] < tallest < OLD_STYLE_HEIGHTS[1]:
        sizes[short] /= tallest
    return sizes


def _full_size(glyphs: Glyphs) -> Floats:
    """The probability that a cell's glyph is no pencil note: a lone note is just a small digit."""
    sizes, written = _sizes(glyphs), glyphs.written > 0.5
    if not written.any():
        return np.ones_like(sizes)
    inked = glyphs.ranges > np.median(glyphs.ranges[written]) / 4
    noted = inked & (glyphs.chance_of(EMPTY) > 0.5)
    small, line = written & (sizes < SMALL), NOTE_HEIGHT
    if small.sum() > FEW_NOTES:
        if _clashing(glyphs, small).mean() > MOST_CLASHES:
            line = SMALL
        elif not noted.any():
            # Many middling digits, and not one cell of other notes, are entries in a smaller type.
            line = SMALL_ENTRY_HEIGHT
    stray = _straying(glyphs, written, noted.sum() > FEW_NOTES) * (1 - glyphs.by_hand)
    return sigmoid((sizes - line - stray) / NOTE_HEIGHT_BLUR)


def _clashing(glyphs: Glyphs, chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether each chosen cell's glyph stands again among them in its row or column."""
    rows, columns = np.divmod(np.flatnonzero(chosen), round(len(chosen) ** 0.5))
    labels = glyphs.chances[chosen].argmax(axis=1)
    in_line = (rows[:, None] == rows) ^ (columns[:, None] == columns)
    return np.asarray((in_line & (labels[:, None] == labels)).any(axis=1))


def _straying(glyphs: Glyphs, written: NDArray[np.bool_], has_notes: bool) -> Floats:
    """Typed entries sit where other digits do: the further a glyph strays, the taller it is."""
    stray = (np.abs(glyphs.centres - glyphs.usual_centre).max(axis=1) - OFF_CENTRE).clip(0)
    labels = glyphs.chances.argmax(axis=1)
    # Some apps pack notes into a corner, so only without notes is that a place for entries.
    for cell in np.flatnonzero(written & (stray > 0) & (not has_notes)):
        beside = written & (np.abs(glyphs.centres - glyphs.centres[cell]).max(axis=1) < SAME_PLACE)
        if len(set(labels[beside])) >= FEWEST_IN_A_PLACE:
            stray[cell] = 0
    return np.asarray(stray)
