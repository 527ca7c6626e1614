"""All that surrounds a board, much of it made to look like more board."""

from __future__ import annotations

import string
from pathlib import Path

from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Colour
from tools.drawing.assets import Assets, sprite
from tools.drawing.canvas import Box, Canvas
from tools.drawing.lattice import Lattice
from tools.drawing.look import TEXTURES
from tools.drawing.rng import BLACK, Rng, legible, mix, opposite

VOCABULARY = """Undo Erase Notes Hint Easy Medium Hard Expert Mistakes Score Time Sudoku New Game
Pause Level Settings Daily Play Restart Menu Check Solve Install Best Continue Cancel OK"""
WORDS = VOCABULARY.split()


class Chrome:
    """Paints widgets in one theme. `unit` is about the height of a board's cell."""

    def __init__(
        self, canvas: Canvas, rng: Rng, assets: Assets, paper: Colour, unit: float, font: Path
    ) -> None:
        self.canvas, self.rng, self.assets = canvas, rng, assets
        self.paper, self.unit, self.font = paper, unit, font
        self.ink = legible(mix(opposite(paper), rng.colour(), rng.uniform(0, 0.7)), paper, 60)

    def backdrop(self, busy: bool) -> None:
        rng, page = self.rng, self.canvas.box
        if rng.chance(0.5 if busy else 0.12):
            colours = [
                self.paper,
                *(mix(self.paper, rng.colour(), rng.random()) for _ in range(3)),
            ]
            self.canvas.wash(page, rng, colours, rng.choice([2, 3, 8, 30]))
        if busy and rng.chance(0.2):
            self.wallpaper()
        if rng.chance(0.4 if busy else 0.1):
            self.canvas.roughen(page, rng, rng.pick(TEXTURES), rng.spread(3, 18))
        if busy and rng.chance(0.3):
            self.scenery(page)

    def wallpaper(self) -> None:
        """A cloth, a wall or a floor: regular, but no board."""
        rng, page = self.rng, self.canvas.box
        step, kind = (
            self.unit * rng.spread(0.6, 2.5),
            rng.choice(["check", "dots", "bricks", "planks"]),
        )
        colour = mix(self.paper, rng.colour(), rng.uniform(0.15, 1))
        for row in range(int(page.height / step) + 1):
            for column in range(-(row % 2), int(page.width / step) + 1, 2):
                spot = Box(column * step, row * step, step, step)
                if kind in ("bricks", "planks"):
                    length = 2 * step if kind == "bricks" else page.width
                    self.canvas.fill(spot._replace(width=length).inset(step * 0.04), colour)
                else:
                    self.canvas.fill(
                        spot.inset(step * 0.2 * (kind == "dots")), colour, step * (kind == "dots")
                    )

    def furnish(self, area: Box, print_only: bool = False) -> None:
        """Fill an area, top to bottom, with widgets."""
        rng, top = self.rng, area.y
        widgets = {self.prose: 6, self.labels: 2, self.advert: 1, self.stripes: 0.3}
        if not print_only:
            widgets = {
                self.labels: 5, self.keypad: 4, self.icons: 2, self.advert: 1, self.prose: 1,
                self.rows: 1, self.stripes: 0.4, self.calendar: 0.4, self.nothing: 4,
            }  # fmt: skip
        while area.bottom - top > self.unit * 0.4 and area.width > self.unit * 0.6:
            widget = rng.pick(widgets)
            tall = widget in (self.keypad, self.prose, self.rows, self.calendar, self.nothing)
            height = min(self.unit * rng.uniform(0.6, 5 if tall else 1.6), area.bottom - top)
            widget(Box(area.x, top, area.width, height))
            top += height + self.unit * rng.uniform(0, 0.5)

    def nothing(self, area: Box) -> None:
        """Leaves the area empty."""

    def phrase(self) -> str:
        rng = self.rng
        if rng.chance(0.3):
            return f"{rng.randrange(60)}{rng.choice(':/.')}{rng.randrange(60):02}"
        return " ".join(rng.sample(WORDS, rng.randint(1, 2)))

    def labels(self, area: Box) -> None:
        rng, ink = self.rng, self.ink
        if rng.chance(0.3):
            bar = rng.colour()
            self.canvas.fill(area, bar)
            ink = opposite(bar)
        height, framed = (
            min(area.height * 0.6, self.unit * rng.uniform(0.2, 0.6)),
            rng.chance(0.3),
        )
        for slot in _slots(area, 1, rng.randint(1, 4)):
            if framed:
                self.canvas.fill(slot.inset(slot.side * 0.1), ink, slot.side * 0.2, stroke=2)
            self.canvas.text(self.phrase(), slot.centre, height, self.font, ink, room=slot.width)

    def prose(self, area: Box) -> None:
        rng, height = self.rng, max(self.unit * self.rng.uniform(0.2, 0.45), 4)
        length = int(area.width / height * 1.3) + 1
        letters = string.ascii_lowercase + "eeaat     "
        lines = ["".join(rng.choices(letters, k=length)) for _ in range(3)]
        for slot in _slots(area, max(int(area.height / height / 1.7), 1), 1):
            self.canvas.text(
                rng.choice(lines), slot.centre, height, self.font, self.ink, room=slot.width
            )

    def keys(self, slots: list[Box], texts: list[str], height: float, flush: bool = False) -> None:
        rng = self.rng
        shape = rng.pick({"bare": 3, "solid": 4, "outline": 3})
        face = rng.choice([mix(self.paper, self.ink, rng.uniform(0.05, 0.3)), rng.colour()])
        margin = 0.01 if flush else rng.uniform(0, 0.12)
        roundness = 0 if flush else rng.choice([0, 0.12, 0.25, 0.5])
        ink = legible(self.ink, face, 70) if shape == "solid" else self.ink
        for slot, text in zip(slots, texts, strict=False):
            key = slot.inset(slot.side * margin)
            if shape != "bare":
                stroke = self.unit * 0.03 * (shape == "outline")
                self.canvas.fill(key, face, key.side * roundness, stroke)
            self.canvas.text(text, key.centre, key.side * height, self.font, ink, room=key.width)

    def keypad(self, area: Box) -> None:
        rows = min(max(round(area.height / self.unit / 1.4), 1), 3)
        columns = {1: self.rng.choice([6, 9, 9, 10]), 2: 5, 3: self.rng.choice([3, 3, 4, 5])}[rows]
        if rows == 3 and self.rng.chance(0.4):
            area = Box.around(area.centre, min(area.height / 3 * columns, area.width), area.height)
        self.keys(_slots(area, rows, columns), [*"123456789X<?+-="], self.rng.uniform(0.3, 0.6))

    def calendar(self, area: Box) -> None:
        days = [*"SMTWTFS", *" " * self.rng.randrange(7), *map(str, range(1, 32))]
        self.keys(_slots(area, 7, 7), days, self.rng.uniform(0.25, 0.45))

    def rows(self, area: Box) -> None:
        for slot in _slots(area, max(round(area.height / self.unit), 1), 1):
            self.canvas.line(slot.at(0, 1), slot.at(1, 1), mix(self.paper, self.ink, 0.3), 1)
            for across in (0.2, 0.85):
                self.canvas.text(
                    self.phrase(), slot.at(across, 0.5), slot.side * 0.3, self.font, self.ink
                )

    def stripes(self, area: Box) -> None:
        colours = self.rng.colour(), self.rng.surface()
        for index, slot in enumerate(_slots(area, 1, self.rng.randint(6, 14))):
            self.canvas.fill(slot, colours[index % 2], slot.side * 0.2)

    def icons(self, area: Box) -> None:
        pictures = [sprite(self.rng.choice(self.assets.others)) for _ in range(5)]
        self.tray(_slots(area, 1, self.rng.randint(2, 5)), pictures)

    def tray(self, slots: list[Box], pictures: list[Pixels]) -> None:
        plate, roundness = self.rng.surface(), self.rng.choice([None, 0.15, 0.5])
        for slot, picture in zip(slots, pictures, strict=False):
            side = min(slot.side, self.unit * 1.4) * 0.92
            if roundness:
                self.canvas.fill(Box.around(slot.centre, side, side), plate, side * roundness)
            self.canvas.picture(picture, slot.centre, side * 0.7)

    def advert(self, area: Box) -> None:
        self.canvas.wash(area, self.rng, [self.rng.colour() for _ in range(4)], 5)
        self.scenery(area)
        self.labels(area.inset(area.side * 0.25))

    def scenery(self, area: Box) -> None:
        rng = self.rng
        for _ in range(rng.randint(2, 7)):
            side = min(area.side, self.unit * 4) * rng.uniform(0.3, 1)
            centre = area.inset(side / 2).at(rng.random(), rng.random())
            self.canvas.picture(sprite(rng.choice(self.assets.others)), centre, side)

    def adjoin(self, lattice: Lattice, pieces: list[Pixels], height: float) -> Box:
        """Put a keypad, a tray or numbers in step with the cells. Returns the area now taken."""
        rng, board, size = self.rng, lattice.box, lattice.size
        gap = lattice.height * rng.pick({0.04: 1, rng.uniform(0.1, 0.7): 3})
        under = [
            lattice.cell(size * (size - 1) + k).moved(0, lattice.height + gap) for k in range(size)
        ]
        beside = [
            lattice.cell(size * k + size - 1).moved(lattice.width + gap, 0) for k in range(size)
        ]
        numbers = [str(k + 1) for k in range(size)]
        kind = rng.pick({"under": 5, "beside": 1.5, "margins": 1.5, "above": 0.5})
        above = [lattice.cell(k).moved(0, -lattice.height - gap / 2) for k in range(size)]
        if kind == "margins":
            left = [lattice.cell(size * k).moved(-lattice.width * 0.9, 0) for k in range(size)]
            for slots in (above, left):
                for slot, text in zip(slots, numbers, strict=True):
                    self.canvas.text(
                        text, slot.centre, slot.side * height * 0.8, self.font, self.ink
                    )
            return board.inset(-lattice.height * 1.2)
        slots = {"under": under, "beside": beside, "above": above}[kind]
        if pieces:
            self.tray(slots[rng.randint(0, max(size - len(pieces), 0)) :], pieces)
        else:
            self.keys(slots, numbers, height * rng.uniform(0.9, 1.2), flush=rng.chance(0.4))
        top = min(board.y, slots[0].y)
        right, bottom = max(board.right, slots[0].right), max(board.bottom, slots[0].bottom)
        return Box(board.x, top, right - board.x, bottom - top)

    def game_page(self, board: Box, size: int, pieces: list[Pixels], accent: Colour) -> None:
        ink, unit = mix(opposite(self.paper), self.paper, 0.3), board.width / 9
        title = "Fruit Stall" if size == 8 else "Sudoku"
        self.canvas.text(
            title, (board.centre[0], board.y - 1.7 * unit), unit * 0.45, self.font, ink
        )
        for words, y in (
            (("Medium", "Level 12", "04:37"), board.y - unit),
            (("Undo", "Erase", "Notes", "Hint"), board.bottom + unit * 0.5),
        ):
            for slot, word in zip(
                _slots(Box(board.x, y, board.width, unit), 1, len(words)), words, strict=True
            ):
                self.canvas.text(word, slot.centre, unit * 0.24, self.font, ink)
        keys = _slots(
            Box(board.x, board.bottom + unit * 1.8, board.width, unit * 1.3), 1, len(pieces) or size
        )
        for number, key in enumerate(keys):
            self.canvas.fill(key.inset(unit * 0.06), mix(self.paper, accent, 0.14), unit * 0.2)
            if pieces:
                self.canvas.picture(pieces[number], key.centre, unit * 0.9)
            else:
                self.canvas.text(
                    str(number + 1),
                    key.centre,
                    key.side * 0.45,
                    self.font,
                    accent,
                    room=key.width * 0.7,
                )

    def handle(self, board: Box) -> None:
        """A tab or a floating button that laps over the board's edge, short of the symbols."""
        rng, side = self.rng, self.unit * self.rng.uniform(0.2, 0.4)
        along, edge = rng.random(), rng.randrange(2)
        shapes = (
            (board.at(along, edge), side * rng.uniform(1, 6), side),
            (board.at(edge, along), side, side * 3),
        )
        box, colour = Box.around(*rng.choice(shapes)), rng.choice([rng.surface(), rng.colour()])
        self.canvas.fill(box, colour, side * 0.3)
        self.canvas.text(
            self.phrase(), box.centre, side * 0.4, self.font, opposite(colour), room=box.width
        )

    def dialog(self, board: Box) -> Box:
        rng = self.rng
        self.canvas.dim(BLACK, rng.uniform(0, 0.6))
        centre = board.at(0.5, rng.uniform(0.35, 0.7))
        box = Box.around(
            centre, board.width * rng.uniform(0.55, 1), board.height * rng.uniform(0.4, 0.9)
        )
        self.canvas.fill(box.inset(-1), mix(self.paper, self.ink, 0.4), self.unit * 0.2)
        self.canvas.fill(box, self.paper, self.unit * 0.2)
        self.furnish(box.inset(box.side * 0.08))
        return box


def _slots(area: Box, rows: int, columns: int) -> list[Box]:
    width, height = area.width / columns, area.height / rows
    return [
        Box(area.x + column * width, area.y + row * height, width, height)
        for row in range(rows)
        for column in range(columns)
    ]
