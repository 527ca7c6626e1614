"""Pencil notes, cages, regions, diagonals and other rules, read from drawn screens."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from gridglance.options import options_of
from gridglance.pipeline import read_image
from gridglance.solver import Board, Markings, new_puzzle
from gridglance.solver.families.sudoku import FAMILY
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.options import Corrections
from gridglance.vision.read import read_cells
from gridglance.vision.reading import GridCandidate
from tools.drawing.assets import bundled_assets
from tools.drawing.families.sudoku.board import Painter
from tools.drawing.families.sudoku.cages import CageStyle
from tools.drawing.families.sudoku.labelled import contents_of, played
from tools.drawing.families.sudoku.notes import LAYOUTS, NoteStyle
from tools.drawing.presets import DARK, LIGHT, preset_scene
from tools.drawing.rng import Rng
from tools.drawing.screen import paint

FONT = bundled_assets().families[0][0]
INK = (90, 100, 120)
DASHED = CageStyle(
    outline="inset", coloured=False, ink=INK, many_inks=False, inset=0.08, width=0.018, dash=0.12,
    duty=0.6, joints="joined", rounding=0, sum_font=FONT, sum_ink=INK, sum_height=0.17,
    sum_corner=(0.06, 0.07), sum_place="left", sum_ground="gap", anchor="top",
)  # fmt: skip
KEYPAD = NoteStyle(
    layout="keypad", font=FONT, ink=INK, height=0.19, stretch=1, tracking=1, margin=0.05,
    shift=(0, 0), across=3, side=0.5, slots=(4, 0, 8, 2, 6, 1, 7, 3, 5), in_order=False,
    emphasis=None, accent=(90, 200, 140),
)  # fmt: skip


@cache
def puzzle(*variants, size=9):
    """The killer needs no given."""
    level, seed = ("hard", 17) if "killer" in variants else ("easy", 1)
    return new_puzzle("sudoku", level, seed, size=size, variants=variants)


@cache
def blank_scene(is_dark):
    return preset_scene(Rng(0), bundled_assets(), DARK if is_dark else LIGHT, size=4)


def screen_of(
    board, *, cage_style=DASHED, note_style=KEYPAD, coloured=False, diagonal_style="line",
    dark=False, surface=None, **extras,
):  # fmt: skip
    position, shown = contents_of(board)
    scene = blank_scene(dark)
    scene = replace(
        scene,
        position=position,
        pitch=70,
        surface=replace(scene.surface, **surface or {}),
        board_painter=Painter(
            replace(shown, **extras), cage_style, note_style, coloured, diagonal_style
        ),
    )
    return paint(Rng(1), bundled_assets(), scene)


def read(screen, image=None, **options):
    """At the true grid, since searching for it would be most of each test's time."""
    image = screen.image if image is None else image
    candidate = GridCandidate.between(screen.grid.corners, screen.grid.size)
    return read_cells(
        Measurements(image, candidate, options_of(ocr="builtin", **options)), Corrections()
    )


def is_exact(reading, board):
    seen = reading.rules, reading.cells, dict(reading.notes), reading.refusal
    return seen == (board.rules, board.cells, dict(board.notes), None)


def with_notes(board):
    return played(Rng(2), board, entered=0.1, noted=0.4)


def with_few_givens(board):
    return Board(board.rules, tuple(v * (cell % 3 == 0) for cell, v in enumerate(board.cells)))


def area(screen, cell, right, bottom):
    """The pixels of a cell's top left part."""
    box = screen.lattice.cell(cell)
    (left, top), (x, y) = box.at(0.04, 0.04), box.at(right, bottom)
    return np.s_[round(top) : round(y), round(left) : round(x)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_notes_are_read_in_any_layout_and_make_no_cage(layout):
    board = with_notes(puzzle())
    assert is_exact(read(screen_of(board, note_style=replace(KEYPAD, layout=layout))), board)


@pytest.mark.parametrize("emphasis", ["disc", "square"])
def test_highlighted_notes_are_read(emphasis):
    board = with_notes(puzzle())
    screen = screen_of(board, note_style=replace(KEYPAD, emphasis=emphasis), dark=True)
    assert is_exact(read(screen), board)


def test_a_cell_that_the_pictures_edge_cuts_gets_no_notes():
    board = puzzle()
    empty = [cell for cell, symbol in enumerate(board.cells) if not symbol]
    screen = screen_of(board, notes={cell: [1, 2, 9] for cell in empty})
    _, cut = screen.lattice.cell(80).at(0.5, 0.62)
    assert sorted(read(screen, screen.image[: round(cut)]).notes) == [c for c in empty if c < 72]


def test_a_cell_with_a_note_that_is_no_symbol_is_left_out_whole():
    board = puzzle(size=6)
    first, second = [cell for cell, symbol in enumerate(board.cells) if not symbol][:2]
    notes, packed = {first: [1, 2, 9], second: [3, 4]}, replace(KEYPAD, layout="packed")
    assert read(screen_of(board, notes=notes, note_style=packed)).notes == {second: {3, 4}}


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"dash": 0.05, "joints": "broken"},
        {"dash": 0, "rounding": 0.1, "sum_ground": "inside", "sum_corner": (0.12, 0.13)},
        {"outline": None, "coloured": True},
    ],
    ids=["dashed", "dotted", "solid", "colour"],
)
def test_cages_are_read_on_a_board_with_no_digit(style):
    board = Board(puzzle("killer").rules, (0,) * 81)
    assert is_exact(read(screen_of(board, cage_style=replace(DASHED, **style))), board)


def test_a_killer_with_no_digit_is_found_on_its_screen():
    board = Board(puzzle("killer").rules, (0,) * 81)
    assert is_exact(read_image(screen_of(board).image, options_of(ocr="builtin")).reading, board)


def test_sums_and_notes_are_told_apart():
    board = with_notes(puzzle("killer"))
    assert is_exact(read(screen_of(board, dark=True)), board)


def test_cells_may_be_in_no_cage():
    whole = puzzle("killer")
    cages = whole.rules.markings.cages[::4]
    board = Board(FAMILY.rules(9, Markings(cages=cages)), whole.cells)
    assert read(screen_of(board)).rules == board.rules


def test_the_total_gives_a_sum_that_cannot_be_seen_and_it_is_doubted():
    board = puzzle("killer")
    screen, cell = screen_of(board), board.rules.markings.cages[7].cells[0]
    image = screen.image.copy()
    image[area(screen, cell, 0.42, 0.28)] = LIGHT["paper"]
    reading = read(screen, image)
    assert reading.rules == board.rules
    assert cell in reading.doubtful_markings


def test_a_clear_sum_is_not_overruled_by_the_total():
    board = Board(puzzle("killer").rules, (0,) * 81)
    sums = {cage.cells: str(cage.total) for cage in board.rules.markings.cages}
    cage = next(cage for cage in board.rules.markings.cages if 9 < cage.total < 15)
    reading = read(screen_of(board, cages=sums | {cage.cells: str(cage.total + 1)}))
    assert (reading.refusal, reading.is_proved) == (None, False)
    assert cage._replace(total=cage.total + 1) in reading.rules.markings.cages


@pytest.mark.parametrize(
    ("size", "style"),
    [(5, "heavy"), (7, "barely heavier"), (7, "colour"), (9, "heavy"), (9, "colour")],
)
def test_regions_are_read(size, style):
    board = puzzle("jigsaw", size=size)
    surface = {
        "heavy": {},
        "barely heavier": {"line": LIGHT["box_line"], "line_width": 0.015, "box_line_width": 0.03},
        "colour": {"box_line": LIGHT["line"], "box_line_width": LIGHT["line_width"]},
    }[style]
    assert is_exact(read(screen_of(board, surface=surface, coloured=style == "colour")), board)


@pytest.mark.parametrize("style", ["line", "dashed", "shaded"])
def test_diagonals_are_read(style):
    board = puzzle("diagonal")
    assert is_exact(read(screen_of(board, diagonal_style=style)), board)


@pytest.mark.parametrize(
    "surface",
    [
        {"selection": "fill"},
        {"ruling": "checker"},
        {"shaded_boxes": (225, 225, 235)},
        {"ruling": "tiles"},
    ],
    ids=["highlight", "chequered", "shaded boxes", "tiles"],
)
def test_a_classic_board_with_several_solutions_gets_no_marking(surface):
    board = with_few_givens(puzzle())
    assert is_exact(read(screen_of(board, surface=surface)), board)


def test_the_player_can_name_a_variant_that_does_not_show():
    board = puzzle("diagonal")
    screen = screen_of(board, diagonals=False)
    assert read(screen).rules != board.rules
    assert is_exact(read(screen, variant=["diagonal"]), board)


def test_the_player_can_say_that_markings_are_mere_decoration():
    assert is_exact(read(screen_of(puzzle(), diagonals=True), variant=["classic"]), puzzle())


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("lines", "thermometers"), ("arrows", "arrows"), ("dots", "dots"),
        ("inequalities", "greater-than"), ("shading", "shaded"), ("clues", "clues"),
    ],
)  # fmt: skip
def test_another_rule_is_refused_unless_the_plain_rules_force_the_answer(rule, words):
    refusal = read(screen_of(with_few_givens(puzzle()), other_rules=(rule,))).refusal
    assert refusal.status == "unsupported"
    assert words in refusal.reason
    assert is_exact(read(screen_of(puzzle(), other_rules=(rule,))), puzzle())


@pytest.mark.parametrize(("text", "words"), [("{}x", "operators"), ("", "no sums")])
def test_cages_with_operators_or_without_sums_are_refused(text, words):
    board = with_few_givens(puzzle())
    cages = {
        cage.cells: text.format(cage.total + 7) for cage in puzzle("killer").rules.markings.cages
    }
    refusal = read(screen_of(board, cages=cages)).refusal
    assert refusal.status == "unsupported"
    assert words in refusal.reason


def test_heavy_lines_between_all_rows_make_no_regions():
    screen = screen_of(puzzle(), surface={"box_line_width": 0})
    image = screen.image.copy()
    for box in map(screen.lattice.cell, range(9, 81)):
        left, top, right, _ = box.pixels()
        image[top - 2 : top + 3, left:right] = 0
    assert read(screen, image, puzzle="sudoku").rules == puzzle().rules
