"""Letting the rules settle doubtful cells, and no others."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import combinations

import numpy as np

from gridglance.solver import Board, Rules
from gridglance.vision.decode.trials import is_proper, try_solving
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import CONCEIVABLE, TRUSTED

MOST_CORRECTIONS = 2
MOST_TRIALS = 24
# How many times likelier a reading must be than any other that solves the board differently.
CLEAR_LEAD = 8
LIKELY_RIGHT = 0.1  # players are right far more than ten times for each slip to one given symbol
MAYBE_RIGHT = 0.005  # and from here a misreading is as likely as that slip

BoardMaker = Callable[[Rules, tuple[int, ...]], Board]
"""Tells the entries among these symbols from the givens."""


def settled(probabilities: Floats, choices: tuple[Rules, ...], as_board: BoardMaker) -> Board:
    """The board as seen if it is a proper puzzle, or else the one clearly likeliest that is."""
    seen = []
    for rules in choices:
        seen.append(as_board(rules, tuple(probabilities.argmax(axis=1).tolist())))
        if is_proper(seen[-1]):
            return seen[-1]
    board = max(seen, key=lambda board: bool(try_solving(board).solution))
    best, best_chance = board, 0.0
    for chance, cells in _other_readings(probabilities):
        if chance * CLEAR_LEAD < best_chance:
            break
        other = as_board(board.rules, cells)
        if not is_proper(other):
            continue
        if best is board:
            best, best_chance = other, chance
        elif try_solving(other).solution != try_solving(best).solution:
            return board
    return best


def has_rival(board: Board, probabilities: Floats) -> bool:
    """Whether a nearly as likely reading of the doubtful givens has another solution."""
    solution = try_solving(board).solution
    own = (
        probabilities[np.arange(len(probabilities)), board.cells] / probabilities.max(axis=1)
    ).min()
    for chance, cells in _other_readings(probabilities):
        if chance * CLEAR_LEAD < own:
            break
        entered = frozenset(cell for cell in board.entered if cells[cell])
        other = try_solving(Board(board.rules, cells, entered))
        if other.status == "solved" and other.solution != solution:
            return True
    return False


def with_likely_entries(board: Board, probabilities: Floats) -> Board:
    """A doubtful entry that may well be the right symbol more likely is than a mistake."""
    outcome = try_solving(board)
    if outcome.status != "solved" or outcome.solution is None:
        return board
    for cell in board.entered:
        right = outcome.solution[cell]
        if probabilities[cell].max() < TRUSTED and probabilities[cell, right] > LIKELY_RIGHT:
            board = board.with_symbol(cell, right, entered=True)
    return board


def unsure_mistakes(board: Board, probabilities: Floats) -> frozenset[int]:
    """Wrong entries that look a little like the right symbol. Few slips happen to do that."""
    outcome = try_solving(board)
    if outcome.status != "solved" or (right := outcome.solution) is None:
        return frozenset()
    wrong = (cell for cell in board.entered if board.cells[cell] != right[cell])
    return frozenset(cell for cell in wrong if probabilities[cell, right[cell]] > MAYBE_RIGHT)


def _other_readings(probabilities: Floats) -> Iterator[tuple[float, tuple[int, ...]]]:
    """Readings that differ only in doubtful cells, by their falling odds against the best."""
    best, ratios = (
        probabilities.argmax(axis=1),
        probabilities / probabilities.max(axis=1, keepdims=True),
    )
    open_to_change = (probabilities > CONCEIVABLE) & (
        probabilities.max(axis=1, keepdims=True) < TRUSTED
    )
    changes = [
        (cell, value) for cell, value in np.argwhere(open_to_change).tolist() if value != best[cell]
    ]
    changes = sorted(changes, key=lambda change: -ratios[change])[:MOST_TRIALS]
    ranked = [
        (float(np.prod([ratios[change] for change in chosen])), dict(chosen))
        for count in range(1, MOST_CORRECTIONS + 1)
        for chosen in combinations(changes, count)
        if len(dict(chosen)) == count
    ]
    # An odd font makes every 1 look like a 7: one fault, however many cells it touches.
    for confusion in {(best[cell], value) for cell, value in changes}:
        alike = [(cell, value) for cell, value in changes if (best[cell], value) == confusion]
        if len(alike) > MOST_CORRECTIONS and all(confusion):
            ranked.append((float(min(ratios[change] for change in alike)), dict(alike)))
    for chance, changed in sorted(ranked, key=lambda pair: -pair[0])[:MOST_TRIALS]:
        yield chance, tuple(changed.get(cell, value) for cell, value in enumerate(best.tolist()))
