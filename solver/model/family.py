"""The seam: all that the rest of Gridglance knows of a kind of puzzle."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, Protocol

from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.hint import Hint
from gridglance.solver.model.markings import UNMARKED, Markings, misfit
from gridglance.solver.model.outcome import Outcome, Verdict
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.wording import Wording, listing

LEVELS = ("easy", "medium", "hard")
"""The levels that every puzzle has."""
EXPERT = "expert"
"""The level that needs more than singles."""
ALL_LEVELS = (*LEVELS, EXPERT)
PLAIN_VARIANT = "classic"


class Play(Protocol):
    """How a family's boards are solved and played. Time limits are in seconds."""

    @property
    def moves_pieces(self) -> bool:
        """Whether a move shifts a symbol that is on the board, and an answer is a list of moves."""

    def solve(self, board: Board, time_limit: float) -> Outcome: ...

    def hint(self, board: Board, names: Sequence[str] | None, time_limit: float) -> Hint | None: ...

    def mistakes(self, board: Board, time_limit: float) -> frozenset[int]: ...

    def suspects(self, board: Board, time_limit: float) -> frozenset[int]: ...

    def move(self, board: Board, cell: int, symbol: int, words: Wording) -> Board | Verdict:
        """The board after the move, or why the move is refused."""

    def is_finished(self, board: Board) -> bool: ...

    def new(self, rules: Rules, level: str, random: Random) -> Board:
        """A new puzzle with just these rules."""


class Variant(NamedTuple):
    """A kind of puzzle within a family, which one kind of marking makes."""

    name: str
    marking: str
    """A field of Markings."""
    how_to_play: str
    new_sizes: tuple[int, ...]
    """The sizes at which a new puzzle can be made."""


class Order(NamedTuple):
    """What a new puzzle is to be."""

    size: int
    level: str
    variants: frozenset[str]
    random: Random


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
    takes_notes: bool = False
    takes_crosses: bool = False
    invent: Callable[[Order], Board] | None = field(default=None, repr=False)
    """Makes a new puzzle together with its markings, where `play.new` is not enough."""

    def rules(self, size: int | None = None, markings: Markings = UNMARKED) -> Rules:
        """The rules of a board. Raises GridglanceError if the size or the markings do not fit."""
        size = self.checked_size(size)
        for kind in markings.kinds:
            if kind not in self.takes:
                raise GridglanceError(f"A {self.noun} has no {kind}.")
        if fault := misfit(markings, size):
            raise GridglanceError(fault)
        return self.build(size, markings)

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

    def variants_of(self, rules: Rules) -> tuple[Variant, ...]:
        kinds = rules.markings.kinds
        return tuple(variant for variant in self.variants if variant.marking in kinds)

    def describe(self, rules: Rules) -> str:
        """Such as "9x9 killer Sudoku" or "8x8 fruit puzzle"."""
        variants = (variant.name for variant in self.variants_of(rules))
        return " ".join([f"{rules.size}x{rules.size}", *variants, self.noun])

    def explain(self, rules: Rules) -> str:
        """`how_to_play`, with what the board's markings add."""
        return " ".join([self.how_to_play, *(v.how_to_play for v in self.variants_of(rules))])
