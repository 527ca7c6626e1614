"""What every technique yields, and what it has to hand when it explains itself."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from gridglance.solver.deduce.bits import lowest
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.model.hint import Link
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import Wording, sentence

CELLS_A_SENTENCE = 6
CLAUSES_A_SENTENCE = 2
"""A sentence that rules candidates out stops at these, and another follows."""


class Line(NamedTuple):
    """A sentence or two that stay together in one step, and the candidates to draw for them."""

    text: str
    candidates: int = 0
    removes: int = 0
    supposes: int = 0
    evidence: int = 0
    """Candidates that are filled in."""
    links: tuple[Link, ...] = ()
    starts_step: bool = False
    shaded: tuple[frozenset[int], ...] = ()
    working: str = ""


@dataclass(eq=False)
class Deduction(ABC):
    premises: int
    """The candidates that it takes to be false."""
    is_trial: ClassVar[bool] = False
    """Trial and error counts as harder than any technique, however short."""

    @property
    @abstractmethod
    def technique(self) -> str: ...

    @property
    @abstractmethod
    def effort(self) -> float:
        """How hard it is to spot and follow, where a hidden single is 1."""

    @property
    def hardness(self) -> tuple[bool, float]:
        """Puts deductions in order, from the easiest."""
        return self.is_trial, self.effort

    @abstractmethod
    def groups(self, scene: Scene) -> Sequence[Group]:
        """Where to look for it."""

    @abstractmethod
    def outline(self, scene: Scene) -> str:
        """The reasoning in brief, naming no symbol."""

    @abstractmethod
    def explain(self, scene: Scene) -> Iterable[Line]: ...

    def pointer(self, scene: Scene) -> str:
        """`groups` in words that name no cell."""
        groups = self.groups(scene)
        return scene.words.area(groups) if groups else "the whole board"


@dataclass(eq=False)
class Elimination(Deduction):
    """It rules candidates out. Its lines remove at least the scene's `needed`."""

    removes: int
    """May hold some that are gone already, so that it can stand in for what removed them."""

    def in_brief(self, scene: Scene) -> Iterable[Line]:
        """As one of a what-if's many consequences."""
        return scene.ruled_out(f"By {self.technique} in {scene.words.groups(self.groups(scene))},")


@dataclass(eq=False)
class Placement(Deduction):
    """It fills a cell."""

    candidate: int

    def marked(self, scene: Scene) -> Iterable[int]:
        """Cells to point to without giving the symbol away, besides those that its lines draw."""
        return ()


Finder = Callable[[Position], Iterable[Elimination]]
PlacementFinder = Callable[[Position], Iterable[Placement]]


@dataclass(frozen=True)
class Scene:
    """What the player knows on reaching a deduction, and phrases for sets of candidates."""

    words: Wording
    position: Position
    noted: int = 0
    """The candidates that the player's own notes or crosses rule out."""
    needed: int = 0
    """The removals to tell."""

    def cells(self, candidates: int, conjunction: str = "and") -> str:
        return self.words.cells(self.position.graph.cells_in(candidates), conjunction)

    def symbol(self, candidates: int) -> int:
        return self.position.graph.symbol(lowest(candidates))

    def value(self, candidates: int) -> str:
        """Such as "5", "5 or 7" or "an apple"."""
        return self.words.any_of(self.position.graph.symbols_in(candidates))

    def holds(self, candidates: int) -> str:
        """Such as "r1c2 is 5", "r1c2 or r1c3 is 5" or "one of r1c1, r1c2 and r1c3 is 5"."""
        if len(self.position.graph.cells_in(candidates)) > 2:
            return f"one of {self.cells(candidates)} is {self.value(candidates)}"
        return f"{self.cells(candidates, 'or')} is {self.value(candidates)}"

    def lacks(self, candidates: int) -> str:
        """Such as "r1c2 is not 5" or "r1c2 and r1c3 are not 5"."""
        verb = "are" if candidates.bit_count() > 1 else "is"
        return f"{self.cells(candidates)} {verb} not {self.value(candidates)}"

    def link(self, start: int, end: int, *, strong: bool) -> Link:
        return Link(self.position.graph.spelt(start), self.position.graph.spelt(end), strong)

    def verdict(self, candidate: int, lead: str = "So") -> str:
        graph, words = self.position.graph, self.words
        return (
            f"{lead} {words.cell(graph.cell(candidate))} is {words.some(graph.symbol(candidate))}."
        )

    def ruled_out(self, lead: str = "So") -> Iterator[Line]:
        """Such as "So r1c2 and r1c3 cannot be 4, and r1c5 cannot be 4 or 7."."""
        graph = self.position.graph
        alike: dict[str, list[int]] = {}
        for cell in graph.cells_in(self.needed):
            own = self.needed & graph.at(1 << cell)
            alike.setdefault(self.value(own), []).append(own)
        parts = [
            sum(cells[first : first + CELLS_A_SENTENCE])
            for cells in alike.values()
            for first in range(0, len(cells), CELLS_A_SENTENCE)
        ]
        for first in range(0, len(parts), CLAUSES_A_SENTENCE):
            told = parts[first : first + CLAUSES_A_SENTENCE]
            clauses = (f"{self.cells(part)} cannot be {self.value(part)}" for part in told)
            if graph.rules.leaves_blanks:
                clauses = (f"cross out {self.cells(part)}" for part in [sum(told)])
            text = f"{'Also,' if first else lead} {', and '.join(clauses)}"
            yield Line(sentence(text), removes=sum(told))
