"""Write hard KenKen, Futoshiki, Binairo and Zip boards for tools/benchmark_solver.py.

    python -m tools.hard_boards build/hard

Each board has one solution, and loses clues at random for as long as it keeps to one: KenKen
merges cages of up to five cells, and the others drop givens, signs or numbers. No reasoning need
be able to finish them, so they are harder than anything that `new` makes.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from typing import TypeVar

from gridglance.solver import (
    Board,
    Inequality,
    Markings,
    MathCage,
    family_named,
    format_board,
    new_puzzle,
    solve,
)
from gridglance.solver.families.kenken.arithmetic import makes
from gridglance.solver.model.rules import side_by_side

Clue = TypeVar("Clue")
LARGEST_CAGE = 5
PATIENCE = 1.0
"""Seconds after which a clue is kept rather than proved needless."""


def is_unique(board: Board) -> bool:
    return solve(board, PATIENCE).status == "solved"


def solution_of(board: Board) -> tuple[int, ...]:
    solution = solve(board).solution
    assert solution
    return solution


def fewest(clues: Iterable[Clue], board: Callable[[list[Clue]], Board]) -> Board:
    """Drops each clue in turn that the board can spare."""
    kept = list(clues)
    for clue in kept[:]:
        if is_unique(board(fewer := [own for own in kept if own != clue])):
            kept = fewer
    return board(kept)


def kenken(random: Random) -> Board:
    board = new_puzzle("kenken", "easy", random.getrandbits(32), size=9)
    solution, edges = solution_of(board), side_by_side(9)
    for edge in random.sample(edges, len(edges)):
        cages = board.rules.markings.math_cages
        pair = [cage for cage in cages if {*edge} & {*cage.cells}]
        cells = tuple(cell for cage in pair for cell in cage.cells)
        if len(pair) == 2 and len(cells) <= LARGEST_CAGE:
            op = random.choice("++*")
            merged = MathCage(makes(op, [solution[cell] for cell in cells]) or 0, op, cells)
            markings = Markings(math_cages=(merged, *(cage for cage in cages if cage not in pair)))
            if is_unique(trial := Board(family_named("kenken").rules(9, markings), board.cells)):
                board = trial
    return board


def futoshiki(random: Random) -> Board:
    solution = solution_of(new_puzzle("futoshiki", "easy", random.getrandbits(32), size=9))
    edges = random.sample(side_by_side(9), 80)
    signs = [Inequality(*sorted(edge, key=solution.__getitem__)) for edge in edges]

    def board(clues: list[int | Inequality]) -> Board:
        markings = Markings(inequalities=tuple(own for own in signs if own in clues))
        cells = tuple(number * (cell in clues) for cell, number in enumerate(solution))
        return Board(family_named("futoshiki").rules(9, markings), cells)

    return fewest([*random.sample(range(81), 81), *signs], board)


def binairo(random: Random) -> Board:
    easy = new_puzzle("tango", "easy", random.getrandbits(32), size=14, variants=["binairo"])
    givens = [cell for cell, symbol in enumerate(easy.cells) if symbol]
    return fewest(
        random.sample(givens, len(givens)),
        lambda kept: Board(
            easy.rules, tuple(own * (n in kept) for n, own in enumerate(easy.cells))
        ),
    )


def zip_path(random: Random) -> Board:
    easy = new_puzzle(family_named("zip").rules(8), "easy", random.getrandbits(32))
    first, *inner, last = sorted(
        filter(easy.cells.__getitem__, range(64)), key=easy.cells.__getitem__
    )

    def board(kept: list[int]) -> Board:
        order = [first, *(cell for cell in inner if cell in kept), last]
        return Board(easy.rules, tuple(order.index(n) + 1 if n in order else 0 for n in range(64)))

    return fewest(random.sample(inner, len(inner)), board)


MAKERS = {"kenken": kenken, "futoshiki": futoshiki, "binairo": binairo, "zip": zip_path}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--boards", type=int, default=10, metavar="N", help="of each kind")
    parser.add_argument("--only", choices=MAKERS, action="append")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name in arguments.only or MAKERS:
        with (arguments.folder / f"{name}.jsonl").open("w", encoding="utf-8") as file:
            for seed in range(arguments.boards):
                text = format_board(MAKERS[name](Random(seed)))
                record = {"id": f"{name}-{seed}", "class": name, "board": text, "solutions": 1}
                print(json.dumps(record), file=file, flush=True)


if __name__ == "__main__":
    main()
