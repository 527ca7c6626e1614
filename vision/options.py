"""What the player tells the reader. It needs no image library, since typed boards take it too."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from gridglance.solver.model.markings import Markings
from gridglance.vision.learnt import LearntLook

Point = tuple[float, float]
Engine = Literal["auto", "builtin", "tesseract"]


class Fix(NamedTuple):
    """What one cell shows, as in `--set r3c4=7`. Rows and columns count from 1."""

    row: int
    column: int
    mark: str
    """As typed, since its meaning depends on the board."""
    entered: bool | None = None
    """True for the player's own entry, False for a given, None to leave that as it is."""
    alone: bool = False
    """Only this cell changes, even if it shows a clear picture that stands elsewhere too."""


@dataclass(frozen=True)
class ReadOptions:
    """Every option of a reading. None of it is needed."""

    puzzle: str | None = None
    ocr: Engine = "auto"
    crop: tuple[int, int, int, int] | None = None
    """x, y, width, height of the part to search; results stay in whole-image coordinates."""
    corners: tuple[Point, Point, Point, Point] | None = None
    """Skips the search. With `puzzle` too, any picture gives a board to correct."""
    size: int | None = None
    box: tuple[int, int] | None = None
    variants: tuple[str, ...] = ()
    fixes: tuple[Fix, ...] = ()
    notes: Mapping[int, frozenset[int]] = field(default_factory=dict)
    """Cell -> its pencil notes, in place of those that were read."""
    crossed: Mapping[int, bool] = field(default_factory=dict)
    """Cell -> whether the player has marked it as staying empty."""
    entered: Mapping[int, bool] = field(default_factory=dict)
    """Cell -> whether its symbol is the player's, whichever symbol that is."""
    markings: Markings | None = None
    """In place of all that were read."""
    marks: tuple[str, ...] = ()
    """Header lines of the text format, each in place of what it overlaps."""
    goal: str | None = None
    """Where pieces move: how they are to end."""
    board: int | Literal["all"] | None = None
    """Which board of several, from 1 in reading order. None for the largest."""
    debug_dir: Path | None = None
    looks: tuple[LearntLook, ...] = ()
    """The games that it may be. The pipeline adds the stored ones."""

    @property
    def is_told(self) -> bool:
        """The player has said both where the board is and what it is."""
        return self.corners is not None and self.puzzle is not None

    @property
    def has_corrections(self) -> bool:
        cells = self.fixes, self.notes, self.crossed, self.entered
        return any((*cells, self.markings, self.marks, self.goal))


@dataclass(frozen=True)
class Corrections:
    """Fixes as they fall on one board. A cell is `row * size + column`, from 0."""

    symbols: Mapping[int, int] = field(default_factory=dict)
    """In the order of each cell's last fix, which is the order in which pictures are renamed."""
    entered: Mapping[int, bool] = field(default_factory=dict)
    notes: Mapping[int, frozenset[int]] = field(default_factory=dict)
    crossed: Mapping[int, bool] = field(default_factory=dict)
    markings: Markings | None = None
    """All of the board's markings: those first read, with the player's marks laid over them."""
    marked: frozenset[int] = frozenset()
    """The cells that the player's marks name. What was read of the others is no surer for them."""
    alone: frozenset[int] = frozenset()
    """The cells whose symbol renames no picture."""
    drawn: tuple[int, ...] | None = None
    """The player's path so far, in place of the one that was read."""

    def crosses(self, found: frozenset[int]) -> frozenset[int]:
        return frozenset(cell for cell in found.union(self.crossed) if self.crossed.get(cell, True))

    def entries(self, found: frozenset[int], cells: tuple[int, ...]) -> frozenset[int]:
        """The entries, given those that were `found` without the player's word."""
        return frozenset(
            cell
            for cell in found.union(self.entered)
            if cells[cell] and self.entered.get(cell, True)
        )
