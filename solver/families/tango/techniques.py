"""How players reason about Tango."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from gridglance.solver.deduce.bits import bit_set, lowest, members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Line, Placement, Scene
from gridglance.solver.deduce.graph import ConstraintGraph, Demand, Limit
from gridglance.solver.deduce.repertoire import Grade, Repertoire
from gridglance.solver.deduce.techniques.what_if import find_what_ifs, plain_reason
from gridglance.solver.families.tango.line_techniques import (
    find_line_bars,
    find_line_patterns,
    line_states,
)
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import number, sentence

_GLANCES = {
    "equal sign": 0.5,
    "opposite sign": 0.6,
    "two in a row": 0.8,
    "sandwich": 0.9,
    "full count": 1.0,
    "other symbol": 1.1,
}
"""What one rule shows at a glance, with its effort."""


def find_glances(position: Position) -> Iterator[Placement]:
    graph = position.graph
    for candidate in members(position.open):
        rival = _rival(graph, candidate)
        if not position.open >> rival & 1:
            limits: list[Limit | None] = [*position.obstacles(rival)]
            for limit in limits or [None]:
                yield Glance(1 << rival, candidate, _glance_name(limit, rival), limit)


def find_equal_pairs(position: Position) -> Iterator[Placement]:
    """Two empty cells joined by = cannot both take a symbol that has room for only one more."""
    graph = position.graph
    for first, second, same in position.rules.markings.signs:
        for symbol in graph.symbols if same else ():
            pair = graph.of(symbol, 1 << first | 1 << second)
            for limit in graph.wide_limits_of[lowest(pair)] if pair & position.open == pair else ():
                held = limit.candidates & position.true
                if not pair & ~limit.candidates and held.bit_count() + 2 > limit.most:
                    yield EqualPair(0, _rival(graph, lowest(pair)), pair, limit)


def find_reservations(position: Position) -> Iterator[Placement]:
    """A line's last few of a symbol are all needed in certain places, so go nowhere else."""
    graph, states = position.graph, position.measure(line_states)
    for demand in position.demands:
        # The choices below are many, so they are tried only where something is known to follow.
        if demand.group not in states or not states[demand.group].forced & ~demand.candidates:
            continue
        free = demand.candidates & graph.at(position.empty)
        needy = _needy(position, demand)
        for chosen in combinations(needy, position.lacking(demand)):
            reserved = union(needy[limit] for limit in chosen)
            if chosen and reserved.bit_count() == sum(needy[limit].bit_count() for limit in chosen):
                for candidate in members(free & ~reserved):
                    yield Reservation(0, _rival(graph, candidate), demand.group, chosen, reserved)


@dataclass(eq=False)
class Glance(Placement):
    """One rule bars the other symbol; or with no `limit`, an earlier step or the notes do."""

    name: str
    limit: Limit | None

    @property
    def technique(self) -> str:
        return self.name

    @property
    def effort(self) -> float:
        return _GLANCES[self.name]

    def groups(self, scene: Scene) -> Sequence[Group]:
        involved = self.limit.candidates if self.limit else 0
        return _line_through(scene.position.graph, involved | 1 << self.candidate)

    def marked(self, scene: Scene) -> Iterable[int]:
        return scene.position.graph.cells_in(self._holders(scene) | 1 << self.candidate)

    def outline(self, scene: Scene) -> str:
        cell, holders = scene.cells(self.premises), self._holders(scene)
        if not self.limit:
            return sentence(f"{cell} cannot be one symbol, so it is the other")
        if self.limit.group:
            line = scene.words.group(self.limit.group)
            return sentence(f"{line} has all that it needs of one symbol, which settles {cell}")
        if self.limit.kind == "run":
            return sentence(f"{scene.cells(holders)} are alike, and {cell} must not make three")
        sign = "an =" if self.limit.kind == "same" else "an x"
        return sentence(f"{sign} sign joins {cell} to {scene.cells(holders)}")

    def explain(self, scene: Scene) -> Iterable[Line]:
        cell, holders, words = scene.cells(self.premises), self._holders(scene), scene.words
        barred = scene.symbol(self.premises)
        if not self.limit:
            text = f"{cell} cannot be {words.some(barred)}"
        elif self.limit.group:
            text = (
                f"{words.group(self.limit.group)} already has {words.some(barred, self.limit.most)}"
            )
        elif self.limit.kind == "run":
            third = f"a third in {cell} would make three in a line"
            text = f"{scene.cells(holders)} are {words.name(barred)}s, and {third}"
        else:
            sign = (
                "the = sign makes {} the same"
                if self.limit.kind == "same"
                else "the x sign makes {} differ"
            )
            text = f"{scene.holds(holders)}, and {sign.format(cell)}"
        yield Line(f"{sentence(text)} {scene.verdict(self.candidate)}", evidence=holders)

    def _holders(self, scene: Scene) -> int:
        return self.limit.candidates & scene.position.true if self.limit else 0


@dataclass(eq=False)
class EqualPair(Placement):
    pair: int
    """The candidates that cannot both be true."""
    limit: Limit
    technique = "equal pair"

    @property
    def effort(self) -> float:
        return 2.2 if self.limit.group else 2.0

    def groups(self, scene: Scene) -> Sequence[Group]:
        return _line_through(scene.position.graph, self.pair)

    def outline(self, scene: Scene) -> str:
        line = scene.words.groups(self.groups(scene))
        fault = f"give {line} too many" if self.limit.group else "make three in a line"
        return sentence(f"{scene.cells(self.pair)} are alike, and one symbol in both would {fault}")

    def explain(self, scene: Scene) -> Iterable[Line]:
        words, held = scene.words, self.limit.candidates & scene.position.true
        if self.limit.group:
            fault = f"{words.group(self.limit.group)} has room for only one more"
        else:
            fault = f"with {scene.cells(held)} they would make three in a line"
        two = words.some(scene.symbol(self.pair), 2)
        text = f"The = sign makes {scene.cells(self.pair)} alike. They cannot be {two}: {fault}."
        yield Line(f"{text} {scene.verdict(self.candidate)}", self.pair, evidence=held)


@dataclass(eq=False)
class Reservation(Placement):
    line: Group
    limits: Sequence[Limit]
    """Of the other symbol. Each would be broken but for one of the `reserved` candidates."""
    reserved: int

    @property
    def technique(self) -> str:
        return "opposite pair" if all(own.kind == "pair" for own in self.limits) else "spoken for"

    @property
    def effort(self) -> float:
        return 2.0 + sum(0.3 if limit.kind == "pair" else 0.6 for limit in self.limits)

    def groups(self, scene: Scene) -> Sequence[Group]:
        return [self.line]

    def outline(self, scene: Scene) -> str:
        count = number(len(self.limits))
        return sentence(
            f"{scene.words.group(self.line)} needs only {count} more of one symbol, and "
            f"{scene.cells(self.reserved)} must take {'it' if count == 'one' else 'those'} "
            f"between them. That settles {scene.cells(1 << self.candidate)}"
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        words, graph = scene.words, scene.position.graph
        symbol, count = scene.symbol(self.reserved), len(self.limits)
        held = scene.position.true & graph.at(graph.groups[self.line])
        wanted = words.some(symbol, count) if count > 1 else f"one {words.name(symbol)}"
        yield Line(sentence(f"{words.group(self.line)} lacks only {wanted}"), evidence=held)
        for limit in self.limits:
            places = self.reserved & graph.at(bit_set(graph.cells_in(limit.candidates)))
            others = words.some(scene.symbol(limit.candidates), 3)
            why = (
                "as an x sign joins them" if limit.kind == "pair" else f"or {others} would line up"
            )
            subject = "One" if count > 1 else "It"
            yield Line(f"{subject} must go in {scene.cells(places, 'or')}, {why}.", places)
        yield Line(scene.verdict(self.candidate, "That leaves none for the other cells, so"))


def _rival(graph: ConstraintGraph, candidate: int) -> int:
    return (candidate + graph.cell_count) % (2 * graph.cell_count)


def _glance_name(limit: Limit | None, barred: int) -> str:
    if limit is None:
        return "other symbol"
    if limit.kind == "run":
        return "sandwich" if members(limit.candidates)[1] == barred else "two in a row"
    return {"same": "equal sign", "pair": "opposite sign"}.get(limit.kind, "full count")


def _line_through(graph: ConstraintGraph, candidates: int) -> list[Group]:
    cells = bit_set(graph.cells_in(candidates))
    return [line for line, own in graph.groups.items() if not cells & ~own][:1]


def _needy(position: Position, demand: Demand) -> dict[Limit, int]:
    """The x signs and the threes within a line that still need the demand's symbol, and where."""
    graph = position.graph
    needy = {}
    for candidate in members(demand.candidates & graph.at(position.empty)):
        for limit in graph.limits_of[_rival(graph, candidate)]:
            if limit.kind in ("pair", "run"):
                own = bit_set(_rival(graph, one) for one in members(limit.candidates))
                if not own & (position.true | ~demand.candidates):
                    needy[limit] = own & graph.at(position.empty)
    return needy


def _reason(scene: Scene, demand: Demand, forced: int) -> str:
    position, words = scene.position, scene.words
    rival = _rival(position.graph, lowest(forced))
    for limit in position.obstacles(rival):
        held = words.some(position.graph.symbol(rival), limit.most + (not limit.group))
        if limit.group:
            return f"{words.group(limit.group)} has {held}"
        signs = {"same": "by the = sign", "pair": "by the x sign"}
        return signs.get(limit.kind, f"or {held} would line up")
    return plain_reason(scene, demand, forced) if demand.group else "as shown"


REPERTOIRE = Repertoire(
    (find_glances, find_equal_pairs, find_reservations, find_line_patterns),
    {
        Grade.WHAT_IF: (partial(find_what_ifs, reason=_reason),),
        Grade.LONG_WHAT_IF: (partial(find_what_ifs, helpers=[find_line_bars], reason=_reason),),
    },
)
