"""Patterns that would give a puzzle a second solution, so cannot arise where it has only one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from gridglance.solver.deduce.bits import bit_set, lowest, members, narrow_choices
from gridglance.solver.deduce.candidates import Position, options_of
from gridglance.solver.deduce.deduction import Elimination, Line, Placement, Scene
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import sentence

MOST_PARTNERS = 2
"""Cells that make a naked subset with a rectangle's extra candidates."""


def find_rectangles(position: Position) -> Iterator[Elimination]:
    if not position.is_unique or position.rules.pairs:
        return
    graph = position.graph
    for corners, pair in _rectangles(position):
        deadly = graph.of_each(members(pair), corners)
        extras = graph.at(corners) & position.open & ~deadly
        premises = position.gone(graph.at(corners))
        roof = graph.cells_in(extras)
        if len(roof) == 1:
            spare = graph.at(1 << roof[0])
            yield OneWayOut(premises & ~spare, deadly & spare, deadly, 0)
            continue
        if len(graph.symbols_in(extras)) == 1 and (seen := position.sight(extras) & ~deadly):
            yield SharedWayOut(premises, seen, deadly, extras)
        if len(roof) == 2:
            yield from _roof_subsets(position, deadly, extras, premises)
        yield from _hidden(position, deadly, corners, roof)


def find_bug(position: Position) -> Iterator[Placement]:
    """Bivalue universal grave: all would be in twos, and swap, but for one candidate."""
    if not position.is_unique or position.rules.pairs or position.rules.constraints:
        return
    if position.open.bit_count() != 2 * position.empty.bit_count() + 1:
        return
    counts = [(demand.candidates & position.open) for demand in position.demands]
    odd = position.open
    for places in counts:
        if places.bit_count() == 3:
            odd &= places
    if odd.bit_count() == 1 and all((own & ~odd).bit_count() in (0, 2) for own in counts):
        yield Bug(position.gone(-1), lowest(odd))


def _rectangles(position: Position) -> Iterator[tuple[int, int]]:
    """Four empty cells, and two symbols that could swap in them and keep every rule."""
    options, size, graph = position.measure(options_of), position.rules.size, position.graph
    rules = [*graph.groups.values(), *(bit_set(own.cells) for own in position.rules.constraints)]
    seen = set()
    for cell, pair in options.items():
        if pair.bit_count() != 2:
            continue
        fits = {other for other, own in options.items() if own & pair == pair}
        for far in fits:
            across, down = cell - cell % size + far % size, far - far % size + cell % size
            corners = bit_set((cell, far, across, down))
            if corners.bit_count() == 4 and {across, down} <= fits and (corners, pair) not in seen:
                seen.add((corners, pair))
                ends = 1 << cell | 1 << far
                if all(
                    (own & corners).bit_count() == 2 * (own & ends).bit_count() for own in rules
                ):
                    yield corners, pair


def _roof_subsets(
    position: Position, deadly: int, extras: int, premises: int
) -> Iterator[Elimination]:
    graph, options = position.graph, position.measure(options_of)
    roof, wanted = bit_set(graph.cells_in(extras)), bit_set(graph.symbols_in(extras))
    for group, cells in graph.groups.items():
        if roof & ~cells:
            continue
        others = {cell: options[cell] | wanted for cell in members(cells & position.empty & ~roof)}
        for count in range(1, MOST_PARTNERS + 1):
            for partners, held in narrow_choices(others, count, count + 1):
                inside = bit_set(partners)
                removes = graph.of_each(members(held), cells & position.empty & ~roof & ~inside)
                if removes & position.open:
                    subset = graph.at(inside) & position.open
                    needs = premises | graph.at(inside) ^ subset
                    yield RoofSubset(needs, removes, deadly, extras, group, subset)


def _hidden(
    position: Position, deadly: int, corners: int, roof: list[int]
) -> Iterator[Elimination]:
    """Rectangles in which a symbol has no place but two corners in some group."""
    graph, size = position.graph, position.rules.size
    floor = corners & ~bit_set(roof)
    tied = [
        d for d in position.demands if d.group and (d.candidates & position.open & ~deadly) == 0
    ]
    tied = [demand for demand in tied if (demand.candidates & deadly).bit_count() == 2]
    for demand in tied if len(roof) == 2 else ():
        if demand.group and not demand.candidates & graph.at(floor):
            kept = demand.candidates & deadly
            premises = position.gone(demand.candidates | graph.at(floor))
            yield TiedCorners(
                premises, deadly & ~graph.at(floor) & ~kept, deadly, kept, [demand.group]
            )
    for first, second in combinations(tied, 2):
        hinge = first.candidates & second.candidates & deadly
        if hinge.bit_count() == 1 and first.group and second.group:
            cell = graph.cell(lowest(hinge))
            far = next(
                c for c in members(corners) if (c - cell) % size and c // size != cell // size
            )
            if floor >> far & 1:
                held = first.candidates | second.candidates
                premises = position.gone(held | graph.at(1 << far))
                removes = deadly & graph.at(1 << cell) ^ hinge
                yield TiedCorners(
                    premises, removes, deadly, held & deadly, [first.group, second.group]
                )


@dataclass(eq=False)
class _Rectangle(Elimination):
    deadly: int
    """The two symbols in the four corners."""
    pattern: int

    @property
    def technique(self) -> str:
        return "unique rectangle"

    def groups(self, scene: Scene) -> Sequence[Group]:
        graph = scene.position.graph
        rows = (graph.groups_of[cell][0] for cell in graph.cells_in(self.deadly))
        return list(dict.fromkeys(rows))

    def outline(self, scene: Scene) -> str:
        return sentence(
            f"if {scene.cells(self.deadly)} held only the two {scene.words.category}s that they "
            "share, those could swap, and the puzzle would have two solutions. "
            f"See what it takes in {scene.cells(scene.needed)} to avoid that"
        )

    def _danger(self, scene: Scene) -> Line:
        symbols = scene.words.all_of(scene.position.graph.symbols_in(self.deadly))
        text = (
            f"If {scene.cells(self.deadly)} held only {symbols}, "
            "those could swap and give a second solution."
        )
        return Line(text, self.deadly & ~scene.needed | self.pattern)


class OneWayOut(_Rectangle):
    """Type 1."""

    effort = 11.2

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield self._danger(scene)
        yield from scene.ruled_out("Three of them have no other candidate, so")


class SharedWayOut(_Rectangle):
    """Types 2 and 5."""

    effort = 12.0

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield self._danger(scene)
        yield from scene.ruled_out(f"The only way out is that {scene.holds(self.pattern)}. So")


@dataclass(eq=False)
class RoofSubset(_Rectangle):
    """Type 3."""

    group: Group
    subset: int
    effort = 16.0

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield self._danger(scene)
        symbols = scene.words.all_of(scene.position.graph.symbols_in(self.pattern | self.subset))
        text = (
            f"So {scene.holds(self.pattern)}. With {scene.cells(self.subset)}, "
            f"that uses up {symbols} in {scene.words.group(self.group)}."
        )
        yield Line(text, self.pattern | self.subset)
        yield from scene.ruled_out()


@dataclass(eq=False)
class TiedCorners(_Rectangle):
    """Type 4 with one group, and the hidden rectangle with two."""

    within: Sequence[Group]

    @property
    def technique(self) -> str:
        return "hidden rectangle" if self.within[1:] else "unique rectangle"

    @property
    def effort(self) -> float:
        return 15.0 if self.within[1:] else 12.5

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield self._danger(scene)
        groups, value = scene.words.groups(self.within), scene.value(self.pattern)
        yield Line(f"In {groups}, {value} can only go in those corners.")
        spots = scene.cells(scene.needed, "or")
        wrong = scene.words.some(scene.symbol(scene.needed))
        yield from scene.ruled_out(f"Putting {wrong} in {spots} would force the pattern, so")


class Bug(Placement):
    technique = "BUG"
    effort = 11.0

    def groups(self, scene: Scene) -> Sequence[Group]:
        return scene.position.graph.home(scene.position.graph.cell(self.candidate))

    def outline(self, scene: Scene) -> str:
        return (
            f"Every empty cell but {scene.cells(1 << self.candidate)} has two candidates. "
            "If it had two as well, the puzzle would have two solutions or none. "
            f"It takes the {scene.words.category} that has three places in its row."
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        odd = 1 << self.candidate
        text = (
            f"Every empty cell but {scene.cells(odd)} has two candidates. Without "
            f"{scene.value(odd)} there, each missing {scene.words.category} would have two places "
            "in every row, column and box. Such a puzzle has two solutions or none."
        )
        yield Line(text, scene.position.at(scene.position.graph.cell(self.candidate)))
        yield Line(scene.verdict(self.candidate))
