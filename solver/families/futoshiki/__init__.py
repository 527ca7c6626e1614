"""Futoshiki, also sold as Unequal: a Latin square with signs between neighbours."""

from __future__ import annotations

from gridglance.solver.families.futoshiki.rules import NAME, build
from gridglance.solver.filling import Filling
from gridglance.solver.model.family import ALL_LEVELS, Family

FAMILY = Family(
    name=NAME,
    title="Futoshiki",
    how_to_play=(
        "Each row and column holds each number once, and each sign points at the smaller number."
    ),
    sizes=tuple(range(4, 10)),
    build=build,
    play=Filling(f"{__name__}.techniques", f"{__name__}.inventing"),
    levels=ALL_LEVELS,
    default_size=5,
    noun="Futoshiki puzzle",
    takes=("inequalities",),
)
