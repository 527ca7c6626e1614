"""What the player's pencil notes say, and where they have gone wrong.

In a full set of notes, a cell that has any shows all that it may still take, so a missing note
is an elimination. Many players instead note a symbol only where a box has two places for it, or
one symbol at a time. A missing note then means nothing.
"""

from __future__ import annotations

from collections.abc import Sequence

from gridglance.solver.deduce.bits import bit_set, members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.model.board import Board
from gridglance.solver.search.search import find_solutions

SLIPS = 0.2
"""The share of its cells in which a full set may lack the answer. Partial ones do in a third."""
MANY_CELLS = 8
FULL_SHARE = 0.7
"""Fewer noted cells are a full set only if they hold this share of their candidates."""
UNMENTIONED = 0.04
FEW_UNMENTIONED = 2
"""The share, or else the number, of the noted cells' candidates whose symbol a full set may
leave out of a whole box. Leaving symbols out of boxes is what partial styles do."""


def find_lost_notes(board: Board, solution: Sequence[int]) -> frozenset[int]:
    """The cells whose notes lack the symbol that `solution`, the only one, has there.

    Empty for a player who notes only some candidates.
    """
    lost = _lost(board, solution)
    return lost if lost and _is_full_set(board, Position(board), lost) else frozenset()


def ruled_out_by_player(board: Board, position: Position, solutions: list[tuple[int, ...]]) -> int:
    """The candidates that the player has rightly crossed or rubbed out. Raises TimeoutError."""
    graph = position.graph
    crossed = graph.at(bit_set(board.crossed))
    if not board.notes:
        return crossed
    lost = min((_lost(board, solution) for solution in solutions), key=len)
    if not _is_full_set(board, position, lost):
        return crossed
    missing = position.open & graph.at(bit_set(board.notes)) & ~_noted(board, position)
    # A cell that has lost a true candidate may have lost others for no better reason.
    wrong = union(1 << cell for cell in graph.cells_in(missing & position.safe))
    if not position.is_unique:
        for candidate in members(missing):
            cell, symbol = graph.cell(candidate), graph.symbol(candidate)
            trial = board.with_symbol(cell, symbol)
            if not wrong >> cell & 1 and find_solutions(trial, 1, position.deadline):
                wrong |= 1 << cell
    return crossed | missing & ~graph.at(wrong)


def _lost(board: Board, solution: Sequence[int]) -> frozenset[int]:
    return frozenset(c for c, own in board.notes.items() if solution[c] and solution[c] not in own)


def _noted(board: Board, position: Position) -> int:
    candidate = position.graph.candidate
    return bit_set(candidate(cell, symbol) for cell, own in board.notes.items() for symbol in own)


def _is_full_set(board: Board, position: Position, lost: frozenset[int]) -> bool:
    graph, noted = position.graph, _noted(board, position)
    fitting = position.plain & graph.at(bit_set(board.notes))
    homes = {group for cell in board.notes for group in graph.home(cell)}
    unmentioned = fitting & union(
        candidates
        for candidates, _, group in graph.demands
        if group in homes and not candidates & noted
    )
    cells, count = len(board.notes), fitting.bit_count()
    return (
        len(lost) <= max(1, SLIPS * cells)
        and unmentioned.bit_count() <= max(FEW_UNMENTIONED, UNMENTIONED * count)
        and (cells >= MANY_CELLS or (fitting & noted).bit_count() >= FULL_SHARE * count)
    )
