"""A whole grid in a few dozen numbers, for the classifier. Most are shares, from 0 to 1."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.digit_board import glyphs_of
from gridglance.vision.measure.digits import LETTERS
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.unexplained import edge_marks, slants
from gridglance.vision.measure.walls import board_cuts, board_ink, walls_of
from gridglance.vision.nets.digits import EMPTY, PICTURE, TEXT
from gridglance.vision.nets.runner import sigmoid

Facts = dict[str, float]
Flags = NDArray[np.bool_]

SAME_GROUND, SAME_MIDDLE = 7, 22  # grey levels


def summary(cells: Measurements) -> Facts:
    grounds = board_ink(cells).grounds[:, None]
    cuts = board_cuts(cells)
    rim = cuts.shape[1] // 4
    middles = cuts[:, rim:-rim, rim:-rim].reshape(-1, 2 * rim, 3)
    quarters = np.asarray(cv2.resize(middles, (2, 2 * len(cuts)), interpolation=cv2.INTER_AREA))
    quarters = quarters.reshape(-1, 4, 3).astype(np.float32)
    return {
        **_placement(cells),
        **_writing(cells),
        **_lines(cells),
        **{f"ground {name}": share for name, share in _colours(grounds, SAME_GROUND).items()},
        **{f"middle {name}": share for name, share in _colours(quarters, SAME_MIDDLE).items()},
    }


def box_evenness(lines: Floats) -> float:
    """From 0 to 1: how clearly the heavy ones among (2, size - 1) lines come at equal steps."""
    size = lines.shape[1] + 1
    heavy = [np.arange(1, size) % step == 0 for step in range(2, size // 2 + 1) if not size % step]
    leads = [[float(way[h].mean() - way[~h].mean()) for h in heavy] for way in lines]
    return min(max([0.0, *each]) for each in leads)


def boxes_seen(cells: Measurements) -> float:
    """By whichever of the finder and the wall network sees them better."""
    right, below = sigmoid(walls_of(cells).borders)
    views = np.array([right[:, :-1], below[:-1].T]), cells.candidate.walls
    return max(box_evenness(view.mean(axis=1)) for view in views)


def _placement(cells: Measurements) -> Facts:
    candidate, size = cells.candidate, cells.grid.size
    width, height = cells.grid.cell_size
    return {
        **{f"size {each}": size == each for each in range(3, 10)},
        "size": np.log(size),
        "even": size % 2 == 0,
        "oblong": abs(np.log(width / height)),
        "belief": candidate.belief,
        "faintest line": min(candidate.presence.mean(axis=axis).min() for axis in (0, 1)),
        "overhang": candidate.overhang,
        "lag": candidate.lag**0.5,
        "covered from afar": 0 if candidate.covered is None else candidate.covered.mean() ** 0.5,
    }


def _writing(cells: Measurements) -> Facts:
    glyphs, size = glyphs_of(cells), cells.grid.size
    written, total = glyphs.written > 0.5, glyphs.written.sum() + 1
    labels = np.where(written, glyphs.chances[:, TEXT].argmax(axis=1), -1)
    counts = np.bincount(labels[written], minlength=size + 1)
    alike = (labels[:, None] == labels) & written
    kinds, is_inked = np.count_nonzero(counts), glyphs.ranges > glyphs.ranges.max() / 4

    def share(*names: object) -> float:
        return float(glyphs.chance_of(*map(str, names)).sum() / total)

    return {
        "written": glyphs.written.mean() ** 0.5,
        "pictured": glyphs.chance_of(PICTURE).mean() ** 0.5,
        "clutter": glyphs.clutter.mean() ** 0.5,
        "covered": glyphs.covered.mean() ** 0.5,
        "inked but empty": (glyphs.chance_of(EMPTY) * is_inked).mean() ** 0.5,
        "inked": is_inked.mean(),
        "zeros": share(0),
        "ones": share(1),
        "twos and threes": share(2, 3),
        "up to the size": share(*range(1, size + 1)),
        "beyond the size": share(*range(size + 1, 36)),
        "letters": share(*LETTERS),
        "kinds of glyph": min(kinds / size, 2),
        "glyphs that stand once": (counts == 1).sum() / total,
        "counting from one": np.cumprod(counts[1:] > 0).sum() / total,
        "commonest glyph": counts.max() / total,
        "glyphs twice in a line": (alike & _in_line(size)).any(axis=1).sum() / total,
        "glyph height": glyphs.usual_height,
    }


def _lines(cells: Measurements) -> Facts:
    walls, size = walls_of(cells), cells.grid.size
    marks, ridges = cells.measure(edge_marks), cells.measure(slants).max(axis=0)
    return {
        "cage lines": sigmoid(walls.cage_lines[:, :-1, :-1]).mean(),
        "borders": sigmoid(walls.borders[:, :-1, :-1]).mean(),
        "boxes": boxes_seen(cells),
        "sums": sigmoid(walls.sums).mean() ** 0.5,
        "caged": sigmoid(walls.caged).mean(),
        "notes": sigmoid(walls.notes).mean() ** 0.5,
        **{kind: (count / size**2) ** 0.5 for kind, count in walls.strange.items()},
        "faint edge marks": (marks > 0.08).mean() ** 0.5,
        "bold edge marks": (marks > 0.25).mean() ** 0.5,
        "tints across boxes": _tints_across_boxes(board_ink(cells).grounds),
        "slants": (ridges > 0.4).mean() ** 0.5,
    }


def _tints_across_boxes(grounds: Floats) -> float:
    """The share of the cells whose ground is not that of their block of three by three."""
    size = round(len(grounds) ** 0.5)
    if size % 3:
        return 0
    blocks = grounds.reshape(size // 3, 3, size // 3, 3, 3)
    usual = np.median(blocks, axis=(1, 3), keepdims=True)
    return float((np.linalg.norm(blocks - usual, axis=-1) > SAME_GROUND).mean())


def _colours(colours: Floats, reach: float) -> Facts:
    """How cells of one colour are spread. `colours` is (cells, samples, 3)."""
    count, size = len(colours), round(len(colours) ** 0.5)
    flat = colours.reshape(count, -1)
    squares = np.square(flat).sum(axis=1)
    alike = squares[:, None] + squares - 2 * flat @ flat.T < reach**2 * colours.shape[1]
    copies, left, shares = alike.sum(axis=1), np.ones(count, bool), []
    for _ in range(4):
        taken = left & alike[(alike & left).sum(axis=1).argmax()]
        shares.append(taken.mean())
        left &= ~taken
    odd, table = ~alike[copies.argmax()], np.arange(count).reshape(size, size)
    beside = np.array([alike[lines[:, :-1], lines[:, 1:]] for lines in (table, table.T)])
    joins = np.ones((2 * size - 1,) * 2, np.uint8)
    joins[1::2, 1::2], joins[::2, 1::2], joins[1::2, ::2] = 0, beside[0], beside[1].T
    odd_beside = beside & odd[np.array([table, table.T])[..., 1:]]
    return {
        **{f"colour {rank}": share for rank, share in enumerate(shares, 1)},
        "other colours": left.mean(),
        "colours": np.log((1 / copies).sum() / size),
        "patches": np.log((cv2.connectedComponents(joins, connectivity=4)[0] - 1) / size),
        "like neighbours": beside.mean(),
        "like odd neighbours": odd_beside.sum() / (2 * odd.sum() + 1),
        "runs of three": (beside[..., 1:] & odd_beside[..., :-1]).sum() / (odd.sum() + 1),
        "odd twins in a line": (alike & _in_line(size))[odd].sum() / (odd.sum() + 1) / size,
        "chequered": alike[table[1:, 1:], table[:-1, :-1]].mean() - beside.mean(),
    }


def _in_line(size: int) -> Flags:
    """(cells, cells): whether two cells share a row or a column."""
    rows, columns = np.divmod(np.arange(size * size), size)
    return np.asarray((rows[:, None] == rows) ^ (columns[:, None] == columns))
