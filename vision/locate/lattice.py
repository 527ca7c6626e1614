"""From the finder's waves to numbered cells."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats
from gridglance.vision.locate.finder import FinderMaps, Region, points_of
from gridglance.vision.nets.finder import FINDER_STRIDE

TURN = 2 * np.pi
SMALLEST_PITCH = 8  # view pixels; the maps cannot hold a finer wave
# Mean agreement, from 0 to 1, of the waves with one smooth lattice. Text and keypads fall below.
LEAST_COHERENCE = 0.35
# How many cells' worth of pull the smooth fit has on a cell, against the cell's own evidence.
SMOOTH_FIT_WEIGHT = 0.6
# Of a wave's usual speed: slower than perspective or noise makes it, and as in the widest gap.
SLOWED, SLOWEST = 0.8, 0.45
SPARE_CELLS = 1  # around the region, as the finder may have cut a blank outer row


@dataclass(frozen=True, eq=False)
class Lattice:
    """A table of cells, a little larger than the board that lies in it."""

    centres: Floats
    """(rows, columns, 2): x, y in the view."""
    presence: Floats
    """(rows, columns): the probability that the cell is part of a board."""
    walls: Floats
    """(2, rows, columns): the probability of a box line left of each cell, and above it."""
    agreement: Floats
    """(rows, columns), up to 1: low where the count of cells has slipped against the waves."""
    covered: Floats
    """(rows, columns): the probability that something may hide the cell's symbol."""


def fit_lattice(seen: FinderMaps, region: Region) -> Lattice | None:
    points = points_of(region)
    middle, reach = points.mean(axis=0), points.std(axis=0) * 2 + 1
    everywhere = points_of(np.ones_like(region)).reshape(*region.shape, 2)
    terms = _cubic_terms((everywhere - middle) / reach)
    weights = region * seen.board * np.abs(seen.phases).clip(0, 1)
    fits = [_unwrap(wave, weight, terms) for wave, weight in zip(seen.phases, weights, strict=True)]
    smooth = np.stack(
        [_across_gaps(seen.phases[k], weights[k], fits[k][0], k) for k in (0, 1)], axis=-1
    )
    coherence = min(agreement for _, agreement in fits)
    slopes = np.stack([np.gradient(smooth[..., k], axis=1 - k)[region] for k in (0, 1)], axis=1)
    steps = np.median(slopes, axis=0)
    if (
        coherence < LEAST_COHERENCE
        or not (steps > 0.02).all()
        or steps.max() > FINDER_STRIDE / SMALLEST_PITCH
    ):
        return None

    smooth -= np.floor(smooth[region].min(axis=0)) - SPARE_CELLS
    shape = np.ceil(smooth[region].max(axis=0)).astype(int)[::-1] + SPARE_CELLS
    # From a cell's centre to the next across a gap, the wave runs slower.
    slopes = np.where(slopes < SLOWED * steps, slopes.clip(SLOWEST * steps), steps)
    centres, agreement = _centres(
        seen, region, smooth[region], weights[:, region].T, shape, FINDER_STRIDE / slopes
    )
    across, down = np.gradient(centres, axis=1), np.gradient(centres, axis=0)

    def mean_at(plane: Floats, offsets: list[tuple[float, float]]) -> Floats:
        spots = [(centres + x * across + y * down) / FINDER_STRIDE - 0.5 for x, y in offsets]
        samples = cv2.remap(plane, np.vstack(spots, dtype=np.float32), None, cv2.INTER_LINEAR)
        return np.asarray(samples.reshape(len(spots), *shape).mean(axis=0))

    along = (-0.25, 0, 0.25)
    inside = [(x, y) for x in along for y in along]
    presence, covered = mean_at(seen.board, inside), mean_at(seen.covered, inside)
    walls = [
        mean_at(seen.walls[0], [(-0.5, y) for y in along]),
        mean_at(seen.walls[1], [(x, -0.5) for x in along]),
    ]
    return Lattice(centres, presence, np.array(walls), agreement, covered)


def _cubic_terms(points: Floats) -> Floats:
    """Enough for perspective and bent paper."""
    x, y = points[..., 0], points[..., 1]
    xx, yy = x * x, y * y
    return np.stack([np.ones_like(x), x, y, xx, x * y, yy, xx * x, xx * y, x * yy, yy * y], axis=-1)


def _least_squares(terms: Floats, values: Floats, weights: Floats) -> Floats:
    weighted = terms.T * weights
    normal = (weighted @ terms).astype(np.float64)
    # A slight ridge keeps the fit tame where a region is too thin to fix every term.
    normal += np.eye(len(normal)) * (1e-6 * normal.trace() + 1e-9)
    return np.asarray(np.linalg.solve(normal, weighted @ values), np.float32)


def _unwrap(wave: NDArray[np.complex64], weights: Floats, terms: Floats) -> tuple[Floats, float]:
    """A smooth count of cells whose fraction follows the wave, and how well it does so.

    The slopes are fitted first, since a slope is known without knowing which cell it is in.
    """
    width, listed = wave.shape[1], terms.reshape(-1, terms.shape[-1])
    inside, turns, weights = weights > 0, np.angle(wave).ravel() / TURN, weights.ravel()
    across = np.flatnonzero(np.pad(inside[:, :-1] & inside[:, 1:], ((0, 0), (0, 1))))
    down = np.flatnonzero(inside[:-1] & inside[1:])
    near, far = np.concatenate([across, down]), np.concatenate([across + 1, down + width])
    slopes, trust = _nearest(turns[far] - turns[near]), weights[near] * weights[far]
    rises = listed.take(far, axis=0) - listed.take(near, axis=0)
    factors = _least_squares(rises, slopes, trust)
    typical = np.abs(rises[:, 1:3] @ factors[1:3]).max(initial=1e-3)
    for _ in range(2):
        misses = (slopes - rises @ factors) / (0.4 * typical)
        factors = _least_squares(rises, slopes, trust / (1 + misses**2))

    own = np.flatnonzero(inside)
    own_terms, turns, trust = listed.take(own, axis=0), turns[own], weights[own]
    strengths, angles = np.abs(wave.ravel()[own]), TURN * (turns - own_terms @ factors)
    pulls = trust * strengths
    factors[0] = np.arctan2(pulls @ np.sin(angles), pulls @ np.cos(angles)) / TURN
    for _ in range(4):
        misses = _nearest(turns - own_terms @ factors)
        factors += _least_squares(own_terms, misses, trust / (1 + (misses / 0.15) ** 2))
    agreement = (strengths * np.cos(TURN * misses)).mean()
    return (listed @ factors).reshape(inside.shape), float(agreement)


def _nearest(turns: Floats) -> Floats:
    """From the nearest whole turn."""
    return np.asarray(turns - np.rint(turns))


def _across_gaps(wave: NDArray[np.complex64], weights: Floats, smooth: Floats, axis: int) -> Floats:
    """Follow the wave where a whole line of it leaves the smooth fit, as at a gap between boxes.

    Without this, a wide gap is counted as one more row of cells.
    """
    angles = TURN * smooth
    left_over = (wave * (np.cos(angles) - 1j * np.sin(angles)) * weights).sum(axis=axis)
    strength = weights.sum(axis=axis)
    lines = np.flatnonzero((strength > strength.max() / 3) & (np.abs(left_over) > strength / 4))
    if not len(lines):
        return smooth
    drift = np.interp(np.arange(len(strength)), lines, np.unwrap(np.angle(left_over[lines])) / TURN)
    return smooth + np.expand_dims(drift, axis).astype(np.float32)


def _centres(
    seen: FinderMaps,
    region: Region,
    places: Floats,
    weights: Floats,
    shape: NDArray[np.int_],
    pitches: Floats,
) -> tuple[Floats, Floats]:
    """Each cell's centre as the waves within it say, and how well they agree with the fit."""
    extent, points = shape[::-1].astype(np.float32), points_of(region)
    to_view = _least_squares(_cubic_terms(places / extent * 2 - 1), points, weights.mean(axis=1))
    middles = np.indices(tuple(shape), np.float32)[::-1].transpose(1, 2, 0) + 0.5
    centres = _cubic_terms(middles / extent * 2 - 1) @ to_view

    cells = np.ravel_multi_index(tuple(places.astype(int).T[::-1]), tuple(shape), mode="clip")
    misses = _nearest(np.angle(seen.phases[:, region].T) / TURN - places)
    within = places - np.floor(places)
    votes = points - (within - 0.5 + misses) * pitches
    # A cell's middle counts most: its rim may reach into a gap, where the wave runs slowly.
    weights = weights * np.multiply(*np.sin(np.pi * within).T)[:, None] ** 2
    prior = SMOOTH_FIT_WEIGHT * np.median(pitches, axis=0).prod() / FINDER_STRIDE**2 / 4

    def total(values: Floats) -> Floats:
        return np.bincount(cells, values, shape.prod()).reshape(shape).astype(np.float32)

    agreements = []
    for axis, weight in enumerate(weights.T):
        evidence = total(weight) + prior
        pull = total(weight * votes[:, axis]) - total(weight) * centres[..., axis]
        # Beside a gap, a whole line of cells stands off the smooth fit.
        shared = pull.sum(axis, keepdims=True) / (total(weight).sum(axis, keepdims=True) + prior)
        centres[..., axis] += (pull + prior * shared) / evidence
        agreements.append((total(weight * np.cos(TURN * misses[:, axis])) + prior) / evidence)
    return np.asarray(centres), np.asarray(np.minimum(*agreements))
