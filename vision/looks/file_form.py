"""A look's file: JSON, with PNG pictures in Base64. docs/looks.md describes it."""

from __future__ import annotations

import base64
import io
import json
from typing import Any

import cv2
import numpy as np
from PIL import Image

from gridglance.solver.model.errors import GridglanceError
from gridglance.vision.learnt import Example, LearntLook, packed, unpacked
from gridglance.vision.looks.excerpts import EXAMPLE_SIDE, SURROUNDINGS_SIDE
from gridglance.vision.reading import Colour

FORMAT, VERSION = "gridglance-look", 1
MOST_EXAMPLES = 256
LARGEST_SIZE = 32  # cells a side
LARGEST_CUT_OUT = 1024  # pixels a side
LARGEST_SCREEN = 100_000  # pixels a side


def look_to_bytes(look: LearntLook) -> bytes:
    cut_outs = None
    if look.cut_out_pngs is not None:
        cut_outs = {symbol: _to_text(png) for symbol, png in look.cut_out_pngs.items()}
    form = {
        "format": FORMAT,
        "version": VERSION,
        "puzzle": look.puzzle,
        "size": look.size,
        "symbols": look.symbol_count,
        "screen": look.image_size,
        "corners": look.corners.astype(float).round(2).tolist(),
        "examples": [example._asdict() for example in look.examples],
        "sheet": _to_text(look.sheet_png),
        "surroundings": _to_text(packed(look.surroundings)),
        "cut_outs": cut_outs,
        "cut_out_margin": look.cut_out_margin,
    }
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in form.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def look_from_bytes(data: bytes, name: str) -> LearntLook:
    """A GridglanceError's text is a clause that says what is wrong with the file."""
    try:
        form = json.loads(data)
        if form["format"] != FORMAT:
            raise GridglanceError("it is not a look")
        if form["version"] > VERSION:
            raise GridglanceError("a newer Gridglance made it")
        return _from_form(form, name)
    except GridglanceError:
        raise
    except (
        ArithmeticError, AttributeError, Image.DecompressionBombError, LookupError, OSError,
        RecursionError, SyntaxError, TypeError, ValueError,
    ):  # fmt: skip
        raise GridglanceError("its file is damaged") from None


def _from_form(form: dict[str, Any], name: str) -> LearntLook:
    _require(isinstance(form["puzzle"], str))
    size = _whole(form["size"], 1, LARGEST_SIZE)
    count = _whole(form["symbols"], 1, size * size)
    width, height = (_whole(side, 1, LARGEST_SCREEN) for side in form["screen"])
    corners = np.array(form["corners"], np.float32).reshape(4, 2)
    _require((abs(corners) < 2 * max(width, height)).all() and cv2.isContourConvex(corners))
    examples = tuple(
        Example(
            _whole(each["symbol"], 0, count),
            bool(each["entered"]),
            _colour(each["paper"]),
            _colour(each["ink"]),
        )
        for each in form["examples"]
    )
    _require(len(examples) <= MOST_EXAMPLES and any(each.symbol for each in examples))
    cut_outs, margin = form["cut_outs"], form["cut_out_margin"]
    _require(0 <= margin <= 1)
    if cut_outs is not None:
        cut_outs = {_whole(int(s), 1, count): _from_text(t) for s, t in cut_outs.items()}
    return LearntLook(
        name,
        form["puzzle"],
        size,
        count,
        (width, height),
        corners,
        examples,
        _from_text(form["sheet"], (EXAMPLE_SIDE, EXAMPLE_SIDE * len(examples))),
        unpacked(_from_text(form["surroundings"], (SURROUNDINGS_SIDE,) * 2), "RGBA", name),
        cut_outs,
        margin,
    )


def _require(holds: object) -> None:
    if not holds:
        raise ValueError


def _whole(value: object, least: int, most: int) -> int:
    if not isinstance(value, int) or not least <= value <= most:
        raise ValueError
    return value


def _colour(value: list[object] | None) -> Colour | None:
    if value is None:
        return None
    red, green, blue = (_whole(level, 0, 255) for level in value)
    return red, green, blue


def _to_text(png: bytes) -> str:
    return base64.b64encode(png).decode()


def _from_text(text: str, size: tuple[int, ...] | None = None) -> bytes:
    """A PNG with sound checksums. Without `size`, any square that is not too large."""
    png = base64.b64decode(text)
    image = Image.open(io.BytesIO(png), formats=["PNG"])
    _require(image.size == (size or (min(image.width, LARGEST_CUT_OUT),) * 2))
    image.verify()
    return png
