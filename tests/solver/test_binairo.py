"""Tango with no signs, and the rule that lines differ."""

from functools import cache
from itertools import product
from random import Random

import pytest

from gridglance.solver import (
    Board,
    Game,
    Markings,
    as_meant,
    family_named,
    find_undecided,
    new_puzzle,
)
from tests.solver.oracle import assert_agrees, follow_hints

PLAIN, DISTINCT = (family_named("tango").rules(6, Markings(distinct=own)) for own in (False, True))


@cache
def finished_boards():
    """All 11,222 of six cells a side."""
    lines = [line for line in map("".join, product("12", repeat=6)) if line.count("1") == 3]
    lines = [line for line in lines if "111" not in line and "222" not in line]
    starts = {line[:length] for line in lines for length in range(7)}
    boards = [""]
    for _ in range(6):
        longer = (board + line for board in boards for line in lines)
        boards = [board for board in longer if all(board[n::6] in starts for n in range(6))]
    return [tuple(map(int, board)) for board in boards]


def lines_differ(cells):
    return len({cells[n::6] for n in range(6)}) == len({cells[n * 6 :][:6] for n in range(6)}) == 6


def test_the_search_agrees_with_the_list_of_boards_and_distinct_is_used_only_when_it_decides():
    random, decided = Random(1), 0
    for _ in range(60):
        cells = [own * (random.random() < 0.35) for own in random.choice(finished_boards())]
        loose = finished_boards()
        for cell, given in enumerate(cells):
            loose = [own for own in loose if own[cell] == given] if given else loose
        strict = list(filter(lines_differ, loose))
        assert_agrees(Board(PLAIN, cells), loose)
        assert_agrees(Board(DISTINCT, cells), strict)
        differing = {cell for cell, own in enumerate(zip(*strict, strict=True)) if len({*own}) > 1}
        assert find_undecided(Board(DISTINCT, cells)) == differing
        decides = len(loose) > len(strict) == 1
        assert as_meant(Board(PLAIN, cells)).rules == (DISTINCT if decides else PLAIN)
        decided += decides
    assert decided


def test_a_move_that_copies_a_line_is_refused():
    game = Game(Board(DISTINCT, [*map(int, "121212" + "212121" + "121210")] + [0] * 18))
    assert "make row 3 the same as row 1" in game.move(3, 6, 2).reason


@pytest.mark.parametrize("level", ["easy", "expert"])
def test_hints_finish_a_new_puzzle(level):
    board = new_puzzle("tango", level, 1, size=8, variants=["binairo"])
    assert board.rules.markings == Markings(distinct=True)
    assert "what-if" not in follow_hints(board)
