"""A whole screen: a board on a page, perhaps inside a device or before a camera."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from gridglance.vision.image.grid import Grid, Pixels
from gridglance.vision.nets.digits import PICTURE
from tools.drawing.assets import Assets
from tools.drawing.camera import View, photograph
from tools.drawing.canvas import Box, Canvas
from tools.drawing.chrome import Chrome
from tools.drawing.clutter import KINDS, Clutter, lost_share
from tools.drawing.digits import Mark, paint_digits
from tools.drawing.handwriting import any_hand
from tools.drawing.lattice import Lattice
from tools.drawing.look import Surface, Type, any_surface, any_type
from tools.drawing.pictures import any_pieces, paint_pictures
from tools.drawing.position import Position
from tools.drawing.rng import BLACK, WHITE, Rng, legible, mix
from tools.drawing.surface import SurfacePainter

LAYOUTS = {"phone": 40, "crop": 16, "landscape": 12, "framed": 8, "desktop": 10, "photo": 16}
TIDY_MARGINS = (0.05, 0.3, 0.05, 0.42)  # of the board's width
DIGIT_WIDTH = 0.7  # of its height
PICTURE_SIDE = 0.66  # cells


@dataclass(frozen=True)
class Scene:
    """Everything that is chosen before painting; `replace` a field to pin it."""

    position: Position
    surface: Surface
    face: Type
    pieces: list[Pixels]
    """The picture for each symbol, or none on a board of digits."""
    layout: str
    pitch: float
    adjoined: bool
    """Whether a keypad, a tray or numbered margins lie in step with the cells."""
    blur: float
    """In a photo, as a share of the pitch."""
    dialog: bool = False
    boardless: bool = False
    tidy: bool = False
    """A plain game page, without the clutter that is there to mislead the reader."""
    board_painter: Callable[[Canvas, Rng, Scene, Lattice], list[Mark]] | None = None
    """Paints the surface and the symbols of a board that `paint_board` cannot."""
    clutter: tuple[str, ...] = ()
    """What lies on the board: any of clutter.KINDS, "animation" and "cut"."""


@dataclass(frozen=True, eq=False)
class Screen:
    image: Pixels
    lattice: Lattice
    """On the page, as is `covered`; `view` relates the page to the image."""
    marks: list[Mark]
    view: View
    covered: Box | None
    lost: tuple[float, ...] = ()
    """With clutter, the `lost_share` of each cell's symbol, or of where one would stand."""

    @property
    def grid(self) -> Grid:
        return Grid(self.view.to_image(self.lattice.quads()))


def any_scene(
    rng: Rng, assets: Assets, position: Position, pitch: float, pictures: str | None = None
) -> Scene:
    """`pictures` is "fruit", "any", or None for digits."""
    layout = rng.pick(LAYOUTS | {"photo": 4} if pictures else LAYOUTS)
    surface = any_surface(rng, assets, bool(pictures))
    printed = layout == "photo" and not pictures and rng.chance(0.7)
    if printed:
        surface = _newsprint(rng, surface)
    face = any_type(rng, assets, surface, position.size)
    if layout == "photo":
        # A camera washes out faint ink and lines, until nobody could read them.
        height = max(face.height, rng.uniform(0.36, 0.5))
        face = replace(face, height=height, least_contrast=face.least_contrast + 30)
        surface = replace(
            surface,
            line=legible(surface.line, surface.paper, 25),
            box_line=legible(surface.box_line, surface.paper, 50),
        )
    if printed:
        face = replace(face, notes=None, effect=None, twin_ink=None, entry_font=face.given_font)
    pieces = []
    if pictures:
        pieces = any_pieces(rng, assets, max(*position.cells, 1), pictures == "fruit")
    adjoined = not printed and rng.chance(0.35)
    blur = face.height * rng.uniform(0.02, 0.15 if printed else 0.08)
    return Scene(position, surface, face, pieces, layout, pitch, adjoined, blur)


def _newsprint(rng: Rng, surface: Surface) -> Surface:
    paper, ink = mix(WHITE, rng.colour(), rng.uniform(0, 0.15)), mix(BLACK, rng.colour(), 0.2)
    thick = rng.uniform(0.035, 0.1)
    return replace(
        surface,
        paper=paper,
        ruling="lines",
        line=mix(paper, ink, rng.uniform(0.3, 1)),
        box_line=ink,
        box_line_width=thick,
        border_width=thick * rng.uniform(0.6, 1.3),
        box_gap=0,
        shaded_boxes=mix(paper, ink, 0.12) if rng.chance(0.15) else None,
        given_shade=None,
        highlight=paper,
        selection="fill" if rng.chance(0.15) else None,
        texture=None,
        placeholder=None,
    )


def handwritten(rng: Rng, scene: Scene) -> Scene:
    """The same board of numbers, with its entries and notes written in pen or pencil."""
    pen = rng.pick({rng.colour((0.2, 0.5), (0.4, 1), (0.58, 0.75)): 3, rng.colour(): 1, BLACK: 3})
    height = min(max(scene.face.height, 0.4), 0.6)
    face = replace(
        scene.face,
        alphabet="numbers",
        hand=any_hand(rng),
        height=height,
        entry_ink=mix(pen, scene.surface.paper, rng.uniform(0, 0.4)),
        entry_scale=rng.uniform(0.45, 0.72) / height,
        notes=rng.pick({None: 3, "centre": 3, "corners": 1, "rows": 1}),
        note_height=rng.uniform(0.2, 0.42),
        note_ink=pen,
        quirks=False,
    )
    surface = replace(scene.surface, placeholder=None)
    return replace(scene, face=face, surface=surface, blur=scene.blur / 2)


def typed_out(rng: Rng, scene: Scene) -> Scene:
    """The same board with bars and dashes between its boxes: in a terminal, or a plain form."""
    terminal = rng.chance(0.6)
    surface = replace(
        scene.surface,
        ruling="none" if terminal else rng.choice(["outlines", "outlines", "lines"]),
        line=legible(scene.surface.line, scene.surface.paper, 30),
        box_line=legible(scene.surface.box_line, scene.surface.paper, 70),
        typed_dividers=True,
        box_gap=rng.pick({1: 2 * terminal, rng.uniform(0.4, 1.1): 1}),
        gap_aspect=rng.pick({1: 1, rng.uniform(0.3, 1): 1}),
        border_width=0,
        tile_radius=0,
        aspect=rng.uniform(0.85, 1.5) if terminal else 1,
        shaded_boxes=None,
        given_shade=None,
        placeholder=rng.choice("...-") if terminal else None,
        quirks=False,
    )
    face = replace(scene.face, notes=None, effect=None, offset=(0, 0))
    if terminal:
        face = replace(face, height=rng.uniform(0.5, 0.7), entry_scale=1, entry_shift=(0, 0))
    return replace(scene, surface=surface, face=face, adjoined=False)


def _page_margins(rng: Rng, layout: str, board: Box, pitch: float) -> list[float]:
    """Left, top, right and bottom."""
    side = rng.pick({0: 2, rng.uniform(0.05, 0.6): 6, rng.uniform(0.6, 2): 2}) * pitch
    if layout == "crop":
        reach = rng.pick({0.06: 4, 0.3: 3, 1.5: 3})
        return [rng.uniform(-0.06, reach) * pitch for _ in range(4)]
    if layout == "photo":
        return [board.width * rng.uniform(0.05, 0.6) for _ in range(4)]
    if layout == "landscape":
        spare, share = board.width * rng.uniform(0.5, 1.4), rng.uniform(0, 0.7)
        return [spare * share, side + pitch * rng.random(), spare * (1 - share), side]
    spare, share = board.width * rng.uniform(0.45, 1.3), rng.uniform(0.1, 0.55)
    return [side, spare * share, side, spare * (1 - share)]


def paint(rng: Rng, assets: Assets, scene: Scene) -> Screen:
    canvas, lattice, marks, covered = _paint_page(rng, assets, scene)
    lost = ()
    if scene.clutter and marks:
        framed = scene.layout in ("framed", "desktop")
        kinds = [kind for kind in scene.clutter if not (framed and kind == "cut")]
        lattice, lost = _paint_clutter(canvas, rng, assets, kinds, lattice, marks)
    if scene.layout in ("framed", "desktop"):
        canvas, x, y, scale = _surround(rng, assets, canvas, scene)
        lattice = lattice.placed(x, y, scale)
        covered = covered and Box(*(length * scale for length in covered)).moved(x, y)
    image, view = np.asarray(canvas.image), View.flat()
    if scene.layout == "photo":
        image, view = photograph(image, rng, lattice.box, scene.pitch, scene.blur)
    return Screen(image, lattice, marks, view, covered, lost)


def any_clutter(rng: Rng) -> tuple[str, ...]:
    kinds = KINDS | {"animation": 0.7, "cut": 1.5}
    return tuple(rng.pick(kinds) for _ in range(rng.pick({1: 5, 2: 3, 3: 1})))


def cluttered(rng: Rng, assets: Assets, screen: Screen, kinds: Sequence[str]) -> Screen:
    """Clutter on a finished screen, which must be no photo."""
    canvas = Canvas(*screen.image.shape[1::-1], BLACK)
    canvas.image.paste(Image.fromarray(screen.image))
    lattice, lost = _paint_clutter(canvas, rng, assets, kinds, screen.lattice, screen.marks)
    return replace(screen, image=np.asarray(canvas.image), lattice=lattice, lost=lost)


def _paint_clutter(
    canvas: Canvas,
    rng: Rng,
    assets: Assets,
    kinds: Sequence[str],
    lattice: Lattice,
    marks: list[Mark],
) -> tuple[Lattice, tuple[float, ...]]:
    cells = [lattice.cell(cell) for cell in range(len(marks))]
    empty = [cell for cell, mark in zip(cells, marks, strict=True) if not mark.text]
    clutter = Clutter(canvas, rng, assets, lattice.box)
    if "animation" in kinds:
        clutter.animate(rng.choice([cell for cell in cells if cell not in empty] or cells))
    clutter.scatter(cells, empty, [kind for kind in kinds if kind in KINDS])
    window = list(canvas.box.pixels())
    if "cut" in kinds:
        edge = rng.randrange(4)
        window[edge] = lattice.box.inset(lattice.height * rng.uniform(0.1, 0.8)).pixels()[edge]
        canvas.image = canvas.image.crop(window)
        canvas.box = Box(0, 0, *canvas.image.size)
    left, top, right, bottom = window
    lattice, cover = lattice.placed(-left, -top), clutter.cover[top:bottom, left:right]
    places = _symbol_places(lattice, marks)
    return lattice, tuple(lost_share(cover, place) for place in places)


def _symbol_places(lattice: Lattice, marks: list[Mark]) -> Iterator[Box]:
    written = sorted((mark for mark in marks if mark.height), key=lambda mark: mark.height)
    usual = written[len(written) // 2] if written else Mark(PICTURE)
    for cell, mark in enumerate(marks):
        text, centre, height, *_ = mark if mark.text else usual
        width = min(height * DIGIT_WIDTH * len(text), 0.9)
        size = (width, height) if height else (PICTURE_SIDE, PICTURE_SIDE)
        yield Box.around(lattice.cell(cell).at(*centre), *np.multiply(size, lattice.height))


def _paint_page(
    rng: Rng, assets: Assets, scene: Scene
) -> tuple[Canvas, Lattice, list[Mark], Box | None]:
    position, surface, pitch = scene.position, scene.surface, scene.pitch
    lattice = Lattice.lay_out(position, surface, pitch)
    left, top, right, bottom = _page_margins(rng, scene.layout, lattice.box, pitch)
    if surface.typed_dividers:
        left, top, right, bottom = (max(side, pitch * 0.7) for side in (left, top, right, bottom))
    if tidy := scene.tidy and scene.layout in ("phone", "framed"):
        left, top, right, bottom = (share * lattice.box.width for share in TIDY_MARGINS)
    lattice = lattice.placed(left, top)
    board = lattice.box
    alike = (
        tidy
        or surface.ruling == "none"
        or surface.typed_dividers
        or rng.chance(0.3 if scene.pieces else 0.55)
    )
    paper = (
        surface.paper
        if alike
        else rng.choice([rng.surface(), mix(surface.paper, surface.line, 0.3)])
    )
    canvas = Canvas(board.right + right, board.bottom + bottom, paper)
    page = canvas.box
    unit = (pitch * board.width / 9) ** 0.5
    chrome = Chrome(canvas, rng, assets, paper, unit, scene.face.given_font)
    if not tidy:
        chrome.backdrop(busy=bool(scene.pieces) and surface.ruling != "none")
    if scene.boardless:
        chrome.furnish(page)
        if rng.chance(0.25):
            canvas.fill(board, paper)
            chrome.calendar(board)
        return canvas, lattice, [], page

    if tidy:
        chrome.game_page(board, position.size, scene.pieces, surface.accent)
    else:
        _clutter(rng, chrome, scene, lattice)
    marks = (scene.board_painter or paint_board)(canvas, rng, scene, lattice)
    if not tidy and scene.face.height < 0.55 and rng.chance(0.07):
        chrome.handle(board)
    return canvas, lattice, marks, chrome.dialog(board) if scene.dialog else None


def paint_board(canvas: Canvas, rng: Rng, scene: Scene, lattice: Lattice) -> list[Mark]:
    backs = SurfacePainter(canvas, rng, scene.position, lattice, scene.surface).paint()
    if scene.pieces:
        return paint_pictures(canvas, rng, scene.position, lattice, scene.pieces)
    return paint_digits(canvas, rng, scene.position, lattice, scene.face, backs)


def _clutter(rng: Rng, chrome: Chrome, scene: Scene, lattice: Lattice) -> None:
    page, board, surface, pitch = chrome.canvas.box, lattice.box, scene.surface, scene.pitch
    taken = chrome.adjoin(lattice, scene.pieces, scene.face.height) if scene.adjoined else board
    taken = taken.inset(
        -pitch * (surface.border_width + surface.typed_dividers + rng.uniform(0.02, 0.4))
    )
    for area in (
        Box(0, 0, page.width, taken.y),
        Box(0, taken.bottom, page.width, page.height - taken.bottom),
        Box(0, taken.y, taken.x, taken.height),
        Box(taken.right, taken.y, page.width - taken.right, taken.height),
    ):
        chrome.furnish(area, print_only=scene.layout == "photo" and not scene.adjoined)


def _surround(
    rng: Rng, assets: Assets, page: Canvas, scene: Scene
) -> tuple[Canvas, int, int, float]:
    """Put a page in a device frame or a desktop window. Returns its origin and scale too."""
    scale = rng.uniform(0.6, 0.9)
    width, height = round(page.box.width * scale), round(page.box.height * scale)
    if scene.layout == "framed":
        size = width * rng.uniform(1.15, 1.6), height * rng.uniform(1.1, 1.45)
    else:
        tall = height * rng.uniform(1.05, 1.7)
        size = max(tall * rng.uniform(1.3, 1.9), width * 1.1), tall
    canvas = Canvas(*size, paper := rng.surface())
    chrome = Chrome(canvas, rng, assets, paper, scene.pitch, scene.face.entry_font)
    chrome.backdrop(busy=True)
    if rng.chance(0.6):
        chrome.furnish(
            Box(size[0] * rng.uniform(0, 0.7), 0, size[0] * rng.uniform(0.2, 0.6), size[1])
        )
    x, y = (
        round((size[0] - width) * rng.uniform(0.2, 0.8)),
        round((size[1] - height) * rng.random()),
    )
    bezel = scene.pitch * rng.uniform(0.05, 0.6)
    canvas.fill(
        Box(x, y, width, height).inset(-bezel), rng.choice([BLACK, rng.surface()]), bezel * 2
    )
    canvas.image.paste(page.image.resize((width, height), Image.Resampling.HAMMING), (x, y))
    return canvas, x, y, scale
