"""Fruit boards, picture Sudoku, and picture games that are neither."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tools.drawing.assets import bundled_assets, sprite
from tools.drawing.position import scattered
from tools.drawing.presets import CREAM, DARK, LAWN, WOOD
from tools.drawing.rng import Rng
from tools.drawing.screen import paint

TINTED = {"given_shade": (200, 176, 132), "given_shape": "inset"}
LOOKS = {
    "banana on cream": CREAM,
    "melon on green": LAWN,
    "wood": WOOD,
    "crates": WOOD | {"ruling": "crates"},
    "night tiles with a cursor": DARK | {"ruling": "tiles", "selection": "frame"},
    "shelves": WOOD | {"ruling": "shelves"},
    "plates": CREAM | {"ruling": "plates", "line": (120, 60, 40)},
    "tinted givens": CREAM | TINTED,
    "tray beside the board": CREAM | {"layout": "landscape", "adjoined": True},
    "photo": CREAM | {"layout": "photo"},
}


def repainted(game, **changes):
    scene = replace(game.scene, position=replace(game.position, **changes))
    return paint(Rng(0), bundled_assets(), scene).image


@pytest.mark.parametrize("look", LOOKS)
def test_groups_and_names_fruit(drawn, look):
    game = drawn(LOOKS[look], size=8)
    reading = game.read()
    assert reading.cells == game.position.cells
    assert reading.rules.name == "fruit"


def test_tinted_tiles_tell_givens_from_entries(drawn):
    game = drawn(CREAM | TINTED | {"ruling": "checker"}, size=8, played=0.4, wrong=1)
    reading = game.read()
    assert (reading.cells, reading.entered) == (game.position.cells, game.position.entered)


@pytest.mark.parametrize("copies", [0, 1])
def test_a_fruit_may_appear_once_or_never(drawn, copies):
    game = drawn(CREAM, size=8)
    bananas = [cell for cell, value in enumerate(game.position.cells) if value == 3]
    cells = tuple(v * (cell not in bananas[copies:]) for cell, v in enumerate(game.position.cells))
    reading = game.read(repainted(game, cells=cells))
    assert reading.cells == cells
    assert (3 in reading.look.sprites) == bool(copies)


@pytest.mark.parametrize("fading", [0.25, 0.35])
def test_an_odd_copy_is_not_surely_the_missing_fruit(drawn, fading):
    game = drawn(CREAM, seed="odd copy", size=8)
    cells = tuple(value * (value != 3) for value in game.position.cells)
    image, apple = repainted(game, cells=cells).copy(), cells.index(1)
    area = game.cell_area(apple)
    image[area] = image[area] * (1 - fading) + fading * np.array([255, 225, 60])
    reading = game.read(image)
    assert reading.cells[apple] == 1 or apple in reading.doubtful


def test_an_emblem_on_every_blank_tile_is_no_fruit(drawn):
    game = drawn(CREAM, size=8)
    star = np.zeros((90, 90, 4), np.uint8)
    star[30:60], star[:, 30:60] = (70, 110, 200, 255), (70, 110, 200, 255)
    game.scene = replace(game.scene, pieces=[*game.scene.pieces, star])
    image = repainted(game, cells=tuple(value or 5 for value in game.position.cells))
    assert game.read(image).cells == game.position.cells


def test_a_pointer_on_the_board_is_doubted_and_no_fruit(drawn):
    game = drawn(CREAM, size=8)
    image, cell = game.image.copy(), game.position.cells.index(0)
    arrow = np.array([[15, 8], [15, 62], [32, 48], [58, 48]])
    cv2.fillPoly(image[game.cell_area(cell)], [arrow], (20, 20, 60))
    reading = game.read(image)
    assert (reading.cells, reading.doubtful) == (game.position.cells, {cell})


def test_a_pointer_is_no_symbol_of_a_picture_sudoku(drawn):
    game = drawn(CREAM, size=4, pictures=True)
    cells = (1, 2, 0, 0, 3, 4, 0, 2, 0, 1, 4, 0, 0, 0, 0, 3)
    image = repainted(game, cells=cells).copy()
    area = image[game.cell_area(2)]
    arrow = np.array([[20, 10], [20, 88], [45, 68], [82, 68]]) * len(area) // 100
    cv2.fillPoly(area, [arrow], (200, 30, 60))
    reading = game.read(image)
    assert (reading.cells, reading.doubtful, reading.refusal) == (cells, {2}, None)


def test_odd_colours_still_group_rightly(drawn):
    game = drawn(LAWN, size=8)
    reading = game.read(255 - game.image)
    assert len(set(zip(reading.cells, game.position.cells, strict=True))) == 5
    assert len(set(reading.cells)) == 5


def test_a_cut_out_holds_the_fruit_and_no_tile(drawn):
    game = drawn(CREAM | {"paper": (40, 120, 255)}, size=8)
    for cut_out in game.read().look.sprites.values():
        solid = cut_out[cut_out[..., 3] > 128][:, :3]
        assert 0.08 < len(solid) / cut_out[..., 3].size < 0.75
        assert (np.linalg.norm(solid - (40, 120, 255.0), axis=1) < 30).mean() < 0.02


def test_reads_picture_sudoku(drawn):
    game = drawn(DARK | {"ruling": "tiles"}, size=4, pictures=True)
    reading = game.read()
    assert reading.rules.name == "sudoku"
    assert len(set(zip(reading.cells, game.position.cells, strict=True))) == len(set(reading.cells))
    assert len(set(reading.cells)) == len(set(game.position.cells))


@pytest.mark.parametrize(
    ("size", "kinds"), [(8, 4), (7, 4), (6, 2)], ids=["match-3", "7x7", "tango"]
)
def test_other_picture_games_are_read_but_unsupported(drawn, size, kinds):
    game, rng = drawn(CREAM, size=8), Rng(size)
    cells = tuple(rng.randint(1, kinds) for _ in range(size * size))
    position = replace(scattered(rng, size, kinds, None), cells=cells)
    pieces = [sprite(path) for path in bundled_assets().fruit_sets[0]]
    scene = replace(game.scene, position=position, pieces=pieces)
    reading = game.read(paint(rng, bundled_assets(), scene).image)
    assert reading.refusal.status == "unsupported"
    assert len(set(zip(reading.cells, cells, strict=True))) == len(set(reading.cells)) == kinds
