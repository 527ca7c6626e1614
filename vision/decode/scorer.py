"""The fitted scorer that says, from style alone, which symbols may be the player's.

No colour has a fixed meaning, so it looks at similarities: which cells share an ink, a shade, a
weight or a height, and whether they also share a symbol or a line, as highlights do. Style often
allows more than one division, such as either of two inks for the givens, so it gives several.
Training imports `describe` and `forward`, so that the two cannot drift apart.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridglance.solver import Board, find_clashes
from gridglance.vision.image.colour import LAB_SLOPES, lab
from gridglance.vision.image.grid import Floats
from gridglance.vision.nets.runner import plain_weights, softmax
from gridglance.vision.reading import Styles

LAYERS = 4
DIVISIONS = 4
# How near two cells are to count as alike, strictly and loosely: CIELAB units, or a logarithm.
INK_REACHES = 5, 14
SHADE_REACHES = 2.5, 8
PATTERN_REACHES = 2.5, 7
WEIGHT_REACH = 0.06
HEIGHT_REACH = 0.05
# A thin stroke never reaches its ink's full lightness, so hue says more than lightness.
INK_AXES = np.array([0.6, 1, 1], np.float32)
FAINTEST_SAMPLE = 0.01  # the weight of one under a symbol, so that no mean is of nothing


def likely_divisions(board: Board, styles: Styles) -> tuple[Floats, Floats]:
    """Each division's probability, and (divisions, cells) log-odds of being an entry."""
    output = forward(plain_weights("entries"), *describe(board, styles))
    seen = np.array(board.cells) * styles.weights > 0
    return softmax(output[seen, DIVISIONS:].mean(axis=0)), output[:, :DIVISIONS].T


def describe(board: Board, styles: Styles) -> tuple[Floats, Floats]:
    """(cells, facts), and (relations, cells, cells): how far two cells are related, up to 1."""
    values = np.array(board.cells)
    filled, count = values > 0, len(values)
    seen = filled & (styles.weights > 0)
    inks, papers = lab(styles.inks), lab(styles.papers)
    heights = np.ones(count) if styles.heights is None else styles.heights
    spoilt = np.zeros(count) if styles.spoilt is None else styles.spoilt
    sizes = np.log(np.column_stack([styles.weights, heights]) + 1e-3).astype(np.float32)
    own = np.column_stack([inks, sizes * 100])
    offsets = (own - np.median(own[seen], axis=0)) * seen[:, None]
    plain = np.median(papers[~filled if (~filled).any() else filled], axis=0)

    ink_gaps, shade_gaps = _gaps(inks * INK_AXES), _gaps(papers)
    tiles, bare = tiles_of(styles)
    tile_gaps, pattern_gaps = _tile_gaps(tiles, bare)
    alike = np.array(
        [
            *(_near(ink_gaps, reach) * seen for reach in INK_REACHES),
            _near(_gaps(sizes[:, :1]), WEIGHT_REACH) * seen,
            _near(_gaps(sizes[:, 1:]), HEIGHT_REACH) * seen,
            *(_near(shade_gaps, reach) * filled for reach in SHADE_REACHES),
            *(_near(shade_gaps, reach) * ~filled for reach in SHADE_REACHES),
            *(_near(tile_gaps, SHADE_REACHES[0]) * side for side in (filled, ~filled)),
            *(_near(pattern_gaps, reach) * filled for reach in PATTERN_REACHES),
            _near(pattern_gaps, PATTERN_REACHES[0]) * ~filled,
        ],
        np.float32,
    )
    alike[:4] *= seen[:, None]
    related = _layout(board, values)
    shared = alike.transpose(1, 0, 2) @ related.transpose(1, 2, 0)
    alike_counts, related_counts = alike.sum(axis=2).T, related.sum(axis=2).T
    clashing = np.isin(np.arange(count), list(find_clashes(board)))
    whole = [filled.mean(), 9 / board.rules.size, styles.heights is None, _needs_no_givens(board)]
    facts = np.column_stack(
        [
            filled,
            seen,
            clashing,
            np.tile(np.array(whole, np.float32), (count, 1)),
            (inks - (50, 0, 0)) * seen[:, None] / 40,
            np.linalg.norm(inks[:, 1:], axis=1) * seen / 40,
            np.abs(inks[:, 0] - papers[:, 0]) * seen / 40,
            (papers - (50, 0, 0)) / 40,
            *(np.tanh(offsets / reach) for reach in (8, 35)),
            *(np.tanh((papers - plain) / reach) for reach in (4, 25)),
            *_tile_facts(tiles, bare, filled),
            related[3] @ filled,
            alike_counts * 3 / count,
            np.log1p(alike_counts) / 2,
            (shared / (alike_counts[:, :, None] + 0.5)).reshape(count, -1),
            (shared / (related_counts[:, None, :] + 0.5)).reshape(count, -1),
            np.minimum((related[0] * np.maximum(related[1], related[2])).sum(axis=1), 3) * filled,
            _oddness(offsets[:, :3] * INK_AXES, seen),
            _oddness(offsets[:, 1:3], seen),
            _oddness(offsets[:, 3:4], seen),
            _oddness(offsets[:, 4:], seen),
            _oddness(papers - np.median(papers[seen], axis=0), seen),
            np.tanh(np.outer(spoilt - np.median(spoilt[seen]), (2, 15))) * seen[:, None],
        ]
    )
    everywhere = np.tile(filled, (1, count, 1))
    relations = np.concatenate([alike, related[[0, 1, 3]], everywhere], dtype=np.float32)
    return facts.astype(np.float32), relations


def tiles_of(styles: Styles) -> tuple[Floats, Floats]:
    """(cells, samples, 3) in CIELAB, and how far each sample shows the bare tile."""
    count = len(styles.papers)
    offsets, bare = styles.grounds or (np.zeros((count, 1, 3)), np.ones((count, 1)))
    return lab(styles.papers)[:, None] + offsets @ LAB_SLOPES, bare + FAINTEST_SAMPLE


def unusual_tints(tiles: Floats, bare: Floats, among: NDArray[np.bool_]) -> Floats:
    """(cells, 3): how each tile differs from the mean of some, wherever it shows."""
    usual = np.einsum("ns,nsc->sc", bare[among], tiles[among]) / bare[among].sum(axis=0)[:, None]
    return np.asarray(np.einsum("ns,nsc->nc", bare, tiles - usual) / bare.sum(axis=1)[:, None])


def forward(weights: Mapping[str, Any], facts: Any, relations: Any) -> Any:
    """Takes NumPy arrays, or batches of tensors in training."""
    state = (facts @ weights["in"] + weights["in bias"]).clip(0)
    totals = relations.sum(-1)[..., None] + 0.3
    for layer in range(LAYERS):
        sent = state[..., None, :, :] @ weights[f"send {layer}"]
        heard = (relations @ sent / totals).swapaxes(-3, -2).reshape(*state.shape[:-1], -1)
        mixed = state @ weights[f"own {layer}"] + heard @ weights[f"hear {layer}"]
        state = state + (mixed + weights[f"bias {layer}"]).clip(0) @ weights[f"out {layer}"]
    return state @ weights["head"] + weights["head bias"]


def _tile_gaps(tiles: Floats, bare: Floats) -> tuple[Floats, Floats]:
    """Squared distances where both tiles show: of their mean colours, and of what is left."""
    planes = np.moveaxis(tiles - tiles.mean(axis=(0, 1)), 2, 0)
    weighted, shared = planes * bare, bare @ bare.T
    sums, squares = weighted @ bare.T, (weighted * planes).sum(axis=0) @ bare.T
    means = np.square((sums - sums.swapaxes(1, 2)) / shared).sum(axis=0)
    products = (weighted @ weighted.swapaxes(1, 2)).sum(axis=0)
    return means, ((squares + squares.T - 2 * products) / shared - means).clip(0)


def _tile_facts(tiles: Floats, bare: Floats, filled: NDArray[np.bool_]) -> list[Floats]:
    """How each tile differs from the empty ones, and how uneven it is."""
    tints = unusual_tints(tiles, bare, ~filled if (~filled).any() else filled)
    shares = bare / bare.sum(axis=1, keepdims=True)
    left = tiles - np.einsum("ns,nsc->nc", shares, tiles)[:, None]
    unevenness = np.log1p(np.einsum("ns,nsc,nsc->n", shares, left, left)) / 4
    beside_others = unevenness - unevenness[filled].mean()
    return [np.tanh(tints / 4), np.tanh(tints / 25), unevenness, beside_others, bare.mean(axis=1)]


def _oddness(offsets: Floats, seen: NDArray[np.bool_]) -> Floats:
    """How far each symbol is from the usual style: outright, and against the board's own noise."""
    distances = np.sqrt(np.square(offsets).sum(axis=1)) * seen
    noise = np.sort(distances[seen])[int(0.4 * seen.sum())] + 1
    return np.asarray(np.log1p(np.column_stack([distances / 4, distances / noise])))


def _needs_no_givens(board: Board) -> bool:
    markings = board.rules.markings
    return bool(markings.cages or markings.math_cages or markings.signs or markings.inequalities)


def _layout(board: Board, values: Floats) -> Floats:
    """Which other cells share a cell's symbol, line, box, mirror image and colour of a chequer.

    Setters often place the givens alike under a half turn.
    """
    size, count = board.rules.size, len(values)
    rows, columns = np.divmod(np.arange(count), size)
    high, wide = board.rules.box or (size, size)
    boxes = np.array(board.rules.markings.regions or rows // high * size + columns // wide)
    same_symbol, same_row, same_column, same_box, same_parity = (
        key[:, None] == key for key in (values, rows, columns, boxes, (rows + columns) % 2)
    )
    mirrored = np.eye(count, dtype=bool)[::-1]
    related = np.array([same_symbol, same_row | same_column, same_box, mirrored, same_parity], "f4")
    return np.asarray(related * (1 - np.eye(count, dtype=np.float32)))


def _gaps(points: Floats) -> Floats:
    """Squared distances."""
    return np.asarray(sum(np.square(axis[:, None] - axis) for axis in points.T))


def _near(gaps: Floats, reach: float) -> Floats:
    return np.asarray(1 / (1 + np.square(gaps / reach**2)))
