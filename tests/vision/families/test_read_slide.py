"""The slide puzzle, from a drawn screen to its answer."""

import numpy as np
import pytest

import gridglance
from tools.drawing.families.slide import PLAIN_DIGIT, proper_scene, scene_of
from tools.drawing.position import Position

SOLVABLE = (5, 1, 3, 4, 2, 6, 7, 8, 9, 0, 10, 12, 13, 14, 11, 15)
SEED = 1


def showing(rng, assets, numbers):
    size = round(len(numbers) ** 0.5)
    position = Position(size, numbers, (0,) * len(numbers))
    return None, scene_of(rng, assets, position, 100, PLAIN_DIGIT)


@pytest.mark.parametrize(("seed", "size"), [(0, 3), (1, 3), (2, 4), (3, 4), (4, 5), (5, 6)])
def test_reads_tiles_with_no_option(shoot, seed, size):
    shot = shoot(proper_scene, seed, size)
    read = shot.read()
    assert read.board == shot.board
    assert read.is_proved


def test_an_order_that_cannot_be_finished_is_read_as_it_is(shoot):
    tiles = (1, 5, *SOLVABLE[2:])
    answer = shoot(showing, SEED, tiles).ask()
    assert (answer["status"], tuple(np.ravel(answer["board"]))) == ("no_solution", tiles)


def test_a_repeated_number_is_refused_until_it_is_corrected(shoot):
    shot = shoot(showing, SEED, (12, *SOLVABLE[1:]))
    answer = shot.ask()
    assert answer["status"] == "unsure"
    assert "tile 5" in answer["message"]
    assert shot.ask(set=["r1c1=5"])["status"] == "solved"


def test_two_blanked_tiles_get_no_answer(shoot):
    shot = shoot(showing, SEED, SOLVABLE)
    for cell in (5, 6):
        shot.part(cell, 0.15)[:] = (224, 172, 140)
    assert shot.ask()["status"] == "unsure"


@pytest.mark.parametrize(
    "numbers",
    [
        range(1, 10),
        range(1, 17),
        [0, 1, 2, 3, 7, 8, 9, 10, 14, 15, 16, 17, 21, 22, 23, 24],
        [2, 4, 8, 16, 4, 2, 32, 2, 8, 0, 2, 4, 2, 16, 4, 8],
    ],
    ids=["keypad", "levels", "calendar", "2048"],
)
def test_other_tables_of_numbers_are_not_the_puzzle(shoot, claims, numbers):
    assert not claims("slide", shoot(showing, SEED, tuple(numbers)).screen)


@pytest.mark.parametrize("puzzle", ["slide", "queens", "tango"])
def test_corners_and_a_name_give_a_board_to_correct_on_any_picture(puzzle):
    noise = np.random.default_rng(0).integers(256, size=(240, 240, 3), dtype=np.uint8)
    answer = gridglance.solve(noise, puzzle=puzzle, size=4, corners="9,9,230,9,230,230,9,230")
    assert (answer.to_dict()["puzzle"], np.shape(answer.to_dict()["board"])) == (puzzle, (4, 4))
    assert answer.status != "solved"
