"""What follows from knowing the sum of some cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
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
MOST_WRITTEN = 3
"""Combinations that fit on one line under a picture."""
COMBINATION_EFFORT = 0.4
ARRANGING_EFFORT = 1.0
"""For each cell, where it matters which cell takes which number."""

KnownSums = Callable[[Position], Sequence[KnownSum]]


def find_remainders(position: Position, known_sums: KnownSums) -> Iterator[Placement]:
    for known_sum in known_sums(position):
        if len(known_sum.cells) == 1:
            yield Remainder(
                0, position.graph.candidate(known_sum.cells[0], known_sum.total), known_sum
            )


def find_combinations(position: Position, known_sums: KnownSums) -> Iterator[Elimination]:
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
        fitting = (
            graph.of_each(members(own), 1 << cell)
            for cell, own in zip(known_sum.cells, kept, strict=True)
        )
        misfits = here & ~union(fitting) & ~unused
        always = (own for own in members(union(sets)) if all(held >> own & 1 for held in sets))
        places = filter(None, (graph.of(symbol, inside) & position.open for symbol in always))
        # A symbol with one place is left to the single that follows from clearing that cell.
        required = {own: position.sight(own) & (-1 if own & own - 1 else here) for own in places}
        removes = unused | misfits | union(required.values())
        if removes & position.open:
            is_arranged = bool(misfits & position.open)
            yield Combinations(premises, removes, known_sum, sets, misfits, required, is_arranged)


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


class _FromSum(Deduction):
    known_sum: KnownSum

    @property
    def technique(self) -> str:
        return self.known_sum.technique()

    def groups(self, scene: Scene) -> Sequence[Group]:
        return self.known_sum.groups

    def pointer(self, scene: Scene) -> str:
        return self.known_sum.pointer(scene)


@dataclass(eq=False)
class Remainder(_FromSum, Placement):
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
class Combinations(_FromSum, Elimination):
    """All that follows from the ways to make a sum, which are listed once."""

    known_sum: KnownSum
    sets: Sequence[int]
    """The sets of symbols that can make the sum; none where a symbol might repeat."""
    misfits: int
    """Candidates with which the other cells cannot make up the rest."""
    required: Mapping[int, int]
    """For each symbol that is in every set: its places, and the candidates that see them all."""
    is_arranged: bool
    """It matters which cell takes which number."""

    @property
    def effort(self) -> float:
        arranging = ARRANGING_EFFORT * len(self.known_sum.cells) * self.is_arranged
        return 3.0 + self.known_sum.effort + COMBINATION_EFFORT * len(self.sets) + arranging

    def outline(self, scene: Scene) -> str:
        return (
            f"{self.known_sum.outline(scene)} List the ways to make that sum, "
            f"and see what they rule out in {scene.cells(scene.needed)}."
        )

    def in_brief(self, scene: Scene) -> Iterable[Line]:
        cells = scene.words.cells(self.known_sum.cells)
        verb = "make" if self.known_sum.cells[1:] else "be"
        return scene.ruled_out(f"Then {cells} must {verb} {self.known_sum.total}, so")

    def explain(self, scene: Scene) -> Iterable[Line]:
        graph = scene.position.graph
        here = graph.at(bit_set(self.known_sum.cells)) & scene.position.open
        yield self.known_sum.explain(scene)._replace(candidates=here & ~scene.needed)
        if len(self.sets) > MOST_LISTED:
            yield Line(f"Their candidates can make that in {number(len(self.sets))} ways.")
        elif self.sets:
            sums = listing(
                ("+".join(map(scene.words.name, members(own))) for own in self.sets), "or"
            )
            working = f"{self.known_sum.total} = {sums}" * (len(self.sets) <= MOST_WRITTEN)
            yield Line(f"From their candidates, that can only be {sums}.", working=working)
        used = graph.of_each(members(union(self.sets)))
        left = scene.needed
        unused = left & here & ~self.misfits & ~used
        if len(graph.symbols_in(unused)) > len(graph.symbols_in(used)):
            yield Line(f"So each of them is {scene.value(used)}.", removes=unused)
        elif unused:
            lead = "In all of them," if len(self.sets) > MOST_LISTED else "So"
            yield from replace(scene, needed=unused).ruled_out(lead)
        if misfits := left & self.misfits:
            position = scene.position.without(unused)
            yield from self._misfits(replace(scene, position=position, needed=misfits))
        yield from self._required(replace(scene, needed=left & ~unused & ~misfits))

    def _misfits(self, scene: Scene) -> Iterator[Line]:
        cells = self.known_sum.cells
        if len(cells) == 2:
            for cell, other in (cells, cells[::-1]):
                left = scene.position.at(cell)
                if scene.needed & scene.position.at(other) and left.bit_count() <= MOST_LISTED:
                    yield Line(sentence(f"{scene.cells(left)} can only be {scene.value(left)}"))
        others = "other cell" if len(cells) == 2 else "others"
        yield from scene.ruled_out(f"The {others} must be able to make up the rest, so")

    def _required(self, scene: Scene) -> Iterator[Line]:
        alike: dict[str, int] = {}
        for places, seen in self.required.items():
            if seen & scene.needed:
                where = scene.cells(places, "or")
                alike[where] = alike.get(where, 0) | places
        left, subject = scene.needed, "It needs" if len(self.sets) == 1 else "Each way needs"
        for where, places in alike.items():
            needed = left & union(seen for own, seen in self.required.items() if own & places)
            if needed:
                symbols = scene.position.graph.symbols_in(places)
                wanted = listing(map(scene.words.some, symbols))
                yield Line(f"{subject} {wanted}, which can only go in {where}.", places)
                yield from _swept(replace(scene, needed=needed), places)
                left &= ~needed


def _swept(scene: Scene, places: int) -> Iterator[Line]:
    """What `places` rule out. Many cells are told by the groups that they lie in."""
    graph, left = scene.position.graph, scene.needed
    cells = bit_set(graph.cells_in(places))
    homes = [g for g, own in graph.groups.items() if not cells & ~own and graph.at(own) & left]
    swept = left & graph.at(union(graph.groups[group] for group in homes) & ~cells)
    if len(graph.cells_in(swept)) > MOST_LISTED:
        groups = listing(map(scene.words.group, homes), "or")
        yield Line(f"So no other cell of {groups} can be {scene.value(places)}.", removes=swept)
        left ^= swept
    yield from replace(scene, needed=left).ruled_out("So" if left == scene.needed else "Also,")
