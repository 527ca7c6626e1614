"""One placed grid, whose measurements all families share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from gridglance.vision.image.grid import Floats, Grid, Pixels
from gridglance.vision.options import ReadOptions
from gridglance.vision.reading import GridCandidate

Measurement = TypeVar("Measurement")


@dataclass(frozen=True, eq=False)
class Cells:
    image: Pixels
    candidate: GridCandidate
    read_options: ReadOptions = field(default_factory=ReadOptions)
    told: Mapping[int, int] = field(default_factory=dict)
    """Cell -> the symbol that the player says it has, 0 for empty."""
    taught: Mapping[int, Floats] = field(default_factory=dict)
    """Symbol -> the likeness of its picture, where a learnt look knows the game."""
    _measured: dict[object, Any] = field(default_factory=dict, repr=False)

    @property
    def grid(self) -> Grid:
        return self.candidate.grid

    def measure(self, function: Callable[[Cells], Measurement]) -> Measurement:
        """`function(self)`, worked out once. It outlasts corrections, so it must ignore `told`."""
        if function not in self._measured:
            self._measured[function] = function(self)
        measurement: Measurement = self._measured[function]
        return measurement

    def turned(self, quarters: int) -> Cells:
        """The same grid, for symbols that lie `quarters` quarter turns clockwise."""
        if not quarters:
            return self
        measured = self._measured.setdefault(quarters, {})
        return replace(self, candidate=self.candidate.turned(quarters), _measured=measured)
