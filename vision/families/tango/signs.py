"""The signs of a board, and how else they could be read."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gridglance.solver.model.markings import Markings, Sign
from gridglance.vision.measure.edge_readings import edge_choices
from gridglance.vision.measure.edges import BARE, SAME, Edges, neighbours
from gridglance.vision.reading import MAY_HIDE, MarkingChoice


def sign_choices(edges: Edges, size: int) -> tuple[tuple[MarkingChoice, ...], frozenset[int]]:
    """The likeliest signs, then those that differ at one unsure edge; and the cells in doubt."""
    pairs, covered = neighbours(size), edges.hidden[:, None] > MAY_HIDE

    def markings_of(kinds: NDArray[np.int_]) -> Markings:
        signed = np.flatnonzero(kinds != BARE)
        return Markings(
            signs=tuple(Sign(pairs[k, 0], pairs[k, 1], kinds[k] == SAME) for k in signed)
        )

    # A covered sign binds nothing, unless it shows through and the puzzle needs it.
    probabilities = (edges.probabilities + covered * np.eye(3)[BARE]) / (1 + covered)
    choices, doubtful = edge_choices(probabilities, size, markings_of)
    return choices, doubtful.union(pairs[covered.ravel()].ravel().tolist())
