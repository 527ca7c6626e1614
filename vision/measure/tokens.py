"""The token network, which names what stands in a cell or on an edge. Training imports this too."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from gridglance.vision.image.grid import Floats, Grid, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.board import Cells
from gridglance.vision.measure.lettered import glyphs_of
from gridglance.vision.nets import runner
from gridglance.vision.reading import TRUSTED

PATCH_SIDE = 24  # pixels
CELL_SPAN = 0.9  # of a cell: leaves out most of its lines
# Grey levels added to a patch's contrast, so that the noise of a blank one is not blown up.
NOISE_FLOOR = 8
LEAST_BELIEF = 0.7  # the finder's, in the cells: a small chart or menu can solve by luck
MOST_HIDDEN = 0.3  # of the cells; to the network, whatever is no board looks covered
FEWEST_WRITTEN = 2  # cells: one may be a caption's
MOST_GLYPHS = 2  # different ones: misread pictures, against a board of numbers


class Token(IntEnum):
    NOTHING = 0
    CROSS = 1
    """Or a dot: the player's mark that a cell stays empty."""
    SUN = 2
    MOON = 3
    PICTURE = 4
    TEXT = 5


# The network's outputs. A patch is either a cell or an edge, and may be covered in both cases.
OF_CELL = slice(0, len(Token))
OF_EDGE = slice(len(Token), len(Token) + 3)
COVERED = OF_EDGE.stop


@dataclass(frozen=True, eq=False)
class Tokens:
    probabilities: Floats
    """(cells, len(Token)) probabilities."""
    hidden: Floats
    """Each cell's probability that something lies over it."""

    def count(self, token: Token) -> float:
        """How many uncovered cells can be expected to show it."""
        return float(self.probabilities[:, token] @ (1 - self.hidden))


def cell_patches(grid: Grid) -> Floats:
    centres = grid.quads.mean(axis=1, keepdims=True)
    return np.asarray(centres + (grid.quads - centres) * CELL_SPAN)


def token_input(patches: Pixels) -> Floats:
    planes = np.ascontiguousarray(patches.transpose(0, 3, 1, 2)).astype(np.float32)
    planes -= planes.mean(axis=(2, 3), keepdims=True)
    planes /= np.sqrt(np.square(planes).mean(axis=(1, 2, 3), keepdims=True)) + NOISE_FLOOR
    return planes


def look_at(image: Pixels, quads: Floats, outputs: slice) -> tuple[Floats, Floats]:
    """For each quadrilateral, the odds of `outputs`, and the probability that it is covered."""
    logits = runner.run("tokens", token_input(cut_cells(image, quads, PATCH_SIDE)))
    return runner.softmax(logits[:, outputs]), runner.sigmoid(logits[:, COVERED])


def tokens(cells: Cells) -> Tokens:
    probabilities, hidden = look_at(cells.image, cell_patches(cells.grid), OF_CELL)
    # Close up, the inside of a flat banner is just an empty cell.
    if cells.candidate.covered is not None:
        hidden = np.maximum(
            hidden, cells.candidate.covered.ravel() * probabilities[:, Token.NOTHING]
        )
    return Tokens(probabilities, hidden)


def may_hold_tokens(cells: Cells) -> bool:
    """Whether the grid is plainly one, and has no writing in its cells."""
    if cells.candidate.belief < LEAST_BELIEF:
        return False
    seen = cells.measure(tokens)
    if seen.hidden.mean() > MOST_HIDDEN:
        return False
    written = seen.probabilities[:, Token.TEXT] > 0.5
    if written.sum() < FEWEST_WRITTEN:
        return True
    glyphs = glyphs_of(cells)
    digits = glyphs.chance_of(*"123456789")[written] > TRUSTED
    # A picture may pass for a letter, but then all its copies pass for the same one.
    kinds = len(set(glyphs.chances[written].argmax(axis=1)))
    return bool(digits.sum() < FEWEST_WRITTEN and kinds <= MOST_GLYPHS)
