"""Rules that are neither a group nor a pair.

options  what one cell may still hold, as bits: bit 3 for symbol 3, and bit 0 for staying empty
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

Options = tuple[int, ...]
"""The options of each of a constraint's cells."""


class Phrases(Protocol):
    """As much of `Wording` as a constraint needs to say why it is broken."""

    def some(self, symbol: int, count: int = 1) -> str: ...

    def cell(self, cell: int) -> str: ...


@dataclass(frozen=True)
class Constraint(ABC):
    cells: tuple[int, ...]

    @abstractmethod
    def narrow(self, options: Options) -> Options | None:
        """Only the options that some way of keeping the rule uses; None if there is no way."""

    @abstractmethod
    def breakers(self, board: Sequence[int]) -> list[int]:
        """The filled cells that break the rule as they stand. `board` is every cell's symbol."""

    @abstractmethod
    def why(self, board: Sequence[int], cell: int, words: Phrases) -> str:
        """A clause that says why one of the `breakers` cannot hold its symbol."""

    def claims(self, options: Options) -> Iterable[tuple[tuple[int, ...], int]]:
        """Other cells, with options that they lose because every way uses those in their group.

        The search is right without them, but may be much slower.
        """
        return ()

    def as_sum(self) -> Sum | None:
        """What it says that its cells add up to, if it does."""
        return None

    def objection(
        self, board: Sequence[int], cell: int, symbol: int, words: Phrases
    ) -> tuple[str, list[int]] | None:
        """Why the other cells forbid `symbol` in `cell`, as a clause, and which cells do."""
        trial = [*board[:cell], symbol, *board[cell + 1 :]]
        breakers = self.breakers(trial)
        if cell not in breakers:
            return None
        alike = [other for other in breakers if trial[other] == symbol and other != cell]
        return self.why(trial, cell, words), alike or [c for c in breakers if c != cell]


@dataclass(frozen=True)
class Sum(Constraint):
    """The cells hold symbols from 1 to `symbols` that add up to `total`."""

    total: int
    symbols: int
    distinct: bool = True
    """No symbol repeats, as in a cage."""

    def narrow(self, options: Options) -> Options | None:
        steps, goals = _steps(self.symbols, self.distinct), self._goals()
        # Bit n of `reached` says that the cells so far can make tally n. Go forwards to see which
        # tallies can be made, then backwards to see which of those lead on to the total.
        reached, before = 1, []
        for own in options:
            before.append(reached)
            after = 0
            for bit, shift, lacking in steps:
                if own & bit:
                    after |= (reached & lacking) << shift
            reached = after
        wanted = reached & goals
        if not wanted:
            return None
        narrowed = []
        for own in reversed(options):
            reached, kept, earlier = before.pop(), 0, 0
            for bit, shift, lacking in steps:
                if own & bit and (starts := wanted >> shift & lacking & reached):
                    kept |= bit
                    earlier |= starts
            narrowed.append(kept)
            wanted = earlier
        return tuple(reversed(narrowed))

    def breakers(self, board: Sequence[int]) -> list[int]:
        filled = [cell for cell in self.cells if board[cell]]
        held = [board[cell] for cell in filled]
        if self.distinct and len(set(held)) < len(held):
            return [cell for cell in filled if held.count(board[cell]) > 1]
        anything = (2 << self.symbols) - 2
        options = tuple(1 << board[cell] if board[cell] else anything for cell in self.cells)
        return filled if filled and not self.narrow(options) else []

    def why(self, board: Sequence[int], cell: int, words: Phrases) -> str:
        if self.distinct and sum(board[other] == board[cell] for other in self.cells) > 1:
            return f"its cage already has {words.some(board[cell])}"
        return f"its cage could not add up to {self.total}"

    def as_sum(self) -> Sum:
        return self

    def _goals(self) -> int:
        if not 0 <= self.total <= self.symbols * len(self.cells):
            return 0
        return _sets_by_sum(self.symbols).get(self.total, 0) if self.distinct else 1 << self.total


@cache
def _steps(symbols: int, distinct: bool) -> tuple[tuple[int, int, int], ...]:
    """For each symbol: its option, what it adds to a tally, and the tallies that may take it.

    A tally is the sum so far or, where no symbol may repeat, the set of symbols used, as bits.
    """
    if not distinct:
        return tuple((1 << symbol, symbol, -1) for symbol in range(1, symbols + 1))
    every_set = (1 << (1 << symbols)) - 1
    # The sets that lack symbol n + 1 come in runs of 2**n.
    return tuple((2 << n, 1 << n, every_set // ((1 << (1 << n)) + 1)) for n in range(symbols))


@cache
def _sets_by_sum(symbols: int) -> dict[int, int]:
    """Sum -> a bit for each set of symbols that adds up to it."""
    sets = {0: 1}
    for symbol in range(1, symbols + 1):
        for total, without in list(sets.items()):
            sets[total + symbol] = sets.get(total + symbol, 0) | without << (1 << symbol - 1)
    return sets


@dataclass(frozen=True)
class Count(Constraint):
    """From `least` to `most` of the cells hold `symbol`."""

    symbol: int
    least: int
    most: int
    kind: str
    """Such as "row" or "region"; "run" for cells in a line, and "board" for all of them."""
    number: int = 0

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}" if self.number else f"the {self.kind}"

    def narrow(self, options: Options) -> Options | None:
        bit = 1 << self.symbol
        sure = options.count(bit)
        possible = sum(1 for own in options if own & bit)
        if sure > self.most or possible < self.least:
            return None
        if sure == self.most:
            return tuple(own if own == bit else own & ~bit for own in options)
        if possible == self.least:
            return tuple(own & bit or own for own in options)
        return options

    def breakers(self, board: Sequence[int]) -> list[int]:
        holders = [cell for cell in self.cells if board[cell] == self.symbol]
        return holders if len(holders) > self.most else []

    def why(self, board: Sequence[int], cell: int, words: Phrases) -> str:
        if self.kind == "run":
            return f"that would make {words.some(self.symbol, self.most + 1)} in a line"
        place = "its region" if self.kind == "region" else self.name
        return f"{place} already has {words.some(self.symbol, self.most)}"


@dataclass(frozen=True)
class Same(Constraint):
    """Two cells hold the same symbol."""

    def narrow(self, options: Options) -> Options | None:
        shared = options[0] & options[1]
        return (shared, shared) if shared else None

    def breakers(self, board: Sequence[int]) -> list[int]:
        first, second = (board[cell] for cell in self.cells)
        return list(self.cells) if first and second and first != second else []

    def why(self, board: Sequence[int], cell: int, words: Phrases) -> str:
        other = sum(self.cells) - cell
        return f"there is {words.some(board[other])} across the = sign, in {words.cell(other)}"


@dataclass(frozen=True)
class Unlike(Constraint):
    """Two groups of two symbols, the halves of `cells`, differ somewhere."""

    names: tuple[str, str]
    """Such as "row 2" and "row 5"."""

    @property
    def first(self) -> tuple[int, ...]:
        return self.cells[: len(self.cells) // 2]

    @property
    def second(self) -> tuple[int, ...]:
        return self.cells[len(self.cells) // 2 :]

    def narrow(self, options: Options) -> Options | None:
        half = len(options) // 2
        either = [options[n] | options[half + n] for n in range(half)]
        may_differ = [n for n, own in enumerate(either) if own & own - 1]
        if len(may_differ) != 1:
            return options if may_differ else None
        narrowed, (place,) = list(options), may_differ
        for own, other in (place, half + place), (half + place, place):
            if options[other].bit_count() == 1:
                narrowed[own] &= ~options[other]
        return tuple(narrowed)

    def breakers(self, board: Sequence[int]) -> list[int]:
        pairs = zip(self.first, self.second, strict=True)
        return list(self.cells) if all(board[a] == board[b] != 0 for a, b in pairs) else []

    def why(self, board: Sequence[int], cell: int, words: Phrases) -> str:
        own, other = self.names if cell in self.first else reversed(self.names)
        return f"that would make {own} the same as {other}"
