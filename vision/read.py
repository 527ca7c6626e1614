"""The reader: from an image to the board that it shows."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import islice

import cv2
import numpy as np

from gridglance.solver import FRUIT
from gridglance.vision.image.grid import Floats, Grid, Pixels
from gridglance.vision.locate.finder import Survey
from gridglance.vision.locate.placements import CloseUp, Sighting, look_closely, outlines, overview
from gridglance.vision.reading import Guidance, Reading
from gridglance.vision.recognise import SUDOKU_SIZES, Evidence, recognise
from gridglance.vision.settle.correct import is_proper
from gridglance.vision.settle.doubt import interpret

# Pixels a side for the search: the first finds nearly all boards, the second those that fill the
# image with a few large cells, and the last those that are tiny in it.
OVERVIEW_SIDES = (288, 160, 720)
MOST_PLACES = 6  # looked at closely for each overview
SMALLEST_BOARD = 48  # pixels a side
FEWEST_SYMBOLS = 2  # an emptier grid is a logo or a menu's preview
# The finder's mean belief in a grid's cells. Below it lie keypads and lists, which count as a
# board only if they read as a puzzle with one solution.
CONVINCING = 0.8
PUZZLE_PREFERENCE = 4  # how many times larger another grid must be to outrank a flawed puzzle
SNAP_REACH = 0.5  # cells: corners set by hand this near to a board's own give way to them


@dataclass(frozen=True, eq=False)
class Attempt:
    """A reading and the stages behind it."""

    close_up: Survey
    evidence: Evidence
    reading: Reading

    @property
    def grid(self) -> Grid:
        return self.reading.grid

    @property
    def is_puzzle(self) -> bool:
        return self.reading.refusal is None

    @property
    def is_proper(self) -> bool:
        board = self.reading.board
        return self.is_puzzle and board is not None and is_proper(board)

    @property
    def is_proven(self) -> bool:
        """Any sixteen patches may solve by luck, so the finder must believe in a 4x4 too."""
        return self.is_proper and (self.grid.size > 4 or self.evidence.sighting.belief > CONVINCING)

    def holds(self, corners: Floats) -> bool:
        return cv2.pointPolygonTest(self.grid.corners, corners.mean(axis=0).tolist(), False) >= 0


def read_board(image: Pixels, guidance: Guidance) -> Reading | None:
    """The largest puzzle in the image, or failing that its largest grid; None if it has neither."""
    left, top, width, height = guidance.crop or (0, 0, image.shape[1], image.shape[0])
    whole, attempts = None, []
    if guidance.corners:
        left = top = 0
        attempts = [_read_at(image, np.array(guidance.corners, np.float32), guidance)]
    elif min(width, height) >= SMALLEST_BOARD:
        image = image[top : top + height, left : left + width]
        whole, attempts = _search(image, guidance)

    best, other_boards = _choose(attempts)
    if guidance.debug_dir:
        from gridglance.vision.debug import write_stages

        write_stages(guidance.debug_dir, image, whole, best)
    if best is None:
        return None
    grid = Grid(best.grid.quads + np.array([left, top], np.float32))
    evidence = best.evidence

    def finished(reading: Reading) -> Reading:
        return replace(
            reading,
            grid=grid,
            other_boards=other_boards,
            with_fixes=lambda fixes: finished(interpret(evidence, guidance, fixes)),
        )

    return finished(best.reading)


def _choose(attempts: list[Attempt]) -> tuple[Attempt | None, int]:
    """The board that the player means, and how many other puzzles there are."""
    # Newspapers print yesterday's solution beside the puzzle; that is no second board.
    puzzles = [a for a in attempts if a.is_puzzle and (0 in a.reading.cells or a.reading.entered)]
    if any(puzzle.is_proper for puzzle in puzzles):
        return max(puzzles, key=lambda puzzle: puzzle.grid.area), len(puzzles) - 1
    best = max(attempts, key=lambda a: a.grid.area * PUZZLE_PREFERENCE**a.is_puzzle, default=None)
    return best, len(puzzles) - 1 if best in puzzles else 0


def _search(image: Pixels, guidance: Guidance) -> tuple[Survey, list[Attempt]]:
    attempts: list[Attempt] = []
    for side in OVERVIEW_SIDES:
        whole = overview(image, side)
        places = outlines(image, whole)
        for corners in islice(places, MOST_PLACES):
            area = cv2.contourArea(corners)
            known = any(
                a.is_proper and a.holds(corners) and area < 2 * a.grid.area for a in attempts
            )
            if known or area < SMALLEST_BOARD**2:
                continue
            close_up = look_closely(image, corners)
            places += close_up.neighbours
            if attempt := _best_placement(image, close_up, guidance):
                attempts = _with_attempt(attempts, attempt)
        if any(attempt.is_proper for attempt in attempts):
            break
    return whole, attempts


def _with_attempt(attempts: list[Attempt], new: Attempt) -> list[Attempt]:
    """One reading for each place. A much smaller one loses, since a part of a grid is no puzzle."""
    rivals = [old for old in attempts if old.holds(new.grid.corners) or new.holds(old.grid.corners)]
    largest = max(attempt.grid.area for attempt in (*rivals, new))
    whole = [attempt for attempt in (*rivals, new) if attempt.grid.area > largest / 2]
    best = max(whole, key=lambda attempt: (attempt.is_proper, attempt.evidence.sighting.belief))
    return [*(old for old in attempts if old not in rivals), best]


def _attempt(image: Pixels, close_up: CloseUp, sighting: Sighting, guidance: Guidance) -> Attempt:
    evidence = recognise(image, sighting, guidance)
    return Attempt(close_up.survey, evidence, interpret(evidence, guidance, fixes={}))


def _best_placement(image: Pixels, close_up: CloseUp, guidance: Guidance) -> Attempt | None:
    """A keypad or a margin can pass for one more row, so near rivals are read too."""
    likeliest = None
    for sighting in close_up.sightings:
        if likeliest and sighting.grid.size not in (*SUDOKU_SIZES, FRUIT.size):
            continue
        attempt = _attempt(image, close_up, sighting, guidance)
        if np.count_nonzero(attempt.reading.cells) < FEWEST_SYMBOLS:
            break
        if attempt.is_proven:
            return attempt
        likeliest = likeliest or attempt
    return likeliest if likeliest and likeliest.evidence.sighting.belief > CONVINCING else None


def _read_at(image: Pixels, corners: Floats, guidance: Guidance) -> Attempt:
    close_up = look_closely(image, corners)
    found = close_up.sightings[0].grid.size if close_up.sightings else 9
    size = FRUIT.size if guidance.puzzle == "fruit" else guidance.size or found
    grid = Grid.from_corners(corners, size)
    walls: Floats = np.zeros((2, size, size - 1))
    reach = SNAP_REACH * min(grid.cell_size)
    for seen in close_up.sightings:
        if seen.grid.size == size and abs(seen.grid.corners - corners).max() < reach:
            grid, walls = seen.grid, seen.walls
    return _attempt(image, close_up, Sighting(grid, np.ones((size, size)), walls, 0), guidance)
