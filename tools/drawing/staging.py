"""Putting a board that paints itself on a screen."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PIL import Image

from gridglance.solver import Board, Label, family_of, solve
from gridglance.vision.image.grid import Pixels
from tools.drawing.assets import Assets
from tools.drawing.canvas import Box, Canvas
from tools.drawing.chrome import Chrome
from tools.drawing.digits import Mark
from tools.drawing.lattice import Lattice
from tools.drawing.position import Position
from tools.drawing.rng import BLACK, WHITE, Rng, mix, opposite
from tools.drawing.screen import Scene, Screen, any_scene, paint

Painter = Callable[[Canvas, Rng, Scene, Lattice], list[Mark]]
LAYOUTS = {"phone": 36, "crop": 26, "landscape": 14, "framed": 9, "desktop": 15}


def training_pitch(rng: Rng, size: int) -> float:
    return rng.uniform(30, 60) * (9 / size) ** 0.4


def labelled_pitch(rng: Rng, size: int) -> float:
    """From a small window to a large phone."""
    return rng.spread(480, 1050) / (size * max(size, 6)) ** 0.5


def staged(
    rng: Rng, assets: Assets, position: Position, pitch: float, painter: Painter, aspect: float
) -> Scene:
    """A screenshot, since nobody prints these puzzles, with nothing in step with the cells."""
    scene = any_scene(rng, assets, position, pitch)
    surface = replace(scene.surface, box_gap=0, aspect=aspect, paper=rng.surface(), quirks=False)
    return replace(
        scene, surface=surface, layout=rng.pick(LAYOUTS), adjoined=False, board_painter=painter
    )


def labelled(rng: Rng, assets: Assets, board: Board, scene: Scene) -> tuple[Label, Screen]:
    label = Label.of(board, ("drawn", scene.layout))
    # A board that only rearranges its symbols has no solution to write down.
    if family_of(board.rules).play.gesture != "push":
        rows = Board(board.rules, solve(board.givens).solution or ()).rows
        label = replace(label, solution=" ".join("".join(map(str, row)) for row in rows))
    return label, paint(rng, assets, scene)


def paint_help(
    canvas: Canvas, rng: Rng, assets: Assets, scene: Scene, board: Box, pictures: list[Pixels]
) -> None:
    """The rules under a finished board: its symbols among words, or small copies of it."""
    unit, paper = board.width / 9, scene.surface.paper
    panel = Box(board.x, board.bottom + unit * rng.uniform(0.4, 1.6), board.width, unit * 5)
    canvas.fill(panel, paper, unit * 0.2)
    canvas.fill(panel, mix(paper, opposite(paper), 0.15), unit * 0.2, stroke=1)
    if rng.chance(0.4):
        side = board.width * rng.uniform(0.2, 0.3)
        part = canvas.image.crop(board.inset(-1).pixels()).resize((round(side),) * 2)
        for across in (0.17, 0.5, 0.83):
            canvas.image.paste(part, Box.around(panel.at(across, 0.4), side, side).pixels()[:2])
        return
    Chrome(canvas, rng, assets, paper, unit, scene.face.given_font).prose(panel.inset(unit * 0.3))
    for line in range(1, 5):
        x, y = panel.at(rng.uniform(0.1, 0.7), line / 5)
        for step in range(rng.randint(1, 3)):
            spot = x + step * unit * 0.6, y
            canvas.fill(Box.around(spot, unit * 0.6, unit * 0.6), paper)
            canvas.picture(rng.choice(pictures), spot, unit * 0.5)


def paint_alarm(canvas: Canvas, rng: Rng, boxes: list[Box]) -> None:
    """Red stripes over the cells of a broken rule."""
    side, step = round(boxes[0].side), rng.uniform(0.15, 0.35)
    slant = np.add.outer(np.arange(side), np.arange(side)) / side / step % 1
    stripes = Image.fromarray(((slant < 0.3) * rng.randint(90, 220)).astype(np.uint8))
    for box in boxes:
        canvas.image.paste((205, 25, 35), box.pixels()[:2], stripes)


def dim_all_but(canvas: Canvas, lattice: Lattice, lit: list[int], share: float) -> None:
    """As a game does to point at the cells of a hint."""
    veil = Canvas(*canvas.image.size, BLACK)
    veil.fill(lattice.box, mix(BLACK, WHITE, share))
    for cell in lit:
        veil.fill(lattice.cell(cell), BLACK)
    canvas.image.paste(BLACK, (0, 0), veil.image.convert("L"))
