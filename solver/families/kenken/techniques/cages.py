"""What follows from the ways to fill one cage."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from math import log2
from operator import and_

from gridglance.solver.deduce.bits import members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Deduction, Elimination, Line, Placement, Scene
from gridglance.solver.families.kenken.techniques.choices import Choices, open_cages
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import sentence

UNLISTED_COMBINATIONS = 64
"""What a cage counts as, where it has too many ways to list."""


def find_last_cells(position: Position) -> Iterator[Placement]:
    for choices in position.measure(open_cages):
        cage = choices.cage
        empty = [place for place, cell in enumerate(cage.cells) if position.empty >> cell & 1]
        if len(empty) == 1:
            (place,), options = empty, list(choices.options)
            options[place] = cage.anything[place]
            if (kept := cage.narrow(tuple(options))) and kept[place].bit_count() == 1:
                candidate = position.graph.candidate(cage.cells[place], members(kept[place])[0])
                yield LastOfCage(0, candidate, choices)


def find_combinations(position: Position) -> Iterator[Elimination]:
    for choices in position.measure(open_cages):
        if (misfits := choices.everything & ~choices.kept) & position.open:
            graph = position.graph
            unused = misfits & ~graph.of_each(graph.symbols_in(choices.kept))
            if unused & position.open:
                yield Unused(choices.premises, unused, choices)
            if misfits & ~unused & position.open:
                yield Misfit(choices.premises, misfits, choices)


def find_required(position: Position) -> Iterator[Elimination]:
    graph = position.graph
    for choices in position.measure(open_cages):
        for line in map(position.rules.groups.__getitem__, choices.lines if choices.ways else ()):
            for symbol in members(reduce(and_, choices.shares(line))):
                inside = graph.of(symbol, graph.groups[line])
                if (rest := inside & ~choices.everything) & position.open:
                    yield Required(choices.premises, rest, choices, line, inside & choices.kept)


def find_claims(position: Position) -> Iterator[Elimination]:
    graph = position.graph
    for choices in position.measure(open_cages):
        for line in map(position.rules.groups.__getitem__, choices.lines if choices.ways else ()):
            shares = choices.shares(line)
            for symbol in members(union(shares) & ~reduce(and_, shares)):
                inside = graph.of(symbol, graph.groups[line])
                if not (rest := inside & ~choices.everything) & position.possible:
                    kept = union(used for share, used in shares.items() if share >> symbol & 1)
                    if choices.kept & ~kept & position.open:
                        removes, places = choices.everything & ~kept, inside & position.open
                        yield Claim(choices.premises | rest, removes, choices, line, places)


def effort_of_listing(choices: Choices) -> float:
    return 0.5 * log2(len(choices.combinations) or UNLISTED_COMBINATIONS)


class InCage(Deduction):
    choices: Choices

    def groups(self, scene: Scene) -> Sequence[Group]:
        return [self.choices.group]

    def name(self, scene: Scene) -> str:
        return self.choices.name(scene.words)


@dataclass(eq=False)
class LastOfCage(InCage, Placement):
    """Only one number in a cage's last empty cell makes its target."""

    choices: Choices

    @property
    def technique(self) -> str:
        return "rest of a cage" if self.choices.cage.cells[1:] else "cage of one"

    @property
    def effort(self) -> float:
        return 0.9 if self.choices.cage.cells[1:] else 0.4

    def outline(self, scene: Scene) -> str:
        cell = scene.words.cell(scene.position.graph.cell(self.candidate))
        if not self.choices.cage.cells[1:]:
            return sentence(f"{cell} is a cage by itself, so it holds that cage's target")
        return sentence(f"{cell} is the last empty cell of its cage, and must make up the target")

    def explain(self, scene: Scene) -> Iterable[Line]:
        graph, cage = scene.position.graph, self.choices.cage
        filled, working = self.choices.everything & scene.position.true, ""
        text = self.outline(scene)
        if filled:
            numbers = [symbol for _, symbol in graph.spelt(filled | 1 << self.candidate)]
            working = f"{self.choices.formula(numbers)} = {cage.target}"
            text = sentence(f"{self.name(scene)} has one empty cell, and can only be {working}")
        yield Line(text, evidence=filled, shaded=(frozenset(cage.cells),), working=working)
        yield Line(scene.verdict(self.candidate))


@dataclass(eq=False)
class Unused(InCage, Elimination):
    """A number is in no combination."""

    choices: Choices
    technique = "cage combinations"

    @property
    def effort(self) -> float:
        return 1.6 + effort_of_listing(self.choices)

    def outline(self, scene: Scene) -> str:
        return (
            f"List the ways to make the target of the cage at "
            f"{scene.words.cells(self.choices.cage.cells[:1])}, "
            f"and see what they rule out in {scene.cells(scene.needed)}."
        )

    def in_brief(self, scene: Scene) -> Iterable[Line]:
        return scene.ruled_out(f"Then, to make {self.name(scene)},")

    def explain(self, scene: Scene) -> Iterable[Line]:
        listed = self.choices.listed(scene, self.name(scene))
        yield listed
        yield from scene.ruled_out("So" if listed.working else "In all of them,")


class Misfit(Unused):
    """With a number in one cell, the others cannot make up the rest."""

    @property
    def effort(self) -> float:
        return super().effort + 0.2 * len(self.choices.cage.cells)

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield self.choices.listed(scene, self.name(scene))
        others = "other cell" if len(self.choices.cage.cells) == 2 else "other cells"
        yield from scene.ruled_out(f"Its {others} must be able to take the rest, so")


@dataclass(eq=False)
class Required(Unused):
    """Every way puts a number in one line, so the rest of that line loses it."""

    line: Group
    places: int
    technique = "cage in a line"

    @property
    def effort(self) -> float:
        return super().effort + 1.4

    def outline(self, scene: Scene) -> str:
        return (
            f"Every way to fill the cage at {scene.words.cells(self.choices.cage.cells[:1])} "
            f"puts one number in {self.line.name}, which rules it out of the rest of that "
            f"{self.line.kind}."
        )

    def in_brief(self, scene: Scene) -> Iterable[Line]:
        wanted = scene.words.some(scene.symbol(self.removes))
        return scene.ruled_out(f"Then {self.name(scene)} needs {wanted} in {self.line.name}, so")

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield self.choices.listed(scene, self.name(scene))
        wanted = scene.words.some(scene.symbol(self.removes))
        where = f"{self.line.name}, in {scene.cells(self.places, 'or')}"
        yield Line(f"However it is filled, it has {wanted} in {where}.")
        yield from scene.ruled_out()


class Claim(Required):
    """A line's places for a number all lie in one cage, which must then use it there."""

    technique = "line in a cage"

    @property
    def effort(self) -> float:
        return super().effort + 2.0

    def groups(self, scene: Scene) -> Sequence[Group]:
        return [self.line]

    def outline(self, scene: Scene) -> str:
        return (
            f"In {self.line.name}, one number can only go in {scene.cells(self.places, 'or')}, "
            "so the cage there must use it."
        )

    def in_brief(self, scene: Scene) -> Iterable[Line]:
        wanted = scene.words.name(scene.symbol(self.places))
        return scene.ruled_out(
            f"Then {self.name(scene)} holds the {wanted} of {self.line.name}, so"
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        where = f"{scene.value(self.places)} can only go in {scene.cells(self.places, 'or')}"
        yield Line(f"In {self.line.name}, {where}.", self.places)
        yield self.choices.listed(scene, self.name(scene))
        yield from scene.ruled_out("Only the ways that put it there are left, so")
