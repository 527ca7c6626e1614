"""Measure the slide solver's answers and time, beside PyPI's slidingpuzzle.

    python -m tools.benchmark_slide slide.jsonl --rival-every 10
    python -m tools.benchmark_slide --size 5 --boards 10 --hints

A file holds one JSON object a line: `board` (the tiles, 0 for the gap) and `optimal` (its fewest
moves). Without a file the boards are dealt at random. Times are CPU time in one process, tables
included. The exit status is 1 if an answer is wrong or a target is missed.
"""

from __future__ import annotations

import argparse
import json
import sys
from math import inf, isqrt
from pathlib import Path
from time import process_time

from gridglance.solver import Board, Game, family_named, new_puzzle, next_hint, solve

LENGTH_TARGET = 1.01
"""Our moves over the fewest, at most."""
TIME_TARGET = 0.25
"""Our time over slidingpuzzle's, at most."""
RIVAL_WEIGHT = 2


def replays(board: Board, moves: tuple[int, ...]) -> bool:
    game = Game(board)
    for tile in moves:
        row, column = divmod(game.board.cells.index(tile), board.rules.size)
        game.move(row + 1, column + 1)
    return game.finished


def hinted_moves(board: Board) -> int:
    game, count = Game(board), 0
    while hint := next_hint(game.board, time_limit=inf):
        row, column = divmod(hint.cell, board.rules.size)
        count += bool(game.move(row + 1, column + 1))
    return count


def time_rival(board: Board) -> tuple[int, float]:
    """The moves and seconds of its weighted A* with linear conflicts."""
    import slidingpuzzle

    own = slidingpuzzle.board_from(*board.rows)
    start = process_time()
    result = slidingpuzzle.search(
        own, "a*", heuristic=slidingpuzzle.linear_conflict_distance, weight=RIVAL_WEIGHT
    )
    return len(result.solution), process_time() - start


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--size", type=int, default=4, help="of random boards")
    parser.add_argument("--boards", type=int, default=100, help="take only this many")
    parser.add_argument("--rival-every", type=int, metavar="N", help="slidingpuzzle's sample")
    parser.add_argument("--hints", action="store_true", help="also follow hints to the end")
    arguments = parser.parse_args()
    fewest: list[int] = []
    if arguments.file:
        lines = arguments.file.read_text(encoding="utf-8").splitlines()[: arguments.boards]
        records = [json.loads(line) for line in lines]
        rules = family_named("slide").rules
        boards = [Board(rules(isqrt(len(own["board"]))), own["board"]) for own in records]
        fewest = [own["optimal"] for own in records]
    else:
        seeds = range(arguments.boards)
        boards = [new_puzzle("slide", "hard", seed, size=arguments.size) for seed in seeds]

    lengths, times, wrong, proved = [], [], 0, 0
    for number, board in enumerate(boards):
        start = process_time()
        outcome = solve(board, inf)
        times.append(process_time() - start)
        moves = outcome.moves or ()
        lengths.append(len(moves))
        proved += bool(outcome.shortest)
        is_false_proof = outcome.shortest and fewest and len(moves) != fewest[number]
        wrong += bool(is_false_proof or not replays(board, moves))
    count = len(boards)
    print(f"{count} boards: {sum(lengths)} moves, {min(lengths)} to {max(lengths)} each")
    print(f"{proved} proved shortest, {wrong} wrong")
    print(f"{sum(times) / count:.3f} s a board, {max(times):.2f} s at most")
    passed = not wrong
    if fewest:
        print(f"over the fewest, {sum(fewest)}: {sum(lengths) / sum(fewest):.4f}")
        passed &= sum(lengths) <= LENGTH_TARGET * sum(fewest)
    if step := arguments.rival_every:
        moves_each, seconds = zip(*map(time_rival, boards[::step]), strict=True)
        ratio = sum(times[::step]) / sum(seconds)
        print(
            f"slidingpuzzle, {len(seconds)} boards: {sum(moves_each)} moves, {sum(seconds):.1f} s"
        )
        print(f"ours: {sum(lengths[::step])} moves, {ratio:.3f} of its time (target {TIME_TARGET})")
        passed &= ratio <= TIME_TARGET
    if arguments.hints:
        print(f"by hints: {sum(map(hinted_moves, boards))} moves")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
