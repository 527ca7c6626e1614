"""Finds the shortest reasoning that leads to a placement.

First the techniques run, easiest first, until some cell can be filled. Most of what they find is
beside the point, so then the cheapest way to any placement is picked from all their findings.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush

from gridglance.solver.deduce.bits import members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Elimination, Placement
from gridglance.solver.deduce.repertoire import Grade, Repertoire

LONG_PROOF = 4
"""Eliminations. For a proof longer than this, a harder technique is tried as a short cut."""
NOTED_EFFORT = 0.1
"""For leaning on the player's notes: of two equal placements, take the one that does not."""


@dataclass(frozen=True)
class Proof:
    eliminations: Sequence[Elimination]
    """Each after those that it needs."""
    placement: Placement

    @property
    def effort(self) -> float:
        return sum(step.effort for step in (*self.eliminations, self.placement))


def find_proof(start: Position, repertoire: Repertoire, hardest: Grade) -> Proof | None:
    """None where the techniques up to `hardest` fill no cell. Raises TimeoutError."""
    search = _Search(start, repertoire)
    while not search.placements:
        if not search.advance(hardest):
            return None
    proof = search.best()
    if len(proof.eliminations) > LONG_PROOF:
        search.look_for_short_cuts(hardest)
        proof = min(proof, search.best(), key=lambda own: own.effort)
    return proof


class _Search:
    def __init__(self, start: Position, repertoire: Repertoire) -> None:
        self._start = self._position = start
        self._repertoire = repertoire
        self._found: list[Elimination] = []
        self._tried: set[tuple[int, Grade]] = set()
        self._first_stuck: Position | None = None
        """Where the basic techniques first ran out."""
        self._reached = Grade.BASIC
        self.placements = list(repertoire.find_placements(start))

    def advance(self, hardest: Grade) -> bool:
        """Make all the eliminations of the easiest grade that has any."""
        for grade in Grade:
            if grade > hardest:
                break
            if grade > self._reached:
                self._reached = grade
                self._first_stuck = self._first_stuck or self._position
            if removed := self._run(grade, self._position):
                self._remove(removed)
                return True
        return False

    def look_for_short_cuts(self, hardest: Grade) -> None:
        grade = Grade(min(self._reached + 1, Grade.FORCING, hardest))
        self._remove(
            union(
                self._run(grade, position)
                for position in (self._start, self._first_stuck or self._start)
            )
        )

    def best(self) -> Proof:
        # What a harder technique finds at the very start rests on nothing.
        if self._first_stuck:
            for grade in map(Grade, range(min(self._reached, Grade.FORCING) + 1)):
                self._remove(self._run(grade, self._start))
        routes = _cheapest_routes(self._found, self._start.open)
        noted = self._start.plain & ~self._start.open

        def difficulty(proof: Proof) -> tuple[float, int]:
            leans = bool(proof.placement.premises & noted)
            return proof.effort + leans * NOTED_EFFORT, len(proof.eliminations)

        proofs = []
        for placement in self.placements:
            needed = members(placement.premises & self._start.open)
            steps = {step: None for one in needed for step in routes[one]}
            proofs.append(Proof(_without_spares(list(steps), placement, self._start), placement))
        return min(proofs, key=difficulty)

    def _run(self, grade: Grade, position: Position) -> int:
        if (position.open, grade) in self._tried:
            return 0
        self._tried.add((position.open, grade))
        steps: list[Elimination] = []
        for find in self._repertoire.eliminations.get(grade, ()):
            position.check_time()
            steps += find(position)
        self._found += steps
        return union(step.removes for step in steps) & self._position.open

    def _remove(self, candidates: int) -> None:
        if candidates & self._position.open:
            self._position = self._position.without(candidates)
            self.placements += self._repertoire.find_placements(self._position)


def _cheapest_routes(steps: list[Elimination], open_: int) -> dict[int, list[Elimination]]:
    """For each candidate that the steps remove, the cheapest steps to it, in order.

    This is Dijkstra's search, where a step becomes reachable once all its premises are.
    """
    efforts = {step: step.effort for step in steps}
    waiting: dict[int, list[int]] = {}
    missing = [(step.premises & open_).bit_count() for step in steps]
    for index, step in enumerate(steps):
        for premise in members(step.premises & open_):
            waiting.setdefault(premise, []).append(index)
    ready = [(efforts[step], n, [step]) for n, step in enumerate(steps) if not missing[n]]
    heapify(ready)
    routes: dict[int, list[Elimination]] = {}
    left = open_
    while ready:
        _, _, route = heappop(ready)
        removed = route[-1].removes & left
        left ^= removed
        for candidate in members(removed):
            routes[candidate] = route
            for index in waiting.get(candidate, ()):
                missing[index] -= 1
                step = steps[index]
                if not missing[index] and step.removes & left:
                    before = (s for one in members(step.premises & open_) for s in routes[one])
                    longer = [*dict.fromkeys(before), step]
                    heappush(ready, (sum(map(efforts.__getitem__, longer)), index, longer))
    return routes


def _without_spares(
    steps: list[Elimination], placement: Placement, start: Position
) -> list[Elimination]:
    """Drops each step whose work the others do anyway, the hardest first."""
    for spare in sorted(steps, key=lambda step: -step.effort):
        kept = []
        left = start.open
        for step in steps:
            if step is not spare and not step.premises & left:
                kept.append(step)
                left &= ~step.removes
        if not placement.premises & left:
            steps = kept
    return steps
