import io
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

import gridglance
from gridglance.solver import new_puzzle, solve

TYPED = "1..4.4.22..3.3.1"


@pytest.mark.parametrize(
    "form",
    [
        str,
        Path,
        Path.read_bytes,
        Image.open,
        lambda path: bytearray(path.read_bytes()),
        lambda path: cv2.imread(str(path)),
    ],
)
def test_every_form_of_image_gives_the_labelled_board(sample, form):
    path, label = sample("sudoku-light")
    answer = gridglance.solve(form(path))
    assert (answer.status, answer.board.cells) == ("solved", label.cells)
    assert Image.open(io.BytesIO(answer.to_png())).size == Image.open(path).size


def test_a_board_a_text_file_and_a_typed_line_are_solved():
    Path("board.txt").write_text(TYPED, encoding="utf-16")
    answers = [gridglance.solve(TYPED), gridglance.solve("board.txt")]
    answers.append(gridglance.solve(answers[0].board))
    assert [answer.input for answer in answers] == [TYPED, "board.txt", None]
    assert {answer.solution.rows[0] for answer in answers} == {(1, 2, 3, 4)}


def test_hint_and_mistakes_keep_the_solution_back():
    hint = gridglance.hint(TYPED, level=2)
    mistakes = gridglance.mistakes(TYPED, fixes=["r1c2=+3"])
    assert hint.solution is mistakes.solution is None
    assert "value" not in hint.to_dict()["hint"]
    assert mistakes.to_dict()["mistakes"] == [[1, 2]]


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("missing.png", {}, "missing.png does not exist"),
        ("", {}, "folder"),
        (b"", {}, "empty"),
        pytest.param(b"\0\1\2\3", {}, "not an image", id="short binary"),
        pytest.param(bytes(range(256)), {}, "not an image", id="binary"),
        (7, {}, "not int"),
        (np.zeros((9, 9)), {}, "uint8"),
        (TYPED, {"variant": "killer"}, "cages"),
        (TYPED, {"variant": "diagonal", "puzzle": "fruit"}, "no variants"),
        (TYPED, {"box": "3x2"}, "4 cells a side, not 6"),
        (TYPED, {"size": 11.5}, "cells a side"),
        (TYPED, {"corners": "1,2,3"}, "four points"),
        (np.zeros((99, 99), np.uint8), {"corners": "0,0,0,90,90,90,90,0"}, "clockwise"),
        (np.zeros((99, 99), np.uint8), {"corners": "0,0,900,0,90,90,0,90"}, "inside"),
        (np.zeros((99, 99), np.uint8), {"corners": "0,0,9,0,9,9,0,9"}, "too small"),
        (f"{TYPED}\n{TYPED}", {}, "2 boards"),
        (TYPED, {"puzzle": "fruit"}, "fruit"),
        (TYPED, {"puzzle": "chess"}, "chess"),
        (TYPED, {"ocr": "eyes"}, "eyes"),
        (TYPED, {"crop": (1, 2)}, "crop"),
        (TYPED, {"fixes": ["r5c1=1"]}, "no cell r5c1"),
    ],
)
def test_bad_input_raises_our_error(source, options, cause):
    with pytest.raises(gridglance.GridglanceError, match=cause):
        gridglance.solve(source, **options)


def test_a_frame_gives_each_cells_centre_and_its_picture_in_the_same_colours(sample):
    frame = cv2.imread(str(sample("fruit-plain")[0]))
    answer = gridglance.solve(frame)
    first, last = answer.cells[0][0], answer.cells[-1][-1]
    middle = np.mean([first["centre"], last["centre"]], axis=0)
    assert middle == pytest.approx(np.mean(answer.corners, axis=0), abs=1)
    assert first["centre"] < last["centre"]
    assert min(cell["confidence"] for row in answer.cells for cell in row) > 0.9
    assert (answer.board.cells, answer.doubtful) == (sample("fruit-plain")[1].cells, [])
    assert (answer.to_array()[:20] == frame[:20]).all()


def test_the_manuals_example_taps_each_empty_cell(sample):
    manual = (Path(__file__).parents[2] / "docs/reference.md").read_text("utf-8")
    example = {}
    exec(manual.split("From a frame to taps")[1].split("```")[1].removeprefix("python"), example)
    path, label = sample("sudoku-light")
    frame = cv2.imread(str(path))
    taps = example["taps"](frame)
    solution = zip(label.cells, solve(label.board).solution, strict=True)
    assert [symbol for *_, symbol in taps] == [new for old, new in solution if not old]
    patches = (frame[int(y) - 15 : int(y) + 15, int(x) - 15 : int(x) + 15] for x, y, _ in taps)
    assert all(np.ptp(patch) == 0 for patch in patches)


def test_every_key_of_the_json_is_an_attribute():
    answer = gridglance.hint(TYPED)
    told = answer.to_dict()
    for key in told.keys() - {"board", "solution", "answer_image"}:
        assert getattr(answer, key) == told[key]


def test_no_board_is_a_status_and_not_an_error():
    answer = gridglance.solve(Image.new("RGB", (300, 500), "white"))
    assert (answer.status, answer.board, answer.has_picture) == ("no_board", None, False)


@pytest.mark.parametrize(("name", "form"), [("a.png", "PNG"), ("a.JPG", "JPEG")])
def test_the_ending_picks_the_format(name, form):
    gridglance.solve(new_puzzle("fruit", seed=1)).save(name)
    assert Image.open(name).format == form


@pytest.mark.parametrize("form", [str, Image.open])
def test_save_never_overwrites_the_input(sample, form):
    path, _ = sample("sudoku-light", "a.png")
    before = path.read_bytes()
    with pytest.raises(gridglance.GridglanceError, match="never overwritten"):
        gridglance.solve(form(path)).save(path.absolute())
    assert path.read_bytes() == before


def test_typed_boards_need_no_image_library(start):
    program = (
        f"import sys, gridglance.solver, gridglance.cli; gridglance.hint({TYPED!r}).to_dict();"
        "print({'cv2', 'numpy', 'PIL', 'rich', 'flask'} & sys.modules.keys())"
    )
    assert start(python=("-c", program)).communicate() == ("set()\n", "")


HARD = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"


def test_explain_reaches_the_solution_and_saves_a_page():
    answer = gridglance.explain(HARD)
    cells = list(answer.board.cells)
    for row, column, value in (place for step in answer.walkthrough for place in step["places"]):
        cells[9 * row + column - 10] = value
    assert tuple(cells) == answer.solution.cells
    with pytest.raises(gridglance.GridglanceError, match=r"must end in \.html"):
        answer.save("walk.png")
    gridglance.explain("1..4.4.22..3.3.1").save("walk.html")
    assert "<img" in Path("walk.html").read_text("utf-8")


def test_a_rating_reveals_no_solution_and_needs_just_one():
    answer = gridglance.rate(HARD)
    assert (answer.rating["hardest"] in answer.rating["techniques"], answer.solution) == (
        True,
        None,
    )
    assert gridglance.rate("12" + "." * 14).rating is None


def test_the_next_step_may_place_nothing():
    board = gridglance.solve(HARD).board
    while (hint := gridglance.hint(board, next=True).hint)["cell"]:
        board = board.with_symbol(9 * hint["cell"][0] + hint["cell"][1] - 10, hint["value"])
    (step,) = hint["steps"]
    assert (hint["value"], step["places"], bool(step["removes"])) == (None, [], True)
