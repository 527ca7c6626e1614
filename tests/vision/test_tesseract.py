"""The second engine, with the real program."""

import sys

import numpy as np
import pytesseract
import pytest

from gridglance import GridglanceError
from gridglance.vision.measure import tesseract
from tools.drawing.assets import bundled_assets, glyph
from tools.drawing.presets import DARK, LIGHT

DIGITS = tuple("123456789")


@pytest.fixture
def torn_between_3_and_8():
    """Odds that lean to 8, and the ink of a clear 3."""
    probabilities = np.zeros((1, 10))
    probabilities[0, [3, 8]] = 0.4, 0.6
    ink = glyph(bundled_assets().families[0][1], "3")[:110] / 255
    spare = 110 - ink.shape[1]
    return probabilities, {0: np.pad(ink, ((0, 0), (spare // 2, spare - spare // 2)))}


@pytest.mark.tesseract
@pytest.mark.parametrize(
    ("look", "size"), [(LIGHT, 9), (DARK | {"notes": "keypad"}, 9), (LIGHT | {"height": 0.4}, 12)]
)
def test_reads_a_board(drawn, look, size):
    game = drawn(look, size=size, played=0.2)
    assert game.read(ocr="tesseract").cells == game.position.cells


@pytest.mark.tesseract
def test_its_opinion_tips_a_doubtful_cell(torn_between_3_and_8):
    assert tesseract.second_opinion(*torn_between_3_and_8, DIGITS).argmax() == 3


@pytest.mark.tesseract
def test_a_slow_run_is_cut_short(torn_between_3_and_8, monkeypatch):
    monkeypatch.setattr(tesseract, "TIMEOUT", 1e-6)
    with pytest.raises(GridglanceError, match="took over"):
        tesseract.own_reading(*torn_between_3_and_8, DIGITS)


def test_when_missing_it_is_explained_if_asked_for_and_else_passed_over(
    torn_between_3_and_8, monkeypatch, tmp_path
):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(GridglanceError, match="apt install tesseract-ocr"):
        tesseract.own_reading(*torn_between_3_and_8, DIGITS)
    assert tesseract.second_opinion(*torn_between_3_and_8, DIGITS).argmax() == 8


@pytest.mark.skipif(sys.platform == "win32", reason="stands in for it with a shell script")
@pytest.mark.parametrize(
    "script", ["#!/bin/sh\necho tesseract nightly", "#!/bin/sh\nexit 127", "junk"]
)
def test_a_broken_program_counts_as_absent(torn_between_3_and_8, monkeypatch, tmp_path, script):
    (tmp_path / "tesseract").write_text(script)
    (tmp_path / "tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    # pytesseract remembers the version of a working program that another test ran.
    monkeypatch.setattr(
        pytesseract.pytesseract,
        "get_tesseract_version",
        lambda cached: pytesseract.get_tesseract_version(),
    )
    assert tesseract.second_opinion(*torn_between_3_and_8, DIGITS).argmax() == 8
    with pytest.raises(GridglanceError, match="--ocr builtin"):
        tesseract.own_reading(*torn_between_3_and_8, DIGITS)
