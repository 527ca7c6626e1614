"""Pencil notes in the layouts that apps use. Places are shares of the cell."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gridglance.vision.reading import Colour, Point
from tools.drawing.canvas import Box
from tools.drawing.families.sudoku.sheet import Printed, Sheet
from tools.drawing.look import Type
from tools.drawing.rng import Rng, legible, mix, opposite

LAYOUTS = {
    "keypad": 8, "numpad": 1.5, "shuffled": 2, "ring": 1.5, "packed": 2.5, "row": 3, "wrapped": 3,
    "corners": 2, "corners-and-row": 2, "strip": 1.5,
}  # fmt: skip
KEYPADS = ("keypad", "numpad", "shuffled", "packed")
RING = (0, 0), (1 / 3, 0), (2 / 3, 0), (1, 0), (0, 0.5), (1, 0.5), (0, 1), (0.5, 1), (1, 1)
CORNERS = (0, 0), (1, 0), (0, 1), (1, 1), (0.5, 0), (0.5, 1), (0, 0.5), (1, 0.5), (0.5, 0.5)
WHOLE_CELL = Box(0, 0, 1, 1)


@dataclass(frozen=True)
class NoteStyle:
    layout: str
    font: Path
    ink: Colour
    height: float
    stretch: float
    tracking: float
    margin: float
    shift: Point
    across: int
    """Notes in a row, where they wrap."""
    side: float
    """0 where rows keep to the top or left, 1 to the bottom, and 0.5 to the middle."""
    slots: tuple[int, ...]
    in_order: bool
    emphasis: str | None
    """What sets the notes of one digit apart."""
    accent: Colour


def any_note_style(rng: Rng, face: Type, smallest: float) -> NoteStyle:
    layout = rng.pick(LAYOUTS)
    tallest = 0.25 if layout in ("ring", "corners-and-row") else 0.29
    height = rng.pick({rng.uniform(0.15, 0.23): 3, rng.uniform(0.1, tallest): 2})
    height = min(height, face.height * 0.62)
    if layout in ("row", "wrapped") and rng.chance(0.3):
        height = min(rng.uniform(0.22, 0.36), face.height * 0.7)
    emphasis = {None: 6, "disc": 4, "square": 2, "ring": 1, "ink": 1.5, "strike": 2, "keys": 0.4}
    return NoteStyle(
        layout=layout,
        font=rng.choice([face.entry_font, face.given_font]),
        ink=face.note_ink if rng.chance(0.85) else rng.colour((0.3, 0.7)),
        height=max(height, smallest),
        stretch=face.stretch,
        tracking=rng.pick({1: 3, rng.uniform(0.88, 1.1): 2, rng.uniform(1.1, 1.6): 1.5}),
        margin=rng.pick({rng.uniform(0, 0.06): 3, rng.uniform(0.04, 0.15): 2}),
        shift=(rng.either_way(0.025), rng.either_way(0.03)),
        across=rng.pick({3: 4, 4: 2, 5: 2}),
        side=rng.pick({0.5: 3, 0: 2, 1: 0.7}),
        slots=tuple(rng.sample(range(9), 9)),
        in_order=rng.chance(0.7),
        emphasis=rng.pick(emphasis),
        accent=rng.colour((0.3, 0.8), (0.3, 1)),
    )


def paint_notes(
    sheet: Sheet, style: NoteStyle, notes: Mapping[int, Sequence[int]], rooms: Mapping[int, Box]
) -> None:
    """`rooms` holds what is left of the cells that have a cage line or a sum."""
    rng = sheet.rng
    lit, glow = rng.randint(1, sheet.size), rng.pick({rng.uniform(0.25, 0.7): 1, 1: 1})
    contrast, halo = rng.uniform(50, 110), rng.uniform(1.45, 2)
    slant, stroke = rng.choice([0.1, 0.1, 0.5, 0.9]), rng.uniform(0.04, 0.09)
    for cell, values in notes.items():
        box, back = sheet.lattice.cell(cell), sheet.backs[cell]
        values = sorted(values) if style.in_order else rng.sample(values, len(values))
        for note in _placed(sheet, style, cell, values, rooms.get(cell, WHOLE_CELL)):
            ink = legible(style.ink, back, contrast)
            side = min(note.height * halo, 0.42) * box.height
            spot = Box.around(box.at(*note.centre), side, side)
            emphasis = style.emphasis if int(note.character) == lit or rng.chance(0.15) else None
            if style.layout not in KEYPADS and emphasis in ("ring", "keys"):
                emphasis = "ink"
            if style.emphasis == "keys" and style.layout in KEYPADS:
                behind = mix(back, style.accent, glow if emphasis else 0.15)
                sheet.canvas.fill(spot.inset(side * 0.05), behind, side * 0.2)
                ink = legible(ink, behind, 60)
            elif emphasis in ("disc", "square"):
                behind = mix(back, style.accent, glow)
                if style.layout not in KEYPADS and len(values) > 2:
                    spot = Box.around(spot.centre, side * 0.62, side)
                sheet.canvas.fill(spot, behind, side / 2 * (emphasis == "disc"))
                ink = opposite(behind) if glow == 1 else legible(ink, behind, 55)
            elif emphasis == "ring":
                sheet.canvas.fill(spot, style.accent, side / 2, side * 0.06)
            elif emphasis == "ink":
                ink = legible(style.accent, back, 50)
            sheet.write(note, style.font, ink, style.stretch)
            if emphasis == "strike":
                sheet.canvas.line(
                    spot.at(0.1, 1 - slant), spot.at(0.9, slant), style.accent, side * stroke
                )


def _placed(
    sheet: Sheet, style: NoteStyle, cell: int, values: Sequence[int], room: Box
) -> list[Printed]:
    room = room.inset(style.margin * (room == WHOLE_CELL)).moved(*style.shift)
    width = sheet.advance("8", style.font, 1) * style.stretch

    def note(value: int, centre: Point, height: float) -> Printed:
        return Printed(cell, str(value), "note", centre, height)

    def rows(own: Sequence[int], across: int, side: float, down: float) -> list[Printed]:
        lines = [own[start : start + across] for start in range(0, len(own), across)]
        step = width * (style.tracking if len(lines[0]) < 6 else min(style.tracking, 1))
        height = min(
            style.height, room.width * 0.96 / (step * len(lines[0])), room.height / len(lines) / 1.2
        )
        leading = min(height * 1.35, room.height / len(lines))
        top = room.y + (room.height - leading * len(lines)) * down
        return [
            note(value, (left + (place + 0.5) * step * height, top + (row + 0.5) * leading), height)
            for row, line in enumerate(lines)
            for left in [room.x + 0.02 + (room.width - 0.04 - step * height * len(line)) * side]
            for place, value in enumerate(line)
        ]

    def at_spots(own: Sequence[int], spots: Sequence[Point], most: float) -> list[Printed]:
        height = min(style.height, room.height * most, room.width * 0.27 / width)
        inner = Box.around(room.centre, room.width - height * 1.2, room.height - height * 1.35)
        return [note(v, inner.at(*spot), height) for v, spot in zip(own, spots, strict=False)]

    if style.layout in KEYPADS:
        across = 2 if sheet.size == 4 and style.across > 3 else 3
        down = 3 if style.side != 0.5 or style.layout != "keypad" else -(-sheet.size // across)
        slots = {
            "keypad": [value - 1 for value in values],
            "numpad": [(2 - (value - 1) // 3) * 3 + (value - 1) % 3 for value in values],
            "shuffled": [style.slots[value - 1] for value in values],
            "packed": list(range(len(values))),
        }[style.layout]
        across = across if style.layout == "keypad" else 3
        height = min(style.height, room.height / down * 0.88, room.width / across / width)
        return [
            note(v, room.at((slot % across + 0.5) / across, (slot // across + 0.5) / down), height)
            for v, slot in zip(values, slots, strict=True)
        ]
    if style.layout == "ring":
        return at_spots(values, [RING[value - 1] for value in values], 0.26)
    if style.layout == "corners":
        return at_spots(values, CORNERS, 0.27)
    if style.layout == "corners-and-row":
        count = max(sheet.rng.randint(0, min(len(values), 4)), len(values) - 6)
        outer, middle = values[:count], values[count:]
        spots = CORNERS if style.side else [(place / 5, 0) for place in range(4)]
        return at_spots(outer, spots, 0.2) + (rows(middle, 6, 0.5, 0.5) if middle else [])
    if style.layout == "row":
        return rows(
            values, len(values) if len(values) < 7 else math.ceil(len(values) / 2), 0.5, 0.5
        )
    if style.layout == "strip":
        return rows(values, 5, 0.5 * (style.across > 3), style.side > 0)
    return rows(values, style.across, min(style.side, 0.5), style.side)
