"""The one wrapper around Tesseract: every glyph of a board goes in a single call."""

from __future__ import annotations

import os
from collections import Counter
from functools import cache
from itertools import product
from subprocess import SubprocessError

import cv2
import numpy as np
import pytesseract
from PIL import Image, ImageDraw

from gridglance.solver.model.errors import GridglanceError
from gridglance.vision.image.grid import Floats, Pixels

TIMEOUT = 30  # seconds
GLYPH_HEIGHT = 32  # pixels, the size that Tesseract reads best
# Tesseract drops or invents characters that stand alone, so each glyph is set between two known
# digits. Each pair gives one vote, which counts only if the pair itself is read right.
ESCORTS = ("23", "42")
WORDS_PER_LINE = 8
# Narrower slots would run the words together, since the list of allowed characters has no space.
SLOT_WIDTH, SLOT_HEIGHT = GLYPH_HEIGHT * 8, GLYPH_HEIGHT * 2
SPECK = 0.25  # of the largest stroke's area: anything smaller is dirt or a neighbour's edge

AGREED, DISPUTED = 0.95, 0.55  # the probability of a symbol that all votes, or only some, name
RULED_OUT = 0.05  # the network's probability for a symbol, below which it disputes it
# How much Tesseract's word multiplies the network's odds for a symbol.
OPINION_WEIGHT = 3
MISSING = (
    "Tesseract is not installed: get it with `apt install tesseract-ocr`, `brew install tesseract` "
    "or `winget install UB-Mannheim.TesseractOCR` and add its folder to PATH, "
    "or use `--ocr builtin`."
)
BROKEN = "The `tesseract` program does not work as it should; reinstall it, or use `--ocr builtin`."
# On a version that it cannot parse, pytesseract raises SystemExit.
FAILED_STARTS = (OSError, SubprocessError, SystemExit, ValueError, pytesseract.TSVNotSupported)


def own_reading(
    probabilities: Floats, inks: dict[int, Floats], alphabet: tuple[str, ...]
) -> Floats:
    """Name the filled cells by Tesseract. The network may only cast doubt on a name."""
    probabilities = probabilities.copy()
    for cell, votes in _ask(inks, alphabet).items():
        which = np.full(len(alphabet), 1 / len(alphabet))
        if votes:
            symbol, count = votes.most_common(1)[0]
            agreed = count == votes.total() and probabilities[cell, symbol] > RULED_OUT
            sureness = AGREED if agreed else DISPUTED
            which = (1 - sureness) * probabilities[cell, 1:] / probabilities[cell, 1:].sum()
            which[symbol - 1] += sureness
        probabilities[cell, 1:] = which * (1 - probabilities[cell, 0])
    return probabilities


def second_opinion(
    probabilities: Floats, inks: dict[int, Floats], alphabet: tuple[str, ...]
) -> Floats:
    """Shift doubtful cells' odds towards Tesseract's reading; unchanged if it cannot give one."""
    try:
        opinions = _ask(inks, alphabet)
    except GridglanceError:
        return probabilities
    probabilities = probabilities.copy()
    for cell, votes in opinions.items():
        if len(votes) == 1:
            probabilities[cell, next(iter(votes))] *= OPINION_WEIGHT
            probabilities[cell, 1:] *= (1 - probabilities[cell, 0]) / probabilities[cell, 1:].sum()
    return probabilities


def _ask(inks: dict[int, Floats], alphabet: tuple[str, ...]) -> dict[int, Counter[int]]:
    """Each cell's votes for symbols. `inks` holds each glyph's coverage, from 0 to 1."""
    # Its threads only fight each other on a page this small.
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")
    characters = "".join(alphabet)
    allowed = "".join(sorted({*characters, *characters.lower(), *"".join(ESCORTS)}))
    try:
        words = pytesseract.image_to_data(
            _typeset(list(inks.values())),
            config=f"--psm 6 -c tessedit_char_whitelist={allowed}",
            output_type=pytesseract.Output.STRING,
            timeout=TIMEOUT,
        )
    except pytesseract.TesseractNotFoundError:
        raise GridglanceError(MISSING) from None
    except pytesseract.TesseractError as error:
        cause = str(error.message).strip().rstrip(".")
        raise GridglanceError(f"Tesseract failed ({cause}); use `--ocr builtin`.") from None
    except RuntimeError:
        raise GridglanceError(f"Tesseract took over {TIMEOUT} s; use `--ocr builtin`.") from None
    except FAILED_STARTS:
        raise GridglanceError(BROKEN) from None

    votes: dict[int, Counter[int]] = {cell: Counter() for cell in inks}
    slots = list(product(inks, ESCORTS))
    for slot, text in _words_by_slot(words).items():
        if slot < len(slots):
            cell, escort = slots[slot]
            if text[0] + text[-1] == escort and text[1:-1] in alphabet:
                votes[cell][alphabet.index(text[1:-1]) + 1] += 1
    return votes


def _words_by_slot(table: str) -> dict[int, str]:
    texts: dict[int, str] = {}
    for line in table.splitlines()[1:]:
        *_, left, top, width, height, _, text = line.split("\t")
        row = (int(top) + int(height) // 2) // SLOT_HEIGHT
        slot = row * WORDS_PER_LINE + (int(left) + int(width) // 2) // SLOT_WIDTH
        if text.strip():
            texts[slot] = texts.get(slot, "") + text.strip().upper()
    return texts


def _typeset(inks: list[Floats]) -> Pixels:
    slots = list(product(map(_trimmed, inks), ESCORTS))
    lines = len(slots) // WORDS_PER_LINE + 1
    page = np.zeros((lines * SLOT_HEIGHT, WORDS_PER_LINE * SLOT_WIDTH), np.uint8)
    for slot, (glyph, escort) in enumerate(slots):
        parts = _printed(escort[0]), glyph[:, : 2 * GLYPH_HEIGHT], _printed(escort[1])
        word = np.hstack([np.pad(part, ((0, 0), (3, 3))) for part in parts])
        top = slot // WORDS_PER_LINE * SLOT_HEIGHT + (SLOT_HEIGHT - GLYPH_HEIGHT) // 2
        left = slot % WORDS_PER_LINE * SLOT_WIDTH + (SLOT_WIDTH - word.shape[1]) // 2
        page[top : top + GLYPH_HEIGHT, left : left + word.shape[1]] = word
    return 255 - page


@cache
def _printed(digit: str) -> Pixels:
    sheet = Image.new("L", (2 * GLYPH_HEIGHT,) * 2)
    middle = GLYPH_HEIGHT, GLYPH_HEIGHT
    ImageDraw.Draw(sheet).text(middle, digit, 255, anchor="mm", font_size=1.5 * GLYPH_HEIGHT)
    return _trimmed(np.asarray(sheet) / 255)


def _trimmed(ink: Floats) -> Pixels:
    """A glyph without the specks around it, GLYPH_HEIGHT high."""
    _, labels, stats, middles = cv2.connectedComponentsWithStats((ink > 0.45).astype(np.uint8))
    off_centre = np.linalg.norm(np.asarray(middles[1:]) / len(ink) - 0.5, axis=1)
    areas = np.asarray(stats[1:, cv2.CC_STAT_AREA]) * (off_centre < 0.42)
    kept = np.isin(labels, 1 + np.flatnonzero(areas > SPECK * areas.max(initial=0))).astype(
        np.uint8
    )
    left, top, width, height = cv2.boundingRect(kept)
    if not width:
        return np.zeros((GLYPH_HEIGHT, 1), np.uint8)
    glyph = (ink * cv2.dilate(kept, np.ones((3, 3), np.uint8)))[
        top : top + height, left : left + width
    ]
    size = max(round(width * GLYPH_HEIGHT / height), 1), GLYPH_HEIGHT
    return np.asarray(cv2.resize((glyph * 300).clip(0, 255).astype(np.uint8), size))
