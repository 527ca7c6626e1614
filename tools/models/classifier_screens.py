"""The drawn screens that the classifier and the puzzle prior are fitted on, and their grids."""

from __future__ import annotations

import io
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import cv2
import numpy as np
from PIL import Image

from gridglance.solver import FRUIT, Board, Markings, family_of, new_puzzle, solve
from gridglance.vision.classify import NO_BOARD, OTHER_GAME, OTHER_RULES
from gridglance.vision.image.grid import Floats, Grid, Pixels
from gridglance.vision.locate.placements import look_closely, outlines, overview
from gridglance.vision.reading import GridCandidate
from tools.draw_screens import JPEG_QUALITIES, SIZES, labelled_screen
from tools.drawing.assets import Assets
from tools.drawing.canvas import Box, Canvas
from tools.drawing.chrome import Chrome
from tools.drawing.families import binairo, fruit, sudoku
from tools.drawing.families.sudoku.labelled import contents_of, scene_of
from tools.drawing.labelled import game_scene
from tools.drawing.position import Position, game, samurai
from tools.drawing.rng import BLACK, Rng, mix
from tools.drawing.screen import Scene, Screen, any_clutter, cluttered, paint

CLUTTERED = 0.25  # of the screens
IN_PLACE = 0.45  # cells: how far a grid's corners may lie from the board's
Drawer = Callable[[Rng, Assets], Screen]


def _flawed(rng: Rng, position: Position, is_sudoku: bool) -> Position:
    """Real screens also show boards with no solution, or several, and finished ones."""
    flaw = rng.pick({None: 14, "slips": 3, "loose": 2, "finished": 1})
    if flaw == "loose":
        kept = rng.uniform(0.65, 0.95)
        cells = [
            v * (c not in position.entered) * rng.chance(kept) for c, v in enumerate(position.cells)
        ]
        return replace(position, cells=tuple(cells), entered=frozenset(), wrong=frozenset())
    if flaw is None:
        return position
    played, wrong = (1, 0) if flaw == "finished" else (rng.uniform(0.1, 0.9), rng.randint(1, 3))
    position = game(rng, position.size, played, wrong, is_sudoku)
    return replace(position, entered=frozenset(), wrong=frozenset())


def _plain_sudoku(rng: Rng, assets: Assets, sizes: dict[int, float], pictures: bool) -> Screen:
    scene = game_scene(rng, assets, rng.pick(sizes), pictures, sudoku=True)
    if not pictures or len(scene.pieces) == scene.position.size:  # A flaw may need any of them.
        scene = replace(scene, position=_flawed(rng, scene.position, True))
    return paint(rng, assets, scene)


def _starter(rng: Rng, assets: Assets) -> Screen:
    """Small boards for beginners often have no heavy lines, and a slip stands out on them."""
    size = rng.pick({4: 3, 6: 1})
    scene = game_scene(
        rng, assets, size, played=rng.uniform(0.1, 0.5), wrong=rng.randint(0, 1), sudoku=True
    )
    surface = scene.surface
    surface = replace(
        surface, box_line=surface.line, box_line_width=surface.line_width, box_gap=0, quirks=False
    )
    if rng.chance(0.5):
        surface = replace(
            surface, given_shade=mix(surface.paper, surface.line, 0.5), given_shape="cell"
        )
    return paint(rng, assets, replace(scene, surface=surface))


def _fruit(rng: Rng, assets: Assets, is_sparse: bool = False) -> Screen:
    scene: Scene = game_scene(rng, assets, 8)
    if rng.chance(0.7):
        scene = fruit.any_game(rng, assets, rng.chance(0.3), overhanging=rng.chance(0.4))
    if rng.chance(0.25):
        scene = replace(scene, pieces=fruit.flat_shapes(rng, 4))
    position = _fewest_fruit(rng) if is_sparse else _flawed(rng, scene.position, False)
    return paint(rng, assets, replace(scene, position=position))


def _fewest_fruit(rng: Rng) -> Position:
    """A fresh puzzle with hardly a given to spare, as the real game deals them."""
    board = new_puzzle(FRUIT, "hard", rng.getrandbits(32))
    givens = [cell for cell, symbol in enumerate(board.cells) if symbol]
    for cell in rng.sample(givens, rng.randint(0, len(givens))):
        if solve(fewer := board.with_symbol(cell, 0)).status == "solved":
            board = fewer
    return Position(FRUIT.size, board.cells, (0,) * len(board.cells))


def _marked(rng: Rng, assets: Assets, kinds: tuple[str, ...]) -> Screen:
    return sudoku.labelled_screen(rng, assets, rng.choice(kinds))[1]


def _thinned(rng: Rng, assets: Assets) -> Screen:
    """Hard killers have no givens, some cage only a few cells, and a board may be half typed in."""
    variants = rng.pick({("killer",): 3, (): 2})
    puzzle = new_puzzle("sudoku", "easy", rng.getrandbits(32), size=9, variants=variants)
    cages, kept = puzzle.rules.markings.cages, rng.uniform(0.3, 0.8)
    if cages and rng.chance(0.75):
        kept = 0
    elif cages:
        cages, kept = cages[:: rng.randint(2, 4)], 1
    rules = family_of(puzzle.rules).rules(9, Markings(cages=cages))
    board = Board(rules, tuple(given * rng.chance(kept) for given in puzzle.cells))
    return paint(rng, assets, scene_of(rng, assets, *contents_of(board)))


def _under_a_panel(rng: Rng, assets: Assets, draw: Drawer) -> Screen:
    """A banner or a popup that hides a row or more."""
    screen = draw(rng, assets)
    while not screen.view.is_flat:
        screen = draw(rng, assets)
    canvas, board = Canvas(*screen.image.shape[1::-1], BLACK), screen.lattice.box
    canvas.image.paste(Image.fromarray(screen.image))
    is_banner, colour = rng.chance(0.6), rng.surface()
    centre = board.at(0.5, rng.choice([0, 0, 1]) if is_banner else rng.uniform(0.4, 0.6))
    width = rng.uniform(1, 1.1) if is_banner else rng.uniform(0.5, 0.9)
    panel = Box.around(centre, board.width * width, board.height * rng.uniform(0.2, 0.5))
    canvas.fill(panel, colour, screen.lattice.height * rng.uniform(0, 0.4))
    if rng.chance(0.6):
        font = rng.choice(rng.choice(assets.families))
        Chrome(canvas, rng, assets, colour, board.width / 9, font).prose(
            panel.inset(panel.side / 4)
        )
    return replace(screen, image=np.asarray(canvas.image))


def _of_kind(rng: Rng, assets: Assets, kind: str) -> Screen:
    return labelled_screen(rng, assets, kind)[1]


def _samurai(rng: Rng, assets: Assets) -> Screen:
    scene = game_scene(rng, assets, 9)
    return paint(rng, assets, replace(scene, position=samurai(rng), pitch=rng.uniform(28, 45)))


def _no_board(rng: Rng, assets: Assets) -> Screen:
    """A menu, or a grid with nothing on it."""
    scene = game_scene(rng, assets, rng.choice([4, 4, 6, 9]), played=0, sudoku=True)
    if rng.chance(0.7):
        return paint(rng, assets, replace(scene, boardless=True))
    blank = replace(scene.position, cells=(0,) * len(scene.position.cells))
    return paint(rng, assets, replace(scene, position=blank, face=replace(scene.face, notes=None)))


def _binairo(rng: Rng, assets: Assets, styles: tuple[str, ...]) -> Screen:
    return binairo.labelled_screen(rng, assets, rng.choice(styles))[1]


_digits = partial(_plain_sudoku, pictures=False)
_MARKED = ("notes", "killer", "killer", "jigsaw", "diagonal")
# Name -> the class of its boards, its share of the screens, and what draws one.
KINDS: dict[str, tuple[str, float, Drawer]] = {
    "sudoku": ("sudoku/digits", 12, partial(_digits, sizes=SIZES)),
    "small sudoku": ("sudoku/digits", 3, partial(_digits, sizes={4: 1, 6: 1})),
    "starter": ("sudoku/digits", 4, _starter),
    "handwritten": ("sudoku/digits", 1.5, partial(_of_kind, kind="handwritten")),
    "typed": ("sudoku/digits", 1, partial(_of_kind, kind="typed")),
    "marked": ("sudoku/digits", 9, partial(_marked, kinds=_MARKED)),
    "thinned": ("sudoku/digits", 5, _thinned),
    "covered sudoku": (
        "sudoku/digits",
        4,
        partial(_under_a_panel, draw=partial(_digits, sizes={9: 4, 6: 1})),
    ),
    "pictures": (
        "sudoku/pictures",
        3,
        partial(_plain_sudoku, sizes={4: 4, 6: 3, 9: 1}, pictures=True),
    ),
    "fruit": ("fruit/pictures", 10, _fruit),
    "sparse fruit": ("fruit/pictures", 6, partial(_fruit, is_sparse=True)),
    "covered fruit": ("fruit/pictures", 3, partial(_under_a_panel, draw=_fruit)),
    "slide": ("slide/tiles", 5, partial(_of_kind, kind="slide")),
    "queens": ("queens/regions", 6, partial(_of_kind, kind="queens")),
    "tango": ("tango/pictures", 5, partial(_of_kind, kind="tango")),
    "binairo digits": ("tango/digits", 2, partial(_binairo, styles=("digits",))),
    "binairo": ("tango/colours", 4, partial(_binairo, styles=("discs", "tiles", "tiles"))),
    "kenken": ("kenken/cages", 5, partial(_of_kind, kind="kenken")),
    "futoshiki": ("futoshiki/boxes", 4, partial(_of_kind, kind="futoshiki")),
    "zip": ("zip/waypoints", 4, partial(_of_kind, kind="zip")),
    "other rules": (OTHER_RULES, 6, partial(_marked, kinds=("other-rules",))),
    "samurai": (OTHER_GAME, 0.3, _samurai),
    "other games": (OTHER_GAME, 34, partial(_of_kind, kind="other-games")),
    "no board": (NO_BOARD, 6, _no_board),
}


@dataclass(frozen=True, eq=False)
class Sample:
    """One screen as a file, and each grid that the finder offers on it with its true class."""

    file: bytes
    grids: list[tuple[GridCandidate, str]]

    @property
    def image(self) -> Pixels:
        return np.asarray(Image.open(io.BytesIO(self.file)))


def sample(rng: Rng, assets: Assets, kind: str) -> Sample:
    name, _, draw = KINDS[kind]
    screen = draw(rng, assets.blocky if rng.chance(0.04) else assets)
    if screen.marks and screen.view.is_flat and rng.chance(CLUTTERED):
        screen = cluttered(rng, assets, screen, any_clutter(rng))
    file = io.BytesIO()
    Image.fromarray(screen.image).save(file, "JPEG", quality=rng.pick(JPEG_QUALITIES) or 98)
    image = Sample(file.getvalue(), []).image
    grids = []
    for corners in islice(outlines(image, overview(image, rng.pick({288: 9, 160: 1}))), 2):
        for candidate in look_closely(image, corners).candidates[: rng.choice([1, 2, 3])]:
            grids.append((candidate, _class_at(candidate.grid, screen.grid, name)))
    return Sample(file.getvalue(), grids)


def _class_at(grid: Grid, truth: Grid, name: str) -> str:
    """A grid that slips off a puzzle is no board, but any part of another game is that game."""
    if name == OTHER_GAME:
        return name if _holds(truth.corners, grid.corners.mean(axis=0)) else NO_BOARD
    apart = np.abs(grid.corners - truth.corners).max() / min(truth.cell_size)
    return name if grid.size == truth.size and apart < IN_PLACE else NO_BOARD


def _holds(corners: Floats, point: Floats) -> bool:
    return cv2.pointPolygonTest(corners.astype(np.float32), point.tolist(), False) >= 0
