"""Screens of Zip: numbered discs, heavy walls, and a path that may be half drawn or whole."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise

import numpy as np

from gridglance.solver import Board, Label, Markings, family_of, new_puzzle, solve
from gridglance.solver.model.markings import Wall
from gridglance.solver.model.rules import side_by_side
from tools.drawing.assets import Assets
from tools.drawing.canvas import Box, Canvas
from tools.drawing.digits import Mark
from tools.drawing.lattice import Lattice
from tools.drawing.position import Position
from tools.drawing.rng import Rng, legible, mix, opposite
from tools.drawing.screen import Scene, Screen, paint
from tools.drawing.staging import labelled_pitch, staged

SIZES = {5: 12, 6: 42, 7: 26, 8: 14, 9: 3, 10: 3}
LARGEST_MAZE = 7
STOCK = 200  # over a board's side: so many puzzles take turns, since large ones are slow to make


def labelled_screen(rng: Rng, assets: Assets) -> tuple[Label, Screen]:
    board, scene = proper_scene(rng, assets)
    return Label.of(board, ("drawn", scene.layout)), paint(rng, assets, scene)


def proper_scene(
    rng: Rng, assets: Assets, size: int | None = None, played: float | None = None
) -> tuple[Board, Scene]:
    """`played` is the share of the path that is drawn."""
    size = size or rng.pick(SIZES)
    puzzle = _puzzle(size, rng.randrange(STOCK // size))
    played = rng.pick({0: 5, rng.random(): 4, 1: 1}) if played is None else played
    drawn = tuple(solve(puzzle).path or ())[: round(played * size * size)]
    board = replace(puzzle, drawn=drawn if len(drawn) > 1 else ())
    position = Position(size, (0,) * size**2, (0,) * size**2)
    pitch = max(labelled_pitch(rng, size), 55)
    return board, staged(rng, assets, position, pitch, partial(_paint, board=board), 1)


@cache
def _puzzle(size: int, seed: int) -> Board:
    """A third are mazes: many walls, which let most of the numbers go."""
    puzzle = new_puzzle("zip", "medium" if size <= 7 and seed % 2 else "easy", seed, size=size)
    if seed % 3 or size > LARGEST_MAZE:
        return puzzle
    rng, path = Rng(seed), solve(puzzle).path or ()
    used, share = {*map(frozenset, pairwise(path))}, rng.uniform(0.3, 0.9)
    walls = [
        Wall(*at) for at in side_by_side(size) if frozenset(at) not in used and rng.chance(share)
    ]
    rules = family_of(puzzle.rules).rules(
        size, Markings(walls=(*walls, *puzzle.rules.markings.walls))
    )

    def numbered(cells: list[int]) -> Board:
        return Board(rules, tuple(cells.index(c) + 1 if c in cells else 0 for c in range(size**2)))

    kept = [cell for cell in path if puzzle.cells[cell]]
    for cell in kept[1:-1]:
        fewer = [other for other in kept if other != cell]
        kept = fewer if solve(numbered(fewer)).status == "solved" else kept
    return numbered(kept)


def _paint_ground(canvas: Canvas, rng: Rng, lattice: Lattice, scene: Scene, board: Board) -> None:
    unit, paper = lattice.height, scene.surface.paper
    line = mix(paper, opposite(paper), rng.uniform(0.12, 0.5))
    width, is_whole = max(unit * rng.spread(0.012, 0.04), 1), len(board.drawn) == len(board.cells)
    gap = unit * rng.uniform(0.02, 0.05) * rng.chance(0.25)
    canvas.fill(lattice.box.inset(-width), paper)
    if is_whole and rng.chance(0.5):
        return
    if gap:
        for cell in range(len(board.cells)):
            canvas.fill(lattice.cell(cell).inset(gap), mix(paper, line, 0.5), gap * 3)
        return
    for first, second in side_by_side(lattice.size):
        canvas.fill(_on_edge(lattice, first, second, width), line)
    canvas.fill(lattice.box.inset(-width / 2), line, unit * rng.choice([0, 0.15, 0.4]), width)


def _on_edge(lattice: Lattice, first: int, second: int, width: float) -> Box:
    box = lattice.cell(second)
    if second == first + 1:
        return Box.around(box.at(0, 0.5), width, box.height + width)
    return Box.around(box.at(0.5, 0), box.width + width, width)


def _paint(canvas: Canvas, rng: Rng, scene: Scene, lattice: Lattice, board: Board) -> list[Mark]:
    paper = mix(scene.surface.paper, opposite(opposite(scene.surface.paper)), 0.7)
    scene, unit = replace(scene, surface=replace(scene.surface, paper=paper)), lattice.height
    _paint_ground(canvas, rng, lattice, scene, board)
    hue = rng.random()
    start, end = (rng.colour((0.42, 0.58), (0.65, 1), (hue, hue + 0.15)) for _ in range(2))
    first, width = board.cells.index(1), unit * rng.uniform(0.2, 0.68)
    if rng.chance(0.55) and len(board.drawn) < len(board.cells):
        for cell in board.drawn or (first,):
            canvas.fill(lattice.cell(cell).inset(1), mix(paper, start, 0.28))
    for place, step in enumerate(pairwise(board.drawn)):
        a, b = (np.array(lattice.cell(cell).centre) for cell in step)
        stretch = Box.around(tuple((a + b) / 2), *(np.abs(a - b) + width))
        canvas.fill(stretch, mix(start, end, place / len(board.drawn)), width / 2)
    ink = mix(opposite(paper), rng.colour(), rng.pick({0: 2, rng.uniform(0, 0.5): 1}))
    thick = unit * rng.uniform(0.08, 0.2)
    for wall in board.rules.markings.walls:
        canvas.fill(_on_edge(lattice, *wall, thick), ink, thick / 2)
    kind, side = rng.pick({"disc": 7, "ring": 1.5, "bare": 1}), unit * rng.uniform(0.52, 0.76)
    disc = rng.pick({ink: 4, legible(rng.colour(), paper, 80): 1}) if kind == "disc" else paper
    if kind == "disc" and math.dist(disc, start) < 90:
        disc = ink
    height, marks = side * rng.uniform(0.36, 0.5), []
    for cell, number in enumerate(board.cells):
        marks.append(Mark(str(number), height=height / unit) if number else Mark(""))
        if number:
            spot = Box.around(lattice.cell(cell).centre, side, side)
            if kind != "bare":
                canvas.fill(spot, disc, side)
            if kind == "ring":
                canvas.fill(spot, ink, side, unit * 0.04)
            font = scene.face.given_font
            canvas.text(str(number), spot.centre, height, font, opposite(disc), room=side * 0.78)
    return marks
