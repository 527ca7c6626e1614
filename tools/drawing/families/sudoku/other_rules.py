"""The markings of rules that Gridglance does not solve."""

from __future__ import annotations

import math
from collections.abc import Callable

from gridglance.solver.model.shapes import sides
from gridglance.vision.families.sudoku.patterns import EXTRA_REGIONS
from gridglance.vision.reading import Colour, Point
from tools.drawing.canvas import Box
from tools.drawing.families.sudoku.sheet import Sheet, Stencil
from tools.drawing.look import Type
from tools.drawing.rng import legible, mix, opposite


def _stencil(sheet: Sheet) -> Stencil:
    return Stencil(sheet.lattice.box.inset(-sheet.unit * 0.2))


def _ink(sheet: Sheet, faintest: float) -> Colour:
    rng, paper = sheet.rng, sheet.backs[0]
    ink = rng.pick({opposite(paper): 2, rng.colour((0.35, 0.65), (0.4, 1)): 1})
    return legible(mix(paper, ink, rng.uniform(faintest, 1)), paper, 35)


def _walks(sheet: Sheet, longest: int) -> list[list[int]]:
    """Paths from cell to touching cell, which do not meet."""
    rng, size, walks = sheet.rng, sheet.size, []
    free = set(range(size * size))
    for _ in range(rng.randint(2, size + 2)):
        walk, step = [rng.choice(sorted(free))], (0, 0)
        for _ in range(rng.randint(1, longest)):
            if step == (0, 0) or rng.chance(0.4):
                step = rng.choice([(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c])
            row, column = walk[-1] // size + step[0], walk[-1] % size + step[1]
            cell = row * size + column
            if 0 <= row < size and 0 <= column < size and cell in free and cell not in walk:
                walk.append(cell)
            else:
                step = (0, 0)
        if len(walk) > 1 and len(free) > len(walk):
            free -= set(walk)
            walks.append(walk)
    return walks


def _centres(sheet: Sheet, walk: list[int]) -> list[Point]:
    return [sheet.lattice.cell(cell).centre for cell in walk]


def _edges(sheet: Sheet, most: float) -> list[tuple[int, int, Point]]:
    size, share = sheet.size, sheet.rng.uniform(0.08, most)
    pairs = [(a, b) for a in range(size * size) for b in sides(size)[a] if a < b]
    chosen = sheet.rng.sample(pairs, max(round(len(pairs) * share), 4))
    ends = [_centres(sheet, list(pair)) for pair in chosen]
    return [
        (*pair, ((x + u) / 2, (y + v) / 2))
        for pair, ((x, y), (u, v)) in zip(chosen, ends, strict=True)
    ]


def _thermometers(sheet: Sheet, face: Type) -> set[int]:
    """Or, without their bulbs, the lines of whispers, palindromes and the like."""
    rng, stencil, walks = sheet.rng, _stencil(sheet), _walks(sheet, 6)
    width, bulb = rng.uniform(0.1, 0.36), rng.uniform(0.28, 0.43) * rng.chance(0.6)
    for walk in walks:
        stencil.path(_centres(sheet, walk), width * sheet.unit)
        stencil.disc(_centres(sheet, walk)[0], bulb * sheet.unit)
    ink = legible(mix(sheet.backs[0], _ink(sheet, 0.5), rng.uniform(0.2, 0.6)), sheet.backs[0], 28)
    stencil.print_on(sheet.canvas, ink, rng.choice([1, 0.8]))
    return {cell for walk in walks for cell in walk}


def _arrows(sheet: Sheet, face: Type) -> set[int]:
    rng, stencil, walks = sheet.rng, _stencil(sheet), _walks(sheet, 4)
    width = max(rng.uniform(0.02, 0.07) * sheet.unit, 1)
    radius, barb = rng.uniform(0.33, 0.45) * sheet.unit, rng.uniform(0.14, 0.3) * sheet.unit
    for walk in walks:
        points = _centres(sheet, walk)
        (u, v), (x, y) = points[-2:]
        back = math.atan2(v - y, u - x)
        left, right = (
            (x + barb * math.cos(back + a), y + barb * math.sin(back + a)) for a in (-0.7, 0.7)
        )
        stencil.path(points, width)
        stencil.path([left, (x, y), right], width)
        stencil.disc(points[0], radius)
        stencil.disc(points[0], radius - width, 0)
    stencil.print_on(sheet.canvas, _ink(sheet, 0.3))
    return {cell for walk in walks for cell in walk}


def _dots(sheet: Sheet, face: Type) -> set[int]:
    """Kropki's dots, the bars of consecutive Sudoku, or X and V."""
    rng, canvas, edges, ink = sheet.rng, sheet.canvas, _edges(sheet, 0.4), _ink(sheet, 0.7)
    side, shape = rng.uniform(0.17, 0.34) * sheet.unit, rng.pick({"dot": 5, "bar": 1, "XV": 2.5})
    filled = rng.choice([0, 0.4, 0.5, 1])
    for first, second, centre in edges:
        spot = Box.around(centre, side, side)
        if shape == "XV":
            canvas.fill(spot, sheet.backs[first])
            canvas.text(rng.choice("XV"), centre, side * 0.9, face.given_font, ink)
            continue
        if shape == "bar":
            lengths = side * 0.6, side * 2
            spot = Box.around(centre, *(lengths if second == first + 1 else lengths[::-1]))
        canvas.fill(spot, ink if rng.chance(filled) else sheet.backs[first], side / 2)
        canvas.fill(spot, ink, side / 2, side * 0.1)
    return {cell for edge in edges for cell in edge[:2]}


def _inequalities(sheet: Sheet, face: Type) -> set[int]:
    rng, stencil, edges = sheet.rng, _stencil(sheet), _edges(sheet, 0.7)
    half, gap = rng.uniform(0.09, 0.2) * sheet.unit, rng.chance(0.5)
    depth, width = half * rng.uniform(0.4, 0.9), max(rng.uniform(0.025, 0.06) * sheet.unit, 1)
    for first, second, (x, y) in edges:
        tip = depth * rng.choice([-1, 1])
        steps = [(-tip, -half), (tip, 0), (-tip, half)]
        steps = steps if second == first + 1 else [step[::-1] for step in steps]
        if gap:
            sheet.canvas.fill(Box.around((x, y), half * 2, half * 2), sheet.backs[first])
        stencil.path([(x + across, y + down) for across, down in steps], width)
    stencil.print_on(sheet.canvas, _ink(sheet, 0.6))
    return {cell for edge in edges for cell in edge[:2]}


def _slanting_lines(sheet: Sheet, face: Type) -> set[int]:
    """Argyle and its like: further lines from corner to corner, beside the diagonals."""
    rng, size, stencil = sheet.rng, sheet.size, _stencil(sheet)
    shifts = rng.choice([(1, size // 2), (size // 2,), (3,), (1,)])
    width, dashes = rng.spread(0.02, 0.07) * sheet.unit, rng.choice([1, 3, 4])
    lined = set()
    for cell in range(size * size):
        row, column = divmod(cell, size)
        for start, shift in ((0, row - column), (1, row + column - size + 1)):
            for dash in range(dashes) if abs(shift) in shifts else ():
                ends = dash / dashes, (dash + (0.6 if dashes > 1 else 1)) / dashes
                stencil.path([sheet.lattice.cell(cell).at(abs(start - e), e) for e in ends], width)
                lined.add(cell)
    stencil.print_on(sheet.canvas, _ink(sheet, 0.4))
    return lined


def _kakuro(sheet: Sheet, face: Type) -> set[int]:
    rng, size, canvas = sheet.rng, sheet.size, sheet.canvas
    block = _ink(sheet, 0.2)
    cells = {c for c in range(size * size) if c < size or not c % size or rng.chance(0.22)}
    height, split = rng.uniform(0.18, 0.3), set()
    for cell in sorted(cells):
        box = sheet.lattice.cell(cell)
        canvas.fill(box.inset(0.5), block)
        if spots := [spot for spot in ((0.7, 0.3), (0.3, 0.72)) if rng.chance(0.55)]:
            canvas.line(box.at(0, 0), box.at(1, 1), opposite(block), sheet.unit * 0.03)
            split.add(cell)
        for spot in spots:
            text = str(rng.randint(3, 45))
            canvas.text(text, box.at(*spot), height * box.height, face.given_font, opposite(block))
    return split


def _shading(sheet: Sheet, face: Type) -> set[int]:
    """Extra regions, on a board of nine rows."""
    cells = sheet.rng.choice(EXTRA_REGIONS)
    colour, share = _ink(sheet, 0.8), sheet.rng.uniform(0.14, 0.4)
    for cell in cells:
        sheet.tint(cell, colour, share)
    return set(cells)


def _clues(sheet: Sheet, face: Type) -> set[int]:
    """Sandwich sums or skyscrapers' counts, outside the grid."""
    rng, size, lattice = sheet.rng, sheet.size, sheet.lattice
    margins = [(range(size), 0.5, -0.45), (range(0, size * size, size), -0.45, 0.5)]
    if towers := rng.chance(0.4):
        margins += [(range(size * size - size, size * size), 0.5, 1.45)]
        margins += [(range(size - 1, size * size, size), 1.45, 0.5)]
    board, height = lattice.box, face.height * rng.uniform(0.7, 1) * lattice.height
    paper = sheet.backs[0]
    for cells, x, y in margins:
        for cell in cells:
            centre = lattice.cell(cell).at(x, y)
            sheet.canvas.fill(Box.around(centre, board.width / size, lattice.height * 0.7), paper)
            if rng.chance(0.8):
                text = str(rng.randint(1, 5) if towers else rng.randint(0, 35))
                sheet.canvas.text(text, centre, height, face.given_font, opposite(paper))
    return set()


PAINTERS: dict[str, Callable[[Sheet, Type], set[int]]] = {
    "lines": _thermometers, "arrows": _arrows, "dots": _dots, "inequalities": _inequalities,
    "kakuro": _kakuro, "shading": _shading, "clues": _clues, "slants": _slanting_lines,
}  # fmt: skip
