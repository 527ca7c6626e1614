"""The play of Zip. The search, the hints and the making of puzzles are imported on use."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random
from time import monotonic

from gridglance.solver.families.zip.course import (
    EFFORTS,
    build,
    course_of,
    edge,
    numbering,
    objection,
    repeated,
    why_no_path,
)
from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import Hint
from gridglance.solver.model.markings import UNMARKED
from gridglance.solver.model.outcome import Outcome, Verdict
from gridglance.solver.model.play import Order, Play
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.wording import Wording, sentence

NO_PATH = "No path runs through every cell and meets the numbers in order."


class Tracing(Play):
    gesture = "trace"
    marks = ("drawn",)
    efforts = EFFORTS

    def solve(self, board: Board, time_limit: float) -> Outcome:
        from gridglance.solver.families.zip.paths import find_paths

        if reason := why_no_path(board):
            return Outcome("no_solution", clashes=repeated(board), reason=reason)
        try:
            paths = find_paths(board, (), 2, monotonic() + time_limit)
        except TimeoutError:
            return Outcome("gave_up")
        if not paths:
            return Outcome("no_solution", reason=NO_PATH)
        solution = numbering(paths[0])
        return Outcome("several_solutions" if paths[1:] else "solved", solution, path=paths[0])

    def undecided(self, board: Board, time_limit: float) -> frozenset[int]:
        """The cells that the paths do not all enter and leave by the same sides."""
        from gridglance.solver.families.zip.paths import Paths

        if why_no_path(board):
            return frozenset()
        search = Paths(course_of(board), monotonic() + time_limit)
        shared = set()
        with suppress(TimeoutError):
            if len(found := search.find(search.state(), 2)) < 2:
                return frozenset()
            unproved = {edge(*step) for step in pairwise(found[0])}
            while unproved:
                tried = min(unproved)
                if others := search.find(search.state(cut=[tried]), 1):
                    unproved &= {edge(*step) for step in pairwise(others[0])}
                else:
                    shared.add(tried)
                    unproved.remove(tried)
        waypoints = course_of(board).waypoints
        ends = [waypoints[0], waypoints[-1], *(cell for own in shared for cell in own)]
        return frozenset(cell for cell in range(len(board.cells)) if ends.count(cell) < 2)

    def hint(self, board: Board, words: Wording, time_limit: float) -> Hint | None:
        from gridglance.solver.families.zip.hints import hint

        with suppress(TimeoutError):
            return None if self.is_finished(board) else hint(board, words, monotonic() + time_limit)
        return None

    def mistakes(self, board: Board, time_limit: float) -> frozenset[int]:
        """The cell at which the drawn path first goes wrong."""
        from gridglance.solver.families.zip.paths import right_length

        with suppress(TimeoutError):
            right = right_length(board, monotonic() + time_limit)
            return frozenset(board.drawn[right : right + 1] if right is not None else ())
        return frozenset()

    def suspects(self, board: Board, time_limit: float) -> frozenset[int]:
        return repeated(board) or self.mistakes(board, time_limit)

    def is_plausible(self, board: Board) -> bool:
        return not repeated(board)

    def is_finished(self, board: Board) -> bool:
        """The path is drawn to the end, or every cell has its number."""
        path = course_of(board).waypoints if all(board.cells) else board.drawn
        if len(path) < len(board.cells) or why_no_path(board):
            return False
        return not any(objection(board, path[:place], cell) for place, cell in enumerate(path))

    def move(self, board: Board, cell: int, symbol: int, words: Wording) -> Board | Verdict:
        """Draws on to a cell in line with the path's end, or cuts the path back to a cell on it."""
        if 1 not in board.cells:
            return Verdict(False, "The board has no 1 to start from.")
        path, size = board.drawn or (board.cells.index(1),), board.rules.size
        if cell in path:
            return replace(board, drawn=path[: path.index(cell) + 1])
        head = path[-1]
        if cell // size != head // size and cell % size != head % size:
            return Verdict(False, sentence(f"the path must go on from {words.cell(head)}"))
        step = (1 if cell > head else -1) * (1 if cell // size == head // size else size)
        for onward in range(head + step, cell + step, step):
            if clause := objection(board, path, onward):
                reason = f"the path cannot go on to {words.cell(onward)}: {clause}"
                return Verdict(False, sentence(reason), frozenset([onward]))
            path = (*path, onward)
        return replace(board, drawn=path)

    def erase(self, board: Board, cell: int, words: Wording) -> Board | Verdict:
        if cell not in board.drawn:
            return Verdict(False, sentence(f"the path does not reach {words.cell(cell)}"))
        return replace(board, drawn=board.drawn[: board.drawn.index(cell)])

    def take(self, board: Board, hint: Hint) -> Board:
        if not hint.value:
            return replace(board, drawn=board.drawn[: board.drawn.index(hint.cell)])
        stretch = (cell for cell, _ in hint.steps[-1].places)
        return replace(board, drawn=(*(board.drawn or [board.cells.index(1)]), *stretch))

    def new(self, rules: Rules, level: str, random: Random) -> Board:
        from gridglance.solver.families.zip.inventing import invent

        return invent(rules, level, random, wall_share=0)

    def invent(self, order: Order) -> Board:
        from gridglance.solver.families.zip.inventing import invent

        return invent(build(order.size, UNMARKED), order.level, order.random)
