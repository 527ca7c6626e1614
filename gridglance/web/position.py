"""The position that a request describes: what was sent, with the player's word laid over it.

The server keeps nothing, so a corrected picture is read again to recover its grid and its look.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np
from flask import request

from gridglance import pipeline, sources
from gridglance.position import Position
from gridglance.solver import FRUIT, Board, GridglanceError, parse_boards
from gridglance.vision.image.grid import Pixels
from gridglance.vision.image.load import load_image
from gridglance.vision.reading import Guidance
from gridglance.web.details import Details, as_board, as_rules, sent_details
from gridglance.web.uploads import current_upload

SMALLEST_CELL = 4
"""Pixels a side, below which marked corners enclose nothing that could be read or drawn on."""


@dataclass(frozen=True)
class _Correction:
    board: Board
    doubtful: frozenset[int]


def described_position() -> Position:
    """The board as read and corrected, before any hinted steps."""
    with sent_details() as sent:
        text = str(sent.get("text", ""))
        placement = _placement(sent["placement"]) if sent.get("placement") else None
        correction = _correction(sent["correction"]) if sent.get("correction") else None
    if "image" not in request.files:
        position = Position(sources.only(parse_boards(text), "The text"))
    elif placement is None:
        upload = current_upload()
        position = pipeline.take_in(upload.data, upload.name, pipeline.Options())
    else:
        image = uploaded_image()
        _check_corners(placement, image)
        position = pipeline.read_image(image, placement)
    if correction is None:
        return position
    if correction.board.rules.size != position.size:
        raise GridglanceError("The corrected board is not the size of the one that was read.")
    return position.corrected(correction.board, correction.doubtful)


def after_steps(position: Position) -> Position:
    """With the hints that the player has gone past filled in as entries."""
    board = position.board
    with sent_details() as sent:
        if board is None or not sent.get("steps"):
            return position
        for cell, symbol in sent["steps"]:
            board = board.with_symbol(cell, symbol, entered=True)
    # A cell that a step has written over is no longer what the reader doubted.
    continued = position.continued(board)
    if continued.reading is None:
        return continued
    reading = replace(continued.reading, doubtful=position.doubtful - continued.played)
    return replace(continued, reading=reading)


def uploaded_image() -> Pixels:
    upload = current_upload()
    return load_image(upload.data, upload.name)


def _placement(sent: Details) -> Guidance:
    rules = as_rules(sent)
    first, second, third, fourth = ((float(x), float(y)) for x, y in sent["corners"])
    return Guidance(
        puzzle="fruit" if rules == FRUIT else "sudoku",
        corners=(first, second, third, fourth),
        size=rules.size,
    )


def _correction(sent: Details) -> _Correction:
    board = as_board(sent["board"])
    doubtful = frozenset(range(len(board.cells))).intersection(map(int, sent["doubtful"]))
    return _Correction(board, doubtful)


def _check_corners(placement: Guidance, image: Pixels) -> None:
    corners = np.array(placement.corners, np.float32)
    if not ((corners >= 0) & (corners <= image.shape[1::-1])).all():
        raise GridglanceError("The corners must lie inside the picture.")
    area = cv2.contourArea(corners, oriented=True)
    if area <= 0 or not cv2.isContourConvex(corners):
        raise GridglanceError("The corners must go clockwise around the board, without crossing.")
    longest_side = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).max()
    if area / longest_side < SMALLEST_CELL * (placement.size or 0):
        raise GridglanceError("The marked board is too small to read; move the corners apart.")
