"""Small, cluttered boards of pictures, with the truth about each cell."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gridglance.vision.cells.views import MARGIN, VIEW_SIDE, cut_views, usual_view, widened
from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Pixels
from tools.drawing.assets import FRUITS, Assets, sprite
from tools.drawing.camera import as_jpeg, decoded, with_moire
from tools.drawing.canvas import Box, Canvas
from tools.drawing.clutter import KINDS, OPAQUE, SEEN_THROUGH, Clutter, lost_share
from tools.drawing.dice import BLACK, WHITE, Dice, legible, mix
from tools.drawing.digits import paint_annotation
from tools.drawing.lattice import Lattice
from tools.drawing.look import any_surface
from tools.drawing.pictures import (
    Placed,
    Stance,
    hue_turned,
    overhanging_stance,
    paint_ornaments,
    paint_placed,
    place,
    restyled,
    tidy_stance,
)
from tools.drawing.position import Position, scattered
from tools.drawing.shapes import flat_shapes, made_fruit
from tools.drawing.surface import SurfacePainter

PITCH, SIZE, PIECES = 48, 6, 6


@dataclass(frozen=True, eq=False)
class Examples:
    """One row for each cell."""

    views: Pixels
    usual: Pixels
    pieces: NDArray[np.int_]
    """0 for none."""
    masks: Pixels
    """All of the cell's own picture, whether it is covered or not."""
    lost: Floats
    """The share that cannot be seen of the picture, or of where one would stand."""
    marked: Floats
    """The share of the cell that clutter touches."""
    faint: NDArray[np.bool_]


def mean_colour(rgba: Pixels) -> Floats:
    return np.array(cv2.mean(rgba, rgba[..., 3] // 128)[:3])


def _halved(rgba: Pixels) -> Pixels:
    return np.asarray(Image.fromarray(rgba).reduce(2))


def any_pieces(dice: Dice, assets: Assets) -> tuple[list[str], list[Pixels]]:
    """Names, and pictures in pairs that are hard to tell apart: in one shape, or in one colour."""
    paths = dice.sample(assets.food, 4) + dice.sample(assets.others, 8)
    # A plain ring is a player's mark far more often than a piece.
    distinct = {path.stem: path for path in paths if "hollow" not in path.stem}
    paths = dice.sample(list(distinct.values())[:9], PIECES)
    named = [(path.stem, sprite(path)) for path in paths]
    kind = dice.pick({"emoji": 5, "fruit": 1, "made": 2.5, "flat": 1.5})
    if kind == "flat":
        named = [("flat", shape) for shape in flat_shapes(dice, PIECES)]
    elif kind != "emoji":
        fruit = made_fruit(dice) if kind == "made" else map(sprite, dice.choice(assets.fruit_sets))
        named[:4] = dice.sample(list(zip(FRUITS, fruit, strict=True)), 4)
    names, pieces = [name for name, _ in named], []
    for index in range(0, PIECES, 2):
        finish = dice.pick({"plain": 6, "outlined": 2, "shaded": 2, "badge": 0.6})
        trim = dice.colour() if finish == "badge" else dice.choice([BLACK, WHITE, (70, 40, 20)])
        first, second = (
            restyled(_halved(rgba), finish, trim, dice.randint(1, 3))
            for _, rgba in named[index : index + 2]
        )
        if dice.chance(0.3):
            first = hue_turned(first, dice.random())
        twin = hue_turned(first, dice.uniform(0.08, 0.92))
        if dice.chance(0.3) and np.linalg.norm(mean_colour(twin) - mean_colour(first)) > 45:
            second, names[index + 1] = twin, names[index]
        elif kind != "flat" and dice.chance(0.4):
            second = cv2.add(second, (*(mean_colour(first) - mean_colour(second)).tolist(), 0))
        if dice.chance(0.08):
            first, second = (piece ^ np.uint8([255, 255, 255, 0]) for piece in (first, second))
        pieces += [first, second]
    return names, pieces


def _paint_tiles(
    dice: Dice, assets: Assets, position: Position, pieces: list[Pixels]
) -> tuple[Canvas, Lattice]:
    surface = any_surface(dice, assets, pictures=True)
    like_a_piece = tuple(map(int, mean_colour(dice.choice(pieces))))
    pale = mix(surface.paper, WHITE, dice.uniform(0.7, 1))
    camouflage = mix(like_a_piece, surface.paper, dice.uniform(0.15, 0.5))
    surface = replace(
        surface,
        paper=dice.pick({surface.paper: 6, pale: 2, camouflage: 1.5}),
        aspect=dice.pick({surface.aspect: 6, dice.uniform(1.1, 1.5): 1}),
    )
    rim = PITCH * dice.pick({0.4: 5, dice.uniform(0, 0.15): 1})
    lattice = Lattice.lay_out(position, surface, PITCH).placed(rim, rim)
    paper = dice.choice([surface.paper, dice.surface()])
    canvas = Canvas(lattice.box.right + rim, lattice.box.bottom + rim, paper)
    if surface.ruling == "none" and dice.chance(0.5):
        canvas.wash(canvas.box, dice, [surface.paper, dice.colour()], dice.choice([2, 5]))
    backs = SurfacePainter(canvas, dice, position, lattice, surface).paint()
    if dice.chance(0.42):
        paint_ornaments(canvas, dice, lattice, backs)
    return canvas, lattice


def _paint_pieces(
    canvas: Canvas, dice: Dice, shown: dict[int, Pixels], lattice: Lattice, stance: Stance
) -> tuple[dict[int, Placed], set[int]]:
    """Where each picture went, and the cells where one is fading in or out."""
    places, faint = {}, set()
    tilt, moving = dice.pick({0: 8, 12: 1.5, 30: 0.5}), dice.pick({0: 3, 0.15: 2})
    annotated = dice.pick({0: 5, 0.4: 1})
    for cell in sorted(shown, reverse=dice.chance(0.15)):
        piece, box, own, opacity = shown[cell], lattice.cell(cell), stance, 1.0
        if tilt:
            piece = np.asarray(Image.fromarray(piece).rotate(dice.either_way(tilt)))
        if dice.chance(moving / 2):
            own = replace(stance, scale=np.clip(stance.scale * dice.spread(0.45, 1.7), 0.3, 1.45))
        elif dice.chance(moving):
            opacity = dice.uniform(0.13, 0.9)
        places[cell] = image, corner = place(dice, piece, box, own)
        if opacity < 1:
            light = dice.uniform(0.75, 1.1)
            image = Image.fromarray(cv2.multiply(np.asarray(image), (light, light, light, opacity)))
        if opacity < 0.4 or own.scale < 0.6 * stance.scale:
            faint.add(cell)
        paint_placed(canvas, Placed(image, corner), stance.drop * box.side)
        if dice.chance(annotated):
            paint_annotation(canvas, dice, box)
    return places, faint


def _paint_clutter(
    clutter: Clutter, cells: list[Box], empty: list[Box], pieces: list[Pixels]
) -> None:
    dice, canvas = clutter.dice, clutter.canvas
    font = dice.choice(dice.choice(clutter.assets.families))

    def lettered(word: str, box: Box, height: float, ink: tuple[int, int, int]) -> None:
        sheet = Canvas(*(max(box.side, 2 * height),) * 2, BLACK)
        sheet.text(word, sheet.box.centre, height, font, WHITE, room=box.side)
        rgba = Image.new("RGBA", sheet.image.size, ink)
        rgba.putalpha(sheet.image.getchannel(0))
        clutter.picture(np.asarray(rgba.rotate(dice.either_way(15))), box.centre, sheet.box.side)

    for box in dice.sample(empty, min(len(empty), dice.pick({0: 5, 5: 1}))):
        side, corners = (
            dice.uniform(0.2, 0.36),
            [(x, y) for x in (0.24, 0.76) for y in (0.24, 0.76)],
        )
        for corner in dice.sample(corners, dice.randint(1, 4)):
            clutter.picture(dice.choice(pieces), box.at(*corner), side * box.side)
    for box in dice.sample(empty, min(len(empty), dice.pick({0: 3, 4: 1}))):
        word = "".join(dice.choices("ABGMabgm1234?!xXO", k=dice.pick({1: 3, 2: 1})))
        back = canvas.image.getpixel(box.centre)
        ink = legible(dice.choice([BLACK, dice.colour()]), back)
        moved = box.moved(dice.either_way(6), dice.either_way(6))
        lettered(word, moved, box.side * dice.uniform(0.25, 0.65), ink)
    kinds = KINDS | {"hand": 5, "arrow": 3.5, "touch": 3, "pen": 4, "memos": 6, "badge": 2}
    clutter.scatter(cells, empty, [dice.pick(kinds) for _ in range(dice.randint(1, 6))])


def _worn(dice: Dice, image: Pixels) -> Pixels:
    """As a board reaches the reader: tinted, rescaled, blurred and compressed."""
    if dice.chance(0.2):
        gains = dice.arrays.uniform(0.6, 1, 3) * dice.uniform(0.25, 1)
        veil = 255 * (1 - gains.max()) * dice.random()
        image = cv2.transform(image, np.c_[np.diag(gains), [veil] * 3])
    scale = dice.pick({1: 4, dice.uniform(0.45, 1): 4, dice.uniform(0.25, 0.45): 1})
    image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if dice.chance(0.08):
        image = with_moire(dice, image, PITCH * scale)
    if dice.chance(0.15):
        image = cv2.GaussianBlur(image, (0, 0), PITCH * scale * dice.uniform(0.015, 0.04))
    if dice.chance(0.6):
        rough = scale > 0.5 and dice.chance(0.15)
        image = decoded(as_jpeg(image, dice.randint(10, 40) if rough else dice.randint(45, 95)))
    return image


def _mask(placed: Placed, view: Floats, shape: tuple[int, ...]) -> Pixels:
    """The picture's opacity, as it lies in a view or in any other parallelogram."""
    corners = UNIT_SQUARE[:3] * shape[::-1] - 0.5
    to_picture = cv2.getAffineTransform(
        np.float32(corners), np.float32(view[:3] - placed.corner - 0.5)
    )
    alpha, flags = np.asarray(placed.image)[..., 3], cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(alpha, to_picture, shape[::-1], flags=flags)


def _lost(placed: Placed, cover: Image.Image) -> float:
    (left, top), alpha = placed.corner, np.asarray(placed.image)[..., 3].astype(np.float32)
    over = np.asarray(cover.crop((left, top, left + alpha.shape[1], top + alpha.shape[0]))) / 255
    seen = ((OPAQUE - over) / (OPAQUE - SEEN_THROUGH)).clip(0, 1)
    return float(1 - (seen * alpha).sum() / (alpha.sum() + 1))


def draw_examples(dice: Dice, assets: Assets, pieces: list[Pixels], stance: Stance) -> Examples:
    kinds = dice.pick({PIECES: 6, 4: 2, 2: 1})
    position = scattered(dice, SIZE, kinds, dice.choice([None, None, None, (2, 3)]))
    canvas, lattice = _paint_tiles(dice, assets, position, pieces)
    shown = {cell: pieces[value - 1] for cell, value in enumerate(position.cells) if value}
    places, faint = _paint_pieces(canvas, dice, shown, lattice, stance)
    cells = [lattice.cell(cell) for cell in range(SIZE**2)]
    clutter = Clutter(canvas, dice, assets, lattice.box)
    if dice.chance(0.85):
        empty = [box for cell, box in enumerate(cells) if cell not in shown]
        _paint_clutter(clutter, cells, empty, pieces)
    image, cover = np.asarray(canvas.image), clutter.cover
    if dice.chance(0.06):
        _, _, right, bottom = lattice.box.inset(PITCH * dice.uniform(0.1, 0.9)).pixels()
        right, bottom = dice.choice([(right, image.shape[0]), (image.shape[1], bottom)])
        image, cover[bottom:], cover[:, right:] = image[:bottom, :right], 255, 255

    slip = dice.arrays.normal(0, PITCH * dice.pick({0.015: 3, 0.045: 1}), (SIZE**2, 1, 2))
    quads = widened(lattice.quads() + slip + dice.arrays.normal(0, 1, 2), dice.gauss(0, 0.015))
    worn = _worn(dice, image)
    views = cut_views(worn, quads * worn.shape[1] / image.shape[1])
    masks, lost, marked = np.zeros(views.shape[:3], np.uint8), [], []
    sheet, reach = Image.fromarray(cover), min(stance.scale * 0.75, 0.85)
    for cell, (box, view) in enumerate(zip(cells, widened(quads, MARGIN), strict=True)):
        marked.append((np.asarray(sheet.crop(box.inset(PITCH * 0.06).pixels())) > 50).mean())
        if cell in places:
            masks[cell] = _mask(places[cell], view, (VIEW_SIDE, VIEW_SIDE))
        if not marked[-1]:
            lost.append(0)
        elif cell in places:
            lost.append(_lost(places[cell], sheet))
        else:
            spot = Box.around(box.at(0.5, 0.5 - stance.lift), reach * box.side, reach * box.side)
            lost.append(lost_share(cover, spot))
    return Examples(
        views,
        np.broadcast_to(usual_view(views), views.shape),
        np.array(position.cells),
        masks,
        np.float32(lost),
        np.float32(marked),
        np.isin(range(SIZE**2), list(faint)),
    )


def draw_game(dice: Dice, assets: Assets) -> tuple[list[str], list[Examples]]:
    """One set of pictures on two unlike boards, so that no likeness can come from the tiles."""
    names, pieces = any_pieces(dice, assets)
    stance = overhanging_stance(dice) if dice.chance(0.35) else tidy_stance(dice)
    if names[0] == "flat":
        stance = Stance(dice.uniform(0.4, 0.95))
    again = replace(stance, scale=stance.scale * dice.uniform(0.88, 1.05))
    return names, [draw_examples(dice, assets, pieces, each) for each in (stance, again)]
