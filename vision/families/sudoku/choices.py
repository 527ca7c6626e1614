"""One way to read a board's markings."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from gridglance.solver.model.markings import Markings

# In log likelihood behind the best reading: a rival this close is offered to the rules too.
RIVAL_REACH = 5.0
MOST_RIVALS = 6


class Choice(NamedTuple):
    cost: float
    markings: Markings
    overruled: frozenset[int] = frozenset()
    """Cells where it is not what was seen."""


def likeliest(choices: Iterable[Choice]) -> list[Choice]:
    """The best and its near rivals, each once."""
    kept: dict[Markings, Choice] = {}
    for choice in sorted(choices, key=lambda choice: choice.cost):
        kept.setdefault(choice.markings, choice)
    best = list(kept.values())[:MOST_RIVALS]
    return [choice for choice in best if choice.cost < best[0].cost + RIVAL_REACH]
