"""The puzzles as OR-Tools CP-SAT models, for tools/benchmark_solver.py.

Each function adds a board to a model. It gives the variables that make up a solution, and a way
to turn their values into each cell's symbol.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations, product
from math import prod

from ortools.sat.python.cp_model import CpModel, IntVar

from gridglance.solver import Board, MathCage
from gridglance.solver.model.shapes import sides

Model = tuple[list[IntVar], Callable[[Sequence[int]], tuple[int, ...]]]


def add_board(model: CpModel, board: Board) -> Model:
    markings = board.rules.markings
    if markings.cages or markings.math_cages or markings.inequalities:
        return add_numbers(model, board)
    return {"tango": add_bits, "zip": add_circuit}.get(board.rules.name, add_booleans)(model, board)


def add_booleans(model: CpModel, board: Board) -> Model:
    """One variable for each cell and symbol."""
    rules = board.rules
    symbols = range(rules.symbols)
    holds = [[model.new_bool_var("") for _ in symbols] for _ in board.cells]
    for options, given in zip(holds, board.cells, strict=True):
        model.add_exactly_one(options)
        if given:
            model.add_bool_and([options[given - 1]])
    for symbol in symbols:
        for group in rules.groups:
            model.add(sum(holds[cell][symbol] for cell in group.cells) == group.copies)
        for first, second in rules.pairs:
            model.add_at_most_one([holds[first][symbol], holds[second][symbol]])
    return (
        [held for options in holds for held in options],
        lambda values: tuple(n % rules.symbols + 1 for n, value in enumerate(values) if value),
    )


def add_numbers(model: CpModel, board: Board) -> Model:
    """One variable for each cell, with all-different constraints, sums, tables and inequalities."""
    rules, markings = board.rules, board.rules.markings
    cells = [model.new_int_var(given or 1, given or rules.symbols, "") for given in board.cells]
    for group in rules.groups:
        model.add_all_different([cells[cell] for cell in group.cells])
    for total, caged in markings.cages:
        model.add_all_different([cells[cell] for cell in caged])
        model.add(sum(cells[cell] for cell in caged) == total)
    for cage in markings.math_cages:
        own = [cells[cell] for cell in cage.cells]
        if cage.op == "+":
            model.add(sum(own) == cage.target)
        else:
            fillings = product(range(1, rules.symbols + 1), repeat=len(own))
            model.add_allowed_assignments(own, [way for way in fillings if _fits(cage, way)])
    for smaller, larger in markings.inequalities:
        model.add(cells[smaller] < cells[larger])
    return cells, tuple


def _fits(cage: MathCage, numbers: Sequence[int]) -> bool:
    *rest, largest = sorted(numbers)
    fits = {
        "+": sum(numbers) == cage.target,
        "*": prod(numbers) == cage.target,
        "-": largest - sum(rest) == cage.target,
        "/": largest == cage.target * prod(rest),
    }
    return fits[cage.op] if cage.op else any(fits.values())


def add_bits(model: CpModel, board: Board) -> Model:
    """Binairo: one variable for each cell. Lines differ as binary numbers."""
    rules = board.rules
    cells = [model.new_bool_var("") for _ in board.cells]
    for cell, given in zip(cells, board.cells, strict=True):
        if given:
            model.add(cell == given - 1)
    lines = [[cells[cell] for cell in group.cells] for group in rules.groups]
    for line in lines:
        model.add(sum(line) == rules.size // 2)
        for first in range(rules.size - 2):
            model.add_bool_or(line[first : first + 3])
            model.add_bool_or([~cell for cell in line[first : first + 3]])
    for alike in (lines[: rules.size], lines[rules.size :]) if rules.markings.distinct else ():
        for one, other in combinations(alike, 2):
            model.add(
                sum((a - b) * 2**n for n, (a, b) in enumerate(zip(one, other, strict=True))) != 0
            )
    return cells, lambda values: tuple(value + 1 for value in values)


def add_circuit(model: CpModel, board: Board) -> Model:
    """Zip: a circuit closed from the last number to the 1. A cell knows the last number passed."""
    cells, last, walls = board.cells, max(board.cells), set(board.rules.markings.walls)
    start, end = cells.index(1), cells.index(last)
    passed = [model.new_int_var(own or 1, own or last - 1, "") for own in cells]
    moves = {
        (cell, other): model.new_bool_var("")
        for cell, beside in enumerate(sides(board.rules.size))
        for other in beside
        if cell != end and other != start and (min(cell, other), max(cell, other)) not in walls
    }
    model.add_circuit([(end, start, True), *((*move, used) for move, used in moves.items())])
    for (cell, other), used in moves.items():
        model.add(passed[other] == passed[cell] + bool(cells[other])).only_enforce_if(used)

    def numbering(values: Sequence[int]) -> tuple[int, ...]:
        onward, path = dict(move for move, used in zip(moves, values, strict=True) if used), [start]
        while path[-1] != end:
            path.append(onward[path[-1]])
        return tuple(path.index(cell) + 1 for cell in range(len(cells)))

    return list(moves.values()), numbering
