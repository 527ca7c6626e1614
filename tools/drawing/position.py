"""What stands on a drawn board."""

from __future__ import annotations

from dataclasses import dataclass, replace

from gridglance.solver import FRUIT, Board, Rules, solve, sudoku_rules
from tools.drawing.rng import Rng

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 10: (2, 5), 12: (3, 4), 16: (4, 4)}
# Below these shares of givens, proving a board unique gets slow or rarely succeeds.
FEWEST_GIVENS = {4: 0.3, 6: 0.3, 8: 0.3, 9: 0.3, 10: 0.38, 12: 0.44, 16: 0.52}
PROOF_SECONDS = 60


@dataclass(frozen=True)
class Position:
    size: int
    cells: tuple[int, ...]
    regions: tuple[int, ...]
    """Each cell's box or jigsaw piece; all alike where the board has none."""
    box: tuple[int, int] | None = None
    entered: frozenset[int] = frozenset()
    wrong: frozenset[int] = frozenset()
    absent: frozenset[int] = frozenset()
    """Cells that are not drawn at all, as between the arms of a samurai board."""


def box_regions(size: int, box: tuple[int, int] | None) -> tuple[int, ...]:
    high, wide = box or (size, size)
    return tuple(cell // size // high * size + cell % size // wide for cell in range(size * size))


def any_box(rng: Rng, size: int) -> tuple[int, int]:
    high, wide = BOXES[size]
    return (wide, high) if rng.chance(0.3) else (high, wide)


def scattered(rng: Rng, size: int, symbols: int, box: tuple[int, int] | None) -> Position:
    """Random symbols that obey no rule: all that training needs, and quick."""
    density = rng.pick({rng.uniform(0.15, 0.55): 5, rng.uniform(0.55, 1): 2, 1: 0.5})
    cells = tuple(rng.randint(1, symbols) * rng.chance(density) for _ in range(size * size))
    share = rng.uniform(0, 0.6) * rng.chance(0.6)
    entered = frozenset(cell for cell, value in enumerate(cells) if value and rng.chance(share))
    wrong = frozenset(cell for cell in sorted(entered) if rng.chance(0.12))
    return Position(size, cells, box_regions(size, box), box, entered, wrong)


def _full_board(rng: Rng, rules: Rules) -> tuple[int, ...]:
    count = rules.size**2
    while True:
        cells = [0] * count
        for cell in rng.sample(range(count), rules.size):
            cells[cell] = rng.randint(1, rules.symbols)
        if solution := solve(Board(rules, tuple(cells)), time_limit=PROOF_SECONDS).solution:
            return solution


def game(
    rng: Rng,
    size: int,
    played: float | None = None,
    wrong: int | None = None,
    sudoku: bool = False,
) -> Position:
    """A proper puzzle with a share of its empty cells `played`: fruit at 8x8, unless `sudoku`."""
    is_fruit = size == FRUIT.size and not sudoku
    rules = FRUIT if is_fruit else sudoku_rules(size, any_box(rng, size))
    solution = _full_board(rng, rules)
    cells = list(solution)
    wanted = (FEWEST_GIVENS[size] + rng.uniform(0, 0.15)) * len(cells)
    for cell in rng.sample(range(len(cells)), len(cells)):
        if sum(map(bool, cells)) <= wanted:
            break
        cells[cell] = 0
        if solve(Board(rules, tuple(cells)), time_limit=PROOF_SECONDS).status != "solved":
            cells[cell] = solution[cell]

    if played is None:
        played = rng.uniform(0.05, 0.8) * rng.chance(0.6)
    if wrong is None:
        wrong = rng.pick({0: 7, 1: 2, 2: 1})
    empty = [cell for cell, value in enumerate(cells) if not value]
    entered = rng.sample(empty, round(played * len(empty)))
    for index, cell in enumerate(entered):
        shift = rng.randint(1, rules.symbols - 1) if index < wrong else 0
        cells[cell] = (solution[cell] - 1 + shift) % rules.symbols + 1
    regions = box_regions(size, rules.box)
    return Position(
        size, tuple(cells), regions, rules.box, frozenset(entered), frozenset(entered[:wrong])
    )


def jigsaw(rng: Rng, position: Position) -> Position:
    """The same symbols, in regions whose borders have wandered off the boxes."""
    size, regions = position.size, list(position.regions)
    for _ in range(rng.randint(size**2, 3 * size**2)):
        row, column = rng.randrange(size), rng.randrange(size)
        around = [
            regions[r * size + c]
            for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
            if 0 <= r < size and 0 <= c < size
        ]
        regions[row * size + column] = rng.choice(around)
    return replace(position, regions=tuple(regions), box=None)


def samurai(rng: Rng) -> Position:
    """Five 9x9 boards that overlap at their corners."""
    size = 21
    origins = ((0, 0), (0, 12), (6, 6), (12, 0), (12, 12))
    drawn = {
        (top + r) * size + left + c for top, left in origins for r in range(9) for c in range(9)
    }
    position = scattered(rng, size, 9, (3, 3))
    cells = tuple(value * (cell in drawn) for cell, value in enumerate(position.cells))
    return replace(position, cells=cells, absent=frozenset(range(size * size)) - drawn)
