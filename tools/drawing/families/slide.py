"""Screens of the slide puzzle, from glossy phone games to text in a terminal."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from PIL import Image

from gridglance.solver import Board, Label, new_puzzle
from gridglance.vision.reading import Colour
from tools.drawing.assets import Assets, stroke_weight
from tools.drawing.canvas import Box, Canvas
from tools.drawing.digits import Mark
from tools.drawing.lattice import Lattice
from tools.drawing.position import Position
from tools.drawing.rng import BLACK, WHITE, Rng, legible, mix, opposite
from tools.drawing.screen import Scene, Screen
from tools.drawing.staging import labelled, labelled_pitch, staged, training_pitch
from tools.drawing.tiles import TilePainter

SIZES = {3: 27, 4: 38, 5: 20, 6: 15}
STYLES = {"tiles": 58, "bevel": 12, "outlines": 8, "table": 8, "edgeless": 7, "text": 7}
# Pixels, before a frame or a window shrinks the page: barely legible, and plain to a person.
SMALLEST_DIGIT, PLAIN_DIGIT = 9, 14


def any_position(rng: Rng) -> Position:
    """Shuffled outright, or a few swaps from the goal. Half of them cannot be finished."""
    size = rng.pick(SIZES)
    tiles = [*range(1, size * size), 0]
    ordered = rng.randrange(len(tiles) - 3) * rng.chance(0.25)
    tiles[ordered:] = rng.sample(tiles[ordered:], len(tiles) - ordered)
    return Position(size, tuple(tiles), (0,) * len(tiles))


def training_scene(rng: Rng, assets: Assets) -> Scene:
    position = any_position(rng)
    return scene_of(rng, assets, position, training_pitch(rng, position.size))


def labelled_screen(rng: Rng, assets: Assets) -> tuple[Label, Screen]:
    return labelled(rng, assets, *proper_scene(rng, assets))


def proper_scene(rng: Rng, assets: Assets, size: int | None = None) -> tuple[Board, Scene]:
    size = size or rng.pick(SIZES)
    board = new_puzzle("slide", rng.choice(["medium", "hard"]), rng.getrandbits(32), size=size)
    position = Position(size, board.cells, (0,) * len(board.cells))
    return board, scene_of(rng, assets, position, labelled_pitch(rng, size), PLAIN_DIGIT)


def scene_of(
    rng: Rng, assets: Assets, position: Position, pitch: float, smallest: float = SMALLEST_DIGIT
) -> Scene:
    style = rng.pick(STYLES)
    aspect = rng.pick({1: 6, rng.spread(0.85, 1.2): 2, rng.spread(0.65, 1.8): 2})
    if style == "text":
        aspect = rng.spread(0.75, 1.7)
    height = rng.pick(
        {rng.uniform(0.25, 0.5): 6, rng.uniform(0.11, 0.25): 2.5, rng.uniform(0.5, 0.75): 1.2}
    )
    if style in ("text", "edgeless"):
        height = max(height, rng.uniform(0.18, 0.35))
    if position.size > 3:
        height = min(height, 0.55 * aspect)
    pitch = max(pitch, smallest / height)
    scene = staged(rng, assets, position, pitch, partial(_paint, style=style), aspect)
    # The page is then of the board's colour, as it must be where tiles have no edge.
    ruling = "none" if style in ("text", "edgeless") else "tiles"
    surface, face = replace(scene.surface, ruling=ruling), replace(scene.face, height=height)
    return replace(scene, surface=surface, face=face)


def _tile_colours(rng: Rng, position: Position, base: Colour) -> list[Colour]:
    size, second = position.size, mix(base, rng.colour(), rng.uniform(0.3, 1))
    palette = [rng.colour((0.3, 0.8), (0.4, 1)) for _ in position.cells]
    scheme = rng.pick({"one": 11, "home": 3, "odd": 1.5, "row": 2, "ramp": 1.5, "each": 1})
    return [
        {
            "one": base,
            "home": second if tile == cell + 1 else base,
            "odd": second if tile % 2 else base,
            "row": palette[(tile - 1) // size % size],
            "ramp": mix(base, second, min(tile / size**2, 1)),
            "each": palette[tile % size**2],
        }[scheme]
        for cell, tile in enumerate(position.cells)
    ]


def _paint_tiles(
    canvas: Canvas, rng: Rng, scene: Scene, lattice: Lattice, style: str
) -> list[Colour]:
    unit, board, position = lattice.height, lattice.box, scene.position
    ground = scene.surface.paper
    if rng.chance(0.6):
        ground = rng.choice([rng.surface(), mix(ground, opposite(ground), rng.spread(0.05, 0.5))])
        frame = board.inset(-unit * rng.spread(0.015, 0.3))
        canvas.fill(frame, ground, unit * rng.uniform(0, 0.2) * rng.chance(0.6))
        if rng.chance(0.3):
            canvas.fill(frame, rng.colour(), stroke=unit * rng.spread(0.01, 0.08))
    elif rng.chance(0.7):
        canvas.fill(board, ground)
    base = rng.choice([rng.colour(), rng.colour(), rng.surface(), mix(ground, WHITE, 0.1)])
    hollow = style == "outlines" and rng.chance(0.6)
    base = ground if hollow else legible(base, ground, rng.spread(14, 60))
    backs = [base] * len(position.cells) if hollow else _tile_colours(rng, position, base)
    surface = replace(
        scene.surface,
        paper=base,
        ruling=rng.pick({"tiles": 20, "plates": 1, "polygons": 0.5}) if style == "tiles" else style,
        line=mix(base, opposite(base), rng.uniform(0.25, 1)),
        line_width=rng.spread(0.01, 0.04),
        tile_gap=rng.spread(0.012, 0.26),
    )
    tiles = TilePainter(canvas, rng, surface, unit)
    in_gap = rng.pick(
        {ground: 6, base: 1.5, mix(ground, opposite(ground), 0.12): 1.5, rng.colour(): 1}
    )
    backs = [back if tile else in_gap for back, tile in zip(backs, position.cells, strict=True)]
    sheen = _sheen(rng, lattice.cell(0).inset(surface.tile_gap * unit / 2 + 1))
    light = rng.choice([WHITE, BLACK]) if rng.chance(0.25) and not hollow else None
    for cell, colour in enumerate(backs):
        box = lattice.cell(cell)
        if position.cells[cell] or colour != ground:
            tiles.paint(box, colour)
        if light and position.cells[cell] and surface.tile_radius < 0.2:
            canvas.image.paste(light, Box.around(box.centre, *sheen.size).pixels()[:2], sheen)
    if rng.chance(0.12):
        canvas.roughen(board, rng, rng.choice(["wood", "wood", "clouds"]), rng.spread(3, 14))
    return backs


def _sheen(rng: Rng, box: Box) -> Image.Image:
    ramp = rng.choice([Image.linear_gradient, Image.radial_gradient])("L")
    strength = rng.uniform(0.1, 0.35)
    ramp = ramp.resize((round(box.width), round(box.height)))
    return ramp.point([round(level * strength) for level in range(256)])


def _paint_rules(canvas: Canvas, rng: Rng, lattice: Lattice, ink: Colour, typed: bool) -> None:
    """Lines between the cells, or the dashes and bars that a terminal makes them of."""
    across = rng.randint(4, 8) if typed else 1
    down = rng.randint(2, 4) if typed else 1
    dash, bar = (rng.uniform(0.5, 1), rng.uniform(0.7, 1)) if typed else (1, 1)
    boxed = typed and rng.chance(0.3)
    apart = lattice.height * rng.uniform(0.06, 0.14) * boxed
    width, corners = lattice.height * rng.spread(0.01, 0.04), typed and rng.chance(0.5)
    for cell in range(lattice.size**2):
        box = lattice.cell(cell).inset(apart)
        for side in (0, 1):
            for step in range(int(boxed), across):
                ends = [box.at((step + way * dash / 2 + 0.5 * (not typed)) / across, side)
                        for way in (-1, 1)]  # fmt: skip
                canvas.line(ends[0], ends[1], ink, width)
            for step in range(int(typed and not corners), down):
                ends = [box.at(side, (step + way * bar / 2 + 0.5 * (not typed)) / down)
                        for way in (-1, 1)]  # fmt: skip
                canvas.line(ends[0], ends[1], ink, width)


def _paint(canvas: Canvas, rng: Rng, scene: Scene, lattice: Lattice, style: str) -> list[Mark]:
    position, face, paper = scene.position, scene.face, scene.surface.paper
    backs = [paper] * len(position.cells)
    if style in ("text", "edgeless", "table"):
        canvas.fill(lattice.box.inset(-lattice.height * rng.uniform(0, 0.3)), paper)
        if style == "table" and rng.chance(0.5):
            backs = _tile_colours(rng, position, rng.surface())
            in_gap = rng.surface()
            backs = [b if tile else in_gap for b, tile in zip(backs, position.cells, strict=True)]
            for cell, colour in enumerate(backs):
                canvas.fill(lattice.cell(cell), colour)
        if style != "edgeless":
            ink = mix(paper, opposite(paper), rng.uniform(0.3, 1))
            _paint_rules(canvas, rng, lattice, ink, typed=style == "text")
    else:
        backs = _paint_tiles(canvas, rng, scene, lattice, style)

    padded = position.size > 3 and rng.chance(0.3 if style == "text" else 0.04)
    ragged = position.size > 3 and not padded and rng.chance(0.6 if style == "text" else 0.03)
    lean = rng.choice([-0.38, 0.38]) * face.height / scene.surface.aspect * ragged
    x, y = 0.5 + rng.either_way(0.02), 0.5 + rng.either_way(rng.pick({0.02: 3, 0.09: 1}))
    if face.height < 0.24 and style == "tiles" and rng.chance(0.12):
        x, y = rng.uniform(0.28, 0.36), rng.uniform(0.26, 0.34)
    gap_sign = rng.pick({"": 17, ".": 1, "0": 1, "_": 0.6 if style == "text" else 0})
    own_ink, contrast = rng.colour() if rng.chance(0.3) else None, rng.uniform(60, 130)
    font, marks = face.given_font, []
    for cell, tile in enumerate(position.cells):
        box, back, height = lattice.cell(cell), backs[cell], face.height * lattice.height
        ink = legible(
            own_ink or opposite(backs[position.cells.index(max(position.cells))]),
            back,
            min(contrast, 110),
        )
        if not tile and gap_sign != "0":
            if gap_sign:
                wide = height * (1 if gap_sign == "_" else 0.25)
                canvas.fill(Box.around(box.centre, wide, height * 0.2), ink, height)
            marks.append(Mark(""))
            continue
        centre = x + lean * (tile < 10), y
        text, spot = f"{tile:02}" if padded else str(tile), box.at(*centre)
        if face.effect == "shadow":
            under = spot[0] + height * 0.05, spot[1] + height * 0.06
            shade = mix(opposite(ink), back, 0.4)
            canvas.text(text, under, height, font, shade, face.stretch, box.width * 0.8)
        canvas.text(text, spot, height, font, ink, face.stretch, box.width * 0.8)
        marks.append(Mark(str(tile), centre, face.height, stroke_weight(font)))
    return marks
