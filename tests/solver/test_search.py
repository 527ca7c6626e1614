import subprocess
import sys
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridglance.solver import (
    FRUIT,
    Board,
    GridglanceError,
    Group,
    Rules,
    find_clashes,
    new_puzzle,
    next_hint,
    solve,
    sudoku_rules,
)
from gridglance.solver.model.rules import boxes, lines, side_by_side
from tests.solver.oracle import (
    ALL_RULES,
    FRUIT_SOLUTION,
    SMALL_RULES,
    SUDOKU_SOLUTION,
    brute_force,
    completes,
    damaged_boards,
    digits,
    fruit,
    is_legal,
    sudoku,
)

STATUSES = ("no_solution", "solved", "several_solutions")


def assert_agrees_with_brute_force(board, *legal):
    solutions = list(islice(brute_force(board.rules, board.cells, *legal), 2))
    outcome = solve(board)
    assert outcome.status == STATUSES[len(solutions)]
    if len(solutions) < 2:
        assert outcome.solution == (solutions[0] if solutions else None)


@pytest.mark.parametrize(
    ("board", "solution"), [(sudoku(), SUDOKU_SOLUTION), (fruit(), FRUIT_SOLUTION)]
)
def test_solves_a_puzzle(board, solution):
    outcome = solve(board)
    assert (outcome.status, outcome.solution) == ("solved", digits(solution))


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_an_empty_board_has_several_solutions(rules):
    board = Board(rules, (0,) * rules.cell_count)
    outcome = solve(board)
    assert outcome.status == "several_solutions"
    assert completes(board, outcome.solution)


@pytest.mark.parametrize(
    ("rules", "most_empty"),
    [(sudoku_rules(4), 14), (sudoku_rules(6), 20), (sudoku_rules(6, (3, 2)), 20), (FRUIT, 26)],
)
@settings(max_examples=25)
@given(data=st.data())
def test_agrees_with_brute_force(rules, most_empty, data):
    assert_agrees_with_brute_force(data.draw(damaged_boards(rules, most_empty)))


@settings(max_examples=60)
@given(st.sampled_from(SMALL_RULES).flatmap(lambda r: damaged_boards(r, r.cell_count * 7 // 8, 0)))
def test_what_is_left_of_a_full_board_is_completed(board):
    assert completes(board, solve(board).solution)


@settings(max_examples=60)
@given(st.sampled_from(SMALL_RULES).flatmap(lambda r: damaged_boards(r, r.cell_count * 3 // 4, 3)))
def test_clashes_are_found_exactly_when_a_rule_is_broken(board):
    clashes = find_clashes(board)
    assert bool(clashes) != is_legal(board.rules, board.cells)
    assert is_legal(board.rules, [0 if c in clashes else s for c, s in enumerate(board.cells)])
    if clashes:
        outcome = solve(board)
        assert (outcome.status, outcome.clashes) == ("no_solution", clashes)


@pytest.mark.parametrize(
    ("row", "clashes"), [("11000000", {0, 1}), ("10100010", {0, 2, 6}), ("10100000", set())]
)
def test_names_the_clashing_fruit(row, clashes):
    assert solve(fruit(row + "0" * 56)).clashes == clashes


def test_entries_do_not_count():
    board = sudoku().with_symbol(2, 5, entered=True)
    assert find_clashes(board) == {0, 2}
    assert solve(board).solution == digits(SUDOKU_SOLUTION)


@pytest.mark.parametrize(
    ("board", "status"),
    [
        (
            sudoku(
                "000000000000000000000003000030059700000008000058000392020000900000000500300400807"
            ),
            "several_solutions",
        ),
        (
            fruit("0020000000000000000000040020000010000000000000000030000100000400"),
            "several_solutions",
        ),
        (fruit("0000013000000004000303202000000200000304200000000000020000000000"), "no_solution"),
    ],
)
def test_boards_made_to_stall_a_search(board, status):
    outcome = solve(board)
    assert (outcome.status, outcome.clashes) == (status, set())


def test_gives_up_at_the_time_limit():
    outcome = solve(sudoku("0" * 81), time_limit=0)
    assert (outcome.status, outcome.solution) == ("gave_up", None)


@pytest.mark.parametrize(
    "make",
    [
        lambda: sudoku_rules(7),
        lambda: sudoku_rules(6, (3, 3)),
        lambda: sudoku_rules(4, (1, 4)),
        lambda: Board(FRUIT, (0,) * 63),
        lambda: Board(FRUIT, (5,) * 64),
        lambda: Board(FRUIT, (0,) * 64, frozenset({3})),
    ],
)
def test_refuses_impossible_rules_and_boards(make):
    with pytest.raises(GridglanceError):
        make()


def test_imports_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import gridglance.solver as s;"
        "s.next_hint(s.new_puzzle());"
        "print(*{m.partition('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["gridglance"]


DIAGONALS = (Group("diagonal", 1, (0, 5, 10, 15)), Group("diagonal", 2, (3, 6, 9, 12)))
NEW_PUZZLES = [
    Rules("diagonal sudoku", 4, 4, lines(4) + boxes(2, 2) + DIAGONALS),
    Rules("latin square with pairs", 4, 4, lines(4), pairs=((0, 5), (6, 11), (9, 14))),
    Rules("two of each with pairs", 4, 2, lines(4, copies=2), pairs=((0, 1), (0, 5), (6, 11))),
    Rules("shapes", 6, 3, lines(6, copies=2), side_by_side(6), nouns=("star", "moon", "heart")),
]


def keeps_its_own_rules(rules, cells):
    return not any(cells[first] == cells[second] != 0 for first, second in rules.pairs) and all(
        [cells[cell] for cell in group.cells].count(symbol) <= group.copies
        for group in rules.groups
        for symbol in range(1, rules.symbols + 1)
    )


@pytest.mark.parametrize("rules", NEW_PUZZLES, ids=lambda rules: rules.name)
class TestANewPuzzleNeedsOnlyItsRules:
    @settings(max_examples=20)
    @given(data=st.data())
    def test_search(self, rules, data):
        assert_agrees_with_brute_force(data.draw(damaged_boards(rules, 14)), keeps_its_own_rules)

    def test_new_puzzles_and_hints(self, rules):
        board = new_puzzle(rules, "hard", seed=1)
        (solution,) = brute_force(rules, board.cells, keeps_its_own_rules)
        while hint := next_hint(board):
            board = board.with_symbol(hint.cell, hint.value, entered=True)
        assert board.cells == solution
