"""What a learnt look holds. It is all pixels and plain numbers, so it outlasts any network."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from gridglance.vision.image.grid import Floats, Pixels


class Example(NamedTuple):
    """What one kept cell shows."""

    symbol: int
    entered: bool
    paper: tuple[int, int, int] | None
    ink: tuple[int, int, int] | None


@dataclass(frozen=True, eq=False)
class LearntLook:
    name: str
    puzzle: str
    size: int
    symbol_count: int
    """Of the puzzle; the examples may lack some."""
    image_size: tuple[int, int]
    """The width and height of the screenshot that `corners` lie in."""
    corners: Floats
    examples: tuple[Example, ...]
    sheet: Pixels
    """The examples' cells with their margins, one below another."""
    surroundings: Pixels
    cut_outs: Mapping[int, Pixels] | None
    """As an Artwork's sprites. None for a game of digits."""
    cut_out_margin: float = 0

    @cached_property
    def symbols(self) -> Mapping[int, list[int]]:
        """Symbol -> which examples show it."""
        shown = sorted({example.symbol for example in self.examples} - {0})
        return {s: [k for k, e in enumerate(self.examples) if e.symbol == s] for s in shown}
