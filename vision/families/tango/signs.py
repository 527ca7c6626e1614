"""The signs of a board, and how else they could be read."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gridglance.solver.model.markings import Sign
from gridglance.vision.measure.edges import BARE, SAME, Edges, neighbours
from gridglance.vision.reading import TRUSTED

MAY_HIDE = 0.5  # probability
MOST_RIVALS = 6  # other readings that the solver is asked about


def clear_signs(edges: Edges) -> int:
    return int(((edges.probabilities[:, BARE] < 1 - TRUSTED) & (edges.hidden < MAY_HIDE)).sum())


def sign_choices(edges: Edges, size: int) -> tuple[list[tuple[Sign, ...]], frozenset[int]]:
    """The likeliest signs, then those that differ at one unsure edge; and the cells in doubt."""
    pairs, covered = neighbours(size), edges.hidden > MAY_HIDE
    likeliest, runners_up = np.argsort(-edges.probabilities, axis=1).T[:2]
    # A covered sign binds nothing, unless it shows through and the puzzle needs it.
    runners_up = np.where(covered, likeliest, runners_up)
    likeliest = np.where(covered, BARE, likeliest)
    unsure = np.flatnonzero(covered | (edges.probabilities.max(axis=1) < TRUSTED)).tolist()
    rivals = [edge for edge in unsure if runners_up[edge] != likeliest[edge]]
    rivals.sort(key=lambda edge: -edges.probabilities[edge, runners_up[edge]])

    def as_signs(kinds: NDArray[np.int_]) -> tuple[Sign, ...]:
        return tuple(
            Sign(first, second, kind == SAME)
            for (first, second), kind in zip(pairs.tolist(), kinds.tolist(), strict=True)
            if kind != BARE
        )

    everywhere = np.arange(len(pairs))
    others = [np.where(everywhere == edge, runners_up, likeliest) for edge in rivals[:MOST_RIVALS]]
    choices = [as_signs(kinds) for kinds in (likeliest, *others)]
    return choices, frozenset(pairs[unsure].ravel().tolist())
