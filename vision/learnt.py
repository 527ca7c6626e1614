"""What a learnt look holds. It is all pixels and plain numbers, so it outlasts any network."""

from __future__ import annotations

import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from gridglance.solver.model.errors import GridglanceError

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
    sheet_png: bytes
    """Kept packed, as the cut-outs are: most looks are of other games, and are never opened."""
    surroundings: Pixels
    cut_out_pngs: Mapping[int, bytes] | None
    cut_out_margin: float = 0

    @property
    def is_pictured(self) -> bool:
        return self.cut_out_pngs is not None

    @property
    def sheet(self) -> Pixels:
        """The examples' cells with their margins, one below another."""
        return unpacked(self.sheet_png, "RGB", self.name)

    @cached_property
    def cut_outs(self) -> Mapping[int, Pixels] | None:
        """As an Artwork's sprites. None for a game of digits."""
        if self.cut_out_pngs is None:
            return None
        return {s: unpacked(png, "RGBA", self.name) for s, png in self.cut_out_pngs.items()}

    @cached_property
    def symbols(self) -> Mapping[int, list[int]]:
        """Symbol -> which examples show it."""
        shown = sorted({example.symbol for example in self.examples} - {0})
        return {s: [k for k, e in enumerate(self.examples) if e.symbol == s] for s in shown}


def packed(pixels: Pixels) -> bytes:
    from PIL import Image

    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def unpacked(png: bytes, mode: str, look: str) -> Pixels:
    import numpy as np
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(png), formats=["PNG"])
        return np.asarray(image if image.mode == mode else image.convert(mode))
    except OSError:
        raise GridglanceError(f"The look {look} is damaged; learn it again.") from None
