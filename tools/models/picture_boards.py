"""Small, cluttered boards of pictures, with the truth about each cell."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Pixels
from gridglance.vision.nets.pictures import MARGIN, VIEW_SIDE, cut_views, usual_view, widened
from tools.drawing.assets import FRUITS, Assets, sprite
from tools.drawing.camera import as_jpeg, decoded, with_moire
from tools.drawing.canvas import Box, Canvas
from tools.drawing.clutter import KINDS, OPAQUE, SEEN_THROUGH, Clutter, lost_share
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
from tools.drawing.rng import BLACK, WHITE, Rng, legible, mix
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


def any_pieces(rng: Rng, assets: Assets) -> tuple[list[str], list[Pixels]]:
    """Names, and pictures in pairs that are hard to tell apart: in one shape, or in one colour."""
    paths = rng.sample(assets.food, 4) + rng.sample(assets.others, 8)
    # A plain ring is a player's mark far more often than a piece.
    distinct = {path.stem: path for path in paths if "hollow" not in path.stem}
    paths = rng.sample(list(distinct.values())[:9], PIECES)
    named = [(path.stem, sprite(path)) for path in paths]
    kind = rng.pick({"emoji": 5, "fruit": 1, "made": 2.5, "flat": 1.5})
    if kind == "flat":
        named = [("flat", shape) for shape in flat_shapes(rng, PIECES)]
    elif kind != "emoji":
        fruit = made_fruit(rng) if kind == "made" else map(sprite, rng.choice(assets.fruit_sets))
        named[:4] = rng.sample(list(zip(FRUITS, fruit, strict=True)), 4)
    names, pieces = [name for name, _ in named], []
    for index in range(0, PIECES, 2):
        finish = rng.pick({"plain": 6, "outlined": 2, "shaded": 2, "badge": 0.6})
        trim = rng.colour() if finish == "badge" else rng.choice([BLACK, WHITE, (70, 40, 20)])
        first, second = (
            restyled(_halved(rgba), finish, trim, rng.randint(1, 3))
            for _, rgba in named[index : index + 2]
        )
        if rng.chance(0.3):
            first = hue_turned(first, rng.random())
        twin = hue_turned(first, rng.uniform(0.08, 0.92))
        if rng.chance(0.3) and np.linalg.norm(mean_colour(twin) - mean_colour(first)) > 45:
            second, names[index + 1] = twin, names[index]
        elif kind != "flat" and rng.chance(0.4):
            second = cv2.add(second, (*(mean_colour(first) - mean_colour(second)).tolist(), 0))
        if rng.chance(0.08):
            first, second = (piece ^ np.uint8([255, 255, 255, 0]) for piece in (first, second))
        pieces += [first, second]
    return names, pieces


def _paint_tiles(
    rng: Rng, assets: Assets, position: Position, pieces: list[Pixels]
) -> tuple[Canvas, Lattice]:
    surface = any_surface(rng, assets, pictures=True)
    like_a_piece = tuple(map(int, mean_colour(rng.choice(pieces))))
    pale = mix(surface.paper, WHITE, rng.uniform(0.7, 1))
    camouflage = mix(like_a_piece, surface.paper, rng.uniform(0.15, 0.5))
    surface = replace(
        surface,
        paper=rng.pick({surface.paper: 6, pale: 2, camouflage: 1.5}),
        aspect=rng.pick({surface.aspect: 6, rng.uniform(1.1, 1.5): 1}),
    )
    rim = PITCH * rng.pick({0.4: 5, rng.uniform(0, 0.15): 1})
    lattice = Lattice.lay_out(position, surface, PITCH).placed(rim, rim)
    paper = rng.choice([surface.paper, rng.surface()])
    canvas = Canvas(lattice.box.right + rim, lattice.box.bottom + rim, paper)
    if surface.ruling == "none" and rng.chance(0.5):
        canvas.wash(canvas.box, rng, [surface.paper, rng.colour()], rng.choice([2, 5]))
    backs = SurfacePainter(canvas, rng, position, lattice, surface).paint()
    if rng.chance(0.42):
        paint_ornaments(canvas, rng, lattice, backs)
    return canvas, lattice


def _paint_pieces(
    canvas: Canvas, rng: Rng, shown: dict[int, Pixels], lattice: Lattice, stance: Stance
) -> tuple[dict[int, Placed], set[int]]:
    """Where each picture went, and the cells where one is fading in or out."""
    places, faint = {}, set()
    tilt, moving = rng.pick({0: 8, 12: 1.5, 30: 0.5}), rng.pick({0: 3, 0.15: 2})
    annotated = rng.pick({0: 5, 0.4: 1})
    for cell in sorted(shown, reverse=rng.chance(0.15)):
        piece, box, own, opacity = shown[cell], lattice.cell(cell), stance, 1.0
        if tilt:
            piece = np.asarray(Image.fromarray(piece).rotate(rng.either_way(tilt)))
        if rng.chance(moving / 2):
            own = replace(stance, scale=np.clip(stance.scale * rng.spread(0.45, 1.7), 0.3, 1.45))
        elif rng.chance(moving):
            opacity = rng.uniform(0.13, 0.9)
        places[cell] = image, corner = place(rng, piece, box, own)
        if opacity < 1:
            light = rng.uniform(0.75, 1.1)
            image = Image.fromarray(cv2.multiply(np.asarray(image), (light, light, light, opacity)))
        if opacity < 0.4 or own.scale < 0.6 * stance.scale:
            faint.add(cell)
        paint_placed(canvas, Placed(image, corner), stance.drop * box.side)
        if rng.chance(annotated):
            paint_annotation(canvas, rng, box)
    return places, faint


def _paint_clutter(
    clutter: Clutter, cells: list[Box], empty: list[Box], pieces: list[Pixels]
) -> None:
    rng, canvas = clutter.rng, clutter.canvas
    font = rng.choice(rng.choice(clutter.assets.families))

    def lettered(word: str, box: Box, height: float, ink: tuple[int, int, int]) -> None:
        sheet = Canvas(*(max(box.side, 2 * height),) * 2, BLACK)
        sheet.text(word, sheet.box.centre, height, font, WHITE, room=box.side)
        rgba = Image.new("RGBA", sheet.image.size, ink)
        rgba.putalpha(sheet.image.getchannel(0))
        clutter.picture(np.asarray(rgba.rotate(rng.either_way(15))), box.centre, sheet.box.side)

    for box in rng.sample(empty, min(len(empty), rng.pick({0: 5, 5: 1}))):
        side, corners = (
            rng.uniform(0.2, 0.36),
            [(x, y) for x in (0.24, 0.76) for y in (0.24, 0.76)],
        )
        for corner in rng.sample(corners, rng.randint(1, 4)):
            clutter.picture(rng.choice(pieces), box.at(*corner), side * box.side)
    for box in rng.sample(empty, min(len(empty), rng.pick({0: 3, 4: 1}))):
        word = "".join(rng.choices("ABGMabgm1234?!xXO", k=rng.pick({1: 3, 2: 1})))
        back = canvas.image.getpixel(box.centre)
        ink = legible(rng.choice([BLACK, rng.colour()]), back)
        moved = box.moved(rng.either_way(6), rng.either_way(6))
        lettered(word, moved, box.side * rng.uniform(0.25, 0.65), ink)
    kinds = KINDS | {"hand": 5, "arrow": 3.5, "touch": 3, "pen": 4, "memos": 6, "badge": 2}
    clutter.scatter(cells, empty, [rng.pick(kinds) for _ in range(rng.randint(1, 6))])


def _worn(rng: Rng, image: Pixels) -> Pixels:
    """As a board reaches the reader: tinted, rescaled, blurred and compressed."""
    if rng.chance(0.2):
        gains = rng.arrays.uniform(0.6, 1, 3) * rng.uniform(0.25, 1)
        veil = 255 * (1 - gains.max()) * rng.random()
        image = cv2.transform(image, np.c_[np.diag(gains), [veil] * 3])
    scale = rng.pick({1: 4, rng.uniform(0.45, 1): 4, rng.uniform(0.25, 0.45): 1})
    image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if rng.chance(0.08):
        image = with_moire(rng, image, PITCH * scale)
    if rng.chance(0.15):
        image = cv2.GaussianBlur(image, (0, 0), PITCH * scale * rng.uniform(0.015, 0.04))
    if rng.chance(0.6):
        rough = scale > 0.5 and rng.chance(0.15)
        image = decoded(as_jpeg(image, rng.randint(10, 40) if rough else rng.randint(45, 95)))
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


def draw_examples(rng: Rng, assets: Assets, pieces: list[Pixels], stance: Stance) -> Examples:
    kinds = rng.pick({PIECES: 6, 4: 2, 2: 1})
    position = scattered(rng, SIZE, kinds, rng.choice([None, None, None, (2, 3)]))
    canvas, lattice = _paint_tiles(rng, assets, position, pieces)
    shown = {cell: pieces[value - 1] for cell, value in enumerate(position.cells) if value}
    places, faint = _paint_pieces(canvas, rng, shown, lattice, stance)
    cells = [lattice.cell(cell) for cell in range(SIZE**2)]
    clutter = Clutter(canvas, rng, assets, lattice.box)
    if rng.chance(0.85):
        empty = [box for cell, box in enumerate(cells) if cell not in shown]
        _paint_clutter(clutter, cells, empty, pieces)
    image, cover = np.asarray(canvas.image), clutter.cover
    if rng.chance(0.06):
        _, _, right, bottom = lattice.box.inset(PITCH * rng.uniform(0.1, 0.9)).pixels()
        right, bottom = rng.choice([(right, image.shape[0]), (image.shape[1], bottom)])
        image, cover[bottom:], cover[:, right:] = image[:bottom, :right], 255, 255

    slip = rng.arrays.normal(0, PITCH * rng.pick({0.015: 3, 0.045: 1}), (SIZE**2, 1, 2))
    quads = widened(lattice.quads() + slip + rng.arrays.normal(0, 1, 2), rng.gauss(0, 0.015))
    worn = _worn(rng, image)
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


def draw_game(rng: Rng, assets: Assets) -> tuple[list[str], list[Examples]]:
    """One set of pictures on two unlike boards, so that no likeness can come from the tiles."""
    names, pieces = any_pieces(rng, assets)
    stance = overhanging_stance(rng) if rng.chance(0.35) else tidy_stance(rng)
    if names[0] == "flat":
        stance = Stance(rng.uniform(0.4, 0.95))
    again = replace(stance, scale=stance.scale * rng.uniform(0.88, 1.05))
    return names, [draw_examples(rng, assets, pieces, each) for each in (stance, again)]
