"""A board as a graph: its waypoints in order, and the ways between cells.

waypoint  a numbered cell
leg       the part of the path from one waypoint to the next
edge      two neighbours with no wall between them, the lower cell first
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gridglance.solver.model.board import Board
from gridglance.solver.model.markings import Markings, short_name
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.shapes import sides

NAME = "zip"
EFFORTS = {
    "only way": 0.5,
    "no side to spare": 1.0,
    "number order": 1.1,
    "no loop": 1.1,
    "no early end": 1.5,
    "dead end": 3.0,
    "cut off": 4.0,
    "blocked number": 4.0,
    "what-if": 20.0,
    "nested what-if": 200.0,
    "search": 1000.0,
}
"""How hard each technique is to spot and follow."""

Edge = tuple[int, int]
Path = tuple[int, ...]


class Course(NamedTuple):
    size: int
    waypoints: tuple[int, ...]
    exits: tuple[tuple[int, ...], ...]
    """For each cell, the neighbours that no wall parts it from."""

    @property
    def edges(self) -> list[Edge]:
        return [
            (cell, other) for cell, own in enumerate(self.exits) for other in own if cell < other
        ]


def build(size: int, markings: Markings) -> Rules:
    # A solution numbers every cell, so there are as many symbols as cells.
    return Rules(NAME, size, size * size, (), markings=markings, leaves_blanks=True)


def course_of(board: Board) -> Course:
    size, walls = board.rules.size, set(board.rules.markings.walls)
    numbered = (cell for cell, number in enumerate(board.cells) if number)
    exits = tuple(
        tuple(other for other in own if edge(cell, other) not in walls)
        for cell, own in enumerate(sides(size))
    )
    return Course(size, tuple(sorted(numbered, key=board.cells.__getitem__)), exits)


def edge(cell: int, other: int) -> Edge:
    return (cell, other) if cell < other else (other, cell)


def numbering(path: Sequence[int]) -> tuple[int, ...]:
    """Each cell's place in a whole path, from 1."""
    places = {cell: place for place, cell in enumerate(path, 1)}
    return tuple(places[cell] for cell in range(len(path)))


def repeated(board: Board) -> frozenset[int]:
    """The cells whose number stands more than once."""
    cells = board.cells
    return frozenset(cell for cell, own in enumerate(cells) if own and cells.count(own) > 1)


def why_no_path(board: Board) -> str:
    """A reason that takes no search to see, or else nothing."""
    size, numbers = board.rules.size, sorted(filter(None, board.cells))
    if twins := repeated(board):
        return f"The number {board.cells[min(twins)]} stands more than once."
    if len(numbers) < 2:
        return "The path needs at least a 1 to start from and a 2 to end on."
    if missing := set(range(1, numbers[-1])).difference(numbers):
        return f"The numbers run up to {numbers[-1]}, but there is no {min(missing)}."
    course = course_of(board)
    ends = course.waypoints[0], course.waypoints[-1]
    for cell, exits in enumerate(course.exits):
        if len(exits) < (1 if cell in ends else 2):
            return f"Walls leave the path no way through {short_name(cell, size)}."
    # Each move changes colour on a chessboard, whose corners' colour has the odd cell if any.
    if sum(sum(divmod(cell, size)) % 2 for cell in ends) != 1 - size % 2:
        return (
            f"No path through every cell runs from the 1 to the {numbers[-1]}: each move changes "
            "colour on a chessboard, and these two have the wrong colours for that."
        )
    return ""


def objection(board: Board, path: Sequence[int], cell: int) -> str:
    """A clause that says which rule forbids `cell` as the next after `path`, if any does."""
    number, last = board.cells[cell], max(board.cells)
    if not path:
        return "" if number == 1 else "the path starts at the 1"
    due = 1 + sum(1 for own in path if board.cells[own])
    if cell in path:
        return "it has been there already"
    if cell not in sides(board.rules.size)[path[-1]]:
        return "it moves only between neighbours"
    if edge(path[-1], cell) in board.rules.markings.walls:
        return "there is a wall in the way"
    if due > last:
        return f"it ends at the {last}"
    if number not in (0, due):
        return f"the {due} comes before the {number}"
    if number == last and len(path) + 1 < len(board.cells):
        return f"it ends at the {last}, and must fill every other cell first"
    return ""
