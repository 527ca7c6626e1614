"""What follows from knowing the sum of some cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from gridglance.solver.deduce.bits import bit_set, members, union
from gridglance.solver.deduce.candidates import Position, options_of
from gridglance.solver.deduce.deduction import Deduction, Elimination, Line, Placement, Scene
from gridglance.solver.deduce.graph import ConstraintGraph
from gridglance.solver.families.sudoku.techniques.known_sums import KnownSum
from gridglance.solver.model.constraints import Options, Sum
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import listing, number, sentence

MOST_LISTED = 5
"""Combinations, or candidates of a cell, that a step spells out."""
COMBINATION_EFFORT = 0.4
ARRANGING_EFFORT = 1.0
"""For each cell, where it matters which cell takes which number."""

Tallies = Callable[[Position], Sequence[KnownSum]]


def find_remainders(position: Position, known_sums: Tallies) -> Iterator[Placement]:
    for known_sum in known_sums(position):
        if len(known_sum.cells) == 1:
            yield Remainder(
                0, position.graph.candidate(known_sum.cells[0], known_sum.total), known_sum
            )


def find_combinations(position: Position, known_sums: Tallies) -> Iterator[Elimination]:
    graph = position.graph
    for known_sum in known_sums(position):
        options = tuple(map(position.measure(options_of).__getitem__, known_sum.cells))
        differ = _all_differ(graph, known_sum.cells)
        kept, sets = _ways(options, known_sum.total, graph.rules.symbols, differ)
        inside = bit_set(known_sum.cells)
        here = graph.at(inside)
        # Candidates that could never make the sum need not have been ruled out.
        anything = (bit_set(graph.symbols),) * len(known_sum.cells)
        useful = graph.of_each(
            members(union(_ways(anything, known_sum.total, len(graph.symbols), differ)[0]))
        )
        premises = position.gone(here & useful | known_sum.rests_on(graph))
        unused = here & ~graph.of_each(members(union(sets))) if sets else 0
        if unused & position.open:
            yield Unused(premises, unused, known_sum, sets)
        misfits = here & ~union(
            graph.of_each(members(own), 1 << cell)
            for cell, own in zip(known_sum.cells, kept, strict=True)
        )
        if misfits & position.open & ~unused:
            yield Misfit(premises, misfits, known_sum, sets)
        for symbol in members(union(sets)):
            if all(own >> symbol & 1 for own in sets):
                places = graph.of(symbol, inside) & position.open
                if seen := position.sight(places):
                    yield Required(
                        premises | position.gone(graph.of(symbol, inside)),
                        seen,
                        known_sum,
                        sets,
                        places,
                    )


@lru_cache(256)
def _all_differ(graph: ConstraintGraph, cells: tuple[int, ...]) -> bool:
    return all(graph.conflicts[one] >> other & 1 for one, other in combinations(cells, 2))


@lru_cache(4096)
def _ways(options: Options, total: int, symbols: int, differ: bool) -> tuple[Options, list[int]]:
    """The options that can make the total and, if none may repeat, the sets of symbols that do."""
    rule = Sum(tuple(range(len(options))), total, symbols, differ)
    kept = rule.narrow(options) or (0,) * len(options)
    chosen = combinations(members(union(kept)), len(options)) if differ else iter(())
    sets = [bit_set(own) for own in chosen if sum(own) == total]
    return kept, [held for held in sets if rule.narrow(tuple(own & held for own in kept))]


class _Tallied(Deduction):
    known_sum: KnownSum

    @property
    def technique(self) -> str:
        return self.known_sum.technique()

    def groups(self, scene: Scene) -> Sequence[Group]:
        return self.known_sum.groups

    def pointer(self, scene: Scene) -> str:
        return self.known_sum.pointer(scene)


@dataclass(eq=False)
class Remainder(_Tallied, Placement):
    """A single cell makes up the sum."""

    known_sum: KnownSum

    @property
    def effort(self) -> float:
        return 0.9 + self.known_sum.effort

    def outline(self, scene: Scene) -> str:
        return self.known_sum.outline(scene)

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield self.known_sum.explain(scene)


@dataclass(eq=False)
class _Combinations(_Tallied, Elimination):
    known_sum: KnownSum
    sets: Sequence[int]
    """The sets of symbols that can make the sum; none where a symbol might repeat."""

    @property
    def effort(self) -> float:
        return 3.0 + self.known_sum.effort + COMBINATION_EFFORT * len(self.sets)

    def outline(self, scene: Scene) -> str:
        return (
            f"{self.known_sum.outline(scene)} List the ways to make that sum, "
            f"and see what they rule out in {scene.cells(scene.needed)}."
        )

    def in_brief(self, scene: Scene) -> Iterable[Line]:
        cells = scene.words.cells(self.known_sum.cells)
        return scene.ruled_out(f"Then {cells} must make {self.known_sum.total}, so")

    def _listed(self, scene: Scene) -> Iterator[Line]:
        graph = scene.position.graph
        here = graph.at(bit_set(self.known_sum.cells)) & scene.position.open
        yield self.known_sum.explain(scene)._replace(candidates=here & ~scene.needed)
        if len(self.sets) > MOST_LISTED:
            yield Line(f"Their candidates can make that in {number(len(self.sets))} ways.")
        elif self.sets:
            sums = ("+".join(map(scene.words.name, members(own))) for own in self.sets)
            yield Line(f"From their candidates, that can only be {listing(sums, 'or')}.")


class Unused(_Combinations):
    """A symbol is in no combination."""

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield from self._listed(scene)
        yield from scene.ruled_out("In all of them," if len(self.sets) > MOST_LISTED else "So")


class Misfit(_Combinations):
    """With a symbol in one cell, the others cannot make up the rest."""

    @property
    def effort(self) -> float:
        return super().effort + ARRANGING_EFFORT * len(self.known_sum.cells)

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield from self._listed(scene)
        cells = self.known_sum.cells
        if len(cells) == 2:
            for cell, other in (cells, cells[::-1]):
                left = scene.position.at(cell)
                if scene.needed & scene.position.at(other) and left.bit_count() <= MOST_LISTED:
                    yield Line(sentence(f"{scene.cells(left)} can only be {scene.value(left)}"))
        others = "other cell" if len(cells) == 2 else "others"
        yield from scene.ruled_out(f"The {others} must be able to make up the rest, so")


@dataclass(eq=False)
class Required(_Combinations):
    """A symbol is in every combination, so cells that see all its places lose it."""

    places: int

    @property
    def effort(self) -> float:
        return super().effort + 1

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield from self._listed(scene)
        subject = "That needs" if len(self.sets) == 1 else "Each needs"
        wanted = scene.words.some(scene.symbol(self.places))
        where = scene.cells(self.places, "or")
        yield Line(f"{subject} {wanted}, which can only go in {where}.", self.places)
        yield from scene.ruled_out()
