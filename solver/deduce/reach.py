"""How far the techniques get on a puzzle that is being made."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gridglance.solver.deduce.bits import members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.repertoire import Grade, Repertoire
from gridglance.solver.model.board import Board


class Level(NamedTuple):
    """The techniques that a level's puzzles may need."""

    repertoire: Repertoire
    hardest: Grade

    def stalls_at(self, board: Board, solution: Sequence[int]) -> list[int]:
        """The cells of `solution` that are still empty once they have done all that they can."""
        position, (repertoire, hardest) = Position(board, [solution]), self
        grades = (grade for grade in Grade if grade <= hardest)
        finders = [find for grade in grades for find in repertoire.eliminations.get(grade, ())]
        while position.safe & position.open:
            placed = (
                union(1 << step.candidate for step in find(position))
                for find in repertoire.placements
            )
            removed = (
                union(step.removes for step in find(position)) & position.open for find in finders
            )
            if found := next(filter(None, placed), 0):
                for candidate in members(found):
                    position.place(candidate)
            elif found := next(filter(None, removed), 0):
                position.remove(found)
            else:
                break
        return position.graph.cells_in(position.safe & position.open)

    def finishes(self, board: Board, solution: Sequence[int]) -> bool:
        """If so, and no technique assumes that there is only one solution, there is."""
        return not self.stalls_at(board, solution)
