"""Train the digit network: a cell's glyph, how it is written, and whether it may be covered."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as yes_or_no
from torch.nn.functional import cross_entropy, nll_loss

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells, shrink
from gridglance.vision.nets.digits import (
    BY_HAND,
    CELL_SIDE,
    CLUTTER,
    COVERED,
    DIGIT_OUTPUTS,
    GLYPHS,
    PICTURE,
    PLACE,
    TEXT,
    TURNS,
    USUAL_WEIGHT,
    WEIGHT,
    board_contrast,
    digit_input,
)
from tools.drawing.camera import as_jpeg, decoded, with_moire
from tools.drawing.clutter import HIDDEN, hiding
from tools.drawing.digits import Mark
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
    fit,
    recoloured,
)
from tools.models.recipe import Recipe

BATCH = 128
CELLS_PER_SCREEN = 48
SCREENS_PER_DEAL = 1500
ROUNDS = 3  # through each deal, since cutting a cell costs twice as much as learning from it
COMMON = {*"123456789", PICTURE}
SMALLEST_GLYPH = 7  # pixels high; anything smaller is unreadable and would teach guessing
FINEST_GLYPH = 0.15  # of the cut; a smaller one is there, but cannot be read
# Shares of a symbol's place that clutter hides: a little of it, and too much for any guess.
TOUCHED, WHOLLY_LOST = 0.02, 0.9
# Pictures need only be told from text, and a slide board has few cells to give.
KIND_SHARES = {"pictures": 0.3, "fruit": 0.25, "queens": 0.3, "tango": 0.4, "slide": 1.3}
RARE_KINDS = {"covered": 2.5, "handwritten": 2.5, "framed": 2.5}
# What is true of a cell. A place and a weight of 0 are unknown.
FACTS = np.dtype(
    [
        ("glyph", "i8"), ("place", "f4", 3), ("weight", "f4"), ("covered", "f4"),
        ("by_hand", "f4"), ("contrast", "f4"),
    ]
)  # fmt: skip
Facts = NDArray[np.void]


class DigitNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            block(3, 24, 2, kernel=6), Residual(24),
            block(24, 48, 2), Residual(48),
            block(48, 64, 2), Residual(64),
            block(64, 96, 2), nn.Flatten(),
            nn.Linear(96 * 9, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU(),
        )  # fmt: skip
        self.head = nn.Linear(128, DIGIT_OUTPUTS)

    def forward(self, planes: Tensor) -> Tensor:
        return self.head(self.body(planes))


def glyph_pixels(screen: Screen) -> float:
    heights = [mark.height for mark in screen.marks if mark.height]
    return screen.grid.cell_size[1] * np.median(heights or [0.5])


def is_legible(screen: Screen) -> bool:
    hidden = screen.covered and screen.marks
    return glyph_pixels(screen) >= SMALLEST_GLYPH and not hidden and screen.lattice.size <= 16


def _interest(mark: Mark, lost: float, busy: bool) -> float:
    """The odds of learning from a cell. Blank ones and printed digits are soon mastered."""
    if lost > TOUCHED:
        return 3 if lost < HIDDEN else 1.5
    if not mark.text:
        return 1.2 if busy else 0.15
    return 4 if mark.by_hand else 0.8 if mark.text in COMMON else 2


def _loosely_cut(rng: Rng, stored: Stored) -> tuple[Pixels, Floats, Floats]:
    """All the cells of a screen, and how far each cut has slipped and is zoomed."""
    screen = stored.opened()
    image, quads = screen.image, screen.grid.quads
    if rng.chance(0.25):
        small = shrink(image, min(rng.uniform(SMALLEST_GLYPH, 14) / glyph_pixels(screen), 1))
        quads = quads * np.divide(small.shape[1::-1], image.shape[1::-1])
        image = decoded(as_jpeg(small, rng.randint(55, 95)))
    if rng.chance(0.05):
        image = with_moire(rng, image, np.ptp(quads[0], axis=0).mean())
    slip = rng.arrays.normal(0, rng.pick({0.015: 3, 0.035: 2, 0.06: 1}), (len(quads), 2))
    zoom = rng.arrays.uniform(0.92, 1.1, (len(quads), 2))
    if stored.kind == "handwritten":
        slip += rng.arrays.normal(0, 0.05, slip.shape)
    if stored.kind == "slide" and rng.chance(0.6):
        # The reader looks closer at numbers that are small on their tiles.
        closer = min(glyph_pixels(screen) / screen.grid.cell_size[1] / rng.uniform(0.3, 0.45), 1)
        slip, zoom = slip * closer, zoom * closer
    centres = quads.mean(axis=1, keepdims=True)
    across, down = quads[:, 1:2] - quads[:, :1], quads[:, 3:] - quads[:, :1]
    moved = slip[:, None, :1] * across + slip[:, None, 1:] * down
    quads = centres + (quads - centres) * zoom[:, None] + moved
    return cut_cells(image, quads.astype(np.float32), CELL_SIDE), slip, zoom


def cells_of(rng: Rng, stored: Stored) -> tuple[Pixels, Facts]:
    cells, slip, zoom = _loosely_cut(rng, stored)
    marks, lost = stored.bare.marks, stored.bare.lost or [0] * len(cells)
    swing = np.ptp(cells[:, 8:-8:2, 8:-8:2, 1].reshape(len(cells), -1), axis=1)
    if marks:
        probabilities = np.array([*map(_interest, marks, lost, swing > 20)])
        count = min(probabilities.sum() / 2, CELLS_PER_SCREEN) * KIND_SHARES.get(stored.kind, 1)
        count = min(round(count) + 1, len(cells))
        chosen = rng.arrays.choice(
            len(cells), count, replace=False, p=probabilities / probabilities.sum()
        )
    else:
        chosen = rng.arrays.permutation(np.flatnonzero(swing > 70))[:6]

    facts = np.zeros(len(chosen), FACTS)
    facts["contrast"] = board_contrast(cells[:: len(cells) // 40 + 1]) * rng.uniform(0.8, 1.15)
    for fact, cell in zip(facts, chosen, strict=True):
        if not marks or lost[cell] > WHOLLY_LOST:
            fact["glyph"], fact["covered"] = GLYPHS.index(CLUTTER), 1
            continue
        text, centre, height, weight, by_hand = marks[cell]
        label = text if text == PICTURE else str(int(text)) if text.isdigit() else text.upper()
        fact["glyph"], fact["covered"] = GLYPHS.index(label), hiding(lost[cell])
        if height and fact["covered"] < 1:
            x, y = (np.array(centre) - 0.5 - slip[cell]) / zoom[cell]
            fact["place"], fact["by_hand"] = (x, y, np.log(height / zoom[cell, 1])), by_hand
            fact["weight"] = np.log((weight or USUAL_WEIGHT) / USUAL_WEIGHT)
    return recoloured(rng, cells[chosen]), facts


def judge(output: Tensor, facts: Facts, turns: Tensor) -> tuple[dict[str, Tensor], Floats]:
    """The losses, and how badly each cell was misread though it was plain to see."""
    truth = {name: torch.from_numpy(facts[name].copy()) for name in FACTS.names}
    log_odds, log_height = output[:, : len(GLYPHS)].log_softmax(dim=1), truth["place"][:, 2]
    has_glyph = log_height != 0
    upright = has_glyph & (turns == 0)
    weighed = upright & (truth["weight"] != 0)
    # A turned 6 is a 9 and a tiny one is a blot, so these need only count as text.
    vague = (truth["glyph"] >= TEXT.start) & (truth["glyph"] < TEXT.stop) & (turns != 0)
    vague |= has_glyph & (log_height < np.log(FINEST_GLYPH))
    exact = nll_loss(log_odds, truth["glyph"], reduction="none")
    misses = torch.where(vague, -log_odds[:, TEXT].logsumexp(dim=1), exact)
    distance = nn.SmoothL1Loss(beta=0.05)
    losses = {
        "glyph": misses.mean(),
        "covered": 0.7 * yes_or_no(output[:, COVERED], truth["covered"]),
        "hand": 0.15 * yes_or_no(output[upright, BY_HAND], truth["by_hand"][upright]),
        "weight": 0.5 * distance(output[weighed, WEIGHT], truth["weight"][weighed]),
        "turn": 0.2 * cross_entropy(output[has_glyph, TURNS], turns[has_glyph]),
        "place": 2 * distance(output[upright, PLACE], truth["place"][upright]),
    }
    return losses, (misses * (1 - truth["covered"])).detach().numpy()


def generate(data: Dataset) -> list[Stored]:
    return [screen for screen in stored_screens(data) if is_legible(screen.bare)]


def train(recipe: Recipe) -> None:
    screens, rng, net, deal = generate(recipe.training), recipe.rng(), DigitNet(), []
    worth = np.array([RARE_KINDS.get(screen.kind, screen.worth**0.5) for screen in screens])
    sampler, marked = HardExampleSampler(rng, len(screens), worth), []

    def next_batch() -> tuple[Pixels, Facts, NDArray[np.int_]]:
        if not deal:
            if marked:
                sampler.record(*(np.concatenate(part) for part in zip(*marked, strict=True)))
                marked.clear()
            picked = sampler.pick(SCREENS_PER_DEAL)
            cut = [cells_of(rng, screens[number]) for number in picked]
            cells, facts = (np.concatenate(part) for part in zip(*cut, strict=True))
            origins = np.repeat(picked, [len(own) for own, _ in cut])
            for _ in range(ROUNDS):
                order = rng.arrays.permutation(len(cells))[: len(cells) // BATCH * BATCH]
                for rows in order.reshape(-1, BATCH):
                    deal.append((recoloured(rng, cells[rows]), facts[rows], origins[rows]))
        return deal.pop()

    def losses() -> dict[str, Tensor]:
        cells, facts, origins = next_batch()
        turns = np.zeros(BATCH, np.int64)
        for row in range(6):
            turns[row] = row % 3 + 1
            cells[row] = np.rot90(cells[row], -turns[row]).copy()
        output = net(as_batch(digit_input(cells, facts["contrast"])))
        parts, misses = judge(output, facts, torch.from_numpy(turns))
        marked.append((origins, misses))
        return parts

    fit(net, losses, torch.zeros(2, 3, CELL_SIDE, CELL_SIDE), recipe)


def evaluate(file: Path, data: Dataset) -> dict[str, Head]:
    run, rng = network_in(file), data.rng("digits")

    def heads(cells: Pixels, facts: Facts) -> dict[str, Head]:
        output = run(digit_input(cells, facts["contrast"]))
        legible = facts["place"][:, 2] >= np.log(FINEST_GLYPH)
        return {
            "glyph": Head.of_classes(output[legible, : len(GLYPHS)], facts["glyph"][legible]),
            "covered": Head.yes_or_no(output[:, COVERED], facts["covered"]).only_scored(),
        }

    cut = (cells_of(rng, screen) for screen in generate(data))
    return pooled(heads(cells, facts) for cells, facts in cut if len(cells))
