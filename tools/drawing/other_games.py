"""Grids that are no puzzle of ours: other games, other number puzzles, tables and menus."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from gridglance.solver import Label
from gridglance.solver.model.shapes import sides
from gridglance.vision.image.grid import Pixels
from gridglance.vision.nets.digits import PICTURE
from gridglance.vision.reading import Colour
from tools.drawing.assets import Assets, sprite
from tools.drawing.canvas import Box, Canvas
from tools.drawing.digits import Mark
from tools.drawing.lattice import Lattice
from tools.drawing.pictures import any_pieces, restyled
from tools.drawing.position import Position
from tools.drawing.rng import BLACK, WHITE, Rng, legible, mix, opposite
from tools.drawing.screen import Scene, Screen, any_scene, paint
from tools.drawing.shapes import flat_shapes
from tools.drawing.staging import LAYOUTS, labelled_pitch
from tools.drawing.surface import SurfacePainter
from tools.drawing.tokens import crown, dot, inked


@dataclass
class Table:
    """What each cell shows. It is the scene's board painter too."""

    size: int
    texts: dict[int, str] = field(default_factory=dict)
    pictures: dict[int, Pixels] = field(default_factory=dict)
    tiles: dict[int, Colour] = field(default_factory=dict)
    corners: dict[int, str] = field(default_factory=dict)
    """Small print, as a crossword's numbers."""
    margins: list[tuple[int, float, float, str]] = field(default_factory=list)
    """Text outside the grid: a cell, and the place in shares of it."""
    edges: list[tuple[int, int]] = field(default_factory=list)
    """Neighbours with a dot or a bar between them."""
    rows: int = 0
    """If fewer than its columns."""
    ruling: str | None = None
    aspect: float | None = None

    @property
    def cells(self) -> range:
        return range((self.rows or self.size) * self.size)

    def some(self, rng: Rng, share: float) -> list[int]:
        return rng.sample(self.cells, max(round(share * len(self.cells)), 2))

    def __call__(self, canvas: Canvas, rng: Rng, scene: Scene, lattice: Lattice) -> list[Mark]:
        backs = SurfacePainter(canvas, rng, scene.position, lattice, scene.surface).paint()
        face, unit = scene.face, lattice.height
        rim, scale = unit * rng.spread(0.01, 0.1), rng.uniform(0.6, 0.95)
        inks = (
            {text: rng.colour() for text in sorted(self.texts.values())} if rng.chance(0.3) else {}
        )

        def write(text: str, box: Box, x: float, y: float, height: float, back: Colour) -> None:
            ink = legible(inks.get(text, face.given_ink), back, 70)
            canvas.text(
                text, box.at(x, y), height * unit, face.given_font, ink, 1, 0.85 * box.width
            )

        for cell, colour in self.tiles.items():
            canvas.fill(lattice.cell(cell).inset(rim), colour, scene.surface.tile_radius * unit / 2)
            backs[cell] = colour
        for cell, text in self.texts.items():
            write(text, lattice.cell(cell), 0.5, 0.5, face.height, backs[cell])
        for cell, text in self.corners.items():
            write(text, lattice.cell(cell), 0.2, 0.18, 0.18, backs[cell])
        for cell, picture in self.pictures.items():
            canvas.picture(picture, lattice.cell(cell).centre, scale * lattice.cell(cell).side)
        for cell, x, y, text in self.margins:
            spot = Box.around(lattice.cell(cell).at(x, y), lattice.width, unit * 0.8)
            canvas.fill(spot, scene.surface.paper)
            write(text, spot, 0.5, 0.5, face.height * 0.9, scene.surface.paper)
        across, along = rng.choice([(0.22, 0.22), (0.09, 0.6), (0.14, 0.4)])
        for first, second in self.edges:
            is_beside = second == first + 1
            centre = lattice.cell(first).at(*((1, 0.5) if is_beside else (0.5, 1)))
            lengths = (across, along) if is_beside else (along, across)
            spot = Box.around(centre, *(length * unit for length in lengths))
            canvas.fill(spot, opposite(backs[first]), spot.side / 2)
        return [Mark(PICTURE if cell in self.pictures else "") for cell in range(self.size**2)]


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


def _latin(rng: Rng, size: int) -> list[int]:
    rows, columns, names = (rng.sample(range(size), size) for _ in range(3))
    return [names[(row + column) % size] + 1 for row in rows for column in columns]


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
        pairs = ((a, b) for a in table.cells for b in sides(size)[a] if a < b)
        table.edges = [(a, b) for a, b in pairs if abs(values[a] - values[b]) == 1]
        return table
    share, last = rng.uniform(0.35, 1.3), size * (size - 1)
    for k in range(size):
        spots = (k, 0.5, -0.5), (last + k, 0.5, 1.5), (k * size, -0.6, 0.5)
        for spot in (*spots, (k * size + size - 1, 1.6, 0.5)):
            if rng.chance(share):
                table.margins.append((*spot, str(rng.randint(1, size - 1))))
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
    _doubling: 1.2, _words: 1, _crossword: 0.7, _nonogram: 0.7, _number_clues: 3.5,
    _latin_square: 3, _colours: 1.5, _spreadsheet: 0.7, _counting: 1, _gallery: 0.8,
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
