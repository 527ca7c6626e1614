"""Follow hints to the end of boards with known answers, and check every step.

    python -m tools.benchmark_hints sudoku.jsonl --only top95

The files are those of `benchmark_solver`, with `solution` too. Each hint starts afresh from the
filled cells, as a player's does. Classic 9x9 boards are also given to dedoku, which solves a whole
board in one call and keeps its candidates throughout. Times are CPU time in one process. The exit
status is 1 if a placement or a removal is false, or a step is too long.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from time import process_time

from gridglance.solver import Board, Hint, next_hint, parse_board, solve, sudoku_rules

MOST_WORDS = 60
TIME_LIMIT = 600.0
"""Seconds by the clock for one hint: so long that a busy machine does not change the hints."""


@dataclass
class Results:
    boards: int = 0
    needing: Counter[str] = field(default_factory=Counter)
    """Technique -> the boards that have a step of it."""
    milliseconds: list[float] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)
    removals: int = 0
    longest: int = 0
    """Words in a step."""
    faults: int = 0


def load_boards(path: Path, only: list[str]) -> Iterator[tuple[str, str, Board, tuple[int, ...]]]:
    """Each solvable board with its class, its name, and its solution if it has just one."""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        record = json.loads(line)
        kind = record.get("class", "boards")
        if record["solutions"] and (not only or kind in only):
            header = "# box: {}x{}\n".format(*record["box"]) if record.get("box") else ""
            header += f"# cages: {' '.join(record['cages'])}\n" if record.get("cages") else ""
            board = parse_board(header + record["board"])
            known = parse_board(header + record["solution"]).cells
            yield (
                kind,
                record.get("id", f"line {number}"),
                board,
                known * (record["solutions"] == 1),
            )


def false_claims(board: Board, hint: Hint, solution: tuple[int, ...]) -> list[str]:
    def is_possible(cell: int, symbol: int) -> bool:
        if solution:
            return solution[cell] == symbol
        return solve(Board(board.rules, board.cells).with_symbol(cell, symbol)).solution is not None

    claims = [
        f"{step.technique} removes {candidate}"
        for step in hint.steps
        for candidate in step.removes
        if is_possible(*candidate)
    ]
    if not is_possible(hint.cell, hint.value):
        claims.append(f"{hint.technique} places {hint.cell, hint.value}")
    return claims


def follow(name: str, board: Board, solution: tuple[int, ...], results: Results) -> None:
    used = set()
    while not all(board.cells):
        start = process_time()
        hint = next_hint(board, time_limit=TIME_LIMIT)
        results.milliseconds.append((process_time() - start) * 1000)
        claims = false_claims(board, hint, solution) if hint else ["no hint"]
        if claims or not hint:
            print(f"{name}: {'; '.join(claims)}")
            results.faults += len(claims)
            break
        used |= {step.technique for step in hint.steps}
        results.steps.append(len(hint.steps))
        results.removals += sum(len(step.removes) for step in hint.steps)
        texts = (text for step in hint.steps for text in (step.outline, step.reason))
        results.longest = max(results.longest, *(len(text.split()) for text in texts))
        board = board.with_symbol(hint.cell, hint.value, entered=True)
    results.boards += 1
    results.needing.update(used)
    results.needing["neither"] += not used & {"what-if", "search"}


def report(kind: str, results: Results, *, techniques: bool) -> None:
    times, needing = results.milliseconds, results.needing
    print(
        f"{kind}: {results.boards} boards, {needing.pop('neither')} with no what-if or search, "
        f"{needing['search']} with search\n"
        f"  {len(times)} hints and {results.removals} removals, {results.faults} false\n"
        f"  ms a hint: median {median(times):.1f}, slowest {max(times):.0f}; "
        f"ms a board: mean {sum(times) / results.boards:.0f}\n"
        f"  at most {results.longest} words a step and {max(results.steps)} steps a hint; "
        f"{sum(steps > 10 for steps in results.steps)} hints have more than 10"
    )
    if techniques:
        print("  " + ", ".join(f"{name} {count}" for name, count in needing.most_common()))


def report_dedoku(boards: list[Board]) -> None:
    import dedoku

    start = process_time()
    finished = sum(dedoku.solve("".join(map(str, board.cells))).solved for board in boards)
    mean = (process_time() - start) * 1000 / len(boards)
    print(f"  dedoku {dedoku.__version__} finishes {finished}; ms a board: mean {mean:.0f}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--only", action="append", default=[], metavar="CLASS", help="repeatable")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth board")
    parser.add_argument("--alone", action="store_true", help="leave dedoku out")
    parser.add_argument("--techniques", action="store_true", help="count the boards that use each")
    arguments = parser.parse_args()
    passed = True
    for path in arguments.files:
        cases = list(load_boards(path, arguments.only))[:: arguments.every]
        for kind in dict.fromkeys(case[0] for case in cases):
            results, classic = Results(), []
            for _, name, board, solution in (case for case in cases if case[0] == kind):
                follow(name, board, solution, results)
                classic += [board] * bool(solution and board.rules == sudoku_rules(9))
            report(kind, results, techniques=arguments.techniques)
            if len(classic) == results.boards and not arguments.alone:
                report_dedoku(classic)
            passed &= not results.faults and results.longest <= MOST_WORDS
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
