"""Time the solver against OR-Tools CP-SAT on files of boards with known answers.

    python -m tools.benchmark_solver fruit.jsonl sudoku.jsonl killer.jsonl

A file holds one JSON object a line: `board` (in the text format), `solutions` (0, 1, or 2 for
several), and optionally `id`, `class`, `box`, `cages` (as its header has them) and `solution`. Both
solvers must prove uniqueness. Times are CPU time in one process. The exit status is 1 if an answer
is wrong or a target is missed. tools/benchmark_slide.py does the same for the slide puzzle,
and tools/hard_boards.py writes files of KenKen, Futoshiki, Binairo and Zip.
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
TOTAL_TARGET = 0.1
"""Our total time for a file over CP-SAT's, at most."""
MARKED_TARGET = 1.0
"""The same for a file of killer, KenKen, Futoshiki, Binairo or Zip boards."""
SLOWEST_TARGET = 10
"""Our slowest board over CP-SAT's slowest, at most."""


@dataclass(frozen=True)
class Case:
    name: str
    kind: str
    board: Board
    status: str
    solution: tuple[int, ...] | None
    """Known, and the only one."""


Timer = Callable[[Board], tuple[str, tuple[int, ...] | None, float]]
"""Gives a board's status, a solution and the CPU seconds taken."""


def load_cases(path: Path) -> list[Case]:
    cases = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        record = json.loads(line)
        box = "# box: {}x{}\n".format(*record["box"]) if record.get("box") else ""
        cages = f"# cages: {' '.join(record['cages'])}\n" if record.get("cages") else ""
        board = parse_board(box + cages + record["board"])
        is_known = record["solutions"] == 1 and record.get("solution")
        solution = parse_board(box + record["solution"]).cells if is_known else None
        name, kind = record.get("id", f"line {number}"), record.get("class", "boards")
        cases.append(Case(name, kind, board, STATUSES[record["solutions"]], solution))
    return cases


def time_gridglance(board: Board) -> tuple[str, tuple[int, ...] | None, float]:
    """Everything counts, including the tables built for each new set of rules."""
    start = process_time()
    outcome = solve(board)
    return outcome.status, outcome.solution, process_time() - start


def time_cp_sat(board: Board) -> tuple[str, tuple[int, ...] | None, float]:
    """Only the solving counts: building the model in Python would flatter us."""
    from ortools.sat.python import cp_model

    from tools.cp_sat_models import add_board

    model = cp_model.CpModel()
    variables, symbols_of = add_board(model, board)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    seconds, solution = 0.0, None
    for status in STATUSES[:2]:
        start = process_time()
        result = solver.solve(model)
        seconds += process_time() - start
        if result == cp_model.INFEASIBLE:
            return status, solution, seconds
        values = [solver.value(variable) for variable in variables]
        solution = symbols_of(values)
        if max(values) > 1:
            model.add_forbidden_assignments(variables, [values])
        else:
            model.add_bool_or([~own for own, value in zip(variables, values, strict=True) if value])
    return STATUSES[2], solution, seconds


def measure(name: str, timer: Timer, cases: list[Case]) -> tuple[list[float], int]:
    """Each case's milliseconds, and the number of wrong answers."""
    times, wrong = [], 0
    for case in cases:
        status, solution, seconds = timer(case.board)
        times.append(seconds * 1000)
        if status != case.status or case.solution not in (None, solution):
            wrong += 1
            print(f"{name} is wrong on {case.name}: it says {status}, and it is {case.status}")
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
        print(f"wrong answers: {wrong}")
        return not wrong
    theirs, their_wrong = measure("CP-SAT", time_cp_sat, cases)
    print_table(cases, {"Gridglance": ours, "CP-SAT": theirs})
    rules = cases[0].board.rules
    target = MARKED_TARGET if rules.constraints or not rules.groups else TOTAL_TARGET
    total, slowest = sum(ours) / sum(theirs), max(ours) / max(theirs)
    print(f"wrong answers: {wrong} (CP-SAT {their_wrong})")
    print(f"total over CP-SAT's: {total:.3f} (target {target})")
    print(f"slowest over CP-SAT's slowest: {slowest:.2f} (target {SLOWEST_TARGET})")
    return not wrong + their_wrong and total <= target and slowest <= SLOWEST_TARGET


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
