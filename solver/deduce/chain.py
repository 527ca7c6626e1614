"""Tries the techniques, easiest first, until one leads to a placement."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from time import monotonic

from gridglance.solver.deduce.candidates import Elimination, Placement, Position, Step, members
from gridglance.solver.deduce.techniques import eliminations, fillings
from gridglance.solver.deduce.techniques.singles import LastCell, find_singles, find_spacings
from gridglance.solver.deduce.techniques.what_if import find_what_ifs
from gridglance.solver.model import hint as told
from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import Hint
from gridglance.solver.model.wording import Wording, number

SHORT_WHAT_IF = 3
LONGEST_WHAT_IF = 8
"""Forced cells between a supposition and its contradiction."""
MOST_ELIMINATIONS = 6
"""Eliminations in one hint. A longer chain helps nobody."""

PLACEMENTS = (find_singles, find_spacings, fillings.find_forced_cells)
ELIMINATIONS: tuple[Callable[[Position], Iterable[Elimination]], ...] = (
    eliminations.find_locked_candidates,
    eliminations.find_pairs,
    eliminations.find_triples,
    fillings.find_listed_misfits,
    eliminations.find_x_wings,
    eliminations.find_xy_wings,
    partial(find_what_ifs, longest=SHORT_WHAT_IF),
    fillings.find_misfits,
    partial(find_what_ifs, longest=LONGEST_WHAT_IF),
)


def deduced_hint(board: Board, words: Wording, deadline: float) -> Hint | None:
    start = Position(board)
    if placement := _easiest_placement(start):
        return _explained(start, placement, words)
    # Each try starts afresh with one more technique, so that it is not saddled with the long
    # chains that the easier ones needed.
    for known in range(1, len(ELIMINATIONS) + 1):
        position = start.copy()
        for _ in range(MOST_ELIMINATIONS):
            if monotonic() > deadline:
                return None
            steps = [step for find in ELIMINATIONS[:known] for step in find(position)]
            if not steps:
                break
            for step in sorted(steps, key=lambda step: _effort(position, step)):
                position.eliminate(step)
            if placement := _easiest_placement(position):
                if len(position.proof(placement.premises)) <= MOST_ELIMINATIONS:
                    return _explained(position, placement, words)
                break
    return None


def _easiest_placement(position: Position) -> Placement | None:
    def difficulty(step: Placement) -> tuple[float, bool, int]:
        # Boxes are easier to scan than lines, and fuller groups than emptier ones.
        empty = len(position.empty_cells(step.group))
        return _effort(position, step), step.group.kind != "box", empty

    return min(
        (step for find in PLACEMENTS for step in find(position)), key=difficulty, default=None
    )


def _effort(position: Position, last: Step) -> float:
    return sum(step.effort for step in (*position.proof(last.premises), last))


def _explained(position: Position, placement: Placement, words: Wording) -> Hint:
    proof = position.proof(placement.premises)
    chain = [step for step in proof if isinstance(step, Elimination)]
    steps = [
        told.Step(
            step.technique,
            step.outline(words),
            step.explain(words, proof[step]),
            cells=frozenset(step.cells),
            candidates=tuple((c, s) for c in step.cells for s in position.options(c)),
            removes=tuple(proof[step]),
        )
        for step in chain
    ]
    steps.append(
        told.Step(
            placement.technique,
            placement.outline(words),
            placement.explain(position, words),
            region=frozenset(placement.group.cells),
            evidence=frozenset(_evidence(position, placement) - {placement.cell}),
            places=((placement.cell, placement.symbol),),
        )
    )
    outlines, reasons = [step.outline for step in steps], [step.reason for step in steps]
    evidence = _evidence(position, placement).union(*(step.cells for step in chain))
    return Hint(
        technique=max((*proof, placement), key=lambda step: step.effort).technique,
        reasons=(f"Look at {words.group(placement.group)}.", " ".join(outlines), " ".join(reasons)),
        region=frozenset(placement.group.cells),
        evidence=frozenset(evidence - {placement.cell}),
        cell=placement.cell,
        value=placement.symbol,
        steps=tuple(steps),
    )


def _evidence(position: Position, placement: Placement) -> set[int]:
    """The filled cells that a placement rests on."""
    if isinstance(placement, LastCell):
        return set(placement.group.cells)
    evidence = set()
    for cell, symbol in placement.premises:
        if position.cells[cell] == symbol:
            evidence.add(cell)
        elif not position.cells[cell] and (cell, symbol) not in position.causes:
            evidence.update(next(position.obstacles(cell, symbol))[1])
    return evidence


def search_hint(board: Board, words: Wording, solutions: list[tuple[int, ...]]) -> Hint:
    position = Position(board)
    first, last = solutions[0], solutions[-1]
    # With several solutions, the honest step is a cell where they part.
    cells = [cell for cell in members(position.empty) if first is last or first[cell] != last[cell]]
    cell = min(cells, key=lambda cell: len(position.options(cell)))
    name, symbol = words.cell(cell), words.some(first[cell])
    if first is last:
        why = (
            "No technique or short what-if settles a cell here. The best place for a trial is "
            f"{name}, where only {number(len(position.options(cell)))} {words.category}s fit."
        )
        answer = (
            f"No technique or short what-if settles a cell here, "
            f"so this comes from search: {name} is {symbol}."
        )
    else:
        why = f"The puzzle has more than one solution from here, so you have a choice in {name}."
        answer = f"{why} Search finds a solution with {symbol} there."
    group = board.rules.groups_of[cell][0]
    reasons = (f"Look at {words.group(group)}.", why, answer)
    return Hint("search", reasons, frozenset(group.cells), frozenset(), cell, first[cell])
