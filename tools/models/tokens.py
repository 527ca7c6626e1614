"""Train the token network: crowns, crosses, suns and moons in cells, and signs on edges."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells, shrink
from gridglance.vision.measure.edges import BARE, DIFFERENT, SAME, edge_patches, neighbours
from gridglance.vision.measure.tokens import cell_patches
from gridglance.vision.nets.tokens import COVERED, OF_CELL, OF_EDGE, PATCH_SIDE, Token, token_input
from tools.drawing.assets import Assets
from tools.drawing.camera import as_jpeg, decoded
from tools.drawing.canvas import Box, Canvas
from tools.drawing.clutter import KINDS, Clutter, hiding, lost_share
from tools.drawing.families import queens, slide, tango
from tools.drawing.position import any_box, scattered
from tools.drawing.rng import BLACK, Rng
from tools.drawing.screen import Scene, Screen, any_scene, paint
from tools.models.dataset import Dataset
from tools.models.evaluation import Head, network_in, pooled
from tools.models.fitting import Residual, as_batch, block, fit, recoloured
from tools.models.recipe import Recipe

BATCH = 128
BOARDS = {"tango": 46, "queens": 35, "digits": 10, "pictures": 7, "slide": 2}
PITCHES = 30, 90  # pixels
SMALLEST_PITCH = 30  # pixels: below it, nobody could tell the smallest signs apart
CELLS_PER_SCREEN, EDGES_PER_SCREEN = 14, 18
CELL_PLACE, SIGN_PLACE = 0.45, 0.2  # cells a side that a symbol and a sign need to be seen
# On these boards a player's own cross is no clutter, and a dimmed board is drawn by its game.
CLUTTER = {kind: share for kind, share in KINDS.items() if kind not in ("memos", "pause")}
UNKNOWN = -100  # the class that cross_entropy passes over

Signs = dict[tuple[int, int], bool]


class TokenNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            block(3, 16, 2, kernel=4), Residual(16),
            block(16, 40, 2), Residual(40),
            block(40, 64, 2), nn.Flatten(),
            nn.Linear(64 * 9, 96, bias=False), nn.BatchNorm1d(96), nn.ReLU(),
        )  # fmt: skip
        self.head = nn.Linear(96, COVERED + 1)

    def forward(self, planes: Tensor) -> Tensor:
        return self.head(self.body(planes))


def any_board(rng: Rng, assets: Assets) -> tuple[Scene, list[Token], Signs]:
    """A scene, what stands in its cells, and its signs."""
    kind, pitch = rng.pick(BOARDS), rng.spread(*PITCHES)
    if kind == "tango":
        game = tango.any_game(rng)
        pair = [Token.PICTURE] * 2 if game.themed else [Token.SUN, Token.MOON]
        shown = [[Token.NOTHING, *pair][value] for value in game.position.cells]
        return tango.scene_of(rng, assets, game, pitch), shown, game.signs
    if kind == "queens":
        played = queens.any_game(rng)
        shown = [
            Token.PICTURE if value else Token.CROSS if cell in played.crossed else Token.NOTHING
            for cell, value in enumerate(played.position.cells)
        ]
        return queens.scene_of(rng, assets, played, pitch * 0.75), shown, {}
    if kind == "slide":
        scene = slide.scene_of(rng, assets, slide.any_position(rng), pitch)
    else:
        size = 9 if kind == "digits" else 6
        position = scattered(rng, size, size, any_box(rng, size))
        scene = any_scene(rng, assets, position, pitch, "any" if kind == "pictures" else None)
        surface = replace(scene.surface, quirks=False, placeholder=None)
        scene = replace(scene, surface=surface, face=replace(scene.face, notes=None))
    filled = Token.PICTURE if scene.pieces else Token.TEXT
    return scene, [filled if value else Token.NOTHING for value in scene.position.cells], {}


def _cluttered(rng: Rng, assets: Assets, screen: Screen) -> tuple[Pixels, Pixels]:
    """The image with something over it, and how opaque that is."""
    canvas, lattice = Canvas(*screen.image.shape[1::-1], BLACK), screen.lattice
    canvas.image.paste(Image.fromarray(screen.image))
    clutter = Clutter(canvas, rng, assets, lattice.box)
    kinds = [rng.pick(CLUTTER) for _ in range(rng.pick({0: 6, 1: 2, 3: 2}))]
    clutter.scatter([lattice.cell(cell) for cell in range(lattice.size**2)], [], kinds)
    return np.asarray(canvas.image), clutter.cover


def patches_of(rng: Rng, assets: Assets) -> tuple[Pixels, Floats]:
    """Loosely cut patches of one screen, and rows of: token, sign, how surely it is covered."""
    scene, shown, signs = any_board(rng, assets)
    screen = paint(rng, assets, replace(scene, layout="crop"))
    image, cover = _cluttered(rng, assets, screen)
    grid, pitch = screen.grid, scene.pitch
    on_edges = [
        {None: BARE, True: SAME, False: DIFFERENT}[signs.get((first, second))]
        for first, second in neighbours(grid.size).tolist()
    ]
    quads, facts = [], []
    for column, all_quads, classes, place, count in (
        (0, cell_patches(grid), shown, CELL_PLACE, CELLS_PER_SCREEN),
        (1, edge_patches(grid), on_edges, SIGN_PLACE, EDGES_PER_SCREEN if signs else 4),
    ):
        places = [Box.around(at, place * pitch, place * pitch) for at in all_quads.mean(axis=1)]
        lost = np.array([lost_share(cover, box) for box in places] if cover.any() else [0])
        lost = np.broadcast_to(lost, len(places))
        probabilities = (1 + 2 * (lost > 0)) / np.bincount(classes)[classes] ** 0.7
        for at in rng.arrays.choice(
            len(probabilities),
            min(count, len(probabilities)),
            False,
            probabilities / probabilities.sum(),
        ):
            fact = [UNKNOWN, UNKNOWN, float(hiding(lost[at]))]
            fact[column] = UNKNOWN if fact[2] > 0.5 else classes[at]
            quads.append(all_quads[at])
            facts.append(fact)

    corners = np.array(quads)
    centres = corners.mean(axis=1, keepdims=True)
    slip = rng.arrays.normal(0, rng.pick({0.015: 3, 0.035: 2}) * pitch, centres.shape)
    corners = centres + (corners - centres) * rng.arrays.uniform(0.9, 1.1, centres.shape) + slip
    if rng.chance(0.3):
        small = shrink(image, rng.uniform(SMALLEST_PITCH, 45) / pitch)
        corners, image = corners * np.divide(small.shape[1::-1], image.shape[1::-1]), small
    if rng.chance(0.5):
        image = decoded(as_jpeg(image, rng.randint(50, 92)))
    return cut_cells(image, corners.astype(np.float32), PATCH_SIDE), np.array(facts, np.float32)


def generate(data: Dataset) -> list[tuple[Pixels, Floats]]:
    return list(data.stored("tokens", patches_of))


def train(recipe: Recipe) -> None:
    patches, facts = map(np.concatenate, zip(*generate(recipe.training), strict=True))
    rng, net = recipe.rng(), TokenNet()

    def losses() -> dict[str, Tensor]:
        chosen = rng.arrays.integers(len(patches), size=BATCH)
        batch = patches[chosen]
        for start in range(0, BATCH // 2, 16):
            batch[start : start + 16] = recoloured(rng, batch[start : start + 16])
        batch[::2] = batch[::2, :, ::-1]
        output, truth = net(as_batch(token_input(batch))), torch.from_numpy(facts[chosen])
        return {
            "cell": cross_entropy(output[:, OF_CELL], truth[:, 0].long()),
            "edge": cross_entropy(output[:, OF_EDGE], truth[:, 1].long()),
            "covered": binary_cross_entropy_with_logits(output[:, COVERED], truth[:, 2]),
        }

    fit(net, losses, torch.zeros(2, 3, PATCH_SIDE, PATCH_SIDE), recipe)


def evaluate(file: Path, data: Dataset) -> dict[str, Head]:
    run = network_in(file)

    def heads(patches: Pixels, facts: Floats) -> dict[str, Head]:
        output = run(token_input(patches))
        return {
            "cell": Head.of_classes(output[:, OF_CELL], facts[:, 0].astype(int)),
            "edge": Head.of_classes(output[:, OF_EDGE], facts[:, 1].astype(int)),
            "covered": Head.yes_or_no(output[:, COVERED], facts[:, 2]).only_scored(),
        }

    return pooled(heads(*screen) for screen in generate(data))
