"""Hints for boards with markings."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from gridglance.solver import is_finished, next_hint, parse_board, solve
from gridglance.solver.deduce.bits import union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Scene
from gridglance.solver.deduce.techniques.what_if import find_what_ifs
from gridglance.solver.families.sudoku.techniques.leftovers import find_leftovers
from gridglance.solver.families.tango import techniques as tango_techniques
from gridglance.solver.model.wording import Wording
from tests.solver.hint_cases import MARKED, hint_for, hints_to_the_end, marked_puzzle

MANUAL = (Path(__file__).parents[2] / "docs" / "hints.md").read_text(encoding="utf-8")


def queens(regions):
    return parse_board(f"# puzzle: queens\n# regions: {regions}" + "\n...." * 4)


def tango(first_row, signs=""):
    header = "# puzzle: tango\n" + f"# signs: {signs}\n" * bool(signs)
    return parse_board(header + first_row + "\n......" * 5)


def killer(cages, first_row="........."):
    return parse_board(f"# cages: {cages}\n{first_row}" + "\n........." * 8)


QUEENS = queens("AABB CCCB CDDB DDDD")


@pytest.mark.parametrize(
    ("board", "technique", "cell", "value", "words"),
    [
        (tango("1.....", "r1c1=r1c2"), "equal sign", 1, 1, "the = sign makes r1c2 the same"),
        (tango("1.....", "r1c1xr2c1"), "opposite sign", 6, 2, "the x sign makes r2c1 differ"),
        (tango("11...."), "two in a row", 2, 2, "would make three in a line"),
        (tango("2.2..."), "sandwich", 1, 1, "r1c1 and r1c3 are moons"),
        (tango("12121."), "full count", 5, 2, "Row 1 already has three suns"),
        (tango("1.....", "r1c2=r1c3"), "equal pair", 1, 2, "They cannot be two suns"),
        (tango("121...", "r1c5xr1c6"), "opposite pair", 3, 2, "It must go in r1c5 or r1c6"),
        (tango("112..."), "spoken for", 5, 2, "or three moons would line up"),
        (killer("11=r1c1,r1c2", "4........"), "cage sum", 1, 7, "has 4 so far, so r1c2 must be 7"),
        (
            killer("20=r1c1,r1c2,r1c3,r1c4 19=r1c5,r1c6,r1c7,r1c8"),
            "rule of 45",
            8,
            6,
            "Row 1 adds up to 45. The cages inside make 20+19 = 39. That leaves 45 \u2212 39 = 6,",
        ),
        (
            killer("20=r1c1,r1c2,r1c3,r1c4 28=r1c5,r1c6,r1c7,r1c8,r1c9,r2c9"),
            "rule of 45",
            17,
            3,
            "make 20+28 = 48. That is 48 \u2212 45 = 3 more, so r2c9, sticking out, must be 3.",
        ),
        (
            parse_board("# cages: 4=r1c1,r1c2\n" + "........." * 4 + "3........" + "........." * 4),
            "cage combinations",
            0,
            1,
            "that can only be 1+3",
        ),
        (queens("AABB CCCB CCDD CCDD"), "confinement", 7, 1, "so cross out r1c3 and r1c4."),
        (QUEENS, "blocking", 7, 1, "No other queen may rule them"),
    ],
)
def test_each_puzzle_gives_its_players_reasons(board, technique, cell, value, words):
    hint = hint_for(board)
    assert (hint.technique, hint.cell, hint.value) == (technique, cell, value)
    assert words in hint.reason()


@pytest.mark.parametrize("kind", MARKED)
def test_true_and_short_hints_finish_a_new_puzzle(kind):
    puzzle = marked_puzzle(kind)
    solution = solve(puzzle).solution
    used = set()
    for board, hint in hints_to_the_end(puzzle):
        assert hint.value == solution[hint.cell]
        assert not re.search(r"r\dc\d", hint.reason(1))
        assert hint.value not in {board.cells[cell] for cell in hint.evidence_at(2)}
        for step in hint.steps:
            assert not any(solution[cell] == symbol for cell, symbol in step.removes)
            assert len(step.reason.split()) <= 60
            assert f"`{step.technique}`" in MANUAL
            used.add(step.technique)
    assert is_finished(board.with_symbol(hint.cell, hint.value))
    assert len(used) > 1
    assert not used & {"search", "what-if"}


def test_the_law_of_leftovers_ties_a_rows_innie_to_its_outie():
    board = parse_board("# regions: AAAAB ABBBB CCCCC DDDDD EEEEE\n....3" + "\n....." * 4)
    position = Position(board)
    removes = union(step.removes for step in find_leftovers(position)) & position.at(5)
    assert position.graph.spelt(removes) == ((5, 1), (5, 2), (5, 4), (5, 5))


def test_a_tango_what_if_names_the_rule_behind_each_cell(monkeypatch):
    glances = replace(tango_techniques.REPERTOIRE, placements=[tango_techniques.find_glances])
    monkeypatch.setattr(tango_techniques, "REPERTOIRE", glances)
    hint = next_hint(tango("112..."))
    assert (hint.technique, hint.cell, hint.value) == ("what-if", 5, 2)
    assert hint.steps[0].supposes == hint.steps[0].removes == ((5, 1),)
    assert (
        "both a sun (or three moons would line up) and a moon (row 1 has three suns)"
        in hint.reason()
    )


def test_a_hint_skips_the_crosses_that_the_player_has_made():
    first = hint_for(QUEENS)
    crosses = {cell for step in first.steps for cell, _ in step.removes}
    second = hint_for(replace(QUEENS, crossed=crosses))
    assert (len(second.steps), second.cell) == (1, first.cell)
    assert "crossed out by you" in second.reason()


def test_a_wrong_cross_or_queen_comes_first():
    cross = hint_for(QUEENS.with_cross(1))
    assert (cross.technique, cross.cell, cross.value) == ("mistake", 1, 1)
    assert "The cross in row 1, column 2 is wrong" in cross.reason(2)
    queen = hint_for(QUEENS.with_symbol(0, 1, entered=True))
    assert (queen.technique, queen.cell, queen.value) == ("mistake", 0, 0)
    assert queen.reason().endswith("Take it away.")


def binairo(*rows, distinct=False):
    header = "# puzzle: tango\n" + "# distinct: yes\n" * distinct
    size = len(rows[0])
    return parse_board(header + "\n".join([*rows, *["." * size] * (size - len(rows))]))


def test_a_line_may_not_copy_a_finished_one_only_where_lines_must_differ():
    rows = ("121212", "......", "......", "1212..", "......", "......")
    hint = hint_for(binairo(*rows, distinct=True))
    assert (hint.technique, hint.cell, hint.value) == ("distinct lines", 23, 1)
    assert "a copy of row 1" in hint.reason()
    assert hint_for(binairo(*rows)).technique != "distinct lines"


def test_a_what_if_ends_where_it_would_make_two_lines_alike():
    position = Position(binairo("1212", "....", "....", "12..", distinct=True))
    (found,) = (step for step in find_what_ifs(position) if step.removes == 1 << 14)
    scene = Scene(Wording(position.rules), position, needed=found.removes)
    assert "row 4 the same as row 1" in " ".join(line.text for line in found.explain(scene))
