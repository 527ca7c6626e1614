"""One step from the player's own position, and the board once it is taken."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from gridglance.solver.deduce.bits import bit_set, members
from gridglance.solver.deduce.candidates import Position, options_of
from gridglance.solver.deduce.deduction import Elimination, Scene
from gridglance.solver.deduce.easiest import after, easiest_or_guess
from gridglance.solver.deduce.narration import told_alone
from gridglance.solver.deduce.notes import ruled_out_by_player
from gridglance.solver.deduce.repertoire import Repertoire, repertoire_in
from gridglance.solver.families import family_of
from gridglance.solver.filling import Filling
from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import MISTAKE, Hint, Step, joined
from gridglance.solver.model.play import TIME_LIMIT
from gridglance.solver.model.rules import Rules
from gridglance.solver.model.wording import Wording
from gridglance.solver.play import find_mistakes, next_hint
from gridglance.solver.search.search import find_solutions


def next_step(
    board: Board,
    names: Sequence[str] | None = None,
    time_limit: float = TIME_LIMIT,
    *,
    colours: Sequence[str] = (),
) -> Hint | None:
    """As `next_hint`, but with the single easiest step, which may only rub out notes.

    A puzzle in which the player cannot mark what is ruled out gets a step that makes a move.
    """
    repertoire, start = repertoire_of(board.rules), None
    if repertoire and marks_eliminations(board.rules):
        with suppress(TimeoutError):
            start = players_position(board, monotonic() + time_limit)
    if not (repertoire and start and start.solution & start.open):
        hint = next_hint(board, names, time_limit, colours=colours)
        return hint and replace(hint, steps=(_as_one_step(board, hint),))

    position, unseen = start, _not_in_notes(board, start)
    deduction = easiest_or_guess(position, repertoire)
    # Notes that are not relied on may lack all that a step removes, which leaves nothing to do.
    while isinstance(deduction, Elimination) and not deduction.removes & position.open & ~unseen:
        position = after(position, deduction)
        deduction = easiest_or_guess(position, repertoire)
    scene = Scene(Wording(board.rules, names, colours), position, position.plain & ~position.open)
    step = told_alone(deduction, scene)
    cell, value = step.places[0] if step.places else (None, None)
    reasons = (f"Look at {deduction.pointer(scene)}.", step.outline, step.reason)
    return Hint(step.technique, reasons, step.region, step.evidence - {cell}, cell, value, (step,))


def _as_one_step(board: Board, hint: Hint) -> Step:
    outline, reason = (" ".join(step.at(level).reason for step in hint.steps) for level in (2, 3))
    step = joined(hint.steps, hint.technique, outline, reason)
    if hint.technique == MISTAKE and hint.cell in board.entered:
        return replace(step, removes=((hint.cell, board.cells[hint.cell]),))
    return step


def apply_step(board: Board, step: Step) -> Board:
    """The board once the player has taken `step`. To rub a note out, all are first filled in."""
    play = family_of(board.rules).play

    def taken(board: Board, cell: int, symbol: int) -> Board:
        hint = Hint(step.technique, ("", "", ""), step.region, step.evidence, cell, symbol, (step,))
        return play.take(board, hint)

    if step.technique == MISTAKE:
        wrong = [cell for cell, _ in (*step.removes, *step.places)] or find_mistakes(board)
        board = taken(board, min(wrong), 0).with_cross(min(wrong), False) if wrong else board
    elif step.removes and marks_eliminations(board.rules):
        position = players_position(board) or Position(board)
        removed = bit_set(position.graph.candidate(*candidate) for candidate in step.removes)
        removed |= _not_in_notes(board, position) & ~position.safe
        board = with_candidates(board, position.without(removed))
    # Only a puzzle that is filled in takes a step's cells one by one.
    for cell, symbol in step.places if isinstance(play, Filling) else step.places[:1]:
        board = taken(board, cell, symbol)
    return board


def repertoire_of(rules: Rules) -> Repertoire | None:
    """None for a puzzle that is not solved by filling in cells."""
    play = family_of(rules).play
    return repertoire_in(play.techniques) if isinstance(play, Filling) else None


def marks_eliminations(rules: Rules) -> bool:
    play = family_of(rules).play
    return isinstance(play, Filling) and bool(play.marks)


def players_position(board: Board, deadline: float = float("inf")) -> Position | None:
    """With what the player has rightly ruled out; None if it has no solution.

    Raises TimeoutError.
    """
    if not (solutions := find_solutions(board, 2, deadline)):
        return None
    position = Position(board, solutions, deadline)
    position.remove(ruled_out_by_player(board, position, solutions))
    return position


def with_candidates(board: Board, position: Position) -> Board:
    """`board` with the position's candidates as its notes, or what is ruled out as its crosses."""
    if board.rules.leaves_blanks:
        crossed = position.graph.cells_in(position.plain & ~position.open)
        return replace(board, crossed=board.crossed.union(crossed))
    if not marks_eliminations(board.rules):
        return board
    notes = {cell: frozenset(members(own)) for cell, own in options_of(position).items()}
    return replace(board, notes=notes)


def _not_in_notes(board: Board, position: Position) -> int:
    graph = position.graph
    noted = (graph.candidate(cell, symbol) for cell, own in board.notes.items() for symbol in own)
    return graph.at(bit_set(board.notes)) & ~bit_set(noted)
