"""Screens of Futoshiki: boxes that stand apart, with chevrons or triangles between them."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from gridglance.solver import Board, Label, new_puzzle, solve
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Colour
from tools.drawing import tokens
from tools.drawing.assets import Assets
from tools.drawing.canvas import Box, Canvas
from tools.drawing.digits import Mark, paint_digits
from tools.drawing.lattice import Lattice
from tools.drawing.position import Position
from tools.drawing.rng import Rng, legible, mix, opposite
from tools.drawing.screen import Scene, Screen
from tools.drawing.staging import labelled, labelled_pitch, staged

SIZES = {4: 26, 5: 38, 6: 16, 7: 12, 8: 4, 9: 4}
SIGNS = {"chevron": 55, "typed": 25, "triangle": 20}


def labelled_screen(rng: Rng, assets: Assets) -> tuple[Label, Screen]:
    return labelled(rng, assets, *proper_scene(rng, assets))


def proper_scene(
    rng: Rng, assets: Assets, size: int | None = None, sign: str | None = None
) -> tuple[Board, Scene]:
    size = size or rng.pick(SIZES)
    level = rng.choice(["easy", "medium"]) if size <= 6 else "easy"
    puzzle = new_puzzle("futoshiki", level, rng.getrandbits(32), size=size)
    share, answer = rng.pick({0: 5, rng.random(): 5, 1: 0.5}), solve(puzzle).solution or ()
    entered = frozenset(at for at, v in enumerate(puzzle.cells) if not v and rng.chance(share))
    cells = tuple(answer[at] if at in entered else v for at, v in enumerate(puzzle.cells))
    board = Board(puzzle.rules, cells, entered)
    position = Position(size, cells, (0,) * len(cells), entered=entered)
    painter = partial(_paint, assets=assets, board=board, kind=sign or rng.pick(SIGNS))
    scene = staged(rng, assets, position, max(labelled_pitch(rng, size), 60), painter, 1)
    face = replace(
        scene.face,
        alphabet="numbers",
        height=rng.uniform(0.4, 0.65),
        effect=None,
        quirks=False,
        least_contrast=70,
    )
    return board, replace(scene, face=face)


def _any_sign(rng: Rng, assets: Assets, kind: str, ink: Colour) -> Pixels:
    """Pointing left."""
    if kind == "typed":
        return tokens.typed(rng, assets, "<", ink)
    shape, depth = tokens.Stencil(), rng.uniform(0.35, 0.76)
    tip, ends = (0.12, 0.5), [(0.12 + depth, 0.12), (0.12 + depth, 0.88)]
    width, rounded = rng.spread(0.06, 0.2), rng.chance(0.5)
    if kind == "triangle":
        shape.polygon([tip, *ends])
    else:
        for end in ends:
            shape.stroke(tip, end, width, rounded)
    return tokens.inked(shape.mask, ink)


def _paint(
    canvas: Canvas,
    rng: Rng,
    scene: Scene,
    lattice: Lattice,
    assets: Assets,
    board: Board,
    kind: str,
) -> list[Mark]:
    unit, size, paper = lattice.height, lattice.size, scene.surface.paper
    gap = unit * rng.pick({rng.uniform(0.26, 0.5): 4, rng.uniform(0.15, 0.26): 1})
    page = rng.choice([paper, canvas.image.getpixel((0, 0))])
    canvas.fill(lattice.box, page)
    boxes = replace(lattice.placed(gap / 2, gap / 2), width=unit - gap, height=unit - gap)
    is_outlined, radius = rng.chance(0.7), boxes.width * rng.pick({0: 5, rng.uniform(0, 0.25): 5})
    paper = paper if is_outlined else legible(paper, page, 22)
    line = legible(mix(page, opposite(page), rng.uniform(0.2, 1)), paper, 40)
    shade = mix(paper, opposite(paper), rng.uniform(0.08, 0.2) * rng.chance(0.3))
    backs = [shade if given else paper for given in board.givens.cells]
    if rng.chance(0.4):
        backs[rng.randrange(size * size)] = mix(paper, rng.colour((0.4, 0.7)), 0.5)
    stroke = unit * rng.spread(0.01, 0.04)
    for cell, back in enumerate(backs):
        canvas.fill(boxes.cell(cell), back, radius)
        if is_outlined:
            canvas.fill(boxes.cell(cell), line, radius, stroke)
    if board.entered and rng.chance(0.08):
        first = boxes.cell(min(board.entered) // size * size)
        canvas.fill(
            Box(first.x, first.y, boxes.box.width, first.height), (225, 40, 50), 0, unit / 25
        )
    ink = legible(mix(opposite(page), rng.colour(), rng.uniform(0, 0.7)), page, 80)
    sign = _any_sign(rng, assets, kind, ink)
    depth = gap * rng.uniform(0.45, 0.85)
    side = min(depth * max(sign.shape[:2]) / sign.shape[1], boxes.width * 0.65)
    for smaller, larger in board.rules.markings.inequalities:
        turns = {1: 0, -size: 1, -1: 2, size: 3}[larger - smaller]
        x, y = np.add(boxes.cell(smaller).centre, boxes.cell(larger).centre) / 2
        canvas.picture(np.rot90(sign, turns).copy(), (x, y), side)
    marks = paint_digits(canvas, rng, scene.position, boxes, scene.face, backs)
    return [mark._replace(height=mark.height * boxes.height / unit) for mark in marks]
