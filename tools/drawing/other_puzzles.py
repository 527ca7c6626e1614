"""Logic puzzles that Gridglance does not solve, and that can pass for those that it does."""

from __future__ import annotations

from collections import Counter

from gridglance.solver.model.shapes import sides
from tools.drawing.assets import Assets, sprite
from tools.drawing.rng import BLACK, WHITE, Rng, mix
from tools.drawing.table import Table


def _latin(rng: Rng, size: int) -> list[int]:
    rows, columns, names = (rng.sample(range(size), size) for _ in range(3))
    return [names[(row + column) % size] + 1 for row in rows for column in columns]


def _nonogram(rng: Rng, assets: Assets) -> Table:
    table, ink = Table(rng.choice([5, 6, 8, 10, 10, 12, 15])), rng.colour((0.05, 0.4))
    table.tiles = dict.fromkeys(table.some(rng, rng.uniform(0, 0.6)), ink)
    crossed = table.some(rng, rng.uniform(0, 0.4)) * rng.chance(0.5)
    table.texts = {cell: "X" for cell in crossed if cell not in table.tiles}
    for line in range(table.size):
        for away in range(rng.randint(1, 3)):
            table.margins.append((line, 0.5, -0.5 - 0.8 * away, str(rng.randint(1, 5))))
            table.margins.append((line * table.size, -0.6 - away, 0.5, str(rng.randint(1, 5))))
    return table


def _number_clues(rng: Rng, assets: Assets) -> Table:
    """Slitherlink, Nurikabe, Shikaku, Hitori, Mosaic and their like."""
    table = Table(rng.choice([4, 5, 6, 6, 6, 7, 8, 8, 9, 9, 10, 12]))
    low, high = rng.choice([(0, 3), (1, 3), (0, 9), (2, 6), (2, 14), (1, table.size)])
    share = rng.pick({rng.uniform(0.1, 0.25): 4, rng.uniform(0.25, 0.6): 3, 1: 1})
    table.texts = {cell: str(rng.randint(low, high)) for cell in table.some(rng, share)}
    if rng.chance(0.3):
        table.tiles = dict.fromkeys(table.some(rng, rng.uniform(0.1, 0.4)), rng.surface())
    elif rng.chance(0.3):
        table.tiles = {cell: rng.colour() for cell in table.texts}
    return table


def _latin_square(rng: Rng, assets: Assets) -> Table:
    """With no boxes: Towers has clues outside, and Adjacent has marks on its edges."""
    table = Table(rng.choice([4, 4, 4, 5, 6, 6, 6, 7, 8, 9]))
    size, values = table.size, _latin(rng, table.size)
    shown = table.some(rng, rng.pick({rng.uniform(0, 0.25): 3, rng.uniform(0.25, 0.9): 1}))
    table.texts = {cell: str(values[cell]) for cell in shown}
    if rng.chance(0.5):
        table.edges = [(a, b) for a, b in _pairs(table) if abs(values[a] - values[b]) == 1]
        return table
    share, last = rng.uniform(0.35, 1.3), size * (size - 1)
    for k in range(size):
        spots = (k, 0.5, -0.5), (last + k, 0.5, 1.5), (k * size, -0.6, 0.5)
        for spot in (*spots, (k * size + size - 1, 1.6, 0.5)):
            if rng.chance(share):
                table.margins.append((*spot, str(rng.randint(1, size - 1))))
    return table


def _pairs(table: Table) -> list[tuple[int, int]]:
    return [(a, b) for a in table.cells for b in sides(table.size)[a] if a < b]


def _islands(rng: Rng, assets: Assets) -> Table:
    """Bridges and Numberlink, whose numbers on discs repeat, unlike those of Zip."""
    table = Table(rng.randint(5, 10), ruling=rng.choice(["lines", "lines", "none"]))
    cells, colour = table.some(rng, rng.uniform(0.12, 0.35)), rng.choice([WHITE, rng.colour()])
    colours, is_paired = [rng.colour() for _ in cells], rng.chance(0.5)
    is_written = not is_paired or rng.chance(0.6)
    for number, cell in enumerate(cells):
        table.discs[cell] = colours[number // 2] if is_paired else colour
        if is_written:
            table.texts[cell] = str(number // 2 + 1 if is_paired else rng.randint(1, 6))
    return table


def _pearls(rng: Rng, assets: Assets) -> Table:
    """Masyu, Yin-Yang and Go: black and white as in Binairo, but with no care for its rules."""
    table, black = Table(rng.choice([6, 7, 8, 8, 9, 9, 10, 12]), ruling="lines"), rng.random()
    for cell in sorted(table.some(rng, rng.uniform(0.15, 0.6))):
        beside = table.discs.get(cell - rng.choice([1, table.size]))
        table.discs[cell] = beside or (BLACK if rng.chance(0.2 + 0.6 * black) else WHITE)
    return table


def _lamps(rng: Rng, assets: Assets) -> Table:
    """Light Up and Kurodoko: black cells, some with a number."""
    table, glow = Table(rng.randint(6, 10), ruling="lines"), rng.colour((0.6, 0.9))
    for cell in table.some(rng, rng.uniform(0, 0.12)) * rng.chance(0.5):
        start = cell // table.size * table.size
        table.tiles |= dict.fromkeys(range(start, start + table.size), glow)
        table.discs[cell] = WHITE
    for cell in set(table.some(rng, rng.uniform(0.12, 0.3))) - table.discs.keys():
        table.tiles[cell] = BLACK
        if rng.chance(0.55):
            table.texts[cell] = str(rng.randint(0, 4))
    return table


def _rooms(rng: Rng, assets: Assets) -> Table:
    """Fillomino, Suguru and Shikaku: small regions, with numbers that tell of their size."""
    table = Table(rng.randint(5, 10), ruling="lines")
    rooms, largest, pairs = list(table.cells), rng.randint(4, 9), _pairs(table)
    for a, b in rng.sample(pairs, len(pairs)):
        if rooms.count(rooms[a]) + rooms.count(rooms[b]) <= rng.randint(2, largest):
            rooms = [rooms[a] if room == rooms[b] else room for room in rooms]
    sizes, is_counted = Counter(rooms), rng.chance(0.5)
    for cell in table.some(rng, rng.uniform(0.15, 0.6)):
        size = sizes[rooms[cell]]
        table.texts[cell] = str(rng.randint(1, size) if is_counted else size)
    if rng.chance(0.7):
        table.borders = [(a, b) for a, b in pairs if rooms[a] != rooms[b]]
    if rng.chance(0.35):
        colours = {room: mix(rng.colour(), WHITE, 0.4) for room in sizes}
        table.tiles = {cell: colours[room] for cell, room in enumerate(rooms)}
    return table


def _tents(rng: Rng, assets: Assets) -> Table:
    """And Battleships: one or two pictures, with counts along two sides."""
    table = Table(rng.choice([6, 7, 8, 8, 10]), ruling="lines")
    pieces = [sprite(path) for path in rng.sample(assets.others, rng.randint(1, 2))]
    table.pictures = {cell: rng.choice(pieces) for cell in table.some(rng, rng.uniform(0.15, 0.3))}
    for line in range(table.size):
        table.margins.append((line, 0.5, -0.5, str(rng.randint(0, 3))))
        table.margins.append((line * table.size, -0.6, 0.5, str(rng.randint(0, 3))))
    return table


def _gapless(rng: Rng, assets: Assets) -> Table:
    """Sixteen, Twiddle and Hidato: each number once, as in the slide puzzle, but not one gap."""
    table = Table(rng.choice([3, 4, 4, 5, 6]))
    numbers = rng.sample(table.cells, len(table.cells))
    shown = table.some(rng, rng.pick({1: 2, rng.uniform(0.25, 0.6): 1}))
    table.texts = {cell: str(numbers[cell] + 1) for cell in shown}
    return table


def _lights(rng: Rng, assets: Assets) -> Table:
    """Lights Out: two colours, in any order."""
    table, colours = Table(rng.randint(4, 8)), (rng.colour(), rng.surface())
    table.tiles = {cell: rng.choice(colours) for cell in table.cells}
    return table


PUZZLES = {
    _nonogram: 0.7, _number_clues: 3.5, _latin_square: 3, _islands: 1.5, _pearls: 1, _lamps: 0.7,
    _rooms: 1.8, _tents: 0.6, _gapless: 1, _lights: 0.5,
}  # fmt: skip
