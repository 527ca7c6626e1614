"""Alternating inference chains: one end or the other is true, so what sees both is false."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from gridglance.solver.deduce.bits import lowest, members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Elimination, Line, Scene
from gridglance.solver.deduce.graph import ConstraintGraph
from gridglance.solver.deduce.techniques import chain_names
from gridglance.solver.deduce.techniques.links import (
    Strong,
    Web,
    grouped_links,
    plain_links,
    set_links,
)
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import number, sentence

LONGEST_CHAIN = 10
"""Strong links."""
LONGEST_ROUTE = 8
"""Cells that an outline lists between the ends of a chain."""
CHAINS_A_CANDIDATE = 3
"""How many of the chains that remove a candidate are kept to choose from."""


def find_named_patterns(position: Position) -> Iterator[Elimination]:
    """The short chains that players know by sight."""
    plain, grouped = position.measure(plain_links), position.measure(grouped_links)
    in_cells = [link for link in plain if not link.group]
    in_groups = [link for link in plain if link.group]
    for links, longest in (
        (in_groups + grouped, 2),
        (in_cells, 3),
        (plain, 3),
        (in_cells + set_links(position, largest=2), 2),
    ):
        yield from _chains(position, links, longest, chain_names.PATTERNS.__contains__)


def find_chains(position: Position, longest: int = LONGEST_CHAIN) -> Iterator[Elimination]:
    plain, grouped = position.measure(plain_links), position.measure(grouped_links)
    yield from _chains(position, [link for link in plain if link.group], longest)
    yield from _chains(position, [link for link in plain if not link.group], longest)
    yield from _chains(position, plain + grouped, longest)


def find_set_chains(position: Position) -> Iterator[Elimination]:
    if position.measure(set_links):
        yield from chains_in(position, position.measure(whole_web), LONGEST_CHAIN)


def whole_web(position: Position) -> Web:
    kinds = (plain_links, grouped_links, set_links)
    return Web(position, (link for kind in kinds for link in position.measure(kind)), position.open)


def _chains(
    position: Position, links: list[Strong], longest: int, wanted: Callable[[str], bool] = bool
) -> Iterator[Chain]:
    chains = chains_in(position, Web(position, links), longest)
    return (chain for chain in chains if wanted(chain.technique))


def chains_in(position: Position, web: Web, longest: int) -> Iterator[Chain]:
    """For each candidate that some chain removes, a few of the shortest that do."""
    starts = [(link, position.sight(link.off)) for link in web.links]
    starts.sort(key=lambda start: start[0].effort)
    removed = 0
    for depth in range(longest):
        kills = web.kills(depth)
        counts: dict[int, int] = {}
        told = set()
        for first, seen in starts:
            if not seen & kills[first.on]:
                continue
            for target in members(seen & kills[first.on] & ~removed):
                links = (first, *web.path(first.on, 1 << target))
                ends = frozenset([first.off, links[-1].on])
                if ends not in told and depth:
                    told.add(ends)
                    removes = position.sight(first.off) & position.sight(links[-1].on)
                    premises = union(link.premises for link in links)
                    yield Chain(premises, removes, links, chain_names.name(position.graph, links))
                counts[target] = counts.get(target, 0) + 1
                if counts[target] == 2 * CHAINS_A_CANDIDATE:  # each is found from both ends
                    removed |= 1 << target
        removed |= union(1 << target for target in counts)


@dataclass(eq=False)
class Chain(Elimination):
    links: Sequence[Strong]
    name: str

    @property
    def technique(self) -> str:
        return self.name

    @property
    def effort(self) -> float:
        return chain_names.effort(self.name, self.links)

    def groups(self, scene: Scene) -> Sequence[Group]:
        graph = scene.position.graph
        if self.name in chain_names.TWO_STRINGS:
            return [link.group for link in self.links if link.group]
        if self.name in ("XY-wing", "XYZ-wing"):
            return graph.home(self._pivot(graph))
        first = self.links[0]
        return [first.group] if first.group else graph.home(graph.cell(lowest(first.off)))

    def outline(self, scene: Scene) -> str:
        words, first, last = scene.words, self.links[0], self.links[-1]
        one, struck = words.category, scene.cells(scene.needed)
        if self.name in chain_names.TWO_STRINGS:
            return (
                f"{self._strings(scene, f'one {one}')} Two of those ends see each other, "
                f"so one of the far ends holds it. That rules it out of {struck}."
            )
        if self.name in ("XY-wing", "XYZ-wing"):
            pivot = self._pivot(scene.position.graph)
            return sentence(
                f"try each {one} that {words.cells([pivot])} can take. Each puts the same {one} "
                f"in {scene.cells(first.off | last.on, 'or')}, which rules it out of {struck}"
            )
        if self.name == "W-wing" and (bridge := self.links[1].group):
            return sentence(
                f"{scene.cells(first.off | last.on)} have the same two {one}s left. They cannot "
                f"both take the one that {words.group(bridge)} needs, so the other is ruled out "
                f"of {struck}"
            )
        absent = f"there is no {one}" if words.rules.leaves_blanks else f"a certain {one} is not"
        return (
            f"Suppose that {absent} in {scene.cells(first.off, 'or')}, and follow "
            f"what that forces{self._route(scene)} to {scene.cells(last.on, 'or')}. "
            f"One end or the other is true, which rules a {one} out of {struck}."
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        first, last = self.links[0], self.links[-1]
        lines = list(follow(scene, self.links))
        either = ""
        if pattern := self._pattern(scene):
            drawn = tuple(link for line in lines for link in line.links)
            yield Line(pattern, union(line.candidates for line in lines), links=drawn)
        else:
            yield from lines
            if scene.symbol(first.off) != scene.symbol(last.on):
                either = f"So {scene.holds(first.off)}, or {scene.holds(last.on)}. "
            elif first.off & ~last.on:
                either = f"So {scene.holds(first.off | last.on)}. "
        yield from scene.ruled_out(f"{either}Either way,")

    def _route(self, scene: Scene) -> str:
        graph = scene.position.graph
        ends = graph.cells_in(self.links[0].off | self.links[-1].on)
        cells = (
            cell
            for link in self.links
            for node in (link.off, link.on)
            for cell in graph.cells_in(node)
        )
        between = [cell for cell in dict.fromkeys(cells) if cell not in ends]
        if 0 < len(between) <= LONGEST_ROUTE:
            return f" through {scene.words.cells(between)}"
        return f", in {number(len(self.links))} links,"

    def _pivot(self, graph: ConstraintGraph) -> int:
        if self.name == "XY-wing":
            return graph.cell(lowest(self.links[1].on))
        return graph.cell(lowest(self.links[0].on if self.links[0].locked else self.links[1].off))

    def _strings(self, scene: Scene, what: str) -> str:
        (first, one), (second, other) = (
            (scene.words.group(link.group), scene.cells(link.off | link.on, "or"))
            for link in self.links
            if link.group
        )
        return f"In {first}, {what} can only go in {one}; in {second}, only in {other}."

    def _pattern(self, scene: Scene) -> str:
        """The words for a pattern with a name, which are clearer than following its links."""
        graph, first, last = scene.position.graph, self.links[0], self.links[-1]
        ends = scene.holds(first.off | last.on)
        if self.name in chain_names.TWO_STRINGS:
            value = scene.value(first.off)
            return (
                f"{self._strings(scene, value)} At most one of {scene.cells(first.on | last.off)} "
                f"is {value}, as they see each other, so {ends}."
            )
        if self.name == "XY-wing":
            pivot = self.links[1]
            return (
                f"{scene.cells(pivot.on)} can only be {scene.value(pivot.off | pivot.on)}. "
                f"If it is {scene.value(pivot.off)}, {scene.cells(first.off)} must be "
                f"{scene.value(first.off)}; if it is {scene.value(pivot.on)}, "
                f"{scene.cells(last.on)} must be {scene.value(last.on)}."
            )
        if self.name == "XYZ-wing":
            pivot_cell = graph.at(1 << self._pivot(graph))
            held = union(link.off | link.on | link.locked for link in self.links)
            wings = [held & graph.at(1 << cell) for cell in graph.cells_in(held & ~pivot_cell)]
            shared = graph.of(scene.symbol(first.off))
            cases = "; ".join(
                f"if it is {scene.value(wing & ~shared)}, {scene.holds(wing & shared)}"
                for wing in wings
            )
            return (
                f"{scene.cells(pivot_cell)} can only be {scene.value(held & pivot_cell)}. "
                f"{sentence(cases)} So {ends}."
            )
        if self.name == "W-wing" and (bridge := self.links[1]).group:
            return (
                f"{scene.cells(first.off | last.on)} can each only be "
                f"{scene.value(first.off | first.on)}. If both were {scene.value(first.on)}, "
                f"{scene.words.group(bridge.group)} would lose both its places for it, "
                f"{scene.cells(bridge.off | bridge.on)}. So {ends}."
            )
        return ""


def follow(scene: Scene, links: Sequence[Strong], after: int = 0) -> Iterator[Line]:
    """A line for each link. They start from the node `after` being true, or else from a guess."""
    for link in links:
        drawn = [scene.link(link.off, link.on, strong=True)]
        if after:
            drawn.insert(0, scene.link(after, link.off, strong=False))
            lacks = scene.lacks(link.off) + _why_not(scene, after, link.off)
            start = f"Then {lacks}, {'which' if link.locked else 'so'}"
        else:
            start = f"If {scene.lacks(link.off)},{' that' if link.locked else ''}"
        text = f"{start} {_outcome(scene, link)}."
        yield Line(text, link.off | link.on | link.locked, links=tuple(drawn))
        after = link.on


def _why_not(scene: Scene, true: int, false: int) -> str:
    """The reason for a weak link, where two cells of a group may hold the same symbol."""
    graph = scene.position.graph
    if not graph.wide_limits_of[lowest(false)]:
        return ""
    limits = [own for own in graph.limits_of[lowest(false)] if not (true | false) & ~own.candidates]
    if any(limit.kind == "pair" for limit in limits):
        return f" ({graph.rules.pairing})"
    full = [limit.group for limit in limits if limit.group]
    return f" ({scene.words.group(full[0])} has its {number(full[0].copies)})" if full else ""


def _outcome(scene: Scene, link: Strong) -> str:
    words = scene.words
    if link.locked:
        rest = words.all_of(scene.position.graph.symbols_in(link.locked & ~link.off))
        is_named = scene.cells(link.locked) == scene.cells(link.off)
        cells = "them" if is_named else scene.cells(link.locked)
        return f"leaves just {rest} to fill {cells}, so {scene.holds(link.on)}"
    if not link.group:
        return f"it is {scene.value(link.on)}"
    symbol = scene.symbol(link.on)
    what = f"its {words.name(symbol)}" if link.group.copies == 1 else words.some(symbol)
    return f"{words.group(link.group)} has {what} in {scene.cells(link.on, 'or')}"
