"""What to say of a board with no solution. No symbol is blamed, since any may be a given."""

from __future__ import annotations

from gridglance.messages.phrases import Phrases, marking_noun
from gridglance.solver.model.repair import Repair
from gridglance.solver.model.wording import listing
from gridglance.solver.repairs import cells_of, excess_of_sums


class DeadEnds(Phrases):
    """Why the board cannot be finished, and the ways out."""

    def impossibility(self) -> str:
        findings = self.findings
        clashes, suspects = findings.clashes, findings.suspects
        text = "the board has no solution" + " as it stands" * bool(findings.repairs)
        if self.board and (excess := excess_of_sums(self.board)):
            total = sum(cage.total for cage in self.board.rules.markings.cages)
            return f"{text}: its cages add up to {total}, not {total - excess}"
        if findings.repair and findings.repair.marking:
            return text
        if len(clashes) > 1:
            text += f": {self.cells(clashes)} clash"
        if findings.repairs:
            return text
        if suspects and suspects != clashes:
            text += f"; check {self.cells(suspects)}"
            return text + " for a wrong entry or a misread symbol" * bool(self.reading)
        if self.reading:
            return f"{text}, so an entry is wrong or something was misread"
        return text if clashes else f"{text}; check how it was typed"

    def ways_out(self) -> list[str]:
        findings, repair = self.findings, self.findings.repair
        if repair is None:
            return []
        if repair.marking or repair.symbol_for(min(repair.cells)):
            what = self.marking(repair) if repair.marking else self.symbols(repair)
            shown = f"{what} may be {'misread' if self.reading else 'mistyped'}"
            shown += f": {self.mended(repair)}, the board can be finished"
        else:
            shown = f"take back {self.symbols(repair)}, and the board can be finished"
        if repair.solution and not repair.is_only_solution:
            shown += " in several ways, of which this is one"
        others = [self.way_out(other) for other in findings.repairs if other is not repair]
        if rest := findings.suspects.difference(*(other.cells for other in findings.repairs)):
            others.append(self.cell(min(rest)) if len(rest) == 1 else f"{len(rest)} other cells")
        instead = others and f"the fault could also lie in {listing(others, 'or')}"
        return [shown, instead or "", self.how_to_mend(repair)]

    def way_out(self, repair: Repair) -> str:
        return self.marking(repair) if repair.marking else self.cells(repair.cells)

    def symbols(self, repair: Repair) -> str:
        cells = sorted(repair.cells)
        return listing(f"{_definite(self.held(cell))} at {self.cell(cell)}" for cell in cells)

    def marking(self, repair: Repair) -> str:
        assert self.board is not None
        assert repair.marking is not None
        noun = marking_noun(repair.marking)
        items = getattr(self.board.rules.markings, repair.marking)
        item = next(item for item in items if cells_of(item) == repair.cells)
        if clue := getattr(item, "total", None) or getattr(item, "label", None):
            return f"the {noun} of {clue} at {self.cell(min(repair.cells))}"
        return f"the {noun} between {self.cells(repair.cells)}"

    def mended(self, repair: Repair) -> str:
        if not repair.marking:
            return f"with {repair.symbol_for(min(repair.cells))} there"
        if repair.marking == "cages" and repair.solution and repair.is_only_solution:
            return f"with a sum of {sum(repair.solution[cell] for cell in repair.cells)}"
        return "with another sum" if repair.marking == "cages" else "without it"

    def how_to_mend(self, repair: Repair) -> str:
        """Where the reader has doubts, their own sentences name the option."""
        if not (self.reading and self.with_options) or self.position.doubtful:
            return ""
        if repair.marking:
            return "correct it with --mark"
        cell = min(repair.cells)
        return f"if {self.cell(cell)} was misread, add {self.set_option(cell)}"


def _definite(phrase: str) -> str:
    article, _, rest = phrase.partition(" ")
    if phrase == "empty":
        return "the gap"
    return f"the {rest}" if article in ("a", "an") else phrase
