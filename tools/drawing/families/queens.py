"""Screens of Queens: coloured regions, with borders or without, under crowns and crosses."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import partial
from string import ascii_uppercase

import numpy as np

from gridglance.solver import Board, Label, Markings, new_puzzle, solve
from gridglance.solver.families.queens import FAMILY
from gridglance.solver.model.rules import side_by_side
from gridglance.solver.model.shapes import pieces, sides
from gridglance.solver.search.search import needs_no_guess
from gridglance.vision.image.grid import Pixels
from gridglance.vision.nets.digits import PICTURE
from gridglance.vision.reading import Colour
from tools.drawing import tokens
from tools.drawing.assets import Assets, sprite
from tools.drawing.canvas import Box, Canvas
from tools.drawing.digits import Mark
from tools.drawing.lattice import Lattice
from tools.drawing.look import Surface
from tools.drawing.pictures import restyled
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
from tools.drawing.tiles import TilePainter

SIZES = {4: 4, 5: 7, 6: 10, 7: 16, 8: 20, 9: 20, 10: 11, 11: 8, 12: 4}
LARGE_SIZES = (13, 14, 15)
STYLES = {"bordered": 48, "lined": 18, "tiles": 24, "uncoloured": 5, "gapped": 5}
# Lightness and saturation.
PALETTES = {
    ((0.62, 0.88), (0.25, 1)): 10,
    ((0.4, 0.7), (0.4, 1)): 4,
    ((0.18, 0.42), (0.15, 0.7)): 3,
    ((0.25, 0.9), (0, 1)): 3,
}
CLOSEST_COLOURS = 26  # distance in RGB below which a player could not tell two regions apart


@dataclass(frozen=True)
class Game:
    position: Position
    """1 is a queen."""
    crossed: frozenset[int]
    lettered: bool = False


def any_game(rng: Rng) -> Game:
    """Regions grown at uneven rates, and marks that obey no rule."""
    size = rng.pick(SIZES)
    seeds = [row * size + column for row, column in enumerate(rng.sample(range(size), size))]
    owners = {cell: region for region, cell in enumerate(seeds)}
    vigour, rim = [rng.spread(0.1, 1) for _ in seeds], list(seeds)
    winding = rng.pick({0: 1, rng.uniform(0.5, 0.95): 1})
    while rim:
        cell = rng.choices(rim, [vigour[owners[at]] for at in rim])[0]
        cell = rim[-1] if rng.chance(winding) else cell
        if free := [at for at in sides(size)[cell] if at not in owners]:
            rim.append(rng.choice(free))
            owners[rim[-1]] = owners[cell]
        else:
            rim.remove(cell)
    return played(rng, size, tuple(owners[cell] for cell in range(size * size)), seeds)


def played(rng: Rng, size: int, regions: tuple[int, ...], answer: list[int]) -> Game:
    """Some of the answer's queens, and crosses on some of the other cells."""
    queens = frozenset(rng.sample(answer, rng.pick({0: 4, rng.randint(1, size): 5, size: 1})))
    share = rng.pick({0: 4, rng.uniform(0.05, 0.9): 4, 1: 1})
    crossed = frozenset(c for c in range(size * size) if c not in answer and rng.chance(share))
    cells = tuple(int(cell in queens) for cell in range(size * size))
    return Game(Position(size, cells, regions, entered=queens), crossed)


def training_scene(rng: Rng, assets: Assets) -> Scene:
    game = any_game(rng)
    return scene_of(rng, assets, game, training_pitch(rng, game.position.size))


def labelled_screen(rng: Rng, assets: Assets) -> tuple[Label, Screen]:
    return labelled(rng, assets, *proper_scene(rng, assets))


def proper_scene(
    rng: Rng,
    assets: Assets,
    size: int | None = None,
    scattered: bool | None = None,
    lettered: bool | None = None,
) -> tuple[Board, Scene]:
    """`scattered` regions lie in several pieces; a `lettered` board names them in every cell."""
    size = size or rng.pick(SIZES | dict.fromkeys(LARGE_SIZES, 2))
    is_scattered = rng.chance(0.12) if scattered is None else scattered
    if is_scattered or size in LARGE_SIZES:
        puzzle = _grown(rng, size, is_scattered)
    else:
        puzzle = new_puzzle("queens", "easy", rng.getrandbits(32), size=size)
    answer = [cell for cell, value in enumerate(solve(puzzle).solution or ()) if value]
    game = played(rng, size, tuple(at - 1 for at in puzzle.rules.markings.regions), answer)
    game = replace(game, lettered=rng.chance(0.1) if lettered is None else lettered)
    board = Board(puzzle.rules, game.position.cells, game.position.entered, crossed=game.crossed)
    return board, scene_of(rng, assets, game, labelled_pitch(rng, size))


def _grown(rng: Rng, size: int, scattered: bool) -> Board:
    """One region is the ground, from which the others take cells while no guess is needed."""
    columns: list[int] = []
    while len(columns) < size:
        free = [c for c in range(size) if c not in columns and abs(c - [-2, *columns][-1]) > 1]
        columns = [*columns, rng.choice(free)] if free else []
    queens = [row * size + column for row, column in enumerate(columns)]
    regions = [queens.index(cell) if cell in queens else 0 for cell in range(size * size)]

    def board_of(owners: list[int]) -> Board:
        return Board(FAMILY.rules(size, Markings(tuple(owners))), (0,) * len(owners))

    for _ in range(6 * size):
        cell = rng.choice([at for at, own in enumerate(regions) if own])
        ground = [at for at, own in enumerate(regions) if not own and at not in queens]
        beside = [at for at in ground if at in sides(size)[cell]]
        if taken := ground if scattered and rng.chance(0.3) else beside:
            trial = regions.copy()
            trial[rng.choice(taken)] = regions[cell]
            regions = trial if needs_no_guess(board_of(trial)) else regions
    return board_of(regions)


def _is_in_pieces(position: Position) -> bool:
    regions = Markings(position.regions).region_cells
    return any(len(list(pieces(set(cells), position.size))) > 1 for cells in regions)


def scene_of(rng: Rng, assets: Assets, game: Game, pitch: float) -> Scene:
    style, position = rng.pick(STYLES), game.position
    if style == "uncoloured" and _is_in_pieces(position):
        style = "bordered"
    if style in ("lined", "tiles"):
        position = replace(position, regions=(0,) * len(position.cells))
    painter = partial(_paint, assets=assets, game=game, style=style)
    aspect = rng.pick({1: 9, rng.spread(0.88, 1.14): 1})
    return staged(rng, assets, position, pitch, painter, aspect)


def _palette(rng: Rng, count: int) -> list[Colour]:
    lightness, saturation = rng.pick(PALETTES)
    apart = rng.uniform(CLOSEST_COLOURS, 60)
    colours: list[Colour] = []
    while len(colours) < count:
        colour = rng.colour(lightness, (0, 0.1) if rng.chance(0.12) else saturation)
        if all(math.dist(colour, other) >= apart for other in colours):
            colours.append(colour)
        else:
            apart = max(apart * 0.99, CLOSEST_COLOURS)
    return colours


def _any_queen(rng: Rng, assets: Assets, ink: Colour) -> Pixels:
    kind = rng.pick({"crown": 7, "star": 1, "picture": 2, "letter": 0.3})
    if kind == "letter":
        return tokens.typed(rng, assets, "Q", ink)
    if kind == "picture":
        return sprite(rng.choice(assets.others))
    gold = rng.colour((0.45, 0.6), (0.8, 1), (0.09, 0.15))
    colour = rng.pick({ink: 6, gold: 3, opposite(ink): 0.7})
    shape = (tokens.crown if kind == "crown" else tokens.star)(rng, colour)
    return shape if colour == ink else restyled(shape, "outlined", mix(colour, ink, 0.6), 4)


def _paint_ground(
    canvas: Canvas,
    rng: Rng,
    game: Game,
    lattice: Lattice,
    style: str,
    backs: list[Colour],
    surface: Surface,
) -> None:
    unit, size, regions = lattice.height, lattice.size, game.position.regions
    mean = float(np.mean([brightness(back) for back in backs]))
    ink = rng.pick({BLACK: 6, (45, 45, 55): 2, WHITE: 1.5 if mean < 190 else 0})
    ink = WHITE if mean < 70 else ink
    paper = rng.choice([canvas.image.getpixel((0, 0)), ink, opposite(ink)])
    thin = max(round(unit * rng.spread(0.01, 0.035)), 1)
    thick = max(round(thin * rng.uniform(1.6, 3.5)), thin + 1 + (style == "uncoloured"))
    rounded = unit * rng.uniform(0.05, 0.25) * rng.chance(0.5)
    if style == "tiles":
        canvas.fill(lattice.box.inset(-unit * rng.uniform(0, 0.3)), paper, rounded)
        gap, radius = rng.spread(0.015, 0.07), rng.uniform(0, 0.25)
        tiles = replace(surface, ruling=rng.pick({"tiles": 4, "bevel": 1}), line=ink)
        tiles = replace(tiles, tile_gap=2 * gap, tile_radius=radius)
        painter = TilePainter(canvas, rng, tiles, unit)
        # Two tones on one tile would leave it unclear which is the region's.
        painter.finish = "flat" if painter.finish == "glossy" else painter.finish
        for cell, back in enumerate(backs):
            painter.paint(lattice.cell(cell), back)
        return
    if rng.chance(0.85):
        canvas.fill(lattice.box.inset(-rng.choice([thin, thick, thick * 1.6])), ink, rounded)
    for cell, back in enumerate(backs):
        canvas.fill(lattice.cell(cell), back)
    strength = rng.pick({1: 2, rng.uniform(0.15, 0.9): 3})
    for a, b in sorted(side_by_side(size), key=lambda edge: regions[edge[0]] != regions[edge[1]]):
        heavy = regions[a] != regions[b] and style != "lined"
        box, width = lattice.cell(b), thick if heavy else thin
        colour = mix(backs[a], ink, strength)
        if heavy:
            colour = paper if style == "gapped" else ink
        x, y = round(box.x - width / 2), round(box.y - width / 2)
        upright = b == a + 1
        long = (box.height if upright else box.width) + width
        canvas.fill(Box(x, y, width, long) if upright else Box(x, y, long, width), colour)


def _paint_crosses(
    canvas: Canvas, rng: Rng, assets: Assets, cells: list[tuple[Box, Colour]], ink: Colour
) -> None:
    cross, side = tokens.cross(rng, assets, ink).copy(), rng.spread(0.14, 0.72)
    if rng.chance(0.2):
        cross, side = tokens.dot(ink).copy(), rng.uniform(0.1, 0.24)
    colour = rng.pick({ink: 6, (200, 30, 30): 1, WHITE: 2 * (side > 0.3)})
    strength = rng.pick({1: 2, rng.uniform(0.35, 1): 1})
    for box, back in cells:
        cross[..., :3] = legible(mix(back, colour, strength), back, 35 if side > 0.3 else 60)
        canvas.picture(cross, box.centre, box.side * side)


def _paint(
    canvas: Canvas,
    rng: Rng,
    scene: Scene,
    lattice: Lattice,
    assets: Assets,
    game: Game,
    style: str,
) -> list[Mark]:
    position, size = game.position, lattice.size
    everywhere = range(size * size)
    palette = [rng.surface()] * size if style == "uncoloured" else _palette(rng, size)
    backs = [palette[region] for region in position.regions]
    ink = opposite(mix(min(backs, key=brightness), max(backs, key=brightness), 0.7))
    if rng.chance(0.12):
        pointed = rng.choice(everywhere)
        backs[pointed] = mix(backs[pointed], BLACK, rng.uniform(0.08, 0.22))
    _paint_ground(canvas, rng, game, lattice, style, backs, scene.surface)
    if position.entered and rng.chance(0.06):
        row = min(position.entered) // size
        paint_alarm(canvas, rng, [lattice.cell(row * size + k) for k in range(size)])

    queen, side = _any_queen(rng, assets, ink), rng.uniform(0.4, rng.pick({0.7: 2, 0.9: 1}))
    for cell in position.entered:
        canvas.picture(queen, lattice.cell(cell).centre, lattice.cell(cell).side * side)
    _paint_crosses(canvas, rng, assets, [(lattice.cell(c), backs[c]) for c in game.crossed], ink)
    if game.lettered:
        height = lattice.height * rng.uniform(0.22, 0.45)
        for cell in set(everywhere) - position.entered - game.crossed:
            letter, centre = ascii_uppercase[position.regions[cell]], lattice.cell(cell).centre
            canvas.text(
                letter, centre, height, scene.face.given_font, legible(ink, backs[cell], 60)
            )
    elif rng.chance(0.05):
        # For those who cannot tell the colours apart.
        spot, height = (rng.choice([0.17, 0.83]), 0.18), lattice.height * rng.uniform(0.1, 0.17)
        for cell, region in enumerate(position.regions):
            centre = lattice.cell(cell).at(*spot)
            canvas.text(ascii_uppercase[region], centre, height, scene.face.given_font, ink)
    if rng.chance(0.3):
        paint_help(canvas, rng, assets, scene, lattice.box, [queen])
    if brightness(max(backs, key=brightness)) > 170 and rng.chance(0.1):
        lit = rng.sample(everywhere, rng.pick({1: 3, rng.randint(2, 4): 1}))
        dim_all_but(canvas, lattice, lit, rng.uniform(0.35, 0.72))
    return [Mark(PICTURE if value else "") for value in position.cells]
