"""Finding boards: outline them in the whole image, then look closely at each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Grid, Pixels
from gridglance.vision.image.sampling import project, shrink, view_of
from gridglance.vision.locate.bridging import bridged
from gridglance.vision.locate.finder import FinderMaps, outline, run_finder
from gridglance.vision.locate.lattice import Lattice, fit_lattice
from gridglance.vision.locate.windows import best_windows, walls_within
from gridglance.vision.nets.finder import FINDER_MULTIPLE
from gridglance.vision.reading import GridCandidate

NARROWEST_OVERVIEW = 160  # pixels, which decides for a long scrolling screenshot

CLOSE_SIDE = 256  # pixels
CLOSE_PITCH = 18  # pixels; a board of many cells gets a larger view to reach this
MARGIN = 0.13  # of the close view, on each side of the board
SETTLED = 0.09  # of the board's side: corners that moved further call for another look
MOST_LOOKS = 3
SMALLEST_NEIGHBOUR = 0.07  # of the close view
HOLED = 0.75  # a grid's mean presence, below which something large may lie on its middle
BLIND = 0.75  # of a line's cells

SLIPPED = 0.3  # a cell's agreement with the lattice, below which it may lie anywhere
LEAST_ROOM = 0.05  # cells from a centre to the image's edge; with less, a symbol may be lost
WHOLE_ROOM = 0.4  # and with less than this, the edge has cut into the cell
TOUCHED = 0.2  # the probability of a cover from which a cell's place is not relied on
FEWEST_LINES = 4  # that are clear, to place the others by
# In cells: how far centres may stray from upright lines, or from even steps, and count as such.
UPRIGHT_TOLERANCE = 0.014
EVEN_TOLERANCE = 0.025
GAPPED = 1.2  # of the step on a cell's other side; a longer one crosses a gap between boxes
LEAP = 1.5  # of the usual step: nearer two cells than one, and no gap lies beside an outer line


@dataclass(frozen=True, eq=False)
class CloseUp:
    maps: FinderMaps
    candidates: list[GridCandidate]
    """Likeliest first."""
    neighbours: list[Floats]
    """Rough corners of other boards, which from afar had merged with this one."""


def overview(image: Pixels, side: int) -> FinderMaps:
    """The maps of the whole image, shrunk to about `side` squared pixels."""
    height, width = image.shape[:2]
    scale = max(side / (height * width) ** 0.5, NARROWEST_OVERVIEW / min(height, width))
    return run_finder(shrink(image, scale))


def outlines(image: Pixels, seen: FinderMaps) -> list[Floats]:
    """Rough corners of each likely board in the image, largest first."""
    scale = np.divide(image.shape[1::-1], seen.view.shape[1::-1]).astype(np.float32)
    return [outline(region) * scale for region in seen.regions()]


def look_closely(image: Pixels, corners: Floats) -> CloseUp:
    """Straighten and enlarge the board near `corners`, again if the first guess was far off."""
    side, found, neighbours = CLOSE_SIDE, None, []
    for look in range(MOST_LOOKS):
        frame = ((UNIT_SQUARE * (1 - 2 * MARGIN) + MARGIN) * side).astype(np.float32)
        to_image = np.asarray(cv2.getPerspectiveTransform(frame, corners), np.float32)
        seen = run_finder(view_of(image, to_image, side))
        middle = np.s_[side // 12 : side // 6, side // 12 : side // 6]
        regions = sorted(seen.regions(), key=lambda region: -int(region[middle].sum()))
        if not regions:
            break
        if look == 0:
            sizeable = [other for other in regions[1:] if other.mean() > SMALLEST_NEIGHBOUR]
            neighbours = [project(outline(other), to_image) for other in sizeable]
        lattice = fit_lattice(seen, regions[0])
        candidates = list(_placements(lattice, to_image, image)) if lattice else []
        if lattice and all(each.belief < HOLED for each in candidates):
            candidates[:0] = filter(None, [bridged(seen, lattice, to_image)])
        if not candidates or not _is_plausible(candidates[0].grid.corners, image):
            # The board may be too small in this view, or its cells too fine.
            corners, side = project(outline(regions[0]), to_image), CLOSE_SIDE * 3 // 2
            continue
        found = CloseUp(seen, list(map(_without_leaps, candidates)), neighbours)
        grid = candidates[0].grid
        moved = np.abs(project(grid.corners, np.linalg.inv(to_image)) - frame).max()
        wanted = (
            round(grid.size * CLOSE_PITCH / (1 - 2 * MARGIN) / FINDER_MULTIPLE) * FINDER_MULTIPLE
        )
        if moved < SETTLED * side * (1 - 2 * MARGIN) and side >= wanted:
            break
        corners, side = grid.corners, max(wanted, CLOSE_SIDE)
    return found or CloseUp(seen, [], neighbours)


def past_blind_lines(grid: Grid, hidden: frozenset[int]) -> Iterator[Floats]:
    """For each outer line that is nearly all hidden, the corners one line away from it."""
    is_hidden = np.isin(range(grid.size**2), [*hidden]).reshape(grid.size, grid.size)
    for quarters in range(4):
        if np.rot90(is_hidden, quarters)[0].mean() >= BLIND:
            corners = np.roll(grid.corners, -quarters, axis=0)
            yield grid.corners + (corners[2:] - corners[:2]).mean(axis=0) / grid.size


def _is_plausible(corners: Floats, image: Pixels) -> bool:
    """A fit to a few stray points can fold over or shoot far past the image."""
    reach = max(image.shape[:2])
    return bool(cv2.isContourConvex(corners) and (abs(corners - reach / 2) < reach).all())


def _placements(lattice: Lattice, to_image: Floats, image: Pixels) -> Iterator[GridCandidate]:
    centres = project(lattice.centres, to_image)
    room, present = _room(centres, image), lattice.presence > 0.5
    cut_off = (room < LEAST_ROOM).astype(np.float32)
    clear = (lattice.covered < TOUCHED) & (room > WHOLE_ROOM) & present
    for window, lag in best_windows(lattice, cut_off):
        yield GridCandidate(
            _grid_through(centres[window], clear[window]),
            lattice.presence[window] * (lattice.agreement[window] > SLIPPED),
            walls_within(lattice, window),
            float(1 - present[window].sum() / present.sum()),
            np.maximum(lattice.covered[window], cut_off[window]),
            lag,
        )


def _without_leaps(candidate: GridCandidate) -> GridCandidate:
    """An outer line a step too far out is not relied on: the count has lost a line beside it."""
    centres = candidate.grid.quads.mean(axis=1).reshape(*candidate.presence.shape, 2)
    leaps = np.zeros(centres.shape[:2], bool)
    for quarters in range(4):
        steps = np.linalg.norm(np.diff(np.rot90(centres, quarters), axis=0), axis=-1)
        # Perspective lengthens the next step too, and a cover may shorten it.
        usual = max(float(np.median(steps[1])), float(np.median(steps)))
        np.rot90(leaps, quarters)[0] |= np.median(steps[0]) > LEAP * usual
    return replace(candidate, presence=candidate.presence * ~leaps)


def _room(centres: Floats, image: Pixels) -> Floats:
    """Cells from each centre to the image's nearest edge."""
    pitch = np.median(np.linalg.norm(np.diff(centres, axis=0), axis=-1))
    return np.asarray(np.minimum(centres, image.shape[1::-1] - centres).min(axis=-1) / pitch)


def _grid_through(centres: Floats, clear: NDArray[np.bool_]) -> Grid:
    """Cells about (size, size, 2) centres; made upright where they nearly are, as on a screen.

    A cover or the image's edge bends the finder's waves, so the `clear` cells place the others.
    """
    across, down = _sides(centres.swapaxes(0, 1)).swapaxes(0, 1), _sides(centres)
    clear = clear | (clear.mean() < 0.5)
    xs, ys = _line_places(centres[..., 0], clear), _line_places(centres[..., 1].T, clear.T)
    pitch = np.median(np.diff(xs)), np.median(np.diff(ys))
    stray = np.abs(centres - np.stack(np.meshgrid(xs, ys), axis=-1))[clear].mean(axis=0)
    if (stray < UPRIGHT_TOLERANCE * np.array(pitch)).all():
        xs, ys = _evened(xs, clear.mean(axis=0) > 0.5), _evened(ys, clear.mean(axis=1) > 0.5)
        centres = np.stack(np.meshgrid(xs, ys), axis=-1)
        across, down = np.diag([np.median(np.diff(xs)), np.median(np.diff(ys))])
    x, y = (UNIT_SQUARE - 0.5).T[..., None]
    quads = centres[..., None, :] + x * across[..., None, :] + y * down[..., None, :]
    return Grid(quads.reshape(-1, 4, 2).astype(np.float32))


def _sides(centres: Floats) -> Floats:
    """Each cell's side along the first axis, from the steps to its neighbours but across a gap."""
    steps = np.diff(centres, axis=0)
    sides = np.stack([np.concatenate([steps[:1], steps]), np.concatenate([steps, steps[-1:]])])
    lengths = np.linalg.norm(sides, axis=-1, keepdims=True)
    gapless = lengths <= GAPPED * lengths.min(axis=0)
    return np.asarray((sides * gapless).sum(axis=0) / gapless.sum(axis=0))


def _line_places(places: Floats, clear: NDArray[np.bool_]) -> Floats:
    """The median of each column, over its clear cells if it has any."""
    clear = clear | ~clear.any(axis=0)
    ordered, counts = np.sort(np.where(clear, places, np.inf), axis=0), clear.sum(axis=0)
    return np.asarray(np.take_along_axis(ordered, np.array([counts - 1, counts]) // 2, 0).mean(0))


def _evened(places: Floats, clear: NDArray[np.bool_]) -> Floats:
    steps, clear = np.arange(len(places)), clear | (clear.sum() < FEWEST_LINES)
    pitch, start = np.polyfit(steps[clear], places[clear], 1)
    even = (start + pitch * steps).astype(np.float32)
    if np.abs(even - places)[clear].max() < EVEN_TOLERANCE * pitch:
        return np.asarray(even)
    # Gaps between boxes make the steps uneven, but none lies beside an outer line.
    step, places = np.median(np.diff(places)), places.copy()
    for outer, inner, sign in ((0, 1, -1), (-1, -2, 1)):
        if clear[inner] and not clear[outer]:
            places[outer] = places[inner] + sign * step
    return places
