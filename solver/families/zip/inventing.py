"""New Zip puzzles: draw a path, then add numbers and walls until reasoning finds it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from math import inf
from random import Random
from typing import NamedTuple

from gridglance.solver.families.zip.course import Course, Edge, Path, course_of, edge
from gridglance.solver.families.zip.paths import Paths
from gridglance.solver.families.zip.reasoning import Fact, Knowledge
from gridglance.solver.families.zip.stretches import (
    GLANCE,
    LONG_TRIAL,
    SHORT_TRIAL,
    Trial,
    spread,
)
from gridglance.solver.model.board import Board
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.markings import Wall
from gridglance.solver.model.rules import Rules

TRIALS: dict[str, tuple[Trial, ...]] = {
    "easy": (),
    "medium": (GLANCE,),
    "hard": (SHORT_TRIAL,),
    "expert": (LONG_TRIAL,),
}
"""How far a level's puzzles may need a supposition followed."""
FIRST_NUMBERS = {"easy": 0.25, "medium": 0.2, "hard": 0.15, "expert": 0.12}
"""The share of cells that are numbered from the start."""
WALL_SHARE = 0.5
"""Of the clues that are added, those that are walls."""
BITES = 20
"""For each cell of the board: times that the path is turned over."""
CELLS_TRIED = 300
"""Over all the paths that are tried for one that the level below cannot finish."""
RIVAL_STEPS = 200
"""Choices after which reasoning is left to show where a clue is wanted."""
SEARCH_STEPS = 20_000
"""Choices after which walls that were asked for are taken to leave no path."""


class _Clues(NamedTuple):
    rules: Rules
    path: Path
    numbered: frozenset[int]
    latest: tuple[int, ...] = ()
    """The cells of the clue that was added last."""

    @property
    def board(self) -> Board:
        cells = [0] * len(self.path)
        for number, cell in enumerate((own for own in self.path if own in self.numbered), 1):
            cells[cell] = number
        return Board(self.rules, tuple(cells))

    def reasoned(self, trials: tuple[Trial, ...], earlier: Knowledge | None = None) -> Knowledge:
        """`earlier` is what all the clues but the last proved."""
        known = Knowledge(course_of(self.board), ())
        for fact in earlier.facts.values() if earlier else ():
            known.learn(Fact("drawn", fact.edge, fact.is_joined))
        spread(known, self.path, trials, self.latest if earlier else self.path)
        return known

    def rival(self) -> list[Edge]:
        """The edges of another solution, if one is quickly found."""
        search = Paths(course_of(self.board), inf, RIVAL_STEPS)
        with suppress(TimeoutError):
            for other in search.find(search.state(), 2):
                if other != self.path:
                    return [edge(*step) for step in pairwise(other)]
        return []

    def against(self, edges: list[Edge], wall_share: float, random: Random) -> _Clues:
        """With a clue at one of the edges that the path leaves out."""
        used = {edge(*step) for step in pairwise(self.path)}
        wrong = random.choice([own for own in edges if own not in used] or edges)
        if wrong not in used and random.random() < wall_share:
            walls = (*self.rules.markings.walls, Wall(*wrong))
            markings = replace(self.rules.markings, walls=walls)
            return self._replace(rules=replace(self.rules, markings=markings), latest=wrong)
        bare = [cell for cell in wrong if cell not in self.numbered]
        bare = bare or [cell for cell in self.path if cell not in self.numbered]
        cell = random.choice(bare)
        return self._replace(numbered=self.numbered | {cell}, latest=(cell,))


def invent(rules: Rules, level: str, random: Random, wall_share: float = WALL_SHARE) -> Board:
    """Exactly one solution, which the level's trials find."""
    levels = list(TRIALS)
    for _ in range(CELLS_TRIED // rules.cell_count):
        path = _path(rules, random)
        spacing = round(1 / FIRST_NUMBERS[level])
        places = (
            first + random.randrange(spacing) for first in range(1, len(path) - spacing, spacing)
        )
        clues = _Clues(rules, path, frozenset([path[0], path[-1], *map(path.__getitem__, places)]))
        # Search is much quicker than reasoning at showing where a clue is wanted.
        while edges := clues.rival():
            clues = clues.against(edges, wall_share, random)
        known = clues.reasoned(TRIALS[level])
        while known.unknown:
            clues = clues.against(known.unknown, wall_share, random)
            known = clues.reasoned(TRIALS[level], known)
        if level == levels[0] or clues.reasoned(TRIALS[levels[levels.index(level) - 1]]).unknown:
            break
    return clues.board


def _path(rules: Rules, random: Random) -> Path:
    """Backbiting: join an end to one of its neighbours, and break the loop that this makes."""
    course = course_of(Board(rules, (0,) * rules.cell_count))
    path = list(_some_path(course, random))
    for _ in range(BITES * len(path)):
        if random.random() < 0.5:
            path.reverse()
        after = path.index(random.choice(course.exits[path[-1]])) + 1
        path[after:] = reversed(path[after:])
    return tuple(path)


def _some_path(course: Course, random: Random) -> Path:
    size, cells = course.size, range(len(course.exits))
    if len(course.edges) == 2 * size * (size - 1):
        rows = [cells[first : first + size] for first in cells[::size]]
        return tuple(cell for n, row in enumerate(rows) for cell in row[:: -1 if n % 2 else 1])
    pockets = [cell for cell in cells if len(course.exits[cell]) < 2]
    for _ in range(SEARCH_STEPS // len(cells)):
        ends = tuple(dict.fromkeys([*pockets, *random.sample(cells, 2)]))[:2]
        search = Paths(course._replace(waypoints=ends), inf, 2 * len(cells))
        with suppress(TimeoutError):
            for path in search.find(search.state(), 1):
                return path
    raise GridglanceError("No path through every cell was found between these walls.")
