"""What a hint tells the player."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gridglance.solver.model.errors import GridglanceError

Candidate = tuple[int, int]
"""A cell and a symbol."""
MISTAKE = "mistake"
SEARCH = "search"
"""In place of a technique: an entry is wrong, or no reason is given."""


class Link(NamedTuple):
    """One link of a chain. An end of several candidates stands for "one of these"."""

    start: tuple[Candidate, ...]
    end: tuple[Candidate, ...]
    strong: bool
    """Strong: if `start` is false, `end` is true. Weak: what follows if `start` is true."""


@dataclass(frozen=True)
class Step:
    """One short piece of a hint's reasoning, with all that its picture shows."""

    technique: str
    outline: str
    """The reasoning, naming no symbol."""
    reason: str
    """The whole reasoning."""
    region: frozenset[int] = frozenset()
    """The cells of the groups that it speaks of."""
    cells: frozenset[int] = frozenset()
    """The cells that make the pattern. None of them shows the hint's symbol."""
    evidence: frozenset[int] = frozenset()
    """The filled cells whose symbols it rests on."""
    candidates: tuple[Candidate, ...] = ()
    """The candidates that make the pattern, or that a supposition forces."""
    links: tuple[Link, ...] = ()
    """A chain's links, in order."""
    removes: tuple[Candidate, ...] = ()
    """The candidates that it proves false."""
    places: tuple[Candidate, ...] = ()
    """The candidate that it proves true: the last step's, and no other's."""
    supposes: tuple[Candidate, ...] = ()
    """The candidates that it takes to be true for the sake of argument."""
    joins: tuple[tuple[int, int], ...] = ()
    """The edges, each between two cells, that it proves a path to use."""
    cuts: tuple[tuple[int, int], ...] = ()
    """The edges that it proves a path cannot use."""
    shaded: tuple[frozenset[int], ...] = ()
    """The cells of each cage that it adds up."""
    working: str = ""
    """Its sum written out, such as "45 - (20 + 19) = 6"."""
    parts: tuple[Step, ...] = ()
    """Where it is too long for one picture: the same reasoning in short pieces, in order."""

    def at(self, level: int) -> Step:
        """As much of the step as `level` may show. Below 3, that holds no symbol."""
        if level >= 3:
            return self
        return Step(
            self.technique, self.outline, self.outline, self.region, self.cells, shaded=self.shaded
        )


def joined(parts: Sequence[Step], technique: str, outline: str, reason: str) -> Step:
    """One step that shows all that `parts` do."""
    if len(parts) == 1:
        return parts[0]

    def every(name: str) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(one for part in parts for one in getattr(part, name)))

    return Step(
        technique,
        outline,
        reason,
        region=frozenset(every("region")),
        cells=frozenset(every("cells")),
        evidence=frozenset(every("evidence")),
        candidates=every("candidates"),
        links=every("links"),
        removes=every("removes"),
        places=every("places"),
        supposes=every("supposes"),
        joins=every("joins"),
        cuts=every("cuts"),
        shaded=every("shaded"),
        working=next((part.working for part in parts if part.working), ""),
        parts=tuple(parts),
    )


@dataclass(frozen=True)
class Hint:
    """The way to one placement, told at three levels.

    Level 1 shows `region`; level 2 adds `technique`, `cell`, some evidence and each step's
    outline; level 3 adds `value` and the steps in full.
    """

    technique: str
    """The hardest one used; "mistake" for a wrong entry, and "search" where none applies."""
    reasons: tuple[str, str, str]
    """Where to look, naming no cell; why, naming no symbol; and the whole reasoning."""
    region: frozenset[int]
    """Where the reasoning starts."""
    evidence: frozenset[int]
    """The other cells that justify the step. They may show `value`: see `evidence_at`."""
    cell: int | None
    """None, as `value` is, for a single step that places nothing."""
    value: int | None
    """The symbol that belongs in `cell`; 0 for a wrong entry where the cell must stay empty."""
    steps: tuple[Step, ...] = ()
    """The reasoning in order, the placement last. A hint made without any gets a single one."""

    def __post_init__(self) -> None:
        if not self.steps and self.cell is not None and self.value is not None:
            _, outline, reason = self.reasons
            placed = ((self.cell, self.value),)
            step = Step(self.technique, outline, reason, self.region, self.evidence, places=placed)
            object.__setattr__(self, "steps", (step,))

    def evidence_at(self, level: int) -> frozenset[int]:
        """The cells that `level` may point to. Below 3, none of them shows `value`."""
        if level >= 3:
            return self.evidence
        cells = (step.cells for step in self.steps if level == 2)
        return frozenset[int]().union(*cells) - {self.cell}

    def reason(self, level: int = 3) -> str:
        """From level 2, one line for each step."""
        if level not in (1, 2, 3):
            raise GridglanceError(f"A hint has levels 1, 2 and 3, not {level}.")
        return self.reasons[level - 1]
