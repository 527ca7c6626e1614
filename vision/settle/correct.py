"""Letting the rules settle doubtful cells, and no others."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from gridglance.solver import Board, Rules
from gridglance.vision.cells.styles import Styles
from gridglance.vision.image.grid import Floats
from gridglance.vision.recognise import CONCEIVABLE, TRUSTED
from gridglance.vision.settle.entries import find_entries, try_solving

MOST_CORRECTIONS = 2
MOST_TRIALS = 24
# How many times likelier a correction must be than any other that solves the board differently.
CLEAR_LEAD = 8
LIKELY_RIGHT = 0.1  # players are right far more than ten times for each slip to one given symbol


def is_proper(board: Board) -> bool:
    return try_solving(board.givens).status == "solved"


def settled(odds: Floats, choices: list[Rules], styles: Styles) -> Board:
    """The board as seen if it is a proper puzzle, or else the one clearly likeliest that is."""

    def with_entries(rules: Rules, cells: tuple[int, ...]) -> Board:
        board = Board(rules, cells)
        return replace(board, entered=find_entries(board, styles))

    seen = [with_entries(rules, tuple(odds.argmax(axis=1).tolist())) for rules in choices]
    board = max(
        seen, key=lambda board: (is_proper(board), bool(try_solving(board.givens).solution))
    )
    if is_proper(board):
        return board
    best, best_chance = board, 0.0
    for chance, cells in _other_readings(odds):
        if chance * CLEAR_LEAD < best_chance:
            break
        other = with_entries(board.rules, cells)
        if not is_proper(other):
            continue
        if best is board:
            best, best_chance = other, chance
        elif try_solving(other.givens).solution != try_solving(best.givens).solution:
            return board
    return best


def with_likely_entries(board: Board, odds: Floats) -> Board:
    """A doubtful entry that may well be the right symbol more likely is than a mistake."""
    outcome = try_solving(board.givens)
    if outcome.status != "solved" or outcome.solution is None:
        return board
    for cell in board.entered:
        right = outcome.solution[cell]
        if odds[cell].max() < TRUSTED and odds[cell, right] > LIKELY_RIGHT:
            board = board.with_symbol(cell, right, entered=True)
    return board


def _other_readings(odds: Floats) -> Iterator[tuple[float, tuple[int, ...]]]:
    """Readings that differ only in doubtful cells, by their falling odds against the best."""
    best, ratios = odds.argmax(axis=1), odds / odds.max(axis=1, keepdims=True)
    open_to_change = (odds > CONCEIVABLE) & (odds.max(axis=1, keepdims=True) < TRUSTED)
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
