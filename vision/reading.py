"""What is asked of the reader, and what it hands on. A cell is `row * size + column`, from 0."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import numpy as np

from gridglance.solver import Board, Rules
from gridglance.vision.image.grid import Floats, Grid, Pixels

Colour = tuple[int, int, int]
Point = tuple[float, float]
Engine = Literal["auto", "builtin", "tesseract"]


@dataclass(frozen=True)
class Guidance:
    """What the player tells the reader. None of it is needed."""

    puzzle: Literal["fruit", "sudoku"] | None = None
    ocr: Engine = "auto"
    crop: tuple[int, int, int, int] | None = None
    """x, y, width, height of the part to search; results stay in whole-image coordinates."""
    corners: tuple[Point, Point, Point, Point] | None = None
    """Skips the search. With `puzzle`, and `size` for Sudoku, any picture gives a reading."""
    size: int | None = None
    debug_dir: Path | None = None


@dataclass(frozen=True, eq=False)
class Sighting:
    """One way to place a board on a lattice."""

    grid: Grid
    presence: Floats
    """(size, size): low where something hides the cell, or its place is uncertain."""
    walls: Floats
    """(2, size, size - 1): box lines between the cells of each row, and of each column."""
    overhang: float
    """The share of the lattice's cells that lie outside this board."""

    @property
    def belief(self) -> float:
        return float(self.presence.mean())

    def turned(self, quarters: int) -> Sighting:
        walls = self.walls
        for _ in range(quarters):
            walls = np.stack([walls[1, ::-1], walls[0, :, ::-1]])
        presence = np.rot90(self.presence, quarters)
        return replace(self, grid=self.grid.turned(quarters), presence=presence, walls=walls)


@dataclass(frozen=True, eq=False)
class Lettering:
    """How a board of digits is written, so that an answer can match it."""

    labels: tuple[str, ...]
    """The text of symbol 1, 2, ... as this board shows it, such as "10" or "A"."""
    height: float
    """A digit's height, as a share of the cell's."""
    centre: Point
    """Where a digit's middle sits, as shares of the cell's width and height."""
    weight: float
    """Stroke width over digit height: about 0.12 for regular type and 0.2 for bold."""
    inks: Mapping[int, Colour]
    """Filled cell -> the colour of its symbol."""


@dataclass(frozen=True, eq=False)
class Artwork:
    """The pictures of a picture board."""

    sprites: Mapping[int, Pixels]
    """Symbol -> RGBA cut-out that spans one whole cell. Symbols not on screen are absent."""


@dataclass(frozen=True)
class Refusal:
    """Why a grid that was read gets no answer."""

    status: Literal["unsure", "unsupported"]
    reason: str
    """A clause without capital or full stop, such as "its regions are not regular boxes"."""


@dataclass(frozen=True, eq=False)
class Reading:
    """A board as seen in an image."""

    grid: Grid
    cells: tuple[int, ...]
    """Every full-size symbol, 0 for empty."""
    look: Lettering | Artwork
    rules: Rules | None
    """None only with an `unsupported` refusal."""
    entered: frozenset[int] = frozenset()
    doubtful: frozenset[int] = frozenset()
    alternatives: Mapping[int, int] = field(default_factory=dict)
    """Doubtful cell -> the next likeliest symbol, to suggest as a fix."""
    refusal: Refusal | None = None
    other_boards: int = 0
    """How many smaller boards the image also holds."""
    with_fixes: Callable[[Mapping[int, int]], Reading] | None = None
    """Weighs what was seen again, given the player's word on some cells (0 for empty)."""

    @property
    def board(self) -> Board | None:
        return None if self.rules is None else Board(self.rules, self.cells, self.entered)
