"""Searches over moves, a whole layer of boards at a time."""

from __future__ import annotations

from functools import cache
from math import isqrt
from random import Random
from time import monotonic
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridglance.solver.families.slide.distances import (
    Numbers,
    entry,
    loose_table,
    steps_within,
)
from gridglance.solver.families.slide.tiles import Tiles, gap_home

PATTERNS = {
    3: "AAA BBA BB.",
    4: "AAAB AABB CCBB CCC.",
    5: "AABBC AABBC DDECC DDEEE FFFF.",
    6: "AABBCC AABBCC DDEEFF DDEEFF GGHHII GGHHI.",
}
"""Size -> the tiles that share a table, by their homes, when the gap ends last."""
PROOF_BOARDS = 100_000
"""Boards that one round of a proof may visit, at sizes above ALWAYS_PROVED."""
ALWAYS_PROVED = 3
SPARE_FOR_TWINS = 1.25
"""How many more boards than a beam keeps are compared, since some are reached twice."""


class Proof(NamedTuple):
    moves: tuple[int, ...] | None
    """A shortest answer, if one was found."""
    at_least: int
    """No answer is shorter."""


class _Layer(NamedTuple):
    """Boards that are equally many moves from the start. Every array has a row for each."""

    tiles: NDArray[np.uint8]
    gap: Numbers
    last_gap: Numbers
    entries: NDArray[np.int32]
    """Its entry in each table, for the board as it is and then mirrored in a diagonal."""
    estimates: NDArray[np.int16]
    """The sum of those entries' distances, in each of the two views. Neither is ever too high."""
    keys: NDArray[np.uint64]
    """Equal boards have equal keys."""


class _Moves(NamedTuple):
    """Every move from a layer, but for those that undo the last."""

    parent: Numbers
    cell: Numbers
    tile: NDArray[np.uint8]
    entries: list[NDArray[np.int32]]
    """In each view, the new entry in the moved tile's table."""
    estimates: list[NDArray[np.int16]]


class _Estimator:
    """The pattern tables of one size and one home for the gap, end to end."""

    def __init__(self, size: int, gap: int) -> None:
        count = self.count = size * size
        letters = list(PATTERNS[size].replace(" ", "")[:: 1 if gap else -1])
        letters[letters.index(".")], letters[gap] = letters[gap], "."
        self.patterns = [
            [home for home, own in enumerate(letters) if own == letter]
            for letter in sorted(set(letters) - {"."})
        ]
        tables = [loose_table(homes, size) for homes in self.patterns]
        self.starts = np.cumsum([0, *map(len, tables)])
        self.distances = np.concatenate(tables).view(np.int8)
        self.steps = steps_within(range(count), size).T.copy()
        cells = np.arange(count, dtype=np.int32)
        # The mirror must leave the gap's home where it is, and every goal has it on a diagonal.
        mirrored = cells.reshape(size, size).T.ravel()
        self.views = np.stack([cells, mirrored if mirrored[gap] == gap else mirrored[::-1]])
        # For each view and tile: the column of `entries` that it is in, and its digit's worth.
        self.columns = np.zeros((2, count + 1), np.intp)
        self.worths = np.zeros((2, count + 1), np.int32)
        for view, seen in enumerate(self.views):
            for number, homes in enumerate(self.patterns):
                self.columns[view, seen[homes] + 1] = view * len(self.patterns) + number
                self.worths[view, seen[homes] + 1] = count ** np.arange(len(homes))
        # The phone's engine leaves out NumPy's own generator.
        self.codes = np.frombuffer(Random(0).randbytes(16 * (count + 1)), np.uint64).reshape(2, -1)

    def first_layer(self, tiles: Tiles) -> _Layer:
        entries = np.array(
            [
                start + entry([int(seen[tiles.index(seen[n] + 1)]) for n in homes], self.count)
                for seen in self.views
                for start, homes in zip(self.starts, self.patterns, strict=False)
            ],
            np.int32,
        )
        estimates = self.distances[entries].reshape(2, -1).sum(axis=1, dtype=np.int16)
        gap, key = np.array([tiles.index(0)]), np.zeros(1, np.uint64)
        return _Layer(np.array([tiles], np.uint8), gap, gap, entries[None], estimates[None], key)

    def moves(self, layer: _Layer) -> _Moves:
        targets = self.steps.take(layer.gap, axis=0)
        open_ways = (targets != layer.gap[:, None]) & (targets != layer.last_gap[:, None])
        ways = np.flatnonzero(open_ways)
        parent, cell = ways >> 2, targets.take(ways)
        gap = layer.gap.take(parent)
        tile = layer.tiles.take(parent * self.count + cell)
        tile_number, first_entry = tile.astype(np.intp), parent * layer.entries.shape[1]
        entries, estimates = [], []
        for view, seen in enumerate(self.views):
            old = layer.entries.take(first_entry + self.columns[view].take(tile_number))
            new = old + self.worths[view].take(tile_number) * (seen.take(gap) - seen.take(cell))
            change = self.distances.take(new) - self.distances.take(old)
            entries.append(new)
            estimates.append(layer.estimates[:, view].take(parent) + change)
        return _Moves(parent, cell, tile, entries, estimates)

    def keys(self, layer: _Layer, moves: _Moves, chosen: Numbers) -> NDArray[np.uint64]:
        """A key is the sum of each tile's code times its cell's, less the same for the start."""
        tile_codes, cell_codes = self.codes
        parent = moves.parent.take(chosen)
        way = cell_codes.take(layer.gap.take(parent)) - cell_codes.take(moves.cell.take(chosen))
        change: NDArray[np.uint64] = tile_codes.take(moves.tile.take(chosen)) * way
        return layer.keys.take(parent) + change

    def after(self, layer: _Layer, moves: _Moves, chosen: Numbers) -> _Layer:
        parent, cell, tile = moves.parent[chosen], moves.cell[chosen], moves.tile[chosen]
        rows, gap = np.arange(len(chosen)), layer.gap[parent]
        tiles, entries = layer.tiles.take(parent, axis=0), layer.entries.take(parent, axis=0)
        tiles[rows, gap], tiles[rows, cell] = tile, 0
        for view, new in enumerate(moves.entries):
            entries[rows, self.columns[view].take(tile)] = new[chosen]
        estimates = np.stack([own[chosen] for own in moves.estimates], axis=1)
        return _Layer(tiles, cell, gap, entries, estimates, self.keys(layer, moves, chosen))


_estimator = cache(_Estimator)
_Trail = list[tuple[NDArray[np.int32], NDArray[np.uint8]]]
"""For each layer: each board's parent in the layer before, and the tile that was moved."""


def shortest_route(tiles: Tiles, deadline: float) -> Proof:
    """Iterative deepening, for as long as a round stays within PROOF_BOARDS.

    If it succeeds, it also does after the first of its moves: each round then visits only boards
    that match, one to one, some of those that it visited before.
    """
    estimator = _estimator(isqrt(len(tiles)), gap_home(tiles))
    start = estimator.first_layer(tiles)
    bound = int(start.estimates.max())
    while bound:
        layer, visited = start, 0
        trail: _Trail = []
        while len(layer.gap):
            moves = estimator.moves(layer)
            chosen = np.flatnonzero(np.maximum(*moves.estimates) < bound - len(trail))
            visited += len(chosen)
            if visited > PROOF_BOARDS and len(tiles) > ALWAYS_PROVED**2:
                return Proof(None, bound)
            layer = estimator.after(layer, moves, chosen)
            if route := _arrival(layer, moves, chosen, trail, deadline):
                return Proof(route, bound)
        # The lengths of all answers are even, or all are odd.
        bound += 2
    return Proof((), 0)


def beam_route(
    tiles: Tiles, width: int, most_moves: int, deadline: float
) -> tuple[int, ...] | None:
    """A short answer: after each move, only the `width` boards that seem nearest the goal go on."""
    estimator = _estimator(isqrt(len(tiles)), gap_home(tiles))
    layer = estimator.first_layer(tiles)
    trail: _Trail = []
    while len(layer.gap):
        moves = estimator.moves(layer)
        in_time = np.flatnonzero(np.maximum(*moves.estimates) < most_moves - len(trail))
        # The two views' sum ranks boards better than the higher of them.
        scores = np.add(*moves.estimates).take(in_time)
        order = in_time[np.argsort(scores, kind="stable")[: round(width * SPARE_FOR_TWINS)]]
        _, firsts = np.unique(estimator.keys(layer, moves, order), return_index=True)
        chosen = order[np.sort(firsts)[:width]]
        layer = estimator.after(layer, moves, chosen)
        if route := _arrival(layer, moves, chosen, trail, deadline):
            return route
    return None


def _arrival(
    layer: _Layer, moves: _Moves, chosen: Numbers, trail: _Trail, deadline: float
) -> tuple[int, ...] | None:
    """Adds the layer to the trail, and gives the moves to the goal if that is in it."""
    if monotonic() >= deadline:
        raise TimeoutError
    trail.append((moves.parent[chosen].astype(np.int32), moves.tile[chosen]))
    finished = np.flatnonzero(layer.estimates[:, 0] == 0)
    if not finished.size:
        return None
    board, route = finished[0], []
    for parents, moved in reversed(trail):
        route.append(int(moved[board]))
        board = parents[board]
    return tuple(reversed(route))
