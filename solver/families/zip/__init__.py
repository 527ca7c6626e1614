"""Zip: one path through every cell, by the numbers in order, round the walls."""

from __future__ import annotations

from gridglance.solver.families.zip.tracing import Tracing
from gridglance.solver.model.family import ALL_LEVELS, Family
from gridglance.solver.model.markings import Markings
from gridglance.solver.model.rules import Rules


def _build(size: int, markings: Markings) -> Rules:
    # A solution numbers every cell, so there are as many symbols as cells.
    return Rules(FAMILY.name, size, size * size, (), markings=markings, leaves_blanks=True)


FAMILY: Family = Family(
    name="zip",
    title="Zip",
    how_to_play=(
        "Draw one path through every cell, from 1 to the last number by the numbers in order, "
        "without crossing a wall."
    ),
    sizes=tuple(range(5, 11)),
    build=_build,
    play=Tracing(),
    levels=ALL_LEVELS,
    default_size=6,
    noun="Zip puzzle",
    takes=("walls",),
)
