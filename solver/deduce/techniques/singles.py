"""Placements that one group or one cell shows at a glance."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from gridglance.solver.deduce.bits import members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Line, Placement, Scene
from gridglance.solver.deduce.graph import Limit
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import listing, number, sentence

EFFORT_OF_A_LINE = 0.02
EFFORT_OF_A_GAP = 0.001
"""These break ties: boxes are easier to scan than lines, and fuller groups than emptier ones."""


def find_singles(position: Position) -> Iterator[Placement]:
    possible = position.possible
    for candidates, copies, group in position.demands:
        if (candidates & possible).bit_count() == copies:
            places, premises = candidates & position.open, candidates & ~possible
            for candidate in members(places):
                if group is None:
                    yield NakedSingle(premises, candidate, _is_latin(position))
                else:
                    gaps = (position.empty & position.graph.groups[group]).bit_count()
                    kind = LastCell if gaps == 1 else HiddenSingle
                    yield kind(premises, candidate, group, places, gaps)


def find_spacings(position: Position) -> Iterator[Placement]:
    conflicts = position.graph.conflicts
    for demand in position.demands:
        places, lacking = demand.candidates & position.open, position.lacking(demand)
        if demand.group and 1 < lacking < places.bit_count():
            ways = [
                way
                for way in combinations(members(places), lacking)
                if not any(conflicts[one] >> other & 1 for one, other in combinations(way, 2))
            ]
            for candidate in members(places):
                if all(candidate in way for way in ways):
                    premises = position.gone(demand.candidates)
                    yield Spacing(premises, candidate, demand.group, places, lacking)


@dataclass(eq=False)
class InGroup(Placement):
    """A placement that follows from the `places` that a group has left for a symbol."""

    group: Group
    places: int

    def groups(self, scene: Scene) -> Sequence[Group]:
        return [self.group]

    def marked(self, scene: Scene) -> Iterable[int]:
        return members(scene.position.empty & scene.position.graph.groups[self.group])

    def where(self, scene: Scene, places: int = 0) -> str:
        return scene.words.within(self.group, scene.position.graph.cells_in(places or self.places))

    def barred(self, scene: Scene) -> int:
        """The symbol's candidates in the group's other empty cells."""
        return self.premises & scene.position.graph.at(scene.position.empty)

    def blockers(self, scene: Scene) -> int:
        held = union(limit.candidates for limit in _obstacles(scene, self.barred(scene)).values())
        return held & scene.position.true

    def why_not_elsewhere(self, scene: Scene) -> str:
        words, barred, symbol = scene.words, self.barred(scene), scene.symbol(self.places)
        limits = _obstacles(scene, barred).values()
        causes = []
        if any(limit.kind == "pair" for limit in limits):
            causes.append(f"next to {words.some(symbol)}")
        if full := [limit for limit in limits if limit.kind != "pair"]:
            kinds = listing(sorted({limit.kind for limit in full}, reverse=True), "or")
            causes.append(f"in a {kinds} that already has {number(full[0].most)}")
        if barred & scene.noted:
            causes.append("ruled out by your notes")
        if barred & scene.position.plain & ~scene.noted:
            causes.append("ruled out above")
        subject = (
            "its other empty cell is" if barred.bit_count() == 1 else "each other empty cell is"
        )
        return f"{subject} {', or '.join(causes)}"


@dataclass(eq=False)
class HiddenSingle(InGroup):
    """A group has only as many places for a symbol as it lacks."""

    gaps: int

    @property
    def technique(self) -> str:
        return "hidden single" if self.group.copies == 1 else "counts"

    @property
    def effort(self) -> float:
        return 1 + (self.group.kind != "box") * EFFORT_OF_A_LINE + self.gaps * EFFORT_OF_A_GAP

    def outline(self, scene: Scene) -> str:
        words, lacking = scene.words, self.places.bit_count()
        group, places = words.group(self.group), self.where(scene)
        if lacking == 1:
            return sentence(f"{group} still needs a {words.category} that can go only in {places}")
        wanted = f"{number(lacking)} of one {words.category}"
        return sentence(f"{group} still needs {wanted}, and only {places} can take it")

    def explain(self, scene: Scene) -> Iterable[Line]:
        words, lacking = scene.words, self.places.bit_count()
        wanted = words.some(scene.symbol(self.places), lacking)
        reason = f"{words.group(self.group)} still needs {wanted}, and only {self.where(scene)}"
        if self.gaps == lacking:
            reason += " is empty" if lacking == 1 else " are empty"
        else:
            reason += f" can take {'it' if lacking == 1 else 'one'}: "
            reason += self.why_not_elsewhere(scene)
        yield Line(sentence(reason), self.places, evidence=self.blockers(scene))
        yield Line(scene.verdict(self.candidate))


@dataclass(eq=False)
class LastCell(HiddenSingle):
    @property
    def technique(self) -> str:
        return "last cell"

    @property
    def effort(self) -> float:
        return super().effort - 0.5

    def outline(self, scene: Scene) -> str:
        words = scene.words
        return sentence(
            f"{words.cell(scene.position.graph.cell(self.candidate))} is the last empty cell of "
            f"{words.group(self.group)}, so it takes the one {words.category} that is missing there"
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        words, graph = scene.words, scene.position.graph
        symbol = words.some(graph.symbol(self.candidate))
        reason = f"{words.group(self.group)} has one empty cell, and lacks only {symbol}"
        yield Line(
            sentence(reason), evidence=scene.position.true & graph.at(graph.groups[self.group])
        )
        yield Line(scene.verdict(self.candidate))


@dataclass(eq=False)
class NakedSingle(Placement):
    """A cell has one candidate left."""

    is_latin: bool
    effort = 1.5

    @property
    def technique(self) -> str:
        return "naked single" if self.is_latin else "neighbours and counts"

    def groups(self, scene: Scene) -> Sequence[Group]:
        graph, empty = scene.position.graph, scene.position.empty
        groups = graph.groups_of[graph.cell(self.candidate)]
        return sorted(groups, key=lambda group: (graph.groups[group] & empty).bit_count())[:1]

    def marked(self, scene: Scene) -> Iterable[int]:
        return scene.position.graph.cells_in(self._blockers(scene) | 1 << self.candidate)

    def outline(self, scene: Scene) -> str:
        words, graph = scene.words, scene.position.graph
        kinds = dict.fromkeys(limit.kind for limit in graph.limits_of[self.candidate])
        sources = [f"its {listing('neighbours' if kind == 'pair' else kind for kind in kinds)}"]
        sources += ["your notes"] * bool(self.premises & scene.noted)
        sources += ["the steps above"] * bool(self._deduced(scene))
        return sentence(
            f"only one {words.category} is left for {words.cell(graph.cell(self.candidate))}: "
            f"check each against {listing(sources)}"
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        words, graph = scene.words, scene.position.graph
        barred: dict[tuple[str, int], list[int]] = {}
        for candidate, limit in _obstacles(scene, self.premises).items():
            barred.setdefault((limit.kind, limit.most), []).append(graph.symbol(candidate))
        clauses = []
        for own in dict.fromkeys((own.kind, own.most) for own in graph.limits_of[self.candidate]):
            if symbols := barred.get(own):
                held = listing(words.some(symbol, own[1]) for symbol in symbols)
                if own[0] == "pair":
                    clauses.append(f"it is next to {held}")
                else:
                    held = words.all_of(symbols) if own[1] == 1 else held
                    clauses.append(f"its {own[0]} already has {held}")
        if noted := self.premises & scene.noted:
            clauses.append(f"your notes rule out {words.all_of(graph.symbols_in(noted))}")
        if deduced := self._deduced(scene):
            clauses.append(f"the steps above rule out {words.all_of(graph.symbols_in(deduced))}")
        if len(clauses) > 1:
            clauses[-1] = f"and {clauses[-1]}"
        cell, symbol = graph.cell(self.candidate), graph.symbol(self.candidate)
        reason = f"{words.cell(cell)} can only be {words.some(symbol)}: {', '.join(clauses)}"
        yield Line(sentence(reason), evidence=self._blockers(scene))

    def _deduced(self, scene: Scene) -> int:
        return self.premises & scene.position.plain & ~scene.noted

    def _blockers(self, scene: Scene) -> int:
        limits = _obstacles(scene, self.premises).values()
        return union(limit.candidates for limit in limits) & scene.position.true


@dataclass(eq=False)
class Spacing(InGroup):
    """A group's copies of a symbol cannot all fit in its other places without touching."""

    lacking: int
    technique = "neighbours"
    effort = 2.0

    def outline(self, scene: Scene) -> str:
        reason = (
            f"{scene.words.group(self.group)} still needs {number(self.lacking)} of one "
            f"{scene.words.category}, and only {self.where(scene)} can take it"
        )
        return f"{sentence(reason)} {self._crowding(scene)}"

    def explain(self, scene: Scene) -> Iterable[Line]:
        wanted = scene.words.some(scene.symbol(self.places), self.lacking)
        reason = (
            f"{scene.words.group(self.group)} still needs {wanted}, "
            f"and only {self.where(scene)} can take one"
        )
        if self.barred(scene):
            reason += f": {self.why_not_elsewhere(scene)}"
        yield Line(sentence(reason), self.places, evidence=self.blockers(scene))
        yield Line(f"{self._crowding(scene)} {scene.verdict(self.candidate)}", self.places)

    def _crowding(self, scene: Scene) -> str:
        others = self.where(scene, self.places ^ 1 << self.candidate)
        return sentence(
            f"they would touch if {'both' if self.lacking == 2 else 'all'} went in {others}, "
            f"which leaves {self.where(scene, 1 << self.candidate)} for one of them"
        )


def _is_latin(position: Position) -> bool:
    return not position.rules.groups or position.rules.groups[0].copies == 1


def _obstacles(scene: Scene, candidates: int) -> dict[int, Limit]:
    """For each of the candidates that the filled cells bar, the first limit that does."""
    position = scene.position
    return {one: next(position.obstacles(one)) for one in members(candidates & ~position.plain)}
