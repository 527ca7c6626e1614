"""A walk-through for a terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridglance.solver.coach import Walkthrough


def walk_text(walk: Walkthrough) -> str:
    """A numbered line for each step. The parts of a long one follow on lines of their own."""
    width, lines = len(str(len(walk.stages))), []
    for number, (_, step, is_crux, is_run) in enumerate(walk.stages, 1):
        first, *rest = (part.reason for part in ([step] if is_run else step.parts or [step]))
        lines.append(f"{number:{width}}. {'The crux. ' * is_crux}{first}")
        lines += (f"{'':{width}}  {reason}" for reason in rest)
    return "\n".join(lines)
