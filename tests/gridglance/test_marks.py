"""Markings that the player corrects, names or must not lose."""

from dataclasses import replace

import pytest
from PIL import Image

import gridglance
from gridglance.overlay import clean_picture
from gridglance.solver import Board, family_of, new_puzzle, solve

KILLER = "# cages: 3=r1c1,r1c2 7=r1c3,r1c4 4=r2c1,r3c1\n" + "." * 16
SLIDE = "# puzzle: slide\n1 . 2\n3 4 5\n6 7 8"
BINAIRO = "# puzzle: tango\n1 2 1 2\n1 2 . .\n2 1 2 1\n2 1 . ."


def test_a_mark_replaces_the_cages_that_it_overlaps_and_no_others():
    cages = gridglance.solve(KILLER, mark="cages: 5=r1c2,r1c3").cages
    assert [cage["sum"] for cage in cages] == [5, 4]


def test_marks_are_repeatable_and_may_be_notes(cli):
    marks = ["--mark", "pencil: r4c4=1,2", "--mark", "# diagonals: yes"]
    (record,) = cli("read", "-", "--json", *marks, stdin=KILLER).records
    assert (record["notes"], record["diagonals"]) == ([{"cell": [4, 4], "values": [1, 2]}], True)


@pytest.mark.parametrize(
    ("mark", "cause"),
    [("cages: 5=r9c9", "r9c9"), ("cages: five", "sum"), ("walls: r1c1|r1c2", "no walls")],
)
def test_a_mark_that_does_not_fit_is_named(mark, cause):
    with pytest.raises(gridglance.GridglanceError, match=cause):
        gridglance.solve(KILLER, mark=mark)


def test_a_mark_mends_a_sum_in_a_picture():
    board = new_puzzle("sudoku", "easy", 1, size=6, variants="killer")
    cage, *others = board.rules.markings.cages
    wrong = replace(board.rules.markings, cages=(cage._replace(total=cage.total + 1), *others))
    rules = family_of(board.rules).rules(6, wrong)
    image = Image.fromarray(clean_picture(Board(rules, board.cells))[0])
    names = ",".join(f"r{cell // 6 + 1}c{cell % 6 + 1}" for cell in cage.cells)
    unmarked = gridglance.solve(image)
    assert (unmarked.status, unmarked.repairs[0]["cells"]) == (
        "no_solution",
        unmarked.cages[0]["cells"],
    )
    answer = gridglance.solve(image, mark=f"cages: {cage.total}={names}")
    assert (answer.board.rules, answer.doubtful) == (board.rules, [])
    assert answer.solution.cells == solve(board).solution


@pytest.mark.parametrize("as_picture", [False, True])
def test_the_goal_can_be_chosen_and_is_always_named(as_picture):
    board = gridglance.solve(SLIDE).board
    source = Image.fromarray(clean_picture(board)[0]) if as_picture else SLIDE
    answer = gridglance.solve(source, goal="gap-first")
    assert (answer.goal, answer.moves) == ("gap-first", [1])
    assert answer.message.count("gap first") == 1
    assert gridglance.mistakes(source).message.count("gap last") == 1


def test_distinct_lines_are_assumed_only_where_nothing_is_said_and_then_it_is_said():
    assert gridglance.solve(BINAIRO).distinct
    assert "no two rows" in gridglance.solve(BINAIRO).message
    assert gridglance.solve(BINAIRO, mark="distinct: no").status == "several_solutions"
    assert gridglance.solve(f"# distinct: no\n{BINAIRO}").status == "several_solutions"


def test_a_path_is_given_only_with_the_answer():
    text = "# puzzle: zip\n1 . . . 2\n4 . . . 3\n5 . . . 6\n8 . . . 7\n9 . . . 10"
    answer = gridglance.solve(text)
    assert [answer.solution.rows[r - 1][c - 1] for r, c in answer.path] == list(range(1, 26))
    assert gridglance.mistakes(text).path is None


def test_one_line_refuses_to_drop_markings(cli):
    result = cli("read", "--line", "-", stdin=KILLER)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "cages" in result.stderr


@pytest.mark.parametrize("words", [["new", "fruit"], ["solve", "--no"], ["new"], ["solve"]])
def test_an_escape_code_in_an_argument_never_reaches_the_terminal(start, words):
    code = "\x1b]0;title\x07"
    last = [words.pop() + code] if words[-1:] == ["--no"] else [code]
    output = "".join(start(*words, *last).communicate())
    assert "title" in output
    assert not {"\x1b", "\x07"} & set(output)
