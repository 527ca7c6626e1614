"""What to tell the player: what happened, and what to do next.

"I may have misread" and "your entry is wrong" are kept apart, here and in the marks.
"""

from __future__ import annotations

from gridglance.findings import Findings
from gridglance.messages.caveats import Caveats
from gridglance.messages.dead_ends import DeadEnds
from gridglance.messages.outcomes import Outcomes
from gridglance.position import Position
from gridglance.solver.model.wording import sentence


def message(position: Position, findings: Findings) -> str:
    """For the command line and the JSON: it names the options that mend the trouble."""
    return _Speaker(position, findings, with_options=True).speak()


def caption(position: Position, findings: Findings) -> str:
    """For a picture, or a page with controls of its own."""
    return _Speaker(position, findings, with_options=False).speak()


class _Speaker(Outcomes, DeadEnds, Caveats):
    def speak(self) -> str:
        if self.reading and self.reading.refusal:
            return _joined(*self.refusal(), self.other_boards())
        rest = _joined(
            *self.ways_out(),
            self.lost_notes(),
            *self.ambiguity(),
            *self.assumed_rules(),
            self.covered(),
            *self.doubts(),
            self.other_boards(),
        )
        return f"{self.opening()} {rest}" if rest else self.opening()

    def opening(self) -> str:
        findings = self.findings
        if findings.hint:
            return findings.hint.reason(findings.level)
        if lesson := findings.walkthrough or findings.rating:
            return lesson.summary
        if findings.status == "no_solution":
            return findings.reason or sentence(self.impossibility())
        return sentence(self.outcome())


def _joined(*clauses: str) -> str:
    return " ".join(sentence(clause) for clause in clauses if clause)
