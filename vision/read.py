"""The reader: locate an image's grids, read each (read_grid.py), and say which are its boards."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from itertools import islice

import cv2
import numpy as np

from gridglance.solver.families import family_named
from gridglance.vision.decode.search import LEAD
from gridglance.vision.decode.status import likeliest
from gridglance.vision.image.grid import Floats, Grid, Pixels
from gridglance.vision.locate.finder import FinderMaps
from gridglance.vision.locate.placements import (
    HOLED,
    CloseUp,
    look_closely,
    outlines,
    overview,
    past_blind_lines,
)
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.options import Corrections, ReadOptions
from gridglance.vision.read_grid import is_a_board
from gridglance.vision.read_grid import read_cells as read_cells
from gridglance.vision.reading import GridCandidate, Reading

# Pixels a side for the search: the first finds nearly all boards, the second those that fill the
# image with a few large cells, and the last those that are tiny in it.
OVERVIEW_SIDES = (288, 160, 720)
MOST_PLACES = 16  # looked at closely for each overview
MOST_MISSES = 6  # of those, that hold no puzzle
SMALLEST_BOARD = 48  # pixels a side
SMALLEST_CELL = 9  # pixels
PLAINLY_PLACED = 0.97  # the finder's belief from which no other view would put a board elsewhere
SAME_PLACE = 0.25  # cells: grids whose corners lie nearer than this are read only once
PUZZLE_PREFERENCE = 4  # how many times larger another grid must be to outrank a flawed puzzle
LEAST_OTHER_BOARD = 0.1  # of the main board's area; smaller ones are examples and previews
LARGEST_ICON = 0.04  # of the image: so small a board under a ribbon or a title is an emblem
USUAL_SIZE = 9  # cells a side, between corners in which no lattice shows


@dataclass(frozen=True, eq=False)
class Attempt:
    """A reading and the stages behind it."""

    close_up: FinderMaps
    cells: Measurements
    reading: Reading

    @property
    def area(self) -> float:
        return self.cells.grid.area

    @property
    def is_puzzle(self) -> bool:
        return self.reading.refusal is None or self.reading.refusal.status == "unsure"

    @property
    def is_plain(self) -> bool:
        return self.cells.candidate.belief > PLAINLY_PLACED

    @property
    def is_whole(self) -> bool:
        return self.is_plain and not self.cells.candidate.overhang

    @property
    def is_certain(self) -> bool:
        return self.reading.is_proved and self.reading.score > 2 * LEAD

    @property
    def is_a_solution(self) -> bool:
        """Newspapers print yesterday's beside the puzzle; that is no second board."""
        return all(self.reading.cells) and not self.reading.entered

    @property
    def ends_search(self) -> bool:
        return self.reading.is_proved or (self.is_whole and self.reading.score > LEAD)

    def lies_on(self, grid: Grid, reach: float = SAME_PLACE) -> bool:
        own = self.cells.grid
        apart = abs(own.corners - grid.corners).max() / min(own.cell_size)
        return own.size == grid.size and bool(apart < reach)

    def holds(self, corners: Floats) -> bool:
        middle = corners.mean(axis=0).tolist()
        return cv2.pointPolygonTest(self.cells.grid.corners, middle, False) >= 0

    def overlaps(self, other: Attempt) -> bool:
        if other is self:
            return True  # A grid that is bent inwards may not hold its own middle.
        return self.holds(other.cells.grid.corners) or other.holds(self.cells.grid.corners)

    def is_part_of(self, other: Attempt) -> bool:
        is_smaller = self.area < other.area and self.cells.grid.size < other.cells.grid.size
        return other.is_plain and is_smaller

    def after(self, tried: list[Attempt]) -> Attempt:
        """The more grids are tried in one place, the likelier it is that one solves by luck."""
        score = self.reading.score - math.log1p(sum(map(self.overlaps, tried)))
        return replace(self, reading=likeliest([replace(self.reading, score=score)]))

    def rules_out(self, corners: Floats) -> bool:
        """Whether a place is this same board, or too narrow to hold another that counts."""
        if not self.reading.is_proved:
            return False
        if self.holds(corners) and cv2.contourArea(corners) < 2 * self.area:
            return True
        narrowest = min(cv2.minAreaRect(corners)[1])
        return narrowest**2 < LEAST_OTHER_BOARD * self.area and not self.is_a_solution


@dataclass(frozen=True, eq=False)
class Find:
    """What the search of one image came to."""

    whole: FinderMaps | None
    best: Attempt | None
    boards: tuple[Attempt, ...] = ()
    """Every puzzle in the image, in reading order."""


def find_board(image: Pixels, options: ReadOptions) -> Find:
    """The largest puzzle in the image, or failing that its largest grid."""
    if options.corners:
        return Find(None, _read_at(image, np.array(options.corners, np.float32), options))
    if min(options.crop[2:] if options.crop else image.shape[:2]) < SMALLEST_BOARD:
        return Find(None, None)
    whole, tried = _search(image, options)
    if tried:
        _look_past_blind_line(image, max(tried, key=lambda a: a.reading.score), options, tried)
    attempts = [
        attempt
        for attempt in _one_for_each_place(tried)
        if attempt.is_puzzle or is_a_board(attempt.cells)
        if not (
            attempt.reading.hidden
            and attempt.reading.refusal
            and attempt.area < LARGEST_ICON * image[..., 0].size
        )
    ]
    puzzles = [a for a in attempts if a.is_puzzle and not a.is_a_solution]
    rivals = puzzles if any(puzzle.reading.is_proved for puzzle in puzzles) else attempts
    best = max(rivals, key=lambda a: a.area * PUZZLE_PREFERENCE**a.is_puzzle, default=None)
    if options.looks and not (options.crop or (best and best.reading.is_proved)):
        best = _at_stored_place(image, options, best) or best
    if not (best and best.is_puzzle):
        return Find(whole, best)
    others = [a for a in puzzles if not a.overlaps(best) and a.area > LEAST_OTHER_BOARD * best.area]
    return Find(whole, best, _in_reading_order([best, *others]))


def _search(image: Pixels, options: ReadOptions) -> tuple[FinderMaps, list[Attempt]]:
    left, top, width, height = options.crop or (0, 0, image.shape[1], image.shape[0])
    part, origin = image[top : top + height, left : left + width], np.array([left, top], np.float32)
    tried: list[Attempt] = []
    for side in OVERVIEW_SIDES:
        whole, misses = overview(part, side), 0
        places = outlines(part, whole)
        for corners in islice(places, MOST_PLACES):
            is_settled = any(attempt.rules_out(corners + origin) for attempt in tried)
            if is_settled or cv2.contourArea(corners) < SMALLEST_BOARD**2 or misses == MOST_MISSES:
                continue
            close_up = look_closely(part, corners)
            places += close_up.neighbours
            moved = [candidate.moved(origin) for candidate in close_up.candidates]
            misses += not _read_rivals(image, replace(close_up, candidates=moved), options, tried)
        if any(attempt.ends_search for attempt in tried):
            return whole, tried
    from gridglance.vision.locate.shapes import among_shapes

    for candidate in among_shapes(part):
        if _may_be_read(candidate.grid, options):
            tried.append(_attempt(image, whole, candidate.moved(origin), options).after(tried))
    return whole, tried


def _look_past_blind_line(
    image: Pixels, best: Attempt, options: ReadOptions, tried: list[Attempt]
) -> None:
    """An outer line that shows nothing may be no part of the board, which then lies one further."""
    if best.reading.rules and not options.crop:
        for corners in past_blind_lines(best.reading.grid, best.reading.hidden):
            _read_rivals(image, look_closely(image, corners), options, tried)


def _may_be_read(grid: Grid, options: ReadOptions) -> bool:
    is_legible = grid.area >= max(SMALLEST_BOARD, SMALLEST_CELL * grid.size) ** 2
    return is_legible and options.size in (None, grid.size)


def _read_rivals(
    image: Pixels, close_up: CloseUp, options: ReadOptions, tried: list[Attempt]
) -> bool:
    """A keypad or a margin can pass for one more row, so a place's near rivals are read too.

    Adds each to `tried`, and returns whether any is a puzzle.
    """
    has_puzzle = False
    for candidate in close_up.candidates:
        grid = candidate.grid
        is_needless = candidate.belief < HOLED and any(old.is_certain for old in tried)
        if is_needless or not _may_be_read(grid, options):
            continue
        attempt = next((old for old in tried if old.lies_on(grid)), None)
        if attempt is None:
            attempt = _attempt(image, close_up.maps, candidate, options).after(tried)
            tried.append(attempt)
        has_puzzle |= attempt.is_puzzle
        if attempt.is_certain or attempt.is_whole:
            break
    return has_puzzle


def _attempt(
    image: Pixels, maps: FinderMaps, candidate: GridCandidate, options: ReadOptions
) -> Attempt:
    cells = Measurements(image, candidate, options)
    return Attempt(maps, cells, read_cells(cells, Corrections()))


def _one_for_each_place(tried: list[Attempt]) -> list[Attempt]:
    """The best score wins. A much smaller grid loses, since a part of a board is no puzzle."""
    kept: list[Attempt] = []
    left = sorted(tried, key=lambda attempt: -attempt.area)
    while left:
        here = [a for a in left if a.overlaps(left[0])]
        whole = [a for a in here if a.area > left[0].area / 2]
        # So does a slightly smaller one, within a plain grid, unless it is surely a puzzle.
        whole = [a for a in whole if a.is_certain or not any(a.is_part_of(b) for b in whole)]
        best = max(whole, key=lambda a: (a.is_puzzle, a.reading.score, a.cells.candidate.belief))
        if best.is_puzzle:
            others = [a.reading for a in whole if not a.lies_on(best.cells.grid, 2 * SAME_PLACE)]
            best = replace(best, reading=likeliest([best.reading, *others]))
        kept.append(best)
        left = [
            a
            for a in left
            if a not in (here if best.is_puzzle or is_a_board(best.cells) else whole)
        ]
    return kept


def _in_reading_order(boards: list[Attempt]) -> tuple[Attempt, ...]:
    """A board starts a new row if its middle lies below the whole of the row's first."""
    places, row, bottom = {}, 0, -np.inf
    for board in sorted(boards, key=lambda board: board.cells.grid.corners[:, 1].min()):
        corners = board.cells.grid.corners
        if corners[:, 1].mean() > bottom:
            row, bottom = row + 1, corners[:, 1].max()
        places[board] = row, corners[:, 0].mean()
    return tuple(sorted(boards, key=lambda board: places[board]))


def _at_stored_place(image: Pixels, options: ReadOptions, found: Attempt | None) -> Attempt | None:
    """A learnt game's board where it lay before, if the search did worse."""
    from gridglance.vision.looks.applying import stored_places
    from gridglance.vision.looks.matching import recognise

    for corners, size in stored_places(image, options.looks):
        cells = Measurements(image, GridCandidate.between(corners, size), options)
        if options.size in (None, size) and (match := cells.measure(recognise)):
            attempt = Attempt(
                look_closely(image, corners).maps, cells, read_cells(cells, Corrections())
            )
            is_known = found and found.cells.measure(recognise)
            if attempt.reading.is_proved or not (is_known and is_known.look is match.look):
                return attempt
    return None


def _read_at(image: Pixels, corners: Floats, options: ReadOptions) -> Attempt:
    close_up = look_closely(image, corners)
    sizes = [*(seen.grid.size for seen in close_up.candidates), USUAL_SIZE]
    if options.puzzle:
        family = family_named(options.puzzle)
        sizes = [size for size in (*sizes, family.default_size) if size in family.sizes]
    candidate = GridCandidate.between(corners, options.size or sizes[0])
    # Corners set by hand give way to a board's own within half a cell.
    reach = min(candidate.grid.cell_size) / 2
    for seen in close_up.candidates:
        if seen.grid.size == candidate.grid.size and abs(seen.grid.corners - corners).max() < reach:
            candidate = replace(seen, overhang=0, lag=0)
    return _attempt(image, close_up.maps, candidate, options)
