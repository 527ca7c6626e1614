"""The rules of Futoshiki."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from gridglance.solver.model.constraints import Constraint, Options, Phrases
from gridglance.solver.model.markings import Markings
from gridglance.solver.model.rules import Rules, lines

NAME = "futoshiki"


@dataclass(frozen=True)
class Less(Constraint):
    """The first of two cells holds a smaller number than the second."""

    symbols: int

    def narrow(self, options: Options) -> Options | None:
        smaller, larger = options
        larger &= -2 * (smaller & -smaller)
        return (smaller & (1 << larger.bit_length() - 1) - 1, larger) if larger else None

    def breakers(self, board: Sequence[int]) -> list[int]:
        smaller, larger = (board[cell] for cell in self.cells)
        is_broken = (smaller or 1) >= (larger or self.symbols)
        return [cell for cell in self.cells if is_broken and board[cell]]

    def why(self, board: Sequence[int], cell: int, words: Phrases) -> str:
        other = sum(self.cells) - cell
        held = f"the {board[other]} in " if board[other] else ""
        relation = "smaller" if cell == self.cells[0] else "larger"
        return f"it must be {relation} than {held}{words.cell(other)}"


def build(size: int, markings: Markings) -> Rules:
    return Rules(
        name=NAME,
        size=size,
        symbols=size,
        groups=lines(size),
        given_shares=(0.2, 0.08, 0),
        markings=markings,
        constraints=tuple(Less(tuple(sign), size) for sign in markings.inequalities),
    )
