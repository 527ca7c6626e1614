"""Candidates that fall wherever in a group a symbol goes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gridglance.solver.deduce.bits import lowest
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Elimination, Line, Scene
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import sentence


def find_locked_candidates(position: Position) -> Iterator[LockedCandidates]:
    for demand in position.demands:
        places = demand.candidates & position.open
        if demand.group and places & places - 1 and (seen := position.sight(places)):
            premises = position.gone(demand.candidates)
            for limit in position.graph.limits_of[lowest(places)]:
                rest = limit.candidates & ~demand.candidates
                if limit.group and not places & ~limit.candidates and rest & seen:
                    yield LockedCandidates(premises, rest, demand.group, places, limit.group)
                    seen &= ~rest
            if seen:
                yield LockedCandidates(premises, seen, demand.group, places, None)


@dataclass(eq=False)
class LockedCandidates(Elimination):
    """All of a group's places for a symbol lie in an `other` group, or else see the same cells."""

    group: Group
    places: int
    other: Group | None

    @property
    def technique(self) -> str:
        return "locked candidates"

    @property
    def effort(self) -> float:
        return 3.0 if self.other else 4.0

    def groups(self, scene: Scene) -> Sequence[Group]:
        return [self.group]

    def outline(self, scene: Scene) -> str:
        words = scene.words
        rest = f"the rest of {words.group(self.other)}" if self.other else scene.cells(scene.needed)
        return sentence(
            f"in {words.group(self.group)}, one {words.category} can only go in "
            f"{scene.cells(self.places, 'or')}, which rules it out of {rest}"
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        words = scene.words
        yield Line(
            sentence(
                f"in {words.group(self.group)}, {scene.value(self.places)} can only go in "
                f"{scene.cells(self.places, 'or')}"
            ),
            self.places,
        )
        if self.other:
            name = words.name(scene.symbol(self.places))
            yield from scene.ruled_out(f"That uses up the {name} of {words.group(self.other)}, so")
        else:
            yield from scene.ruled_out("Whichever it is,")
