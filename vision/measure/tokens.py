"""What stands in each cell, by the token network."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gridglance.vision.image.grid import Floats, Grid, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.occlusion import occlusion
from gridglance.vision.nets import runner
from gridglance.vision.nets.tokens import COVERED, OF_CELL, PATCH_SIDE, Token, token_input

CELL_SPAN = 0.9  # of a cell: leaves out most of its lines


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


def look_at(image: Pixels, quads: Floats, outputs: slice) -> tuple[Floats, Floats]:
    """For each quadrilateral, the probabilities of `outputs`, and that of a cover."""
    logits = runner.run("tokens", token_input(cut_cells(image, quads, PATCH_SIDE)))
    return runner.softmax(runner.calibrated("tokens", logits[:, outputs])), runner.sigmoid(
        logits[:, COVERED]
    )


def tokens(cells: Measurements) -> Tokens:
    probabilities, covered = look_at(cells.image, cell_patches(cells.grid), OF_CELL)
    return Tokens(probabilities, occlusion(cells, covered, probabilities[:, Token.NOTHING]))
