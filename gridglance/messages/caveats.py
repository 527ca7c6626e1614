"""What follows the outcome: all that the answer rests on, and all that is in doubt."""

from __future__ import annotations

from gridglance.findings import ANSWERED
from gridglance.messages.phrases import Phrases, marking_noun
from gridglance.solver.families import family_of
from gridglance.solver.model.wording import listing, number
from gridglance.solver.repairs import DROPPABLE

MOST_ASKED = 3
"""Doubtful cells that the player is asked about."""
READ_BY_CELL = ("regions", *DROPPABLE)
"""The fields of Markings in which a part can be misread."""


class Caveats(Phrases):
    """Each is left out where there is nothing to say."""

    def ambiguity(self) -> list[str]:
        findings = self.findings
        if findings.status != "several_solutions":
            return []
        undecided = findings.undecided
        where = self.cells(undecided) if len(undecided) <= self.most else f"{len(undecided)} cells"
        text = f"the board has several solutions, which differ in {where}"
        if findings.solution and len(undecided) < self.position.cells.count(0):
            text += "; the rest is the same in all"
        if variant := findings.likelier_variant:
            remedy = self.either(f"add --variant {variant}", "say so")
            return [text, f"as a {variant} puzzle it has just one, so if it is that, {remedy}"]
        if self.reading is None:
            return [text, "check that no given is left out"]
        return [text, "a symbol may have been missed" * self.reading.may_have_missed]

    def assumed_rules(self) -> list[str]:
        """What the answer rests on, that the board does not show."""
        if self.board is None:
            return []
        rules = self.board.rules
        aim = family_of(rules).play.aim(rules)
        # The reason why a goal cannot be reached names it.
        clauses = [] if aim.partition(" is ")[2] in self.findings.reason else [aim]
        if rules.markings.distinct:
            clauses.append("this uses the rule that no two rows and no two columns are alike")
        if self.position.has_turned_boxes and rules.box:
            high, wide = rules.box
            clauses.append(
                f"it has no solution with {wide}x{high} boxes, so {high}x{wide} are used"
            )
        return clauses

    def covered(self) -> str:
        reading = self.reading
        if not reading or not reading.hidden or not self.board:
            return ""
        text = f"something may cover {self.cells(reading.hidden)}"
        if self.findings.status == "solved":
            return f"{text}, so the answer rests on the other cells"
        option = self.set_option(min(reading.hidden))
        return text + self.either(f"; say what is there, as in {option}", "")

    def doubts(self) -> list[str]:
        reading = self.reading
        if not reading or not self.board:
            return []
        clauses = []
        if reading.doubtful_markings:
            kinds = [marking_noun(k) for k in self.board.rules.markings.kinds if k in READ_BY_CELL]
            what = listing(kinds or ["marking"], "or")
            text = f"a {what} at {self.cells(reading.doubtful_markings)} may be misread"
            clauses.append(text + self.either("; --mark corrects it", ""))
        doubtful = reading.doubtful - reading.hidden - reading.doubtful_markings
        if doubtful:
            by_doubt = sorted(doubtful, key=lambda c: (reading.confidence[c : c + 1], c))
            asked = sorted(by_doubt[:MOST_ASKED])
            pairs = listing(f"{self.cell(cell)} {self.held(cell)}" for cell in asked)
            remedy = self.either(f"add {self.set_option(asked[0])}", "correct it")
            clauses.append(f"is {pairs}? If not, {remedy}")
            if rest := by_doubt[MOST_ASKED:]:
                clauses.append(f"also in doubt: {self.cells(rest)}")
        hanging = self.findings.questioned - reading.doubtful
        if hanging and self.findings.status in ANSWERED:
            clauses.append(f"if all was read rightly, check {self.cells(hanging)}")
        return clauses

    def other_boards(self) -> str:
        position = self.position
        count = len(position.boards)
        if not position.has_other_boards:
            return ""
        if position.is_chosen:
            return f"this is board {position.number} of {count}"
        text = f"the image holds {number(count)} board{'s' * (count > 1)}"
        text += (
            f", and this is board {position.number}" if position.number else " besides this grid"
        )
        return text + self.either("; choose with --board N or --board all", "")
