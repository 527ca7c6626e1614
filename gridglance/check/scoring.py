"""One image against its label, and the totals of a folder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridglance.findings import Findings
from gridglance.position import Position
from gridglance.solver import Label


class Misread(NamedTuple):
    cell: int
    read: int
    labelled: int
    was_doubtful: bool


@dataclass(frozen=True)
class Score:
    label: Label
    status: str
    size: int
    """Of the board as read; 0 for none."""
    misreads: tuple[Misread, ...] = ()
    is_exact: bool = False
    is_silent: bool = False
    """Solved, though there is no such board, or against a symbol misread without doubt."""
    is_renamed: bool = False
    """The fruits were grouped rightly, but under other names than the label's."""
    doubts: int = 0
    entries_told: bool | None = None
    """None where the label has no entries to tell from the givens."""

    @property
    def right_cells(self) -> int:
        is_found = self.size == len(self.label.rows)
        return len(self.label.cells) - len(self.misreads) if is_found else 0

    def faults(self) -> list[str]:
        """Why it is a miss, a line each."""
        size, rows = self.size, len(self.label.rows)
        if self.is_exact:
            return []
        if not rows:
            return ["solved, but the label says that there is no puzzle"]
        if size != rows:
            found = f"a {size}x{size} board" if size else "no board"
            return [f"found {found}, but the label has {rows}x{rows}"]
        return [
            f"r{cell // size + 1}c{cell % size + 1} read as {read or 'empty'}, "
            f"labelled {labelled or 'empty'}{' (doubtful)' if was_doubtful else ''}"
            for cell, read, labelled, was_doubtful in self.misreads
        ]


def score(label: Label, position: Position, findings: Findings) -> Score:
    is_solved = findings.status == "solved"
    truth, cells = label.cells, position.cells
    if label.puzzle == "none" or len(cells) != len(truth):
        is_refused = label.puzzle == "none" and not is_solved
        return Score(label, findings.status, position.size, (), is_refused, is_silent=is_solved)

    solution = findings.solution or cells
    if label.puzzle != "sudoku":
        names = _renaming(cells, truth)
        cells = tuple(names[symbol] for symbol in cells)
        solution = tuple(names.get(symbol, -1) for symbol in solution)
    misreads = tuple(
        Misread(cell, read, labelled, cell in position.doubtful)
        for cell, (read, labelled) in enumerate(zip(cells, truth, strict=True))
        if read != labelled
    )
    misleads = any(
        miss.labelled not in (0, solution[miss.cell]) and not miss.was_doubtful for miss in misreads
    )
    entered = position.board.entered if position.board else frozenset()
    has_entries = label.entered and not label.entries_unsure
    return Score(
        label,
        findings.status,
        position.size,
        misreads,
        is_exact=not misreads,
        is_silent=is_solved and misleads,
        is_renamed=label.puzzle == "fruit" and not misreads and cells != position.cells,
        doubts=len(position.doubtful),
        entries_told=entered == label.entered if has_entries else None,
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
    parts.append(f"with doubts {sum(each.doubts > 0 for each in scores)}")
    if told:
        parts.append(f"entries told apart {sum(told)}/{len(told)}")
    return ", ".join([*parts, f"time {seconds:.1f} s"])


def _renaming(cells: tuple[int, ...], truth: tuple[int, ...]) -> dict[int, int]:
    """The label's number for each picture as read: one to one, the commonest pairs first."""
    names = {0: 0}
    for (read, labelled), _ in Counter(zip(cells, truth, strict=True)).most_common():
        if read not in names and labelled not in names.values():
            names[read] = labelled
    unmatched = sorted(set(cells) - names.keys())
    return names | {read: spare for spare, read in enumerate(unmatched, max(truth) + 1)}
