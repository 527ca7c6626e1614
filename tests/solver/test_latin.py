"""KenKen and Futoshiki against all 576 Latin squares of four cells a side."""

from itertools import product
from math import prod
from random import Random

import pytest

from gridglance.solver import (
    Board,
    Game,
    GridglanceError,
    Inequality,
    Markings,
    MathCage,
    family_named,
    find_clashes,
    find_mistakes,
    find_undecided,
    new_puzzle,
    parse_board,
    solve,
)
from gridglance.solver.deduce.bits import bit_set, members
from gridglance.solver.deduce.candidates import Position
from gridglance.solver.deduce.deduction import Scene
from gridglance.solver.families.futoshiki import techniques as signs
from gridglance.solver.families.kenken import arithmetic
from gridglance.solver.families.kenken.techniques import cages, lines
from gridglance.solver.model.rules import side_by_side
from gridglance.solver.model.wording import Wording
from tests.solver.oracle import assert_agrees, follow_hints, latin_squares

KENKEN, FUTOSHIKI = map(family_named, ("kenken", "futoshiki"))


def results(numbers):
    largest = max(numbers)
    return {
        "+": sum(numbers),
        "*": prod(numbers),
        "-": 2 * largest - sum(numbers),
        "/": largest**2 / prod(numbers),
    }


def keeps(board, square):
    markings = board.rules.markings
    made = ((cage, results([square[cell] for cell in cage.cells])) for cage in markings.math_cages)
    return (
        all(old in (0, new) for old, new in zip(board.cells, square, strict=True))
        and all(square[smaller] < square[larger] for smaller, larger in markings.inequalities)
        and all(cage.target in ([own[cage.op]] if cage.op else own.values()) for cage, own in made)
    )


def solutions_of(board):
    return [square for square in latin_squares(4) if keeps(board, square)]


def some_kenken(random, slips=0.0):
    square, areas = random.choice(latin_squares(4)), [{cell} for cell in range(16)]
    for edge in random.sample(side_by_side(4), 12):
        merged = set().union(*(area for area in areas if area & {*edge}))
        if len(merged) <= 4:
            areas = [merged, *(area for area in areas if not area & merged)]
    made = []
    for area in areas:
        ways = results([square[cell] for cell in area]).items()
        ways = [(op, int(n)) for op, n in ways if n > 0 and n == int(n)]
        op, target = random.choice(ways[: 4 if len(area) > 1 else 1])
        is_hidden = len(area) <= 2 and random.random() < 0.3
        made.append(MathCage(target + (random.random() < slips), None if is_hidden else op, area))
    shown = random.sample(made, len(made) - random.randrange(3))
    return Board(KENKEN.rules(4, Markings(math_cages=shown)), (0,) * 16)


def some_futoshiki(random, slips=0.0):
    square = random.choice(latin_squares(4))
    shown = [
        Inequality(*sorted(edge, key=square.__getitem__, reverse=random.random() < slips))
        for edge in random.sample(side_by_side(4), random.randint(4, 12))
    ]
    cells = tuple(number * (random.random() < 0.08) for number in square)
    return Board(FUTOSHIKI.rules(4, Markings(inequalities=shown)), cells)


@pytest.mark.parametrize("some", [some_kenken, some_futoshiki])
def test_the_search_agrees_with_the_list_of_squares(some):
    random, counts = Random(1), set()
    for _ in range(60):
        solutions = solutions_of(board := some(random, slips=0.06))
        assert_agrees(board, solutions)
        differing = {
            cell for cell, own in enumerate(zip(*solutions, strict=True)) if len({*own}) > 1
        }
        assert find_undecided(board) == differing
        counts.add(min(len(solutions), 2))
    assert counts == {0, 1, 2}


def test_a_cage_with_too_many_ways_to_list_is_still_kept(monkeypatch):
    monkeypatch.setattr(arithmetic, "MOST_WAYS", 0)
    monkeypatch.setattr(arithmetic, "_part", arithmetic._part.__wrapped__)
    random = Random(2)
    for _ in range(25):
        assert_agrees(board := some_kenken(random, slips=0.06), solutions_of(board))


@pytest.mark.parametrize(("op", "target"), [("+", 9), ("*", 24), ("-", 0), ("-", 1), ("/", 1)])
def test_a_number_may_repeat_in_a_cage_but_not_in_a_line(op, target):
    cage = arithmetic.Arithmetic((0, 1, 6), target, op, 6, "")
    assert set(cage.ways(cage.anything)) == {
        way
        for way in product(range(1, 7), repeat=3)
        if way[0] not in way[1:] and results(way)[op] == target
    }


@pytest.mark.parametrize(
    ("some", "find"),
    [
        (some_kenken, cages.find_combinations),
        (some_kenken, cages.find_required),
        (some_kenken, cages.find_claims),
        (some_kenken, lines.find_clashing_cages),
        (some_kenken, lines.find_shared_lines),
        (some_kenken, lines.find_line_totals),
        (some_futoshiki, signs.find_bounds),
        (some_futoshiki, signs.find_crowds),
    ],
)
def test_a_technique_rests_on_nothing_but_its_premises(some, find):
    random, found = Random(3), 0
    for _ in range(40):
        position = Position(board := some(random))
        squares = [
            bit_set(position.graph.candidate(cell, number) for cell, number in enumerate(square))
            for square in solutions_of(board)
        ]
        false = members(position.open & ~squares[0])
        position.remove(bit_set(random.sample(false, len(false) // 4)))
        for step in find(position):
            found += 1
            assert not step.premises & position.possible
            assert not any(own & step.removes for own in squares if not own & step.premises)
            scene = Scene(Wording(board.rules), position, needed=step.removes & position.open)
            assert step.outline(scene) and any(line.removes for line in step.explain(scene))
    assert found


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
@pytest.mark.parametrize("puzzle", ["kenken", "futoshiki"])
def test_hints_finish_a_new_puzzle_with_no_trial(puzzle, level):
    board = new_puzzle(puzzle, level, 1, size=5)
    assert board == new_puzzle(puzzle, level, 1, size=5)
    assert "what-if" not in follow_hints(board)


def test_hidden_operators_take_three_cells_from_one_another_only_when_they_must():
    def first_cage(target):
        board = parse_board(f"# puzzle: kenken\n# cages: {target}=r1c1,r1c2,r2c1\n" + "....\n" * 4)
        return {0, 1, 4} & find_undecided(board), solve(board).solution[0]

    # 2x1x1 makes 2, so 4-1-1 is not tried. No sum or product makes 1.
    assert first_cage(2) == (set(), 2)
    assert first_cage(1)[0] == {0, 1, 4}


def test_a_move_against_a_cage_or_a_sign_is_refused_with_the_reason():
    kenken = Game(parse_board("# puzzle: kenken\n# cages: 3*=r1c1,r1c2\n" + "...\n" * 3))
    assert "its cage could not make 3\N{MULTIPLICATION SIGN}" in kenken.move(1, 1, 2).reason
    assert kenken.move(1, 1, 3)
    futoshiki = Game(parse_board("# puzzle: futoshiki\n# signs: r1c1<r1c2\n.2..\n" + "....\n" * 3))
    assert "smaller than the 2 in row 1, column 2" in futoshiki.move(1, 1, 3).reason
    assert futoshiki.move(1, 1, 1)
    assert find_clashes(futoshiki.board.with_symbol(0, 4)) == {0, 1}


@pytest.mark.parametrize("puzzle", ["kenken", "futoshiki"])
def test_a_wrong_entry_is_the_mistake(puzzle):
    board = new_puzzle(puzzle, "medium", 2, size=5)
    answer = solve(board).solution
    right, wrong, *_ = (cell for cell, number in enumerate(board.cells) if not number)
    board = board.with_symbol(right, answer[right], entered=True)
    assert find_mistakes(board.with_symbol(wrong, answer[wrong] % 5 + 1, entered=True)) == {wrong}


@pytest.mark.parametrize(
    ("family", "markings", "cause"),
    [
        (KENKEN, Markings(math_cages=[(3, "%", (0, 1))]), "cage at r1c1 has the operator '%'"),
        (KENKEN, Markings(math_cages=[(0, "*", (1, 2))]), "cage at r1c2 needs a target above 0"),
        (KENKEN, Markings(math_cages=[(10**10, "*", (1, 2))]), "at r1c2 has a target above"),
        (KENKEN, Markings(math_cages=[(2, "/", (5,))]), "cage at r2c2 has one cell"),
        (KENKEN, Markings(math_cages=[(3, "+", (0, 1)), (4, "+", (1, 2))]), "hold r1c2 twice"),
        (KENKEN, Markings(math_cages=[(3, "+", (15, 16))]), "outside the 4x4 board"),
        (KENKEN, Markings(inequalities=[(0, 1)]), "has no signs"),
        (FUTOSHIKI, Markings(inequalities=[(3, 4)]), "which r1c4 and r2c1 are not"),
        (FUTOSHIKI, Markings(inequalities=[(0, 1), (1, 0)]), "two signs between r1c1 and r1c2"),
    ],
)
def test_a_malformed_marking_is_named(family, markings, cause):
    with pytest.raises(GridglanceError, match=cause):
        family.rules(4, markings)


def test_only_levels_that_can_be_made_are_offered():
    sudoku = family_named("sudoku")
    assert "expert" not in (*sudoku.levels_at(4), *KENKEN.levels_at(3))
    assert "expert" in sudoku.levels_at(4, ["killer"])
    assert solve(new_puzzle("sudoku", "expert", 1, size=4, variants=["killer"])).status == "solved"
