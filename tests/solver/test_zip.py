"""Zip against a plain walk through every path."""

from dataclasses import replace
from itertools import pairwise
from math import inf
from random import Random

import pytest

from gridglance.solver import (
    Board,
    Game,
    GridglanceError,
    Markings,
    family_named,
    find_mistakes,
    find_undecided,
    is_finished,
    new_puzzle,
    next_hint,
    parse_board,
    solve,
    take_hint,
)
from gridglance.solver.families.zip.course import course_of
from gridglance.solver.families.zip.reasoning import Knowledge
from gridglance.solver.model.rules import side_by_side
from tests.solver.oracle import assert_agrees, follow_hints

ZIP = family_named("zip")
SNAKE = parse_board(
    "# puzzle: zip\n# walls: r1c1|r2c1\n1 . . . 2\n3 . . . .\n. . . . 4\n5 . . . .\n. . . . 6"
)
EDGES = side_by_side(5)


def paths_of(board):
    cells, last = board.cells, max(board.cells)
    edges = set(EDGES) - set(board.rules.markings.walls)
    exits = [[sum(own) - cell for own in edges if cell in own] for cell in range(25)]

    def onward(path, due):
        if due > last:
            yield from [path] * (len(path) == 25)
            return
        for cell in exits[path[-1]]:
            if cell not in path and cells[cell] in (0, due):
                yield from onward((*path, cell), due + bool(cells[cell]))

    return list(onward((cells.index(1),), 2))


def edges_of(path):
    return {tuple(sorted(step)) for step in pairwise(path)}


def some_boards(count):
    """With their paths. The numbers lie along a path, which a wall or a swap may spoil."""
    random = Random(1)
    for seed in range(count):
        path = solve(new_puzzle("zip", "easy", seed, size=5)).path
        inner = sorted(random.sample(path[1:-1], random.randint(3, 6)), key=path.index)
        if random.random() < 0.2:
            inner[:2] = inner[1::-1]
        order = [path[0], *inner, path[-1]]
        rules = ZIP.rules(5, Markings(walls=random.sample(EDGES, random.randrange(2))))
        board = Board(rules, [order.index(cell) + 1 if cell in order else 0 for cell in range(25)])
        yield board, paths_of(board)


def test_the_search_agrees_with_the_walk():
    counts = set()
    for board, paths in some_boards(40):
        assert_agrees(board, [tuple(path.index(cell) + 1 for cell in range(25)) for path in paths])
        assert solve(board).path in (paths or [None])
        every = [edges_of(path) for path in paths]
        assert find_undecided(board) == {
            n for own in every for edge in own ^ every[0] for n in edge
        }
        counts.add(min(len(paths), 2))
    assert counts == {0, 1, 2}


def test_what_is_proved_holds_for_every_path():
    failures = set()
    for board, paths in some_boards(15):
        known = Knowledge(course_of(board), ())
        while paths and known.look_again():
            trials = [
                known.refuted(edge, paths[0], *reach)
                for edge in known.unknown
                for reach in [(1, 1), (inf, 1)]
            ]
            proved = list(filter(None, trials))
            failures.update(fact.dead_end.failure for fact in proved)
            for fact in (*known.facts.values(), *proved):
                assert all((fact.edge in edges_of(path)) == fact.is_joined for path in paths)
    assert {"dead end", "cut off", "blocked", "order", "loop"} <= failures


def test_hints_reach_an_end_where_there_are_several_and_say_where_there_is_a_choice():
    board, paths = next(found for found in some_boards(40) if len(found[1]) > 2)
    while hint := next_hint(board):
        turns = {path[len(board.drawn) or 1] for path in paths}
        assert ("you have a choice" in hint.reason()) == (len(turns) > 1)
        board = take_hint(board, hint)
        paths = [path for path in paths if path[: len(board.drawn)] == board.drawn]
    assert paths == [board.drawn]


@pytest.mark.parametrize("level", ZIP.levels)
def test_hints_finish_a_new_puzzle(level):
    board = new_puzzle("zip", level, 1, size=7)
    assert board == new_puzzle("zip", level, 1, size=7)
    assert follow_hints(board) <= set(ZIP.play.efforts) - {"nested what-if"}


def test_a_new_puzzle_keeps_the_walls_of_its_rules():
    rules = ZIP.rules(6, Markings(walls=[(0, 1), (14, 20), (21, 22)]))
    board = new_puzzle(rules, "medium", 1)
    assert (board.rules, solve(board).status) == (rules, "solved")


def test_the_path_is_dragged_cut_back_and_finished():
    game = Game(SNAKE)
    assert "wall" in game.move(2, 1).reason
    assert "must go on from row 1, column 1" in game.move(3, 3).reason
    assert game.move(1, 2) and game.move(2, 2)
    assert "the 2 comes before the 3" in game.move(2, 1).reason
    assert game.move(1, 2) and game.board.drawn == (0, 1)
    assert game.move(1, 5) and game.erase(1, 4) and game.board.drawn == (0, 1, 2)
    for row, column in (1, 5), (2, 5), (2, 1), (3, 1), (3, 5), (4, 5), (4, 1), (5, 1), (5, 5):
        assert not game.finished and game.move(row, column)
    assert game.finished and next_hint(game.board) is None


def test_the_first_wrong_turn_is_the_mistake_and_its_hint_takes_it_back():
    board = new_puzzle("zip", "medium", 1, size=5)
    outcome = solve(board)
    assert is_finished(Board(board.rules, outcome.solution))
    assert not find_mistakes(replace(board, drawn=outcome.path[:9]))
    for length in range(1, 24):
        right = outcome.path[:length]
        turns = {sum(edge) - right[-1] for edge in EDGES if right[-1] in edge}
        for turn in turns.difference(outcome.path[: length + 1]):
            astray = replace(board, drawn=(*right, turn))
            hint = next_hint(astray)
            assert (find_mistakes(astray), hint.technique, hint.cell) == ({turn}, "mistake", turn)
            assert take_hint(astray, hint).drawn == right


def test_a_path_drawn_towards_the_1_is_turned_round_and_one_that_lacks_it_is_wrong():
    assert replace(SNAKE, drawn=(2, 1, 0)).drawn == (0, 1, 2)
    astray = replace(SNAKE, drawn=(7, 8))
    assert find_mistakes(astray) == {7} and "starts at the 1" in next_hint(astray).reason()


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (SNAKE.with_symbol(12, 3), "3 stands more than once"),
        (SNAKE.with_symbol(5, 0), "there is no 3"),
        (SNAKE.with_symbol(23, 7), "wrong colours"),
        (Board(SNAKE.rules, [0] * 25), "at least a 1"),
        (Board(ZIP.rules(5, Markings(walls=[(3, 4)])), SNAKE.cells), "no way through r1c5"),
    ],
)
def test_a_board_with_no_path_says_why(board, cause):
    outcome = solve(board)
    assert outcome.status == "no_solution" and cause in outcome.reason
    assert next_hint(board) is None


def test_a_malformed_wall_or_path_is_named():
    with pytest.raises(
        GridglanceError, match="A wall lies between neighbours, which r1c1 and r1c3"
    ):
        ZIP.rules(5, Markings(walls=[(0, 2)]))
    with pytest.raises(GridglanceError, match="jumps from r1c2 to r2c3"):
        replace(SNAKE, drawn=(0, 1, 7))


def test_no_time_gives_no_answer():
    assert solve(Board(SNAKE.rules, [1, *[0] * 23, 2]), time_limit=0).status == "gave_up"
