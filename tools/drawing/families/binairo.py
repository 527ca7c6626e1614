"""Screens of Binairo: Tango without signs, in the digits 0 and 1, in discs or in plain tiles."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cache, partial

from gridglance.solver import Board, Label, Markings, as_meant, family_of, new_puzzle, solve
from gridglance.vision.nets.digits import PICTURE
from gridglance.vision.reading import Colour
from tools.drawing.assets import Assets
from tools.drawing.canvas import Canvas
from tools.drawing.digits import Mark
from tools.drawing.lattice import Lattice
from tools.drawing.position import Position
from tools.drawing.rng import BLACK, WHITE, Rng, legible, mix, opposite
from tools.drawing.screen import Scene, Screen
from tools.drawing.staging import labelled, labelled_pitch, staged
from tools.drawing.tiles import TilePainter

SIZES = {4: 8, 6: 32, 8: 26, 10: 18, 12: 9, 14: 7}
STYLES = ("digits", "discs", "tiles")
STOCK = 240  # over a board's side: so many puzzles take turns, since large ones are slow to make
APART = 70  # RGB distance between the two colours, and from an empty cell's


def labelled_screen(rng: Rng, assets: Assets, style: str | None = None) -> tuple[Label, Screen]:
    return labelled(rng, assets, *proper_scene(rng, assets, style))


def proper_scene(
    rng: Rng, assets: Assets, style: str | None = None, size: int | None = None
) -> tuple[Board, Scene]:
    size, style = size or rng.pick(SIZES), style or rng.choice(STYLES)
    puzzle = _puzzle(size, rng.randrange(STOCK // size))
    share, answer = rng.pick({0: 5, rng.uniform(0, 0.9): 5}), solve(puzzle).solution or ()
    entered = frozenset(at for at, v in enumerate(puzzle.cells) if not v and rng.chance(share))
    cells = tuple(answer[at] if at in entered else v for at, v in enumerate(puzzle.cells))
    position = Position(size, cells, (0,) * len(cells), entered=entered)
    painter = partial(_paint_tiles if style == "tiles" else _paint_ruled, style=style)
    scene = staged(rng, assets, position, labelled_pitch(rng, size), painter, 1)
    return Board(puzzle.rules, cells, entered), scene


@cache
def _puzzle(size: int, seed: int) -> Board:
    """With the rule of distinct lines only if it needs it, since no screen shows that rule."""
    level = "medium" if size <= 8 and seed % 2 else "easy"
    puzzle = new_puzzle("tango", level, seed, size=size, variants=["binairo"])
    return as_meant(Board(family_of(puzzle.rules).rules(size, Markings()), puzzle.cells))


def _two_colours(rng: Rng, empty: Colour, plain: float) -> list[Colour]:
    """`plain` is the probability of trying black and white."""
    pair = [mix(BLACK, empty, rng.uniform(0, 0.3)), mix(WHITE, empty, rng.uniform(0, 0.2))]
    pair = pair if rng.chance(plain) else [empty, empty]
    while min(math.dist(*pair), *(math.dist(own, empty) for own in pair)) < APART:
        pair = [rng.colour((0.35, 0.65), (0.5, 1)) for _ in pair]
    return pair


def _paint_tiles(
    canvas: Canvas, rng: Rng, scene: Scene, lattice: Lattice, style: str
) -> list[Mark]:
    position, paper, unit = scene.position, scene.surface.paper, lattice.height
    is_grey = rng.chance(0.25)
    empty = mix(paper, opposite(paper), rng.uniform(0.05, 0.25))
    empty = mix(BLACK, WHITE, rng.uniform(0.42, 0.65)) if is_grey else empty
    pair = _two_colours(rng, empty, is_grey)
    canvas.fill(lattice.box.inset(-unit * 0.05), mix(empty, BLACK, 0.35) if is_grey else paper)
    surface = replace(
        scene.surface,
        ruling=rng.pick({"tiles": 6, "bevel": 1}),
        tile_gap=0.02 if is_grey else rng.spread(0.03, 0.16),
        tile_radius=0 if is_grey else rng.uniform(0, 0.25),
    )
    painter = TilePainter(canvas, rng, surface, unit)
    painter.finish = rng.pick({"flat": 3, "raised": 1})
    badge = rng.pick({"frame": 3, "dot": 2, None: 0 if position.entered else 6})
    for cell, value in enumerate(position.cells):
        box, colour = lattice.cell(cell), [empty, *pair][value]
        painter.paint(box, colour)
        if value and badge and cell not in position.entered:
            trim = mix(colour, opposite(colour), 0.25)
            if badge == "frame":
                canvas.fill(box.inset(unit * 0.17), trim, stroke=unit * 0.035)
            else:
                canvas.fill(box.inset(unit * 0.39), trim, unit * 0.06)
    return [Mark(PICTURE if value else "") for value in position.cells]


def _paint_ruled(
    canvas: Canvas, rng: Rng, scene: Scene, lattice: Lattice, style: str
) -> list[Mark]:
    position, paper, unit, face = scene.position, scene.surface.paper, lattice.height, scene.face
    line = mix(paper, opposite(paper), rng.uniform(0.15, 1))
    width = max(unit * rng.spread(0.01, 0.06), 1)
    is_shaded = bool(position.entered and style == "discs") or rng.chance(0.3)
    shade = mix(paper, opposite(paper), rng.uniform(0.1, 0.2) * is_shaded)
    pair, side = _two_colours(rng, paper, 0), rng.uniform(0.55, 0.86)
    is_plain, is_tinted = rng.chance(0.6), rng.chance(0.15)
    pair = [mix(BLACK, paper, 0.1), WHITE] if is_plain and style == "discs" else pair
    inks = opposite(paper), legible(rng.colour((0.35, 0.6), (0.6, 1)), paper, 70)
    height, marks = rng.uniform(0.38, 0.62), []
    canvas.fill(lattice.box.inset(-width), line)
    for cell, value in enumerate(position.cells):
        box, is_entry = lattice.cell(cell), cell in position.entered
        back = shade if value and not is_entry else paper
        if value and is_tinted and style == "digits":
            back = mix(back, pair[value - 1], 0.3)
        canvas.fill(box.inset(width / 2), back)
        marks.append(Mark(PICTURE if value else ""))
        if value and style == "digits":
            ink = legible(inks[is_entry], back, 70)
            canvas.text(str(value - 1), box.centre, height * unit, face.given_font, ink)
            marks[-1] = Mark(str(value - 1), height=height)
        elif value:
            disc = box.inset(unit * (1 - side) / 2)
            canvas.fill(disc, pair[value - 1], unit)
            if is_plain:
                canvas.fill(disc, mix(paper, opposite(paper), 0.8), unit, unit * 0.03)
    return marks
