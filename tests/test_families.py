"""What every kind of puzzle must do, from being made to being finished."""

import json
import pickle
from dataclasses import replace
from functools import cache

import pytest
from PIL import Image

import gridglance
from gridglance.overlay import clean_picture
from gridglance.solver import (
    Game,
    as_meant,
    format_board,
    new_puzzle,
    next_hint,
    parse_board,
    solve,
)
from gridglance.solver.families import FAMILIES, family_of
from gridglance.solver.text.json_form import board_from_json, board_to_json
from gridglance.vision.families.proposers import proposers_of

KINDS = [(family.name,) for family in FAMILIES]
KINDS += [(family.name, variant.name) for family in FAMILIES for variant in family.variants]
MOST_HINTS = 400


@cache
def made(name, *variants):
    return new_puzzle(name, "easy", seed=1, variants=variants)


@pytest.fixture(params=KINDS, ids="-".join)
def board(request):
    return made(*request.param)


def test_it_prints_and_parses_back(board):
    assert parse_board(format_board(board)) == board


def test_it_goes_as_json_and_comes_back(board):
    assert board_from_json(json.loads(json.dumps(board_to_json(board)))) == board


@pytest.mark.parametrize("kind", [kind for kind in KINDS if proposers_of(kind[0])], ids="-".join)
def test_its_picture_is_read_answered_and_pickled(kind):
    board = made(*kind)
    # A picture does not show whether lines must differ.
    shown = family_of(board.rules).rules(
        board.rules.size, replace(board.rules.markings, distinct=False)
    )
    answer = gridglance.solve(Image.fromarray(clean_picture(board)[0]), ocr="builtin")
    assert (answer.status, answer.board) == ("solved", as_meant(replace(board, rules=shown)))
    assert answer.solution.cells == solve(board).solution
    copy = pickle.loads(pickle.dumps(answer))
    assert (copy.to_dict(), copy.to_png()) == (answer.to_dict(), answer.to_png())


def test_hints_lead_to_the_end(board):
    game = Game(board)
    for _ in range(MOST_HINTS):
        if (hint := next_hint(game.board)) is None:
            break
        row, column = (place + 1 for place in divmod(hint.cell, board.rules.size))
        assert hint.technique != "search"
        assert Game(game.board).move(row, column, hint.value) and game.take(hint)
    assert game.finished
