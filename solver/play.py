"""A puzzle being played. Rows and columns count from 1, as the player sees them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from gridglance.solver.model.board import Board, find_clashes
from gridglance.solver.model.wording import Wording, broken_rule, sentence


@dataclass(frozen=True)
class Verdict:
    """What became of a move. It is true if the move was made."""

    accepted: bool
    reason: str = ""
    """Why it was ignored, in one sentence."""
    conflicts: frozenset[int] = frozenset()
    """The cells whose symbols forbid it."""

    def __bool__(self) -> bool:
        return self.accepted


class Game:
    """Takes the moves that keep the rules, whether or not they lead to the solution."""

    def __init__(self, board: Board, names: Sequence[str] | None = None) -> None:
        self._history = [board]
        self._words = Wording(board.rules, names)

    @property
    def board(self) -> Board:
        return self._history[-1]

    @property
    def finished(self) -> bool:
        return all(self.board.cells) and not find_clashes(self.board)

    def move(self, row: int, column: int, symbol: int) -> Verdict:
        """Enter `symbol` in an empty cell."""
        board, words = self.board, self._words
        if fault := self._why_locked(row, column):
            return Verdict(False, sentence(fault))
        cell = self._cell(row, column)
        if not 1 <= symbol <= board.rules.symbols:
            return Verdict(False, f"The symbols run from 1 to {board.rules.symbols}.")
        if board.cells[cell]:
            held = words.some(board.cells[cell])
            return Verdict(False, sentence(f"{words.cell(cell)} is already filled with {held}"))
        if broken := broken_rule(board, cell, symbol, words):
            clause, conflicts = broken
            reason = f"{words.cell(cell)} cannot be {words.some(symbol)}: {clause}"
            return Verdict(False, sentence(reason), frozenset(conflicts))
        self._history.append(board.with_symbol(cell, symbol, entered=True))
        return Verdict(True)

    def erase(self, row: int, column: int) -> Verdict:
        """Take one of the player's entries off the board."""
        if fault := self._why_locked(row, column):
            return Verdict(False, sentence(fault))
        cell = self._cell(row, column)
        if not self.board.cells[cell]:
            return Verdict(False, sentence(f"{self._words.cell(cell)} is already empty"))
        self._history.append(self.board.with_symbol(cell, 0))
        return Verdict(True)

    def undo(self) -> Verdict:
        """Take back the last move or erasure."""
        if len(self._history) == 1:
            return Verdict(False, "There is no move to undo.")
        self._history.pop()
        return Verdict(True)

    def _cell(self, row: int, column: int) -> int:
        return (row - 1) * self.board.rules.size + column - 1

    def _why_locked(self, row: int, column: int) -> str | None:
        size = self.board.rules.size
        if not (1 <= row <= size and 1 <= column <= size):
            return f"rows and columns run from 1 to {size}"
        cell = self._cell(row, column)
        if self.board.cells[cell] and cell not in self.board.entered:
            return f"{self._words.cell(cell)} is a given, and cannot be changed"
        return None
