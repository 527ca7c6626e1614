"""The sentence that says what became of a board."""

from __future__ import annotations

from gridglance.messages.phrases import Phrases
from gridglance.solver import is_finished
from gridglance.solver.families import family_of
from gridglance.solver.model.wording import number


class Outcomes(Phrases):
    """A board was answered, refused or not found."""

    def outcome(self) -> str:
        findings = self.findings
        if findings.status == "no_board":
            remedy = self.either("point to it with --crop or --corners", "mark its corners")
            return f"no puzzle board was found in the image; if there is one, {remedy}"
        if findings.status == "gave_up":
            return "the search reached its time limit; check that no symbols are missing"
        if findings.mode == "rate":
            return "only a puzzle with one solution has a rating"
        if findings.mode == "read":
            return f"read the {self.puzzle()}"
        return self.solution() if findings.mode == "answer" else self.verdict()

    def refusal(self) -> list[str]:
        assert self.reading is not None
        assert self.reading.refusal is not None
        refusal = self.reading.refusal
        remedy = self.remedy(refusal.advice)
        if refusal.status == "unsupported":
            advice = remedy and f"if it is a puzzle of ours, {remedy}"
            return [f"this grid is not supported: {refusal.reason}", advice]
        return [
            f"this board cannot be read well enough to answer: {refusal.reason}",
            "take the picture again" + (remedy and f", or {remedy}"),
        ]

    def remedy(self, advice: str | None) -> str:
        if advice == "puzzle":
            return "say which puzzle it is" + self.either(" with --puzzle", "")
        if advice == "corners":
            return self.either(
                "say where with --corners and which with --puzzle", "mark its corners and say which"
            )
        if advice == "cells" and self.reading and (unread := self.position.doubtful):
            if unread == self.reading.doubtful_markings:
                return f"correct the markings at {self.cells(unread)}" + self.either(
                    " with --mark", ""
                )
            example = self.either(
                f", as in {self.set_option(min(self.reading.hidden or unread))}", ""
            )
            return f"say what is in {self.cells(unread)}{example}"
        return ""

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
        if findings.mistakes and self.board and self.board.drawn:
            text += f"; your path goes wrong at {self.cells(findings.mistakes)}"
        elif findings.mistakes:
            entries = "entry" if len(findings.mistakes) == 1 else "entries"
            text += f", correcting your wrong {entries} at {self.cells(findings.mistakes)}"
        if findings.entries_conflict:
            text += ", changing entries that cannot all stay"
        return text

    def verdict(self) -> str:
        findings, mistakes = self.findings, self.findings.mistakes
        assert self.board is not None
        if len(mistakes) == 1:
            return f"you made a mistake at {self.cells(mistakes)}"
        if mistakes:
            return f"you made {number(len(mistakes))} mistakes, at {self.cells(mistakes)}"
        if findings.entries_conflict:
            return "no entry is wrong by itself, but they cannot all stay"
        if findings.questioned or self.position.doubtful:
            return "no mistake is certain"
        if is_finished(self.board):
            return "the board is finished, and all is right"
        if findings.lost_notes:
            return "your entries are right so far"
        return family_of(self.board.rules).play.all_clear

    def lost_notes(self) -> str:
        lost = self.findings.lost_notes
        if not lost or self.findings.mode not in ("mistakes", "hint"):
            return ""
        return f"your notes in {self.cells(lost)} lack the symbol that belongs there"
