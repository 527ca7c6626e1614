"""The page's routes for a puzzle that the player brings."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from dataclasses import replace
from pathlib import PurePath

from flask import Blueprint, Response, jsonify

from gridglance import files
from gridglance.answer import Answer
from gridglance.findings import Findings, examine
from gridglance.overlay import draw
from gridglance.position import Position
from gridglance.solver import FRUIT, Game, GridglanceError, Label, format_board, format_label
from gridglance.vision.image.grid import Pixels
from gridglance.vision.reading import Artwork
from gridglance.web.details import Details, as_level, as_mode, board_json, sent_details
from gridglance.web.position import after_steps, described_position, uploaded_image
from gridglance.web.previews import preview, symbols_json
from gridglance.web.uploads import current_upload

LONGEST_STEM = 60
"""Characters of a sample's name, which in Hangul still fit a file system's 255 bytes."""

routes = Blueprint("solving", __name__)


@routes.post("/result")
def result() -> Response:
    """All that the page shows, and nothing that the mode hides."""
    read = described_position()
    position = after_steps(read)
    findings = _findings(position)
    answer = Answer(position, findings)
    return jsonify(
        status=answer.status,
        message=answer.caption,
        from_image=read.image is not None,
        picture=preview(_picture(position, findings)),
        downloadable=answer.has_picture,
        corners=read.reading.grid.corners.tolist() if read.reading else None,
        board=read.board and board_json(read.board),
        text=read.board and format_board(read.board),
        symbols=symbols_json(read),
        finished=position.board is not None and Game(position.board).finished,
        entries_conflict=findings.entries_conflict,
        doubtful=sorted(map(int, read.doubtful)),
        suspects=sorted(findings.questioned | (findings.suspects or findings.clashes)),
        mistakes=[] if findings.mode == "hint" else sorted(findings.mistakes),
        hint=_hint(findings),
    )


@routes.post("/download")
def download() -> Response:
    position = after_steps(described_position())
    return Response(Answer(position, _findings(position)).to_png(), mimetype="image/png")


@routes.post("/picture")
def picture() -> Response:
    """The upload as the reader sees it: upright, and whatever its format."""
    return jsonify(preview(uploaded_image()))


@routes.post("/sample")
def sample() -> Response:
    """A zip of the untouched image and its label."""
    position = described_position()
    if position.board is None or position.reading is None:
        raise GridglanceError("A sample needs a picture with a board in it.")
    label = Label.of(position.board)
    if isinstance(position.reading.look, Artwork) and position.board.rules != FRUIT:
        label = replace(label, puzzle="pictures")
    upload = current_upload()
    name = PurePath(upload.filename or "")
    words = re.sub(r"\W+", "-", name.stem)[:LONGEST_STEM].strip("-") or "sample"
    # Every pasted picture is called image.png, and one sample must not replace another.
    stem = f"{words}-{zlib.crc32(upload.data):08x}"
    suffix = name.suffix if name.suffix.lower() in files.IMAGE_SUFFIXES else ".png"
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as folder:
        folder.writestr(stem + suffix, upload.data)
        folder.writestr(f"{stem}.txt", format_label(label))
    return Response(archive.getvalue(), mimetype="application/zip")


def _findings(position: Position) -> Findings:
    with sent_details() as sent:
        mode, level = as_mode(sent["mode"]), as_level(sent.get("level", 3))
    return examine(position, mode, level)


def _picture(position: Position, findings: Findings) -> Pixels:
    if position.image is not None and position.reading is None:
        return position.image
    return draw(position, findings, captioned=False)


def _hint(findings: Findings) -> Details | None:
    hint = findings.hint
    if hint is None:
        return None
    return {
        "level": findings.level,
        "is_mistake": hint.technique == "mistake",
        "step": [hint.cell, hint.value] if findings.level == 3 else None,
    }
