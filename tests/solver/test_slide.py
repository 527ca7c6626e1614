from functools import cache
from random import Random

import pytest

from gridglance.solver import (
    Board,
    Game,
    Markings,
    family_named,
    find_suspects,
    new_puzzle,
    next_hint,
    solve,
)
from gridglance.solver.families.slide import sliding
from gridglance.solver.families.slide.stages import staged_route

SLIDE = family_named("slide")
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def board_of(*tiles):
    return Board(SLIDE.rules(round(len(tiles) ** 0.5)), tiles)


def after(tiles, moves):
    """Each tile must lie beside the gap."""
    tiles, size = list(tiles), round(len(tiles) ** 0.5)
    for tile in moves:
        cell, gap = tiles.index(tile), tiles.index(0)
        assert abs(cell // size - gap // size) + abs(cell % size - gap % size) == 1
        tiles[cell], tiles[gap] = 0, tile
    return tiles


def finishes(board, moves):
    return after(board.cells, moves) == [*range(1, len(board.cells)), 0]


@cache
def fewest_moves(goal=GOAL):
    """Of every 3x3 board that can be finished."""
    found, queue = {goal: 0}, [goal]
    for tiles in queue:
        gap = tiles.index(0)
        for cell in gap - 3, gap + 3, gap - (gap % 3 > 0), gap + (gap % 3 < 2):
            if 0 <= cell < 9:
                moved = list(tiles)
                moved[gap], moved[cell] = tiles[cell], 0
                if (moved := tuple(moved)) not in found:
                    found[moved] = found[tiles] + 1
                    queue.append(moved)
    return found


def test_a_3x3_gets_a_shortest_answer_or_none_as_breadth_first_search_says():
    random, fewest = Random(1), fewest_moves()
    hardest = [tiles for tiles, moves in fewest.items() if moves == 31]
    for tiles in (GOAL, *hardest, *(tuple(random.sample(GOAL, 9)) for _ in range(40))):
        outcome = solve(board := board_of(*tiles))
        if tiles in fewest:
            assert (len(outcome.moves), outcome.shortest) == (fewest[tiles], True)
            assert outcome.solution == GOAL and finishes(board, outcome.moves)
        else:
            assert outcome.status == "no_solution" and "change places" in outcome.reason
            assert next_hint(board) is None


def test_an_answer_without_a_proof_is_not_called_shortest():
    # The first of Korf's boards, whose shortest answer has 57 moves.
    board = board_of(13, 6, 8, 12, 15, 14, 0, 10, 11, 7, 4, 5, 9, 1, 3, 2)
    outcome = solve(board, time_limit=600)
    assert finishes(board, outcome.moves) and len(outcome.moves) <= 59
    assert outcome.shortest is False


def test_the_14_15_puzzle_cannot_be_finished():
    assert solve(board_of(*range(1, 14), 15, 14, 0)).status == "no_solution"


@pytest.mark.parametrize("size", [5, 6])
def test_a_large_board_is_finished(size, monkeypatch):
    monkeypatch.setitem(sliding.BEAM_WIDTHS, size, (300,))
    board = new_puzzle("slide", "hard", 1, size=size)
    moves = solve(board, time_limit=600).moves
    assert finishes(board, moves) and len(moves) < 2 * size**3


def test_the_stages_answer_when_no_beam_arrives(monkeypatch):
    monkeypatch.setattr(sliding, "LONGEST_BEAM", 0)
    board = new_puzzle("slide", "hard", 2, size=5)
    moves = solve(board, time_limit=600).moves
    assert finishes(board, moves) and moves == staged_route(board.cells)


def test_no_time_gives_no_answer():
    assert solve(new_puzzle("slide", "hard", 1, size=3), time_limit=0).status == "gave_up"


def test_hints_asked_afresh_reach_the_end():
    board, seen, techniques = new_puzzle("slide", "hard", 3), set(), []
    while hint := next_hint(board, time_limit=600):
        assert board not in seen and board.cells[hint.cell] == hint.value
        seen.add(board)
        techniques.append(hint.technique)
        board = board_of(*after(board.cells, [hint.value]))
    assert finishes(board, [])
    assert techniques == sorted(techniques) and len(set(techniques)) == 2


def test_a_repeated_tile_is_named():
    board = board_of(1, 2, 3, 4, 5, 6, 7, 1, 0)
    outcome = solve(board)
    assert (outcome.status, outcome.clashes, find_suspects(board)) == (
        "no_solution",
        {0, 7},
        {0, 7},
    )
    assert "no 8" in outcome.reason


def test_a_move_pushes_the_tiles_in_line_with_the_gap():
    game = Game(board_of(1, 2, 3, 4, 5, 6, 0, 7, 8))
    assert not game.move(1, 2) and not game.move(3, 1) and not game.move(4, 1)
    assert game.move(1, 1) and game.board.cells == (0, 2, 3, 1, 5, 6, 4, 7, 8)
    assert game.undo() and not game.finished
    assert game.move(3, 3) and game.finished


OTHER_GOALS = [
    ("gap-first", (0, 1, 2, 3, 4, 5, 6, 7, 8)),
    ("spiral", (1, 2, 3, 8, 0, 4, 7, 6, 5)),
    ("gap-first", tuple(range(16))),
    ("spiral", (1, 2, 3, 4, 12, 13, 14, 5, 11, 0, 15, 6, 10, 9, 8, 7)),
]


@pytest.mark.parametrize(("name", "goal"), OTHER_GOALS[:2])
def test_another_goal_gets_a_shortest_answer_or_none(name, goal):
    random, fewest, rules = Random(2), fewest_moves(goal), SLIDE.rules(3, Markings(goal=name))
    for tiles in (tuple(random.sample(GOAL, 9)) for _ in range(20)):
        outcome = solve(Board(rules, tiles))
        if tiles in fewest:
            assert (len(outcome.moves), outcome.solution) == (fewest[tiles], goal)
            assert after(tiles, outcome.moves) == list(goal)
        else:
            assert outcome.status == "no_solution"


@pytest.mark.parametrize(("name", "goal"), OTHER_GOALS[2:])
def test_answers_and_hints_reach_another_goal(name, goal):
    board = new_puzzle(SLIDE.rules(4, Markings(goal=name)), "hard", 1)
    assert after(board.cells, solve(board, time_limit=600).moves) == list(goal)
    game = Game(board)
    while hint := next_hint(game.board, time_limit=600):
        assert game.board.cells[hint.cell] == hint.value and game.take(hint)
    assert game.finished and game.board.cells == goal


@pytest.mark.parametrize("size", [5, 6])
def test_the_stages_reach_the_spiral(size):
    board = new_puzzle(SLIDE.rules(size, Markings(goal="spiral")), "hard", 1)
    wanted = sliding.goal_of(board.rules)
    moves = [wanted[home - 1] for home in staged_route(sliding.homed(board.cells, wanted))]
    assert tuple(after(board.cells, moves)) == wanted


def test_a_board_that_suits_another_goal_is_told_so():
    reason = solve(board_of(1, 2, 3, 8, 4, 0, 7, 6, 5)).reason
    assert "gap last" in reason and "(goal spiral)" in reason and "gap-first" not in reason
