"""The hint for a position that can be finished, and how hard a whole puzzle is."""

from __future__ import annotations

from contextlib import suppress
from math import inf

from gridglance.solver.deduce.bits import members
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.mistakes import lone_step, row_of
from gridglance.solver.deduce.narration import told
from gridglance.solver.deduce.notes import find_lost_notes, ruled_out_by_player
from gridglance.solver.deduce.proof import find_proof
from gridglance.solver.deduce.reach import Level
from gridglance.solver.deduce.repertoire import Grade, Repertoire, repertoire_in
from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import SEARCH, Hint
from gridglance.solver.model.wording import Wording, number
from gridglance.solver.search.search import find_solutions

HARDEST_FOR_EXPERTS = Grade.CHAIN
MOST_STEPS = 80
"""A longer hint helps nobody."""


def reasoned_hint(
    board: Board,
    solutions: list[tuple[int, ...]],
    words: Wording,
    techniques: str | None,
    deadline: float,
) -> Hint:
    """`solutions` are the board's only one, or two of several."""
    position = Position(board, solutions, deadline)
    # Where there are several solutions there is mostly nothing to find, so do not search long.
    hardest = max(Grade) if position.is_unique else Grade.WHAT_IF
    with suppress(TimeoutError):
        position.remove(ruled_out_by_player(board, position, solutions))
        if proof := find_proof(position, repertoire_in(techniques), hardest):
            lost = find_lost_notes(board, solutions[0]) if position.is_unique else frozenset()
            hint = told(proof, position, words, lost)
            if len(hint.steps) <= MOST_STEPS:
                return hint
    return _search_hint(board, position, solutions, words)


def is_within_reach(board: Board, techniques: str | None = None) -> bool:
    """Whether the givens have one solution, which an expert finds with no what-if."""
    return _finishes(board, repertoire_in(techniques))


def is_expert(board: Board, techniques: str | None = None) -> bool:
    """Whether the givens are within reach, and singles alone do not finish them."""
    repertoire = repertoire_in(techniques)
    singles = Repertoire(repertoire.placements[:1])
    return not _finishes(board, singles) and _finishes(board, repertoire)


def _finishes(board: Board, repertoire: Repertoire) -> bool:
    solutions = find_solutions(board.givens, 2, inf)
    level = Level(repertoire, HARDEST_FOR_EXPERTS)
    return len(solutions) == 1 and level.finishes(board.givens, solutions[0])


def _search_hint(
    board: Board, position: Position, solutions: list[tuple[int, ...]], words: Wording
) -> Hint:
    first, last = solutions[0], solutions[-1]
    # With several solutions, the honest step is a cell where they part.
    cells = [
        c for c in members(position.empty) if first[c] and (first is last or first[c] != last[c])
    ]
    cell = min(cells, key=lambda cell: position.at(cell).bit_count())
    name, symbol = words.cell(cell), words.some(first[cell])
    if first is last:
        stuck = "No reasoning short enough to follow settles a cell here"
        why = f"{stuck}. The best place for a trial is {name}"
        choices = position.at(cell).bit_count()
        why += f", where only {number(choices)} {words.category}s fit." if choices > 1 else "."
        answer = f"{stuck}, so this comes from search: {name} is {symbol}."
    else:
        why = f"The puzzle has more than one solution from here, so you have a choice in {name}."
        answer = f"{why} Search finds a solution with {symbol} there."
    row, region = row_of(cell, board.rules.size)
    return lone_step(SEARCH, (f"Look at {row}.", why, answer), region, cell, first[cell])
