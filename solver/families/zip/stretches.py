"""Finds the next stretch of the path that can be proved, by the plainest means that will do."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice, product
from math import inf
from typing import NamedTuple

from gridglance.solver.families.zip.course import Course, Edge, Path, edge
from gridglance.solver.families.zip.reasoning import Fact, Knowledge, grounds


class Trial(NamedTuple):
    """How far a supposition is followed."""

    rounds: float
    depth: int = 1


GLANCE, SHORT_TRIAL, LONG_TRIAL, NESTED_TRIAL = Trial(1), Trial(3), Trial(inf), Trial(inf, 2)
TRIALS = (GLANCE, SHORT_TRIAL, LONG_TRIAL, NESTED_TRIAL)
LONG_PROOF = 6
"""Facts to tell. For a proof longer than this, a trial may be a short cut."""


def spread(known: Knowledge, path: Path, trials: Sequence[Trial], changed: Iterable[int]) -> None:
    """Proves what it can, with trials only near the `changed` cells and then near what it proves.

    `path` only saves time: no trial could refute what it does.
    """
    cells, exits = set(changed), known.course.exits
    while cells:
        seen = len(known.facts)
        while known.look_again():
            pass
        cells.update(cell for own in list(known.facts)[seen:] for cell in own)
        near = cells.union(*map(exits.__getitem__, cells))
        seen = len(known.facts)
        _learn_by_trial(known, path, trials, [[own for own in known.unknown if near & {*own}]])
        cells = {cell for own in list(known.facts)[seen:] for cell in own}


def next_stretch(
    course: Course, path: Path, drawn: int, deadline: float
) -> tuple[Path, list[Fact]] | None:
    """The cells that follow the first `drawn` of `path`, and the facts that prove them.

    It runs on, up to the next number, for as long as each cell leaves just one way on.
    """
    head, size = path[drawn - 1], course.size
    first = edge(head, path[drawn])
    turns = [edge(head, cell) for cell in course.exits[head] if cell != path[drawn]]

    def distance(own: Edge) -> int:
        return abs(own[0] // size - head // size) + abs(own[0] % size - head % size)

    def proved(eagerly: Sequence[Trial], tried: list[Edge]) -> Knowledge | None:
        """Trials wait until the plain rules run out, but for those made `eagerly` on `tried`."""
        known = Knowledge(course, path[:drawn], deadline)
        places = [turns, sorted(course.edges, key=distance)]
        while first not in known.facts:
            has_news = known.look_again()
            if first not in known.facts and not (
                _learn_by_trial(known, path, eagerly, [tried])
                or has_news
                or _learn_by_trial(known, path, TRIALS, places)
            ):
                return None
        return known

    def length(known: Knowledge) -> int:
        return _length(grounds([known.facts[first]]))

    if not (known := proved((), [])):
        return None
    for eagerly, tried in ((GLANCE, SHORT_TRIAL), turns), ((GLANCE,), course.edges):
        if length(known) > LONG_PROOF:
            known = min(known, proved(eagerly, tried) or known, key=length)
    proof, end = grounds([known.facts[first]]), drawn + 1
    shown = {fact.edge for fact in proof if fact.is_joined}
    barred = {fact.edge for fact in proof if not fact.is_joined}
    while (cell := path[end - 1]) not in known.numbers:
        ways = {edge(cell, other) for other in course.exits[cell] if other not in path[:end]}
        if len(ways - barred) > 1 and not ways & shown:
            break
        end += 1
    return path[drawn:end], proof


def consequences(trial: Fact) -> list[Fact]:
    """What a trial's supposition forces on the way to its dead end."""
    if not (trial.dead_end and trial.supposed):
        return []
    facts = grounds(trial.dead_end.premises, trial.supposed)
    return [fact for fact in facts if fact.time > trial.supposed.time]


def _length(proof: Sequence[Fact]) -> int:
    told = [fact for fact in proof if fact.rule not in ("drawn", "full")]
    return sum(1 + (fact.rule == "trial") + _length(consequences(fact)) for fact in told)


def _learn_by_trial(
    known: Knowledge, path: Path, trials: Sequence[Trial], places: Sequence[Sequence[Edge]]
) -> bool:
    """All that the plainest kind of trial proves, in the first of `places` where it proves any."""
    for trial, edges in product(trials, places):
        tried = (own for own in edges if own not in known.facts)
        proved = filter(None, (known.refuted(own, path, *trial) for own in tried))
        # Nested trials are slow, and one often sets the plainer ones going again.
        if found := list(islice(proved, 1 if trial.depth > 1 else None)):
            for fact in found:
                known.learn(fact)
            return True
    return False
