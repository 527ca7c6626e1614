"""The easiest next step from the player's position."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from time import monotonic

from gridglance.solver import eliminations, fillings
from gridglance.solver.board import Board
from gridglance.solver.errors import GridglanceError
from gridglance.solver.faults import find_mistakes
from gridglance.solver.position import Elimination, Placement, Position, Step, members
from gridglance.solver.search import TIME_LIMIT, find_solutions
from gridglance.solver.singles import LastCell, find_singles, find_spacings
from gridglance.solver.what_if import find_what_ifs
from gridglance.solver.wording import Wording, broken_rule, number, sentence

SHORT_WHAT_IF = 3
LONGEST_WHAT_IF = 8
"""Forced cells between a supposition and its contradiction."""
MOST_ELIMINATIONS = 6
"""Eliminations in one hint. A longer chain helps nobody."""

_PLACEMENTS = (find_singles, find_spacings, fillings.find_forced_cells)
_ELIMINATIONS: tuple[Callable[[Position], Iterable[Elimination]], ...] = (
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


@dataclass(frozen=True)
class Hint:
    """One step, told at three levels.

    Level 1 shows `region`; level 2 adds `technique`, `cell` and `evidence`; level 3 adds `value`.
    """

    technique: str
    """The hardest one used; "mistake" for a wrong entry, and "search" where none applies."""
    reasons: tuple[str, str, str]
    """Where to look, naming no cell; why, naming no symbol; and the whole reasoning."""
    region: frozenset[int]
    evidence: frozenset[int]
    """The other cells that justify the step."""
    cell: int
    value: int
    """The symbol that belongs in `cell`."""

    def reason(self, level: int = 3) -> str:
        if level not in (1, 2, 3):
            raise GridglanceError(f"A hint has levels 1, 2 and 3, not {level}.")
        return self.reasons[level - 1]


def next_hint(
    board: Board, names: Sequence[str] | None = None, time_limit: float = TIME_LIMIT
) -> Hint | None:
    """A wrong entry if there is one, or else the easiest cell to fill.

    `names` is what the player sees for symbol 1, 2, ..., such as "A" or "picture 2". None means
    that the board is finished, or that no solution of the givens was found in time.
    """
    words = Wording(board.rules, names)
    deadline = monotonic() + time_limit
    try:
        solutions = find_solutions(board, 2, deadline)
        if not solutions:
            return _mistake_hint(board, words, deadline)
    except TimeoutError:
        return None
    if all(board.cells):
        return None
    return _deduced_hint(board, words, deadline) or _search_hint(board, words, solutions)


def _deduced_hint(board: Board, words: Wording, deadline: float) -> Hint | None:
    start = Position(board)
    if placement := _easiest_placement(start):
        return _explained(start, placement, words)
    # Each try starts afresh with one more technique, so that it is not saddled with the long
    # chains that the easier ones needed.
    for known in range(1, len(_ELIMINATIONS) + 1):
        position = start.copy()
        for _ in range(MOST_ELIMINATIONS):
            if monotonic() > deadline:
                return None
            steps = [step for find in _ELIMINATIONS[:known] for step in find(position)]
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
        (step for find in _PLACEMENTS for step in find(position)), key=difficulty, default=None
    )


def _effort(position: Position, last: Step) -> float:
    return sum(step.effort for step in (*position.proof(last.premises), last))


def _explained(position: Position, placement: Placement, words: Wording) -> Hint:
    proof = position.proof(placement.premises)
    chain = [step for step in proof if isinstance(step, Elimination)]
    outlines = [*(step.outline(words) for step in chain), placement.outline(words)]
    reasons = [
        *(step.explain(words, proof[step]) for step in chain),
        placement.explain(position, words),
    ]
    if chain:
        outlines[-1] = f"After that, {outlines[-1][0].lower()}{outlines[-1][1:]}"
    evidence = _evidence(position, placement).union(*(step.cells for step in chain))
    return Hint(
        technique=max((*proof, placement), key=lambda step: step.effort).technique,
        reasons=(f"Look at {words.group(placement.group)}.", " ".join(outlines), " ".join(reasons)),
        region=frozenset(placement.group.cells),
        evidence=frozenset(evidence - {placement.cell}),
        cell=placement.cell,
        value=placement.symbol,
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


def _search_hint(board: Board, words: Wording, solutions: list[tuple[int, ...]]) -> Hint:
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
        answer = f"No technique or short what-if settles a cell here, so this comes from search: {name} is {symbol}."
    else:
        why = f"The puzzle has more than one solution from here, so you have a choice in {name}."
        answer = f"{why} Search finds a solution with {symbol} there."
    group = board.rules.groups_of[cell][0]
    reasons = (f"Look at {words.group(group)}.", why, answer)
    return Hint("search", reasons, frozenset(group.cells), frozenset(), cell, first[cell])


def _mistake_hint(board: Board, words: Wording, deadline: float) -> Hint | None:
    solutions = find_solutions(board.givens, 2, deadline)
    if not solutions:
        return None
    if mistakes := find_mistakes(board, deadline - monotonic()):
        # One that visibly breaks a rule is the easiest to accept.
        cell = min(mistakes, key=lambda c: (not broken_rule(board, c, board.cells[c], words), c))
        value, fault = solutions[0][cell], "no solution has it there"
    else:
        cell, value = _first_incompatible_entry(board, solutions[0], deadline)
        fault = "no solution has it together with your other entries"
    fault, evidence = broken_rule(board, cell, board.cells[cell], words) or (fault, [])
    why = sentence(f"{words.cell(cell)} cannot be {words.some(board.cells[cell])}: {fault}")
    if len(solutions) == 1:
        answer = f"{why} It should be {words.some(value)}."
    else:
        answer = f"{why} One of the puzzle's solutions has {words.some(value)} there."
    group = board.rules.groups_of[cell][0]
    where = f"Check your entries in {words.group(group)}: there is a mistake."
    return Hint(
        "mistake", (where, why, answer), frozenset(group.cells), frozenset(evidence), cell, value
    )


def _first_incompatible_entry(
    board: Board, solution: tuple[int, ...], deadline: float
) -> tuple[int, int]:
    """The entry that leaves the earlier ones no solution, and a symbol that would not."""
    kept = board.givens
    for cell in sorted(board.entered):
        kept = kept.with_symbol(cell, board.cells[cell])
        solutions = find_solutions(kept, 1, deadline)
        if not solutions:
            break
        solution = solutions[0]
    return cell, solution[cell]
