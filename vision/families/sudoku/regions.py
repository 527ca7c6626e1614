"""Boxes or jigsaw regions, by the borders that were seen and the size that a region must have."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from gridglance.solver.model.markings import Markings
from gridglance.vision.families.sudoku.choices import likeliest
from gridglance.vision.measure.partitions import (
    Edge,
    cells_of,
    cost_of,
    denied,
    grown,
    owners,
    second_thoughts,
)
from gridglance.vision.reading import MarkingChoice

UNSURE_EDGES = 10
PLAIN_BORDER = 2.0  # log odds
# The least jigsaw trades two cells between boxes, which draws this many borders inside them.
FEWEST_STRAYS = 4
MOST_DENIED = 0.06  # of the edges: beyond it, regions of the right size are a coincidence


def box_owners(size: int, box: tuple[int, int]) -> tuple[int, ...]:
    high, wide = box
    return tuple(cell // size // high * size + cell % size // wide for cell in range(size**2))


def box_cost(edges: Sequence[Edge], size: int, box: tuple[int, int]) -> float:
    return cost_of(denied(edges, box_owners(size, box)))


def strays_from(edges: Sequence[Edge], size: int, box: tuple[int, int]) -> int:
    """How many plain borders run through these boxes."""
    return sum(edge.wall > PLAIN_BORDER for edge in denied(edges, box_owners(size, box)))


def gaps_in(edges: Sequence[Edge], size: int, box: tuple[int, int]) -> int:
    """How many of these boxes' borders are plainly missing."""
    return sum(edge.wall < -PLAIN_BORDER for edge in denied(edges, box_owners(size, box)))


def jigsaws(edges: Sequence[Edge], size: int, most_changed: int) -> list[MarkingChoice]:
    """The likeliest ways to part the board into regions of `size` cells."""
    found, around = [], defaultdict(list)
    for wall, first, second in edges:
        around[first].append((wall, second))
        around[second].append((wall, first))
    for thought in second_thoughts(edges, UNSURE_EDGES, most_changed):
        groups = grown(thought, size**2, lambda _, first, second: len(first + second) <= size)
        owner = owners(groups, size**2)
        if len(groups) == size and len(against := denied(edges, owner)) <= MOST_DENIED * len(edges):
            loose = frozenset(c for c in cells_of(against) if _is_loose(around[c], owner, c))
            found.append(MarkingChoice(cost_of(against), Markings(regions=owner), loose))
    return likeliest(found)


def _is_loose(around: list[tuple[float, int]], owner: Sequence[int], cell: int) -> bool:
    """Whether its own edges would put the cell in another region, or in none."""
    pulls: dict[int, float] = {}
    for wall, neighbour in around:
        pulls[owner[neighbour]] = max(pulls.get(owner[neighbour], -wall), -wall)
    return pulls[owner[cell]] < max(0, *pulls.values())
