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
from gridglance.vision.image.colour import lab
from gridglance.vision.image.grid import Floats
from gridglance.vision.nets.runner import plain_weights, softmax
from gridglance.vision.reading import Styles

LAYERS = 3
DIVISIONS = 4
# How near two cells are to count as alike, strictly and loosely: CIELAB units, or a logarithm.
INK_REACHES = 5, 14
SHADE_REACHES = 2.5, 8
WEIGHT_REACH = 0.06
HEIGHT_REACH = 0.05
# A thin stroke never reaches its ink's full lightness, so hue says more than lightness.
INK_AXES = np.array([0.6, 1, 1], np.float32)


def likely_divisions(board: Board, styles: Styles) -> tuple[Floats, Floats]:
    """Each division's probability, and (divisions, cells) log-odds of being an entry."""
    output = forward(plain_weights("entries"), *describe(board, styles))
    seen = np.array(board.cells) * styles.weights > 0
    return softmax(output[seen, DIVISIONS:].mean(axis=0)), output[:, :DIVISIONS].T


def describe(board: Board, styles: Styles) -> tuple[Floats, Floats]:
    """(cells, facts), and (relations, cells, cells) weights that average over related cells."""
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
    alike = np.array(
        [
            *(_near(ink_gaps, reach) * seen for reach in INK_REACHES),
            _near(_gaps(sizes[:, :1]), WEIGHT_REACH) * seen,
            _near(_gaps(sizes[:, 1:]), HEIGHT_REACH) * seen,
            *(_near(shade_gaps, reach) * filled for reach in SHADE_REACHES),
            *(_near(shade_gaps, reach) * ~filled for reach in SHADE_REACHES),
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
    relations = np.concatenate([alike, related[:2], np.tile(filled, (1, count, 1))], dtype="f4")
    return facts.astype(np.float32), relations / (relations.sum(axis=2, keepdims=True) + 0.3)


def forward(weights: Mapping[str, Any], facts: Any, relations: Any) -> Any:
    """Takes NumPy arrays, or batches of tensors in training."""
    state = (facts @ weights["in"] + weights["in bias"]).clip(0)
    for layer in range(LAYERS):
        sent = state[..., None, :, :] @ weights[f"send {layer}"]
        heard = (relations @ sent).swapaxes(-3, -2).reshape(*state.shape[:-1], -1)
        mixed = state @ weights[f"own {layer}"] + heard @ weights[f"hear {layer}"]
        state = state + (mixed + weights[f"bias {layer}"]).clip(0) @ weights[f"out {layer}"]
    return state @ weights["head"] + weights["head bias"]


def _oddness(offsets: Floats, seen: NDArray[np.bool_]) -> Floats:
    """How far each symbol is from the usual style: outright, and against the board's own noise."""
    distances = np.sqrt(np.square(offsets).sum(axis=1)) * seen
    noise = np.sort(distances[seen])[int(0.4 * seen.sum())] + 1
    return np.asarray(np.log1p(np.column_stack([distances / 4, distances / noise])))


def _needs_no_givens(board: Board) -> bool:
    markings = board.rules.markings
    return bool(markings.cages or markings.math_cages or markings.signs or markings.inequalities)


def _layout(board: Board, values: Floats) -> Floats:
    """Which other cells share a cell's symbol, its line, its box, and its colour of a chequer."""
    size, count = board.rules.size, len(values)
    rows, columns = np.divmod(np.arange(count), size)
    high, wide = board.rules.box or (size, size)
    boxes = np.array(board.rules.markings.regions or rows // high * size + columns // wide)
    same_symbol, same_row, same_column, same_box, same_parity = (
        key[:, None] == key for key in (values, rows, columns, boxes, (rows + columns) % 2)
    )
    related = np.array([same_symbol, same_row | same_column, same_box, same_parity], np.float32)
    return np.asarray(related * (1 - np.eye(count, dtype=np.float32)))


def _gaps(points: Floats) -> Floats:
    """Squared distances."""
    return np.asarray(sum(np.square(axis[:, None] - axis) for axis in points.T))


def _near(gaps: Floats, reach: float) -> Floats:
    return np.asarray(1 / (1 + np.square(gaps / reach**2)))
