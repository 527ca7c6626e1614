"""What can be said of a position: its solution, its mistakes or a hint."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from gridglance.position import Position
from gridglance.solver import (
    Board,
    Hint,
    Outcome,
    find_mistakes,
    find_suspects,
    find_undecided,
    is_finished,
    next_hint,
    solve,
)
from gridglance.solver.families import family_of
from gridglance.solver.model.hint import MISTAKE
from gridglance.solver.model.repair import Repair
from gridglance.solver.repairs import NO_DOUBTS, Doubts, excess_of_sums, find_repairs
from gridglance.solver.search.faults import suspects_among

if TYPE_CHECKING:
    from gridglance.solver.coach import Rating, Walkthrough

Mode = Literal["answer", "hint", "mistakes", "read", "explain", "rate"]
Status = Literal[
    "solved",
    "several_solutions",
    "no_solution",
    "unsure",
    "unsupported",
    "no_board",
    "gave_up",
    "bad_input",
    "failed",
]
ANSWERED = ("solved", "several_solutions")

MOST_REPAIRS = 3
SECOND_OPINION_SECONDS = 1.0
"""For each other way to read a doubtful given."""


@dataclass(frozen=True)
class Findings:
    """Holds only what its mode may reveal."""

    mode: Mode
    status: Status
    solution: tuple[int, ...] | None = None
    mistakes: frozenset[int] = frozenset()
    questioned: frozenset[int] = frozenset()
    """Entries that are wrong as read, but that a misreading could explain. Nobody is accused."""
    entries_conflict: bool = False
    """Each of the other entries fits some solution, but no solution has them all."""
    clashes: frozenset[int] = frozenset()
    suspects: frozenset[int] = frozenset()
    hint: Hint | None = None
    level: int = 3
    moves: tuple[int, ...] | None = None
    shortest: bool | None = None
    path: tuple[int, ...] | None = None
    """Where the answer is a line: its cells in order."""
    reason: str = ""
    """Why there is no solution, in one sentence, where no cell can be blamed."""
    lost_notes: frozenset[int] = frozenset()
    """Cells whose notes lack the symbol that belongs there."""
    likelier_variant: str | None = None
    """With several solutions: a variant that need not show, and under which there is just one."""
    undecided: frozenset[int] = frozenset()
    """With several solutions, of the board or of the repair shown: the cells where they differ."""
    repairs: tuple[Repair, ...] = ()
    """With no solution: the smallest ways out, likeliest first."""
    shown_repair: int = 0
    """Which of them the picture and the message give."""
    walkthrough: Walkthrough | None = None
    rating: Rating | None = None

    @property
    def repair(self) -> Repair | None:
        return self.repairs[self.shown_repair] if self.repairs else None


def examine(
    position: Position,
    mode: Mode,
    level: int = 3,
    *,
    repair: int = 0,
    one_step: bool = False,
    why: bool = False,
) -> Findings:
    """`repair` says which way out to show, from 0, if the board has no solution.

    `level` is a hint's. With `one_step` it need place nothing, and with `why` it shows the
    contradiction to which a wrong entry leads.
    """
    board = position.board
    if position.reading and position.reading.refusal:
        return Findings(mode, position.reading.refusal.status)
    if board is None:
        return Findings(mode, "no_board")

    outcome = solve(board)
    if outcome.status == "no_solution":
        return _ways_out(board, position, outcome, mode, repair)
    if outcome.solution is None:
        return Findings(mode, outcome.status)

    wrong = _wrong_entries(board, outcome)
    mistakes = _beyond_doubt(wrong, board, position)
    kept = outcome
    if outcome.status == "several_solutions" and board.entered:
        # Show a solution that carries on from the player's own choices.
        kept = solve(Board(board.rules, _without(board, wrong).cells))
    findings = Findings(
        mode,
        outcome.status,
        mistakes=mistakes,
        questioned=wrong - mistakes,
        entries_conflict=kept.status == "no_solution",
        level=level,
        lost_notes=_lost_notes(board, outcome, position),
    )
    if outcome.status == "several_solutions":
        variant = _likelier_variant(board)
        findings = replace(findings, undecided=find_undecided(board), likelier_variant=variant)
    if mode in ("answer", "explain"):
        shown = kept if kept.solution else outcome
        findings = replace(
            findings,
            solution=shown.solution,
            path=shown.path,
            moves=shown.moves,
            shortest=shown.shortest,
        )
    trusted = _without(board, findings.questioned)
    if mode == "hint" and (wrong or not is_finished(board)):
        hint = _hint(trusted, position, one_step=one_step, why=why)
        return replace(findings, hint=hint) if hint else replace(findings, status="gave_up")
    if mode == "explain":
        from gridglance.solver.coach import walk_through

        walk = walk_through(trusted, position.symbol_names, colours=position.region_names)
        return replace(findings, walkthrough=walk) if walk else Findings(mode, "gave_up")
    if mode == "rate" and outcome.status == "solved":
        from gridglance.solver.coach import rate

        rating = rate(board)
        return replace(findings, rating=rating) if rating else Findings(mode, "gave_up")
    return findings


def _ways_out(
    board: Board, position: Position, outcome: Outcome, mode: Mode, shown: int
) -> Findings:
    reading, doubts = position.reading, NO_DOUBTS
    if reading:
        confidence = dict(enumerate(reading.confidence))
        doubts = Doubts(confidence, reading.alternatives, reading.doubtful_markings)
    findings = Findings(mode, outcome.status, clashes=outcome.clashes, reason=outcome.reason)
    repairs = find_repairs(board, doubts)
    if not repairs and excess_of_sums(board):
        # Several sums are wrong, and no digit has a part in that.
        return replace(findings, clashes=frozenset())
    if not repairs:
        return replace(findings, suspects=find_suspects(board.givens))
    best = repairs[0]
    suspects = best.cells | suspects_among([r for r in repairs if not (r.marking or best.marking)])
    repairs = repairs[:MOST_REPAIRS]
    shown = max(0, min(shown, len(repairs) - 1))
    if mode != "answer":
        repairs = [replace(repair, solution=None, moves=None) for repair in repairs]
    elif not repairs[shown].is_only_solution and (mended := repairs[shown].mended):
        findings = replace(findings, undecided=find_undecided(mended))
    return replace(findings, suspects=suspects, repairs=tuple(repairs), shown_repair=shown)


def _wrong_entries(board: Board, outcome: Outcome) -> frozenset[int]:
    if outcome.status != "solved" or outcome.solution is None or board.drawn:
        return find_mistakes(board)
    own = board.entered | board.crossed
    return frozenset(cell for cell in own if board.cells[cell] != outcome.solution[cell])


def _beyond_doubt(wrong: frozenset[int], board: Board, position: Position) -> frozenset[int]:
    """The clearly read entries that stay wrong if a doubtful given is really something else."""
    wrong -= position.doubtful
    alternatives = position.reading.alternatives if position.reading else {}
    if position.reading and position.reading.doubtful_markings:
        return frozenset()
    hidden = position.reading.hidden if position.reading else frozenset()
    for cell in position.doubtful - board.entered - board.crossed:
        if cell in hidden and not board.cells[cell]:
            continue
        if not wrong:
            break
        other = board.with_symbol(cell, alternatives.get(cell, 0))
        if solve(other, SECOND_OPINION_SECONDS).status != "no_solution":
            wrong &= find_mistakes(other, SECOND_OPINION_SECONDS)
    return wrong


def _lost_notes(board: Board, outcome: Outcome, position: Position) -> frozenset[int]:
    """Notes are not faulted against a solution that a misread given could change."""
    if not board.notes or outcome.status != "solved" or outcome.solution is None:
        return frozenset()
    if position.reading and position.reading.doubtful_markings:
        return frozenset()
    if position.doubtful and solve(_without(board, position.doubtful)).status != "solved":
        return frozenset()
    from gridglance.solver.deduce.notes import find_lost_notes

    return find_lost_notes(board, outcome.solution) - position.doubtful


def _likelier_variant(board: Board) -> str | None:
    family, markings = family_of(board.rules), board.rules.markings
    for variant in family.variants:
        # Distinct lines have been tried already, unless the player ruled them out.
        if getattr(markings, variant.marking) is False and variant.marking != "distinct":
            rules = family.rules(board.rules.size, markings.with_flag(variant.marking))
            if solve(Board(rules, board.givens.cells), SECOND_OPINION_SECONDS).status == "solved":
                return variant.name
    return None


def _hint(board: Board, position: Position, *, one_step: bool, why: bool) -> Hint | None:
    names, colours = position.symbol_names, position.region_names
    if one_step:
        from gridglance.solver.coach import next_step

        hint = next_step(board, names, colours=colours)
    else:
        hint = next_hint(board, names, colours=colours)
    if hint is None or hint.technique != MISTAKE or hint.cell is None:
        return hint
    if hint.cell in position.doubtful:
        return _hint(_without(board, [hint.cell]), position, one_step=one_step, why=why)
    if why:
        from gridglance.solver.coach import why_wrong

        return why_wrong(board, hint.cell, names, colours=colours) or hint
    return hint


def _without(board: Board, cells: Iterable[int]) -> Board:
    for cell in cells:
        if cell in board.drawn:
            board = replace(board, drawn=board.drawn[: board.drawn.index(cell)])
        else:
            board = board.with_symbol(cell, 0).with_cross(cell, False)
    return board
