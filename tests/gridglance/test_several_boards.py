"""A sheet of puzzles, and a file of several pages."""

from pathlib import Path

import pytest
from PIL import Image

import gridglance
from gridglance.overlay import clean_picture
from gridglance.solver import format_line, new_puzzle

BOARDS = [new_puzzle("sudoku", "easy", seed) for seed in range(3)]
ROWS = [[list(row) for row in board.rows] for board in BOARDS]


def picture(number, side):
    image = Image.fromarray(clean_picture(BOARDS[number])[0])
    return image.resize((side, side), Image.Resampling.LANCZOS)


@pytest.fixture
def sheet():
    page = Image.new("RGB", (1200, 700), "white")
    page.paste(picture(0, 500), (20, 60))
    page.paste(picture(1, 620), (560, 40))
    page.save("sheet.png")
    return page


def test_the_largest_is_answered_and_the_others_are_counted(sheet):
    answer = gridglance.solve(sheet)
    assert (answer.board, answer.boards, answer.board_number) == (BOARDS[1], 2, 2)
    assert "--board" in answer.message


def test_all_boards_get_a_record_and_a_picture_each_and_replace_nothing(cli, sheet):
    Path("out-1.png").write_text("mine")
    records = cli("solve", "sheet.png", "--board", "all", "--json", "-o", "out.png").records
    assert [record["board"] for record in records] == ROWS[:2]
    assert len({Path(record["answer_image"]).read_bytes() for record in records}) == 2
    assert Path("out-1.png").read_text() == "mine"


def test_one_boards_answer_does_not_replace_anothers(cli, sheet):
    written = [cli("sheet.png", "--board", n, "--json").records[0]["answer_image"] for n in (1, 2)]
    assert written == ["sheet-1.answer.png", "sheet-2.answer.png"]


def test_later_pages_count_too(sheet):
    blank = Image.new("RGB", (300, 300), "white")
    blank.save("pages.tif", save_all=True, append_images=[picture(2, 500), sheet.copy()])
    answers = gridglance.solve("pages.tif", board="all")
    assert [answer.board for answer in answers] == [BOARDS[2], *BOARDS[:2]]
    assert [(answer.boards, answer.page) for answer in answers] == [(3, 2), (3, 3), (3, 3)]
    assert answers[0].to_array().shape[1] == 500
    assert gridglance.solve("pages.tif").board == BOARDS[2]
    with pytest.raises(gridglance.GridglanceError, match="three boards, so there is no board 4"):
        gridglance.solve("pages.tif", board=4)


def test_a_typed_list_is_numbered_in_the_same_way(cli):
    text = "\n".join(map(format_line, BOARDS))
    assert gridglance.solve(text, board=2).board == BOARDS[1]
    assert [answer.board for answer in gridglance.solve(text.encode(), board="all")] == BOARDS
    assert [r["board"] for r in cli("-", "--board", 3, "--json", stdin=text).records] == ROWS[2:]


@pytest.mark.parametrize("value", ["0", "two", "1.5"])
def test_a_board_is_a_number_or_all(cli, value):
    assert "a number from 1, or all" in cli("solve", "x.png", "--board", value).stderr
