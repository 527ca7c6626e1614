"""Grids that are no puzzle of ours: games, other puzzles, tables and menus."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from string import ascii_uppercase

from gridglance.solver import Label
from gridglance.vision.image.grid import Pixels
from tools.drawing.assets import Assets, sprite
from tools.drawing.other_puzzles import PUZZLES
from tools.drawing.pictures import any_pieces, restyled
from tools.drawing.position import Position
from tools.drawing.rng import BLACK, WHITE, Rng, legible, mix, opposite
from tools.drawing.screen import Screen, any_scene, paint
from tools.drawing.shapes import flat_shapes
from tools.drawing.staging import LAYOUTS, labelled_pitch
from tools.drawing.table import Table
from tools.drawing.tokens import crown, dot, inked


def _pieces(rng: Rng, assets: Assets, count: int) -> list[Pixels]:
    kind = rng.pick({"art": 4, "shapes": 2, "balls": 1})
    if kind == "balls":
        return [
            restyled(dot(rng.colour((0.4, 0.7), (0.6, 1))), "shaded", BLACK) for _ in range(count)
        ]
    is_flat = kind == "shapes" or count > len(assets.food)
    return flat_shapes(rng, count) if is_flat else any_pieces(rng, assets, count, False)


def _around(cell: int, size: int) -> Iterator[int]:
    row, column = divmod(cell, size)
    for r in range(max(row - 1, 0), min(row + 2, size)):
        for c in range(max(column - 1, 0), min(column + 2, size)):
            yield r * size + c


def _match_three(rng: Rng, assets: Assets) -> Table:
    table = Table(rng.pick({6: 1, 7: 1.5, 8: 5, 9: 2, 10: 1}))
    table.rows = table.size - rng.pick({0: 5, 1: 1, 2: 0.5})
    pieces, kinds = _pieces(rng, assets, rng.randint(4, 7)), [-1] * len(table.cells)
    for cell in table.cells:
        runs = [kinds[cell - s] for s in (1, table.size) if kinds[cell - s] == kinds[cell - 2 * s]]
        kinds[cell] = rng.choice([k for k in range(len(pieces)) if k not in runs])
    table.pictures = {cell: pieces[kind] for cell, kind in enumerate(kinds)}
    return table


def _scattered_pieces(rng: Rng, assets: Assets) -> Table:
    """Five or More, merging games, farms."""
    table, pieces = Table(rng.randint(5, 10)), _pieces(rng, assets, rng.randint(3, 8))
    table.pictures = {cell: rng.choice(pieces) for cell in table.some(rng, rng.uniform(0.15, 0.7))}
    return table


def _chess(rng: Rng, assets: Assets) -> Table:
    table = Table(8, ruling="checker")
    shapes = [sprite(path)[..., 3] for path in rng.choices(assets.others, k=4)]
    shapes += [crown(rng, WHITE)[..., 3] for _ in range(2)]
    sets = [
        [restyled(inked(shape, colour), "outlined", opposite(colour), 3) for shape in shapes]
        for colour in (WHITE, BLACK)
    ]
    for cell in table.some(rng, rng.uniform(0.1, 0.5)):
        is_black = rng.chance(0.9 if cell < 32 else 0.1)
        table.pictures[cell] = rng.choices(sets[is_black], [8, 2, 2, 2, 1, 1])[0]
    return table


def _two_players(rng: Rng, assets: Assets) -> Table:
    """Reversi, draughts, four in a row, noughts and crosses."""
    table = Table(rng.choice([3, 6, 7, 8, 8, 8, 9, 10]))
    size, shape = table.size, rng.choice(["middle", "ends", "heap"])
    heights = [rng.randint(0, size - 2) for _ in range(size)]
    reach, discs = rng.uniform(1, size / 2), [dot(c) for c in (rng.colour(), rng.surface())]
    is_written = rng.chance(0.25)
    for cell in table.cells:
        row, column = divmod(cell, size)
        stands = {
            "middle": abs(row - size / 2) + abs(column - size / 2) < reach + rng.random(),
            "ends": (row + column) % 2 and abs(row - size / 2 + 0.5) > 1 and rng.chance(0.8),
            "heap": size - row <= heights[column],
        }[shape]
        player = row < size / 2 if shape == "ends" else rng.chance(0.5)
        if stands and is_written:
            table.texts[cell] = "XO"[player]
        elif stands:
            table.pictures[cell] = discs[player]
    return table


def _minesweeper(rng: Rng, assets: Assets) -> Table:
    table = Table(rng.choice([6, 8, 8, 9, 9, 9, 10, 12, 16]), ruling=rng.choice(["bevel", None]))
    mines, flag = set(table.some(rng, rng.uniform(0.1, 0.2))), sprite(rng.choice(assets.others))
    opened, ground = set[int](), rng.surface()
    waiting = [cell for cell in table.some(rng, rng.uniform(0, 0.1)) if cell not in mines]
    while waiting:
        opened.add(cell := waiting.pop())
        table.tiles[cell] = ground
        if count := len(mines.intersection(_around(cell, table.size))):
            table.texts[cell] = str(count)
        else:
            waiting += sorted(set(_around(cell, table.size)) - opened)
    flagged = rng.random() * rng.chance(0.5)
    table.pictures = {cell: flag for cell in sorted(mines) if rng.chance(flagged)}
    return table


def _doubling(rng: Rng, assets: Assets) -> Table:
    table = Table(rng.pick({4: 6, 5: 1, 6: 0.5, 3: 0.5}), ruling="tiles")
    share, colours = rng.uniform(0.1, 1), [rng.colour((0.4, 0.9)) for _ in range(12)]
    for cell in table.some(rng, share):
        power = 1 + min(int(rng.expovariate(0.4 / share)), 10)
        table.texts[cell], table.tiles[cell] = str(2**power), colours[power]
    return table


def _words(rng: Rng, assets: Assets) -> Table:
    """A word search, or a guessing game with its first rows filled."""
    table, colours = Table(rng.randint(4, 12)), [rng.colour() for _ in range(3)]
    for cell in range(table.size * rng.choice([table.size, rng.randint(1, table.size)])):
        table.texts[cell] = rng.choice(ascii_uppercase + "EEAAIOST")
        if table.size < 7:
            table.tiles[cell] = rng.choice(colours)
    return table


def _crossword(rng: Rng, assets: Assets) -> Table:
    table = Table(rng.randint(5, 15), ruling="lines")
    for cell in table.some(rng, 0.1):
        table.tiles[cell] = table.tiles[table.size**2 - 1 - cell] = BLACK
    share = rng.random() * rng.chance(0.6)
    for cell in (cell for cell in table.cells if cell not in table.tiles):
        is_first = cell < table.size or not cell % table.size
        if is_first or {cell - 1, cell - table.size} & table.tiles.keys():
            table.corners[cell] = str(len(table.corners) + 1)
        if rng.chance(share):
            table.texts[cell] = rng.choice(ascii_uppercase)
    return table


def _colours(rng: Rng, assets: Assets) -> Table:
    """Flood games, falling blocks, palettes."""
    table = Table(rng.randint(4, 14))
    colours = [rng.colour((0.3, 0.8)) for _ in range(rng.pick({rng.randint(3, 7): 4, 60: 1}))]
    sticky = rng.choice([0, 0, 0.5])
    for cell in sorted(table.some(rng, rng.choice([1, 1, rng.uniform(0.2, 0.7)]))):
        neighbour = table.tiles.get(cell - rng.choice([1, table.size]))
        table.tiles[cell] = neighbour if neighbour and rng.chance(sticky) else rng.choice(colours)
    return table


def _spreadsheet(rng: Rng, assets: Assets) -> Table:
    table = Table(rng.randint(4, 14), ruling="lines", aspect=rng.uniform(1, 2.5))
    largest = rng.choice([9, 99, 9999])
    table.texts = {
        cell: str(rng.randint(0, largest)) for cell in table.some(rng, rng.spread(0.03, 1))
    }
    return table


def _counting(rng: Rng, assets: Assets) -> Table:
    """A calendar, a keypad or a list of levels."""
    table = Table(rng.choice([3, 3, 4, 5, 6, 7, 7]))
    skipped, first = (rng.randint(0, 6), 1) if table.size == 7 else (0, rng.pick({1: 4, 17: 1}))
    count = rng.randint(28, 31) if table.size == 7 else table.size**2
    table.texts = {skipped + k: str(first + k) for k in range(count)}
    return table


def _gallery(rng: Rng, assets: Assets) -> Table:
    """A picker of emoji, a home screen, a memory game."""
    table = Table(rng.randint(3, 9))
    cells = table.some(rng, rng.choice([1, 1, rng.random()]))
    table.pictures = {cell: sprite(rng.choice(assets.others + assets.food)) for cell in cells}
    return table


Game = Callable[[Rng, Assets], Table]
GAMES: dict[Game, float] = {
    _match_three: 3, _scattered_pieces: 1.5, _chess: 1.5, _two_players: 1.5, _minesweeper: 2,
    _doubling: 1.2, _words: 1, _crossword: 0.7, _colours: 1.5, _spreadsheet: 0.7, _counting: 1,
    _gallery: 0.8, **PUZZLES,
}  # fmt: skip


def labelled_screen(rng: Rng, assets: Assets, game: Game | None = None) -> tuple[Label, Screen]:
    game = game or rng.pick(GAMES)
    table = game(rng, assets)
    count = table.size**2
    absent = frozenset(range(len(table.cells), count))
    position = Position(table.size, (0,) * count, (0,) * count, absent=absent)
    scene = any_scene(rng, assets, position, labelled_pitch(rng, table.size))
    surface = replace(
        scene.surface,
        ruling=table.ruling or scene.surface.ruling,
        aspect=table.aspect or scene.surface.aspect**0.3,
        line=legible(scene.surface.line, scene.surface.paper, 20),
        box_gap=0,
        shaded_boxes=None,
        placeholder=None,
        quirks=False,
    )
    if table.pictures and rng.chance(0.5):
        surface = replace(surface, paper=mix(surface.paper, rng.colour(), 0.6))
    # Only a photo's margins are wide enough for clues on every side.
    layout = "photo" if table.margins else rng.pick(LAYOUTS)
    scene = replace(
        scene, surface=surface, layout=layout, blur=0.01, adjoined=False, board_painter=table
    )
    return Label("none", tags=("drawn", game.__name__.strip("_"))), paint(rng, assets, scene)
