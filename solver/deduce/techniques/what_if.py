"""Rules a candidate out by trying it and following the singles to a contradiction."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridglance.solver.deduce.candidates import (
    Candidate,
    Elimination,
    Placement,
    Position,
    members,
    ruled_out,
)
from gridglance.solver.deduce.techniques.singles import NakedSingle, find_singles
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import Wording, sentence


@dataclass(frozen=True)
class DeadEnd:
    """A cell with no candidate left, or a group with too few places for a symbol."""

    premises: Sequence[Candidate]
    group: Group | None = None

    def describe(self, words: Wording) -> str:
        cell, symbol = self.premises[0]
        if self.group is None:
            return f"no {words.category} would fit {words.cells([cell])}"
        wanted = words.some(symbol, self.group.copies)
        return f"{words.group(self.group)} would have no room for {wanted}"


@dataclass(frozen=True, eq=False)
class WhatIf(Elimination):
    forced: Sequence[Placement]
    dead_end: DeadEnd

    @property
    def effort(self) -> float:
        return 9.0 + len(self.forced)

    @property
    def technique(self) -> str:
        return "what-if"

    def explain(self, words: Wording, needed: Sequence[Candidate]) -> str:
        cell, symbol = self.removes[0]
        sentences = [f"suppose {words.cells([cell])} were {words.some(symbol)}"]
        if self.forced:
            sentences.append(
                f"That would force {', then '.join(_force(words, step) for step in self.forced)}"
            )
        sentences += [f"Then {self.dead_end.describe(words)}", f"So {ruled_out(words, needed)}"]
        return sentence(". ".join(sentences))

    def outline(self, words: Wording) -> str:
        path = f" through {words.cells(step.cell for step in self.forced)}" if self.forced else ""
        group = self.dead_end.group
        stuck = words.group(group) if group else words.cells([self.dead_end.premises[0][0]])
        return sentence(
            f"try each {words.category} that fits {words.cells(self.cells[:1])}, and follow "
            f"what it forces{path}: one of them leaves {stuck} impossible to fill"
        )


def find_what_ifs(position: Position, longest: int) -> Iterator[Elimination]:
    """What-ifs of at most `longest` forced cells, shortest first."""
    found = (_try(position, candidate, longest) for candidate in _worth_trying(position))
    return iter(sorted(filter(None, found), key=lambda step: len(step.forced)))


def _worth_trying(position: Position) -> list[Candidate]:
    """The candidates whose loss would leave a single."""
    candidates: set[Candidate] = set()
    for cell in members(position.empty):
        if len(options := position.options(cell)) == 2:
            candidates.update((cell, symbol) for symbol in options)
    for _, symbol, lacking, places in position.wants():
        if places.bit_count() == lacking + 1:
            candidates.update((cell, symbol) for cell in members(places))
    return sorted(candidates)


def _try(start: Position, candidate: Candidate, longest: int) -> WhatIf | None:
    position = start.copy()
    cell, symbol = candidate
    supposition = NakedSingle((), position.rules.groups_of[cell][0], cell, symbol)
    position.place(supposition)
    for _ in range(longest + 1):
        if dead_ends := list(_dead_ends(position)):
            dead_end = min(dead_ends, key=lambda end: len(position.proof(end.premises)))
            steps = position.proof(dead_end.premises)
            forced = [s for s in steps if isinstance(s, Placement) and s is not supposition]
            if len(forced) > longest:
                return None
            premises = [*dead_end.premises, *(p for step in forced for p in step.premises)]
            earlier = [premise for premise in premises if premise in start.causes]
            cells = [cell, *(step.cell for step in forced)]
            return WhatIf(earlier, cells, [candidate], forced, dead_end)
        singles = list(find_singles(position))
        if not singles:
            break
        for step in singles:
            if position.allows(step.cell, step.symbol):
                position.place(step)
    return None


def _dead_ends(position: Position) -> Iterator[DeadEnd]:
    for cell in members(position.cells_by_option_count()[0]):
        yield DeadEnd(position.settled([cell], position.symbols))
    for group, symbol, lacking, places in position.wants():
        if places.bit_count() < lacking:
            yield DeadEnd(position.settled(group.cells, [symbol]), group)


def _force(words: Wording, step: Placement) -> str:
    if isinstance(step, NakedSingle):
        because = "all that would fit there"
    else:
        because = f"needed in {words.group(step.group)}"
    return f"{words.some(step.symbol)} in {words.cells([step.cell])} ({because})"
