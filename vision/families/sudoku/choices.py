"""The few ways to read a board's markings that are offered to the rules."""

from __future__ import annotations

from collections.abc import Iterable

from gridglance.solver.model.markings import Markings
from gridglance.vision.reading import MarkingChoice

# In log likelihood behind the best reading: a rival this close is offered to the rules too.
RIVAL_REACH = 5.0
MOST_RIVALS = 6


def likeliest(choices: Iterable[MarkingChoice]) -> list[MarkingChoice]:
    """The best and its near rivals, each once."""
    kept: dict[Markings, MarkingChoice] = {}
    for choice in sorted(choices, key=lambda choice: choice.cost):
        kept.setdefault(choice.markings, choice)
    best = list(kept.values())[:MOST_RIVALS]
    return [choice for choice in best if choice.cost < best[0].cost + RIVAL_REACH]
