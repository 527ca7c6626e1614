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
class Measurements:
    image: Pixels
    candidate: GridCandidate
    read_options: ReadOptions = field(default_factory=ReadOptions)
    taught: Mapping[int, Floats] = field(default_factory=dict)
    """Symbol -> the embedding of its picture, where a learnt look knows the game."""
    _measured: dict[object, Any] = field(default_factory=dict, repr=False)

    @property
    def grid(self) -> Grid:
        return self.candidate.grid

    def measure(self, function: Callable[[Measurements], Measurement]) -> Measurement:
        """`function(self)`, worked out on first use."""
        if function not in self._measured:
            self._measured[function] = function(self)
        measurement: Measurement = self._measured[function]
        return measurement

    def turned(self, quarters: int) -> Measurements:
        """The same grid, for symbols that lie `quarters` quarter turns clockwise."""
        if not quarters:
            return self
        measured = self._measured.setdefault(quarters, {})
        return replace(self, candidate=self.candidate.turned(quarters), _measured=measured)
