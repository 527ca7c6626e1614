"""What follows from the few ways left to fill a group that holds its symbols more than once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gridglance.solver.deduce.bits import bit_set, members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Elimination, Line, Placement, Scene
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import listing, number, sentence
from gridglance.solver.search.patterns import patterns_of

MOST_WAYS = 12
"""A group with more fillings than this is no reason that a player could check."""
MOST_WAYS_LISTED = 3
"""A hint spells out this many fillings at most; more are too many to hold in mind."""


@dataclass(frozen=True)
class Fillings:
    """Every way to fill the empty cells of a group, each a set of candidates."""

    group: Group
    ways: Sequence[int]
    premises: int

    def left(self, scene: Scene) -> list[int]:
        return [way for way in self.ways if not way & ~scene.position.open]

    def count(self, scene: Scene) -> str:
        ways = len(self.left(scene))
        return f"{number(ways)} way{'s' * (ways > 1)}"

    def explain(self, scene: Scene) -> Iterator[Line]:
        words, graph = scene.words, scene.position.graph
        ways = sorted([symbol for _, symbol in graph.spelt(way)] for way in self.left(scene))
        needs = listing(words.some(symbol, ways[0].count(symbol)) for symbol in sorted({*ways[0]}))
        yield Line(sentence(f"{words.group(self.group)} still needs {needs}"))
        text = f"{words.within(self.group, graph.cells_in(self.ways[0]))} can take those in only "
        text += self.count(scene)
        if len(ways) <= MOST_WAYS_LISTED:
            text += ": " + "; or ".join(", ".join(map(words.name, way)) for way in ways)
        yield Line(sentence(text), union(self.left(scene)))


def find_forced_cells(position: Position) -> Iterator[Placement]:
    for fillings in position.measure(_fillings):
        if len(fillings.ways) <= MOST_WAYS_LISTED:
            for candidate in members(fillings.ways[0]):
                if all(way >> candidate & 1 for way in fillings.ways):
                    yield ForcedCell(fillings.premises, candidate, fillings)


def find_misfits(position: Position, *, listed: bool) -> Iterator[Elimination]:
    for fillings in position.measure(_fillings):
        cells = position.graph.at(position.graph.groups[fillings.group])
        removes = cells & position.open & ~union(fillings.ways)
        if removes and listed == (len(fillings.ways) <= MOST_WAYS_LISTED):
            yield Misfit(fillings.premises, removes, fillings)


@dataclass(eq=False)
class ForcedCell(Placement):
    """Every filling has the same symbol in a cell."""

    fillings: Fillings
    technique = "line patterns"
    effort = 3.5

    def groups(self, scene: Scene) -> Sequence[Group]:
        return [self.fillings.group]

    def outline(self, scene: Scene) -> str:
        words, group, cell = (
            scene.words,
            self.fillings.group,
            scene.position.graph.cell(self.candidate),
        )
        start = f"{words.group(group)} can be finished in only {self.fillings.count(scene)}"
        if len(self.fillings.left(scene)) == 1:
            return sentence(f"{start}, which settles {words.cell(cell)}")
        same = f"the same {words.category} in {words.within(group, [cell])}"
        return sentence(f"{start}, and each has {same}")

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield from self.fillings.explain(scene)
        lead = {1: "So", 2: "Either way,"}.get(len(self.fillings.left(scene)), "In each,")
        yield Line(scene.verdict(self.candidate, lead))


@dataclass(eq=False)
class Misfit(Elimination):
    """No filling has a candidate's symbol in its cell."""

    fillings: Fillings
    technique = "line patterns"

    @property
    def effort(self) -> float:
        ways = len(self.fillings.ways)
        return 5.0 if ways <= MOST_WAYS_LISTED else 20.0 + ways

    def groups(self, scene: Scene) -> Sequence[Group]:
        return [self.fillings.group]

    def outline(self, scene: Scene) -> str:
        return sentence(
            f"{scene.words.group(self.fillings.group)} can be finished in only "
            f"{self.fillings.count(scene)}, which narrows what {scene.cells(scene.needed)} can be"
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield from self.fillings.explain(scene)
        yield from scene.ruled_out(
            "So" if len(self.fillings.left(scene)) == 1 else "In all of them,"
        )


def _fillings(position: Position) -> list[Fillings]:
    rules, graph, possible = position.rules, position.graph, position.possible
    found = []
    for group in rules.groups:
        empty = position.empty & graph.groups[group]
        if group.copies == 1 or not empty:
            continue
        patterns = patterns_of(rules, group)
        spots = [
            [graph.candidate(cell, symbol) for symbol in graph.symbols] for cell in group.cells
        ]
        flat = (candidate for spot in spots for candidate in spot)
        fitting = patterns.fitting(bit_set(n for n, one in enumerate(flat) if possible >> one & 1))
        if 0 < fitting.bit_count() <= MOST_WAYS:
            ways = [
                bit_set(map(list.__getitem__, spots, patterns.fillings[way])) & position.open
                for way in members(fitting)
            ]
            found.append(Fillings(group, ways, position.gone(graph.at(graph.groups[group]))))
    return found
