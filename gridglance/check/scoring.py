"""One image against its label, and the totals of a folder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import isqrt
from typing import NamedTuple

from gridglance.findings import ANSWERED, Findings
from gridglance.position import Position
from gridglance.solver import Board, GridglanceError, Label, is_finished, parse_symbol
from gridglance.solver.model.markings import short_name
from gridglance.solver.model.wording import listing
from gridglance.solver.text.header_printing import marking_words
from gridglance.vision.reading import Artwork

PLAIN_RULES_DO = "plain-rules-settle-it"
"""A label's tag for a board with a rule that we lack, but that has one solution without it."""
CONFIDENT = 0.99
MOST_NAMED = 6
"""Markings or cells in one line."""
UNSEEN_KEYS = ("distinct", "goal")
"""The markings that no screen shows."""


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
    blamed: frozenset[int] = frozenset()
    """Cells called wrong with no doubt, though they are givens, misread, or rightly noted."""
    is_renamed: bool = False
    """The pictures were grouped rightly, but under other names than the label's."""
    doubts: int = 0
    entries_told: bool | None = None
    """None where the label has no entries to tell from the givens."""
    note_cells: tuple[int, int] = (0, 0)
    """Of the cells with notes in the label or the reading: those that agree, and all."""
    confident_cells: tuple[int, int] = (0, 0)
    """Of the cells that were reported at CONFIDENT or more: those that are right, and all."""

    @property
    def is_exact(self) -> bool:
        return not self.misreads and not self.other_faults

    @property
    def blames(self) -> bool:
        return bool(self.blamed)

    @property
    def passes(self) -> bool:
        return self.is_exact and not (self.is_silent or self.misleads or self.blames)

    @property
    def right_cells(self) -> int:
        is_found = self.size == len(self.label.rows)
        return len(self.label.cells) - len(self.misreads) if is_found else 0

    def faults(self) -> list[str]:
        """Why it is a miss, a line each."""
        return [*self.other_faults, *map(self.describe, self.misreads)]

    def _named(self, cells: frozenset[int]) -> str:
        return ", ".join(short_name(cell, self.size) for cell in sorted(cells))

    def describe(self, miss: Misread) -> str:
        text = f"{short_name(miss.cell, self.size)} read as {miss.read}, labelled {miss.labelled}"
        return text + " (doubtful)" * miss.was_doubtful

    def remarks(self) -> list[str]:
        """What the faults led to, and what falls short without making it a miss."""
        right, count = self.note_cells
        said = {
            "silently wrong": self.is_silent,
            "a wrong answer, with doubts": self.misleads and not self.is_silent,
            f"blames the player wrongly at {self._named(self.blamed)}": self.blames,
            "exact, but with the pictures under other names": self.is_renamed,
            "entries not told from the givens as labelled": self.entries_told is False,
            f"notes differ in {count - right} of {count} cells": right < count,
        }
        return [remark for remark, holds in said.items() if holds]


def score(label: Label, position: Position, findings: Findings) -> Score:
    board, status = position.board, findings.status
    result = Score(label, status, position.size, doubts=len(position.doubtful))
    if label.puzzle == "none":
        if status not in ANSWERED or (status == "solved" and PLAIN_RULES_DO in label.tags):
            return result
        fault = "answered, but the label says that there is no puzzle of ours"
        return replace(result, other_faults=(fault,), is_silent=True, misleads=True)
    if misplaced := _why_another_board(label, position):
        return replace(
            result,
            other_faults=(misplaced,),
            is_silent=status == "solved",
            misleads=status in ANSWERED,
            blamed=findings.mistakes,
        )

    truth = label.cells
    is_pictured = position.reading and isinstance(position.reading.look, Artwork)
    is_nameless = label.board is None or label.board.rules.nouns
    names = _renaming(position.cells, truth) if is_pictured or is_nameless else {}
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
    undoubted = {miss.cell for miss in misreads} - position.doubtful
    if unmarked or label.solution or findings.moves is not None or findings.path:
        is_silent = misleads and not position.doubtful
    else:
        against = [
            cell for cell in undoubted if solution and truth[cell] not in (0, solution[cell])
        ]
        is_silent = status == "solved" and bool(against)
    blameless = undoubted | (_givens(label) - position.doubtful)
    noted = {c for c in findings.lost_notes if solution and solution[c] in label.notes.get(c, ())}
    confidence = position.reading.confidence if position.reading else ()
    confident = [cells[c] == truth[c] for c, own in enumerate(confidence) if own >= CONFIDENT]
    has_entries = label.entered and not label.entries_unsure
    return replace(
        result,
        misreads=misreads,
        other_faults=unmarked,
        is_silent=is_silent,
        misleads=misleads,
        blamed=(findings.mistakes & blameless) | noted,
        is_renamed=bool(board and board.rules.nouns and not misreads and cells != position.cells),
        entries_told=bool(board and board.entered == label.entered) if has_entries else None,
        note_cells=_note_cells(label, board),
        confident_cells=(sum(confident), len(confident)),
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
    size = truth.rules.size
    read, labelled = (marking_words(size, each.rules.markings) for each in (board, truth))
    faults = []
    for key in labelled:
        if key in UNSEEN_KEYS or read[key] == labelled[key]:
            continue
        fault = f"the {key} are not as labelled"
        if key == "regions" and read[key] and labelled[key]:
            fault += f" at {_strayed(board.rules.markings.regions, truth.rules.markings.regions)}"
        elif key not in ("regions", "diagonals"):
            extra = [word for word in read[key] if word not in labelled[key]]
            lacking = [word for word in labelled[key] if word not in read[key]]
            fault += f": read {_some(extra)}, labelled {_some(lacking)}"
        faults.append(fault)
    return tuple(faults)


def _strayed(regions: tuple[int, ...], truth: tuple[int, ...]) -> str:
    names, size = _renaming(regions, truth), isqrt(len(truth))
    cells = (cell for cell, region in enumerate(regions) if names[region] != truth[cell])
    return _some([short_name(cell, size) for cell in cells])


def _some(words: list[str]) -> str:
    more = len(words) - MOST_NAMED
    return listing([*words[:MOST_NAMED], *[f"{more} more"] * (more > 0)] or ["none"])


def _givens(label: Label) -> frozenset[int]:
    """None where they are not told from entries, or where a move may lie on one."""
    if label.entries_unsure or label.board is None or label.board.rules.leaves_blanks:
        return frozenset()
    return frozenset(cell for cell, symbol in enumerate(label.cells) if symbol) - label.entered


def _is_wrong(label: Label, solution: tuple[int, ...], findings: Findings, misread: bool) -> bool:
    """Whether the answer fails the puzzle that the label shows."""
    truth, written = label.board, "".join(label.solution.split())
    if written == "none":
        return True
    if findings.moves is not None:
        return misread
    if truth and findings.path:
        if label.path:
            return findings.path != label.path
        return not is_finished(replace(truth, drawn=findings.path))
    if truth and len(written) == len(solution):
        with suppress(GridglanceError):
            return solution != tuple(parse_symbol(mark, truth.rules) for mark in written)
    givens = [0 if cell in label.entered else symbol for cell, symbol in enumerate(label.cells)]
    if any(given not in (0, found) for given, found in zip(givens, solution, strict=True)):
        return True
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
