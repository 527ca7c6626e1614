"""A checker and a brute-force solver that share no code with the package, and test boards."""

from collections import Counter
from functools import cache
from itertools import pairwise, permutations

from hypothesis import strategies as st

from gridglance.solver import (
    FRUIT,
    Board,
    is_finished,
    new_puzzle,
    next_hint,
    solve,
    sudoku_rules,
    take_hint,
)

SUDOKU = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
SUDOKU_SOLUTION = (
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)
FRUIT_PUZZLE = "0032004000030000241010030321001400042003002302003000432020043000"
FRUIT_SOLUTION = "3132414212432431241213434321321414342123412312343241432123143412"

ALL_RULES = [
    FRUIT,
    *map(sudoku_rules, (4, 6, 9, 12, 16)),
    sudoku_rules(6, (3, 2)),
    sudoku_rules(12, (4, 3)),
]
SMALL_RULES = [rules for rules in ALL_RULES if rules.size <= 9]


def digits(text):
    return tuple(map(int, text))


def sudoku(text=SUDOKU):
    return Board(sudoku_rules(round(len(text) ** 0.5)), digits(text))


def fruit(text=FRUIT_PUZZLE):
    return Board(FRUIT, digits(text))


def is_legal(rules, cells):
    """Whether the filled cells keep the rules, as the puzzles' own descriptions put them."""
    size = rules.size
    rows = [cells[start : start + size] for start in range(0, size * size, size)]
    units = rows + list(zip(*rows, strict=True))
    if rules.name == "fruit":
        if any(first == second != 0 for unit in units for first, second in pairwise(unit)):
            return False
    else:
        high, wide = rules.box
        units += [
            [symbol for row in rows[top : top + high] for symbol in row[left : left + wide]]
            for top in range(0, size, high)
            for left in range(0, size, wide)
        ]
    most = 2 if rules.name == "fruit" else 1
    return all(count <= most for unit in units for count in Counter(filter(None, unit)).values())


def completes(board, solution):
    keeps_the_symbols = all(old in (0, new) for old, new in zip(board.cells, solution, strict=True))
    return all(solution) and keeps_the_symbols and is_legal(board.rules, solution)


def brute_force(rules, cells, legal=is_legal):
    """Every solution, by trying each symbol in each empty cell in turn."""
    if not legal(rules, cells):
        return
    if all(cells):
        yield cells
        return
    cell = cells.index(0)
    for symbol in range(1, rules.symbols + 1):
        yield from brute_force(rules, (*cells[:cell], symbol, *cells[cell + 1 :]), legal)


@cache
def latin_squares(size):
    squares = [()]
    for _ in range(size):
        squares = [
            (*square, *row)
            for square in squares
            for row in permutations(range(1, size + 1))
            if not any(row[cell % size] == number for cell, number in enumerate(square))
        ]
    return squares


def assert_agrees(board, solutions):
    """`solutions` are all that the board has."""
    outcome = solve(board)
    assert outcome.status == ("no_solution", "solved", "several_solutions")[min(len(solutions), 2)]
    assert outcome.solution in (solutions or [None])


def follow_hints(board):
    """The techniques that hints use on the way to the end, each step checked against the answer."""
    outcome, techniques = solve(board), set()
    assert outcome.status == "solved"
    answer = outcome.solution
    while hint := next_hint(board, time_limit=600):
        for step in hint.steps:
            techniques.add(step.technique)
            assert all(answer[cell] == symbol for cell, symbol in step.places)
            assert all(answer[cell] != symbol for cell, symbol in step.removes)
            assert all(abs(answer[first] - answer[second]) == 1 for first, second in step.joins)
            assert all(abs(answer[first] - answer[second]) != 1 for first, second in step.cuts)
        board = take_hint(board, hint)
    assert is_finished(board) and "search" not in techniques
    return techniques


@cache
def full_board(rules, seed):
    return solve(new_puzzle(rules, "easy", seed)).solution


@st.composite
def damaged_boards(draw, rules, most_empty, most_changed=1):
    """A full board with some cells emptied, and perhaps some changed."""
    cells = list(full_board(rules, draw(st.integers(0, 3))))
    order = draw(st.permutations(range(len(cells))))
    for cell in order[: most_empty - draw(st.integers(0, most_empty // 2))]:
        cells[cell] = 0
    for cell in draw(st.lists(st.sampled_from(order), max_size=most_changed)):
        cells[cell] = draw(st.integers(1, rules.symbols))
    return Board(rules, tuple(cells))
