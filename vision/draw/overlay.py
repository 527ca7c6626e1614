"""What is to be shown on a board."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Protocol

if TYPE_CHECKING:
    from PIL import Image

    from gridglance.solver.model.hint import Candidate, Link
    from gridglance.vision.draw.canvas import Canvas
    from gridglance.vision.draw.marks import Mark
    from gridglance.vision.draw.notes import Role
    from gridglance.vision.draw.sheet import Sheet

Tone = Literal["warning", "mistake", "hint", "praise", "moves"]


class Chip(Protocol):
    """One of the things that are set in rows below a caption's text, each kind by itself."""

    def size(self, em: int) -> tuple[int, int]: ...

    def paint(self, card: Image.Image, left: int, middle: int, em: int) -> None: ...


@dataclass(frozen=True)
class Caption:
    text: str
    tone: Tone
    chips: tuple[Chip, ...] = ()


@dataclass(frozen=True)
class Overlay:
    symbols: Mapping[int, int] = field(default_factory=dict)
    """Cell -> the answer's symbol, to write over whatever is there; 0 only clears the cell."""
    marks: Mapping[int, Mark] = field(default_factory=dict)
    region: frozenset[int] = frozenset()
    """Cells to highlight as one shape."""
    caption: Caption | None = None
    examples: frozenset[int] = frozenset()
    """Those of `symbols` that are only one way among several."""
    entries: Mapping[int, int] = field(default_factory=dict)
    """As `symbols`, for the moves made since the picture, which are not to stand out."""
    restored: frozenset[int] = frozenset()
    """Cells to paint afresh as they were read, since the picture does not show them so."""
    taken_back: Mapping[int, int] = field(default_factory=dict)
    """Cell -> the symbol that was there, to show small and struck out."""
    ringed: frozenset[int] = frozenset()
    """The cells of a marking at fault."""
    shaded: tuple[frozenset[int], ...] = ()
    """Shapes to tint, each in a colour of its own."""
    faded: frozenset[int] = frozenset()
    """Cells that do not matter to a step."""
    notes: Mapping[int, Mapping[int, Role]] = field(default_factory=dict)
    """Cell -> the small symbols that take the place of its notes."""
    links: tuple[Link, ...] = ()
    """Between candidates of `notes`."""
    earlier_links: tuple[Link, ...] = ()
    """The same, drawn faintly."""
    forced: frozenset[Candidate] = frozenset()
    """The candidates that a weak link makes true. It makes any other false."""
    ordinals: tuple[int, ...] = ()
    """Cells to number in this order."""
    under_marks: tuple[Callable[[Canvas], None], ...] = ()
    """What a family paints for itself, such as tiles that have moved."""
    over_marks: tuple[Callable[[Canvas], None], ...] = ()
    chips: tuple[Chip, ...] = ()
    """For the caption: what the board cannot hold."""
    key: Mapping[str, Callable[[Sheet], None]] = field(default_factory=dict)
    """The meaning of each thing that a family paints for itself -> what paints a swatch of it."""
    has_rulers: bool = False
    """Row and column numbers."""
