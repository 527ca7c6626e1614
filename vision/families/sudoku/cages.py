"""Killer cages, from their lines, their sums, and what the sums must add up to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from gridglance.solver.model.markings import Cage, Markings
from gridglance.solver.model.shapes import is_connected
from gridglance.vision.families.sudoku.choices import likeliest
from gridglance.vision.families.sudoku.sums import (
    MOST_SUM_COST,
    likely_sums,
    possible,
    sums_seen,
    whole_total,
    with_sums_in_place,
)
from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.contrasts import APART, by_colour, by_weight
from gridglance.vision.measure.partitions import (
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
from gridglance.vision.measure.small_print import SmallPrint
from gridglance.vision.measure.walls import Walls
from gridglance.vision.nets.preprocess import Ink
from gridglance.vision.reading import MarkingChoice

Layout = tuple[tuple[int, Group], ...]
"""For each cage, the cell that holds its sum, and all its cells."""

PLAIN = 2.0  # log odds of a cage line or a sum
FEWEST_SUMS = 2
UNSURE_EDGES, UNSURE_SUMS = 8, 5
MOST_MOVES = 8  # of a cell from one cage to another, in search of a better layout
MOST_LAYOUTS = 12  # whose sums are tried
MOST_OVERRULED = 11.0  # log likelihood that a reading may give up to make the sums add up
MOST_DENIED = 0.1  # of the edges
BORNE_OUT = 0.8  # of the edges: where a contrast and the network agree on so many, both count
OVERLAP = 0.7  # both networks look at the same pixels, so their log odds do not simply add up
BARE_COST = 2.5  # log likelihood of an outlined cell whose cage has no sum
BARE_GIVEN = 0.2  # of that, where the cell holds a digit
ASTRAY_COST = 3.0  # log likelihood of a sum that is not in the same cell of its cage as the others
MOST_ASTRAY = 0.3  # of the sums; beyond it, the app has no one place for them


def shows_cages(walls: Walls) -> bool:
    size = walls.cage_lines.shape[1]
    return bool(sum(edge.wall > PLAIN for edge in edges_of(walls.cage_lines)) >= size)


def shows_sums(walls: Walls) -> bool:
    return bool((walls.sums > PLAIN).sum() >= FEWEST_SUMS)


def plain_outlines(walls: Walls) -> list[Group]:
    """Those round several cells. Tiles have fewer, and boxes more."""
    size, edges = walls.cage_lines.shape[1], edges_of(walls.cage_lines)
    groups = grown(edges, size**2, lambda edge, *_: edge.wall < PLAIN)
    torn = cells_of([edge for edge in edges if abs(edge.wall) < PLAIN / 2])
    return [group for group in groups if 1 < len(group) < size and torn.isdisjoint(group)]


@dataclass(frozen=True, eq=False)
class CageSight:
    size: int
    edges: list[Edge]
    caged: Floats
    written: Floats
    """Each cell's log odds of showing a sum, by its small print alone."""
    summed: Floats
    """The same, by the lines about it too."""
    sum_costs: Floats
    small: SmallPrint
    digits: tuple[int, ...]

    @classmethod
    def of(cls, walls: Walls, small: SmallPrint, ink: Ink, digits: tuple[int, ...]) -> CageSight:
        small = with_sums_in_place(small, walls.sums > 0)
        written, costs = sums_seen(small)
        summed = (walls.sums.clip(-SUREST, SUREST) + written.clip(-SUREST, SUREST)) * OVERLAP
        lines = walls.cage_lines
        for other in by_colour(ink), by_weight(ink):
            if ((walls.cage_lines > 0) == (other > 0))[:, :-1, :-1].mean() > BORNE_OUT:
                lines = lines + other.clip(-APART, PLAIN)
        return cls(
            lines.shape[1], edges_of(lines), walls.caged, written, summed, costs, small, digits
        )

    @property
    def sum_cells(self) -> frozenset[int]:
        return frozenset(np.flatnonzero(self.summed > 0).tolist())

    @property
    def has_sums(self) -> bool:
        return bool(((self.summed > PLAIN) & (self.written > 0)).sum() >= FEWEST_SUMS)

    def is_bare(self, group: Group) -> bool:
        return bool(self.written[list(group)].max() < -2 * PLAIN)

    def as_seen(self) -> tuple[Cage, ...]:
        """Whether or not they add up."""
        layout = self._layout(self.edges, self.sum_cells)
        return tuple(Cage(int(self.sum_costs[c, 1:].argmin()) + 1, cage) for c, cage in layout)

    def unclear_sums(self) -> frozenset[int]:
        next_best = np.sort(self.sum_costs[:, 1:], axis=1)[:, 1]
        return frozenset(cell for cell in self.sum_cells if next_best[cell] < PLAIN)

    def choices(self) -> list[MarkingChoice]:
        """The likeliest cages whose sums are possible, and add up if they fill the board."""
        costs = {layout: self._cost(layout) for layout in sorted(self._first_layouts()) if layout}
        best = None
        for _ in range(MOST_MOVES if costs else 0):
            if best == (best := min(costs, key=lambda layout: costs[layout])):
                break
            costs |= {new: self._cost(new) for new in self._moves(best) if new not in costs}
        layouts = sorted(costs, key=lambda layout: costs[layout])[:MOST_LAYOUTS]
        choices = (choice for layout in layouts for choice in self._summed(layout))
        return likeliest(c for c in choices if c.cost < costs[layouts[0]] + MOST_OVERRULED)

    def _first_layouts(self) -> set[Layout]:
        """As seen, and with an unsure line or a few unsure sums taken the other way."""
        seen, unsure = self.sum_cells, np.argsort(abs(self.summed))[:UNSURE_SUMS].tolist()
        unsure = [cell for cell in unsure if abs(self.summed[cell]) < SUREST]
        # A sum that something covers is missed outright, but its cage's outline still shows.
        outlined = grown(self.edges, self.size**2, lambda edge, *_: edge.wall < 0)
        unsure += [group[0] for group in outlined if seen.isdisjoint(group)][:UNSURE_SUMS]
        trials = [(thought, seen) for thought in second_thoughts(self.edges, UNSURE_EDGES, 1)]
        trials += [
            (self.edges, seen.symmetric_difference(changed))
            for count in (1, 2)
            for changed in combinations(dict.fromkeys(unsure), count)
        ]
        return {self._layout(*trial) for trial in trials}

    def _layout(self, edges: Sequence[Edge], sums: frozenset[int]) -> Layout:
        def may_join(edge: Edge, first: Group, second: Group) -> bool:
            bare = [group for group in (first, second) if sums.isdisjoint(group)]
            if not bare or edge.wall < 0:
                return bool(bare)
            return edge.wall < min(self._bare_cost(group) for group in bare)

        groups = grown(edges, self.size**2, may_join)
        return tuple(sorted((cell, group) for group in groups for cell in sums.intersection(group)))

    def _moves(self, layout: Layout) -> Iterator[Layout]:
        """With one cell gone over an unsure line to the next cage."""
        cages = dict(layout)
        home = {cell: summed for summed, cage in layout for cell in cage}
        for wall, *ends in self.edges:
            for cell, other in (ends, ends[::-1]) if wall < 2 * PLAIN else ():
                if cell in cages or other not in home or home.get(cell) == home[other]:
                    continue
                changed = {home[other]: tuple(sorted((*cages[home[other]], cell)))}
                if cell in home:
                    changed[home[cell]] = tuple(c for c in cages[home[cell]] if c != cell)
                if all(is_connected(cage, self.size) for cage in changed.values()):
                    yield tuple((cages | changed).items())

    def _bare_cost(self, group: Sequence[int]) -> float:
        """Some apps show a cage of one cell as a given, with no sum."""
        outlined = [cell for cell in group if self.caged[cell] > 0]
        return BARE_COST * sum(BARE_GIVEN if self.digits[cell] else 1 for cell in outlined)

    def _against(self, layout: Layout) -> tuple[float, list[Edge], list[int]]:
        """What a layout costs but for its sums' values, the edges it denies, and its bare cells."""
        size, owner = self.size, owners([cage for _, cage in layout], self.size**2)
        bare = [cell for cell, cage in enumerate(owner) if cage < 0]
        edges = [e for e in denied(self.edges, owner) if max(owner[e.first], owner[e.second]) >= 0]
        moved = list(self.sum_cells.symmetric_difference(dict(layout)))
        astray = min(
            sum(cell != cage[0] for cell, cage in layout),
            sum(cell != min(cage, key=lambda c: c % size) for cell, cage in layout),
            MOST_ASTRAY * len(layout),
        )
        cost = cost_of(edges) + self._bare_cost(bare) + float(abs(self.summed[moved]).sum())
        return cost + ASTRAY_COST * astray, edges, bare

    def _possible(self, layout: Layout) -> Floats:
        costs = self.sum_costs[[cell for cell, _ in layout]]
        return possible(costs, [len(cage) for _, cage in layout], self.size)

    def _cost(self, layout: Layout) -> float:
        sums = self._possible(layout).min(axis=1).clip(max=2 * MOST_SUM_COST)
        return self._against(layout)[0] + float(sums.sum())

    def _summed(self, layout: Layout) -> Iterator[MarkingChoice]:
        (cost, edges, bare), costs, cages = (
            self._against(layout),
            self._possible(layout),
            dict(layout),
        )
        if len(edges) > MOST_DENIED * len(self.edges):
            return
        overruled = cells_of(edges) | self.sum_cells.symmetric_difference(cages)
        for sums in likely_sums(costs, None if bare else whole_total(self.size)):
            own = costs[np.arange(len(cages)), sums]
            changed = {cell for cell, behind in zip(cages, own, strict=True) if behind > 0}
            unseen = {cell for cell in cages if self.written[cell] < 0}
            markings = Markings(cages=tuple(map(Cage, sums, cages.values())))
            yield MarkingChoice(cost + float(own.sum()), markings, overruled | changed | unseen)
