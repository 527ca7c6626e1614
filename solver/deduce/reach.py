"""How far the techniques get on a puzzle that is being made, and adding clues until they finish."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from gridglance.solver.deduce.bits import members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.repertoire import Grade, Repertoire
from gridglance.solver.model.board import Board

CELLS_TRIED = 1500
"""Over all the boards that are tried for one puzzle: small ones are quick, and seldom hard."""


def reasoned(position: Position, repertoire: Repertoire, hardest: Grade) -> Position:
    """`position`, once the techniques up to `hardest` have done all that they can in it."""
    finders = [
        find
        for grade in Grade
        if grade <= hardest
        for find in repertoire.eliminations.get(grade, ())
    ]
    while position.safe & position.open:
        placed = (union(1 << s.candidate for s in find(position)) for find in repertoire.placements)
        removed = (union(s.removes for s in find(position)) & position.open for find in finders)
        if found := next(filter(None, placed), 0):
            for candidate in members(found):
                position.place(candidate)
        elif found := next(filter(None, removed), 0):
            position.remove(found)
        else:
            break
    return position


class Level(NamedTuple):
    """The techniques that a level's puzzles may need."""

    repertoire: Repertoire
    hardest: Grade

    def stalls_at(self, board: Board, solution: Sequence[int]) -> Position:
        return reasoned(Position(board, [solution]), *self)


def at_level(
    level: str,
    levels: Mapping[str, Level],
    solution: Sequence[int],
    fresh: Callable[[], Board],
    with_clue: Callable[[Board, Position], Board],
) -> Board:
    """A puzzle that the level's techniques finish, and those of the level below do not.

    It starts as a `fresh` board and gains a clue wherever they stall. That they finish it proves
    `solution` the only one, so none of them may assume that. A small board may have no need of
    harder techniques however it is drawn, and then the last one tried will do.
    """
    own, names = levels[level], list(levels)
    below = levels[names[max(names.index(level) - 1, 0)]]
    for _ in range(max(1, CELLS_TRIED // len(solution))):
        board = fresh()
        while (position := own.stalls_at(board, solution)).empty:
            board = with_clue(board, position)
        if below == own or below.stalls_at(board, solution).empty:
            break
    return board
