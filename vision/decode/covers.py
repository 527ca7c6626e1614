"""Cells that something covers. They bind the solver only by what shows of their symbols."""

from __future__ import annotations

from collections.abc import Iterable

import cv2
import numpy as np

from gridglance.solver import Board, Rules
from gridglance.vision.decode.correct import BoardMaker, settled
from gridglance.vision.decode.trials import is_proper, try_solving
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import Evidence

LEAST_PRESENCE = 0.3  # the finder's belief in a cell, below which something covers it
MAY_HIDE = 0.5  # probability
SAME_COVER = 8  # grey levels between neighbouring cells under one flat panel
GLIMPSED = 0.3  # the probability from which a partly covered symbol may count
LEFT_OUT = 0.12  # and the least that it keeps of counting for nothing
# Probabilities of another symbol there. Above the first it is a rival if it makes a proper puzzle
# too; above the second if it merely fits, since a cell that is wholly hidden may do the rest.
UNTHINKABLE, UNLIKELY = 0.008, 0.04
MOST_GLIMPSED = 12  # cells


def covered_cells(evidence: Evidence) -> frozenset[int]:
    symbols, size = evidence.symbols, evidence.candidate.grid.size
    covered = (symbols.hidden > MAY_HIDE) | (evidence.candidate.presence.ravel() < LEAST_PRESENCE)
    cells = set(np.flatnonzero(covered).tolist())
    if symbols.styles is None:
        return frozenset(cells)
    # By itself, a cell under a flat panel looks empty. Its neighbours of that colour give it away.
    papers = symbols.styles.papers
    for cell in np.flatnonzero(covered):
        alike = np.abs(papers - papers[cell]).max(axis=1) < SAME_COVER
        _, patches = cv2.connectedComponents(alike.reshape(size, size).astype(np.uint8), None, 4)
        patch = patches.ravel() == patches.flat[cell]
        if covered[alike].mean() > 0.5:
            cells.update(np.flatnonzero(patch & (symbols.probabilities[:, 0] > 0.5)).tolist())
    return frozenset(cells)


def settled_under_cover(
    probabilities: Floats, hidden: frozenset[int], choices: tuple[Rules, ...], as_board: BoardMaker
) -> tuple[Board, Floats]:
    """The board, and the odds that it rests on. Glimpses count only where it needs them."""
    clear = _emptied(probabilities, hidden, 1)
    board = settled(clear, choices, as_board)
    glimpsed = frozenset(cell for cell in hidden if probabilities[cell, 1:].max() > GLIMPSED)
    if is_proper(board) or not 0 < len(glimpsed) <= MOST_GLIMPSED:
        return board, clear
    wider = _emptied(_emptied(probabilities, hidden - glimpsed, 1), glimpsed, LEFT_OUT)
    other = settled(wider, choices, as_board)
    if is_proper(other) and not _could_differ(other, probabilities, hidden):
        return other, wider
    return board, clear


def with_agreeing(board: Board, seen: tuple[int, ...], hidden: frozenset[int]) -> Board:
    """What shows through a cover is kept where the rest of the board proves it."""
    outcome = try_solving(board)
    if outcome.status == "solved" and outcome.solution:
        for cell in hidden:
            if not board.cells[cell] and seen[cell] == outcome.solution[cell]:
                board = board.with_symbol(cell, seen[cell])
    return board


def _could_differ(board: Board, probabilities: Floats, hidden: frozenset[int]) -> bool:
    counted = {cell for cell in hidden - board.entered if board.cells[cell]}
    solution, has_blind_cells = try_solving(board).solution, bool(hidden - counted)
    for cell in counted:
        for symbol in (np.flatnonzero(probabilities[cell, 1:] > UNTHINKABLE) + 1).tolist():
            other = try_solving(board.with_symbol(cell, symbol))
            is_open = has_blind_cells and probabilities[cell, symbol] > UNLIKELY
            if other.solution not in (None, solution) and (other.status == "solved" or is_open):
                return True
    return False


def _emptied(probabilities: Floats, cells: Iterable[int], share: float) -> Floats:
    probabilities, rows = probabilities.copy(), sorted(cells)
    probabilities[rows] += share * (np.eye(probabilities.shape[1])[0] - probabilities[rows])
    return probabilities
