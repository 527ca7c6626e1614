"""The lines, colours, cages and signs of a clean board."""

from __future__ import annotations

import cv2
import numpy as np
from PIL import Image, ImageDraw

from gridglance.solver.model.markings import Cage, Sign
from gridglance.solver.model.rules import Rules
from gridglance.vision.draw.colours import CHARCOAL, WHITE
from gridglance.vision.draw.neighbours import diagonals, open_sides
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.draw.typeface import DIGIT_HEIGHT, font
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Colour

# Pixels.
THIN_LINE = 2
THICK_LINE = 6

RULING = (188, 193, 203)
RULING_ON_COLOUR = (96, 100, 112)
DIAGONAL = (170, 186, 222)
CAGE_INK = (70, 76, 92)
SIGN_INK = (122, 84, 40)
TILE = (255, 226, 168)
TILE_EDGE = (196, 148, 72)
TRAY = (92, 78, 66)
REGION_COLOURS = (
    (190, 164, 230),
    (255, 200, 144),
    (146, 190, 255),
    (176, 224, 156),
    (226, 226, 226),
    (255, 132, 108),
    (236, 244, 130),
    (184, 174, 152),
    (238, 164, 200),
    (128, 220, 216),
    (232, 188, 64),
    (96, 184, 136),
    (132, 148, 208),
    (204, 236, 255),
    (200, 128, 136),
    (150, 170, 84),
)
"""Light enough for a dark symbol, and the first few most unlike one another."""

# Shares of the cell.
CAGE_INSET = 0.1
CAGE_DASH = 0.07
SUM_HEIGHT = 0.16
SUM_CORNER = 0.075
SIGN_SPAN = 0.26


def is_coloured(rules: Rules) -> bool:
    """A board with one symbol is all about its regions, and gives each a colour."""
    return rules.symbols == 1 and bool(rules.markings.regions)


class Page:
    """A white board on a page, to be ruled and marked."""

    def __init__(self, image: Image.Image, origin: int, pitch: int, rules: Rules) -> None:
        self._image, self._origin, self._pitch, self._rules = image, origin, pitch, rules
        self._size = rules.size
        self._end = origin + pitch * rules.size
        image.paste(WHITE, (origin, origin, self._end, self._end))

    def tint(self, cell: int, colour: Colour) -> None:
        left, top = self._corner(cell)
        self._image.paste(colour, (left, top, left + self._pitch, top + self._pitch))

    def rule(self) -> None:
        rules, markings = self._rules, self._rules.markings
        if is_coloured(rules):
            for cell, region in enumerate(markings.regions):
                self.tint(cell, REGION_COLOURS[(region - 1) % len(REGION_COLOURS)])
        if markings.diagonals:
            self._diagonals()
        ruling = RULING_ON_COLOUR if is_coloured(rules) else RULING
        for cell in range(rules.cell_count):
            self._outline((cell,), ruling, THIN_LINE)
        boxes = tuple(group.cells for group in rules.groups if group.kind == "box")
        for shape in markings.region_cells or boxes or (tuple(range(rules.cell_count)),):
            self._outline(shape, CHARCOAL, THICK_LINE)
        for cage in markings.cages:
            self._cage(cage)
        for sign in markings.signs:
            self._sign(sign)

    def lay_tiles(self, cells: tuple[int, ...]) -> None:
        """Loose tiles in a tray, in place of a ruled grid."""
        start, end = self._origin - THICK_LINE, self._end + THICK_LINE
        self._image.paste(TRAY, (start, start, end, end))
        sheet = Sheet((self._pitch, self._pitch))
        sheet.rectangle(sheet.inset(0.025), 0.1, TILE, TILE_EDGE, 0.012)
        tile = sheet.image()
        for cell, symbol in enumerate(cells):
            if symbol:
                self._image.paste(tile, self._corner(cell), tile)

    def _corner(self, cell: int) -> tuple[int, int]:
        top, left = (self._origin + self._pitch * place for place in divmod(cell, self._size))
        return left, top

    def _outline(self, shape: tuple[int, ...], colour: Colour, thickness: int) -> None:
        half = thickness // 2
        for cell in shape:
            left, top = self._corner(cell)
            right, bottom = left + self._pitch, top + self._pitch
            edges = (
                (left, top, right, top),
                (right, top, right, bottom),
                (left, bottom, right, bottom),
                (left, top, left, bottom),
            )
            for (x, y, r, b), is_open in zip(
                edges, open_sides(cell, shape, self._size), strict=True
            ):
                if is_open:
                    self._image.paste(colour, (x - half, y - half, r + half, b + half))

    def _diagonals(self) -> None:
        for cells, x in zip(diagonals(self._size), (0, 1), strict=True):
            sheet = Sheet((self._pitch, self._pitch))
            sheet.line([(x, 0), (1 - x, 1)], DIAGONAL, 1.5 * THIN_LINE / self._pitch)
            line = sheet.image()
            for cell in cells:
                self._image.paste(line, self._corner(cell), line)

    def _cage(self, cage: Cage) -> None:
        pitch, pen = self._pitch, ImageDraw.Draw(self._image)
        inset, dash = round(CAGE_INSET * pitch), max(3, round(CAGE_DASH * pitch))
        # The outline is the rim of what is left of the cage's shape when it is pared all round.
        shape = np.zeros(self._size**2, np.uint8)
        shape[list(cage.cells)] = 1
        table = shape.reshape(self._size, self._size)
        x, y, wide, high = cv2.boundingRect(table)
        solid = np.kron(table[y : y + high, x : x + wide], np.ones((pitch, pitch), np.uint8))
        rim = _pared(solid, inset) - _pared(solid, inset + THIN_LINE)
        down, across = np.ogrid[: rim.shape[0], : rim.shape[1]]
        rim *= (down + across) % (2 * dash) <= dash
        corner = self._corner(y * self._size + x)
        self._image.paste(CAGE_INK, corner, Image.fromarray(255 * rim))

        left, top = (at + round(SUM_CORNER * pitch) for at in self._corner(cage.cells[0]))
        face, label = font("bold", SUM_HEIGHT * pitch / DIGIT_HEIGHT), str(cage.total)
        base, gap = top + round(SUM_HEIGHT * pitch), inset // 3
        pen.rectangle((left, top, left + face.getlength(label) + gap, base + gap), WHITE)
        pen.text((left, base), label, CHARCOAL, face, anchor="ls")

    def _sign(self, sign: Sign) -> None:
        side = round(SIGN_SPAN * self._pitch)
        sheet = Sheet((side, side))
        sheet.ellipse(sheet.inset(0), WHITE)
        if sign.same:
            for y in (0.36, 0.64):
                sheet.line([(0.24, y), (0.76, y)], SIGN_INK, 0.13)
        else:
            sheet.cross(sheet.inset(0.28), SIGN_INK, 0.13)
        corners = np.add(self._corner(sign.first), self._corner(sign.second))
        left, top = ((corners + self._pitch - side) // 2).tolist()
        picture = sheet.image()
        self._image.paste(picture, (left, top), picture)


def _pared(shape: Pixels, depth: int) -> Pixels:
    brush = np.ones((2 * depth + 1, 2 * depth + 1), np.uint8)
    return np.asarray(cv2.erode(shape, brush, borderValue=(0,)), np.uint8)
