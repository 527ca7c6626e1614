"""Train the digit network: a cell's glyph, its quarter turn, and its place, height and weight."""

from __future__ import annotations

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, smooth_l1_loss

from gridglance.vision.image.features import (
    CELL_SIDE,
    CLUTTER,
    GLYPHS,
    PICTURE,
    TEXT,
    USUAL_WEIGHT,
    board_contrast,
    digit_input,
)
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells, shrink
from tools.drawing.camera import as_jpeg, decoded
from tools.drawing.dice import Dice
from tools.drawing.screen import Screen
from tools.training.corpus import Stored, stored_screens
from tools.training.fitting import Plan, Residual, Syllabus, as_batch, block, fit, recoloured

BATCH = 128
CELLS_PER_SCREEN = 48
SCREENS_PER_DEAL = 900
COMMON = {*"123456789", PICTURE}
SMALLEST_GLYPH = 7  # pixels high; anything smaller is unreadable and would teach guessing
TURNS = slice(len(GLYPHS), len(GLYPHS) + 4)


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
        self.head = nn.Linear(128, TURNS.stop + 4)

    def forward(self, planes: Tensor) -> Tensor:
        return self.head(self.body(planes))


def glyph_pixels(screen: Screen) -> float:
    heights = [mark.height for mark in screen.marks if mark.height]
    return screen.grid.cell_size[1] * np.median(heights or [0.5])


def is_legible(screen: Screen) -> bool:
    hidden = screen.covered and screen.marks
    return glyph_pixels(screen) >= SMALLEST_GLYPH and not hidden and screen.lattice.size <= 16


def cells_of(dice: Dice, stored: Stored) -> tuple[Pixels, Floats]:
    """Loosely cut cells, and rows of: class, x, y, log height, log weight, board contrast."""
    screen = stored.opened()
    image, quads, marks = screen.image, screen.grid.quads, screen.marks
    if dice.chance(0.25):
        small = shrink(image, min(dice.uniform(SMALLEST_GLYPH, 14) / glyph_pixels(screen), 1))
        quads = quads * np.divide(small.shape[1::-1], image.shape[1::-1])
        image = decoded(as_jpeg(small, dice.randint(55, 95)))

    if marks:
        odds = np.array(
            [0.5 if not mark.text else 1 if mark.text in COMMON else 3 for mark in marks]
        )
        count = min(
            CELLS_PER_SCREEN // 4 if stored.pictures else max(CELLS_PER_SCREEN, len(marks) // 2),
            len(marks) * 3 // 4,
        )
        chosen = dice.arrays.choice(len(marks), count, replace=False, p=odds / odds.sum())
    else:
        chosen = dice.arrays.choice(len(quads), 12, replace=False)
    quads = quads[chosen]
    slip = dice.arrays.normal(0, dice.pick({0.015: 3, 0.035: 2, 0.06: 1}), (len(chosen), 2))
    zoom = dice.arrays.uniform(0.92, 1.1, (len(chosen), 2))
    centres = quads.mean(axis=1, keepdims=True)
    across, down = quads[:, 1:2] - quads[:, :1], quads[:, 3:] - quads[:, :1]
    moved = slip[:, None, :1] * across + slip[:, None, 1:] * down
    quads = centres + (quads - centres) * zoom[:, None] + moved
    cells = recoloured(dice, cut_cells(image, quads.astype(np.float32), CELL_SIDE))

    facts = np.zeros((len(chosen), 6), np.float32)
    facts[:, 5] = board_contrast(cells) * dice.uniform(0.8, 1.15)
    if not marks:
        facts[:, 0] = GLYPHS.index(CLUTTER)
        busy = cells[:, 8:-8, 8:-8].std(axis=(1, 2)).max(axis=1) > 20
        return cells[busy], facts[busy]
    for row, cell in enumerate(chosen):
        text, centre, height, weight = marks[cell]
        facts[row, 0] = GLYPHS.index(text if text == PICTURE else text.upper())
        if height:
            facts[row, 1:3] = (np.array(centre) - 0.5 - slip[row]) / zoom[row]
            facts[row, 3] = np.log(height / zoom[row, 1])
        if weight:
            facts[row, 4] = np.log(weight / USUAL_WEIGHT)
    return cells, facts


def main() -> None:
    plan = Plan("digits", steps=11000, screens=20000).from_command_line()
    screens = [screen for screen in stored_screens(plan.screens) if is_legible(screen.bare)]
    dice, net, deal = Dice(f"{plan}"), DigitNet(), []

    syllabus, marked = Syllabus(dice, len(screens)), []

    def next_batch() -> tuple[Pixels, Floats, NDArray[np.int_]]:
        if not deal:
            if marked:
                syllabus.record(*(np.concatenate(part) for part in zip(*marked, strict=True)))
                marked.clear()
            picked = syllabus.pick(SCREENS_PER_DEAL)
            cut = [cells_of(dice, screens[number]) for number in picked]
            cells, facts = (np.concatenate(part) for part in zip(*cut, strict=True))
            origins = np.repeat(picked, [len(own) for own, _ in cut])
            order = dice.arrays.permutation(len(cells))[: len(cells) // BATCH * BATCH]
            deal.extend((cells[r], facts[r], origins[r]) for r in order.reshape(-1, BATCH))
        return deal.pop()

    def losses() -> dict[str, Tensor]:
        cells, facts, origins = next_batch()
        turns = np.zeros(BATCH, np.int64)
        for row in range(9):
            turns[row] = row % 3 + 1
            cells[row] = np.rot90(cells[row], -turns[row]).copy()
        output = net(as_batch(digit_input(cells, facts[:, 5])))
        truth, turns = torch.from_numpy(facts), torch.from_numpy(turns)
        classes, has_glyph = truth[:, 0].long(), truth[:, 3] != 0
        known = (turns == 0) | ~has_glyph
        upright = has_glyph & (turns == 0)
        place = output[upright, TURNS.stop : -1], truth[upright, 1:4]
        weighed = upright & (truth[:, 4] != 0)
        # A turned 6 is a 9, so a turned glyph need only count as text.
        turned = output[~known, : len(GLYPHS)].log_softmax(dim=1)[:, TEXT].logsumexp(dim=1)
        misses = cross_entropy(output[known, : len(GLYPHS)], classes[known], reduction="none")
        marked.append((origins[known.numpy()], misses.detach().numpy()))
        return {
            "glyph": misses.mean(),
            "text": -turned.sum() / BATCH,
            "weight": 0.6 * smooth_l1_loss(output[weighed, -1], truth[weighed, 4], beta=0.05),
            "turn": 0.3 * cross_entropy(output[has_glyph, TURNS], turns[has_glyph]),
            "place": 2 * smooth_l1_loss(*place, beta=0.05),
        }

    fit(net, losses, torch.zeros(2, 3, CELL_SIDE, CELL_SIDE), plan)


if __name__ == "__main__":
    main()
