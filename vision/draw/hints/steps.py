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
    parts = list(takewhile(_is_unfinished, reversed(earlier)))[::-1]
    notes = _notes(board, step, earlier, parts)
    placed = dict(step.places)
    settled = dict(place for before in earlier for place in before.places)
    # Candidates and a shaded region show the pattern better than frames do.
    shown = {*notes, *(() if step.shaded else step.region)} if level == 3 else set()
    marks: dict[int, Mark] = {
        cell: "evidence" if board.cells[cell] else "pattern"
        for cell in step.cells | step.evidence
        if board.cells[cell] or cell not in shown
    }
    targets = placed.keys() if target is None else {target}
    marks |= dict.fromkeys(targets, "target")
    mattering = step.region.union(marks, base.marks, notes, *step.shaded)
    jotted = {**base.notes, **notes}
    return replace(
        base,
        entries={**base.entries, **settled},
        symbols={**base.symbols, **placed},
        marks={**marks, **base.marks},
        region=step.region,
        shaded=step.shaded,
        faded=frozenset(board.notes.keys() - mattering if notes else ()),
        notes={cell: jotted[cell] for cell in jotted.keys() - placed.keys() - settled.keys()},
        links=step.links,
        earlier_links=tuple(link for part in parts for link in part.links),
        forced=frozenset((*step.candidates, *step.supposes, *step.places)),
        ordinals=tuple(placed) if len(placed) > 1 else (),
        has_rulers=True,
    )


def _is_unfinished(step: Step) -> bool:
    return not (step.removes or step.places)


def _notes(
    board: Board, step: Step, earlier: list[Step], parts: list[Step]
) -> dict[int, dict[int, Role]]:
    """For the cells that the step speaks of: the player's notes, with its own laid over them."""
    told = *parts, step
    # An earlier removal is shown where this step leans on it, or where the player's notes lag.
    gone = [
        (cell, symbol)
        for before in earlier
        for cell, symbol in before.removes
        if symbol in board.notes_at(cell) or cell in step.region or cell in step.cells
    ]
    layers: dict[Role, list[Candidate]] = {
        "gone": gone,
        "candidate": [
            *(candidate for part in told for candidate in part.candidates),
            *(end for part in told for link in part.links for end in link.start + link.end),
        ],
        "supposed": [candidate for part in told for candidate in part.supposes],
        "removed": list(step.removes),
    }
    notes: dict[int, dict[int, Role]] = {}
    for role, candidates in layers.items():
        for cell, symbol in candidates:
            if not board.cells[cell]:
                notes.setdefault(cell, jottings(board, cell))[symbol] = role
    return notes
