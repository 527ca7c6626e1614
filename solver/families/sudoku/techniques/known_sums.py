"""Empty cells whose sum is known: from a cage, or from the rule of 45."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from gridglance.solver.deduce.bits import bit_set, members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Line, Scene
from gridglance.solver.deduce.graph import ConstraintGraph
from gridglance.solver.model.markings import Cage
from gridglance.solver.model.rules import Group, side_by_side
from gridglance.solver.model.wording import listing, sentence

MINUS = "\u2212"
MOST_LEFT_OVER = 4
"""Innies or outies. The sum of more says little, and is hard to use."""
MOST_BOXES = 3
GROUP_EFFORT = 1.0
"""For each row, column or box that is added up."""


@dataclass(frozen=True)
class KnownSum(ABC):
    cells: tuple[int, ...]
    total: int
    groups: tuple[Group, ...]
    """What was added up."""

    @property
    @abstractmethod
    def effort(self) -> float:
        """Of working out `total`."""

    @abstractmethod
    def technique(self) -> str: ...

    @abstractmethod
    def outline(self, scene: Scene) -> str: ...

    @abstractmethod
    def explain(self, scene: Scene) -> Line:
        """Sentences that end in what the cells add up to."""

    def pointer(self, scene: Scene) -> str:
        return scene.words.area(self.groups)

    def rests_on(self, graph: ConstraintGraph) -> int:
        """The candidates of the filled cells that a supposition may have filled."""
        return 0

    def _made(self, scene: Scene, aside: str = "") -> str:
        verb = "must add up to" if len(self.cells) > 1 else "must be"
        return f"{scene.words.cells(self.cells)}{aside} {verb} {self.total}"


@dataclass(frozen=True)
class CageSum(KnownSum):
    whole: int
    """The cage's own sum."""
    filled: tuple[int, ...]
    effort = 0.0

    def technique(self) -> str:
        return "cage combinations" if len(self.cells) > 1 else "cage sum"

    def rests_on(self, graph: ConstraintGraph) -> int:
        return graph.at(bit_set(self.filled))

    def pointer(self, scene: Scene) -> str:
        home = scene.words.area(scene.position.graph.home(self.cells[0]))
        is_alone = len(self.cells) + len(self.filled) == 1
        return f"the cages in {home}" if is_alone else f"the cage of {self.whole} in {home}"

    def outline(self, scene: Scene) -> str:
        cells = scene.words.cells(self.cells)
        if not self.filled:
            return sentence(f"{cells} {'make a cage' if self.cells[1:] else 'is a cage by itself'}")
        return sentence(f"take the filled cells from the sum of the cage that holds {cells}")

    def explain(self, scene: Scene) -> Line:
        graph, words = scene.position.graph, scene.words
        shaded = (frozenset(self.groups[0].cells),)
        if not self.filled:
            what = "make a cage of" if self.cells[1:] else "is a cage by itself, so it must be"
            return Line(f"{words.cells(self.cells)} {what} {self.whole}.", shaded=shaded)
        text = (
            f"{words.group(self.groups[0])} adds up to {self.whole} and has "
            f"{self.whole - self.total} so far, so {self._made(scene)}"
        )
        filled = scene.position.true & graph.at(bit_set(self.filled))
        terms = (self.whole, *(symbol for _, symbol in graph.spelt(filled)))
        working = f"{f' {MINUS} '.join(map(str, terms))} = {self.total}"
        return Line(sentence(text), evidence=filled, shaded=shaded, working=working)


@dataclass(frozen=True)
class AreaSum(KnownSum):
    """The cells of some groups that cages leave over (innies), or that stick out (outies)."""

    whole: int
    """The sum of all the groups' cells."""
    cages: tuple[Cage, ...]
    """Those that are added up."""
    is_inside: bool

    @property
    def effort(self) -> float:
        return 2.0 + GROUP_EFFORT * len(self.groups)

    def technique(self) -> str:
        return "rule of 45"

    def rests_on(self, graph: ConstraintGraph) -> int:
        caged = bit_set(cell for cage in self.cages for cell in cage.cells)
        return graph.at(caged | union(graph.groups[group] for group in self.groups))

    def outline(self, scene: Scene) -> str:
        cells = scene.words.cells(self.cells)
        return sentence(
            f"compare the total of {scene.words.groups(self.groups)} with the cages that "
            f"{'lie inside' if self.is_inside else 'reach into it'}: "
            f"the difference is {'the sum of ' * (len(self.cells) > 1)}{cells}"
        )

    def explain(self, scene: Scene) -> Line:
        graph, is_plural = scene.position.graph, len(self.groups) > 1
        area = union(graph.groups[group] for group in self.groups)
        caged = bit_set(cell for cage in self.cages for cell in cage.cells)
        loose, spilt = (
            scene.position.true & graph.at(cells) for cells in (area & ~caged, caged & ~area)
        )
        plus, minus = (sum(symbol for _, symbol in graph.spelt(own)) for own in (loose, spilt))
        totals = [cage.total for cage in self.cages]
        counted = sum(totals) + plus - minus
        terms = "+".join(map(str, totals))
        where = "inside" if self.is_inside else f"covering {'them' if is_plural else 'it'}"
        make = f"the cages {where} make" if totals[1:] else f"the cage {where} makes"
        clauses = [f"{make} {_equation(terms, sum(totals))}"] if totals else []
        clauses += [f"the {'other ' * bool(totals)}filled cells there make {plus}"] * bool(plus)
        text = listing(clauses) + f", less {minus} filled in outside" * bool(minus)
        text += f": {counted} in all" * bool(totals and plus + minus)
        terms = "+".join(map(str, totals + [plus] * bool(plus))) + f"{MINUS}{minus}" * bool(minus)
        larger, smaller = sorted((self.whole, counted), reverse=True)
        difference = f"{larger} {MINUS} {smaller} = {self.total}"
        gap = f"that leaves {difference}" if self.is_inside else f"that is {difference} more"
        made = self._made(scene, "" if self.is_inside else ", sticking out,")
        opening = f"{scene.words.groups(self.groups)} add{'s' * (not is_plural)} up to {self.whole}"
        return Line(
            " ".join(map(sentence, (opening, text, f"{gap}, so {made}"))),
            evidence=loose | spilt,
            shaded=tuple(frozenset(cage.cells) for cage in self.cages),
            working=f"{terms} = {counted}, and " * (terms != str(counted)) + difference,
        )


def _equation(terms: str, total: int) -> str:
    return terms if terms == str(total) else f"{terms} = {total}"


def cages(position: Position) -> Sequence[KnownSum]:
    return _cages(position.graph, position.true)


def innies_and_outies(position: Position) -> Sequence[KnownSum]:
    return _area_sums(position.graph, position.true) if position.rules.markings.cages else ()


@lru_cache(4)
def _cages(graph: ConstraintGraph, true: int) -> list[KnownSum]:
    held = dict(graph.spelt(true)) if graph.rules.markings.cages else {}
    found: list[KnownSum] = []
    for whole, cells in graph.rules.markings.cages:
        filled = tuple(cell for cell in cells if cell in held)
        if empty := tuple(cell for cell in cells if cell not in held):
            left = whole - sum(held[cell] for cell in filled)
            found.append(CageSum(empty, left, (Group("cage", whole, cells),), whole, filled))
    return found


@lru_cache(4)
def _area_sums(graph: ConstraintGraph, true: int) -> list[KnownSum]:
    held = dict(graph.spelt(true))
    totals = {bit_set(cage.cells): cage.total for cage in _cages(graph, true)}
    whole_cages = {
        bit_set(cage.cells) & ~bit_set(held): cage for cage in graph.rules.markings.cages
    }
    known = set(totals)
    found: list[KnownSum] = []
    for groups in sorted(_areas(graph), key=len):
        area = union(graph.groups[group] for group in groups)
        whole = sum(graph.symbols) * len(groups)
        filled = sum(symbol for cell, symbol in held.items() if area >> cell & 1)
        empty = area & ~bit_set(held)
        touching = [cage for cage in totals if cage & empty]
        inside = [cage for cage in touching if not cage & ~empty]
        options = [(empty & ~union(inside), whole - filled - sum(map(totals.__getitem__, inside)))]
        if not empty & ~union(touching):
            beyond = sum(map(totals.__getitem__, touching)) - whole + filled
            options.append((union(touching) & ~empty, beyond))
        for cells, total in options if touching else ():
            is_inside = bool(cells & area)
            if 0 < cells.bit_count() <= MOST_LEFT_OVER and cells not in known and cells != empty:
                known.add(cells)
                counted = tuple(whole_cages[cage] for cage in (inside if is_inside else touching))
                found.append(
                    AreaSum(tuple(members(cells)), total, groups, whole, counted, is_inside)
                )
    return found


def _areas(graph: ConstraintGraph) -> Iterator[tuple[Group, ...]]:
    """Neighbouring rows, neighbouring columns, and boxes that join up."""
    size = graph.rules.size
    for kind in ("row", "column"):
        lines = [group for group in graph.groups if group.kind == kind]
        for count in range(1, size // 2 + 1):
            yield from (tuple(lines[first : first + count]) for first in range(size - count + 1))
    yield from ((group,) for group in graph.groups if group.kind == "diagonal")
    boxes = [group for group in graph.groups if group.kind in ("box", "region")]
    joins = {frozenset(graph.home(one) + graph.home(other)) for one, other in side_by_side(size)}
    for count in range(1, MOST_BOXES + 1):
        for chosen in combinations(boxes, count):
            if sum(frozenset(two) in joins for two in combinations(chosen, 2)) >= count - 1:
                yield chosen
