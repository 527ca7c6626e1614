"""Killer, Queens and Tango against checkers that share no code with the package."""

import gc
import pickle
import weakref
from itertools import permutations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridglance.solver import (
    Board,
    Cage,
    Game,
    GridglanceError,
    Group,
    Markings,
    Rules,
    Sign,
    family_named,
    family_of,
    find_clashes,
    find_mistakes,
    find_suspects,
    is_finished,
    new_puzzle,
    next_hint,
    parse_board,
    solve,
)
from gridglance.solver.model.constraints import Sum
from gridglance.solver.model.rules import KEPT_RULES, side_by_side
from gridglance.solver.model.shapes import is_connected
from gridglance.solver.search.leftovers import leftover_sums
from tests.solver.oracle import assert_agrees, brute_force, is_legal, sudoku

SUDOKU, QUEENS, TANGO = map(family_named, ("sudoku", "queens", "tango"))
ROWS_AS_REGIONS = tuple(cell // 4 for cell in range(16))
QUEENS_BOARD = "# puzzle: queens\n# regions: AABB CBBB CCDB CDDD"
"""Its queens are r1c2, r2c4, r3c1 and r4c3."""
KILLER_BOARD = "# cages: 5=r1c1,r1c2 7=r2c2,r2c3,r3c3\n" + "0" * 16

rng = st.integers(0, 10**6).map(Random)


@given(st.lists(st.integers(1, 31), min_size=1, max_size=4), st.integers(0, 16), st.booleans())
def test_a_sum_keeps_just_the_options_that_can_reach_it(masks, total, distinct):
    options = tuple(mask << 1 for mask in masks)
    ways = [
        way
        for way in product(*([s for s in range(1, 6) if own >> s & 1] for own in options))
        if sum(way) == total and (not distinct or len(set(way)) == len(way))
    ]
    used = tuple(sum(1 << symbol for symbol in set(cell)) for cell in zip(*ways, strict=True))
    assert Sum(tuple(range(len(masks))), total, 5, distinct).narrow(options) == (used or None)


def keeps_cages(rules, cells):
    for total, own in rules.markings.cages:
        held = [cells[cell] for cell in own if cells[cell]]
        if len(set(held)) < len(held) or (len(held) == len(own) and sum(held) != total):
            return False
    return is_legal(rules, cells)


@settings(max_examples=25)
@given(rng)
def test_killer_with_cages_missing_or_wrong(random):
    made = new_puzzle("sudoku", "hard", random.randrange(99), size=4, variants=["killer"])
    cages = [
        Cage(total + (random.random() < 0.05), cells)
        for total, cells in made.rules.markings.cages
        if random.random() < 0.9
    ]
    rules = SUDOKU.rules(4, Markings(cages=tuple(cages)))
    assert_agrees(Board(rules, made.cells), list(brute_force(rules, made.cells, keeps_cages)))


def test_the_rule_of_45_finds_true_sums():
    board = new_puzzle("sudoku", "easy", 1, size=6, variants=["killer", "jigsaw", "diagonal"])
    solution, sums = solve(board).solution, leftover_sums(board.rules)
    assert len(sums) > 10
    assert all(sum(solution[cell] for cell in rule.cells) == rule.total for rule in sums)


def queens_solutions(size, regions):
    return [
        tuple(int(column == own) for own in columns for column in range(size))
        for columns in permutations(range(size))
        if all(abs(columns[row] - columns[row + 1]) > 1 for row in range(size - 1))
        and len({regions[row * size + column] for row, column in enumerate(columns)}) == size
    ]


@given(rng, st.integers(4, 6))
def test_queens_and_its_mistakes_in_any_regions(random, size):
    regions = [*range(size), *random.choices(range(size), k=size * size - size)]
    random.shuffle(regions)
    board = Board(QUEENS.rules(size, Markings(tuple(regions))), (0,) * size * size)
    solutions = queens_solutions(size, regions)
    assert_agrees(board, solutions)
    queen, *crosses = random.sample(range(size * size), 6)
    played = Board(board.rules, board.cells, crossed=crosses).with_symbol(queen, 1, entered=True)
    wrong = {
        cell
        for cell in (queen, *crosses)
        if solutions and all(own[cell] != played.cells[cell] for own in solutions)
    }
    assert find_mistakes(played) == wrong


def keeps_tango(rules, cells):
    size = rules.size
    rows = [cells[start : start + size] for start in range(0, size * size, size)]
    lines = ["".join(map(str, line)) for line in (*rows, *zip(*rows, strict=True))]
    return all(
        line.count(mark) <= size // 2 and mark * 3 not in line for line in lines for mark in "12"
    ) and all(
        not (cells[a] and cells[b]) or (cells[a] == cells[b]) == same
        for a, b, same in rules.markings.signs
    )


@settings(max_examples=25)
@given(rng)
def test_tango_with_any_signs(random):
    full = solve(new_puzzle("tango", "easy", random.randrange(3))).solution
    signs = tuple(
        Sign(a, b, (full[a] == full[b]) != (random.random() < 0.08))
        for a, b in random.sample(side_by_side(6), 6)
    )
    cells = tuple(symbol * (random.random() < 0.35) for symbol in full)
    rules = TANGO.rules(6, Markings(signs=signs))
    assert_agrees(Board(rules, cells), list(brute_force(rules, cells, keeps_tango)))


@pytest.mark.parametrize("level", QUEENS.levels)
def test_a_new_queens_puzzle_has_one_solution_and_whole_regions(level):
    markings = new_puzzle("queens", level, 5, size=7).rules.markings
    assert len(queens_solutions(7, markings.regions)) == 1
    assert all(is_connected(cells, 7) for cells in markings.region_cells)


@pytest.mark.parametrize("size", SUDOKU.sizes_for_new(["jigsaw"]))
def test_a_new_jigsaw_has_one_solution_and_whole_regions(size):
    board = new_puzzle("sudoku", "hard", 1, size=size, variants=["jigsaw"])
    assert solve(board).status == "solved"
    assert all(is_connected(cells, size) for cells in board.rules.markings.region_cells)


def test_an_expert_puzzle_needs_more_than_singles_and_no_what_if():
    board, used = new_puzzle("sudoku", "expert", 1), set()
    assert solve(board).status == "solved"
    while hint := next_hint(board):
        board = board.with_symbol(hint.cell, hint.value, entered=True)
        used.add(hint.technique)
    assert used - {"last cell", "hidden single", "naked single"}
    assert not used & {"what-if", "search"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"level": "expert", "size": 4}, "No expert puzzle can be made at 4x4"),
        ({"size": 7}, "A new Sudoku has 4, 6, 8"),
        ({"size": 16, "variants": ["killer"]}, "A new killer Sudoku has"),
        ({"puzzle": "fruit", "variants": ["killer"]}, "no variant 'killer'"),
        ({"puzzle": "slide", "level": "expert"}, "easy, medium or hard"),
    ],
)
def test_an_order_that_cannot_be_met_is_refused(arguments, message):
    with pytest.raises(GridglanceError, match=message):
        new_puzzle(**arguments)


@pytest.mark.parametrize(
    ("text", "first", "second", "clause"),
    [
        (KILLER_BOARD, (1, 1, 1), (1, 2, 3), "its cage could not add up to 5"),
        (KILLER_BOARD, (2, 2, 1), (3, 3, 1), "its cage already has a 1"),
        (QUEENS_BOARD, (1, 2, 1), (2, 1, 1), "a queen touching it"),
        (QUEENS_BOARD, (1, 1, 1), (4, 1, 1), "column 1 already has a queen"),
        (QUEENS_BOARD, (2, 2, 1), (3, 4, 1), "its region already has a queen"),
        ("# puzzle: tango\n# signs: r1c1=r1c2\n" + "0" * 36, (1, 1, 1), (1, 2, 2), "the = sign"),
        ("# puzzle: tango\n# signs: r1c1xr1c2\n" + "0" * 36, (1, 1, 1), (1, 2, 1), "the x sign"),
        ("# puzzle: tango\n1" + "0" * 35, (1, 2, 1), (1, 3, 1), "three suns in a line"),
    ],
)
def test_a_move_that_breaks_a_constraint_is_refused_and_would_clash(text, first, second, clause):
    game = Game(parse_board(text))
    assert game.move(*first)
    verdict = game.move(*second)
    size = game.board.rules.size
    earlier, later = ((row - 1) * size + column - 1 for row, column, _ in (first, second))
    assert not verdict and clause in verdict.reason and earlier in verdict.conflicts
    assert {earlier, later} <= find_clashes(game.board.with_symbol(later, second[2]))


def test_queens_is_finished_with_its_last_queen_and_keeps_crosses():
    game = Game(parse_board(QUEENS_BOARD))
    assert game.cross(1, 1) and game.cross(1, 2)
    for row, column in (1, 2), (2, 4), (3, 1), (4, 3):
        assert not game.finished and game.move(row, column, 1)
    assert game.finished and game.board.crossed == {0}
    assert not game.cross(1, 2) and not game.note(1, 3, 1)
    assert game.erase(1, 1) and not game.board.crossed


def test_a_misplaced_given_queen_is_the_suspect():
    board = parse_board(QUEENS_BOARD).with_symbol(0, 1)
    assert (solve(board).status, find_suspects(board)) == ("no_solution", {0})


def test_a_full_board_with_a_wrong_sum_is_not_finished():
    cells = "1234341221434321"
    assert is_finished(parse_board(f"# cages: 3=r1c1,r1c2\n{cells}"))
    assert not is_finished(parse_board(f"# cages: 4=r1c1,r1c2\n{cells}"))


def test_notes_toggle_and_a_move_rubs_out_those_that_it_rules_out():
    game = Game(sudoku())
    for note in (1, 3, 4), (1, 4, 4), (1, 4, 6), (1, 4, 2), (1, 4, 2), (9, 1, 4):
        assert game.note(*note)
    assert not game.note(1, 1, 4) and not game.note(1, 3, 10) and not game.cross(1, 3)
    assert game.move(1, 3, 4)
    assert game.board.notes == {3: {6}, 72: {4}}
    assert game.undo() and game.board.notes_at(3) == {4, 6}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Rules("own", 2, 2, (Group("row", 1, (0, 1, 2)),)), "Row 1 has 3 cells"),
        (lambda: Rules("own", 2, 2, (Group("row", 1, (0, 4)),)), "outside"),
        (lambda: SUDOKU.rules(7), "needs jigsaw regions"),
        (lambda: SUDOKU.rules(4, Markings((1, *ROWS_AS_REGIONS[1:]))), "r1c1 has 5 cells"),
        (lambda: QUEENS.rules(4, Markings((0,) * 16)), "needs 4 regions, not 1"),
        (lambda: QUEENS.rules(4), "needs its regions"),
        (lambda: SUDOKU.rules(4, Markings(cages=[(3, [0, 1]), (3, [1, 2])])), "r1c2 twice"),
        (lambda: TANGO.rules(4, Markings(signs=[(3, 4, True)])), "between neighbours"),
        (lambda: TANGO.rules(4, Markings(signs=[(0, 1, True), (1, 0, False)])), "two signs"),
        (lambda: TANGO.rules(4, Markings(diagonals=True)), "has no diagonals"),
        (lambda: sudoku().with_cross(2), "none is crossed"),
        (lambda: sudoku().with_notes(2, [10]), "notes"),
    ],
)
def test_markings_that_do_not_fit_are_refused(make, message):
    with pytest.raises(GridglanceError, match=message):
        make()


def test_a_marked_board_is_a_value():
    board = parse_board(KILLER_BOARD).with_notes(0, [1, 4])
    reordered = Markings(cages=[(7, [10, 6, 5]), (5, [1, 0])])
    twin = Board(SUDOKU.rules(4, reordered), [0] * 16, notes={0: [4, 1], 1: []})
    assert len({board, twin, pickle.loads(pickle.dumps(board)), board.givens}) == 2
    assert family_of(board.rules).describe(board.rules) == "4x4 killer Sudoku"


def test_the_caches_let_old_rules_go():
    boards = (parse_board(f"# cages: {total}=r4c4\n" + "0" * 16) for total in range(50, 999))
    first = next(boards)
    solve(first)
    rules = weakref.ref(first.rules)
    del first
    for _ in range(KEPT_RULES + 1):
        solve(next(boards))
    gc.collect()
    assert rules() is None
