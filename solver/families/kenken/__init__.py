"""KenKen, also sold as Mathdoku, Calcudoku and Keen: a Latin square with cages of arithmetic."""

from __future__ import annotations

from gridglance.solver.filling import Filling
from gridglance.solver.model.family import ALL_LEVELS, Family
from gridglance.solver.model.markings import Markings
from gridglance.solver.model.rules import Rules


def _build(size: int, markings: Markings) -> Rules:
    from gridglance.solver.families.kenken.rules import build

    return build(size, markings)


FAMILY = Family(
    name="kenken",
    title="KenKen",
    how_to_play=(
        "Each row and column holds each number once, "
        "and the numbers of a cage make its target by its operator."
    ),
    sizes=tuple(range(3, 10)),
    build=_build,
    play=Filling(f"{__name__}.techniques", f"{__name__}.inventing"),
    levels=ALL_LEVELS,
    default_size=6,
    noun="KenKen puzzle",
    takes=("math_cages",),
)
