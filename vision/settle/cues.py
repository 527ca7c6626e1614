"""Ways to divide a board's symbols by style. The rules later say which division holds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gridglance.solver import Board
from gridglance.vision.image.colour import lab
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import Styles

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
SAME_WEIGHT = 0.15
MOST_LIT_SYMBOLS = 2
# The share of all variation that lies between two camps; one bell-shaped style gives 0.64.
TWO_CAMPS = 0.7
FEWEST_IN_CAMP = 4
SMALLEST_STYLE = 0.18  # of the cells: fewer symbols cannot be a puzzle's givens


@dataclass(frozen=True)
class Division:
    cue: Literal["ink", "weight", "shade", "blend"]
    givens: frozenset[int]
    undecided: frozenset[int]
    """Highlighted cells, whose own style is hidden."""
    entries: frozenset[int]
    clarity: float
    odd: frozenset[int] = frozenset()
    """Entries in an ink that only their own symbol has, which may be a highlight's after all."""
    custom: float = 0
    """From -1 to 1: how usual it is for the givens to be this side of the division."""


def divisions(board: Board, styles: Styles) -> Iterator[Division]:
    values = np.array(board.cells)
    filled = np.flatnonzero(values * styles.weights)
    least = max(round(SMALLEST_STYLE * len(values)), 3)
    if len(filled) <= least:
        return
    inks, papers = lab(styles.inks), lab(styles.papers)
    tones, weights = inks * LIGHTNESS_WEIGHT, np.log(styles.weights + 1e-3)[:, None]
    lit = _lit_alone(values, papers)

    for usual, others, clarity in _around_modes(tones, filled, least, INK_NOISE):
        lighter = inks[:, 0] > papers[:, 0]
        reversed_ink = _set(others[lighter[others] != (lighter[usual].mean() > 0.5)])
        odd = _peculiar(values, others, inks, SAME_INK)
        hidden = (reversed_ink & lit) | _whole_symbols(values, odd)
        yield Division("ink", _set(usual), hidden, _set(others) - hidden, clarity, odd - hidden)
    for usual, others, clarity in _around_modes(weights, filled, least, WEIGHT_NOISE):
        hidden = _whole_symbols(values, _peculiar(values, others, weights, SAME_WEIGHT))
        hidden |= _set(others) if _set(others) <= lit else frozenset()
        yield Division("weight", _set(usual), hidden, _set(others) - hidden, clarity)
    for usual, others, clarity, custom in _shade_splits(board, papers, least):
        if givens := _set(usual) - lit:
            yield Division("shade", givens, lit, _set(others) - lit, clarity, custom=custom)
    # Only the rules can vouch for so vague a division, and a small board solves too easily.
    if board.rules.size > 6:
        blend = np.column_stack([tones / INK_NOISE, weights / WEIGHT_NOISE / 2])
        for usual, others in _two_camps(blend, filled, least):
            yield Division("blend", _set(usual), frozenset(), _set(others), 0)


def _set(cells: Cells) -> frozenset[int]:
    return frozenset(cells.tolist())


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
    candidates, clarity = cells, None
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
            if clarity:
                # The second style is too ragged to show the gap from its own side.
                yield candidates, np.setdiff1d(cells, candidates), clarity
            return
        candidates, clarity = cells[distances > gap[0]], gap[1]
        yield cells[distances <= gap[0]], candidates, clarity


def _two_camps(features: Floats, cells: Cells, least: int) -> Iterator[tuple[Cells, Cells]]:
    """Where blur has closed the gap: the best cut across the direction of most variation."""
    centred = features[cells] - features[cells].mean(axis=0)
    along = centred @ np.linalg.svd(centred, full_matrices=False)[2][0]
    order, counts = np.argsort(along), np.arange(1, len(cells))
    between = np.cumsum(along[order])[:-1] ** 2 / counts / counts[::-1]
    cut = int(between.argmax()) + 1
    if between.max() > TWO_CAMPS * max(along.var(), 1):
        for usual, others in permutations(np.split(cells[order], [cut])):
            if len(usual) >= least and len(others) >= FEWEST_IN_CAMP:
                yield usual, others


def _shade_splits(
    board: Board, papers: Floats, least: int
) -> Iterator[tuple[Cells, Cells, float, float]]:
    """Highlights fall on empty cells too; a shade that no empty cell has belongs to symbols."""
    values = np.array(board.cells)
    filled, empty = np.flatnonzero(values), np.flatnonzero(values == 0)
    apart = _distances(papers[filled], papers[empty]).min(axis=1, initial=np.inf)
    if len(empty) < board.rules.size // 2 or apart.min() > SAME_SHADE:
        # The empty cells tell nothing, being too few or unlike any filled one.
        for inside, outside, clarity in _around_modes(papers, filled, least, SHADE_NOISE):
            if not _is_pattern(board, inside) and not _is_pattern(board, outside):
                yield inside, outside, clarity, 0
        return
    # The empty cells' distances to one another show how much the tiles vary anyway.
    usual = np.sort(_distances(papers[empty], papers[empty]), axis=1)[:, 1]
    usual = usual[usual <= np.quantile(usual, 0.8)]
    if gap := _first_gap(np.r_[apart, usual], len(usual), SHADE_NOISE):
        shaded, plain = filled[apart > gap[0]], filled[apart <= gap[0]]
        if len(shaded) >= least and not _is_pattern(board, shaded):
            yield shaded, plain, gap[1], 1
        if len(plain) >= least and len(set(values[shaded])) > 2 and not _is_pattern(board, shaded):
            yield plain, shaded, gap[1], -1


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


def _peculiar(values: Cells, cells: Cells, features: Floats, alike: float) -> frozenset[int]:
    """Those of `cells` whose style, among them, no other symbol has."""
    near = _distances(features[cells], features[cells]) < alike
    return _set(cells[~(near & (values[cells, None] != values[cells])).any(axis=1)])


def _whole_symbols(values: Cells, cells: frozenset[int]) -> frozenset[int]:
    """Those of `cells` that are every copy of a symbol, as when an app lights a digit's twins."""
    twins = {cell: _set(np.flatnonzero(values == values[cell])) for cell in cells}
    return frozenset(cell for cell in cells if len(twins[cell]) > 1 and twins[cell] <= cells)


def _lit_alone(values: Cells, papers: Floats) -> frozenset[int]:
    """Filled cells whose shade only one symbol has: the selection, its twins, or an alarm."""
    cells = np.arange(len(values))
    lit = frozenset(cell for cell in _peculiar(values, cells, papers, SAME_SHADE) if values[cell])
    if len(set(values[sorted(lit)])) > MOST_LIT_SYMBOLS:
        # The tiles vary, or each picture casts its own shadow, so only a strong shade counts.
        return lit & _peculiar(values, cells, papers, 3 * SAME_SHADE)
    return lit
