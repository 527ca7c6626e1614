"""A chain's links, as arrows from candidate to candidate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from gridglance.solver.model.hint import Candidate, Link
from gridglance.vision.draw.answer.inks import INKS
from gridglance.vision.draw.canvas import Canvas, blend, overlap
from gridglance.vision.draw.colours import GREY, NIGHT_PAGE, WHITE
from gridglance.vision.draw.notes import CANDIDATE, NoteLayout
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import Colour

LINK_INKS = {False: (INKS[0][0], WHITE), True: (INKS[0][1], NIGHT_PAGE)}
"""The line and its halo, on a light board and on a dark one."""

# In diameters of a note.
THICKNESS = 0.11
DASH = 0.36
HEAD = 0.5
BOWS = (0.9, -0.9, 1.5, -1.5, 0.3, -0.3, 2.1, -2.1)
"""How far a link may swing out of the straight, best liked first."""
WIDEST_NOTE = 0.36
"""Share of the cell. Larger notes get no heavier links."""
SYMBOL_REACH = 0.27
"""Share of the cell, from its middle, that a full-size symbol takes."""

SAMPLES = 160
"""Points along a link."""


class Links:
    """Strong links are solid and weak ones dashed. Each swings round notes and `filled` cells."""

    def __init__(
        self,
        canvas: Canvas,
        layout: NoteLayout,
        notes: Sequence[Candidate],
        filled: Iterable[int],
        *,
        on_dark: bool,
    ) -> None:
        self._canvas, self._layout = canvas, layout
        self._ink, self._halo = LINK_INKS[on_dark]
        width, height = layout.cell_size
        left, right = canvas.points(canvas.size**2 // 2, [(0, 0), (width, 0)])
        self._pitch = float(np.linalg.norm(right - left))
        self._diameter = layout.diameter * self._pitch / width
        self._unit = min(self._diameter, WIDEST_NOTE * self._pitch)
        self._notes = self._places(notes)
        self._symbols = np.array([canvas.points(cell, (width / 2, height / 2)) for cell in filled])

    def draw(self, links: Sequence[Link], *, is_faint: bool = False, first: int = 1) -> None:
        """Several links are numbered from `first`, unless they are faint."""
        canvas, unit = self._canvas, self._unit
        ink = GREY if is_faint else self._ink
        for node in {node for link in links for node in (link.start, link.end) if len(node) > 1}:
            canvas.stroke([self._places(sorted(node))], CANDIDATE, 2 * THICKNESS * unit)
        paths = []
        for link in links:
            starts, ends = self._places(link.start), self._places(link.end)
            apart = np.linalg.norm(starts[:, None] - ends, axis=2)
            start, end = np.unravel_index(apart.argmin(), apart.shape)
            path = min(self._curves(starts[start], ends[end]), key=self._harm)
            if len(path) > 1:
                _arrow(canvas, path, link.strong, unit, ink, self._halo)
            paths.append(path)
        if not is_faint and first + len(links) > 2:
            for number, path in enumerate(paths, first):
                self._number(number, path)

    def _number(self, number: int, path: Floats) -> None:
        """As near the middle as the notes allow. A link within one cell has no room for it."""
        if _travelled(path)[-1] < 2 * self._unit:
            return
        middling = path[len(path) // 5 : -len(path) // 3]
        room = np.minimum(_distances(middling, self._notes), self._unit)
        x, y = middling[len(room) - 1 - room[::-1].argmax()]
        side = round(0.9 * self._unit)
        sheet = Sheet((side, side))
        sheet.rectangle(sheet.inset(0), 0.25, self._ink, self._halo, 0.06)
        sheet.text((0.5, 0.5), str(number), self._halo, "bold", 0.56 if number < 10 else 0.46)
        corner = round(x - side / 2), round(y - side / 2)
        blend(*overlap(self._canvas.pixels, sheet.stamp().rgba, *corner))

    def _places(self, candidates: Iterable[Candidate]) -> Floats:
        centre = self._layout.centre
        return np.array([self._canvas.points(cell, centre(symbol)) for cell, symbol in candidates])

    def _curves(self, start: Floats, end: Floats) -> Iterator[Floats]:
        """From the rim of one note to the rim of the other."""
        along = np.linspace(0, 1, SAMPLES)[:, None]
        dx, dy = end - start
        swing = 4 * along * (1 - along) * self._unit * (dy, -dx) / max(np.hypot(dx, dy), 1)
        for bow in BOWS:
            path = start + along * (end - start) + bow * swing
            yield path[_distances(path, np.array([start, end])) > 0.52 * self._diameter]

    def _harm(self, path: Floats) -> tuple[bool, int]:
        """Worst is a link too short for its head; then one that runs over notes or symbols."""
        over_notes = _distances(path, self._notes) < self._diameter / 2
        over_symbols = _distances(path, self._symbols) < SYMBOL_REACH * self._pitch
        is_stub = _travelled(path)[-1] < 1.5 * HEAD * self._unit
        return bool(is_stub), int(3 * over_notes.sum() + over_symbols.sum())


def _distances(path: Floats, points: Floats) -> Floats:
    return np.asarray(
        np.linalg.norm(path[:, None] - points.reshape(-1, 2), axis=2).min(axis=1, initial=np.inf)
    )


def _travelled(path: Floats) -> Floats:
    return np.append(0, np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum())


def _arrow(
    canvas: Canvas, path: Floats, is_solid: bool, unit: float, ink: Colour, halo: Colour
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
    canvas.stroke([*pieces, head], halo, 1.9 * THICKNESS * unit)
    canvas.stroke(pieces, ink, THICKNESS * unit)
    canvas.polygon(head, ink)


def paint_link(sheet: Sheet, is_strong: bool) -> None:
    """A short arrow, for a dark card."""
    ink, _ = LINK_INKS[True]
    for start, end in [(0.07, 0.7)] if is_strong else [(0.07, 0.12), (0.36, 0.43)]:
        sheet.line([(start, 0.5), (end, 0.5)], ink, 0.12)
    sheet.polygon([(0.6, 0.28), (1, 0.5), (0.6, 0.72)], ink)
