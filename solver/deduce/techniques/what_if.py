"""Rules a candidate out by supposing it and following all that it forces to a dead end."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gridglance.solver.deduce.bits import bit_set, lowest, members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Elimination, Finder, Line, Scene
from gridglance.solver.deduce.graph import Demand
from gridglance.solver.model.constraints import Constraint
from gridglance.solver.model.rules import Group
from gridglance.solver.model.wording import sentence

STARTING_EFFORT = 60.0
"""That of several chains, so that a proof has as few what-ifs as it can."""
FORCED_EFFORT = 3.0


class Move(NamedTuple):
    """One consequence of the supposition: a demand that fills a cell, or an elimination."""

    cause: Demand | Elimination
    filled: int
    settled: int
    """The candidates that it filled in or ruled out."""
    premises: int


class Breach(NamedTuple):
    """The dead end at which all the cells of a constraint are filled, and break it."""

    candidates: int
    rule: Constraint


Reason = Callable[[Scene, Demand, int], str]
"""Says in a few words why a demand forces a candidate, given as a set."""


def plain_reason(scene: Scene, demand: Demand, forced: int) -> str:
    if demand.group:
        return f"needed in {scene.words.group(demand.group)}"
    return "nothing else fits"


def find_what_ifs(
    position: Position,
    *,
    promising: bool = False,
    helpers: Sequence[Finder] = (),
    reason: Reason = plain_reason,
) -> Iterator[WhatIf]:
    """`promising` tries only the candidates whose loss would fill a cell at once.

    What follows is singles, and the eliminations of `helpers` where singles run out.
    """
    tries = position.open
    if promising:
        possible = position.possible
        tries &= union(
            candidates
            for candidates, copies, _ in position.demands
            if (candidates & possible).bit_count() == copies + 1
        )
    for candidate in members(tries & ~position.safe):
        position.check_time()
        trial = position.without(0)
        trial.place(candidate)
        moves: list[Move] = []
        if dead_end := _follow(trial, position.empty, moves, helpers):
            moves, needed = _needed(trial, moves, dead_end)
            premises = needed & position.gone(-1)
            yield WhatIf(premises, 1 << candidate, moves, dead_end, reason)


def _follow(
    trial: Position, unchecked: int, moves: list[Move], helpers: Sequence[Finder]
) -> Demand | Breach | None:
    """Fills in singles, a wave at a time, until a rule cannot be kept or nothing follows."""
    while True:
        if breach := _breach(trial, unchecked):
            return breach
        unchecked = trial.empty
        possible, before = trial.possible, trial.open
        tight = [d for d in trial.demands if (d.candidates & possible).bit_count() <= d.copies]
        if failed := [d for d in tight if (d.candidates & possible).bit_count() < d.copies]:
            return min(failed, key=lambda demand: demand.candidates.bit_count())
        for demand in tight:
            premises = demand.candidates & ~possible
            for candidate in members(demand.candidates & trial.open):
                if (was := trial.open) >> candidate & 1:
                    trial.place(candidate)
                    moves.append(Move(demand, 1 << candidate, was ^ trial.open, premises))
        for find in helpers:
            if trial.open == before:
                for step in list(find(trial)):
                    if removed := step.removes & trial.open:
                        trial.remove(removed)
                        moves.append(Move(step, 0, removed, step.premises))
        if trial.open == before:
            return None


def _breach(trial: Position, unchecked: int) -> Breach | None:
    """Among the constraints that have a cell in the set `unchecked`."""
    graph = trial.graph
    for cells, rule in graph.unlimited:
        if cells & unchecked and not cells & trial.empty:
            held = dict(graph.spelt(trial.true & graph.at(cells)))
            if not rule.narrow(tuple(1 << held[cell] for cell in rule.cells)):
                return Breach(trial.true & graph.at(cells), rule)
    return None


def _needed(
    trial: Position, moves: list[Move], dead_end: Demand | Breach
) -> tuple[list[Move], int]:
    """The moves that the dead end rests on, and all the candidates that they rest on."""
    graph = trial.graph
    needed = dead_end.candidates
    needed = needed if isinstance(dead_end, Breach) else trial.gone(needed)
    true = trial.true
    kept = []
    for move in reversed(moves):
        if used := move.settled & needed:
            kept.append(move._replace(settled=used))
            needed |= move.premises
            if isinstance(move.cause, Elimination):
                # It may speak of a cell as filled, as a sum does.
                needed |= true & graph.at(bit_set(graph.cells_in(move.premises)))
            else:
                # What only a full limit bars rests on all the cells that fill it.
                for one in members(used & ~graph.conflicts[lowest(move.filled)] & ~move.filled):
                    limits = (
                        own for own in graph.wide_limits_of[one] if own.candidates & move.filled
                    )
                    full = (
                        own for own in limits if (own.candidates & true).bit_count() >= own.most
                    )
                    needed |= next(full).candidates & true
        true &= ~move.filled
    return kept[::-1], needed


@dataclass(eq=False)
class WhatIf(Elimination):
    moves: Sequence[Move]
    dead_end: Demand | Breach
    reason: Reason
    technique = "what-if"
    is_trial = True

    @property
    def effort(self) -> float:
        causes = (move.cause for move in self.moves)
        efforts = (c.effort if isinstance(c, Elimination) else 0 for c in causes)
        return STARTING_EFFORT + FORCED_EFFORT * len(self.moves) + sum(efforts)

    def groups(self, scene: Scene) -> Sequence[Group]:
        return scene.position.graph.home(scene.position.graph.cell(lowest(self.removes)))

    def outline(self, scene: Scene) -> str:
        words, cell = scene.words, scene.cells(self.removes)
        group = self.dead_end.group if isinstance(self.dead_end, Demand) else None
        left = self.dead_end.candidates & scene.position.open
        stuck = words.group(group) if group else scene.cells(left or self.dead_end.candidates)
        if scene.position.rules.leaves_blanks:
            return sentence(f"try filling {cell}, and follow what that forces in {stuck}")
        return sentence(
            f"try each {words.category} that fits {cell}, and follow what it forces: "
            f"one of them leaves {stuck} impossible to fill"
        )

    def explain(self, scene: Scene) -> Iterable[Line]:
        yield Line(f"Suppose {scene.holds(self.removes)}.", supposes=self.removes)
        trial = scene.position.without(0)
        causes = {self.removes: trial.open}
        trial.place(lowest(self.removes))
        causes[self.removes] ^= trial.open
        inner = replace(scene, position=trial)
        for cause, filled, settled, _ in self.moves:
            was = trial.open
            if isinstance(cause, Elimination):
                # What it removes holds only under the supposition, so is not struck out.
                lines = cause.in_brief(replace(inner, needed=settled))
                yield from (Line(line.text) for line in lines)
                trial.remove(settled)
                continue
            text = f"Then {scene.holds(filled)} ({self.reason(inner, cause, filled)})."
            sources = [one for one, fell in causes.items() if fell & cause.candidates]
            drawn = tuple(scene.link(one, filled, strong=False) for one in sources[-1:])
            yield Line(text, filled, links=drawn)
            trial.place(lowest(filled))
            causes[filled] = was ^ trial.open
        left = self.dead_end.candidates & scene.position.open
        (verdict,) = scene.ruled_out()
        yield Line(f"{self._stuck(inner)} {verdict.text}", left, removes=self.removes)

    def _stuck(self, scene: Scene) -> str:
        if isinstance(self.dead_end, Breach):
            return self._breached(scene, self.dead_end)
        words, (candidates, copies, group) = scene.words, self.dead_end
        is_told = any(not candidates & ~move.settled for move in self.moves)
        if group is None and candidates.bit_count() == 2 and not is_told:
            both = (1 << one for one in members(candidates))
            first, second = (
                f"{scene.value(one)} ({self.reason(scene, self.dead_end, one)})" for one in both
            )
            return f"But then {scene.cells(candidates)} must be both {first} and {second}."
        if group is None:
            return f"But then no {words.category} fits {scene.cells(candidates)}."
        wanted = words.some(scene.symbol(candidates), copies)
        return f"But then {words.group(group)} has no room for {wanted}."

    def _breached(self, scene: Scene, breach: Breach) -> str:
        graph = scene.position.graph
        filled = (self.removes, *(move.filled for move in self.moves))
        last = next(one for one in reversed(filled) if one & breach.candidates)
        held = dict(graph.spelt(scene.position.true))
        board = [held.get(cell, 0) for cell in range(graph.cell_count)]
        why = breach.rule.why(board, graph.cell(lowest(last)), scene.words)
        return f"But {scene.cells(last)} cannot be {scene.value(last)}: {why}."
