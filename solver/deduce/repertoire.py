"""The techniques that hints may use, by how hard they are."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from importlib import import_module

from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Finder, Placement, PlacementFinder


class Grade(IntEnum):
    """A grade is tried only when the easier ones have nothing left."""

    BASIC = 0
    PATTERN = 1
    CHAIN = 2
    LOCKED_SETS = 3
    FORCING = 4
    WHAT_IF = 5
    LONG_WHAT_IF = 6
    DEEP_WHAT_IF = 7


@dataclass(frozen=True)
class Repertoire:
    """A family names a module of its own that has one, called REPERTOIRE."""

    placements: Sequence[PlacementFinder] = ()
    """The first finds what a beginner sees at a glance."""
    eliminations: Mapping[Grade, Sequence[Finder]] = field(default_factory=dict)
    scale: Callable[[Position], float | None] | None = None
    """A puzzle's score on a scale that its players already quote, where there is one."""

    def __add__(self, other: Repertoire) -> Repertoire:
        return Repertoire(
            (*self.placements, *other.placements),
            {
                grade: (*self.eliminations.get(grade, ()), *other.eliminations.get(grade, ()))
                for grade in Grade
            },
            other.scale or self.scale,
        )

    def find_placements(self, position: Position) -> Iterator[Placement]:
        for find in self.placements:
            yield from find(position)


def repertoire_in(module: str | None) -> Repertoire:
    """None stands for the techniques that need no family."""
    repertoire: Repertoire = import_module(module or f"{__package__}.techniques").REPERTOIRE
    return repertoire
