"""The constraint of one cage, and the ways to fill it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import prod
from operator import or_

from gridglance.solver.model.constraints import Constraint, Options, Phrases, Sum
from gridglance.solver.model.rules import lines

Way = tuple[int, ...]
"""A number for each cell of a cage."""
Rivals = tuple[tuple[int, ...], ...]
"""For each place in a cage, the earlier places in its row or column."""

MOST_WAYS = 4000
"""Ways, counted as if lines allowed any repeat, above which a list costs more than it saves."""
KEPT_TABLES = 1024

_lines = cache(lines)


@dataclass(frozen=True)
class Arithmetic(Constraint):
    """The cells' numbers make `target` by one of `ops`, and differ within each line."""

    target: int
    ops: str
    size: int
    label: str
    """As the cage shows it."""

    @cached_property
    def rivals(self) -> Rivals:
        spots = [divmod(cell, self.size) for cell in self.cells]
        return tuple(
            tuple(n for n, other in enumerate(spots[:place]) if row == other[0] or col == other[1])
            for place, (row, col) in enumerate(spots)
        )

    @property
    def anything(self) -> Options:
        return ((2 << self.size) - 2,) * len(self.cells)

    @cached_property
    def _parts(self) -> list[_Table | _Tally]:
        return [_part(op, self.target, self.size, self.rivals) for op in self.ops]

    def narrow(self, options: Options) -> Options | None:
        kept = None
        for part in self._parts:
            if own := part.narrow(options):
                kept = tuple(map(or_, kept, own)) if kept else own
        return kept

    def claims(self, options: Options) -> Iterator[tuple[tuple[int, ...], int]]:
        part, *others = self._parts
        if isinstance(part, _Table) and not others:
            fitting = part.fitting(options)
            for rest, lacking in self._lines:
                if lost := sum([option for option, ways in lacking if not ways & fitting]):
                    yield rest, lost

    @cached_property
    def _lines(self) -> list[tuple[tuple[int, ...], list[tuple[int, int]]]]:
        """For each line with several of its cells: the rest of it, and `_Table.lacking`."""
        (table,), found = self._parts, []
        assert isinstance(table, _Table)
        for line in _lines(self.size):
            places = [place for place, cell in enumerate(self.cells) if cell in line.cells]
            if len(places) > 1:
                rest = tuple(cell for cell in line.cells if cell not in self.cells)
                found.append((rest, table.lacking(places)))
        return found

    def as_sum(self) -> Sum | None:
        return Sum(self.cells, self.target, self.size, False) if self.ops == "+" else None

    def ways(self, options: Options) -> list[Way]:
        """Every way to fill it from the cells' options; none where there are too many to list."""
        numbers = _numbers(options)
        if any(_are_too_many(op, self.target, numbers) for op in self.ops):
            return []
        found = (way for op in self.ops for way in _all_ways(op, self.target, self.rivals, numbers))
        return list(dict.fromkeys(found))

    def breakers(self, board: Sequence[int]) -> list[int]:
        options = tuple(
            1 << board[cell] if board[cell] else self.anything[0] for cell in self.cells
        )
        filled = [cell for cell in self.cells if board[cell]]
        return filled if filled and not self.narrow(options) else []

    def why(self, board: Sequence[int], cell: int, words: Phrases) -> str:
        return f"its cage could not make {self.label}"


def makes(op: str, numbers: Sequence[int]) -> int | None:
    """None for a division that leaves a remainder."""
    if op in "+*":
        return sum(numbers) if op == "+" else prod(numbers)
    *rest, largest = sorted(numbers)
    return largest - sum(rest) if op == "-" else _taken("*", largest, prod(rest))


def _numbers(options: Options) -> list[list[int]]:
    return [[n for n in range(1, own.bit_length()) if own >> n & 1] for own in options]


def _are_too_many(op: str, target: int, numbers: Sequence[Sequence[int]]) -> bool:
    if op in "-/" or prod(map(len, numbers)) <= MOST_WAYS:
        return False
    return _makeable(op, target, numbers)[0][target] > MOST_WAYS


def _all_ways(op: str, target: int, rivals: Rivals, numbers: Sequence[Sequence[int]]) -> list[Way]:
    if op in "+*":
        return _ways(op, target, rivals, numbers)
    # Each cell takes its turn as the largest, which is the target with all the others put back.
    found: dict[Way, None] = {}
    inverse = "+" if op == "-" else "*"
    for place, own in enumerate(numbers):
        for largest in own:
            rest = _taken(inverse, largest, target) if target or op == "-" else None
            if rest:
                total = largest + rest if op == "-" else largest * rest
                pinned = [*numbers[:place], [largest], *numbers[place + 1 :]]
                found.update(dict.fromkeys(_ways(inverse, total, rivals, pinned)))
    return list(found)


def _taken(op: str, whole: int, number: int) -> int | None:
    """What is left to make of a sum or a product once `number` is in it."""
    if op == "+":
        return whole - number if whole >= number else None
    return None if whole % number else whole // number


def _makeable(op: str, target: int, numbers: Sequence[Sequence[int]]) -> list[Counter[int]]:
    """For each place: what the cells from there on can make towards `target`, and how often."""
    counts = [Counter([0 if op == "+" else 1])]
    for own in reversed(numbers):
        wider: Counter[int] = Counter()
        for made, count in counts[-1].items():
            for number in own:
                more = made + number if op == "+" else made * number
                if more <= target and (op == "+" or not target % more):
                    wider[more] += count
        counts.append(wider)
    return counts[::-1]


def _ways(op: str, target: int, rivals: Rivals, numbers: Sequence[Sequence[int]]) -> list[Way]:
    makeable = _makeable(op, target, numbers)
    starts: dict[int, list[Way]] = {target: [()]}
    for own, earlier, rest in zip(numbers, rivals, makeable[1:], strict=True):
        longer: dict[int, list[Way]] = {}
        for wanted, begun in starts.items():
            for number in own:
                if (left := _taken(op, wanted, number)) is not None and left in rest:
                    fitting = begun
                    for place in earlier:
                        fitting = [way for way in fitting if way[place] != number]
                    longer.setdefault(left, []).extend([(*way, number) for way in fitting])
        starts = longer
    return [way for done in starts.values() for way in done]


class _Table:
    """Every way, listed. A set of ways is an integer with one bit for each."""

    def __init__(self, found: list[Way], length: int) -> None:
        self._using: list[list[tuple[int, int]]] = [[] for _ in range(length)]
        for using, column in zip(self._using, map(bytes, zip(*found, strict=True)), strict=False):
            for number in set(column):
                digits = b"0" * number + b"1" + b"0" * (255 - number)
                using.append((1 << number, int(column.translate(digits), 2)))
        self._within: list[dict[int, int]] = [{} for _ in range(length)]

    def lacking(self, places: Sequence[int]) -> list[tuple[int, int]]:
        """Each number's option, with the ways that have it in none of `places`."""
        having: dict[int, int] = {}
        for place in places:
            for option, some in self._using[place]:
                having[option] = having.get(option, 0) | some
        return [(option, ~some) for option, some in having.items()]

    def fitting(self, options: Options) -> int:
        fitting = -1
        for own, within, using in zip(options, self._within, self._using, strict=True):
            if own not in within:
                within[own] = sum(some for option, some in using if own & option)
            fitting &= within[own]
        return fitting

    def narrow(self, options: Options) -> Options | None:
        if not (fitting := self.fitting(options)):
            return None
        return tuple(
            [sum([option for option, some in using if some & fitting]) for using in self._using]
        )


@dataclass(frozen=True)
class _Tally:
    """For a sum or a product with too many ways. It leaves repeats in a line to the lines."""

    op: str
    target: int

    def narrow(self, options: Options) -> Options | None:
        numbers = _numbers(options)
        makeable = _makeable(self.op, self.target, numbers)
        if self.target not in makeable[0]:
            return None
        wanted, kept = {self.target}, []
        for own, rest in zip(numbers, makeable[1:], strict=True):
            steps = [(n, _taken(self.op, whole, n)) for n in own for whole in wanted]
            kept.append(sum({1 << n for n, left in steps if left in rest}))
            wanted = {left for _, left in steps if left is not None and left in rest}
        return tuple(kept)


@lru_cache(KEPT_TABLES)
def _part(op: str, target: int, size: int, rivals: Rivals) -> _Table | _Tally:
    numbers = [range(1, size + 1)] * len(rivals)
    if _are_too_many(op, target, numbers):
        return _Tally(op, target)
    return _Table(_all_ways(op, target, rivals, numbers), len(rivals))
