"""A chain's links, as arrows from candidate to candidate."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.solver.model.hint import Candidate, Link
from gridglance.vision.draw.canvas import Canvas
from gridglance.vision.draw.notes import NoteLayout
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.reading import Colour

LINK_INKS = {False: ((18, 92, 226), (255, 255, 255)), True: ((112, 188, 255), (16, 18, 24))}
"""The line and its halo, on a light board and on a dark one."""

# In diameters of a note.
THICKNESS = 0.11
DASH = 0.36
HEAD = 0.5
BOWS = (0.9, -0.9, 1.5, -1.5, 0.3, -0.3)
"""How far a link may swing out of the straight, best liked first."""
WIDEST_NOTE = 0.36
"""Share of the cell. Larger notes get no heavier links."""

SAMPLES = 160
"""Points along a link."""
FRACTION_BITS = 4


def draw_links(
    canvas: Canvas,
    links: Sequence[Link],
    layout: NoteLayout,
    notes: Iterable[Candidate],
    *,
    on_dark: bool,
) -> None:
    """Strong links are solid and weak ones dashed. Each swings round the other `notes`."""

    def places(node: Iterable[Candidate]) -> Floats:
        return np.array([canvas.points(cell, layout.centre(symbol)) for cell, symbol in node])

    (cell, _), *_ = links[0].start
    across = canvas.points(cell, [(0, 0), (layout.cell_size[0], 0)])
    pitch = float(np.linalg.norm(across[1] - across[0]))
    diameter = layout.diameter * pitch / layout.cell_size[0]
    unit = min(diameter, WIDEST_NOTE * pitch)
    ink, halo = LINK_INKS[on_dark]
    obstacles = places(notes)

    for node in {node for link in links for node in (link.start, link.end) if len(node) > 1}:
        _stroke(canvas.pixels, [places(sorted(node))], ink, 3 * THICKNESS * unit)
    for link in links:
        starts, ends = places(link.start), places(link.end)
        apart = np.linalg.norm(starts[:, None] - ends, axis=2)
        first, last = np.unravel_index(apart.argmin(), apart.shape)
        path = _route(starts[first], ends[last], obstacles, diameter, unit)
        if len(path) > 1:
            _arrow(canvas.pixels, path, link.strong, unit, ink, halo)


def _route(start: Floats, end: Floats, obstacles: Floats, diameter: float, unit: float) -> Floats:
    """The curve that crosses the fewest notes, from the rim of one to the rim of the other."""
    along = np.linspace(0, 1, SAMPLES)[:, None]
    dx, dy = end - start
    normal = np.array([dy, -dx]) / max(np.hypot(dx, dy), 1)
    paths = [
        start + along * (end - start) + 4 * along * (1 - along) * bow * unit * normal
        for bow in BOWS
    ]
    paths = [path[_distances(path, np.array([start, end])) > 0.52 * diameter] for path in paths]
    return min(
        paths,
        key=lambda path: (
            (_distances(path, obstacles) < 0.5 * diameter).sum()
            + SAMPLES * (_travelled(path)[-1] < HEAD * unit)
        ),
    )


def _distances(path: Floats, points: Floats) -> Floats:
    return np.asarray(np.linalg.norm(path[:, None] - points, axis=2).min(axis=1))


def _travelled(path: Floats) -> Floats:
    return np.append(0, np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum())


def _arrow(
    pixels: Pixels, path: Floats, is_solid: bool, unit: float, ink: Colour, halo: Colour
) -> None:
    travelled = _travelled(path)
    neck = min(int(np.searchsorted(travelled, travelled[-1] - HEAD * unit)), len(path) - 2)
    dx, dy = 0.45 * (path[-1] - path[neck])
    head = np.array([path[-1], path[neck] + (dy, -dx), path[neck] - (dy, -dx), path[-1]])
    length = travelled[neck]
    # A short link has no room for dashes.
    dash = length if is_solid or length < 3 * DASH * unit else DASH * unit
    pieces = []
    for start in np.arange(0, length, 1.9 * dash + 1e-6):
        stops = np.linspace(start, min(start + dash, length), 40 if dash == length else 2)
        pieces.append(np.stack([np.interp(stops, travelled, axis) for axis in path.T], axis=1))
    _stroke(pixels, [*pieces, head], halo, 1.9 * THICKNESS * unit)
    _stroke(pixels, pieces, ink, THICKNESS * unit)
    cv2.fillConvexPoly(pixels, _fixed(head), ink, cv2.LINE_AA, FRACTION_BITS)


def _stroke(pixels: Pixels, lines: list[Floats], colour: Colour, thickness: float) -> None:
    fixed = [_fixed(line) for line in lines]
    # OpenCV's smooth lines come out about a pixel thicker than asked.
    cv2.polylines(pixels, fixed, False, colour, max(1, int(thickness)), cv2.LINE_AA, FRACTION_BITS)


def _fixed(points: Floats) -> NDArray[np.int32]:
    return np.rint((points - 0.5) * 2**FRACTION_BITS).astype(np.int32)
