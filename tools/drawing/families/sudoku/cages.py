"""Killer cages and their sums. Lengths are shares of a cell."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gridglance.vision.measure.partitions import owners
from gridglance.vision.reading import Colour, Point
from tools.drawing.assets import Assets
from tools.drawing.canvas import Box
from tools.drawing.families.sudoku.shapes import Group, colouring
from tools.drawing.families.sudoku.sheet import Printed, Sheet, Stencil
from tools.drawing.look import Surface, Type
from tools.drawing.rng import Rng, legible, mix, opposite

SIDES = (0, -1), (0, 1), (-1, 0), (1, 0)  # steps down and across


@dataclass(frozen=True)
class CageStyle:
    outline: str | None
    """inset, on-grid (in place of the cells' own lines), or none where colour alone shows them."""
    coloured: bool
    ink: Colour
    many_inks: bool
    inset: float
    width: float
    dash: float
    duty: float
    joints: str
    """How an inset line passes from cell to cell: joined, broken or crossing."""
    rounding: float
    sum_font: Path
    sum_ink: Colour
    sum_height: float
    sum_corner: Point
    """Of the sum's top left, from the cell's."""
    sum_place: str
    sum_ground: str
    """What lies behind the sum: a gap in the line, the line itself, or a badge."""
    anchor: str


def any_cage_style(
    rng: Rng, assets: Assets, surface: Surface, face: Type, smallest: float
) -> CageStyle:
    outline = rng.pick({"inset": 6, "on-grid": 3, None: 1.2})
    paper = surface.paper
    ink = rng.pick({face.given_ink: 5, opposite(paper): 2, rng.colour((0.3, 0.65), (0.4, 1)): 2})
    ink = legible(mix(ink, paper, rng.uniform(0, 0.65) * rng.chance(0.5)), paper, 50)
    width = rng.spread(0.01, 0.035)
    dash = rng.pick({0: 2, rng.uniform(0.07, 0.2): 6, max(width * 2.4, 0.04): 2})
    clear = max(surface.box_line_width, surface.line_width) / 2 + width
    inset = max(rng.uniform(0.04, 0.125), clear + 0.005)
    if outline == "on-grid":
        inset, dash = 0, dash * rng.chance(0.35)
        width = rng.choice([width, rng.uniform(0.03, 0.11)])
        ink = legible(ink, paper, 110)
    ground = rng.pick({"gap": 5, "inside": 3, "line": 1, "badge": 1.4})
    start = inset + width if ground == "inside" or not inset else rng.uniform(0.01, inset + 0.01)
    start = max(start, clear - width - 0.01)
    height = rng.pick({rng.uniform(0.12, 0.2): 3, rng.uniform(0.1, 0.27): 2})
    sum_ink = rng.pick({ink: 3, face.given_ink: 4, face.note_ink: 1, surface.accent: 1})
    return CageStyle(
        outline=outline,
        coloured=outline is None or rng.chance(0.15),
        ink=ink,
        many_inks=outline == "inset" and rng.chance(0.07),
        inset=inset * (outline == "inset"),
        width=width,
        dash=dash,
        duty=rng.uniform(0.42, 0.72),
        joints=rng.pick({"joined": 6, "broken": 2.5, "crossing": 0.7}),
        rounding=rng.uniform(0.05, 0.16) * rng.chance(0.2),
        sum_font=rng.pick({face.given_font: 3, rng.choice(rng.choice(assets.families)): 2}),
        sum_ink=sum_ink,
        sum_height=max(height, smallest),
        sum_corner=(start + rng.uniform(-0.01, 0.04), start + rng.uniform(0, 0.05)),
        sum_place=rng.pick({"left": 30, "right": 1, "middle": 0.5, "foot": 0.5}),
        sum_ground=ground,
        anchor=rng.pick({"top": 12, "left": 3, "any": 1}),
    )


def palette(rng: Rng, count: int) -> list[Colour]:
    """Hues spread round the wheel, or now and then shades of one."""
    start, lightness = rng.random(), rng.uniform(0.45, 0.7)
    if count <= 5 and rng.chance(0.15):
        hue = rng.colour()
        return [mix(mix((0, 0, 0), (255, 255, 255), n / count), hue, 0.3) for n in range(count)]
    hues = [start + (step + rng.either_way(0.15)) / count for step in range(count)]
    return [rng.colour((lightness - 0.1, lightness + 0.1), (0.6, 1), (h, h)) for h in hues]


def tint_groups(sheet: Sheet, owner: Sequence[int], fewest: int, share: float) -> None:
    numbers = colouring(sheet.rng, owner, sheet.size, fewest)
    colours = palette(sheet.rng, max(numbers.values()) + 1)
    for cell, group in enumerate(owner):
        if group >= 0:
            sheet.tint(cell, colours[numbers[group]], share)


def paint_cages(sheet: Sheet, style: CageStyle, labels: Mapping[Group, str]) -> dict[int, Box]:
    """Returns the room that each caged cell has left for notes."""
    rng, owner = sheet.rng, owners(list(labels), sheet.size**2)
    if style.coloured:
        share = rng.uniform(0.1 if style.outline else 0.22, 0.55)
        tint_groups(sheet, owner, rng.randint(4, 8), share)
    sums = [_laid_out(sheet, style, cage, text) for cage, text in labels.items() if text]
    if style.outline:
        inks = palette(rng, 4) if style.many_inks else [style.ink]
        stencils = [Stencil(sheet.lattice.box.inset(-sheet.unit * 0.2)) for _ in inks]
        for cell, cage in enumerate(owner):
            if cage >= 0:
                _outline(sheet, stencils[cage % len(inks)], style, owner, cell)
        for stencil, ink in zip(stencils, inks, strict=True):
            for _, patch in sums if style.sum_ground == "gap" and style.inset else ():
                stencil.clear(patch)
            stencil.print_on(sheet.canvas, legible(ink, sheet.backs[0], 45))

    margin = style.inset + 0.03
    rooms = {cell: Box(0, 0, 1, 1).inset(margin) for cell, cage in enumerate(owner) if cage >= 0}
    low = min(style.sum_corner[1] + style.sum_height + 0.03, 0.4)
    beneath = Box(margin, margin if style.sum_place == "foot" else low, 1 - 2 * margin, 0)
    beneath = beneath._replace(height=1 - margin - low)
    if rng.chance(0.5):
        rooms = dict.fromkeys(rooms, beneath)
    badge = mix(sheet.backs[0], style.sum_ink, rng.choice([0.15, 0.5, 1]))
    for items, patch in sums:
        back, ink = sheet.backs[items[0].cell], style.sum_ink
        if style.sum_ground == "badge":
            sheet.canvas.fill(patch, back := badge, patch.side * style.rounding * 3)
            ink = opposite(back)
        for item in items:
            sheet.write(item, style.sum_font, legible(ink, back, 90))
        rooms[items[0].cell] = beneath
    return rooms


def _laid_out(sheet: Sheet, style: CageStyle, cage: Group, text: str) -> tuple[list[Printed], Box]:
    """A sum's characters, and the patch of canvas that they take up."""
    leftmost = min(cage, key=lambda cell: (cell % sheet.size, cell))
    cell = {"top": cage[0], "left": leftmost, "any": sheet.rng.choice(cage)}[style.anchor]
    height = style.sum_height
    widths = [sheet.advance(character, style.sum_font, height) * 0.97 for character in text]
    (x, y), length = style.sum_corner, sum(widths)
    x = {"right": 1 - x - length, "middle": 0.5 - length / 2}.get(style.sum_place, x)
    y = 1 - y - height if style.sum_place == "foot" else y
    digits = sum(character.isdigit() for character in text)
    roles = ["tens"] * (digits - 1) + ["ones"] + ["operator"] * (len(text) - digits)
    items = [
        Printed(
            cell, character, role, (x + sum(widths[:n]) + widths[n] / 2, y + height / 2), height
        )
        for n, (character, role) in enumerate(zip(text, roles, strict=True))
    ]
    box = sheet.lattice.cell(cell)
    patch = Box(*box.at(x, y), length * box.width, height * box.height)
    if style.sum_ground == "gap" and style.sum_place == "left":
        patch = Box(box.x, box.y, patch.right - box.x, patch.bottom - box.y)
    return items, patch.inset(-0.025 * sheet.unit)


def _outline(
    sheet: Sheet, stencil: Stencil, style: CageStyle, owner: Sequence[int], cell: int
) -> None:
    size, box = sheet.size, sheet.lattice.cell(cell)
    row, column = divmod(cell, size)
    inset, width = style.inset * sheet.unit, max(style.width * sheet.unit, 0.8)
    radius = style.rounding * sheet.unit * (style.joints == "joined" and inset > 0)

    def inside(down: int, across: int) -> bool:
        r, c = row + down, column + across
        return 0 <= r < size and 0 <= c < size and owner[r * size + c] == owner[cell]

    for down, across in SIDES:
        if inside(down, across):
            continue
        cuts = []
        for way in (-1, 1):
            onward = (0, way) if down else (way, 0)
            if style.joints == "crossing" or not inset:
                cuts.append(0.0)
            elif not inside(*onward) or style.joints == "broken":
                cuts.append(inset + radius - width / 2)
            else:
                turns_out = inside(onward[0] + down, onward[1] + across)
                cuts.append(-inset - width / 2 if turns_out else 0)
        if down:
            y = box.bottom - inset if down > 0 else box.y + inset
            bar = Box(box.x + cuts[0], y - width / 2, box.width - sum(cuts), width)
        else:
            x = box.right - inset if across > 0 else box.x + inset
            bar = Box(x - width / 2, box.y + cuts[0], width, box.height - sum(cuts))
        phase = (bar.x if down else bar.y) * (style.joints == "joined" or not inset)
        stencil.bar(bar, style.dash and max(style.dash * sheet.unit, 2.5), style.duty, phase)
    for down, across in ((-1, -1), (-1, 1), (1, -1), (1, 1)) if radius else ():
        if not inside(down, 0) and not inside(0, across):
            x, y = box.inset(inset).at(across > 0, down > 0)
            bend = (0, 1), (0.08, 0.6), (0.3, 0.3), (0.6, 0.08), (1, 0)
            points = [(x - across * a * radius, y - down * b * radius) for a, b in bend]
            stencil.path(points[1:4] if style.dash else points, width)
