"""Train the picture network: what does a cell show, which pixels are its picture, what is it like?

Likeness is a vector that is the same for one picture on any tile, and under any scribble. The
network never learns names, so it serves artwork that it has not seen.
"""

from __future__ import annotations

from collections import deque
from dataclasses import fields
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from gridglance.vision.nets.pictures import EMBEDDING_LENGTH, VIEW_SIDE, picture_input
from tools.drawing.rng import Rng
from tools.models.dataset import Dataset
from tools.models.evaluation import Head, network_in, pooled
from tools.models.fitting import Residual, as_batch, block, doubled, fit
from tools.models.picture_boards import PIECES, Examples, draw_game
from tools.models.recipe import Recipe

GAMES, CELLS_PER_GAME, MASKS = 5, 18, 16  # in a batch
KEPT_GAMES = 400
NEW_GAMES = 0.55  # for each batch; drawing one costs a third as much as a step
# Cosines that one picture's views should stay above: plain ones, and those hard to make out.
ALIKE, BARELY_ALIKE = 0.95, 0.8
UNLIKE = 0.5  # and that different pictures should stay below
# Shares of a picture that are covered: up to the first it can be named, from the second it is gone.
NAMEABLE, GONE = 0.6, 0.9
# Shares of an empty cell's middle that are covered, between which it comes to hide a picture.
BARE, BURIED = 0.45, 0.8


class PictureNet(nn.Module):
    """Gives the log-odds of a picture, its likeness, those of hidden and of marked, and a mask."""

    def __init__(self) -> None:
        super().__init__()
        self.down2 = nn.Sequential(block(9, 24, 2, kernel=4), Residual(24))
        self.down4 = nn.Sequential(block(24, 40, 2), Residual(40))
        self.down8 = nn.Sequential(block(40, 64, 2), Residual(64))
        self.up8, self.up4, self.up2 = block(64, 40), block(40, 24), block(24, 16)
        self.summary = nn.Sequential(
            nn.Conv2d(64, 64, 3, 2, bias=False), nn.BatchNorm2d(64), nn.ReLU(), nn.Flatten(),
            nn.Linear(64 * 9, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU(),
        )  # fmt: skip
        self.head_facts = nn.Linear(128, EMBEDDING_LENGTH + 3)
        self.head_mask = nn.ConvTranspose2d(16, 1, 4, 2, 1)
        # Planes that a resumed file lacks must not disturb what it has learnt.
        nn.init.zeros_(self.down2[0][0].weight[:, 6:])

    def parts(self, planes: Tensor, masked: int | None = None) -> tuple[Tensor, Tensor]:
        """Training saves time by asking for only the first rows' masks."""
        at2 = self.down2(planes)
        at4 = self.down4(at2)
        at8 = self.down8(at4)
        fine, middling, coarse = (at if masked is None else at[:masked] for at in (at2, at4, at8))
        rising = self.up2(fine + doubled(self.up4(middling + doubled(self.up8(coarse)))))
        return self.head_facts(self.summary(at8)), self.head_mask(rising).flatten(1)

    def forward(self, planes: Tensor) -> Tensor:
        return torch.cat(self.parts(planes), 1)


def joined(parts: list[tuple[Examples, NDArray[np.int_] | slice]]) -> Examples:
    return Examples(*(
        np.concatenate([getattr(examples, field.name)[rows] for examples, rows in parts])
        for field in fields(Examples)
    ))  # fmt: skip


class Game:
    """Cells drawn with one set of pictures, and how much each has still to teach."""

    def __init__(self, names: list[str], boards: list[Examples]) -> None:
        self.names = names
        self.cells = joined([(board, slice(None)) for board in boards])
        self.need = 1 + 2.0 * (self.cells.marked > 0.03) + 2 * self.cells.faint

    def pick(self, rng: Rng) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
        """Pairs of cells with one picture, from either board if may be; and other cells."""
        cells = self.cells
        order = np.argsort(rng.arrays.exponential(1 / self.need))
        pairs = []
        for piece in range(1, PIECES + 1):
            copies = order[(cells.pieces[order] == piece) & (cells.lost[order] < NAMEABLE)]
            if len(copies) > 1:
                boards = copies < len(order) // 2
                pairs += [copies[0], copies[1 + np.argmax(boards[1:] != boards[0])]]
        rest = order[~np.isin(order, pairs)]
        rest = rest[np.argsort((cells.pieces[rest] > 0) & (cells.lost[rest] < 0.4), kind="stable")]
        return np.array(pairs, int), rest[: CELLS_PER_GAME - len(pairs)]


def varied(rng: Rng, cells: Examples, rows: NDArray[np.int_]) -> Examples:
    """Mirrored and with the colour channels swapped, so that a game met again is not the same."""
    part = joined([(cells, rows)])
    step, channels = (
        rng.choice([1, -1]),
        rng.sample(range(3), 3) if rng.chance(0.4) else [0, 1, 2],
    )
    for array in (part.views, part.usual):
        array[:] = array[:, :, ::step][..., channels]
    part.masks[:] = part.masks[:, :, ::step]
    return part


def embedding_losses(vectors: Tensor, unfair: Tensor, hard: Tensor) -> tuple[Tensor, Tensor]:
    """For rows in pairs. `unfair` marks two that may be one picture; `hard` eases a pair."""
    vectors = nn.functional.normalize(vectors)
    cosines = (vectors @ vectors.T - 3 * torch.eye(len(vectors))).masked_fill(unfair, -2)
    partners = torch.arange(len(vectors)) ^ 1
    own = cosines.gather(1, partners[:, None])[:, 0]
    nearest_other = cosines.scatter(1, partners[:, None], -1).amax(dim=1)
    alike = torch.where(hard | hard[partners], BARELY_ALIKE, ALIKE)
    match = 0.5 * nn.functional.cross_entropy(cosines * 12, partners, reduction="none")
    return match, 2 * (alike - own).relu() + (nearest_other - UNLIKE).relu()


def ramp(values: NDArray[np.floating], low: float, high: float) -> Tensor:
    return torch.from_numpy(np.float32((values - low) / (high - low)).clip(0, 1))


def truths_of(cells: Examples) -> Tensor:
    """(cells, 3): whether each is filled, hidden and marked."""
    filled, gone = torch.from_numpy(cells.pieces > 0), ramp(cells.lost, NAMEABLE, GONE)
    hidden = torch.where(filled, gone, ramp(cells.lost, BARE, BURIED))
    return torch.stack([filled * (1 - gone), hidden, ramp(cells.marked, 0.005, 0.04)], 1)


def generate(data: Dataset) -> list[Game]:
    return [Game(*drawn) for drawn in data.stored("pictures", draw_game)]


def train(recipe: Recipe) -> None:
    rng, assets, net = recipe.rng(), recipe.training.assets, PictureNet()
    games = deque(generate(recipe.training), maxlen=KEPT_GAMES)

    def losses() -> dict[str, Tensor]:
        if rng.chance(NEW_GAMES):
            games.append(Game(*draw_game(rng, assets)))
        chosen = rng.sample(games, GAMES)
        picks = [game.pick(rng) for game in chosen]
        rows = [np.concatenate(pick) for pick in picks]
        cells = joined([
            (varied(rng, game.cells, own), slice(None))
            for game, own in zip(chosen, rows, strict=True)
        ])  # fmt: skip
        paired = np.flatnonzero([np.arange(CELLS_PER_GAME) < len(pairs) for pairs, _ in picks])
        masked = rng.arrays.permutation(paired)[:MASKS]
        order = np.argsort(~np.isin(range(len(cells.views)), masked), kind="stable")
        planes = as_batch(picture_input(cells.views[order], cells.usual[order]))
        facts, masks = net.parts(planes, len(masked))
        facts = facts[order.argsort()]

        logits, truths = facts[:, [0, -2, -1]], truths_of(cells)
        wrong = cross_entropy(logits, truths, reduction="none").mean(0)
        owners = paired // CELLS_PER_GAME
        names = np.array(
            [chosen[g].names[p - 1] for g, p in zip(owners, cells.pieces[paired], strict=True)]
        )
        unfair = (names[:, None] == names) & (owners[:, None] != owners)
        hard = (cells.faint | (cells.lost > NAMEABLE / 2))[paired]
        match, margin = embedding_losses(
            facts[paired, 1:-2], torch.from_numpy(unfair), torch.from_numpy(hard)
        )

        errors = (logits.sigmoid() - truths).abs()[:, :2].sum(1).detach().numpy()
        errors[paired] += margin.detach().numpy()
        for game, own, error in zip(chosen, rows, errors.reshape(GAMES, -1), strict=True):
            game.need[own] = 0.15 + 4 * error.clip(0, 0.6)
        shapes = torch.from_numpy(cells.masks[np.sort(masked)]).flatten(1) / 255
        return {
            "filled": 2.5 * wrong[0],
            "hidden": 1.5 * wrong[1],
            "marked": 0.4 * wrong[2],
            "mask": 4 * cross_entropy(masks, shapes),
            "match": match.mean(),
            "margin": margin.mean(),
        }

    fit(net, losses, torch.zeros(2, 9, VIEW_SIDE, VIEW_SIDE), recipe)


def evaluate(file: Path, data: Dataset) -> dict[str, Head]:
    run = network_in(file)

    def heads(cells: Examples) -> dict[str, Head]:
        facts = run(picture_input(cells.views, cells.usual))[:, : -(VIEW_SIDE**2)]
        pairs = zip(facts[:, [0, -2, -1]].T, truths_of(cells).numpy().T, strict=True)
        filled, hidden, marked = (Head.yes_or_no(*pair) for pair in pairs)
        return {"filled": filled, "hidden": hidden, "marked": marked.only_scored()}

    return pooled(heads(game.cells) for game in generate(data))
