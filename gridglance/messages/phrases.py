"""The phrases that every part of a message shares."""

from __future__ import annotations

from collections.abc import Iterable

from gridglance.findings import Findings
from gridglance.position import Position
from gridglance.solver.families import family_of
from gridglance.solver.model.markings import KIND_NAMES, short_name
from gridglance.solver.model.wording import Wording, listing

MOST_NAMED = 12
"""Cells in one list, beyond which the rest are counted."""
MOST_NAMED_IN_CAPTION = 4
"""Fewer, since the picture marks them all."""


def marking_noun(kind: str) -> str:
    """What a player calls one item of a field of Markings, such as "cage"."""
    return KIND_NAMES.get(kind, kind).removesuffix("s")


class Phrases:
    def __init__(self, position: Position, findings: Findings, *, with_options: bool) -> None:
        self.position, self.findings = position, findings
        self.board, self.reading = position.board, position.reading
        self.with_options = with_options
        self.most = MOST_NAMED if with_options else MOST_NAMED_IN_CAPTION

    def either(self, option: str, control: str) -> str:
        """The words for the command line, or those for a picture or the page."""
        return option if self.with_options else control

    def puzzle(self) -> str:
        return family_of(self.board.rules).describe(self.board.rules) if self.board else "grid"

    def cell(self, cell: int) -> str:
        return short_name(cell, self.position.size)

    def cells(self, cells: Iterable[int], conjunction: str = "and") -> str:
        names = [self.cell(cell) for cell in sorted(cells)]
        if len(names) > self.most + 1:
            names = [*names[: self.most], f"{len(names) - self.most} more"]
        return listing(names, conjunction)

    def held(self, cell: int) -> str:
        """Such as "a 7", "an apple", "picture 3" or "empty"."""
        assert self.board is not None
        words, symbol = (
            Wording(self.board.rules, self.position.symbol_names),
            self.board.cells[cell],
        )
        return words.some(symbol) if symbol else "empty"

    def set_option(self, cell: int) -> str:
        return f"--set {self.cell(cell)}=N (0 for empty)"
