"""Fruit on a screen in use: scribbles, cursors, banners, overhang, and the player's corrections."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.options import Corrections
from gridglance.vision.read import read_cells
from gridglance.vision.reading import GridCandidate
from tools.drawing.assets import bundled_assets
from tools.drawing.canvas import Box, Canvas
from tools.drawing.families.fruit import Stall
from tools.drawing.pictures import Stance, hue_turned
from tools.drawing.presets import CREAM, LIGHT, WOOD, preset_scene
from tools.drawing.rng import BLACK, Rng
from tools.drawing.screen import paint
from tools.drawing.shapes import flat_shapes

APPLE, GRAPE, BANANA, MELON = 1, 2, 3, 4
PUZZLE = preset_scene(Rng("untidy"), bundled_assets(), CREAM, size=8, board_pixels=480)


class Game:
    """A drawn screen to paint on, read at its true place."""

    def __init__(self, scene=PUZZLE, without=(), **changes):
        cells = tuple(v * (cell not in without) for cell, v in enumerate(scene.position.cells))
        self.scene = replace(scene, position=replace(scene.position, cells=cells), **changes)
        self.screen, self.cells = paint(Rng(0), bundled_assets(), self.scene), cells
        self.canvas = Canvas(*self.screen.image.shape[1::-1], BLACK)
        self.canvas.image = Image.fromarray(self.screen.image)
        self.box = self.screen.lattice.cell

    def showing(self, symbol):
        return [cell for cell, value in enumerate(self.cells) if value == symbol]

    def read(self, told=None, image=None, covered=None, **more):
        grid = self.screen.grid
        candidate = replace(GridCandidate.between(grid.corners, grid.size), covered=covered)
        cells = Measurements(np.asarray(self.canvas.image) if image is None else image, candidate)
        return read_cells(cells, Corrections(told or {}, **more))


def copies(symbol):
    return [cell for cell, value in enumerate(PUZZLE.position.cells) if value == symbol]


def test_memos_are_ignored():
    game = Game()
    for box in map(game.box, game.showing(0)[::4]):
        for x in (0.2, 0.8):
            game.canvas.line(box.at(x, 0.2), box.at(1 - x, 0.8), (220, 30, 30), 4)
    for box in map(game.box, game.showing(0)[1::8]):
        game.canvas.fill(box.inset(12), (30, 60, 220), box.side, stroke=3)
    reading = game.read()
    assert (reading.cells, reading.hidden, reading.is_proved) == (game.cells, frozenset(), True)


def test_a_fruit_keeps_its_kind_under_a_pen_stroke_and_is_not_cut_out_there():
    game = Game()
    for cell in game.showing(APPLE)[1:]:
        box = game.box(cell)
        game.canvas.line(box.at(0, 0.2), box.at(1, 0.8), (0, 60, 255), 5)
    reading = game.read()
    assert reading.cells == game.cells
    red, _, blue, alpha = reading.look.sprites[APPLE].reshape(-1, 4).T.astype(int)
    assert not ((alpha > 128) & (blue > red + 100)).any()


def test_a_banner_makes_its_cells_unknown_and_no_fruit():
    game = Game()
    board = game.screen.lattice.box
    banner = Box(board.x - 8, board.y - 30, board.width + 16, 30 + game.box(0).height)
    game.canvas.fill(banner, (48, 48, 52), 14)
    reading = game.read()
    assert reading.hidden == frozenset(range(8))
    assert reading.cells == (0,) * 8 + game.cells[8:]


@pytest.mark.parametrize(("fruit", "hue"), [(BANANA, 0.06), (MELON, 0.12)])
def test_a_banners_icon_is_not_the_fruit_that_it_resembles(fruit, hue):
    game, cell = Game(), 17
    board, row = game.screen.lattice.box, game.box(cell)
    game.canvas.fill(Box(board.x - 8, row.y, board.width + 16, row.height), (48, 48, 52), 14)
    icon = hue_turned(game.scene.pieces[fruit - 1][:, ::-1].copy(), hue)
    game.canvas.picture(icon, row.centre, 44)
    assert cell in game.read(covered=np.outer(np.arange(8) == 2, np.ones(8)) * 0.9).hidden


def test_cells_cut_off_by_the_edge_of_the_image_are_unknown():
    game = Game()
    reading = game.read(image=game.screen.image[: round(game.box(63).at(0, 0.2)[1])])
    assert reading.hidden == frozenset(range(56, 64))


@pytest.mark.parametrize("stance", [Stance(1.3, lift=0.2), Stance(1.2)], ids=["tall", "wide"])
def test_overhang_belongs_to_its_fruit(stance):
    scene = preset_scene(Rng("untidy"), bundled_assets(), WOOD, size=8, board_pixels=480)
    game = Game(scene, board_painter=Stall(stance, ornate=True, seed=3))
    reading = game.read()
    assert (reading.cells, reading.is_proved) == (game.cells, True)
    apple = reading.look.sprites[APPLE][..., 3] > 128
    cell = len(apple) / (1 + 2 * reading.look.margin)
    assert apple.any(axis=1).sum() / cell == pytest.approx(stance.scale, abs=0.15)


def test_a_cut_out_keeps_parts_as_pale_as_the_tile():
    game = Game()
    banana = game.scene.pieces[BANANA - 1]
    artwork = game.read().look
    cut_out = artwork.sprites[BANANA][..., 3] > 128
    width = max(cut_out.any(axis=axis).sum() for axis in (0, 1))
    whole = (banana[..., 3] > 128).sum() / max(banana.shape) ** 2
    assert cut_out.sum() / width**2 > 0.8 * whole


def stray(game, cell):
    (disc,) = flat_shapes(Rng(5), 1)
    game.canvas.picture(
        np.dstack([disc[..., :3] * 0 + np.uint8([30, 90, 230]), disc[..., 3]]),
        game.box(cell).centre,
        42,
    )


def test_a_stray_picture_never_makes_two_fruits_one():
    pieces = list(PUZZLE.pieces)
    pieces[APPLE - 1] = hue_turned(pieces[APPLE - 1], 0.25)
    game = Game(pieces=pieces)
    stray(game, cell := game.showing(0)[5])
    reading = game.read()
    assert len(set(zip(reading.cells, game.cells, strict=True))) == len(set(reading.cells)) == 5
    assert reading.hidden == {cell}


def test_a_stray_picture_is_not_the_missing_fruit():
    game = Game(without=copies(MELON))
    stray(game, cell := game.showing(0)[5])
    reading = game.read()
    assert cell in reading.hidden
    assert MELON not in reading.look.sprites


@pytest.mark.parametrize("has_tray", [True, False])
def test_the_tray_vouches_for_a_lone_fruit_of_an_odd_colour(has_tray):
    pieces = [*PUZZLE.pieces[:3], hue_turned(PUZZLE.pieces[3], 0.35)]
    lone, *others = copies(MELON)
    game = Game(without=others, pieces=pieces)
    if not has_tray:
        bottom = game.screen.lattice.box.bottom + 10
        game.canvas.fill(Box(0, bottom, *game.canvas.image.size), CREAM["paper"])
    assert (lone in game.read().hidden) != has_tray


def test_the_games_own_stamps_are_no_fifth_fruit():
    game = Game()
    for cell in game.showing(0)[::8]:
        stray(game, cell)
    reading = game.read()
    assert (reading.cells, reading.is_proved) == (game.cells, True)


def test_flat_shapes_that_fill_their_cells_are_pictures():
    scene = preset_scene(Rng(2), bundled_assets(), LIGHT, 4, pictures=True, board_pixels=320)
    stall = Stall(Stance(0.88), ornate=False, seed=0)
    game = Game(scene, pieces=flat_shapes(Rng(3), 4), board_painter=stall)
    reading = game.read()
    assert len(set(zip(reading.cells, game.cells, strict=True))) == len(set(game.cells))
    assert len(set(reading.cells)) == len(set(game.cells))


@pytest.mark.parametrize(
    "told",
    [
        {copies(APPLE)[0]: MELON},
        {copies(APPLE)[0]: MELON, copies(MELON)[0]: APPLE},
        {copies(APPLE)[0]: GRAPE, copies(GRAPE)[0]: GRAPE, copies(APPLE)[1]: MELON},
    ],
    ids=["one name", "both names", "second thoughts"],
)
def test_naming_a_clear_picture_names_every_copy_and_its_cut_out(told):
    game = Game()
    reading = game.read(told)
    assert reading.cells == tuple({APPLE: MELON, MELON: APPLE}.get(v, v) for v in game.cells)
    melon = reading.look.sprites[MELON]
    red, green, _ = melon[melon[..., 3] > 128, :3].mean(axis=0)
    assert red > 1.5 * green


def test_a_correction_can_be_about_its_own_cell_alone():
    game, cell = Game(), copies(APPLE)[0]
    expected = tuple(GRAPE if other == cell else v for other, v in enumerate(game.cells))
    assert game.read({cell: GRAPE}, alone=frozenset({cell})).cells == expected


def test_a_covered_cell_gives_no_cut_out_whatever_it_is_said_to_hold():
    lone, *others = copies(BANANA)
    game = Game(without=others)
    game.canvas.fill(game.box(lone).inset(-25), (48, 48, 52), 12)
    reading = game.read({lone: BANANA})
    assert reading.cells[lone] == BANANA
    assert BANANA not in reading.look.sprites


def test_a_fruit_that_is_given_once_counts_though_no_fruit_has_its_usual_colour():
    lone, *others = copies(MELON)
    game = Game(without=others, pieces=[hue_turned(piece, 0.45) for piece in PUZZLE.pieces])
    game.canvas.fill(
        Box(0, game.screen.lattice.box.bottom + 10, *game.canvas.image.size), CREAM["paper"]
    )
    names = game.read().evidence.symbols.likeliest
    assert names[lone] and names.count(names[lone]) == 1
