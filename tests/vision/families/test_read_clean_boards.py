"""The boards that Gridglance draws itself read back."""

import pytest

from gridglance.options import options_of
from gridglance.overlay import clean_picture
from gridglance.pipeline import read_image
from gridglance.solver import new_puzzle


@pytest.mark.parametrize(
    ("name", "size"), [("kenken", 4), ("kenken", 7), ("futoshiki", 5), ("zip", 6), ("zip", 8)]
)
def test_a_new_puzzle_reads_back(name, size):
    board = new_puzzle(name, "easy", 1, size=size)
    options = options_of(ocr="builtin", puzzle=name)
    assert read_image(clean_picture(board)[0], options).reading.board == board


def test_a_new_binairo_reads_back():
    board = new_puzzle("tango", "easy", 1, size=8, variants=["binairo"])
    options = options_of(ocr="builtin", puzzle="tango")
    assert read_image(clean_picture(board)[0], options).reading.cells == board.cells
