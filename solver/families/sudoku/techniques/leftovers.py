"""The law of leftovers: where some lines and as many regions differ, they hold the same."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gridglance.solver.deduce.bits import members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Elimination, Line, Scene
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import sentence

MOST_LEFT_OVER = 5
"""Cells on each side."""


def find_leftovers(position: Position) -> Iterator[Elimination]:
    graph = position.graph
    regions = [cells for group, cells in graph.groups.items() if group.kind == "region"]
    for kind in ("row", "column") if regions else ():
        lines = [group for group in graph.groups if group.kind == kind]
        for cut in range(1, len(lines)):
            side = min(lines[:cut], lines[cut:], key=len)
            area = union(graph.groups[line] for line in side)
            mostly = union(sorted(regions, key=lambda own: -(own & area).bit_count())[: len(side)])
            innies, outies = area & ~mostly, mostly & ~area
            if innies.bit_count() > MOST_LEFT_OVER:
                continue
            for own, other in ((innies, outies), (outies, innies)):
                for symbol in graph.symbols:
                    premises, removes = graph.of(symbol, own), graph.of(symbol, other)
                    if not premises & position.possible and removes & position.open:
                        yield Leftovers(premises, removes, side, innies, outies)


@dataclass(eq=False)
class Leftovers(Elimination):
    lines: Sequence[Group]
    innies: int
    outies: int
    technique = "law of leftovers"

    @property
    def effort(self) -> float:
        return 6.0 + self.innies.bit_count()

    def groups(self, scene: Scene) -> Sequence[Group]:
        return self.lines

    def outline(self, scene: Scene) -> str:
        innies, outies = (scene.words.cells(members(own)) for own in (self.innies, self.outies))
        regions = "as many whole regions" if self.lines[1:] else "a whole region"
        return sentence(
            f"swap {innies} for {outies}, and {scene.words.groups(self.lines)} would be "
            f"{regions}. So both lots of cells hold the same {scene.words.category}s"
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        position = scene.position
        here = position.graph.at(self.innies | self.outies)
        yield Line(self.outline(scene), here & position.open, evidence=here & position.true)
        value = scene.value(self.premises)
        yield from scene.ruled_out(f"{scene.cells(self.premises)} cannot hold {value}, so")
