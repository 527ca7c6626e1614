"""How hard a puzzle is, and why."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any

from gridglance.solver.coach.stepping import players_position, repertoire_of
from gridglance.solver.coach.walkthrough import WALK_TIME_LIMIT, by_moves
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Deduction
from gridglance.solver.deduce.easiest import needed_only, solve_by_easiest
from gridglance.solver.deduce.repertoire import Repertoire
from gridglance.solver.families import family_of
from gridglance.solver.model.board import Board
from gridglance.solver.play import solve

GRADES = {"easy": 1.5, "medium": 2.9, "hard": 4.9, "expert": 7.9, "extreme": float("inf")}
"""Each with its highest score."""
SCORES = (
    *((0.5, 1.0), (1.1, 1.5), (1.5, 2.3), (3.0, 2.6), (4.0, 3.0), (8.0, 3.6), (11.0, 4.2)),
    *((15.0, 5.0), (20.0, 7.1), (40.0, 7.6), (60.0, 8.3), (200.0, 9.0), (1000.0, 10.0)),
)
"""An effort and its score, joined by straight lines. They put the techniques of Sudoku about where
Sukaku Explainer has them, so that a score means much the same in every puzzle."""
MOVES_A_POINT = 12
"""Where the answer is a list of moves. A well shuffled 15-puzzle then scores 4.4, and is hard."""


@dataclass(frozen=True)
class Rating:
    score: float
    hardest: str | None
    """A technique; None for a puzzle that is finished as it stands."""
    techniques: Mapping[str, int]
    """How often the walk-through uses each, from the easiest."""

    @property
    def grade(self) -> str:
        return next(grade for grade, highest in GRADES.items() if self.score <= highest)

    @property
    def summary(self) -> str:
        hardest = f" The hardest step is {self.hardest}." if self.hardest else ""
        return f"{self.score:.1f}, {self.grade}.{hardest}"

    def to_json(self) -> dict[str, Any]:
        return {
            "score": self.score,
            "grade": self.grade,
            "hardest": self.hardest,
            "techniques": dict(self.techniques),
        }


def rate(board: Board, time_limit: float = WALK_TIME_LIMIT) -> Rating | None:
    """Of the givens. None unless they have exactly one solution, found in time."""
    repertoire = repertoire_of(board.rules)
    if repertoire is None:
        return _by_moves(board.givens, time_limit)
    try:
        start = players_position(board.givens, monotonic() + time_limit)
    except TimeoutError:
        return None
    if not (start and start.is_unique):
        return None
    score = None
    with suppress(TimeoutError):
        score = repertoire.scale and repertoire.scale(start)
    if not (steps := _by_hardness(start, repertoire)):
        return Rating(0.0, None, {})
    counts = Counter(step.technique for step in steps)
    return Rating(score or score_of(steps[-1].effort), steps[-1].technique, counts)


def hardest_technique(board: Board) -> str | None:
    """As `rate` has it, for a puzzle that is filled in, without the time that a score takes."""
    start, repertoire = players_position(board.givens), repertoire_of(board.rules)
    steps = _by_hardness(start, repertoire) if start and repertoire else []
    return steps[-1].technique if steps else None


def _by_hardness(start: Position, repertoire: Repertoire) -> list[Deduction]:
    steps = needed_only(list(solve_by_easiest(start, repertoire)))
    return sorted(steps, key=lambda step: step.hardness)


def score_of(effort: float) -> float:
    efforts = [effort for effort, _ in SCORES]
    effort = min(max(effort, efforts[0]), efforts[-1])
    above = max(bisect_left(efforts, effort), 1)
    (low, least), (high, most) = SCORES[above - 1], SCORES[above]
    return round(least + (most - least) * (effort - low) / (high - low), 1)


def _by_moves(board: Board, time_limit: float) -> Rating | None:
    """For a puzzle that has no candidates: by its hardest technique, or else by its length."""
    outcome = solve(board, time_limit)
    if outcome.status != "solved" or not (walk := by_moves(board, outcome, None, time_limit)):
        return None
    efforts = family_of(board.rules).play.efforts
    parts = (part for stage in walk.stages for part in stage.step.parts or [stage.step])
    used = sorted((part.technique for part in parts), key=lambda name: efforts.get(name, 0))
    if not used:
        return Rating(0.0, None, {})
    by_length = round(min(max(len(used) / MOVES_A_POINT, 1.0), 10.0), 1)
    score = score_of(efforts[used[-1]]) if used[-1] in efforts else by_length
    return Rating(score, used[-1], Counter(used))
