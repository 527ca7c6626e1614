"""The ways out of a board whose givens have no solution, likeliest first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from time import monotonic
from typing import NamedTuple

from gridglance.solver.families import family_of
from gridglance.solver.model.board import Board, find_clashes
from gridglance.solver.model.errors import GridglanceError
from gridglance.solver.model.markings import Cage, Inequality, Markings, MathCage, Sign, Wall
from gridglance.solver.model.repair import Repair
from gridglance.solver.search.search import needs_no_guess

TIME_LIMIT = 6.0
"""Seconds, for symbols and markings together."""
FIRST_TURN = 0.05
"""Seconds for each marking. Most fail at once, and the rest get longer turns."""
DROPPABLE = ("cages", "math_cages", "signs", "inequalities", "walls")
"""The fields of Markings whose items stand alone."""

# What a repair asks us to believe, each as a factor of its likelihood.
CLEAR_SYMBOL_IS_WRONG = 0.01
CLEAR_MARKING_IS_WRONG = 0.002
DOUBTFUL_MARKING_IS_WRONG = 0.3
GIVEN_WAS_CHANGED = 0.3
"""Against a symbol too many, such as a wrong move."""
PUZZLE_IS_AMBIGUOUS = 0.01
PLAYER_IS_WRONG = 0.2
"""For each entry, cross or cell of notes that the solution goes against."""


@dataclass(frozen=True)
class Doubts:
    """What the reader of a picture was unsure of."""

    confidence: Mapping[int, float] = field(default_factory=dict)
    alternatives: Mapping[int, int] = field(default_factory=dict)
    """Cell -> its next likeliest symbol."""
    markings: frozenset[int] = frozenset()
    """Cells whose sum, sign or wall may be misread."""


NO_DOUBTS = Doubts()


class _Trial(NamedTuple):
    """The givens with one thing changed."""

    kind: str | None
    """The field of Markings that lost an item, or None for a symbol."""
    cells: frozenset[int]
    board: Board


def find_repairs(
    board: Board, doubts: Doubts = NO_DOUBTS, time_limit: float = TIME_LIMIT
) -> list[Repair]:
    """Each takes back one marking or as few givens as may be. Empty if none is found in time."""
    deadline, givens = monotonic() + time_limit, board.givens
    repairs = []
    if not excess_of_sums(givens):
        repairs = family_of(board.rules).play.take_backs(givens, time_limit / 2)
    is_plain = any(len(repair.cells) == 1 and repair.is_only_solution for repair in repairs)
    trials = [*_renumbered(givens), *_unmarked(givens, doubts.markings if is_plain else None)]
    trials = [trial for trial in trials if not find_clashes(trial.board)]
    trials.sort(key=lambda trial: trial.cells.isdisjoint(doubts.markings))
    repairs += _tried(trials, deadline)
    fewest = min(map(_size, repairs), default=0)
    repairs = [
        _carried_on(repair, board, deadline) for repair in repairs if _size(repair) == fewest
    ]
    likelihoods = [_likelihood(repair, board, doubts) for repair in repairs]
    is_tied = likelihoods.count(max(likelihoods, default=0)) > 1

    def rank(pair: tuple[Repair, float]) -> tuple[float, int, list[int]]:
        repair, likelihood = pair
        spare = _spare_givens(repair, deadline) if is_tied else 0
        return -likelihood, -spare, sorted(repair.cells)

    return [repair for repair, _ in sorted(zip(repairs, likelihoods, strict=True), key=rank)]


def excess_of_sums(board: Board) -> int | None:
    """By how much the cages' sums pass that of a finished board. None if they do not cover it."""
    rules, cages = board.rules, board.rules.markings.cages
    if sum(len(cage.cells) for cage in cages) < rules.cell_count:
        return None
    return sum(cage.total for cage in cages) - rules.cell_count * (rules.symbols + 1) // 2


def cells_of(item: Cage | MathCage | Sign | Inequality | Wall) -> frozenset[int]:
    return frozenset(item.cells if isinstance(item, Cage | MathCage) else item[:2])


def _renumbered(givens: Board) -> Iterator[_Trial]:
    """Where each number stands once: one that repeats becomes one that lacks, or one goes."""
    rules, cells = givens.rules, givens.cells
    if rules.symbols <= rules.size:
        return
    lacking = set(range(1, min(sum(map(bool, cells)) + 1, rules.symbols) + 1)).difference(cells)
    suspects = family_of(rules).play.suspects(givens, FIRST_TURN)
    for cell, number in product(sorted(suspects), sorted(lacking) if len(suspects) == 2 else ()):
        yield _Trial(None, frozenset([cell]), givens.with_symbol(cell, number))
    for cell, number in enumerate(cells):
        if number:
            closed_up = (own - (own > number and cells.count(number) == 1) for own in cells)
            yield _Trial(None, frozenset([cell]), Board(rules, (*closed_up,)).with_symbol(cell, 0))


def _unmarked(givens: Board, only: frozenset[int] | None) -> Iterator[_Trial]:
    """One for each marking that could be at fault; with `only`, for those on these cells."""
    markings, excess = givens.rules.markings, excess_of_sums(givens)
    for kind in DROPPABLE:
        for item in getattr(markings, kind):
            if (only is not None and only.isdisjoint(cells_of(item))) or excess == 0:
                continue
            others = [other for other in getattr(markings, kind) if other != item]
            apart: tuple[tuple[int, int], ...] = ()
            if excess:
                others.append(Cage(item.total - excess, item.cells))
            elif isinstance(item, Cage):
                # Only its sum is in question: its symbols still differ.
                apart = tuple(combinations(item.cells, 2))
            with suppress(GridglanceError):
                changed = Markings(**{**vars(markings), kind: tuple(others)})
                rules = family_of(givens.rules).rules(givens.rules.size, changed)
                rules = replace(rules, pairs=rules.pairs + apart) if apart else rules
                yield _Trial(kind, cells_of(item), Board(rules, givens.cells))


def _tried(trials: list[_Trial], deadline: float) -> Iterator[Repair]:
    turn, is_found = FIRST_TURN, False
    while trials:
        undecided = []
        for trial in trials:
            if (left := deadline - monotonic()) <= 0:
                return
            outcome = family_of(trial.board.rules).play.solve(trial.board, min(turn, left))
            if outcome.solution:
                is_only = outcome.status == "solved"
                repair = Repair(trial.cells, outcome.solution, is_only, trial.kind)
                yield replace(repair, mended=trial.board, moves=outcome.moves)
                is_found |= is_only
            elif outcome.status == "gave_up":
                undecided.append(trial)
        # What is slow to refute is seldom the way out, and not worth a wait once there is one.
        trials, turn = [] if is_found and turn > FIRST_TURN else undecided, 4 * turn


def _carried_on(repair: Repair, board: Board, deadline: float) -> Repair:
    """Of several solutions, one that keeps the player's entries."""
    mended = repair.mended
    if mended is None or repair.is_only_solution or not board.entered or monotonic() > deadline:
        return repair
    for cell in board.entered:
        mended = mended.with_symbol(cell, board.cells[cell])
    solution = family_of(board.rules).play.solve(mended, FIRST_TURN).solution
    return replace(repair, solution=solution or repair.solution)


def _size(repair: Repair) -> int:
    return 1 if repair.marking else len(repair.cells)


def _likelihood(repair: Repair, board: Board, doubts: Doubts) -> float:
    solution = repair.solution
    assert solution is not None
    likelihood = 1.0
    if repair.marking:
        is_doubted = repair.cells <= doubts.markings
        likelihood = DOUBTFUL_MARKING_IS_WRONG if is_doubted else CLEAR_MARKING_IS_WRONG
    for cell in () if repair.marking else repair.cells:
        # Rounded, so that the noise between two clear cells decides nothing.
        misread = round(1 - doubts.confidence.get(cell, 1), 1)
        if doubts.alternatives.get(cell, 0) not in (0, repair.symbol_for(cell) or solution[cell]):
            misread *= GIVEN_WAS_CHANGED
        likelihood *= CLEAR_SYMBOL_IS_WRONG + misread
    if not repair.is_only_solution:
        likelihood *= GIVEN_WAS_CHANGED if repair.is_mistyped else PUZZLE_IS_AMBIGUOUS
    return likelihood * _agreement(repair, board)


def _agreement(repair: Repair, board: Board) -> float:
    solution = repair.solution or ()
    against = sum(board.cells[cell] != solution[cell] for cell in board.entered | board.crossed)
    against += sum(solution[cell] not in notes for cell, notes in board.notes.items())
    return PLAYER_IS_WRONG**against


def _spare_givens(repair: Repair, deadline: float) -> int:
    """How many symbols the rest would give back at a glance.

    A player's right moves follow from the puzzle, so the true repair leaves many to spare, while
    one that works by luck hangs on most of them.
    """
    mended = repair.mended
    if mended is None or repair.marking or not mended.rules.groups or monotonic() > deadline:
        return 0
    filled = [cell for cell, symbol in enumerate(mended.cells) if symbol]
    return sum(needs_no_guess(mended.with_symbol(cell, 0)) for cell in filled)
