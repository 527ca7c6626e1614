"""A grid of any game: what each cell shows, and painting it."""

from __future__ import annotations

from dataclasses import dataclass, field

from gridglance.vision.image.grid import Pixels
from gridglance.vision.nets.digits import PICTURE
from gridglance.vision.reading import Colour
from tools.drawing.canvas import Box, Canvas
from tools.drawing.digits import Mark
from tools.drawing.lattice import Lattice
from tools.drawing.rng import Rng, legible, opposite
from tools.drawing.screen import Scene
from tools.drawing.surface import SurfacePainter


@dataclass
class Table:
    """What each cell shows. It is the scene's board painter too."""

    size: int
    texts: dict[int, str] = field(default_factory=dict)
    pictures: dict[int, Pixels] = field(default_factory=dict)
    tiles: dict[int, Colour] = field(default_factory=dict)
    discs: dict[int, Colour] = field(default_factory=dict)
    """Each with a line round it."""
    corners: dict[int, str] = field(default_factory=dict)
    """Small print, as a crossword's numbers."""
    margins: list[tuple[int, float, float, str]] = field(default_factory=list)
    """Text outside the grid: a cell, and the place in shares of it."""
    edges: list[tuple[int, int]] = field(default_factory=list)
    """Neighbours with a dot or a bar between them."""
    borders: list[tuple[int, int]] = field(default_factory=list)
    """Neighbours with a heavy line between them."""
    rows: int = 0
    """If fewer than its columns."""
    ruling: str | None = None
    aspect: float | None = None

    @property
    def cells(self) -> range:
        return range((self.rows or self.size) * self.size)

    def some(self, rng: Rng, share: float) -> list[int]:
        return rng.sample(self.cells, max(round(share * len(self.cells)), 2))

    def __call__(self, canvas: Canvas, rng: Rng, scene: Scene, lattice: Lattice) -> list[Mark]:
        backs = SurfacePainter(canvas, rng, scene.position, lattice, scene.surface).paint()
        face, unit = scene.face, lattice.height
        rim, scale = unit * rng.spread(0.01, 0.1), rng.uniform(0.6, 0.95)
        inks = (
            {text: rng.colour() for text in sorted(self.texts.values())} if rng.chance(0.3) else {}
        )

        def write(text: str, box: Box, x: float, y: float, height: float, back: Colour) -> None:
            ink = legible(inks.get(text, face.given_ink), back, 70)
            canvas.text(
                text, box.at(x, y), height * unit, face.given_font, ink, 1, 0.85 * box.width
            )

        for cell, colour in self.tiles.items():
            canvas.fill(lattice.cell(cell).inset(rim), colour, scene.surface.tile_radius * unit / 2)
            backs[cell] = colour
        for cell, colour in self.discs.items():
            disc = Box.around(lattice.cell(cell).centre, *[scale * lattice.cell(cell).side] * 2)
            canvas.fill(disc, colour, unit)
            canvas.fill(disc, opposite(backs[cell]), unit, unit * 0.03)
            backs[cell] = colour
        for first, second in self.borders:
            box, start = lattice.cell(first), (1, 0) if second == first + 1 else (0, 1)
            canvas.line(box.at(*start), box.at(1, 1), face.given_ink, unit * 0.05 + rim / 2)
        for cell, text in self.texts.items():
            write(text, lattice.cell(cell), 0.5, 0.5, face.height, backs[cell])
        for cell, text in self.corners.items():
            write(text, lattice.cell(cell), 0.2, 0.18, 0.18, backs[cell])
        for cell, picture in self.pictures.items():
            canvas.picture(picture, lattice.cell(cell).centre, scale * lattice.cell(cell).side)
        for cell, x, y, text in self.margins:
            spot = Box.around(lattice.cell(cell).at(x, y), lattice.width, unit * 0.8)
            canvas.fill(spot, scene.surface.paper)
            write(text, spot, 0.5, 0.5, face.height * 0.9, scene.surface.paper)
        across, along = rng.choice([(0.22, 0.22), (0.09, 0.6), (0.14, 0.4)])
        for first, second in self.edges:
            is_beside = second == first + 1
            centre = lattice.cell(first).at(*((1, 0.5) if is_beside else (0.5, 1)))
            lengths = (across, along) if is_beside else (along, across)
            spot = Box.around(centre, *(length * unit for length in lengths))
            canvas.fill(spot, opposite(backs[first]), spot.side / 2)
        return [Mark(PICTURE if cell in self.pictures else "") for cell in range(self.size**2)]
