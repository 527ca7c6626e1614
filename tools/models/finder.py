"""Train the finder: for each point of an image, is it on a board, and where in its cell?"""

from __future__ import annotations

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Pixels
from gridglance.vision.image.sampling import BEYOND_THE_IMAGE, project, shrink, view_of
from gridglance.vision.nets.finder import FINDER_STRIDE, finder_input
from tools.drawing.camera import with_moire
from tools.drawing.clutter import hiding
from tools.drawing.rng import Rng
from tools.drawing.screen import Screen
from tools.models.corpus import Stored, stored_screens
from tools.models.dataset import Dataset
from tools.models.evaluation import Head, network_in, pooled
from tools.models.fitting import (
    HardExampleSampler,
    Residual,
    as_batch,
    block,
    doubled,
    fit,
    recoloured,
)
from tools.models.recipe import Recipe

BATCH = 10
SMALLEST_PITCH = 9  # input pixels; finer lattices are only outlined
STEEPEST_TURN = 25  # degrees; past this, rows and columns are not told apart


class Finder(nn.Module):
    """A small U-Net. Its eight maps are described in vision/locate/finder.py."""

    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(block(4, 16, 2, kernel=4), block(16, 24, 2), Residual(24))
        self.down8 = nn.Sequential(block(24, 40, 2), Residual(40))
        self.down16 = nn.Sequential(block(40, 64, 2), Residual(64), Residual(64, 2))
        self.down32 = nn.Sequential(block(64, 64, 2), Residual(64), Residual(64, 2), Residual(64))
        self.up16 = nn.Sequential(Residual(64), block(64, 40))
        self.up8 = nn.Sequential(Residual(40), block(40, 24))
        self.head = nn.Sequential(block(24, 16), nn.Conv2d(16, 8, 1))
        # Few cells are covered.
        nn.init.constant_(self.head[1].bias[7:], -4)

    def forward(self, planes: Tensor) -> Tensor:
        at4 = self.down4(planes)
        at8 = self.down8(at4)
        at16 = self.down16(at8)
        rising = self.up16(at16 + doubled(self.down32(at16)))
        rising = self.up8(at8 + doubled(rising))
        return self.head(at4 + doubled(rising))


def any_framing(rng: Rng, screen: Screen, side: int, close: bool) -> tuple[Floats, float]:
    """A homography from a view into the screen, and its turn in degrees."""
    corners = screen.grid.corners
    extent = np.ptp(corners, axis=0)
    if close:
        span = extent * rng.spread(1.02, 1.6) * rng.arrays.uniform(0.92, 1.08, 2)
        centre = corners.mean(axis=0) + span * rng.arrays.normal(0, 0.04, 2)
    else:
        span = np.full(2, extent.mean() * side / rng.spread(30, 320))
        centre = corners.mean(axis=0) + span * rng.arrays.uniform(-0.35, 0.35, 2)
    turn = rng.pick({0: 14, rng.either_way(4): 4, rng.either_way(15): 1, rng.either_way(45): 0.5})
    angle = np.radians(turn + 90 * rng.pick({0: 30, 1: 1, 2: 0.5, 3: 1}))
    rotation = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    outline = (UNIT_SQUARE - 0.5) @ rotation * span + centre
    return cv2.getPerspectiveTransform(UNIT_SQUARE * side, outline.astype(np.float32)), turn


def truth_maps(screen: Screen, to_image: Floats, side: int, turn: float) -> Floats:
    """The eight maps, then the weights of the phases and of the two kinds of wall."""
    steps = np.arange(FINDER_STRIDE / 2, side, FINDER_STRIDE, dtype=np.float32)
    seen = project(np.stack(np.meshgrid(steps, steps), axis=-1), to_image)
    points, lattice = screen.view.to_page(seen), screen.lattice
    u, v = lattice.coordinates(points)
    regions = np.pad(lattice.regions, 1, constant_values=-1)

    def region_at(across: Floats, down: Floats) -> Floats:
        column, row = (np.clip(x + 1, 0, lattice.size + 1).astype(int) for x in (across, down))
        return regions[row, column]

    on_board = (
        (region_at(u, v) >= 0) & (seen >= 0).all(-1) & (seen < screen.image.shape[1::-1]).all(-1)
    )
    if box := screen.covered:
        on_board &= ~((points > box[:2]) & (points < (box.right, box.bottom))).all(axis=-1)
    hidden = hiding(np.array(screen.lost or [0] * lattice.size**2)).reshape(lattice.size, -1)
    hidden = hidden[tuple(place.clip(0, lattice.size - 1).astype(int) for place in (v, u))]
    axes = []
    for place, (dx, dy) in ((u, (0.5, 0)), (v, (0, 0.5))):
        before, after = region_at(u - dx, v - dy), region_at(u + dx, v + dy)
        near_line = (abs(place - place.round()) < 0.3) & (before >= 0) & (after >= 0)
        axes.append((place, before != after, near_line & on_board))
    # The maps speak of the view's axes, whichever way up the board lies.
    if abs(np.diff(u, axis=1).mean()) < abs(np.diff(v, axis=1).mean()):
        axes.reverse()
    (u, wall_x, near_x), (v, wall_y, near_y) = axes
    step_u, step_v = np.diff(u, axis=1).mean(), np.diff(v, axis=0).mean()
    u, v = 2 * np.pi * u * np.sign(step_u), 2 * np.pi * v * np.sign(step_v)
    legible = max(abs(step_u), abs(step_v)) < FINDER_STRIDE / SMALLEST_PITCH
    legible &= abs(turn) < STEEPEST_TURN
    maps = on_board, np.cos(u), np.sin(u), np.cos(v), np.sin(v), wall_x, wall_y, hidden
    return np.array([*maps, on_board & legible, near_x & legible, near_y & legible], np.float32)


def add_neighbour(rng: Rng, view: Pixels, truth: Floats, screen: Screen) -> None:
    """Paint a second board close beside the first, as on a puzzle page."""
    side, taken = len(view), np.argwhere(truth[0])[:, ::-1] * FINDER_STRIDE
    if not len(taken):
        return
    low, high, axis, after = (
        taken.min(axis=0),
        taken.max(axis=0),
        rng.randrange(2),
        rng.chance(0.5),
    )
    extent = (high - low).max() * rng.pick({1: 1, rng.uniform(0.4, 1): 1}) + FINDER_STRIDE
    gap = rng.randint(1, 3) * FINDER_STRIDE
    cut = high[axis] + FINDER_STRIDE + gap if after else low[axis] - gap
    origin = low.astype(np.float32)
    origin[axis] = cut + rng.uniform(1, gap) if after else cut - rng.uniform(1, gap) - extent
    to_image = cv2.getPerspectiveTransform(
        (UNIT_SQUARE * extent + origin).astype(np.float32), screen.grid.corners
    )
    if 0 < cut < side and screen.view.is_flat:
        for target, source, stride in (
            (view.transpose(2, 0, 1), view_of(screen.image, to_image, side).transpose(2, 0, 1), 1),
            (truth, truth_maps(screen, to_image, side, 0), FINDER_STRIDE),
        ):
            part = slice(cut // stride, None) if after else slice(cut // stride)
            region = np.s_[:, part] if axis else np.s_[:, :, part]
            target[region] = source[region]


def any_example(
    rng: Rng, stored: Stored, screens: list[Stored], boardless: list[Stored], side: int
) -> tuple[Floats, Floats]:
    screen, close = stored.opened(), rng.chance(0.6)
    to_image, turn = any_framing(rng, screen, side, close)
    view = view_of(screen.image, to_image, side)
    if not close and rng.chance(0.6):
        # A small page alone on grey would give itself away.
        around = cv2.resize(shrink(rng.choice(boardless).opened().image, 0.5), (side, side))
        cv2.copyTo(around, cv2.inRange(view, BEYOND_THE_IMAGE, BEYOND_THE_IMAGE), view)
    if rng.chance(0.08):
        view = with_moire(rng, view, side / 10)
    truth = truth_maps(screen, to_image, side, turn)
    if rng.chance(0.12):
        add_neighbour(rng, view, truth, rng.choice(screens).opened())
    return finder_input(recoloured(rng, view)), truth


def generate(data: Dataset) -> list[Stored]:
    return list(stored_screens(data))


def train(recipe: Recipe) -> None:
    screens = generate(recipe.training)
    boardless = [screen for screen in screens if not screen.bare.marks]
    rng, net = recipe.rng(), Finder()
    sampler = HardExampleSampler(rng, len(screens), np.array([screen.worth for screen in screens]))

    def losses() -> dict[str, Tensor]:
        side = rng.choice([160, 192, 192, 192, 224, 256])
        picked = sampler.pick(BATCH)
        examples = [any_example(rng, screens[n], screens, boardless, side) for n in picked]
        planes, truth = (as_batch(np.stack(part)) for part in zip(*examples, strict=True))
        maps = net(planes)
        phase_weight, wall_weight = truth[:, 8:9], truth[:, 9:]
        # Close to the distance itself, which keeps sharpening where its square would stall.
        misses = ((maps[:, 1:5] - truth[:, 1:5]).square() + 0.02).sqrt() * phase_weight
        walls = cross_entropy(maps[:, 5:7], truth[:, 5:7], wall_weight, reduction="sum")
        covered = cross_entropy(maps[:, 7:], truth[:, 7:8], phase_weight, reduction="none")
        board = cross_entropy(maps[:, 0], truth[:, 0], reduction="none").mean(dim=(1, 2))
        errors = (maps[:, 1:5] - truth[:, 1:5]).square() * phase_weight
        faults = board + errors.mean(dim=(1, 2, 3)) + covered.mean(dim=(1, 2, 3))
        sampler.record(picked, faults.detach().numpy())
        return {
            "board": 2 * board.mean(),
            "phase": misses.sum() / (4 * phase_weight.sum() + 1),
            "walls": 0.4 * walls / (wall_weight.sum() + 1),
            "covered": 3 * covered.sum() / (phase_weight.sum() + 1),
        }

    fit(net, losses, torch.zeros(1, 4, 256, 256), recipe)


def evaluate(file: Path, data: Dataset) -> dict[str, Head]:
    run, rng, screens = network_in(file), data.rng("finder"), generate(data)
    boardless = [screen for screen in screens if not screen.bare.marks]

    def heads(screen: Stored) -> dict[str, Head]:
        planes, truth = any_example(rng, screen, screens, boardless, 256)
        # Neighbouring points say much the same.
        maps, truth = run(planes[None])[0, :, ::2, ::2], truth[:, ::2, ::2]
        return {
            "board": Head.yes_or_no(maps[0], truth[0]),
            "walls": Head.yes_or_no(maps[5:7], np.where(truth[9:], truth[5:7], np.nan)),
            "covered": Head.yes_or_no(maps[7], np.where(truth[8], truth[7], np.nan)),
        }

    return pooled(map(heads, screens))
