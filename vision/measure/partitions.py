"""Grouping cells by what was seen on the edges between them.

A cost is a negative log likelihood: how much of what was seen a grouping has to deny.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats

Group = tuple[int, ...]

# In log odds: on an app that it has never met, the network is not to be believed beyond this.
SUREST = 7.0


class Edge(NamedTuple):
    wall: float
    """The log odds that it parts its cells."""
    first: int
    second: int


def edges_of(walls: Floats) -> list[Edge]:
    """From the maps of `Walls`, the most open first."""
    size = walls.shape[1]
    right, below = walls.reshape(2, -1).tolist()
    edges = [Edge(right[cell], cell, cell + 1) for cell in range(size**2) if (cell + 1) % size]
    return sorted(edges + [Edge(below[cell], cell, cell + size) for cell in range(size**2 - size)])


def grown(
    edges: Sequence[Edge], count: int, may_join: Callable[[Edge, Group, Group], bool]
) -> list[Group]:
    """Join cells across each edge in turn, where `may_join` allows it for their groups."""
    group_of: list[Group] = [(cell,) for cell in range(count)]
    for edge in edges:
        first, second = group_of[edge.first], group_of[edge.second]
        if first is not second and may_join(edge, first, second):
            joined = tuple(sorted(first + second))
            for cell in joined:
                group_of[cell] = joined
    return sorted(set(group_of))


def joined(count: int, links: Iterable[Sequence[int]]) -> NDArray[np.int_]:
    """Numbers from 0, alike for those of `count` things that the links connect."""
    edges = [Edge(-SUREST, first, second) for first, second in links]
    return np.array(owners(grown(edges, count, lambda *_: True), count))


def owners(groups: Sequence[Group], count: int) -> tuple[int, ...]:
    """Each cell's group, or -1."""
    owner = {cell: number for number, group in enumerate(groups) for cell in group}
    return tuple(owner.get(cell, -1) for cell in range(count))


def denied(edges: Sequence[Edge], owner: Sequence[int]) -> list[Edge]:
    return [edge for edge in edges if (edge.wall > 0) != (owner[edge.first] != owner[edge.second])]


def cost_of(edges: Sequence[Edge]) -> float:
    return sum(min(abs(edge.wall), SUREST) for edge in edges)


def cells_of(edges: Sequence[Edge]) -> frozenset[int]:
    return frozenset(cell for edge in edges for cell in (edge.first, edge.second))


def second_thoughts(edges: Sequence[Edge], count: int, most: int) -> Iterator[list[Edge]]:
    """The edges as seen, then with up to `most` of the `count` least sure the other way."""
    unsure = sorted((e for e in edges if abs(e.wall) < SUREST), key=lambda e: abs(e.wall))[:count]
    for changes in range(most + 1):
        for chosen in combinations(unsure, changes):
            opened = [edge._replace(wall=-SUREST) for edge in chosen if edge.wall > 0]
            closed = [edge._replace(wall=SUREST) for edge in chosen if edge.wall <= 0]
            yield [*opened, *(edge for edge in edges if edge not in chosen), *closed]
