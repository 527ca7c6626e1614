"""Painting one tile of a board whose cells are separate pieces."""

from __future__ import annotations

import numpy as np

from gridglance.vision.reading import Colour
from tools.drawing.canvas import Box, Canvas
from tools.drawing.look import Surface
from tools.drawing.rng import BLACK, WHITE, Rng, legible, mix

TILED = ("tiles", "shields", "bevel", "crates", "outlines", "plates", "polygons")
OCTAGON = [(0.2, 0), (0.8, 0), (1, 0.2), (1, 0.8), (0.8, 1), (0.2, 1), (0, 0.8), (0, 0.2)]
SHIELD = [(0, 0), (1, 0), (1, 0.72), (0.8, 0.92), (0.5, 1), (0.2, 0.92), (0, 0.72)]
HEXAGON = [(0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25)]
CRATE_SIDE = [(0, 0), (1, 0), (0.88, 1), (0.12, 1)]
FLOWER = [
    (0.5 + reach * np.cos(angle), 0.5 + reach * np.sin(angle))
    for angle, reach in zip(np.linspace(0, 2 * np.pi, 24), [0.5, 0.43] * 12, strict=True)
]
POLYGONS = OCTAGON, HEXAGON, [(y, x) for x, y in HEXAGON], CRATE_SIDE, FLOWER


class TilePainter:
    def __init__(self, canvas: Canvas, rng: Rng, surface: Surface, unit: float) -> None:
        self.canvas, self.surface, self.unit = canvas, surface, unit
        self.relief = rng.uniform(0.08, 0.4)
        self.emblem = rng.choice(["planks", "brace", "frame", "socket"])
        self.shape = rng.choice(POLYGONS)
        self.finish = rng.pick({"flat": 5, "edged": 2.5, "raised": 2, "glossy": 1})
        self.ground = legible(rng.surface(), surface.paper, 20) if rng.chance(0.3) else surface.line
        if surface.ruling == "outlines":
            self.ground = surface.paper

    def paint(self, box: Box, colour: Colour) -> None:
        surface, canvas = self.surface, self.canvas
        if surface.ruling not in TILED:
            canvas.fill(box, colour)
            return
        box = box.inset(max(surface.tile_gap * self.unit / 2, 0.5))
        radius = surface.tile_radius * box.side
        dark, light = mix(colour, BLACK, self.relief), mix(colour, WHITE, self.relief)
        edge = max(self.unit * 0.05, 1)
        if surface.ruling in ("shields", "polygons"):
            shape = SHIELD if surface.ruling == "shields" else self.shape
            canvas.polygon([box.at(x, y) for x, y in shape], colour)
        elif surface.ruling == "bevel":
            canvas.fill(box, dark, radius / 2)
            canvas.fill(box.inset(edge / 2).moved(-edge / 2, -edge / 2), light, radius / 2)
            canvas.fill(box.inset(edge), colour, radius / 2)
        elif surface.ruling == "crates":
            canvas.fill(box, colour, radius / 3)
            self._paint_emblem(box, mix(colour, dark, 0.8))
        elif surface.ruling == "plates":
            canvas.fill(box.moved(0, edge), mix(self.ground, BLACK, 0.3), box.side)
            canvas.fill(box, colour, box.side)
            canvas.fill(box.inset(box.side * (0.04 + self.relief / 3)), dark, box.side, edge * 0.6)
        elif surface.ruling == "outlines":
            canvas.fill(box, colour, radius)
            line = legible(surface.line, colour, 20)
            canvas.fill(box, line, radius, surface.line_width * self.unit)
        else:
            self._paint_plain(box, colour, radius, edge)

    def _paint_plain(self, box: Box, colour: Colour, radius: float, edge: float) -> None:
        if self.finish == "raised":
            self.canvas.fill(box.moved(0, edge), mix(colour, BLACK, 0.35), radius)
        self.canvas.fill(box, colour, radius)
        if self.finish == "glossy":
            lower = Box(box.x, box.centre[1], box.width, box.height / 2)
            self.canvas.fill(lower, mix(colour, BLACK, self.relief / 2), radius / 2)
        if self.finish == "edged":
            self.canvas.fill(box, self.surface.line, radius, stroke=self.unit * 0.03)

    def _paint_emblem(self, box: Box, colour: Colour) -> None:
        stroke = self.unit * 0.04
        if self.emblem == "planks":
            for down in (1 / 3, 2 / 3):
                self.canvas.line(box.at(0, down), box.at(1, down), colour, stroke)
        elif self.emblem == "brace":
            self.canvas.line(box.at(0, 0), box.at(1, 1), colour, stroke * 2)
            self.canvas.line(box.at(1, 0), box.at(0, 1), colour, stroke * 2)
        elif self.emblem == "socket":
            self.canvas.fill(box.inset(self.unit * 0.1), colour, self.unit)
        else:
            self.canvas.fill(box.inset(self.unit * 0.1), colour, stroke=stroke)
