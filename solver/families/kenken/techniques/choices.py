"""The ways that are left to fill a cage, and how to speak of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from gridglance.solver.deduce.bits import bit_set, members, union
from gridglance.solver.deduce.candidates import Position, options_of
from gridglance.solver.deduce.deduction import Line, Scene
from gridglance.solver.families.kenken.arithmetic import Arithmetic, Way, makes
from gridglance.solver.model.constraints import Options
from gridglance.solver.model.markings import OPERATORS
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import Wording, listing, number

MOST_LISTED = 6
"""Combinations that a step spells out."""
KEPT_CHOICES = 4096


class Choices:
    """A cage with the options of its cells. Sets of candidates are numbered as a Position's."""

    def __init__(self, cage: Arithmetic, options: Options) -> None:
        self.cage, self.options = cage, options
        self.group = Group("cage", 0, cage.cells)
        self.everything = self._candidates(cage.anything)
        self.kept = self._candidates(cage.narrow(options) or ())
        """The candidates that some way uses."""
        useful = self._candidates(cage.narrow(cage.anything) or ())
        self.premises = useful & ~self._candidates(options)
        self._shares: dict[Group, dict[int, int]] = {}

    @cached_property
    def ways(self) -> Sequence[Way]:
        """None at all where there are too many to list."""
        return self.cage.ways(self.options)

    @cached_property
    def combinations(self) -> list[Way]:
        """The ways, whichever cell takes which number."""
        return sorted({tuple(sorted(way)) for way in self.ways})

    @cached_property
    def lines(self) -> list[int]:
        """Where in the rules' groups its rows and columns are."""
        size, cells = self.cage.size, self.cage.cells
        return sorted({cell // size for cell in cells} | {size + cell % size for cell in cells})

    def shares(self, line: Group) -> dict[int, int]:
        """Each set of numbers that it can put in `line`, with the candidates of those ways."""
        if line not in self._shares:
            places = [place for place, cell in enumerate(self.cage.cells) if cell in line.cells]
            shares = self._shares[line] = {}
            for way, used in zip(self.ways, self._used, strict=True):
                share = sum([1 << way[place] for place in places])
                shares[share] = shares.get(share, 0) | used
        return self._shares[line]

    def name(self, words: Wording) -> str:
        return f"the {self.cage.label} cage at {words.cells(self.cage.cells[:1])}"

    def listed(self, scene: Scene, opening: str) -> Line:
        """`opening`, and what the combinations are."""
        formulas = [self.formula(own) for own in self.combinations[: MOST_LISTED + 1]]
        source = " with the numbers that still fit its cells" if self.premises else ""
        if not formulas:
            text, formulas = f"{opening} can be made in many ways", []
        elif len(formulas) > MOST_LISTED:
            count = number(len(self.combinations))
            text, formulas = f"{opening} has {count} combinations{source}", []
        else:
            text = f"{opening} can only be {listing(formulas, 'or')}{source}"
        return Line(
            f"{text[0].upper()}{text[1:]}.",
            self.kept & scene.position.open,
            evidence=self.everything & scene.position.true,
            shaded=(frozenset(self.cage.cells),),
            working=f"{self.cage.target} = {listing(formulas, 'or')}" if formulas else "",
        )

    def formula(self, numbers: Iterable[int]) -> str:
        """Such as "1+2+4". Minus and division start from the largest."""
        ordered, cage = sorted(numbers), self.cage
        op = next(op for op in cage.ops if makes(op, ordered) == cage.target)
        return OPERATORS[op].join(map(str, ordered[:: -1 if op in "-/" else 1]))

    @cached_property
    def _used(self) -> list[int]:
        count, cells = self.cage.size**2, self.cage.cells
        return [
            sum([1 << (own - 1) * count + cell for own, cell in zip(way, cells, strict=True)])
            for way in self.ways
        ]

    def _candidates(self, options: Options) -> int:
        count = self.cage.size**2
        return union(
            bit_set((symbol - 1) * count + cell for symbol in members(own))
            for cell, own in zip(self.cage.cells, options, strict=False)
        )


_choices = lru_cache(KEPT_CHOICES)(Choices)


def _options(position: Position) -> dict[int, int]:
    held = {cell: 1 << symbol for cell, symbol in position.graph.spelt(position.true)}
    return position.measure(options_of) | held


def choices_of(cage: Arithmetic, position: Position) -> Choices:
    return _choices(cage, tuple(map(position.measure(_options).__getitem__, cage.cells)))


def open_cages(position: Position) -> list[Choices]:
    """Of each cage that has an empty cell."""
    return [
        choices_of(cage, position)
        for cage in position.rules.constraints
        if isinstance(cage, Arithmetic) and any(position.empty >> cell & 1 for cell in cage.cells)
    ]


def spelt_shares(shares: Iterable[int], words: Wording) -> str:
    """Such as "2 and 6, or 3 and 4"."""
    return listing((words.all_of(members(share)) for share in sorted(shares, key=members)), "or")
