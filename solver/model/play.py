"""How a family's boards are solved, played and made."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from types import MappingProxyType
from typing import Literal, NamedTuple

from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import Hint
from gridglance.solver.model.outcome import Outcome, Verdict
from gridglance.solver.model.repair import Repair
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.wording import Wording

TIME_LIMIT = 10.0
"""Seconds."""
SUSPECT_TIME_LIMIT = 1.0
"""Seconds. Suspects only improve a message, so they are not worth a long wait."""


class Order(NamedTuple):
    """What a new puzzle is to be."""

    size: int
    level: str
    variants: frozenset[str]
    random: Random


class Play(ABC):
    """Time limits are in seconds. `solver/play.py` says what each question means."""

    gesture: Literal["fill", "push", "trace"]
    """The input that a front end offers: a keypad, a tap on a tile, or a dragged line."""
    marks: tuple[str, ...] = ()
    """The fields of Board, besides its cells, that a player may add to."""
    all_clear = "all is right so far"
    """What to tell a player who has made no mistake."""
    efforts: Mapping[str, float] = MappingProxyType({})
    """For hints that no deduction stands behind: how hard each technique is. A single is 1."""

    @abstractmethod
    def solve(self, board: Board, time_limit: float) -> Outcome: ...

    @abstractmethod
    def undecided(self, board: Board, time_limit: float) -> frozenset[int]: ...

    @abstractmethod
    def hint(self, board: Board, words: Wording, time_limit: float) -> Hint | None: ...

    @abstractmethod
    def mistakes(self, board: Board, time_limit: float) -> frozenset[int]: ...

    @abstractmethod
    def suspects(self, board: Board, time_limit: float) -> frozenset[int]: ...

    @abstractmethod
    def is_finished(self, board: Board) -> bool: ...

    @abstractmethod
    def move(self, board: Board, cell: int, symbol: int, words: Wording) -> Board | Verdict:
        """The board after the move, or why the move is refused."""

    @abstractmethod
    def erase(self, board: Board, cell: int, words: Wording) -> Board | Verdict:
        """The board less what the player put in `cell`, or why nothing can go."""

    @abstractmethod
    def take(self, board: Board, hint: Hint) -> Board:
        """The board once the player has followed `hint`."""

    @abstractmethod
    def new(self, rules: Rules, level: str, random: Random) -> Board:
        """A new puzzle with just these rules."""

    def invent(self, order: Order) -> Board | None:
        """A new puzzle together with its markings; None if `new` is all that it takes."""
        return None

    def with_moves(self, board: Board, changes: Mapping[int, int]) -> Board:
        """The board once the player's moves have left these symbols in these cells."""
        for cell, symbol in changes.items():
            board = board.with_symbol(cell, symbol)
        return board

    def take_backs(self, board: Board, time_limit: float) -> list[Repair]:
        """The smallest sets of symbols whose removal gives a board with no solution one."""
        return []

    def as_meant(self, board: Board, time_limit: float) -> Board:
        return board

    def is_plausible(self, board: Board) -> bool:
        """Whether the cells could be a position of this puzzle at all, right or wrong."""
        return True

    def aim(self, rules: Rules) -> str:
        """A clause that names the goal, where boards that look alike may have different ones."""
        return ""
