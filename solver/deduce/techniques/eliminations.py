"""The classic eliminations, for groups that hold each symbol once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from gridglance.solver.deduce.candidates import Candidate, Elimination, Position, members, ruled_out
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import Wording, listing, number, sentence

_SUBSET_NAMES = {2: "pair", 3: "triple"}


def find_locked_candidates(position: Position) -> Iterator[Elimination]:
    for group, symbol, places in _single_wants(position):
        cells = members(places)
        for other in position.rules.groups_of[cells[0]]:
            mask = position.masks[other]
            elsewhere = position.places[symbol] & mask & ~places
            if other.copies == 1 and elsewhere and not places & ~mask:
                premises = position.settled(group.cells, [symbol])
                removes = [(cell, symbol) for cell in members(elsewhere)]
                yield LockedCandidates(premises, cells, removes, group, other, symbol)


def find_pairs(position: Position) -> Iterator[Elimination]:
    return _find_subsets(position, 2)


def find_triples(position: Position) -> Iterator[Elimination]:
    return _find_subsets(position, 3)


def find_x_wings(position: Position) -> Iterator[Elimination]:
    two_places: dict[tuple[int, str], list[tuple[Group, int]]] = {}
    for group, symbol, places in _single_wants(position):
        if places.bit_count() == 2 and group.kind in ("row", "column"):
            two_places.setdefault((symbol, group.kind), []).append((group, places))
    for (symbol, kind), found in two_places.items():
        across = "column" if kind == "row" else "row"
        for (first, first_places), (second, second_places) in combinations(found, 2):
            corners = first_places | second_places
            crossing = [
                g for g, mask in position.masks.items() if g.kind == across and mask & corners
            ]
            if len(crossing) == 2:
                rest = [cell for g in crossing for cell in g.cells if not corners >> cell & 1]
                if removes := position.open(rest, [symbol]):
                    premises = position.settled(first.cells + second.cells, [symbol])
                    yield XWing(
                        premises, members(corners), removes, (first, second), crossing, symbol
                    )


def find_xy_wings(position: Position) -> Iterator[Elimination]:
    options = {cell: set(position.options(cell)) for cell in members(position.empty)}
    sight = {cell: _in_sight(position, cell) for cell in options if len(options[cell]) == 2}
    for pivot, seen in sight.items():
        wings = [c for c in sight if seen >> c & 1 and len(options[c] & options[pivot]) == 1]
        for first, second in combinations(wings, 2):
            if options[first] ^ options[second] == options[pivot]:
                (symbol,) = options[first] & options[second]
                if removes := position.open(members(sight[first] & sight[second]), [symbol]):
                    cells = (pivot, first, second)
                    links = (min(options[first] - {symbol}), min(options[second] - {symbol}))
                    yield XYWing(
                        position.settled(cells, position.symbols), cells, removes, links, symbol
                    )


@dataclass(frozen=True, eq=False)
class LockedCandidates(Elimination):
    """All of one group's places for a symbol lie in a second group."""

    group: Group
    other: Group
    symbol: int
    effort = 3.0

    @property
    def technique(self) -> str:
        return "locked candidates"

    def explain(self, words: Wording, needed: Sequence[Candidate]) -> str:
        return sentence(
            f"in {words.group(self.group)}, {words.name(self.symbol)} can only go in "
            f"{words.cells(self.cells, 'or')}. That uses up the {words.name(self.symbol)} of "
            f"{words.group(self.other)}, so {ruled_out(words, needed)}"
        )

    def outline(self, words: Wording) -> str:
        return sentence(
            f"in {words.group(self.group)}, one {words.category} can only go in "
            f"{words.cells(self.cells, 'or')}, "
            f"which rules it out of the rest of {words.group(self.other)}"
        )


@dataclass(frozen=True, eq=False)
class NakedSubset(Elimination):
    """Some cells of a group have only as many symbols between them as there are cells."""

    group: Group
    symbols: Sequence[int]
    effort = 4.0

    @property
    def technique(self) -> str:
        return f"naked {_SUBSET_NAMES[len(self.cells)]}"

    def explain(self, words: Wording, needed: Sequence[Candidate]) -> str:
        return sentence(
            f"in {words.group(self.group)}, {words.cells(self.cells)} can only be "
            f"{words.any_of(self.symbols)}. They use up "
            f"{'both' if len(self.cells) == 2 else 'all three'}, so {ruled_out(words, needed)}"
        )

    def outline(self, words: Wording) -> str:
        return sentence(
            f"{words.cells(self.cells)} have only {number(len(self.cells))} "
            f"{words.category}s between them, which rules those out of the rest of "
            f"{words.group(self.group)}"
        )


@dataclass(frozen=True, eq=False)
class HiddenSubset(Elimination):
    """Some symbols have only as many places in a group as there are symbols."""

    group: Group
    symbols: Sequence[int]
    effort = 4.5

    @property
    def technique(self) -> str:
        return f"hidden {_SUBSET_NAMES[len(self.cells)]}"

    def explain(self, words: Wording, needed: Sequence[Candidate]) -> str:
        return sentence(
            f"in {words.group(self.group)}, {words.all_of(self.symbols)} can only go in "
            f"{words.cells(self.cells)}. They fill those cells, so {ruled_out(words, needed)}"
        )

    def outline(self, words: Wording) -> str:
        return sentence(
            f"in {words.group(self.group)}, {number(len(self.cells))} {words.category}s "
            f"can only go in {words.cells(self.cells)}, "
            "which leaves no room there for any other"
        )


@dataclass(frozen=True, eq=False)
class XWing(Elimination):
    """Two parallel lines have their places for a symbol in the same two crossing lines."""

    lines: Sequence[Group]
    crossing: Sequence[Group]
    symbol: int
    effort = 7.0

    @property
    def technique(self) -> str:
        return "X-wing"

    def explain(self, words: Wording, needed: Sequence[Candidate]) -> str:
        name = words.name(self.symbol)
        return sentence(
            f"in {_plural(self.lines)}, {name} can only go in {_plural(self.crossing)}. "
            f"That uses up the {name} of both {self.crossing[0].kind}s, "
            f"so {ruled_out(words, needed)}"
        )

    def outline(self, words: Wording) -> str:
        return sentence(
            f"in {_plural(self.lines)}, one {words.category} can only go in "
            f"{_plural(self.crossing)}, which rules it out of the rest of those "
            f"{self.crossing[0].kind}s"
        )


@dataclass(frozen=True, eq=False)
class XYWing(Elimination):
    """Either symbol of a pivot cell forces the same symbol into one of two wing cells."""

    links: tuple[int, int]
    """The symbol that each wing shares with the pivot."""
    symbol: int
    effort = 8.0

    @property
    def technique(self) -> str:
        return "XY-wing"

    def explain(self, words: Wording, needed: Sequence[Candidate]) -> str:
        pivot, first, second = (words.cells([cell]) for cell in self.cells)
        one, other, shared = map(words.name, (*self.links, self.symbol))
        return sentence(
            f"{pivot} can only be {one} or {other}. If it is {one}, {first} must be {shared}; "
            f"if it is {other}, {second} must be {shared}. Either way, {ruled_out(words, needed)}"
        )

    def outline(self, words: Wording) -> str:
        return sentence(
            f"whichever of its two {words.category}s {words.cells(self.cells[:1])} takes, "
            f"it forces the same {words.category} into {words.cells(self.cells[1:], 'or')}, "
            "which rules that one out of every cell that sees both"
        )


def _single_wants(position: Position) -> Iterator[tuple[Group, int, int]]:
    for group, symbol, _, places in position.wants():
        if group.copies == 1:
            yield group, symbol, places


def _find_subsets(position: Position, size: int) -> Iterator[Elimination]:
    for group, mask in position.masks.items():
        empty = position.empty_cells(group)
        if group.copies > 1 or len(empty) <= size + 1:
            continue
        options = {cell: position.options(cell) for cell in empty}
        for cells, symbols in _tight_subsets(options, size):
            if removes := position.open((cell for cell in empty if cell not in cells), symbols):
                premises = position.settled(cells, position.symbols)
                yield NakedSubset(premises, cells, removes, group, symbols)
        places = {symbol: members(position.places[symbol] & mask) for symbol in position.symbols}
        for symbols, cells in _tight_subsets(places, size):
            if removes := position.open(cells, [s for s in position.symbols if s not in symbols]):
                premises = position.settled(group.cells, symbols)
                yield HiddenSubset(premises, cells, removes, group, symbols)


def _tight_subsets(
    choices: dict[int, list[int]], size: int
) -> Iterator[tuple[list[int], list[int]]]:
    """Each `size` keys that have only `size` choices between them, with those choices."""
    for keys in combinations((key for key in choices if 1 < len(choices[key]) <= size), size):
        shared = {choice for key in keys for choice in choices[key]}
        if len(shared) == size:
            yield list(keys), sorted(shared)


def _in_sight(position: Position, cell: int) -> int:
    """The cells that can never hold the same symbol as `cell`."""
    seen = 0
    for group in position.rules.groups_of[cell]:
        if group.copies == 1:
            seen |= position.masks[group]
    return seen & ~(1 << cell)


def _plural(lines: Sequence[Group]) -> str:
    return f"{lines[0].kind}s {listing(str(line.number) for line in lines)}"
