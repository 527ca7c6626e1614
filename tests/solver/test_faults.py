from hypothesis import given, settings
from hypothesis import strategies as st

from gridglance.solver import (
    Board,
    find_clashes,
    find_mistakes,
    find_suspects,
    new_puzzle,
    solve,
    sudoku_rules,
)
from tests.solver.oracle import brute_force, damaged_boards, fruit, sudoku


def test_a_wrong_entry_is_found_though_it_breaks_no_rule():
    board = sudoku().with_symbol(2, 1, entered=True).with_symbol(3, 6, entered=True)
    assert not find_clashes(board)
    assert find_mistakes(board) == {2}


def test_a_right_entry_that_clashes_with_a_wrong_one_is_not_accused():
    board = fruit().with_symbol(0, 1, entered=True).with_symbol(1, 1, entered=True)
    assert {0, 1} <= find_clashes(board)
    assert find_mistakes(board) == {0}


def test_nothing_is_accused_without_proof():
    assert not find_mistakes(sudoku().with_symbol(3, 5).with_symbol(2, 1, entered=True))
    assert not find_mistakes(sudoku("1" + "0" * 80).with_symbol(9, 2, entered=True), time_limit=0)


@settings(max_examples=40)
@given(
    damaged_boards(sudoku_rules(4), 13, 0), st.lists(st.integers(0, 4), min_size=16, max_size=16)
)
def test_mistakes_are_the_entries_that_no_solution_allows(puzzle, typed):
    solutions = list(brute_force(puzzle.rules, puzzle.cells))
    entered = {cell for cell in range(16) if typed[cell] and not puzzle.cells[cell]}
    cells = tuple(given or entry for given, entry in zip(puzzle.cells, typed, strict=True))
    wrong = {cell for cell in entered if all(s[cell] != cells[cell] for s in solutions)}
    assert find_mistakes(Board(puzzle.rules, cells, entered)) == wrong


def test_a_board_with_a_solution_has_no_suspects():
    assert not find_suspects(sudoku())


def test_of_two_clashing_symbols_only_the_wrong_one_is_suspected():
    board = sudoku().with_symbol(2, 7)
    assert find_clashes(board) == {2, 4}
    assert find_suspects(board) == {2}


@settings(max_examples=30)
@given(st.sampled_from(["sudoku", "fruit"]), st.integers(0, 2), st.data())
def test_a_changed_symbol_is_among_the_suspects(kind, seed, data):
    puzzle = new_puzzle(kind, "medium", seed)
    cell = data.draw(st.integers(0, len(puzzle.cells) - 1))
    board = puzzle.with_symbol(cell, data.draw(st.integers(1, puzzle.rules.symbols)))
    suspects = find_suspects(board, time_limit=60)
    assert (cell in suspects) == (solve(board).status == "no_solution")


def test_two_wrong_symbols_are_both_suspected():
    board = Board(sudoku_rules(9), solve(sudoku()).solution).with_symbol(0, 9).with_symbol(80, 3)
    assert find_suspects(board, time_limit=60) == {0, 80}
