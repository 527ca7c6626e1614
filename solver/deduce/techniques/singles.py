"""Placements that one group or one cell shows at a glance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from gridglance.solver.deduce.candidates import Placement, Position, members
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import Wording, listing, number, sentence


def find_singles(position: Position) -> Iterator[Placement]:
    for group, symbol, lacking, places in position.wants():
        if places.bit_count() == lacking:
            cells = members(places)
            premises = position.settled(group.cells, [symbol])
            kind = LastCell if len(position.empty_cells(group)) == 1 else HiddenSingle
            for cell in cells:
                yield kind(premises, group, cell, symbol, cells)
    for cell in members(position.cells_by_option_count()[1]):
        fullest = min(position.rules.groups_of[cell], key=lambda g: len(position.empty_cells(g)))
        premises = position.settled([cell], position.symbols)
        yield NakedSingle(premises, fullest, cell, position.options(cell)[0])


def find_spacings(position: Position) -> Iterator[Placement]:
    neighbours = position.rules.neighbours
    for group, symbol, lacking, places in position.wants():
        if 1 < lacking < places.bit_count():
            cells = members(places)
            ways = [
                way
                for way in combinations(cells, lacking)
                if not any(second in neighbours[first] for first, second in combinations(way, 2))
            ]
            for cell in cells:
                if all(cell in way for way in ways):
                    premises = position.settled(group.cells, [symbol])
                    yield Spacing(premises, group, cell, symbol, cells, lacking)


@dataclass(frozen=True, eq=False)
class HiddenSingle(Placement):
    """A group has only as many places for a symbol as it lacks."""

    places: Sequence[int]
    effort = 1.0

    @property
    def technique(self) -> str:
        return "hidden single" if self.group.copies == 1 else "counts"

    def explain(self, position: Position, words: Wording) -> str:
        group, lacking = self.group, len(self.places)
        wanted = f"{words.group(group)} still needs {words.some(self.symbol, lacking)}"
        places = words.within(group, self.places)
        if len(position.empty_cells(group)) == lacking:
            reason = f"{wanted}, and only {places} are empty"
        else:
            reason = (
                f"{wanted}, and only {places} can take {'it' if lacking == 1 else 'one'}: "
                f"{_why_not_elsewhere(position, words, group, self.symbol)}"
            )
        return f"{sentence(reason)} {conclusion(words, self)}"

    def outline(self, words: Wording) -> str:
        group, places = words.group(self.group), words.within(self.group, self.places)
        if len(self.places) == 1:
            places = words.cell(self.cell) if self.group.kind == "box" else places
            return sentence(f"{group} still needs a {words.category} that can go only in {places}")
        wanted = f"{number(len(self.places))} of one {words.category}"
        return sentence(f"{group} still needs {wanted}, and only {places} can take it")


@dataclass(frozen=True, eq=False)
class LastCell(HiddenSingle):
    effort = 0.5

    @property
    def technique(self) -> str:
        return "last cell"

    def explain(self, position: Position, words: Wording) -> str:
        group, symbol = words.group(self.group), words.some(self.symbol)
        reason = f"{group} has one empty cell, and lacks only {symbol}"
        return f"{sentence(reason)} {conclusion(words, self)}"

    def outline(self, words: Wording) -> str:
        return sentence(
            f"{words.cell(self.cell)} is the last empty cell of {words.group(self.group)}, "
            f"so it takes the one {words.category} that is missing there"
        )


@dataclass(frozen=True, eq=False)
class NakedSingle(Placement):
    """A cell has one candidate left."""

    effort = 1.5

    @property
    def technique(self) -> str:
        return "naked single" if self.group.copies == 1 else "neighbours and counts"

    def explain(self, position: Position, words: Wording) -> str:
        barred: dict[Group | None, list[int]] = {}
        deduced = []
        for _, symbol in self.premises:
            if (self.cell, symbol) in position.causes:
                deduced.append(symbol)
            else:
                barred.setdefault(next(position.obstacles(self.cell, symbol))[0], []).append(symbol)
        clauses = [
            f"its {group.kind} already has {_holdings(words, group, barred[group])}"
            for group in position.rules.groups_of[self.cell]
            if group in barred
        ]
        if None in barred:
            clauses.append(f"it is next to {listing(map(words.some, barred[None]))}")
        if deduced:
            clauses.append(f"the reasoning above rules out {words.all_of(deduced)}")
        verdict = f"{words.cell(self.cell)} can only be {words.some(self.symbol)}"
        if len(clauses) > 1:
            clauses[-1] = f"and {clauses[-1]}"
        return sentence(f"{verdict}: {', '.join(clauses)}")

    def outline(self, words: Wording) -> str:
        rules = words.rules
        sources = [group.kind for group in rules.groups_of[self.cell]]
        sources += ["neighbours"] * bool(rules.neighbours[self.cell])
        return sentence(
            f"only one {words.category} is left for {words.cell(self.cell)}: "
            f"check each against its {listing(sources)}"
        )


@dataclass(frozen=True, eq=False)
class Spacing(Placement):
    """A group's copies of a symbol cannot all fit in its other places without touching."""

    places: Sequence[int]
    lacking: int
    effort = 2.0

    @property
    def technique(self) -> str:
        return "neighbours"

    def explain(self, position: Position, words: Wording) -> str:
        reason = (
            f"{words.group(self.group)} still needs {words.some(self.symbol, self.lacking)}, "
            f"and only {words.within(self.group, self.places)} can take one"
        )
        if len(position.empty_cells(self.group)) > len(self.places):
            reason += f": {_why_not_elsewhere(position, words, self.group, self.symbol)}"
        return f"{sentence(reason)} {self._crowding(words)} {conclusion(words, self)}"

    def outline(self, words: Wording) -> str:
        reason = (
            f"{words.group(self.group)} still needs {number(self.lacking)} of one "
            f"{words.category}, and only {words.within(self.group, self.places)} can take it"
        )
        return f"{sentence(reason)} {self._crowding(words)}"

    def _crowding(self, words: Wording) -> str:
        others = words.within(self.group, [cell for cell in self.places if cell != self.cell])
        return sentence(
            f"they would touch if {'both' if self.lacking == 2 else 'all'} went in {others}, "
            f"which leaves {words.within(self.group, [self.cell])} for one of them"
        )


def conclusion(words: Wording, step: Placement) -> str:
    return f"So {words.cell(step.cell)} is {words.some(step.symbol)}."


def _holdings(words: Wording, group: Group, symbols: list[int]) -> str:
    if group.copies == 1:
        return words.all_of(symbols)
    return listing(words.some(symbol, group.copies) for symbol in symbols)


def _why_not_elsewhere(position: Position, words: Wording, group: Group, symbol: int) -> str:
    others = position.settled(position.empty_cells(group), [symbol])
    seen = [cell for cell, _ in others if (cell, symbol) not in position.causes]
    obstacles = [next(position.obstacles(cell, symbol))[0] for cell in seen]
    causes = []
    if None in obstacles:
        causes.append(f"next to {words.some(symbol)}")
    if full := [obstacle for obstacle in obstacles if obstacle]:
        kinds = listing(sorted({obstacle.kind for obstacle in full}, reverse=True), "or")
        causes.append(f"in a {kinds} that already has {number(full[0].copies)}")
    if len(seen) < len(others):
        causes.append("ruled out above")
    subject = "its other empty cell is" if len(others) == 1 else "each other empty cell is"
    return f"{subject} {', or '.join(causes)}"
