"""Header lines: those of each kind of marking, those with a slip, and those used as corrections."""

import json
import re

import pytest

from gridglance.solver import (
    SYMBOL_FORMS,
    Cage,
    GridglanceError,
    Label,
    Markings,
    Sign,
    board_from_json,
    board_to_json,
    format_board,
    format_label,
    parse_board,
    parse_boards,
    parse_label,
)
from gridglance.solver.model.markings import Inequality, MathCage, Wall
from gridglance.solver.text.marks import Marks, marked_puzzle, with_marks
from tests.solver.oracle import SUDOKU, fruit, sudoku


def empty(size):
    return f"\n{'.' * size}" * size


KILLER = "# cages: 3=r1c1,r1c2 7=r1c3,r1c4" + empty(4)
QUEENS = "# puzzle: queens\n# regions: AABB CBBB CCDB CDDD" + empty(4)
KENKEN = "# puzzle: kenken\n# cages: 3+=r1c1,r1c2 3=r1c3 3/=r2c2,r2c3 6=r3c1,r3c2" + empty(9)
FUTOSHIKI = "# puzzle: futoshiki\n# signs: r1c1<r1c2 r1c1>r2c1\n# pencil: r1c1=2,3" + empty(6)
BINAIRO = "# puzzle: tango\n# distinct: yes" + empty(14)
ZIP = "# puzzle: zip\n# walls: r1c2|r1c3\n# drawn: r1c1,r1c2,r2c2\n1 . . . . 12" + empty(6)[7:]
SPIRAL = "# puzzle: slide\n# goal: spiral\n123\n8.4\n765"
BOARDS = [KILLER, QUEENS, KENKEN, FUTOSHIKI, BINAIRO, ZIP, SPIRAL]


def test_each_kind_of_marking_is_read():
    kenken, futoshiki, binairo, path, spiral = map(parse_board, BOARDS[2:])
    assert kenken.rules.markings.math_cages == (
        MathCage(3, "+", (0, 1)),
        MathCage(3, None, (2,)),
        MathCage(3, "/", (10, 11)),
        MathCage(6, None, (18, 19)),
    )
    assert futoshiki.rules.markings.inequalities == (Inequality(0, 1), Inequality(6, 0))
    assert (binairo.rules.size, binairo.rules.markings.distinct) == (14, True)
    assert (path.rules.markings.walls, path.drawn, path.cells[5]) == ((Wall(1, 2),), (0, 1, 7), 12)
    assert spiral.rules.markings.goal == "spiral"


def test_the_json_has_each_kind_under_its_key():
    kenken, futoshiki, binairo, path, spiral = (board_to_json(parse_board(t)) for t in BOARDS[2:])
    assert kenken["cages"][:2] == [
        {"target": 3, "op": "+", "cells": [[1, 1], [1, 2]]},
        {"target": 3, "op": None, "cells": [[1, 3]]},
    ]
    assert futoshiki["signs"][1] == {"cells": [[2, 1], [1, 1]], "sign": "<"}
    assert (path["walls"], path["drawn"]) == ([[[1, 2], [1, 3]]], [[1, 1], [1, 2], [2, 2]])
    assert (binairo["distinct"], spiral["goal"]) == (True, "spiral")
    assert {kenken[key] for key in ("signs", "walls", "distinct", "goal", "drawn")} == {None}


@pytest.mark.parametrize("text", BOARDS, ids=lambda text: text[:20])
def test_every_form_gives_the_board_back(text):
    board = parse_board(text)
    assert all(parse_board(format_board(board, form)) == board for form in SYMBOL_FORMS)
    assert parse_label(format_label(Label.of(board))).board == board
    assert board_from_json(json.loads(json.dumps(board_to_json(board)))) == board


def test_printed_boards_that_have_no_name_are_told_from_the_named_one_before():
    boards = [parse_board(text) for text in BOARDS]
    plain = [sudoku(), fruit(), boards[0]]
    mixed = [each for board in boards for other in plain for each in (board, other)]
    assert parse_boards("\n\n".join(map(format_board, mixed))) == mixed


def test_a_label_keeps_its_path():
    label = parse_label(f"# path: r1c1,r1c2\n# path: r2c2\n{ZIP}")
    assert label.path == parse_label(format_label(label)).path == (0, 1, 7)


def test_binairo_may_be_typed_in_0_and_1():
    board = parse_board("# puzzle: binairo\n01..\n....\n....\n...0")
    assert (board.cells[:3], format_board(board).splitlines()[-1]) == ((1, 2, 0), ". . . 0")
    assert parse_board("# puzzle: tango\n0100" + "\n0000" * 3).cells[:3] == (0, 1, 0)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (KENKEN, "3+=r1c1,r1c2 3=r1c3 3/=", "3 + = R1C1, R1C2, 3=r1c3; 3÷="),
        (KENKEN.replace("6=", "6*="), "6*=", "6x="),
        (FUTOSHIKI, "r1c1<r1c2 r1c1>r2c1", "r1c2 > r1c1, r2c1 < r1c1"),
        (ZIP, "r1c2|r1c3", "r1c3 | r1c2"),
        (SPIRAL.replace("spiral", "gap-first"), "gap-first", "Gap first"),
        *((KILLER, "# cages:", slip) for slip in ("# cage:", "## cages:", "# cages", "cages:")),
        *((KILLER, "# cages:", slip) for slip in ("#Cages =", "// cages:", "# cgaes:")),
        *((QUEENS, "# regions:", slip) for slip in ("# region:", "## regions:", "# regions")),
        *((QUEENS, "# puzzle:", slip) for slip in ("# puzzle", "## puzzle:", "# puzle:")),
        (QUEENS, "queens", "Queen"),
        (FUTOSHIKI, "# signs:", "# sign"),
        (FUTOSHIKI, "# pencil:", "# notes:"),
        (ZIP, "# walls:", "# wall:"),
        (SPIRAL, "# goal:", "# goal"),
        (f"# diagonals: yes\n{SUDOKU}", "diagonals:", "diagonal:"),
        ("# box: 3x2" + empty(6), "box:", "boxes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_header_is_read_however_it_is_typed(text, old, new):
    assert old in text
    assert parse_board(text.replace(old, new)) == parse_board(text)


@pytest.mark.parametrize(
    "comment",
    [
        "## Cages: how they work",
        "# cages are hard",
        "# regions look good",
        "# goal: beat my time",
        "# drawn: 2025-03-14",
        "# I tried r1c1=5 and r1c2=3",
        "# next: 7=r1c1",
        "# answer: 2143 4312 1234 3421",
        "# puzzle 12",
        "9x9:very_hard_one",
    ],
)
def test_a_comment_stays_a_comment(comment):
    assert parse_board(f"{comment}\n{SUDOKU}") == sudoku()


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (KILLER, "# cages:", "# sums:", "Line 1 reads as cages"),
        (KILLER, " 7=", "\n# 7=", "Line 2 reads as cages"),
        (KILLER, " 7=", "\n7=", "Line 2 reads as cages"),
        (KILLER, "# cages: 3=r1c1,r1c2 7=", "# cage: 3=r1c1,r1c2 7:", "not '7:r1c3,r1c4'"),
        (QUEENS, "# regions:", "# colours:", "Line 2 reads as regions"),
        (KENKEN, "3/=", "3%=", "not '3%=r2c2,r2c3'"),
        (KENKEN, "3=r1c3", "3-=r1c3", "The cage at r1c3 has one cell"),
        (KENKEN, "# puzzle: kenken\n", "", "add '# puzzle: kenken'"),
        (FUTOSHIKI, "r1c1<r1c2", "r1c1<=r1c2", "not 'r1c1<=r1c2'"),
        (FUTOSHIKI, "r1c1<r1c2", "r1c1<r1c3", "which r1c1 and r1c3 are not"),
        (FUTOSHIKI, "r1c1<r1c2", "r1c1<r2c1", "two signs between r1c1 and r2c1"),
        (FUTOSHIKI, "futoshiki", "sudoku", "A Sudoku has no signs"),
        (ZIP, "r1c2|r1c3", "r1c2-r1c3", "not 'r1c2-r1c3'"),
        (ZIP, "r1c2|r1c3", "r1c6|r1c7", "Line 2 names r1c7"),
        (ZIP, "r1c2|r1c3", "r1c2|r2c3", "which r1c2 and r2c3 are not"),
        (SPIRAL, "spiral", "snake", "not 'snake'"),
        (KILLER, "# cages: 3=r1c1,r1c2 7=", "# drawn: ", "A Sudoku has no path"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_marking_is_named(text, old, new, message):
    assert old in text
    with pytest.raises(GridglanceError, match=re.escape(message)):
        parse_board(text.replace(old, new))


def marked(text, *lines):
    board = parse_board(text)
    marks = Marks(board.rules.markings, board.notes, board.crossed, board.drawn)
    return with_marks(marks, lines, board.rules.size, board.rules)


def test_a_mark_replaces_only_what_it_overlaps():
    marks = marked(KILLER, "cages: 5=r1c2,r2c2")
    assert (marks.markings.cages, marks.named) == ((Cage(5, (1, 5)), Cage(7, (2, 3))), {1, 5})
    assert marked(KENKEN, "# cages: 2=r1c3").markings.math_cages[1] == MathCage(2, None, (2,))
    marks = marked(FUTOSHIKI, "signs: r1c1>r1c2", "pencil: r1c1=4 r1c2=5")
    assert marks.markings.inequalities == (Inequality(1, 0), Inequality(6, 0))
    assert marks.notes == {0: {4}, 1: {5}}
    signs = marked(BINAIRO, "signs: r1c1=r1c2 r1c2=r1c3", "signs: r1c2xr1c1", "distinct: no")
    assert signs.markings == Markings(signs=(Sign(0, 1, False), Sign(1, 2, True)))


def test_a_mark_may_take_away_or_move():
    assert marked(ZIP, "no walls: r1c3|r1c2", "walls: r1c1|r2c1").markings.walls == (Wall(0, 6),)
    assert marked(KILLER, "no cages: r1c4").markings.cages == (Cage(3, (0, 1)),)
    assert marked(FUTOSHIKI, "no signs", "no pencil: r1c1")[:2] == (Markings(), {})
    moved = parse_board(QUEENS.replace("CCDB", "CCDD")).rules.markings
    assert marked(QUEENS, "regions: r3c4=r4c4").markings == moved
    assert marked(QUEENS, "regions: AABB CBBB", "regions: CCDD CDDD").markings == moved
    assert marked_puzzle(["cages: 1=r1c1", "puzzle: KenKen"]) == "kenken"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cages: 12", "The mark 'cages: 12' should give each cage's sum"),
        ("cages: 3=r5c1", "names r5c1"),
        ("cages:", "gives no cages"),
        ("hello", "should start with box, regions"),
        ("", "should start with"),
        ("goal: as it comes", "should give one of"),
        ("no signs: all", "should name cells"),
        ("regions: r1c1=r1c2", "the board has none"),
        ("puzzle: chess", "not 'chess'"),
    ],
)
def test_a_malformed_mark_is_named(line, message):
    with pytest.raises(GridglanceError, match=re.escape(message)):
        marked(KILLER, line)
