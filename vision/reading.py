"""The plain data that the reader's stages hand on.

cell       a square of the board: the int `row * size + column`, from 0
candidate  one way to place a grid on the image
doubtful   a cell whose reading may be wrong; the player is never blamed for it
hidden     a doubtful cell on which something may cover a symbol; it binds the solver to nothing
outlier    something in a cell that is no symbol of this board
look       how a board shows its symbols, so that an answer can match it
evidence   one family's variables for a grid, before the rules have had a say
cost       a negative natural logarithm of a probability
proved     a reading whose givens have exactly one solution
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from gridglance.solver.model.board import Board
from gridglance.solver.model.markings import Markings
from gridglance.solver.model.rules import Rules
from gridglance.vision.image.grid import Floats, Grid, Pixels
from gridglance.vision.options import Point as Point

Colour = tuple[int, int, int]

TRUSTED = 0.9
"""The one threshold: the share from which a symbol, a marking or an answer is not in doubt."""
MAY_HIDE = 0.5
"""The probability of a cover from which a cell is hidden."""
CONCEIVABLE = 0.01
"""The probability below which the rules may never choose a symbol."""


@dataclass(frozen=True, eq=False)
class GridCandidate:
    """One way to place a board on a lattice."""

    grid: Grid
    presence: Floats
    """(size, size): low where something hides the cell, or its place is uncertain."""
    walls: Floats
    """(2, size, size - 1): box lines between the cells of each row, and of each column."""
    overhang: float
    """The share of the lattice's cells that lie outside this board."""
    covered: Floats | None = None
    """(size, size): the probability that something over the cell may hide a symbol."""
    lag: float = 0
    """From 0 to about 1: how much better another placement fits the lattice."""

    @classmethod
    def between(cls, corners: Floats, size: int) -> GridCandidate:
        """An even grid that is taken on trust."""
        grid = Grid.from_corners(corners, size)
        return cls(grid, np.ones((size, size)), np.zeros((2, size, size - 1)), 0)

    @property
    def belief(self) -> float:
        return float(self.presence.mean())

    def moved(self, by: Floats) -> GridCandidate:
        return replace(self, grid=Grid(self.grid.quads + by))

    def turned(self, quarters: int) -> GridCandidate:
        walls = self.walls
        for _ in range(quarters):
            walls = np.stack([walls[1, ::-1], walls[0, :, ::-1]])
        covered = None if self.covered is None else np.rot90(self.covered, quarters)
        presence = np.rot90(self.presence, quarters)
        grid = self.grid.turned(quarters)
        return replace(self, grid=grid, presence=presence, walls=walls, covered=covered)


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
    stock: Mapping[int, Pixels] = field(default_factory=dict)
    """Symbol -> the family's own RGBA picture, cropped tight, for where there is no cut-out."""
    margin: float = 0.0
    """The share of a cell by which every cut-out reaches past it on each side."""


Look = Lettering | Artwork


class Grounds(NamedTuple):
    """A few samples of each cell's tile."""

    offsets: Floats
    """(cells, samples, 3): RGB, less the cell's paper."""
    bare: Floats
    """(cells, samples): 1 where no symbol stands, and 0 where one does."""


@dataclass(frozen=True, eq=False)
class Styles:
    """How each symbol is drawn: one row for each cell. Colours are RGB."""

    inks: Floats
    papers: Floats
    weights: Floats
    """Stroke width over digit height, or a picture's relative size; 0 where none was seen."""
    heights: Floats | None = None
    """A digit's height, as a share of the cell's."""
    by_hand: Floats | None = None
    """The probability that a digit was written with a pen."""
    spoilt: Floats | None = None
    """From 0 to 1: how much of what was measured may be clutter."""
    grounds: Grounds | None = None

    def without(self, cells: frozenset[int]) -> Styles:
        """As if no symbol had been seen in these cells."""
        return replace(self, weights=self.weights * ~np.isin(range(len(self.weights)), [*cells]))


@dataclass(frozen=True, eq=False)
class Symbols:
    """What the cells show. The player's corrections are not laid over it."""

    probabilities: Floats
    """(cells, symbols + 1) probabilities, empty first."""
    hidden: Floats
    """Each cell's probability that something on it may hide a symbol."""
    outliers: Floats
    """Each cell's probability of holding something that is no symbol of this board."""
    styles: Styles | None
    """None where style says nothing about who put a symbol in."""
    look: Look

    @property
    def likeliest(self) -> tuple[int, ...]:
        return tuple(self.probabilities.argmax(axis=1).tolist())


@dataclass(frozen=True)
class Refusal:
    """Why a grid that was read gets no answer."""

    status: Literal["unsure", "unsupported"]
    reason: str
    """A clause without capital or full stop, such as "it has clues around its edge"."""
    advice: Literal["puzzle", "corners", "cells"] | None = None
    """What the player could say that would change the outcome."""


class MarkingChoice(NamedTuple):
    """One way to read all of a board's markings."""

    cost: float
    markings: Markings
    overruled: frozenset[int] = frozenset()
    """Cells where it is not what was seen."""


class Unexplained(NamedTuple):
    """What the picture shows that a reading does not account for."""

    strength: float
    """From 0 to 1: about 0.5 for what clutter seldom causes, and 1 for what it never does."""
    reason: str
    """A clause, as for a Refusal."""


def strongest(signs: Iterable[Unexplained]) -> Unexplained | None:
    """The first of those that show most, if any shows more than a stray mark would."""
    capped = [sign._replace(strength=min(float(sign.strength), 1)) for sign in signs]
    best = max(capped, key=lambda sign: sign.strength, default=None)
    return best if best and best.strength > 0.25 else None


Redundancy = Callable[[Floats, Floats], tuple[Floats, str | None]]
"""Takes the cells' probabilities of each symbol and of being hidden, once corrections are pinned.
Gives the first anew, and a clause if they contradict what every board of the family is like."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """One family's variables for a grid, before the rules have had a say."""

    family: str
    """Empty, as `markings` are, for a grid that no family claims."""
    candidate: GridCandidate
    markings: tuple[MarkingChoice, ...]
    """The likeliest way to read them, and its near rivals."""
    symbols: Symbols
    notes: Mapping[int, Floats] = field(default_factory=dict)
    """Cell -> the probability that each number from 0 is noted there, where all could be read."""
    crossed: frozenset[int] = frozenset()
    """Cells that the player has marked as staying empty."""
    doubtful_markings: frozenset[int] = frozenset()
    """Cells whose sum, border, region or sign may be misread."""
    drawn: tuple[int, ...] = ()
    """The cells of a path that the player has begun."""
    unread: str | None = None
    """Why the markings cannot be right as they were read, as a clause."""
    unexplained: Unexplained | None = None
    plain_rules_may_settle: bool = False
    """The family's own frame is plain to see, so what is unexplained can only add rules to it."""
    redundancy: Redundancy | None = None
    entered: frozenset[int] | None = None
    """The player's entries, where the family knows them without looking at styles."""
    is_checked: bool = False
    """The redundancy vouches for the reading, so the solver gets no say in it."""
    look_name: str | None = None
    """The learnt look that it was read with."""
    known_entries: Mapping[int, bool] = field(default_factory=dict)
    """Cell -> whether its symbol is the player's, where a learnt look says so."""


@dataclass(frozen=True, eq=False)
class Reading:
    """A board as seen in an image."""

    grid: Grid
    cells: tuple[int, ...]
    """Every full-size symbol, 0 for empty."""
    look: Look
    rules: Rules | None
    """None only with an `unsupported` refusal."""
    entered: frozenset[int] = frozenset()
    doubtful: frozenset[int] = frozenset()
    alternatives: Mapping[int, int] = field(default_factory=dict)
    """Doubtful cell -> its next likeliest symbol."""
    refusal: Refusal | None = None
    hidden: frozenset[int] = frozenset()
    unshown: frozenset[int] = frozenset()
    """Cells that the image may not show as `cells` has them, being covered or corrected."""
    notes: Mapping[int, frozenset[int]] = field(default_factory=dict)
    crossed: frozenset[int] = frozenset()
    drawn: tuple[int, ...] = ()
    doubtful_markings: frozenset[int] = frozenset()
    """Those of `doubtful` whose symbol is clear."""
    confidence: tuple[float, ...] = ()
    """Each cell's probability of being as `cells` has it."""
    is_proved: bool = False
    may_have_missed: bool = False
    """Some cell that was read as empty, or as an entry, may hold a given."""
    facts: Mapping[str, float] = field(default_factory=dict)
    """What the rules and the picture say of its being a puzzle at all."""
    score: float = -np.inf
    """The log odds that the grid is a board of these rules' family."""
    evidence: Evidence | None = None
    """None for a board that we drew ourselves."""

    @property
    def board(self) -> Board | None:
        if self.rules is None:
            return None
        return Board(self.rules, self.cells, self.entered, self.notes, self.crossed, self.drawn)
