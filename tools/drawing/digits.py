"""Painting digits and pencil notes."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from gridglance.vision.nets.digits import GLYPHS
from gridglance.vision.reading import Colour, Point
from tools.drawing.assets import stroke_weight
from tools.drawing.canvas import Box, Canvas
from tools.drawing.handwriting import Hand
from tools.drawing.lattice import Lattice
from tools.drawing.look import ALPHABETS, Type
from tools.drawing.position import Position
from tools.drawing.rng import BLACK, Rng, brightness, legible, mix, opposite

# A lone note within this many cells of the centre looks just like a small digit.
CENTRED = 0.12
CORNER_SPOTS = [(x, y) for y in (0.18, 0.82) for x in (0.16, 0.84, 0.5)]


class Mark(NamedTuple):
    """What a reader should see in a cell, with its place and height in cells."""

    text: str
    centre: Point = (0.5, 0.5)
    height: float = 0
    weight: float = 0
    by_hand: bool = False


def paint_digits(
    canvas: Canvas,
    rng: Rng,
    position: Position,
    lattice: Lattice,
    face: Type,
    backs: list[Colour],
) -> list[Mark]:
    alphabet = ALPHABETS[face.alphabet][: max(position.size, *position.cells)]
    note_share, note_count = rng.uniform(0.1, 1.2), rng.uniform(1, 5)
    flips, lit_note = rng.chance(0.5), rng.choice(alphabet) if rng.chance(0.35) else None
    annotated, twin = rng.chance(0.08), rng.randint(1, position.size)
    note_count = min(note_count, 1.5) if face.hand else note_count
    alarmed = position.wrong | (
        _clashing_with_mistakes(position) if face.reddens_clashes else set()
    )
    glow, round_glow = rng.pick({rng.uniform(0.2, 0.6): 2, 1: 1}), rng.chance(0.6)
    struck, marks = rng.chance(0.15), []
    for cell, value in enumerate(position.cells):
        box, back, mark = lattice.cell(cell), backs[cell], Mark("")
        if value:
            entered = cell in position.entered
            ink = face.entry_ink if entered else face.given_ink
            ink = face.twin_ink if face.twin_ink and value == twin else ink
            ink = face.wrong_ink if cell in alarmed else ink
            if flips and abs(brightness(ink) - brightness(back)) < 60:
                ink = opposite(back)
            x, y = 0.5 + np.add(face.offset, np.multiply(face.entry_shift, entered))
            centre = float(x), float(y)
            weight = stroke_weight(face.entry_font if entered else face.given_font)
            mark = Mark(
                alphabet[value - 1], centre, face.height * face.entry_scale**entered, weight
            )
            ink = legible(ink, back, face.least_contrast)
            if entered and face.hand:
                mark = _write(canvas, rng, box, mark._replace(centre=(0.5, 0.5)), face.hand, ink)
            else:
                _paint_symbol(canvas, box, mark, face, entered, ink)
            if struck and cell in position.wrong and face.quirks:
                canvas.line(box.at(0.1, 0.9), box.at(0.9, 0.1), face.wrong_ink, box.side * 0.03)
            if annotated and entered and face.quirks:
                paint_annotation(canvas, rng, box)
        elif face.notes and cell not in position.absent and rng.chance(note_share):
            count = min(1 + int(rng.expovariate(1 / note_count)), len(alphabet))
            notes = sorted(rng.sample(range(len(alphabet)), count))
            placed = _place_notes(rng, notes, alphabet, face)
            for index, note in enumerate(placed):
                behind, height = back, note.height * box.height
                if lit_note and (lit_note in note.text or rng.chance(0.1)):
                    behind, side = mix(back, face.entry_ink, glow), height * rng.uniform(1.4, 1.9)
                    across = rng.either_way(0.35) * height * (len(note.text) - 1)
                    spot = Box.around(box.at(*note.centre), side, side).moved(across, 0)
                    canvas.fill(spot, behind, side / 2 * round_glow)
                ink = legible(legible(face.note_ink, back), behind, 50)
                if face.hand:
                    placed[index] = _write(canvas, rng, box, note, face.hand, ink)
                elif face.notes == "pips":
                    side = height * 0.6
                    canvas.fill(Box.around(box.at(*note.centre), side, side), ink, side)
                else:
                    centre = box.at(*note.centre)
                    canvas.text(note.text, centre, height, face.entry_font, ink, room=box.width)
            lone = len(placed) == 1 and placed[0].text.upper() in GLYPHS and face.notes != "pips"
            if lone and math.dist(placed[0].centre, (0.5, 0.5)) < CENTRED:
                mark = placed[0]
        marks.append(mark)
    return marks


def _write(canvas: Canvas, rng: Rng, box: Box, mark: Mark, hand: Hand, ink: Colour) -> Mark:
    height = min(mark.height * rng.uniform(0.85, 1.15), 0.9 / hand.width / 1.2 / len(mark.text))
    x, y = (place + rng.gauss(0, 0.1 * height) for place in mark.centre)
    hand.write(canvas, rng, mark.text, box.at(x, y), height * box.height, ink)
    return Mark(mark.text, (x, y), height, hand.stroke, by_hand=True)


def _clashing_with_mistakes(position: Position) -> set[int]:
    size, cells = position.size, position.cells
    return {
        cell
        for wrong in position.wrong
        for cell, value in enumerate(cells)
        if value == cells[wrong] and (cell // size == wrong // size or cell % size == wrong % size)
    }


def paint_annotation(canvas: Canvas, rng: Rng, box: Box) -> None:
    """A ring or a corner badge, as apps and our own answer images add."""
    colour = rng.colour((0.3, 0.7), (0.5, 1))
    if rng.chance(0.5):
        radius = rng.choice([0.15, 0.5]) * box.side
        canvas.fill(box.inset(box.side * rng.uniform(0.02, 0.08)), colour, radius, box.side * 0.05)
    else:
        side = box.side * rng.uniform(0.12, 0.28)
        centre = box.at(rng.choice([0.16, 0.84]), rng.choice([0.16, 0.84]))
        canvas.fill(Box.around(centre, side, side), colour, side / 2)


def _paint_symbol(
    canvas: Canvas, box: Box, mark: Mark, face: Type, entered: bool, ink: Colour
) -> None:
    x, y = box.at(*mark.centre)
    height, font = mark.height * box.height, face.entry_font if entered else face.given_font
    step = max(height * 0.05, 1)
    layers, room = [], box.width * 0.92
    if face.effect == "shadow":
        layers = [(step, step, mix(opposite(ink), BLACK, 0.45))]
    elif face.effect == "outline":
        layers = [(dx, dy, opposite(ink)) for dx in (-step, step) for dy in (-step, step)]
    elif face.effect == "ring" and not entered and mark.height < 0.55:
        side = min(max(height * 2.1, box.side * 0.7), box.side * 0.94)
        canvas.fill(Box.around(box.centre, side, side), ink, side, step)
    elif face.effect == "frame" and mark.height < 0.55:
        side = min(max(height * 1.9, box.side * 0.6), box.side * 0.9)
        room, stroke = side * 0.7, max(mark.weight * height * 1.2, 1)
        canvas.fill(Box.around((x, y), side, side), ink, side * face.note_height, stroke)
    for dx, dy, colour in [*layers, (0, 0, ink)]:
        canvas.text(mark.text, (x + dx, y + dy), height, font, colour, face.stretch, room)


def _place_notes(rng: Rng, notes: list[int], alphabet: list[str], face: Type) -> list[Mark]:
    across = max(math.ceil(len(alphabet) ** 0.5), 2)
    height = min(face.note_height, 0.78 / across)
    if face.notes == "centre":
        text = "".join(alphabet[note] for note in notes[:6])
        down = rng.choice([0.5, 0.45, 0.3]) if face.hand else 0.5
        placed = [Mark(text, (0.5, down), face.note_height)]
        if len(notes) > 1 and rng.chance(0.3):
            placed.append(Mark(rng.choice(alphabet), CORNER_SPOTS[0], height))
        return placed
    if face.notes == "corners":
        return [
            Mark(alphabet[n], spot, height) for n, spot in zip(notes, CORNER_SPOTS, strict=False)
        ]
    slots = notes if face.notes in ("keypad", "pips") else range(len(notes))
    return [
        Mark(
            alphabet[note],
            (
                0.04 + (slot % across + 0.5) * 0.92 / across,
                0.04 + (slot // across + 0.5) * 0.92 / across,
            ),
            height,
        )
        for note, slot in zip(notes, slots, strict=True)
    ]
