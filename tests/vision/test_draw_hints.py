"""The pictures of a hint and of lost notes."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from gridglance.findings import Findings, examine
from gridglance.overlay import clean_picture, draw
from gridglance.position import Position
from gridglance.solver import Board, Hint, new_puzzle, sudoku_rules
from gridglance.solver.model.hint import Link, Step
from gridglance.vision.draw import Overlay, draw_overlay
from gridglance.vision.draw.colours import CHARCOAL, EVIDENCE, GREY, HINT, WRONG, pale
from gridglance.vision.draw.hints.close_up import close_up
from gridglance.vision.draw.hints.links import LINK_INKS
from gridglance.vision.draw.notes import CANDIDATE
from gridglance.vision.families.drawings import drawing_of
from gridglance.vision.image.grid import UNIT_SQUARE, Grid
from tests.vision.pixels import cells_with, changed, coloured, cut

NOTES = {0: {1, 5, 9}, 6: {3, 5}, 60: {5, 7}, 54: {2, 5, 8}, 40: {4, 6}}
BOARD = Board(sudoku_rules(9), (0,) * 56 + (2,) + (0,) * 24, notes=NOTES)
BEGUN = Step(
    "x-chain",
    "A chain starts.",
    "A chain of 5s starts.",
    cells=frozenset({0, 6}),
    links=(Link(((0, 5),), ((6, 5),), True),),
)
ENDED = Step(
    "x-chain",
    "It goes on.",
    "It rules out a 5.",
    cells=frozenset({6, 60}),
    links=(Link(((6, 5),), ((60, 5),), False),),
    removes=((54, 5),),
)
PLACED = Step("single", "One is left.", "An 8.", evidence=frozenset({56}), places=((54, 8),))
CHAIN = Hint(
    "x-chain", ("Look.", "Why.", "All."), frozenset(), frozenset(), 54, 8, (BEGUN, ENDED, PLACED)
)
LINK_INK = LINK_INKS[False][0]


def found(level=3, hint=CHAIN):
    return Findings("hint", "solved", hint=hint, level=level)


@pytest.fixture(scope="module")
def steps():
    """The close-up of each step, and a reading that says where their cells lie."""
    image, reading = clean_picture(BOARD)
    reading = replace(reading, grid=close_up(image, reading.grid)[1])
    return [draw(Position(BOARD), found(), step=step) for step in range(3)], reading


def notes_in(mask, reading):
    """The cell and symbol at whose place the mask is mostly set."""
    places = set()
    for cell in cells_with(mask, reading):
        inner = cut(mask, reading, cell)[5:-5, 5:-5].astype(np.float32)
        shares = cv2.resize(inner, (3, 3), interpolation=cv2.INTER_AREA).ravel()
        places |= {(cell, int(place) + 1) for place in np.flatnonzero(shares > 0.12)}
    return places


def test_a_step_shows_the_candidates_that_matter_and_strikes_those_it_removes(steps):
    (first, second, _), reading = steps
    assert notes_in(coloured(first, CANDIDATE), reading) == {(0, 5), (6, 5)}
    assert notes_in(coloured(second, CANDIDATE), reading) == {(0, 5), (6, 5), (60, 5)}
    assert notes_in(coloured(first, pale(WRONG)), reading) == set()
    assert notes_in(coloured(second, pale(WRONG)), reading) == {(54, 5)}


def test_the_players_other_notes_stay_readable_beside_them(steps):
    (first, _, _), reading = steps
    image, clean = clean_picture(BOARD)
    plain, _ = close_up(image, clean.grid)
    for corner in np.s_[5:30, 5:30], np.s_[-30:-5, -30:-5]:
        redrawn, untouched = (cut(step, reading, 0)[corner] for step in (first, plain))
        assert untouched.min() < 120
        assert not changed(redrawn, untouched, 30).any()


def test_links_run_in_order_solid_if_strong_and_dashed_if_weak(steps):
    (first, second, last), reading = steps
    board = slice(int(reading.grid.corners.max()))
    strong, weak = (coloured(step[board], LINK_INK).astype(np.uint8) for step in (first, second))
    assert cv2.connectedComponents(strong)[0] - 1 == 1
    assert cv2.connectedComponents(weak)[0] - 1 > 10
    assert cells_with(strong, reading) == set(range(7))
    thickest = cv2.distanceTransform(strong, cv2.DIST_L2, 3)
    assert cells_with(thickest == thickest.max(), reading) == {6}, "the head is at its end"
    assert cells_with(coloured(second, GREY), reading) >= set(range(1, 6))
    assert 3 not in cells_with(coloured(last, GREY), reading)


def test_only_the_last_step_places_the_symbol(steps):
    pictures, reading = steps
    targets = [cells_with(coloured(picture, HINT), reading) for picture in pictures]
    assert targets == [set(), set(), {54}]
    assert cells_with(coloured(pictures[2], EVIDENCE), reading) == {56}


def test_steps_are_of_one_size_with_numbers_beside_the_board_and_a_key_of_their_own(steps):
    pictures, reading = steps
    assert len({picture.shape for picture in pictures}) == 1
    (left, top), _, (_, bottom), _ = reading.grid.corners.astype(int)
    for margin in pictures[0][: top - 6], pictures[0][:bottom, : left - 6]:
        assert cv2.connectedComponents(coloured(margin, CHARCOAL).astype(np.uint8))[0] - 1 >= 9
    has_struck_note = [coloured(picture[bottom:], pale(WRONG)).any() for picture in pictures]
    assert has_struck_note == [False, True, False]


def test_the_one_picture_of_a_hint_holds_all_its_steps(steps):
    pictures, reading = steps
    sheet = draw(Position(BOARD), found())
    bottom = int(reading.grid.corners.max())
    tops = [
        [top for top in range(len(sheet) - bottom) if (sheet[top + 20] == picture[20]).all()]
        for picture in pictures
    ]
    for picture, candidates in zip(pictures, tops, strict=True):
        assert any((sheet[top : top + bottom] == picture[:bottom]).all() for top in candidates)


def test_at_level_2_the_picture_is_the_same_whatever_the_symbol():
    renamed = (
        replace(BEGUN, links=(Link(((0, 9),), ((6, 3),), True),)),
        replace(ENDED, removes=((54, 8),)),
        replace(PLACED, evidence=frozenset(), places=((54, 5),)),
    )
    other = replace(CHAIN, value=5, steps=renamed)
    picture = draw(Position(BOARD), found(2))
    assert (picture == draw(Position(BOARD), found(2, other))).all()
    assert coloured(picture, EVIDENCE).any()


def test_level_2_rings_no_cell_that_shows_the_answer():
    position = Position.seen(*clean_picture(new_puzzle("sudoku", "easy", 1)))
    value = examine(position, "hint").hint.value

    def ringed(level):
        picture = draw(position, examine(position, "hint", level), captioned=False)
        return {
            position.cells[c] for c in cells_with(coloured(picture, EVIDENCE), position.reading)
        }

    assert value in ringed(3) - ringed(2)


@pytest.mark.parametrize("margin", [0, 8, 30])
def test_numbers_are_whole_and_off_the_board_where_it_fills_the_picture(margin):
    _, reading = clean_picture(BOARD)
    tight = np.full((450 + 2 * margin,) * 2 + (3,), 255, np.uint8)
    board = tight[margin : margin + 450, margin : margin + 450]
    board[:4] = board[:, :4] = (0, 255, 255)
    reading = replace(reading, grid=Grid.from_corners(450 * UNIT_SQUARE + margin, 9))
    drawn = draw_overlay(tight, reading, Overlay(has_rulers=True))
    _, _, tabs, _ = cv2.connectedComponentsWithStats(coloured(drawn, CHARCOAL).astype(np.uint8))
    left, top, wide, high, _ = tabs[1:][tabs[1:, 4] > 50].T
    assert drawn.shape == tight.shape
    assert len(left) == 18
    assert min(*wide, *high) >= 15, "none is clipped"
    lines = np.argwhere(coloured(drawn, (0, 255, 255)))
    assert ((top + high <= lines[:, 0].min()) | (left + wide <= lines[:, 1].min())).all()


def test_a_highlight_keeps_the_colours_of_the_regions_within_it():
    image, reading = clean_picture(new_puzzle("queens", "easy", 1, size=5))
    drawn = draw_overlay(
        image, reading, Overlay(region=frozenset(range(5))), drawing_of(reading.rules)
    )
    x, y = reading.grid.quads.mean(axis=1).astype(int).T
    assert set(np.flatnonzero(~changed(image, drawn)[y, x])) == set(range(5))


def test_lost_notes_are_marked_at_the_edge_and_alike_whichever_note_is_missing():
    def mark(notes):
        position = Position.seen(*clean_picture(replace(BOARD, notes={40: notes})))
        findings = Findings("mistakes", "solved", lost_notes=frozenset({40}))
        red = coloured(draw(position, findings, captioned=False), WRONG)
        assert cells_with(red, position.reading) == {40}
        return cut(red, position.reading, 40)

    assert (mark({1, 2, 3}) == mark({7, 8, 9})).all()
    assert not mark({5})[10:-10, 10:-10].any()
