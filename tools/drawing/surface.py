"""Painting a board without its symbols: tiles, shades, highlights and lines."""

from __future__ import annotations

from PIL import Image

from gridglance.vision.reading import Colour
from tools.drawing.canvas import Box, Canvas
from tools.drawing.dice import BLACK, WHITE, Dice, mix, opposite
from tools.drawing.lattice import Lattice
from tools.drawing.look import Surface
from tools.drawing.position import Position

TILED = ("tiles", "octagons", "bevel", "crates")


class SurfacePainter:
    def __init__(
        self, canvas: Canvas, dice: Dice, position: Position, lattice: Lattice, surface: Surface
    ) -> None:
        self.canvas, self.dice, self.position = canvas, dice, position
        self.lattice, self.surface = lattice, surface
        self.unit = lattice.height
        self.drawn = [cell for cell in range(position.size**2) if cell not in position.absent]
        self.selected = dice.choice(self.drawn) if surface.selection else None
        self.dash_gap = dice.uniform(0.08, 0.3)
        self.relief = dice.uniform(0.08, 0.4)
        self.emblem = dice.choice(["planks", "brace", "frame", "socket"])

    def paint(self) -> list[Colour]:
        """Returns the colour behind each cell's symbol."""
        surface, board = self.surface, self.lattice.box
        radius = self.dice.uniform(0.05, 0.3) * self.unit * self.dice.chance(0.25)
        border = surface.border_width * self.unit
        if not self.position.absent:
            if border:
                self.canvas.fill(board.inset(-max(border, 1)), surface.box_line, radius * 2)
            if border or (surface.ruling != "none" and self.dice.chance(0.5)):
                gaps = surface.line if surface.ruling in TILED else surface.box_line
                self.canvas.fill(board, gaps if surface.box_gap or self._tiled else surface.paper)
        backs = self._paint_cells()
        if surface.texture:
            self.canvas.roughen(board, self.dice, surface.texture, surface.texture_depth)
        if self.dice.chance(0.12) and surface.quirks:
            self._paint_sheen()
        self._paint_lines()
        if self.dice.chance(0.06) and surface.quirks:
            self._paint_edge_signs()
        if self.position.box and self.dice.chance(0.02) and surface.quirks:
            for x in (0, 1):
                self.canvas.line(board.at(x, 0), board.at(1 - x, 1), surface.line, self.unit * 0.03)
        if self.selected is not None:
            self._paint_cursor(self.lattice.cell(self.selected))
        return backs

    @property
    def _tiled(self) -> bool:
        return self.surface.ruling in TILED

    def _base_colours(self) -> list[Colour]:
        surface, position, dice = self.surface, self.position, self.dice
        size = position.size
        colours = [surface.paper] * size**2
        second = mix(surface.paper, dice.choice([BLACK, WHITE, surface.accent]), 0.1)
        second = mix(second, opposite(surface.paper), dice.uniform(0.03, 0.12))
        tints = {region: mix(surface.paper, dice.colour(), 0.4) for region in position.regions}
        tinted = len(tints) > 1 and dice.chance(0.03 if position.box else 0.5)
        parity = dice.randrange(2)
        for cell, region in enumerate(position.regions):
            if tinted and surface.quirks:
                colours[cell] = tints[region]
            elif surface.shaded_boxes and position.box and sum(divmod(region, size)) % 2 == parity:
                colours[cell] = surface.shaded_boxes
            elif surface.ruling == "checker" and sum(divmod(cell, size)) % 2 == parity:
                colours[cell] = second
        if self.selected is not None and dice.chance(0.6 if position.box else 0.15):
            row, column = divmod(self.selected, size)
            own_box = position.regions[self.selected] if position.box and dice.chance(0.7) else -1
            for cell, region in enumerate(position.regions):
                if cell // size == row or cell % size == column or region == own_box:
                    colours[cell] = mix(colours[cell], surface.highlight, 0.8)
        return colours

    def _emphasis(self) -> dict[int, Colour]:
        """Cells that are lit on their own: the selection, its twins, and wrong entries."""
        surface, position, dice = self.surface, self.position, self.dice
        lit = {}
        strong = mix(surface.paper, surface.accent, dice.uniform(0.3, 1))
        if self.selected is not None:
            value = position.cells[self.selected]
            if value and dice.chance(0.6):
                twin = mix(surface.paper, strong, dice.uniform(0.6, 1))
                lit = {cell: twin for cell, other in enumerate(position.cells) if other == value}
            if surface.selection in ("fill", "disc"):
                lit[self.selected] = strong
        if dice.chance(0.35):
            alarm = mix(surface.paper, (220, 30, 40), dice.uniform(0.2, 1))
            lit |= dict.fromkeys(position.wrong, alarm)
        return lit

    def _paint_cells(self) -> list[Colour]:
        surface, position = self.surface, self.position
        backs, lit = self._base_colours(), self._emphasis()
        inset = self.dice.uniform(0.03, 0.12) * self.unit
        for cell in self.drawn:
            box = self.lattice.cell(cell)
            layers = [("cell", backs[cell])]
            if surface.given_shade and position.cells[cell] and cell not in position.entered:
                layers.append((surface.given_shape, mix(backs[cell], surface.given_shade, 0.9)))
            if cell in lit:
                layers.append(("disc" if surface.selection == "disc" else "cell", lit[cell]))
            for shape, colour in layers:
                if shape == "disc":
                    side = box.side - inset
                    self.canvas.fill(Box.around(box.centre, side, side), colour, side / 2)
                elif shape == "inset":
                    self.canvas.fill(box.inset(inset), colour, surface.tile_radius * self.unit / 2)
                elif surface.ruling != "none" or colour != surface.paper:
                    self._paint_tile(box, colour)
                backs[cell] = colour
        return backs

    def _paint_tile(self, box: Box, colour: Colour) -> None:
        surface, canvas = self.surface, self.canvas
        if not self._tiled:
            canvas.fill(box, colour)
            return
        box = box.inset(max(surface.tile_gap * self.unit / 2, 0.5))
        radius = surface.tile_radius * box.side
        dark, light = mix(colour, BLACK, self.relief), mix(colour, WHITE, self.relief)
        if surface.ruling == "octagons":
            xs, ys = (0.2, 0.8, 1, 1, 0.8, 0.2, 0, 0), (0, 0, 0.2, 0.8, 1, 1, 0.8, 0.2)
            canvas.polygon([box.at(x, y) for x, y in zip(xs, ys, strict=True)], colour)
        elif surface.ruling == "bevel":
            edge = max(self.unit * 0.05, 1)
            canvas.fill(box, dark, radius / 2)
            canvas.fill(box.inset(edge / 2).moved(-edge / 2, -edge / 2), light, radius / 2)
            canvas.fill(box.inset(edge), colour, radius / 2)
        elif surface.ruling == "crates":
            canvas.fill(box, colour, radius / 3)
            self._paint_emblem(box, mix(colour, dark, 0.8))
        else:
            canvas.fill(box, colour, radius)
            if self.relief > 0.3:
                canvas.fill(box, surface.line, radius, stroke=self.unit * 0.03)

    def _paint_sheen(self) -> None:
        """The same fall of light on every cell."""
        size = round(self.lattice.width), round(self.lattice.height)
        ramp = self.dice.choice([Image.linear_gradient, Image.radial_gradient])("L").resize(size)
        strength, light = self.dice.uniform(0.05, 0.3), self.dice.choice([BLACK, WHITE])
        ramp = ramp.point([round(level * strength) for level in range(256)])
        for cell in self.drawn:
            self.canvas.image.paste(light, self.lattice.cell(cell).pixels()[:2], ramp)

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

    def _paint_lines(self) -> None:
        surface, regions, size = self.surface, self.lattice.regions.ravel(), self.position.size
        thin, thick = [], []
        for cell in self.drawn:
            for other, upright in ((cell + 1, True), (cell + size, False)):
                if other < size * size and (other % size or not upright):
                    between = self.lattice.cell(cell), self.lattice.cell(other), upright
                    (thin if regions[cell] == regions[other] else thick).append(between)
        if surface.ruling in ("lines", "dashes", "dots"):
            spans = {
                "lines": [(0.0, 1.0)],
                "dashes": [(self.dash_gap, 1 - self.dash_gap)],
                "dots": [(start / 6, start / 6 + 0.07) for start in range(6)],
            }[surface.ruling]
            for between in thin:
                for span in spans:
                    self._paint_edge(*between, span, surface.line, surface.line_width)
        if surface.box_line_width:
            overlap = surface.box_line_width / 2 + surface.box_gap / 2
            for between in thick:
                span = -overlap, 1 + overlap
                self._paint_edge(*between, span, surface.box_line, surface.box_line_width)

    def _paint_edge(
        self,
        first: Box,
        second: Box,
        upright: bool,
        span: tuple[float, float],
        colour: Colour,
        width: float,
    ) -> None:
        start, end = span
        stroke = max(round(width * self.unit), 1)
        if upright:
            x = round((first.right + second.x - stroke) / 2)
            edge = Box(x, first.at(0, start)[1], stroke, (end - start) * first.height)
        else:
            y = round((first.bottom + second.y - stroke) / 2)
            edge = Box(first.at(start, 0)[0], y, (end - start) * first.width, stroke)
        self.canvas.fill(edge, colour)

    def _paint_edge_signs(self) -> None:
        """Small signs on the lines, as in Tango."""
        side, colour = self.unit * self.dice.uniform(0.12, 0.3), self.dice.colour()
        for cell in self.dice.sample(self.drawn, self.position.size):
            spot = self.lattice.cell(cell).at(*self.dice.choice([(0, 0.5), (0.5, 0)]))
            sign = Box.around(spot, side, side)
            crossed = self.dice.chance(0.5)
            for down in (0.2, 0.8):
                end = sign.at(1, 1 - down if crossed else down)
                self.canvas.line(sign.at(0, down), end, colour, side / 5)

    def _paint_cursor(self, box: Box) -> None:
        surface, stroke = self.surface, self.dice.uniform(0.03, 0.1) * self.unit
        box = box.inset(self.dice.uniform(-0.04, 0.06) * self.unit)
        if surface.selection == "frame":
            self.canvas.fill(box, surface.accent, surface.tile_radius * box.side, stroke)
        elif surface.selection == "brackets":
            for x, y in ((0, 0), (0, 1), (1, 0), (1, 1)):
                for end in (box.at(abs(x - 0.3), y), box.at(x, abs(y - 0.3))):
                    self.canvas.line(box.at(x, y), end, surface.accent, stroke)
