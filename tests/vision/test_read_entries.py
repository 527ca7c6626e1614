"""The player's entries are told from the givens, whatever sets them apart."""

from dataclasses import replace

import numpy as np
import pytest

from gridglance.solver import solve
from gridglance.vision.decode.decoding import decode
from gridglance.vision.options import Corrections
from tools.drawing.assets import bundled_assets
from tools.drawing.presets import DARK, LIGHT
from tools.drawing.rng import Rng
from tools.drawing.screen import paint

LIGHTEST, *_, BOLDEST = bundled_assets().families[0]
ONE_INK = {"entry_ink": LIGHT["given_ink"], "wrong_ink": LIGHT["given_ink"]}
CUES = {
    "colour": LIGHT,
    "colour in the dark": DARK,
    "grey": LIGHT | {"entry_ink": (140, 140, 140), "wrong_ink": (140, 140, 140)},
    "coloured givens": LIGHT | {"given_ink": (20, 130, 120), "entry_ink": (20, 20, 20)},
    "weight": LIGHT | ONE_INK | {"given_font": BOLDEST, "entry_font": LIGHTEST},
    "shade": LIGHT | ONE_INK | {"given_shade": (222, 222, 222)},
    "colour under highlights": LIGHT | {"selection": "fill", "shaded_boxes": (230, 236, 246)},
    "colour with clashing givens in red": LIGHT | {"reddens_clashes": True},
}


@pytest.mark.parametrize("cue", CUES)
def test_finds_the_entries_and_keeps_the_wrong_one(drawn, cue):
    game = drawn(CUES[cue], played=0.35, wrong=1)
    reading = game.read()
    assert reading.cells == game.position.cells
    assert reading.entered == game.position.entered


def test_a_finished_board_keeps_its_givens(drawn):
    game = drawn(LIGHT, played=1)
    assert game.read().entered == game.position.entered


@pytest.mark.parametrize(
    "look",
    [
        {"twin_ink": (30, 110, 240)},
        {"selection": "fill"},
        {"shaded_boxes": (205, 205, 205)},
        {"layout": "photo"},
    ],
    ids=["twins", "selection", "shaded boxes", "uneven light"],
)
def test_a_fresh_board_has_no_entries(drawn, look):
    assert drawn(LIGHT | look).read().entered == frozenset()


def test_a_clear_digit_is_never_dropped_to_make_the_board_work(drawn):
    game = drawn(LIGHT, played=0.3, wrong=1)
    alike = replace(game.position, entered=frozenset(), wrong=frozenset())
    screen = paint(Rng(0), bundled_assets(), replace(game.scene, position=alike))
    reading = game.read(screen.image)
    assert reading.cells == game.position.cells
    assert solve(reading.board).status == "no_solution"


def test_print_that_passes_for_handwriting_is_no_entry(drawn):
    game = drawn(LIGHT)
    evidence = game.read().evidence
    evidence.symbols.styles.by_hand[np.equal(game.position.cells, 7)] = 0.9
    assert decode(evidence, Corrections()).entered == frozenset()
