"""Train the picture network: is a cell filled, which pixels are its picture, and what is it like?

Likeness is a vector that is the same for one picture on any tile. The network never learns
names, so it serves artwork that it has not seen.
"""

from __future__ import annotations

import cv2
import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from gridglance.vision.image.features import CELL_SIDE, LIKENESS_LENGTH, picture_input
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells
from tools.drawing.assets import Assets, fetched_assets, sprite
from tools.drawing.camera import as_jpeg, decoded
from tools.drawing.canvas import Canvas
from tools.drawing.dice import BLACK, WHITE, Dice
from tools.drawing.digits import paint_annotation
from tools.drawing.lattice import Lattice
from tools.drawing.look import any_surface
from tools.drawing.pictures import restyled, shadow_of
from tools.drawing.position import scattered
from tools.drawing.surface import SurfacePainter
from tools.training.fitting import Plan, Residual, Syllabus, as_batch, block, doubled, fit

SIDE = 48
PIECES, VIEWS, BLANKS = 36, 2, 24
CELLS_PER_STRIP = 12
# Cosines that one picture's views should stay above, and different pictures below.
ALIKE, UNLIKE = 0.95, 0.5


class PictureNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down2 = nn.Sequential(block(6, 24, 2, kernel=4), Residual(24))
        self.down4 = nn.Sequential(block(24, 40, 2), Residual(40))
        self.down8 = nn.Sequential(block(40, 64, 2), Residual(64))
        self.up8, self.up4, self.up2 = block(64, 40), block(40, 24), block(24, 16)
        self.summary = nn.Sequential(
            block(64, 64, 2), nn.Flatten(),
            nn.Linear(64 * 9, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU(),
        )  # fmt: skip
        self.head_facts = nn.Linear(128, 1 + LIKENESS_LENGTH)
        self.head_mask = nn.ConvTranspose2d(16, 1, 4, 2, 1)

    def forward(self, planes: Tensor) -> Tensor:
        at2 = self.down2(planes)
        at4 = self.down4(at2)
        at8 = self.down8(at4)
        rising = self.up2(at2 + doubled(self.up4(at4 + doubled(self.up8(at8)))))
        return torch.cat([self.head_facts(self.summary(at8)), self.head_mask(rising).flatten(1)], 1)


def paint_tiles(dice: Dice, assets: Assets, boards: int) -> tuple[Pixels, Pixels]:
    """Tiles as they lie under pictures, and as they lie empty."""
    under, empty = [], []
    for _ in range(boards):
        position = scattered(dice, 4, 4, dice.choice([None, None, (2, 2)]))
        surface = any_surface(dice, assets, pictures=True)
        lattice = Lattice.lay_out(position, surface, SIDE).placed(8, 8)
        canvas = Canvas(
            lattice.box.right + 8,
            lattice.box.bottom + 8,
            dice.choice([surface.paper, dice.surface()]),
        )
        if surface.ruling == "none" and dice.chance(0.5):
            canvas.wash(canvas.box, dice, [surface.paper, dice.colour()], dice.choice([2, 5]))
        SurfacePainter(canvas, dice, position, lattice, surface).paint()
        quads = lattice.quads() + dice.arrays.normal(0, SIDE * 0.025, (16, 1, 2)).astype(np.float32)
        tiles = cut_cells(np.asarray(canvas.image), quads, SIDE)
        under.append(tiles[np.array(position.cells) > 0])
        empty.append(tiles[np.array(position.cells) == 0])
    return np.concatenate(under), np.concatenate(empty)


def mean_colour(rgba: Pixels) -> Floats:
    return np.array(cv2.mean(rgba, rgba[..., 3] // 128)[:3])


def hue_turned(dice: Dice, rgba: Pixels) -> Pixels:
    hsv = cv2.cvtColor(rgba[..., :3], cv2.COLOR_RGB2HSV_FULL)
    hsv[..., 0] += np.uint8(dice.randint(20, 236))
    return np.dstack([cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB_FULL), rgba[..., 3]])


def repainted(image: Pixels, change: Floats) -> Pixels:
    return cv2.add(image, (*map(float, change), 0))


def any_pieces(dice: Dice, assets: Assets) -> list[Pixels]:
    """In pairs that are hard to tell apart: one shape in two colours, or two shapes in one."""
    fruit = [path for paths in assets.fruit_sets for path in paths]
    paths = dice.sample(fruit, 3) + dice.sample(assets.food, 18) + dice.sample(assets.others, 40)
    paths = list({path.stem: path for path in paths}.values())[:PIECES]
    dice.shuffle(paths)
    pieces = []
    for pair in zip(paths[::2], paths[1::2], strict=True):
        finish = dice.pick({"plain": 5, "outlined": 2.5, "shaded": 2, "badge": 0.7})
        trim = (
            dice.colour() if finish == "badge" else dice.choice([BLACK, BLACK, WHITE, (70, 40, 20)])
        )
        first, second = (
            restyled(np.ascontiguousarray(sprite(path)[::2, ::2]), finish, trim, dice.randint(1, 3))
            for path in pair
        )
        if dice.chance(0.4):
            first = hue_turned(dice, first)
        twin = hue_turned(dice, first)
        if dice.chance(0.35) and np.linalg.norm(mean_colour(twin) - mean_colour(first)) > 45:
            second = twin
        elif dice.chance(0.5):
            second = repainted(second, mean_colour(first) - mean_colour(second))
        if dice.chance(0.15):
            first, second = (
                piece ^ np.array([255, 255, 255, 0], np.uint8) for piece in (first, second)
            )
        pieces += [first, second]
    return pieces


def placed(dice: Dice, piece: Pixels, share: float, centre: Floats) -> Pixels:
    """A picture on a clear cell, its longer side `share` of the cell's."""
    scale = share * SIDE / max(piece.shape[:2])
    middle = piece.shape[1] / 2, piece.shape[0] / 2
    matrix = cv2.getRotationMatrix2D(
        middle, dice.either_way(dice.pick({0: 7, 12: 2, 30: 1})), scale
    )
    matrix[:, 2] += centre * SIDE - middle
    return cv2.warpAffine(piece, matrix, (SIDE, SIDE))


def composed(dice: Dice, tile: Pixels, layers: list[Pixels]) -> Pixels:
    canvas = Canvas(SIDE, SIDE, BLACK)
    canvas.image = Image.fromarray(tile)
    for layer in map(Image.fromarray, layers):
        canvas.image.paste(layer, (0, 0), layer)
    if dice.chance(0.12 if layers else 0):
        paint_annotation(canvas, dice, canvas.box)
    return np.asarray(canvas.image)


def filled_cell(dice: Dice, tile: Pixels, piece: Pixels, share: float) -> tuple[Pixels, Pixels]:
    if dice.chance(0.25):
        camouflage = mean_colour(piece) + dice.arrays.normal(0, 22, 3)
        tile = repainted(tile, camouflage - tile[8:-8, 8:-8].mean(axis=(0, 1)))
    layer = placed(dice, piece, share * dice.uniform(0.9, 1.1), dice.arrays.normal(0.5, 0.03, 2))
    mask, layers = layer[..., 3], []
    if dice.chance(0.35):
        layers.append(
            np.roll(
                shadow_of(layer, dice.uniform(0.2, 0.6)),
                (dice.randint(0, 3), dice.randint(0, 3)),
                (0, 1),
            )
        )
    if dice.chance(0.2):
        light = dice.uniform(0.75, 1.1)
        layer = cv2.multiply(
            layer, (light, light, light, dice.pick({1: 1, dice.uniform(0.5, 0.9): 1}))
        )
    return composed(dice, tile, [*layers, layer]), cv2.resize(mask, (CELL_SIDE, CELL_SIDE))


def blank_cell(dice: Dice, tile: Pixels, pieces: list[Pixels]) -> Pixels:
    """Empty, or with small pictures as pencil notes."""
    spots = dice.sample(
        [(x, y) for x in (0.24, 0.76) for y in (0.24, 0.76)],
        dice.pick({0: 20, 1: 1, 2: 1, 3: 1, 4: 1}),
    )
    share = dice.uniform(0.2, 0.36)
    return composed(
        dice, tile, [placed(dice, dice.choice(pieces), share, np.array(spot)) for spot in spots]
    )


def worn(dice: Dice, cells: Pixels) -> Pixels:
    """As they reach the reader: rescaled, blurred and compressed, in strips to save time."""
    order, result = (
        dice.arrays.permutation(len(cells)),
        np.empty((len(cells), CELL_SIDE, CELL_SIDE, 3), np.uint8),
    )
    for rows in order.reshape(-1, CELLS_PER_STRIP):
        side = dice.pick({SIDE: 1, dice.randint(20, SIDE): 1})
        strip = cv2.resize(
            cells[rows].reshape(-1, SIDE, 3), (side, side * len(rows)), interpolation=cv2.INTER_AREA
        )
        if dice.chance(0.15):
            strip = cv2.GaussianBlur(strip, (0, 0), side * dice.uniform(0.015, 0.04))
        if dice.chance(0.6):
            strip = decoded(as_jpeg(strip, dice.randint(45, 95)))
        result[rows] = cv2.resize(strip, (CELL_SIDE, CELL_SIDE * len(rows))).reshape(
            -1, CELL_SIDE, CELL_SIDE, 3
        )
    return result


def likeness_losses(vectors: Tensor) -> dict[str, Tensor]:
    vectors = nn.functional.normalize(vectors)
    cosines = vectors @ vectors.T - 3 * torch.eye(len(vectors))
    partners = torch.arange(len(vectors)) ^ 1
    own = cosines.gather(1, partners[:, None])
    nearest_other = cosines.scatter(1, partners[:, None], -1).amax(dim=1)
    return {
        "match": 0.5 * nn.functional.cross_entropy(cosines * 12, partners),
        "margin": 2 * (ALIKE - own).relu().mean() + (nearest_other - UNLIKE).relu().mean(),
    }


def main() -> None:
    plan = Plan("pictures", steps=4500, screens=4000).from_command_line()
    dice, assets, net = Dice(f"{plan}"), fetched_assets("training"), PictureNet()
    under, empty = paint_tiles(dice, assets, plan.screens)
    filled = torch.arange(PIECES * VIEWS + BLANKS) < PIECES * VIEWS
    syllabus = Syllabus(dice, len(empty))

    def losses() -> dict[str, Tensor]:
        pieces, views = any_pieces(dice, assets), []
        for piece in pieces:
            share = dice.uniform(0.4, 1.02)
            views += [filled_cell(dice, dice.choice(under), piece, share) for _ in range(VIEWS)]
        cells, masks = zip(*views, strict=True)
        picked = syllabus.pick(BLANKS)
        blanks = [blank_cell(dice, tile, pieces) for tile in empty[picked]]
        output = net(as_batch(picture_input(worn(dice, np.stack([*cells, *blanks])))))
        shapes = torch.from_numpy(np.stack(masks)).flatten(1) / 255
        syllabus.record(picked, output[~filled, 0].sigmoid().detach().numpy() + 1e-3)
        return {
            "filled": cross_entropy(output[:, 0], filled.float()),
            "mask": 4 * cross_entropy(output[filled, 1 + LIKENESS_LENGTH :], shapes),
            **likeness_losses(output[filled, 1 : 1 + LIKENESS_LENGTH]),
        }

    fit(net, losses, torch.zeros(2, 6, CELL_SIDE, CELL_SIDE), plan)


if __name__ == "__main__":
    main()
