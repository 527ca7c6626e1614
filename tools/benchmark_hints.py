"""Measure hints, steps, walk-throughs, ratings and practice, and check all that they claim.

    python -m tools.benchmark_hints hints sudoku.jsonl --only top95
    python -m tools.benchmark_hints steps sudoku.jsonl --only top95
    python -m tools.benchmark_hints explain fruit.jsonl killer.jsonl
    python -m tools.benchmark_hints rate rated.jsonl
    python -m tools.benchmark_hints practice

The files are those of `benchmark_solver`, with `solution` too, and for `rate` a `rating`. Each hint
starts afresh from the filled cells, and each step from the notes, as a player's does. `hints` also
gives classic 9x9 boards to dedoku, which solves a whole board in one call. Times are CPU time in
one process. The exit status is 1 if a claim is false, a step is too long or a target is missed.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import correlation, median
from time import process_time

from gridglance.solver import FAMILIES, Board, coach, next_hint, parse_board, solve, sudoku_rules
from gridglance.solver.model.hint import Step

MOST_WORDS = 60
TIME_LIMIT = 600.0
"""Seconds by the clock for one hint: so long that a busy machine does not change the hints."""
SLOWEST_STEP, MEDIAN_RATING, SLOWEST_PRACTICE = 0.5, 0.1, 5.0
"""The targets, in seconds."""
LEAST_CORRELATIONS = {0: 0.95, 3: 0.9}
"""The targets among the boards that are rated so much or more."""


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


def false_claims(board: Board, steps: Sequence[Step], solution: tuple[int, ...]) -> list[str]:
    def is_possible(cell: int, symbol: int) -> bool:
        if solution:
            return solution[cell] == symbol
        return solve(Board(board.rules, board.cells).with_symbol(cell, symbol)).solution is not None

    return [
        f"{step.technique} {verb} {candidate}"
        for step in steps
        for verb, candidates in (("removes", step.removes), ("places", step.places))
        for candidate in candidates
        if is_possible(*candidate) == (verb == "removes")
    ]


def follow(measure: str, board: Board, solution: tuple[int, ...], results: Results) -> list[str]:
    """Asks again and again until the board is full. Returns the false claims."""
    used = set()
    while not all(board.cells):
        start = process_time()
        if measure == "explain":
            walk = coach.walk_through(board, time_limit=TIME_LIMIT)
            steps = [stage.step for stage in walk.stages] if walk else []
        else:
            ask = next_hint if measure == "hints" else coach.next_step
            hint = ask(board, time_limit=TIME_LIMIT)
            steps = list(hint.steps) if hint else []
        results.milliseconds.append((process_time() - start) * 1000)
        if claims := false_claims(board, steps, solution) if steps else ["no step"]:
            return claims
        parts = [part for step in steps for part in step.parts or [step]]
        used |= {part.technique for part in parts}
        results.steps.append(len(steps))
        results.removals += sum(len(step.removes) for step in steps)
        texts = (text for part in parts for text in (part.outline, part.reason))
        results.longest = max(results.longest, *(len(text.split()) for text in texts))
        if measure == "steps":
            board = coach.apply_step(board, steps[0])
            continue
        for cell, symbol in (place for step in steps for place in step.places):
            board = board.with_symbol(cell, symbol, entered=True)
        if measure == "explain" and board.cells != solution:
            return ["the steps stop short of the solution"]
    results.boards += 1
    results.needing.update(used)
    results.needing["neither"] += not used & {"what-if", "search"}
    return []


def report(kind: str, results: Results, *, techniques: bool) -> None:
    times, needing = results.milliseconds, results.needing
    print(
        f"{kind}: {results.boards} boards, {needing.pop('neither')} with no what-if or search, "
        f"{needing['search']} with search\n"
        f"  {sum(results.steps)} steps and {results.removals} removals, {results.faults} false\n"
        f"  ms a call: median {median(times):.1f}, slowest {max(times):.0f}; "
        f"ms a board: mean {sum(times) / results.boards:.0f}\n"
        f"  at most {results.longest} words a step and {max(results.steps)} steps a call"
    )
    if techniques:
        print("  " + ", ".join(f"{name} {count}" for name, count in needing.most_common()))


def report_dedoku(boards: list[Board]) -> None:
    import dedoku

    start = process_time()
    finished = sum(dedoku.solve("".join(map(str, board.cells))).solved for board in boards)
    mean = (process_time() - start) * 1000 / len(boards)
    print(f"  dedoku {dedoku.__version__} finishes {finished}; ms a board: mean {mean:.0f}")


def measure_boards(path: Path, arguments: argparse.Namespace) -> bool:
    cases = list(load_boards(path, arguments.only))
    cases = [case for case in cases if case[3] or arguments.measure == "hints"][:: arguments.every]
    passed = True
    for kind in dict.fromkeys(case[0] for case in cases):
        results, classic = Results(), []
        for _, name, board, solution in (case for case in cases if case[0] == kind):
            if claims := follow(arguments.measure, board, solution, results):
                print(f"{name}: {'; '.join(claims)}")
                results.faults += len(claims)
            classic += [board] * bool(solution and board.rules == sudoku_rules(9))
        report(kind, results, techniques=arguments.techniques)
        if arguments.measure == "hints" and len(classic) == results.boards and not arguments.alone:
            report_dedoku(classic)
        passed &= not results.faults and results.longest <= MOST_WORDS
        if arguments.measure == "steps" and kind == "top95":
            passed &= max(results.milliseconds) < SLOWEST_STEP * 1000
    return passed


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    return [sum(own < value for own in values) + values.count(value) / 2 for value in values]


def measure_ratings(path: Path, arguments: argparse.Namespace) -> bool:
    pairs, seconds = [], []
    for line in path.read_text(encoding="utf-8").splitlines()[:: arguments.every]:
        record, start = json.loads(line), process_time()
        rating = coach.rate(parse_board(record["board"]), TIME_LIMIT)
        seconds.append(process_time() - start)
        pairs.append((record["rating"], rating.score if rating else 0.0))
    print(
        f"{len(pairs)} boards, {sum(theirs == ours for theirs, ours in pairs)} score the same; "
        f"ms a board: median {median(seconds) * 1000:.0f}, slowest {max(seconds) * 1000:.0f}"
    )
    passed = median(seconds) < MEDIAN_RATING
    for least, target in LEAST_CORRELATIONS.items():
        theirs, ours = zip(*(pair for pair in pairs if pair[0] >= least), strict=True)
        spearman = correlation(ranks(theirs), ranks(ours))
        print(f"  Spearman among the {len(ours)} rated {least} or more: {spearman:.3f}")
        passed &= spearman >= target
    return passed


def measure_practice(seeds: int) -> bool:
    passed = True
    for family in FAMILIES:
        times, wrong = [], 0
        for technique in coach.technique_names(family.name):
            for seed in range(seeds):
                start = process_time()
                board = coach.practice_puzzle(family.name, technique, seed)
                times.append((process_time() - start, technique))
                rating = coach.rate(board, TIME_LIMIT)
                wrong += not rating or rating.hardest != technique
        if times:
            seconds, slowest = max(times)
            print(
                f"{family.name}: {len(times) // seeds} techniques, {len(times)} puzzles, "
                f"{wrong} rated otherwise; slowest {seconds * 1000:.0f} ms, for {slowest}"
            )
            passed &= not wrong and seconds < SLOWEST_PRACTICE
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=("hints", "steps", "explain", "rate", "practice"))
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--only", action="append", default=[], metavar="CLASS", help="repeatable")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth board")
    parser.add_argument("--seeds", type=int, default=3, metavar="N", help="for each technique")
    parser.add_argument("--alone", action="store_true", help="leave dedoku out")
    parser.add_argument("--techniques", action="store_true", help="count the boards that use each")
    arguments = parser.parse_args()
    if arguments.measure == "practice":
        return 0 if measure_practice(arguments.seeds) else 1
    if not arguments.files:
        parser.error("name a file of boards")
    measure = measure_ratings if arguments.measure == "rate" else measure_boards
    passes = [measure(path, arguments) for path in arguments.files]
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
