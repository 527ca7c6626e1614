"""Choosing, restyling and painting a board's pictures."""

from __future__ import annotations

import cv2
import numpy as np
from PIL import Image

from gridglance.vision.image.features import PICTURE
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Colour
from tools.drawing.assets import Assets, sprite
from tools.drawing.canvas import Canvas
from tools.drawing.dice import BLACK, WHITE, Dice
from tools.drawing.digits import Mark, paint_annotation
from tools.drawing.lattice import Lattice
from tools.drawing.position import Position


def any_pieces(dice: Dice, assets: Assets, count: int, fruit: bool) -> list[Pixels]:
    if fruit:
        paths = dice.choice(assets.fruit_sets)
    else:
        # Two drawings of one thing would be no fair pair of symbols.
        pool = {path.stem: path for path in dice.choice([assets.food, assets.others])}
        paths = dice.sample(list(pool.values()), count)
    finish = dice.pick({"plain": 6, "outlined": 2, "shaded": 2, "badge": 0 if fruit else 1})
    outline = dice.choice([BLACK, WHITE, (70, 40, 20)])
    return [
        restyled(sprite(path), finish, dice.colour() if finish == "badge" else outline)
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


def shadow_of(rgba: Pixels, opacity: float) -> Pixels:
    alpha = cv2.GaussianBlur(rgba[..., 3], (0, 0), 2) * opacity
    return np.dstack([np.zeros_like(rgba[..., :3]), alpha.astype(np.uint8)])


def paint_pictures(
    canvas: Canvas, dice: Dice, position: Position, lattice: Lattice, pieces: list[Pixels]
) -> list[Mark]:
    scale = dice.pick({dice.uniform(0.55, 0.92): 5, dice.uniform(0.42, 1.08): 1})
    wobble = dice.uniform(0, 0.05) * dice.chance(0.4)
    drop = dice.uniform(0.02, 0.06) * dice.chance(0.4)
    shadows = [shadow_of(piece, 0.4) for piece in pieces] if drop else []
    annotated = dice.chance(0.1)
    for cell, value in enumerate(position.cells):
        if value:
            box = lattice.cell(cell)
            x, y = 0.5 + dice.either_way(wobble), 0.5 + dice.either_way(wobble)
            side = box.side * scale * (1 + dice.either_way(wobble))
            if drop:
                canvas.picture(shadows[value - 1], box.at(x + drop / 2, y + drop), side)
            canvas.picture(pieces[value - 1], box.at(x, y), side)
            if annotated and cell in position.entered:
                paint_annotation(canvas, dice, box)
    return [Mark(PICTURE if value else "") for value in position.cells]
