"""The play of every puzzle that is solved by putting symbols into cells."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from random import Random

from gridglance.solver.model.board import Board, find_clashes
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.family import EXPERT
from gridglance.solver.model.hint import Hint
from gridglance.solver.model.outcome import Outcome, Verdict
from gridglance.solver.model.play import Order, Play
from gridglance.solver.model.repair import Repair
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.wording import Wording, broken_rule, sentence
from gridglance.solver.search import faults, search

ATTEMPTS = 200
"""Puzzles tried for a level. At 9x9 two in five suit an expert."""


@dataclass(frozen=True)
class Filling(Play):
    techniques: str | None = None
    """The module with the family's own ways of reasoning, imported at the first hint."""
    inventing: str | None = None
    """The module whose `invent(order, play)` makes a puzzle with its markings."""
    marks: tuple[str, ...] = ("notes",)
    gesture = "fill"

    def solve(self, board: Board, time_limit: float) -> Outcome:
        return search.solve(board, time_limit)

    def undecided(self, board: Board, time_limit: float) -> frozenset[int]:
        return search.find_undecided(board, time_limit)

    def hint(self, board: Board, words: Wording, time_limit: float) -> Hint | None:
        from gridglance.solver.deduce.next_step import hint_in

        return hint_in(board, words, time_limit, self.techniques)

    def mistakes(self, board: Board, time_limit: float) -> frozenset[int]:
        return faults.find_mistakes(board, time_limit)

    def suspects(self, board: Board, time_limit: float) -> frozenset[int]:
        return faults.find_suspects(board, time_limit)

    def take_backs(self, board: Board, time_limit: float) -> list[Repair]:
        return faults.find_take_backs(board, time_limit)

    def move(self, board: Board, cell: int, symbol: int, words: Wording) -> Board | Verdict:
        if fault := why_given(board, cell, words):
            return Verdict(False, fault)
        if not 1 <= symbol <= board.rules.symbols:
            return Verdict(False, f"The symbols run from 1 to {board.rules.symbols}.")
        if board.cells[cell]:
            held = words.some(board.cells[cell])
            return Verdict(False, sentence(f"{words.cell(cell)} is already filled with {held}"))
        if broken := broken_rule(board, cell, symbol, words):
            clause, conflicts = broken
            reason = f"{words.cell(cell)} cannot be {words.some(symbol)}: {clause}"
            return Verdict(False, sentence(reason), frozenset(conflicts))
        return _entered(board, cell, symbol)

    def erase(self, board: Board, cell: int, words: Wording) -> Board | Verdict:
        if fault := why_given(board, cell, words):
            return Verdict(False, fault)
        erased = board.with_symbol(cell, 0).with_notes(cell, ())
        if erased == board:
            return Verdict(False, sentence(f"{words.cell(cell)} is already empty"))
        return erased

    def take(self, board: Board, hint: Hint) -> Board:
        assert hint.cell is not None
        if not hint.value:
            return board.with_symbol(hint.cell, 0)
        return _entered(board, hint.cell, hint.value)

    def with_moves(self, board: Board, changes: Mapping[int, int]) -> Board:
        for cell, symbol in changes.items():
            board = board.with_symbol(cell, symbol, entered=True)
        return board

    def is_finished(self, board: Board) -> bool:
        rules, cells = board.rules, board.cells
        if not (rules.leaves_blanks or all(cells)) or find_clashes(board):
            return False
        return all(
            constraint.narrow(tuple(1 << cells[cell] for cell in constraint.cells))
            for constraint in rules.constraints
        )

    def new(self, rules: Rules, level: str, random: Random) -> Board:
        from gridglance.solver.search.generator import full_board

        return self.thinned(lambda: full_board(rules, random), level, random)

    def invent(self, order: Order) -> Board | None:
        return import_module(self.inventing).invent(order, self) if self.inventing else None

    def thinned(self, finished: Callable[[], Board], level: str, random: Random) -> Board:
        """A puzzle of `level`, from one of the finished boards that `finished` makes."""
        from gridglance.solver.search import generator

        for _ in range(ATTEMPTS):
            if level == EXPERT:
                board = generator.bold_puzzle_from(finished(), random)
            else:
                board = generator.puzzle_from(finished(), level, random)
            if self.suits(board, level):
                return board
        size = board.rules.size
        raise GridglanceError(f"No {level} puzzle was found at {size}x{size}; try another level.")

    def suits(self, board: Board, level: str) -> bool:
        """Whether hints finish a new puzzle with no what-if and, for an expert, not by singles."""
        # What propagation finds from groups alone, a player finds too.
        if level != EXPERT and not board.rules.constraints:
            return True
        from gridglance.solver.deduce.reasoning import is_expert, is_within_reach

        return (is_expert if level == EXPERT else is_within_reach)(board, self.techniques)


def why_given(board: Board, cell: int, words: Wording) -> str | None:
    if board.cells[cell] and cell not in board.entered:
        return sentence(f"{words.cell(cell)} is a given, and cannot be changed")
    return None


def _entered(board: Board, cell: int, symbol: int) -> Board:
    """As apps do, it rubs out the notes that the entry rules out."""
    moved, words = board.with_symbol(cell, symbol, entered=True), Wording(board.rules)
    notes = dict(moved.notes)
    for other in notes:
        broken = broken_rule(moved, other, symbol, words) if symbol in notes[other] else None
        if broken and cell in broken[1]:
            notes[other] -= {symbol}
    return replace(moved, notes=notes)
