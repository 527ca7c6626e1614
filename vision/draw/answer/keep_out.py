"""Where a board's markings lie inside its cells, so that nothing is wiped or drawn over them."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from operator import mul

import cv2
import numpy as np

from gridglance.solver.model.markings import Cage, Markings, MathCage
from gridglance.vision.draw.answer.wipe import FAINTEST_INK, HALO, ink_mask, paper_colour
from gridglance.vision.draw.canvas import Box, Canvas, Stamp
from gridglance.vision.draw.neighbours import diagonals, open_sides
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.draw.symbols import OFF_CENTRE
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.reading import Lettering

# Shares of the cell.
SIGN_REACH = 0.17
"""From the middle of an edge: past the largest sign, and short of a picture."""
DEEPEST_CAGE_LINE = 0.2
LARGEST_SUM = (0.55, 0.45)
"""From the top left corner."""
SMALLEST_SUM = (0.26, 0.2)
GRID_LINE = 0.04
DIAGONAL_WIDTH = 0.14
DIGIT_WIDTH = 0.8
"""Of its height."""

SURVEY_SIDE = 64
"""Pixels of a cell while its markings are measured."""
HEART = np.s_[29:42, 24:40]
"""Of those pixels: where a digit will stand, and no app writes a sum."""
TELLING_INK = 0.08
"""How much more often ink lies at a place in cells with a marking than in those without."""


class KeepOut:
    """The markings of one picture, measured before anything is painted on it."""

    def __init__(self, canvas: Canvas, markings: Markings, written: Container[int] = ()) -> None:
        """`written` are the cells known to hold a symbol or notes."""
        self._canvas, self._size = canvas, canvas.size
        self._whole: dict[int, Pixels] = {}
        self._lines: dict[int, Pixels] = {}
        self._inked: dict[int, Pixels] = {}
        self._diagonals: dict[int, list[Stamp]] = {}
        self._left_alone: set[int] = set()
        self._depth, self._sum = 0.0, (0.0, 0.0)
        self.note_area: Box = (0.05, 0.05, 0.95, 0.95)
        self.widest_picture = 1.0
        """Share of the cell."""
        if markings.signs:
            self._find_signs(markings)
        if markings.cages:
            self._find_cages(markings.cages, written)
        if markings.math_cages:
            self._find_targets(markings.math_cages, written)
        for first, second in markings.walls:
            self._cover_edge(first, second, GRID_LINE + HALO, 0.5)
        if markings.diagonals:
            self._find_diagonals()

    def zone(self, cell: int) -> Pixels | None:
        """All of the cell that may hold a marking, which is never wiped."""
        return _either(self._whole.get(cell), self._lines.get(cell))

    def ink(self, cell: int) -> Pixels | None:
        """The markings themselves. A mark may pass between the dashes of a cage."""
        return _either(self._whole.get(cell), self._inked.get(cell))

    def labels(self, cell: int) -> Pixels | None:
        """The sums, signs and walls, without the lines of cages."""
        return self._whole.get(cell)

    def is_left_alone(self, cell: int) -> bool:
        """Whether it is better not wiped: what it shows is out of the way, and may be a sum."""
        return cell in self._left_alone

    def diagonals(self, cell: int) -> list[Stamp]:
        """To put back after wiping, as they run through the very notes that are wiped."""
        return self._diagonals.get(cell, [])

    def fitted(self, look: Lettering) -> Lettering:
        """Lowered and made smaller, on the whole board alike, until it clears sums and lines."""
        if not self._depth:
            return look
        (right, bottom), (x, y) = self._sum, look.centre
        height = min(look.height, 1 - 2 * self._depth)
        top = bottom if x - DIGIT_WIDTH * height / 2 < right else self._depth
        height = min(height, 1 - self._depth - top, 2 * (0.5 + OFF_CENTRE - top))
        y = min(max(y, top + height / 2), 1 - self._depth - height / 2)
        return replace(look, height=height, centre=(x, y))

    def _cover(self, masks: dict[int, Pixels], cell: int, box: Box) -> None:
        width, height = self._canvas.cell_size
        left, top, right, bottom = map(round, map(mul, box, (width, height) * 2))
        if cell not in masks:
            masks[cell] = np.zeros((height, width), np.uint8)
        masks[cell][top:bottom, left:right] = 1

    def _cover_edge(self, first: int, second: int, depth: float, reach: float) -> None:
        """On both sides of it, as far as `reach` from its middle."""
        near, far = 0.5 - reach, 0.5 + reach
        if second == first + 1:
            self._cover(self._whole, first, (1 - depth, near, 1, far))
            self._cover(self._whole, second, (0, near, depth, far))
        else:
            self._cover(self._whole, first, (near, 1 - depth, far, 1))
            self._cover(self._whole, second, (near, 0, far, depth))

    def _find_signs(self, markings: Markings) -> None:
        for first, second, _ in markings.signs:
            self._cover_edge(first, second, SIGN_REACH, SIGN_REACH)
        self.widest_picture = 1 - 2 * (SIGN_REACH + HALO)
        self.note_area = (SIGN_REACH, SIGN_REACH, 1 - SIGN_REACH, 1 - SIGN_REACH)

    def _find_cages(self, cages: Sequence[Cage], written: Container[int]) -> None:
        sides = {
            cell: open_sides(cell, cage.cells, self._size) for cage in cages for cell in cage.cells
        }
        inks = {cell: _ink(self._canvas.cut(cell)) for cell in sides}
        survey = {cell: _surveyed(ink) for cell, ink in inks.items()}
        turned: dict[bool, list[Floats]] = {True: [], False: []}
        for cell, ink in survey.items():
            views = ink, ink.T[::-1], ink[::-1], ink.T
            for from_side, is_open in zip(views, sides[cell], strict=True):
                turned[is_open].append(from_side[: round(DEEPEST_CAGE_LINE * SURVEY_SIDE)])
        depth = self._depth = _line_depth(_excess(turned[True], turned[False]))
        for cell in sides:
            top, right, bottom, left = (depth if ends else GRID_LINE for ends in sides[cell])
            bands = [(0, 0, 1, top), (1 - right, 0, 1, 1), (0, 1 - bottom, 1, 1), (0, 0, left, 1)]
            # A line also turns round the inner corner of a cage that bends.
            corners = [(x, y, x + depth, y + depth) for x in (0, 1 - depth) for y in (0, 1 - depth)]
            for box in (*bands, *corners):
                self._cover(self._lines, cell, box)
            self._inked[cell] = self._lines[cell] & inks[cell]
        for cell in self._find_sums([cage.cells for cage in cages], survey, written):
            self._cover(self._whole, cell, (0, 0, *self._sum))

    def _find_targets(self, cages: Sequence[MathCage], written: Container[int]) -> None:
        """Their cages lie on the grid's own lines, and a long target runs across its cell."""
        self._depth = GRID_LINE + HALO
        cells = (cell for cage in cages for cell in cage.cells)
        survey = {cell: _surveyed(_ink(self._canvas.cut(cell))) for cell in cells}
        heads = self._find_sums([cage.cells for cage in cages], survey, written)
        _, bottom = self._sum
        for cage, cell in zip(cages, heads, strict=True):
            right = self._depth + DIGIT_WIDTH * bottom * len(cage.label)
            self._cover(self._whole, cell, (0, 0, min(right, 1), bottom))
        self._sum = 1, bottom

    def _find_sums(
        self, cages: Sequence[Sequence[int]], survey: Mapping[int, Floats], written: Container[int]
    ) -> list[int]:
        """Measures how far they reach, and gives the cell in which each cage has its own."""
        # Apps write a sum in the first cell of its cage's top row, or of its left column.
        by_row = [cage[0] for cage in cages]
        by_column = [min(cage, key=lambda cell: cell % self._size) for cage in cages]
        depth = self._depth
        start, stop = round(depth * SURVEY_SIDE), round(LARGEST_SUM[1] * SURVEY_SIDE)
        corner = np.s_[start:stop, start:stop]
        heads = max(by_row, by_column, key=lambda of: sum(survey[c][corner].sum() for c in of))
        # A digit or a note would pass for a large sum.
        bare = [cell for cell in survey if cell not in written]
        self._left_alone = {cell for cell in bare if not survey[cell][HEART].any()}
        if len({*heads}.intersection(bare)) < len(heads) / 3:
            bare = list(survey)
        with_sum = [survey[cell] for cell in bare if cell in heads]
        without = [survey[cell] for cell in bare if cell not in heads]
        self._sum = _sum_extent(_excess(with_sum, without), depth)
        self.note_area = (depth, self._sum[1] - HALO, 1 - depth, 1 - depth)
        return heads

    def _find_diagonals(self) -> None:
        for mirrored, cells in enumerate(diagonals(self._size)):
            # What most of a diagonal's cells have in common, most of the way, is its line.
            patches = [self._canvas.cut(cell)[:, :: -1 if mirrored else 1] for cell in cells]
            shape = SURVEY_SIDE, SURVEY_SIDE
            typical = cv2.resize(np.median(patches, axis=0), shape, interpolation=cv2.INTER_AREA)
            reach = round(DIAGONAL_WIDTH * SURVEY_SIDE / 2)
            across = [np.diagonal(typical, offset).T for offset in range(-reach, reach + 1)]
            profile = np.array([np.median(line, axis=0) for line in across])
            contrast = np.abs(profile - paper_colour(typical.astype(np.uint8))).max(axis=1)
            if contrast.max() > FAINTEST_INK:
                colour = tuple(profile[contrast.argmax()].astype(int).tolist())
                stroke = contrast.sum() / contrast.max() / SURVEY_SIDE / 2**0.5
                sheet = Sheet(self._canvas.cell_size)
                sheet.line([(mirrored, 0), (1 - mirrored, 1)], colour, stroke)
                for cell in cells:
                    self._diagonals.setdefault(cell, []).append(sheet.stamp())


def _ink(patch: Pixels) -> Pixels:
    return ink_mask(patch, paper_colour(patch))


def _surveyed(ink: Pixels) -> Floats:
    """At the survey's size, where even a hairline fills a pixel."""
    shape = SURVEY_SIDE, SURVEY_SIDE
    return (cv2.resize(255 * ink, shape, interpolation=cv2.INTER_AREA) > 0).astype(np.float32)


def _either(first: Pixels | None, second: Pixels | None) -> Pixels | None:
    if first is None or second is None:
        return second if first is None else first
    return first | second


def _excess(marked: list[Floats], plain: list[Floats]) -> Floats:
    """How much more often each place is inked in the marked cells."""
    return np.asarray(np.mean(marked, axis=0) - (np.mean(plain, axis=0) if plain else 0))


def _line_depth(excess: Floats) -> float:
    """How far in from a cage's side its line reaches. That side is at the top."""
    third = SURVEY_SIDE // 3
    profile = excess[:, third:-third].mean(axis=1)
    rows = np.flatnonzero(profile > max(TELLING_INK, profile.max() / 3))
    return float(rows.max(initial=0) + 1) / SURVEY_SIDE + HALO


def _sum_extent(excess: Floats, depth: float) -> tuple[float, float]:
    """How far the sums reach from the top left corner."""
    start = round(depth * SURVEY_SIDE)
    wide, high = (round(share * SURVEY_SIDE) for share in LARGEST_SUM)
    inside = excess[start:high, start:wide]
    rows = np.flatnonzero(inside[:, : wide // 3].mean(axis=1) > TELLING_INK)
    # Ink after a gap is that of notes.
    bottom = int(rows[rows - np.arange(len(rows)) <= rows[:1] + 1].max(initial=0)) + 1
    columns = np.flatnonzero(inside[:bottom].mean(axis=0) > TELLING_INK)
    extent = (start + np.array([columns.max(initial=0) + 1, bottom])) / SURVEY_SIDE + HALO
    right, low = np.maximum(extent, SMALLEST_SUM).tolist()
    return right, low
