"""Drawn boards in mid-game, with each cell's style as the reader measures it."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from gridglance.solver import FRUIT, Board, Rules, family_named, solve, sudoku_rules
from gridglance.solver.model.markings import Inequality, Markings
from gridglance.vision.image.grid import Grid
from gridglance.vision.measure.digit_board import digit_board
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.picture_board import picture_board
from gridglance.vision.options import ReadOptions
from gridglance.vision.reading import GridCandidate, Styles
from tools.drawing.assets import Assets
from tools.drawing.camera import as_jpeg, decoded
from tools.drawing.families.fruit import any_fruit, dressed
from tools.drawing.labelled import shows_entries
from tools.drawing.look import Surface
from tools.drawing.position import Position, box_regions
from tools.drawing.rng import BLACK, WHITE, Rng, mix
from tools.drawing.screen import any_clutter, any_scene, handwritten, paint
from tools.models.dataset import Dataset

CLUTTERED_SHARE = 0.35
SIZES = {9: 54, 8: 24, 6: 9, 4: 5, 12: 2, 16: 1, 5: 4, 7: 1}  # 8 is fruit; 5 and 7 are Futoshiki
SYMMETRIC_SHARE = 0.35
MISPLACED = 0.015  # cells: the spread of the finder's errors
GIVEN_SHARES = {
    4: (0.25, 0.6), 6: (0.25, 0.58), 8: (0.24, 0.48), 9: (0.22, 0.52), 12: (0.36, 0.6),
    16: (0.36, 0.62), 5: (0.04, 0.3), 7: (0.04, 0.3),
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


def _rules(size: int) -> Rules:
    if size in (5, 7):
        return family_named("futoshiki").rules(size, Markings(inequalities=(Inequality(0, 1),)))
    return FRUIT if size == FRUIT.size else sudoku_rules(size)


def _any_order(rng: Rng, count: int) -> list[int]:
    """Of the cells, givens first."""
    order = rng.sample(range(count), count)
    if rng.chance(SYMMETRIC_SHARE):
        return list(dict.fromkeys(each for cell in order for each in (cell, count - 1 - cell)))
    return order


def _any_game(rng: Rng) -> tuple[Board, frozenset[int]]:
    """Its givens need not have just one solution, which the scorer never asks."""
    size = rng.pick(SIZES)
    solution, order = _any_solution(rng, rules := _rules(size)), _any_order(rng, size * size)
    share = rng.pick({rng.uniform(*GIVEN_SHARES[size]): 12, rng.uniform(0.5, 0.85): 1})
    givens = round(share * len(order))
    left = len(order) - givens
    played = rng.pick({0: 25, rng.randint(1, 3): 20, rng.randint(1, left): 45, left: 10})
    entered = rng.sample(order[givens:], min(played, left))
    wrong = entered[: rng.pick({0: 6, 1: 2.5, 2: 1, 4: 0.4})]
    cells = [0] * len(order)
    for cell in order[:givens] + entered:
        slip = rng.randint(1, rules.symbols - 1) * (cell in wrong)
        cells[cell] = (solution[cell] - 1 + slip) % rules.symbols + 1
    return Board(rules, tuple(cells), frozenset(entered)), frozenset(wrong)


def _with_marked_givens(rng: Rng, surface: Surface) -> Surface:
    tint = rng.choice([BLACK, BLACK, WHITE, rng.colour()])
    return replace(surface, given_shade=mix(surface.paper, tint, rng.spread(0.08, 0.5)))


def draw_played(rng: Rng, assets: Assets) -> Played:
    board, wrong = _any_game(rng)
    size, box = board.rules.size, board.rules.box
    position = Position(size, board.cells, box_regions(size, box), box, board.entered, wrong)
    art = (
        "fruit" if board.rules == FRUIT else "any" if size in (4, 6) and rng.chance(0.35) else None
    )
    scene = any_scene(rng, assets, position, rng.spread(34, 75), art)
    if art and rng.chance(0.5):
        scene = replace(scene, surface=_with_marked_givens(rng, scene.surface))
    if art == "fruit" and rng.chance(0.6):
        scene = dressed(rng, scene, any_fruit(rng, assets, rng.chance(0.2)), rng.chance(0.5))
    if not art and size == 9 and rng.chance(0.04):
        scene = handwritten(rng, scene)
    scene = replace(scene, layout="photo" if scene.layout == "photo" else "crop", adjoined=False)
    clutter = any_clutter(rng) if rng.chance(CLUTTERED_SHARE) else ()
    screen = paint(rng, assets, replace(scene, clutter=clutter))
    quality = rng.pick({None: 5, 85: 3, 60: 2})
    image = decoded(as_jpeg(screen.image, quality)) if quality else screen.image
    slip = rng.arrays.normal(0, MISPLACED, 2) * screen.grid.cell_size
    grid = Grid(screen.grid.quads + slip.astype(np.float32))
    candidate = GridCandidate(grid, np.ones((size, size)), np.zeros((2, size, size - 1)), 0)
    cells = Measurements(image, candidate, ReadOptions(ocr="builtin"))
    symbols = picture_board(cells, board.rules.symbols) if art else digit_board(cells)
    styles = symbols.styles.without(frozenset(np.flatnonzero(symbols.hidden > 0.5).tolist()))
    return Played(board, wrong, styles, shows_entries(scene))


def played_boards(data: Dataset) -> list[Played]:
    boards = data.stored("played", draw_played)
    return [played for played in boards if (played.styles.weights > 0).sum() > 2]
