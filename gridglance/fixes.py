"""The player's word on single cells, as in `--set r3c4=7`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from gridglance.solver import Board, GridglanceError, Rules, parse_symbol

_FIX = re.compile(r"\s*r(\d{1,3})\s*c(\d{1,3})\s*=\s*(\+?)(\S+)\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Fix:
    """What a cell shows. It is kept as typed, since its meaning depends on the board."""

    row: int
    column: int
    mark: str
    entered: bool = False

    @classmethod
    def parse(cls, text: str) -> Fix:
        if not (match := _FIX.fullmatch(text)):
            raise GridglanceError(f"{text!r} should name a cell and its symbol, as in r3c4=7.")
        return cls(int(match[1]), int(match[2]), match[4], bool(match[3]))

    def resolve(self, rules: Rules) -> tuple[int, int]:
        """The cell and the symbol."""
        size = rules.size
        if not (1 <= self.row <= size and 1 <= self.column <= size):
            raise GridglanceError(
                f"There is no cell r{self.row}c{self.column} on a {size}x{size} board."
            )
        return (self.row - 1) * size + self.column - 1, parse_symbol(self.mark, rules)


def apply_fixes(board: Board, fixes: Iterable[Fix]) -> Board:
    """An entry stays an entry, and `+` makes one."""
    for fix in fixes:
        cell, symbol = fix.resolve(board.rules)
        board = board.with_symbol(cell, symbol, entered=fix.entered or cell in board.entered)
    return board
