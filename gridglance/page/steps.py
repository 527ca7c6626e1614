"""Hints and their steps, as the page takes them."""

from __future__ import annotations

from dataclasses import fields

from gridglance.page.details import Details
from gridglance.solver import Board, Hint, family_of, take_hint
from gridglance.solver.model.hint import MISTAKE, Step

_FOLLOWING = {"fill": "Fill it in", "push": "Move it", "trace": "Draw it"}


def hint_json(board: Board, hint: Hint, level: int = 3) -> Details:
    """All but the steps. `counts` are the pages of each level."""
    is_mistake = hint.technique == MISTAKE
    action = _FOLLOWING[family_of(board.rules).play.gesture]
    if hint.cell is None:
        action = "Cross them out" if board.rules.leaves_blanks else "Update my notes"
    return {
        "counts": [1, 1, len(parts_of(hint))],
        "is_mistake": is_mistake,
        "action": "Clear it" if is_mistake else action,
        "cell": hint.cell,
        "practice": practice_json(board, hint.technique) if level > 1 else None,
    }


def parts_of(hint: Hint) -> tuple[Step, ...]:
    """A long chain is told a few links at a time."""
    return tuple(part for step in hint.steps for part in step.parts or (step,))


def followed(board: Board, hint: Hint) -> Board:
    from gridglance.solver.coach import apply_step

    if hint.cell is None:
        return apply_step(board, hint.steps[0])
    if hint.technique == MISTAKE and hint.cell not in board.drawn:
        return board.with_symbol(hint.cell, 0).with_cross(hint.cell, False)
    return take_hint(board, hint)


def practice_json(board: Board, technique: str) -> Details | None:
    """What to ask for to practise the technique, if it can be practised."""
    from gridglance.solver.coach import technique_names

    puzzle = board.rules.name
    can_practise = technique in technique_names(puzzle)
    return {"puzzle": puzzle, "technique": technique} if can_practise else None


def step_json(step: Step) -> Details:
    told = {field.name: getattr(step, field.name) for field in fields(step)}
    del told["parts"]
    sets = {name: sorted(part) for name, part in told.items() if isinstance(part, frozenset)}
    links = [link._asdict() for link in step.links]
    return told | sets | {"links": links, "shaded": [*map(sorted, step.shaded)]}
