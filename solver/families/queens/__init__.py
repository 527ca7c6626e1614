"""Queens: one in each row, column and coloured region."""

from __future__ import annotations

from gridglance.solver.families.queens.rules import NAME, build
from gridglance.solver.filling import Filling
from gridglance.solver.model.family import ALL_LEVELS, Family

FAMILY = Family(
    name=NAME,
    title="Queens",
    how_to_play=(
        "Each row, column and coloured region holds one queen, "
        "and no two touch, not even at a corner."
    ),
    sizes=tuple(range(4, 16)),
    new_sizes=tuple(range(4, 13)),
    build=build,
    play=Filling(f"{__name__}.techniques", f"{__name__}.inventing", marks=("crossed",)),
    levels=ALL_LEVELS,
    default_size=8,
    noun="Queens puzzle",
    takes=("regions",),
)
