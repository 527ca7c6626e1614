"""Futoshiki's ways of reasoning: the general ones, and what signs say of the numbers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from gridglance.solver.deduce import techniques as general
from gridglance.solver.deduce.bits import bit_set, members
from gridglance.solver.deduce.candidates import Position, options_of
from gridglance.solver.deduce.deduction import Elimination, Line, Scene
from gridglance.solver.deduce.repertoire import Grade, Repertoire
from gridglance.solver.deduce.techniques.subsets import find_subsets
from gridglance.solver.deduce.techniques.what_if import find_what_ifs
from gridglance.solver.model.rules import KEPT_RULES, Group, Rules
from gridglance.solver.model.wording import number, sentence

UP, DOWN = 1, -1
"""Which way a bound pushes a number. Times its way, every bound is a least value."""
_WORDS = {UP: ("larger", "at least", "<"), DOWN: ("smaller", "at most", ">")}

Run = tuple[int, ...]
"""Cells, each with a sign to the next, and all the signs pointing the same way."""


@lru_cache(KEPT_RULES)
def _runs(rules: Rules) -> dict[tuple[int, int], list[Run]]:
    """For a way and a cell: the longest run to that cell from each cell that has one."""
    signs, found = rules.markings.inequalities, {}
    for way in UP, DOWN:
        steps = [sign[::way] for sign in signs]
        for cell in {last for _, last in steps}:
            longest: dict[int, Run] = {}
            runs: list[Run] = [(cell,)]
            # Signs that go round in a ring would never end, and no run is longer than a line.
            for _ in range(rules.size):
                longer = {a: (a, *run) for run in runs for a, b in steps if b == run[0]}
                longest |= longer
                runs = list(longer.values())
            found[way, cell] = list(longest.values())
    return found


def _numbers(position: Position) -> list[list[int]]:
    """What each cell holds or may hold, from the smallest."""
    graph, options = position.graph, position.measure(options_of)
    held = dict(graph.spelt(position.true))
    return [
        [held[cell]] if cell in held else members(options[cell]) for cell in range(graph.cell_count)
    ]


def _short_of(position: Position, cells: Iterable[int], bound: int, way: int) -> int:
    """The candidates of `cells` that lie on the wrong side of `bound`."""
    graph = position.graph
    return graph.of_each((own for own in graph.symbols if own * way < bound * way), bit_set(cells))


def find_bounds(position: Position) -> Iterator[Elimination]:
    numbers = position.measure(_numbers)
    for (way, cell), runs in _runs(position.rules).items():
        for run in runs if numbers[cell] and position.empty >> cell & 1 else ():
            if not numbers[run[0]]:
                continue
            start = numbers[run[0]][::way][0]
            bound = start + way * (len(run) - 1)
            if numbers[cell][::way][0] * way < bound * way:
                premises = _short_of(position, run[:1], start, way)
                yield Bound(premises, _short_of(position, [cell], bound, way), run, way, start)


def find_crowds(position: Position) -> Iterator[Elimination]:
    numbers, graph = position.measure(_numbers), position.graph
    for (way, cell), runs in _runs(position.rules).items():
        if len(runs) < 2 or not numbers[cell] or not position.empty >> cell & 1:
            continue
        beyond = bit_set(run[0] for run in runs) & position.empty
        for group, inside in graph.groups.items():
            if len(cells := members(beyond & inside)) < 2:
                continue
            usable = sorted({own for other in cells for own in numbers[other]})[::way]
            if len(usable) >= len(cells):
                bound = usable[len(cells) - 1] + way
                if numbers[cell][::way][0] * way < bound * way:
                    premises = position.gone(_short_of(position, cells, bound - way, way))
                    removes = _short_of(position, [cell], bound, way)
                    yield Crowd(premises, removes, group, cells, way, usable[: len(cells)])


def _lines_of(cells: Sequence[int], scene: Scene) -> list[Group]:
    """The line that holds them all, or else their rows."""
    lines = scene.position.rules.groups_of
    shared = [line for line in lines[cells[0]] if {*cells} <= {*line.cells}]
    return shared[:1] or sorted({lines[cell][0] for cell in cells})


@dataclass(eq=False)
class Bound(Elimination):
    """The first cell of a run is no lower than `start`, and each sign adds at least one."""

    run: Run
    way: int
    start: int

    @property
    def technique(self) -> str:
        return "sign" if len(self.run) == 2 else "run of signs"

    @property
    def effort(self) -> float:
        return 1.0 + 0.5 * len(self.run)

    def groups(self, scene: Scene) -> Sequence[Group]:
        return _lines_of(self.run, scene)

    def _signs(self, scene: Scene) -> str:
        return f" {_WORDS[self.way][2]} ".join(scene.words.cells([cell]) for cell in self.run)

    def outline(self, scene: Scene) -> str:
        last, extreme = scene.words.cells(self.run[-1:]), "low" if self.way == UP else "high"
        return sentence(f"{self._signs(scene)}, which rules the {extreme}est numbers out of {last}")

    def in_brief(self, scene: Scene) -> Iterable[Line]:
        return scene.ruled_out(f"Since {self._signs(scene)},")

    def explain(self, scene: Scene) -> Iterable[Line]:
        graph, words, (_, least, _) = scene.position.graph, scene.words, _WORDS[self.way]
        first, last = words.cells(self.run[:1]), words.cells(self.run[-1:])
        steps = range(len(self.run))
        lowest = [graph.candidate(self.run[n], self.start + n * self.way) for n in steps]
        held = scene.position.true & 1 << lowest[0]
        bound = words.name(self.start + steps[-1] * self.way)
        yield Line(
            sentence(
                f"{self._signs(scene)}, and {first} is {'' if held else least + ' '}"
                f"{words.name(self.start)}, which makes {last} {least} {bound}"
            ),
            graph.at(bit_set(self.run)) & scene.position.open & ~scene.needed,
            evidence=held,
        )
        yield from scene.ruled_out()


@dataclass(eq=False)
class Crowd(Elimination):
    """Several cells of a line lie below one cell, and need a number each."""

    group: Group
    cells: Sequence[int]
    way: int
    numbers: Sequence[int]
    """The lowest that they could take."""
    technique = "room for signs"

    @property
    def effort(self) -> float:
        return 2.5 + 0.5 * len(self.cells)

    def groups(self, scene: Scene) -> Sequence[Group]:
        return [self.group]

    def _opening(self, scene: Scene) -> str:
        words = scene.words
        return (
            f"by the signs, {scene.cells(self.removes)} is {_WORDS[self.way][0]} than "
            f"{words.cells(self.cells)}, which need {number(len(self.cells))} different numbers "
            f"in {words.group(self.group)}"
        )

    def outline(self, scene: Scene) -> str:
        return sentence(self._opening(scene))

    def explain(self, scene: Scene) -> Iterable[Line]:
        extreme = "lowest" if self.way == UP else "highest"
        taken = scene.words.all_of(sorted(self.numbers))
        yield Line(
            f"{self.outline(scene)} The {extreme} that they can take are {taken}.",
            scene.position.graph.at(bit_set(self.cells)) & scene.position.open,
        )
        yield from scene.ruled_out()


SIGNS = Repertoire(general.REPERTOIRE.placements[:1], {Grade.BASIC: (find_bounds,)})
"""What a beginner needs: singles, and the signs."""
_FIRST_LOOKS = (find_bounds, find_crowds, partial(find_subsets, size=2))

REPERTOIRE = (
    Repertoire(
        (),
        {
            Grade.BASIC: (find_bounds, find_crowds),
            Grade.WHAT_IF: (partial(find_what_ifs, promising=True, helpers=[find_bounds]),),
            Grade.LONG_WHAT_IF: (partial(find_what_ifs, helpers=[find_bounds]),),
            Grade.DEEP_WHAT_IF: (partial(find_what_ifs, helpers=_FIRST_LOOKS),),
        },
    )
    + general.REPERTOIRE
)
