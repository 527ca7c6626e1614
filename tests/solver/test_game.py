import pytest

from gridglance.solver import LEVELS, Game, GridglanceError, format_line, new_puzzle, solve
from tests.solver.oracle import FRUIT_SOLUTION, completes, fruit, sudoku


@pytest.mark.parametrize(("kind", "givens"), [("sudoku", (54, 45, 36)), ("fruit", (28, 23, 18))])
@pytest.mark.parametrize("seed", range(3))
def test_new_puzzles_have_their_level_of_givens_and_one_solution(kind, givens, seed):
    for level, count in zip(LEVELS, givens, strict=True):
        board = new_puzzle(kind, level, seed)
        outcome = solve(board)
        assert (board.rules.name, sum(map(bool, board.cells))) == (kind, count)
        assert outcome.status == "solved"
        assert completes(board, outcome.solution)


def test_a_seed_always_gives_the_same_puzzle():
    assert (
        format_line(new_puzzle("fruit", "hard", 7))
        == "0001040400100030000004000000100300204000200002000040030220030001"
    )
    assert new_puzzle(seed=1) != new_puzzle(seed=2)
    assert new_puzzle() != new_puzzle()


@pytest.mark.parametrize("arguments", [("chess", "easy"), ("fruit", "fiendish")])
def test_an_unknown_puzzle_or_level_is_refused(arguments):
    with pytest.raises(GridglanceError, match=r"chess|fiendish"):
        new_puzzle(*arguments)


@pytest.mark.parametrize(
    ("board", "move", "reason", "conflicts"),
    [
        (sudoku(), (1, 1, 4), "Row 1, column 1 is a given, and cannot be changed.", set()),
        (
            sudoku().with_symbol(2, 4, entered=True),
            (1, 3, 1),
            "Row 1, column 3 is already filled with a 4.",
            set(),
        ),
        (sudoku(), (1, 3, 7), "Row 1, column 3 cannot be a 7: row 1 already has a 7.", {4}),
        (sudoku(), (1, 3, 8), "Row 1, column 3 cannot be an 8: column 3 already has an 8.", {20}),
        (
            sudoku(),
            (1, 3, 6),
            "Row 1, column 3 cannot be a 6: the top-left box already has a 6.",
            {9},
        ),
        (
            fruit(),
            (3, 4, 1),
            "Row 3, column 4 cannot be an apple: row 3 already has two apples.",
            {18, 20},
        ),
        (
            fruit(),
            (1, 8, 4),
            "Row 1, column 8 cannot be a melon: there is a melon next to it, in row 1, column 7.",
            {6},
        ),
        (sudoku(), (0, 3, 1), "Rows and columns run from 1 to 9.", set()),
        (fruit(), (1, 1, 5), "The symbols run from 1 to 4.", set()),
    ],
)
def test_a_bad_move_is_ignored_with_its_reason(board, move, reason, conflicts):
    game = Game(board)
    verdict = game.move(*move)
    assert (bool(verdict), verdict.reason, verdict.conflicts) == (False, reason, conflicts)
    assert game.board == board


def test_undo_takes_back_moves_and_erasures():
    game = Game(sudoku())
    assert game.move(1, 3, 1)
    after_the_move = game.board
    assert after_the_move.entered == {2}
    assert game.erase(1, 3)
    assert not game.erase(1, 3)
    assert not game.erase(1, 1)
    assert game.undo()
    assert game.board == after_the_move
    assert game.undo()
    assert game.board == sudoku()
    assert not game.undo()


def test_the_last_move_finishes_the_game():
    game = Game(fruit())
    for cell, symbol in enumerate(FRUIT_SOLUTION):
        if not game.board.cells[cell]:
            assert not game.finished
            assert game.move(cell // 8 + 1, cell % 8 + 1, int(symbol))
    assert game.finished
    assert not Game(game.board.with_symbol(0, 1, entered=True)).finished
