"""Killer cages, from their lines, their sums, and what the sums must add up to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from gridglance.solver.model.markings import Cage, Markings
from gridglance.vision.cells.small_print import ANY_DIGIT, ONES, TENS, SmallPrint
from gridglance.vision.cells.walls import Walls
from gridglance.vision.families.sudoku.choices import Choice, likeliest
from gridglance.vision.families.sudoku.edges import (
    SUREST,
    Edge,
    Group,
    cells_of,
    cost_of,
    denied,
    edges_of,
    grown,
    owners,
    second_thoughts,
)
from gridglance.vision.image.grid import Floats

LARGEST_SUM = 45
PLAIN = 2.0  # log odds of a cage line or a sum
FEWEST_SUMS = 2
UNSURE_EDGES, UNSURE_SUMS = 8, 5
LEAST_CHANCE = 1e-4  # of a small digit, however sure the network is that it is absent
AS_A_NOTE = 0.02  # the chance that a sum's digit passes for a note
MOST_SUM_COST = 8.0  # log likelihood: a sum this far behind the one seen is never put in its place
MOST_DENIED = 0.08  # of the edges
BARE_COST = 2.5  # log likelihood of an outline that holds no sum, such as round a lone given


def shows_cages(walls: Walls) -> bool:
    size = walls.cage_lines.shape[1]
    return sum(edge.wall > PLAIN for edge in edges_of(walls.cage_lines)) >= size


def shows_sums(walls: Walls) -> bool:
    return bool((walls.sums > PLAIN).sum() >= FEWEST_SUMS)


def bare_cages(walls: Walls, summed: Floats) -> int:
    """How many plain outlines round several cells hold no sum. Tiles and boxes are not such."""
    size, edges = walls.cage_lines.shape[1], edges_of(walls.cage_lines)
    groups = grown(edges, size**2, lambda edge, *_: edge.wall < PLAIN)
    torn = cells_of([edge for edge in edges if abs(edge.wall) < PLAIN / 2])
    return sum(
        1 < len(group) < size and torn.isdisjoint(group) and summed[list(group)].max() < -PLAIN
        for group in groups
    )


def whole_total(size: int) -> int:
    return size * size * (size + 1) // 2


@dataclass(frozen=True, eq=False)
class CageSight:
    size: int
    edges: list[Edge]
    summed: Floats
    """Each cell's log odds of holding a sum."""
    sum_costs: Floats
    """(cells, LARGEST_SUM + 1): how far each sum lies behind the cell's likeliest."""
    caged: Floats

    @classmethod
    def of(cls, walls: Walls, small: SmallPrint) -> CageSight:
        ones = _log_odds(np.maximum(small.chances(ONES), AS_A_NOTE * small.chances(*ANY_DIGIT)))
        tens = _log_odds(small.chances(TENS))
        tens[:, 0] = 0
        totals = np.arange(LARGEST_SUM + 1)
        fits = tens[:, totals // 10] + ones[:, totals % 10]
        summed = (walls.sums.clip(-SUREST, SUREST) + ones.max(axis=1).clip(-SUREST, SUREST)) * 0.7
        costs = fits.max(axis=1, keepdims=True) - fits
        return cls(
            walls.cage_lines.shape[1], edges_of(walls.cage_lines), summed, costs, walls.caged
        )

    @property
    def sum_cells(self) -> frozenset[int]:
        return frozenset(np.flatnonzero(self.summed > 0).tolist())

    @property
    def has_sums(self) -> bool:
        return bool((self.summed > 2 * PLAIN).sum() >= FEWEST_SUMS)

    def as_seen(self) -> tuple[Cage, ...]:
        """Whether or not they add up."""
        groups = self._groups(self.edges, self.sum_cells)
        return tuple(
            Cage(int(self.sum_costs[cell, 1:].argmin()) + 1, group)
            for cell, group in groups.items()
        )

    def choices(self) -> list[Choice]:
        """The likeliest cages whose sums are possible, and add up if they fill the board."""
        seen = self.sum_cells
        unsure = np.argsort(abs(self.summed))[:UNSURE_SUMS].tolist()
        # A sum that something covers is missed outright, but its cage's outline still shows.
        outlined = grown(self.edges, self.size**2, lambda edge, *_: edge.wall < 0)
        unsure += [group[0] for group in outlined if seen.isdisjoint(group)][:UNSURE_SUMS]
        trials = [(thought, seen) for thought in second_thoughts(self.edges, UNSURE_EDGES, 1)]
        trials += [
            (self.edges, seen.symmetric_difference(changed))
            for count in (1, 2)
            for changed in combinations(dict.fromkeys(unsure), count)
        ]
        layouts = {tuple(self._groups(*trial).items()) for trial in trials}
        return likeliest(
            choice for layout in sorted(layouts) for choice in self._summed(dict(layout))
        )

    def _groups(self, edges: Sequence[Edge], sums: frozenset[int]) -> dict[int, Group]:
        """The cell of each sum -> its cage."""

        def may_join(edge: Edge, first: Group, second: Group) -> bool:
            bare = [group for group in (first, second) if sums.isdisjoint(group)]
            if not bare or edge.wall < 0:
                return bool(bare)
            return edge.wall < min(self._bare_cost(group) for group in bare)

        groups = grown(edges, self.size**2, may_join)
        return {cell: group for group in groups for cell in sums.intersection(group)}

    def _bare_cost(self, group: Sequence[int]) -> float:
        return BARE_COST * float((self.caged[list(group)] > 0).sum())

    def _summed(self, groups: dict[int, Group]) -> Iterator[Choice]:
        size, cages = self.size, list(groups.values())
        owner = owners(cages, size**2)
        bare = [cell for cell, cage in enumerate(owner) if cage < 0]
        against = [
            e for e in denied(self.edges, owner) if max(owner[e.first], owner[e.second]) >= 0
        ]
        if not cages or max(map(len, cages)) > size or len(against) > MOST_DENIED * len(self.edges):
            return
        moved = self.sum_cells.symmetric_difference(groups)
        cost = cost_of(against) + self._bare_cost(bare) + float(abs(self.summed[list(moved)]).sum())
        counts, totals = np.array([[len(cage)] for cage in cages]), np.arange(LARGEST_SUM + 1)
        least, most = counts * (counts + 1) // 2, counts * (2 * size - counts + 1) // 2
        costs = np.where((totals >= least) & (totals <= most), self.sum_costs[list(groups)], np.inf)
        for sums in _likely_sums(costs, None if bare else whole_total(size)):
            own = costs[np.arange(len(cages)), sums]
            changed = {cell for cell, behind in zip(groups, own, strict=True) if behind > 0}
            markings = Markings(cages=tuple(map(Cage, sums, cages)))
            yield Choice(cost + float(own.sum()), markings, cells_of(against) | moved | changed)


def _likely_sums(costs: Floats, total: int | None) -> Iterator[list[int]]:
    """A sum for each row of `costs`, with at most two that are not the row's best."""
    best = costs.argmin(axis=1).tolist()
    if costs.min(axis=1).max() > MOST_SUM_COST:
        return
    others = [
        (cage, n) for cage, n in np.argwhere(costs < MOST_SUM_COST).tolist() if n != best[cage]
    ]
    others.sort(key=lambda other: costs[other])
    for count in range(3):
        for chosen in combinations(others[:LARGEST_SUM] if count > 1 else others, count):
            changes = dict(chosen)
            step = sum(n - best[cage] for cage, n in chosen)
            fits = sum(best) + step == total if total else count < 2
            if fits and len(changes) == count:
                yield [changes.get(cage, n) for cage, n in enumerate(best)]


def _log_odds(chances: Floats) -> Floats:
    held = chances.clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
    return np.asarray(np.log(held / (1 - held)))
