"""What follows from the cages that share a row or a column."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import log2

from gridglance.solver.deduce.bits import bit_set, members, union
from gridglance.solver.deduce.candidates import Position, options_of
from gridglance.solver.deduce.deduction import Elimination, Line, Scene
from gridglance.solver.families.kenken.arithmetic import Arithmetic, makes
from gridglance.solver.families.kenken.techniques.cages import effort_of_listing
from gridglance.solver.families.kenken.techniques.choices import (
    MOST_LISTED,
    Choices,
    choices_of,
    open_cages,
    spelt_shares,
)
from gridglance.solver.model.markings import OPERATORS, MathCage
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import listing, number, sentence

FEW_SHARES = 4
"""Sets of numbers that a player can hold against another cage's."""
MOST_LINES = 2
MOST_LEFT_OVER = 3
"""Lines that are totalled together, and the cells whose total may be what is left."""
_TOTALS = {"+": ("line sum", "add up to"), "*": ("line product", "multiply to")}


def _by_line(position: Position) -> dict[Group, list[Choices]]:
    """The cages with an empty cell in each line, where their ways can be listed."""
    found: dict[Group, list[Choices]] = {line: [] for line in position.rules.groups}
    for choices in position.measure(open_cages):
        empty = position.empty & bit_set(choices.cage.cells)
        for line in map(position.rules.groups.__getitem__, choices.lines):
            if choices.ways and empty & position.graph.groups[line]:
                found[line].append(choices)
    return found


def find_clashing_cages(position: Position) -> Iterator[Elimination]:
    for line, cages in position.measure(_by_line).items():
        for choices, other in permutations(cages, 2):
            if 1 < len(rivals := other.shares(line)) <= FEW_SHARES:
                shares = choices.shares(line)
                left = [own for own in shares if not all(own & rival for rival in rivals)]
                kept = union(map(shares.__getitem__, left))
                if choices.kept & ~kept & position.open:
                    premises, removes = (
                        choices.premises | other.premises,
                        choices.everything & ~kept,
                    )
                    yield Sharing(premises, removes, line, choices, left, [other])


def find_shared_lines(position: Position) -> Iterator[Elimination]:
    graph = position.graph
    for line, cages in position.measure(_by_line).items():
        caged = bit_set(cell for choices in cages for cell in choices.cage.cells)
        loose = graph.groups[line] & position.empty & ~caged
        options = position.measure(options_of)
        singles = [[1 << own for own in members(options[cell])] for cell in members(loose)]
        parts = [list(choices.shares(line)) for choices in cages]
        premises = union(choices.premises for choices in cages) | position.gone(graph.at(loose))
        for choices, left in zip(cages, _fitting([*parts, *singles]), strict=False):
            kept = union(map(choices.shares(line).__getitem__, left))
            if choices.kept & ~kept & position.open:
                others = [other for other in cages if other is not choices]
                yield WholeLine(premises, choices.everything & ~kept, line, choices, left, others)


def _fitting(parts: Sequence[Sequence[int]]) -> list[list[int]]:
    """Of each part's sets, those that leave every other part a set with no number in common."""
    taken = [{0}]
    for part in parts:
        taken.append({before | own for before in taken[-1] for own in part if not before & own})
    wanted, fitting = taken.pop(), []
    for part in reversed(parts):
        steps = [(a, b) for a in taken.pop() for b in part if not a & b and a | b in wanted]
        wanted = {before for before, _ in steps}
        fitting.append(sorted({own for _, own in steps}))
    return fitting[::-1]


def find_line_totals(position: Position) -> Iterator[Elimination]:
    rules = position.rules
    for count in range(1, MOST_LINES + 1):
        for first in range(2 * rules.size - count + 1):
            lines = rules.groups[first : first + count]
            if lines[0].kind == lines[-1].kind:
                for op in _TOTALS:
                    yield from _left_over(position, lines, op)


def _left_over(position: Position, lines: Sequence[Group], op: str) -> Iterator[Elimination]:
    """Whole lines have a known total, and so have some cages' cells in them. The rest follows."""
    graph, size = position.graph, position.rules.size
    area = union(map(graph.groups.__getitem__, lines))
    left, known, used = area & position.empty, [], []
    for choices in position.measure(open_cages):
        cells = choices.cage.cells
        if places := [place for place, cell in enumerate(cells) if left >> cell & 1]:
            totals = (makes(op, [way[place] for place in places]) for way in choices.ways)
            if (total := next(totals, None)) and all(total == other for other in totals):
                left &= ~bit_set(cells)
                known.append(total)
                used.append(choices)
    if used and 0 < left.bit_count() <= MOST_LEFT_OVER:
        known += [symbol for _, symbol in graph.spelt(position.true & graph.at(area))]
        whole, part = (makes(op, own) or 0 for own in ([*graph.symbols] * len(lines), known))
        total = whole - part if op == "+" else whole // part
        cells = tuple(members(left))
        rest = Arithmetic(cells, total, op, size, MathCage(total, op, cells).label)
        choices = choices_of(rest, position)
        if total > 0 and (misfits := choices.everything & ~choices.kept) & position.open:
            premises = union(own.premises for own in (*used, choices))
            yield LineTotal(premises, misfits, lines, used, whole, part, choices)


@dataclass(eq=False)
class Sharing(Elimination):
    """A cage must leave another one something to put in a line that they share."""

    line: Group
    choices: Choices
    left: Sequence[int]
    """The sets of numbers that it can still put in the line."""
    others: Sequence[Choices]
    technique = "clashing cages"

    @property
    def effort(self) -> float:
        shares = sum(len(own.shares(self.line)) for own in (self.choices, *self.others))
        return 3.0 + 2.0 * len(self.others) + log2(shares)

    def groups(self, scene: Scene) -> Sequence[Group]:
        return [self.line]

    def outline(self, scene: Scene) -> str:
        cages = scene.words.cells(own.cage.cells[0] for own in (self.choices, *self.others))
        subject = "cages" if self.others else "cage"
        return f"See how the {subject} at {cages} can share out the numbers of {self.line.name}."

    def in_brief(self, scene: Scene) -> Iterable[Line]:
        return scene.ruled_out(f"Then, for the cages of {self.line.name} to fit together,")

    def explain(self, scene: Scene) -> Iterable[Line]:
        words, lead = scene.words, f"In {self.line.name}, "
        for other in self.others:
            shares = other.shares(self.line)
            few = len(shares) <= MOST_LISTED
            held = spelt_shares(shares, words) if few else f"one of {number(len(shares))} sets"
            text = sentence(f"{lead}{other.name(words)} holds {held}")
            inside = scene.position.graph.at(bit_set(self.line.cells)) & scene.position.open
            yield Line(text, other.kept & inside, shaded=(frozenset(other.cage.cells),))
            lead = ""
        few = len(self.left) <= MOST_LISTED
        left = spelt_shares(self.left, words) if few else f"{number(len(self.left))} of its sets"
        text = f"{lead}no number may repeat, which leaves {self.choices.name(words)} only {left}"
        yield Line(sentence(f"{text} there"), shaded=(frozenset(self.choices.cage.cells),))
        yield from scene.ruled_out()


class WholeLine(Sharing):
    """All the cages and cells of a line must fit together."""

    technique = "sharing a line"

    @property
    def effort(self) -> float:
        return super().effort + 6.0


@dataclass(eq=False)
class LineTotal(Elimination):
    lines: Sequence[Group]
    used: Sequence[Choices]
    whole: int
    known: int
    """What the filled cells, and the cages of `used`, make in those lines."""
    rest: Choices

    @property
    def technique(self) -> str:
        return _TOTALS[self.rest.cage.ops][0]

    @property
    def effort(self) -> float:
        is_product = self.rest.cage.ops == "*"
        return (
            2.0
            + 2 * len(self.lines)
            + 2 * is_product
            + len(self.used) / 2
            + effort_of_listing(self.rest)
        )

    def groups(self, scene: Scene) -> Sequence[Group]:
        return self.lines

    def outline(self, scene: Scene) -> str:
        words, verb = scene.words, _TOTALS[self.rest.cage.ops][1]
        return (
            f"Work out what the numbers of {words.groups(self.lines)} {verb}, and what the cages "
            f"there leave for {words.cells(self.rest.cage.cells)}."
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        words, graph, rest = scene.words, scene.position.graph, self.rest.cage
        verb, area = _TOTALS[rest.ops][1], union(map(graph.groups.__getitem__, self.lines))
        filled = scene.position.true & graph.at(area)
        cages = f"cage{'s' * (len(self.used) > 1)} {listing(own.cage.label for own in self.used)}"
        cages += ", with the filled cells," * bool(filled)
        undoing = OPERATORS["-" if rest.ops == "+" else "/"]
        yield Line(
            f"The numbers of {words.groups(self.lines)} {verb} {self.whole}. Whichever way they "
            f"are filled, the cells there of the {cages} {verb} {self.known}. "
            f"That leaves {rest.target} for {words.cells(rest.cells)}.",
            evidence=filled,
            shaded=tuple(frozenset(own.cage.cells) for own in self.used),
            working=f"{self.whole} {undoing} {self.known} = {rest.target}",
        )
        if rest.cells[1:]:
            yield self.rest.listed(scene, "that")._replace(shaded=(), working="")
        yield from scene.ruled_out()
