"""Forcing chains: one of a cell's candidates, or of a group's places, is true, and all agree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gridglance.solver.deduce.bits import lowest, members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Elimination, Line, Scene
from gridglance.solver.deduce.techniques.chains import follow, whole_web
from gridglance.solver.deduce.techniques.links import Strong, Web
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import number, sentence

MOST_BRANCHES = 4
LONGEST_BRANCH = 7
"""Strong links."""
TRIES_A_CANDIDATE = 2
"""How many of the forcing chains that remove a candidate are kept to choose from."""
STARTING_EFFORT = 16.0
BRANCH_EFFORT = 2.0


def find_forcing_chains(position: Position, web: Web | None = None) -> Iterator[ForcingChain]:
    """Over the links of `web`, or else over all."""
    web = web or position.measure(whole_web)
    kills = web.kills(LONGEST_BRANCH)
    choices: dict[int, list[tuple[int, int]]] = {}
    for index, demand in enumerate(position.demands):
        branches = [1 << one for one in members(demand.candidates & position.open)]
        if 2 < len(branches) <= MOST_BRANCHES:
            agreed = -1
            for branch in branches:
                agreed &= kills[branch]
            for target in members(agreed):
                length = sum(1 + web.distance(branch, 1 << target) for branch in branches)
                choices.setdefault(target, []).append((length, index))
    for target, found in choices.items():
        for _, index in sorted(found)[:TRIES_A_CANDIDATE]:
            demand = position.demands[index]
            yield _forcing_chain(position, web, demand.candidates, demand.group, 1 << target)


def _forcing_chain(
    position: Position, web: Web, demanded: int, group: Group | None, target: int
) -> ForcingChain:
    paths = {1 << one: web.path(1 << one, target) for one in members(demanded & position.open)}
    removes = position.graph.of(position.graph.symbol(lowest(target)))
    for start, path in paths.items():
        removes &= position.sight(path[-1].on if path else start)
    premises = union(link.premises for path in paths.values() for link in path)
    return ForcingChain(premises | position.gone(demanded), removes, group, paths)


@dataclass(eq=False)
class ForcingChain(Elimination):
    group: Group | None
    """None for a cell."""
    paths: dict[int, list[Strong]]
    """For each of the choices, the links that lead from it to what is removed."""

    @property
    def technique(self) -> str:
        return "region forcing chain" if self.group else "cell forcing chain"

    @property
    def effort(self) -> float:
        links = sum(link.effort for path in self.paths.values() for link in path)
        return STARTING_EFFORT + BRANCH_EFFORT * len(self.paths) + links

    def groups(self, scene: Scene) -> Sequence[Group]:
        graph = scene.position.graph
        return [self.group] if self.group else graph.home(graph.cell(lowest(union(self.paths))))

    def outline(self, scene: Scene) -> str:
        one, choices = scene.words.category, union(self.paths)
        if self.group:
            start = f"one {one} can only go in {scene.cells(choices, 'or')}"
            start = f"in {scene.words.group(self.group)}, {start}"
        else:
            start = f"{scene.cells(choices)} has {number(len(self.paths))} {one}s left"
        return (
            f"{sentence(start)} Follow what each choice forces: "
            f"they all rule the same {one} out of {scene.cells(scene.needed)}."
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        choices = union(self.paths)
        if self.group:
            start = (
                f"in {scene.words.group(self.group)}, {scene.value(choices)} "
                f"can only go in {scene.cells(choices, 'or')}"
            )
        else:
            start = f"{scene.cells(choices)} can only be {scene.value(choices)}"
        aim = f"rules {scene.value(scene.needed)} out of {scene.cells(scene.needed)}"
        yield Line(f"{sentence(start)} Each choice {aim}.", choices)
        if scene.needed.bit_count() > 1:
            aim = f"rules {scene.value(scene.needed)} out of those cells"
        for choice, path in sorted(self.paths.items(), key=lambda branch: len(branch[1])):
            if not path:
                drawn = (scene.link(choice, scene.needed, strong=False),)
                yield Line(f"If {scene.holds(choice)}, it does so directly.", choice, links=drawn)
                continue
            yield Line(f"Suppose {scene.holds(choice)}.", supposes=choice, starts_step=True)
            *lines, last = follow(scene, path, after=choice)
            yield from lines
            drawn = (scene.link(path[-1].on, scene.needed, strong=False),)
            yield last._replace(text=f"{last.text} That {aim}.", links=last.links + drawn)
        yield from scene.ruled_out("So in every case")
