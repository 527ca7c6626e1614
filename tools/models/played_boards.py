"""Drawn boards in mid-game, with each cell's style as the reader measures it."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from gridglance.solver import FRUIT, Board, Rules, solve, sudoku_rules
from gridglance.vision.measure.digit_board import digit_board
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.picture_board import picture_board
from gridglance.vision.options import ReadOptions
from gridglance.vision.reading import GridCandidate, Styles
from tools.drawing.assets import Assets
from tools.drawing.camera import as_jpeg, decoded
from tools.drawing.labelled import shows_entries
from tools.drawing.position import Position, box_regions
from tools.drawing.rng import Rng
from tools.drawing.screen import any_clutter, any_scene, paint
from tools.models.dataset import Dataset

CLUTTERED_SHARE = 0.35
SIZES = {9: 66, 8: 14, 6: 10, 4: 6, 12: 3, 16: 1}
GIVEN_SHARES = {
    4: (0.25, 0.6), 6: (0.25, 0.58), 8: (0.24, 0.48), 9: (0.22, 0.52), 12: (0.36, 0.6),
    16: (0.36, 0.62),
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class Played:
    board: Board
    wrong: frozenset[int]
    styles: Styles
    shows_entries: bool


def _any_solution(rng: Rng, rules: Rules) -> tuple[int, ...]:
    while True:
        cells = [0] * rules.cell_count
        for cell in rng.sample(range(rules.cell_count), rules.size):
            cells[cell] = rng.randint(1, rules.symbols)
        if solution := solve(Board(rules, tuple(cells))).solution:
            return solution


def _any_game(rng: Rng) -> tuple[Board, frozenset[int]]:
    """Its givens need not have just one solution, which the scorer never asks."""
    size = rng.pick(SIZES)
    rules = FRUIT if size == FRUIT.size else sudoku_rules(size)
    solution, order = _any_solution(rng, rules), rng.sample(range(size * size), size * size)
    share = rng.pick({rng.uniform(*GIVEN_SHARES[size]): 12, rng.uniform(0.5, 0.85): 1})
    givens = round(share * len(order))
    left = len(order) - givens
    played = rng.pick({0: 25, rng.randint(1, 3): 20, rng.randint(1, left): 45, left: 10})
    entered = order[givens : givens + played]
    wrong = entered[: rng.pick({0: 6, 1: 2.5, 2: 1, 4: 0.4})]
    cells = [0] * len(order)
    for cell in order[: givens + played]:
        slip = rng.randint(1, rules.symbols - 1) * (cell in wrong)
        cells[cell] = (solution[cell] - 1 + slip) % rules.symbols + 1
    return Board(rules, tuple(cells), frozenset(entered)), frozenset(wrong)


def draw_played(rng: Rng, assets: Assets) -> Played:
    board, wrong = _any_game(rng)
    size, box = board.rules.size, board.rules.box
    position = Position(size, board.cells, box_regions(size, box), box, board.entered, wrong)
    art = "fruit" if board.rules == FRUIT else "any" if size < 8 and rng.chance(0.35) else None
    scene = any_scene(rng, assets, position, rng.spread(34, 75), art)
    scene = replace(scene, layout="photo" if scene.layout == "photo" else "crop", adjoined=False)
    clutter = any_clutter(rng) if rng.chance(CLUTTERED_SHARE) else ()
    screen = paint(rng, assets, replace(scene, clutter=clutter))
    quality = rng.pick({None: 5, 85: 3, 60: 2})
    image = decoded(as_jpeg(screen.image, quality)) if quality else screen.image
    candidate = GridCandidate(screen.grid, np.ones((size, size)), np.zeros((2, size, size - 1)), 0)
    cells = Measurements(image, candidate, ReadOptions(ocr="builtin"))
    symbols = picture_board(cells, board.rules.symbols) if art else digit_board(cells)
    styles = symbols.styles.without(frozenset(np.flatnonzero(symbols.hidden > 0.5).tolist()))
    return Played(board, wrong, styles, shows_entries(scene))


def played_boards(data: Dataset) -> list[Played]:
    boards = data.stored("played", draw_played)
    return [played for played in boards if (played.styles.weights > 0).sum() > 2]
