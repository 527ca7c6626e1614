"""Find puzzles whose hardest step is each technique, and store them in the family's folder.

    python -m tools.make_practice sudoku --seconds 300
    python -m tools.make_practice sudoku --variant killer --only "rule of 45" --only "cage sum"
    python -m tools.make_practice sudoku --plant --only "hidden quad" --only jellyfish

Each new puzzle is solved, and for each technique that the solve uses and the store lacks, givens
are added and taken away until that is the hardest step. Large subsets and fish hardly ever turn up,
so `--plant` starts from a few givens that make one. The hardest chains turn up sooner with
`--vary`, which changes a few givens of hard puzzles. Without `--only` it also drops the stored
puzzles that have lost their rating, so run it after a change to a technique or an effort.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from math import inf
from pathlib import Path
from random import Random
from time import monotonic, process_time

from gridglance.solver import (
    Board,
    family_named,
    format_board,
    format_line,
    new_puzzle,
    parse_board,
    solve,
)
from gridglance.solver.coach.crafting import eased, from_a_solve, past_singles, solve_up_to, thinned
from gridglance.solver.coach.practice import STORE
from gridglance.solver.coach.rating import hardest_technique
from gridglance.solver.coach.shuffling import shuffled
from gridglance.solver.coach.stepping import players_position
from gridglance.solver.deduce.bits import bit_set, members, union
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.techniques import fish, subsets
from gridglance.solver.deduce.techniques.locked import find_locked_candidates
from gridglance.solver.search.search import find_solutions

FOLDER = Path(__file__).parents[1] / "solver" / "families"
PATIENCE = 120.0
"""Seconds for one try."""
SHUFFLES, MOST_SLIPS = 3, 1
"""A puzzle is stored only if its rating holds when it is shuffled."""
SLOWEST = 0.5
"""CPU seconds for a rating, of which `new --technique` may need several."""
SKETCHES = 60
"""Tries at the first givens of a planted pattern. The fewest leave the most room."""
HARD = 24.0
"""The effort above which a puzzle is worth varying."""
PLANTED = {
    "naked triple": (3, subsets.NAKED_EFFORTS[3]),
    "naked quad": (4, subsets.NAKED_EFFORTS[4]),
    "hidden triple": (3, subsets.HIDDEN_EFFORTS[3]),
    "hidden quad": (4, subsets.HIDDEN_EFFORTS[4]),
    **{
        "finned " * finned + name: (size, fish.EFFORTS[size] + fish.FIN_EFFORT * finned)
        for size, name in fish.NAMES.items()
        for finned in (False, True)
    },
}
"""Technique -> its size and its effort."""

Find = tuple[Board, str]


def minimal(board: Board, random: Random) -> Board:
    givens = [cell for cell, symbol in enumerate(board.cells) if symbol]
    for cell in random.sample(givens, len(givens)):
        trial = board.with_symbol(cell, 0)
        with suppress(TimeoutError):
            board = trial if len(find_solutions(trial, 2, inf, 2000)) == 1 else board
    return board


def varied(board: Board, random: Random) -> Board:
    solution = solve(board).solution or ()
    for cell in random.sample([cell for cell, own in enumerate(board.cells) if not own], 3):
        board = board.with_symbol(cell, solution[cell])
    return minimal(board, random)


def harvest(board: Board, store: Store, random: Random) -> Iterator[Find]:
    start = players_position(board, monotonic() + PATIENCE)
    steps = solve_up_to(start) if start else []
    if any(step.effort > HARD for _, step in steps):
        store.hard.append(board)
    for technique in filter(store.lacks, dict.fromkeys(step.technique for _, step in steps)):
        if found := from_a_solve(board, steps, technique, random, monotonic() + PATIENCE):
            yield found, technique


def plant(puzzle: Board, technique: str, random: Random) -> Iterator[Find]:
    """Starts from givens of the puzzle's solution that leave a subset or a fish, and no more."""
    solution, effort = solve(puzzle).solution or (), PLANTED[technique][1]
    board = empty = Board(puzzle.rules, (0,) * len(solution))
    start = Position(empty, [solution])
    sketches = filter(None, (sketch(start, technique, random) for _ in range(SKETCHES)))
    for cell, symbol in start.graph.spelt(min(sketches, key=int.bit_count, default=0)):
        board = board.with_symbol(cell, symbol)
    begun = made_unique(board, technique, random) if technique.startswith("hidden") else board
    if begun:
        solution = solution if begun is board else solve(begun).solution or ()
        if found := eased(begun, solution, technique, effort, random, monotonic() + PATIENCE):
            yield thinned(found, empty, technique, effort, random), technique


def made_unique(board: Board, technique: str, random: Random) -> Board | None:
    """A hidden subset needs a nearly empty group, which few boards with one solution have.

    So this tries many givens, of any solution, and tests only that the basics leave the subset.
    """

    size, effort = PLANTED[technique]

    def has_subset(trial: Board) -> bool:
        position, removed = Position(trial), -1
        while removed:
            position = past_singles(position, effort)
            own = [*subsets.find_subsets(position, size)]
            easier = [step for step in own if step.technique != technique]
            if len(easier) == len(own):
                return False
            smaller = (step for n in range(2, size) for step in subsets.find_subsets(position, n))
            steps = (*find_locked_candidates(position), *smaller, *easier)
            removed = union(step.removes for step in steps) & position.open
            position = position.without(removed)
        return True

    while len(solutions := find_solutions(board, 2, inf)) > 1:
        pairs = enumerate(zip(*solutions, strict=True))
        choices = [(cell, one) for cell, both in pairs if both[0] != both[1] for one in both]
        trials = (board.with_symbol(*own) for own in random.sample(choices, len(choices)))
        if not (more := next(filter(has_subset, trials), None)):
            return None
        board = more
    return board


def sketch(start: Position, technique: str, random: Random) -> int:
    """True candidates that bar what a pattern needs barred, and spare most of it; 0 if none do."""
    graph, size = start.graph, PLANTED[technique][0]
    if technique.startswith(("naked", "hidden")):
        spared = graph.groups[random.choice(list(graph.groups))]
        cells = random.sample(members(spared), size)
        symbols = graph.symbols_in(start.solution & graph.at(bit_set(cells)))
        bases, covers = graph.at(bit_set(cells)), graph.of_each(symbols, spared)
        bases, covers = (bases, covers) if technique.startswith("naked") else (covers, bases)
    else:
        symbol = random.choice(graph.symbols)
        cells = random.sample(members(graph.places(start.solution, symbol)), size)
        bases, covers = (
            graph.of(symbol, union(graph.groups[graph.groups_of[cell][way]] for cell in cells))
            for way in (0, 1)
        )
        spared = graph.places(bases & covers, symbol)
    pattern, barred = bases & covers, bases & ~covers
    if technique.startswith("finned"):
        fin = 1 << random.choice(members(barred))
        pattern, barred, covers = pattern | fin, barred ^ fin, covers & start.sight(fin)
    targets, givens, left = covers & ~bases, 0, start.open
    for candidate in random.sample(members(barred), barred.bit_count()):
        if left >> candidate & 1:
            causes = members(graph.conflicts[candidate] & start.solution & ~graph.at(spared))
            random.shuffle(causes)
            if not causes:
                return 0
            cause = min(causes, key=lambda own: (graph.conflicts[own] & pattern).bit_count())
            givens, left = givens | 1 << cause, left & ~graph.conflicts[cause]
    is_whole = (pattern & ~left).bit_count() < size
    return givens if is_whole and (targets & left).bit_count() > 1 else 0


class Store:
    def __init__(self, puzzle: str, wanted: int, only: Sequence[str]) -> None:
        self._path, self._wanted, self._only = FOLDER / puzzle / STORE, wanted, only
        self._boards: dict[str, list[Board]] = {}
        self._efforts: dict[str, float] = {}
        stored = json.loads(self._path.read_bytes()) if self._path.exists() else {}
        for technique, texts in stored.items():
            boards = (parse_board(text, puzzle) for text in texts)
            self._boards[technique] = [
                board for board in boards if only or hardest_technique(board) == technique
            ]
        self.hard = [boards[0] for boards in self._boards.values() if boards][-3:]

    def lacks(self, technique: str) -> bool:
        is_wanted = not self._only or technique in self._only
        return is_wanted and len(self._boards.get(technique, ())) < self._wanted

    def add(self, board: Board, technique: str, random: Random) -> None:
        started = process_time()
        rated = [hardest_technique(shuffled(board, random)) for _ in range(SHUFFLES)]
        is_quick = process_time() - started < SHUFFLES * SLOWEST
        is_firm = rated.count(technique) >= SHUFFLES - MOST_SLIPS
        if is_quick and is_firm and hardest_technique(board) == technique:
            self._boards.setdefault(technique, []).append(board)
            self.save()

    def save(self) -> None:
        def effort(technique: str) -> float:
            if technique not in self._efforts:
                start = players_position(self._boards[technique][0])
                assert start is not None
                self._efforts[technique] = solve_up_to(start, until=technique)[-1][1].effort
            return self._efforts[technique]

        def text(board: Board) -> str:
            is_plain = set(board.rules.markings.kinds) <= {"box"}
            return format_line(board) if is_plain else format_board(board)

        names = sorted(filter(self._boards.get, self._boards), key=effort)
        stored = {name: list(map(text, self._boards[name])) for name in names}
        self._path.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")

    def __str__(self) -> str:
        return ", ".join(f"{name} {len(boards)}" for name, boards in self._boards.items())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("puzzle")
    parser.add_argument("--variant", action="append", default=[])
    parser.add_argument("--size", type=int)
    parser.add_argument("--only", action="append", default=[], metavar="TECHNIQUE")
    parser.add_argument("--plant", action="store_true")
    parser.add_argument("--vary", action="store_true")
    parser.add_argument("--each", type=int, default=4, help="puzzles wanted for a technique")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    family, random = family_named(given.puzzle), Random(given.seed)
    store = Store(family.name, given.each, given.only)
    levels = family.levels_at(given.size or family.default_size)
    stop = process_time() + given.seconds
    for turn in count():
        if process_time() > stop or (given.only and not any(map(store.lacks, given.only))):
            break
        # Where there are givens to take away, a quick puzzle is made hard by that.
        level = levels[turn % len(levels)] if family.takes else levels[0]
        level = levels[0] if given.plant or (family.boxes and not given.variant) else level
        seed = random.getrandbits(32)
        if given.vary:
            board = varied(random.choice(store.hard), random)
        else:
            board = new_puzzle(family.name, level, seed, size=given.size, variants=given.variant)
        with suppress(TimeoutError):
            if given.vary:
                finds = harvest(board, store, random) if board not in store.hard else iter(())
            elif given.plant:
                technique = random.choice(list(filter(store.lacks, given.only or PLANTED)))
                finds = plant(board, technique, random)
            else:
                finds = harvest(minimal(board, random), store, random)
            for found, technique in finds:
                store.add(found, technique, random)
    store.save()
    print(store)


if __name__ == "__main__":
    main()
