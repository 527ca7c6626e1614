"""Dividing a board into cages. Whatever shows them, each has exactly one label."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from gridglance.vision.image.colour import magnitudes
from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.edge_readings import OFFSETS, edge_views
from gridglance.vision.measure.edges import neighbours
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.partitions import (
    SUREST,
    Edge,
    Group,
    cells_of,
    cost_of,
    denied,
    grown,
    owners,
    second_thoughts,
)
from gridglance.vision.measure.tints import tints
from gridglance.vision.measure.walls import walls_of
from gridglance.vision.nets.runner import sigmoid

REACHES = 0.06, 0.13  # cells from an edge: its own line, and outlines that run inside the cages
NOISE = 3.0  # RGB distance
MISPLACED = 2.0  # cost of a label in another cell than its cage's first
CLOSE_CALL = 4.0  # cost by which another division must trail, or its cells are in doubt
MOST_UNSURE, MOST_RIVALS = 8, 4

Division = tuple[float, tuple[Group, ...]]


def divide(cells: Measurements, labelled: Sequence[float]) -> tuple[list[Division], frozenset[int]]:
    """Likeliest first, and the cells in doubt. `labelled` is each cell's log odds of a label."""
    pairs, count = neighbours(cells.grid.size).tolist(), len(labelled)
    _, odds = min((_fitted(cue, pairs, labelled) for cue in _cues(cells)), key=lambda fit: fit[0])
    edges = sorted(Edge(wall, *pair) for wall, pair in zip(odds.tolist(), pairs, strict=True))

    def has_label(group: Group) -> bool:
        return max(labelled[cell] for cell in group) > 0

    def as_seen(edge: Edge, first: Group, second: Group) -> bool:
        return edge.wall <= 0

    def by_labels(edge: Edge, first: Group, second: Group) -> bool:
        return not (has_label(first) and has_label(second))

    def cost(groups: Sequence[Group]) -> float:
        bearers = [(group[0], max(group, key=labelled.__getitem__)) for group in groups]
        of_labels = sum(min(-labelled[first], MISPLACED - labelled[own]) for first, own in bearers)
        return cost_of(denied(edges, owners(groups, count))) + of_labels

    # A selection's frame hides which of its sides is open.
    bare = {c for group in grown(edges, count, as_seen) if not has_label(group) for c in group}
    framed = [edge for edge in edges if edge.wall > 0 and bare & {edge.first, edge.second}]
    trials = [*second_thoughts(edges, MOST_UNSURE, 1)]
    trials += [[edge._replace(wall=-SUREST), *edges] for edge in framed[:MOST_UNSURE]]
    found = {tuple(grown(each, count, rule)) for each in trials for rule in (as_seen, by_labels)}
    ranked = sorted((cost(groups), groups) for groups in found)
    least, best = ranked[0]
    close = [(own - least, groups) for own, groups in ranked if own < least + CLOSE_CALL]
    moved = {cell for _, groups in close for group in {*groups} - {*best} for cell in group}
    return close[: MOST_RIVALS + 1], cells_of(denied(edges, owners(best, count))) | moved


def _cues(cells: Measurements) -> Iterator[Floats]:
    """Ways to tell how strongly each of `neighbours` is parted, as logarithms."""
    grounds = cells.measure(tints)[neighbours(cells.grid.size)].astype(np.float32)
    is_near = np.abs(OFFSETS) < max(REACHES)
    views = cells.measure(edge_views)[:, np.abs(OFFSETS) < 0.36][:, ::2, is_near]
    ink = np.minimum(*(magnitudes(views - grounds[:, side, None, None]) for side in (0, 1)))
    # A label touches a line in places, but a line runs all the way.
    profiles = np.quantile(ink, 0.25, axis=1)
    weights = [profiles[:, np.abs(OFFSETS[is_near]) < reach].mean(axis=1) for reach in REACHES]
    for cue in (*weights, profiles.max(axis=1) / 4, magnitudes(grounds[:, 0] - grounds[:, 1])):
        yield np.log(cue + NOISE)
    for right, below in (walls_of(cells).cage_lines, walls_of(cells).borders):
        yield sigmoid(np.concatenate([right[:, :-1].ravel(), below[:-1].T.ravel()]) / 2)


def _fitted(cue: Floats, pairs: list[list[int]], labelled: Sequence[float]) -> tuple[float, Floats]:
    """The threshold whose cages have one label each: its cost, and each edge's log odds by it."""
    order = np.argsort(cue)
    values, owner, best = cue[order], np.arange(len(labelled)), list(labelled)
    costs, cost = [], 0.0
    for edge in order[:-1]:
        first, second = owner[pairs[edge]]
        if first != second:
            cost += min(best[first], best[second])
            best[first], owner[owner == second] = max(best[first], best[second]), first
        costs.append(cost)
    # Of those that fit alike, the one in the widest gap. Equal edges cannot be told apart.
    gaps = np.diff(values)
    scores = np.where(gaps > 0, costs - MISPLACED * np.tanh(gaps), np.inf)
    cut = int(scores.argmin()) + 1
    apart = np.median(values[cut:]) - np.median(values[:cut]) + 1e-6
    odds = 2 * SUREST * (cue - values[cut - 1 : cut + 1].mean()) / apart
    # Clear of the threshold, an edge is as sure as its gap is wide.
    odds += np.sign(odds) * SUREST * gaps[cut - 1] / apart
    return float(scores[cut - 1]), odds.clip(-SUREST, SUREST)
