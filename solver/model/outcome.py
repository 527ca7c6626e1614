"""What became of a search, and of a move."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Status = Literal["solved", "several_solutions", "no_solution", "gave_up"]


@dataclass(frozen=True)
class Outcome:
    """What the search found. With several solutions, `solution` is one of them."""

    status: Status
    solution: tuple[int, ...] | None = None
    clashes: frozenset[int] = frozenset()
    """The givens that break a rule as they stand."""
    moves: tuple[int, ...] | None = None
    """Where pieces move: the symbols to move, in order. `solution` is then the goal."""
    shortest: bool | None = None
    """With `moves`: whether it is proved that no shorter answer exists."""
    reason: str = ""
    """Why there is no solution, in one sentence, where no cell can be blamed."""
    path: tuple[int, ...] | None = None
    """Where the answer is a path: its cells in order. `solution` numbers them from 1."""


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
