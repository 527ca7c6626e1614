"""The one chain search: what each candidate rules out by way of strong and weak links.

node         candidates of one symbol, which is true if any of them is
strong link  if one node is false, another is true
weak link    if one node is true, another is false; these are the rules' own conflicts
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

from gridglance.solver.deduce.bits import bit_set, lowest, members, narrow_choices
from gridglance.solver.deduce.candidates import Position, options_of
from gridglance.solver.model.rules import Group

LINK_EFFORT = 3.0
GROUPED_EFFORT = 1.5
"""More, for each end of a link that is several candidates."""
SET_EFFORT = 2.0
"""More, for each cell of an almost locked set."""
LARGEST_SET = 4
"""Cells of an almost locked set."""


class Strong(NamedTuple):
    """If the node `off` is false, the node `on` is true."""

    effort: float
    off: int
    on: int
    premises: int
    group: Group | None = None
    """Where the link lies; None within a cell."""
    locked: int = 0
    """The candidates of the almost locked set that makes the link, if one does."""


def plain_links(position: Position) -> list[Strong]:
    """A cell with two candidates, or a group with one place to spare for a symbol."""
    possible = position.possible
    return [
        Strong(LINK_EFFORT, 1 << off, 1 << on, candidates & ~possible, group)
        for candidates, copies, group in position.demands
        if (candidates & possible).bit_count() == copies + 1
        for off, on in permutations(members(candidates & position.open), 2)
    ]


def grouped_links(position: Position) -> list[Strong]:
    """A group whose places for a symbol fall into two lots, each within another group."""
    links = []
    for demand in position.demands:
        places = demand.candidates & position.open
        if demand.group and places.bit_count() > 2 and position.lacking(demand) == 1:
            lots = {
                places & limit.candidates
                for candidate in members(places)
                for limit in position.graph.limits_of[candidate]
            }
            premises = position.gone(demand.candidates)
            for lot in sorted(lots - {places}):
                rest = places ^ lot
                if position.sight(rest) & ~places and position.sight(lot) & ~places:
                    several = (lot.bit_count() > 1) + (rest.bit_count() > 1)
                    effort = LINK_EFFORT + several * GROUPED_EFFORT
                    links.append(Strong(effort, lot, rest, premises, demand.group))
                    links.append(Strong(effort, rest, lot, premises, demand.group))
    return links


def set_links(position: Position, largest: int = LARGEST_SET) -> list[Strong]:
    """Cells of a group with one symbol more than they can hold: less one, they need all."""
    graph, options = position.graph, position.measure(options_of)
    links = []
    seen = set()
    for group in position.rules.groups:
        own = {cell: options[cell] for cell in group.cells if cell in options}
        # All but one of a group's cells are always such a set, and say nothing new.
        for size in range(2, min(largest, len(own) - 2) + 1) if group.copies == 1 else ():
            for cells, held in narrow_choices(own, size, size + 1):
                if held.bit_count() > size and cells not in seen:
                    seen.add(cells)
                    inside = bit_set(cells)
                    locked = graph.at(inside) & position.open
                    nodes = (graph.of(symbol) & locked for symbol in members(held))
                    effort = LINK_EFFORT + size * SET_EFFORT
                    premises = graph.at(inside) ^ locked
                    links += [
                        Strong(effort, off, on, premises, group, locked)
                        for off, on in permutations(filter(position.sight, nodes), 2)
                    ]
    return links


class Web:
    """All chains over some strong links, searched together, one link deeper at a time."""

    def __init__(self, position: Position, links: Iterable[Strong], starts: int = 0) -> None:
        """`starts` are candidates to follow although no link makes them true."""
        self._leads: dict[int, list[Strong]] = {}
        known = set()
        for link in sorted(
            links, key=lambda own: (own.effort, bool(own.premises & position.plain))
        ):
            if (link.off, link.on) not in known:
                known.add((link.off, link.on))
                self._leads.setdefault(link.off, []).append(link)
        self.links = [link for leads in self._leads.values() for link in leads]
        nodes = {link.on for link in self.links}.union(1 << one for one in members(starts))
        sights = {node: position.sight(node) for node in nodes}

        by_lowest: dict[int, list[int]] = {}
        for off in self._leads:
            by_lowest.setdefault(lowest(off), []).append(off)
        lowests = bit_set(by_lowest)
        self._falls = {
            node: [
                off
                for one in members(seen & lowests)
                for off in by_lowest[one]
                if off & seen == off
            ]
            for node, seen in sights.items()
        }
        self._kills = [sights]

    def kills(self, depth: int) -> dict[int, int]:
        """Node -> the candidates that fall if it is true, by way of up to `depth` strong links."""
        while len(self._kills) <= depth:
            known = self._kills[-1]
            through = {}
            for off, links in self._leads.items():
                killed = 0
                for link in links:
                    killed |= known[link.on]
                through[off] = killed
            deeper = {}
            for node, killed in known.items():
                for off in self._falls[node]:
                    killed |= through[off]
                deeper[node] = killed
            self._kills.append(deeper)
        return self._kills[depth]

    def distance(self, node: int, target: int) -> int:
        return next(depth for depth, kills in enumerate(self._kills) if kills[node] & target)

    def path(self, node: int, target: int) -> list[Strong]:
        """The fewest strong links by which `node` being true makes the candidate `target` fall."""
        path = []
        for kills in reversed(self._kills[: self.distance(node, target)]):
            onward = (link for off in self._falls[node] for link in self._leads[off])
            path.append(min((link for link in onward if kills[link.on] & target), key=_ease))
            node = path[-1].on
        return path


def _ease(link: Strong) -> tuple[float, bool]:
    return link.effort, link.group is not None
