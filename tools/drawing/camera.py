"""What happens to a page on its way to us: a camera, or a chat app's compression."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Pixels
from gridglance.vision.image.sampling import project
from tools.drawing.canvas import Box, texture_field
from tools.drawing.rng import Rng

COARSE_STEP = 8


@dataclass(frozen=True, eq=False)
class View:
    """How image points map to page points: a perspective, then a bend of the paper."""

    homography: Floats
    bend: Floats
    """(2, 4): for x and y, a wave's height, its frequencies along x and y, and its phase."""

    @classmethod
    def flat(cls) -> View:
        return cls(np.eye(3, dtype=np.float32), np.zeros((2, 4), np.float32))

    @property
    def is_flat(self) -> bool:
        return bool((self.homography == np.eye(3)).all())

    def _waves(self, points: Floats) -> Floats:
        return self.bend[:, 0] * np.sin(points @ self.bend[:, 1:3].T + self.bend[:, 3])

    def to_page(self, points: Floats) -> Floats:
        flat = project(points, self.homography)
        return (flat + self._waves(flat)).astype(np.float32)

    def to_image(self, points: Floats) -> Floats:
        flat = points
        for _ in range(4):
            flat = points - self._waves(flat)
        return project(flat, np.linalg.inv(self.homography))


def photograph(
    page: Pixels, rng: Rng, board: Box, pitch: float, blur: float
) -> tuple[Pixels, View]:
    """`blur` is the lens's, as a share of the pitch."""
    width, height = (
        round(board.width * rng.uniform(1.12, 1.8) / COARSE_STEP) * COARSE_STEP for _ in range(2)
    )
    height = round(height * board.height / board.width / COARSE_STEP) * COARSE_STEP
    view = _any_view(rng, board, pitch, np.array([width, height]))
    coarse = np.mgrid[: height // COARSE_STEP, : width // COARSE_STEP][::-1].transpose(1, 2, 0)
    sources = cv2.resize(view.to_page((coarse + 0.5) * COARSE_STEP) - 0.5, (width, height))
    table = rng.colour((0.05, 0.7), (0, 0.4))
    photo = cv2.remap(page, sources, None, cv2.INTER_LINEAR, borderValue=table).astype(np.float32)

    if rng.chance(0.35):
        # Newsprint lets the other side show through, mirrored.
        reverse = cv2.GaussianBlur(
            np.roll(photo[:, ::-1], int(pitch * 0.4), 0), (0, 0), pitch * 0.04
        )
        photo = cv2.addWeighted(
            photo, 1 - (through := rng.uniform(0.03, 0.14)), reverse, through, 0
        )
    photo = cv2.GaussianBlur(photo, (0, 0), pitch * blur)
    if rng.chance(0.2):
        shake = max(round(pitch * blur * rng.uniform(1, 2.5)), 1)
        photo = cv2.blur(photo, rng.choice([(shake, 1), (1, shake)]))
    cast = rng.arrays.uniform(0.78, 1.02, 3) * rng.uniform(0.5, 1)
    light = cast * (
        1 + rng.arrays.normal(0, 0.1, (4, 4, 1)) + rng.arrays.normal(0, 0.025, (4, 4, 3))
    )
    photo += rng.uniform(0, 120)
    photo *= cv2.resize(light.astype(np.float32), (width, height), interpolation=cv2.INTER_CUBIC)
    photo *= min(245 / photo[::16, ::16].max(), 1)
    if rng.chance(0.2):
        ripple = rng.uniform(0.01, 0.04) * texture_field(rng, "stripes", height, width)
        photo *= 1 + ripple[..., None]
    photo += texture_field(rng, "paper", height, width)[..., None] * rng.uniform(0.5, 4)
    return np.clip(photo, 0, 255).astype(np.uint8), view


def with_moire(rng: Rng, image: Pixels, pitch: float) -> Pixels:
    """The curved bands of colour that a camera sees on a screen."""
    ys, xs = np.ogrid[: image.shape[0], : image.shape[1]]
    angle, period = rng.uniform(0, np.pi), max(pitch * rng.spread(0.06, 0.6), 2.5)
    along = xs * np.cos(angle) + ys * np.sin(angle) + xs * ys * rng.either_way(0.3) / len(image)
    phases = (along * 2 * np.pi / period).astype(np.float32)
    lag, depth = rng.uniform(0, 2), rng.uniform(0.04, 0.2)
    gains = cv2.merge([1 + depth * (np.sin(phases + lag * band) - 0.7) for band in range(3)])
    return cv2.multiply(image, gains, dtype=cv2.CV_8U)


def _any_view(rng: Rng, board: Box, pitch: float, frame: Floats) -> View:
    extent = np.array([board.width, board.height])
    angle = np.radians(rng.either_way(rng.pick({4: 5, 12: 3, 30: 1})))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    skew = rng.arrays.uniform(-1, 1, (4, 2)) * rng.pick({0.025: 3, 0.06: 2, 0.11: 1})
    seen = ((UNIT_SQUARE - 0.5 + skew) * extent) @ turn
    seen = (seen - seen.min(0)) * min((frame / np.ptp(seen, axis=0)).min() * 0.98, 1)
    seen += (frame - seen.max(0)) * rng.arrays.uniform(0.1, 0.9, 2)
    corners = UNIT_SQUARE * extent + (board.x, board.y)
    bend = np.c_[
        rng.arrays.uniform(0, 0.22, 2) * pitch * rng.chance(0.6),
        rng.arrays.uniform(-4, 4, (2, 2)) / board.width,
        rng.arrays.uniform(0, 6.3, 2),
    ]
    homography = cv2.getPerspectiveTransform(seen.astype(np.float32), corners.astype(np.float32))
    return View(homography, bend.astype(np.float32))


def as_jpeg(image: Pixels, quality: int) -> bytes:
    bgr = cv2.cvtColor(image, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def decoded(data: bytes) -> Pixels:
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB)
