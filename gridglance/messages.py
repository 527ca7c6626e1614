"""What to tell the player: what happened, and what to do next.

"I may have misread" and "your entry is wrong" are kept apart, here and in the marks.
"""

from __future__ import annotations

from collections.abc import Iterable

from gridglance.findings import ANSWERED, Findings
from gridglance.position import Position
from gridglance.solver import is_finished
from gridglance.solver.families import family_of
from gridglance.solver.model.markings import short_name
from gridglance.solver.model.wording import Wording, listing, number, sentence

MOST_NAMED = 12
"""Cells in one list, beyond which the rest are counted."""
MOST_NAMED_IN_CAPTION = 4
"""Fewer, since the picture marks them all."""
MOST_ASKED = 3
"""Doubtful cells that the player is asked about."""


def message(position: Position, findings: Findings) -> str:
    """For the command line and the JSON: it names the options that mend the trouble."""
    return _Speaker(position, findings, with_options=True).speak()


def caption(position: Position, findings: Findings) -> str:
    """For a picture, or a page with controls of its own."""
    return _Speaker(position, findings, with_options=False).speak()


class _Speaker:
    def __init__(self, position: Position, findings: Findings, *, with_options: bool) -> None:
        self.position, self.findings = position, findings
        self.board, self.reading = position.board, position.reading
        self.with_options = with_options
        self.most = MOST_NAMED if with_options else MOST_NAMED_IN_CAPTION

    def speak(self) -> str:
        hint = self.findings.hint
        opening = hint.reason(self.findings.level) if hint else sentence(self.outcome())
        clauses = [self.lost_notes(), self.ambiguity(), self.covered(), self.remark()]
        more = [*(sentence(clause) for clause in clauses if clause), self.doubts()]
        return " ".join(filter(None, [opening, *more]))

    def either(self, option: str, control: str) -> str:
        return option if self.with_options else control

    def outcome(self) -> str:
        findings = self.findings
        if self.reading and self.reading.refusal:
            return self.refusal(self.reading.refusal.reason)
        if findings.status == "no_board":
            remedy = self.either("point to it with --crop or --corners", "mark its corners")
            return f"no puzzle board was found in the image; if there is one, {remedy}"
        if findings.status == "gave_up":
            return "the search reached its time limit; check that no symbols are missing"
        if findings.status == "no_solution":
            return findings.reason.removesuffix(".") or self.impossibility()
        if findings.mode == "read":
            return f"read the {self.puzzle()}"
        return self.solution() if findings.mode == "answer" else self.verdict()

    def refusal(self, reason: str) -> str:
        if self.findings.status == "unsupported":
            remedy = self.either(
                "say which with --puzzle and where with --corners", "mark its corners and say which"
            )
            return f"this grid is not supported: {reason}; if it is a puzzle of ours, {remedy}"
        text = f"this board cannot be read well enough to answer: {reason}"
        if self.position.doubtful:
            remedy = self.either("correct the reading with --set", "correct those cells")
        else:
            remedy = self.either("say which puzzle it is with --puzzle", "say which puzzle it is")
        return f"{text}; take the picture again, or {remedy}"

    def impossibility(self) -> str:
        clashes, suspects = self.findings.clashes, self.findings.suspects
        text = "the board has no solution"
        if clashes:
            text += f": {self.cells(clashes)} clash"
        if suspects and suspects != clashes:
            text += f"; check {self.cells(suspects)}"
            if self.reading:
                text += " for a wrong entry or a misread symbol"
        elif self.reading:
            text += ", so an entry is wrong or a symbol was misread"
        elif not clashes:
            text += "; check it for a mistyped symbol"
        if self.reading and self.board and not self.board.entered and (suspects or clashes):
            cell = min(suspects or clashes)
            option = f"--set {self.cell(cell)}=+{self.board.cells[cell]}"
            remedy = self.either(f"mark each as in {option}", "mark them as your entries")
            text += f". All symbols look like givens, so if some are your own, {remedy}"
        return text

    def solution(self) -> str:
        findings = self.findings
        if findings.solution == self.position.cells:
            return f"the {self.puzzle()} is already finished, with no mistakes"
        text = f"solved the {self.puzzle()}"
        if findings.moves:
            text += f" in {len(findings.moves)} move{'s' * (len(findings.moves) > 1)}"
            text += ", the fewest possible" * bool(findings.shortest)
        if findings.status == "several_solutions":
            text = f"this is one way to finish the {self.puzzle()}"
        if findings.mistakes:
            entries = "entry" if len(findings.mistakes) == 1 else "entries"
            text += f", correcting your wrong {entries} at {self.cells(findings.mistakes)}"
        if findings.entries_conflict:
            text += ", changing entries that cannot all stay"
        return text

    def verdict(self) -> str:
        findings, mistakes = self.findings, self.findings.mistakes
        if len(mistakes) == 1:
            return f"you made a mistake at {self.cells(mistakes)}"
        if mistakes:
            return f"you made {number(len(mistakes))} mistakes, at {self.cells(mistakes)}"
        if findings.entries_conflict:
            return "no entry is wrong by itself, but they cannot all stay"
        if findings.questioned or self.position.doubtful:
            return "no mistake is certain"
        if self.board and is_finished(self.board):
            return "the board is finished, and all is right"
        if self.board and family_of(self.board.rules).play.moves_pieces:
            return "the board can still be finished"
        return "your entries are right so far" if findings.lost_notes else "all is right so far"

    def lost_notes(self) -> str:
        lost = self.findings.lost_notes
        if not lost or self.findings.mode not in ("mistakes", "hint"):
            return ""
        return f"your notes in {self.cells(lost)} lack the symbol that belongs there"

    def ambiguity(self) -> str:
        if self.findings.status != "several_solutions":
            return ""
        cause = "a symbol may have been missed" if self.reading else "a given may be missing"
        text = f"the board has several solutions, so {cause}"
        if variant := self.findings.likelier_variant:
            remedy = self.either(f"add --variant {variant}", "say so")
            text += f"; as a {variant} puzzle it has just one, so if it is that, {remedy}"
        return text

    def covered(self) -> str:
        reading = self.reading
        if not reading or not reading.hidden or not self.board:
            return ""
        text = f"something may cover {self.cells(reading.hidden)}"
        if self.findings.status == "solved":
            return f"{text}, so the answer rests on the other cells"
        example = self.cell(min(reading.hidden))
        return text + self.either(f" (--set {example}=N says what it holds, 0 for nothing)", "")

    def doubts(self) -> str:
        reading, board = self.reading, self.board
        if not reading or not board:
            return ""
        questions = []
        if reading.doubtful_markings:
            places = self.cells(reading.doubtful_markings)
            questions.append(f"The lines, sums or signs at {places} may be misread.")
        doubtful = reading.doubtful - reading.hidden - reading.doubtful_markings
        if doubtful:
            words = Wording(board.rules, self.position.symbol_names)
            by_doubt = sorted(doubtful, key=lambda c: (reading.confidence[c : c + 1], c))
            asked = sorted(by_doubt[:MOST_ASKED])
            seen = (words.some(board.cells[c]) if board.cells[c] else "empty" for c in asked)
            pairs = (f"{self.cell(cell)} {name}" for cell, name in zip(asked, seen, strict=True))
            remedy = self.either(f"add --set {self.cell(asked[0])}=N (0 for empty)", "correct it")
            questions.append(f"Is {listing(pairs)}? If not, {remedy}.")
            if rest := by_doubt[MOST_ASKED:]:
                questions.append(f"Also in doubt: {self.cells(rest)}.")
        hanging = self.findings.questioned - reading.doubtful
        if hanging and self.findings.status in ANSWERED:
            questions.append(f"If all was read rightly, check {self.cells(hanging)}.")
        return " ".join(questions)

    def remark(self) -> str:
        if self.position.has_turned_boxes and self.board and self.board.rules.box:
            high, wide = self.board.rules.box
            return f"it has no solution with {wide}x{high} boxes, so {high}x{wide} are used"
        if self.reading is None or not self.reading.other_boards:
            return ""
        count = number(self.reading.other_boards + 1)
        text = f"the image holds {count} boards, and this is the largest"
        return text + self.either(" (choose another with --crop)", "")

    def puzzle(self) -> str:
        return family_of(self.board.rules).describe(self.board.rules) if self.board else "grid"

    def cell(self, cell: int) -> str:
        return short_name(cell, self.position.size)

    def cells(self, cells: Iterable[int]) -> str:
        names = [self.cell(cell) for cell in sorted(cells)]
        if len(names) > self.most + 1:
            names = [*names[: self.most], f"{len(names) - self.most} more"]
        return listing(names)
