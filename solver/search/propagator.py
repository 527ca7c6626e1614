"""What the search asks of each way of propagating."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol


class Propagator(Protocol):
    """Draws the consequences of a choice.

    A state is an integer whose bits are the candidates still open, and a candidate is the int
    `cell * symbols + symbol - 1`. `weights` is one search's record of which rules failed.
    """

    start: int

    def place(self, state: int, candidates: Iterable[int]) -> int:
        """The state with `candidates` filled in; if they clash, one that propagates to 0."""

    def exclude(self, state: int, candidate: int) -> int: ...

    def without(self, state: int, cell: int, symbol: int) -> int:
        """As `exclude`. Where cells may stay empty, `symbol` may be 0."""

    def propagate(self, state: int, changed: int, weights: list[int]) -> int:
        """The state less all that follows from losing the `changed` bits; 0 at a dead end."""

    def choose(self, state: int, weights: list[int]) -> int | None:
        """The candidate to try next, or None once the board is full."""

    def new_weights(self) -> list[int]: ...

    def solution(self, state: int) -> tuple[int, ...]: ...
