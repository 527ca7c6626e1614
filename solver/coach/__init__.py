"""Teaching: one step at a time, a walk-through, a rating, and practice."""

from gridglance.solver.coach.practice import practice_position, practice_puzzle, technique_names
from gridglance.solver.coach.rating import Rating, rate
from gridglance.solver.coach.stepping import apply_step, next_step
from gridglance.solver.coach.walkthrough import Stage, Walkthrough, walk_through
from gridglance.solver.coach.why import why_wrong

__all__ = [
    "Rating",
    "Stage",
    "Walkthrough",
    "apply_step",
    "next_step",
    "practice_position",
    "practice_puzzle",
    "rate",
    "technique_names",
    "walk_through",
    "why_wrong",
]
