"""Screens of KenKen: cages by heavy lines, colours or outlines, each with its label."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from gridglance.solver import Board, Label, Markings
from gridglance.solver.families.kenken import FAMILY
from gridglance.solver.families.kenken.arithmetic import makes
from gridglance.solver.model.markings import MathCage
from gridglance.solver.model.rules import side_by_side
from gridglance.solver.model.shapes import sides
from gridglance.solver.search.generator import full_board, is_unique
from gridglance.vision.reading import Colour
from tools.drawing.assets import Assets
from tools.drawing.cage_labels import any_print, label_mask
from tools.drawing.canvas import Box, Canvas
from tools.drawing.digits import Mark, paint_digits
from tools.drawing.lattice import Lattice
from tools.drawing.position import Position
from tools.drawing.rng import Rng, legible, mix, opposite
from tools.drawing.screen import Scene, Screen
from tools.drawing.staging import labelled, labelled_pitch, staged

SIZES = {3: 4, 4: 22, 5: 17, 6: 27, 7: 11, 8: 7, 9: 12}
STYLES = {"heavy": 52, "darker": 14, "bare": 8, "coloured": 10, "both": 7, "outlined": 9}
SMALLEST_LABEL = 9  # pixels, before a frame shrinks the page


def labelled_screen(rng: Rng, assets: Assets) -> tuple[Label, Screen]:
    return labelled(rng, assets, *proper_scene(rng, assets))


def proper_scene(
    rng: Rng, assets: Assets, size: int | None = None, style: str | None = None
) -> tuple[Board, Scene]:
    size = size or rng.pick(SIZES)
    board = _any_game(rng, size)
    position = Position(size, board.cells, (0,) * size**2, entered=board.entered)
    pitch = max(labelled_pitch(rng, size), 60)
    painter = partial(_paint, board=board, style=style or rng.pick(STYLES))
    scene = staged(rng, assets, position, pitch, painter, rng.pick({1: 9, rng.spread(0.9, 1.1): 1}))
    face = replace(
        scene.face,
        alphabet="numbers",
        height=rng.uniform(0.26, 0.5),
        entry_scale=1,
        entry_shift=(0, 0),
        offset=(0, 0),
        effect=None,
        quirks=False,
        least_contrast=70,
        notes=rng.pick({None: 6, "keypad": 2, "rows": 1}),
        note_height=rng.uniform(0.2, 0.26),
    )
    return board, replace(scene, face=face)


def _any_game(rng: Rng, size: int) -> Board:
    """Cages of any size, of which some are halved until one solution is left."""
    answer = full_board(FAMILY.rules(size, Markings()), rng).cells
    largest, hides = rng.choice([2, 3, 3, 4, 4, 5]), rng.chance(0.12)

    def caged(free: list[int], most: int) -> list[MathCage]:
        cages = []
        while free:
            cells = [free.pop(0)]
            for _ in range(rng.randint(min(2, most), most) - 1):
                if rim := [at for cell in cells for at in sides(size)[cell] if at in free]:
                    cells.append(free.pop(free.index(rng.choice(rim))))
            numbers = [answer[cell] for cell in cells]
            op = rng.choice(
                [op for op in "+*--//"[: 6 - 4 * (len(cells) != 2)] if makes(op, numbers)]
            )
            shown = None if hides or len(cells) == 1 else op
            cages.append(MathCage(makes(op, numbers) or 0, shown, tuple(sorted(cells))))
        return cages

    cages = caged(list(range(size * size)), largest)
    while True:
        rules = FAMILY.rules(size, Markings(math_cages=tuple(cages)))
        if is_unique(Board(rules, (0,) * size**2)):
            break
        wide = [cage for cage in cages if len(cage.cells) > 1]
        for cage in rng.sample(wide, min(size // 3, len(wide))):
            cages.remove(cage)
            cages += caged(list(cage.cells), len(cage.cells) - 1)
    share = rng.pick({0: 5, rng.random(): 5, 1: 0.5})
    entered = frozenset(cell for cell in range(size * size) if rng.chance(share))
    return Board(rules, tuple(v * (at in entered) for at, v in enumerate(answer)), entered)


def _cage_colours(rng: Rng, owners: list[int], size: int, paper: Colour) -> list[Colour]:
    """For each cell. Neighbouring cages differ plainly."""
    hue, is_light = rng.random(), opposite(paper)[0] == 0
    lightness = (0.68, 0.93) if is_light else (0.1, 0.42)
    hues = (hue, hue + 0.02) if rng.chance(0.25) else (0, 1)
    colours: dict[int, Colour] = {}
    for cage in dict.fromkeys(owners):
        near = {owners[at] for c, own in enumerate(owners) if own == cage for at in sides(size)[c]}
        taken = [colours[other] for other in near if other in colours] or [opposite(paper)]
        colours[cage] = max(
            (rng.colour(lightness, (0.4, 1), hues) for _ in range(8)),
            key=lambda own: min(
                max(abs(a - b) for a, b in zip(own, other, strict=True)) for other in taken
            ),
        )
    return [colours[cage] for cage in owners]


def _paint_lines(
    canvas: Canvas, rng: Rng, lattice: Lattice, owners: list[int], style: str, paper: Colour
) -> float:
    """Returns how far into a cell they reach, in pixels."""
    unit, size = lattice.height, lattice.size
    ink = mix(opposite(paper), rng.colour(), rng.uniform(0, 0.4))
    thin = max(round(unit * rng.spread(0.008, 0.025)), 1)
    thick = max(round(unit * rng.uniform(0.03, 0.08)), 2 * thin)
    faint = mix(paper, ink, rng.uniform(0.1, 1 if style in ("heavy", "coloured") else 0.35))
    lines = {False: (faint, thin * (style != "bare")), True: (ink, thick)}
    if style == "darker":
        lines[True] = ink, thin
    if style in ("coloured", "outlined"):
        lines[True] = lines[False]
    for a, b in sorted(side_by_side(size), key=lambda edge: owners[edge[0]] != owners[edge[1]]):
        (colour, width), box = lines[owners[a] != owners[b]], lattice.cell(b)
        x, y = round(box.x - width / 2), round(box.y - width / 2)
        long = (box.height if b == a + 1 else box.width) + width
        if width:
            canvas.fill(Box(x, y, width, long) if b == a + 1 else Box(x, y, long, width), colour)
    canvas.fill(lattice.box.inset(-thick / 2), ink, stroke=thick)
    if style != "outlined":
        return thick / 2
    inset = unit * rng.uniform(0.04, 0.08)
    for cell, cage in enumerate(owners):
        box, beside = lattice.cell(cell), [at for at in sides(size)[cell] if owners[at] == cage]
        left, top, right, bottom = (inset * (cell + s not in beside) for s in (-1, -size, 1, size))
        xs, ys = (box.x + left, box.right - right), (box.y + top, box.bottom - bottom)
        for x in (x for x, closed in zip(xs, (left, right), strict=True) if closed):
            canvas.line((x, ys[0]), (x, ys[1]), ink, thin)
        for y in (y for y, closed in zip(ys, (top, bottom), strict=True) if closed):
            canvas.line((xs[0], y), (xs[1], y), ink, thin)
    return inset + thin


def _paint(
    canvas: Canvas, rng: Rng, scene: Scene, lattice: Lattice, board: Board, style: str
) -> list[Mark]:
    cages, size, unit = board.rules.markings.math_cages, lattice.size, lattice.height
    paper = mix(scene.surface.paper, opposite(opposite(scene.surface.paper)), 0.5)
    owner = {cell: number for number, cage in enumerate(cages) for cell in cage.cells}
    owners, backs = [owner[cell] for cell in range(size * size)], [paper] * size**2
    if style in ("coloured", "both"):
        backs = _cage_colours(rng, owners, size, paper)
    if style != "coloured" and rng.chance(0.45):
        chosen, glow = rng.randrange(size * size), rng.colour((0.4, 0.7))
        crossed = rng.chance(0.3)
        for cell in range(size * size):
            in_line = crossed and (cell // size == chosen // size or cell % size == chosen % size)
            backs[cell] = mix(backs[cell], glow, 0.35 if cell == chosen else 0.12 * in_line)
    for cell, back in enumerate(backs):
        canvas.fill(lattice.cell(cell), back)
    reach = _paint_lines(canvas, rng, lattice, owners, style, paper)
    margin = reach + unit * rng.uniform(0.025, 0.07)
    height, hand = (
        max(unit * rng.uniform(0.12, 0.22), SMALLEST_LABEL),
        any_print(rng, scene.face.given_font),
    )
    ink = mix(opposite(paper), rng.colour(), rng.uniform(0, 0.6))
    for cage in cages:
        box, mask = lattice.cell(cage.cells[0]), label_mask(cage.target, cage.op, hand)
        colour = legible(ink, backs[cage.cells[0]], 90)
        mask.paint(canvas, (box.x + margin, box.y + margin), height, box.width - 2 * margin, colour)
    # Digits and notes keep below the labels.
    below = margin + height + unit * 0.05
    inner = replace(
        lattice,
        lefts=lattice.lefts + below / 2,
        tops=lattice.tops + below * 0.9,
        width=lattice.width - below,
        height=unit - below,
    )
    face = replace(scene.face, height=min(scene.face.height * unit / inner.height, 0.75))
    marks = paint_digits(canvas, rng, scene.position, inner, face, backs)
    return [Mark(mark.text, (0.5, 0.6), scene.face.height * bool(mark.text)) for mark in marks]
