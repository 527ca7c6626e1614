"""What a player can prove of a path, one edge at a time, with what each proof rests on.

piece  cells that are known to be joined; a cell with no known edge is a piece by itself
loose  of a cell: it still lacks an edge
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import count, pairwise
from math import inf
from time import monotonic
from typing import Literal, NamedTuple

from gridglance.solver.families.zip.course import Course, Edge, Path, edge

Rule = Literal["drawn", "supposed", "full", "exits", "loop", "order", "early", "trial"]
Failure = Literal["dead end", "loop", "order", "early", "fork", "cut off", "blocked"]
_clock = count()


@dataclass(eq=False)
class Fact:
    """The path uses an edge, or does not."""

    rule: Rule
    edge: Edge
    is_joined: bool
    premises: Sequence[Fact] = ()
    cell: int = 0
    """Whose edges were counted."""
    numbers: tuple[int, ...] = ()
    """The two that would follow one another."""
    supposed: Fact | None = None
    dead_end: DeadEndError | None = None
    """For a trial: the opposite fact, and where it leads."""

    def __post_init__(self) -> None:
        self.time = next(_clock)


class DeadEndError(Exception):
    def __init__(
        self,
        failure: Failure,
        cells: Iterable[int],
        premises: Iterable[Fact],
        numbers: tuple[int, ...] = (),
    ) -> None:
        self.failure, self.cells, self.numbers = failure, sorted(cells), numbers
        self.premises = list(premises)


class _Trail(NamedTuple):
    """A piece, followed from one of its ends."""

    end: int
    facts: list[Fact]
    number: int
    """The first one met, or 0."""
    to_number: list[Fact]


class Knowledge:
    """The facts known of a course. A contradiction among them raises DeadEndError."""

    def __init__(self, course: Course, drawn: Sequence[int], deadline: float = inf) -> None:
        self.course, self._deadline = course, deadline
        self.numbers = {cell: number for number, cell in enumerate(course.waypoints, 1)}
        self._tips = {course.waypoints[0], course.waypoints[-1]}
        self._edges = [
            [edge(cell, other) for other in own] for cell, own in enumerate(course.exits)
        ]
        self.facts: dict[Edge, Fact] = {}
        self._joins: list[tuple[Fact, ...]] = [()] * len(course.exits)
        self._unseen = set(range(len(course.exits)))
        for step in pairwise(drawn):
            self.learn(Fact("drawn", edge(*step), True))

    @property
    def unknown(self) -> list[Edge]:
        return [own for own in self.course.edges if own not in self.facts]

    def open_edges(self, cell: int) -> list[Edge]:
        return [own for own in self._edges[cell] if own not in self.facts]

    def learn(self, fact: Fact) -> None:
        if fact.edge in self.facts:
            return
        if fact.is_joined:
            self._check_join(fact)
            for cell in fact.edge:
                self._joins[cell] += (fact,)
        self.facts[fact.edge] = fact
        self._unseen.update(fact.edge)
        if fact.is_joined:
            self._unseen.update(self._trail(cell, fact).end for cell in fact.edge)

    def look_again(self) -> bool:
        """One round of the plain rules, at the cells where something changed. False if none did."""
        cells, self._unseen = sorted(self._unseen), set()
        for cell in cells:
            for fact in self._barred(cell):
                self.learn(fact)
        # Edges are joined together, after the cuts, so that each round is one step of a proof.
        for fact in [fact for cell in cells for fact in self._forced(cell)]:
            self.learn(fact)
        return bool(cells)

    def suppose(self, joined: Edge) -> None:
        """Joins an edge, and draws all the plain conclusions."""
        self.learn(Fact("supposed", joined, True))
        self._follow(inf, 1)

    def refuted(self, tried: Edge, path: Path, rounds: float, depth: int = 1) -> Fact | None:
        """A proof that `path` is right about an edge, from supposing that it is wrong.

        The supposition is followed for `rounds`, with trials of its own if `depth` is above 1.
        """
        return self._trial(
            tried, abs(path.index(tried[0]) - path.index(tried[1])) != 1, rounds, depth
        )

    def _trial(self, tried: Edge, is_joined: bool, rounds: float, depth: int) -> Fact | None:
        if monotonic() > self._deadline:
            raise TimeoutError
        trial, supposed = copy(self), Fact("supposed", tried, is_joined)
        trial.facts, trial._joins, trial._unseen = (
            dict(self.facts),
            self._joins[:],
            set(self._unseen),
        )
        try:
            trial.learn(supposed)
            trial._follow(rounds, depth)
        except DeadEndError as dead_end:
            outer = [
                own for own in grounds(dead_end.premises, supposed) if own.time < supposed.time
            ]
            return Fact("trial", tried, not is_joined, outer, supposed=supposed, dead_end=dead_end)
        return None

    def _follow(self, rounds: float, depth: int) -> None:
        for number in count(1):
            if not self.look_again() or number >= rounds:
                break
        self._check_areas()
        while depth > 1 and (found := next(self._inner_trials(depth - 1), None)):
            self.learn(found)
            self._follow(inf, 1)

    def _inner_trials(self, depth: int) -> Iterator[Fact]:
        for tried in self.at_loose_ends():
            if fact := self._trial(tried, True, inf, depth):
                yield fact

    def at_loose_ends(self) -> list[Edge]:
        """The open edges that would carry on a piece or leave a number."""
        ends = (cell for cell, joins in enumerate(self._joins) if joins or cell in self.numbers)
        return sorted({own for cell in ends for own in self.open_edges(cell)})

    def _lacks(self, cell: int) -> int:
        return 2 - (cell in self._tips) - len(self._joins[cell])

    def _cuts(self, cell: int) -> list[Fact]:
        known = (self.facts.get(own) for own in self._edges[cell])
        return [fact for fact in known if fact and not fact.is_joined]

    def _trail(self, cell: int, behind: Fact | None = None) -> _Trail:
        facts: list[Fact] = []
        number, length = self.numbers.get(cell, 0), 0
        while ahead := [fact for fact in self._joins[cell] if fact is not behind]:
            behind = ahead[0]
            facts.append(behind)
            cell = sum(behind.edge) - cell
            if not number and (number := self.numbers.get(cell, 0)):
                length = len(facts)
        return _Trail(cell, facts, number, facts[:length])

    def _objection(self, own: Edge) -> Fact | None:
        """Why two loose cells cannot be joined."""
        first, second = map(self._trail, own)
        if first.end == own[1]:
            return Fact("loop", own, False, first.facts)
        if first.number and second.number and abs(first.number - second.number) != 1:
            numbers = tuple(sorted((first.number, second.number)))
            return Fact("order", own, False, first.to_number + second.to_number, numbers=numbers)
        whole = first.facts + second.facts
        if {first.end, second.end} == self._tips and len(whole) + 2 < len(self._joins):
            return Fact("early", own, False, whole)
        return None

    def _check_join(self, fact: Fact) -> None:
        for cell in fact.edge:
            if not self._lacks(cell):
                raise DeadEndError("fork", [cell], [fact, *self._joins[cell]])
        if objection := self._objection(fact.edge):
            assert objection.rule in ("loop", "order", "early")
            raise DeadEndError(
                objection.rule, fact.edge, [fact, *objection.premises], objection.numbers
            )

    def _barred(self, cell: int) -> Iterator[Fact]:
        for own in self.open_edges(cell):
            full = next((end for end in own if not self._lacks(end)), None)
            if full is not None:
                yield Fact("full", own, False, self._joins[full], full)
            elif (self._joins[cell] or cell in self.numbers) and (fact := self._objection(own)):
                yield fact

    def _forced(self, cell: int) -> Iterator[Fact]:
        left, lacks = self.open_edges(cell), self._lacks(cell)
        if len(left) < lacks:
            raise DeadEndError("dead end", [cell], self._cuts(cell))
        if len(left) == lacks:
            yield from (Fact("exits", own, True, self._cuts(cell), cell) for own in left)

    def _check_areas(self) -> None:
        """Each leg needs an area that reaches both its numbers, and each area needs a leg."""
        loose = (cell for cell in range(len(self._joins)) if self._lacks(cell))
        ends = {cell: trail for cell in loose if (trail := self._trail(cell)).number}
        areas = list(self._areas(ends))
        served = set()
        for area in areas:
            numbers = {ends[cell].number for cell in area if cell in ends}
            legs = {number for number in numbers if number + 1 in numbers}
            served |= legs
            if not legs and (inside := area - ends.keys()):
                raise DeadEndError("cut off", inside, self._walls_of([area], ends))
        for leg in range(1, len(self.numbers)):
            if leg not in served and not self._is_drawn(leg):
                options = []
                for number in leg, leg + 1:
                    own = {cell for cell, trail in ends.items() if trail.number == number}
                    near = [area for area in areas if area & own]
                    options.append(
                        self._walls_of([own, *near], ends, own) + self._ways_from(number)
                    )
                cells = self.course.waypoints[leg - 1 : leg + 1]
                fewest: list[Fact] = min(options, key=len)
                raise DeadEndError("blocked", cells, fewest, (leg, leg + 1))

    def _areas(self, ends: dict[int, _Trail]) -> Iterator[set[int]]:
        """Cells that no leg has reached, as far as they adjoin, with the ends of legs beside them.

        Two such ends that are neighbours make an area of their own.
        """
        seen: set[int] = set()
        for first in range(len(self._joins)):
            if first in ends:
                yield from ({*own} for own in self.open_edges(first) if {*own} <= ends.keys())
            elif first not in seen and self._lacks(first):
                area, rim = {first}, [first]
                for cell in rim:
                    for own in self._edges[cell]:
                        fact, other = self.facts.get(own), sum(own) - cell
                        if other not in area and (not fact or fact.is_joined):
                            area.add(other)
                            rim += [other] * (other not in ends)
                seen |= area
                yield area

    def _walls_of(
        self, areas: Iterable[set[int]], ends: dict[int, _Trail], starts: Iterable[int] = ()
    ) -> list[Fact]:
        """The facts that shut areas in: the cuts round them, and what numbers their ends."""
        found = [fact for cell in starts for fact in self._cuts(cell)]
        for area in areas:
            for cell in area:
                if cell in ends:
                    found += ends[cell].to_number
                else:
                    found += [
                        own for own in self._cuts(cell) if not {*own.edge} <= area - ends.keys()
                    ]
        return found

    def _ways_from(self, number: int) -> list[Fact]:
        """The edges from a number to the next one, or to the end of its piece, each way."""
        start, found = self.course.waypoints[number - 1], []
        for fact in self._joins[start]:
            trail = self._trail(sum(fact.edge) - start, fact)
            found += [fact, *(trail.to_number if trail.number else trail.facts)]
        return found

    def _is_drawn(self, leg: int) -> bool:
        start = self.course.waypoints[leg - 1]
        trails = (self._trail(sum(fact.edge) - start, fact) for fact in self._joins[start])
        return any(trail.number == leg + 1 for trail in trails)


def grounds(facts: Iterable[Fact], since: Fact | None = None) -> list[Fact]:
    """The facts and all that they rest on, in order. Those older than `since` are not opened."""
    found, earliest = list(dict.fromkeys(facts)), since.time if since else -1
    seen = set(found)
    for fact in found:
        if fact.time > earliest:
            fresh = [own for own in dict.fromkeys(fact.premises) if own not in seen]
            seen.update(fresh)
            found += fresh
    return sorted(found, key=lambda fact: fact.time)
