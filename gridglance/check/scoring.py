"""One image against its label, and the totals of a folder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gridglance.findings import ANSWERED, Findings
from gridglance.position import Position
from gridglance.solver import Board, Label, is_finished
from gridglance.solver.model.markings import short_name
from gridglance.vision.reading import Artwork


class Misread(NamedTuple):
    cell: int
    read: str
    labelled: str
    was_doubtful: bool


@dataclass(frozen=True)
class Score:
    label: Label
    status: str
    size: int
    """Of the board as read; 0 for none."""
    misreads: tuple[Misread, ...] = ()
    other_faults: tuple[str, ...] = ()
    """What else makes it a miss: no board, another puzzle, or other markings."""
    is_silent: bool = False
    """Answered wrongly, with no doubt about the cause."""
    misleads: bool = False
    """Answered wrongly, doubts or not."""
    blames: bool = False
    """A cell that was misread, and not doubted, was called the player's mistake."""
    is_renamed: bool = False
    """The pictures were grouped rightly, but under other names than the label's."""
    doubts: int = 0
    entries_told: bool | None = None
    """None where the label has no entries to tell from the givens."""
    note_cells: tuple[int, int] = (0, 0)
    """Of the cells with notes in the label or the reading: those that agree, and all."""

    @property
    def is_exact(self) -> bool:
        return not self.misreads and not self.other_faults

    @property
    def right_cells(self) -> int:
        is_found = self.size == len(self.label.rows)
        return len(self.label.cells) - len(self.misreads) if is_found else 0

    def faults(self) -> list[str]:
        """Why it is a miss, a line each."""
        return [*self.other_faults, *map(self.describe, self.misreads)]

    def describe(self, miss: Misread) -> str:
        text = f"{short_name(miss.cell, self.size)} read as {miss.read}, labelled {miss.labelled}"
        return text + " (doubtful)" * miss.was_doubtful

    def remarks(self) -> list[str]:
        """What the faults led to, and what falls short without making it a miss."""
        right, count = self.note_cells
        said = {
            "silently wrong": self.is_silent,
            "a wrong answer, with doubts": self.misleads and not self.is_silent,
            "blames the player for a misread cell": self.blames,
            "exact, but with the pictures under other names": self.is_renamed,
            "entries not told from the givens as labelled": self.entries_told is False,
            f"notes differ in {count - right} of {count} cells": right < count,
        }
        return [remark for remark, holds in said.items() if holds]


def score(label: Label, position: Position, findings: Findings) -> Score:
    board, status = position.board, findings.status
    result = Score(label, status, position.size, doubts=len(position.doubtful))
    if label.puzzle == "none":
        if status not in (ANSWERED if label.foreign_rule else ("solved",)):
            return result
        fault = "answered, but the label says that there is no puzzle of ours"
        return replace(result, other_faults=(fault,), is_silent=True, misleads=True)
    if misplaced := _why_another_board(label, position):
        return replace(
            result,
            other_faults=(misplaced,),
            is_silent=status == "solved",
            misleads=status in ANSWERED,
            blames=bool(findings.mistakes),
        )

    truth = label.cells
    is_pictured = position.reading and isinstance(position.reading.look, Artwork)
    names = _renaming(position.cells, truth) if is_pictured else {}
    cells = tuple(names.get(symbol, symbol) for symbol in position.cells)
    own_numbers = {labelled: read for read, labelled in names.items()}
    misreads = tuple(
        Misread(
            cell,
            _name(position, position.cells[cell]),
            _name(position, own_numbers.get(truth[cell], truth[cell])),
            cell in position.doubtful,
        )
        for cell in range(len(truth))
        if cells[cell] != truth[cell]
    )
    unmarked = _misread_markings(label.board, board)
    solution = tuple(names.get(symbol, symbol) for symbol in findings.solution or ())
    misleads = bool(solution) and _is_wrong(label, solution, findings, bool(misreads))
    undoubted = {miss.cell for miss in misreads if not miss.was_doubtful}
    against = {cell for cell in undoubted if solution and truth[cell] not in (0, solution[cell])}
    has_entries = label.entered and not label.entries_unsure
    return replace(
        result,
        misreads=misreads,
        other_faults=unmarked,
        is_silent=(status == "solved" and bool(against) and not findings.moves)
        or (misleads and not position.doubtful),
        misleads=misleads,
        blames=bool(undoubted & findings.mistakes),
        is_renamed=bool(board and board.rules.nouns and not misreads and cells != position.cells),
        entries_told=bool(board and board.entered == label.entered) if has_entries else None,
        note_cells=_note_cells(label, board),
    )


def totals(scores: Sequence[Score], seconds: float) -> str:
    cells = sum(len(each.label.cells) for each in scores)
    right = sum(each.right_cells for each in scores)
    told = [each.entries_told for each in scores if each.entries_told is not None]
    parts = [f"exact {sum(each.is_exact for each in scores)}/{len(scores)}"]
    if cells:
        # Rounded down, so that 100% means every cell.
        parts.append(f"cells {10_000 * right // cells / 100:.2f}% ({right}/{cells})")
    parts.append(f"silently wrong {sum(each.is_silent for each in scores)}")
    parts.append(f"wrong answers {sum(each.misleads for each in scores)}")
    parts.append(f"blames {sum(each.blames for each in scores)}")
    parts.append(f"with doubts {sum(each.doubts > 0 for each in scores)}")
    if told:
        parts.append(f"entries told apart {sum(told)}/{len(told)}")
    if noted := sum(each.note_cells[1] for each in scores):
        parts.append(f"note cells {sum(each.note_cells[0] for each in scores)}/{noted}")
    return ", ".join([*parts, f"time {seconds:.1f} s"])


def _why_another_board(label: Label, position: Position) -> str | None:
    size, rows = position.size, len(label.rows)
    if size != rows:
        found = f"a {size}x{size} board" if size else "no board"
        return f"found {found}, but the label has {rows}x{rows}"
    taken = position.board.rules.name if position.board else "no puzzle of ours"
    if label.puzzle not in ("pictures", taken):
        return f"taken for {taken}, but the label says {label.puzzle}"
    return None


def _misread_markings(truth: Board | None, board: Board | None) -> tuple[str, ...]:
    if truth is None or board is None:
        return ()
    read = vars(board.rules.markings)
    return tuple(
        f"the {kind} are not as labelled"
        for kind, labelled in vars(truth.rules.markings).items()
        # A board that fits boxes either way round is still read exactly.
        if kind != "box" and read[kind] != labelled
    )


def _is_wrong(label: Label, solution: tuple[int, ...], findings: Findings, misread: bool) -> bool:
    """Whether the answer fails the puzzle that the label shows."""
    if findings.moves is not None:
        return misread
    givens = [0 if cell in label.entered else symbol for cell, symbol in enumerate(label.cells)]
    if any(given not in (0, found) for given, found in zip(givens, solution, strict=True)):
        return True
    truth = label.board
    if truth is None or max(solution) > truth.rules.symbols:
        return truth is not None
    return not is_finished(Board(truth.rules, solution))


def _note_cells(label: Label, board: Board | None) -> tuple[int, int]:
    read = board.notes if board else {}
    cells = {*label.notes, *read} if label.notes else ()
    return sum(read.get(cell) == label.notes.get(cell) for cell in cells), len(cells)


def _name(position: Position, symbol: int) -> str:
    names = ("empty", *position.symbol_names)
    return names[symbol] if symbol < len(names) else str(symbol)


def _renaming(cells: tuple[int, ...], truth: tuple[int, ...]) -> dict[int, int]:
    """The label's number for each picture as read: one to one, the commonest pairs first."""
    names = {0: 0}
    for (read, labelled), _ in Counter(zip(cells, truth, strict=True)).most_common():
        if read not in names and labelled not in names.values():
            names[read] = labelled
    numbers = range(1, len(cells) + 1)
    spare = sorted(set(numbers).difference(names.values()))
    return names | dict(zip((read for read in numbers if read not in names), spare, strict=False))
