"""What the picture of one step of a hint shows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import Candidate, Step
from gridglance.vision.draw.marks import Mark
from gridglance.vision.draw.notes import Role, jottings
from gridglance.vision.draw.overlay import Overlay


def with_step(
    base: Overlay, board: Board, steps: Sequence[Step], level: int, target: int | None
) -> Overlay:
    """The last of `steps`, at level 2 or 3. The marks of `base` win over the step's."""
    *earlier, step = (step.at(level) for step in steps)
    # A long chain is told in parts, and only its last part removes anything.
    parts = list(takewhile(lambda before: not before.removes, reversed(earlier)))[::-1]
    notes = _notes(board, step, earlier, parts)
    marks: dict[int, Mark] = {
        cell: "evidence" if board.cells[cell] else "pattern"
        for cell in step.cells | step.evidence
        # Candidates and a shaded region show the pattern better than frames do.
        if board.cells[cell] or level < 3 or not (cell in notes or cell in step.region)
    }
    if target is not None:
        marks[target] = "target"
    for cell, _ in step.places:
        notes.pop(cell, None)
    return replace(
        base,
        symbols={**base.symbols, **dict(step.places)},
        marks={**marks, **base.marks},
        region=step.region,
        notes=notes,
        has_rulers=True,
        links=step.links,
        earlier_links=tuple(link for part in parts for link in part.links),
    )


def _notes(
    board: Board, step: Step, earlier: list[Step], parts: list[Step]
) -> dict[int, dict[int, Role]]:
    """For the cells that the step speaks of: the player's notes, with its own laid over them."""
    links = [link for part in (*parts, step) for link in part.links]
    # An earlier removal is shown where this step leans on it, or where the player's notes lag.
    gone = [
        (cell, symbol)
        for before in earlier
        for cell, symbol in before.removes
        if symbol in board.notes_at(cell) or cell in step.region or cell in step.cells
    ]
    layers: dict[Role, list[Candidate]] = {
        "gone": gone,
        "candidate": [*step.candidates, *(end for link in links for end in link.start + link.end)],
        "supposed": list(step.supposes),
        "removed": list(step.removes),
    }
    notes: dict[int, dict[int, Role]] = {}
    for role, candidates in layers.items():
        for cell, symbol in candidates:
            if not board.cells[cell]:
                notes.setdefault(cell, jottings(board, cell))[symbol] = role
    return notes
