"""One step to a picture: chains, sums and the stages of a walk-through."""

from dataclasses import replace

import cv2
import numpy as np

from gridglance.overlay import StepPictures, clean_picture
from gridglance.overlay.scene import Scene
from gridglance.position import Position
from gridglance.solver import Board, new_puzzle, solve, sudoku_rules
from gridglance.solver.model.hint import Link, Step
from gridglance.vision.draw import Overlay
from gridglance.vision.draw.colours import HINT, REGION_COLOURS, WHITE
from gridglance.vision.draw.hints.close_up import close_up
from gridglance.vision.draw.hints.enlarged import EnlargedCell
from gridglance.vision.draw.notes import CANDIDATE
from tests.vision.pixels import cells_with, changed, coloured, cut

NOTES = {0: {1, 5}, 6: {3, 5}, 60: {5, 7}, 54: {2, 5}, 62: {5, 8}, 40: {4, 6}}
BOARD = Board(sudoku_rules(9), (0,) * 81, notes=NOTES)
LINKS = (
    Link(((0, 5),), ((6, 5),), True),
    Link(((6, 5),), ((60, 5),), False),
    Link(((60, 5),), ((60, 7),), True),
)
CHAIN = Step("chain", "", "", links=LINKS, removes=((54, 5),))


def close(board, side=864):
    """The bare close-up, and a reading that says where its cells lie."""
    image, reading = clean_picture(board)
    page, grid = close_up(image, reading.grid, side)
    return page, replace(reading, grid=grid)


def test_a_chain_is_told_below_the_board_link_by_link():
    scene = Scene(Position(BOARD))
    overlay = scene.drawing.step(Overlay(), BOARD, [CHAIN], 3, None)
    told = [
        (chip.link, chip.name, chip.verdict, chip.notes[0][0])
        for chip in scene.legend(overlay)
        if isinstance(chip, EnlargedCell)
    ]
    assert told == [
        (None, "r1c1", "is not", "5"),
        ((1, True), "r1c7", "is", "5"),
        ((2, False), "r7c7", "is not", "5"),
        ((3, True), "r7c7", "is", "7"),
        (None, "r7c1", "so not", "5"),
    ]


def test_a_weak_link_forbids_its_end_unless_the_step_says_that_it_forces_it():
    def verdict(**more):
        step, scene = Step("", "", "", links=LINKS[1:2], **more), Scene(Position(BOARD))
        return scene.legend(scene.drawing.step(Overlay(), BOARD, [step], 3, None))[1].verdict

    assert (verdict(), verdict(candidates=((60, 5),))) == ("is not", "is")


def test_the_numbers_on_a_chains_links_go_on_from_its_earlier_parts():
    def picture(earlier_links):
        earlier = Step("", "", "", links=LINKS[2:] * earlier_links)
        step = Step("", "", "", links=LINKS[:1])
        return StepPictures(Position(BOARD)).draw(BOARD, step, [earlier])

    _, reading = close(BOARD)
    assert cells_with(changed(picture(1), picture(2), 60), reading) & set(range(1, 6))


def test_what_an_earlier_step_of_a_hint_placed_stays_on_the_board():
    page, reading = close(BOARD)
    earlier, step = Step("", "", "", places=((20, 8),)), Step("", "", "", places=((22, 4),))
    drawn = StepPictures(Position(BOARD)).draw(BOARD, step, [earlier])
    assert cut(changed(page, drawn[: len(page)], 100), reading, 20).any()
    assert cells_with(coloured(drawn, HINT), reading) == {22}


def test_the_candidates_that_matter_are_twice_as_large_below_and_other_notes_fade():
    page, reading = close(BOARD)
    drawn = StepPictures(Position(BOARD)).draw(BOARD, CHAIN)

    def widest_disc(part):
        return cv2.connectedComponentsWithStats(coloured(part, CANDIDATE).view(np.uint8))[2][1:, 2]

    assert widest_disc(drawn[len(page) :]).max() >= 2 * widest_disc(drawn[: len(page)]).max()
    assert (
        cut(page, reading, 40)[8:-8, 8:-8].min() < 120 < cut(drawn, reading, 40)[8:-8, 8:-8].min()
    )
    assert drawn.shape[0] < 1.5 * drawn.shape[1], "it fits a phone's screen"


def test_each_cage_of_a_sum_has_a_tint_of_its_own_and_the_sum_is_written_out():
    board = new_puzzle("sudoku", "easy", 2, size=6, variants=["killer"]).givens
    cages = [frozenset(cage.cells) for cage in board.rules.markings.cages[:3]]
    step = Step("rule of 45", "", "", frozenset(range(6)), shaded=tuple(cages))
    image, clean = clean_picture(board)
    for number, cage in enumerate(board.rules.markings.cages):
        for patch in (cut(image, clean, cell) for cell in cage.cells):
            patch[coloured(patch, WHITE)] = REGION_COLOURS[number % 4]
    pictures, (page, reading) = StepPictures(Position.seen(image, clean)), close(board)
    drawn = pictures.draw(board, replace(step, working="21 − (7 + 9) = 5"))  # noqa: RUF001
    tints = [{tuple(cut(drawn, reading, cell)[115, 35]) for cell in cage} for cage in cages]
    assert [len(tint) for tint in tints] == [1, 1, 1]
    assert len(set.union({WHITE}, *tints)) == 4
    others = set(range(36)).difference(*cages)
    assert {tuple(cut(drawn, reading, cell)[115, 35]) for cell in others} == {WHITE}
    below, without = drawn[len(page) :], pictures.draw(board, step)[len(page) :]
    assert coloured(below, WHITE).sum() > coloured(without, WHITE).sum() + 1000


def test_a_later_stage_shows_the_board_as_it_then_stands_and_marks_only_its_own_cells():
    board = new_puzzle("sudoku", "easy", 1)
    solution = solve(board).solution
    early, noted, *run = [cell for cell, symbol in enumerate(board.cells) if not symbol][:5]
    start = board.with_notes(early, {1, 2, 3}).with_notes(noted, {7, 8, 9})
    later = start.with_symbol(early, solution[early], entered=True).with_notes(noted, {9})
    step = Step("single", "", "", places=tuple((cell, solution[cell]) for cell in run))
    pictures = StepPictures(Position.seen(*clean_picture(start)), side=486)
    drawn, (page, reading) = pictures.draw(later, step), close(later, 486)

    def ink(picture, cell):
        return cut(picture, reading, cell)[5:-5, 5:-12].min(axis=2) < 170

    for cell in early, noted:
        assert (ink(drawn, cell) ^ ink(page, cell)).sum() < 0.5 * ink(page, cell).sum()
    framed = cells_with(coloured(drawn, HINT), reading)
    assert {c for c in framed if cut(coloured(drawn, HINT), reading, c)[27, :6].any()} == set(run)
    assert not changed(drawn, pictures.draw(later, step)).any(), "no step leaves a trace"


def test_fruit_candidates_are_the_fruits_pictures():
    board = replace(new_puzzle("fruit", "easy", 1), cells=(0,) * 64)
    _, reading = close(board)
    drawn = StepPictures(Position(board)).draw(board, Step("", "", "", candidates=((9, 1), (9, 3))))
    patch = cut(drawn, reading, 9).astype(int)
    red, green, blue = patch[29, 29]
    assert red > green + 80 and red > blue + 80, "an apple"
    assert (patch[54:, :54, 0] - patch[54:, :54, 2] > 120).sum() > 60, "a banana"
