"""Ways to divide a board's symbols by style. The rules later say which division holds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridglance.solver import Board
from gridglance.vision.grid import Floats
from gridglance.vision.styles import Styles, lab

Cells = NDArray[np.intp]

# The noise of one style on a clean screenshot: CIELAB units, and the logarithm of a weight.
INK_NOISE = 2.2
SHADE_NOISE = 0.7
WEIGHT_NOISE = 0.035
# A thin stroke never reaches its ink's full lightness, so hue says more than lightness.
LIGHTNESS_WEIGHT = np.array([0.6, 1, 1], np.float32)
# The gap between two styles over the scatter within one, below which they are one style.
CLEAR_GAP = 1.5
SAME_INK = 9  # CIELAB units
SAME_SHADE = 4
SMALLEST_STYLE = 0.18  # of the cells: fewer symbols cannot be a puzzle's givens


@dataclass(frozen=True)
class Division:
    cue: str
    givens: frozenset[int]
    undecided: frozenset[int]
    """Highlighted cells, whose own style is hidden."""
    entries: frozenset[int]
    clarity: float


def divisions(board: Board, styles: Styles) -> Iterator[Division]:
    values = np.array(board.cells)
    filled = np.flatnonzero(values)
    least = max(round(SMALLEST_STYLE * len(values)), 3)
    if len(filled) <= least:
        return
    inks, papers = lab(styles.inks), lab(styles.papers)
    for inside, outside, clarity in _around_modes(
        inks * LIGHTNESS_WEIGHT, filled, least, INK_NOISE
    ):
        hidden = _recoloured(values, inks, papers, inside, outside)
        yield _division("ink", inside, hidden, outside, clarity)
    weights = np.log(styles.weights + 1e-3)[:, None]
    for inside, outside, clarity in _around_modes(weights, filled, least, WEIGHT_NOISE):
        yield _division(
            "weight", inside, _all_of_one_symbol(values, outside, weights, 0.15), outside, clarity
        )
    for inside, outside, clarity in _shade_splits(board, papers, least):
        hidden = _lit_alone(values, papers)
        yield _division("shade", np.setdiff1d(inside, hidden), hidden, outside, clarity)


def _division(cue: str, givens: Cells, hidden: Cells, others: Cells, clarity: float) -> Division:
    undecided = frozenset(hidden.tolist())
    return Division(
        cue, frozenset(givens.tolist()), undecided, frozenset(others.tolist()) - undecided, clarity
    )


def _distances(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.linalg.norm(first[:, None] - second, axis=-1))


def _first_gap(distances: Floats, least: int, noise: float) -> tuple[float, float] | None:
    """The nearest clear gap with at least `least` distances below it: its place and clarity."""
    ordered = np.sort(distances)
    scatter = np.sqrt(np.cumsum(ordered**2) / np.arange(1, len(ordered) + 1)) + noise
    clarities = np.diff(ordered) / scatter[:-1]
    # A few strays may lie in the gap, so the gap past the next symbol counts too, for less.
    bridged = np.r_[ordered[2:] - ordered[:-2], 0] / scatter[:-1] * 0.6
    bridged[np.diff(ordered) < np.r_[np.diff(ordered)[1:], 0] / 2] = 0
    clarities = np.maximum(clarities, bridged)
    clear = [k for k in np.flatnonzero(clarities > CLEAR_GAP) if k + 1 >= least]
    return (float(ordered[clear[0]]), float(clarities[clear[0]])) if clear else None


def _around_modes(
    features: Floats, cells: Cells, least: int, noise: float
) -> Iterator[tuple[Cells, Cells, float]]:
    """For each of the two commonest styles: its cells, the others, and how clearly they part."""
    candidates = cells
    for _ in range(2):
        if len(candidates) < least:
            return
        apart = _distances(features[candidates], features[candidates])
        nearest = np.argsort(apart, axis=1)[:, :least]
        densest = np.take_along_axis(apart, nearest, axis=1).sum(axis=1).argmin()
        mode = np.median(features[candidates[nearest[densest]]], axis=0)
        distances = np.linalg.norm(features[cells] - mode, axis=1)
        gap = _first_gap(distances, least, noise)
        if gap is None:
            return
        candidates = cells[distances > gap[0]]
        yield cells[distances <= gap[0]], candidates, gap[1]


def _shade_splits(board: Board, papers: Floats, least: int) -> Iterator[tuple[Cells, Cells, float]]:
    """Highlights fall on empty cells too; a shade that no empty cell has belongs to symbols."""
    values = np.array(board.cells)
    filled, empty = np.flatnonzero(values), np.flatnonzero(values == 0)
    if len(empty) < board.rules.size // 2:
        for inside, outside, clarity in _around_modes(papers, filled, least, SHADE_NOISE):
            if not _is_pattern(board, inside):
                yield inside, outside, clarity
        return
    apart = _distances(papers[filled], papers[empty]).min(axis=1)
    # The empty cells' distances to one another show how much the tiles vary anyway.
    usual = np.sort(_distances(papers[empty], papers[empty]), axis=1)[:, 1]
    usual = usual[usual <= np.quantile(usual, 0.8)]
    if gap := _first_gap(np.r_[apart, usual], len(usual), SHADE_NOISE):
        shaded, plain = filled[apart > gap[0]], filled[apart <= gap[0]]
        if len(shaded) >= least and not _is_pattern(board, shaded):
            yield shaded, plain, gap[1]
        if len(plain) >= least and len(set(values[shaded])) > 2 and not _is_pattern(board, shaded):
            yield plain, shaded, gap[1]


def _is_pattern(board: Board, cells: Cells) -> bool:
    """Whether a shade follows the board's layout: a chequer, whole boxes, or one cell's cross."""
    size = board.rules.size
    high, wide = board.rules.box or (1, 1)
    rows, columns = np.divmod(np.arange(size * size), size)
    boxes = rows // high * size + columns // wide
    chosen, filled = np.isin(np.arange(size * size), cells), np.array(board.cells) > 0
    for zones in ((rows + columns) % 2, boxes if board.rules.box else rows):
        if not np.intersect1d(zones[chosen], zones[filled & ~chosen]).size:
            return True
    peers = (rows[:, None] == rows) | (columns[:, None] == columns) | (boxes[:, None] == boxes)
    return size > 4 and bool(peers[:, cells].all(axis=1).any())


def _all_of_one_symbol(values: Cells, cells: Cells, features: Floats, alike: float) -> Cells:
    """Those of `cells` that are every copy of a symbol, in a style that no other symbol has."""
    found = []
    for value in set(values[cells].tolist()):
        copies = np.flatnonzero(values == value)
        others = cells[values[cells] != value]
        shared = (_distances(features[copies], features[others]) < alike).any(axis=1)
        if len(copies) > 1 and np.isin(copies, cells).all() and not shared.any():
            found += copies.tolist()
    return np.array(found, np.intp)


def _lit_alone(values: Cells, papers: Floats) -> Cells:
    """Filled cells whose shade only one symbol has: the selection, its twins, or an alarm."""
    alike = _distances(papers, papers) < SAME_SHADE
    return np.flatnonzero((values > 0) & ~(alike & (values[:, None] != values)).any(axis=1))


def _recoloured(values: Cells, inks: Floats, papers: Floats, usual: Cells, unusual: Cells) -> Cells:
    """Symbols in a highlight's ink: all twins of the selected one, or reversed on its fill."""
    lighter = inks[:, 0] > papers[:, 0]
    reversed_ink = unusual[lighter[unusual] != (lighter[usual].mean() > 0.5)]
    on_fill = np.intersect1d(reversed_ink, _lit_alone(values, papers))
    return np.union1d(on_fill, _all_of_one_symbol(values, unusual, inks, SAME_INK))
