"""Painting a Sudoku with its markings and notes."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from tools.drawing.assets import Assets
from tools.drawing.canvas import Canvas
from tools.drawing.digits import Mark, paint_digits
from tools.drawing.families.sudoku.cages import CageStyle, any_cage_style, paint_cages, tint_groups
from tools.drawing.families.sudoku.notes import NoteStyle, any_note_style, paint_notes
from tools.drawing.families.sudoku.other_rules import PAINTERS
from tools.drawing.families.sudoku.shapes import Group
from tools.drawing.families.sudoku.sheet import Sheet, Stencil
from tools.drawing.lattice import Lattice
from tools.drawing.position import Position
from tools.drawing.rng import Rng, legible, mix, opposite
from tools.drawing.screen import Scene, any_scene
from tools.drawing.surface import SurfacePainter

SMALLEST_PRINT = 6.5  # pixels high
SHADED_BOARDS = 0.1  # the share whose ground changes from one side to the other


@dataclass(frozen=True)
class Extras:
    """What a board shows besides its digits and regions."""

    cages: Mapping[Group, str] = field(default_factory=dict)
    """Each cage's cells, and what is written in its corner."""
    diagonals: bool = False
    notes: Mapping[int, Sequence[int]] = field(default_factory=dict)
    other_rules: tuple[str, ...] = ()


@dataclass
class Painter:
    """A scene's `board_painter`. Afterwards `sheet` records what it painted."""

    extras: Extras
    cage_style: CageStyle
    note_style: NoteStyle
    coloured_regions: bool
    diagonal_style: str
    sheet: Sheet = field(init=False)

    def __call__(self, canvas: Canvas, rng: Rng, scene: Scene, lattice: Lattice) -> list[Mark]:
        position, extras = scene.position, self.extras
        backs = SurfacePainter(canvas, rng, position, lattice, scene.surface).paint()
        self.sheet = sheet = Sheet(canvas, rng, lattice, list(backs))
        if rng.chance(SHADED_BOARDS):
            _paint_fall_of_light(sheet)
        if self.coloured_regions:
            fewest = rng.choice([4, 5, position.size, position.size])
            tint_groups(sheet, list(position.regions), fewest, rng.uniform(0.2, 0.6))
        if extras.diagonals:
            _paint_diagonals(sheet, self.diagonal_style)
        for rule in extras.other_rules:
            sheet.strange[rule] = PAINTERS[rule](sheet, scene.face)
        rooms = paint_cages(sheet, self.cage_style, extras.cages) if extras.cages else {}
        if extras.cages and scene.surface.selection == "frame" and rng.chance(0.5):
            box = lattice.cell(rng.randrange(len(backs))).inset(sheet.unit * 0.03)
            canvas.fill(box, scene.surface.accent, 0, sheet.unit * rng.uniform(0.03, 0.07))
        face = replace(scene.face, notes=None)
        marks = paint_digits(canvas, rng, position, lattice, face, sheet.backs)
        paint_notes(sheet, self.note_style, extras.notes, rooms)
        return marks


def _paint_fall_of_light(sheet: Sheet) -> None:
    colour, depth = sheet.rng.colour(), sheet.rng.uniform(0.1, 0.3)
    middle = sheet.rng.uniform(0, sheet.size), sheet.rng.uniform(0, sheet.size)
    for cell in range(sheet.size**2):
        away = math.dist(divmod(cell, sheet.size), middle) / sheet.size
        sheet.tint(cell, colour, depth * away)


def _paint_diagonals(sheet: Sheet, style: str) -> None:
    rng, size, paper = sheet.rng, sheet.size, sheet.backs[1]
    colour = rng.pick({opposite(paper): 1, rng.colour((0.35, 0.65), (0.5, 1)): 1})
    falling, rising = range(0, size * size, size + 1), range(size - 1, size * size - 1, size - 1)
    if style == "shaded":
        share = rng.spread(0.08, 0.5)
        for cell in {*falling, *rising}:
            sheet.tint(cell, legible(colour, sheet.backs[cell], 90), share)
        return
    stencil, width = Stencil(sheet.lattice.box), rng.spread(0.015, 0.08) * sheet.unit
    dashes = rng.randint(3, 7) if style == "dashed" else 1
    for cells, start in ((falling, 0), (rising, 1)):
        for box in map(sheet.lattice.cell, cells):
            for dash in range(dashes):
                ends = dash / dashes, (dash + (0.55 if dashes > 1 else 1)) / dashes
                stencil.path([box.at(abs(start - end), end) for end in ends], width)
    stencil.print_on(sheet.canvas, legible(mix(paper, colour, rng.spread(0.1, 1)), paper, 22))


def marked_scene(
    rng: Rng,
    assets: Assets,
    position: Position,
    extras: Extras,
    pitch: float,
    smallest_print: float = SMALLEST_PRINT,
) -> Scene:
    """Any look in which these markings can be seen."""
    scene = any_scene(rng, assets, position, pitch)
    surface, face, paper = replace(scene.surface, quirks=False), scene.face, scene.surface.paper
    face = replace(face, quirks=False, offset=(face.offset[0] / 4, face.offset[1] / 4))
    jigsaw = position.box is None and len(set(position.regions)) > 1
    marked = jigsaw or extras.cages or extras.other_rules or extras.diagonals
    if extras.notes or marked:
        surface = replace(surface, placeholder=None)
    if extras.notes:
        face = replace(face, height=max(face.height, rng.uniform(0.34, 0.5)))
    if marked:
        ruling = rng.pick({"lines": 14, "tiles": 2, "dashes": 0.5, "bevel": 1.5, "dots": 0.5})
        surface = replace(
            surface,
            ruling=ruling,
            aspect=surface.aspect**0.3,
            box_gap=min(surface.box_gap, 0.1) * rng.chance(0.3),
            tile_gap=min(surface.tile_gap, 0.07),
            tile_radius=min(surface.tile_radius, 0.12),
            given_shade=surface.given_shade if rng.chance(0.4) else None,
            texture_depth=surface.texture_depth / 2,
            box_line_width=min(surface.box_line_width, 0.085),
        )
        if surface.ruling == "lines" and not surface.box_line_width:
            surface = replace(surface, box_line_width=surface.line_width * 2)
    smallest = smallest_print / pitch
    cage_style = any_cage_style(rng, assets, surface, face, smallest)
    coloured = rng.chance(0.45 if jigsaw else 0.04) and not (extras.cages and cage_style.coloured)
    if extras.cages and jigsaw and cage_style.outline == "on-grid":
        cage_style = replace(cage_style, outline="inset", inset=0.1, width=0.02)
    if extras.cages:
        face = replace(face, effect=None, height=min(face.height, 0.6))
        if rng.chance(0.2):
            face = replace(face, offset=(rng.uniform(0, 0.05), rng.uniform(0, 0.1)))
    if extras.cages and cage_style.outline == "on-grid":
        # The cages take over the strong lines, so the boxes get fainter ones or a shade.
        faint = mix(paper, cage_style.ink, rng.spread(0.03, 0.3))
        surface = replace(surface, line=faint, line_width=min(surface.line_width, 0.02), box_gap=0)
        if surface.ruling != "lines":
            cage_style = replace(cage_style, width=rng.uniform(0.07, 0.12), dash=0)
        if not cage_style.dash:
            box_line = mix(paper, surface.box_line, rng.uniform(0, 0.4))
            surface = replace(surface, box_line=box_line, box_line_width=rng.uniform(0.015, 0.04))
    if jigsaw and coloured and rng.chance(0.55):
        surface = replace(surface, box_line=surface.line, box_line_width=surface.line_width)
        if surface.ruling != "lines":
            surface = replace(surface, box_line_width=0)
    elif jigsaw:
        thin = max(round(min(surface.line_width, 0.03) * pitch), 1)
        heavy = max(thin + 1, rng.pick({0: 1, rng.uniform(0.04, 0.12) * pitch: 3}))
        ink = legible(surface.box_line, paper, 90)
        surface = replace(
            surface,
            line=mix(paper, ink, rng.pick({1: 1, rng.uniform(0.15, 0.8): 3})),
            box_line=ink,
            line_width=thin / pitch,
            box_line_width=heavy / pitch,
        )
    if (jigsaw and coloured) or (extras.cages and not cage_style.outline):
        surface = replace(surface, shaded_boxes=None, given_shade=None)
    diagonal_style = rng.pick({"shaded": 4, "line": 4, "dashed": 1.5})
    if extras.diagonals and ((jigsaw and coloured) or (extras.cages and cage_style.coloured)):
        diagonal_style = "line"
    if (extras.diagonals and diagonal_style == "shaded") or "shading" in extras.other_rules:
        surface = replace(surface, given_shade=None)
    painter = Painter(
        extras, cage_style, any_note_style(rng, face, smallest), coloured, diagonal_style
    )
    blur = min(scene.blur, 0.014) if extras.cages or extras.notes else scene.blur
    return replace(scene, surface=surface, face=face, blur=blur, board_painter=painter)
