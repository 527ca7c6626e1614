import io
from dataclasses import replace
from itertools import groupby, pairwise

import cv2
import numpy as np
import pytest
from PIL import Image

from gridglance.overlay import clean_picture
from gridglance.solver import FRUIT, Board, new_puzzle, solve, sudoku_rules
from gridglance.vision.draw import Caption, Overlay, draw_overlay
from gridglance.vision.draw.typeface import STROKES, font
from gridglance.vision.families.drawings import stock_look
from gridglance.vision.image.encode import encode
from gridglance.vision.image.grid import UNIT_SQUARE, Grid
from gridglance.vision.reading import Lettering, Reading
from tests.vision.pixels import changed, cut

PITCH = 100
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
WARNING = Caption("The board has several solutions, so a symbol may have been missed.", "warning")


def screen(paper=WHITE, inks=(BLACK,), margins=(40, 200), height=0.5):
    """An empty, ruled 4x4 board, and its reading."""
    left, top = margins
    image = np.full((400 + 2 * top, 400 + 2 * left, 3), 150, np.uint8)
    board = image[top : top + 400, left : left + 400]
    board[:] = paper
    board[::PITCH] = board[:, ::PITCH] = (120, 120, 120)
    look = Lettering(tuple("1234"), height, (0.5, 0.5), 0.12, dict(enumerate(inks)))
    grid = Grid.from_corners(400 * UNIT_SQUARE + margins, 4)
    return image, Reading(grid, (0,) * 16, look, sudoku_rules(4))


def ink_of(patch, paper):
    pixels = patch[10:-10, 10:-10].reshape(-1, 3).astype(int)
    return pixels[np.abs(pixels - paper).sum(axis=1).argmax()]


def stroke_of(patch):
    """The colour in the stem of a 1, and the one just to its right."""
    row = patch[60, 30:70].astype(int)
    runs = [list(run) for _, run in groupby(map(tuple, row))]
    *_, (ink, beside) = (
        pair
        for pair in pairwise(np.array(run[0]) for run in runs if len(run) > 2)
        if np.ptp(pair[0]) > 60 and (pair[0] != row[0]).any()
    )
    return ink, beside


def contrast(first, second):
    dark, light = sorted((np.array(c) / 255) ** 2.2 @ (0.21, 0.72, 0.07) for c in (first, second))
    return (light + 0.05) / (dark + 0.05)


def test_symbols_and_marks_change_nothing_outside_the_board():
    image, reading = screen()
    untouched = image.copy()
    marks = {0: "doubtful", 3: "corrected", 12: "wrong", 15: "target"}
    overlay = Overlay(dict.fromkeys(range(16), 2), marks, frozenset(range(4)))
    drawn = draw_overlay(image, reading, overlay)
    assert (image == untouched).all()
    assert changed(image, drawn)[200:600, 40:440].sum() == changed(image, drawn).sum() > 0


@pytest.mark.parametrize("height", [0.35, 0.65])
def test_a_digit_is_smooth_centred_and_sized_like_the_boards_own(height):
    image, reading = screen(height=height)
    patch = cut(draw_overlay(image, reading, Overlay({5: 3})), reading, 5)
    rows, columns = np.nonzero(changed(cut(image, reading, 5), patch, by=100))
    assert np.ptp(rows) + 1 == pytest.approx(height * PITCH, abs=2.5)
    assert (rows.min() + rows.max() + 1) / 2 == pytest.approx(PITCH / 2, abs=1)
    assert (columns.min() + columns.max() + 1) / 2 == pytest.approx(PITCH / 2, abs=1)
    assert len(np.unique(patch[..., 0])) > 20


@pytest.mark.parametrize(
    ("paper", "inks"),
    [
        (WHITE, [BLACK]),
        (WHITE, [BLACK, (30, 90, 220)]),
        ((18, 18, 22), [WHITE, (120, 180, 255)]),
        ((30, 80, 170), [WHITE]),
        ((190, 150, 100), [(50, 30, 10)]),
        ((125, 125, 125), [WHITE]),
    ],
)
def test_the_ink_shows_on_the_paper_and_differs_from_the_boards_own(paper, inks):
    image, reading = screen(paper, inks)
    ink, beside = stroke_of(cut(draw_overlay(image, reading, Overlay({5: 1})), reading, 5))
    assert contrast(ink, beside) >= 4.4
    assert all(np.abs(ink - other).max() > 80 for other in inks)


@pytest.mark.parametrize(
    "papers",
    [
        [WHITE, (215, 215, 215), (160, 160, 160), (115, 115, 115)],
        [(185, 240, 200), (90, 255, 150), (10, 150, 90), (255, 190, 70)],
    ],
)
def test_on_cells_of_many_shades_the_answer_has_one_hue_and_shows_on_each(papers):
    image, reading = screen(inks=[BLACK, (0, 0, 255)])
    for cell in range(16):
        cut(image, reading, cell)[1:, 1:] = papers[cell % 4]
    drawn = draw_overlay(image, reading, Overlay(dict.fromkeys(range(16), 1)))
    strokes = [stroke_of(cut(drawn, reading, cell)) for cell in range(4)]
    assert min(contrast(ink, beside) for ink, beside in strokes) >= 4.4
    hues = [cv2.cvtColor(np.uint8([[ink]]), cv2.COLOR_RGB2HSV)[0, 0] for ink, _ in strokes]
    assert np.ptp([hue for hue, _, _ in hues]) < 15
    assert min(saturation for _, saturation, _ in hues) > 80, "none could pass for a given"


def test_a_dark_cell_on_a_light_board_gets_a_light_ink():
    image, reading = screen()
    cut(image, reading, 5)[:] = (20, 30, 70)
    drawn = draw_overlay(image, reading, Overlay(dict.fromkeys(range(16), 4)))
    assert contrast(ink_of(cut(drawn, reading, 5), (20, 30, 70)), (20, 30, 70)) >= 3


def test_the_dim_corner_of_a_photo_keeps_the_ink_of_the_rest():
    image, reading = screen((150, 155, 145))
    cut(image, reading, 15)[:] = (112, 118, 108)
    drawn = draw_overlay(image, reading, Overlay(dict.fromkeys(range(16), 1)))
    corner, usual = (stroke_of(cut(drawn, reading, cell))[0] for cell in (15, 0))
    assert (corner == usual).all()


@pytest.mark.parametrize("paper", [WHITE, (20, 24, 30)])
@pytest.mark.parametrize("decoration", ["none", "frame", "rounded"])
def test_notes_are_covered_while_the_tile_stays(paper, decoration):
    image, reading = screen(paper)
    patch = cut(image, reading, 5)
    if decoration == "frame":
        cv2.rectangle(patch, (4, 4), (95, 95), (255, 170, 0), 3)
    if decoration == "rounded":
        rows, columns = np.ogrid[-49.5:50, -49.5:50]
        patch[np.hypot(rows, columns) > 58] = (90, 60, 30)
    expected = draw_overlay(image, reading, Overlay({5: 1}))
    for note in range(9):
        at = (16 + 27 * (note % 3), 32 + 25 * (note // 3))
        cv2.putText(patch, str(note + 1), at, cv2.FONT_HERSHEY_SIMPLEX, 0.6, (128, 110, 140), 1)
    assert changed(image, screen(paper)[0]).sum() > 200
    drawn = draw_overlay(image, reading, Overlay({5: 1}))
    assert not changed(expected, drawn, by=14).any()
    assert (cut(drawn, reading, 5)[:8] == patch[:8]).all()


def test_a_highlighted_note_in_the_very_corner_is_covered():
    image, reading = screen()
    cut(image, reading, 5)[1:30, 1:30] = (90, 160, 240)
    assert (cut(draw_overlay(image, reading, Overlay({5: 0})), reading, 5)[3:, 3:] == 255).all()


@pytest.mark.parametrize("puzzle", ["sudoku", "fruit"])
def test_no_trace_of_a_wrong_entry_is_left(puzzle):
    board = new_puzzle(puzzle, "easy", 1)
    cell = board.cells.index(0)
    overlay = Overlay({cell: 1}, {cell: "corrected"})
    over_wrong = draw_overlay(*clean_picture(board.with_symbol(cell, 2, entered=True)), overlay)
    over_another = draw_overlay(*clean_picture(board.with_symbol(cell, 4, entered=True)), overlay)
    assert not changed(over_wrong, over_another, by=14).any()


def test_marks_differ_and_keep_off_the_symbol():
    image, reading = screen()
    marks = ["added", "corrected", "wrong", "suspect", "doubtful", "target", "evidence"]
    marks += ["lost", "pattern", "example", "take back"]
    drawn = [cut(draw_overlay(image, reading, Overlay(marks={5: m})), reading, 5) for m in marks]
    assert len({patch.tobytes() for patch in [*drawn, cut(image, reading, 5)]}) == len(marks) + 1
    assert all(patch[28:72, 28:72].min() > 200 for patch in drawn)


def test_fruit_is_drawn_with_the_screens_own_picture_or_else_a_built_in_one():
    image, _ = screen()
    sprite = np.zeros((64, 64, 4), np.uint8)
    sprite[16:48, 16:48] = (1, 200, 201, 255)
    grid = Grid.from_corners(400 * UNIT_SQUARE + (40, 200), 8)
    reading = Reading(
        grid, (3,) + (0,) * 63, replace(stock_look(FRUIT), sprites={1: sprite}), FRUIT
    )
    drawn = draw_overlay(image, reading, Overlay({9: 1, 11: 2}))
    own, grape = cut(drawn, reading, 9), cut(drawn, reading, 11).astype(int)
    assert own[25, 25].tolist() == [1, 200, 201]
    assert (own[38:, 38:, 0] < 100).any(), "a frame tells it from a given"
    red, green, blue = grape[20:30, 20:30].mean(axis=(0, 1))
    assert blue > red > green


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_turned_board_gets_turned_symbols_and_caption(quarters):
    image, reading = screen(margins=(200, 200))
    overlay = Overlay({1: 2, 14: 4}, {1: "doubtful"}, caption=WARNING)
    lying = replace(reading, grid=reading.grid.turned(quarters))
    drawn = draw_overlay(np.ascontiguousarray(np.rot90(image, -quarters)), lying, overlay)
    assert not changed(np.rot90(drawn, quarters), draw_overlay(image, reading, overlay), 8).any()


def test_a_photo_is_drawn_on_in_perspective():
    image, reading = screen()
    corners = np.float32([[90, 220], [420, 260], [460, 640], [20, 560]])
    tilt = cv2.getPerspectiveTransform(reading.grid.corners, corners)
    overlay = Overlay({cell: cell % 4 + 1 for cell in range(16)})
    photo = cv2.warpPerspective(image, tilt, (480, 800))
    drawn = draw_overlay(photo, replace(reading, grid=Grid.from_corners(corners, 4)), overlay)
    expected = cv2.warpPerspective(draw_overlay(image, reading, overlay), tilt, (480, 800))
    ours, theirs = changed(photo, drawn, 120), changed(photo, expected, 120)
    assert (ours & theirs).sum() > 0.75 * (ours | theirs).sum()


def test_a_board_that_runs_off_the_image_is_drawn_as_far_as_it_shows():
    image, reading = screen()
    reading = replace(reading, grid=Grid.from_corners(900 * UNIT_SQUARE - 260, 4))
    drawn = draw_overlay(image, reading, Overlay(dict.fromkeys(range(16), 1), caption=WARNING))
    assert drawn.shape == image.shape
    assert changed(image, drawn).any()


@pytest.mark.parametrize("margins", [(0, 120), (260, 0), (30, 70)])
def test_the_caption_lies_off_the_board(margins):
    image, reading = screen(margins=margins)
    difference = changed(image, draw_overlay(image, reading, Overlay(caption=WARNING)))
    left, top = margins
    assert difference.sum() > 5000
    assert not difference[top : top + 400, left : left + 400].any()


def test_on_a_tight_crop_the_board_shrinks_to_make_room_for_the_caption():
    image, reading = screen(margins=(0, 0))
    image[-20:, :20] = image[-20:, -20:] = (255, 0, 255)
    drawn = draw_overlay(image, reading, Overlay(caption=WARNING))
    bottom_corners = np.nonzero((drawn == (255, 0, 255)).all(axis=2))[0]
    card = np.nonzero((drawn < 40).all(axis=2))[0]
    assert drawn.shape == image.shape
    assert len(bottom_corners) > 400
    assert card.min() > bottom_corners.max()


def test_a_long_caption_is_whole_on_a_tight_crop_and_under_a_typed_board():
    essay = Caption("Given the fruit around them, they fit in only three ways. " * 10, "hint")
    for image, reading in screen(margins=(0, 0)), clean_picture(new_puzzle(seed=1), essay):
        drawn = draw_overlay(image, reading, Overlay(caption=essay))
        assert changed(image, drawn).any()
        assert drawn[-2].min() > 100, "the card ends above the image's edge"
    assert not changed(image, drawn)[: int(reading.grid.corners.max())].any()


@pytest.mark.parametrize("side", [3, 30])
def test_a_tiny_image_keeps_its_size(side):
    _, reading = screen()
    image = np.full((side, side, 3), 255, np.uint8)
    reading = replace(reading, grid=Grid.from_corners(side * UNIT_SQUARE, 4))
    drawn = draw_overlay(image, reading, Overlay({0: 1}, {1: "wrong"}, caption=WARNING))
    assert drawn.shape == image.shape


@pytest.mark.parametrize("size", [4, 6, 9, 12, 16])
def test_a_typed_board_shows_each_symbol_its_own_way_within_its_cell(size):
    rules = sudoku_rules(size)
    blank = Board(rules, (0,) * size**2)
    solution = solve(blank).solution
    image, reading = clean_picture(Board(rules, solution))
    writing = changed(image, clean_picture(blank)[0])
    patches = [cut(writing, reading, cell) for cell in range(size**2)]
    assert len({(symbol, p.tobytes()) for symbol, p in zip(solution, patches, strict=True)}) == size
    assert len({patch.tobytes() for patch in patches}) == size
    assert not any(patch[:, :4].any() or patch[:, -4:].any() for patch in patches)


@pytest.mark.parametrize("weight", STROKES)
def test_the_font_has_all_of_ascii(weight):
    face = font(weight, 20)
    missing = bytes(face.getmask("\u4e00"))
    assert all(bytes(face.getmask(chr(code))) != missing for code in range(33, 127))


@pytest.mark.parametrize("height", [1, 263])
def test_a_png_holds_its_pixels_and_its_comment(height):
    pixels = np.random.default_rng(height).integers(0, 256, (height, 37, 3), np.uint8)
    data = encode(pixels, ".png", b"hello")
    assert (np.asarray(Image.open(io.BytesIO(data))) == pixels).all()
    assert (cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB) == pixels).all()
    assert Image.open(io.BytesIO(data)).info["Comment"] == "hello"
