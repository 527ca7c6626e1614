"""A cell that is filled from a known solution, where no technique gets further."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from gridglance.solver.deduce.deduction import Line, Placement, Scene
from gridglance.solver.model.hint import SEARCH
from gridglance.solver.model.rules import Group


class Guess(Placement):
    technique = SEARCH
    effort = 1000.0
    is_trial = True

    def groups(self, scene: Scene) -> Sequence[Group]:
        graph = scene.position.graph
        return graph.groups_of[graph.cell(self.candidate)][:1]

    def outline(self, scene: Scene) -> str:
        cell = scene.words.cell(scene.position.graph.cell(self.candidate))
        return f"{self._stuck(scene)}. The best place for a trial is {cell}."

    def explain(self, scene: Scene) -> Iterable[Line]:
        lead = "so this comes from search:" if scene.position.is_unique else "and in one of them"
        yield Line(scene.verdict(self.candidate, f"{self._stuck(scene)}, {lead}"))

    def _stuck(self, scene: Scene) -> str:
        if scene.position.is_unique:
            return "No reasoning short enough to follow gets further here"
        return "The puzzle has more than one solution"
