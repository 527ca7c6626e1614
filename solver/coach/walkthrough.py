"""Every step from the player's position to the end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from time import monotonic
from typing import Any, NamedTuple

from gridglance.solver.coach.stepping import (
    apply_step,
    next_step,
    players_position,
    repertoire_of,
    with_candidates,
)
from gridglance.solver.coach.why import why_wrong
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Deduction, Elimination, Placement, Scene
from gridglance.solver.deduce.easiest import after, needed_only, solve_by_easiest
from gridglance.solver.deduce.narration import told_alone
from gridglance.solver.families import family_of
from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import MISTAKE, Candidate, Step, joined
from gridglance.solver.model.outcome import Outcome
from gridglance.solver.model.wording import Wording, listing, number, titled
from gridglance.solver.play import is_finished, solve

WALK_TIME_LIMIT = 30.0
"""Seconds, after which the cells that are left come from search."""
EFFORT_OF_A_SINGLE = 1.5
"""Placements up to this are seen at a glance, and a run of them is folded into one stage."""
LONGEST_RUN = 12
"""Singles in one stage. More cannot be followed in one picture."""


class Stage(NamedTuple):
    """One step of a walk-through, or a run of singles, which are then the step's `parts`."""

    board: Board
    """Before the step, with the notes or crosses that it needs."""
    step: Step
    is_crux: bool = False
    """The hardest step, in a walk-through that needs more than singles."""
    is_run: bool = False


@dataclass(frozen=True)
class Walkthrough:
    stages: tuple[Stage, ...]
    end: Board
    """The finished board."""

    @property
    def summary(self) -> str:
        count = len(self.stages)
        if not count:
            return "The board is finished already."
        cruxes = (
            f" The crux is step {index}, {stage.step.technique}."
            for index, stage in enumerate(self.stages, 1)
            if stage.is_crux
        )
        return f"Solved in {count} step{'s' * (count > 1)}.{''.join(cruxes)}"

    def to_json(self) -> list[dict[str, Any]]:
        def places(candidates: Sequence[Candidate]) -> list[list[int]]:
            size = self.end.rules.size
            return [[cell // size + 1, cell % size + 1, symbol] for cell, symbol in candidates]

        return [
            {
                "technique": step.technique,
                "reason": step.reason,
                "removes": places(step.removes),
                "places": places(step.places),
                "crux": is_crux,
            }
            for _, step, is_crux, _ in self.stages
        ]


def walk_through(
    board: Board,
    names: Sequence[str] | None = None,
    time_limit: float = WALK_TIME_LIMIT,
    *,
    colours: Sequence[str] = (),
) -> Walkthrough | None:
    """It starts by taking back the player's mistakes. None if no solution was found in time."""
    deadline, words = monotonic() + time_limit, Wording(board.rules, names, colours)
    repertoire, stages = repertoire_of(board.rules), list[Stage]()
    if repertoire is None:
        return by_moves(board, solve(board, time_limit), names, time_limit)
    with suppress(TimeoutError):
        while not (start := players_position(board, deadline)):
            why = why_wrong(board, None, names, deadline - monotonic(), colours=colours)
            if why is None:
                return None
            assert why.cell is not None
            stages.append(Stage(board, _taking_back(board, why.cell, why.steps)))
            board = board.with_symbol(why.cell, 0).with_cross(why.cell, False)
        deductions = needed_only(list(solve_by_easiest(start, repertoire)))
        stages += _staged(board, start, deductions, words)
        for cell, symbol in start.graph.spelt(start.solution & start.open):
            board = board.with_symbol(cell, symbol, entered=True)
        return Walkthrough(tuple(stages), board)
    return None


def _staged(
    board: Board, start: Position, deductions: Sequence[Deduction], words: Wording
) -> Iterator[Stage]:
    crux = max(deductions, key=lambda step: step.hardness, default=None)
    told, position, has_notes = [], start, bool(board.notes)
    for deduction in deductions:
        has_notes |= isinstance(deduction, Elimination)
        noted = start.plain & ~start.open & position.plain
        step = told_alone(deduction, Scene(words, position, noted))
        shown = with_candidates(board, position) if has_notes else board
        is_crux = deduction is crux and not _is_single(deduction)
        told.append((deduction, Stage(shown, step, is_crux)))
        position = after(position, deduction)
        for cell, symbol in step.places:
            board = board.with_symbol(cell, symbol, entered=True)
    for is_run, group in groupby(told, key=lambda own: _is_single(own[0])):
        run = list(group)
        length = -(-len(run) // -(-len(run) // LONGEST_RUN)) if is_run else 1
        yield from (_folded(run[at : at + length], words) for at in range(0, len(run), length))


def _is_single(deduction: Deduction) -> bool:
    return isinstance(deduction, Placement) and deduction.effort <= EFFORT_OF_A_SINGLE


def _folded(run: Sequence[tuple[Deduction, Stage]], words: Wording) -> Stage:
    if len(run) == 1:
        return run[0][1]
    steps = [stage.step for _, stage in run]
    hardest = max(run, key=lambda own: own[0].effort)[0].technique
    places = [place for step in steps for place in step.places]
    cells = words.cells(cell for cell, _ in places)
    filled = listing(f"{words.cells([cell])} is {words.any_of([own])}" for cell, own in places)
    what, filled = (words.category, cells) if words.rules.leaves_blanks else ("cell", filled)
    opening = f"{number(len(run)).capitalize()} {what}s follow at a glance"
    step = Step(
        hardest,
        f"{opening}: {cells}.",
        f"{opening}, in this order: {filled}.",
        places=tuple(places),
        parts=tuple(steps),
    )
    return Stage(run[0][1].board, step, is_run=True)


def _taking_back(board: Board, cell: int, why: Sequence[Step]) -> Step:
    """The reasons for a mistake as one step, which changes only the cell that is wrong."""
    outline, reason = (" ".join(step.at(level).reason for step in why) for level in (2, 3))
    removes = ((cell, board.cells[cell]),) if board.cells[cell] else ()
    step = joined(why, MISTAKE, outline, reason)
    return replace(step, technique=MISTAKE, removes=removes, places=())


def by_moves(
    board: Board, outcome: Outcome, names: Sequence[str] | None, time_limit: float
) -> Walkthrough | None:
    """For a puzzle that has no candidates: the moves of its answer, or else its hints in turn."""
    words, stages = Wording(board.rules, names), []
    if outcome.solution is None:
        return None
    moves = list(outcome.moves or ())
    while not is_finished(board):
        if moves:
            step = _move(board, moves, bool(outcome.shortest), words)
            del moves[0]
        elif hint := next_step(board, names, time_limit):
            (step,) = hint.steps
        else:
            return None
        stages.append(Stage(board, step))
        board = apply_step(board, step)
    efforts = family_of(board.rules).play.efforts
    hardness = [efforts.get(stage.step.technique, 0.0) for stage in stages]
    if max(hardness, default=0) > EFFORT_OF_A_SINGLE:
        crux = hardness.index(max(hardness))
        stages[crux] = stages[crux]._replace(is_crux=True)
    return Walkthrough(tuple(stages), board)


def _move(board: Board, moves: Sequence[int], is_shortest: bool, words: Wording) -> Step:
    cell, gap = board.cells.index(moves[0]), board.cells.index(0)
    way = {1: "right", -1: "left"}.get(gap - cell, "down" if gap > cell else "up")
    technique = "shortest route" if is_shortest else "short route"
    text = titled(technique, f"Slide {words.name(moves[0])} {way}, from {words.cell(cell)}.")
    return Step(technique, text, text, cells=frozenset([cell]), places=((cell, moves[0]),))
