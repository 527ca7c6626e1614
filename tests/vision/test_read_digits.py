"""Each kind of Sudoku screen is read exactly, with no option set."""

import cv2
import numpy as np
import pytest
from PIL import Image

from gridglance.solver import Board, solve, sudoku_rules
from tools.drawing.assets import BLOCKS
from tools.drawing.canvas import Canvas
from tools.drawing.handwriting import any_hand
from tools.drawing.presets import CREAM, DARK, LIGHT, WOOD
from tools.drawing.rng import Rng

BARE_GIVENS = {"ruling": "tiles", "given_shade": (0, 0, 0), "given_shape": "bare"}
DIVIDED = {"typed_dividers": True, "box_gap": 1, "border_width": 0, "tidy": False}
LOOKS = {
    "light": LIGHT,
    **{
        f"digits of blocks {n}": LIGHT
        | dict.fromkeys(("given_font", "entry_font"), BLOCKS / str(n))
        for n in (1002, 1003)
    },
    "dark": DARK,
    "low contrast": LIGHT | {"given_ink": (190, 190, 190), "least_contrast": 45},
    "white on grey tiles": LIGHT | {"given_ink": (255, 255, 255), "given_shade": (150, 150, 150)},
    "highlights": LIGHT | {"selection": "fill", "shaded_boxes": (225, 232, 245)},
    "circles": DARK | {"given_shade": (70, 74, 96), "given_shape": "disc", "ruling": "dashes"},
    "rings": LIGHT | {"effect": "ring", "height": 0.36},
    "tiles with gaps": DARK | {"ruling": "tiles", "box_gap": 0.2, "box_line_width": 0},
    "wide gaps": LIGHT | {"box_gap": 0.55, "layout": "framed"},
    "wood": WOOD,
    "no border or thin lines": LIGHT | {"ruling": "boxes-only", "border_width": 0},
    "tall cells": LIGHT | {"aspect": 0.76},
    "wide cells": CREAM | {"aspect": 1.3},
    "small digits": DARK | {"height": 0.24},
    "off-centre digits": CREAM | {"offset": (0.12, 0.05), "height": 0.62},
    "digits against the left edge": LIGHT | {"offset": (-0.24, 0), "height": 0.4},
    "smaller entries": LIGHT | {"entry_scale": 0.72},
    "dots in empty cells": DARK | {"placeholder": "."},
    "keypad touching": LIGHT | {"tidy": False, "adjoined": True},
    "tight crop": LIGHT | {"layout": "crop"},
    "landscape": DARK | {"layout": "landscape", "adjoined": True},
    "device frame": LIGHT | {"layout": "framed"},
    "desktop": LIGHT | {"layout": "desktop"},
    "photo": CREAM | {"layout": "photo", "blur": 0.04},
    "notes in a keypad": LIGHT | {"notes": "keypad"},
    "notes in the centre": DARK | {"notes": "centre", "note_height": 0.26},
    "notes in the corners": CREAM | {"notes": "corners"},
    "numerals in frames": LIGHT | {"effect": "frame", "height": 0.32, "notes": "pips"},
    "givens with no tile": LIGHT | BARE_GIVENS,
    "dashes between boxes": LIGHT | DIVIDED | {"ruling": "outlines", "gap_aspect": 0.6},
    "terminal": DARK | DIVIDED | {"ruling": "none", "placeholder": ".", "height": 0.6},
}


@pytest.mark.parametrize("look", LOOKS)
def test_reads_a_look(drawn, look):
    game = drawn(LOOKS[look], played=0.2)
    reading = game.read()
    assert reading.cells == game.position.cells
    assert reading.refusal is None
    miss = np.abs(reading.grid.corners - game.screen.grid.corners).max()
    assert miss < 0.2 * min(reading.grid.cell_size)


@pytest.mark.parametrize(
    ("size", "alphabet"),
    [(4, "numbers"), (6, "numbers"), (10, "numbers"), (12, "numbers"), (12, "hex")]
    + [(16, name) for name in ("numbers", "capitals", "small", "hex", "letters")],
)
def test_reads_a_size_in_its_alphabet(drawn, size, alphabet):
    game = drawn(LIGHT | {"alphabet": alphabet}, size=size, board_pixels=800)
    reading = game.read()
    assert reading.cells == game.position.cells
    assert reading.rules.box == game.position.box


@pytest.mark.parametrize("heavy_lines", [0.05, 0])
def test_boxes_lie_either_way_round(drawn, heavy_lines):
    """Without heavy lines, only the rules can tell."""
    look = LIGHT | {"box_line_width": heavy_lines, "ruling": "tiles"}
    games = [drawn(look, seed=str(seed), size=6) for seed in range(6)]
    assert {game.position.box for game in games} == {(2, 3), (3, 2)}
    assert [game.read().rules.box for game in games] == [game.position.box for game in games]


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_reads_a_turned_photo(drawn, quarters):
    game = drawn(LIGHT | {"layout": "photo"})
    assert game.read(np.rot90(game.image, quarters)).cells == game.position.cells


def test_reads_a_rough_small_jpeg(drawn):
    game = drawn(DARK | {"notes": "keypad"}, played=0.3)
    assert game.read(game.forwarded(width=320)).cells == game.position.cells


def test_a_lone_note_in_the_centre_is_no_digit(drawn):
    game = drawn(LIGHT)
    image, cells = game.image.copy(), game.position.cells
    digit = image[game.cell_area(next(cell for cell, value in enumerate(cells) if value))][::2, ::2]
    x, y = (round(v) - len(digit) // 2 for v in game.screen.lattice.cell(cells.index(0)).centre)
    image[y : y + digit.shape[0], x : x + digit.shape[1]] = digit
    assert game.read(image).cells == cells


def test_a_large_note_in_a_corner_is_no_digit(drawn):
    game = drawn(DARK | {"height": 0.4}, seed="corner")
    image, cells = game.image.copy(), game.position.cells
    digit = image[game.cell_area(next(cell for cell, value in enumerate(cells) if value))]
    rim = len(digit) // 5
    note = cv2.resize(digit[rim:-rim, rim:-rim], None, fx=0.72, fy=0.72)
    for cell in [cell for cell, value in enumerate(cells) if not value][:3]:
        image[game.cell_area(cell)][: len(note), : note.shape[1]] = note
    assert game.read(image).cells == cells


def test_small_entries_set_lower_than_the_givens_are_not_doubted(drawn):
    look = {"height": 0.58, "offset": (0, -0.04), "entry_scale": 0.7, "entry_shift": (0, 0.17)}
    game = drawn(LIGHT | look, played=0.6)
    reading = game.read()
    assert (reading.cells, reading.doubtful) == (game.position.cells, set())


def test_small_digits_that_repeat_in_their_rows_are_notes(drawn):
    game = drawn(LIGHT)
    image, cells = game.image.copy(), game.position.cells
    digit = cv2.resize(image[game.cell_area(cells.index(7))], None, fx=0.72, fy=0.72)
    for cell in [cell for cell, value in enumerate(cells) if not value][:6]:
        x, y = (round(v) - len(digit) // 2 for v in game.screen.lattice.cell(cell).centre)
        image[y : y + digit.shape[0], x : x + digit.shape[1]] = digit
    assert game.read(image).cells == cells


def test_handwritten_entries_are_read_and_pairs_of_notes_are_not(drawn):
    game, rng, hand = drawn(LIGHT), Rng("pen"), any_hand(Rng("hand"))
    canvas = Canvas(*game.image.shape[1::-1], LIGHT["paper"])
    canvas.image.paste(Image.fromarray(game.image))
    cells = list(game.position.cells)
    solution = solve(Board(sudoku_rules(9), game.position.cells)).solution
    empty = [cell for cell, value in enumerate(cells) if not value]
    for cell, pair in zip(empty[:12], ["18", "34", "25", *[None] * 9], strict=True):
        box, cells[cell] = game.screen.lattice.cell(cell), 0 if pair else solution[cell]
        height = box.height * (0.42 if pair else 0.55)
        hand.write(canvas, rng, pair or str(cells[cell]), box.centre, height, (30, 40, 120))
    assert game.read(np.asarray(canvas.image)).cells == tuple(cells)


def test_old_style_ones_and_twos_are_no_notes(drawn):
    game = drawn(LIGHT | {"notes": "keypad"})
    image, cells = game.image.copy(), game.position.cells
    for cell in (cell for cell, value in enumerate(cells) if value in (1, 2)):
        area = image[game.cell_area(cell)]
        short = cv2.resize(area, None, fx=0.67, fy=0.67, interpolation=cv2.INTER_AREA)
        rim = (len(area) - len(short)) // 2
        area[:] = area[0, 0].copy()
        area[rim : rim + short.shape[0], rim : rim + short.shape[1]] = short
    reading = game.read(image)
    assert (reading.cells, reading.doubtful) == (cells, set())


def test_a_few_large_cells_may_fill_the_image(drawn):
    game = drawn(DARK | {"layout": "crop", "ruling": "tiles"}, size=4, board_pixels=1200)
    assert game.read().cells == game.position.cells
