"""What follows from the ways in which one line of Tango or Binairo can be finished.

way  a filling of a whole line: bit n is set where its nth cell has a sun
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from gridglance.solver.deduce.bits import bit_set, members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Elimination, Line, Placement, Scene
from gridglance.solver.deduce.graph import ConstraintGraph
from gridglance.solver.deduce.techniques.fillings import MOST_WAYS_LISTED, Fillings, ForcedCell
from gridglance.solver.model.rules import KEPT_RULES, Group
from gridglance.solver.model.wording import listing, number, sentence

SUN, MOON = 1, 2
Signs = tuple[tuple[int, int], ...]
"""For each sign within a line: the bits of its two cells, and 1 if they differ."""


class LineState(NamedTuple):
    line: Group
    ways: Sequence[int]
    """Those that keep the signs, the counts and the rule against three alike."""
    uncounted: Sequence[int]
    """The same, with any number of suns."""
    forced: int
    """The open candidates on which all `ways` agree."""
    twins: Mapping[int, Group]
    """Where lines must differ: each way that a finished line has taken, with that line."""
    forced_by_twins: int


def line_states(position: Position) -> dict[Group, LineState]:
    """Of the unfinished lines."""
    graph, size = position.graph, position.rules.size
    held = {
        line: [_along(graph.places(position.true, symbol), line) for symbol in (SUN, MOON)]
        for line in graph.groups
    }
    finished: dict[str, dict[int, Group]] = {"row": {}, "column": {}}
    for line, (suns, moons) in held.items() if position.rules.markings.distinct else ():
        if (suns | moons).bit_count() == size:
            finished[line.kind][suns] = line
    states = {}
    for line, (suns, moons) in held.items():
        if position.empty & graph.groups[line]:
            ways, uncounted = _ways(size, suns, moons, _signs(graph)[line])
            twins = {way: twin for way, twin in finished[line.kind].items() if way in ways}
            forced = _agreed(graph, line, ways) & position.open
            apart = _agreed(graph, line, [way for way in ways if way not in twins]) if twins else 0
            apart &= position.open & ~forced
            states[line] = LineState(line, ways, uncounted, forced, twins, apart)
    return states


def find_line_patterns(position: Position) -> Iterator[Placement]:
    for state in position.measure(line_states).values():
        for candidate in members(state.forced):
            if len(state.ways) <= MOST_WAYS_LISTED:
                ways = (_candidates(position.graph, state.line, way) for way in state.ways)
                empty = position.graph.at(position.empty)
                fillings = Fillings(state.line, [way & empty for way in ways], 0)
                yield ForcedCell(0, candidate, fillings)
            else:
                yield Overcount(0, candidate, state)
        for candidate in members(state.forced_by_twins):
            yield Twin(0, candidate, state)


def find_line_bars(position: Position) -> Iterator[Elimination]:
    """The same findings, as a what-if follows them up."""
    graph = position.graph
    for state in position.measure(line_states).values():
        for forced, twins in (state.forced, []), (state.forced_by_twins, [*state.twins.values()]):
            if forced:
                cells = graph.at(union(graph.groups[line] for line in (state.line, *twins)))
                removes = graph.of(SUN, graph.places(forced, MOON)) | graph.of(MOON, forced)
                yield LineBar(position.gone(cells), removes, state.line, twins)


@dataclass(eq=False)
class _InLine(Placement):
    state: LineState

    def groups(self, scene: Scene) -> Sequence[Group]:
        return [self.state.line]

    def _otherwise(self, scene: Scene, ways: Iterable[int]) -> tuple[str, list[int]]:
        """A phrase for the other symbol in the cell, and the ways that have it."""
        graph, words = scene.position.graph, scene.words
        cell, symbol = graph.cell(self.candidate), graph.symbol(self.candidate)
        place = self.state.line.cells.index(cell)
        phrase = f"{words.some(SUN + MOON - symbol)} in {words.cells([cell])}"
        return phrase, [way for way in ways if way >> place & 1 == (symbol == MOON)]

    def _filled(self, scene: Scene, lines: Iterable[Group]) -> int:
        graph = scene.position.graph
        return scene.position.true & graph.at(union(map(graph.groups.__getitem__, lines)))


class Overcount(_InLine):
    """With the other symbol in the cell, the line could not have as many suns as moons."""

    technique = "line count"
    effort = 5.0

    def outline(self, scene: Scene) -> str:
        return sentence(
            f"try each symbol in {scene.cells(1 << self.candidate)}: with one of them, "
            f"{scene.words.group(self.state.line)} cannot be finished"
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        words, line = scene.words, self.state.line
        other, ways = self._otherwise(scene, self.state.uncounted)
        suns = sorted({way.bit_count() for way in ways})
        if not suns:
            fault = "cannot be finished at all"
        elif suns[0] > line.copies:
            fault = f"needs at least {words.some(SUN, suns[0])}"
        elif suns[-1] < line.copies:
            fault = f"needs at least {words.some(MOON, len(line.cells) - suns[-1])}"
        else:
            fault = f"can only have {listing(map(number, suns), 'or')} {words.name(SUN)}s"
        signs = " and its signs kept" * bool(_signs(scene.position.graph)[line])
        text = f"Suppose {other}. With no three alike{signs}, {words.group(line)} then {fault}"
        text += f", where it must have {number(line.copies)}." if suns else "."
        yield Line(text, evidence=self._filled(scene, [line]))
        yield Line(scene.verdict(self.candidate))


class Twin(_InLine):
    """With the other symbol in the cell, the line would copy a finished one."""

    technique = "distinct lines"

    @property
    def effort(self) -> float:
        return 2.0 + len(self.state.twins) + len(self.state.ways) / 10

    def marked(self, scene: Scene) -> Iterable[int]:
        return (cell for twin in self.state.twins.values() for cell in twin.cells)

    def outline(self, scene: Scene) -> str:
        words = scene.words
        return sentence(
            f"{words.group(self.state.line)} must differ from "
            f"{words.groups([*self.state.twins.values()])}, "
            f"which settles {scene.cells(1 << self.candidate)}"
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        words, line = scene.words, self.state.line
        other, ways = self._otherwise(scene, self.state.ways)
        twins = [self.state.twins[way] for way in ways]
        text = (
            f"With {other}, {words.group(line)} could only be finished as a copy of "
            f"{listing(map(words.group, twins), 'or')}, and no two {line.kind}s may be alike."
        )
        yield Line(text, evidence=self._filled(scene, [line, *twins]))
        yield Line(scene.verdict(self.candidate))


@dataclass(eq=False)
class LineBar(Elimination):
    line: Group
    twins: Sequence[Group]
    technique = "line patterns"
    effort = 3.5

    def groups(self, scene: Scene) -> Sequence[Group]:
        return [self.line]

    def outline(self, scene: Scene) -> str:
        return sentence(f"see how {scene.words.group(self.line)} can be finished")

    def explain(self, scene: Scene) -> Iterable[Line]:
        apart = f" without copying {scene.words.groups(self.twins)}" if self.twins else ""
        return scene.ruled_out(f"To finish {scene.words.group(self.line)}{apart},")

    def in_brief(self, scene: Scene) -> Iterable[Line]:
        return self.explain(scene)


def _along(cells: int, line: Group) -> int:
    return bit_set(place for place, cell in enumerate(line.cells) if cells >> cell & 1)


def _candidates(graph: ConstraintGraph, line: Group, way: int) -> int:
    symbols = (SUN if way >> place & 1 else MOON for place in range(len(line.cells)))
    return bit_set(map(graph.candidate, line.cells, symbols))


def _agreed(graph: ConstraintGraph, line: Group, ways: Sequence[int]) -> int:
    """The candidates that all the ways have. With no way left, that is all of them."""
    ever, always = 0, -1
    for way in ways:
        ever, always = ever | way, always & way
    suns, moons = (_candidates(graph, line, way) for way in (always, ever))
    return suns & graph.of(SUN) | moons & graph.of(MOON)


@lru_cache(KEPT_RULES)
def _signs(graph: ConstraintGraph) -> dict[Group, Signs]:
    return {
        line: tuple(
            (_along(1 << first | 1 << second, line), int(not same))
            for first, second, same in graph.rules.markings.signs
            if first in line.cells and second in line.cells
        )
        for line in graph.groups
    }


@lru_cache(4096)
def _ways(size: int, suns: int, moons: int, signs: Signs) -> tuple[list[int], list[int]]:
    """Those with as many suns as moons, and all."""
    ways = [0]
    for place in range(size):
        choices = [1] if suns >> place & 1 else [0] if moons >> place & 1 else [0, 1]
        ways = [way | choice << place for way in ways for choice in choices]
        ways = [way for way in ways if place < 2 or way >> place - 2 not in (0b000, 0b111)]
    ways = [way for way in ways if all((way & two).bit_count() % 2 == odd for two, odd in signs)]
    return [way for way in ways if 2 * way.bit_count() == size], ways
