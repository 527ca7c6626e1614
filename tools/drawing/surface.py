"""Painting a board without its symbols: tiles, shades, highlights and lines."""

from __future__ import annotations

from PIL import Image

from gridglance.vision.reading import Colour
from tools.drawing.assets import bundled_assets
from tools.drawing.canvas import Box, Canvas
from tools.drawing.lattice import Lattice
from tools.drawing.look import Surface
from tools.drawing.position import Position
from tools.drawing.rng import BLACK, WHITE, Rng, mix, opposite
from tools.drawing.tiles import TILED, TilePainter

PATTERNS = ("diamond", "lattice", "hatching")
"""Placeholders that fill an empty cell."""


class SurfacePainter:
    def __init__(
        self, canvas: Canvas, rng: Rng, position: Position, lattice: Lattice, surface: Surface
    ) -> None:
        self.canvas, self.rng, self.position = canvas, rng, position
        self.lattice, self.surface = lattice, surface
        self.unit = lattice.height
        self.drawn = [cell for cell in range(position.size**2) if cell not in position.absent]
        self.selected = rng.choice(self.drawn) if surface.selection else None
        self.dash_gap = rng.uniform(0.08, 0.3)
        self.tiles = TilePainter(canvas, rng, surface, self.unit)

    def paint(self) -> list[Colour]:
        """Returns the colour behind each cell's symbol."""
        surface, board = self.surface, self.lattice.box
        radius = self.rng.uniform(0.05, 0.3) * self.unit * self.rng.chance(0.25)
        border = surface.border_width * self.unit
        behind = self.canvas.image.copy() if surface.opacity < 1 else None
        if not self.position.absent:
            if border:
                self.canvas.fill(board.inset(-max(border, 1)), surface.box_line, radius * 2)
            hidden = (
                self._tiled
                and surface.ruling not in ("outlines", "bevel")
                and self._page_is_paper()
            )
            if border or hidden or (surface.ruling != "none" and self.rng.chance(0.5)):
                gaps = self.tiles.ground if self._tiled else surface.box_line
                shows = (surface.box_gap or self._tiled) and not surface.typed_dividers
                self.canvas.fill(board, gaps if shows else surface.paper)
        backs = self._paint_cells()
        if behind:
            self.canvas.image = Image.blend(behind, self.canvas.image, surface.opacity)
        if surface.texture:
            self.canvas.roughen(board, self.rng, surface.texture, surface.texture_depth)
        if self.rng.chance(0.12) and surface.quirks:
            self._paint_sheen()
        if surface.placeholder:
            self._paint_placeholders(surface.placeholder, backs)
        self._paint_lines()
        if self.rng.chance(0.06) and surface.quirks:
            self._paint_edge_signs()
        if self.selected is not None:
            self._paint_cursor(self.lattice.cell(self.selected))
        return backs

    @property
    def _tiled(self) -> bool:
        return self.surface.ruling in TILED

    def _page_is_paper(self) -> bool:
        """Then plain tiles would not show without a ground of their own."""
        x, y = self.lattice.box.centre
        return self.canvas.image.getpixel((x, y)) == self.surface.paper

    def _base_colours(self) -> list[Colour]:
        surface, position, rng = self.surface, self.position, self.rng
        size = position.size
        colours = [surface.paper] * size**2
        second = mix(surface.paper, rng.choice([BLACK, WHITE, surface.accent]), 0.1)
        second = mix(second, opposite(surface.paper), rng.uniform(0.03, 0.12))
        tints = {region: mix(surface.paper, rng.colour(), 0.4) for region in position.regions}
        tinted = len(tints) > 1 and rng.chance(0.03 if position.box else 0.5)
        parity = rng.randrange(2)
        for cell, region in enumerate(position.regions):
            if tinted and surface.quirks:
                colours[cell] = tints[region]
            elif surface.shaded_boxes and position.box and sum(divmod(region, size)) % 2 == parity:
                colours[cell] = surface.shaded_boxes
            elif surface.ruling == "checker" and sum(divmod(cell, size)) % 2 == parity:
                colours[cell] = second
        if self.selected is not None and rng.chance(0.6 if position.box else 0.15):
            row, column = divmod(self.selected, size)
            own_box = position.regions[self.selected] if position.box and rng.chance(0.7) else -1
            for cell, region in enumerate(position.regions):
                if cell // size == row or cell % size == column or region == own_box:
                    colours[cell] = mix(colours[cell], surface.highlight, 0.8)
        return colours

    def _emphasis(self) -> dict[int, Colour]:
        """Cells that are lit on their own: the selection, its twins, and wrong entries."""
        surface, position, rng = self.surface, self.position, self.rng
        lit = {}
        strong = mix(surface.paper, surface.accent, rng.uniform(0.3, 1))
        if self.selected is not None:
            value = position.cells[self.selected]
            if value and rng.chance(0.6):
                twin = mix(surface.paper, strong, rng.uniform(0.6, 1))
                lit = {cell: twin for cell, other in enumerate(position.cells) if other == value}
            if surface.selection in ("fill", "disc"):
                lit[self.selected] = strong
        if rng.chance(0.35):
            alarm = mix(surface.paper, (220, 30, 40), rng.uniform(0.2, 1))
            lit |= dict.fromkeys(position.wrong, alarm)
        return lit

    def _paint_cells(self) -> list[Colour]:
        surface, position = self.surface, self.position
        backs, lit = self._base_colours(), self._emphasis()
        inset = self.rng.uniform(0.03, 0.12) * self.unit
        for cell in self.drawn:
            box = self.lattice.cell(cell)
            layers = [("cell", backs[cell])]
            if surface.given_shade and position.cells[cell] and cell not in position.entered:
                layers.append((surface.given_shape, mix(backs[cell], surface.given_shade, 0.9)))
                if surface.given_shape == "bare" and self._tiled:
                    layers = [("flat", self.tiles.ground)]
            if cell in lit:
                layers.append(("disc" if surface.selection == "disc" else "cell", lit[cell]))
            for shape, colour in layers:
                if shape == "disc":
                    side = box.side - inset
                    self.canvas.fill(Box.around(box.centre, side, side), colour, side / 2)
                elif shape == "flat":
                    self.canvas.fill(box, colour)
                elif shape == "inset":
                    self.canvas.fill(box.inset(inset), colour, surface.tile_radius * self.unit / 2)
                elif surface.ruling != "none" or colour != surface.paper:
                    self.tiles.paint(box, colour)
                backs[cell] = colour
        return backs

    def _paint_sheen(self) -> None:
        """The same fall of light on every cell."""
        size = round(self.lattice.width), round(self.lattice.height)
        ramp = self.rng.choice([Image.linear_gradient, Image.radial_gradient])("L").resize(size)
        strength, light = self.rng.uniform(0.05, 0.3), self.rng.choice([BLACK, WHITE])
        ramp = ramp.point([round(level * strength) for level in range(256)])
        for cell in self.drawn:
            self.canvas.image.paste(light, self.lattice.cell(cell).pixels()[:2], ramp)

    def _paint_placeholders(self, sign: str, backs: list[Colour]) -> None:
        size, strength = self.rng.uniform(0.7, 1.5) * self.unit, self.rng.uniform(0.15, 0.6)
        font = self.rng.choice(bundled_assets().families[0])
        tone = self.rng.colour() if sign in PATTERNS else None
        for cell in self.drawn:
            if not self.position.cells[cell]:
                centre, ink = (
                    self.lattice.cell(cell).centre,
                    mix(backs[cell], opposite(backs[cell]), strength),
                )
                if sign in PATTERNS:
                    ink = mix(backs[cell], tone, strength / 2)
                    self._paint_pattern(sign, self.lattice.cell(cell), ink, size)
                elif sign == ".":
                    self.canvas.fill(Box.around(centre, size * 0.11, size * 0.11), ink, size)
                else:
                    self.canvas.text(sign, centre, size * 0.33, font, ink)

    def _paint_pattern(self, pattern: str, box: Box, ink: Colour, size: float) -> None:
        reach = 0.36 * size / self.unit
        if pattern == "diamond":
            steps = (0, -reach), (reach, 0), (0, reach), (-reach, 0)
            self.canvas.polygon([box.at(0.5 + x, 0.5 + y) for x, y in steps], ink)
        elif pattern == "lattice":
            for x, y in ((0.5, 0), (0.5, 1), (0, 0.5), (1, 0.5)):
                self.canvas.line(box.at(x, y), box.at(y, x), ink, size * 0.06)
                self.canvas.line(box.at(x, y), box.at(1 - y, 1 - x), ink, size * 0.06)
        else:
            for k in range(1, 8):
                low, high = max(k / 4 - 1, 0), min(k / 4, 1)
                self.canvas.line(box.at(low, high), box.at(high, low), ink, size * 0.05)

    def _paint_lines(self) -> None:
        surface, regions, size = self.surface, self.lattice.regions.ravel(), self.position.size
        thin, thick = [], []
        for cell in self.drawn:
            for other, upright in ((cell + 1, True), (cell + size, False)):
                if other < size * size and (other % size or not upright):
                    between = self.lattice.cell(cell), self.lattice.cell(other), upright
                    (thin if regions[cell] == regions[other] else thick).append(between)
        if surface.ruling == "shelves":
            self._paint_shelves(thin + thick)
        elif surface.ruling in ("lines", "dashes", "dots", "stitches", "corners"):
            spans = {
                "lines": [(0.0, 1.0)],
                "dashes": [(self.dash_gap, 1 - self.dash_gap)],
                "corners": [(0.0, self.dash_gap * 0.7), (1 - self.dash_gap * 0.7, 1.0)],
                "dots": [(start / 6, start / 6 + 0.07) for start in range(6)],
                "stitches": [(0.05, 0.35), (0.46, 0.54), (0.65, 0.95)],
            }[surface.ruling]
            for between in thin:
                for span in spans:
                    self._paint_edge(*between, span, surface.line, surface.line_width)
        if surface.typed_dividers:
            self._paint_typed_dividers(thick)
        elif surface.box_line_width:
            overlap = surface.box_line_width / 2 + surface.box_gap / 2
            for between in thick:
                span = -overlap, 1 + overlap
                self._paint_edge(*between, span, surface.box_line, surface.box_line_width)

    def _paint_typed_dividers(self, edges: list[tuple[Box, Box, bool]]) -> None:
        rng, surface, lattice = self.rng, self.surface, self.lattice
        gap, width = surface.box_gap * self.unit, rng.uniform(0.03, 0.08)
        if rng.chance(0.6):
            size, across = lattice.size, lattice.width + gap * surface.gap_aspect
            for k in range(size):
                for cell, x, y in (
                    (k, 0, -self.unit - gap),
                    (size * size - 1 - k, 0, self.unit + gap),
                    (k * size, -across, 0),
                    (k * size + size - 1, across, 0),
                ):
                    box = lattice.cell(cell)
                    edges = [*edges, (*sorted([box, box.moved(x, y)]), not y)]
        dashes, space, bar = rng.randint(1, 3), rng.uniform(0, 0.25), rng.uniform(0, 0.25)
        level = [((k + space) / dashes, (k + 1 - space) / dashes) for k in range(dashes)]
        for first, second, upright in edges:
            for span in [(bar, 1 - bar)] if upright else level:
                self._paint_edge(first, second, upright, span, surface.box_line, width)

    def _paint_shelves(self, edges: list[tuple[Box, Box, bool]]) -> None:
        """Bold lines one way, and faint ones or only breaks the other."""
        surface, rng = self.surface, self.rng
        standing, width = rng.chance(0.2), rng.spread(0.03, 0.2)
        board = mix(
            surface.paper,
            rng.choice([surface.accent, opposite(surface.paper)]),
            rng.uniform(0.3, 0.8),
        )
        broken = rng.chance(0.35)
        for first, second, upright in edges:
            if upright == standing:
                self._paint_edge(
                    first, second, upright, (0.1, 0.9) if broken else (0, 1), board, width
                )
            elif not broken:
                self._paint_edge(first, second, upright, (0, 1), surface.line, 0.02)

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
        side, colour = self.unit * self.rng.uniform(0.12, 0.3), self.rng.colour()
        for cell in self.rng.sample(self.drawn, self.position.size):
            spot = self.lattice.cell(cell).at(*self.rng.choice([(0, 0.5), (0.5, 0)]))
            sign = Box.around(spot, side, side)
            crossed = self.rng.chance(0.5)
            for down in (0.2, 0.8):
                end = sign.at(1, 1 - down if crossed else down)
                self.canvas.line(sign.at(0, down), end, colour, side / 5)

    def _paint_cursor(self, box: Box) -> None:
        surface, stroke = self.surface, self.rng.uniform(0.03, 0.1) * self.unit
        box = box.inset(self.rng.uniform(-0.04, 0.06) * self.unit)
        if surface.selection == "frame":
            self.canvas.fill(box, surface.accent, surface.tile_radius * box.side, stroke)
        elif surface.selection == "brackets":
            for x, y in ((0, 0), (0, 1), (1, 0), (1, 1)):
                for end in (box.at(abs(x - 0.3), y), box.at(x, abs(y - 0.3))):
                    self.canvas.line(box.at(x, y), end, surface.accent, stroke)
