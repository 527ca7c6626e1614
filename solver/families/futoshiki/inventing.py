"""New Futoshiki puzzles: scatter signs on a Latin square, and add clues where reasoning stalls."""

from __future__ import annotations

from collections.abc import Iterable

from gridglance.solver.deduce.bits import members
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.reach import Level, at_level
from gridglance.solver.deduce.repertoire import Grade
from gridglance.solver.families.futoshiki.rules import build
from gridglance.solver.families.futoshiki.techniques import REPERTOIRE, SIGNS
from gridglance.solver.filling import Filling
from gridglance.solver.model.board import Board
from gridglance.solver.model.markings import UNMARKED, Inequality, Markings
from gridglance.solver.model.play import Order
from gridglance.solver.model.rules import side_by_side
from gridglance.solver.search.generator import full_board

SIGN_SHARE = 0.3
"""Of the edges, those that have a sign from the start."""
GIVEN_SHARES = {"easy": 0.25, "medium": 0.08}
"""Of the cells, those that are filled from the start."""
LEVELS = {
    "easy": Level(SIGNS, Grade.BASIC),
    "medium": Level(SIGNS, Grade.BASIC),
    "hard": Level(REPERTOIRE, Grade.BASIC),
    "expert": Level(REPERTOIRE, Grade.PATTERN),
}


def invent(order: Order, play: Filling) -> Board:
    size, random = order.size, order.random
    solution = full_board(build(size, UNMARKED), random).cells
    signs = [Inequality(*sorted(edge, key=solution.__getitem__)) for edge in side_by_side(size)]

    def signed(shown: Iterable[Inequality], cells: Iterable[int]) -> Board:
        return Board(build(size, Markings(inequalities=tuple(shown))), tuple(cells))

    def fresh() -> Board:
        cells = range(len(solution))
        givens = random.sample(cells, round(GIVEN_SHARES.get(order.level, 0) * len(cells)))
        shown = random.sample(signs, round(SIGN_SHARE * len(signs)))
        return signed(shown, (solution[cell] * (cell in givens) for cell in cells))

    def with_clue(board: Board, position: Position) -> Board:
        """A sign that would rule something out, or else a given."""
        graph, shown = position.graph, board.rules.markings.inequalities

        def numbers(cell: int) -> list[int]:
            return graph.symbols_in(position.possible & graph.at(1 << cell))

        def is_telling(sign: Inequality) -> bool:
            smaller, larger = map(numbers, sign)
            return smaller[0] >= larger[0] or smaller[-1] >= larger[-1]

        telling = [sign for sign in signs if sign not in shown and is_telling(sign)]
        # Signs alone say too little on a large board.
        if telling and random.random() > (size - 3) / (size + 3):
            return signed((*shown, random.choice(telling)), board.cells)
        cell = random.choice(members(position.empty))
        return board.with_symbol(cell, solution[cell])

    return at_level(order.level, LEVELS, solution, fresh, with_clue)
