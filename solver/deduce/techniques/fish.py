"""X-wing, swordfish and jellyfish: some lines have a symbol's places in as many crossing lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from gridglance.solver.deduce.bits import bit_set, members, narrow_choices, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Elimination, Line, Scene
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import number, sentence

NAMES = {2: "X-wing", 3: "swordfish", 4: "jellyfish"}
EFFORTS = {2: 8.0, 3: 9.5, 4: 11.8}
FIN_EFFORT = 5.0
FIN_LINES = 2
"""Fins lie in one box, so in at most this many lines beside the fish's own."""


def find_fish(position: Position, size: int, fin_lines: int = FIN_LINES) -> Iterator[Elimination]:
    graph = position.graph
    for symbol, places, crossing in position.measure(_places_by_line):
        for bases, hit in narrow_choices(places, size, size + fin_lines):
            body = graph.of(symbol, union(graph.groups[line] for line in bases))
            for chosen in combinations(members(hit), size):
                cover = graph.of(symbol, union(crossing[index][1] for index in chosen))
                fins = body & position.open & ~cover
                removes = cover & ~body & (position.sight(fins) if fins else -1)
                if removes & position.open:
                    covers = [crossing[index][0] for index in chosen]
                    premises = body & ~cover & ~fins
                    yield Fish(premises, removes, bases, covers, body & cover, fins)


@dataclass(eq=False)
class Fish(Elimination):
    bases: Sequence[Group]
    covers: Sequence[Group]
    corners: int
    fins: int
    """The places outside the crossing lines."""

    @property
    def technique(self) -> str:
        return "finned " * bool(self.fins) + NAMES[len(self.bases)]

    @property
    def effort(self) -> float:
        return EFFORTS[len(self.bases)] + FIN_EFFORT * bool(self.fins)

    def groups(self, scene: Scene) -> Sequence[Group]:
        return self.bases

    def outline(self, scene: Scene) -> str:
        start = self._confined(scene, f"one {scene.words.category}")
        if self.fins:
            return f"{start} A cell of those {self._kind} that sees {self._fin} cannot hold it."
        return f"{start} That rules it out of the rest of those {self._kind}."

    def explain(self, scene: Scene) -> Iterable[Line]:
        value, name = scene.value(self.corners), scene.words.name(scene.symbol(self.corners))
        yield Line(self._confined(scene, value), (self.corners | self.fins) & scene.position.open)
        each = "both" if len(self.bases) == 2 else f"all {number(len(self.bases))}"
        used_up = f"up the {name} of {each} {self._kind}"
        if self.fins:
            fin = "a fin" if self.fins.bit_count() > 1 else "the fin"
            yield Line(f"Either {fin} is {value}, or those {self.bases[0].kind}s use {used_up}.")
            yield from scene.ruled_out("Either way,")
        else:
            yield from scene.ruled_out(f"That uses {used_up}, so")

    @property
    def _kind(self) -> str:
        return f"{self.covers[0].kind}s"

    @property
    def _fin(self) -> str:
        return "the fins" if self.fins.bit_count() > 1 else "the fin"

    def _confined(self, scene: Scene, what: str) -> str:
        words = scene.words
        text = f"in {words.groups(self.bases)}, {what} can only go in {words.groups(self.covers)}"
        if self.fins:
            text += f", or in {self._fin} {scene.cells(self.fins)}"
        return sentence(text)


def _places_by_line(
    position: Position,
) -> list[tuple[int, dict[Group, int], list[tuple[Group, int]]]]:
    """For each symbol and direction: each line's set of crossing lines, and those lines' cells."""
    graph = position.graph
    rows, columns = (
        [(line, cells) for line, cells in graph.groups.items() if (line.kind, line.copies) == kind]
        for kind in (("row", 1), ("column", 1))
    )
    found = []
    for symbol in graph.symbols:
        places = graph.places(position.open, symbol)
        for lines, crossing in ((rows, columns), (columns, rows)):
            hits = {
                line: bit_set(n for n, (_, across) in enumerate(crossing) if own & across)
                for line, cells in lines
                if (own := places & cells)
            }
            found.append((symbol, hits, crossing))
    return found
