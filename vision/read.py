"""The reader: the loop over an image's places, and over the families at each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import cv2
import numpy as np

from gridglance.solver.families import FAMILIES, family_named
from gridglance.solver.model.family import Family
from gridglance.vision.decode.choice import best_reading
from gridglance.vision.decode.settling import settle
from gridglance.vision.decode.trials import try_solving
from gridglance.vision.families import reader_of
from gridglance.vision.image.grid import Floats, Grid, Pixels
from gridglance.vision.locate.finder import FinderMaps
from gridglance.vision.locate.placements import CloseUp, look_closely, outlines, overview
from gridglance.vision.looks.applying import stored_places, with_look
from gridglance.vision.looks.matching import recognise
from gridglance.vision.measure.board import Cells
from gridglance.vision.measure.lettered import glyphs_of, lettered, upright
from gridglance.vision.measure.pictured import pictured
from gridglance.vision.options import Corrections, ReadOptions
from gridglance.vision.reading import Evidence, GridCandidate, Reading

# Pixels a side for the search: the first finds nearly all boards, the second those that fill the
# image with a few large cells, and the last those that are tiny in it.
OVERVIEW_SIDES = (288, 160, 720)
MOST_PLACES = 6  # looked at closely for each overview
SMALLEST_BOARD = 48  # pixels a side
FEWEST_SYMBOLS = 2  # an emptier grid with no markings is a logo or a menu's preview
# The finder's mean belief in a grid's cells. Below it lie keypads and lists, which count as a
# board only if they read as a puzzle with one solution.
CONVINCING = 0.8
OTHER_GAME = 0.9  # the same for a grid that is no puzzle of ours; below it lie menus of icons
PLAINLY_PLACED = 0.97  # from this belief, no other view would put a board anywhere else
SAME_PLACE = 0.25  # cells: grids whose corners lie nearer than this are read only once
SLIPPED = 0.75  # cells: grids whose corners lie further apart than this differ by a row
PUZZLE_PREFERENCE = 4  # how many times larger another grid must be to outrank a flawed puzzle
LEAST_OTHER_BOARD = 0.1  # of the main board's area; smaller ones are examples and previews
LARGEST_ICON = 0.04  # of the image's area
SNAP_REACH = 0.5  # cells: corners set by hand this near to a board's own give way to them
USUAL_SIZE = 9  # cells a side, between corners in which no lattice shows


@dataclass(frozen=True, eq=False)
class Attempt:
    """A reading and the stages behind it."""

    close_up: FinderMaps
    cells: Cells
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
    def ends_search(self) -> bool:
        reading = self.reading
        is_solvable = reading.board and not reading.refusal and try_solving(reading.board).solution
        return reading.is_proved or bool(self.is_plain and is_solvable)

    def lies_on(self, grid: Grid, reach: float = SAME_PLACE) -> bool:
        own = self.cells.grid
        apart = abs(own.corners - grid.corners).max() / min(own.cell_size)
        return own.size == grid.size and bool(apart < reach)

    def slipped_off(self, other: Attempt) -> bool:
        """With a margin for one of its rows, a small grid may well solve by luck."""
        grid = other.cells.grid
        is_rival = other.is_plain and not self.is_plain and self.cells.grid.size == grid.size
        return is_rival and not self.lies_on(grid, SLIPPED)

    def holds(self, corners: Floats) -> bool:
        middle = corners.mean(axis=0).tolist()
        return cv2.pointPolygonTest(self.cells.grid.corners, middle, False) >= 0

    def rules_out(self, corners: Floats) -> bool:
        """Whether a place is this same board, or too narrow to hold another that counts."""
        if not self.reading.is_proved:
            return False
        if self.holds(corners) and cv2.contourArea(corners) < 2 * self.area:
            return True
        narrowest = min(cv2.minAreaRect(corners)[1])
        return narrowest**2 < LEAST_OTHER_BOARD * self.area and not _is_a_solution(self.reading)


@dataclass(frozen=True, eq=False)
class Find:
    """What the search of one image came to."""

    whole: FinderMaps | None
    best: Attempt | None
    other_boards: int = 0
    boards: tuple[Attempt, ...] = ()
    """Every puzzle in the image, in reading order."""


def find_board(image: Pixels, read_options: ReadOptions) -> Find:
    """The largest puzzle in the image, or failing that its largest grid."""
    if read_options.corners:
        return Find(None, _read_at(image, np.array(read_options.corners, np.float32), read_options))
    if min(read_options.crop[2:] if read_options.crop else image.shape[:2]) < SMALLEST_BOARD:
        return Find(None, None)
    whole, attempts = _search(image, read_options)
    best, others = _choose(attempts)
    if not (read_options.crop or (best and best.reading.is_proved)):
        best = _at_stored_place(image, read_options, best) or best
    boards = sorted((a for a in attempts if a.is_puzzle), key=lambda a: a.cells.grid.corners[0, 1])
    return Find(whole, best, others, tuple(boards))


def read_cells(cells: Cells, corrections: Corrections, family: str | None = None) -> Reading:
    """The best reading of one grid, by any family or by the one named."""
    cells = replace(cells, told=corrections.symbols)
    is_told = cells.read_options.is_told
    proposals = _proposals(cells, family or cells.read_options.puzzle)
    best = best_reading(settle(evidence, corrections, is_told) for evidence in proposals)
    return best or settle(_unclaimed(cells), corrections, is_told)


def _families(size: int, name: str | None) -> list[Family]:
    """One that has only this size comes first, so that its boards pay nothing for the others."""
    families = [each for each in FAMILIES if size in each.sizes and name in (None, each.name)]
    return sorted(families, key=lambda family: len(family.sizes) > 1)


def _proposals(cells: Cells, name: str | None) -> Iterator[Evidence]:
    match = cells.measure(recognise)
    if match:
        name = match.look.puzzle
        cells = replace(
            cells, read_options=replace(cells.read_options, puzzle=name), taught=match.taught
        )
    for family in _families(cells.grid.size, name):
        if reader := reader_of(family.name):
            for evidence in reader.propose(cells):
                yield with_look(evidence, cells, match.look) if match else evidence


def _unclaimed(cells: Cells) -> Evidence:
    if glyphs_of(cells).shows_pictures:
        return Evidence(None, 0, cells.candidate, (), pictured(cells, None))
    cells = upright(cells)
    return Evidence(None, 0, cells.candidate, (), lettered(cells))


def _choose(attempts: list[Attempt]) -> tuple[Attempt | None, int]:
    """The board that the player means, and how many other puzzles there are."""
    # Newspapers print yesterday's solution beside the puzzle; that is no second board.
    puzzles = [a for a in attempts if a.is_puzzle and not _is_a_solution(a.reading)]
    if any(puzzle.reading.is_proved for puzzle in puzzles):
        best = max(puzzles, key=lambda puzzle: puzzle.area)
    elif attempts:
        best = max(attempts, key=lambda a: a.area * PUZZLE_PREFERENCE**a.is_puzzle)
    else:
        return None, 0
    others = [
        other
        for other in puzzles
        if other is not best and other.reading.is_proved
        if other.area > LEAST_OTHER_BOARD * best.area
    ]
    return best, len(others)


def _is_a_solution(reading: Reading) -> bool:
    return all(reading.cells) and not reading.entered


def _search(image: Pixels, read_options: ReadOptions) -> tuple[FinderMaps, list[Attempt]]:
    left, top, width, height = read_options.crop or (0, 0, image.shape[1], image.shape[0])
    part, origin = image[top : top + height, left : left + width], np.array([left, top], np.float32)
    attempts: list[Attempt] = []
    tried: list[Attempt] = []
    for side in OVERVIEW_SIDES:
        whole = overview(part, side)
        places = outlines(part, whole)
        for corners in islice(places, MOST_PLACES):
            is_settled = any(attempt.rules_out(corners + origin) for attempt in attempts)
            if is_settled or cv2.contourArea(corners) < SMALLEST_BOARD**2:
                continue
            close_up = look_closely(part, corners)
            places += close_up.neighbours
            moved = [replace(s, grid=Grid(s.grid.quads + origin)) for s in close_up.candidates]
            close_up = replace(close_up, candidates=moved)
            if attempt := _best_placement(image, close_up, read_options, tried):
                attempts = _with_attempt(attempts, attempt)
        if any(attempt.ends_search for attempt in attempts):
            break
    return whole, attempts


def _with_attempt(attempts: list[Attempt], new: Attempt) -> list[Attempt]:
    """One reading for each place. A much smaller one loses, since a part of a grid is no puzzle."""
    rivals = [
        old
        for old in attempts
        if old.holds(new.cells.grid.corners) or new.holds(old.cells.grid.corners)
    ]
    largest = max(attempt.area for attempt in (*rivals, new))
    whole = [attempt for attempt in (*rivals, new) if attempt.area > largest / 2]
    whole = [attempt for attempt in whole if not any(map(attempt.slipped_off, whole))]
    best = max(whole, key=lambda a: (a.reading.is_proved, a.is_puzzle, a.cells.candidate.belief))
    return [*(old for old in attempts if old not in rivals), best]


def _attempt(
    image: Pixels, close_up: CloseUp, candidate: GridCandidate, read_options: ReadOptions
) -> Attempt:
    cells = Cells(image, candidate, read_options)
    return Attempt(close_up.survey, cells, read_cells(cells, Corrections()))


def _best_placement(
    image: Pixels, close_up: CloseUp, read_options: ReadOptions, tried: list[Attempt]
) -> Attempt | None:
    """A keypad or a margin can pass for one more row, so near rivals are read too.

    Each grid that is read is added to `tried`.
    """
    likeliest = None
    for candidate in close_up.candidates:
        grid = candidate.grid
        if grid.area < SMALLEST_BOARD**2 or read_options.size not in (None, grid.size):
            continue
        if likeliest and not _families(grid.size, read_options.puzzle):
            continue
        if likeliest and likeliest.is_puzzle and candidate.belief < CONVINCING:
            continue
        attempt = next((old for old in tried if old.lies_on(grid)), None)
        if attempt is None:
            tried.append(attempt := _attempt(image, close_up, candidate, read_options))
        if _is_blank(attempt.reading) or _is_an_icon(attempt.reading, image):
            break
        if attempt.reading.is_proved and not _is_shifted(attempt, likeliest):
            return attempt
        likeliest = likeliest or attempt
        if candidate.belief > PLAINLY_PLACED and not candidate.overhang:
            break
    if likeliest is None or read_options.puzzle or read_options.size:
        return likeliest
    least = CONVINCING if likeliest.is_puzzle else OTHER_GAME
    return likeliest if likeliest.cells.candidate.belief > least else None


def _is_shifted(rival: Attempt, likeliest: Attempt | None) -> bool:
    """A grid that slips off a partly covered board has a blind row too, and may solve by luck."""
    if (
        not (likeliest and likeliest.is_puzzle)
        or rival.cells.grid.size != likeliest.cells.grid.size
    ):
        return False
    return len(rival.reading.hidden) > rival.cells.grid.size // 2


def _is_blank(reading: Reading) -> bool:
    markings = reading.rules.markings if reading.rules else None
    is_marked = markings and (markings.regions or markings.cages or markings.signs)
    return not is_marked and sum(map(bool, reading.cells)) < FEWEST_SYMBOLS


def _is_an_icon(reading: Reading, image: Pixels) -> bool:
    """A tiny board under a ribbon or a title is an app's emblem, not a game in play."""
    is_tiny = reading.grid.area < LARGEST_ICON * image.shape[0] * image.shape[1]
    return is_tiny and len(reading.hidden) > reading.grid.size // 2


def _at_stored_place(
    image: Pixels, read_options: ReadOptions, found: Attempt | None
) -> Attempt | None:
    """A learnt game's board where it lay before, if the search did worse."""
    for corners, size in stored_places(image, read_options.looks):
        cells = Cells(image, _plain_candidate(corners, size), read_options)
        if read_options.size in (None, size) and (match := cells.measure(recognise)):
            close_up = look_closely(image, corners).survey
            attempt = Attempt(close_up, cells, read_cells(cells, Corrections()))
            is_known = found and found.cells.measure(recognise)
            if attempt.reading.is_proved or not (is_known and is_known.look is match.look):
                return attempt
    return None


def _plain_candidate(corners: Floats, size: int) -> GridCandidate:
    grid = Grid.from_corners(corners, size)
    return GridCandidate(grid, np.ones((size, size)), np.zeros((2, size, size - 1)), 0)


def _read_at(image: Pixels, corners: Floats, read_options: ReadOptions) -> Attempt:
    close_up = look_closely(image, corners)
    sizes = [*(seen.grid.size for seen in close_up.candidates), USUAL_SIZE]
    if read_options.puzzle:
        family = family_named(read_options.puzzle)
        sizes = [size for size in (*sizes, family.default_size) if size in family.sizes]
    size = read_options.size or sizes[0]
    candidate = _plain_candidate(corners, size)
    reach = SNAP_REACH * min(candidate.grid.cell_size)
    for seen in close_up.candidates:
        if seen.grid.size == size and abs(seen.grid.corners - corners).max() < reach:
            candidate = replace(seen, overhang=0)
    return _attempt(image, close_up, candidate, read_options)
