"""The slide puzzle. A cell holds its tile's number, and the gap is the empty cell."""

from __future__ import annotations

from functools import cache

from gridglance.solver.families.slide.sliding import Sliding
from gridglance.solver.model.constraints import Count
from gridglance.solver.model.family import Family
from gridglance.solver.model.markings import Markings
from gridglance.solver.model.rules import Rules


@cache
def _build(size: int, markings: Markings) -> Rules:
    cells = tuple(range(size * size))
    return Rules(
        name=FAMILY.name,
        size=size,
        symbols=len(cells) - 1,
        groups=(),
        category="tile",
        markings=markings,
        constraints=tuple(Count(cells, tile, 1, 1, "board") for tile in cells[1:]),
        leaves_blanks=True,
        other_names={str(len(cells)): 0},
    )


FAMILY: Family = Family(
    name="slide",
    title="Slide",
    how_to_play="Slide tiles into the gap until they are in order.",
    sizes=(3, 4, 5, 6),
    build=_build,
    play=Sliding(),
    default_size=4,
    noun="slide puzzle",
    takes=("goal",),
)
