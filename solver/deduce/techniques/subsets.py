"""Pairs, triples and quads, in groups that hold each symbol once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gridglance.solver.deduce.bits import bit_set, members, narrow_choices
from gridglance.solver.deduce.candidates import Position, options_of
from gridglance.solver.deduce.deduction import Elimination, Line, Scene
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import number, sentence

_NAMES = {2: "pair", 3: "triple", 4: "quad"}
NAKED_EFFORTS = {2: 4.0, 3: 6.0, 4: 10.0}
HIDDEN_EFFORTS = {2: 4.5, 3: 7.5, 4: 13.0}


def find_subsets(position: Position, size: int) -> Iterator[Elimination]:
    graph, options = position.graph, position.measure(options_of)
    places = {symbol: graph.places(position.open, symbol) for symbol in graph.symbols}
    for group in position.rules.groups:
        empty = position.empty & graph.groups[group]
        # In a fuller group, a smaller subset of the other kind says the same.
        if group.copies > 1 or empty.bit_count() < 2 * size:
            continue
        for cells, held in narrow_choices({c: options[c] for c in members(empty)}, size, size):
            inside = bit_set(cells)
            removes = graph.of_each(members(held), empty & ~inside)
            if removes & position.open:
                pattern = graph.of_each(members(held), inside)
                yield NakedSubset(graph.at(inside) & ~pattern, removes, group, size, pattern)
        own = {symbol: cells & empty for symbol, cells in places.items()}
        for symbols, inside in narrow_choices(own, size, size):
            pattern = graph.of_each(symbols, inside)
            removes = graph.at(inside) & ~pattern
            if removes & position.open:
                premises = graph.of_each(symbols, empty & ~inside)
                yield HiddenSubset(premises, removes, group, size, pattern)


@dataclass(eq=False)
class _Subset(Elimination):
    group: Group
    size: int
    pattern: int

    def groups(self, scene: Scene) -> Sequence[Group]:
        return [self.group]


class NakedSubset(_Subset):
    """Some cells of a group have only as many symbols between them as there are cells."""

    @property
    def technique(self) -> str:
        return f"naked {_NAMES[self.size]}"

    @property
    def effort(self) -> float:
        return NAKED_EFFORTS[self.size]

    def outline(self, scene: Scene) -> str:
        return sentence(
            f"{scene.cells(self.pattern)} have only {number(self.size)} {scene.words.category}s "
            f"between them, which rules those out of the rest of {scene.words.group(self.group)}"
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        text = (
            f"in {scene.words.group(self.group)}, {scene.cells(self.pattern)} "
            f"can only be {scene.value(self.pattern)}"
        )
        yield Line(sentence(text), self.pattern & scene.position.open)
        all_of_them = "both" if self.size == 2 else f"all {number(self.size)}"
        yield from scene.ruled_out(f"They use up {all_of_them}, so")


class HiddenSubset(_Subset):
    """Some symbols have only as many places in a group as there are symbols."""

    @property
    def technique(self) -> str:
        return f"hidden {_NAMES[self.size]}"

    @property
    def effort(self) -> float:
        return HIDDEN_EFFORTS[self.size]

    def outline(self, scene: Scene) -> str:
        return sentence(
            f"in {scene.words.group(self.group)}, {number(self.size)} {scene.words.category}s "
            f"can only go in {scene.cells(self.pattern)}, which leaves no room there for any other"
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        symbols = scene.words.all_of(scene.position.graph.symbols_in(self.pattern))
        text = (
            f"in {scene.words.group(self.group)}, {symbols} "
            f"can only go in {scene.cells(self.pattern)}"
        )
        yield Line(sentence(text), self.pattern & scene.position.open)
        yield from scene.ruled_out("They fill those cells, so")
