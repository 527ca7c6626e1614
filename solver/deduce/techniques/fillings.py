"""What follows from the few ways left to fill a group that holds its symbols more than once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridglance.solver.deduce.candidates import (
    Candidate,
    Elimination,
    Placement,
    Position,
    cell_set,
    members,
)
from gridglance.solver.deduce.techniques.singles import conclusion
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import Wording, listing, number, sentence
from gridglance.solver.search.patterns import patterns_of

MOST_WAYS_LISTED = 3
"""A hint spells out this many fillings at most; more are too many to hold in mind."""


@dataclass(frozen=True)
class Fillings:
    """Every way to fill the empty `cells` of a group with their candidates."""

    group: Group
    cells: Sequence[int]
    ways: Sequence[tuple[int, ...]]

    def symbols_at(self, cell: int) -> set[int]:
        index = self.cells.index(cell)
        return {way[index] for way in self.ways}

    def explain(self, words: Wording) -> str:
        lacking = self.ways[0]
        needs = listing(
            words.some(symbol, lacking.count(symbol)) for symbol in sorted(set(lacking))
        )
        ways = "; or ".join(", ".join(map(words.name, way)) for way in self.ways)
        return sentence(
            f"{words.group(self.group)} still needs {needs}. Given the {words.category} around "
            f"them, {words.within(self.group, self.cells)} can take "
            f"those in only {self.count()}"
            + (f": {ways}" if len(self.ways) <= MOST_WAYS_LISTED else "")
        )

    def count(self) -> str:
        return f"{number(len(self.ways))} way{'s' * (len(self.ways) > 1)}"


def find_forced_cells(position: Position) -> Iterator[Placement]:
    for fillings in _fillings(position):
        for cell in fillings.cells:
            symbols = fillings.symbols_at(cell)
            if len(symbols) == 1 and len(fillings.ways) <= MOST_WAYS_LISTED:
                premises = position.settled(fillings.cells, sorted(set(fillings.ways[0])))
                yield ForcedCell(premises, fillings.group, cell, symbols.pop(), fillings)


def find_listed_misfits(position: Position) -> Iterator[Elimination]:
    return (step for step in find_misfits(position) if len(step.fillings.ways) <= MOST_WAYS_LISTED)


def find_misfits(position: Position) -> Iterator[Misfit]:
    for fillings in sorted(_fillings(position), key=lambda fillings: len(fillings.ways)):
        removes = [
            (cell, symbol)
            for cell in fillings.cells
            for symbol in sorted({*position.options(cell)} - fillings.symbols_at(cell))
        ]
        if removes:
            premises = position.settled(fillings.cells, sorted(set(fillings.ways[0])))
            yield Misfit(premises, fillings.cells, removes, fillings)


@dataclass(frozen=True, eq=False)
class ForcedCell(Placement):
    """Every filling has the same symbol in a cell."""

    fillings: Fillings
    effort = 3.5

    @property
    def technique(self) -> str:
        return "line patterns"

    def explain(self, position: Position, words: Wording) -> str:
        ways = len(self.fillings.ways)
        if ways == 1:
            return f"{self.fillings.explain(words)} {conclusion(words, self)}"
        return (
            f"{self.fillings.explain(words)} {'Either way' if ways == 2 else 'In each'}, "
            f"{words.cell(self.cell)} is {words.some(self.symbol)}."
        )

    def outline(self, words: Wording) -> str:
        start = f"{words.group(self.group)} can be finished in only {self.fillings.count()}"
        if len(self.fillings.ways) == 1:
            return sentence(f"{start}, which settles {words.cell(self.cell)}")
        return sentence(
            f"{start}, and each has the same {words.category} "
            f"in {words.within(self.group, [self.cell])}"
        )


@dataclass(frozen=True, eq=False)
class Misfit(Elimination):
    """No filling has a candidate's symbol in its cell."""

    fillings: Fillings
    effort = 5.0

    @property
    def technique(self) -> str:
        return "line patterns"

    def explain(self, words: Wording, needed: Sequence[Candidate]) -> str:
        spots = (
            f"{words.some(symbol)} in {words.cells([cell])}" for cell, symbol in sorted(needed)
        )
        return f"{self.fillings.explain(words)} No way has {listing(spots, 'or')}."

    def outline(self, words: Wording) -> str:
        return sentence(
            f"{words.group(self.fillings.group)} can be finished in only {self.fillings.count()}, "
            "which narrows what its cells can be"
        )


def _fillings(position: Position) -> Iterator[Fillings]:
    rules = position.rules
    for group in rules.groups:
        empty = [index for index, cell in enumerate(group.cells) if not position.cells[cell]]
        if group.copies == 1 or not empty:
            continue
        patterns = patterns_of(rules, group)
        candidates = cell_set(
            index * rules.symbols + symbol - 1
            for index, cell in enumerate(group.cells)
            for symbol in position.options(cell) or [position.cells[cell]]
        )
        ways = [
            tuple(patterns.fillings[way][index] + 1 for index in empty)
            for way in members(patterns.fitting(candidates))
        ]
        yield Fillings(group, position.empty_cells(group), sorted(ways))
