"""Time the solver against OR-Tools CP-SAT on files of boards with known answers.

    python -m tools.benchmark_solver fruit.jsonl sudoku.jsonl

A file holds one JSON object a line: `board` (the cells, row by row), `solutions` (0, 1, or 2 for
several), and optionally `id`, `class` and `box`. Both solvers must prove uniqueness. Times are
CPU time in one process. The exit status is 1 if a status is wrong or a target is missed.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import process_time

from gridglance.solver import Board, parse_board, solve

STATUSES = ("no_solution", "solved", "several_solutions")
TOTAL_TARGET = 1 / 3
"""Our total time for a file over CP-SAT's, at most."""
SLOWEST_TARGET = 10
"""Our slowest board over CP-SAT's slowest, at most."""


@dataclass(frozen=True)
class Case:
    name: str
    kind: str
    board: Board
    status: str


Timer = Callable[[Board], tuple[str, float]]
"""Gives a board's status and the CPU seconds taken."""


def load_cases(path: Path) -> list[Case]:
    cases = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        record = json.loads(line)
        box = "# box: {}x{}\n".format(*record["box"]) if record.get("box") else ""
        board = parse_board(box + record["board"])
        name, kind = record.get("id", f"line {number}"), record.get("class", "boards")
        cases.append(Case(name, kind, board, STATUSES[record["solutions"]]))
    return cases


def time_gridglance(board: Board) -> tuple[str, float]:
    """Everything counts, including the tables built for the first board of a size."""
    start = process_time()
    status = solve(board).status
    return status, process_time() - start


def time_cp_sat(board: Board) -> tuple[str, float]:
    """Only the solving counts: building the model in Python would flatter us."""
    from ortools.sat.python import cp_model

    rules = board.rules
    symbols = range(rules.symbols)
    model = cp_model.CpModel()
    holds = [[model.new_bool_var("") for _ in symbols] for _ in board.cells]
    for options, given in zip(holds, board.cells, strict=True):
        model.add_exactly_one(options)
        if given:
            model.add_bool_and([options[given - 1]])
    for symbol in symbols:
        for group in rules.groups:
            model.add(sum(holds[cell][symbol] for cell in group.cells) == group.copies)
        for first, second in rules.pairs:
            model.add_at_most_one([holds[first][symbol], holds[second][symbol]])

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    seconds = 0.0
    for status in STATUSES[:2]:
        start = process_time()
        result = solver.solve(model)
        seconds += process_time() - start
        if result == cp_model.INFEASIBLE:
            return status, seconds
        model.add_bool_or([~held for cell in holds for held in cell if solver.value(held)])
    return STATUSES[2], seconds


def measure(name: str, timer: Timer, cases: list[Case]) -> tuple[list[float], int]:
    """Each case's milliseconds, and the number of wrong statuses."""
    times, wrong = [], 0
    for case in cases:
        status, seconds = timer(case.board)
        times.append(seconds * 1000)
        if status != case.status:
            wrong += 1
            print(f"{name} says {status} for {case.name}, which is {case.status}")
    return times, wrong


def print_table(cases: list[Case], times: dict[str, list[float]]) -> None:
    print(f"{'ms':<16}{'':>7}" + "".join(f"{name:>30}" for name in times))
    print(f"{'class':<16}{'boards':>7}" + f"{'total':>12}{'median':>9}{'slowest':>9}" * len(times))
    for kind in [*dict.fromkeys(case.kind for case in cases), "all"]:
        chosen = [index for index, case in enumerate(cases) if kind in (case.kind, "all")]
        line = f"{kind:<16}{len(chosen):>7}"
        for all_times in times.values():
            own = [all_times[index] for index in chosen]
            line += f"{sum(own):>12.0f}{median(own):>9.2f}{max(own):>9.1f}"
        print(line)


def benchmark(cases: list[Case], *, alone: bool) -> bool:
    """Print one file's figures, and say whether all is as it should be."""
    ours, wrong = measure("Gridglance", time_gridglance, cases)
    if alone:
        print_table(cases, {"Gridglance": ours})
        print(f"wrong statuses: {wrong}")
        return not wrong
    theirs, their_wrong = measure("CP-SAT", time_cp_sat, cases)
    print_table(cases, {"Gridglance": ours, "CP-SAT": theirs})
    total, slowest = sum(ours) / sum(theirs), max(ours) / max(theirs)
    print(f"wrong statuses: {wrong} (CP-SAT {their_wrong})")
    print(f"total over CP-SAT's: {total:.3f} (target {TOTAL_TARGET:.3f})")
    print(f"slowest over CP-SAT's slowest: {slowest:.2f} (target {SLOWEST_TARGET})")
    return not wrong + their_wrong and total <= TOTAL_TARGET and slowest <= SLOWEST_TARGET


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--alone", action="store_true", help="leave CP-SAT out")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth board")
    arguments = parser.parse_args()
    passed = True
    for path in arguments.files:
        print(f"\n{path.name}")
        passed &= benchmark(load_cases(path)[:: arguments.every], alone=arguments.alone)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
