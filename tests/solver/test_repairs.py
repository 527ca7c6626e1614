from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings

from gridglance.solver import (
    Board,
    Cage,
    Inequality,
    family_of,
    is_finished,
    new_puzzle,
    parse_board,
    solve,
    sudoku_rules,
)
from gridglance.solver.repairs import Doubts, find_repairs
from tests.solver.oracle import brute_force, damaged_boards, sudoku

RECTANGLE = parse_board("1234 3412 2143 4321".replace(" ", ""))


def remarked(board, **markings):
    changed = replace(board.rules.markings, **markings)
    return Board(family_of(board.rules).rules(board.rules.size, changed), board.cells)


def cells_of(repairs):
    return [sorted(repair.cells) for repair in repairs]


@settings(max_examples=40)
@given(damaged_boards(sudoku_rules(4), 8, 1))
def test_the_repairs_are_every_symbol_whose_removal_leaves_a_solution(board):
    def solutions(board):
        return list(brute_force(board.rules, board.cells))

    repairs = find_repairs(board, time_limit=60)
    if solutions(board):
        assert not repairs
        return
    ways = {cell: solutions(board.with_symbol(cell, 0)) for cell in range(16)}
    assert sorted(cells_of(repairs)) == [[cell] for cell in ways if ways[cell]]
    for repair in repairs:
        assert repair.solution in ways[min(repair.cells)]
        assert repair.is_only_solution == (len(ways[min(repair.cells)]) == 1)


@pytest.mark.parametrize("puzzle", ["fruit", "sudoku", "tango"])
def test_a_wrong_move_that_looks_like_a_given_is_offered(puzzle):
    board = new_puzzle(puzzle, "medium", 1)
    solution = solve(board).solution
    wrong, *right = (cell for cell, symbol in enumerate(board.cells) if not symbol)
    for cell in right[::2]:
        board = board.with_symbol(cell, solution[cell])
    board = board.with_symbol(wrong, solution[wrong] % board.rules.symbols + 1)
    best = find_repairs(board, time_limit=60)[0]
    assert (best.cells, best.solution) == ({wrong}, solution)


@pytest.mark.parametrize("wrong", [[0, 80], [0, 40, 80]])
def test_several_wrong_symbols_are_taken_back_together(wrong):
    solution = solve(sudoku()).solution
    cells = [symbol % 9 + 1 if cell in wrong else symbol for cell, symbol in enumerate(solution)]
    repairs = find_repairs(Board(sudoku_rules(9), cells), time_limit=60)
    assert (cells_of(repairs), repairs[0].solution) == ([wrong], solution)


@pytest.mark.parametrize("doubted", [0, 1])
def test_the_symbol_that_was_read_less_surely_comes_first(doubted):
    board = parse_board("11" + "." * 14)
    assert find_repairs(board, Doubts({doubted: 0.6}))[0].cells == {doubted}


@pytest.mark.parametrize(("entry", "taken_back"), [(8, 0), (9, 1)])
def test_the_way_out_that_keeps_the_players_entries_comes_first(entry, taken_back):
    board = parse_board("11" + "." * 14).with_symbol(entry, 1, entered=True)
    assert find_repairs(board)[0].cells == {taken_back}


@pytest.mark.parametrize("size", [6, 12])
def test_a_wrong_sum_is_laid_to_its_cage_and_not_to_the_digits(size):
    rules = sudoku_rules(size)
    high, wide = rules.box
    full = [(wide * r + r // high + c) % size + 1 for r in range(size) for c in range(size)]
    pairs = [(cell, cell + 1) for cell in range(0, size * size, 2)]
    cages = [Cage(full[a] + full[b], (a, b)) for a, b in pairs]
    cages[7] = cages[7]._replace(total=cages[7].total + 1)
    shown = Random(size).sample(range(size * size), size * size // 2)
    board = Board(rules, [symbol * (cell in shown) for cell, symbol in enumerate(full)])
    (repair,) = find_repairs(remarked(board, cages=tuple(cages)), time_limit=60)
    assert (repair.marking, sorted(repair.cells)) == ("cages", list(pairs[7]))
    assert sum(repair.solution[cell] for cell in pairs[7]) == cages[7].total - 1


def test_the_digits_of_a_cage_whose_sum_is_dropped_still_differ():
    board = remarked(parse_board(".1" + "." * 14), cages=(Cage(7, (1, 6)),))
    repair = next(repair for repair in find_repairs(board) if repair.marking)
    assert solve(repair.mended.with_symbol(6, 1)).status == "no_solution"


def test_a_doubtful_sign_goes_before_a_clear_symbol():
    rules = parse_board("# puzzle: futoshiki\n" + "." * 16).rules
    board = remarked(Board(rules, RECTANGLE.cells), inequalities=(Inequality(1, 0),))
    (repair,) = find_repairs(board, Doubts(markings=frozenset({0, 1})))
    assert (repair.marking, repair.cells) == ("inequalities", {0, 1})


def test_of_two_alike_tiles_the_one_that_lets_the_board_finish_is_renumbered():
    board = parse_board("# puzzle: slide\n1 2 3\n4 5 6\n7 . 2")
    (repair,) = find_repairs(board)
    assert (repair.cells, repair.symbol_for(8), repair.moves) == ({8}, 8, (8,))


def test_a_number_or_a_wall_that_blocks_the_path_is_offered():
    rows = "1 . . . .\n. . . . .\n. . . . .\n. . . . .\n. . . {} {}"
    # An odd board's path ends on the colour on which it starts.
    repairs = find_repairs(parse_board("# puzzle: zip\n" + rows.format(3, 2)))
    assert [23] in cells_of(repairs)
    walled = "# puzzle: zip\n# walls: r1c5|r1c4\n" + rows.format(".", 2)
    (repair,) = (r for r in find_repairs(parse_board(walled)) if r.marking)
    assert (repair.marking, repair.cells) == ("walls", {3, 4})
    assert is_finished(Board(repair.mended.rules, repair.solution))
