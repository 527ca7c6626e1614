"""Zip: one path through every cell, by the numbers in order, round the walls."""

from __future__ import annotations

from gridglance.solver.families.zip.course import NAME, build
from gridglance.solver.families.zip.tracing import Tracing
from gridglance.solver.model.family import ALL_LEVELS, Family

FAMILY = Family(
    name=NAME,
    title="Zip",
    how_to_play=(
        "Draw one path through every cell, from 1 to the last number by the numbers in order, "
        "without crossing a wall."
    ),
    sizes=tuple(range(5, 11)),
    build=build,
    play=Tracing(),
    levels=ALL_LEVELS,
    default_size=6,
    noun="Zip puzzle",
    takes=("walls",),
)
