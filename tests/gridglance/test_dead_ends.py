"""Boards with no solution, or with several."""

import re
from itertools import chain, product

import pytest

import gridglance
from gridglance.findings import examine
from gridglance.messages import caption
from gridglance.pipeline import respond
from gridglance.position import Position
from gridglance.solver import new_puzzle, parse_board, solve
from gridglance.vision.reading import Refusal
from tests.gridglance.test_answer import PUZZLE, SOLUTION, seen
from tests.solver.oracle import brute_force

WRONG = PUZZLE.with_symbol(2, 5)
TWO_WAYS = "11" + "." * 14


def flat(rows):
    return tuple(chain.from_iterable(rows))


def test_a_repair_names_the_symbol_and_gives_the_answer_that_follows():
    answer = respond(seen(WRONG))
    assert (answer.status, answer.solution, answer.mistakes) == ("no_solution", None, [])
    assert answer.repairs[0]["cells"] == [[1, 3]]
    assert flat(answer.repairs[0]["solution"]) == SOLUTION
    assert "Take back the 5 at r1c3" in answer.caption
    assert answer.has_picture


@pytest.mark.parametrize("mode", ["hint", "mistakes", "read"])
def test_the_other_modes_ring_it_and_reveal_no_more(mode):
    answer = respond(Position(WRONG), mode)
    assert (answer.repairs[0]["cells"], answer.repairs[0]["solution"]) == ([[1, 3]], None)
    assert str(SOLUTION[2]) not in answer.message


def test_another_way_out_can_be_shown():
    position = Position(parse_board(TWO_WAYS))
    first, second = (examine(position, "answer", repair=number) for number in (0, 9))
    assert (first.repair.cells, second.repair.cells) == ({0}, {1})
    assert "Take back the 1 at r1c2" in caption(position, second)
    assert 0 in first.undecided - second.undecided


def test_the_readers_doubt_orders_the_ways_out():
    confidence = (1.0, 0.7, *[1.0] * 14)
    answer = respond(seen(parse_board(TWO_WAYS), confidence=confidence))
    assert [repair["cells"] for repair in answer.repairs] == [[[1, 2]], [[1, 1]]]


def test_a_cage_at_fault_is_named_with_the_sum_that_would_do():
    board = new_puzzle("sudoku", "easy", 1, size=6, variants="killer")
    cage = board.rules.markings.cages[0]
    names = ",".join(f"r{cell // 6 + 1}c{cell % 6 + 1}" for cell in cage.cells)
    answer = gridglance.solve(board, mark=f"cages: {cage.total + 1}={names}")
    assert answer.repairs[0]["marking"] == "cage"
    assert answer.suspects == answer.repairs[0]["cells"] == answer.cages[0]["cells"]
    assert f"cage of {cage.total + 1} at r1c1 may be mistyped" in answer.message
    assert f"a sum of {cage.total}," in answer.message
    assert flat(answer.repairs[0]["solution"]) == solve(board).solution


@pytest.mark.parametrize(
    ("header", "rows", "named"),
    [
        ("kenken\n# cages: 5*=r1c1,r1c2", "123 231 312", "cage of 5\u00d7 at r1c1"),
        ("futoshiki\n# signs: r1c2<r1c1", "1234 3412 2143 4321", "sign between r1c1 and r1c2"),
        ("tango\n# signs: r1c1=r1c2", "1212 2121 1221 2112", "sign between r1c1 and r1c2"),
        ("zip\n# walls: r1c4|r1c5", "1.... ..... ..... ..... ....2", "wall between r1c4 and r1c5"),
    ],
)
def test_every_kind_of_marking_can_be_the_one_at_fault(header, rows, named):
    text = "\n".join([f"# puzzle: {header}", *map(" ".join, rows.split())])
    assert f"The {named} may be mistyped" in gridglance.mistakes(text).message


def test_two_wrong_sums_are_told_by_their_total_and_no_digit_is_suspected():
    rows = " ".join(f"{10 + (r < 3)}=r{r}c1,r{r}c2,r{r}c3,r{r}c4" for r in range(1, 5))
    answer = gridglance.solve(f"# cages: {rows}\n1234" + "." * 12)
    assert (answer.repairs, answer.suspects) == ([], [])
    assert "add up to 42, not 40" in answer.message


@pytest.mark.parametrize(
    "line", ["1234 3412 .1.3 .3.1", "12.. 34.. .... ....", "1... ..1. .... ...2"]
)
def test_undecided_is_exactly_where_the_solutions_differ(line):
    board = parse_board(line.replace(" ", ""))
    columns = zip(*brute_force(board.rules, board.cells), strict=True)
    differing = [
        [cell // 4 + 1, cell % 4 + 1] for cell, own in enumerate(columns) if len({*own}) > 1
    ]
    assert gridglance.solve(board).undecided == differing != []


def test_keys_that_do_not_apply_are_null():
    found = gridglance.solve(PUZZLE).to_dict()
    keys = "undecided repairs boards path walls distinct goal walkthrough rating"
    assert [found[key] for key in keys.split()] == [None] * 9


@pytest.mark.parametrize(
    ("advice", "options"),
    [
        (None, []),
        ("puzzle", ["--puzzle"]),
        ("corners", ["--corners", "--puzzle"]),
        ("cells", ["--set"]),
    ],
)
@pytest.mark.parametrize("status", ["unsure", "unsupported"])
def test_a_refusal_offers_only_what_could_change_it(status, advice, options):
    refusal = Refusal(status, "it is smudged", advice)
    answer = respond(seen(PUZZLE, refusal=refusal, doubtful=frozenset({3}), hidden=frozenset({3})))
    assert re.findall("--[a-z]+", answer.message) == options


@pytest.mark.parametrize("board", [PUZZLE, WRONG, parse_board("1+2+2" + "." * 13)])
def test_no_message_repeats_a_sentence_and_no_caption_names_an_option(board):
    doubts = {"doubtful": frozenset({1, 2, 3}), "hidden": frozenset({3}), "may_have_missed": True}
    position = seen(board, doubtful_markings=frozenset({1}), **doubts)
    for mode, level in product(["answer", "hint", "mistakes", "read", "explain", "rate"], [1, 3]):
        answer = respond(position, mode, level)
        sentences = re.split(r"(?<=[.?])\s+", answer.message)
        assert len(set(sentences)) == len(sentences)
        assert "--" not in answer.caption
