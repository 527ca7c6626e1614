"""Screens of Tango: suns and moons on a faintly ruled board, with signs that cut its lines."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from gridglance.solver import Board, Label, new_puzzle, solve
from gridglance.solver.model.rules import side_by_side
from gridglance.vision.image.grid import Pixels
from gridglance.vision.nets.digits import PICTURE
from gridglance.vision.reading import Colour
from tools.drawing import tokens
from tools.drawing.assets import Assets
from tools.drawing.canvas import Box, Canvas
from tools.drawing.digits import Mark
from tools.drawing.lattice import Lattice
from tools.drawing.pictures import any_pieces
from tools.drawing.position import Position
from tools.drawing.rng import BLACK, WHITE, Rng, brightness, legible, mix, opposite
from tools.drawing.screen import Scene, Screen
from tools.drawing.staging import (
    dim_all_but,
    labelled,
    labelled_pitch,
    paint_alarm,
    paint_help,
    staged,
    training_pitch,
)

SIZES = {4: 6, 6: 76, 8: 12, 10: 6}
PLAIN_PITCH = 64  # pixels, before a frame shrinks the page: the smallest signs are then legible
THEMED = 0.18  # of the screens
STYLES = {"lines": 55, "tiles": 27, "chequered": 9, "outlines": 9}


@dataclass(frozen=True)
class Game:
    position: Position
    """1 is a sun and 2 a moon."""
    signs: dict[tuple[int, int], bool]
    """For two neighbours, whether they are alike."""
    themed: bool
    """Whether other pictures stand for sun and moon."""


def any_game(rng: Rng) -> Game:
    """Symbols and signs that obey no rule."""
    size = rng.pick(SIZES)
    given, entered = rng.uniform(0.03, 0.35), rng.pick({0: 5, rng.random(): 4, 1: 0.6})
    kinds = rng.pick({(1, 2): 10, (1,): 1, (2,): 1})
    givens = [rng.choice(kinds) * rng.chance(given) for _ in range(size * size)]
    cells = tuple(value or rng.randint(1, 2) * rng.chance(entered) for value in givens)
    entries = frozenset(cell for cell, value in enumerate(cells) if value and not givens[cell])
    share = rng.uniform(0.05, 0.3)
    signs = {edge: rng.chance(0.5) for edge in side_by_side(size) if rng.chance(share)}
    position = Position(size, cells, (0,) * len(cells), entered=entries)
    return Game(position, signs, themed=rng.chance(THEMED))


def training_scene(rng: Rng, assets: Assets) -> Scene:
    game = any_game(rng)
    return scene_of(rng, assets, game, training_pitch(rng, game.position.size))


def labelled_screen(rng: Rng, assets: Assets) -> tuple[Label, Screen]:
    return labelled(rng, assets, *proper_scene(rng, assets))


def proper_scene(rng: Rng, assets: Assets, size: int | None = None) -> tuple[Board, Scene]:
    size = size or rng.pick(SIZES)
    level = rng.choice(["easy", "medium", "hard"]) if size <= 6 else "easy"
    puzzle = new_puzzle("tango", level, rng.getrandbits(32), size=size)
    share, answer = rng.random() * rng.chance(0.5), solve(puzzle).solution or ()
    entered = frozenset(at for at, v in enumerate(puzzle.cells) if not v and rng.chance(share))
    cells = tuple(answer[at] if at in entered else v for at, v in enumerate(puzzle.cells))
    signs = {(first, second): same for first, second, same in puzzle.rules.markings.signs}
    game = Game(
        Position(size, cells, (0,) * len(cells), entered=entered), signs, rng.chance(THEMED)
    )
    scene = scene_of(rng, assets, game, max(labelled_pitch(rng, size), PLAIN_PITCH))
    return Board(puzzle.rules, cells, entered), scene


def scene_of(rng: Rng, assets: Assets, game: Game, pitch: float) -> Scene:
    painter = partial(_paint, assets=assets, game=game)
    aspect = rng.pick({1: 12, rng.spread(0.9, 1.12): 1})
    scene = staged(rng, assets, game.position, pitch, painter, aspect)
    if rng.chance(0.35):
        scene = replace(scene, surface=replace(scene.surface, paper=WHITE))
    return scene


def _any_pair(rng: Rng, assets: Assets, themed: bool, paper: Colour) -> list[Pixels]:
    if themed:
        return any_pieces(rng, assets, 2, fruit=False)
    warm = rng.colour((0.45, 0.65), (0.75, 1), (0.05, 0.16))
    cool = rng.colour((0.35, 0.75), (0.35, 1), (0.52, 0.76))
    ink = mix(opposite(paper), paper, rng.uniform(0, 0.4))
    sun, moon = rng.pick({(warm, cool): 12, (warm, ink): 2, (ink, ink): 1, (warm, warm): 1})
    return [tokens.sun(rng, legible(sun, paper, 45)), tokens.moon(rng, legible(moon, paper, 45))]


def _paint_ground(
    canvas: Canvas, rng: Rng, position: Position, lattice: Lattice, paper: Colour
) -> None:
    unit, size, style = lattice.height, lattice.size, rng.pick(STYLES)
    ink = mix(opposite(paper), rng.colour(), rng.uniform(0, 0.5))
    line = mix(paper, ink, rng.pick({rng.uniform(0.05, 0.16): 3, rng.spread(0.16, 0.9): 1.3}))
    shade = mix(paper, ink, rng.uniform(0.06, 0.2) * bool(position.entered or rng.chance(0.8)))
    width = max(round(unit * rng.spread(0.012, 0.045)), 1)
    gap = unit * rng.spread(0.012, 0.07) if style in ("tiles", "outlines") else 0
    radius = unit * rng.uniform(0, 0.22) * bool(gap)
    frame = lattice.box.inset(-rng.pick({0: 1, width: 3, unit * rng.uniform(0.05, 0.25): 1}))
    canvas.fill(frame, paper if style == "outlines" else line, radius)
    for cell, value in enumerate(position.cells):
        back = shade if value and cell not in position.entered else paper
        if style == "chequered" and sum(divmod(cell, size)) % 2:
            back = mix(back, ink, 0.03)
        box = lattice.cell(cell).inset(max(gap, 0.5) * bool(gap))
        canvas.fill(box, back, radius)
        if style == "outlines":
            canvas.fill(box, legible(line, paper, 14), radius, width)
    if not gap:
        board = lattice.box
        for step in range(1, size):
            x, y = (round(at - width / 2) for at in board.at(step / size, step / size))
            canvas.fill(Box(x, board.y, width, board.height), line)
            canvas.fill(Box(board.x, y, board.width, width), line)
    if rng.chance(0.15):
        chosen = lattice.cell(rng.randrange(size * size)).inset(gap)
        canvas.fill(chosen, rng.colour((0.35, 0.65)), radius, unit * rng.uniform(0.02, 0.06))


def _paint_signs(
    canvas: Canvas, rng: Rng, assets: Assets, game: Game, lattice: Lattice, paper: Colour
) -> None:
    side = lattice.height * rng.pick({rng.uniform(0.12, 0.2): 3, rng.uniform(0.2, 0.3): 1.5})
    plate = rng.pick({None: 3, paper: 6, mix(paper, rng.colour(), rng.random()): 1.5})
    plate_side, roundness = side * rng.uniform(1.3, 1.8), rng.choice([0, 0.2, 0.5, 0.5])
    rim, shadowed = rng.chance(0.25), rng.chance(0.15)
    under = plate or paper
    inks = [mix(opposite(under), rng.colour(), rng.uniform(0, 0.9)) for _ in range(2)]
    inks = [legible(mix(ink, under, rng.uniform(0, 0.4)), under, 80) for ink in inks]
    signs = tokens.cross(rng, assets, inks[0]), tokens.equals(rng, assets, inks[rng.chance(0.2)])
    turned, slip = rng.chance(0.08), rng.either_way(0.04) * lattice.height * rng.chance(0.3)
    for (first, second), same in game.signs.items():
        beside = second == first + 1
        x, y = lattice.cell(second).at(*((0, 0.5) if beside else (0.5, 0)))
        if plate:
            spot = Box.around((x, y), plate_side, plate_side)
            if shadowed:
                canvas.fill(
                    spot.moved(0, side * 0.1), mix(paper, BLACK, 0.2), plate_side * roundness
                )
            canvas.fill(spot, plate, plate_side * roundness)
            if rim:
                canvas.fill(spot, mix(plate, inks[0], 0.35), plate_side * roundness, stroke=1)
        sign = np.rot90(signs[same]).copy() if turned and not beside else signs[same]
        canvas.picture(sign, (x, y + slip * (not plate)), side)


def _paint(
    canvas: Canvas, rng: Rng, scene: Scene, lattice: Lattice, assets: Assets, game: Game
) -> list[Mark]:
    position, paper = game.position, scene.surface.paper
    if 70 < brightness(paper) < 190:
        paper = mix(paper, opposite(opposite(paper)), 0.6)
    _paint_ground(canvas, rng, position, lattice, paper)
    if position.entered and rng.chance(0.12):
        row = min(position.entered) // position.size * position.size
        paint_alarm(canvas, rng, [lattice.cell(row + k) for k in range(rng.choice([2, 3, 4]))])
    pair, side = _any_pair(rng, assets, game.themed, paper), rng.uniform(0.32, 0.78)
    sides = side, side * rng.uniform(0.85, 1)
    for cell, value in enumerate(position.cells):
        if value:
            box = lattice.cell(cell)
            canvas.picture(pair[value - 1], box.centre, box.side * sides[value - 1])
    _paint_signs(canvas, rng, assets, game, lattice, paper)
    if rng.chance(0.35):
        paint_help(canvas, rng, assets, scene, lattice.box, pair)
    if brightness(paper) > 190 and rng.chance(0.06):
        lit = rng.sample(range(len(position.cells)), rng.randint(1, 3))
        dim_all_but(canvas, lattice, lit, rng.uniform(0.2, 0.55))
    return [Mark(PICTURE if value else "") for value in position.cells]
