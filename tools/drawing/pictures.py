"""Choosing, restyling and painting a board's pictures."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageFilter

from gridglance.vision.image.grid import Pixels
from gridglance.vision.nets.digits import PICTURE
from gridglance.vision.reading import Colour
from tools.drawing.assets import Assets, sprite
from tools.drawing.canvas import Box, Canvas
from tools.drawing.digits import Mark, paint_annotation
from tools.drawing.lattice import Lattice
from tools.drawing.position import Position
from tools.drawing.rng import BLACK, WHITE, Rng, mix


def any_pieces(rng: Rng, assets: Assets, count: int, fruit: bool) -> list[Pixels]:
    if fruit:
        paths = rng.choice(assets.fruit_sets)
    else:
        # Two drawings of one thing would be no fair pair of symbols.
        pool = {path.stem: path for path in rng.choice([assets.food, assets.others])}
        paths = rng.sample(list(pool.values()), count)
    finish = rng.pick({"plain": 6, "outlined": 2, "shaded": 2, "badge": 0 if fruit else 1})
    outline = rng.choice([BLACK, WHITE, (70, 40, 20)])
    return [
        restyled(sprite(path), finish, rng.colour() if finish == "badge" else outline)
        for path in paths
    ]


def restyled(rgba: Pixels, finish: str, trim: Colour, reach: int = 5) -> Pixels:
    if finish == "badge":
        side = round(max(rgba.shape) * 1.45)
        badge, disc = Canvas(side, side, trim), Canvas(side, side, BLACK)
        badge.picture(rgba, badge.box.centre, max(rgba.shape))
        disc.fill(disc.box, WHITE, side)
        return np.dstack([np.asarray(badge.image), np.asarray(disc.image)[..., 0]])
    if finish == "shaded":
        down, across = np.mgrid[0 : 1 : rgba.shape[0] * 1j, 0 : 1 : rgba.shape[1] * 1j]
        light = 1.25 - 0.95 * np.hypot(down - 0.3, across - 0.35)
        return np.dstack([np.clip(rgba[..., :3] * light[..., None], 0, 255), rgba[..., 3]]).astype(
            np.uint8
        )
    if finish == "outlined":
        padded = np.pad(rgba, ((reach, reach), (reach, reach), (0, 0)))
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2)
        under = Image.new("RGBA", padded.shape[1::-1], trim)
        under.putalpha(Image.fromarray(cv2.dilate(padded[..., 3], disc)))
        return np.asarray(Image.alpha_composite(under, Image.fromarray(padded)))
    return rgba


def hue_turned(rgba: Pixels, turn: float) -> Pixels:
    """`turn` is a share of the colour circle."""
    hsv = cv2.cvtColor(np.ascontiguousarray(rgba[..., :3]), cv2.COLOR_RGB2HSV_FULL)
    hsv[..., 0] += np.uint8(turn % 1 * 255)
    return np.dstack([cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB_FULL), rgba[..., 3]])


@dataclass(frozen=True)
class Stance:
    """How a board's pictures stand on their tiles, in cells."""

    scale: float
    wobble: float = 0
    drop: float = 0
    """How far the shadow falls."""
    lift: float = 0


class Placed(NamedTuple):
    """A picture at the size and the pixel at which it is painted."""

    image: Image.Image
    corner: tuple[int, int]


def tidy_stance(rng: Rng) -> Stance:
    return Stance(
        scale=rng.pick({rng.uniform(0.55, 0.92): 5, rng.uniform(0.42, 1.08): 1}),
        wobble=rng.uniform(0, 0.05) * rng.chance(0.4),
        drop=rng.uniform(0.02, 0.06) * rng.chance(0.4),
    )


def overhanging_stance(rng: Rng) -> Stance:
    """Taller than the tile, or standing so high on it as to reach into the cell above."""
    scale = rng.uniform(0.9, 1.45)
    standing = max(scale / 2 - rng.uniform(0.32, 0.5), 0)
    lift = rng.pick({standing: 3, rng.uniform(0, 0.2): 2, 0: 1})
    return replace(tidy_stance(rng), scale=scale, lift=lift)


def place(rng: Rng, piece: Pixels, box: Box, stance: Stance) -> Placed:
    x, y = 0.5 + rng.either_way(stance.wobble), 0.5 + rng.either_way(stance.wobble)
    scale = box.side * stance.scale * (1 + rng.either_way(stance.wobble)) / max(piece.shape[:2])
    size = max(round(piece.shape[1] * scale), 1), max(round(piece.shape[0] * scale), 1)
    image = Image.fromarray(piece).resize(size, Image.Resampling.HAMMING)
    return Placed(image, Box.around(box.at(x, y - stance.lift), *size).pixels()[:2])


def paint_placed(canvas: Canvas, placed: Placed, drop: float) -> None:
    """`drop` is in pixels."""
    image, (x, y) = placed
    if drop:
        shadow = image.getchannel("A").point(lambda alpha: alpha * 0.4)
        shadow = shadow.filter(ImageFilter.BoxBlur(image.height / 50))
        canvas.image.paste(BLACK, (round(x + drop / 2), round(y + drop)), shadow)
    canvas.image.paste(image, (x, y), image)


def paint_pictures(
    canvas: Canvas,
    rng: Rng,
    position: Position,
    lattice: Lattice,
    pieces: list[Pixels],
    stance: Stance | None = None,
) -> list[Mark]:
    stance = stance or tidy_stance(rng)
    annotated = rng.chance(0.1)
    for cell, value in enumerate(position.cells):
        if value:
            box = lattice.cell(cell)
            paint_placed(canvas, place(rng, pieces[value - 1], box, stance), stance.drop * box.side)
            if annotated and cell in position.entered:
                paint_annotation(canvas, rng, box)
    return [Mark(PICTURE if value else "") for value in position.cells]


def paint_ornaments(canvas: Canvas, rng: Rng, lattice: Lattice, backs: list[Colour]) -> None:
    """The same relief on every tile: the rings of a plate, a basket's weave, a frame, nails."""
    kind = rng.choice(["rings", "rings", "frames", "weave", "nails", "hollow", "slats"])
    tone, depth = rng.choice([BLACK, BLACK, WHITE, rng.colour()]), rng.uniform(0.1, 0.55)
    steps = np.linspace(rng.uniform(0.03, 0.14), rng.uniform(0.2, 0.42), rng.randint(1, 4))
    stroke, roundness = lattice.height * rng.spread(0.015, 0.08), rng.choice([0, 0.2, 0.5])
    for cell, back in enumerate(backs):
        box, colour = lattice.cell(cell), mix(back, tone, depth)
        for step in steps.tolist():
            inner = box.inset(step * box.side)
            if kind in ("rings", "frames"):
                canvas.fill(inner, colour, inner.side * (kind == "rings"), stroke)
            elif kind == "hollow":
                shade = mix(back, tone, depth * (0.4 + step))
                canvas.fill(inner, shade, inner.side * roundness)
            elif kind == "nails":
                for x, y in ((0.16, 0.16), (0.16, 0.84), (0.84, 0.16), (0.84, 0.84)):
                    canvas.fill(Box.around(box.at(x, y), 2 * stroke, 2 * stroke), colour, stroke)
            else:
                for along in (step, 1 - step):
                    canvas.line(box.at(0.1, along), box.at(0.9, along), colour, stroke)
                    if kind == "weave":
                        canvas.line(box.at(along, 0.1), box.at(along, 0.9), colour, stroke)
