"""The signs of a board, and how else they could be read."""

from __future__ import annotations

import numpy as np

from gridglance.solver.model.markings import Markings, Sign
from gridglance.vision.measure.edges import BARE, SAME, Edges, neighbours
from gridglance.vision.reading import CONCEIVABLE, MAY_HIDE, TRUSTED, MarkingChoice

MOST_RIVALS = 12  # other readings that the solver is asked about


def sign_choices(edges: Edges, size: int) -> tuple[tuple[MarkingChoice, ...], frozenset[int]]:
    """The likeliest signs, then those that differ at one unsure edge; and the cells in doubt."""
    pairs, covered = neighbours(size), edges.hidden > MAY_HIDE
    # A covered sign binds nothing, unless it shows through and the puzzle needs it.
    probabilities = (edges.probabilities + covered[:, None] * np.eye(3)[BARE]) / (
        1 + covered[:, None]
    )
    likeliest, highest = probabilities.argmax(axis=1), probabilities.max(axis=1)
    unsure = np.flatnonzero(covered | (highest < TRUSTED)).tolist()
    rivals = sorted(
        (float(np.log(highest[edge] / chance)), edge, kind)
        for edge in unsure
        for kind, chance in enumerate(probabilities[edge])
        if kind != likeliest[edge] and chance > CONCEIVABLE
    )

    def choice(cost: float, edge: int, kind: int) -> MarkingChoice:
        kinds = np.where(np.arange(len(pairs)) == edge, kind, likeliest)
        signs = (
            Sign(pairs[at, 0], pairs[at, 1], kinds[at] == SAME)
            for at in np.flatnonzero(kinds != BARE)
        )
        return MarkingChoice(cost, Markings(signs=tuple(signs)))

    choices = (choice(*each) for each in [(0, 0, likeliest[0]), *rivals[:MOST_RIVALS]])
    return tuple(choices), frozenset(pairs[unsure].ravel().tolist())
