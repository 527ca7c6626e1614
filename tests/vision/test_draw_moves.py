"""An answer that is a list of moves."""

import io
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageSequence

from gridglance.findings import examine
from gridglance.overlay import animate, clean_picture, draw
from gridglance.position import Position
from gridglance.solver import Board, GridglanceError
from gridglance.solver.families import family_named
from gridglance.vision.draw.hints.close_up import close_up
from gridglance.vision.families.slide.animation import GIF_BOARD_SIDE
from gridglance.vision.families.slide.arrows import ARROW, first_moves
from gridglance.vision.image.grid import UNIT_SQUARE, Grid
from tests.vision.pixels import changed, coloured, cut

RULES = family_named("slide").rules(3)
BOARD = Board(RULES, (0, 1, 3, 4, 2, 5, 7, 8, 6))
"""Solved by 1 left, 2 up, 5 left and 6 up."""
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def seen(board=BOARD, below=400):
    """A screen whose tiles tell their numbers by their shade."""
    image = np.full((360 + below, 360, 3), 90, np.uint8)
    reading = replace(clean_picture(board)[1], grid=Grid.from_corners(360 * UNIT_SQUARE, 3))
    for cell, tile in enumerate(board.cells):
        cut(image, reading, cell)[:] = (20, 25 * tile, 200)
    return Position.seen(image, reading)


def tiles_in(picture, grid):
    x, y = grid.quads.mean(axis=1).astype(int).T
    return tuple(np.rint(picture[y, x, 1] / 25).astype(int).tolist())


def arrows_in(picture, pitch=120):
    """Each arrow's edge, in cells, and the way it points."""
    mask = coloured(picture[: 3 * pitch], ARROW).astype(np.uint8)
    found = set()
    for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        x, y, wide, high = cv2.boundingRect(outline)
        box_middle = np.array([x + wide / 2, y + high / 2]) - 0.5
        shape = cv2.moments(outline)
        # An arrow's weight lies towards its tail.
        heading = box_middle - np.array([shape["m10"], shape["m01"]]) / shape["m00"]
        heading = np.rint(heading / np.abs(heading).max()).astype(int)
        found.add((*(np.rint(2 * box_middle / pitch) / 2).tolist(), *heading.tolist()))
    return found


def test_the_first_moves_are_arrows_across_the_edges_that_their_tiles_cross():
    position = seen()
    drawn = draw(position, examine(position, "answer"))
    assert arrows_in(drawn) == {(1, 0.5, -1, 0), (1.5, 1, 0, -1), (2, 1.5, -1, 0), (2.5, 2, 0, -1)}
    assert tiles_in(drawn, position.reading.grid) == BOARD.cells
    first, third = drawn[35:85, 95:145], drawn[155:205, 215:265]
    assert changed(coloured(first, ARROW)[..., None], coloured(third, ARROW)[..., None]).sum() > 30


def test_no_arrow_starts_where_its_tile_is_not_yet():
    round_and_round = [1, 2, 4, 1, 2, 4]
    assert first_moves(BOARD.cells, round_and_round) == ((1, 0), (4, 1), (3, 4))


def test_the_whole_list_is_shown_even_where_the_picture_has_no_room_for_it():
    position = seen(Board(RULES, (8, 6, 7, 2, 5, 4, 3, 0, 1)), below=0)
    findings = examine(position, "answer")
    drawn = draw(position, findings)
    assert len(findings.moves) == 31
    assert tiles_in(drawn, position.reading.grid) == position.cells
    shorter = draw(position, replace(findings, moves=findings.moves[:-1]))
    assert changed(drawn[-len(drawn) // 8 :], shorter[-len(drawn) // 8 :]).any()
    assert drawn.shape[0] > 360 == drawn.shape[1]


def test_a_hint_shows_its_one_arrow_only_at_the_last_level():
    position = seen()
    why, move = (draw(position, examine(position, "hint", level)) for level in (2, 3))
    assert (arrows_in(why), arrows_in(move)) == (set(), {(1, 0.5, -1, 0)})


def test_a_step_shows_the_screens_own_tiles_after_that_many_moves():
    position = seen()
    findings = examine(position, "answer")
    grid = close_up(position.image, position.reading.grid)[1]
    shown = [tiles_in(draw(position, findings, step=step), grid) for step in (0, 2, 4)]
    assert shown == [BOARD.cells, (1, 2, 3, 4, 0, 5, 7, 8, 6), GOAL]
    with pytest.raises(GridglanceError, match="no step 5"):
        draw(position, findings, step=5)


def test_moves_made_since_the_screenshot_move_its_tiles():
    later = seen().continued(Board(RULES, (1, 0, 3, 4, 2, 5, 7, 8, 6)))
    assert tiles_in(draw(later, examine(later, "hint")), later.reading.grid) == later.cells


def test_the_animation_plays_each_move_with_the_screens_own_tiles():
    position = seen()
    gif = Image.open(io.BytesIO(animate(position, examine(position, "answer"), b"ours")))
    assert gif.info["comment"] == b"ours"
    grid = close_up(position.image, position.reading.grid, GIF_BOARD_SIDE)[1]
    frames = [
        (np.asarray(f.convert("RGB")), f.info["duration"]) for f in ImageSequence.Iterator(gif)
    ]
    at_rest = [tiles_in(pixels, grid) for pixels, duration in frames if duration > 300]
    assert [tiles.index(0) for tiles in at_rest] == [0, 1, 4, 5, 8]
    assert (at_rest[0], at_rest[-1]) == (BOARD.cells, GOAL)
    assert len(frames) > 2 * len(at_rest), "tiles glide"


def test_an_answer_with_no_moves_is_a_still():
    position = seen(Board(RULES, GOAL))
    gif = Image.open(io.BytesIO(animate(position, examine(position, "answer"))))
    assert (gif.n_frames, gif.size) == (1, (360, 760))


def test_a_corrected_tile_is_painted_like_the_other_tiles_and_not_like_the_gap():
    image, reading = clean_picture(BOARD)
    position = Position.seen(image, replace(reading, unshown=frozenset({6})))
    drawn = draw(position, examine(position, "mistakes"), captioned=False)
    assert (cut(drawn, reading, 6)[40, 40] == cut(image, reading, 6)[40, 40]).all()
