"""The search for paths. It keeps, for each leg, the edges that the leg may still use.

A plane has a bit for each cell, with a spare column and row so that no shift wraps round. An edge
is the bit of its upper or left cell, in a plane of edges across or one of edges down. The legs'
planes lie end to end in one integer, so that each step of reasoning serves them all at once.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import inf
from random import Random
from time import monotonic
from typing import NamedTuple

from gridglance.solver.families.zip.course import Course, Edge, Path, course_of, edge, why_no_path
from gridglance.solver.model.board import Board

FIRST_RESTART = 20
"""Dead ends before the search first starts again, keeping what it learnt of where they lie."""
RESTART_GROWTH = 1.3
CHANCE = 3
"""Dead ends that chance may add to an edge's count, so that each restart goes its own way."""


class State(NamedTuple):
    across: int
    down: int
    """For each leg, the edges that it may use."""
    joined_across: int
    joined_down: int
    """The edges that the path is known to use."""


class Paths:
    """Searches on one course. They share the limits, and what is learnt of dead ends."""

    def __init__(self, course: Course, deadline: float, steps: float = inf) -> None:
        self._course, self._deadline, self._steps = course, deadline, steps
        size, legs = course.size, len(course.waypoints) - 1
        width = self._width = size + 1
        plane = self._plane = width * width
        self._bits = [1 << cell // size * width + cell % size for cell in range(size * size)]
        self._cells = sum(self._bits)
        self._each_leg = sum(1 << leg * plane for leg in range(legs))
        self._halves = [plane << n for n in reversed(range((legs - 1).bit_length()))]
        waypoints = [self._bits[cell] for cell in course.waypoints]
        self._tips = waypoints[0] | waypoints[-1]
        self._starts = sum(bit << leg * plane for leg, bit in enumerate(waypoints[:-1]))
        self._goals = sum(bit << leg * plane for leg, bit in enumerate(waypoints[1:]))
        self._free = (self._cells - sum(waypoints)) * self._each_leg
        across, down = self._planes(course.edges)
        inside = self._free | self._starts | self._goals
        self._start = State(
            across * self._each_leg & inside & inside >> 1,
            down * self._each_leg & inside & inside >> width,
            0,
            0,
        )
        self._weights = [1.0] * plane
        self._random = Random(0)

    def state(self, joined: Iterable[Edge] = (), cut: Iterable[Edge] = ()) -> State | None:
        """All that follows from using some edges and not others; None at a dead end."""
        return self._settled(
            self._cut(self._joined(self._start, *self._planes(joined)), *self._planes(cut))
        )

    def find(self, state: State | None, wanted: int) -> list[Path]:
        """Up to `wanted` whole paths. Raises TimeoutError at the deadline or the last step."""
        found: list[State] = []
        untried: list[tuple[State, int, int]] = []
        root, dead_ends, patience = state, 0, float(FIRST_RESTART)
        while len(found) < wanted:
            if state and (choice := self._choose(state)):
                untried.append((state, *choice))
                state = self._joined(state, *choice)
            elif state and state not in found:
                found.append(state)
                continue
            elif not untried:
                break
            elif (dead_ends := dead_ends + 1) > patience:
                state, untried, dead_ends, patience = root, [], 0, patience * RESTART_GROWTH
                continue
            else:
                before, *_ = last = untried.pop()
                choice = last[1:]
                state = self._cut(before, *choice)
            self._steps -= 1
            if self._steps < 0 or monotonic() >= self._deadline:
                raise TimeoutError
            if not (state := self._settled(state)):
                self._weights[(choice[0] | choice[1]).bit_length() - 1] += 1
            elif not untried:
                root = state
        return [self._path(state) for state in found]

    def _planes(self, edges: Iterable[Edge]) -> tuple[int, int]:
        across = down = 0
        for first, second in edges:
            if second == first + 1:
                across |= self._bits[first]
            else:
                down |= self._bits[first]
        return across, down

    def _joined(self, state: State, across: int, down: int) -> State:
        return State(*state[:2], state.joined_across | across, state.joined_down | down)

    def _cut(self, state: State, across: int, down: int) -> State:
        each = self._each_leg
        return State(state.across & ~(across * each), state.down & ~(down * each), *state[2:])

    def _in_any_leg(self, planes: int) -> int:
        for half in self._halves:
            planes |= planes >> half
        return planes & self._cells

    def _settled(self, state: State) -> State | None:
        across, down, joined_across, joined_down = state
        width, cells, tips, each = self._width, self._cells, self._tips, self._each_leg
        free, ends = self._free, self._starts | self._goals
        is_connected = False
        while True:
            before = across, down, joined_across, joined_down
            # Each cell has two edges, and a tip counts as having one already.
            open_across, open_down = self._in_any_leg(across), self._in_any_leg(down)
            if joined_across & ~open_across or joined_down & ~open_down:
                return None
            one, two, three = _degrees(open_across, open_down, width)
            if (two | one & tips) != cells:
                return None
            tight = cells & ~(three | two & tips)
            joined_across |= open_across & (tight | tight >> 1)
            joined_down |= open_down & (tight | tight >> width)
            one, two, three = _degrees(joined_across, joined_down, width)
            if three or two & tips:
                return None
            full = two | one & tips
            across &= ~(((full | full >> 1) & ~joined_across) * each)
            down &= ~(((full | full >> width) & ~joined_down) * each)
            # A leg leaves out a cell where it would stop short, or could not take a joined edge.
            one, two, _ = _degrees(across, down, width)
            if ends & ~one:
                return None
            used_across, used_down = joined_across * each, joined_down * each
            lacks_across, lacks_down = used_across & ~across, used_down & ~down
            lacking = lacks_across | lacks_across << 1 | lacks_down | lacks_down << width
            out = free & (lacking | ~two)
            across &= ~(out | out >> 1)
            down &= ~(out | out >> width)
            # A leg that has one way out of its waypoint takes it, and no other leg does.
            forced = ends & ~two
            own_across = across & (forced | forced >> 1)
            own_down = down & (forced | forced >> width)
            taken_across, taken_down = self._in_any_leg(own_across), self._in_any_leg(own_down)
            joined_across |= taken_across
            joined_down |= taken_down
            across &= own_across | ~(taken_across * each)
            down &= own_down | ~(taken_down * each)
            # Nor has it a second way out: a joined edge that the waypoint's other leg lacks.
            across, down = self._one_way_out(across, down, used_across, used_down)
            if before != (across, down, joined_across, joined_down):
                is_connected = False
            elif is_connected:
                return State(*before)
            else:
                reached = self._reached(across, down)
                if self._goals & ~reached:
                    return None
                across, down, is_connected = across & reached, down & reached, True
                if (across, down) == before[:2]:
                    return State(*before)

    def _one_way_out(
        self, across: int, down: int, used_across: int, used_down: int
    ) -> tuple[int, int]:
        width, plane, starts, goals = self._width, self._plane, self._starts, self._goals
        sure = []
        for edges, used, step in (across, used_across, 1), (down, used_down, width):
            rival = (starts | starts >> step) & edges << plane
            rival |= (goals | goals >> step) & edges >> plane
            sure.append(edges & used & ~rival)
        done = (starts | goals) & (sure[0] | sure[0] << 1 | sure[1] | sure[1] << width)
        return across & (sure[0] | ~(done | done >> 1)), down & (sure[1] | ~(done | done >> width))

    def _reached(self, across: int, down: int) -> int:
        """For each leg, the cells that it can get to from its start."""
        width, reached, before = self._width, self._starts, 0
        while reached != before:
            before = reached
            # The carry of an addition runs along a row of edges.
            reached |= (across + (reached & across)) ^ across
            reached |= reached >> 1 & across
            reached |= (reached & down) << width
            reached |= reached >> width & down
        return reached

    def _choose(self, state: State) -> tuple[int, int] | None:
        """An edge at a loose end: one with many dead ends for the legs that may use it."""
        width, weights = self._width, self._weights
        across = self._in_any_leg(state.across) & ~state.joined_across
        down = self._in_any_leg(state.down) & ~state.joined_down
        if not across | down:
            return None
        one, _, three = _degrees(across, down, width)
        loose = one & (self._tips | _degrees(state.joined_across, state.joined_down, width)[0])
        narrow = loose & ~three or loose or one
        best, best_score = (0, 0), 0.0
        for edges, step, legs in (across, 1, state.across), (down, width, state.down):
            edges &= narrow | narrow >> step
            between_ends = loose & loose >> step
            while edges:
                place = edges.bit_length() - 1
                edges ^= 1 << place
                score = weights[place] + weights[place + step] + CHANCE * self._random.random()
                score *= 1 + (between_ends >> place & 1)
                score /= (legs >> place & self._each_leg).bit_count()
                if score > best_score:
                    best, best_score = (1 << place, 0) if step == 1 else (0, 1 << place), score
        return best

    def _path(self, state: State) -> Path:
        course, bits = self._course, self._bits
        path, last = [course.waypoints[0]], -1
        while len(path) < len(bits):
            cell = path[-1]
            for other in course.exits[cell]:
                joined = state.joined_across if abs(other - cell) == 1 else state.joined_down
                if other != last and joined & bits[min(cell, other)]:
                    path.append(other)
                    break
            last = cell
        return tuple(path)


def find_paths(board: Board, begun: Sequence[int], wanted: int, deadline: float) -> list[Path]:
    """Up to `wanted` solutions that start as `begun` does. Raises TimeoutError."""
    if why_no_path(board) or (begun and board.cells[begun[0]] != 1):
        return []
    search = Paths(course_of(board), deadline)
    return search.find(search.state(edge(*step) for step in pairwise(begun)), wanted)


def right_length(board: Board, deadline: float) -> int | None:
    """How many of the drawn cells some solution starts with; None if there is no solution."""
    drawn, right = board.drawn, None
    paths = find_paths(board, (), 1, deadline)
    while paths:
        right = next((n for n, cell in enumerate(drawn) if paths[0][n] != cell), len(drawn))
        paths = find_paths(board, drawn[: right + 1], 1, deadline) if right < len(drawn) else []
    return right


def _degrees(across: int, down: int, width: int) -> tuple[int, int, int]:
    """The cells that have at least one, two and three of these edges."""
    left, up = across << 1, down << width
    level, upright = across | left, down | up
    both_level, both_upright = across & left, down & up
    two = both_level | both_upright | level & upright
    return level | upright, two, both_level & upright | both_upright & level
