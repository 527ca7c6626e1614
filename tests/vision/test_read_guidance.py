"""Several boards, long images, and the help that a player can give."""

import numpy as np
import pytest
from PIL import Image

from gridglance.vision import read
from gridglance.vision.nets.pictures import widened
from gridglance.vision.options import ReadOptions
from tools.drawing.presets import CREAM, DARK, LIGHT


def side_by_side(*games, gap):
    """The boards alone, on one white page."""
    page = np.full((760, 1400, 3), 255, np.uint8)
    x = 30
    for game in games:
        left, top, right, bottom = game.screen.lattice.box.inset(-4).pixels()
        page[40 : 40 + bottom - top, x : x + right - left] = game.image[top:bottom, left:right]
        x += right - left + gap
    return page


@pytest.mark.parametrize("gap", [30, 150])
def test_the_largest_of_several_boards_is_read(drawn, gap):
    small, large = drawn(LIGHT, seed="small", board_pixels=480), drawn(LIGHT, seed="large")
    reading = large.read(side_by_side(small, large, gap=gap))
    assert reading.cells == large.position.cells
    boards = read.find_board(side_by_side(small, large, gap=gap), ReadOptions()).boards
    assert [b.reading.cells for b in boards] == [small.position.cells, large.position.cells]


def test_a_crop_picks_a_board_and_keeps_whole_image_corners(drawn):
    small, large = drawn(LIGHT, seed="small", board_pixels=480), drawn(LIGHT, seed="large")
    reading = small.read(side_by_side(large, small, gap=100), crop=(760, 10, 600, 600))
    assert reading.cells == small.position.cells
    assert reading.grid.corners[0] == pytest.approx((802, 44), abs=5)


def test_finds_a_board_far_down_a_scrolling_screenshot(drawn):
    game = drawn(DARK)
    image = np.pad(game.image, ((15000, 4000), (0, 0), (0, 0)), mode="edge")
    assert game.read(image).cells == game.position.cells


def test_finds_a_tiny_board_on_a_wide_desktop(drawn):
    game = drawn(LIGHT, board_pixels=240)
    image = np.pad(game.image, ((500, 500), (2400, 800), (0, 0)), constant_values=90)
    assert game.read(image).cells == game.position.cells


@pytest.mark.parametrize(("puzzle", "size"), [("fruit", 8), ("sudoku", 9)])
def test_rough_corners_are_enough(drawn, puzzle, size):
    game = drawn(CREAM, size=size)
    corners = game.screen.grid.corners + np.array([[18, -12], [15, 20], [-20, 10], [-9, -17]])
    reading = game.read(corners=corners.tolist(), puzzle=puzzle, size=size)
    assert reading.cells == game.position.cells


@pytest.mark.parametrize(("puzzle", "size"), [("fruit", 8), ("sudoku", 6)])
def test_corners_give_a_board_to_correct_on_any_picture(drawn, puzzle, size):
    noise = np.random.default_rng(0).integers(256, size=(200, 300, 3), dtype=np.uint8)
    corners = [(10, 10), (250, 20), (280, 190), (5, 170)]
    reading = drawn(LIGHT).read(noise, corners=corners, puzzle=puzzle, size=size)
    assert (reading.board.rules.name, reading.board.rules.size) == (puzzle, size)


def test_debug_writes_a_picture_of_each_stage(drawn, tmp_path):
    drawn(LIGHT).read(debug_dir=tmp_path)
    stages = sorted(tmp_path.iterdir())
    assert [path.stem for path in stages] == ["1-search", "2-lattice", "3-grid", "4-cells"]
    assert all(np.asarray(Image.open(path)).std() > 10 for path in stages)


def test_a_grid_too_small_to_hold_symbols_is_no_board(drawn, monkeypatch):
    """The rough outline of such a grid may be large enough, so the fitted one is what counts."""
    game = drawn(LIGHT, size=4)
    monkeypatch.setattr(read, "SMALLEST_BOARD", 1.02 * game.screen.grid.area**0.5)
    monkeypatch.setattr(read, "outlines", lambda *_: [widened(game.screen.grid.corners, 0.05)])
    assert game.read() is None
