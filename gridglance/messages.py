"""What to tell the player: what happened, and what to do next.

"I may have misread" and "your entry is wrong" are kept apart, here and in the marks.
"""

from __future__ import annotations

from collections.abc import Iterable

from gridglance.findings import ANSWERED, Findings
from gridglance.position import Position
from gridglance.solver.model.wording import listing, number, sentence

MOST_NAMED = 12
"""Cells in one list, beyond which the rest are counted."""
MOST_NAMED_IN_CAPTION = 4
"""Fewer, since the picture marks them all."""


def message(position: Position, findings: Findings) -> str:
    """For the command line and the JSON: it names the options that mend the trouble."""
    return _Speaker(position, findings, with_options=True).speak()


def caption(position: Position, findings: Findings) -> str:
    """For a picture, or a page with controls of its own."""
    return _Speaker(position, findings, with_options=False).speak()


class _Speaker:
    def __init__(self, position: Position, findings: Findings, *, with_options: bool) -> None:
        self.position = position
        self.findings = findings
        self.with_options = with_options
        self.most = MOST_NAMED if with_options else MOST_NAMED_IN_CAPTION
        self.was_read = position.reading is not None

    def speak(self) -> str:
        warnings = list(filter(None, [self.ambiguity(), self.doubts(), self.other_boards()]))
        if hint := self.findings.hint:
            reason = hint.reason(self.findings.level)
            return f"{reason} {sentence('; '.join(warnings))}" if warnings else reason
        return sentence("; ".join([self.outcome(), *warnings]))

    def outcome(self) -> str:
        findings, reading = self.findings, self.position.reading
        if reading and reading.refusal:
            if findings.status == "unsure":
                return f"this board cannot be read well enough to answer: {reading.refusal.reason}"
            return f"this grid is not supported: {reading.refusal.reason}"
        if findings.status == "no_board":
            remedy = "point to it with --crop X,Y,W,H" if self.with_options else "crop closer to it"
            return f"no puzzle board was found in the image; if there is one, {remedy}"
        if findings.status == "gave_up":
            return "the search reached its time limit; check that no symbols are missing"
        if findings.status == "no_solution":
            return self.impossibility()
        if findings.mode == "read":
            return f"read the {self.puzzle()}"
        return self.solution() if findings.mode == "answer" else self.verdict()

    def impossibility(self) -> str:
        clashes, suspects = self.findings.clashes, self.findings.suspects
        text = "the board has no solution"
        if clashes:
            text += f": {self.cells(clashes)} clash"
        if suspects and suspects != clashes:
            text += f"; check {self.cells(suspects)}"
            if self.was_read:
                text += " for a wrong entry or a misread symbol"
        elif self.was_read:
            text += ", so an entry is wrong or a symbol was misread"
        elif not clashes:
            text += "; check it for a mistyped symbol"
        if self.was_read and self.with_options and not self.position.doubtful:
            example = min(suspects or clashes or {0})
            text += f" (--set {self.cell(example)}=0 empties a cell)"
        return text

    def solution(self) -> str:
        findings = self.findings
        if findings.solution == self.position.cells:
            return f"the {self.puzzle()} is already finished, with no mistakes"
        text = f"solved the {self.puzzle()}"
        if findings.status == "several_solutions":
            text = f"this is one way to finish the {self.puzzle()}"
        if findings.mistakes:
            entries = "entry" if len(findings.mistakes) == 1 else "entries"
            text += f", correcting your wrong {entries} at {self.cells(findings.mistakes)}"
        if findings.entries_conflict:
            text += ", changing entries that cannot all stay"
        return text

    def verdict(self) -> str:
        mistakes = self.findings.mistakes
        if len(mistakes) == 1:
            return f"you made a mistake at {self.cells(mistakes)}"
        if mistakes:
            return f"you made {number(len(mistakes))} mistakes, at {self.cells(mistakes)}"
        if self.findings.entries_conflict:
            return "no entry is wrong by itself, but they cannot all stay"
        if self.findings.questioned or self.position.doubtful:
            return "no mistake is certain"
        if all(self.position.cells):
            return "the board is finished, and all is right"
        return "all is right so far"

    def ambiguity(self) -> str:
        if self.findings.status != "several_solutions":
            return ""
        cause = "a symbol may have been missed" if self.was_read else "a given may be missing"
        return f"the board has several solutions, so {cause}"

    def doubts(self) -> str:
        position = self.position
        if not position.doubtful or position.reading is None or position.board is None:
            return ""
        cells = sorted(position.doubtful)
        names = ("empty", *position.symbol_names)
        seen = [f"{self.cell(cell)} as {names[position.cells[cell]]}" for cell in cells]
        text = f"I may have misread {self.some_of(seen)}"
        if len(symbols := {position.cells[cell] for cell in cells}) == 1:
            text = f"I may have misread {self.cells(cells)} as {names[symbols.pop()]}"
        if self.findings.status in ANSWERED and (
            hanging := self.findings.questioned - position.doubtful
        ):
            text += f", and if not, check {self.cells(hanging)}"
        if not self.with_options:
            return text
        others = position.reading.alternatives
        fixes = (f"--set {self.cell(cell)}={others.get(cell, 'N')}" for cell in cells[: self.most])
        return f"{text} (correct a misread cell with {' '.join(fixes)})"

    def other_boards(self) -> str:
        reading = self.position.reading
        if reading is None or not reading.other_boards:
            return ""
        text = f"the image holds {number(reading.other_boards + 1)} boards, and this is the largest"
        return f"{text} (choose another with --crop)" if self.with_options else text

    def puzzle(self) -> str:
        board = self.position.board
        if board and board.rules.name != "sudoku":
            return f"{board.rules.name} puzzle"
        return f"{self.position.size}x{self.position.size} Sudoku"

    def cell(self, cell: int) -> str:
        row, column = divmod(cell, self.position.size)
        return f"r{row + 1}c{column + 1}"

    def cells(self, cells: Iterable[int]) -> str:
        return self.some_of([self.cell(cell) for cell in sorted(cells)])

    def some_of(self, items: list[str]) -> str:
        if len(items) > self.most:
            items = [*items[: self.most], f"{len(items) - self.most} more"]
        return listing(items)
