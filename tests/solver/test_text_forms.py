"""Headers, other puzzles and other programs' boards as text."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridglance.solver import (
    FRUIT,
    SYMBOL_FORMS,
    Board,
    Cage,
    GridglanceError,
    Label,
    Sign,
    board_from_json,
    board_to_json,
    format_board,
    format_label,
    format_line,
    new_puzzle,
    next_hint,
    parse_board,
    parse_boards,
    parse_label,
    parse_symbol,
    solve,
    sudoku_rules,
)
from gridglance.solver.play import with_turned_boxes
from gridglance.solver.text.decoding import LONGEST_TEXT
from gridglance.solver.text.parsing import LONGEST_SINGLE, stated_keys
from tests.solver.oracle import FRUIT_PUZZLE, SUDOKU, SUDOKU_SOLUTION, fruit, sudoku

TYPED = Path(__file__).parent / "typed"
SOLUTIONS = json.loads((TYPED / "expected.json").read_bytes())["solutions"]
ROWS = re.findall(".{9}", SUDOKU)
EMPTY_4X4 = "\n....\n....\n....\n...."


def typed(name):
    return parse_board((TYPED / name).read_bytes())


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_board_from_another_program_is_solved_in_its_own_symbols(name):
    board = typed(name)
    board = with_turned_boxes(board) or board
    assert format_line(Board(board.rules, solve(board).solution)) == SOLUTIONS[name]


def test_lists_of_candidates_are_notes():
    assert typed("pencil-grid.txt").notes_at(0) == typed("729.txt").notes_at(0) == {2, 3, 4}


def test_hints_and_corrections_use_0_to_f_too():
    board = typed("hex-0F.txt")
    hint = next_hint(board)
    assert re.search(rf"an? {hint.value - 1:X}\.$", hint.reason())
    assert [parse_symbol(mark, board.rules) for mark in ".0f"] == [0, 1, 16]


def test_boxes_are_turned_only_where_that_alone_solves():
    tall = typed("tall-boxes.txt")
    assert with_turned_boxes(tall).rules.box == (3, 2)
    assert with_turned_boxes(with_turned_boxes(tall)) is None
    assert with_turned_boxes(tall.with_symbol(1, 1)) is None
    assert (stated_keys("# box: 2x3\n" + "0" * 36), stated_keys("0" * 36)) == ({"box"}, set())


@pytest.mark.parametrize(
    "text",
    [
        f"{SUDOKU},{SUDOKU_SOLUTION}",
        "\n".join(["```text", *ROWS, "```"]),
        f"00015097c6c3 {SUDOKU}  7.2",
        f"quizzes,solutions\n{SUDOKU}\t{SUDOKU_SOLUTION}",
        f"Try <https://sudokuwiki.org/Sudoku.htm?x=1&bd={SUDOKU}#top>",
        "\n---------\n".join(ROWS).replace("0", "-"),
        "\n".join(["**********", "14.03.2025", *ROWS, "*********"]),
        "\n".join([",,,,,,,,,", *("," + ",".join(row) for row in ROWS)]).replace("0", ""),
        f"# puzzle: Sunday's hard one\n# symbols: digits\n{SUDOKU}",
    ],
)
def test_what_lies_around_a_board_is_left_out(text):
    assert parse_board(text) == sudoku()


def test_fruit_has_korean_names():
    names = ["사과", "포도", "바나나", "멜론", "메론"]
    assert [parse_symbol(name, FRUIT) for name in names] == [1, 2, 3, 4, 4]
    assert parse_board(" ".join([".", *names][int(n)] for n in FRUIT_PUZZLE)) == fruit()


@pytest.mark.parametrize(
    ("text", "told", "rules"),
    [
        (FRUIT_PUZZLE, None, FRUIT),
        ("5" + FRUIT_PUZZLE[1:], None, sudoku_rules(8)),
        (f"# puzzle: Sudoku\n{FRUIT_PUZZLE}", None, sudoku_rules(8)),
        (f"{FRUIT_PUZZLE}\n# puzzle: sudoku", None, sudoku_rules(8)),
        (f"# box: 4x2\n{FRUIT_PUZZLE}", None, sudoku_rules(8, (4, 2))),
        (FRUIT_PUZZLE, "sudoku", sudoku_rules(8)),
        ("A" + "." * 99, None, sudoku_rules(10)),
    ],
)
def test_64_cells_are_fruit_unless_something_says_otherwise(text, told, rules):
    assert parse_board(text, told).rules == rules


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 . 15",
        "1,2,3,4\n5,6,7,8\n9,10,11,12\n13,14,,15",
        "1 2 3 4 5 6 7 8 9 10 11 12 13 14 16 15",
        "[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 0, 15]]".replace("], ", "],\n"),
        "4x4\n| 1| 2| 3| 4|\n| 5| 6| 7| 8|\n| 9|10|11|12|\n|13|14|  |15|",
        "01 02 03 04\n05 06 07 08\n09 10 11 12\n13 14 x 15",
    ],
)
def test_slide_boards_as_people_type_them(text):
    assert parse_board(f"# puzzle: slide\n{text}").cells == (*range(1, 15), 0, 15)


def test_headers_may_go_on_and_be_loosely_spaced():
    text = "# Cages: 3 = r1c1, r1c2, 7=R1C3,R1C4\n# cages: 4=r2c1\n# pencil: r4c4=13 r4c4=2"
    board = parse_board(text + EMPTY_4X4)
    assert board.rules.markings.cages == (Cage(3, (0, 1)), Cage(7, (2, 3)), Cage(4, (4,)))
    assert board.notes == {15: {1, 2, 3}}
    tango = parse_board("# signs: r1c1 = r1c2, r1c1 x r2c1\n# puzzle: tango\nsm.." + "\n...." * 3)
    assert tango.rules.markings.signs == (Sign(0, 1, True), Sign(0, 4, False))
    assert tango.cells[:2] == (1, 2)


def test_queens_may_be_typed_with_crosses_or_with_no_rows():
    headers = "# puzzle: queens\n# regions: AABB CBBB\n# regions: CCDB CDDD"
    board = parse_board(f"{headers}\nx+Q..\n....\n....\n...X")
    assert (board.entered, board.crossed) == ({1}, {0, 15})
    assert board.givens == parse_board(headers)


@pytest.fixture(scope="module")
def boards():
    killer = new_puzzle("sudoku", "easy", 1, variants=["killer", "diagonal"])
    queens = new_puzzle("queens", "easy", 1, size=9)
    hexadecimal = typed("hex-0F.txt")
    return [
        killer.with_notes(killer.cells.index(0), [1, 9]),
        new_puzzle("sudoku", "easy", 1, size=7, variants=["jigsaw"]),
        queens.with_symbol(3, 1, entered=True).with_cross(5),
        new_puzzle("tango", "easy", 1),
        new_puzzle("slide", "hard", 1, size=3),
        new_puzzle("slide", "hard", 1, size=6),
        Board(sudoku_rules(8), fruit().cells),
        new_puzzle("sudoku", "easy", 1, size=10),
        hexadecimal.with_notes(0, [1, 11]),
        Board(hexadecimal.rules, solve(hexadecimal).solution),
    ]


def test_every_form_gives_the_board_back(boards):
    for board in boards:
        assert all(parse_board(format_board(board, form)) == board for form in SYMBOL_FORMS)
        assert parse_label(format_label(Label.of(board))).board == board
        assert board_from_json(json.loads(json.dumps(board_to_json(board)))) == board


def test_printed_boards_of_different_puzzles_can_share_a_file(boards):
    mixed = [other for board in boards[:6] for other in (board, sudoku(), fruit())]
    assert parse_boards("\n\n".join(map(format_board, mixed))) == mixed


def test_one_puzzle_line_serves_a_list():
    boards = parse_boards("# puzzle: slide\n" + "123456708\n" * 9)
    assert [board.rules.size for board in boards] == [3] * 9


def test_a_label_keeps_its_solution_and_its_foreign_rule():
    for label in replace(Label.of(sudoku()), solution="none"), Label("none", foreign_rule="arrow"):
        assert parse_label(format_label(label)) == label


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# cages: 7" + EMPTY_4X4, "Line 1 should give each cage's sum"),
        ("# cages: 7=r1c1,r5c1" + EMPTY_4X4, "Line 1 names r5c1"),
        ("# regions: AABB AAB CCDD CCDD" + EMPTY_4X4, "Line 1 has 'AAB'"),
        ("# pencil: r1c1=7" + EMPTY_4X4, "Line 1 has the note '7'"),
        ("# signs: r1c1=r1c2" + EMPTY_4X4, "Line 1 is for a Tango puzzle"),
        ("# puzzle: queens" + EMPTY_4X4, "needs its regions"),
        (f"# puzzle: tango\n{SUDOKU}", "That 9x9 Sudoku is not a Tango puzzle"),
        ("# puzzle: slide\n1 2 3\n4 5 6\n7 8 .\n1 2", "Line 5 has 2 cells"),
        (f"{SUDOKU}\n{SUDOKU}\n# diagonals: yes", "Line 3 follows the last board"),
        (f"https://www.sudokuwiki.org/SudokuX.aspx?bd={SUDOKU}", "not one to a classic board"),
        ('<opensudoku>\n<game data="123"/></opensudoku>', "Game 1 of the OpenSudoku file"),
        ("<opensudoku>\n<game", "Line 2 of the OpenSudoku file"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(GridglanceError, match=re.escape(message)):
        parse_boards(text)


def test_long_texts_are_refused_before_they_are_read():
    with pytest.raises(GridglanceError, match="over 16 MB"):
        parse_boards(b"\n" * (LONGEST_TEXT + 1))
    with pytest.raises(GridglanceError, match="too long to be one board"):
        parse_board(SUDOKU + "\n" * LONGEST_SINGLE)
    with pytest.raises(GridglanceError, match="lines with no board"):
        parse_boards("All is well.\n" * 3000 + SUDOKU)
    with pytest.raises(GridglanceError, match="several boards"):
        parse_board(f"{SUDOKU}\n" * 1000 + "123456")


def test_a_game_saved_by_the_first_release_opens():
    saved = {"box": [3, 3], "cells": sudoku().cells, "entered": [0], "puzzle": "sudoku", "size": 9}
    assert board_from_json(saved) == sudoku().with_symbol(0, 5, entered=True)


@settings(max_examples=150)
@given(st.data())
def test_spoiled_headers_and_json_give_a_board_or_one_sentence(boards, data):
    board = data.draw(st.sampled_from(boards[:5]))
    text = format_board(board)
    at = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text("019rcx=,+( \n#A*-", max_size=3))
    junk = st.recursive(st.none() | st.integers(-2, 99) | st.text(max_size=1), st.lists)
    sent = board_to_json(board)
    sent[data.draw(st.sampled_from(sorted(sent)))] = data.draw(junk)
    for read, source in (parse_boards, text[:at] + patch + text[at + 1 :]), (board_from_json, sent):
        try:
            assert read(source)
        except GridglanceError as error:
            assert re.fullmatch(r"[A-Z].*\.", str(error))
