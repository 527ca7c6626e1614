"""The seam: all that the rest of Gridglance knows of a kind of puzzle."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.markings import KIND_NAMES, UNMARKED, Markings, misfit
from gridglance.solver.model.play import Play
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.wording import listing

LEVELS = ("easy", "medium", "hard")
"""The levels that every puzzle has."""
EXPERT = "expert"
"""The level that needs more than singles."""
ALL_LEVELS = (*LEVELS, EXPERT)
PLAIN_VARIANT = "classic"


class Variant(NamedTuple):
    """A kind of puzzle within a family, which one kind of marking makes."""

    name: str
    marking: str
    """A field of Markings."""
    how_to_play: str
    new_sizes: tuple[int, ...]
    """The sizes at which a new puzzle can be made."""
    noun: str = ""
    """What it is called, if not by its name and the family's noun."""


@dataclass(frozen=True, eq=False)
class Family:
    name: str
    """Of its folders, and in `--puzzle` and JSON."""
    title: str
    """For a menu or a heading: "Fruit"."""
    how_to_play: str
    """The rules in one line."""
    sizes: tuple[int, ...]
    build: Callable[[int, Markings], Rules] = field(repr=False)
    """Makes the rules, once `rules` has checked what it can."""
    play: Play = field(repr=False)
    default_size: int
    noun: str
    """For the middle of a sentence: "fruit puzzle"."""
    takes: tuple[str, ...] = ()
    """The fields of Markings that its boards may have."""
    variants: tuple[Variant, ...] = ()
    boxes: Mapping[int, tuple[tuple[int, int], ...]] = field(default_factory=dict, repr=False)
    """Size -> the rows and columns that a box may have, the usual shape first."""
    levels: tuple[str, ...] = LEVELS
    typed_sizes: tuple[int, ...] = ()
    """The sizes at which a typed board may be of this family with no `# puzzle:` line."""
    new_sizes: tuple[int, ...] = ()
    """The sizes at which a new puzzle with no variant can be made, if not all."""
    expert_from: int = 4
    """With no variant, a smaller board falls to the easier techniques however few its clues."""

    def rules(self, size: int | None = None, markings: Markings = UNMARKED) -> Rules:
        """The rules of a board. Raises GridglanceError if the size or the markings do not fit."""
        size = self.checked_size(size)
        for kind in markings.kinds:
            if kind not in self.takes:
                raise GridglanceError(f"A {self.noun} has no {self._foreign(kind)}.")
        if fault := misfit(markings, size):
            raise GridglanceError(fault)
        return self.build(size, markings)

    def _foreign(self, kind: str) -> str:
        name = KIND_NAMES.get(kind, kind)
        has_others = name in [KIND_NAMES.get(own, own) for own in self.takes]
        return f"such {name}" if has_others else name

    def plain_rules(self, size: int | None = None) -> Rules:
        """Rules for when only the symbols matter. Where regions are needed, the rows stand in."""
        size = self.checked_size(size)
        needs_regions = "regions" in self.takes and size not in self.boxes
        rows = tuple(cell // size for cell in range(size * size))
        return self.rules(size, Markings(regions=rows) if needs_regions else UNMARKED)

    def checked_size(self, size: int | None) -> int:
        if size is not None and size not in self.sizes:
            sizes = listing(map(str, self.sizes), "or")
            raise GridglanceError(f"A {self.noun} has {sizes} cells a side, not {size}.")
        return int(size or self.default_size)

    @property
    def variant_names(self) -> tuple[str, ...]:
        """What `--variant` takes: "classic" first, or nothing for a family with no variants."""
        names = tuple(variant.name for variant in self.variants)
        return (PLAIN_VARIANT, *names) if names else ()

    def sizes_for_new(self, variants: Collection[str] = ()) -> tuple[int, ...]:
        limits = [variant.new_sizes for variant in self.variants if variant.name in variants]
        limits = limits or [self.new_sizes or self.sizes]
        return tuple(size for size in self.sizes if all(size in limit for limit in limits))

    def levels_at(self, size: int, variants: Collection[str] = ()) -> tuple[str, ...]:
        """The levels at which a new puzzle can be made."""
        has_expert = size >= self.expert_from or bool({*variants} - {PLAIN_VARIANT})
        return tuple(level for level in self.levels if has_expert or level != EXPERT)

    def variants_of(self, rules: Rules) -> tuple[Variant, ...]:
        kinds = rules.markings.kinds
        return tuple(variant for variant in self.variants if variant.marking in kinds)

    def describe(self, rules: Rules) -> str:
        """Such as "9x9 killer Sudoku" or "8x8 fruit puzzle"."""
        variants = self.variants_of(rules)
        noun = next((variant.noun for variant in variants if variant.noun), self.noun)
        names = (variant.name for variant in variants if not variant.noun)
        return " ".join([f"{rules.size}x{rules.size}", *names, noun])

    def explain(self, rules: Rules) -> str:
        """`how_to_play`, with what the board's markings add."""
        return " ".join([self.how_to_play, *(v.how_to_play for v in self.variants_of(rules))])
