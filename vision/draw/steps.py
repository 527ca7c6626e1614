"""What the picture of one step of a hint shows."""

from __future__ import annotations

from dataclasses import replace

from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import Hint, Step
from gridglance.vision.draw.marks import Mark
from gridglance.vision.draw.notes import Role, jottings
from gridglance.vision.draw.overlay import Overlay


def with_step(base: Overlay, board: Board, hint: Hint, number: int, level: int) -> Overlay:
    """Step `number`, from 0, at level 2 or 3. The marks of `base` win over the step's."""
    steps = [step.at(level) for step in hint.steps[: number + 1]]
    step = steps[-1]
    notes = _notes(board, steps)
    marks: dict[int, Mark] = {
        cell: "evidence" if board.cells[cell] else "pattern"
        for cell in step.cells | step.evidence
        # Where its candidates are drawn, a frame would only crowd them.
        if "candidate" not in notes.get(cell, {}).values()
    }
    if len(steps) == len(hint.steps):
        marks[hint.cell] = "target"
    for cell, _ in step.places:
        notes.pop(cell, None)
    return replace(
        base,
        symbols={**base.symbols, **dict(step.places)},
        marks={**marks, **base.marks},
        region=step.region,
        notes=notes,
        links=step.links,
    )


def _notes(board: Board, steps: list[Step]) -> dict[int, dict[int, Role]]:
    """For the cells that the last step speaks of: the player's notes, with its own laid over."""
    *earlier, step = steps
    linked = [end for link in step.links for end in (*link.start, *link.end)]
    # An earlier removal is shown where this step leans on it, or where the player's notes lag.
    gone = [
        (cell, symbol)
        for before in earlier
        for cell, symbol in before.removes
        if symbol in board.notes_at(cell) or cell in step.region or cell in step.cells
    ]
    layers: dict[Role, list[tuple[int, int]]] = {
        "gone": gone,
        "candidate": [*step.candidates, *linked],
        "supposed": list(step.supposes),
        "removed": list(step.removes),
    }
    notes: dict[int, dict[int, Role]] = {}
    for role, candidates in layers.items():
        for cell, symbol in candidates:
            if not board.cells[cell]:
                notes.setdefault(cell, jottings(board, cell))[symbol] = role
    return notes
